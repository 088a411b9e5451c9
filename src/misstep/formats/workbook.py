"""Workbooks, read as rows of text.

Each form has its own library. Those that open all three give bare values: 0.5 for 50%, 52 for 5².
"""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from functools import cache
from io import BytesIO, StringIO
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from misstep.core.errors import InputError
from misstep.formats.cells import Rows, Unreadable, address, checked_number, displayed
from misstep.formats.files import read_bytes, refuse_size, warn
from misstep.formats.rich_text import Level, Run, from_runs

MAX_CELLS = 10_000_000
"""Counted with the gaps, which cost a file no bytes but cost its reader time."""

_LEVELS: dict[object, Level] = {"superscript": "sup", "subscript": "sub", 1: "sup", 2: "sub"}
_DRAWINGS = ("xl/drawings/drawing", "xl/media/", "Pictures/", "Object ")


class Sheet(NamedTuple):
    title: str
    rows: Rows
    """Empty for a hidden sheet."""
    is_hidden: bool = False


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def read_workbook(path: Path) -> list[Sheet]:
    data, suffix = read_bytes(path), path.suffix.lower()
    try:
        return list(_READERS[suffix](data, path))
    except InputError:
        raise
    except Exception as error:  # The libraries have no error of their own for a damaged part.
        raise InputError(
            f"{path} is not a readable {suffix} workbook ({error}). Save it again as .xlsx or CSV."
        ) from error


def _archive(data: bytes, path: Path) -> ZipFile:
    archive = ZipFile(BytesIO(data))
    refuse_size(path, sum(part.file_size for part in archive.infolist()), "unpacks to")
    # Some programs give every sheet a drawing, with nothing in it.
    if any(p.filename.startswith(_DRAWINGS) and p.file_size > 1000 for p in archive.infolist()):
        warn(f"{path} has pictures, charts or inserted equations. Only its cells are read.")
    return archive


def _refuse_cells(count: int, path: Path) -> None:
    if count > MAX_CELLS:
        raise InputError(f"{path} has a sheet over the limit of {MAX_CELLS:,} cells.")


def _xlsx(data: bytes, path: Path) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    archive = _archive(data, path)
    # openpyxl's quick mode flattens formatted text that is stored in the sheet itself.
    quick = not any(
        b"vertAlign" in archive.read(name) for name in archive.namelist() if "worksheets/" in name
    )

    @cache
    def results(title: str) -> list[Any]:
        # openpyxl gives a cell's formula or its result, never both.
        book = load_workbook(BytesIO(data), read_only=True, data_only=True)
        return list(_xlsx_rows(book[title], path))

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
        elif isinstance(value, list):
            value = from_runs(
                ("", run)
                if isinstance(run, str)
                else (_LEVELS.get(run.font.vertAlign, ""), run.text)
                for run in value
            )
        if isinstance(value, str):
            return displayed(value, "", "")
        return displayed(value, cell.number_format, cell.coordinate)

    for sheet in load_workbook(BytesIO(data), read_only=quick, rich_text=True).worksheets:
        is_hidden = sheet.sheet_state != "visible"
        rows = () if is_hidden else _xlsx_rows(sheet, path)
        yield Sheet(sheet.title, [[text(c, sheet.title) for c in row] for row in rows], is_hidden)


def _xlsx_rows(sheet: Any, path: Path) -> Iterator[Any]:
    if sheet.parent.read_only:
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
    else:
        _refuse_cells(sheet.max_row * sheet.max_column, path)
    cells = 0
    for row in sheet.iter_rows():
        cells += len(row) or 1
        _refuse_cells(cells, path)
        yield row


def _xls(data: bytes, path: Path) -> Iterator[Sheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
    )

    def text(sheet: Any, row: int, column: int) -> str:
        cell = sheet.cell(row, column)
        value, style = cell.value, book.xf_list[cell.xf_index]
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(value, book.datemode)
            value = moment.time() if value < 1 else moment
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        elif changes := sheet.rich_text_runlist_map.get((row, column)):
            value = from_runs(
                (_LEVELS.get(book.font_list[font].escapement, ""), value[start:end])
                for (start, font), (end, _) in pairwise(
                    [(0, style.font_index), *changes, (None, 0)]
                )
            )
        pattern = book.format_map[style.format_key].format_str or "General"
        return displayed(value, pattern, address(row + 1, column))

    for sheet in book.sheets():
        shown = range(0 if sheet.visibility else sheet.nrows)
        _refuse_cells(sum(map(sheet.row_len, shown)), path)
        rows = [[text(sheet, r, c) for c in range(sheet.row_len(r))] for r in shown]
        yield Sheet(sheet.name, rows, bool(sheet.visibility))


def _ods(data: bytes, path: Path) -> Iterator[Sheet]:
    from odfdo import Document

    _archive(data, path)
    document: Any = Document(BytesIO(data))

    @cache
    def level(style_name: str) -> Level:
        style = document.get_style("text", style_name)
        properties = (style.get_properties() if style else None) or {}
        shift = properties.get("style:text-position", "0")
        return "" if shift.startswith("0") else "sub" if shift.startswith(("sub", "-")) else "sup"

    def runs(element: Any, outer: Level = "") -> Iterator[Run]:
        own = (element.tag == "text:span" and element.style and level(element.style)) or outer
        gap = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}.get(element.tag)
        yield own, gap or element.text or ""
        for child in element.children:
            yield from runs(child, own)
            yield own, child.tail or ""

    def text(cell: Any, place: str) -> str:
        paragraphs = (child for child in cell.children if child.tag == "text:p")
        shown = "\n".join(from_runs(runs(paragraph)) for paragraph in paragraphs).strip()
        if cell.type in ("date", "time"):
            moment = cell.value
            if cell.type == "time" and not moment.days:
                moment = (datetime.min + moment).time()
            return displayed(moment, "hh" * shown.startswith("0") + "am/pm" * ("M" in shown), place)
        if cell.type in ("float", "percentage", "currency") and not shown.isalpha():
            number = float(cell.get_attribute_string("office:value"))
            # With no format of its own, a number shows as many digits as its column has room for.
            if re.fullmatch(r"\D*|-?\d+[.,]\d{9,}|.*E\+\d+", shown):
                return displayed(number, "0%" if cell.type == "percentage" else "General", place)
            return checked_number(shown, Decimal(f"{number:.15g}"), place)
        return shown or displayed(cell.value, "", place)

    for table in document.body.tables:
        if not document.get_table_displayed(table):
            yield Sheet(table.name, [], is_hidden=True)
            continue
        table.rstrip(aggressive=True)  # A sheet ends in a million repeats of an empty row.
        _refuse_cells(table.height * max(table.width, 1), path)
        rows = [
            [text(cell, address(number, column)) for column, cell in enumerate(row.iter_cells())]
            for number, row in enumerate(table.iter_rows(), 1)
        ]
        yield Sheet(table.name, rows)


_READERS = {".xlsx": _xlsx, ".xlsm": _xlsx, ".xls": _xls, ".ods": _ods}
