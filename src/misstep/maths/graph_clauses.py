"""Phrases that state a condition on a point, a line or a curve."""

import math
import re
from fractions import Fraction
from functools import partial

from misstep.maths.algebra_clauses import named, statement_of
from misstep.maths.answers import Answer, Point, Quantity, Relation
from misstep.maths.clauses import ITEM, Phrase, Test, Wording, phrase, quantity_of
from misstep.maths.polynomial import Polynomial
from misstep.maths.solving import as_quotient, holds
from misstep.maths.tree import Expr, MathsError, Var, num
from misstep.maths.values import close, samples, value_of, variables

PHRASES: list[Phrase] = []
_phrase = partial(phrase, table=PHRASES)
_Match = re.Match[str]

_QUADRANTS = {(1, 1): "first i", (-1, 1): "second ii", (-1, -1): "third iii", (1, -1): "fourth iv"}
"""The names of each, by the signs of x and y."""


def _line(answer: Answer) -> tuple[Fraction, Fraction, Fraction]:
    """The a, b and c of ax + by + c = 0."""
    if isinstance(answer, Relation) and answer.signs == ("=",):
        line = Polynomial.of(answer.sides[0] - answer.sides[1])
        if line.degree == 1 and set(line.terms) <= {(), (("x", 1),), (("y", 1),)}:
            return line.coefficient("x"), line.coefficient("y"), line.constant
    raise MathsError("The answer is not a straight line.")


@_phrase(
    rf"(?:(?:parallel|perpendicular) to|same (?:gradient|slope) as)[^#]{{0,200}}?"
    rf"(?:{ITEM}|(?P<axis>[xy])[- ]axis)|(?:parallel|perpendicular)\b"
)
def _direction(match: _Match, stem: Wording) -> Test:
    lines = [m for m in stem.answers(match[0]) or stem.maths if isinstance(m, Relation)]
    if match["axis"]:
        lines = [Relation((Var("y" if match["axis"] == "x" else "x"), num(0)))]
    if not lines:
        raise MathsError("The stem gives no line.")
    a, b, _ = _line(lines[0])
    if match[0].startswith("perpendicular"):
        a, b = b, -a
    return lambda answer: a * _line(answer)[1] == b * _line(answer)[0]


@_phrase(
    rf"(gradient|slope|y[- ]intercept) (?:of |is |= )?{ITEM}"
    r"|(positive|negative) (?:gradient|slope)|slop\w+ (up|down)"
)
def _gradient(match: _Match, stem: Wording) -> Test:
    def passes(answer: Answer) -> bool:
        a, b, c = _line(answer)
        if way := match[2] or match[3]:
            return a * b < 0 if way in ("positive", "up") else a * b > 0
        return b != 0 and close(-(c if match[1][0] == "y" else a) / b, stem.values(match[0])[0])

    return passes


@_phrase(
    r"(?:through|contains?|(?:cross|cut|meet|intersect)\w* the [xy][- ]axis at) (?:the )?"
    rf"(?:origin|(?:points? )?{ITEM}(?: and {ITEM})?)"
)
def _through(match: _Match, stem: Wording) -> Test:
    points = stem.answers(match[0]) or [Point((num(0), num(0)))]
    return lambda answer: all(holds(statement_of(answer), named(p, ["x", "y"])) for p in points)


@_phrase(r"x[- ]intercept|(?:cross|cut|meet|touch)\w* the x[- ]axis(?! at #)|\bzeros? of\b")
def _x_intercept(_: _Match, stem: Wording) -> Test:
    curve = stem.rule_in("x")

    def passes(answer: Answer) -> bool:
        at = named(answer, ["x", "y"] if isinstance(answer, Point) else ["x"])
        return not at.get("y") and close(value_of(curve, at), 0.0)

    return stem.on_items(passes)


@_phrase(r"(?:inverse|direct)(?:ly)? (?:proportion|variation)\w*|varies (?:inverse|direct)ly")
def _proportional(_: _Match, stem: Wording) -> Test:
    if any(not isinstance(m, Quantity) or not variables(m.expr) for m in stem.maths):
        raise MathsError("The stem fixes the constant.")

    def rule(answer: Answer) -> Expr:
        if not variables(expr := quantity_of(answer).expr):
            raise MathsError("The answer is no rule.")
        return expr

    def passes(answer: Answer) -> bool:
        if variables(rule(answer)) != variables(rule(stem.key)):
            return True  # x = 5y may say the same as y = x/5
        scales = samples(rule(answer) / rule(stem.key))
        return None not in scales and len({round(float(s or 0), 9) for s in scales}) == 1

    return passes


@_phrase(r"undefined|not defined|excluded")
def _undefined(_: _Match, stem: Wording) -> Test:
    bottom = as_quotient(stem.rule_in("x"))[1]
    return stem.on_values(lambda x: close(value_of(bottom.to_expr(), {"x": x}), 0.0))


@_phrase(rf"{ITEM}(?: units?)?(?: away)? from (?:the point )?(?:{ITEM}|zero|the origin)")
def _distance(match: _Match, stem: Wording) -> Test:
    length, *centre = stem.answers(match[0])

    def place(answer: Answer) -> list[float]:
        coords = answer.coords if isinstance(answer, Point) else (quantity_of(answer).expr, num(0))
        return [float(value_of(coord)) for coord in coords[:2]]

    if not re.search(r"units?|away", match[0]) and not isinstance(stem.key, Point):
        raise MathsError("The stem takes one number from another.")
    origin = place(centre[0]) if centre else [0.0, 0.0]
    return lambda answer: close(math.dist(place(answer), origin), stem.value(length))


@_phrase(r"on the ([xy])[- ]axis|(first|second|third|fourth) quadrant|quadrant (iv|i{1,3})\b")
def _region(match: _Match, _: Wording) -> Test:
    def passes(answer: Answer) -> bool:
        if not isinstance(answer, Point):
            raise MathsError("The answer is not a point.")
        x, y = (value_of(coord) for coord in answer.coords[:2])
        if match[1]:
            return (y if match[1] == "x" else x) == 0
        signs = ((x > 0) - (x < 0), (y > 0) - (y < 0))
        return (match[2] or match[3]) in _QUADRANTS.get(signs, "").split()

    return passes
