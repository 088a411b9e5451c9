"""Estimating: round each number, then calculate."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

from misstep import maths
from misstep.maths import (
    Expr,
    Num,
    Op,
    Place,
    approximate,
    is_literal,
    magnitude,
    num,
    round_to,
    show,
    walk,
)
from misstep.mistakes import Calculation, Problem, Slip, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import (
    TEN,
    Checked,
    as_the_key_is,
    givens,
    is_percent,
    shown_calculations,
)
from misstep.mistakes.topics.number.rounding import Accuracy, Rounding, accuracies, cut

_ASKED = r"estimat|approximat|\babout\b|roughly|closest to|reasonable"
_USUAL = (Accuracy(figures=1), *(Accuracy(TEN**n) for n in range(4)), Accuracy(Fraction(1, 2)))


def _numbers(expr: Expr, place: Place = ()) -> Iterator[tuple[Place, Fraction]]:
    """The numbers that might be rounded, which leaves out powers."""
    if is_literal(expr) and not _is_division(expr):
        yield place, maths.evaluate(expr)
    elif isinstance(expr, Op):
        for at, arg in enumerate(expr.args[:1] if expr.op in ("^", "root") else expr.args):
            yield from _numbers(arg, (*place, at))


def _is_division(expr: Expr) -> bool:
    """Whether a fraction bar joins two measurements, not a numerator and a denominator."""
    return isinstance(expr, Op) and expr.op == "/" and len(show(expr)) > 5


def _with(expr: Expr, values: list[Fraction]) -> Expr:
    for (place, _), value in zip(list(_numbers(expr)), values, strict=True):
        was_percent = is_percent(dict(walk(expr))[place])
        expr = maths.replace(expr, place, maths.percent(value * 100) if was_percent else num(value))
    return expr


@dataclass(frozen=True)
class Estimate(Checked):
    expr: Expr
    rounded: tuple[Fraction, ...]
    steps: tuple[Fraction, ...]
    """What each number was rounded to the nearest of."""

    @property
    def values(self) -> list[Fraction]:
        return [value for _, value in _numbers(self.expr)]

    @property
    def as_calculation(self) -> bool:
        """Whether the key is the rounded calculation, not its answer."""
        return self.problem.expr is not None and len(self.problem.style.numbers) > 1

    def parts(self) -> Iterator[Calculation]:
        if not self.as_calculation:
            yield Calculation(self.problem, _with(self.expr, list(self.rounded)), "estimate")

    def finish(self, slip: Slip) -> Slip | None:
        """Unless a method is set, an estimate that is nearer than the key is not wrong."""
        if slip.calculation is None or (value := exact(slip.calculation)) is None or value <= 0:
            return None
        truth, key = approximate(self.expr), self.problem.value or 0
        if abs(value - truth) <= abs(key - truth) and not any(accuracies(self.problem)):
            return None
        if self.as_calculation:
            return as_the_key_is(slip, self.problem)
        # An estimate is as round as the key, which a division that does not come out is not.
        if key > 5 and key.denominator == 1 and value > 5 and value.denominator > 1:
            return slip if slip.variant in ("exact", "large") and is_tidy(value) else None
        return slip if is_tidy(value) else None

    def using(self, change: Callable[[Fraction, Fraction], Fraction]) -> Expr:
        return _with(self.expr, list(map(change, self.values, self.steps)))


def _calculations(problem: Problem) -> Iterator[Expr]:
    """The one that is shown, or the simple ones that a story might mean."""
    if shown := shown_calculations(problem):
        yield from shown
        return
    asked = {accuracy.step for accuracy in accuracies(problem)}
    stated = [g for g in givens(problem) if g.value > 0 and g.value not in asked]
    if len(stated) == 2:
        a, b = (given.expr for given in stated)
        large, small = (a, b) if stated[0].value > stated[1].value else (b, a)
        yield from (a + b, large - small, a * b, large / small)
    elif 2 < len(stated) <= 5:
        yield sum((given.expr for given in stated[1:]), stated[0].expr)


def _roundings(values: list[Fraction], problem: Problem) -> Iterator[tuple[Fraction, ...]]:
    """Steps to round to: one accuracy for every number, then a mixture."""
    for accuracy in *accuracies(problem), *_USUAL:
        # A number that would round to no tens or hundreds is rounded to a whole number.
        yield tuple(
            Fraction(1)
            if accuracy.step > 1 and accuracy.step > 2 * abs(v)
            else accuracy.step_for(v)
            for v in values
        )
    sizes = [TEN ** magnitude(value) for value in values]
    yield from islice(product(*((size, size / 10, size / 2, size * 3 / 10) for size in sizes)), 64)


@reader
def estimate(problem: Problem) -> Iterator[Estimate | Rounding]:
    if not problem.value or not problem.says(_ASKED + r"|round.*(?:sum|diff|product|then)"):
        return
    for expr in islice(_calculations(problem), 4):
        values = [value for _, value in _numbers(expr)]
        truth = approximate(expr)
        if len(values) > 6 or exact(expr) == problem.value or not truth:
            continue
        for steps in _roundings(values, problem) if 0.4 < problem.value / truth < 2.5 else ():
            rounded = list(map(round_to, values, steps))
            if exact(_with(expr, rounded)) == problem.value:
                yield Estimate(problem, expr, tuple(rounded), steps)
                return
        is_near = abs(problem.value / truth - 1) < 0.15
        if is_near and (len(values) < 3 or shown_calculations(problem)):
            steps = tuple(TEN ** magnitude(value) for value in values)
            yield Estimate(problem, expr, tuple(map(round_to, values, steps)), steps)
            return
    if not any(accuracies(problem)) and len(stated := givens(problem)) == 1:
        yield Rounding(problem, stated[0].expr, Accuracy(figures=1))


@mistake(
    "Rounds every number the same way when estimating",
    "Round each number to whichever is nearer, up or down, before you calculate.",
    prior=0.55,
    variants={"up": 0.65},
    example=("Estimate 58 × 31.", "1,800", "1,500"),
)
def rounds_all_one_way(task: Estimate) -> Iterator[Slip]:
    yield Slip(None, task.using(cut), "Rounds every number down", "down")
    up = task.using(lambda value, step: -(-value // step) * step)
    yield Slip(None, up, "Rounds every number up", "up")


@mistake(
    "Rounds one number the wrong way when estimating",
    "Check each rounded number: is it the nearer of the two choices?",
    prior=0.25,
    example=("Estimate 412 + 289.", "700", "800"),
)
def rounds_one_wrongly(task: Estimate) -> Iterator[Slip]:
    for at, (value, near, step) in enumerate(
        zip(task.values, task.rounded, task.steps, strict=True)
    ):
        if value != near:
            rounded = list(task.rounded)
            rounded[at] += step if near < value else -step
            if rounded[at]:
                yield Slip(
                    None, _with(task.expr, rounded), variant="up" if near < value else "down"
                )


@mistake(
    "Rounds to a different accuracy when estimating",
    "Round every number to one significant figure, unless the question gives another accuracy.",
    prior=0.35,
    variants={"coarser": 0.4},
    example=("Estimate 39.2 ÷ 0.52.", "80", "39"),
)
def other_accuracy(task: Estimate) -> Iterator[Slip]:
    whole = task.using(lambda value, _: round_to(value) or Fraction(1))
    yield Slip(None, whole, "Rounds to whole numbers", "whole")
    if min(task.values) < 1:
        large = task.using(lambda value, step: round_to(value, min(step, Fraction(1))))
        yield Slip(None, large, "Rounds the larger numbers to whole numbers", "large")
    yield Slip(None, task.using(lambda v, step: round_to(v, step / 10)), variant="finer")
    yield Slip(None, task.using(lambda v, step: round_to(v, step * 10) or v), variant="coarser")
    if any(accuracies(task.problem)) and not task.as_calculation:
        feedback = "That is the exact answer. To estimate, round the numbers first."
        yield Slip(
            None, task.expr, "", "exact", "Calculates exactly instead of estimating", feedback
        )


@mistake(
    "Loses track of the zeros in an estimate",
    "Work with the first digits, then count the zeros or decimal places carefully.",
    prior=0.45,
    variants={"more": 0.8, "two": 0.2},
    example=("Estimate 58 × 31.", "1,800", "180"),
)
def miscounts_zeros(task: Estimate) -> Iterator[Slip]:
    scaling = (n for _, n in walk(task.expr) if isinstance(n, Op) and n.op in ("*", "·", "÷", "of"))
    if any(scaling) or _is_division(task.expr):
        at = max(range(len(task.rounded)), key=lambda index: abs(magnitude(task.rounded[index])))
        for variant, scale in ("fewer", 1 / TEN), ("more", TEN), ("two", TEN**-2):
            rounded = list(task.rounded)
            rounded[at] *= scale
            yield Slip(None, _with(task.expr, rounded), "Slips a place", variant)


@mistake(
    "Thinks that dividing by a number below 1 makes the answer smaller",
    "Ask how many times it fits. Dividing by 0.5 doubles a number; it does not halve it.",
    prior=0.7,
    example=("Estimate 61 ÷ 0.48.", "120", "30"),
)
def multiplies_by_the_decimal(task: Estimate) -> Iterator[Slip]:
    match _with(task.expr, list(task.rounded)):
        case Op("/" | "÷", (top, bottom)) if 0 < (exact(bottom) or 0) < 1:
            yield Slip(calculation=top * bottom)


@mistake(
    "Misplaces the decimal point in an answer",
    "Round the numbers and estimate. The answer has to be about the same size as your estimate.",
    prior=0.7,
    variants={"hundredth": 0.5},
    example=("Use an estimate to pick the answer to 3.9 × 52.", "202.8", "20.28"),
)
def misplaces_the_point(task: Calculation) -> Iterator[Slip]:
    key = task.problem.expr
    if isinstance(key, Num) and task.origin == "shown" and task.problem.says("(?:us|by).* estimat"):
        for variant, scale in ("tenth", 1 / TEN), ("ten", TEN), ("hundredth", TEN**-2):
            yield Slip(
                num(key.value * scale), None, "Has the right digits in the wrong places", variant
            )


@mistake(
    "Gets the leading digit of an estimate wrong",
    "Round the numbers, then check the times table fact or the sum that you use.",
    prior=0.25,
    example=("Which is the best estimate of 3,580 ÷ 6?", "600", "700"),
)
def wrong_leading_digit(task: Estimate) -> Iterator[Slip]:
    key = task.problem.value or Fraction(0)
    step = TEN ** magnitude(key)
    if key > step and not key % step and not task.as_calculation:
        for variant, value in ("over", key + step), ("under", key - step):
            yield Slip(
                None, num(value / step) * step, f"Is one {variant} in the first digit", variant
            )
