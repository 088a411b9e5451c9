"""A Word file as the lines of a worksheet.

python-docx leaves equations, list numbers and tracked insertions out of a paragraph's text, so the
XML is read here.
"""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from misstep.core.errors import InputError
from misstep.formats.columns import column_names
from misstep.formats.documents.office_math import latex_of
from misstep.formats.documents.word_numbering import Numbering, Styles
from misstep.formats.documents.worksheet import Row, fault
from misstep.formats.documents.xml import Node, attribute, child, is_on, name_of, parse_xml, setting
from misstep.formats.files import read_bytes, refuse_size
from misstep.formats.rich_text import Level, Run, from_runs, tabular

_LEVELS: dict[str | None, Level] = {"superscript": "sup", "subscript": "sub"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "Fallback", "rt")
# The Symbol font has these signs in the places of Latin ones.
_SYMBOL_FONT = dict(
    zip("´¸£³¹±°»¥ÖÐ×¢Î®ÇÈ\\pqabgDlmsS-", "×÷≤≥≠±°≈∞√∠·′∈→∩∪∴πθαβγΔλμσΣ−", strict=True)
) | {sign: sign for sign in " 0123456789+=<>()[]{}.,:;/%!?|_"}
_OPENS_ITEM = re.compile(r"\s*(?:(?:Q\w* ?\d+|\(?(?:\d+|[A-Ha-h])[.)])(?:\s|$)|[A-H]\t)")
_NUMBER = re.compile(r"\s*(?:Q\w* ?)?\(?(\d+[a-h]?)[.)]?\s*")
_FIELDS = {"key": "Answer:", "explanation": "Explanation:", "topic": "Topic:"}

Cell = list[Row]


def word_rows(path: Path, skip: Callable[[str], object]) -> list[Row]:
    data = read_bytes(path)
    try:
        archive = ZipFile(BytesIO(data))
        refuse_size(path, sum(part.file_size for part in archive.infolist()), "unpacks to")
        body, styles, numbering = (
            _part(archive, name, path) for name in ("document", "styles", "numbering")
        )
    except InputError:
        raise
    except Exception as error:  # Each method of compression has errors of its own.
        raise InputError(
            f"{path} is not a readable Word file ({error}). Save it as .docx, with no password."
        ) from error
    if body is None:
        raise InputError(f"{path} is not a Word file: it holds no document.")
    reader = _Reader(Styles(styles), numbering, lambda what: skip(f"{path}, {what}"))
    return list(reader.blocks(body))


def _part(archive: ZipFile, name: str, path: Path) -> Node | None:
    for part in archive.infolist():
        if re.fullmatch(rf"word/{name}\d*\.xml", part.filename):
            # Without a size, zipfile unpacks all that is there before it checks the stated one.
            with archive.open(part) as file:
                return parse_xml(file.read(part.file_size), str(path))
    return None


class _Reader:
    def __init__(self, styles: Styles, numbering: Node | None, skip: Callable[[str], object]):
        self._styles, self._numbering, self._skip = styles, Numbering(numbering, styles), skip
        self._paragraphs = self._tables = 0
        self._place = ""

    def blocks(self, holder: Node, place: str = "") -> Iterator[Row]:
        for node in holder:
            tag = name_of(node)
            if tag == "p":
                self._paragraphs += not place
                yield from self._paragraph(node, place or f"paragraph {self._paragraphs}")
            elif tag == "tbl":
                yield from self._table(node)
            elif tag == "altChunk":
                self._skip(f"after {self._place or 'the start'}: an embedded file is left out.")
            elif tag not in _UNSEEN:
                yield from self.blocks(node, place)

    def _paragraph(self, node: Node, place: str) -> Iterator[Row]:
        self._place = place
        text = from_runs(self._runs(node))
        if not text.strip() and any(child(node, f"pPr/rPr/{t}") is not None for t in _UNSEEN):
            return
        # Equations that touch are one: a power may be typed after its base.
        text = self._numbering.label(node) + text.replace(r"\)\(", " ")
        yield from (Row(place, line) for line in text.split("\n"))

    def _runs(self, holder: Node) -> Iterator[Run]:
        for node in holder:
            tag = name_of(node)
            if tag == "r":
                yield from self._run(node)
            elif tag == "oMath":
                yield "", _equation(node, is_display=name_of(holder) == "oMathPara")
            elif tag == "fldSimple":
                yield "", _field(attribute(node, "instr") or "")
                yield from self._runs(node)
            elif tag not in _UNSEEN and not tag.endswith("Pr"):
                yield from self._runs(node)

    def _run(self, run: Node) -> Iterator[Run]:
        def style(name: str) -> str | None:
            return self._styles.setting(run, f"rPr/{name}")

        text = "".join(self._content(node, run) for node in run)
        if text.strip() and any(is_on(style(name)) for name in ("vanish", "strike", "dstrike")):
            self._skip(f"{self._place}: {text[:40]!r} is left out, as it is hidden or struck out.")
            return
        level = _LEVELS.get(style("vertAlign"), "")
        if not level and re.fullmatch(r"[4-9]|\d\d", style("position") or ""):
            level = "sup"
        # "The underlined digit" is a common question.
        if text.isdigit() and style("u") not in (None, "none"):
            text = "".join(f"{digit}\u0332" for digit in text)
        yield level, text

    def _content(self, node: Node, run: Node) -> str:
        tag, text = name_of(node), node.text or ""
        if tag == "t":
            is_symbols = attribute(child(run, "rPr/rFonts"), "ascii") == "Symbol"
            return _symbols(text) if is_symbols else text
        if tag == "sym":
            code = attribute(node, "char") or ""
            is_known = attribute(node, "font") == "Symbol" and re.fullmatch(
                r"(?i)[\da-f]{1,4}", code
            )
            return _symbols(chr(int(code, 16)) if is_known else "\uf000")
        if tag == "instrText":
            return _field(text)
        if tag == "object":
            return fault(
                "it has an embedded object, such as an equation from MathType or an old Word. "
                "Type it again with Insert > Equation"
            )
        if tag in ("drawing", "pict", "AlternateContent"):
            boxed = next(node.iter("{*}txbxContent"), None)
            if boxed is not None and (words := "".join(t.text or "" for t in boxed.iter("{*}t"))):
                self._skip(f"{self._place}: the text box {words[:40]!r} is left out.")
            about = attribute(next(node.iter("{*}docPr"), None), "descr") or ""
            return f"![{' '.join(about.replace('](', '] (').split())}]()"
        if tag in ("footnoteReference", "endnoteReference"):
            self._skip(f"{self._place}: a footnote is left out.")
        return _CHARACTERS.get(tag, "")

    def _table(self, table: Node) -> Iterator[Row]:
        """A table lists questions under headings, or lays them out, or is a question's data."""
        self._tables += 1
        name = f"table {self._tables}"
        nodes = [list(_nearest(row, "tc")) for row in _nearest(table, "tr")]
        grid = [
            [list(self.blocks(cell, f"{name}, row {number}")) for cell in row]
            for number, row in enumerate(nodes, 1)
        ]
        texts = [[_text(cell) for cell in row] for row in grid]
        if not any(map(any, texts)):
            return
        names = column_names(tuple(texts[0]))
        firsts = [row[0] for row in texts if row]
        is_counted = firsts == [str(n + 1) for n in range(len(firsts))] and len(firsts) > 1
        # A column of data may be headed "Sum" or "Task", but hardly "Question".
        is_named = any(re.fullmatch("questions?", text, re.I) for text in texts[0])
        if "stem" in names and ("key" in names or (is_named and len(names) < 3)):
            for number, row in enumerate(texts[1:], 2):
                lines = _headed(
                    dict(zip(names, row, strict=False)), row[0] if row else "", number - 1
                )
                yield from (Row(f"{name}, row {number}", line) for line in lines)
        elif is_counted or max(map(len, grid)) == 1 or any(map(_OPENS_ITEM.match, firsts[:2])):
            for cells in grid:
                yield from _laid_out(cells)
        else:
            spans = ([setting(cell, "tcPr/gridSpan") or "1" for cell in row] for row in nodes)
            rows = [list(zip(*pair, strict=True)) for pair in zip(texts, spans, strict=True)]
            yield Row(name, tabular(rows))


def _nearest(holder: Node, tag: str) -> Iterator[Node]:
    for node in holder:
        if name_of(node) == tag:
            yield node
        else:
            yield from _nearest(node, tag)


def _text(cell: Cell) -> str:
    return "\n".join(row.text for row in cell).strip()


def _headed(cells: dict[str, str], first: str, position: int) -> list[str]:
    """A row under the headings of a sheet, as a worksheet would have it."""
    stem = cells.get("stem", "")
    if number := _NUMBER.fullmatch(stem):
        return ["Answers"] * (position == 1) + [f"{number[1]}. {cells.get('key', '')}"]
    if not stem:
        return []
    number = _NUMBER.fullmatch(first)
    label = "" if _OPENS_ITEM.match(stem) else f"{number[1] if number else position}. "
    lines = [label + stem]
    for name, text in cells.items():
        if text and re.fullmatch("option[a-h]", name):
            lines.append(f"{name[-1].upper()}) {text}")
    lines += [f"{field} {cells[name]}" for name, field in _FIELDS.items() if cells.get(name)]
    lines += [f"Wrong: {text}" for name, text in cells.items() if text and "distractor" in name]
    return "\n".join(lines).split("\n")


def _laid_out(cells: list[Cell]) -> Iterator[Row]:
    """A number or a letter in a cell of its own belongs to the next cell."""
    label, is_first = "", True
    for cell in filter(_text, cells):
        text = _text(cell)
        if not label and re.fullmatch(r"(?:Q\w* ?)?\(?(?:\d+|[A-Ha-h])[.)]|Q\w* ?\d+", text):
            label = f"{text}\t"
        elif not label and is_first and text.isdigit():
            label = f"{text}.\t"
        else:
            is_aside = re.match(r"(?i)answer|[_.…]{3}|[(\[]\d+ ?(?:marks?)?[)\]]$|!\[", text)
            if not (label or is_first or is_aside or _OPENS_ITEM.match(text)):
                text = fault(
                    "a cell beside it could be its answer. Head the columns Question and Answer"
                )
            yield from (Row(cell[0].place, line) for line in (label + text).split("\n"))
            label, is_first = "", False
    if label:
        yield Row(cells[0][0].place if cells[0] else "a table", label)


def _equation(node: Node, is_display: bool) -> str:
    try:
        latex = latex_of(node)
    except InputError as error:
        return fault(str(error))
    return latex and (rf"\[{latex}\]" if is_display else rf"\({latex}\)")


def _field(code: str) -> str:
    is_maths = re.match(r"\s*(?:EQ|SYMBOL)\b", code, re.I)
    return (
        fault("it has maths in a field. Type it again with Insert > Equation") if is_maths else ""
    )


def _symbols(text: str) -> str:
    signs = [chr(ord(sign) - 0xF000) if "\uf000" <= sign <= "\uf0ff" else sign for sign in text]
    if all(sign in _SYMBOL_FONT or sign > "\xff" for sign in signs):
        return "".join(_SYMBOL_FONT.get(sign, sign) for sign in signs)
    return fault("it has a sign from a symbol font that is not read. Type it again")
