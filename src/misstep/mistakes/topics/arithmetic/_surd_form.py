"""Exact arithmetic with square roots, and the form in which its results are written."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import isqrt, lcm

from misstep.maths import (
    Expr,
    MathsError,
    Num,
    Op,
    Operand,
    beside,
    evaluate,
    fraction,
    num,
    root,
    unbracketed,
)

MAX_RADICAND = 10**6
Terms = dict[int, Fraction]
"""A sum of surds: the coefficient of each square-free radicand, with 1 for the rational part."""


def square_factors(number: int) -> list[int]:
    """The numbers whose squares divide it, the largest first."""
    if not 0 < number <= MAX_RADICAND:
        raise MathsError("The radicand is out of range.")
    return [k for k in range(isqrt(number), 0, -1) if number % (k * k) == 0]


def _gathered(terms: Iterable[tuple[int, Fraction]]) -> Terms:
    total: Terms = defaultdict(Fraction)
    for radicand, coefficient in terms:
        outside = square_factors(radicand)[0]
        total[radicand // outside**2] += coefficient * outside
    if len(total) > 8:
        raise MathsError("There are too many different surds.")
    return {radicand: k for radicand, k in total.items() if k}


def _product(a: Terms, b: Terms) -> Terms:
    return _gathered((m * n, j * k) for m, j in a.items() for n, k in b.items())


def collected(expr: Expr) -> Terms:
    match unbracketed(expr):
        case Op("root", (inner, Num(degree))) if degree == 2:
            value = evaluate(inner)
            return _gathered(
                [(value.numerator * value.denominator, Fraction(1, value.denominator))]
            )
        case Op("neg", (inner,)):
            return _product(collected(inner), {1: Fraction(-1)})
        case Op("+" | "-" as op, (a, b)):
            return _gathered([*collected(a).items(), *collected(b if op == "+" else -b).items()])
        case Op("*" | "·", (a, b)):
            return _product(collected(a), collected(b))
        case Op("^", (a, Num(index, 0))) if 1 < index < 7:
            base = power = collected(a)
            for _ in range(int(index) - 1):
                power = _product(power, base)
            return power
        case Op("÷" | "/", (a, b)):
            bottom = collected(b)
            conjugate = {n: -k if n == max(bottom) else k for n, k in bottom.items()}
            if (norm := _product(bottom, conjugate)).keys() == {1}:
                return _product(_product(collected(a), conjugate), {1: 1 / norm[1]})
    return {1: evaluate(expr)}


def surd(coefficient: Operand, radicand: Operand) -> Expr:
    """k√n as it is written, with no coefficient of 1."""
    if isinstance(coefficient, Fraction | int) and coefficient < 0:
        return -surd(-coefficient, radicand)
    if radicand == 1:
        return num(coefficient)
    return root(radicand) if coefficient == 1 else beside(coefficient, root(radicand))


def simplest(expr: Expr) -> Expr:
    """A calculation with square roots, in simplified surd form."""
    terms = collected(expr)
    bottom = lcm(*(k.denominator for k in terms.values()))
    total: Expr | None = None
    for radicand, k in terms.items():
        if total is None:
            total = surd(k * bottom, radicand)
        else:
            total = Op("+" if k > 0 else "-", (total, surd(abs(k) * bottom, radicand)))
    if total is None:
        return num(0)
    return total if bottom == 1 else fraction(total, bottom)


def single(expr: Expr) -> tuple[Fraction, int] | None:
    """The k and n of k√n as written. A rational number has n = 1."""
    match unbracketed(expr):
        case Op("root", (Num(n, 0), Num(degree))) if degree == 2:
            return Fraction(1), int(n)
        case Op("·", (Num(k), Op("root") as inner)) if term := single(inner):
            return k, term[1]
        case Num(k):
            return k, 1
    return None
