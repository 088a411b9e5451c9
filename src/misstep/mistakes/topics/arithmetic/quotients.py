"""Dividing whole numbers and decimals: tables and short division."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Num, Op, mixed, num, show
from misstep.mistakes import Problem, Slip, Step, mistake
from misstep.mistakes.givens import said
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.columns import MAX_COLUMNS, figures


def _short_division(step: Step) -> tuple[int, int, Fraction] | None:
    """The dividend's digits, the whole divisor and the value of the last digit's place."""
    match step.op, step.left, step.right:
        case "÷", Num(a, places), Num(b, 0) if step.last and step.drilled and b > 1:
            is_short = a < 10**MAX_COLUMNS and places < MAX_COLUMNS and figures(step.right) > 1
            if is_short and len(step.whole.operations) < 3:
                return int(a * 10**places), int(b), Fraction(1, 10**places)
    return None


def uncarried(dividend: int, divisor: int) -> tuple[int, int]:
    """Short division in which only a first digit that is too small is carried."""
    digits = str(dividend)
    start = 1 + (int(digits[0]) < divisor)
    pieces = [int(digits[:start]), *map(int, digits[start:])]
    return int("".join(str(piece // divisor) for piece in pieces)), pieces[-1] % divisor


def without_zeros(quotient: Fraction | int) -> Fraction:
    whole, _, part = said(quotient).partition(".")
    return Fraction(f"{whole.replace('0', '') or 0}.{part.replace('0', '') or 0}")


@mistake(
    "Recalls a neighbouring fact when dividing",
    "That is one group out. Multiply your answer by the divisor to check it.",
    prior=0.38,
    variants={"large": 0.6},
    example=("What is 63 ÷ 9?", "7", "8"),
)
def neighbouring_fact(step: Step) -> Iterator[Slip]:
    fact = figures(num(step.result)) if _short_division(step) and step.alone else 0
    if 1 < fact < 100 and step.result.denominator == 1:
        for by, how in ((1, "too high"), (-1, "too low")):
            wrong = step.result + by * step.result / fact
            yield step.gives(wrong, f"one step {how} in the times table", "large" * (fact > 12))


@mistake(
    "Does not carry remainders to the next digit in short division",
    "What is left over from each digit is carried to the next one, where it counts as tens.",
    prior=0.5,
    example=("Work out 572 ÷ 4", "143", "110"),
)
def drops_carries(step: Step) -> Iterator[Slip]:
    if (division := _short_division(step)) and division[1] < 10 < division[0]:
        dividend, divisor, unit = division
        yield step.gives(uncarried(dividend, divisor)[0] * unit, "with no remainders carried")


@mistake(
    "Starts a short division from the ones digit",
    "Unlike the other written methods, division starts from the left, with the largest place.",
    prior=0.15,
    example=("Work out 654 ÷ 3", "218", "251"),
)
def from_the_right(step: Step) -> Iterator[Slip]:
    if (division := _short_division(step)) and division[1] < 10 < step.result:
        dividend, divisor, unit = division
        digits, rest = "", 0
        for digit in reversed(str(dividend)):
            quotient, rest = divmod(10 * rest + int(digit), divisor)
            digits = f"{quotient}{digits}"
        if len(str(dividend // divisor)) == len(digits):
            yield step.gives(int(digits) * unit, "working from right to left")


@mistake(
    "Leaves a zero out of the quotient, or puts it in the wrong place",
    "When the divisor does not go into a digit, write 0 above that digit to hold its place.",
    prior=0.65,
    variants={"last": 0.6},
    example=("Work out 824 ÷ 4", "206", "26"),
)
def omits_zero(step: Step) -> Iterator[Slip]:
    if _short_division(step) and step.result > 1 and 10**6 % step.result.denominator == 0:
        shorter = without_zeros(step.result)
        yield step.gives(shorter, "writing nothing where the divisor does not go")
        if shorter != step.result and step.result.denominator == 1:
            width = len(str(step.result))
            yield step.gives(int(str(shorter).ljust(width, "0")), "with the zero put last", "last")


@mistake(
    "Writes the remainder after the decimal point",
    "A remainder is not a number of tenths. Write in a point and zeros, and carry on dividing.",
    prior=0.6,
    variants={"decimal": 0.4, "divisor": 0.4},
    example=("Work out 27 ÷ 4", "6.75", "6.3"),
)
def remainder_after_point(step: Step) -> Iterator[Slip]:
    if (division := _short_division(step)) and step.a > step.b:
        dividend, divisor, unit = division
        quotient, rest = divmod(dividend, divisor)
        if rest and isinstance(step.problem.expr, Num):
            how = f"writing the remainder {rest} as the last digit"
            yield step.gives(Fraction(f"{quotient}.{rest}") * unit, how, "decimal" * (unit < 1))
            if rest == 1 == unit:
                how = f"writing 1/{divisor} as 0.{divisor}"
                yield step.gives(Fraction(f"{quotient}.{divisor}"), how, "divisor")


@mistake(
    "Ignores the remainder",
    "There is something left over, and it has to be divided as well.",
    prior=0.25,
    example=("Work out 27 ÷ 4", "6.75", "6"),
)
def ignores_remainder(step: Step) -> Iterator[Slip]:
    if (division := _short_division(step)) and step.a > step.b:
        dividend, divisor, unit = division
        yield step.gives(dividend // divisor * unit, "ignoring what is left over")


@mistake(
    "Writes the remainder over the wrong number",
    "The remainder is still being shared by the divisor, so the divisor is its denominator.",
    prior=0.35,
    example=("Work out 23 ÷ 5 as a mixed number.", "4 3/5", "4 3/23"),
)
def remainder_over_dividend(step: Step) -> Iterator[Slip]:
    if _short_division(step) and isinstance(key := step.problem.expr, Op) and key.op == "mixed":
        quotient, rest = divmod(step.a, step.b)
        yield step.gives(mixed(quotient, rest, step.a), "with the remainder over the dividend")


@mistake(
    "Divides tens by tens and ones by ones",
    "The divisor cannot be split up. Find how many times the whole of it fits.",
    prior=0.25,
    example=("Work out 96 ÷ 32", "3", "33"),
)
def splits_divisor(step: Step) -> Iterator[Slip]:
    if _short_division(step) and 10 < step.b < step.a < 100 and step.b % 10 and not step.a % 1:
        (a, b), (c, d) = divmod(step.a, 10), divmod(step.b, 10)
        if b and a % c == b % d == 0:
            yield step.gives(a // c * 10 + b // d, "dividing digit by digit")


@mistake(
    "Divides only the first part of a number",
    "Split the number into parts, divide every part, and add all the results.",
    prior=0.12,
    example=("Work out 86 ÷ 2", "43", "46"),
)
def divides_one_part(step: Step) -> Iterator[Expr]:
    if _short_division(step) and step.a > 20 and (step.a - step.a % 10) / step.b % 10 == 0:
        yield num(step.a - step.a % 10) / step.right + step.a % 10


@mistake(
    "Muddles the facts about dividing with 0 and 1",
    "Turn it into a multiplication: what times the second number gives the first?",
    prior=0.55,
    example=("Work out 13 ÷ 13", "1", "0"),
)
def zero_and_one(step: Step) -> Iterator[Slip]:
    is_special = step.a in (0, step.b) or step.b == 1
    if step.op == "÷" and is_special and step.alone and step.whole.origin in ("shown", "worded"):
        for wrong in (0, 1, step.right):
            yield step.gives(wrong, "recalled as a rule")


@mistake(
    "Gives a value for a division by zero",
    "No number times 0 makes this number, so the division has no answer.",
    prior=0.8,
    example=("What is 13 ÷ 0?", "It is undefined", "0"),
)
def divides_by_zero(problem: Problem) -> Iterator[Slip]:
    for reading in stated(problem) if problem.expr is None and problem.says(r"\b0\b|zero") else ():
        match reading.expr:
            case Op("÷" | "/", (Num(a), Num(b))) if a != b == 0 and len(problem.numbers) == 2:
                for wrong in (0, a, 1):
                    yield Slip(wrong, note=f"Takes {show(reading.expr)} to be {said(wrong)}")


@mistake(
    "Writes the two numbers of a division as the digits of a decimal",
    "Divide the first number by the second, writing in a point and zeros as you need them.",
    prior=0.2,
    example=("Work out 3 ÷ 4", "0.75", "3.4"),
)
def joins_the_numbers(step: Step) -> Iterator[Slip]:
    is_decimal = isinstance(step.problem.expr, Num) and step.whole.origin == "shown"
    is_small = 0 < step.a < step.b < 13 and not step.a % 1
    if is_decimal and is_small and step.alone and _short_division(step):
        for wrong in (f"{step.a}.{step.b}", f"0.{step.a}{step.b}"):
            yield step.gives(num(wrong), "written digit by digit")
