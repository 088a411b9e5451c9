"""Multiplying and dividing with fractions and mixed numbers."""

from collections.abc import Iterator
from math import lcm

from misstep.maths import Op, num
from misstep.mistakes import Slip, Step, exact, mistake
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.topics.arithmetic.fractions import FORMS, Parts, operands, over
from misstep.mistakes.topics.arithmetic.fractions_of_amounts import share_of


def _two_fractions(step: Step, *ops: str) -> tuple[Parts, Parts] | None:
    pair = operands(step, *ops)
    if pair and 1 not in (pair[0].bottom, pair[1].bottom):
        return pair[0].improper, pair[1].improper
    return None


def _scaled(step: Step, *ops: str) -> tuple[Parts, int] | None:
    """A fraction and the integer that it is multiplied or divided by."""
    match operands(step, *ops):
        case a, Parts(k, 1):
            return a, k
        case Parts(k, 1), b if step.op != "÷":
            return b, k
    return None


@mistake(
    "Multiplies both the numerator and the denominator by the whole number",
    "Multiplying top and bottom gives an equivalent fraction. Only the numerator should be scaled.",
    prior=0.65,
    variants=FORMS,
    example=("Work out 2/7 × 3", "6/7", "6/21"),
)
def scales_both_parts(step: Step) -> Iterator[Slip]:
    if (scaled := _scaled(step, "*", "÷")) and step.last:
        a, k = scaled[0].improper, scaled[1]
        is_usual = step.op == "*" and not scaled[0].whole and not share_of(step)
        yield from over(step, num(a.top) * k, num(a.bottom) * k, variant="rarer" * (not is_usual))


@mistake(
    "Multiplies the denominator by the whole number, in place of the numerator",
    "More lots of a fraction means more parts of the same size, so it is the numerator that grows.",
    prior=0.4,
    variants=FORMS,
    example=("Work out 2/7 × 3", "6/7", "2/21"),
)
def scales_denominator(step: Step) -> Iterator[Slip]:
    if (scaled := _scaled(step, "*")) and not scaled[0].whole:
        a, k = scaled
        yield from over(step, a.top, num(a.bottom) * k)


@mistake(
    "Adds the whole number to the fraction, or to its numerator, in place of multiplying",
    "Multiply the numerator by the whole number: you need that many lots of the fraction.",
    prior=0.3,
    variants=FORMS,
    example=("Work out 2/11 × 4", "8/11", "6/11"),
)
def adds_to_numerator(step: Step) -> Iterator[Slip]:
    if (scaled := _scaled(step, "*")) and not scaled[0].whole and not share_of(step):
        a, k = scaled
        yield from over(step, num(a.top) + k, a.bottom)
        if k > 0 < a.top < a.bottom:
            yield from over(step, a.top, a.bottom, k)


@mistake(
    "Cross-multiplies when multiplying fractions",
    "To multiply fractions, multiply top by top and bottom by bottom. Nothing is turned over.",
    prior=0.45,
    variants=FORMS,
    example=("Work out 2/5 × 3/7", "6/35", "14/15"),
)
def cross_multiplies(step: Step) -> Iterator[Slip]:
    if pair := _two_fractions(step, "*", "of"):
        a, b = pair
        yield from over(step, num(a.top) * b.bottom, num(a.bottom) * b.top)


@mistake(
    "Keeps a common denominator when multiplying or dividing fractions",
    "A common denominator stays the same only when you add or subtract. Here it changes too.",
    prior=0.4,
    variants=FORMS,
    example=("Work out 2/7 × 3/7", "6/49", "6/7"),
)
def keeps_common_denominator(step: Step) -> Iterator[Slip]:
    if pair := _two_fractions(step, "*", "of", "÷"):
        common = lcm(pair[0].bottom, pair[1].bottom)
        x, y = step.a * common, step.b * common
        if step.op != "÷" and common <= 24:
            variant = "rarer" * (pair[0].bottom != pair[1].bottom)
            yield from over(step, num(x) * y, common, variant=variant)
        elif step.op == "÷" and x % y == 0:
            yield from over(step, num(x) / y, common)


@mistake(
    "Adds the numerators or the denominators when multiplying fractions",
    "Multiply the numerators together, and multiply the denominators together.",
    prior=0.3,
    variants=FORMS,
    example=("Work out 2/5 × 3/7", "6/35", "5/12"),
)
def adds_parts(step: Step) -> Iterator[Slip]:
    if pair := _two_fractions(step, "*", "of"):
        a, b = pair
        tops, bottoms = num(a.top) + b.top, num(a.bottom) + b.bottom
        yield from over(step, tops, bottoms)
        yield from over(step, tops, num(a.bottom) * b.bottom, variant="rarer")
        yield from over(step, num(a.top) * b.top, bottoms, variant="rarer")


@mistake(
    "Multiplies or divides the wholes and the fractions of mixed numbers separately",
    "Change each mixed number into an improper fraction before you multiply or divide.",
    prior=0.7,
    variants=FORMS,
    example=("Work out 2 1/2 × 3 1/3", "8 1/3", "6 1/6"),
)
def mixed_parts_apart(step: Step) -> Iterator[Slip]:
    if (pair := operands(step, "*", "÷")) and 1 not in (pair[0].bottom, pair[1].bottom):
        a, b = pair
        wholes = Op(step.op, (num(a.whole), num(b.whole))) if a.whole and b.whole else None
        if (a.whole or b.whole) and (wholes is None or is_tidy(exact(wholes), 0)):
            top, bottom = (b.top, b.bottom) if step.op == "*" else (b.bottom, b.top)
            whole = wholes or a.whole + b.whole
            yield from over(step, num(a.top) * top, num(a.bottom) * bottom, whole)
            if step.op == "÷":
                yield from over(step, num(a.top) * b.top, num(a.bottom) * b.bottom, whole, "rarer")


@mistake(
    "Multiplies or divides only one part of a mixed number",
    "Both the whole number and the fraction must be scaled. An improper fraction makes it easier.",
    prior=0.5,
    variants=FORMS,
    example=("Work out 2 1/7 × 3", "6 3/7", "6 1/7"),
)
def one_part_scaled(step: Step) -> Iterator[Slip]:
    if (scaled := _scaled(step, "*", "÷")) and scaled[0].whole:
        a, k = scaled
        wholes = Op(step.op, (num(a.whole), num(k)))
        if is_tidy(exact(wholes), 0):
            yield from over(step, a.top, a.bottom, wholes)
        yield Slip(calculation=a.whole + Op(step.op, (a.part, num(k))), variant="rarer")
        if step.op == "*":
            yield from over(step, num(a.top) * k, num(a.bottom) * k, wholes, "rarer")


@mistake(
    "Multiplies without turning the divisor upside down",
    "Dividing by a number is the same as multiplying by its reciprocal, so turn it over first.",
    prior=0.7,
    variants=FORMS,
    example=("Work out 2/5 ÷ 3/7", "14/15", "6/35"),
)
def no_reciprocal(step: Step) -> Iterator[Slip]:
    if pair := operands(step, "÷"):
        a, b = pair[0].improper, pair[1].improper
        yield from over(step, num(a.top) * b.top, num(a.bottom) * b.bottom)


@mistake(
    "Turns over the first number in a division, in place of the second",
    "Keep the first number as it is. It is the number you divide by that is turned over.",
    prior=0.5,
    variants=FORMS,
    example=("Work out 2/5 ÷ 3/7", "14/15", "15/14"),
)
def inverts_first(step: Step) -> Iterator[Slip]:
    if pair := operands(step, "÷"):
        a, b = pair[0].improper, pair[1].improper
        yield from over(step, num(a.bottom) * b.top, num(a.top) * b.bottom)


@mistake(
    "Turns over both numbers in a division",
    "Only the number that you divide by is turned over. The first number stays as it is.",
    prior=0.35,
    variants=FORMS,
    example=("Work out 2/5 ÷ 3/7", "14/15", "35/6"),
)
def inverts_both(step: Step) -> Iterator[Slip]:
    if pair := operands(step, "÷"):
        a, b = pair[0].improper, pair[1].improper
        variant = "rarer" * (1 in (a.bottom, b.bottom))
        yield from over(step, num(a.bottom) * b.bottom, num(a.top) * b.top, variant=variant)


@mistake(
    "Divides the denominator by the whole number",
    "Sharing a fraction makes it smaller. Divide the numerator, or else multiply the denominator.",
    prior=0.5,
    variants=FORMS,
    example=("Work out 8/12 ÷ 4", "2/12", "2/3"),
)
def divides_denominator(step: Step) -> Iterator[Slip]:
    if (scaled := _scaled(step, "÷")) and scaled[0].bottom % scaled[1] == 0:
        a, k = scaled[0].improper, scaled[1]
        if a.top % k == 0:
            yield from over(step, num(a.top) / k, num(a.bottom) / k)
        yield from over(step, a.top, num(a.bottom) / k)


@mistake(
    "Divides the numerator and also multiplies the denominator",
    "Either divide the numerator or multiply the denominator. Doing both divides twice.",
    prior=0.25,
    variants=FORMS,
    example=("Work out 8/11 ÷ 4", "2/11", "2/44"),
)
def divides_twice(step: Step) -> Iterator[Slip]:
    if (scaled := _scaled(step, "÷")) and scaled[0].improper.top % scaled[1] == 0:
        a, k = scaled[0].improper, scaled[1]
        yield from over(step, num(a.top) / k, num(a.bottom) * k)


@mistake(
    "Uses only one part of the fraction that it divides by",
    "To divide by a fraction, multiply by its denominator and divide by its numerator.",
    prior=0.25,
    example=("Work out 12 ÷ 3/4", "16", "48"),
)
def half_of_the_divisor(step: Step) -> Iterator[Slip]:
    match operands(step, "÷"):
        case Parts(k, 1), Parts(top, bottom, 0) if top > 1:
            yield Slip(calculation=num(k) * bottom)
            if k % top == 0:
                yield Slip(calculation=num(k) / top, variant="numerator")
