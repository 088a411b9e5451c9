"""Calculations whose answer is a sentence or several lines of working."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from misstep.maths import (
    Answer,
    MathsError,
    Relation,
    Several,
    Words,
    magnitude,
    num,
    show,
)
from misstep.tasks.calculation import exact
from misstep.tasks.task import Task, Verdict, Worked

_NUMBER = r"(-?\d{1,9}(?:\.\d{1,9})?)"
_COMPARED = re.compile(
    rf"{_NUMBER}\D* is {_NUMBER}\D*? (hot|warm|high|more|cold|cool|low|less)\w* than {_NUMBER}\D*"
)


@dataclass(frozen=True)
class Gap(Task, kind="gap"):
    """Say how much hotter or colder one temperature is than the other, in `unit`."""

    high: Fraction
    low: Fraction
    unit: str = "°C"

    def saying(self, gap: Fraction, word: str) -> Words:
        high, size, low = (show(num(value)) + self.unit for value in (self.high, gap, self.low))
        return Words(f"{high} is {size} {word} than {low}")

    def solve(self) -> Worked:
        gap, line = self.high - self.low, num(self.high) - self.low
        answer = self.saying(abs(gap), "hotter" if gap > 0 else "colder")
        return Worked(answer, note=f"{show(line)} = {show(num(gap))}")

    def check(self, option: Answer) -> Verdict:
        if not (said := _COMPARED.fullmatch(" ".join(show(option).lower().split()))):
            return Verdict("unknown")
        first, gap, second = (Fraction(said[group]) for group in (1, 2, 4))
        gap *= 1 if said[3] in ("hot", "warm", "high", "more") else -1
        line = f"{show(num(first) - second)} = {show(num(first - second))}"
        return Verdict("right" if first - second == gap else "wrong", line)


@dataclass(frozen=True)
class Partition(Task, kind="partition"):
    """Show the lines that add `a` and `b` by parts: wholes and decimals, or tens and ones.
    The method `splits` either `both` numbers or only the `second`."""

    a: Fraction
    b: Fraction
    splits: Literal["both", "second"] = "both"

    def parts_of(self, value: Fraction) -> tuple[Fraction, Fraction]:
        if value <= 0:
            raise MathsError("Only a positive number is added by parts.")
        unit = 1 if self.a % 1 or self.b % 1 else Fraction(10) ** magnitude(min(self.a, self.b))
        return value - value % unit, value % unit

    @property
    def lines(self) -> list[Relation]:
        (p, q), (r, s) = self.parts_of(self.a), self.parts_of(self.b)
        pairs = [(p, r), (q, s), (p + r, q + s)]
        return [
            line(x, y)
            for x, y in (pairs if self.splits == "both" else [(self.a, r), (self.a + r, s)])
        ]

    def solve(self) -> Worked:
        return Worked(Several(tuple(self.lines)), note=f"Splitting {_SPLIT[self.splits]}")

    def check(self, option: Answer) -> Verdict:
        if not isinstance(option, Several) or not self.solution:
            return Verdict("unknown")
        if set(map(_numbers, option.items)) == set(map(_numbers, self.lines)):
            return Verdict("right", "it follows the method")
        return Verdict("wrong", f"the method gives {show(Several(tuple(self.lines)))}")


_SPLIT = {"both": "both numbers", "second": "only the second number"}


def line(x: Fraction, y: Fraction, total: Fraction | None = None) -> Relation:
    """An addition, with its true total unless another is given."""
    return Relation((num(x) + y, num(x + y if total is None else total)))


def _numbers(item: Answer) -> frozenset[Fraction | None]:
    """Those of a line, in any order."""
    sides = item.sides if isinstance(item, Relation) else ()
    return frozenset(exact(part) for side in sides for part in getattr(side, "args", (side,)))
