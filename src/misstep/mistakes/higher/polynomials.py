"""Dividing polynomials, and finding their zeros."""

from collections.abc import Iterator
from operator import add

from misstep.maths import num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.polynomial_division import PolynomialDivision, divided
from misstep.tasks.solution_sets import zeros
from misstep.tasks.solve import Solve
from misstep.tasks.term_factors import quotient
from misstep.tasks.terms import collected
from misstep.tasks.tidying import closed


@mistake(
    "Reads zeros from the factors of a polynomial without changing their signs",
    "A factor x - a gives the zero a, and a factor x + a gives -a. Check each zero in the "
    "equation.",
    id="polynomials.zero_signs",
    prior=0.7,
    variants={"one": 0.7, "missed": 0.6},
    example=("Solve x^3 - 2x^2 - 5x + 6 = 0", "x = 2 or x = -1 or x = -3"),
)
def zero_signs(task: Solve) -> Iterator[Slip]:
    roots = task.roots if task.is_equation and not task.is_formula else None
    if roots and roots[2:]:
        turned = [closed(-x) for x in roots]
        ways = {
            "": (turned, "Changes every sign"),
            "one": ([turned[0], *roots[1:]], f"Changes the sign of {show(roots[0])}"),
            "missed": ([x for x in roots[1:] if x != num(0)], "Misses a factor"),
        }
        for variant, (wrong, how) in ways.items():
            if done := task.from_roots([*dict.fromkeys(wrong)], how):
                yield Slip(done.answer, done.calculation, how, variant)


@mistake(
    "Keeps a solution that makes a denominator zero",
    "Multiplying through by a denominator can add a false solution. Check each in the original.",
    id="polynomials.zero_denominator",
    prior=0.8,
    example=("Solve x^2/(x - 2) = 4/(x - 2)", "x = -2 or x = 2"),
)
def zero_denominator(task: Solve) -> Iterator[Slip]:
    if task.is_equation and not task.is_formula and "/" in show(task.relation):
        left, right = task.relation.sides
        found = zeros(collected(quotient(left - right)[0]), task.letter)
        if found != task.roots and (done := task.from_roots(found, "")):
            yield Slip(done.answer, done.calculation, "Clears the fractions and does not check")


@mistake(
    "Adds each line in long division, or uses the wrong sign in synthetic division",
    "Subtract each product from the line above. To divide by x + 2 synthetically, use -2.",
    id="polynomials.adds_lines",
    prior=0.8,
    example=("Find the remainder when x^3 + 2x^2 - 5 is divided by x - 1", "-4"),
)
def adds_lines(task: PolynomialDivision) -> Iterator[Slip]:
    yield task.giving(*divided(task.top, task.bottom, add), "Adding each product")


@mistake(
    "Leaves no place for a missing power when dividing polynomials",
    "Write a 0 for every missing power, so that like terms stay in their columns.",
    id="polynomials.missing_power",
    prior=0.65,
    example=("Find the remainder when x^3 + 5x - 7 is divided by x - 2", "7"),
)
def missing_power(task: PolynomialDivision) -> Iterator[Slip]:
    present = [size for size in task.top if size]
    if len(task.bottom) <= len(present) < len(task.top):
        yield task.giving(*divided(present, task.bottom), "Closing up the gap")


@mistake(
    "Mishandles the remainder of a polynomial division",
    "The remainder is what is left after the last subtraction, with its own sign.",
    id="polynomials.remainder",
    prior=0.6,
    variants={"dropped": 0.7, "constant": 0.75, "added": 0.8},
    example=("Find the remainder when x^2 + 5x + 9 is divided by x + 2", "-3"),
)
def remainder(task: PolynomialDivision) -> Iterator[Slip]:
    whole, rest = divided(task.top, task.bottom)
    if rest:
        yield task.giving(whole, [-size for size in rest], "Subtracting the last line upside down")
        yield task.giving(whole, [], "Dropping the remainder", "dropped")
    last = task.top[-1]
    yield task.giving(whole, [last], "Bringing the constant straight down", "constant")
    yield task.giving(
        whole, [last + whole[-1] * task.bottom[-1]], "Adding the last product", "added"
    )


@mistake(
    "Does not subtract between the steps of a polynomial division",
    "After each step, multiply back and subtract. The next term comes from what is left.",
    id="polynomials.skips_subtraction",
    prior=0.55,
    variants={"sign": 0.9},
    example=("Divide x^2 + 7x + 10 by x + 2.", "x + 5", "x + 7"),
)
def skips_subtraction(task: PolynomialDivision) -> Iterator[Slip]:
    yield task.giving(
        *divided(task.top, task.bottom, lambda above, _: above), "Dividing term by term"
    )
    whole, rest = divided(task.top, task.bottom)
    if whole[1:]:
        yield task.giving([*whole[:-1], -whole[-1]], rest, "A sign slip in the last step", "sign")
