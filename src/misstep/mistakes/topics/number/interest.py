"""Several percentage changes in a row: interest, growth and depreciation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from operator import mul

from misstep.maths import Expr, evaluate, num, percent
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import as_the_key_is, givens, is_percent
from misstep.mistakes.topics.number.percentages import (
    PERIODS,
    amounts_in,
    changed,
    percent_of,
    rates,
    to_the_penny,
)


@dataclass(frozen=True)
class Repeated(Task):
    """Several percentage changes in a row, such as interest."""

    changes: tuple[Fraction, ...]
    amount: Expr
    compound: bool
    change_only: bool

    def outcome(self, changes: tuple[Fraction, ...], compound: bool, change_only: bool) -> Expr:
        if not compound:
            total = sum(changes, Fraction(0))
            sign = 0 if change_only else 1 if total >= 0 else -1
            return changed(self.amount, percent_of(abs(total), self.amount), sign)
        factors = [num(1 + change) for change in changes]
        if len(factors) > 1 and len(set(factors)) == 1:
            factors = [factors[0] ** len(factors)]
        final = reduce(mul, factors, self.amount)
        if not change_only:
            return final
        return final - self.amount if evaluate(final - self.amount) > 0 else self.amount - final

    def solve(self) -> Fraction:
        expr = self.outcome(self.changes, self.compound, self.change_only)
        return to_the_penny(evaluate(expr), self.problem)

    def finish(self, slip: Slip) -> Slip | None:
        if slip.calculation and exact(slip.calculation) == 0 and "crease" in self.problem.key:
            return replace(slip, answer="No change", calculation=None, note="The changes cancel")
        return as_the_key_is(slip, self.problem)


@reader
def repeated(problem: Problem) -> Iterator[Repeated]:
    if problem.value is None or not 0 < len(found := rates(problem)) <= 2:
        return
    runs: list[tuple[Fraction, ...]] = []
    if len(found) == 2:
        runs += [(a * found[0], b * found[1]) for a in (1, -1) for b in (1, -1)]
    for given in givens(problem):
        if given.unit in PERIODS and given.value in range(2, 41):
            runs += [(sign * found[0],) * int(given.value) for sign in (1, -1)]
    amounts = amounts_in(problem)
    if is_percent(problem.expr):
        amounts = [percent(100)]
    elif not amounts and problem.says("multipl"):
        amounts = [num(1)]
    for run in runs[:6]:
        for amount in amounts[:3]:
            for compound in (True, False) if len(set(run)) == 1 else (True,):
                for change_only in (False, True) if compound or run[0] > 0 else (False,):
                    yield Repeated(problem, run, amount, compound, change_only)


@mistake(
    "Mixes up simple and compound change",
    "Check whether each percentage is of the starting amount, or of the amount at that stage.",
    prior=0.75,
    example=(
        "£500 earns 10% compound interest a year. Find its value after 2 years.",
        "£605",
        "£600",
    ),
)
def simple_for_compound(task: Repeated) -> Iterator[Slip]:
    other = task.outcome(task.changes, not task.compound, task.change_only)
    yield Slip(calculation=other, variant="simple" if task.compound else "compound")


@mistake(
    "Applies the change the wrong number of times",
    "Count how many changes there are, and apply every one of them once.",
    prior=0.5,
    variants={"fewer": 0.4, "more": 0.25},
    example=(
        "£500 earns 10% compound interest a year. Find its value after 2 years.",
        "£605",
        "£550",
    ),
)
def miscounts_changes(task: Repeated) -> Iterator[Slip]:
    runs = {"once": task.changes[:1], "fewer": task.changes[1:]}
    if len(set(task.changes)) == 1:
        runs["more"] = task.changes + task.changes[:1]
    for variant, run in runs.items():
        yield Slip(calculation=task.outcome(run, task.compound, task.change_only), variant=variant)


@mistake(
    "Mixes up the change and the final amount",
    "Check whether the question asks for the change alone, or for the whole amount after it.",
    prior=0.45,
    variants={"and-method": 0.35},
    example=("Find the simple interest on $800 at 5% for 3 years.", "$120", "$920"),
)
def change_for_total(task: Repeated) -> Iterator[Slip]:
    yield Slip(calculation=task.outcome(task.changes, task.compound, not task.change_only))
    other = task.outcome(task.changes, not task.compound, not task.change_only)
    yield Slip(calculation=other, variant="and-method")


@mistake(
    "Uses the wrong multiplier for a repeated change",
    "Start from 100%: a 3% rise multiplies by 1.03, and a 3% fall by 0.97.",
    prior=0.2,
    example=(
        "£500 earns 4% compound interest a year. Find its value after 2 years.",
        "£540.80",
        "£980.00",
    ),
)
def wrong_multiplier(task: Repeated) -> Iterator[Slip]:
    runs = {"direction": tuple(-change for change in task.changes)}
    if all(abs(change) < Fraction(1, 10) for change in task.changes):
        runs["point"] = tuple(change * 10 for change in task.changes)
    for variant, run in runs.items():
        yield Slip(calculation=task.outcome(run, task.compound, task.change_only), variant=variant)


@mistake(
    "Gives the final amount as if it were a percentage",
    "That is the amount itself. Divide it by the original amount to find the percentage.",
    prior=0.35,
    example=(
        "£300 rises by 10% and then by 20%. What percentage of it is there now?",
        "132%",
        "396%",
    ),
)
def amount_for_percentage(task: Repeated) -> Iterator[Slip]:
    for amount in amounts_in(task.problem)[:1] if is_percent(task.amount) else ():
        final = replace(task, amount=amount).outcome(task.changes, True, task.change_only)
        yield Slip(calculation=final / 100)
