"""Excel workbooks, read and written as rows of text."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from misstep.core.errors import InputError
from misstep.formats.cells import Rows, Unreadable, displayed
from misstep.formats.files import read_bytes, refuse_size, xml_safe

MAX_CELLS = 10_000_000
"""Counted with the gaps, which cost a file no bytes but cost its reader time."""

_MAX_CELL_TEXT = 32_767  # Excel's own limit. openpyxl would cut longer text without a word.


def read_workbook(path: Path) -> dict[str, Rows]:
    """The visible sheets, by name."""
    data = read_bytes(path)
    try:
        with ZipFile(BytesIO(data)) as archive:
            refuse_size(path, sum(part.file_size for part in archive.infolist()), "unpacks to")
        return _sheets(data, path)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part.
        raise InputError(
            f"{path} is not a readable .xlsx workbook ({error}). Save it again as .xlsx or CSV."
        ) from error


def _sheets(data: bytes, path: Path) -> dict[str, Rows]:
    from openpyxl import load_workbook

    @cache
    def results(title: str) -> list[Any]:
        # openpyxl gives a cell's formula or its result, never both.
        return list(
            _rows(load_workbook(BytesIO(data), read_only=True, data_only=True)[title], path)
        )

    def text(cell: Any, title: str) -> str:
        value = cell.value
        if value is None:
            return ""
        if cell.data_type == "f":
            result = results(title)[cell.row - 1][cell.column - 1]
            if result.value is None and result.data_type == "n":
                cause = "holds a formula with no saved result. Open the workbook and save it again"
                return Unreadable(str(value), f"cell {cell.coordinate} {cause}")
            value = result.value
        return displayed(value, cell.number_format, cell.coordinate)

    return {
        sheet.title: [[text(cell, sheet.title) for cell in row] for row in _rows(sheet, path)]
        for sheet in load_workbook(BytesIO(data), read_only=True).worksheets
        if sheet.sheet_state == "visible"
    }


def _rows(sheet: Any, path: Path) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
    cells = 0
    for row in sheet.iter_rows():
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise InputError(f"{path} has a sheet over the limit of {MAX_CELLS:,} cells.")
        yield row


def write_workbook(rows: Sequence[Sequence[str]], path: Path) -> None:
    """Every cell is stored and formatted as text, so that a 3/4 typed later stays 3/4."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    if any(len(text) > _MAX_CELL_TEXT for row in rows for text in row):
        raise InputError(f"A text is over Excel's {_MAX_CELL_TEXT:,} characters. Use .jsonl.")
    book = Workbook(write_only=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for name, bold in [("Heading", True), ("Text", False)]:
        font = Font(name="Calibri", size=11, bold=bold)
        book.add_named_style(NamedStyle(name, font, alignment=wrapped, number_format="@"))
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows[:50], strict=False), 1):
        dimension = sheet.column_dimensions[get_column_letter(number)]
        dimension.width = min(50, 3 + max(map(len, column)))
        dimension.number_format = "@"

    def cell(text: str, style: str) -> Any:
        made = WriteOnlyCell(sheet, xml_safe(text))
        made.data_type = "s"  # Or openpyxl would store "=4" as a formula.
        made.style = style
        return made

    for number, row in enumerate(rows):
        sheet.append([cell(text, "Text" if number else "Heading") for text in row])
    book.save(path)
