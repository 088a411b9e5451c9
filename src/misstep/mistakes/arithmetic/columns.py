"""Adding and subtracting digit by digit: carries, exchanges and lining up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Num, Op, num, show
from misstep.mistakes import mistake
from misstep.tasks import Calculation, Slip
from misstep.tasks.calculation import Sum, terms_of

MAX_COLUMNS = 12
_NAMES = dict(
    enumerate(("thousandths", "hundredths", "tenths", "ones", "tens", "hundreds", "thousands"), -3)
)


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

    @property
    def total(self) -> Fraction:
        return sum(self.rows) * self.unit(0)

    def unit(self, column: int) -> Fraction:
        return Fraction(10**column, 10**self.places)

    def each(self, digit: Callable[[int, int], int], width: int = MAX_COLUMNS) -> Fraction:
        """A difference with each of the last `width` columns done on its own."""
        top, bottom = (row // 10**width for row in self.rows)
        apart = (digit(*pair) * self.unit(at) for at, pair in enumerate(self.digits[:width]))
        return sum(apart, (top - bottom) * self.unit(width))

    def name(self, column: int) -> str:
        return _NAMES.get(column - self.places) or f"{show(num(self.unit(column)))}s"


def _set_out(numbers: list[object]) -> Columns | None:
    figures = [n for n in numbers if isinstance(n, Num) and not n.recurring]
    if len(figures) < max(len(numbers), 2):
        return None
    places = max(n.places for n in figures)
    rows = tuple(int(n.value * 10**places) for n in figures)
    is_long = max(rows) >= 10 or places
    return Columns(rows, places) if is_long and max(rows) < 10**MAX_COLUMNS > 10**places else None


def _addition(task: Calculation) -> Columns | None:
    """A long sum is done in one go."""
    return _set_out([*terms_of(task.expr, "+")]) if "+" in task.sites else None


def _subtraction(step: Sum) -> Columns | None:
    is_set_out = step.op == "-" and step.last and step.a >= step.b
    return _set_out([step.left, step.right]) if is_set_out else None


def _total(task: Calculation, result: Fraction, how: str) -> Slip:
    return Slip(result, note=f"{show(task.expr)}, {how}, gives {show(num(result))}")


def _columnwise(step: Sum, digit: Callable[[int, int], int], how: str) -> Iterator[Slip]:
    """Most students do see that 12 - 7 is 5, where those are the first digits of each number."""
    if columns := _subtraction(step):
        result = columns.each(digit)
        if result < step.a:
            yield step.gives(result, how)
        else:
            yield step.gives(columns.each(digit, len(str(columns.rows[1])) - 1), how)
            yield step.gives(result, how, "too-big")


@mistake(
    "Never adds on the carried digits",
    "When a column makes ten or more, carry the ten and add it into the next column.",
    id="columns.drops_every_carry",
    prior=0.55,
    example=("Work out 467 + 285", "642"),
)
def drops_every_carry(task: Calculation) -> Iterator[Slip]:
    if columns := _addition(task):
        *totals, first = (sum(digits) for digits in columns.digits)
        if all(total < 10 for total in totals):
            first %= 10
        digits = [*(total % 10 for total in totals), first]
        result = sum((digit * columns.unit(at) for at, digit in enumerate(digits)), Fraction())
        yield _total(task, result, "with nothing carried")


@mistake(
    "Forgets one carried digit",
    "One carry has gone missing. Write each carry down, and add it in with its column.",
    id="columns.drops_one_carry",
    prior=0.4,
    example=("Work out 467 + 285", "742"),
)
def drops_one_carry(task: Calculation) -> Iterator[Slip]:
    if (columns := _addition(task)) and len(columns.carries) > 1:
        for at, carry in columns.carries:
            if at < len(columns.digits):
                how = f"without the carry into the {columns.name(at)}"
                yield _total(task, columns.total - carry * columns.unit(at), how)


@mistake(
    "Writes the whole of each column's total in the answer",
    "Only one digit fits in each column. Write the ones digit and carry the ten.",
    id="columns.writes_column_totals",
    prior=0.3,
    example=("Work out 47 + 38", "715"),
)
def writes_column_totals(task: Calculation) -> Iterator[Slip]:
    if (columns := _addition(task)) and len(columns.digits) <= 4 and len(columns.carries) < 3:
        totals = [str(sum(digits)) for digits in columns.digits]
        part, whole = (
            "".join(t[::-1]) for t in (totals[: columns.places], totals[columns.places :])
        )
        result = Fraction(f"{whole or 0}.{part.zfill(columns.places) or 0}")
        yield _total(task, result, "writing each column's total in full")


@mistake(
    "Takes the smaller digit from the larger in every column",
    "Always take the bottom digit from the top one. If the top is too small, exchange first.",
    id="columns.smaller_from_larger",
    prior=0.7,
    variants={"too-big": 0.5},
    example=("Work out 632 - 257", "425"),
)
def smaller_from_larger(step: Sum) -> Iterator[Slip]:
    how = "taking the smaller digit from the larger each time"
    yield from _columnwise(step, lambda top, bottom: abs(top - bottom), how)
    if step.op == "-" and step.a < step.b and (columns := _set_out([step.left, step.right])):
        yield step.gives(-columns.each(lambda top, bottom: abs(top - bottom)), how, "too-big")


@mistake(
    "Exchanges without reducing the column that gave the ten",
    "When you exchange, cross out the digit in the next column and make it one smaller.",
    id="columns.never_reduces",
    prior=0.45,
    variants={"too-big": 0.3},
    example=("Work out 632 - 257", "485"),
)
def never_reduces(step: Sum) -> Iterator[Slip]:
    how = "never reducing a column after an exchange"
    yield from _columnwise(step, lambda top, bottom: (top - bottom) % 10, how)


@mistake(
    "Forgets to reduce one column after an exchange",
    "Each exchange makes the next column one smaller. Record every one as you go.",
    id="columns.forgets_one_exchange",
    prior=0.42,
    example=("Work out 632 - 257", "385"),
)
def forgets_one_exchange(step: Sum) -> Iterator[Slip]:
    if (columns := _subtraction(step)) and len(columns.exchanges) > 1:
        for at in columns.exchanges:
            how = f"without reducing the {columns.name(at)}"
            yield step.gives(step.result + columns.unit(at), how)


@mistake(
    "Lines up whole numbers by their first digits",
    "Line the numbers up by place value, with ones under ones and tens under tens.",
    id="columns.aligns_left",
    prior=0.25,
    variants={"one": 0.7},
    example=("Work out 532 + 41", "942"),
)
def aligns_left(step: Sum) -> Iterator[Slip]:
    if step.alone and (columns := _set_out([step.left, step.right])) and not columns.places:
        width = len(columns.digits)
        a, b = (num(str(row).ljust(width, "0")) for row in columns.rows)
        if step.op == "+" or str(columns.rows[0]) > str(columns.rows[1]):
            yield Slip(calculation=Op(step.op, (a, b)), note="Lined up on the left")
        short, long = sorted(columns.rows)
        if short * 100 < long and step.result > 0:
            yield Slip(None, step.on(long, short * 10), "One column out", "one")


@mistake(
    "Carries the ones digit of a column's total and writes down the ten",
    "When a column makes two digits, write the ones digit in the answer and carry the tens digit.",
    id="columns.carries_wrong_digit",
    prior=0.2,
    example=("Work out 146 + 237", "401"),
)
def carries_wrong_digit(task: Calculation) -> Iterator[Slip]:
    if (columns := _addition(task)) and columns.carries:
        at = columns.carries[0][0]
        tens, ones = divmod(sum(columns.digits[at - 1]), 10)
        moved = (ones - tens) * (columns.unit(at) - columns.unit(at - 1))
        if at < len(columns.digits):
            yield _total(task, columns.total + moved, f"writing the {tens} and carrying the {ones}")


@mistake(
    "Reduces the wrong column when exchanging across zeros",
    "Exchange one column at a time. Each zero that you pass through becomes a 9.",
    id="columns.zeros_become_ten",
    prior=0.55,
    example=("Work out 6002 - 1437", "4675"),
)
def zeros_become_ten(step: Sum) -> Iterator[Slip]:
    if columns := _subtraction(step):
        zeros = [at for at in columns.exchanges if columns.digits[at][0] == 0]
        extra = sum(map(columns.unit, zeros))
        yield step.gives(step.result + extra, "making each zero a 10 and not a 9")


@mistake(
    "Adds or subtracts in the wrong column",
    "Check the place value of the digit that you add or subtract, and find that column.",
    id="columns.wrong_column",
    prior=0.5,
    variants={"smaller": 0.6, "mirrored": 0.7},
    example=("Work out 5274 + 100", "6274"),
)
def wrong_column(step: Sum) -> Iterator[Slip]:
    size, other = sorted((step.a, step.b))
    if step.alone and step.drilled and step.in_figures and size != 1 and step.result > 0:
        digits = show(num(size)).replace(".", "").strip("0")
        if digits == "1" or (len(digits) == 1 and (size < 1 or size > 10) and other % 10):
            ways = {"larger": size * 10, "smaller": size / 10}
            ways |= {"mirrored": 1 / size} if step.worded and size.numerator == 1 else {}
            for variant, wrong in ways.items():
                if wrong < other or (step.op == "+" and size < 1):
                    yield Slip(None, step.on(other, wrong), variant=variant)
