"""Which number is largest, nearest or in between? The mistakes supply the others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import (
    Expr,
    decimal_places,
    evaluate,
    fraction,
    magnitude,
    mixed_number,
    num,
    show,
)
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.givens import (
    NEGATED,
    TEN,
    Checked,
    givens,
    said,
    top_and_bottom,
)
from misstep.mistakes.topics.number.digits import swapped_digits
from misstep.mistakes.topics.number.ordering import direction
from misstep.mistakes.topics.number.rounding import cut


@dataclass(frozen=True)
class Extreme(Checked):
    """Every wrong option is smaller than `limit`, or larger if `sign` is -1."""

    limit: Expr
    sign: int

    def offer(self, number: Expr, variant: str) -> Iterator[Slip]:
        if (evaluate(self.limit) - evaluate(number)) * self.sign > 0:
            note = f"Compares the digits of {show(number)} and {show(self.limit)}"
            yield Slip(number, note=note, variant=variant)


@dataclass(frozen=True)
class Nearest(Checked):
    key: Expr
    target: Fraction


@dataclass(frozen=True)
class Between(Checked):
    low: Expr
    high: Expr
    halfway: bool

    def offer(self, number: Expr, note: str, variant: str = "") -> Iterator[Slip]:
        if self.halfway or not evaluate(self.low) < evaluate(number) < evaluate(self.high):
            yield Slip(number, note=note, variant=variant)

    @property
    def kind(self) -> str:
        return "Between.halfway" if self.halfway else "Between"


@reader
def extreme(problem: Problem) -> Iterator[Task]:
    if problem.value is None or not problem.says("which") or len(problem.style.numbers) != 1:
        return
    key, stated = problem.style.numbers[0], givens(problem)
    if not stated and (sign := direction(problem)):
        yield Extreme(problem, key, sign)
    if len(stated) != 1 or problem.says(NEGATED + "|√|root|prime|square|round"):
        return
    before, gap = problem.lower[: stated[0].start], problem.value - stated[0].value
    if re.search(r"(?:greater|larger|bigger|more|warmer) than $", before) and gap > 0:
        yield Extreme(problem, stated[0].expr, 1)
    elif re.search(r"(?:less|smaller|lower|colder) than $", before) and gap < 0:
        yield Extreme(problem, stated[0].expr, -1)
    elif re.search(r"(?:closest|nearest)(?: in value)? to $", before) and (
        0 < abs(gap) < abs(problem.value) / 2 or (gap and not stated[0].value)
    ):
        yield Nearest(problem, key, stated[0].value)


@reader
def between(problem: Problem) -> Iterator[Between]:
    if problem.value is None or not problem.says(r"between|middle of|< ?[□?] ?<"):
        return
    other = problem.says(NEGATED + "|differen|prime|square|cube|mult|shar|inclu|how many")
    if len(stated := givens(problem)) == 2 and not other:
        low, high = sorted(stated, key=lambda given: given.value)
        halfway = bool(problem.says(r"half ?-?way|mid"))
        is_placed = not halfway or 2 * problem.value == low.value + high.value
        if low.value < problem.value < high.value and is_placed:
            yield Between(problem, low.expr, high.expr, halfway)


@mistake(
    "Judges a number's size by its digits",
    "Bigger digits, or more of them, need not make a bigger number. Think where each one lies.",
    prior=0.35,
    example=("Which of these decimals is the largest?", "0.7", "0.69"),
)
def looks_more_extreme(task: Extreme) -> Iterator[Slip]:
    value, sign = evaluate(task.limit), task.sign
    if written := top_and_bottom(task.limit):
        a, b = written
        tops = a + 1, a, 2 * a + 1, a - 1, a + 1, 1, 4 * a - sign
        bottoms = b + 2, b + sign, 2 * b + 3, b - 2, b + 1, 2, 4 * b
        for top, bottom in zip(tops, bottoms, strict=True):
            if 0 < top < bottom:
                yield from task.offer(fraction(top, bottom), "fraction")
    elif value == 1 and (written := top_and_bottom(task.problem.expr)):
        top, bottom = written
        yield from task.offer(fraction(bottom, top), "inverted")
        yield Slip(fraction(top, top), None, f"Does not see that {top}/{top} = 1", "equal")
    elif places := decimal_places(value):
        last = TEN**-places
        coarse = cut(value, 10 * last)
        others = {
            "longer": value - sign * last / 10,
            "shifted": int(value) + value % 1 / TEN**sign,
            "shorter": coarse + 10 * last * (sign < 0),
            "zero": coarse + (value - coarse) / 10,
            "whole": Fraction(int(value)),
        }
        for variant, other in others.items():
            if other:
                yield from task.offer(task.problem.style.number(other), variant)
    elif value < 0:
        for whole in int(value) - 2 * sign, int(value) // 2, 2 * int(value), 0, 1 - int(value):
            yield from task.offer(num(whole), "negative")
    else:
        for swapped in swapped_digits(said(value)):
            yield from task.offer(swapped, "whole")


@mistake(
    "Judges how near a number is by its digits",
    "Find how far each number is from the target, whether it is above or below.",
    prior=0.3,
    example=("Which number is closest to 3?", "2.98", "3.1"),
)
def looks_nearer(task: Nearest) -> Iterator[Slip]:
    key = evaluate(task.key)
    gap = abs(key - task.target)
    if written := top_and_bottom(task.key):
        gaps = [Fraction(1, n) for n in (written[1] - 1, written[1] // 2, 3) if n > 1]
    else:
        gaps = [TEN ** (magnitude(gap) + 1), gap + TEN ** magnitude(gap), 10 * gap]
    for other in (task.target + side * size for size in gaps if size > gap for side in (1, -1)):
        number = mixed_number(other) if written else num(other)
        yield Slip(number, note=f"Takes {show(number)} to be nearer than {show(task.key)}")


@mistake(
    "Misjudges which numbers lie between two others",
    "Write all the numbers with the same denominator or the same places, then put them in order.",
    prior=0.3,
    example=("Which number is between 0.4 and 0.5?", "0.43", "0.043"),
)
def lies_outside(task: Between) -> Iterator[Slip]:
    low, high, key = evaluate(task.low), evaluate(task.high), task.problem.value or Fraction(0)
    note = f"Places it wrongly against {show(task.low)} and {show(task.high)}"
    ends = top_and_bottom(task.low), top_and_bottom(task.high)
    if ends[0] and ends[1]:
        (a, b), (c, d) = ends[0], ends[1]
        pairs = (a + c, b + d), (a + 1, b), (a + c, b * d), (1, b + d), (a, (b + d) // 2)
        for top, bottom in pairs:
            yield from task.offer(fraction(top, bottom), note, "fraction")
        return
    style = task.problem.style
    if key.denominator > 1:
        yield from task.offer(style.number(int(key) + (key - int(key)) / 10), note, "place")
        yield from task.offer(style.number(low + (key - low) / 10), note, "late")
    if low < 0:
        yield from task.offer(style.number(-key), note, "sign")
    if not task.halfway:
        yield from task.offer(style.number(2 * high - low), note, "next")
        yield from task.offer(style.number(2 * high - key), note, "above")
        yield from task.offer(style.number(2 * low - key), note, "below")


@mistake(
    "Finds half of the gap, or the total, instead of the number halfway",
    "Add the two numbers and halve the total, or add half of the gap to the smaller number.",
    prior=0.55,
    variants={"gap": 0.35, "half": 0.3, "total": 0.35},
    example=("What number is halfway between 14 and 30?", "22", "8"),
)
def half_the_gap(task: Between) -> Iterator[Slip]:
    if task.halfway:
        gap = task.high - task.low
        yield Slip(calculation=gap / 2)
        yield Slip(calculation=gap, variant="gap")
        yield Slip(calculation=task.high / 2, variant="half")
        yield Slip(calculation=task.low + task.high, variant="total")
