"""A paper as a Word file, with equations that Word can edit."""

from collections.abc import Iterable
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docx import Document
from docx.document import Document as WordDocument
from docx.oxml.parser import parse_xml
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from misstep.formats.files import xml_safe
from misstep.formats.papers.equations import office_math
from misstep.formats.papers.layout import Page, broken, width
from misstep.formats.plain_maths import shown

_POINTS = 11
_LINE = 38
"""The ems that a line has for an option."""
_MOST_COLUMNS = 63  # Word's own limit.


def word(pages: Iterable[Page], title: str) -> bytes:
    document = Document()
    about = document.core_properties
    about.title, about.author, about.comments = xml_safe(title)[:255], "", ""
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(18)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Cambria", Pt(_POINTS)
    normal.paragraph_format.space_after = Pt(3)
    document.styles["Heading 1"].font.color.rgb = RGBColor(0, 0, 0)
    for number, page in enumerate(pages):
        heading = document.add_heading(xml_safe(page.heading))
        heading.paragraph_format.page_break_before = number > 0
        if page.is_for_students:
            name = document.add_paragraph(f"Name {'_' * 44}   Date {'_' * 18}")
            name.paragraph_format.space_before = Pt(14)
        indent = 10 if page.is_for_students else 16
        for entry in page.entries:
            first, last = _labelled(document, entry.label, entry.text, 0, indent)
            first.paragraph_format.space_before = Pt(12)
            for letter, text in entry.options:
                _, last = _labelled(document, letter, text, indent, indent + 8)
            last.paragraph_format.keep_with_next = False
    document.save(saved := BytesIO())
    return _undated(saved)


def _labelled(
    document: WordDocument, label: str, text: str, start: int, indent: int
) -> tuple[Paragraph, Paragraph]:
    """Its first and last paragraphs. A typed label still fits the answer sheet after an edit."""

    def added() -> Paragraph:
        paragraph = document.add_paragraph()
        form = paragraph.paragraph_format
        form.left_indent, form.keep_with_next, form.keep_together = Mm(indent), True, True
        return paragraph

    first = last = added()
    first.paragraph_format.first_line_indent = Mm(start - indent)
    first.add_run(f"{label}\t").bold = True
    tree = shown(text)
    last.add_run(tree.text)
    for node in tree:
        if node.tag == "table":
            _table(document, node)
            last = added()
        elif node.tag == "div" or node.get("display") == "block":
            _inline(last := added(), node)
            if node.tail or node is not tree[-1]:
                last = added()
        else:
            _inline(last, node)
        if node.tail:
            last.add_run(node.tail)
    return first, last


def _inline(paragraph: Paragraph, node: Element, line: float = _LINE) -> None:
    if node.tag == "math":
        # Word breaks a long equation at its signs. Other programs cut it off, as all do a fraction.
        for at, part in enumerate(broken(node, line)):
            if at:
                paragraph.add_run(" ")
            points = _POINTS * min(1, line / max(1, width(part)))
            paragraph._p.append(parse_xml(office_math(part, points)))
    elif node.tag == "br":
        paragraph.add_run().add_break()
    else:
        paragraph.add_run(node.text)
        for inner in node:
            _inline(paragraph, inner, line)
            paragraph.add_run(inner.tail)


def _table(document: WordDocument, node: Element) -> None:
    spans = [[max(1, int(cell.get("colspan", 1))) for cell in row] for row in node]
    columns = max(map(sum, spans), default=0)
    if not 0 < columns <= _MOST_COLUMNS:
        for row in node:
            paragraph = document.add_paragraph()
            for cell in row:
                _inline(paragraph, cell)
                paragraph.add_run(" | ")
        return
    table = document.add_table(len(node), columns, "Table Grid")
    for row, widths, made in zip(node, spans, table.rows, strict=True):
        cells, at = made.cells, 0
        for cell, span in zip(row, widths, strict=True):
            target = cells[at].merge(cells[at + span - 1]) if span > 1 else cells[at]
            target.paragraphs[0].paragraph_format.keep_with_next = True
            _inline(target.paragraphs[0], cell, _LINE * span / columns)
            at += span


def _undated(saved: BytesIO) -> bytes:
    """The same paper is then the same bytes, and a repeated export keeps no copy."""
    with ZipFile(saved) as dated, ZipFile(undated := BytesIO(), "w") as archive:
        for name in dated.namelist():
            archive.writestr(ZipInfo(name), dated.read(name), ZIP_DEFLATED)
    return undated.getvalue()
