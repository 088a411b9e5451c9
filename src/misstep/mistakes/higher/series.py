"""Sums of series, and terms of a binomial expansion."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.existence import MISSING
from misstep.tasks.series import Series


@mistake(
    "Adds one term too few or too many",
    "Count the terms: both the first value and the last are included.",
    id="series.miscounts_terms",
    prior=0.6,
    variants={"first": 0.7, "extra": 0.6},
    example=("Evaluate ∑_(k = 2)^5 k^2", "29"),
)
def miscounts_terms(task: Series) -> Iterator[Slip]:
    yield Slip(
        rest=replace(task, first=task.first + 1), note="Misses the first term", variant="first"
    )
    if task.last is not None:
        yield Slip(rest=replace(task, last=task.last - 1), note="Stops a term early")
        yield Slip(
            rest=replace(task, last=task.last + 1), note="Adds an extra term", variant="extra"
        )


@mistake(
    "Misjudges whether an infinite series has a sum",
    "An infinite geometric series has a sum exactly when its ratio lies between -1 and 1.",
    id="series.convergence",
    prior=0.6,
    example=("Find the sum of the infinite series 2 + 6 + 18 + …", "-1"),
)
def convergence(task: Series) -> Iterator[Slip]:
    if task.last is None and task.formula:
        if not task.diverges:
            yield Slip(MISSING, note="Assumes that endless terms have no sum", variant="never")
        elif task.formula.name == "infinite_sum":
            yield Slip(calculation=task.formula.expr)


mistake(
    "series.arithmetic_formula",
    "arithmetic_sum -> n/2*(2*a + n*d) | n*(2*a + (n - 1)*d) | n/2*(a + (n - 1)*d)",
    misconception="Misremembers the formula for an arithmetic series",
    feedback="The sum is the number of terms times the mean of the first and last: n/2 × (2a "
    "+ (n - 1)d).",
    prior=0.6,
    example=("Find the sum of the first 20 terms of 3, 7, 11, …", "860"),
)
mistake(
    "series.geometric_formula",
    "geometric_sum -> a*(1 - r^n)/(1 + r) | (1 - r^n)/(1 - r) | a*r^n; "
    "infinite_sum -> a/(1 + r) | 1/(1 - r) | a/r",
    misconception="Misremembers the formula for a geometric series",
    feedback="The sum of n terms is a(1 - r^n)/(1 - r), and the sum to infinity is a/(1 - r).",
    prior=0.6,
    variants={"2": 0.7, "3": 0.7},
    example=("Find the sum to infinity of 12 + 6 + 3 + …", "8"),
)
