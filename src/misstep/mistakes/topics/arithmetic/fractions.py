"""Adding and subtracting fractions and mixed numbers, and how a wrong fraction is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from math import lcm
from operator import add

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operand,
    evaluate,
    fraction,
    lowest_terms,
    mixed,
    num,
    unbracketed,
)
from misstep.mistakes import Slip, Step, mistake
from misstep.mistakes.calculation import terms_of

FORMS = {"simplified": 0.4, "raw": 0.5, "tidied": 0.2, "unfitted": 0.6, "rarer": 0.5}
"""Teachers mostly leave a wrong fraction as it comes out, which shows how it arose."""


@dataclass(frozen=True)
class Parts:
    """A number as it is written. An integer is itself over 1, with no whole part."""

    top: int
    bottom: int
    whole: int = 0

    @property
    def improper(self) -> "Parts":
        return Parts(self.whole * self.bottom + self.top, self.bottom)

    @property
    def part(self) -> Expr:
        return fraction(self.top, self.bottom) if self.bottom != 1 else num(self.top)

    @property
    def expr(self) -> Expr:
        if self.whole:
            return mixed(self.whole, abs(self.top), self.bottom) if self.top else num(self.whole)
        return fraction(self.top, self.bottom)


def parts_of(number: Expr) -> Parts | None:
    """The parts of an integer, a fraction or a mixed number. A sign goes on both upper parts."""
    match unbracketed(number):
        case Num(value, 0):
            return Parts(int(value), 1)
        case Op("/", (Num(top, 0), Num(bottom, 0))) if bottom:
            return Parts(int(top), int(bottom))
        case Op("mixed", (Num(whole, 0), Num(top, 0), Num(bottom, 0))) if bottom:
            return Parts(int(top), int(bottom), int(whole))
        case Op("neg", (inner,)) if size := parts_of(inner):
            return Parts(-size.top, size.bottom, -size.whole)
    return None


def operands(step: Step, *ops: str) -> tuple[Parts, Parts] | None:
    """The step's numbers, if it is one of `ops` and at least one of them is a fraction."""
    written = [parts_of(number) for number in step.expr.args] if step.op in ops else []
    if not any(parts and parts.bottom > 1 for parts in written) or "%" in step.problem.key:
        return None
    a, b = (
        parts or (isinstance(n, Num) and n.places < 3 and parts_of(lowest_terms(n.value)))
        for parts, n in zip(written, step.expr.args, strict=True)
    )
    return (a, b) if a and b else None


def over(
    step: Step, top: Operand, bottom: Operand, whole: Operand = 0, variant: str = ""
) -> Iterator[Slip]:
    """A wrong fraction, both as it first comes out and tidied into the key's form."""
    n, d, w = (evaluate(num(part)) for part in (top, bottom, whole))
    if not d or (d < 0 < min(step.a, step.b)):
        return
    calculation = num(whole) + fraction(top, bottom) if w else fraction(top, bottom)
    tidied = step.whole.written(w + n / d)
    is_readable = not w or (n * w > 0 and abs(n) < (2 * d if step.op == "+" else d))
    raw = Parts(int(n), int(d), int(w)).expr
    if not step.last:
        variant = "rarer"
    elif n.denominator == d.denominator == 1 < d and is_readable and raw != tidied:
        prefers_tidy = _prefers_tidy(step, tidied) and not w
        yield Slip(raw, calculation, variant=variant or "raw" * prefers_tidy)
        variant = "tidied" if variant else "" if prefers_tidy else "simplified"
    yield Slip(tidied, calculation, variant=variant)


def _prefers_tidy(step: Step, tidied: Expr) -> bool:
    """Whether the fraction as it first comes out would look out of place beside the key."""
    is_whole_product = isinstance(step.problem.expr, Num) and step.op not in "+-"
    return is_whole_product or not (isinstance(tidied, Op) and tidied.op in ("/", "neg"))


def _unlike(step: Step) -> tuple[Parts, Parts, int] | None:
    """Two fractions to add or subtract that need a common denominator, and the lowest one."""
    if (pair := operands(step, "+", "-")) and 1 != pair[0].bottom != pair[1].bottom != 1:
        return *pair, lcm(pair[0].bottom, pair[1].bottom)
    return None


def _join(step: Step, a: Operand, b: Operand) -> Expr:
    return Op(step.op, (num(a), num(b)))


def _gap(step: Step, a: int, b: int) -> Expr:
    """The sum or difference, the way round that keeps it positive if the true result is."""
    return _join(step, *((b, a) if step.op == "-" and 0 < a < b and step.result > 0 else (a, b)))


def _wholes(step: Step, a: Parts, b: Parts) -> Operand:
    return _join(step, a.whole, b.whole) if b.whole else a.whole


@mistake(
    "Adds or subtracts the denominators as well as the numerators",
    "The denominator names the size of the parts. Make it the same, then work on the tops alone.",
    prior=0.75,
    variants=FORMS,
    example=("Work out 1/2 + 1/3", "5/6", "2/5"),
)
def combines_denominators(step: Step) -> Iterator[Slip]:
    if pair := operands(step, "+", "-"):
        a, b = pair
        top, bottom = _gap(step, a.top, b.top), _gap(step, a.bottom, b.bottom)
        variant = "rarer" * (1 in (a.bottom, b.bottom))
        if not variant or not (a.whole or b.whole):
            yield from over(step, top, bottom, _wholes(step, a, b), variant)
        if a.whole and b.whole:
            top = _gap(step, a.improper.top, b.improper.top)
            yield from over(step, top, bottom, variant="rarer")
        if step.op == "-" and a.bottom == b.bottom and step.alone and a.top > b.top and not a.whole:
            yield step.gives(fraction(a.top - b.top, 0), "subtracting top and bottom")
            yield step.gives(a.top - b.top, "losing the denominator", "rarer")


@mistake(
    "Finds a common denominator but leaves the numerators as they were",
    "Whatever you multiply a denominator by, multiply its numerator by the same number.",
    prior=0.55,
    variants=FORMS,
    example=("Work out 1/4 + 2/3", "11/12", "3/12"),
)
def numerators_not_scaled(step: Step) -> Iterator[Slip]:
    if unlike := _unlike(step):
        a, b, common = unlike
        yield from over(step, _gap(step, a.top, b.top), common, _wholes(step, a, b))


@mistake(
    "Combines the numerators and keeps one of the two denominators",
    "Parts of different sizes cannot be counted together. Find a common denominator first.",
    prior=0.15,
    variants=FORMS,
    example=("Work out 1/4 + 2/5", "13/20", "3/5"),
)
def keeps_one_denominator(step: Step) -> Iterator[Slip]:
    if unlike := _unlike(step):
        a, b, common = unlike
        kept = max({a.bottom, b.bottom} - {common})
        yield from over(step, _gap(step, a.top, b.top), kept, _wholes(step, a, b))


@mistake(
    "Combines the numerators and multiplies the denominators",
    "Give both fractions the same denominator, scaling the numerators too. Then leave it alone.",
    prior=0.17,
    variants=FORMS,
    example=("Work out 2/7 + 3/7", "5/7", "5/49"),
)
def multiplies_denominators(step: Step) -> Iterator[Slip]:
    if pair := operands(step, "+", "-"):
        a, b = pair
        if lcm(a.bottom, b.bottom) != a.bottom * b.bottom:
            bottom = num(a.bottom) * b.bottom
            yield from over(step, _gap(step, a.top, b.top), bottom, _wholes(step, a, b))


@mistake(
    "Scales only one of the numerators to the common denominator",
    "Both fractions have a new denominator, so both numerators need to be scaled.",
    prior=0.2,
    variants=FORMS,
    example=("Work out 1/4 + 2/3", "11/12", "5/12"),
)
def one_numerator_scaled(step: Step) -> Iterator[Slip]:
    if (unlike := _unlike(step)) and unlike[2] not in (unlike[0].bottom, unlike[1].bottom):
        a, b, common = unlike
        for x, y in ((a.top * common // a.bottom, b.top), (a.top, b.top * common // b.bottom)):
            if step.op == "+" or x > y:
                yield from over(step, _join(step, x, y), common, _wholes(step, a, b))


@mistake(
    "Finds a common denominator and then adds the denominators too",
    "Once the denominators match, add only the numerators. The size of the parts does not change.",
    prior=0.15,
    variants=FORMS,
    example=("Work out 1/4 + 2/3", "11/12", "11/24"),
)
def adds_common_denominators(step: Step) -> Iterator[Slip]:
    if (pair := operands(step, "+")) and (_unlike(step) or pair[0].whole):
        common = lcm(pair[0].bottom, pair[1].bottom)
        yield from over(step, num(step.a * common) + step.b * common, num(common) + common)


@mistake(
    "Makes a common denominator by adding the same number to top and bottom",
    "Equivalent fractions come from multiplying the top and bottom by the same number, not adding.",
    prior=0.12,
    variants=FORMS,
    example=("Work out 1/8 + 1/4", "3/8", "6/8"),
)
def converts_by_adding(step: Step) -> Iterator[Slip]:
    if (unlike := _unlike(step)) and unlike[2] in (unlike[0].bottom, unlike[1].bottom):
        a, b, common = unlike
        x, y = (f.top + common - f.bottom for f in (a, b))
        yield from over(step, _gap(step, x, y), common, _wholes(step, a, b))


@mistake(
    "Combines a whole number with the numerator of a fraction",
    "A whole is worth more than one part. Write the whole number as a fraction first.",
    prior=0.5,
    variants=FORMS,
    example=("Work out 3 + 2/7", "3 2/7", "5/7"),
)
def whole_joins_numerator(step: Step) -> Iterator[Slip]:
    if pair := operands(step, "+", "-"):
        a, b = pair
        if 1 in (a.bottom, b.bottom) and not a.whole and not b.whole:
            yield from over(step, _gap(step, a.top, b.top), a.bottom * b.bottom)
        elif a.whole and not b.whole and a.bottom == b.bottom:
            yield from over(step, _join(step, num(a.whole) + a.top, b.top), a.bottom)


def _exchange(step: Step) -> tuple[int, int, int, int, int] | None:
    """Wholes, numerators and denominator of a subtraction that has to break up a whole."""
    if (pair := operands(step, "-")) and step.a > step.b > 0 and step.a % 1 < step.b % 1:
        common = lcm(pair[0].bottom, pair[1].bottom)
        (w, x), (v, y) = (divmod(int(value * common), common) for value in (step.a, step.b))
        return w, x, v, y, common
    return None


@mistake(
    "Takes the smaller fraction part from the larger, whichever comes first",
    "If the first fraction part is too small, break one whole into parts before you subtract.",
    prior=0.65,
    variants=FORMS,
    example=("Work out 5 1/4 - 2 3/4", "2 1/2", "3 1/2"),
)
def smaller_part_from_larger(step: Step) -> Iterator[Slip]:
    if exchange := _exchange(step):
        w, x, v, y, common = exchange
        top, whole = num(y) - x if x else y, num(w) - v if v else w
        yield from over(step, top, common, whole, "rarer" * (step.a == 1))


@mistake(
    "Breaks up a whole but does not reduce the whole number",
    "When you turn one whole into parts, the whole number goes down by one.",
    prior=0.35,
    variants=FORMS,
    example=("Work out 5 1/5 - 2 3/5", "2 3/5", "3 3/5"),
)
def keeps_the_broken_whole(step: Step) -> Iterator[Slip]:
    if exchange := _exchange(step):
        w, x, v, y, common = exchange
        top, whole = num(x + common) - y, num(w) - v if v else w
        yield from over(step, top, common, whole, "rarer" * (step.a == 1))


@mistake(
    "Exchanges one whole for ten parts, as in column subtraction",
    "One whole is worth as many parts as the denominator says, which need not be ten.",
    prior=0.12,
    variants=FORMS,
    example=("Work out 5 1/8 - 2 6/8", "2 3/8", "2 5/8"),
)
def exchanges_for_ten(step: Step) -> Iterator[Slip]:
    if (exchange := _exchange(step)) and 0 < exchange[1] + 10 - exchange[3] < exchange[4]:
        w, x, v, y, common = exchange
        yield from over(step, num(x + 10) - y, common, num(w - 1) - v)


@mistake(
    "Loses the extra whole when the fraction parts add to more than one",
    "The fraction parts make more than a whole, so add that whole to the whole numbers.",
    prior=0.35,
    example=("Work out 2 3/5 + 1 4/5", "4 2/5", "3 2/5"),
)
def loses_carried_whole(step: Step) -> Iterator[Slip]:
    is_carried = min(step.a, step.b) > 0 and step.a % 1 + step.b % 1 >= 1
    if operands(step, "+") and is_carried and step.result > 2:
        yield step.gives(step.result - 1, "without the whole that the fractions make")


@mistake(
    "Works with only the whole numbers or only the fractions of mixed numbers",
    "A mixed number has two parts. Both the wholes and the fractions belong in the calculation.",
    prior=0.15,
    example=("Work out 2 1/5 + 1 3/5", "3 4/5", "4/5"),
)
def one_part_of_mixed(step: Step) -> Iterator[Slip]:
    if (pair := operands(step, "+", "-")) and pair[0].whole and step.last and step.a > 0:
        a, b = pair
        if b.bottom > 1 and (step.op == "+" or step.a % 1 > step.b % 1):
            yield Slip(calculation=_join(step, a.part, b.part))
        if step.op == "-" and b.whole:
            yield Slip(calculation=step.left - b.whole, variant="wholes")


@mistake(
    "Adds fractions when they should be subtracted, or the other way round",
    "Check the sign between the two numbers: should they be added or subtracted?",
    prior=0.42,
    variants=FORMS,
    example=("Work out 7/8 - 1/4", "5/8", "9/8"),
)
def wrong_sign(step: Step) -> Iterator[Slip]:
    if (pair := operands(step, "+", "-")) and step.alone and min(step.a, step.b) > 0:
        common = lcm(pair[0].bottom, pair[1].bottom)
        small, large = sorted((step.a * common, step.b * common))
        if step.op == "-":
            yield from over(step, num(large) + small, common)
        elif small < large:
            yield from over(step, num(large) - small, common, variant="rarer")


@mistake(
    "Adds several fractions without making their parts the same size",
    "Write every fraction with the same denominator, scaling its numerator, before you add.",
    prior=0.65,
    variants=FORMS,
    example=("Work out 1/2 + 1/5 + 3/4", "29/20", "5/11"),
)
def adds_all_numerators(step: Step) -> Iterator[Slip]:
    terms = [parts_of(term) for term in terms_of(step.whole.expr, "+")] if step.last else []
    parts = [term for term in terms if term and term.bottom > 1 and term.top > 0]
    if 2 < len(parts) == len(terms):
        top = reduce(add, (num(part.top) for part in parts))
        bottom = reduce(add, (num(part.bottom) for part in parts))
        whole = sum(part.whole for part in parts)
        yield from over(step, top, bottom, whole)
        yield from over(step, top, lcm(*(part.bottom for part in parts)), whole)
