"""What stands on each version of a paper and of its answer sheet, whatever the file's form."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from hashlib import sha256
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from misstep.formats.option_order import pointers, shuffled
from misstep.formats.quiz import Item, order_seed

MAX_VERSIONS = 40

_BREAKS_AFTER = "+−=<>≤≥≠≈≡×÷±,"
_PAGE = 44
"""The ems, as `width` counts them, that a printed line can hold."""
_STACKED = ("mfrac", "mover", "munder", "munderover", "mtable", "table")
_WIDE = "mwMW%@—…"


class Entry(NamedTuple):
    label: str
    text: str
    options: list[tuple[str, str]]
    """Each a letter and a text."""


class Page(NamedTuple):
    """One version. It starts on a new sheet of paper."""

    heading: str
    entries: list[Entry]
    is_for_students: bool


def versions_of(items: list[Item], seed: int, count: int) -> list[list[Item]]:
    """The first keeps the questions' order. Each has the options as `seed`, `seed + 1`, ... do."""

    def version(seed: int) -> list[Item]:
        def place(item: Item) -> bytes:
            return sha256(order_seed(item.question, seed).encode()).digest()

        return [
            Item(
                q, options if pointers(options, q.stem) else shuffled(options, order_seed(q, seed))
            )
            for q, options in sorted(items, key=place)
        ]

    return [items, *(version(seed + number) for number in range(1, count))]


def student_pages(versions: list[list[Item]], title: str) -> Iterator[Page]:
    """Only stems and options pass through here, so nothing else can reach a student."""
    for heading, items in _headed(versions, title):
        entries = [
            Entry(
                f"{n}.",
                question.stem,
                list(zip(ascii_uppercase, (o.text for o in options), strict=False)),
            )
            for n, (question, options) in enumerate(items, 1)
        ]
        yield Page(heading, entries, is_for_students=True)


def answer_pages(versions: list[list[Item]], title: str) -> Iterator[Page]:
    """Each key with its letter, and under it the mistake that each other letter shows."""
    for heading, items in _headed(versions, f"{title}: answers"):
        entries = []
        for number, item in enumerate(items, 1):
            options = list(zip(ascii_uppercase, item.options, strict=False))
            letter = next(letter for letter, option in options if option.is_key)
            mistakes = [(name, o.misconception) for name, o in options if o.misconception]
            entries.append(Entry(f"{number}. {letter}", item.question.key, mistakes))
        yield Page(heading, entries, is_for_students=False)


def _headed(versions: list[list[Item]], title: str) -> Iterator[tuple[str, list[Item]]]:
    for number, items in enumerate(versions, 1):
        yield (f"{title} (version {number})" if len(versions) > 1 else title), items


def width(node: Element) -> float:
    """In ems, on one line. It errs on the wide side, since the reader's fonts are not known."""
    own = _text_width(node.text)
    if node.tag == "mo" and (node.text or "x") in _BREAKS_AFTER:
        return 0.85 if node.get("lspace") == "0" else 1.4
    if node.tag == "mspace":
        size = re.fullmatch(r"(\d+(?:\.\d+)?)r?em", node.get("width", ""))
        return float(size[1]) if size else 0
    inner = [width(part) + _text_width(part.tail) for part in node]
    if node.tag in ("msup", "msub"):
        return inner[0] + 0.75 * inner[1]
    padding = {"td": 1.2, "mtd": 1, "msqrt": 1, "mroot": 1, "mfrac": 0.3}.get(node.tag, 0)
    return own + padding + (max(inner, default=0) if node.tag in _STACKED else sum(inner))


def _text_width(text: str | None) -> float:
    return sum(
        1.05 if sign in _WIDE or sign > "\xff" else 0.8 if sign.isupper() else 0.64
        for sign in text or ""
    )


def broken(formula: Element, longest: float) -> list[Element]:
    """A formula longer than that, in pieces between which a line may end."""
    if width(formula) <= longest:
        return [formula]
    parts, depth = [Element("math")], 0
    for node in _flat(formula):
        parts[-1].append(node)
        depth += (node.text == "(") - (node.text == ")")
        if (
            node.tag == "mo"
            and (node.text or "x") in _BREAKS_AFTER
            and "0" not in (node.get("lspace"), node.get("rspace"))
            and (depth < 1 or width(parts[-1]) > longest * 0.7)  # A short bracket stays whole.
        ):
            node.set("form", "infix")
            parts.append(Element("math"))
    return [part for part in parts if len(part)]


def _flat(row: Element) -> Iterator[Element]:
    while len(row) == 1 and row[0].tag == "mrow" and not row[0].attrib:
        row = row[0]
    for node in row:
        if node.tag == "mrow" and not node.attrib and width(node) > _PAGE:
            yield from _flat(node)
            continue
        is_fraction = node.tag == "mfrac" and not node.attrib
        if width(node) <= _PAGE or not (is_fraction or node.tag == "msqrt"):
            yield deepcopy(node)
            continue
        # Shrunk to fit, it would be too small to read. On one line, it can be broken.
        if is_fraction:
            top, bottom = (_flat(_holding(part)) for part in node)
            inside = [*_bracketed(top), _sign("/"), *_bracketed(bottom)]
        else:
            inside = [_sign("√", "mtext"), *_bracketed(_flat(node))]
        yield from _bracketed(inside) if len(row) > 1 else inside


def _holding(node: Element) -> Element:
    (row := Element("mrow")).append(node)
    return row


def _bracketed(nodes: Iterable[Element]) -> list[Element]:
    inside = list(nodes)
    for node in inside:
        if node.tag == "mo" and node is not inside[0] and node.text in ("+", "−"):
            node.attrib.clear()  # In a fraction it had no space around it, nor so a line's end.
    is_one = len(inside) == 1 and inside[0].tag in ("mn", "mi")
    return inside if is_one else [_sign("("), *inside, _sign(")")]


def _sign(text: str, tag: str = "mo") -> Element:
    sign = Element(tag, stretchy="false")
    sign.text = text
    return sign
