"""What a digit is worth, where a number stands among others, and where it is on a scale."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Quantity,
    Words,
    decimal_places,
    fraction,
    magnitude,
    num,
    place_value,
    show,
    to_words,
)
from misstep.tasks.calculation import exact
from misstep.tasks.rounding import TEN
from misstep.tasks.task import Task, Verdict, Worked

COLUMNS = range(-8, 15)
"""The powers of ten whose columns have names."""


@dataclass(frozen=True)
class Digit(Task, kind="digit"):
    """Ask about the digit of `number` in the column for 10 to the power `column`.

    For 4.06 and -2, its `value` is 0.06, or 6/100 as a `fraction`, or `named` 6 hundredths; its
    `place` is hundredths; the `digit` is 6, and so is that significant `figure`; and `how_many`
    hundredths there are is 406. `figures` and `places` count those, and need no column.
    """

    number: Num
    asks: Literal[
        "value", "fraction", "named", "place", "digit", "figure", "how_many", "figures", "places"
    ]
    column: int = 0

    def at(self, column: int) -> int:
        """The digit in a column."""
        if column not in COLUMNS:
            raise MathsError("That column has no name.")
        return int(self.number.value / TEN**column) % 10

    @cached_property
    def written(self) -> range:
        """The columns that it has digits in."""
        return range(-self.number.places, max(magnitude(self.number.value), 0) + 1)

    def worth(self, column: int) -> Expr | Fraction | Quantity | Words:
        """The answer, if the digit is taken to be in that column."""
        digit = self.at(self.column)
        if self.asks == "place":
            return Words(column_name(column))
        if self.asks == "named":
            return Quantity(num(digit), column_name(column).removesuffix("s" * (digit == 1)))
        if self.asks == "fraction" and column < 0:
            return fraction(digit, 10**-column)
        return num(digit * TEN**column)

    def solve(self) -> Worked | None:
        number, digit, name = show(self.number), self.at(self.column), column_name(self.column)
        if self.asks == "places":
            return Worked(self.number.places, note=f"Count the digits after the point in {number}")
        if self.asks == "figures":
            # The zeros that end a whole number may or may not be significant.
            if not self.number.value or not (self.number.places or self.at(0)):
                return None
            count = magnitude(self.number.value) + self.number.places + 1
            return Worked(count, note=f"Count the digits of {number} from the first that is not 0")
        if self.asks == "how_many":
            return Worked(calculation=self.number / TEN**self.column)
        note = f"In {number}, the {digit} is in the {name} column"
        is_digit = self.asks in ("digit", "figure")
        return Worked(digit if is_digit else self.worth(self.column), note=note)

    def check(self, option: Answer) -> Verdict | None:
        """Each way of giving a value speaks only for options that are written that way."""
        if self.asks not in ("value", "fraction", "named", "place"):
            return None
        way, value = "place", None
        if isinstance(option, Words):
            value = place_value(option.text.lower().removesuffix(" place").removeprefix("the "))
        elif isinstance(option, Quantity) and (value := exact(option.expr)) is not None:
            size = place_value(option.unit) if option.unit else None
            is_fraction = isinstance(option.expr, Op) and option.expr.op == "/"
            way, value = ("named", value * size) if size else ("value", value)
            way = "fraction" if is_fraction else way
        if value is None or way != self.asks:
            return Verdict("unknown")
        if value == TEN**self.column * (1 if way == "place" else self.at(self.column)):
            return Verdict("right", "what the digit is worth")
        return Verdict("wrong", f"the digit is in the {column_name(self.column)} column")

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def column_name(column: int) -> str:
    if column not in COLUMNS:
        raise MathsError("That column has no name.")
    name = to_words(10 ** abs(column)).removeprefix("one ")
    return f"{name}{'th' * (column < 0)}s"


@dataclass(frozen=True)
class Scale(Task, kind="scale"):
    """Read a number line. Its marks `low` and `high` have equal `steps` between them, and
    the number wanted is `at` that many steps on from `low`."""

    low: Expr
    high: Expr
    steps: int
    at: Fraction

    @cached_property
    def step(self) -> Fraction:
        low, high = exact(self.low), exact(self.high)
        if low is None or high is None or self.steps < 1:
            raise MathsError("A scale needs two numbers, with at least one step between them.")
        return (high - low) / self.steps

    def counted(self, step: Fraction, count: Fraction) -> Expr:
        """Where that many steps lead from `low`."""
        size = num(step) if decimal_places(step) is not None else fraction(*step.as_integer_ratio())
        return self.low + num(count) * size

    def solve(self) -> Worked:
        note = f"Each step is {show((self.high - self.low) / self.steps)}"
        return Worked(calculation=self.counted(self.step, self.at), note=note)
