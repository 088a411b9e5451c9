"""Finding the questions in a sheet as people really save it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats import layouts
from misstep.formats.cells import Rows, Unreadable
from misstep.formats.columns import Columns, Row, column_name
from misstep.formats.lines import Line
from misstep.formats.tables import HEAD, is_workbook, read_sheets

Entry = tuple[str, Callable[[], Line]]
"""Where a question stands in its file, and a function that reads it or raises `InputError`."""

_MMLU = ["question", "A", "B", "C", "D", "answer"]


def sheet_entries(path: Path) -> Iterator[Entry]:
    """The questions of every sheet that has some."""
    sheets = read_sheets(path, _is_header)
    headers = {title: found for title, rows in sheets.items() if (found := _header(rows))}
    if not headers:
        head = [row for rows in sheets.values() for row in rows[:HEAD]]
        widest = max(head, key=lambda row: sum(map(bool, row)), default=[])
        if not any(widest):
            return
        raise InputError(
            f"{path}: no header row names both a 'question' (or 'stem') column and an 'answer' "
            f"(or 'key') column. The fullest row reads {', '.join(widest)[:200]!r}."
        )
    for title, (above, header) in headers.items():
        place = f"{path}, sheet {title!r}" if len(sheets) > 1 else str(path)
        columns = Columns(header, f"{place}, row {above}")
        layout = _layout(columns, path)
        for number, cells in enumerate(sheets[title][above:], above + 1):
            if any(cells) and cells != header:
                row = Row(columns, cells, number)
                yield f"{place}, row {number}", partial(_read, row, layout, path)


def _is_header(row: list[str]) -> bool:
    names = set(map(column_name, row))
    return "stem" in names and bool(names & {"key", "correctoption"})


def _header(rows: Rows) -> tuple[int, list[str]] | None:
    """The number of rows down to the header, and the header. MMLU's files have none."""
    for number, row in enumerate(rows[:HEAD], 1):
        if _is_header(row):
            return number, row
    full = [(above, row) for above, row in enumerate(rows[:HEAD]) if any(row[2:])]
    lettered = sum(row[5:6] != [""] and "".join(row[5:]).upper() in _MMLU[1:5] for _, row in full)
    return (full[0][0], _MMLU) if lettered * 2 >= len(full) > 0 else None


def _layout(columns: Columns, path: Path) -> Callable[[Row], Line]:
    if "correctoption" in columns and "key" not in columns:
        return layouts.paper
    if "constructname" in columns and "optiona" in columns:
        return partial(layouts.eedi, misconceptions=_misconceptions(path))
    if "optiona" in columns and "optionb" in columns and not columns.numbers("distractor"):
        return layouts.lettered
    return layouts.teacher


def _misconceptions(path: Path) -> dict[str, str]:
    mapping = path.with_name("misconception_mapping.csv")
    if not mapping.exists():
        return {}
    return {row[0]: row[1] for row in read_sheets(mapping)[""] if len(row) > 1}


def _read(row: Row, layout: Callable[[Row], Line], path: Path) -> Line:
    if len(row.cells) == 1 and isinstance(row.cells[0], Unreadable):
        raise InputError(row.cells[0].cause)
    if any(row.cells[row.columns.width :]) and not is_workbook(path):
        raise InputError(
            f"there are {len(row.cells)} cells for {row.columns.width} columns. "
            "Put quotes around a cell that holds the separator"
        )
    return layout(row)
