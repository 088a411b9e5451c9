"""An average or a measure of spread, of a list or of a frequency table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from operator import add
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Quantity,
    Several,
    Words,
    approximate,
    evaluate,
    num,
    read_answer,
    root,
    round_to,
    show,
)
from misstep.tasks.calculation import Calculation, exact, is_tidy
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked

MAX_COUNT = 10_000
"""The most values that a frequency table may stand for."""

Asks: TypeAlias = Literal[
    "mean",
    "median",
    "mode",
    "range",
    "lower quartile",
    "upper quartile",
    "interquartile range",
    "mean absolute deviation",
    "variance",
    "standard deviation",
    "total",
    "count",
]


def added(items: Sequence[Expr]) -> Expr:
    return reduce(add, items) if items else num(0)


def middle(items: Sequence[Expr]) -> Expr:
    """The middle one as they stand, or halfway between the middle two."""
    if not items:
        raise MathsError("There are no values.")
    half = len(items) // 2
    return items[half] if len(items) % 2 else (items[half - 1] + items[half]) / 2


@dataclass(frozen=True)
class Statistic(Task, kind="statistic"):
    """What is `asks`ed of `values`, each of which may have a frequency. For an expected value, ask
    for the `total` with probabilities as the frequencies. `sample` divides a variance by n - 1.
    Where the statistic is `given`, find the one value that is missing. If the values are the
    midpoints of `classes`, which are given as text, the answer is the class."""

    values: tuple[Expr, ...]
    asks: Asks
    frequencies: tuple[Expr, ...] = ()
    sample: bool = False
    given: Expr | None = None
    unit: str = ""
    classes: tuple[str, ...] = ()

    @cached_property
    def count(self) -> Fraction:
        return evaluate(added(self.frequencies)) if self.frequencies else Fraction(len(self.values))

    @cached_property
    def ordered(self) -> list[Expr]:
        """Every value, as often as it occurs."""
        times = [evaluate(f) for f in self.frequencies] or [Fraction(1)] * len(self.values)
        if self.count > MAX_COUNT or any(f < 0 or f.denominator > 1 for f in times):
            raise MathsError(f"Frequencies are whole numbers, that come to {MAX_COUNT} at most.")
        rows = sorted(zip(self.values, times, strict=True), key=lambda row: evaluate(row[0]))
        return [value for value, f in rows for _ in range(int(f))]

    def summed(self, items: Sequence[Expr]) -> Expr:
        """The total of one thing for each value, allowing for the frequencies."""
        if not self.frequencies:
            return added(items)
        return added([item * f for item, f in zip(items, self.frequencies, strict=True)])

    @cached_property
    def deviations(self) -> list[Fraction]:
        mean = evaluate(self.summed(self.values)) / self.count
        return [abs(evaluate(value) - mean) for value in self.values]

    @property
    def modes(self) -> list[Expr]:
        """None, where several values all occur equally often."""
        times = Counter(map(evaluate, self.ordered))
        most = [value for value, n in times.items() if n == max(times.values())]
        written = {evaluate(value): value for value in self.values}
        return [] if len(most) == len(times) > 1 else [written[value] for value in most]

    def _quartile(self, lower: Expr, upper: Expr) -> Expr:
        return {"lower quartile": lower, "upper quartile": upper}.get(self.asks, upper - lower)

    @cached_property
    def expr(self) -> Expr:
        """The calculation, for all but a mode."""
        match self.asks:
            case "count":
                return added(self.frequencies) if self.frequencies else num(self.count)
            case "total":
                return self.summed(self.values)
            case "mean":
                return self.summed(self.values) / self.count
            case "median":
                return middle(self.ordered)
            case "range" if self.ordered:
                return self.ordered[-1] - self.ordered[0]
            case "mean absolute deviation":
                return self.summed([*map(num, self.deviations)]) / self.count
            case "variance" | "standard deviation":
                squares = self.summed([num(gap) ** 2 for gap in self.deviations])
                variance = squares / (self.count - self.sample)
                return variance if self.asks == "variance" else root(variance)
        half = len(self.ordered) // 2
        lower, upper = middle(self.ordered[:half]), middle(self.ordered[-half:])
        return self._quartile(num(evaluate(lower)), num(evaluate(upper)))

    def solve(self) -> Worked | None:
        if not self.values or len(self.frequencies) not in (0, len(self.values)):
            return None
        if self.classes:
            done = replace(self, classes=()).solution
            return done and self.finish(Slip(done.answer, done.calculation))
        if self.given is not None:
            return None if self.frequencies else self._missing(self.given)
        if self.asks == "mode":
            return self._mode()
        is_placed = self.asks == "median" or "quartile" in self.asks
        order = ", ".join(map(show, self.ordered)) if is_placed and self.count <= 20 else ""
        note = f"In order, the values are {order}. The {self.asks}" if order else f"The {self.asks}"
        approximate(self.expr)
        return Worked(
            None, self.expr, note, unit=self.unit * (self.asks not in ("count", "variance"))
        )

    def finish(self, slip: Slip) -> Slip | None:
        if not self.classes:
            return slip
        found = slip.calculation or slip.answer
        named = dict(zip(map(exact, self.values), self.classes, strict=False))
        name = named.get(exact(found)) if isinstance(found, Expr) else None
        note = slip.note or f"The {self.asks} is in the class {name}"
        return (
            replace(slip, answer=read_answer(name), calculation=None, note=note) if name else None
        )

    def _mode(self) -> Worked:
        if not (modes := self.modes):
            return Worked(Words("There is no mode"), note="No value is more common than the others")
        answer = Several(tuple(map(Quantity, modes)), "and") if modes[1:] else modes[0]
        return Worked(
            answer, note=f"No other value occurs as often as {show(answer)}", unit=self.unit
        )

    def _missing(self, given: Expr) -> Worked | None:
        if self.asks == "mean":
            total = given * (len(self.values) + 1)
            note = "The mean times the number of values is their total"
            return Worked(None, total - added(self.values), note, unit=self.unit)
        if self.asks != "median" or evaluate(given) in map(evaluate, self.values):
            return None
        for found in (given, *(given * 2 - value for value in self.ordered)):
            data = replace(self, values=(*self.values, found), given=None)
            if evaluate(data.expr) == evaluate(given):
                return Worked(None, found, "The median is in the middle", unit=self.unit)
        return None

    def check(self, option: Answer) -> Verdict | None:
        """A mean may be rounded. Books differ on quartiles, and on values that all tie."""
        if self.given is not None or self.classes or not self.solution:
            return None
        if self.asks == "mode" and not self.modes:
            if isinstance(option, Words) and {"no", "none", "not"} & {*option.text.lower().split()}:
                return Verdict("right", "no value is more common than the others")
            return Verdict("unknown") if isinstance(option, Several) else None
        if self.asks == "mean" and isinstance(option, Quantity) and isinstance(option.expr, Num):
            mean, places = evaluate(self.expr), option.expr.places
            is_rounded = places and round_to(mean, Fraction(1, 10**places)) == option.expr.value
            if is_rounded and option.unit in ("", self.unit) and not is_tidy(mean, 2):
                return Verdict("right", "the mean, rounded")
        if "quartile" in self.asks and isinstance(option, Quantity):
            value = exact(option.expr)
            if value != exact(self.expr) and value in {*self._other_quartiles()}:
                return Verdict("right", "what another usual rule for quartiles gives")
        return None

    def _other_quartiles(self) -> Iterator[Fraction]:
        """With the median in both halves, and at the places (n + 1)/4 and 3(n + 1)/4."""
        data, half = self.ordered, (len(self.ordered) + 1) // 2
        yield evaluate(self._quartile(middle(data[:half]), middle(data[-half:])))
        if len(data) >= 3:
            at, part = divmod(Fraction(len(data) - 3, 4), 1)
            lower = data[at] + (data[at + 1] - data[at]) * part
            upper = data[-1 - at] + (data[-2 - at] - data[-1 - at]) * part
            yield evaluate(self._quartile(lower, upper))

    def parts(self) -> Iterator[Part]:
        if self.asks in ("mean", "median", "range") and len(self.values) <= 4 and not self.given:
            yield Part(Calculation(self.expr, drilled=False, worded=True))

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks.replace(' ', '_')}" + ".table" * bool(self.frequencies)
