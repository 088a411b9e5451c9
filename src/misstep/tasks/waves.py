"""Where a trigonometric expression is zero within an interval."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from misstep.maths import PI, Expr, MathsError, Op, apply, approximate, num, variables
from misstep.maths.tree import CIRCULAR, INVERSES
from misstep.tasks.calculation import exact
from misstep.tasks.tidying import linear, recognised, tidy, using

MAX_POINTS = 3000
"""The most points at which a wave is sampled."""

Curve: TypeAlias = Callable[[float], float]

_FLOATS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    **dict.fromkeys(("*", "·"), operator.mul),
    **dict.fromkeys(("/", "÷"), lambda a, b: _over(a, b)),
    "^": math.pow,
    "root": lambda a, b: math.pow(a, 1 / b),
    "neg": operator.neg,
    "()": float,
    "abs": abs,
    "sin": math.sin,
    "cos": math.cos,
    "tan": lambda a: _over(math.sin(a), math.cos(a)),
    "cot": lambda a: _over(math.cos(a), math.sin(a)),
    "sec": lambda a: _over(1, math.cos(a)),
    "csc": lambda a: _over(1, math.sin(a)),
}


def wave_zeros(expr: Expr, letter: str, low: float, high: float) -> list[Expr]:
    """Those from `low` to `high`, ends included, found by sampling every few degrees."""
    lines = [linear(node.args[0], letter) for node in using(expr, *CIRCULAR) if variables(node)]
    speeds = [abs(approximate(line[0])) for line in lines if line]
    if not speeds or len(speeds) < len(lines):
        raise MathsError("An angle is not linear in the letter.")
    step = math.pi / 60 / max(speeds)
    if not 0 < (count := round((high - low) / step)) <= MAX_POINTS:
        raise MathsError("The interval is too long to search.")
    points = [low + (high - low) * at / count for at in range(-1, count + 2)]
    curve = _in_floats(expr)
    values = [_height(curve, at) for at in points]
    found = [at for at, value in zip(points, values, strict=True) if _is_zero(value)]
    if len(found) > count / 4:
        raise MathsError("Every angle is a solution.")
    for at, (a, b) in enumerate(pairwise(values)):
        if a is not None and b is not None and not (_is_zero(a) or _is_zero(b)):
            before = values[at - 1] if at else None
            if a * b < 0:
                found += _bisected(curve, points[at], points[at + 1])
            elif before and before * a > 0 and abs(a) < min(abs(before), abs(b)) / 4:
                raise MathsError("The curve may touch zero between two samples.")
    return [_angle(at) for at in sorted(found) if low - 1e-9 < at < high + 1e-9]


def _in_floats(expr: Expr) -> Curve:
    """Some twenty times faster than exact evaluation, for an expression in one letter."""
    if not variables(expr):
        constant = approximate(expr)
        return lambda _: constant
    if not isinstance(expr, Op):
        return lambda at: at
    if expr.op not in _FLOATS:
        raise MathsError("That function cannot be mixed with a wave.")
    function, first, last = _FLOATS[expr.op], _in_floats(expr.args[0]), _in_floats(expr.args[-1])
    if len(expr.args) == 1:
        return lambda at: function(first(at))
    return lambda at: function(first(at), last(at))


def _height(curve: Curve, at: float) -> float | None:
    try:
        return curve(at)
    except (ArithmeticError, ValueError):
        return None


def _over(top: float, bottom: float) -> float:
    """cos(π/2) is not quite 0 in floats, but nothing can be divided by it."""
    return top / (bottom if abs(bottom) > 1e-12 else 0)


def _is_zero(value: float | None) -> bool:
    return value is not None and abs(value) < 1e-11


def _bisected(curve: Curve, low: float, high: float) -> Iterator[float]:
    """Nothing where the sign changes at an asymptote."""
    start = _height(curve, low) or 0
    for _ in range(52):
        middle = (low + high) / 2
        if not (value := _height(curve, middle)):
            break
        low, high = (middle, high) if value * start > 0 else (low, middle)
    if value is not None and abs(value) < 1e-7:
        yield middle


def _angle(radians: float) -> Expr:
    """As a multiple of π, or else by an inverse function, as in 2π - arccos(1/3)."""
    turns = Fraction(radians / math.pi).limit_denominator(720)
    if abs(turns * math.pi - radians) < 1e-10:
        return tidy(PI * turns)
    half_turns = round(radians / math.pi)
    rest = radians - half_turns * math.pi
    forms = [
        (isinstance(ratio, Op) and exact(ratio) is None, apply(INVERSES[name], ratio))
        for name in CIRCULAR[:3]
        if (ratio := recognised(getattr(math, name)(abs(rest))))
    ]
    if not forms:
        return recognised(radians) or num(Fraction(radians).limit_denominator(10**12))
    inverse = min(forms, key=lambda form: form[0])[1]
    return tidy(PI * half_turns + (inverse if rest > 0 else -inverse))
