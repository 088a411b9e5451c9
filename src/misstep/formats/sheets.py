"""Finding the questions in a sheet as people really save it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats import damage, layouts
from misstep.formats.cells import Rows, Unreadable, address
from misstep.formats.columns import Columns, Row, column_name, column_names
from misstep.formats.files import warn
from misstep.formats.lines import Entry, Line
from misstep.formats.tables import HEAD, AfterComma, all_sheets, read_table
from misstep.formats.workbook import is_workbook

Header = tuple[int, list[str]]
"""The number of rows down to the header, and the header."""

_MMLU = ["question", "A", "B", "C", "D", "answer"]
_SUMMARY = re.compile(
    r"(?:(?:grand |sub-? ?)?totals?|sum|average|mean|count)"
    r"(?: (?:marks?|points|score|questions))?\s*[:=]?",
    re.I,
)
_QUESTION = re.compile(r"[?=²³√]|\d ?[-−+×x÷*/:^%] ?[\d(]|[a-z] \W?\d|\d\W? [a-z]|(?:\w+ ){3}\w")
_TITLE = re.compile(r"(?:year|week|grade|unit|term|set|column|chapter|lesson|class) ?\d", re.I)
_QUESTION_NUMBER = re.compile(r"Q? ?\d{1,4}[a-z]?[.)]?", re.I)
_WORDED = re.compile(r"(?:topic|explanation|feedback|misconception|notes?|comments?)\w?")
_HEADING = re.compile(r"\W*(?:question|stem|answer|key|correct|right)", re.I)
_NUMBER = re.compile(r"-?[\d.]+")


def sheet_entries(path: Path, needs_keys: bool, skip: Callable[[str], object]) -> Iterator[Entry]:
    """The questions of every sheet that has some. `skip` hears of what is passed over."""
    sheets = all_sheets(path, _is_header)
    headers = {sheet.title: _header(sheet.rows, needs_keys) for sheet in sheets}
    if not any(headers.values()):
        if any(any(row) for sheet in sheets for row in sheet.rows):
            raise InputError(f"{path}: {_no_header([r for s in sheets for r in s.rows[:HEAD]])}")
        return
    for title, rows, is_hidden in sheets:
        place = f"{path}, sheet {title!r}" if len(sheets) > 1 else str(path)
        if header := headers[title]:
            yield from _entries(rows, header, place, path, skip)
        elif is_hidden:
            skip(f"{place} is left out, as it is hidden.")
        elif any(map(any, rows)):
            skip(f"{place} is left out: {_no_header(rows[:HEAD])}")


def _no_header(head: Rows) -> str:
    widest = max(head, key=lambda row: sum(map(bool, row)), default=[])
    return (
        "no header row names both a 'question' (or 'stem') column and an 'answer' "
        f"(or 'key') column. The fullest row reads {', '.join(widest)[:200]!r}."
    )


def _entries(
    rows: Rows, found: Header, place: str, path: Path, skip: Callable[[str], object]
) -> Iterator[Entry]:
    above, header = found
    columns = Columns(_renamed(header, rows[above:]), f"{place}, row {above}")
    if "stem" not in columns:
        skip(f"{place} is left out, as its question column holds only the questions' numbers.")
        return
    if not _is_header(header):
        warn(
            f"{place} has no 'answer' column among {', '.join(header)[:200]!r}, "
            "so the answers are worked out."
        )
    body, typed = [], is_workbook(path)
    for number, cells in enumerate(rows[above:], above + 1):
        if not any(cells) or cells == header:
            continue
        row = Row(columns, cells, number, typed)
        label = row.raw("stem") or next(filter(None, cells))
        if _SUMMARY.fullmatch(label):
            skip(f"{place}, row {number} is left out: {label!r} is not a question.")
        elif not _has_usual_headings(cells):
            body.append(row)
        elif column_names(tuple(cells)) != columns.names:
            # A second table, whose columns stand in another order.
            yield from _read_all(body, columns, place, path)
            columns, body = Columns(cells, f"{place}, row {number}"), []
    yield from _read_all(body, columns, place, path)


def _read_all(body: list[Row], columns: Columns, place: str, path: Path) -> Iterator[Entry]:
    layout = _layout(columns, path)
    check = None if is_workbook(path) else _Widths(columns, body)
    for row in body:
        read = partial(_read, row, layout, check)
        yield Entry(f"{place}, row {row.number}", read, partial(_cell_of, row))


def _is_header(row: list[str]) -> bool:
    names = column_names(tuple(row))
    if "stem" not in names or ("key" not in names and "correctoption" not in names):
        return False
    # Q and A are also options in a question about points.
    return _has_usual_headings(row) or not _looks_asked(next(filter(None, row)))


def _has_usual_headings(row: list[str]) -> bool:
    names = {column_name(cell) for cell in row if _HEADING.match(cell)}
    return "stem" in names and "key" in names


def _header(rows: Rows, needs_keys: bool) -> Header | None:
    head = rows[:HEAD]
    for number, row in enumerate(head, 1):
        if _is_header(row):
            return number, row
    full = [(above, row) for above, row in enumerate(head) if any(row[2:])]
    lettered = sum(row[5:6] != [""] and "".join(row[5:]).upper() in _MMLU[1:5] for _, row in full)
    if lettered * 2 >= len(full) > 0:
        return full[0][0], _MMLU
    for number, row in enumerate(head, 1):
        if "stem" in column_names(tuple(row)) and not _looks_asked(next(filter(None, row))):
            # A lone "Questions" may be the title of a sheet that has no header.
            pairs = _two_columns(head) if sum(map(bool, row)) == 1 else None
            return pairs or (None if needs_keys else (number, row))
    return _two_columns(head)


def _two_columns(head: Rows) -> Header | None:
    """Questions with their answers beside them, and no header."""
    filled = [(above, row) for above, row in enumerate(head) if any(row)]
    several = [row for _, row in filled if sum(map(bool, row)) > 1]
    used = {index for row in several for index, cell in enumerate(row) if cell}
    if len(used) < 2:
        return None
    left, right = sorted(used)[:2]
    pairs = [(above, row) for above, row in filled if row[right:] and row[left] and row[right]]
    asked = [above for above, row in pairs if _looks_asked(row[left])]
    wider = sum(any(row[right + 1 :]) for _, row in filled)
    if (
        not asked
        or asked[0] != pairs[0][0]
        or 2 * min(len(asked), len(pairs) - wider) <= len(pairs)
    ):
        return None
    first = next(above for above, row in filled if row[left:] and _looks_asked(row[left]))
    # Above the first pair, only a sum or a question mark tells a question from a title.
    above = first if re.search(r"\?|\d ?[+×÷*] ?\d", head[first][left]) else asked[0]
    return above, [{left: "question", right: "answer"}.get(i, "") for i in range(right + 1)]


def _looks_asked(cell: str) -> bool:
    return bool(_QUESTION.search(cell[:200])) and not _TITLE.match(cell)


def _renamed(header: list[str], body: Rows) -> list[str]:
    """A `Question` column that counts 1, 2, 3 holds the questions' numbers."""
    header = list(header)
    for index, name in enumerate(column_names(tuple(header))):
        if name == "stem":
            cells = [row[index] for row in body[:HEAD] if row[index:] and row[index]]
            labels = [cell for cell in cells if _QUESTION_NUMBER.fullmatch(cell)]
            counts = [int(re.sub(r"\D", "", label)) for label in labels]
            if 2 * len(labels) > len(cells) and counts[0] == 1 and counts[1:2] <= [2]:
                header[index] = "question number"
    return header


def _layout(columns: Columns, path: Path) -> Callable[[Row], Line]:
    if "correctoption" in columns and "key" not in columns:
        return layouts.paper
    if "constructname" in columns and "optiona" in columns:
        return partial(layouts.eedi, misconceptions=_misconceptions(path))
    if columns.numbers("distractor"):
        return layouts.teacher
    if len(columns.options) > 1:
        return layouts.lettered
    return layouts.listed if "options" in columns else layouts.teacher


def _misconceptions(path: Path) -> dict[str, str]:
    mapping = path.with_name("misconception_mapping.csv")
    if not mapping.exists():
        return {}
    return {row[0]: row[1] for row in read_table(mapping) if len(row) > 1}


class _Widths:
    """Finds the rows of a text file in which an unquoted separator has moved the cells along."""

    def __init__(self, columns: Columns, body: list[Row]) -> None:
        self._width = len(columns.names)
        whole = [row.cells for row in body if not _cuts(row)]
        self._usual = max(map(len, whole), default=self._width)
        numeric = {i for cells in whole[:HEAD] for i, c in enumerate(cells) if _NUMBER.fullmatch(c)}
        self._worded = {i for i, name in enumerate(columns.names) if _WORDED.fullmatch(name)}
        self._worded -= numeric

    def check(self, row: Row) -> None:
        cells = row.cells
        if any(cells[self._width :]):
            raise InputError(
                f"there are {len(cells)} cells for {self._width} columns. "
                "Put quotes around a cell that holds the separator"
            )
        for cut in _cuts(row):
            if (
                len(cells) > max(self._width, self._usual)
                or damage.is_rest_of_number(cells[cut])
                or any(_NUMBER.fullmatch(cells[i]) for i in self._worded if cut <= i < len(cells))
            ):
                number = f"{cells[cut - 1][-20:]},{cells[cut][:20]}"
                raise InputError(
                    f"cell {address(row.number, cut - 1)} seems to be cut at the comma of "
                    f"{number!r}. Put quotes around it, or a space after a comma that ends a cell"
                )


def _cuts(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if isinstance(cell, AfterComma)]


def _read(row: Row, layout: Callable[[Row], Line], widths: _Widths | None) -> Line:
    if len(row.cells) == 1 and isinstance(row.cells[0], Unreadable):
        raise InputError(row.cells[0].cause)
    if widths:
        widths.check(row)
    return layout(row)


def _cell_of(row: Row, text: str) -> str:
    return f"cell {address(row.number, row.cells.index(text))}" if text in row.cells else ""
