"""Options that a condition suggests: a value in other forms, and pairs made from its numbers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import gcd

from misstep.engine.problem import Problem
from misstep.maths import (
    Answer,
    Expr,
    Num,
    Op,
    Quantity,
    Ratio,
    Several,
    decimal_places,
    fraction,
    lowest_terms,
    magnitude,
    num,
    percent,
    read_answer,
)
from misstep.maths.shapes import operator
from misstep.tasks import exact
from misstep.tasks.clause import Clause
from misstep.tasks.select import Select

_SCALES = (2, 10, 3, 5, 1, 4)
_LARGEST = 1000
"""The largest number whose factors are paired."""


def likenesses(problem: Problem, task: Select) -> Iterator[Answer]:
    """They are not yet tested, so some pass the condition and some fail it."""
    for clause in task.clauses:
        is_denied = clause.negated != task.negated
        if clause.test == "equivalent" and is_denied:
            yield from _rewritten(clause.args[0], problem.answer)
        elif clause.test == "standard" and problem.value:
            yield from map(Quantity, _with_powers_of_ten(problem.value, is_denied))
        elif isinstance(problem.answer, Several) and len(problem.style.numbers) == 2:
            for pair in _pairs(clause, [exact(n) or Fraction() for n in problem.style.numbers]):
                yield read_answer(problem.style.fill(*map(problem.style.number, pair)))


def _rewritten(thing: Answer, key: Answer) -> Iterator[Answer]:
    """The same ratio, calculation or number, written in other ways."""
    match thing:
        case Ratio(parts, units) if all(sizes := [exact(part) or Fraction() for part in parts]):
            common = gcd(*(size.numerator for size in sizes))
            for by in _SCALES:
                yield Ratio(tuple(num(size * by / common) for size in sizes), units)
        case Quantity(Op("*" | "+" | "-" | "÷" as op, (Num(a), Num(b))), ""):
            yield from map(Quantity, _regrouped(op, a, b))
        case Quantity(expr, "") if value := exact(expr):
            top, bottom = value.as_integer_ratio()
            scaled: list[Expr] = [fraction(top * by, bottom * by) for by in _SCALES]
            is_fraction = isinstance(key, Quantity) and operator(key.expr) == "/"
            if decimal_places(value) is not None:
                forms = [num(value), percent(num(value * 100)), lowest_terms(value)]
                scaled = [*scaled, *forms] if is_fraction else [*forms, *scaled]
            yield from map(Quantity, scaled)


def _regrouped(op: str, a: Fraction, b: Fraction) -> Iterator[Expr]:
    """By the laws that mental methods use: commuting, splitting and compensating."""
    ones, gap = b % 10, -b % 10 or Fraction(1)
    if op == "*":
        long, short = max(a, b), min(a, b)
        yield num(b) * a
        if long > 10 and long % 10:
            yield num(long - long % 10) * short + num(long % 10) * short
        yield from (num(x / 2) * (y * 2) for x, y in ((a, b), (b, a)) if x % 2 == 0)
        yield num(long + 1) * short - short
    elif op == "÷":
        yield from (num(a / by) / (b / by) for by in (2, 3, 5) if a % by == b % by == 0 < b - by)
        yield from (num(a) / (b / by) / by for by in (2, 3, 5) if b % by == 0 < b - by)
        yield from (num(a * by) / (b * by) for by in (10, 2))
    else:
        if op == "+":
            yield num(b) + a
        if b > ones > 0:
            yield num(a) + (b - ones) + ones if op == "+" else num(a) - (b - ones) - ones
        yield num(a) + (b + gap) - gap if op == "+" else num(a) - (b + gap) + gap
        yield num(a - gap) + (b + gap) if op == "+" else num(a + gap) - (b + gap)


def _with_powers_of_ten(value: Fraction, is_standard: bool) -> Iterator[Expr]:
    """Standard forms that may not look it, or else the value in ways that only look standard."""
    power = magnitude(value)
    front = value / Fraction(10) ** power
    if is_standard:
        ways = [(front, power), (front, -power), (Fraction(round(front) % 9 + 1), power - 1)]
    else:
        ways = [(front * Fraction(10) ** by, power - by) for by in (1, -1, 2)]
    yield from (num(size) * num(10) ** index for size, index in ways)


def _pairs(clause: Clause, key: list[Fraction]) -> Iterator[tuple[Fraction, Fraction]]:
    low, high = key
    match clause.test, clause.measure, clause.args:
        case "surrounds", _, _:
            for by in (-1, 1, -2, 2):
                if low + by * (high - low) >= 0 or low < 0:
                    yield low + by * (high - low), high + by * (high - low)
        case "equal", "hcf" | "lcm", (Quantity(Num(size, 0)),) if size <= _LARGEST:
            factors = [Fraction(k) for k in range(2, int(size) + 1) if size % k == 0]
            pairs = combinations([*factors, *(size * k for k in (2, 3, 4, 6))], 2)
            yield from sorted(pairs, key=lambda p: abs(p[0] / low - 1) + abs(p[1] / high - 1))[:40]
