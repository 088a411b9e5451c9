"""Pie charts, pictograms, and reading values from tables and graphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations, islice
from typing import ClassVar

from misstep.maths import Expr, evaluate, is_literal, num
from misstep.maths.solving import compare
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import ORDINALS, Checked, said
from misstep.mistakes.topics.measures._formulae import (
    MAX_MEASUREMENTS,
    Applied,
    Formula,
    Measurement,
    applied,
)
from misstep.mistakes.topics.measures._measures import LESS_USUAL, Worked, is_calculation, points

_CHART = r"bar (?:chart|graph)|line graph|block graph|time series|graph shows|tally|table shows"
_OTHER_TOPICS = r"venn|\bmean\b|median|\bmod(?:e|al)|\brange|probab|picto|pie chart|speed|gradient"
_LIMIT = r"how many.{0,60}(?:above|below|over|under|than|least|most) (\d{1,9})\b"
_SEVERAL_VALUES = "total|altogether|how many (?:months|days)"
_SYMBOL = (
    r"(?:=|represents?|is worth|stands for|means|equals) (\d{1,4})\b(?! (?:symbol|face|pictur))"
)


class Sector(Applied):
    """A sector of angle `u` stands for `f` of the total `c`. Another, of `v`, stands for `g`."""

    formulae: ClassVar = {
        "angle": Formula("f÷c×360", "angle|degrees"),
        "frequency": Formula("u÷360×c"),
        "each": Formula("360÷c", "each|one|per"),
        "total": Formula("360÷u×f", "total|altogether|in all|survey|asked"),
        "other": Formula("u÷v×g"),
        "share": Formula("u÷360", "fraction|percent|proportion"),
        "angle_of_share": Formula("p×360"),
    }


@dataclass(frozen=True)
class Symbols(Worked):
    """A number of a pictogram's symbols, each of which is `worth` several things."""

    count: Fraction
    worth: int


@dataclass(frozen=True)
class Compared(Worked):
    """The difference between two values from a chart."""

    high: Expr
    low: Expr


@dataclass(frozen=True)
class Tally(Checked):
    """How many of a chart's values lie above, or below, a limit."""

    values: tuple[Fraction, ...]
    limit: Fraction

    @property
    def counts(self) -> dict[str, int]:
        """How many of the values have each sign between them and the limit."""
        return {sign: sum(compare(v, sign, self.limit) for v in self.values) for sign in "≤≥<>"}


@dataclass(frozen=True)
class Reading(Checked):
    """One value from a chart, whose axis is labelled every `step`, if that is known."""

    value: Fraction
    step: Fraction | None


def _figures(problem: Problem) -> list[Measurement]:
    """The numbers in figures, each once, with the angles first."""
    numbers = [n for n in problem.numbers[:60] if not problem.text[n.start].isalpha()]
    numbers = [n for n in numbers if (size := exact(n.expr) or 0) > 0 and size not in (1, 360)]
    numbers.sort(key=lambda n: (n.unit not in ("°", "%"), n.pictured))
    found = (Measurement(n.expr, n.expr, "angle" * (n.unit == "°")) for n in numbers)
    return list(dict.fromkeys(found))


@reader
def sector(problem: Problem) -> Iterator[Sector]:
    if problem.says("pie.?chart|circle graph") and (stated := _figures(problem)):
        pools = stated[:MAX_MEASUREMENTS], stated[-MAX_MEASUREMENTS:]
        yield from islice(chain(*(applied(Sector, problem, pool) for pool in pools)), 1)


@reader
def symbols(problem: Problem) -> Iterator[Symbols]:
    stated = problem.says(_SYMBOL) if problem.says("picto|picture graph") else None
    if not stated or problem.says(r"how many (?:\w+ )?(?:symbols|pictures|faces)|could|\bmean\b"):
        return
    key, worth = problem.value, int(stated[1])
    if key and worth > 1 and (4 * key / worth).denominator == 1:
        yield Symbols(problem, num(key / worth) * worth, key / worth, worth)


@reader
def reading(problem: Problem) -> Iterator[Checked]:
    key = problem.value
    if not key or not problem.says(_CHART) or not is_literal(problem.expr or num(0)):
        return
    if problem.says(_OTHER_TOPICS):
        return
    if limit := problem.says(_LIMIT):
        values = re.findall(r"\(\w+, (\d{1,9})\)", problem.text)
        tally = Tally(problem, tuple(map(Fraction, values)), Fraction(limit[1]))
        if key in tally.counts.values():
            yield tally
    elif problem.says(r"(?:^|\])[^\[]*(?:more|fewer|less than|difference|between)"):
        if pair := next(_differing_by(problem, key), None):
            yield Compared(problem, pair[0] - pair[1], *pair)
    elif problem.says(r"\[picture") and not problem.says(_SEVERAL_VALUES):
        step = problem.says(r"(?:y.axis|vertical)[^\]]{0,150}?steps of (\d{1,6})")
        yield Reading(problem, key, Fraction(step[1]) if step and int(step[1]) else None)


def _differing_by(problem: Problem, key: Fraction) -> Iterator[tuple[Expr, Expr]]:
    """Values at the places that the question names, then any that are not an axis's ends."""
    asked = {exact(n.expr) for n in problem.numbers if not n.pictured}
    asked |= {Fraction(at + 1) for at, word in enumerate(ORDINALS) if problem.says(word)}
    heights = [num(y) for x, y in points(problem) if x in asked]
    cells = [num(cell) for cell in re.findall(r"\| (\d{1,9})\b", problem.text)[:20]]
    data = re.sub(r"from \d+ to \d+|steps of \d+|year \d+", "", problem.lower)
    listed = [num(value) for value in re.findall(r"[a-z][,:]? (\d{1,9})\b", data)[:20]]
    for values in heights, cells, listed:
        for a, b in combinations(values, 2):
            if abs(evaluate(a - b)) == key:
                yield (a, b) if evaluate(a - b) > 0 else (b, a)


@mistake(
    "Treats a pie chart's angles as if they were frequencies or percentages",
    "An angle shows a share of 360°. The frequency is the same share of the total.",
    prior=0.55,
    variants=LESS_USUAL,
    example=("A pie chart shows 40 pets. Find the angle for 10 cats.", "90°", "10°"),
)
def angle_for_frequency(task: Sector) -> Iterator[Slip]:
    return task.instead(
        angle="f; f÷c×100; f÷c×180",
        frequency="u; u÷100×c; u÷180×c",
        each="100÷c; 180÷c",
        total="360; 100÷u×f",
        other="u; g+(u-v)",
        share="u÷100; u÷180; 1÷u",
        angle_of_share="p×100; p×180",
    )


@mistake(
    "Scales between a pie chart's angles and its frequencies the wrong way",
    "Find how many degrees stand for one item first, and then scale that up.",
    prior=0.45,
    variants=LESS_USUAL,
    example=("A pie chart shows 40 pets. Find the angle for 10 cats.", "90°", "9°"),
)
def scales_wrongly(task: Sector) -> Iterator[Slip]:
    if is_calculation(task.problem.expr):
        return task.instead(
            angle="c÷f×360; f÷360×c; f×c", frequency="360÷u×c; u÷c×360; 360÷c×u", each="c÷360"
        )
    return task.instead(
        angle="360÷c; 360÷f; f×c",
        frequency="360÷u; c÷u; 360÷c",
        each="c÷360; c",
        total="u×f; 360÷u; u÷f",
        other="v÷u×g; u÷v; g",
        share="(360-u)÷360",
    )


@mistake(
    "Counts a pictogram's symbols and ignores its key",
    "Look at the key. Each symbol stands for several, so multiply.",
    prior=0.7,
    example=(
        "In a pictogram a star represents 6 books. Lia has 3 1/2 stars. How many books?",
        "21",
        "3.5",
    ),
)
def ignores_the_key(task: Symbols) -> Iterator[Slip]:
    yield Slip(num(task.count), note=f"Counts {said(task.count)} symbols")


@mistake(
    "Gives the wrong value to part of a symbol",
    "Part of a symbol is worth that same part of the number in the key.",
    prior=0.5,
    variants={"fraction": 0.7, "one": 0.5, "symbol": 0.5},
    example=(
        "In a pictogram a star represents 6 books. Lia has 3 1/2 stars. How many books?",
        "21",
        "24",
    ),
)
def misreads_a_part(task: Symbols) -> Iterator[Slip]:
    whole, part = divmod(task.count, 1)
    variant = "" if part else "symbol"
    yield Slip(None, num(whole + 1) * task.worth, f"Counts {whole + 1} whole symbols", variant)
    yield Slip(None, num(whole - (not part)) * task.worth, "Leaves out the last symbol", variant)
    if part:
        yield Slip(None, num(whole) * task.worth + part, "Adds the fraction itself", "fraction")
        yield Slip(None, num(whole) * task.worth + 1, "Counts the part as 1", "one")


@mistake(
    "Reads values from a chart and does not find their difference",
    "Read both values, then subtract to compare them.",
    prior=0.6,
    variants={"smaller": 0.8, "adds": 0.8},
    example=("The table shows sales.\nMay | 45\nJune | 28\nHow many more in May?", "17", "45"),
)
def does_not_subtract(task: Compared) -> Iterator[Slip]:
    yield Slip(None, task.high, "Gives the larger value")
    yield Slip(None, task.low, "Gives the smaller value", "smaller")
    yield Slip(None, task.high + task.low, variant="adds")


@mistake(
    "Misreads the scale of a chart",
    "Work out what one small step on the axis is worth before you read the value.",
    prior=0.3,
    variants={"steps": 0.5},
    example=(
        "How many chose tea? [picture: A bar chart. The y-axis goes up in steps of 10.]",
        "35",
        "30",
    ),
)
def misreads_the_scale(task: Reading) -> Iterator[Slip]:
    step = task.step or (10 if task.value > 10 else 2)
    below = task.value - task.value % step
    for label in (below, below + step) if below != task.value else ():
        if label:
            yield Slip(label, note=f"Reads the nearby label, {said(label)}")
    if task.step and task.step > 1:
        yield Slip(None, num(task.value) / task.step, "Counts the steps", "steps")


@mistake(
    "Counts the values on the wrong side of a limit, or those that equal it",
    "Draw a line across the chart at the limit. Check which side you need, and if the line counts.",
    prior=0.6,
    example=(
        "How many days were above 5? [picture: A line graph: (M, 3), (T, 5), (W, 8), (F, 9)]",
        "2",
        "3",
    ),
)
def wrong_side_of_limit(task: Tally) -> Iterator[Slip]:
    for sign, count in task.counts.items():
        yield Slip(count, note=f"Counts the values that are {sign} {task.limit}")
