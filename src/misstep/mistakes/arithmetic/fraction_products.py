"""Multiplying and dividing fractions, and finding a fraction of an amount."""

import math
from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Op, fraction, mixed, num
from misstep.mistakes import mistake
from misstep.mistakes.arithmetic.fractions import both_fractions, parts_of
from misstep.tasks import Slip, Step
from misstep.tasks.calculation import Product, Quotient

mistake(
    "fraction_products.scales_both_parts",
    "m/n*k -> (m*k)/(n*k); k*(m/n) -> (k*m)/(k*n)",
    on=Product,
    misconception="Multiplies both the numerator and the denominator by the whole number",
    feedback="That gives an equivalent fraction. Only the number of parts is multiplied.",
    prior=0.7,
    example=("Work out 2/7 × 3", "6/21"),
)
mistake(
    "fraction_products.scales_denominator",
    "m/n*k -> m/(n*k); k*(m/n) -> m/(k*n) | (k*n)/m",
    on=Product,
    misconception="Multiplies the denominator by the whole number, in place of the numerator",
    feedback="The parts stay the same size, and there are more of them. Multiply the numerator.",
    prior=0.5,
    variants={"2": 0.4},
    example=("Work out 2/7 × 3", "2/21"),
)
mistake(
    "fraction_products.adds_to_numerator",
    "m/n*k -> (m + k)/n | k + m/n; k*(m/n) -> (k + m)/n | k + m/n",
    on=Product,
    misconception="Adds the whole number to the fraction, or to its numerator",
    feedback="You need that many lots of the fraction, so multiply its numerator.",
    prior=0.36,
    variants={"2": 1.3},
    example=("Work out 2/11 × 4", "6/11"),
)
mistake(
    "fraction_products.cross_multiplies",
    "k/m*(p/q) -> (k*q)/(m*p) | (m*p)/(k*q)",
    on=Product,
    misconception="Cross-multiplies, or turns a fraction over, when multiplying fractions",
    feedback="Nothing is turned over in a multiplication: top times top, and bottom times bottom.",
    prior=0.5,
    variants={"2": 0.6},
    example=("Work out 2/5 × 3/7", "14/15"),
)
mistake(
    "fraction_products.adds_parts",
    "k/m*(p/q) -> (k*p)/(m + q) | (k + p)/(m + q) | (k + p)/(m*q)",
    on=Product,
    misconception="Adds the numerators or the denominators when multiplying fractions",
    feedback="Multiply the numerators together, and multiply the denominators together.",
    prior=0.45,
    variants={"2": 0.85, "3": 0.6},
    example=("Work out 2/5 × 3/7", "5/12"),
)


@mistake(
    "Keeps a common denominator when multiplying or dividing fractions",
    "A denominator stays only in a sum or a difference. Here it has to be worked on too.",
    id="fraction_products.keeps_common_denominator",
    prior=0.8,
    variants={"converted": 0.65, "larger": 0.2, "remainder": 0.66, "inverted": 0.3, "wholes": 0.15},
    example=("Work out 2/7 × 3/7", "6/7"),
)
def keeps_common_denominator(step: Step) -> Iterator[Slip]:
    if step.op not in ("*", "÷") or not (pair := both_fractions(step)) or step.result <= 0:
        return
    x, y = pair
    common = math.lcm(x.bottom, y.bottom)
    a, b = x.improper * common // x.bottom, y.improper * common // y.bottom
    variant = "larger" if x.whole or y.whole else "converted" * (x.bottom != y.bottom)
    if step.op == "*":
        yield Slip(None, fraction(num(a) * b, common), variant=variant)
        if variant:
            wrong = fraction(num(x.improper) * y.improper, max(x.bottom, y.bottom))
            yield Slip(None, wrong, variant="larger")
        return
    b, a = sorted((a, b))
    if a % b:
        note = f"Over {common}, with {a} ÷ {b} taken as {a // b}"
        yield Slip(fraction(a // b, common), note=note, variant="remainder" if variant else "")
        note = f"Over {common}, with {a} ÷ {b} = {a // b} r {a % b} read as wholes and parts"
        yield Slip(mixed(a // b, a % b, common), note=note, variant="wholes")
    else:
        yield Slip(None, fraction(num(a) / b, common), variant=variant)
    if x.bottom == y.improper:
        yield Slip(None, fraction(num(x.improper) * y.bottom, x.bottom), variant="inverted")


@mistake(
    "Divides across, larger by smaller, and drops the remainders",
    "To divide by a fraction, multiply by its reciprocal. Then nothing is left over.",
    id="fraction_products.divides_across",
    prior=0.51,
    variants={"tops": 0.25},
    example=("Work out 5/7 ÷ 2/3", "1"),
)
def divides_across(step: Quotient) -> Iterator[Slip]:
    if (pair := both_fractions(step)) and step.result > 0 and not pair[0].whole + pair[1].whole:
        (b, a), (d, c) = (
            sorted(row) for row in zip(*((p.improper, p.bottom) for p in pair), strict=True)
        )
        note = f"With {a} ÷ {b} taken as {a // b}, and {c} ÷ {d} as {c // d}"
        yield Slip(Fraction(a // b, c // d), note=note)
        if a % b == 0 and c % d:
            yield Slip(
                calculation=fraction(num(a) / b, d),
                variant="tops",
                misconception="Divides the numerators and keeps one of the denominators",
            )


@mistake(
    "Multiplies or divides the wholes and the fractions of mixed numbers separately",
    "Write each mixed number as an improper fraction first.",
    id="fraction_products.mixed_parts_apart",
    prior=0.8,
    example=("Work out 2 1/2 × 3 1/3", "8 1/3", "6 1/6"),
)
def mixed_parts_apart(step: Step) -> Iterator[Expr]:
    if step.op in ("*", "÷") and (pair := both_fractions(step)) and pair[0].whole + pair[1].whole:
        x, y = pair
        top, bottom = (y.top, y.bottom) if step.op == "*" else (y.bottom, y.top)
        part = fraction(num(x.top) * top, num(x.bottom) * bottom)
        if x.whole and y.whole:
            yield step.on(x.whole, y.whole) + part
        else:
            yield x.whole + y.whole + part


mistake(
    "fraction_products.one_part_scaled",
    "mixed(p, m, n)*k -> p*k + m/n | p + (m*k)/n | p*k + (m*k)/(n*k);"
    "k*mixed(p, m, n) -> k*p + m/n | p + (k*m)/n | k*p + (k*m)/(k*n)",
    on=Product,
    misconception="Multiplies only one part of a mixed number",
    feedback="Both the whole number and the fraction have to be made that many times as big.",
    prior=0.6,
    variants={"2": 0.7, "3": 0.7},
    example=("Work out 2 1/7 × 3", "6 3/7", "6 1/7"),
)
mistake(
    "fraction_products.one_part_shared",
    "mixed(p, m, n) ÷ k -> p ÷ k + m/n | p + m/n ÷ k",
    on=Quotient,
    misconception="Divides only one part of a mixed number",
    feedback="Both the whole number and the fraction have to be divided.",
    prior=0.65,
    example=("Work out 6 3/7 ÷ 3", "2 1/7", "2 3/7"),
)


mistake(
    "fraction_products.improper_muddled",
    "mixed(p, m, n) -> [p + m]/n | [p*m]/n",
    on=Step,
    misconception="Turns a mixed number into an improper fraction wrongly",
    feedback="Multiply the whole number by the denominator, and then add the numerator.",
    prior=0.22,
    variants={"2": 0.7},
    example=("Work out 2 1/4 × 3/5", "27/20", "9/20"),
)


def _turned(step: Quotient, first: bool, second: bool) -> Iterator[Expr]:
    """The product of the two numbers, with either or both of them upside down."""
    x, y = parts_of(step.left), parts_of(step.right)
    if x and y and x.bottom * y.bottom > 1 and step.a and step.drilled:
        pairs = (
            (x.improper, x.bottom)[:: -1 if first else 1],
            (y.improper, y.bottom)[:: -1 if second else 1],
        )
        top, bottom = (
            num(a * b) if 1 in (a, b) else num(a) * b for a, b in zip(*pairs, strict=True)
        )
        yield (
            fraction(top, bottom)
            if step.result > 0
            else Op("*", (fraction(*pairs[0]), fraction(*pairs[1])))
        )


@mistake(
    "Multiplies without turning the divisor upside down",
    "Dividing by a number is the same as multiplying by its reciprocal.",
    id="fraction_products.no_reciprocal",
    prior=0.75,
    example=("Work out 2/5 ÷ 3/7", "6/35"),
)
def no_reciprocal(step: Quotient) -> Iterator[Slip]:
    for wrong in _turned(step, False, False):
        yield Slip(None, wrong, "Multiplying as they stand")


@mistake(
    "Turns over the first number in a division, in place of the second",
    "Keep the first number as it is, and multiply by the reciprocal of the second.",
    id="fraction_products.inverts_first",
    prior=0.6,
    example=("Work out 2/5 ÷ 3/7", "15/14"),
)
def inverts_first(step: Quotient) -> Iterator[Slip]:
    for wrong in _turned(step, True, False):
        yield Slip(None, wrong, "Turning over the first number")


@mistake(
    "Turns over both numbers in a division",
    "Only the number that you divide by is turned over.",
    id="fraction_products.inverts_both",
    prior=0.33,
    example=("Work out 2/5 ÷ 3/7", "35/6"),
)
def inverts_both(step: Quotient) -> Iterator[Slip]:
    for wrong in _turned(step, True, True):
        yield Slip(None, wrong, "Turning over both numbers")


mistake(
    "fraction_products.divides_denominator",
    "m/n ÷ k -> (m ÷ k)/(n ÷ k) | m/(n ÷ k)",
    on=Quotient,
    when=lambda m, n, k: n % k == m % k == 0,
    misconception="Divides the denominator by the whole number",
    feedback="Dividing makes the fraction smaller: divide the top, or else multiply the bottom.",
    prior=0.8,
    variants={"2": 0.95},
    example=("Work out 8/12 ÷ 4", "2/3"),
)
mistake(
    "fraction_products.scales_both_to_divide",
    "m/n ÷ k -> (m*k)/(n*k)",
    on=Quotient,
    misconception="Multiplies both parts of a fraction by the whole number that divides it",
    feedback="That gives an equivalent fraction. To divide, multiply only the denominator.",
    prior=0.35,
    example=("Work out 2/7 ÷ 3", "6/21"),
)
mistake(
    "fraction_products.divides_twice",
    "m/n ÷ k -> (m ÷ k)/(n*k)",
    on=Quotient,
    when=lambda m, k: m % k == 0,
    misconception="Divides the numerator and also multiplies the denominator",
    feedback="Each of those divides the fraction, so do only one of them.",
    prior=0.55,
    example=("Work out 8/11 ÷ 4", "2/44"),
)
mistake(
    "fraction_products.half_of_the_divisor",
    "k ÷ (m/n) -> k*n | k ÷ m",
    on=Quotient,
    when=lambda m: m > 1,
    misconception="Uses only one part of the fraction that it divides by",
    feedback="Multiply by the denominator and also divide by the numerator.",
    prior=0.52,
    variants={"2": 0.6},
    example=("Work out 12 ÷ 3/4", "48"),
)

mistake(
    "fractions_of_amounts.one_part_only",
    "of(m/n, a) -> a ÷ n",
    on=Product,
    when=lambda m: m > 1,
    misconception="Finds one part of the amount and stops",
    feedback="That is one of the equal parts. Multiply it by the numerator.",
    prior=0.75,
    example=("Work out 3/5 of 40", "8"),
)
mistake(
    "fractions_of_amounts.share_upside_down",
    "of(m/n, a) -> a ÷ m*n",
    on=Product,
    misconception="Divides the amount by the numerator and multiplies by the denominator",
    feedback="Divide by the denominator to find one part, then multiply by the numerator.",
    prior=0.5,
    example=("Work out 2/5 of 40", "100"),
)
mistake(
    "fractions_of_amounts.numerator_only",
    "of(m/n, a) -> a ÷ m | a*m",
    on=Product,
    when=lambda m: m > 1,
    misconception="Uses only the numerator to find a fraction of an amount",
    feedback="Split the amount into as many parts as the denominator says, and take some of them.",
    prior=0.36,
    variants={"2": 0.8},
    example=("Work out 2/5 of 40", "20"),
)
mistake(
    "fractions_of_amounts.other_part",
    "of(m/n, a) -> of([n - m]/n, a)",
    on=Product,
    when=lambda m, n: m < n,
    misconception="Finds the part that is left over, not the fraction asked for",
    feedback="That is the rest of the amount. The numerator says how many parts to take.",
    prior=0.25,
    example=("Work out 2/5 of 40", "24"),
)
mistake(
    "fractions_of_amounts.misuses_denominator",
    "of(1/n, a) -> a - n | n*1",
    on=Product,
    when=lambda a, n: a > n,
    misconception="Subtracts the denominator from the amount, or gives it as the answer",
    feedback="The denominator says how many equal parts to divide the amount into.",
    prior=0.4,
    variants={"2": 0.7},
    example=("Work out 1/4 of 28", "24"),
)


mistake(
    "fractions_of_amounts.changes_by_the_fraction",
    "a ± of(m/n, a) -> a ± m/n | a ± n",
    misconception="Adds or subtracts the fraction itself, and not that fraction of the amount",
    feedback="Find the fraction of the amount first. That is how much it changes by.",
    prior=0.6,
    example=("Increase 30 by 1/5", "36", "35"),
)
