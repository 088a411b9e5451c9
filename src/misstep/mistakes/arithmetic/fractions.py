"""Adding and subtracting fractions and mixed numbers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from misstep.maths import Expr, Num, Op, fraction, num
from misstep.mistakes import mistake
from misstep.tasks import Slip, Step
from misstep.tasks.calculation import Sum


class Parts(NamedTuple):
    """A fraction, a mixed number or a whole number, as it is written."""

    whole: int
    top: int
    bottom: int

    @property
    def improper(self) -> int:
        """The numerator, once the whole is taken into it."""
        return self.whole * self.bottom + self.top


def parts_of(number: Expr) -> Parts | None:
    match number:
        case Num(whole, 0):
            return Parts(int(whole), 0, 1)
        case Op("/", (Num(top, 0), Num(bottom, 0))):
            return Parts(0, int(top), int(bottom))
        case Op("mixed", (Num(whole, 0), Num(top, 0), Num(bottom, 0))):
            return Parts(int(whole), int(top), int(bottom))
        case Op("neg", (Op("/") as inner,)) if size := parts_of(inner):
            return size._replace(top=-size.top)
    return None


def both_fractions(step: Step) -> tuple[Parts, Parts] | None:
    """The step's numbers, if each has a fraction in it."""
    if step.in_figures:
        return None
    x, y = parts_of(step.left), parts_of(step.right)
    return (x, y) if x and y and x.bottom > 1 < y.bottom else None


def _gap(step: Sum, a: int, b: int) -> Expr:
    """Students take the smaller from the larger, unless the question has negatives."""
    return step.on(*(sorted((a, b), reverse=True) if step.op == "-" and a > 0 else (a, b)))


def _with_wholes(step: Sum, x: Parts, y: Parts, part: Expr) -> Expr:
    if not x.whole and not y.whole:
        return part
    return (step.on(x.whole, y.whole) if x.whole and y.whole else x.whole + y.whole) + part


def _over(step: Sum, x: Parts, y: Parts, top: Expr, bottom: int | Expr) -> Expr:
    return _with_wholes(step, x, y, fraction(top, bottom))


@mistake(
    "Adds or subtracts the denominators as well as the numerators",
    "The denominator names the size of the parts. Make it the same, then work on the tops alone.",
    id="fractions.combines_denominators",
    prior=0.85,
    variants={"improper": 0.3, "vanishes": 0.4, "exchange": 0.6},
    example=("Work out 1/2 + 1/3", "2/5"),
)
def combines_denominators(step: Sum) -> Iterator[Slip]:
    if pair := both_fractions(step):
        x, y = pair
        if step.op == "-" and x.bottom == y.bottom:
            wrong = _with_wholes(step, x, y, _gap(step, x.top, y.top))
            if not x.whole:
                yield Slip(None, wrong, "With the denominators taken away to nothing", "vanishes")
            return
        bottom = _gap(step, x.bottom, y.bottom)
        is_short = step.op == "-" and x.whole > 0 and step.a % 1 < step.b % 1
        yield Slip(
            None, _over(step, x, y, _gap(step, x.top, y.top), bottom), "", "exchange" * is_short
        )
        if x.whole or y.whole:
            top = _gap(step, x.improper, y.improper)
            yield Slip(None, fraction(top, bottom), variant="improper")


@mistake(
    "Finds a common denominator but leaves the numerators as they were",
    "Whatever you multiply a denominator by, multiply its numerator by the same number.",
    id="fractions.numerators_not_scaled",
    prior=0.6,
    variants={"product": 0.4},
    example=("Work out 1/4 + 2/3", "3/12"),
)
def numerators_not_scaled(step: Sum) -> Iterator[Slip]:
    if (pair := both_fractions(step)) and pair[0].bottom != pair[1].bottom:
        x, y = pair
        top, common = _gap(step, x.top, y.top), math.lcm(x.bottom, y.bottom)
        yield Slip(None, _over(step, x, y, top, common))
        if common < x.bottom * y.bottom:
            yield Slip(None, _over(step, x, y, top, x.bottom * y.bottom), variant="product")


@mistake(
    "Combines the numerators and keeps one of the two denominators",
    "The parts are different sizes. Rewrite both fractions over one denominator first.",
    id="fractions.keeps_one_denominator",
    prior=0.33,
    variants={"smaller": 0.4},
    example=("Work out 1/4 + 2/5", "3/5"),
)
def keeps_one_denominator(step: Sum) -> Iterator[Slip]:
    if (pair := both_fractions(step)) and pair[0].bottom != pair[1].bottom:
        x, y = pair
        smaller, larger = sorted((x.bottom, y.bottom))
        for bottom, variant in ((larger, ""), (smaller, "smaller")):
            yield Slip(None, _over(step, x, y, _gap(step, x.top, y.top), bottom), variant=variant)


mistake(
    "fractions.multiplies_denominators",
    "k/m ± p/m -> (k ± p)/(m*m)",
    on=Sum,
    misconception="Combines the numerators and multiplies the denominators",
    feedback="The parts are already the same size, so the denominator stays as it is.",
    prior=0.25,
    example=("Work out 2/7 + 3/7", "5/49"),
)
mistake(
    "fractions.adds_denominators_to_subtract",
    "k/m - p/q -> (k - p)/(m + q) | (k + p)/(m + q); -(k/m) - p/q -> -((k + p)/(m + q))",
    on=Sum,
    misconception="Adds the denominators when subtracting fractions",
    feedback="Write both fractions over one denominator, keep it, and subtract the numerators.",
    prior=0.14,
    variants={"2": 0.6},
    example=("Work out 5/7 - 1/3", "4/10"),
)


@mistake(
    "Scales only one of the numerators to the common denominator",
    "Both fractions have to be rewritten. Scale each numerator as you scaled its denominator.",
    id="fractions.one_numerator_scaled",
    prior=0.18,
    example=("Work out 1/4 + 2/3", "5/12"),
)
def one_numerator_scaled(step: Sum) -> Iterator[Expr]:
    if pair := both_fractions(step):
        x, y = pair
        common = math.lcm(x.bottom, y.bottom)
        a, b = x.top * common // x.bottom, y.top * common // y.bottom
        if common not in (x.bottom, y.bottom):
            yield _over(step, x, y, _gap(step, a, y.top), common)
            yield _over(step, x, y, _gap(step, x.top, b), common)


@mistake(
    "Finds a common denominator and then adds the denominators too",
    "Once the parts are the same size, count them. The denominator does not change again.",
    id="fractions.adds_common_denominators",
    prior=0.36,
    example=("Work out 1/4 + 2/3", "11/24"),
)
def adds_common_denominators(step: Sum) -> Iterator[Expr]:
    if step.op == "+" and (pair := both_fractions(step)) and pair[0].bottom != pair[1].bottom:
        x, y = pair
        common = math.lcm(x.bottom, y.bottom)
        top = step.on(x.top * common // x.bottom, y.top * common // y.bottom)
        yield _over(step, x, y, top, num(common) + common)


@mistake(
    "Adds fractions when they should be subtracted, or the other way round",
    "Check the sign between the fractions before you combine the numerators.",
    id="fractions.wrong_sign",
    prior=0.4,
    variants={"subtracts": 0.35, "mixed": 0.5},
    example=("Work out 7/8 - 1/4", "9/8"),
)
def wrong_sign(step: Sum) -> Iterator[Slip]:
    if step.alone and step.drilled and (pair := both_fractions(step)):
        x, y = pair
        common = math.lcm(x.bottom, y.bottom)
        a, b = x.improper * common // x.bottom, y.improper * common // y.bottom
        if step.op == "+":
            yield Slip(None, fraction(num(max(a, b)) - min(a, b), common), variant="subtracts")
        else:
            wrong = step.left + step.right if x.whole else fraction(num(a) + b, common)
            yield Slip(None, wrong, variant="mixed" * bool(x.whole))


mistake(
    "fractions.adds_all_numerators",
    "k/l + m/n + p/q -> (k + m + p)/(l + n + q)",
    misconception="Adds several fractions without making their parts the same size",
    feedback="Write every fraction over one common denominator, then add only the numerators.",
    prior=0.7,
    example=("Work out 1/2 + 1/5 + 3/4", "5/11"),
)
