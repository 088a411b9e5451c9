"""Adding and subtracting digit by digit: carries, exchanges and lining up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Num, Op, num, show
from misstep.mistakes import Slip, Step, mistake

MAX_COLUMNS = 12


@dataclass(frozen=True)
class Columns:
    """Numbers set out one above another. Column 0 is the rightmost."""

    rows: tuple[int, ...]
    places: int

    @property
    def digits(self) -> list[tuple[int, ...]]:
        width = len(str(max(self.rows)))
        return [tuple(row // 10**at % 10 for row in self.rows) for at in range(width)]

    @property
    def carries(self) -> list[tuple[int, int]]:
        """Each column that receives a carry in an addition, with the amount."""
        units = (10**at for at in range(1, len(self.digits) + 1))
        totals = [sum(row % unit for row in self.rows) // unit for unit in units]
        return [(at, carry) for at, carry in enumerate(totals, 1) if carry]

    @property
    def exchanges(self) -> list[int]:
        """Each column that gives up a one in a subtraction."""
        top, bottom = self.rows
        return [at for at in range(1, len(self.digits)) if top % 10**at < bottom % 10**at]

    def unit(self, column: int) -> Fraction:
        return Fraction(10**column, 10**self.places)

    def each(self, digit: Callable[..., int]) -> Fraction:
        """The result when every column is done on its own."""
        return sum((digit(*ds) * self.unit(at) for at, ds in enumerate(self.digits)), Fraction())

    def name(self, column: int) -> str:
        names = {-3: "thousandths", -2: "hundredths", -1: "tenths", 0: "ones", 1: "tens"}
        names |= {2: "hundreds", 3: "thousands"}
        return names.get(column - self.places, f"{show(num(self.unit(column)))}s")


def set_out(step: Step, op: str) -> Columns | None:
    """The step in columns, if a student would do it that way. A long sum is done in one go."""
    if step.op != op or not step.in_figures or not step.last or (op == "-" and step.a < step.b):
        return None
    numbers = _addends(step.whole.expr) if op == "+" else []
    if not numbers and len(step.whole.operations) > 2:
        return None
    numbers = numbers or [n for n in (step.left, step.right) if isinstance(n, Num)]
    places = max(n.places for n in numbers)
    rows = tuple(int(n.value * 10**places) for n in numbers)
    return Columns(rows, places) if 10 <= max(rows) < 10**MAX_COLUMNS or 0 < places < 9 else None


def _addends(expr: Expr) -> list[Num]:
    match expr:
        case Num():
            return [expr]
        case Op("+", (left, Num() as last)) if before := _addends(left):
            return [*before, last]
    return []


def _sum(step: Step, result: Fraction, how: str, variant: str = "") -> Slip:
    whole = step.whole.expr if _addends(step.whole.expr) else step.expr
    return Slip(result, note=f"{show(whole)}, {how}, gives {show(num(result))}", variant=variant)


@mistake(
    "Never adds on the carried digits",
    "When a column makes ten or more, carry the ten and add it into the next column.",
    prior=0.55,
    example=("Work out 467 + 285", "752", "642"),
)
def drops_every_carry(step: Step) -> Iterator[Slip]:
    if columns := set_out(step, "+"):
        inner = [(at, carry) for at, carry in columns.carries if at < len(columns.digits)]
        lost = sum(carry * columns.unit(at) for at, carry in inner or columns.carries)
        yield _sum(step, step.result - lost, "with nothing carried")


@mistake(
    "Forgets one carried digit",
    "One carry has gone missing. Write each carry down, and add it in with its column.",
    prior=0.35,
    example=("Work out 467 + 285", "752", "742"),
)
def drops_one_carry(step: Step) -> Iterator[Slip]:
    if (columns := set_out(step, "+")) and len(columns.carries) > 1:
        for at, carry in columns.carries:
            if at < len(columns.digits):
                how = f"without the carry into the {columns.name(at)}"
                yield _sum(step, step.result - carry * columns.unit(at), how)


@mistake(
    "Writes the whole of each column's total in the answer",
    "Only one digit fits in each column. Write the ones digit and carry the ten.",
    prior=0.3,
    example=("Work out 47 + 38", "85", "715"),
)
def writes_column_totals(step: Step) -> Iterator[Slip]:
    if (columns := set_out(step, "+")) and len(columns.digits) <= 4:
        totals = [str(sum(digits)) for digits in columns.digits]
        part, whole = (
            "".join(t[::-1]) for t in (totals[: columns.places], totals[columns.places :])
        )
        result = Fraction(f"{whole or 0}.{part.zfill(columns.places) or 0}")
        yield _sum(step, result, "writing each column's total in full")


@mistake(
    "Carries into the wrong column, or when there is nothing to carry",
    "Carry only when a column makes ten or more, and put the carry in the very next column.",
    prior=0.15,
    example=("Work out 328 + 145", "473", "563"),
)
def misplaces_carry(step: Step) -> Iterator[Slip]:
    if columns := set_out(step, "+"):
        for at, carry in columns.carries[:1]:
            if at + 1 < len(columns.digits):
                moved = carry * (columns.unit(at + 1) - columns.unit(at))
                yield _sum(step, step.result + moved, f"carrying into the {columns.name(at + 1)}")
            how = f"with an extra carry in the {columns.name(at)}"
            yield _sum(step, step.result + columns.unit(at), how, "extra")


@mistake(
    "Takes the smaller digit from the larger in every column",
    "Always take the bottom digit from the top one. If the top is too small, exchange first.",
    prior=0.7,
    example=("Work out 632 - 257", "375", "425"),
)
def smaller_from_larger(step: Step) -> Iterator[Slip]:
    if columns := set_out(step, "-"):
        result = columns.each(lambda top, bottom: abs(top - bottom))
        yield step.gives(result, "taking the smaller digit from the larger each time")


@mistake(
    "Exchanges without reducing the column that gave the ten",
    "When you exchange, cross out the digit in the next column and make it one smaller.",
    prior=0.45,
    example=("Work out 632 - 257", "375", "485"),
)
def never_reduces(step: Step) -> Iterator[Slip]:
    if columns := set_out(step, "-"):
        result = columns.each(lambda top, bottom: (top - bottom) % 10)
        yield step.gives(result, "never reducing a column after an exchange")


@mistake(
    "Forgets to reduce one column after an exchange",
    "Each exchange makes the next column one smaller. Record every one as you go.",
    prior=0.35,
    example=("Work out 632 - 257", "375", "385"),
)
def forgets_one_exchange(step: Step) -> Iterator[Slip]:
    if (columns := set_out(step, "-")) and len(columns.exchanges) > 1:
        for at in columns.exchanges:
            how = f"without reducing the {columns.name(at)}"
            yield step.gives(step.result + columns.unit(at), how)


@mistake(
    "Writes zero in a column where the top digit is too small",
    "If the top digit is too small, exchange from the next column so that you can subtract.",
    prior=0.12,
    example=("Work out 73 - 28", "45", "50"),
)
def zero_when_too_small(step: Step) -> Iterator[Slip]:
    if columns := set_out(step, "-"):
        result = columns.each(lambda top, bottom: max(top - bottom, 0))
        yield step.gives(result, "writing 0 where the top digit is smaller")


@mistake(
    "Takes from a column more than the exchange needs",
    "An exchange takes just one from the next column, and only when the top digit is too small.",
    prior=0.15,
    example=("Work out 573 - 128", "445", "345"),
)
def exchanges_too_much(step: Step) -> Iterator[Slip]:
    if (columns := set_out(step, "-")) and columns.exchanges:
        first, beyond = columns.exchanges[0], columns.exchanges[-1] + 1
        for at, variant in ((beyond, ""), (first, "twice")):
            if step.result > columns.unit(at):
                how = f"taking an extra one from the {columns.name(at)}"
                yield step.gives(step.result - columns.unit(at), how, variant)


@mistake(
    "Lines up whole numbers by their first digits",
    "Line the numbers up by place value, with ones under ones and tens under tens.",
    prior=0.25,
    example=("Work out 532 + 41", "573", "942"),
)
def aligns_left(step: Step) -> Iterator[Slip]:
    if step.alone and (columns := set_out(step, "+") or set_out(step, "-")) and not columns.places:
        width = len(columns.digits)
        a, b = (num(str(row).ljust(width, "0")) for row in columns.rows)
        if step.op == "+" or str(columns.rows[0]) > str(columns.rows[1]):
            yield Slip(calculation=Op(step.op, (a, b)), note="Lined up on the left")
