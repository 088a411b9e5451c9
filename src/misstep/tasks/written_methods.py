"""What written methods ask besides a result: a remainder, or one digit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from misstep.maths import Answer, Expr, MathsError, Words, evaluate, num, show
from misstep.tasks.calculation import Calculation, exact
from misstep.tasks.task import OnExpression, Part, Slip, Task, Value, Verdict, Worked

_WITH_REMAINDER = re.compile(
    r"(?:quotient\D{0,4})?(\d{1,30})\W*"
    r"(?:with (?:a )?|and )?r(?:em(?:ainder)?)?\D{0,5}(\d{1,30})\.?"
)
MAX_COLUMN = 15


@dataclass(frozen=True)
class Division(Task, kind="division"):
    """Divide whole numbers. `asks` is `both` for an answer such as 7 r 3, or just the whole
    `quotient`, or the `remainder`, or the `share`: the remainder divided by the divisor."""

    dividend: int
    divisor: int
    asks: Literal["both", "quotient", "remainder", "share"] = "both"

    @property
    def quotient(self) -> int:
        return self.dividend // self.divisor

    @property
    def remainder(self) -> int:
        return self.dividend % self.divisor

    def giving(self, quotient: int, remainder: int) -> Value:
        """The part of this result that is asked for."""
        if self.asks == "both":
            return Words(f"{quotient} r {remainder}")
        if self.asks == "share":
            return Fraction(remainder, self.divisor)
        return quotient if self.asks == "quotient" else remainder

    def solve(self) -> Worked:
        if self.dividend < 0 or self.divisor < 1:
            raise MathsError("A remainder needs whole numbers, and a divisor above zero.")
        note = f"{self.dividend} = {self.quotient} × {self.divisor} + {self.remainder}"
        if self.asks == "share":
            return Worked(None, num(self.remainder) / self.divisor, note)
        return Worked(self.giving(self.quotient, self.remainder), note=note)

    def check(self, option: Answer) -> Verdict | None:
        if self.asks != "both" or not self.solution:
            return None
        found = _WITH_REMAINDER.fullmatch(re.sub(r"(?<=\d),(?=\d{3})", "", show(option).lower()))
        if not found:
            return Verdict("unknown")
        is_right = (int(found[1]), int(found[2])) == (self.quotient, self.remainder)
        return Verdict("right" if is_right else "wrong", self.solution.note)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


@dataclass(frozen=True)
class ColumnDigit(OnExpression, kind="column_digit"):
    """Give one digit of the result of `expr`. `column` is 0 for the ones and 1 for the tens."""

    column: int = 0

    def digit(self, value: Fraction, shift: int = 0) -> int:
        if not 0 <= self.column + shift <= MAX_COLUMN:
            raise MathsError(f"A column is numbered from 0 to {MAX_COLUMN}.")
        return int(abs(value)) // int(10 ** (self.column + shift)) % 10

    def solve(self) -> Worked:
        value = evaluate(self.expr)
        return Worked(self.digit(value), note=f"{show(self.expr)} = {show(num(value))}")

    def parts(self) -> Iterator[Part]:
        yield Part(Calculation(self.expr), self._its_digit)

    def _its_digit(self, slip: Slip) -> Slip | None:
        wrong = slip.calculation or slip.answer
        value = exact(num(wrong)) if isinstance(wrong, Expr | Fraction | int) else None
        if value is None or value.denominator > 1 or value < 10**self.column:
            return None
        line = f"{show(slip.calculation)} = {show(num(value))}" if slip.calculation else ""
        note = ": ".join(filter(None, (slip.note, line)))
        return replace(slip, answer=self.digit(value), calculation=None, note=note)
