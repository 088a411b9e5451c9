"""The laws of indices, on numbers."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import mul
from typing import TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Quantity,
    evaluate,
    is_literal,
    lowest_terms,
    num,
    show,
    unbracketed,
    walk,
)
from misstep.tasks.task import OnExpression, Slip, Task, Verdict, Worked

Powers: TypeAlias = dict[Fraction, Fraction]
"""The index of each base in a product."""

MAX_INDEX = 10**6


@dataclass(frozen=True)
class Indices(OnExpression, kind="indices"):
    """Write `expr`, a product or quotient of powers of numbers, in index form with as few powers
    as possible, or as one power of `base`."""

    base: Expr | None = None

    @cached_property
    def powers(self) -> Powers:
        return self._gathered(self.expr)

    def _gathered(self, expr: Expr) -> Powers:
        powers = powers_in(expr)
        if self.base is not None:
            if (index := _as_power(powers, evaluate(self.base))) is None:
                raise MathsError(f"That is no power of {show(self.base)}.")
            return {evaluate(self.base): index}
        if len(powers) > 1 and (index := _as_power(powers, least := min(powers))) is not None:
            return {least: index}
        if len(powers) > 1 and len(sizes := {abs(index) for index in powers.values()}) == 1:
            size = sizes.pop()
            if size > 1:
                factors = (base if index > 0 else 1 / base for base, index in powers.items())
                return {reduce(mul, factors): size}
        return powers

    def solve(self) -> Worked:
        answer = written(self.powers)
        return Worked(answer, note=f"By the laws of indices, {show(self.expr)} = {show(answer)}")

    def check(self, option: Answer) -> Verdict | None:
        """An answer with no index is for the calculation to judge."""
        has_index = isinstance(option, Quantity) and any(
            isinstance(node, Op) and node.op == "^" for _, node in walk(option.expr)
        )
        return None if has_index and self.solution else Verdict("unknown")

    def finish(self, slip: Slip) -> Slip | None:
        if slip.answer is not None or slip.calculation is None:
            return slip
        try:
            powers = Indices(slip.calculation).powers
            answer = written(powers)
        except (MathsError, ArithmeticError):
            return None
        if len(powers) > max(len(self.powers), 2):  # Nobody simplifies to something longer.
            return None
        line = " = ".join(dict.fromkeys(map(show, (slip.calculation, answer))))
        note = f"{slip.note or show(self.expr) + ' taken as'} {line}"
        return Slip(answer, None, note, slip.variant, rest=Indices(slip.calculation))

    def after(self, slip: Slip) -> Task | None:
        return slip.rest if len(self.sites.get("^", ())) > 2 or "()" in self.sites else None


def powers_in(expr: Expr) -> Powers:
    """Raises MathsError if it is not a product of powers."""
    match expr := unbracketed(expr):
        case Op("^" | "root" as op, (base, index)):
            by = evaluate(index) if op == "^" else 1 / evaluate(index)
            inner = {evaluate(base): Fraction(1)} if is_literal(base) else powers_in(base)
            if abs(by) > MAX_INDEX or (min(inner, default=0) <= 0 and by.denominator > 1):
                raise MathsError("The laws of indices do not apply.")
            return {base: index * by for base, index in inner.items()}
        case Op("*" | "·" | "÷" | "/" as op, (left, right)):
            powers = powers_in(left)
            for factor, by in powers_in(right).items():
                powers[factor] = powers.get(factor, 0) + (by if op in "*·" else -by)
            return powers
    if not is_literal(expr) or not (value := evaluate(expr)):
        raise MathsError("That is not a product of powers.")
    return {} if value == 1 else {value: Fraction(1)}


def index_for(value: Fraction, base: Fraction) -> Fraction | None:
    """The power of `base` that makes `value`, if it is a simple fraction."""
    if value == base:
        return Fraction(1)
    if value <= 0 or base <= 0 or base == 1:
        return None
    size, unit = (math.log(v.numerator) - math.log(v.denominator) for v in (value, base))
    index = Fraction(size / unit).limit_denominator(12)
    is_small = abs(index.numerator) * (base.numerator | base.denominator).bit_length() < 10**4
    return index if is_small and value**index.denominator == base**index.numerator else None


def _as_power(powers: Powers, base: Fraction) -> Fraction | None:
    total = Fraction()
    for factor, index in powers.items():
        if (scale := index_for(factor, base)) is None:
            return None
        total += scale * index
    return total


def written(powers: Powers) -> Expr:
    """As a product of powers. An index of 1 is shown only on a power that stands alone."""
    kept = {base: index for base, index in powers.items() if index} or powers
    if not kept:
        raise MathsError("There is no power to write.")
    factors = (
        num(base) if index == 1 < len(kept) else num(base) ** lowest_terms(index)
        for base, index in kept.items()
    )
    return reduce(mul, factors)
