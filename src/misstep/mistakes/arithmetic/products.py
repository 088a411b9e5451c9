"""Multiplying whole numbers and decimals: tables, written methods and place value."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Num, decimal_places, num
from misstep.mistakes import mistake
from misstep.mistakes.arithmetic.columns import MAX_COLUMNS
from misstep.tasks import Slip
from misstep.tasks.calculation import Product


def figures(number: Expr) -> int:
    """Its digits without the point or any zeros at the end: 36 for 0.036 and for 3600."""
    if not isinstance(number, Num):
        return 0
    return int(str(int(number.value * 10**number.places)).rstrip("0") or 0)


def _factors(step: Product) -> tuple[int, int, Fraction] | None:
    """The digits of the longer and the shorter number, and the place value of their product."""
    if step.op != "*" or not (step.alone and step.in_figures and step.result):
        return None
    short, long = sorted(map(figures, (step.left, step.right)))
    return (long, short, step.result / (long * short)) if long < 10**MAX_COLUMNS else None


def _total(terms: list[Expr], scale: Fraction) -> Expr:
    total = sum(terms[1:], terms[0])
    return total if scale == 1 else total * scale if scale > 1 else total / (1 / scale)


@mistake(
    "Recalls a neighbouring fact in the times table",
    "That is one step away in the times table. Count the groups again to check.",
    id="products.neighbouring_fact",
    prior=0.3,
    variants={"large": 0.4},
    example=("What is 7 × 8?", "48"),
)
def neighbouring_fact(step: Product) -> Iterator[Slip]:
    whole = step.a.denominator == step.b.denominator == 1
    small, large = sorted((step.a, step.b))
    if step.drilled and _factors(step) and whole and 2 < small <= 12 and large < 100:
        for by in (-1, 1):
            yield Slip(calculation=num(small + by) * large, variant="large" * (large > 12))
            if large <= 12:
                yield Slip(calculation=num(small) * (large + by))


@mistake(
    "Forgets to add the carried digits when multiplying",
    "After multiplying each digit, add on whatever you carried from the column before.",
    id="products.drops_carries",
    prior=0.45,
    variants={"decimal": 0.4},
    example=("Work out 47 × 6", "242"),
)
def drops_carries(step: Product) -> Iterator[Slip]:
    def row(long: int, digit: int) -> int:
        first, *rest = (int(d) * digit for d in str(long))
        return int("".join(map(str, (first, *(product % 10 for product in rest)))))

    if factors := _factors(step):
        long, short, scale = factors
        rows = (row(long, int(d)) * 10**at for at, d in enumerate(reversed(str(short))))
        yield step.gives(sum(rows) * scale, "with nothing carried", "decimal" * (scale < 1))


@mistake(
    "Forgets one carried digit when multiplying",
    "One carry has gone missing. Write each one down and add it to the next column's product.",
    id="products.drops_one_carry",
    prior=0.2,
    example=("Work out 347 × 6", "2042"),
)
def drops_one_carry(step: Product) -> Iterator[Slip]:
    if (factors := _factors(step)) and factors[0] > 99:
        long, short, scale = factors
        for unit in (10**at for at in range(1, min(len(str(long)), 4))):
            if carry := long % unit * (short % 10) // unit:
                yield step.gives(step.result - carry * unit * scale, f"losing a carried {carry}")


@mistake(
    "Writes each digit's product in full, side by side",
    "Write only the ones digit of each product. Carry its tens into the next column.",
    id="products.writes_in_full",
    prior=0.25,
    example=("Work out 47 × 6", "2442"),
)
def writes_in_full(step: Product) -> Iterator[Slip]:
    if step.drilled and (factors := _factors(step)) and factors[1] < 10 < factors[0] < 1000:
        products = [str(int(digit) * factors[1]) for digit in str(factors[0])]
        how = f"writing {', '.join(products)} side by side"
        yield step.gives(int("".join(products)) * factors[2], how)


@mistake(
    "Skips a zero in the middle of a number when multiplying",
    "A zero holds a place. Multiply it too, and add any carry to that.",
    id="products.skips_zero",
    prior=0.35,
    example=("Work out 306 × 7", "252"),
)
def skips_zero(step: Product) -> Iterator[Expr]:
    if (factors := _factors(step)) and factors[2] == 1 and "0" in str(factors[0]):
        yield num(int(str(factors[0]).replace("0", ""))) * factors[1]


@mistake(
    "Multiplies by a tens digit as if it were a ones digit",
    "A digit in the tens column stands for tens, so its product needs a zero as a place holder.",
    id="products.no_place_holder",
    prior=0.55,
    variants={"short": 0.2, "as-a-sum": 1.04},
    example=("Work out 43 × 26", "344"),
)
def no_place_holder(step: Product) -> Iterator[Slip]:
    if (factors := _factors(step)) and factors[0] > 9:
        long, short, scale = factors
        if len(str(long)) == len(str(short)):
            long, short = figures(step.left), figures(step.right)
        if short < 10:
            long, short = short, long
        rows: list[Expr] = [num(long) * int(digit) for digit in str(short) if digit != "0"]
        yield Slip(calculation=_total(rows, scale), variant="short" * (long < 10))
        if long > 9 and step.a % 1 and step.b % 1:
            places = max(decimal_places(step.a) or 0, decimal_places(step.b) or 0)
            yield Slip(
                calculation=_total(rows, Fraction(1, 10**places)),
                variant="as-a-sum",
                misconception="Sets out a long multiplication like a sum, with no place holder "
                "and with the point brought straight down",
                feedback="Multiply as whole numbers, with a zero to hold the place in the second "
                "row. Then count the decimal places in both numbers.",
            )


@mistake(
    "Adds the rows of a long multiplication without carrying",
    "Each row is right. When you add the rows, carry as you would in any other addition.",
    id="products.adds_rows_without_carrying",
    prior=0.5,
    example=("Work out 38 × 24", "812"),
)
def adds_rows_without_carrying(step: Product) -> Iterator[Slip]:
    if (factors := _factors(step)) and 10 < factors[1] < 100:
        long, short, scale = factors
        if long < 100:
            long, short = figures(step.left), figures(step.right)
        rows = long * (short % 10), long * (short - short % 10)
        units = (10**at for at in range(len(str(long * short))))
        total = sum(sum(row // unit for row in rows) % 10 * unit for unit in units)
        if total * 3 > long * short:
            yield step.gives(total * scale, f"adding {rows[0]} and {rows[1]} with nothing carried")


@mistake(
    "Multiplies tens by tens and ones by ones, and nothing else",
    "Every part of one number is multiplied by every part of the other. A grid shows them all.",
    id="products.matching_parts_only",
    prior=0.5,
    example=("Work out 43 × 26", "818"),
)
def matching_parts_only(step: Product) -> Iterator[Expr]:
    if (factors := _factors(step)) and factors[1] > 10:
        long, short, scale = factors
        if long < 100 or (step.a > 1 < step.b and step.a % 1 and step.b % 1):
            unit = 10 if long < 100 else 1
            a, b = (Fraction(long), Fraction(short)) if long < 100 else (step.a, step.b)
            terms: list[Expr] = [num(a - a % unit) * (b - b % unit), num(a % unit) * (b % unit)]
            yield _total(terms, scale if long < 100 else Fraction(1))


@mistake(
    "Multiplies only part of a number",
    "Split the number into its parts, multiply every part, and add all the results.",
    id="products.multiplies_one_part",
    prior=0.2,
    variants={"ones": 0.4, "one-row": 0.8},
    example=("Work out 32 × 4", "122"),
)
def multiplies_one_part(step: Product) -> Iterator[Slip]:
    if not (factors := _factors(step)) or factors[2] != 1 or factors[0] < 10:
        return
    long, short, _ = factors
    if short < 10:
        yield Slip(calculation=num(long - long % 10) * short + long % 10)
        yield Slip(calculation=long - long % 10 + num(long % 10) * short, variant="ones")
    else:
        yield Slip(calculation=num(long) * (short - short % 10), variant="one-row")


mistake(
    "products.zero_changes_nothing",
    "a*0 -> a + 0; 0*a -> 0 + a",
    on=Product,
    misconception="Thinks that multiplying by zero leaves a number as it is",
    feedback="Zero lots of any number is zero.",
    prior=0.7,
    example=("Work out 14 × 0", "14"),
)
