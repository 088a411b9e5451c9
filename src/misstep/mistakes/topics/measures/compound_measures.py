"""Speed and density, and the gradients and areas of graphs of motion."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from misstep.maths import Unit, evaluate, num, plain, unit_of
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked, givens
from misstep.mistakes.topics.measures._formulae import (
    Applied,
    Formula,
    Measurement,
    applied,
    as_measurements,
)
from misstep.mistakes.topics.measures._measures import (
    DENIED,
    LESS_USUAL,
    Amount,
    measures,
    points,
    size_of,
    total,
)

_AREA = r"(?:speed|velocity).time"
# How each kind of motion is recognised, and the kinds that cannot go with it.
_MOTIONS = {
    "stopped|stationary|not moving|at rest|resting": ("faster", "away", "back", "steady"),
    "away from": ("back", "still", "faster"),
    r"towards|back|ing home": ("away", "still", "faster"),
    "(?:constant|steady) (?:speed|velocity)": ("still", "faster", "slower"),
    "decelerating|slowing": ("faster", "steady", "still"),
    "accelerating|speeding up": ("steady", "slower", "still"),
}
_DESCRIBED = {
    "still": "has stopped",
    "faster": "is accelerating",
    "slower": "is decelerating",
    "steady": "is {going} at a constant speed",
    "away": "is {going} away from {start}",
    "back": "is {going} towards {start}",
}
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


@dataclass(frozen=True)
class Motion(Checked):
    """The key says in words how something is moving on part of a graph."""

    mover: str
    rivals: tuple[str, ...]


@reader
def motion(problem: Problem) -> Iterator[Motion]:
    if problem.says("graph") and not problem.says(DENIED):
        key = " ".join(plain(problem.key).split())
        told = re.fullmatch(r"((?:The )?\w+) (?:is|has) (\D+)", key)
        for cue, rivals in _MOTIONS.items():
            if told and re.search(cue, told[2]):
                yield Motion(problem, told[1], rivals)
                return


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


@mistake(
    "Misreads what the slope of a graph of motion shows",
    "Check what the upright axis measures. Is that going up, going down or staying the same?",
    prior=0.6,
    example=(
        "What does the flat part of the graph show?",
        "Ada has stopped",
        "Ada is accelerating",
    ),
)
def misreads_motion(task: Motion) -> Iterator[Slip]:
    verb = re.search(r"(?:walk|runn|cycl|driv|travell?|mov)ing", task.problem.key)
    going = verb[0] if verb else "walking" if task.problem.says("walk") else "travelling"
    start = "home" if task.problem.says("home") else "the start"
    for rival in task.rivals:
        said = f"{task.mover} {_DESCRIBED[rival].format(going=going, start=start)}"
        yield Slip(said, note=f"Reads that part of the graph as '{said}'")
