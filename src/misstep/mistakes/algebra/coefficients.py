"""Reading numbers off an expression."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Op, Var, beside, fraction, show, variables
from misstep.mistakes import Slip, mistake
from misstep.tasks.coefficient import Coefficient
from misstep.tasks.term_factors import single_fraction
from misstep.tasks.terms import collected, descending, factors, is_sum, terms_of, written


@mistake(
    "Reads off the wrong number, or drops its sign",
    "Match each term with the one that has the same letters, and keep the sign in front of it.",
    id="coefficients.wrong_part",
    prior=0.2,
    variants={"sign": 3.6},
    example=("What is the coefficient of w in 9 - 4w?", "9"),
)
def wrong_part(task: Coefficient) -> Iterator[Slip]:
    right = task.solution
    if right and isinstance(right.answer, Fraction) and right.answer < 0:
        yield Slip(
            -right.answer, note=f"The minus sign of {right.answer} is dropped", variant="sign"
        )
    for blank in sorted(task.blanks) if isinstance(task.asks, Var) else ():
        yield Slip(rest=replace(task, asks=Var(blank)), note="Another of the numbers is read off")


@mistake(
    "Finds the other bracket by subtracting, or with the wrong sign",
    "The last terms of the two brackets multiply to give the last term. Expand to check.",
    id="factor_finding.wrong_partner",
    prior=0.7,
    variants={"subtracted": 0.95},
    example=("x^2 + 7x + 10 has the factor (x + 2). What is the other?", "(x + 5)", "(x + 8)"),
)
def wrong_partner(task: Coefficient) -> Iterator[Slip]:
    known = [part for part in factors(task.pattern) if not variables(part) & task.blanks]
    if len(known) != 1 or not is_sum(known[0]) or not task.solution:
        return
    whole, end = (descending(collected(terms_of(each)))[-1] for each in (task.expr, known[0]))
    *first, last = terms_of(single_fraction(fraction(task.expr, known[0])))
    for variant, wrong, note in (
        ("", -last, f"{show(last.expr())} is given the other sign"),
        ("subtracted", last.sized(whole.size - end.size), "The last terms are subtracted"),
    ):
        answer = beside(known[0], written([*first, wrong]))
        yield from filter(None, [task.read_off(Slip(answer, None, note, variant))])


@mistake(
    "Confuses the sum and the product of the numbers that factorise a quadratic",
    "The two numbers multiply to give the last term, and add to give the middle one.",
    id="factor_finding.sum_or_product",
    prior=0.75,
    variants={"sign": 0.7},
    example=("If x^2 + 9x + 20 ≡ (x + a)(x + b), what is the value of ab?", "9"),
)
def sum_or_product(task: Coefficient) -> Iterator[Slip]:
    match task.asks:
        case Op("+" | "*" | "·" as op, (Var() as a, Var() as b)) if task.rewrite.factorising:
            other = a * b if op == "+" else a + b
            yield Slip(rest=replace(task, asks=other), note=f"It is taken as {show(other)}")
            yield Slip(
                rest=replace(task, asks=-other),
                note=f"It is taken as {show(-other)}",
                variant="sign",
            )
