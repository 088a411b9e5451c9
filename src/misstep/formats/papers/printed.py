"""A paper as one HTML file to print. It has no script, and fetches nothing."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from misstep.formats.files import xml_safe
from misstep.formats.papers.layout import Entry, Page, broken, width
from misstep.formats.plain_maths import shown

_NARROWEST = 12
"""The ems that a line has on a phone."""


def printed(pages: Iterable[Page], title: str) -> bytes:
    style = Path(__file__).with_name("paper.css").read_text(encoding="utf-8")
    return xml_safe(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
        f"""style-src 'unsafe-inline'"><title>{escape(title)}</title><style>{style}</style>"""
        f"</head><body>\n{''.join(map(_page, pages))}</body></html>\n"
    ).encode()


def _page(page: Page) -> str:
    name = '<p class="name"><span>Name</span><span>Date</span></p>' * page.is_for_students
    entries = "\n".join(map(_entry, page.entries))
    kind = "paper" if page.is_for_students else "answers"
    return f'<section class="{kind}"><h1>{escape(page.heading)}</h1>{name}\n{entries}</section>\n'


def _entry(entry: Entry) -> str:
    trees = [shown(text) for _, text in entry.options]
    widest = max(map(width, trees), default=0) + 3
    # Columns come in twos, so that four options never stand as three and one.
    column = 9 if widest < 9 else 18 if widest < 18 else 99
    options = "".join(
        f"<li><b>{letter}</b><div>{fitted(tree)}</div></li>"
        for (letter, _), tree in zip(entry.options, trees, strict=True)
    )
    return (
        f"<article><b>{entry.label}</b><div><div>{fitted(shown(entry.text))}</div>"
        f'<ol style="--column:{column}em">{options}</ol></div></article>'
    )


def fitted(tree: Element) -> str:
    """A browser breaks no line inside a formula, and prints only the part that fits."""
    for node in list(tree.iter()):
        if node.tag == "math":
            _wrap(node)
        elif node.tag == "table":
            _fit(node, max((sum(map(_least, row)) for row in node), default=0))
    return tostring(tree, encoding="unicode", method="html")


def _wrap(formula: Element) -> None:
    parts = broken(formula, _NARROWEST)
    if len(parts) == 1:
        _fit(formula, width(formula))
        return
    formula.tag = "span"
    formula.attrib = {"class": "display" if formula.get("display") == "block" else "long"}
    formula[:] = []
    for part in parts:
        _fit(part, width(part))
        formula.extend([part, Element("wbr")])


def _least(cell: Element) -> float:
    """A cell's words wrap, but its formulas and numbers must not."""
    words = (len(word) * 0.7 for text in cell.itertext() for word in text.split())
    return 1.2 + max([*words, *map(width, cell.iter("math"))], default=0)


def _fit(node: Element, ems: float) -> None:
    if ems > _NARROWEST:
        node.set("style", f"font-size:min(1em,(100cqw - 6rem)/{ems:.0f})")
