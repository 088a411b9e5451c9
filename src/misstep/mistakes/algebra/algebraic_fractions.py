"""Cancelling, adding, multiplying and dividing fractions that have letters."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Expr, beside, fraction, num, show
from misstep.mistakes import Slip, mistake
from misstep.tasks.term_factors import cancelled, factorised, single_fraction
from misstep.tasks.term_steps import UNFINISHED, Cancelling, TwoFractions, side_by_side
from misstep.tasks.terms import (
    ONE,
    Term,
    Terms,
    addends,
    collected,
    common_factor,
    is_sum,
    negated,
    product,
    term_of,
    terms_of,
    times,
    total,
    usual_order,
    written,
)


def _over(top: Terms, bottom: Terms) -> Expr:
    """What is left of a fraction. Where nothing is, a student writes 1."""
    above, below = (written(collected(side) or [ONE]) for side in (top, bottom))
    return above if below == num(1) else fraction(above, below)


@mistake(
    "Cancels terms instead of factors",
    "Only a factor of the whole top and the whole bottom can be cancelled. Factorise first.",
    id="algebraic_fractions.cancels_terms",
    prior=0.45,
    variants={"number": 0.6, "letter": 0.35, "tidied": 1.5, "columns": 0.7},
    example=("Simplify (x^2 + 5x + 6)/(x^2 + 3x + 2)", "(5x + 6)/(3x + 2)"),
)
def cancels_terms(step: Cancelling) -> Iterator[Slip]:
    top, bottom = step.top, step.bottom
    if shared := set(top) & set(bottom):
        left = _over(*([term for term in side if term not in shared] for side in (top, bottom)))
        yield step.gives(left)
        yield step.gives(single_fraction(left), "tidied")
    elif abs(top[-1]) == abs(bottom[-1]) and len(top) > 1 < len(bottom):
        yield step.gives(single_fraction(_over(top[:-1], bottom[:-1])), "tidied")
    if len(top) == len(bottom) == 2:
        commons = [common_factor(column) for column in zip(top, bottom, strict=True)]
        sides = (
            [t / Term(k.size) for t, k in zip(side, commons, strict=True)] for side in (top, bottom)
        )
        yield step.gives(_over(*sides), "columns")
    for at, variant in (-1, "number"), (0, "letter"):
        common = common_factor([top[at], bottom[at]])
        if common != ONE and top[at] != bottom[at]:
            above, below = list(top), list(bottom)
            above[at], below[at] = top[at] / common, bottom[at] / common
            yield step.gives(_over(above, below), variant)


@mistake(
    "Divides term by term",
    "The whole top is divided by the whole bottom. Factorise, and then cancel a common bracket.",
    id="algebraic_fractions.term_by_term",
    prior=0.7,
    variants={"ends": 0.9, "middle": 0.7, "all": 0.6},
    example=("Simplify (x^2 - 25)/(x + 5)", "x + 5"),
)
def term_by_term(step: Cancelling) -> Iterator[Slip]:
    top, bottom = step.top, step.bottom
    if len(bottom) > 1 and len(top) > 1 and top[0].degree > bottom[0].degree >= bottom[-1].degree:
        first, last = top[0] / bottom[0], top[-1] / bottom[-1]
        yield step.gives([first, -last])
        yield step.gives([first, last], "ends")
        if len(top) == 3 and top[1].letters == bottom[0].letters:
            yield step.gives([first, top[1] / bottom[0]], "middle")
            yield step.gives([first, top[1] / bottom[0], last], "all")
    elif len(top) == len(bottom) > 1:
        yield step.gives([top[-1] / bottom[-1]], "ends")
        if [term.letters for term in top] == [term.letters for term in bottom]:
            yield step.gives([a / b for a, b in zip(top, bottom, strict=True)], "all")


@mistake(
    "Subtracts the denominator instead of dividing by it",
    "A fraction bar means divide. Factorise the top and the bottom, and cancel a common factor.",
    id="algebraic_fractions.subtracts_the_bottom",
    prior=0.3,
    example=("Simplify (3x + 12)/(x + 4)", "2x + 8"),
)
def subtracts_the_bottom(step: Cancelling) -> Iterator[Slip]:
    if len(step.bottom) > 1 and step.top[0].degree >= step.bottom[0].degree:
        left = collected([*step.top, *(-term for term in step.bottom)])
        if left and left[0].size > 0:
            yield step.gives(left)


@mistake(
    "Divides only one term of the numerator",
    "The denominator divides every term of the numerator.",
    id="algebraic_fractions.divides_one_term",
    prior=0.7,
    variants={"last": 0.55, "vanishes": 0.8, "number": 0.6},
    example=("Simplify (8x + 12)/4", "2x + 12"),
)
def divides_one_term(step: Cancelling) -> Iterator[Slip]:
    if len(step.bottom) == 1:
        top, (by,) = step.top, step.bottom
        yield step.gives([top[0] / by, *top[1:]])
        yield step.gives([*top[:-1], top[-1] / by], "last")
        if by in map(abs, top):
            yield step.gives([term / by for term in top if abs(term) != by], "vanishes")
        if by.letters:
            yield step.gives([term / Term(by.size) for term in top], "number")


@mistake(
    "Factorises with the wrong signs, or keeps the wrong bracket, before cancelling",
    "Multiply your brackets out to check them, and cancel only the one that is above and below.",
    id="algebraic_fractions.wrong_bracket",
    prior=0.72,
    variants={"cancelled": 0.5, "upside down": 0.15, "no top": 0.7},
    example=("Simplify (x^2 + x - 12)/(x - 3)", "x - 4"),
)
def wrong_bracket(step: Cancelling) -> Iterator[Slip]:
    top, bottom = cancelled(step.expr)
    gone = [row for row in factorised(step.top).brackets if row not in top.brackets]
    if gone:
        above, below = (
            product(side.outside, *([*row[:-1], -row[-1]] for row in side.brackets))
            for side in (top, bottom)
        )
        yield step.gives(above if below == num(1) else fraction(above, below))
        yield step.gives(_over(times([top.outside], gone[0]), bottom.terms), "cancelled")
        turned = bottom.expr if top.expr == num(1) else fraction(bottom.expr, top.expr)
        yield step.gives(
            turned, "no top" if bottom.brackets and not top.brackets else "upside down"
        )
        if not top.brackets and not bottom.brackets:
            yield step.gives(-(top.outside / bottom.outside))


@mistake(
    "Cancels a bracket that is not a factor",
    "Multiply your brackets out before you cancel: they must give the middle term too.",
    id="algebraic_fractions.false_factor",
    prior=0.45,
    example=("Simplify, if possible: (x + 2)/(x^2 + 3x + 8)", "1/(x + 4)"),
)
def false_factor(step: Cancelling) -> Iterator[Slip]:
    top, bottom = step.top, step.bottom
    if (len(top), len(bottom)) == (2, 3) and bottom[0].degree == 2 * top[0].degree > 0:
        other = [bottom[0] / top[0], bottom[-1] / top[-1]]
        if all(term.size.denominator == 1 and term.degree >= 0 for term in other):
            slip = step.gives(_over([], other))
            false = f"{show(written(bottom))} is taken as {show(product(ONE, top, other))}"
            yield replace(slip, note=f"{false}, so {slip.note}")


def _tidy(expr: Expr) -> Expr:
    terms = terms_of(expr)
    return written(usual_order(collected(terms))) if terms else expr


def _bar(top: Expr, bottom: Expr) -> Expr:
    """Multiplied out above, and below unless there are brackets to keep."""
    return fraction(_tidy(top), _tidy(bottom) if term_of(bottom) or is_sum(bottom) else bottom)


def _joined(step: TwoFractions, left: Expr, right: Expr) -> Expr:
    return left + right if step.op == "+" else left - right


def _common(step: TwoFractions) -> tuple[Expr, Expr, Expr]:
    """The lowest common denominator, and what each fraction is scaled by to reach it."""
    second, first = (side.expr for side in cancelled(fraction(step.b, step.d)))
    is_front = term_of(first) is not None
    return beside(first, step.b) if is_front else beside(step.b, first), first, second


@mistake(
    "Adds or subtracts the denominators as well as the numerators",
    "Write both fractions over a common denominator, and then combine only the numerators.",
    id="algebraic_fractions.straight_across",
    prior=0.75,
    example=("Simplify 2/x + 5/y", "7/(x + y)"),
)
def straight_across(step: TwoFractions) -> Iterator[Slip]:
    if step.op in "+-" and _tidy(bottom := _joined(step, step.b, step.d)) != num(0):
        yield step.gives(_bar(_joined(step, step.a, step.c), bottom))


@mistake(
    "Changes the denominators but not the numerators",
    "Whatever multiplies a fraction's denominator has to multiply its own numerator too.",
    id="algebraic_fractions.numerators_unscaled",
    prior=0.65,
    variants={"crossed": 0.6},
    example=("Simplify 2/x + 5/y", "7/(xy)"),
)
def numerators_unscaled(step: TwoFractions) -> Iterator[Slip]:
    if step.op in "+-":
        bottom, first, second = _common(step)
        yield step.gives(_bar(_joined(step, step.a, step.c), bottom))
        crossed = _joined(step, beside(step.a, second), beside(step.c, first))
        yield step.gives(_bar(crossed, bottom), "crossed")


@mistake(
    "Does not multiply or subtract the whole of a numerator",
    "Put each numerator in brackets: every term in it is multiplied, and every term is subtracted.",
    id="algebraic_fractions.part_of_numerator",
    prior=0.75,
    variants={"multiplied": 0.7},
    example=("Simplify (x + 1)/2 - (x + 4)/3", "(x + 11)/6"),
)
def part_of_numerator(step: TwoFractions) -> Iterator[Slip]:
    if step.op in "+-":
        bottom, first, second = _common(step)
        left, right = beside(first, step.a), beside(second, step.c)
        if step.op == "-":
            head, *rest = addends(_tidy(right))
            yield step.gives(_bar(total([left, negated(head), *rest]), bottom))
        tops = (_first_only(k, top) for k, top in ((first, step.a), (second, step.c)))
        yield step.gives(_bar(_joined(step, *tops), bottom), "multiplied")


def _first_only(one: Expr, other: Expr) -> Expr:
    k, bracket = (one, other) if is_sum(other) else (other, one)
    head, *rest = addends(bracket)
    return total([beside(k, head), *rest])


@mistake(
    "Confuses the methods for adding and for multiplying fractions",
    "To multiply, multiply the tops and the bottoms. To add, find a common denominator first.",
    id="algebraic_fractions.wrong_method",
    prior=0.3,
    variants={"tops": 1.1, "across": 1.2, "crossed": 1.3, "bottoms": 0.6, "kept": 2},
    example=("Simplify 2/x + 5/y", "10/(xy)"),
)
def wrong_method(step: TwoFractions) -> Iterator[Slip]:
    a, b, c, d = step.a, step.b, step.c, step.d
    top, bottom = side_by_side(a, c), side_by_side(b, d)
    if step.op in "+-":
        yield step.gives(_bar(top, bottom))
        yield step.gives(_bar(top, _joined(step, b, d)), "bottoms")
    elif step.op == "*" and num(1) not in (b, d):
        yield step.gives(_bar(beside(a, d) + beside(c, b), bottom))
        yield step.gives(_bar(a + c, bottom), "tops")
        yield step.gives(_bar(a + c, b + d), "across")
        yield step.gives(_bar(side_by_side(a, d), side_by_side(b, c)), "crossed")
        if b == d:
            yield step.gives(_bar(top, b), "kept")


@mistake(
    "Multiplies the denominator of a fraction by a whole number or term",
    "Write the whole one over 1. It multiplies the numerator, and the denominator stays the same.",
    id="algebraic_fractions.scales_the_bottom",
    prior=0.7,
    example=("Simplify 5/x × 4", "5/(4x)"),
)
def scales_the_bottom(step: TwoFractions) -> Iterator[Slip]:
    if step.op == "*" and num(1) in (step.b, step.d):
        whole, top = (step.a, step.c) if step.b == num(1) else (step.c, step.a)
        bottom = side_by_side(whole, side_by_side(step.b, step.d))
        yield step.gives(_bar(top, bottom))
        yield step.gives(_bar(side_by_side(whole, top), bottom), "both")


@mistake(
    "Turns the wrong fraction upside down, or none",
    "To divide by a fraction, keep the first and multiply by the second turned upside down.",
    id="algebraic_fractions.wrong_reciprocal",
    prior=0.65,
    variants={"first": 0.9, "both": 0.5},
    example=("Simplify 2/x ÷ 5/y", "10/(xy)"),
)
def wrong_reciprocal(step: TwoFractions) -> Iterator[Slip]:
    a, b, c, d = step.a, step.b, step.c, step.d
    if step.op == "÷":
        for variant, tops, bottoms in (
            ("", (a, c), (b, d)),
            ("first", (b, c), (a, d)),
            ("both", (b, d), (a, c)),
        ):
            yield step.gives(_bar(side_by_side(*tops), side_by_side(*bottoms)), variant)


@mistake(
    "Stops before the fraction is in its lowest terms",
    "Factorise the top and the bottom, and cancel every factor that they share.",
    id="algebraic_fractions.not_cancelled",
    prior=0.2,
    example=("Simplify fully 3/x × x^2/6", "3x^2/(6x)"),
)
def not_cancelled(step: TwoFractions) -> Iterator[Slip]:
    a, b, c, d = step.a, step.b, *((step.d, step.c) if step.op == "÷" else (step.c, step.d))
    top = _joined(step, beside(a, d), beside(c, b)) if step.op in "+-" else beside(a, c)
    yield step.gives(_bar(top, side_by_side(b, d)), UNFINISHED)
