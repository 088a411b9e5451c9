"""Working back from a rounded number to its bounds, and estimating."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Op, evaluate, magnitude, num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.bounds import Bound, Estimate
from misstep.tasks.rounding import TEN, Accuracy, cut

_BELOW_ONE = (
    "Takes a divisor below 1 to be a whole number when estimating",
    "Round it to one significant figure, and keep its decimal point.",
)
_MASS = "A mass is 70 g to the nearest 10 g. What is its {} bound?"


def _single(task: Bound) -> Iterator[tuple[Fraction, Fraction]]:
    """The rounded number and its step, unless there are two."""
    yield from task.numbers if len(task.numbers) == 1 else ()


@mistake(
    "Goes the wrong distance from a rounded number to its bound",
    "A rounded number can be out by half of the rounding unit; a truncated one by a whole unit.",
    id="bounds.wrong_distance",
    prior=0.58,
    variants={"finer": 0.7, "coarser": 0.3, "tenth": 0.5, "ten": 0.3},
    example=(_MASS.format("lower"), "60 g"),
)
def wrong_distance(task: Bound) -> Iterator[Slip]:
    for value, step in _single(task):
        gaps = {"whole": step, "finer": step / 20, "coarser": step * 5, "tenth": step / 10}
        for variant, gap in (gaps | {"half": step / 2, "ten": step * 10}).items():
            if gap < value and not (task.whole and gap.denominator > 1):
                note = f"Goes {show(num(gap))} from {show(task.expr)}"
                yield Slip(task.between(value - gap, value + gap), note=note, variant=variant)


@mistake(
    "Puts a bound just beside the halfway point",
    "The bound is the halfway point itself. A whole-number count stops one short of the upper one.",
    id="bounds.beside_the_bound",
    prior=0.6,
    variants={"past": 0.5, "inside": 0.4, "nines": 0.9},
    example=(_MASS.format("upper"), "74 g"),
)
def beside_the_bound(task: Bound) -> Iterator[Slip]:
    for value, step in _single(task):
        (low, high), fine = task.limits(), TEN ** magnitude(step * Fraction(49, 100))
        fine = Fraction(1) if task.whole else fine
        ends = {"past": (low - fine, high), "inside": (low + fine, high)}
        if task.asks != "lower":
            ends = {"short": (low, high - fine), "nines": (low, high - fine / 10)}
        if task.asks != "lower" and task.whole:
            ends = {"included": (low, high), "step": (low, value + step - 1)}
        for variant, pair in ends.items():
            side = task.asks != "lower"
            note = f"Takes {show(num(pair[side]))} as the last value that gives {show(task.expr)}"
            yield Slip(task.between(*pair, "≤≤"), note=note, variant=variant)


@mistake(
    "Uses the wrong inequality signs in an error interval",
    "The lower bound is possible, so it takes ≤. The upper bound is not, so it takes <.",
    id="bounds.wrong_signs",
    prior=0.65,
    variants={"closed": 0.7, "open": 0.4},
    example=("y is 8 to 1 significant figure. Write its error interval.", "7.5 < y ≤ 8.5"),
)
def wrong_signs(task: Bound) -> Iterator[Slip]:
    for variant, signs in {"swapped": "<≤", "closed": "≤≤", "open": "<<"}.items():
        if task.asks == "interval":
            note = f"Uses {signs[0]} and {signs[1]}"
            yield Slip(task.between(*task.limits(), signs), note=note, variant=variant)


@mistake(
    "Calculates with the wrong bounds",
    "Decide whether each number should be as large or as small as it can be, then calculate.",
    id="bounds.wrong_bounds",
    prior=0.6,
    variants={"second": 0.9, "opposite": 0.7, "after": 0.8},
    example=("a is 9 and b is 4, to the nearest integer. Find the upper bound of a - b.", "6", "5"),
)
def wrong_bounds(task: Bound) -> Iterator[Slip]:
    if len(task.numbers) == 2:
        first, second = task.sides
        yield Slip(None, task.expr, "Uses the rounded numbers", "rounded")
        yield Slip(calculation=task.using(not first, not second), variant="opposite")
        yield Slip(calculation=task.using(first, not second), variant="second")
        after = Op("+" if first else "-", (task.expr, num(task.numbers[0][1] / 2)))
        yield Slip(None, after, "Finds the bound of the answer", "after")


def _ends(task: Estimate, value: Fraction) -> tuple[Fraction, Fraction]:
    """The round numbers below and above."""
    step = task.to.step(value)
    low = cut(value, step)
    return (value, value) if low in (value, 0) else (low, low + step)


@mistake(
    "Rounds every number the same way when estimating",
    "Round each number to whichever round number is nearer, up or down.",
    id="estimates.rounds_all_one_way",
    prior=0.55,
    variants={"up": 0.8},
    example=("Estimate 58 × 31.", "1,800", "1,500"),
)
def rounds_all_one_way(task: Estimate) -> Iterator[Slip]:
    for side, way in enumerate(("down", "up")):
        numbers = {place: _ends(task, value)[side] for place, value in task.numbers.items()}
        yield Slip(None, task.using(numbers), f"Rounds {way}", way)


@mistake(
    "Rounds to a different accuracy when estimating",
    "Round so that each number stays about the same size: one significant figure does that.",
    id="estimates.other_accuracy",
    prior=0.35,
    variants={"coarser": 0.4},
    example=("Estimate 39.2 ÷ 0.52.", "80", "39"),
)
def other_accuracy(task: Estimate) -> Iterator[Slip]:
    if task.to.counts == "figures" or task.to.size != 1:
        whole = Accuracy(Fraction(1))
        if any(value.denominator > 1 for value in task.numbers.values()):
            yield Slip(None, task.using(task.rounded(whole)), f"Rounds to {whole}")
    if task.to.counts == "nearest":
        coarser = Accuracy(TEN ** (magnitude(task.to.size) + 1))
        yield Slip(None, task.using(task.rounded(coarser)), f"Rounds to {coarser}", "coarser")


@mistake(
    "Thinks that dividing by a number below 1 makes the answer smaller",
    "Dividing by a number less than 1 gives a bigger answer: there are two halves in every one.",
    id="estimates.multiplies_by_the_decimal",
    prior=0.7,
    variants={"one": 0.7, "digit": 0.6},
    example=("Estimate 61 ÷ 0.48.", "120", "30"),
)
def multiplies_by_the_decimal(task: Estimate) -> Iterator[Slip]:
    match task.easier:
        case Op("÷" | "/", (top, bottom)) if 0 < evaluate(bottom) < 1:
            yield Slip(calculation=top * bottom)
            whole = bottom * TEN ** -magnitude(evaluate(bottom))
            yield Slip(None, top / 1, f"Rounds {show(bottom)} to 1", "one", *_BELOW_ONE)
            yield Slip(None, top / evaluate(whole), "Ignores the point", "digit", *_BELOW_ONE)
