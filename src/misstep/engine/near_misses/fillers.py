"""The long shots that teachers use to fill the last place, once the real mistakes run out."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, islice

from misstep.engine.near_misses.round import FirstRound
from misstep.engine.near_misses.twice import likeliest
from misstep.engine.near_misses.value import stem_values
from misstep.engine.problem import Problem
from misstep.maths import (
    Num,
    Op,
    decimal_places,
    fraction,
    lowest_terms,
    magnitude,
    read_answer,
)
from misstep.mistakes.rules import near_miss
from misstep.reading import sole_expr
from misstep.tasks import Slip


@near_miss(0.03)
def round_number(problem: Problem) -> Iterator[Slip]:
    """The numbers of about the key's size that come first to mind."""
    if not (key := problem.literal) or decimal_places(key) is None:
        return
    size, sign = abs(key), 1 if key > 0 else -1
    unit = Fraction(10) ** magnitude(size)
    if size <= 12:
        yield from (Slip(sign * n, variant="small") for n in range(2, 11) if size >= 1)
        yield from (Slip(key + Fraction(half, 2), variant="half") for half in (1, -1) if size > 1)
    elif size < 400:
        step = 5 if size < 60 else 10
        around = size // step * step
        near = (around + step * by for by in range(-3, 5))
        yield from (Slip(sign * value, variant="near") for value in near if value > 0)
    if size < 1 or (size > 60 and size % unit == 0):
        yield from (Slip(sign * n * unit, variant="leading") for n in range(1, 11))
    yield from (Slip(sign * unit * by, variant="power") for by in (1, 10))


@near_miss(0.03)
def crowded_stem(problem: Problem) -> Iterator[Slip]:
    """With many numbers to choose from, only the results that land near the key."""
    key, values = problem.literal, stem_values(problem)[:12]
    if not key or len(values) < 5:
        return
    results: dict[Fraction, str] = {}
    for a in values:
        results |= {key + a: "plus", key - a: "minus"}
    for a, b in combinations(values, 2):
        results |= {a + b: "sum", abs(a - b): "gap", a * b: "product"}
    results[Fraction(sum(values))] = "sum-all"
    fitting = [v for v in results if v * key > 0 and (v * key.denominator).denominator == 1]
    for value in sorted(fitting, key=lambda v: max(v / key, key / v))[:20]:
        yield Slip(value, variant=results[value])


@near_miss(0.03)
def joined(problem: Problem) -> Iterator[Slip]:
    """Two small numbers of the stem written side by side."""
    values = stem_values(problem)
    key = problem.literal
    if key and len(values) == 2 and all(v.denominator == 1 and 0 < v < 100 for v in values):
        a, b = values
        yield Slip(Fraction(f"{a}{b}" if key.denominator == 1 else f"{a}.{b}"))


@near_miss(0.03)
def beside_a_mistake(first: FirstRound) -> Iterator[Slip]:
    problem = first.problem
    if problem.literal is None:
        return
    for text in islice(likeliest(first, "mistake:"), 3):
        match sole_expr(read_answer(text, problem.stem)):
            case Op("/", (Num(top), Num(bottom))) if top > 1 and bottom > 1:
                yield Slip(fraction(bottom, top), variant="flipped")
                yield Slip(lowest_terms(top / bottom), variant="cancelled")
            case Num(value, places) if value:
                unit = Fraction(1, 10**places)
                yield Slip(value + unit, variant="up")
                yield Slip(value - unit, variant="down")
                yield Slip(value * 2, variant="doubled")
                if value / unit % 2 == 0:
                    yield Slip(value / 2, variant="halved")
