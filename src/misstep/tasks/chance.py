"""Probabilities that come from counting equally likely outcomes, or from the normal curve."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from math import comb
from operator import mul
from statistics import NormalDist
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Quantity,
    evaluate,
    fraction,
    lowest_terms,
    num,
    percent,
)
from misstep.tasks.calculation import exact
from misstep.tasks.statistic import added
from misstep.tasks.task import Task, Verdict, Worked

MAX_DRAWS = 8


@dataclass(frozen=True)
class Chance(Task, kind="chance"):
    """The probability of picking one of the `wanted` groups, or their `count`. `groups` gives how
    many equally likely outcomes each has: colours in a bag, cells of a two-way table or regions of
    a Venn diagram. If the pick is known to be `among` some groups, only those count. `taken` names
    the group of each thing that has already been removed."""

    groups: dict[str, int]
    wanted: tuple[str, ...]
    among: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()
    asks: Literal["probability", "count"] = "probability"

    def size(self, names: tuple[str, ...]) -> int:
        return sum(n - self.taken.count(name) for name, n in self.groups.items() if name in names)

    @property
    def ways(self) -> int:
        return self.size(tuple(name for name in self.wanted if name in (self.among or self.wanted)))

    @property
    def total(self) -> int:
        return self.size(self.among or tuple(self.groups))

    def of(self, ways: int, total: int) -> Expr:
        return num(ways) if self.asks == "count" else fraction(ways, total)

    def solve(self) -> Worked | None:
        if not self.groups.keys() >= {*self.wanted, *self.among, *self.taken} or self.total <= 0:
            return None
        if any(self.size((name,)) < 0 for name in self.groups):
            return None
        note = f"{self.ways} of the {self.total} are wanted"
        return Worked(
            Fraction(self.ways, 1 if self.asks == "count" else self.total),
            self.of(self.ways, self.total),
            note,
        )

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}" + ".conditional" * bool(self.among or self.taken)


@dataclass(frozen=True)
class Draws(Task, kind="draws"):
    """Pick several times from `groups`, and with `replace` put each thing back. The event is that
    the picks are the groups `wanted`, `in order` or in `any order`; that there is `at least one` of
    the one group that is repeated in `wanted`; or that they are all the `same` or, of two,
    `different`. `wanted` has an entry for each pick."""

    groups: dict[str, int]
    wanted: tuple[str, ...]
    event: Literal["in order", "any order", "at least one", "same", "different"] = "in order"
    replace: bool = False

    @cached_property
    def total(self) -> int:
        return sum(self.groups.values())

    def branches(self, path: tuple[str, ...], tops: bool, bottoms: bool) -> list[tuple[Expr, Expr]]:
        """Along a path, where what is picked comes off the `tops` or `bottoms` of the fractions.

        A name that is no group's stands for all that is not wanted.
        """
        rest = self.total - self.groups[self.wanted[0]]
        return [
            (
                num(max(self.groups.get(name, rest) - path[:at].count(name) * tops, 0)),
                num(self.total - at * bottoms),
            )
            for at, name in enumerate(path)
        ]

    @property
    def orders(self) -> int:
        """In how many orders the wanted picks can come."""
        ways, left = 1, len(self.wanted)
        for name in dict.fromkeys(self.wanted):
            ways, left = ways * comb(left, self.wanted.count(name)), left - self.wanted.count(name)
        return ways

    def chance(self, tops: bool, bottoms: bool) -> Expr:
        """As one fraction, which shows how its numerator and its denominator arise."""

        def along(path: tuple[str, ...], part: int = 0) -> Expr:
            return reduce(mul, (branch[part] for branch in self.branches(path, tops, bottoms)))

        picks, total = len(self.wanted), along(self.wanted, 1)
        ways = along(self.wanted)
        if self.event == "at least one":
            ways = total - along(("\0",) * picks)
        elif self.event in ("same", "different"):
            same = added([along((name,) * picks) for name in self.groups])
            ways = same if self.event == "same" else total - same
        elif self.event == "any order" and self.orders > 1:
            ways = self.orders * ways
        return fraction(ways, total)

    def solve(self) -> Worked | None:
        picks = len(self.wanted)
        if not 0 < picks <= MAX_DRAWS:
            raise MathsError(f"There may be from 1 to {MAX_DRAWS} picks.")
        if not self.groups.keys() >= {*self.wanted} or min(self.groups.values()) < 0:
            return None
        if self.total < (1 if self.replace else picks) or (
            self.event == "different" and picks != 2
        ):
            return None
        note = "Multiply along the branches" + ", with one fewer left each time" * (
            not self.replace
        )
        chance = self.chance(not self.replace, not self.replace)
        return Worked(lowest_terms(evaluate(chance)), chance, note)


_WITHIN = {1: Fraction(68), 2: Fraction(95), 3: Fraction(997, 10)}
"""The percentage of a normal distribution that is within so many deviations of the mean."""


@dataclass(frozen=True)
class Normal(Task, kind="normal"):
    """The percentage of a normal distribution from `low` to `high`, by the 68-95-99.7 rule. Each
    is a whole number of standard deviations from the mean, or is left out for a tail. With `table`,
    they are any z-scores, and the answer is the probability as tables give it."""

    low: Fraction | None = None
    high: Fraction | None = None
    table: bool = False

    def check(self, option: Answer) -> Verdict | None:
        """Tables, which round z, and calculators differ a little."""
        size = exact(option.expr) if self.table and isinstance(option, Quantity) else None
        right = self.solution.answer if self.solution else None
        if (
            size is not None
            and isinstance(right, Fraction)
            and abs(size - right) * 40 < min(right, 1 - right, Fraction(1, 12))
        ):
            return Verdict("right", "the answer, to the accuracy of tables")
        return None

    def solve(self) -> Worked | None:
        if self.table:
            ends = (-9 if self.low is None else self.low, 9 if self.high is None else self.high)
            low, high = (NormalDist().cdf(float(z)) for z in ends)
            area = Fraction(round((high - low) * 10**4), 10**4)
            return (
                Worked(area, note=f"The area under the normal curve is {high:.4f} - {low:.4f}")
                if area > 0
                else None
            )
        if any(abs(end or 0) not in (0, 1, 2, 3) for end in (self.low, self.high)):
            return None
        share = _below(self.high, 100) - _below(self.low, 0)
        note = "68% lies within 1 standard deviation of the mean, 95% within 2 and 99.7% within 3"
        return Worked(percent(share), note=note) if share > 0 else None


def _below(z: Fraction | None, tail: int) -> Fraction:
    if z is None:
        return Fraction(tail)
    return 50 + _WITHIN.get(int(abs(z)), Fraction(0)) / (2 if z > 0 else -2)
