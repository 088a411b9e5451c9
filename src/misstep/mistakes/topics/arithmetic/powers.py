"""Working out powers, including those with a zero, negative or fractional index."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, Operator, fraction, lowest_terms, num, root
from misstep.mistakes import Calculation, Slip, Step, exact, mistake
from misstep.mistakes.calculation import is_tidy, scientific
from misstep.mistakes.givens import said


def _is_counting_power(step: Step) -> bool:
    is_whole = step.b.denominator == 1 and 1 - step.alone < step.b < 100
    return step.op == "^" and is_whole and not scientific(step.left)


def among_powers(step: Step) -> bool:
    """Whether there is another of its kind, which a student would get wrong in the same way."""
    return sum(node.op == step.op for _, node in step.whole.operations) > 1


def if_rational(wrong: Expr, variant: str = "") -> Iterator[Slip]:
    if exact(wrong) is not None:
        yield Slip(calculation=wrong, variant=variant)


def _as_fraction(wrong: Expr, variant: str = "") -> Iterator[Slip]:
    """Negative and fractional indices are taught with fractions, whatever the key looks like."""
    if (value := exact(wrong)) is not None:
        yield Slip(lowest_terms(value), wrong, variant=variant)


@mistake(
    "Multiplies the base by the index",
    "The index says how many times the base appears in a multiplication. It is not a multiplier.",
    prior=0.88,
    variants={"rarer": 0.35},
    example=("Work out 5^3", "125", "15"),
)
def multiplies_by_index(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b and not scientific(step.left):
        wrong, value = step.left * step.right, step.a * step.b
        is_decimal = step.a.denominator == 1 < value.denominator and is_tidy(value)
        is_usual = not among_powers(step) and (step.b > 0 or step.a.denominator == 1)
        yield Slip(num(value) if is_decimal else None, wrong, variant="rarer" * (not is_usual))


@mistake(
    "Adds the index to the base",
    "The index says how many times to multiply the base by itself. It is not added on.",
    prior=0.4,
    example=("Work out 5^3", "125", "8"),
)
def adds_index(step: Step) -> Iterator[Expr]:
    if _is_counting_power(step) and step.alone and step.a.denominator == 1:
        yield step.left + step.right


@mistake(
    "Reads the index as another digit of the number",
    "The small raised number is an index. It tells you to multiply the base by itself.",
    prior=0.2,
    variants={"repeats": 0.5},
    example=("Work out 7^2", "49", "72"),
)
def index_as_digit(step: Step) -> Iterator[Slip]:
    if _is_counting_power(step) and step.alone and step.a.denominator == 1 and step.a > 0:
        yield step.gives(int(f"{step.a}{step.b}"), "read as one number")
        if step.b <= 3:
            yield step.gives(int(str(step.a) * int(step.b)), "repeating the digits", "repeats")


@mistake(
    "Swaps the base and the index",
    "The large number is the one that is multiplied. The index says how many of them there are.",
    prior=0.2,
    example=("Work out 2^5", "32", "25"),
)
def swaps_base_and_index(step: Step) -> Iterator[Expr]:
    if _is_counting_power(step) and step.alone and step.a.denominator == 1 and 0 < step.a <= 6:
        yield step.right**step.left


@mistake(
    "Multiplies by the base once too often or once too few",
    "Write the power out in full. The index is the number of times that the base appears.",
    prior=0.25,
    variants={"ignored": 0.6, "extra": 0.7},
    example=("Work out 4^3", "64", "16"),
)
def miscounts_factors(step: Step) -> Iterator[Slip]:
    if _is_counting_power(step) and (step.alone or step.b > 2):
        yield Slip(calculation=step.left ** (step.b - 1), variant="ignored" if step.b == 2 else "")
        if step.alone and abs(step.a) <= 10:
            yield Slip(calculation=step.left ** (step.b + 1), variant="extra")


@mistake(
    "Confuses a power with its root",
    "A power multiplies a number by itself. A root undoes that. Check which one is asked for.",
    prior=0.5,
    variants={"root": 0.6, "squares": 0.5, "divides": 0.35},
    example=("Work out √25", "5", "625"),
)
def power_for_root(step: Step) -> Iterator[Slip]:
    if step.op == "root" and step.alone and abs(step.a) ** min(int(step.b), 9) <= 25000:
        yield Slip(calculation=step.left**step.right)
        if step.b != 2 and abs(step.a) < 13:
            yield Slip(calculation=step.left**2, variant="squares")
    elif _is_counting_power(step) and step.last and step.a > 1:
        yield from if_rational(root(step.left, step.right), "root")
        if step.a % step.b == 0 and step.alone:
            yield Slip(calculation=step.left / step.right, variant="divides")


@mistake(
    "Raises only one part of a fraction to the power",
    "The power or root applies to the whole fraction: to its numerator and its denominator.",
    prior=0.5,
    variants={"denominator": 0.5},
    example=("Work out (2/5)^2", "4/25", "4/5"),
)
def one_part_of_fraction(step: Step) -> Iterator[Slip]:
    match step.op, step.left:
        case "^" | "root", Op("/", (top, bottom)):
            yield from if_rational(fraction(Op(step.op, (top, step.right)), bottom))
            yield from if_rational(fraction(top, Op(step.op, (bottom, step.right))), "denominator")
        case "^" | "root", Op("mixed", (whole, top, bottom)):
            a, b, c = (Op(step.op, (part, step.right)) for part in (whole, top, bottom))
            yield from if_rational(a + fraction(b, c), "mixed")


@mistake(
    "Multiplies both parts of a fraction by the index",
    "Multiply the fraction by itself, so that each part is raised to the power.",
    prior=0.4,
    example=("Work out (3/5)^2", "9/25", "6/10"),
)
def scales_fraction_by_index(step: Step) -> Iterator[Slip]:
    match step.left:
        case Op("/", (top, bottom)) if _is_counting_power(step):
            a, b = ((exact(part) or 0) * step.b for part in (top, bottom))
            yield Slip(fraction(a, b), fraction(top * step.right, bottom * step.right))


@mistake(
    "Thinks that a power of zero gives zero, or changes nothing",
    "Each step down in the index divides by the base, so any non-zero number to the power 0 is 1.",
    prior=0.8,
    variants={"digit": 0.35},
    example=("Work out 9^0", "1", "0"),
)
def zero_index(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b == 0:
        yield Slip(calculation=step.left * 0)
        yield step.gives(step.left, "ignoring the index", "base")
        if step.alone and step.a.denominator == 1:
            yield step.gives(step.a * 10, "read as one number", "digit")


@mistake(
    "Thinks that a negative index makes the answer negative",
    "A negative index means 'one over' the power. It does not change the sign.",
    prior=0.7,
    variants={"and-inverts": 0.5},
    example=("Work out 4^-2", "1/16", "-16"),
)
def negative_index_negates(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b < 0:
        power = step.left ** lowest_terms(-step.b)
        yield from _as_fraction(-power)
        yield from _as_fraction(-fraction(1, power), "and-inverts")


@mistake(
    "Ignores the minus sign in an index",
    "A negative index means 'one over' the power, so the last step is to take the reciprocal.",
    prior=0.42,
    example=("Work out 4^-2", "1/16", "16"),
)
def ignores_negative_index(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b < 0:
        yield from _as_fraction(step.left ** lowest_terms(-step.b))


@mistake(
    "Takes the reciprocal for a negative index but gets the power wrong",
    "The reciprocal is right. Now apply the rest of the index as a power, not as a multiplier.",
    prior=0.35,
    example=("Work out 5^-2", "1/25", "1/10"),
)
def inverts_and_multiplies(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b < 0 and step.b != -1:
        size = lowest_terms(-step.b)
        if step.a.denominator == 1:
            yield from _as_fraction(fraction(1, step.left * size))
        else:
            yield from _as_fraction(lowest_terms(1 / step.a) * size)
            yield from _as_fraction(fraction(1, step.left), "no-power")


@mistake(
    "Uses only part of a fractional index",
    "The denominator of the index gives the root and the numerator gives the power. Use both.",
    prior=0.3,
    variants={"power": 0.7},
    example=("Work out 8^(2/3)", "4", "2"),
)
def part_of_fractional_index(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b.denominator > 1 and abs(step.b.numerator) > 1:
        yield from _as_fraction(root(step.left, step.b.denominator))
        if abs(step.a) ** min(abs(step.b.numerator), 9) <= 1000:
            yield from _as_fraction(step.left**step.b.numerator, "power")


@mistake(
    "Treats part of a fractional index as a multiplier or a divisor",
    "In a fractional index the denominator is a root and the numerator is a power.",
    prior=0.3,
    example=("Work out 27^(2/3)", "9", "6"),
)
def fractional_index_scales(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b.denominator > 1 and step.b.numerator > 1:
        top, bottom = step.b.numerator, step.b.denominator
        yield from _as_fraction(root(step.left, bottom) * top)
        if is_tidy(step.a / step.b, 2):
            yield Slip(num(step.a / step.b), step.left / step.right, variant="divides")
    elif step.op == "^" and step.b.numerator == 1 < step.b.denominator and step.alone:
        yield Slip(calculation=step.left * step.b.denominator, variant="denominator")
        yield from _as_fraction(root(step.left), "square-root")


@mistake(
    "Confuses a fractional index with a negative one, or turns it upside down",
    "A fraction in the index means a root. Only a minus sign in the index means 'one over'.",
    prior=0.25,
    variants={"base": 0.6, "upside-down": 0.8},
    example=("Work out 49^(1/2)", "7", "1/49"),
)
def fractional_index_inverts(step: Step) -> Iterator[Slip]:
    if step.op == "^" and step.b.denominator > 1 and step.b > 0 and step.last:
        yield from _as_fraction(fraction(1, step.expr))
        if step.b.numerator == 1:
            yield from _as_fraction(fraction(1, step.left), "base")
        if (exact(turned := step.left ** lowest_terms(1 / step.b)) or 0) <= 10**4:
            yield from _as_fraction(turned, "upside-down")


@mistake(
    "Squares each digit, or each part of the number, separately",
    "Squaring multiplies the whole number by itself. Set it out as a multiplication.",
    prior=0.15,
    example=("Work out 13^2", "169", "109"),
)
def squares_parts(step: Step) -> Iterator[Slip]:
    if _is_counting_power(step) and step.b == 2 and step.alone and not step.a % 1 and step.a > 10:
        ones = step.a % 10
        if ones and step.a < 100:
            yield Slip(calculation=num(step.a - ones) ** 2 + num(ones) ** 2)
        elif not ones:
            tens = said(step.a / 10)
            yield step.gives(step.result / 10, f"squaring only the {tens}", "zeros")


@mistake(
    "Treats every power as a multiplication, and every root as a division",
    "A power multiplies a number by itself, and a root undoes that.",
    prior=0.65,
    example=("Work out 4^2 + 5^3", "141", "23"),
)
def every_index_a_factor(task: Calculation) -> Iterator[Expr]:
    signs: dict[str, Operator] = {"^": "*", "root": "÷"}
    yield from task.throughout(lambda n: Op(signs[n.op], n.args) if n.op in signs else None)
