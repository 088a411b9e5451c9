"""A quiz platform's HTML as a stem or an option: the inverse of `markup.quiz_html`."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from misstep.core.errors import InputError
from misstep.formats.documents.xml import Node
from misstep.formats.rich_text import Level, Run, from_runs, tabular

_LEVELS: dict[str, Level] = {"sup": "sup", "sub": "sub"}
_BLOCKS = ("p", "div", "li", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote")
_UNREAD = {
    "math": "MathML",
    "svg": "a drawing",
    **dict.fromkeys(["s", "del", "strike"], "text that is struck out"),
    **dict.fromkeys(["video", "audio", "iframe", "object", "embed"], "embedded media"),
}
_EDGE = "\x1e"  # Where a block starts or ends. Several in a row make one line break.
_DISPLAY = re.compile(r"\\\(\\displaystyle (.*)\\\)")
_PICTURE = re.compile(r"Picture:\s(?:no description$)?(.*?) ?(\S+://\S+|\S+\.[a-z]{3,4})?", re.S)
_STYLED_LEVEL = re.compile(r"vertical-align: ?(sup|sub)")


def html_text(html: str) -> str:
    parser = etree.HTMLParser(remove_comments=True, remove_pis=True, encoding="utf-8")
    body = etree.fromstring(f"<body>{html}</body>".encode(), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("its HTML is too large or too deeply nested")
    return _text(_inside(body, ""))


def _text(runs: Iterable[Run]) -> str:
    lines = re.sub(f"\n? ?{_EDGE}[ {_EDGE}]*", "\n", from_runs(runs)).split("\n")
    return "\n".join(line.strip() for line in lines).strip()


def _inside(node: Node, level: Level) -> Iterator[Run]:
    yield level, _spaced(node.text)
    for inner in node:
        yield from _runs(inner, level)
        yield level, _spaced(inner.tail)


def _spaced(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _runs(node: Node, level: Level) -> Iterator[Run]:
    tag = str(node.tag)
    if tag in _UNREAD:
        raise InputError(f"it has {_UNREAD[tag]}, which is not read. Write it as text or LaTeX")
    if tag == "br":
        yield "", "\n"
    elif tag == "img":
        url = node.get("src", "")
        yield "", f"![{node.get('alt', '')}]({'' if url.startswith(('data:', '@@')) else url})"
    elif tag == "table":
        rows = [
            [(_text(_inside(cell, "")), cell.get("colspan", "1")) for cell in row]
            for row in node.iter("tr")
        ]
        caption = "".join(_text(_inside(title, "")) for title in node.iter("caption"))
        yield "", _EDGE.join(["", caption, tabular(rows), ""])
    elif tag in _BLOCKS:
        yield "", f"{_EDGE}{_block(node)}{_EDGE}"
    elif tag not in ("script", "style"):
        styled = _STYLED_LEVEL.search(node.get("style", ""))
        yield from _inside(node, _LEVELS.get(styled[1] if styled else tag, level))


def _block(node: Node) -> str:
    if node.tag == "ol":
        items = (_text(_inside(item, "")) for item in node)
        return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))
    text = _text(_inside(node, ""))
    if node.get("class") == "picture" and (picture := _PICTURE.fullmatch(text)):
        return f"![{picture[1]}]({picture[2] or ''})"
    if (display := _DISPLAY.fullmatch(text)) and r"\)" not in display[1]:
        return rf"\[{display[1]}\]"
    return text
