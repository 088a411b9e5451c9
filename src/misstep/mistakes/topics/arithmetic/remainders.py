"""Divisions whose answer is, or ends with, a remainder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Num, Op, fraction, mixed, num
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, whole_numbers
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.columns import MAX_COLUMNS
from misstep.mistakes.topics.arithmetic.quotients import uncarried, without_zeros

_WITH_REMAINDER = re.compile(
    r"\d\W*(?:text\W*|mathrm\W*)?(?:r|rem|remainder|with a remainder of)\W*\d"
    r"|\d[a-z ,]+\d+ (?:[a-z]+ ){0,2}(?:left|remaining|extra)",
    re.I,
)
_RESULT = re.compile(r"\b(\d+) ?(?:r|rem|remainder) ?(\d+)\b")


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
        if (str(quotient), str(rest)) in _RESULT.findall(problem.lower):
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
    yield from task.gives(int(without_zeros(quotient)), rest, "leaving out a zero", "zero")
    if task.divisor < 10 and "0" not in str(quotient):
        yield from task.gives(*uncarried(task.dividend, task.divisor), "with nothing carried")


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
    "Picks a number that leaves the wrong remainder",
    "Take a multiple of the divisor and add the remainder on to it.",
    prior=0.5,
    example=("Which number has a remainder of 3 when it is divided by 8?", "43", "37"),
)
def leaves_another_remainder(problem: Problem) -> Iterator[Slip]:
    numbers = whole_numbers(problem) if problem.says("remainder|left over") else []
    if len(numbers) == 2 and (key := problem.value) and not problem.says(NEGATED):
        rest, divisor = sorted(numbers)
        multiple = key - rest
        ways = {"multiple": multiple, "short": multiple - rest, "product": Fraction(rest * divisor)}
        for variant, wrong in ways.items() if key > divisor and key % divisor == rest else ():
            if wrong % divisor != rest:
                note = f"{wrong} ÷ {divisor} leaves {wrong % divisor}"
                yield Slip(wrong, note=note, variant=variant)
