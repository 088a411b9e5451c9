"""CSV, TSV and xlsx files as rows of text cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats.cells import Rows, Unreadable
from misstep.formats.files import StrPath, read_lines, saving
from misstep.formats.workbook import read_workbook, write_workbook

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
HEAD = 100
"""The header is looked for in this many rows."""

_MAX_BROKEN_ROWS = 100  # Each one is read twice, so a file full of them would take quadratic time.
# Apostrophes that the text already had are guarded too, so that reading undoes writing exactly.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def read_table(path: StrPath) -> Rows:
    """The rows of a file, or of a workbook's first sheet. Empty rows keep their places."""
    return next(iter(read_sheets(Path(path)).values()), [])


def read_sheets(
    path: Path, is_header: Callable[[list[str]], bool] = lambda row: False
) -> dict[str, Rows]:
    """Rows by sheet name. In a text file, the delimiter that reveals a header wins."""
    if is_workbook(path):
        # A workbook may be a guarded CSV file, saved again.
        sheets = read_workbook(path).items()
        return {name: [list(map(_unguarded, row)) for row in rows] for name, rows in sheets}
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {path.suffix} files are not read. Save it as .xlsx or CSV.")
    lines = read_lines(path)

    def fit(delimiter: str) -> tuple[bool, int, int]:
        head = list(islice(_rows(lines, delimiter, path), HEAD))
        widths = Counter(len(row) for row in head if len(row) > 1)
        count, width = max(((n, width) for width, n in widths.items()), default=(0, 0))
        return any(map(is_header, head)), 2 * count - sum(map(bool, head)), width

    return {"": list(_rows(lines, max(",;\t|", key=fit), path))}


def _rows(lines: list[str], delimiter: str, path: Path) -> Iterator[list[str]]:
    """After a broken row, start again on its next line: an open quote swallows what follows."""
    start = 0
    for _ in range(_MAX_BROKEN_ROWS + 1):
        rest = (lines[number] + "\n" for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        done = 0
        try:
            for row in reader:
                done = reader.line_num
                yield [_unguarded(cell.strip()) for cell in row]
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


def _guarded(cell: str) -> str:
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
        if suffix == ".xlsx":
            # Its cells are stored as text, so only an apostrophe that reading removes is guarded.
            cells = [[_guarded(c) if c.startswith("'") else c for c in row] for row in rows]
            write_workbook(cells, draft)
            return
        # Without the byte order mark, Excel reads × and £ in a legacy encoding.
        with draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            writer = csv.writer(file, "excel-tab" if suffix == ".tsv" else "excel")
            writer.writerows(map(_guarded, row) for row in rows)
