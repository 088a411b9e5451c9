"""Writing rows of text as an Excel workbook."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from misstep.core.errors import InputError
from misstep.formats.files import xml_safe

_MAX_CELL_TEXT = 32_767  # Excel's own limit. openpyxl would cut longer text without a word.


def workbook_bytes(rows: Sequence[Sequence[str | int]], header: int = 0) -> bytes:
    """Text is stored and formatted as text, so that a 3/4 typed later stays 3/4."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    if any(len(str(text)) > _MAX_CELL_TEXT for row in rows for text in row):
        raise InputError(f"A text is over Excel's {_MAX_CELL_TEXT:,} characters. Use .jsonl.")
    book = Workbook(write_only=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for name, bold in [("Heading", True), ("Text", False)]:
        font = Font(name="Calibri", size=11, bold=bold)
        book.add_named_style(NamedStyle(name, font, alignment=wrapped, number_format="@"))
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = f"A{header + 2}"
    for number, column in enumerate(zip(*rows[:50], strict=False), 1):
        dimension = sheet.column_dimensions[get_column_letter(number)]
        dimension.width = min(50, 3 + max(len(str(text)) for text in column))
        dimension.number_format = "@"

    def cell(text: str | int, style: str) -> Any:
        if isinstance(text, int):
            return text
        made = WriteOnlyCell(sheet, xml_safe(text))
        made.data_type = "s"  # Or openpyxl would store "=4" as a formula.
        made.style = style
        return made

    for number, row in enumerate(rows):
        sheet.append([cell(text, "Heading" if number == header else "Text") for text in row])
    book.save(saved := BytesIO())
    return saved.getvalue()
