"""Add up the terms of a series."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from misstep.maths import Answer, Expr, MathsError, evaluate, lowest_terms, num, show, variables
from misstep.tasks.existence import MISSING, verdict_on_existence
from misstep.tasks.formula import Formula, formula
from misstep.tasks.task import Part, Task, Verdict, Worked
from misstep.tasks.terms import has_decimals, total

MAX_ADDED = 200
"""The most terms that are added one by one, where there is no formula."""

formula("arithmetic_sum", "n/2 * (2*a + (n - 1)*d)", "The sum of n terms from a, in steps of d")
formula("geometric_sum", "a*(1 - r^n)/(1 - r)", "The sum of n terms from a, with ratio r")
formula("infinite_sum", "a/(1 - r)", "The sum to infinity from a, with ratio r")


@dataclass(frozen=True)
class Series(Task, kind="series"):
    """Add up `term`, a rule in one letter, for each whole number from `first` to `last`. With no
    `last`, the series is infinite."""

    term: Expr
    first: int = 1
    last: int | None = None

    def at(self, index: int) -> Fraction:
        return evaluate(self.term, dict.fromkeys(variables(self.term), index))

    @cached_property
    def formula(self) -> Formula | None:
        """For an arithmetic or geometric series, whether or not that converges."""
        if len(variables(self.term)) > 1:
            raise MathsError("The rule has more than one letter.")
        terms = [self.at(self.first + n) for n in range(12)]
        write = num if has_decimals(self.term) else lowest_terms
        values = {"a": write(terms[0])}
        if self.last is not None:
            values["n"] = num(self.last - self.first + 1)
        if len(steps := {b - a for a, b in pairwise(terms)}) == 1:
            return Formula("arithmetic_sum", values | {"d": write(steps.pop())})
        if all(terms) and len(ratios := {b / a for a, b in pairwise(terms)}) == 1:
            name = "infinite_sum" if self.last is None else "geometric_sum"
            return Formula(name, values | {"r": write(ratios.pop())})
        return None

    @cached_property
    def diverges(self) -> bool:
        if self.last is not None or not self.formula or not self.at(self.first + 1):
            return False
        return "d" in self.formula.values or abs(evaluate(self.formula.values["r"])) >= 1

    def added(self, first: int, last: int) -> Worked:
        if not 0 <= last - first < MAX_ADDED:
            raise MathsError(f"Up to {MAX_ADDED} terms are added.")
        terms = [self.at(index) for index in range(first, last + 1)]
        shown = [*map(lowest_terms, terms)]
        if len(terms) <= 8:
            return Worked(calculation=total(shown))
        start = show(total(shown[:3]))
        return Worked(sum(terms, Fraction(0)), note=f"Adds {start} + … + {show(shown[-1])}")

    def solve(self) -> Worked | None:
        if self.diverges:
            return Worked(MISSING, note="The terms do not shrink towards zero, so there is no sum")
        if self.formula and (self.last is None or self.last - self.first > 5):
            return self.formula.solution
        return None if self.last is None else self.added(self.first, self.last)

    def check(self, option: Answer) -> Verdict | None:
        if self.diverges and "∞" in show(option):
            return Verdict("right", "it grows without limit")
        return verdict_on_existence(option, self.solution)

    def parts(self) -> Iterator[Part]:
        if self.formula and not self.diverges and self.formula.solution:
            yield Part(self.formula)
