"""Percentages of amounts, changes by a percentage, and one amount as a share of another."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import mul
from typing import Literal

from misstep.maths import (
    CURRENCIES,
    Expr,
    MathsError,
    Quantity,
    convert,
    decimal,
    evaluate,
    fraction,
    lowest_terms,
    num,
    percent,
    show,
)
from misstep.tasks.notation import WriteAs
from misstep.tasks.task import Task, Worked

MAX_TIMES = 400


def in_unit(amount: Fraction, unit: str) -> Quantity:
    """Money goes to the nearest hundredth."""
    is_money = unit in tuple(CURRENCIES) and amount.denominator > 1
    return Quantity(decimal(amount, 2) if is_money else num(amount), unit)


def measuring(calculation: Expr, unit: str, note: str = "") -> Worked:
    """A calculation whose result is in `unit`."""
    is_money = unit in tuple(CURRENCIES)
    answer = in_unit(evaluate(calculation), unit).expr if is_money else None
    return Worked(answer, calculation, note, unit=unit)


@dataclass(frozen=True)
class Percentage(Task, kind="percentage"):
    """`rates` are in percent, and negative for a decrease. They apply in turn, `times` over, and
    each to the original amount if `simple`, as in simple interest.

    Find that percentage `of` `amount`, the `rest` of it, or the `whole` that `amount` is that
    percentage of. After the changes, find the `new` amount, the size of the `change`, or the
    `original` that became `amount`. With no amount, find the `multiplier`, what percentage is
    `left`, or the `overall` percentage change.
    """

    rates: tuple[Fraction, ...]
    asks: Literal[
        "of", "rest", "whole", "new", "change", "original", "multiplier", "left", "overall"
    ]
    amount: Fraction = Fraction(1)
    unit: str = ""
    times: Fraction = Fraction(1)
    simple: bool = False

    @cached_property
    def rate(self) -> Fraction:
        """The first, as a fraction of 1."""
        is_whole = self.simple or self.times.denominator == 1
        if not self.rates or not is_whole or not 0 < self.times <= MAX_TIMES:
            raise MathsError(f"There must be a rate, applied from 1 to {MAX_TIMES} times.")
        return self.rates[0] / 100

    @property
    def is_single(self) -> bool:
        return len(self.rates) == 1 and self.times == 1

    @cached_property
    def multiplier(self) -> Expr:
        if self.simple and self.rate:
            return num(1 + sum(self.rates, Fraction(0)) / 100 * self.times)
        return self.repeated([1 + rate / 100 for rate in self.rates])

    def repeated(self, multipliers: list[Fraction]) -> Expr:
        once: Expr = reduce(mul, map(num, multipliers))
        return once if self.times == 1 else once**self.times

    def using(self, multiplier: Expr) -> Expr:
        """The calculation, with this for what the changes multiply by."""
        amount, is_rise = num(self.amount), evaluate(multiplier) >= 1
        match self.asks:
            case "new":
                return amount * multiplier
            case "original":
                return amount / multiplier
            case "change":
                return amount * multiplier - amount if is_rise else amount - amount * multiplier
            case "overall":
                return multiplier - 1 if is_rise else 1 - multiplier
        return multiplier

    def of(self, size: Fraction) -> Expr:
        """That many percent of the amount."""
        return num(self.amount) * (size / 100)

    def worked(self, calculation: Expr, note: str = "") -> Worked:
        if self.asks in ("left", "overall"):
            return Worked(percent(evaluate(calculation) * 100), calculation)
        return measuring(calculation, "" if self.asks == "multiplier" else self.unit, note)

    def solve(self) -> Worked:
        size = percent(abs(self.rate) * 100)
        if self.asks == "rest":
            rest = 100 - abs(self.rate) * 100
            return self.worked(self.of(rest), f"The rest is {show(percent(rest))}")
        if self.asks == "of" or (self.asks == "change" and self.is_single):
            return self.worked(
                self.of(abs(self.rate) * 100), f"{show(size)} is {show(num(abs(self.rate)))}"
            )
        if self.asks == "whole":
            return self.worked(num(self.amount) / abs(self.rate))
        if self.asks == "change" and self.simple and len(self.rates) == 1:
            return self.worked(num(self.amount) * abs(self.rate) * self.times)
        if self.asks == "multiplier" and self.is_single:
            whole = percent(100)
            return Worked(self.multiplier, whole + size if self.rate > 0 else whole - size)
        return self.worked(self.using(self.multiplier))

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}{'' if self.is_single else '.repeated'}"


@dataclass(frozen=True)
class OutOf(Task, kind="out_of"):
    """Write `part` as a `percentage` or a `fraction` of `whole`. Or find the percentage `change`
    from `whole` to `part`, as a size."""

    part: Quantity
    whole: Quantity
    asks: Literal["percentage", "fraction", "change"] = "percentage"

    @cached_property
    def amounts(self) -> tuple[Fraction, Fraction]:
        """The part and the whole, in the smaller of their units."""
        first, second = same_unit((self.part, self.whole))
        return first, second

    @cached_property
    def top(self) -> Fraction:
        part, whole = self.amounts
        return abs(part - whole) if self.asks == "change" else part

    def share(self, top: Expr | Fraction, bottom: Expr | Fraction) -> Worked:
        """The one over the other, in the form asked for."""
        value = evaluate(calculation := fraction(top, bottom))
        if self.asks == "fraction":
            return Worked(lowest_terms(value), calculation)
        return Worked(WriteAs(calculation, "percentage").write(value), calculation)

    def solve(self) -> Worked:
        done = self.share(self.top, self.amounts[1])
        note = f"The change is {show(num(self.top))}" if self.asks == "change" else ""
        note = note or " out of ".join(show(num(amount)) for amount in self.amounts)
        return Worked(done.answer, done.calculation, note)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def same_unit(amounts: tuple[Quantity, ...]) -> list[Fraction]:
    """Their values, in the smallest of their units. Raises MathsError if those do not convert."""
    units = {amount.unit for amount in amounts if amount.unit}
    if len(units) < 2:
        return [evaluate(amount.expr) for amount in amounts]
    smallest = min(units, key=lambda unit: convert(1, unit, min(units)))
    return [convert(evaluate(amount.expr), amount.unit, smallest) for amount in amounts]
