"""Percentages of an amount: finding one, changing by one, and working back from one."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add

from misstep.maths import (
    Expr,
    Op,
    decimal_places,
    evaluate,
    fraction,
    is_literal,
    num,
    percent,
    round_to,
    show,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import (
    MONEY,
    as_the_key_is,
    givens,
    in_unit,
    is_percent,
    said,
)

PERIODS = ("year", "month", "week", "day", "h")


def changed(amount: Expr, part: Expr, sign: int) -> Expr:
    """The amount with the part added or taken off, or the part alone if `sign` is 0."""
    return amount + part if sign > 0 else amount - part if sign else part


def percent_of(rate: Fraction, amount: Expr) -> Expr:
    return percent(rate * 100) * amount


@dataclass(frozen=True)
class Percentage(Task):
    """A percentage of an amount, on its own or as an increase or a decrease."""

    rate: Fraction
    amount: Expr
    sign: int

    def solve(self) -> Fraction:
        return to_the_penny(evaluate(self.using(percent_of(self.rate, self.amount))), self.problem)

    def using(self, part: Expr) -> Expr:
        return changed(self.amount, part, self.sign)

    def finish(self, slip: Slip) -> Slip | None:
        value = exact(slip.calculation) if slip.calculation else Fraction(1)
        if not value or value < 0:
            return None
        if decimal_places(value) is None and self.problem.style.unit not in MONEY:
            return None
        return as_the_key_is(slip, self.problem)

    @property
    def kind(self) -> str:
        return "Percentage.change" if self.sign else "Percentage.of"


@dataclass(frozen=True)
class Original(Percentage):
    """`amount` is the result, and the question is what it came from."""

    def solve(self) -> Fraction:
        multiplier = 1 + self.sign * self.rate if self.sign else self.rate
        return to_the_penny(evaluate(self.amount) / multiplier, self.problem)

    @property
    def kind(self) -> str:
        return "Original"


def to_the_penny(value: Fraction, problem: Problem) -> Fraction:
    if problem.says(r"nearest (?:whole|pound|dollar|£1\b|\$1\b|integer)"):
        return round_to(value)
    rounded = round_to(value, Fraction(1, 100))
    return rounded if rounded == problem.value else value


def rates(problem: Problem) -> list[Fraction]:
    """The percentages in the stem."""
    if "%" not in problem.lower and "cent" not in problem.lower:
        return []
    return [given.value for given in givens(problem) if given.unit == "%" and given.value > 0][:4]


def amounts_in(problem: Problem) -> list[Expr]:
    """The numbers that a percentage might be of, and the totals of a bill."""
    others = [in_unit(g, problem.style.unit) for g in givens(problem) if g.unit != "%"]
    amounts = [given.expr for given in others if given.value > 0]
    prices = [given.expr for given in others if given.unit in MONEY]
    months = [given.expr for given in others if given.unit == "month"]
    if prices and months and problem.says("interest"):
        amounts.append(prices[0] * fraction(months[0], 12))
    if len(prices) > 1:
        amounts.append(reduce(add, prices))
    elif len(others) == 2 and prices and not any(given.unit in PERIODS for given in others):
        amounts.append(others[0].expr * others[1].expr)
    return amounts


@reader
def percentage(problem: Problem) -> Iterator[Task]:
    if problem.value is None or is_percent(problem.expr) or not (found := rates(problem)):
        return
    if len(found) == 2 and not problem.says("then|further|follow"):
        found += [found[0] + found[1], abs(found[0] - found[1])]
    amounts = amounts_in(problem)
    tasks = [
        kind(problem, rate, amount, sign)
        for kind in (Percentage, Original)
        for rate in found
        for amount in amounts
        for sign in (0, 1, -1)
        if rate != 1
    ]
    # Half of an amount is also what is left of it, so only the plainest reading is kept.
    yield from [task for task in tasks if task.solve() == problem.value][:1] or tasks[:1]


@mistake(
    "Finds the change, but not the new amount",
    "That is the size of the change. The question asks for the amount after the change.",
    prior=0.75,
    example=("Increase 60 by 15%.", "69", "9"),
)
def gives_only_the_change(task: Percentage) -> Iterator[Expr]:
    if isinstance(task, Original):
        return
    if task.sign:
        yield percent_of(task.rate, task.amount)
    elif task.rate > 1:
        yield percent_of(task.rate - 1, task.amount)


@mistake(
    "Changes the amount in the wrong direction",
    "Decide first whether the amount goes up or down, and check that your answer does too.",
    prior=0.45,
    example=("A $40 shirt is reduced by 20%. What is the sale price?", "$32", "$48"),
)
def wrong_direction(task: Percentage) -> Iterator[Expr]:
    if task.sign and isinstance(task, Original):
        yield task.amount / (1 - task.sign * task.rate)
    elif task.sign:
        yield changed(task.amount, percent_of(task.rate, task.amount), -task.sign)


@mistake(
    "Adds the percentage on, or takes it off, when only the percentage is wanted",
    "The question asks for that percentage of the amount, not for the amount after a change.",
    prior=0.25,
    variants={"added": 0.4, "total": 2.4},
    example=("What is 15% of 60?", "9", "51"),
)
def changes_the_amount(task: Percentage) -> Iterator[Slip]:
    if not task.sign and not isinstance(task, Original):
        part = percent_of(task.rate, task.amount)
        yield Slip(calculation=task.amount - part, variant="rest")
        adds = task.problem.says(r"tax|tip|interest|increase|rise|raise|commission|mark")
        yield Slip(calculation=task.amount + part, variant="total" if adds else "added")


@mistake(
    "Treats a percentage as a plain number",
    "A percentage is a share of the amount, so its size depends on the amount.",
    prior=0.5,
    variants={"itself": 0.4, "subtracted": 0.4, "decimal": 0.3},
    example=("Increase 60 by 15%.", "69", "75"),
)
def percent_as_number(task: Percentage) -> Iterator[Slip]:
    number = num(task.rate * 100)
    if task.sign:
        sign = -task.sign if isinstance(task, Original) else task.sign
        yield Slip(calculation=changed(task.amount, number, sign), variant="change")
        if task.problem.style.unit in MONEY:
            yield Slip(calculation=changed(task.amount, num(task.rate), sign), variant="decimal")
    else:
        yield Slip(number, note=f"Takes {show(number)}% to be {show(number)}", variant="itself")
        yield Slip(calculation=task.amount - number, variant="subtracted")


@mistake(
    "Divides by the percentage",
    "Dividing by 10 finds 10%, but that works only for 10. Find 1% or 10% first, then scale up.",
    prior=0.35,
    variants={"original": 0.3},
    example=("What is 20% of 80?", "16", "4"),
)
def divides_by_percentage(task: Percentage) -> Iterator[Slip]:
    part = task.amount / (task.rate * 100)
    if (evaluate(part) * 100).denominator == 1:
        if isinstance(task, Original):
            yield Slip(calculation=part, variant="original")
        else:
            yield Slip(calculation=task.using(part))


@mistake(
    "Turns a percentage into the wrong decimal",
    "Per cent means out of 100, so divide by 100: 7% is 0.07 and 70% is 0.7.",
    prior=0.3,
    variants={"small": 1.9, "whole": 0.3, "original-tenth": 0.5, "original-whole": 0.2},
    example=("What is 6% of 50?", "3", "30"),
)
def misplaces_the_point(task: Percentage) -> Iterator[Slip]:
    size = "small" if task.rate < Fraction(1, 10) else "large"
    for variant, scale in (size, Fraction(10)), ("tenth", Fraction(1, 10)), ("whole", 100):
        rate = task.rate * scale
        note = f"Writes {said(task.rate * 100)}% as {said(rate)}"
        if isinstance(task, Original):
            if not task.sign:
                yield Slip(None, task.amount / rate, note, f"original-{variant}")
        elif not task.sign or rate < 1:
            yield Slip(None, task.using(rate * task.amount), note, variant)


@mistake(
    "Stops at a stepping-stone percentage",
    "That is a useful first step. Now use it to build the percentage that you were asked for.",
    prior=0.2,
    example=("What is 30% of 70?", "21", "7"),
)
def stops_at_ten_percent(task: Percentage) -> Iterator[Slip]:
    if isinstance(task, Original):
        return
    stated = rates(task.problem)
    for rate in stated if task.rate not in stated else ():
        yield Slip(calculation=percent_of(rate, task.amount), variant="one-of-two")
    tens = task.rate // Fraction(1, 10) * Fraction(1, 10)
    yield Slip(calculation=task.using(percent_of(Fraction(1, 10), task.amount)), variant="ten")
    if tens > Fraction(1, 10):
        yield Slip(calculation=task.using(percent_of(tens, task.amount)), variant="tens")
    if task.rate < Fraction(1, 10):
        yield Slip(calculation=task.using(percent_of(Fraction(1, 100), task.amount)), variant="one")


@mistake(
    "Takes the percentage of the wrong amount",
    "Decide which amount is 100%. The percentage is always a share of that one.",
    prior=0.75,
    variants={
        "again": 0.5,
        "added": 0.25,
        "rest": 0.2,
        "as-part": 0.2,
        "change": 0.25,
        "none": 0.5,
        "times": 0.25,
        "one": 0.5,
    },
    example=("After a 20% rise a fare is £60. What was it before?", "£50", "£48"),
)
def wrong_whole(task: Percentage) -> Iterator[Slip]:
    part = percent_of(task.rate, task.amount)
    if isinstance(task, Original):
        yield Slip(calculation=task.amount * (1 - task.sign * task.rate) if task.sign else part)
        if task.sign:
            yield Slip(calculation=task.amount * (1 + task.sign * task.rate), variant="again")
            yield Slip(calculation=task.amount / task.rate, variant="as-part")
            yield Slip(calculation=part, variant="change")
        elif task.rate < 1:
            yield Slip(calculation=task.amount + part, variant="added")
            yield Slip(calculation=task.amount * (task.rate * 100), variant="times")
            yield Slip(calculation=task.amount / task.rate - task.amount, variant="rest")
    elif isinstance(task.amount, Op) and not is_literal(task.amount):
        yield Slip(None, task.amount, "Leaves out the percentage", "none")
        first = max(task.amount.args, key=evaluate)
        yield Slip(None, changed(first, percent_of(task.rate, first), task.sign), variant="one")


@mistake(
    "Divides by the multiplier instead of multiplying",
    "You know the whole amount, so multiply by the percentage. Dividing works back to the whole.",
    prior=0.08,
    example=("What is 40% of 80?", "32", "200"),
)
def works_backwards(task: Percentage) -> Iterator[Expr]:
    if not isinstance(task, Original):
        yield task.amount / (1 + task.sign * task.rate if task.sign else task.rate)
