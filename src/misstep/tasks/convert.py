"""Change measurements into another unit, adding or subtracting them on the way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import pairwise
from operator import add, mul, sub, truediv
from typing import TypeAlias

from misstep.maths import (
    Expr,
    MathsError,
    Op,
    Quantity,
    Several,
    convert,
    evaluate,
    num,
    show,
    unit_of,
)
from misstep.tasks.calculation import Calculation
from misstep.tasks.task import Part, Slip, Task, Worked

Factors: TypeAlias = tuple[Fraction, ...]

_LADDERS = (
    ("week", "day", "h", "min", "s"),
    ("km", "m", "cm", "mm"),
    ("t", "kg", "g", "mg"),
    ("yd", "ft", "in"),
    ("gal", "qt", "pt", "cup", "fl oz"),
)
"""Units that are converted one step at a time, from facts that a student knows."""


def factors(big: str, small: str) -> Factors:
    """What a number of the larger unit is multiplied by, in turn, to be in the smaller."""
    for ladder in _LADDERS if (big, small) != ("m", "mm") else ():
        if big in ladder and small in ladder:
            rungs = ladder[ladder.index(big) : ladder.index(small) + 1]
            return tuple(convert(1, upper, lower) for upper, lower in pairwise(rungs))
    return (convert(1, big, small),)


def in_two_units(total: Fraction, factor: Fraction, big: str, small: str) -> Several | Quantity:
    """A number of the small unit, as so many of each."""
    whole, rest = divmod(total, factor)
    parts = (Quantity(num(whole), big), Quantity(num(rest), small))
    return Several(parts, "+") if whole and rest else parts[not whole]


@dataclass(frozen=True)
class Convert(Task, kind="convert"):
    """Give the total of `amounts`, less those `taken`, in the unit `to`. Each amount has a unit, as
    in `3 h`. With `mixed`, a larger unit, give so many of that and the rest in `to`. `factor` is
    the number of the smaller unit in the larger, for units such as years that have none."""

    amounts: tuple[Quantity, ...]
    to: str
    taken: tuple[Quantity, ...] = ()
    mixed: str = ""
    factor: Fraction | None = None

    @cached_property
    def source(self) -> str:
        """The unit that is converted. If there are several, it is the first."""
        units = [a.unit for a in (*self.amounts, *self.taken) if a.unit != self.to]
        return next(iter(units), self.mixed or self.to)

    @property
    def multiplies(self) -> bool:
        """Whether the conversion is to a smaller unit."""
        return self._is_larger(self.source)

    @property
    def names(self) -> tuple[str, str]:
        """The larger unit in the singular, and the smaller in the plural."""
        big, small = (self.source, self.to) if self.multiplies else (self.to, self.source)
        one, many = unit_of(big), unit_of(small)
        return one.singular if one else big, many.plural if many else small

    @cached_property
    def steps(self) -> Factors:
        return self._steps(self.source)

    @property
    def whole_factor(self) -> Fraction:
        return reduce(mul, self.steps, Fraction(1))

    @property
    def alone(self) -> Expr | None:
        """The amount, if there is nothing to do but convert it."""
        return self.amounts[0].expr if len(self.amounts) == 1 and not self.taken else None

    def _is_larger(self, unit: str) -> bool:
        if self.factor:
            return unit in ("year", "month")
        return convert(1, unit, self.to) > 1

    def _steps(self, unit: str) -> Factors:
        if self.factor:
            return (self.factor,)
        return factors(unit, self.to) if self._is_larger(unit) else factors(self.to, unit)[::-1]

    def using(self, steps: Factors, backwards: bool = False) -> Expr:
        """The calculation, by someone who converts the source unit with these factors."""

        def converted(amount: Quantity) -> Expr:
            if amount.unit == self.to:
                return amount.expr
            is_source = amount.unit == self.source
            up = self._is_larger(amount.unit) != (backwards and is_source)
            by = steps if is_source else self._steps(amount.unit)
            if up and by[1:] and amount.expr == num(1):
                return reduce(mul, map(num, by))
            return reduce(mul if up else truediv, map(num, by), amount.expr)

        if not self.amounts:
            raise MathsError("There is nothing to convert.")
        total: Expr = reduce(add, map(converted, self.amounts))
        return reduce(sub, map(converted, self.taken), total)

    def believing(self, steps: Factors, variant: str = "") -> Slip:
        """What someone gets who takes the factors to be these."""
        factor, (big, small) = reduce(mul, steps, Fraction(1)), self.names
        calculation, answer = self.using(steps), None
        if self.mixed and self.mixed == self.source:
            answer = in_two_units(evaluate(calculation), factor, self.mixed, self.to)
        return Slip(answer, calculation, f"Takes 1 {big} to be {num_text(factor)} {small}", variant)

    def solve(self) -> Worked | None:
        done, (big, small) = self.using(self.steps), self.names
        if self.taken and evaluate(done) < 0:
            return None
        note = f"1 {big} is {num_text(self.whole_factor)} {small}" * (self.source != self.to)
        return Worked(self._split(done), done, note, unit=self.to)

    def _split(self, total: Expr) -> Several | Quantity | None:
        if not self.mixed:
            return None
        return in_two_units(evaluate(total), convert(1, self.mixed, self.to), self.mixed, self.to)

    def parts(self) -> Iterator[Part]:
        yield Part(Calculation(self.using(self.steps), drilled=False, worded=True))

    def finish(self, slip: Slip) -> Slip | None:
        if slip.answer is not None or slip.calculation is None:
            return slip
        if self.taken and evaluate(slip.calculation) <= 0:
            match slip.calculation:
                case Op("-", (first, second)) if evaluate(slip.calculation):
                    return self.finish(replace(slip, calculation=second - first))
            return None
        return replace(slip, answer=self._split(slip.calculation))

    @property
    def context(self) -> str:
        return self.kind + ".sum" * (self.alone is None)


@dataclass(frozen=True)
class Converted(Task, kind="converted"):
    """Do `task`, whose answer is a number of the unit `source`, and give it in the unit `to`."""

    task: Task
    source: str
    to: str

    def _conversion(self, worked: Worked | None) -> Convert | None:
        found = worked and (worked.calculation or worked.answer)
        if not isinstance(found, Expr | Fraction | int):
            return None
        return Convert((Quantity(num(found), self.source),), self.to)

    def solve(self) -> Worked | None:
        conversion = self._conversion(self.task.solution)
        return conversion.solution if conversion else None

    def parts(self) -> Iterator[Part]:
        yield Part(self.task, self._carried)
        if conversion := self._conversion(self.task.solution):
            yield Part(conversion)

    def _carried(self, slip: Slip) -> Slip | None:
        conversion = self._conversion(slip)
        done = conversion.solution if conversion else None
        return replace(slip, answer=None, calculation=done.calculation) if done else None

    def after(self, slip: Slip) -> None:
        """Its parts have already been got wrong twice."""


def num_text(value: Fraction) -> str:
    return show(num(value))
