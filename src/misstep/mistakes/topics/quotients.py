"""Dividing whole numbers and decimals: tables, short division and remainders."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Num, Op, fraction, mixed, num, show
from misstep.mistakes import Problem, Slip, Step, Task, exact, mistake, reader
from misstep.mistakes.topics.calculations import stated
from misstep.mistakes.topics.columns import MAX_COLUMNS, figures

_WITH_REMAINDER = re.compile(
    r"\d\W*(?:text\W*|mathrm\W*)?(?:r|rem|remainder|with a remainder of)\W*\d", re.I
)


@dataclass(frozen=True)
class Remainder(Task):
    """A division of whole numbers whose answer is, or ends with, a remainder."""

    dividend: int
    divisor: int
    with_quotient: bool

    @property
    def result(self) -> tuple[int, int]:
        return divmod(self.dividend, self.divisor)

    def solve(self) -> str | int:
        quotient, rest = self.result
        return self.problem.style.fill(num(quotient), num(rest)) if self.with_quotient else rest

    def gives(self, quotient: int, rest: int, how: str, variant: str = "") -> Iterator[Slip]:
        note = f"{self.dividend} ÷ {self.divisor}, {how}, gives {quotient} remainder {rest}"
        if self.with_quotient and (quotient, rest) != self.result:
            yield Slip(self.problem.style.fill(num(quotient), num(rest)), None, note, variant)
        elif rest != self.result[1]:
            yield Slip(rest, None, note, variant)


@dataclass(frozen=True)
class ExactRemainder(Task):
    """A remainder to be written as a fraction or a decimal, after `whole` if that is asked for."""

    dividend: int
    divisor: int
    whole: int

    def solve(self) -> Fraction:
        return self.whole + Fraction(self.dividend % self.divisor, self.divisor)


@reader
def exact_remainder(problem: Problem) -> Iterator[ExactRemainder]:
    if problem.value and (match := problem.says(r"(\d{1,9}) ÷ (\d{1,9})\b")):
        dividend, divisor = map(int, match.groups())
        quotient, rest = divmod(dividend, divisor)
        if problem.says(rf"\b{quotient} ?(?:r|rem|remainder) ?{rest}\b"):
            yield from (ExactRemainder(problem, dividend, divisor, w) for w in (0, quotient))


@reader
def remainder(problem: Problem) -> Iterator[Remainder]:
    with_quotient = bool(_WITH_REMAINDER.search(problem.key))
    if not with_quotient and not problem.says("remainder"):
        return
    pairs = [
        reading.expr.args
        for reading in stated(problem)
        if isinstance(reading.expr, Op) and reading.expr.op in ("÷", "/")
    ]
    if with_quotient and not pairs:
        pairs = [(a.expr, b.expr) for a in problem.numbers[:5] for b in problem.numbers[:5]]
    for pair in pairs:
        match pair:
            case Num(a, 0), Num(b, 0) if 1 < b < a < 10**MAX_COLUMNS and a % b:
                yield Remainder(problem, int(a), int(b), with_quotient)


def _short_division(step: Step) -> tuple[int, int, Fraction] | None:
    """The dividend's digits, the whole divisor and the value of the last digit's place."""
    match step.op, step.left, step.right:
        case "÷", Num(a, places), Num(b, 0) if step.last and step.drilled and b > 1:
            is_short = a < 10**MAX_COLUMNS and places < MAX_COLUMNS and figures(step.right) > 1
            if is_short and len(step.whole.operations) < 3:
                return int(a * 10**places), int(b), Fraction(1, 10**places)
    return None


def _uncarried(dividend: int, divisor: int) -> tuple[int, int]:
    """Short division in which only a first digit that is too small is carried."""
    digits = str(dividend)
    start = 1 + (int(digits[0]) < divisor)
    pieces = [int(digits[:start]), *map(int, digits[start:])]
    return int("".join(str(piece // divisor) for piece in pieces)), pieces[-1] % divisor


def _without_zeros(quotient: Fraction | int) -> Fraction:
    whole, _, part = show(num(quotient)).partition(".")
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
        yield step.gives(_uncarried(dividend, divisor)[0] * unit, "with no remainders carried")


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
        shorter = _without_zeros(step.result)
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
        if a % c == b % d == 0:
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
    "Gives the gap up to the next multiple as the remainder",
    "The remainder is what is left after the last full group, not what another group would need.",
    prior=0.35,
    variants={"same-quotient": 0.8},
    example=("Work out 38 ÷ 5", "7 r 3", "8 r 2"),
)
def gap_to_next_multiple(task: Remainder) -> Iterator[Slip]:
    quotient, rest = task.result
    how = f"counting up to {(quotient + 1) * task.divisor}"
    yield from task.gives(quotient + 1, task.divisor - rest, how)
    yield from task.gives(quotient, task.divisor - rest, how, "same-quotient")


@mistake(
    "Stops while another group still fits",
    "A remainder must be smaller than the divisor. Here one more group will fit.",
    prior=0.3,
    example=("What is the remainder when 38 is divided by 5?", "3", "8"),
)
def remainder_too_large(task: Remainder) -> Iterator[Slip]:
    quotient, rest = task.result
    if not task.with_quotient:
        yield from task.gives(quotient - 1, rest + task.divisor, "stopping one group early")


@mistake(
    "Mixes up the quotient and the remainder",
    "The quotient counts the full groups. The remainder is what is left over.",
    prior=0.25,
    example=("Work out 38 ÷ 5", "7 r 3", "3 r 7"),
)
def swaps_quotient_and_remainder(task: Remainder) -> Iterator[Slip]:
    quotient, rest = task.result
    if quotient < 10 or not task.with_quotient:
        yield from task.gives(rest, quotient, "with the two results swapped")


@mistake(
    "Miscounts the groups or what is left over",
    "Check by multiplying the quotient by the divisor and adding the remainder.",
    prior=0.3,
    variants={"quotient": 0.6},
    example=("Work out 38 ÷ 5", "7 r 3", "7 r 4"),
)
def miscounts(task: Remainder) -> Iterator[Slip]:
    quotient, rest = task.result
    for by in (1, -1):
        if 0 < rest + by < task.divisor:
            yield from task.gives(quotient, rest + by, "miscounting what is left", "remainder")
        yield from task.gives(quotient + by, rest, "miscounting the groups", "quotient")


@mistake(
    "Loses a carried remainder or a zero in a division with a remainder",
    "Write a digit above every digit you divide, even a 0, and carry each remainder along.",
    prior=0.5,
    example=("Work out 617 ÷ 3", "205 r 2", "25 r 2"),
)
def loses_digits(task: Remainder) -> Iterator[Slip]:
    quotient, rest = task.result
    yield from task.gives(int(_without_zeros(quotient)), rest, "leaving out a zero", "zero")
    if task.divisor < 10 and "0" not in str(quotient):
        yield from task.gives(*_uncarried(task.dividend, task.divisor), "with nothing carried")


@mistake(
    "Leaves off the remainder, or writes it as a decimal",
    "The division is not exact. Say how many are left over, as a remainder.",
    prior=0.3,
    variants={"point": 0.7},
    example=("Work out 38 ÷ 5", "7 r 3", "7"),
)
def no_remainder(task: Remainder) -> Iterator[Slip]:
    quotient, rest = task.result
    note = f"{task.divisor} goes into {task.dividend} {quotient} times"
    if task.with_quotient:
        yield Slip(num(quotient), note=note)
        decimal = num(f"{quotient}.{rest}")
        if exact(decimal) != Fraction(task.dividend, task.divisor):
            yield Slip(decimal, note=f"{note}, and {rest} is put after a point", variant="point")


@mistake(
    "Does not divide the remainder by the divisor",
    "The remainder still has to be shared, so write it over the divisor.",
    prior=0.6,
    variants={"joined": 0.5},
    example=("94 ÷ 8 is 11 remainder 6. What is the remainder as a decimal?", "0.75", "0.6"),
)
def remainder_not_shared(task: ExactRemainder) -> Iterator[Slip]:
    (quotient, rest), whole = divmod(task.dividend, task.divisor), task.whole
    if isinstance(task.problem.expr, Num):
        yield Slip(num(f"{whole}.{rest}"), note=f"Writes the remainder {rest} after the point")
        note = f"Writes {rest}/{task.divisor} digit by digit"
        yield Slip(num(f"{whole}.{rest}{task.divisor}"), note=note, variant="joined")
    else:
        for bottom in (quotient, task.dividend):
            wrong = mixed(whole, rest, bottom) if whole else fraction(rest, bottom)
            yield Slip(wrong, note=f"Writes the remainder {rest} over {bottom}")
    if not whole:
        yield Slip(rest, note=f"Leaves the remainder as {rest}", variant="itself")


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
                    yield Slip(wrong, note=f"Takes {show(reading.expr)} to be {show(num(wrong))}")


@mistake(
    "Writes the two numbers of a division as the digits of a decimal",
    "Divide the first number by the second, writing in a point and zeros as you need them.",
    prior=0.2,
    example=("Work out 3 ÷ 4", "0.75", "3.4"),
)
def joins_the_numbers(step: Step) -> Iterator[Slip]:
    is_decimal = isinstance(step.problem.expr, Num) and step.whole.origin == "shown"
    if (
        _short_division(step)
        and step.alone
        and is_decimal
        and not step.a % 1
        and 0 < step.a < step.b < 13
    ):
        for wrong in (f"{step.a}.{step.b}", f"0.{step.a}{step.b}"):
            yield step.gives(num(wrong), "written digit by digit")
