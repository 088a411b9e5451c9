"""Divide one polynomial by another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import dropwhile
from operator import sub
from typing import Literal, TypeAlias

from misstep.maths import (
    Expr,
    Labelled,
    MathsError,
    Polynomial,
    Quantity,
    Several,
    fraction,
    show,
)
from misstep.tasks.task import Slip, Task, Worked
from misstep.tasks.terms import polynomial, total, written
from misstep.tasks.tidying import sole_letter

MAX_DEGREE = 30

Asks: TypeAlias = Literal["expression", "quotient", "remainder", "both", "over"]
Sizes: TypeAlias = Sequence[Fraction]
"""Coefficients, highest power first."""


def sizes_of(expr: Expr, letter: str) -> list[Fraction]:
    """Raises MathsError if it is no polynomial in that letter alone."""
    found = Polynomial.of(expr)
    powers = [power for monomial in found.terms for _, power in monomial]
    if set(found.variables) - {letter} or not all(0 < n <= MAX_DEGREE for n in powers):
        raise MathsError(f"That is no polynomial in {letter} of degree up to {MAX_DEGREE}.")
    return [found.coefficient(letter, power) for power in range(found.degree, -1, -1)]


def polynomial_of(sizes: Sizes, letter: str) -> Expr:
    return written(polynomial(letter, *sizes))


def divided(
    top: Sizes, bottom: Sizes, take: Callable[[Fraction, Fraction], Fraction] = sub
) -> tuple[list[Fraction], list[Fraction]]:
    """The quotient and the remainder. `take` takes each product away from the line above."""
    rest, whole = list(top), []
    while len(rest) >= len(bottom):
        whole.append(rest.pop(0) / bottom[0])
        for at, size in enumerate(bottom[1:]):
            rest[at] = take(rest[at], whole[-1] * size)
    return whole, list(dropwhile(lambda size: not size, rest))


@dataclass(frozen=True)
class PolynomialDivision(Task, kind="divide_polynomials"):
    """Divide `dividend` by `divisor`, in one letter. `asks` is for the `quotient`, the `remainder`,
    `both` of them, both with the remainder `over` the divisor, or the whole as one `expression`."""

    dividend: Expr
    divisor: Expr
    asks: Asks = "expression"

    @cached_property
    def letter(self) -> str:
        return sole_letter(self.dividend, self.divisor)

    @cached_property
    def top(self) -> list[Fraction]:
        return sizes_of(self.dividend, self.letter)

    @cached_property
    def bottom(self) -> list[Fraction]:
        return sizes_of(self.divisor, self.letter)

    def solve(self) -> Worked | None:
        if not 1 < len(self.bottom) <= len(self.top):
            return None
        done = self.giving(*divided(self.top, self.bottom), "Long division")
        return Worked(done.answer, note=done.note)

    def giving(self, whole: Sizes, rest: Sizes, how: str, variant: str = "") -> Slip:
        """What is asked for, if these were the quotient and the remainder."""
        quotient, remainder = (polynomial_of(sizes, self.letter) for sizes in (whole, rest))
        note = f"{how} gives {show(quotient)} with remainder {show(remainder)}"
        over = remainder
        if any(rest):
            sign = -1 if next(filter(None, rest)) < 0 else 1
            over = fraction(polynomial_of([sign * n for n in rest], self.letter), self.divisor)
            over = over if sign > 0 else -over
        if self.asks in ("both", "over"):
            left = Quantity(remainder if self.asks == "both" else over)
            parts = (Labelled("Quotient", Quantity(quotient)), Labelled("Remainder", left))
            return Slip(Several(parts), note=note, variant=variant)
        expression = total([quotient, over]) if any(rest) else quotient
        answer = {"quotient": quotient, "remainder": remainder}.get(self.asks, expression)
        return Slip(answer, note=note, variant=variant)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"
