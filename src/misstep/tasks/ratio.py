"""Write a ratio, share in one, and scale in proportion."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Quantity,
    Ratio,
    Relation,
    Several,
    Var,
    beside,
    evaluate,
    fraction,
    lowest_terms,
    num,
    root,
    show,
)
from misstep.tasks.calculation import exact
from misstep.tasks.percentage import in_unit, measuring, same_unit
from misstep.tasks.task import Task, Verdict, Worked


def ratio(parts: Sequence[Fraction | int]) -> Ratio:
    return Ratio(tuple(map(num, parts)))


def simplest(parts: Sequence[Fraction]) -> list[Fraction]:
    whole = [int(part * math.lcm(*(p.denominator for p in parts))) for part in parts]
    return [Fraction(part, math.gcd(*whole)) for part in whole]


@dataclass(frozen=True)
class WriteRatio(Task, kind="write_ratio"):
    """Write the ratio of `amounts`: in `any` form, as an `equivalent` one, in its `simplest` form,
    or with a first or last part of 1. `others` are further amounts that the question gives.

    With `joins`, the amounts are two ratios, a:b and b:c, which make a:b:c (`all`) or a:c (`ends`).
    """

    amounts: tuple[Quantity, ...]
    form: Literal["any", "equivalent", "simplest", "one_to_n", "n_to_one"] = "simplest"
    others: tuple[Fraction, ...] = ()
    joins: Literal["", "all", "ends"] = ""

    @cached_property
    def values(self) -> list[Fraction]:
        values = same_unit(self.amounts)
        if len(values) < 2 or min(values) <= 0:
            raise MathsError("A ratio has two or more positive parts.")
        if not self.joins:
            return values
        if len(values) != 4:
            raise MathsError("Two ratios have four parts.")
        a, b, c, d = values
        return simplest([a * c, b * c, b * d] if self.joins == "all" else [a * c, b * d])

    def write(self, parts: Sequence[Fraction]) -> Ratio:
        """Any ratio, in the form that is asked for."""
        if self.form in ("one_to_n", "n_to_one"):
            return ratio([part / parts[0 if self.form == "one_to_n" else -1] for part in parts])
        is_kept = self.form == "any" and all(part.denominator == 1 for part in parts)
        if self.form == "equivalent" and simplest(parts) == list(parts):
            return ratio([2 * part for part in parts])
        return ratio(parts if is_kept else simplest(parts))

    def solve(self) -> Worked:
        answer, given = self.write(self.values), ":".join(map(show, self.amounts))
        if self.joins:
            return Worked(answer, note=f"Make the shared part the same in both: {show(answer)}")
        steps = dict.fromkeys([given, show(answer)])
        return Worked(answer, note=" = ".join(steps) if len(steps) > 1 else f"In order, {given}")

    def check(self, option: Answer) -> Verdict | None:
        if not isinstance(option, Ratio) or option.units or not self.solution:
            return None
        parts = [part for part in map(exact, option.parts) if part and part > 0]
        if len(parts) < len(option.parts) or simplest(parts) != simplest(self.values):
            return Verdict("wrong", f"it is not equivalent to {show(self.write(self.values))}")
        if self.form in ("any", "equivalent") or ratio(parts) == self.write(parts):
            return Verdict("right", "an equivalent ratio")
        return Verdict("wrong", "it is not in the form asked for")

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.form}"


@dataclass(frozen=True)
class Share(Task, kind="share"):
    """Amounts are in a `ratio`. `known` and `wanted` have a weight for each part: (1, 1)
    is the total, (0, 1) the second share and (1, -1) a difference. With no `wanted`, every share
    is. `amount` is what the known comes to; with none, give the wanted as a fraction of it."""

    ratio: tuple[Fraction, ...]
    known: tuple[int, ...]
    wanted: tuple[int, ...] = ()
    amount: Fraction | None = None
    unit: str = ""

    def count(self, weights: Sequence[int]) -> Fraction:
        """How many parts they make."""
        if len(weights) != len(self.ratio) or min(self.ratio, default=0) <= 0:
            raise MathsError("Each part must be positive, and have a weight.")
        return abs(sum((w * p for w, p in zip(weights, self.ratio, strict=True)), Fraction(0)))

    def shares(self, values: Sequence[Fraction]) -> Answer:
        return Several(tuple(in_unit(value, self.unit) for value in values), "and")

    def scaled(self, known: Fraction, wanted: Fraction) -> Expr:
        """The calculation, if the amount makes `known` parts and `wanted` parts are needed."""
        if self.amount is None:
            return fraction(wanted, known)
        one = num(self.amount) / known if known != 1 else num(self.amount)
        return one * wanted if wanted != 1 else one

    def solve(self) -> Worked | None:
        known = self.count(self.known)
        if self.wanted:
            calculation = self.scaled(known, self.count(self.wanted))
            if self.amount is None:
                note = (
                    f"{show(num(self.count(self.wanted)))} of the parts, against {show(num(known))}"
                )
                return Worked(lowest_terms(evaluate(calculation)), calculation, note)
            return measuring(calculation, self.unit)
        if self.amount is None:
            return None
        one = self.amount / known
        note = f"One part is {show(num(self.amount) / known)} = {show(num(one))}"
        return Worked(self.shares([one * part for part in self.ratio]), note=note)

    def check(self, option: Answer) -> Verdict | None:
        """Shares may be listed, or written as a ratio, and have an order."""
        if self.wanted or self.amount is None or not isinstance(option, Ratio | Several):
            return None
        items = tuple(map(Quantity, option.parts)) if isinstance(option, Ratio) else option.items
        given = [exact(item.expr) for item in items if isinstance(item, Quantity)]
        right = [self.amount / self.count(self.known) * part for part in self.ratio]
        if given == right or (isinstance(option, Several) and given == right[::-1]):
            return Verdict("right", "the shares")
        return Verdict("wrong", "those are not the shares") if len(given) == len(right) else None

    @property
    def context(self) -> str:
        return self.kind + (".fraction" if self.amount is None else "" if self.wanted else ".all")


@dataclass(frozen=True)
class Proportion(Task, kind="proportion"):
    """y is proportional to x to the `power`, or `inverse`ly so, and is `y` when x is `x`.

    Find y, in `unit`, when x is `at`; or the `constant`; or the `equation` in the two `letters`;
    or just its `form`, with k for the constant.
    The `setting` is a `story`, a `rate` such as an exchange rate, or equivalent `fractions`.
    """

    x: Fraction
    y: Fraction
    at: Fraction = Fraction(1)
    inverse: bool = False
    power: Fraction = Fraction(1)
    asks: Literal["value", "constant", "equation", "form"] = "value"
    unit: str = ""
    setting: Literal["story", "rate", "fractions", "algebra"] = "story"
    letters: str = "xy"

    def raised(self, x: Expr) -> Expr:
        if self.power == 1:
            return x
        return root(x, 1 / self.power) if self.power.numerator == 1 else x**self.power

    @property
    def constant(self) -> Expr:
        x = self.raised(num(self.x))
        return self.y * x if self.inverse else self.y / x if self.x != 1 else num(self.y)

    def equation(self, constant: Fraction | None) -> Relation:
        if len(self.letters) != 2 or not self.letters.isalpha():
            raise MathsError("A proportion has two letters.")
        x = self.raised(Var(self.letters[0]))
        k = Var("k") if constant is None else num(constant)
        side = fraction(k, x) if self.inverse else x if constant == 1 else beside(k, x)
        return Relation((Var(self.letters[1]), side))

    def solve(self) -> Worked:
        if self.asks == "form":
            return Worked(self.equation(None), note="k is the constant of proportion")
        if self.asks == "equation":
            note = f"The constant is {show(self.constant)}"
            return Worked(self.equation(evaluate(self.constant)), note=note)
        if self.asks == "constant" or self.at == 1:
            return measuring(self.constant, self.unit)
        at = self.raised(num(self.at))
        if self.y == 1 and not self.inverse:
            return measuring(at / self.raised(num(self.x)), self.unit)
        return measuring(self.constant / at if self.inverse else self.constant * at, self.unit)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.setting}{'.inverse' * self.inverse}"
