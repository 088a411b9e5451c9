"""Dividing polynomials, and finding their zeros."""

from collections.abc import Iterator
from operator import add

from misstep.maths import show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.polynomial_division import PolynomialDivision, divided
from misstep.tasks.solve import Solve
from misstep.tasks.tidying import closed


@mistake(
    "Reads zeros from the factors of a polynomial without changing their signs",
    "A factor x - a gives the zero a, and a factor x + a gives -a. Check each zero in the "
    "equation.",
    id="polynomials.zero_signs",
    prior=0.7,
    variants={"one": 0.7},
    example=("Solve x^3 - 2x^2 - 5x + 6 = 0", "x = 2 or x = -1 or x = -3"),
)
def zero_signs(task: Solve) -> Iterator[Slip]:
    roots = task.roots if task.is_equation and not task.is_formula else None
    if roots and roots[2:]:
        turned = [closed(-x) for x in roots]
        ways = {
            "": (turned, "Changes every sign"),
            "one": ([turned[0], *roots[1:]], f"Changes the sign of {show(roots[0])}"),
        }
        for variant, (wrong, how) in ways.items():
            if done := task.from_roots([*dict.fromkeys(wrong)], how):
                yield Slip(done.answer, done.calculation, how, variant)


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
    "Mishandles the remainder of a polynomial division",
    "The remainder is what is left after the last subtraction, with its own sign.",
    id="polynomials.remainder",
    prior=0.6,
    variants={"dropped": 0.7, "added": 0.8},
    example=("Find the remainder when x^2 + 5x + 9 is divided by x + 2", "-3"),
)
def remainder(task: PolynomialDivision) -> Iterator[Slip]:
    whole, rest = divided(task.top, task.bottom)
    if rest:
        yield task.giving(whole, [-size for size in rest], "Subtracting the last line upside down")
        yield task.giving(whole, [], "Dropping the remainder", "dropped")
    last = task.top[-1]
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
