"""CSV files, their like, and workbooks as rows of text cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice, pairwise
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats.cells import Rows, Unreadable
from misstep.formats.damage import may_be_one_number
from misstep.formats.files import StrPath, read_lines, saving
from misstep.formats.workbook import Sheet, is_workbook, read_workbook
from misstep.formats.xlsx_writer import workbook_bytes

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
HEAD = 100
"""The header is looked for in this many rows."""

_MAX_BROKEN_ROWS = 100  # Each one is read twice, so a file full of them would take quadratic time.
# Apostrophes that the text already had are guarded too, so that reading undoes writing exactly.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_DIGITS_AT_COMMA = re.compile(r"\d,\d")


class AfterComma(str):
    """A cell that may be the end of a number, parted from its start by an unquoted comma."""


def read_table(path: StrPath) -> Rows:
    """The rows of a file, or of a workbook's first sheet. Empty rows keep their places."""
    return next(iter(read_sheets(Path(path)).values()), [])


def read_sheets(
    path: Path, is_header: Callable[[list[str]], bool] = lambda row: False
) -> dict[str, Rows]:
    """The rows of each visible sheet, by its name."""
    return {s.title: s.rows for s in all_sheets(path, is_header) if not s.is_hidden}


def all_sheets(path: Path, is_header: Callable[[list[str]], bool]) -> list[Sheet]:
    """A text file is one sheet, in which the delimiter that reveals a header wins."""
    if is_workbook(path):
        # A workbook may be a guarded CSV file, saved again.
        return [
            sheet._replace(rows=[list(map(_unguarded, row)) for row in sheet.rows])
            for sheet in read_workbook(path)
        ]
    if path.suffix.lower() in (".numbers", ".xlsb"):
        raise InputError(f"{path}: {path.suffix} files are not read. Save it as .xlsx or CSV.")
    lines = read_lines(path)

    def fit(delimiter: str) -> tuple[bool, int, int]:
        head = list(islice(_rows(lines, delimiter, path), HEAD))
        widths = Counter(len(row) for row in head if len(row) > 1)
        count, width = max(((n, width) for width, n in widths.items()), default=(0, 0))
        return any(map(is_header, head)), 2 * count - sum(map(bool, head)), width

    return [Sheet("", list(_rows(lines, max("\t;,|", key=fit), path)))]


def _rows(lines: list[str], delimiter: str, path: Path) -> Iterator[list[str]]:
    """After a broken row, start again on its next line: an open quote swallows what follows."""
    start = 0
    for _ in range(_MAX_BROKEN_ROWS + 1):
        rest = (lines[number] + "\n" for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        done = 0
        try:
            for row in reader:
                cells = [_unguarded(cell.strip()) for cell in row]
                typed = "\n".join(lines[start + done : start + reader.line_num])
                done = reader.line_num
                yield _with_cuts(cells, typed) if delimiter == "," else cells
            return
        except csv.Error as error:
            start += done + 1
            cause = (
                f"a cell is over the limit of {csv.field_size_limit():,} characters"
                if "limit" in str(error)
                else 'a quotation mark is out of place. Put the cell in quotes and write " as ""'
            )
            yield [Unreadable(lines[start - 1], cause)]
    raise InputError(f"{path} has over {_MAX_BROKEN_ROWS} broken rows. On line {start}, {cause}.")


def _with_cuts(cells: list[str], typed: str) -> list[str]:
    if _DIGITS_AT_COMMA.search(typed):
        for index, (left, right) in enumerate(pairwise(cells), 1):
            if may_be_one_number(left, right) and f"{left[-8:]},{right[:3]}" in typed:
                cells[index] = AfterComma(right)
    return cells


def guarded(cell: str) -> str:
    """The cell, such that a spreadsheet does not run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_table(
    rows: Iterable[Sequence[str]], path: StrPath, suffix: str = "", holds: Iterable[str] = ()
) -> None:
    """Write rows that a spreadsheet shows as text, in the form that the suffix names."""
    path = Path(path)
    suffix = suffix or path.suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise InputError(f"{path}: a sheet's name ends in {', '.join(TABLE_SUFFIXES)}.")
    with saving(path, holds) as draft:
        draft.write_bytes(table_bytes(rows, suffix))


def table_bytes(rows: Iterable[Sequence[str]], suffix: str) -> bytes:
    if suffix == ".xlsx":
        # Its cells are stored as text, so only an apostrophe that reading removes is guarded.
        cells = [[guarded(c) if c.startswith("'") else c for c in row] for row in rows]
        return workbook_bytes(cells)
    writer = csv.writer(text := StringIO(), "excel-tab" if suffix == ".tsv" else "excel")
    writer.writerows(map(guarded, row) for row in rows)
    # Without the byte order mark, Excel reads × and £ in a legacy encoding.
    return text.getvalue().encode("utf-8-sig", errors="replace")
