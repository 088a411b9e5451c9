"""Remainders, and single digits of a written method."""

from collections.abc import Iterator

from misstep.maths import Num, Op, evaluate, num, show
from misstep.mistakes import mistake
from misstep.mistakes.arithmetic.quotients import without_carries
from misstep.tasks import Slip
from misstep.tasks.written_methods import ColumnDigit, Division


def _gives(task: Division, quotient: int, rest: int, how: str, variant: str = "") -> Iterator[Slip]:
    if task.asks != "share" and quotient > 0:
        note = f"{task.dividend} ÷ {task.divisor}, {how}, gives {quotient} r {rest}"
        yield Slip(task.giving(quotient, rest), note=note, variant=variant)


@mistake(
    "Gives the gap up to the next multiple as the remainder",
    "Use the multiple just below the number. The remainder is what is left after it.",
    id="remainders.gap_to_next_multiple",
    prior=0.5,
    variants={"same-quotient": 0.7},
    example=("Work out 38 ÷ 5", "7 r 3", "8 r 2"),
)
def gap_to_next_multiple(task: Division) -> Iterator[Slip]:
    if task.remainder:
        gap, how = task.divisor - task.remainder, "counting up to the next multiple"
        yield from _gives(task, task.quotient + 1, gap, how)
        yield from _gives(task, task.quotient, gap, how, "same-quotient")


@mistake(
    "Stops while another group still fits",
    "A remainder must be smaller than the divisor. If it is not, another group fits.",
    id="remainders.remainder_too_large",
    prior=0.38,
    example=("What is the remainder when 38 is divided by 5?", "8"),
)
def remainder_too_large(task: Division) -> Iterator[Slip]:
    return _gives(task, task.quotient - 1, task.remainder + task.divisor, "one group short")


@mistake(
    "Mixes up the quotient and the remainder",
    "The quotient is how many whole groups fit. The remainder is what is left over.",
    id="remainders.swaps_quotient_and_remainder",
    prior=0.4,
    variants={"large": 0.3},
    example=("Work out 38 ÷ 5", "7 r 3", "3 r 7"),
)
def swaps_quotient_and_remainder(task: Division) -> Iterator[Slip]:
    variant = "large" * (task.quotient > 12 and task.asks == "both")
    return _gives(task, task.remainder, task.quotient, "with its two parts changed over", variant)


@mistake(
    "Leaves a zero out of the quotient",
    "When the divisor does not go into a digit, write 0 above it to hold the place.",
    id="remainders.omits_zero",
    prior=0.65,
    example=("Work out 617 ÷ 3", "205 r 2", "25 r 2"),
)
def omits_zero(task: Division) -> Iterator[Slip]:
    if task.asks == "both" and "0" in (digits := str(task.quotient))[1:]:
        yield from _gives(
            task, int(digits.replace("0", "")), task.remainder, "with no place holder"
        )


@mistake(
    "Does not carry remainders to the next digit in short division",
    "When a digit does not divide exactly, carry what is left over to the next digit.",
    id="remainders.drops_carries",
    prior=0.45,
    example=("Work out 575 ÷ 4", "143 r 3", "111 r 1"),
)
def drops_carries(task: Division) -> Iterator[Slip]:
    if task.asks == "both" and task.divisor < 10 <= task.quotient:
        quotient = without_carries(str(task.dividend), task.divisor)
        yield from _gives(task, quotient, task.dividend % 10 % task.divisor, "with nothing carried")


@mistake(
    "Does not divide the remainder by the divisor",
    "The remainder is still to be shared. Divide it by the divisor.",
    id="remainders.remainder_not_shared",
    prior=0.75,
    variants={"joined": 0.6, "itself": 0.9},
    example=("94 ÷ 8 is 11 remainder 6. What is the remainder as a decimal?", "0.75", "0.6"),
)
def remainder_not_shared(task: Division) -> Iterator[Slip]:
    if task.asks == "share":
        rest = task.remainder
        yield Slip(num(f"0.{rest}"), note=f"Putting the {rest} after the point")
        yield Slip(rest, note=f"Leaving the {rest} as it is", variant="itself")
        joined = num(f"0.{rest}{task.divisor}")
        yield Slip(joined, note="Putting both numbers after the point", variant="joined")


@mistake(
    "Gives a column's whole total, or what it carries, as its digit",
    "Only the ones digit of a column's total is written in it. The tens are carried.",
    prior=0.7,
    id="methods.column_total",
    example=("What is the ones digit of 47 × 36?", "42"),
)
def column_total(task: ColumnDigit) -> Iterator[Slip]:
    match task.expr:
        case Op("+" | "*" as op, (Num(a), Num(b))) if op == "+" or not task.column:
            own = Op(op, (num(task.digit(a)), num(task.digit(b))))
            if (total := evaluate(own)) > 9:
                yield Slip(None, own)
                yield Slip(total // 10, note=f"The carry from {show(own)} = {total}")


@mistake(
    "Reads the digit from the wrong column",
    "Count the columns from the right: ones, tens, hundreds.",
    prior=0.28,
    id="methods.other_column",
    example=("What is the tens digit of 478 + 256?", "7"),
)
def other_column(task: ColumnDigit) -> Iterator[Slip]:
    value = evaluate(task.expr)
    for shift in (1, -1):
        if task.column + shift >= 0 and 10 ** (task.column + shift) <= value:
            note = f"{show(task.expr)} = {show(num(value))}, read one column out"
            yield Slip(task.digit(value, shift), note=note)


@mistake(
    "Gives a remainder, or nothing, as the next digit of a quotient",
    "Join the carried remainder to the next digit, and divide that number.",
    prior=0.55,
    id="methods.remainder_as_digit",
    example=("What is the ones digit of 78 ÷ 3?", "1"),
)
def remainder_as_digit(task: ColumnDigit) -> Iterator[Slip]:
    match task.expr:
        case Op("÷", (Num(a, 0), Num(b, 0))):
            carried = a // 10 ** (task.column + 1) % b
            yield Slip(carried, note=f"Writing the {carried} that was carried")
            left = a // 10**task.column % b
            yield Slip(left, note=f"Writing the {left} that is left over")
            own = task.digit(a) % b
            yield Slip(own, note=f"Writing what is left from {task.digit(a)} ÷ {b}")


@mistake(
    "Fills a column from its own two digits, ignoring a carry or an exchange",
    "Start from the ones, and keep track of what each column passes to the next.",
    prior=0.65,
    variants={"other": 0.5},
    id="methods.ignores_neighbour",
    example=("Which digit is missing? 2□7 + 148 = 395", "5"),
)
def ignores_neighbour(task: ColumnDigit) -> Iterator[Slip]:
    match task.expr:
        case Op("+" | "-" as op, (Num(a), Num(b))):
            x, y = task.digit(a), task.digit(b)
            gap = Slip(None, num(max(x, y)) - min(x, y), variant="other" * (op == "+"))
            total = f"The last digit of {x} + {y}"
            yield from (gap, Slip((x + y) % 10, note=total, variant="other" * (op == "-")))
            if op == "-" and x < y:
                yield Slip(None, num(x + 10) - y)
