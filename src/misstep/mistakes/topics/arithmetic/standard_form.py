"""Standard form (scientific notation): converting both ways, and calculating in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Op, Operand, is_literal, magnitude, num, show, standard_form
from misstep.mistakes import Problem, Slip, Step, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy, scientific
from misstep.mistakes.givens import NEGATED, TEN, said
from misstep.mistakes.topics.arithmetic.calculations import stated

_NAMED = r"standard (?:index )?form|scientific notation"
_DISPLAY = re.compile(r"(\d\.?\d{0,20}) ?E ?([-+]?) ?(\d\d?)\b")
"""A number as a calculator shows it: 7.2E-3."""


@dataclass(frozen=True)
class Conversion(Task):
    """`given` has the value `size` × 10^`index`, where that is in standard form."""

    given: Expr
    size: Fraction
    index: int

    def solve(self) -> Expr:
        return self.given

    @property
    def digits(self) -> str:
        return said(abs(self.size)).replace(".", "")

    def gives(self, wrong: Operand, how: str, variant: str = "") -> Iterator[Slip]:
        if exact(num(wrong)) != exact(self.given):
            yield Slip(wrong, None, f"{show(self.given)}, {how}, gives {said(wrong)}", variant)


class ToStandard(Conversion):
    pass


class ToOrdinary(Conversion):
    pass


def _written(size: Operand, index: Operand) -> Expr:
    return num(size) * num(10) ** index


@reader
def conversion(problem: Problem) -> Iterator[Conversion]:
    key, value = problem.expr, problem.value
    if "E" in problem.text and (display := _DISPLAY.search(problem.text)):
        size, index = Fraction(display[1]), int(display[2] + display[3])
        yield ToOrdinary(problem, _written(size, index), size, index)
    if key is None or not value or not ("10^" in problem.text or scientific(key)):
        return
    parts = scientific(key)
    readings = [reading.expr for reading in stated(problem) if exact(reading.expr) == value]
    if parts and 1 <= abs(parts[0]) < 10:
        given = [expr for expr in readings if is_literal(expr) or scientific(expr)]
        if given or (not readings and problem.says(_NAMED) and not problem.says(NEGATED)):
            yield ToStandard(problem, given[0] if given else num(value), *parts)
    elif is_literal(key):
        yield from (ToOrdinary(problem, e, *parts) for e in readings if (parts := scientific(e)))


@mistake(
    "Gives the power of ten the wrong sign",
    "Large numbers have a positive index, and numbers between 0 and 1 have a negative index.",
    prior=0.55,
    variants={"large": 0.6, "small": 1.2},
    example=("Write 0.0072 in standard form.", "7.2 × 10^-3", "7.2 × 10^3"),
)
def wrong_sign(task: ToStandard) -> Iterator[Slip]:
    variant = "large" if task.index > 0 else "small"
    yield from task.gives(_written(task.size, -task.index), "with the wrong sign", variant)


@mistake(
    "Counts zeros or digits to find the power of ten",
    "Count how many places the first non-zero digit is from the ones column.",
    prior=0.55,
    example=("Write 72000 in standard form.", "7.2 × 10^4", "7.2 × 10^3"),
)
def miscounts_places(task: ToStandard) -> Iterator[Slip]:
    size, index, extra = task.size, task.index, len(task.digits) - 1
    if not scientific(task.given):
        zeros = index + 1 if index < 0 else index - (extra if 0 < extra < index else 1)
        places = index + 1 if index >= 0 else index - max(extra, 1)
        yield from task.gives(_written(size, zeros), "counting too few places", "zeros")
        yield from task.gives(_written(size, places), "counting too many places", "digits")


@mistake(
    "Uses a first number that is not between 1 and 10",
    "In standard form the first number is at least 1 and less than 10.",
    prior=0.5,
    variants={"small": 0.7, "no-point": 0.5},
    example=("Write 72000 in standard form.", "7.2 × 10^4", "72 × 10^3"),
)
def size_out_of_range(task: ToStandard) -> Iterator[Slip]:
    shift = max(len(task.digits) - 1, 1)
    for by, variant in ((shift, "large"), (-1, "small")) if task.problem.says(_NAMED) else ():
        wrong = _written(task.size * TEN**by, task.index - by)
        if wrong != task.given:
            yield Slip(wrong, task.given, variant=variant)
    wrong = _written(task.size * TEN**shift, task.index)
    yield from task.gives(wrong, "leaving out the point", "no-point")


@mistake(
    "Drops the zeros between the digits in standard form",
    "Zeros between other digits hold their places, so they stay in the first number.",
    prior=0.55,
    variants={"and": 0.4},
    example=("Write 70200 in standard form.", "7.02 × 10^4", "7.2 × 10^4"),
)
def drops_inner_zeros(task: ToStandard) -> Iterator[Slip]:
    if "0" in task.digits:
        size = Fraction(said(task.size).replace("0", ""))
        yield from task.gives(_written(size, task.index), "dropping zeros")
        yield from task.gives(
            _written(size, task.index + 1), "dropping zeros, counting digits", "and"
        )


@mistake(
    "Adjusts the first number but not the power of ten, or adjusts it the wrong way",
    "If the first number gets ten times smaller, the power of ten must get ten times bigger.",
    prior=0.65,
    example=("Write 72 × 10^5 in standard form.", "7.2 × 10^6", "7.2 × 10^4"),
)
def adjusts_wrongly(task: ToStandard) -> Iterator[Slip]:
    if old := scientific(task.given):
        wrong = _written(task.size, 2 * old[1] - task.index)
        yield from task.gives(wrong, "moving the index the wrong way")
        yield from task.gives(_written(task.size, old[1]), "keeping the index", "kept")


@mistake(
    "Takes the index to be the number of zeros to write",
    "The index says how many places the digits move, which is not always the number of zeros.",
    prior=0.65,
    example=("Write 7.2 × 10^4 as an ordinary number.", "72000", "720000"),
)
def index_as_zeros(task: ToOrdinary) -> Iterator[Slip]:
    shift = len(task.digits) - 1 if task.index > 0 else -1
    yield from task.gives(
        task.size * TEN ** (task.index + shift), f"writing {abs(task.index)} zeros"
    )


@mistake(
    "Moves the digits the wrong way, or one place too few or too many",
    "A positive index makes the number bigger and a negative one smaller, by one place each time.",
    prior=0.4,
    variants={"back": 0.9, "far": 0.7},
    example=("Write 7.2 × 10^-3 as an ordinary number.", "0.0072", "7200"),
)
def moves_wrongly(task: ToOrdinary) -> Iterator[Slip]:
    onwards = 1 if task.index > 0 else -1
    ways = {"back": -task.index, "short": task.index - onwards, "far": task.index + onwards}
    for variant, index in ways.items():
        yield Slip(calculation=_written(task.size, index), variant=variant)


@mistake(
    "Thinks that a negative power of ten makes the number negative",
    "A negative index divides by ten that many times. The number stays positive.",
    prior=0.4,
    example=("Write 7.2 × 10^-3 as an ordinary number.", "0.0072", "-7200"),
)
def negative_number(task: ToOrdinary) -> Iterator[Slip]:
    if task.index < 0:
        yield Slip(calculation=_written(-task.size, -task.index))


@mistake(
    "Multiplies 10 by the index",
    "A power of ten is 10 multiplied by itself that many times.",
    prior=0.12,
    example=("Write 7 × 10^3 as an ordinary number.", "7000", "210"),
)
def ten_times_index(task: ToOrdinary) -> Iterator[Expr]:
    if task.index > 0:
        yield num(task.size) * 10 * task.index


def _operands(step: Step, *ops: str) -> tuple[Fraction, int, Fraction, int] | None:
    left, right = scientific(step.left), scientific(step.right)
    if step.op in ops and (left or right) and (step.op in "*÷" or (left and right)):
        return *(left or (step.a, 0)), *(right or (step.b, 0))
    return None


def _combined(step: Step, size: Expr, index: Expr, variant: str = "") -> Iterator[Slip]:
    """The result as it first comes out, and put into standard form if it is not."""
    a, n = exact(size), exact(index)
    if a and n is not None and is_tidy(a) and n.denominator == 1 and a * TEN**n != step.result:
        yield Slip(calculation=_written(size, index), variant=variant)
        if magnitude(a) and step.problem.expr and scientific(step.problem.expr):
            yield Slip(_written(a, n), _written(size, index), variant="unadjusted")


def _right(step: Step, a: Fraction, m: int, b: Fraction, n: int) -> tuple[Expr, Expr]:
    """The first number and the index of a product or a quotient."""
    index = num(m) + n if step.op == "*" else num(m) - n
    return Op(step.op, (num(a), num(b))), index if n and m else num(exact(index) or 0)


@mistake(
    "Uses the wrong law for the powers of ten",
    "Add the indices when you multiply powers of ten, and subtract them when you divide.",
    prior=0.65,
    variants={"sign": 0.6},
    example=("Work out (2 × 10^3) × (4 × 10^5)", "8 × 10^8", "8 × 10^15"),
)
def wrong_index_law(step: Step) -> Iterator[Slip]:
    if parts := _operands(step, "*", "÷"):
        (size, _), (_, m, b, n) = _right(step, *parts), parts
        yield from _combined(step, size, Op(step.op, (num(m), num(n or b))))
        if step.op == "÷" or n < 0:
            yield from _combined(step, size, num(m) + n if step.op == "÷" else num(m) - n, "sign")


@mistake(
    "Adds or subtracts the first numbers along with the indices",
    "Multiply or divide the first numbers as usual. Only the indices are added or subtracted.",
    prior=0.35,
    variants={"and-indices": 0.7},
    example=("Work out (2 × 10^3) × (4 × 10^5)", "8 × 10^8", "6 × 10^8"),
)
def adds_sizes(step: Step) -> Iterator[Slip]:
    if parts := _operands(step, "*", "÷"):
        (_, index), (a, m, b, n) = _right(step, *parts), parts
        size = num(a) + b if step.op == "*" else num(a) - b
        yield from _combined(step, size, index)
        yield from _combined(step, size, Op(step.op, (num(m), num(n))), "and-indices")


@mistake(
    "Does not put a result back into standard form correctly",
    "Make the first number lie between 1 and 10, and change the index to make up for it.",
    prior=0.6,
    example=("Work out (6 × 10^3) × (4 × 10^5)", "2.4 × 10^9", "2.4 × 10^8"),
)
def result_not_adjusted(step: Step) -> Iterator[Slip]:
    if (parts := _operands(step, "*", "÷")) and step.last:
        size, index = (exact(part) or Fraction(0) for part in _right(step, *parts))
        if (shift := magnitude(size)) and is_tidy(size):
            if step.problem.says(_NAMED):
                yield Slip(_written(size, index), step.expr, variant="left")
            for wrong, variant in ((index, ""), (index - shift, "wrong-way")):
                answer = standard_form(size * TEN ** int(wrong - shift))
                yield step.gives(
                    answer, f"rewriting {show(_written(size, index))} wrongly", variant
                )


@mistake(
    "Adds or subtracts in standard form without matching the powers of ten",
    "Write both numbers with the same power of ten, or as ordinary numbers, and then combine them.",
    prior=0.6,
    variants={"smaller": 0.4},
    example=("Work out (2 × 10^3) + (4 × 10^5)", "4.02 × 10^5", "6 × 10^8"),
)
def unmatched_powers(step: Step) -> Iterator[Slip]:
    if parts := _operands(step, "+", "-"):
        a, m, b, n = parts
        size = Op(step.op, (num(a), num(b)))
        yield from _combined(step, size, Op(step.op, (num(m), num(n))))
        yield from _combined(step, size, num(max(m, n)), "larger")
        yield from _combined(step, size, num(min(m, n)), "smaller")


@mistake(
    "Does not raise both parts of a number in standard form to the power",
    "Raise the first number to the power, and multiply the index of ten by it.",
    prior=0.5,
    variants={"both": 0.6},
    example=("Work out (2 × 10^5)^3", "8 × 10^15", "6 × 10^15"),
)
def power_of_one_part(step: Step) -> Iterator[Slip]:
    if step.op == "^" and (parts := scientific(step.left)):
        size, index, power = num(parts[0]), num(parts[1]), step.right
        yield from _combined(step, size * power, index * power)
        yield from _combined(step, size, index * power)
        yield from _combined(step, size**power, index + power)
        yield from _combined(step, size**power, index)
        yield from _combined(step, size * power, index + power, "both")


@mistake(
    "Does not recognise a number that is in standard form",
    "This one is in standard form: a number from 1 up to 10, times a whole power of ten.",
    prior=0.3,
    example=("Which is not in standard form?", "34 × 10^5", "3.4 × 10^5"),
)
def rejects_standard_form(problem: Problem) -> Iterator[Slip]:
    key = scientific(problem.expr) if problem.expr else None
    if not key or not magnitude(key[0]) or problem.numbers:
        return
    if problem.says(rf"(?:{NEGATED}).{{0,30}}(?:{_NAMED})"):
        size, index = key[0] / TEN ** magnitude(key[0]), key[1]
        for wrong in (_written(size, index), _written(size, -index), _written(1, index)):
            yield Slip(wrong, note=f"{show(wrong)} starts with a number from 1 up to 10")
