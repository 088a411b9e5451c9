"""Round a number, or the answer to any other task."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    CURRENCIES,
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Var,
    Words,
    approximate,
    decimal,
    decimal_places,
    from_words,
    magnitude,
    num,
    percent,
    place_value,
    round_to,
    show,
    unit_of,
    variables,
)
from misstep.tasks.calculation import exact
from misstep.tasks.task import Part, Slip, Task, Value, Verdict, Worked

TEN = Fraction(10)
MAX_DIGITS = 20
"""The most places or figures that can be asked for."""


@dataclass(frozen=True)
class Accuracy:
    """To the `nearest` multiple of `size`, or to `size` decimal `places` or significant `figures`.

    `unit` is that of the size, as in "the nearest 5 cm". With `%`, a percentage is rounded.
    """

    size: Fraction
    counts: Literal["nearest", "places", "figures"] = "nearest"
    unit: str = ""

    def step(self, value: Fraction, unit: str = "") -> Fraction:
        """What `value`, which is in `unit`, is rounded to a multiple of."""
        if self.counts == "nearest":
            if self.size <= 0:
                raise MathsError("A number is rounded to a multiple of something positive.")
            return self.size * self._scale(unit)
        if self.size.denominator > 1 or not (self.counts == "figures") <= self.size <= MAX_DIGITS:
            raise MathsError(f"Places and figures are whole numbers, up to {MAX_DIGITS}.")
        first = magnitude(value) + 1 if self.counts == "figures" else 0
        return TEN ** (first - int(self.size))

    def _scale(self, unit: str) -> Fraction:
        own, other = unit_of(self.unit), unit_of(unit)
        if own and other and own.dimension == other.dimension:
            return own.size / other.size
        if other and other.dimension == "number":
            return 1 / other.size
        return Fraction(1, 100) if self.unit in ("p", "¢") else Fraction(1)

    def applied(self, value: Fraction, unit: str = "") -> Expr:
        """`value` rounded, and written with just the places that show this accuracy."""
        rounded = round_to(value, self.step(value, unit))
        return to_step(rounded, self.step(rounded, unit), unit)

    def __str__(self) -> str:
        size = show(num(self.size))
        if self.counts == "nearest":
            measure = show(Quantity(num(self.size), self.unit.strip("%")))
            named = "whole number" if measure == "1" and not self.unit else measure
            return f"the nearest {named}{'%' * (self.unit == '%')}"
        noun = "decimal place" if self.counts == "places" else "significant figure"
        return f"{size} {noun}{'s' * (self.size != 1)}"


def to_step(value: Fraction, step: Fraction, unit: str = "") -> Expr:
    """Rounded to a multiple of `step`, with as many places as that has. Money has two, or none."""
    places = decimal_places(step)
    if places is None:
        return num(round_to(value, step))
    is_money = places == 1 and unit in tuple(CURRENCIES)
    return decimal(round_to(value, step), places + is_money)


def cut(value: Fraction, step: Fraction) -> Fraction:
    """Rounded towards zero."""
    return math.trunc(value / step) * step


def size_of(expr: Expr) -> Fraction:
    """Its value, to a float's precision if it is irrational."""
    value = exact(expr)
    return Fraction(approximate(expr)) if value is None else value


def measured(expr: Expr, unit: str) -> Expr | Quantity:
    return percent(expr) if unit == "%" else Quantity(expr, unit) if unit else expr


@dataclass(frozen=True)
class Round(Task, kind="round"):
    """Round `number`, which is in `unit`, to the accuracy `to`, or else `truncate` it there."""

    number: Expr
    to: Accuracy
    unit: str = ""
    truncate: bool = False

    @cached_property
    def value(self) -> Fraction:
        return size_of(self.number)

    @cached_property
    def step(self) -> Fraction:
        return self.to.step(self.value, self.unit)

    @cached_property
    def down(self) -> Fraction:
        return cut(self.value, self.step)

    @cached_property
    def result(self) -> Fraction:
        return self.down if self.truncate else round_to(self.value, self.step)

    @property
    def outward(self) -> Fraction:
        """One step away from zero."""
        return -self.step if self.value < 0 else self.step

    @cached_property
    def written(self) -> Expr:
        return self.to.applied(self.result, self.unit)

    def solve(self) -> Worked:
        number, answer = show(self.number), show(self.written)
        note = f"{number} {'cut off at' if self.truncate else 'to'} {self.to} is {answer}"
        if not self.truncate and self.down != self.value:
            low, high = sorted((self.down, self.down + self.outward))
            where = "is halfway, so it goes to" if 2 * self.value == low + high else "is nearer to"
            ends = " and ".join(show(to_step(end, self.step)) for end in (low, high))
            note = f"{number} lies between {ends}, and {where} {answer}"
        return Worked(measured(self.written, self.unit), note=note)

    def check(self, option: Answer) -> Verdict | None:
        """2.6 is not 2.597 to two decimal places, though it equals 2.60."""
        match option, self.written:
            case Quantity(Num(value, places), ""), Num(right, wanted) if value == right:
                if places != wanted and self.to.counts != "nearest" and not self.unit and right:
                    return Verdict("wrong", f"it is not written to {self.to}")
        return None

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.to.counts}"


@dataclass(frozen=True)
class NameAccuracy(Task, kind="name_accuracy"):
    """Name an accuracy to which `number` rounds to `result`. If `bare`, give only what it is to
    the nearest of, such as 100."""

    number: Num
    result: Num
    bare: bool = False

    @cached_property
    def ways(self) -> dict[Accuracy, Expr]:
        """The number to each usual accuracy, from the coarsest."""
        first = magnitude(self.number.value)
        powers = range(max(first, 0), -self.number.places - 1, -1)[:MAX_DIGITS]
        ways = [Accuracy(TEN**power) for power in powers if power >= 0 or self.bare]
        if not self.bare:
            ways += [Accuracy(Fraction(-power), "places") for power in powers if power < 0]
            ways += [Accuracy(Fraction(first + 1 - p), "figures") for p in powers if p <= first]
        return {way: way.applied(self.number.value) for way in ways}

    @property
    def right(self) -> list[Accuracy]:
        return [way for way, rounded in self.ways.items() if rounded == self.result]

    def named(self, way: Accuracy, *alike: Accuracy) -> Worked:
        ways = " or ".join(map(str, (way, *alike)))
        note = f"{show(self.number)} to {ways} is {show(way.applied(self.number.value))}"
        return Worked(way.size if self.bare else Words(str(way)), note=note)

    def solve(self) -> Worked | None:
        return self.named(*self.right) if self.right else None

    def check(self, option: Answer) -> Verdict:
        if not (way := _accuracy_named(show(option).lower(), self.bare)):
            return Verdict("unknown")
        is_right = exact(way.applied(self.number.value)) == self.result.value
        return Verdict("right" if is_right else "wrong", self.named(way).note)

    @property
    def one_answer(self) -> bool:
        return False


def _accuracy_named(text: str, bare: bool) -> Accuracy | None:
    if found := re.fullmatch(r"(?:to )?(\w+) ?(d(?:ecimal|\W?p)|s(?:ig|\W?f))[a-z. ]{0,20}", text):
        count = exact(num(found[1]) if found[1].isdigit() else from_words(found[1]) or num(-1))
        counts: Literal["places", "figures"] = "places" if found[2][0] == "d" else "figures"
        return Accuracy(count, counts) if count and count > 0 else None
    if found := re.fullmatch(rf"(?:(?:to )?(?:the )?nearest ){'?' * bare}([\w., -]+?)\.?", text):
        name = found[1].replace(",", "").replace("whole number", "1").replace("integer", "1")
        size = Fraction(name) if re.fullmatch(r"\d+(?:\.\d+)?", name) else place_value(name)
        return Accuracy(size) if size else None
    return None


@dataclass(frozen=True)
class Rounded(Task, kind="rounded"):
    """Do `task`, and give the numbers in its answer to the accuracy `to`."""

    task: Task
    to: Accuracy

    def solve(self) -> Worked | None:
        done = self.task.solution
        if done is None or (answer := self._rounded(_answer_of(done), True, done.unit)) is None:
            return None
        return Worked(answer, done.calculation, self._noted(done), unit=done.unit)

    def parts(self) -> Iterator[Part]:
        yield Part(self.task, self._carried)

    def after(self, slip: Slip) -> None:
        """Its one part has already been got wrong twice."""

    def _carried(self, slip: Slip) -> Slip:
        was = _answer_of(slip)
        answer = self._rounded(was, False, self.solution.unit if self.solution else "")
        if answer is None or answer == was:
            return slip
        return replace(slip, answer=answer, note=self._noted(slip))

    def _noted(self, worked: Worked) -> str:
        """A calculation shows its own rounding, with ≈."""
        if worked.calculation is not None or not worked.note:
            return worked.note
        return f"{worked.note.rstrip('.')}; then round to {self.to}"

    def _rounded(self, answer: Value | None, always: bool, unit: str = "") -> Value | None:
        """None if there is no number in it. Unless `always`, an exact number is left alone."""
        match answer:
            case Fraction() | int():
                found = self._number(num(answer), unit, always)
                return answer if found == num(answer) and not always else found
            case Num() | Var() | Op():
                return None if variables(answer) else self._number(answer, unit, always)
            case Quantity(expr, own):
                return None if variables(expr) else Quantity(self._number(expr, own, always), own)
            case Relation(sides, signs, units):
                return Relation(self._each(sides, always, units[-1] if units else ""), signs, units)
            case Point(coords, column):
                return Point(self._each(coords, always), column)
            case Ratio(parts, units):
                return Ratio(self._each(parts, always=False), units)
            case Several(items, joiner) if joiner != "+":
                each = [self._rounded(item, always) for item in items]
                kept = (n if isinstance(n, Answer) else o for n, o in zip(each, items, strict=True))
                return Several(tuple(kept), joiner)
        return None

    def _each(self, exprs: tuple[Expr, ...], always: bool, unit: str = "") -> tuple[Expr, ...]:
        return tuple(e if variables(e) else self._number(e, unit, always) for e in exprs)

    def _number(self, expr: Expr, unit: str, always: bool) -> Expr:
        if isinstance(expr, Op) and expr.op == "±" and len(expr.args) == 1:
            return Op("±", (self._number(expr.args[0], unit, always),))
        right = self.task.solution.answer if self.task.solution else None
        is_percent = any(isinstance(one, Op) and one.op == "%" for one in (expr, right))
        is_percent = is_percent or self.to.unit == "%"
        value = size_of(expr) * (100 if is_percent else 1)
        rounded = self.to.applied(value, unit)
        if exact(rounded) == value:
            if not always and not is_percent:
                return expr
            rounded = rounded if unit in tuple(CURRENCIES) else num(value)
        return percent(rounded) if is_percent else rounded

    @property
    def context(self) -> str:
        return self.task.context


def _answer_of(worked: Worked) -> Value | None:
    return worked.calculation if worked.answer is None else worked.answer
