"""Speed and density, and the gradients and areas of graphs of motion."""

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar

from misstep.maths import Unit, evaluate, num, unit_of
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics._formulae import (
    Applied,
    Formula,
    Measurement,
    applied,
    as_measurements,
)
from misstep.mistakes.topics._givens import givens
from misstep.mistakes.topics._measures import LESS_USUAL, Amount, measures, points, size_of, total

_AREA = r"(?:speed|velocity).time"
_STEEPNESS = r"acceler|speed|velocity|\bper\b|\brate\b"


class Rate(Applied):
    """An amount `a` per `c` is the rate `r`: a distance per time, or a mass per volume."""

    formulae: ClassVar = {"amount": Formula("r×c"), "quotient": Formula("a÷c")}


class Journey(Applied):
    """A stretch of a real-life graph, which rises from `u` to `v` over a width of `c`."""

    formulae: ClassVar = {
        "triangle": Formula("c×v÷2", _AREA),
        "trapezium": Formula("(u+v)÷2×c", _AREA),
        "rectangle": Formula("c×v", _AREA),
        "gradient": Formula("(v-u)÷c", _STEEPNESS),
        "gradient_from_zero": Formula("v÷c", _STEEPNESS),
    }


def _in_units(measure: tuple[Amount, ...], units: list[Unit]) -> Measurement:
    """As written, 2 h 15 min is taken to be 2.15."""
    first = measure[0]
    unit = next((u for u in units if u.dimension == first.unit.dimension), first.unit)
    written = first.expr if len(measure) == 1 else num(first.value + measure[1].value / 100)
    return Measurement(num(total(measure, unit)), written)


@reader
def rate(problem: Problem) -> Iterator[Applied]:
    if problem.says("graph") and problem.says(_STEEPNESS):
        for (start, u), (end, v) in pairwise(points(problem)[:6]):
            pool = as_measurements(num(n) for n in (end - start, max(u, v), min(u, v)) if n > 0)
            if end > start and (task := next(applied(Journey, problem, pool), None)):
                yield task
                return
    if not problem.says(r"speed|velocity|density|pressure|mph|km/h|m/s|(?:mile|met\w\w)s per"):
        return
    names = [problem.style.unit, *(given.unit for given in givens(problem))]
    rates = [name.replace("mph", "mi/h") for name in names if "/" in name or name == "mph"]
    units = [unit for name in (rates or ["h"])[0].split("/") if (unit := unit_of(name))]
    pool = [_in_units(measure, units) for measure in measures(problem)[:3]]
    if len(pool) == 2:
        yield from applied(Rate, problem, pool)


@mistake(
    "Uses the formula for a speed or a density the wrong way round",
    "The unit tells you the formula: miles per hour means miles divided by hours.",
    prior=0.6,
    variants={"second": 0.6, "third": 0.4},
    example=("A van goes 120 km in 3 hours. Find its speed.", "40 km/h", "360 km/h"),
)
def wrong_way_round(task: Rate) -> Iterator[Slip]:
    larger_first = max((m.expr for _, m in task.values), key=size_of) == task.values[0][1].expr
    return task.instead(
        amount="r÷c; c÷r; r+c" if larger_first else "c÷r; r÷c; r+c", quotient="a×c; c÷a; a-c"
    )


@mistake(
    "Treats minutes as hundredths of an hour",
    "An hour has 60 minutes, so divide the minutes by 60 to get hours.",
    prior=0.5,
    example=("A van goes at 40 km/h for 30 minutes. How far does it go?", "20 km", "12 km"),
)
def minutes_as_decimal(task: Rate) -> Iterator[Slip]:
    for letter, m in task.values:
        minutes = evaluate(m.written)
        if evaluate(m.expr) * 60 == minutes < 100:
            wrong = task.filled(task.formula.text, **{letter: num(minutes / 100)})
            yield Slip(None, wrong, f"Writes {minutes} minutes as a decimal")


@mistake(
    "Uses the wrong feature of a graph",
    "A rate is a gradient: rise divided by run. On a speed-time graph, distance is the area.",
    prior=0.6,
    variants=LESS_USUAL,
    example=(
        "A speed-time graph is a line from (0, 0) to (8, 12). Find the distance travelled.",
        "48 m",
        "96 m",
    ),
)
def wrong_feature(task: Journey) -> Iterator[Slip]:
    return task.instead(
        triangle="c×v; v÷c; v",
        trapezium="c×v; c×u; (u+v)÷2",
        rectangle="c×v÷2; v÷c; v",
        gradient="v÷c; v; v-u",
        gradient_from_zero="v×c; c÷v; v",
    )
