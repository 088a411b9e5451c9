"""What an option looks like, for comparing it with the key."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from misstep.maths import (
    Answer,
    MathsError,
    Num,
    Op,
    Point,
    Quantity,
    Ratio,
    Relation,
    Var,
    approximate,
    is_literal,
    option_key,
    read_answer,
    variables,
)
from misstep.maths.values import sample
from misstep.reading import sole_expr

KINDS = (
    *("integer", "decimal", "fraction", "percentage", "calculation", "algebra"),
    *("relation", "ratio", "point", "clock", "several", "words"),
)

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"(?<![\\\w])[a-z]{2,}")
_STORY = 15
"""The fewest words in a stem that gives a sense of its answer's size."""
_FAR = 8


@dataclass(frozen=True, slots=True)
class Shape:
    """An option's kind, its value if it is a number, and its text with notation set aside."""

    kind: str
    value: float | None
    sample: Hashable
    """Equal for two options that come to the same, such as 3b + 5a and 5a + 3b."""
    text: str
    outline: str
    """The text with its numbers blanked out."""
    numbers: tuple[str, ...]
    places: int
    figures: int
    pairs: frozenset[str]
    """Its pairs of adjacent characters."""

    @property
    def digits(self) -> str:
        """Without any power of ten."""
        return "".join(self.numbers).replace(".", "").strip("0")


@lru_cache(maxsize=16384)
def shape_of(option: str, stem: str) -> Shape:
    return _shape(read_answer(option, stem), option_key(option))


@lru_cache(maxsize=16384)
def _shape(answer: Answer, text: str) -> Shape:
    kind, value = _kind_and_value(answer)
    numbers = tuple(_NUMBER.findall(text))
    padded = f" {text} "
    return Shape(
        kind,
        value,
        _sample(answer) if value is None else value,
        text,
        _NUMBER.sub("#", text),
        numbers,
        places=max((len(number.partition(".")[2]) for number in numbers), default=0),
        figures=sum(len(number.replace(".", "").strip("0")) for number in numbers),
        pairs=frozenset(padded[at : at + 2] for at in range(len(padded) - 1)),
    )


def _kind_and_value(answer: Answer) -> tuple[str, float | None]:
    match answer:
        case Quantity(expr):
            if variables(expr):
                return "algebra", None
        case Relation((Var(), expr), ("=",)) if not variables(expr):
            pass
        case _:
            return type(answer).__name__.lower(), None
    try:
        value = approximate(expr)
    except MathsError:
        return "calculation", None
    kind = "calculation"
    if is_literal(expr):
        while isinstance(expr, Op) and expr.op in ("neg", "()"):
            expr = expr.args[0]
        if isinstance(expr, Num):
            kind = "decimal" if expr.places else "integer"
        else:
            kind = "percentage" if isinstance(expr, Op) and expr.op == "%" else "fraction"
    return kind, value if math.isfinite(value) else None


def _sample(answer: Answer) -> Hashable:
    if expr := sole_expr(answer):
        return sample(expr)
    match answer:
        case Point(coords):
            return values if None not in (values := tuple(map(sample, coords))) else None
        case Ratio((left, right)):
            return sample(left / right)
        case Relation((left, right), ("=",)):
            gap = sample(left - right)
            return gap and max(gap, -gap)
    return None


def is_absurd(option: Shape, key: Shape, stem: str) -> bool:
    """Whether its size rules it out in a story. A misplaced point is what such a story tests."""
    if not (option.value and key.value) or len(_WORD.findall(stem)) < _STORY:
        return False
    return not 1 / _FAR < abs(option.value / key.value) < _FAR and option.digits != key.digits


def overlap(a: frozenset[str], b: frozenset[str]) -> float:
    """The Jaccard similarity of two sets."""
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared) if shared else 0.0
