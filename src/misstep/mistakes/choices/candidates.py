"""Picking a number that stands out in a condition, without testing it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from misstep.maths import Polynomial, Quantity, Var, show, variables
from misstep.maths.solving import roots
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.clause import Clause
from misstep.tasks.select import Select
from misstep.tasks.terms import terms_of


def _plain(task: Select, test: str) -> list[Clause]:
    """Its clauses with that test, where they are made on the option itself."""
    found = [c for c in task.clauses if c.test == test and not (c.negated or c.measure or c.on)]
    return [] if task.negated else found


def _to_divide(task: Select) -> list[Quantity]:
    return [arg for c in _plain(task, "factor") for arg in c.args if isinstance(arg, Quantity)]


@mistake(
    "Takes a factor of one term for a factor of the whole expression",
    "A factor of an expression has to divide every one of its terms.",
    id="conditions.factor_of_one_term",
    prior=0.6,
    example=("Which of these is a factor of 10w + 15?", "5", "10"),
)
def factor_of_one_term(task: Select) -> Iterator[Slip]:
    for whole in (each.expr for each in _to_divide(task) if variables(each.expr)):
        sizes = [abs(term.size) for term in terms_of(whole)]
        # With no number to take out, the factor that is wanted is a bracket.
        for size in sizes if len(sizes) > 1 and gcd(*(s.numerator for s in sizes)) > 1 else ():
            yield Slip(size, note=f"{size} divides one term of {show(whole)}")


@mistake(
    "Gives a factor the sign of its root",
    "A factor is zero at its root, so a root of 2 belongs to x - 2. Multiply out to check.",
    id="conditions.factor_with_root_sign",
    prior=0.8,
    example=("Which of these is a factor of w^2 + 2w - 35?", "w + 7", "w - 7"),
)
def factor_with_root_sign(task: Select) -> Iterator[Slip]:
    for whole in (each.expr for each in _to_divide(task) if len(variables(each.expr)) == 1):
        (letter,) = variables(whole)
        for root in (r for r in roots(whole, letter) if r and isinstance(r, Fraction)):
            wrong = Polynomial.of(Var(letter)) * root.denominator + root.numerator
            note = f"{show(whole)} is 0 at {letter} = {root}, giving {show(wrong.to_expr())}"
            yield Slip(wrong.to_expr(), note=note)


@mistake(
    "Gives one of the numbers, or a multiple of them, as their common factor",
    "A common factor divides exactly into each of the numbers, so test it on them all.",
    id="conditions.number_for_factor",
    prior=0.55,
    variants={"multiple": 0.9},
    example=("Which of these is a common factor of 8 and 20?", "4", "8"),
)
def number_for_factor(task: Select) -> Iterator[Slip]:
    sizes = [int(size) for each in _to_divide(task) if (size := exact(each.expr)) and not size % 1]
    if len(sizes) > 1:
        yield from (Slip(size, note=f"{size} is a factor of itself") for size in sizes)
        yield Slip(lcm(*sizes), note="Finds their lowest common multiple", variant="multiple")


@mistake(
    "Goes past the first number that meets the condition",
    "That meets the condition, but so does a smaller number. List them in order.",
    id="conditions.goes_past_the_first",
    prior=0.5,
    example=("What is the smallest square number greater than 50?", "64", "81"),
)
def goes_past_the_first(task: Select) -> Iterator[Slip]:
    if task.best == "least" and not task.by and _plain(task, "greater"):
        yield Slip(rest=replace(task, best=""))


@mistake(
    "Takes the index of a square or a cube for an example of one",
    "The 2 or the 3 counts how many equal numbers are multiplied together.",
    id="conditions.index_for_power",
    prior=0.4,
    variants={"square": 0.5},
    example=("Which of these is a cube number?", "27", "3"),
)
def index_for_power(task: Select) -> Iterator[Slip]:
    for test, index in (("square", 2), ("cube", 3)):
        if _plain(task, test) and len(task.clauses) == 1:
            yield Slip(index, note=f"A {test} is written with a small {index}", variant=test)
