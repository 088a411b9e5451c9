"""Term-to-term rules in words: finding one that fits some terms, and testing any against them."""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from misstep.maths import num, show
from misstep.tasks.value_predicates import is_sequence

FIBONACCI = "add the previous two terms together"

_FILLER = re.compile(
    r"^(?:to (?:get|find) the next term|the rule is),? (?:you )?| (?:each|every) time"
    r"|(?: to| from)? (?:the (?:previous|last) (?:term|number)|it)\b| by\b"
)
_ADDS_TWO = re.compile(r"add (?:together )?the (?:two )?(?:previous|last) (?:two )?terms\b[a-z ]*")
_STEP = re.compile(r"([a-z×÷ ]+?) ?(\d{1,9}(?:\.\d{1,9})?)?")
_SIZED: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "add": Fraction.__add__,
    **dict.fromkeys(("subtract", "take away"), Fraction.__sub__),
    **dict.fromkeys(("multiply", "×"), Fraction.__mul__),
    **dict.fromkeys(("divide", "÷"), Fraction.__truediv__),
}
_ALONE: dict[str, Callable[[Fraction], Fraction]] = {
    "double": lambda term: term * 2,
    "halve": lambda term: term / 2,
    "square": lambda term: term * term,
}
_MOST_STEPS = 3


def gives(rule: str, terms: list[Fraction]) -> bool | None:
    """Whether the rule leads from each term to the next, or None if it is not understood."""
    rule = _FILLER.sub("", " ".join(rule.lower().split()).strip("."))
    if _ADDS_TWO.fullmatch(rule):
        return is_sequence("fibonacci", terms)
    steps, made = re.split(r",? (?:and then|and|then) |, ", rule), terms[:-1]
    for step in map(_STEP.fullmatch, steps) if len(steps) <= _MOST_STEPS else [None]:
        if step and step[1] in _SIZED and step[2] and (size := Fraction(step[2])):
            made = [_SIZED[step[1]](term, size) for term in made]
        elif step and step[1] in _ALONE and not step[2]:
            made = [*map(_ALONE[step[1]], made)]
        else:
            return None
    return made == terms[1:]


def leading(term: Fraction, after: Fraction, scale: int | None) -> str:
    """The rule that multiplies `term` by `scale`, or with None squares it, and ends at `after`."""
    left = after - term * (term if scale is None else scale)
    first = {None: "square", 1: "", 2: "double"}.get(scale, f"multiply by {scale}")
    second = f"{'subtract' if left < 0 else 'add'} {show(num(abs(left)))}" if left else ""
    return " and ".join(filter(None, (first, second)))


def fitted(terms: list[Fraction]) -> str | None:
    """A rule of two steps, or Fibonacci's, where there are more terms than it takes to fix it."""
    if len(terms) < 4 or any(a == b for a, b in pairwise(terms)):
        return None
    a, b, c = terms[:3]
    rules = (FIBONACCI, leading(a, b, int((c - b) / (b - a))), leading(a, b, None))
    return next((rule for rule in rules if gives(rule, terms)), None)
