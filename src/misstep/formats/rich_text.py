"""Formatted text, from a workbook's cell or from HTML, as the plain text that says the same."""

import re
from collections.abc import Iterable, Sequence
from html import unescape
from itertools import groupby
from typing import Literal

from misstep.core.errors import InputError

Level = Literal["sup", "sub", ""]
Run = tuple[Level, str]

_RAISED = str.maketrans("0123456789+-−–n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_BUILT_FRACTION = re.compile(r"(\d?)([⁰¹²³⁴-⁹]+)[/⁄]([₀-₉]+)")
_LEVELLED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)

_BLOCKS = ("p", "div", "li", "tr", "ul", "ol", "table", "h1", "h2", "h3", "h4")
_INLINE = ("b", "i", "u", "em", "strong", "span", "font", "var", "code", "a", "tbody", "thead")
_PAIRED = {*_BLOCKS, *_INLINE, "sup", "sub", "td", "th", "math"}
_TAG = re.compile(
    r"""<(/?)([a-z][a-z1-4]*)((?:\s+[a-z:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*)\s*/?>""", re.I
)
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z\d]{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")


def from_runs(runs: Iterable[Run]) -> str:
    """5 and a raised 2 are 5², never 52."""
    text, scripted = "", False
    for level, group in groupby(runs, key=lambda run: run[0]):
        part = "".join(piece for _, piece in group)
        if level and (core := part.strip()):
            part, scripted = part.replace(core, _script(level, core, text[-1:])), True
        text += part
    return _BUILT_FRACTION.sub(_fraction, text) if scripted else text


def _script(level: Level, text: str, before: str) -> str:
    if level == "sub":
        return text.translate(_LOWERED) if text.isdigit() else f"_{{{text}}}"
    if text in ("°", "º") or (text == "o" and not before.isalpha()):
        return "°"
    if text in ("st", "nd", "rd", "th") and (before.isdigit() or before == "n"):
        return text
    return text.translate(_RAISED) if re.fullmatch(r"[-−–+]?(\d+|n)", text) else f"^{{{text}}}"


def _fraction(match: re.Match[str]) -> str:
    return f"{match[1]} {match[2]}/{match[3]}".strip().translate(_LEVELLED)


def tabular(rows: Sequence[Sequence[tuple[str, str]]]) -> str:
    """A table in LaTeX, on one line. Each cell comes with the number of columns that it spans."""

    def cell(text: str, span: str) -> str:
        parts = re.split(r"(\\\(.*?\\\))", " ".join(text.split()))
        text = "".join(p if at % 2 else p.replace("&", r"\&") for at, p in enumerate(parts))
        return rf"\multicolumn{{{span}}}{{c}}{{{text}}}" if re.fullmatch("[2-9]", span) else text

    body = r" \\ ".join(" & ".join(cell(*each) for each in row) for row in rows)
    return rf"\begin{{tabular}}{{{'c' * max(map(len, rows), default=1)}}} {body} \end{{tabular}}"


def from_html(text: str) -> str:
    """A tag counts only if it is closed, since to an HTML parser `a<b and c>d` has a tag in it."""
    text = text.replace("\xa0", " ")
    if "<" not in text and "&" not in text:
        return text
    tags = list(_TAG.finditer(text))
    closed = {tag[2].lower() for tag in tags if tag[1]} & _PAIRED
    if "math" in closed:
        raise InputError("its maths is MathML, which is not read. Write it as LaTeX or plain text")
    runs: list[Run] = []
    level: Level = ""
    done = 0
    for tag in tags:
        name, closes = tag[2].lower(), bool(tag[1])
        if name in closed or name in ("br", "img"):
            runs += [(level, _unescaped(text[done : tag.start()])), (level, _stands_for(tag))]
            done = tag.end()
            if name in ("sup", "sub"):
                level = "" if closes else "sup" if name == "sup" else "sub"
    if not runs:
        return _unescaped(text)
    lines = from_runs([*runs, (level, _unescaped(text[done:]))]).split("\n")
    return "\n".join(filter(None, (line.strip().removesuffix(" |") for line in lines)))


def _stands_for(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if name == "img":
        alt, url = (re.search(rf"""\s{a}=(["'])(.*?)\1""", tag[3]) for a in ("alt", "src"))
        link = url[2] if url and not url[2].startswith("data:") else ""
        return f"![{_unescaped(alt[2]) if alt else ''}]({link})"
    if name in ("td", "th"):
        return " | " if tag[1] else ""
    return "\n" if name == "br" or name in _BLOCKS else ""


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]).replace("\xa0", " "), text)
