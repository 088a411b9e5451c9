"""A stem, taken apart once for all the readers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeVar

from misstep.maths import (
    Answer,
    Expr,
    Found,
    Number,
    Op,
    Quantity,
    Relation,
    find_maths,
    is_literal,
    numbers_in,
    percent,
    plain,
    unit_of,
)
from misstep.maths.answers import is_name
from misstep.reading.lexicon import standard
from misstep.tasks import exact

MAX_PIECES = 40
"""The most pieces of maths in a stem that are read."""
MAX_GIVENS = 12
"""A stem with more numbers than this is a table of data, and its numbers are not tried in turn."""
LARGEST = 10**15

_FIRST_MARK = 0xE000
MARKS = "\ue000-\ue3ff"
"""No more than a stem can need, since `re` visits each character of a range to compile it."""
MARK = f"[{MARKS}]"
"""Matches the private-use character that stands for a piece of maths in an outline."""

_IS_LABEL = re.compile(r"\b(?:grade|year|room|class|problem|question|step|figure|nearest) $")
_IS_ACCURACY = re.compile(
    r"[ -]?(?:decimal pl|d\.? ?p\b|sig(?!n(?!if))|s?\.f\b|s ?f\b|digit|[ap]\.?m\b|o'clock)"
)
_NOUN = re.compile(r"[ -](?:more |fewer |less |equal |extra |of (?:the |\w+ )?)?([a-z]{3,}?)s?\b")
PICTURE = re.compile(r"\[picture: [^\]]*\]?")

compiled = lru_cache(maxsize=4096)(re.compile)
"""The readers use more patterns than the cache of `re` holds."""

Name = TypeVar("Name")


@dataclass(frozen=True, slots=True)
class Given:
    """A number at `stem.lower[start:end]`."""

    expr: Expr
    value: Fraction
    unit: str = ""
    """A unit's symbol, or `%`."""
    noun: str = ""
    """The word that follows it, in the singular."""
    start: int = 0
    end: int = 0
    pictured: bool = False


class Stem:
    """What a reader sees. It has no key, so no reading can be made from one."""

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.text = plain(stem)
        """In plain notation. All offsets point into it."""
        self.lower = self.text.lower().replace("\n", " ")

    @cached_property
    def wording(self) -> str:
        """`lower` in the lexicon's standard terms."""
        return standard(self.lower)

    def says(self, pattern: str) -> re.Match[str] | None:
        """Search `wording` for a regular expression."""
        return compiled(pattern).search(self.wording)

    @cached_property
    def question(self) -> str:
        """`wording` without what its pictures' alt text says."""
        return PICTURE.sub(" ", self.wording).strip()

    @cached_property
    def maths(self) -> tuple[Found, ...]:
        """Its expressions, relations, ratios, points, times and quantities."""
        return find_maths(self.stem)[:MAX_PIECES]

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        """Its numbers, in figures or in words, even those inside expressions."""
        return numbers_in(self.stem, words=True)

    @cached_property
    def pieces(self) -> tuple[Found, ...]:
        """`maths`, and the numbers that are spelled out."""
        spelled = [
            Found(Quantity(number.expr, number.unit), number.start, number.end, number.pictured)
            for number in self.numbers[:MAX_PIECES]
            if self.text[number.start].isalpha()
        ]
        pieces: list[Found] = []
        for piece in sorted([*self.maths, *spelled], key=lambda piece: piece.start):
            if not pieces or piece.start >= pieces[-1].end:
                pieces.append(piece)
        return tuple(pieces)

    @cached_property
    def outline(self) -> str:
        """`wording` with one character, which `MARK` matches, in place of each of `pieces`."""
        parts, at = [], 0
        for index, piece in enumerate(self.pieces):
            parts += [
                compiled(MARK).sub(" ", self.text[at : piece.start]),
                mark(index),
            ]
            at = piece.end
        parts.append(compiled(MARK).sub(" ", self.text[at:]))
        return standard(" ".join("".join(parts).lower().split()))

    def marked(self, outline: str) -> list[Answer]:
        """The pieces that a part of the outline stands for."""
        marks = compiled(MARK).findall(outline)
        return [self.pieces[ord(mark) - _FIRST_MARK].answer for mark in marks]

    def find(self, pattern: str) -> Iterator[list[Answer]]:
        """The pieces in each match of a pattern, in which `#` is any piece: `increase # by #`."""
        # A mark is no word character, so a run of punctuation would swallow it.
        pattern = pattern.replace("#", MARK).replace(r"\W*", rf"[^\w{MARKS}]*")
        for match in compiled(pattern).finditer(self.outline):
            yield self.marked(match[0])

    def find_exprs(self, pattern: str) -> Iterator[list[Expr]]:
        """As `find`, where every piece is one number or expression. Units are left behind."""
        for pieces in self.find(pattern):
            exprs = [expr for piece in pieces if (expr := sole_expr(piece))]
            if len(exprs) == len(pieces):
                yield exprs

    @cached_property
    def givens(self) -> tuple[Given, ...]:
        """Its quantities, without its ordinals, labels and orders of accuracy."""
        found = []
        for number in self.numbers if len(self.numbers) <= 2 * MAX_GIVENS else ():
            before, after = self.lower[: number.start], self.lower[number.end :]
            expr, value = number.expr, exact(number.expr)
            if value is None or number.unit == "th" or _IS_LABEL.search(before[-10:]):
                continue
            if _IS_ACCURACY.match(after) or max(abs(value.numerator), value.denominator) > LARGEST:
                continue
            if after.startswith((" percent", " per cent")) and not is_percent(expr):
                expr, value = percent(expr), value / 100
            unit = "%" if is_percent(expr) else number.unit
            noun = match[1] if (match := _NOUN.match(after)) else ""
            found.append(Given(expr, value, unit, noun, number.start, number.end, number.pictured))
        return tuple(found) if len(found) <= MAX_GIVENS else ()


def names_in(patterns: Mapping[Name, str], text: str) -> list[Name]:
    """The names of the patterns that occur, in the text's order. At one place, the first wins."""
    found = (
        next(name for name, one in patterns.items() if compiled(one).match(text, match.start()))
        for match in compiled("|".join(patterns.values())).finditer(text)
    )
    return list(dict.fromkeys(found))


def mark(index: int) -> str:
    """What stands in an outline for the piece with that index."""
    return chr(_FIRST_MARK + index)


def sole_expr(answer: object) -> Expr | None:
    """The one number or expression that an answer gives, less any unit or `x =`."""
    match answer:
        case Quantity(expr):
            return expr
        case Relation((subject, expr), ("=",)) if is_name(subject):
            return expr
    return None


def sole_unit(answer: Answer) -> str:
    """The unit of an answer that is one quantity."""
    return answer.unit if isinstance(answer, Quantity) else ""


def is_plain_number(answer: Answer) -> bool:
    """Whether it is one number, with or without a unit, and nothing to work out."""
    return isinstance(answer, Quantity) and is_literal(answer.expr)


def dimension_of(unit: str) -> str:
    """Such as `length^2`, or nothing for a word that is no unit."""
    return known.dimension if (known := unit_of(unit)) else ""


def is_percent(expr: Expr | None) -> bool:
    return isinstance(expr, Op) and expr.op == "%"
