"""A stem, an option or feedback as HTML, in which every character of the source stays text."""

import re
from collections.abc import Callable
from html import escape

from misstep.formats.files import xml_safe
from misstep.formats.mathml import mathml, repaired
from misstep.maths import segments

Typeset = Callable[[str, bool], str | None]

_SLOT = re.compile(r"\0(\d+)\0")
_BEGIN = r"\begin{tabular}"
_COLUMNS = re.compile(r"\s*\{(?:[^{}]|\{[^{}]*\})*\}")
_RULE = re.compile(r"\\hline|\\cline\{[^{}]*\}")
_SPAN = re.compile(r"\\multicolumn\{(\d{1,2})\}\{[^{}]*\}\{(.*)\}", re.S)
# A command or a power that a writer left outside the delimiters, as in "\frac{1}{2} of it".
_LOOSE = re.compile(r"(\\[A-Za-z]+(?:\{[^{}\0]*\})*|(?<!\w)\w+\^\{[^{}\0]*\})")
_BLOCK_START = re.compile(r'(?<!<br>)(?:<br>)+(?=<table|<div|<math display="block")')
_BLOCK_END = re.compile(r"(</table>|</div>)(?:<br>)+")


def page_html(text: str) -> str:
    """With maths as MathML, which a browser renders by itself."""
    return _html(text, mathml)


def quiz_html(text: str) -> str:
    r"""With maths between `\(` and `\)`, which both Moodle and Canvas hand to MathJax."""
    return _html(text, _mathjax)


def _mathjax(latex: str, display: bool) -> str | None:
    # MathJax has commands for links and styles. Only what reads as plain maths may reach it.
    if mathml(latex) is None:
        return None
    latex = escape(re.sub(r"\s+", " ", repaired(latex)), quote=False)
    return rf"<div>\(\displaystyle {latex}\)</div>" if display else rf"\({latex}\)"


def _html(text: str, typeset: Typeset) -> str:
    """Formulas and pictures wait in numbered slots while tables are found in what remains."""
    text = xml_safe(text).strip()
    slots: list[str] = []
    skeleton = []
    for segment in segments(text):
        inner = segment.text
        if segment.kind == "prose" or (_BEGIN in inner and inner == text):
            skeleton.append(inner)
            continue
        if segment.kind == "picture":
            about = f"{_html(inner, typeset)} {_literal(segment.url)}".strip() or "no description"
            html = f'<div class="picture"><b>Picture:</b> {about}</div>'
        elif _BEGIN in inner:
            html = _html(inner, typeset)
        elif inner.strip():
            html = typeset(inner, segment.display) or f"<code>{_literal(inner)}</code>"
        else:
            html = ""
        skeleton.append(f"\0{len(slots)}\0")
        slots.append(html)
    html = _SLOT.sub(lambda slot: slots[int(slot[1])], _with_tables("".join(skeleton), typeset))
    return _BLOCK_END.sub(r"\1", _BLOCK_START.sub("", html))


def _with_tables(text: str, typeset: Typeset) -> str:
    # An array outside the delimiters holds words, as a tabular does.
    first, *rest = text.replace("{array}", "{tabular}").split(_BEGIN)
    parts = [_prose(first, typeset)]
    for chunk in rest:
        body, end, after = chunk.partition(r"\end{tabular}")
        if end and (columns := _COLUMNS.match(body)):
            parts += [_table(body[columns.end() :], typeset), _prose(after, typeset)]
        else:
            parts.append(_prose(_BEGIN + chunk, typeset))
    return "".join(parts)


def _table(body: str, typeset: Typeset) -> str:
    def cell(text: str) -> str:
        if span := _SPAN.fullmatch(text):
            return f'<td colspan="{span[1]}">{_prose(span[2], typeset)}</td>'
        return f"<td>{_prose(text, typeset)}</td>"

    rows = (
        "".join(cell(text.strip()) for text in re.split(r"(?<!\\)&", row))
        for row in _RULE.sub("", body).split("\\\\")
        if row.strip()
    )
    return (
        '<table border="1" cellpadding="4">' + "".join(f"<tr>{r}</tr>" for r in rows) + "</table>"
    )


def _prose(text: str, typeset: Typeset) -> str:
    return "".join(
        (index % 2 and typeset(part, False)) or _literal(re.sub(r"\\([$%&])", r"\1", part))
        for index, part in enumerate(_LOOSE.split(text))
    )


def _literal(text: str) -> str:
    # MathJax finds no delimiter across a tag, so a stray one cannot start a formula.
    html = re.sub(r"\\|\$(?=\$)", r"<span>\g<0></span>", escape(text, quote=False))
    return re.sub(r"\r\n?|\n", "<br>", html)
