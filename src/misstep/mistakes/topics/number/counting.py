"""Counting on and back in steps such as 100 or 0.1."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, decimal_places, magnitude, num
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.givens import TEN, givens, said

_STEP = re.compile(r"(?:steps of|in|by) (\d+(?:\.\d+)?)")


@dataclass(frozen=True)
class CountingOn(Task):
    """A number that is 10, 100, 0.1 and so on more or less than another."""

    start: Fraction
    step: Fraction
    sign: int

    def solve(self) -> Fraction:
        return self.start + self.sign * self.step

    def moved(self, step: Fraction) -> Expr:
        return num(self.start) + step if self.sign > 0 else num(self.start) - step


@reader
def counting_on(problem: Problem) -> Iterator[CountingOn]:
    is_asked = problem.says(r"(?:more|less|greater|fewer|smaller) than [\d£$]|\bcount|steps of")
    if is_asked and len(stated := [given.value for given in givens(problem)]) == 2:
        for start, step in stated, stated[::-1]:
            is_step = step in map(Fraction, _STEP.findall(problem.lower))
            is_round = start > step == TEN ** magnitude(step)
            if step > 0 and (is_round or is_step) and decimal_places(start) is not None:
                yield from (CountingOn(problem, start, step, sign) for sign in (1, -1))


@mistake(
    "Changes the wrong column when counting on or back",
    "Find the column that matches the step, and change that digit by one.",
    prior=0.45,
    example=("What is 100 more than 4,950?", "5,050", "5,950"),
)
def counts_in_wrong_column(task: CountingOn) -> Iterator[Slip]:
    yield Slip(calculation=task.moved(task.step * 10), variant="left")
    if task.step >= 10 or task.start.denominator > 1:
        yield Slip(calculation=task.moved(task.step / 10), variant="right")
    if task.step != TEN ** magnitude(task.step):
        misconception = "Miscounts the size of the step"
        feedback = "Check the size of the step, and count on or back by exactly that much."
        steps = {"one": Fraction(1), "short": task.step - 1, "over": task.step + 1}
        for variant, step in steps.items():
            yield Slip(None, task.moved(step), "", variant, misconception, feedback)


@mistake(
    "Does not exchange when counting past a boundary",
    "When a digit goes past 9 or below 0, the column to its left changes too.",
    prior=0.55,
    example=("What is 100 more than 4,950?", "5,050", "4,050"),
)
def does_not_exchange(task: CountingOn) -> Iterator[Slip]:
    block = TEN ** (magnitude(task.step) + 1)
    if task.solve() // block != task.start // block and min(task.start, task.solve()) > 0:
        note = f"Changes one digit of {said(task.start)} and no other"
        yield Slip(task.solve() - task.sign * block, note=note)


@mistake(
    "Misreads more than and less than",
    "More than means add, and less than means subtract.",
    prior=0.35,
    variants={"scaled": 0.7},
    example=("What is 100 less than 4,050?", "3,950", "4,150"),
)
def counts_the_wrong_way(task: CountingOn) -> Iterator[Slip]:
    start = num(task.start)
    yield Slip(calculation=start - task.step if task.sign > 0 else start + task.step)
    yield Slip(
        calculation=start * task.step if task.sign > 0 else start / task.step, variant="scaled"
    )
