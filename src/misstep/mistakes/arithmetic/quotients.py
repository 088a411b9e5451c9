"""Dividing whole numbers and decimals: tables, short division and what is left over."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Num, num, show
from misstep.mistakes import mistake
from misstep.mistakes.arithmetic.columns import MAX_COLUMNS
from misstep.tasks import Slip
from misstep.tasks.calculation import Quotient, is_tidy


def _short(step: Quotient) -> tuple[str, int, Fraction] | None:
    """The dividend's digits, the divisor, and the place value of the last digit."""
    if step.alone and isinstance(step.left, Num) and step.in_figures and step.b % 1 == 0:
        digits = str(int(step.a * 10**step.left.places))
        if 1 < step.b < 100 and 1 < len(digits) < MAX_COLUMNS:
            return digits, int(step.b), Fraction(1, 10**step.left.places)
    return None


def _left_over(step: Quotient) -> tuple[int, int] | None:
    is_whole = step.alone and step.in_figures and step.a % 1 == step.b % 1 == 0
    if is_whole and step.a > step.b and step.a % step.b:
        return divmod(int(step.a), int(step.b))
    return None


def without_carries(digits: str, divisor: int) -> int:
    """Each digit divided on its own, once enough of the first have been taken to start."""
    start = next((n for n in range(1, len(digits)) if int(digits[:n]) >= divisor), len(digits))
    return int("".join(str(int(part) // divisor) for part in (digits[:start], *digits[start:])))


@mistake(
    "Recalls a neighbouring fact when dividing",
    "That is one step away in the times table. Multiply back to check.",
    id="quotients.neighbouring_fact",
    prior=0.36,
    variants={"large": 0.5},
    example=("What is 63 ÷ 9?", "8"),
)
def neighbouring_fact(step: Quotient) -> Iterator[Slip]:
    if _short(step) and step.result % 1 == 0 and 2 < step.result < 30:
        for by, how in ((-1, "counting one group too few"), (1, "counting one group too many")):
            yield step.gives(step.result + by, how, "large" * (step.result > 12))


@mistake(
    "Does not carry remainders to the next digit in short division",
    "When a digit does not divide exactly, carry what is left over to the next digit.",
    id="quotients.drops_carries",
    prior=0.5,
    example=("Work out 572 ÷ 4", "110"),
)
def drops_carries(step: Quotient) -> Iterator[Slip]:
    short = _short(step) if step.drilled else None
    if short and step.result / short[2] >= 10 and not _left_over(step):
        yield step.gives(without_carries(*short[:2]) * short[2], "with no remainder carried")


@mistake(
    "Starts a short division from the ones digit",
    "Unlike the other written methods, division starts from the left.",
    id="quotients.from_the_right",
    prior=0.18,
    example=("Work out 654 ÷ 3", "251"),
)
def from_the_right(step: Quotient) -> Iterator[Slip]:
    if (short := _short(step)) and step.b <= int(short[0][0]) and step.a % 1 == 0:
        quotient, carry = 0, 0
        for at, digit in enumerate(reversed(short[0])):
            times, carry = divmod(carry * 10 + int(digit), short[1])
            quotient += times * 10**at
        yield step.gives(quotient, "working from right to left")


@mistake(
    "Leaves a zero out of the quotient, or puts it in the wrong place",
    "When the divisor does not go into a digit, write 0 above it to hold the place.",
    id="quotients.omits_zero",
    prior=0.65,
    variants={"last": 0.6},
    example=("Work out 824 ÷ 4", "26"),
)
def omits_zero(step: Quotient) -> Iterator[Slip]:
    if _short(step) and step.result > 1 and is_tidy(step.result):
        digits = show(num(step.result))
        if "0" in digits.rstrip("0"):
            kept = digits.replace("0", "", 1)
            yield step.gives(num(kept), "leaving out the zero")
            if "." not in kept:
                yield step.gives(num(kept + "0"), "putting the zero last", "last")


@mistake(
    "Writes the remainder after the decimal point",
    "A remainder is not a decimal. Carry it past the point and go on dividing.",
    id="quotients.remainder_after_point",
    prior=0.7,
    variants={"both": 0.5, "divisor": 0.4},
    example=("Work out 27 ÷ 4", "6.3"),
)
def remainder_after_point(step: Quotient) -> Iterator[Slip]:
    if parts := _left_over(step):
        yield step.gives(num("{}.{}".format(*parts)), "with the remainder after the point")
        if step.drilled:
            joined = num("{}.{}{}".format(*parts, step.b))
            yield step.gives(joined, "with the remainder and the divisor after the point", "both")
            yield step.gives(
                num(f"{parts[0]}.{step.b}"), "with the divisor after the point", "divisor"
            )


@mistake(
    "Ignores the remainder",
    "There is something left over, and it has to be divided too.",
    id="quotients.ignores_remainder",
    prior=0.28,
    example=("Work out 27 ÷ 4", "6"),
)
def ignores_remainder(step: Quotient) -> Iterator[Slip]:
    if parts := _left_over(step):
        yield step.gives(parts[0], f"dropping the remainder of {parts[1]}")


mistake(
    "quotients.zero_and_one",
    "a ÷ a -> a - a | a*1; 0 ÷ a -> 0 + a | a ÷ a; a ÷ 1 -> a ÷ a | a - 1",
    on=Quotient,
    misconception="Muddles the facts about dividing with 0 and 1",
    feedback="Check by multiplying: your answer times the divisor must give the first number.",
    prior=0.55,
    example=("Work out 13 ÷ 13", "0"),
)


mistake(
    "quotients.divides_by_zero",
    "a ÷ 0 -> a*0 | a ÷ 1 | a ÷ a; a/0 -> a*0 | a ÷ 1 | a ÷ a",
    misconception="Gives a value for a division by zero",
    feedback="No number times 0 makes this one, so the division has no answer.",
    prior=0.85,
    variants={"3": 0.5},
    example=("What is 13 ÷ 0?", "It is undefined", "0"),
)


@mistake(
    "Writes the two numbers of a division as the digits of a decimal",
    "The division still has to be done. Put zeros after the point and go on dividing.",
    id="quotients.joins_the_numbers",
    prior=0.25,
    example=("Work out 3 ÷ 4", "3.4"),
)
def joins_the_numbers(step: Quotient) -> Iterator[Slip]:
    if step.alone and step.drilled and step.a % 1 == step.b % 1 == 0 < step.a < step.b < 10:
        yield step.gives(num(f"{step.a}.{step.b}"), "with a point between the numbers")
        yield step.gives(num(f"0.{step.a}{step.b}"), "with both numbers after the point", "after")
