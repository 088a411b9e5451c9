"""A question, read once for all the rules."""

import re
from fractions import Fraction
from functools import cached_property, lru_cache

from misstep.maths import (
    Answer,
    Expr,
    Found,
    MathsError,
    Number,
    Quantity,
    Relation,
    Style,
    Var,
    Words,
    evaluate,
    find_maths,
    is_literal,
    judge,
    numbers_in,
    plain,
)
from misstep.mistakes.sense import Sense


class Problem:
    """A stem and its key. `text` is the stem in plain notation, and `lower` that on one line."""

    def __init__(self, stem: str, key: str) -> None:
        self.stem, self.key = stem, key
        self.text = plain(stem)
        self.lower = self.text.lower().replace("\n", " ")
        self.style = Style.of(key, stem)
        self.judge = judge(stem, key)
        self.answer: Answer = self.style.answer

    def says(self, pattern: str) -> re.Match[str] | None:
        """Search `lower` for a regular expression."""
        return _compiled(pattern).search(self.lower)

    def admits(self, option: str, blind: bool) -> bool:
        """Whether it makes sense here and, if it is a `blind` edit, is sure to be no answer."""
        return self._sense.allows(option, blind) and not (blind and self.judge.doubts(option))

    @cached_property
    def _sense(self) -> Sense:
        return Sense(self.stem, self.key)

    @cached_property
    def maths(self) -> tuple[Found, ...]:
        """The stem's expressions, relations, ratios, points and quantities."""
        return find_maths(self.stem)

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        """The stem's numbers, in figures or in words."""
        return numbers_in(self.stem, words=True)

    @cached_property
    def expr(self) -> Expr | None:
        """The key as one number or expression, less any unit, `x =` or words around it."""
        if isinstance(self.answer, Words) and len(self.style.numbers) == 1:
            return self.style.numbers[0]
        return sole_expr(self.answer)

    @cached_property
    def wants_calculation(self) -> bool:
        """Whether the options are calculations, and not what they come to."""
        is_asked = self.says(r"wh(?:ich|at) (?:of the\w* (?:following )?)?calculation")
        return bool(is_asked and self.expr and not is_literal(self.expr))

    @cached_property
    def value(self) -> Fraction | None:
        """The key's value, if it is one rational number."""
        return exact(self.expr) if self.expr else None


def sole_expr(answer: object) -> Expr | None:
    """The one number or expression that an answer gives, less any unit or `x =`."""
    match answer:
        case Quantity(expr) | Relation((Var(), expr), ("=",)):
            return expr
    return None


def exact(expr: Expr) -> Fraction | None:
    """The value of `expr`, or None if it has letters or is irrational or undefined."""
    try:
        return evaluate(expr)
    except MathsError:
        return None


# The rules use more patterns than the cache of `re` holds.
_compiled = lru_cache(maxsize=4096)(re.compile)
