"""The multiplier for a percentage change, and the change that a multiplier makes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Num, Op, evaluate, num, percent, show
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import WHICH_IS_NOT, Checked, givens, is_percent, said
from misstep.mistakes.topics.number.percentages import rates

_OPPOSITE = {"in": "de", "de": "in", "In": "De", "De": "In"}


@dataclass(frozen=True)
class Multiplier(Checked):
    """The number that makes a percentage change, alone or within a calculation."""

    rate: Fraction
    sign: int
    slot: int
    """Which of the key's numbers it is."""

    def slip(self, multiplier: Expr, variant: str = "") -> Slip:
        numbers = list(self.problem.style.numbers)
        value = evaluate(multiplier)
        numbers[self.slot] = percent(value * 100) if is_percent(numbers[self.slot]) else num(value)
        note = f"Uses {show(multiplier)} for {said(self.rate * 100)}%"
        return Slip(self.problem.style.fill(*numbers), note=note, variant=variant)


@dataclass(frozen=True)
class Meaning(Checked):
    """The key says what percentage change a multiplier makes."""

    multiplier: Fraction


@reader
def multiplier(problem: Problem) -> Iterator[Multiplier]:
    if not (found := rates(problem)) or problem.says(WHICH_IS_NOT):
        return
    numbers = [exact(number) for number in problem.style.numbers[:4]]
    in_percent = any(map(is_percent, problem.style.numbers))
    is_asked = (
        len(givens(problem)) == 1 if in_percent else len(numbers) > 1 or problem.says("multipl")
    )
    for rate in found if is_asked else ():
        for sign in (1, -1) if in_percent else (1, -1, 0):
            if (value := 1 + sign * rate if sign else rate) in numbers and value.denominator > 1:
                yield Multiplier(problem, rate, sign, numbers.index(value))
                return


@reader
def meaning(problem: Problem) -> Iterator[Meaning]:
    if problem.says("multipl|×") and is_percent(problem.expr) and problem.value:
        for given in givens(problem):
            if abs(given.value - 1) == problem.value:
                yield Meaning(problem, given.value)


@mistake(
    "Misreads what a multiplier does",
    "Compare the multiplier with 1. The gap is the change: above 1 is a rise, and below it a fall.",
    prior=0.6,
    variants={"point": 0.35, "point-turned": 0.15},
    example=("What does multiplying by 0.8 do?", "20% decrease", "80% decrease"),
)
def misreads_multiplier(task: Meaning) -> Iterator[Slip]:
    change, style = abs(task.multiplier - 1), task.problem.style
    slipped = change * 10 if change < Fraction(1, 10) else change / 10
    for variant, rate in ("", change), ("whole", task.multiplier), ("point", slipped):
        text, note = style.fill(percent(rate * 100)), f"Reads {said(task.multiplier)} as"
        text = re.sub(
            r"\b([Aa])n? (?=\W*(\d+))", lambda m: m[1] + "n" * (m[2][0] == "8") + " ", text
        )
        yield Slip(text, note=f"{note} a change of {said(rate * 100)}%", variant=variant)
        turned = re.sub("(?:[Ii]n|[Dd]e)(?=crease)", lambda m: _OPPOSITE[m[0]], text)
        yield Slip(turned, note=f"{note} a change the other way", variant=f"{variant}-turned")


@mistake(
    "Uses the wrong multiplier for a percentage",
    "Start from 100%, add or take off any change, then divide by 100.",
    prior=0.6,
    variants={"whole": 0.4, "rate-point": 0.4, "decrease": 0.7, "point": 0.85},
    example=("What is the multiplier for a 7% decrease?", "0.93", "0.07"),
)
def wrong_multiplier(task: Multiplier) -> Iterator[Slip]:
    rate, one = num(task.rate), num(1)
    yield task.slip(rate, "rate")
    yield task.slip(one + rate, "increase")
    if task.rate < 1:
        yield task.slip(one - rate, "decrease")
    scale = 10 if task.rate < Fraction(1, 10) else Fraction(1, 10)
    slipped = num(task.rate * scale)
    yield task.slip((slipped, one + slipped, one - slipped)[task.sign], "point")
    if not is_percent(task.problem.expr):
        yield task.slip(num(task.rate * 100), "whole")
    if task.rate < Fraction(1, 10):
        yield task.slip(slipped, "rate-point")


@mistake(
    "Uses a multiplier with the wrong operation",
    "Multiply once for each change. Divide only to get back to the amount before a change.",
    prior=0.4,
    variants={"no-power": 1.5},
    example=("Which calculation takes 15% off 60?", "60 × 0.85", "60 ÷ 1.15"),
)
def misapplies_multiplier(task: Multiplier) -> Iterator[Slip]:
    opposite = num(1 - task.sign * task.rate)
    match task.problem.expr:
        case Op("*", (amount, Op("^", (factor, count)))):
            yield Slip(amount * factor * count, None, "Multiplies by the power", "no-power")
        case Op("*", (amount, Num(value))) if value == 1 + task.sign * task.rate:
            yield Slip(amount / opposite, None, "Undoes the opposite change", "divides")
        case Op("÷", (amount, Num() as factor)) if task.sign:
            yield Slip(amount * opposite, None, "Makes the opposite change", "opposite")
            yield Slip(amount * factor, None, "Makes the change again", "again")
