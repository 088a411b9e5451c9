"""Read values from a table, a bar chart, a line graph or a pictogram."""

import operator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from misstep.maths import Expr, num, show
from misstep.tasks.statistic import added
from misstep.tasks.task import Task, Worked


@dataclass(frozen=True)
class Chart(Task, kind="chart"):
    """Of the labelled `values`, give the `total` of those `chosen` (one, to read it off) or the
    `difference` of two. In a pictogram the values count symbols, and each is `worth` so many.
    `step` is the gap between the labels on a scale."""

    values: dict[str, Fraction]
    chosen: tuple[str, ...]
    asks: Literal["total", "difference"] = "total"
    worth: Fraction = Fraction(1)
    step: Fraction | None = None

    @property
    def readings(self) -> list[Fraction]:
        return [self.values[label] for label in self.chosen]

    def combined(self, amounts: list[Fraction], worth: Fraction | int) -> Expr:
        """The answer of someone who reads these values."""
        if self.asks == "difference":
            found: Expr = num(max(amounts)) - min(amounts)
        else:
            found = added([*map(num, amounts)])
        return found if worth == 1 else found * worth

    def solve(self) -> Worked | None:
        if not self.chosen or not self.values.keys() >= {*self.chosen}:
            return None
        if self.asks == "difference" and len(self.chosen) != 2:
            return None
        read = ", ".join(f"{show(num(self.values[label]))} for {label}" for label in self.chosen)
        key = f" (in symbols, each worth {show(num(self.worth))})" * (self.worth != 1)
        return Worked(None, self.combined(self.readings, self.worth), f"Read {read}{key}")

    @property
    def context(self) -> str:
        asks = "value" if len(self.chosen) == 1 else self.asks
        return f"{self.kind}.{asks}" + ".pictogram" * (self.worth != 1)


SIGNS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge, "=": operator.eq}


@dataclass(frozen=True)
class Tally(Task, kind="tally"):
    """How many of `values`, each of which may have a frequency, stand in `sign` to `limit`."""

    values: tuple[Fraction, ...]
    sign: Literal["<", "≤", ">", "≥", "="]
    limit: Fraction
    frequencies: tuple[Fraction, ...] = ()

    def solve(self) -> Worked | None:
        if len(self.frequencies) not in (0, len(self.values)):
            return None
        fits = [SIGNS[self.sign](value, self.limit) for value in self.values]
        note = f"Count the values that are {self.sign} {show(num(self.limit))}"
        if not self.frequencies:
            return Worked(None, num(sum(fits)), note)
        counts = [num(f) for f, fit in zip(self.frequencies, fits, strict=True) if fit]
        return Worked(None, added(counts), note)
