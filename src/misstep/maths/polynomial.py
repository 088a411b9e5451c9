"""Polynomials in several letters, for expanding, collecting and writing tidily."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import TypeAlias

from misstep.maths.numbers import lowest_terms
from misstep.maths.tree import Expr, MathsError, Num, Op, Var, beside, num
from misstep.maths.values import MAX_BITS, evaluate

MAX_PRODUCTS = 2000
"""The most pairs of terms in one multiplication."""

Monomial: TypeAlias = tuple[tuple[str, int], ...]
"""Letters with their powers, in alphabetical order: 3x²y has (("x", 2), ("y", 1))."""


class Polynomial:
    """Immutable. `terms` maps each monomial to its coefficient, highest degree first.

    π, e and i count as letters. Powers may be negative, so one term divides any polynomial.
    """

    __slots__ = ("terms",)

    def __init__(self, terms: Mapping[Monomial, Fraction | int]) -> None:
        self.terms = {
            monomial: Fraction(c) if isinstance(c, int) else c
            for monomial in sorted(terms, key=_order)
            if (c := terms[monomial])
        }

    @staticmethod
    def of(source: Polynomial | Expr | Fraction | int) -> Polynomial:
        """Expand and collect. Raises MathsError if the result is no polynomial."""
        of = Polynomial.of
        match source:
            case Polynomial():
                return source
            case int() | Fraction():
                return Polynomial({(): source})
            case Num(value):
                return Polynomial({(): value})
            case Var(name) if name != "infinity":
                return Polynomial({((name, 1),): 1})
            case Op("+", (a, b)):
                return of(a) + of(b)
            case Op("-", (a, b)):
                return of(a) - of(b)
            case Op("*" | "·" | "of", (a, b)):
                return of(a) * of(b)
            case Op("÷" | "/", (a, b)):
                return of(a) / of(b)
            case Op("neg", (a,)):
                return -of(a)
            case Op("()", (a,)):
                return of(a)
            case Op("^", (a, b)) if (power := evaluate(b)).denominator == 1:
                return of(a) ** int(power)
        return of(evaluate(source))

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(sorted({name for monomial in self.terms for name, _ in monomial}))

    @property
    def degree(self) -> int:
        return max((sum(n for _, n in monomial) for monomial in self.terms), default=0)

    @property
    def constant(self) -> Fraction:
        return self.terms.get((), Fraction(0))

    def coefficient(self, letter: str, power: int = 1) -> Fraction:
        """The number in front of `letter^power` alone."""
        return self.terms.get(((letter, power),) if power else (), Fraction(0))

    def to_expr(self, decimals: bool = False) -> Expr:
        """Written as a textbook would, with fractions as coefficients unless `decimals`."""
        total: Expr | None = None
        for monomial, coefficient in self.terms.items():
            term = _term(monomial, abs(coefficient), decimals)
            if total is None:
                total = -term if coefficient < 0 else term
            else:
                total = total - term if coefficient < 0 else total + term
        return num(0) if total is None else total

    def __add__(self, other: Polynomial | Fraction | int) -> Polynomial:
        terms = dict(self.terms)
        for monomial, coefficient in Polynomial.of(other).terms.items():
            terms[monomial] = terms.get(monomial, 0) + coefficient
        return Polynomial(terms)

    __radd__ = __add__

    def __neg__(self) -> Polynomial:
        return Polynomial({monomial: -c for monomial, c in self.terms.items()})

    def __sub__(self, other: Polynomial | Fraction | int) -> Polynomial:
        return self + -other

    def __rsub__(self, other: Fraction | int) -> Polynomial:
        return -self + other

    def __mul__(self, other: Polynomial | Fraction | int) -> Polynomial:
        factor = Polynomial.of(other)
        if len(self.terms) * len(factor.terms) > MAX_PRODUCTS:
            raise MathsError("The expansion has too many terms.")
        terms: dict[Monomial, Fraction] = {}
        for left, a in self.terms.items():
            for right, b in factor.terms.items():
                monomial = _product(left, right)
                terms[monomial] = terms[monomial] + a * b if monomial in terms else a * b
        if any((c.numerator * c.denominator).bit_length() > MAX_BITS for c in terms.values()):
            raise MathsError("The value is too large.")
        return Polynomial(terms)

    __rmul__ = __mul__

    def __truediv__(self, other: Polynomial | Fraction | int) -> Polynomial:
        divisor = Polynomial.of(other).terms
        if len(divisor) != 1:
            raise MathsError("A polynomial can be divided by one non-zero term only.")
        ((monomial, coefficient),) = divisor.items()
        return self * Polynomial({tuple((name, -n) for name, n in monomial): 1 / coefficient})

    def __pow__(self, power: int) -> Polynomial:
        if abs(power) > MAX_BITS:
            raise MathsError("The power is too large.")
        if power < 0:
            return Polynomial.of(1) / self**-power
        if power < 2:
            return self if power else Polynomial.of(1)
        return (self * self) ** (power // 2) * self ** (power % 2)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(tuple(self.terms.items()))

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __repr__(self) -> str:
        return f"Polynomial({self.terms!r})"


@lru_cache(maxsize=1024)
def _product(left: Monomial, right: Monomial) -> Monomial:
    powers = Counter(dict(left))
    powers.update(dict(right))
    return tuple(sorted(pair for pair in powers.items() if pair[1]))


@lru_cache(maxsize=1024)
def _order(monomial: Monomial) -> tuple[int, list[tuple[str, int]]]:
    return -sum(n for _, n in monomial), [(name, -n) for name, n in monomial]


def _term(monomial: Monomial, size: Fraction, decimals: bool) -> Expr:
    pi_first = sorted(monomial, key=lambda pair: pair[0] != "pi")
    factors: list[Expr] = [Var(name) if n == 1 else Var(name) ** n for name, n in pi_first]
    if size != 1 or not factors:
        factors.insert(0, num(size) if decimals else lowest_terms(size))
    return reduce(beside, factors)
