"""Algebra as a student sees it: a row of terms, in the order in which they were written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd, isqrt
from typing import TypeGuard

from misstep.maths import (
    Expr,
    MathsError,
    Num,
    Op,
    Place,
    Var,
    beside,
    evaluate,
    fraction,
    lowest_terms,
    num,
    unbracketed,
    variables,
    walk,
)
from misstep.mistakes import Problem

MAX_TERMS = 32
"""The most terms in an expansion."""


@dataclass(frozen=True, slots=True)
class Term:
    """A number times powers of letters. Unlike a polynomial's, its powers may be fractions."""

    size: Fraction
    letters: tuple[tuple[str, Fraction], ...] = ()

    @staticmethod
    def of(size: Fraction | int, powers: Mapping[str, Fraction | int] | None = None) -> Term:
        named = sorted((powers or {}).items(), key=lambda p: (p[0] != "pi", p[0].lower(), p[0]))
        return Term(Fraction(size), tuple((name, Fraction(n)) for name, n in named if n))

    @property
    def powers(self) -> dict[str, Fraction]:
        return dict(self.letters)

    @property
    def degree(self) -> Fraction:
        return sum(self.powers.values(), Fraction(0))

    def sized(self, size: Fraction | int) -> Term:
        return Term(Fraction(size), self.letters)

    def __neg__(self) -> Term:
        return self.sized(-self.size)

    def __abs__(self) -> Term:
        return self.sized(abs(self.size))

    def __mul__(self, other: Term) -> Term:
        a, b = self.powers, other.powers
        return Term.of(self.size * other.size, {x: a.get(x, 0) + b.get(x, 0) for x in a | b})

    def __pow__(self, power: Fraction | int) -> Term:
        size = evaluate(num(self.size) ** power)
        return Term.of(size, {name: n * power for name, n in self.letters})

    def __truediv__(self, other: Term) -> Term:
        return self * other**-1

    def expr(self, decimals: bool = False, stacked: bool = False) -> Expr:
        """A `stacked` term has its denominator and its negative powers under a bar."""
        if self.size <= 0:
            return -(-self).expr(decimals, stacked) if self.size else num(0)
        below = Term.of(self.size.denominator, {x: -n for x, n in self.letters if n < 0})
        if stacked and below != ONE:
            return fraction((self * below).expr(), below.expr())
        parts: list[Expr] = [
            Var(x) if n == 1 else Var(x) ** lowest_terms(n) for x, n in self.letters
        ]
        if self.size != 1 or not parts:
            parts.insert(0, num(self.size) if decimals else lowest_terms(self.size))
        return reduce(beside, parts)


ONE = Term.of(1)
Terms = Sequence[Term]


def node_at(expr: Expr, place: Place) -> Expr:
    return node_at(expr.args[place[0]], place[1:]) if place and isinstance(expr, Op) else expr


def is_negated(expr: Expr) -> TypeGuard[Op]:
    return isinstance(expr, Op) and expr.op == "neg"


def negated(expr: Expr) -> Expr:
    return expr.args[0] if is_negated(expr) else -expr


def addends(expr: Expr) -> list[Expr]:
    """What is added, each with its sign. Written brackets are left closed."""
    match expr:
        case Op("+", (left, right)):
            return addends(left) + addends(right)
        case Op("-", (left, right)):
            return [*addends(left), negated(right)]
    return [expr]


def total(parts: Iterable[Expr]) -> Expr:
    """The sum of signed parts, as it would be written."""

    def join(left: Expr, right: Expr) -> Expr:
        return left - right.args[0] if is_negated(right) else left + right

    first, *rest = list(parts) or [num(0)]
    return reduce(join, rest, first)


def is_sum(expr: Expr) -> bool:
    return len(addends(unbracketed(expr))) > 1


def factors(expr: Expr) -> list[Expr]:
    """What is multiplied. A sign counts as -1, and a small power of a sum is written out."""
    match unbracketed(expr):
        case Op("*" | "·", (left, right)):
            return factors(left) + factors(right)
        case Op("neg", (inner,)):
            return [num(-1), *factors(inner)]
        case Op("^", (base, Num(power))) if is_sum(base) and power in (2, 3, 4):
            return [unbracketed(base)] * int(power)
        case other:
            return [other]


def spread(expr: Expr) -> list[Term]:
    """Multiplied out but not collected. Raises MathsError if that cannot be done."""
    match unbracketed(expr):
        case Var(name):
            return [Term.of(1, {name: 1})]
        case Op("+", (a, b)):
            return spread(a) + spread(b)
        case Op("-", (a, b)):
            return spread(a) + [-term for term in spread(b)]
        case Op("neg", (a,)):
            return [-term for term in spread(a)]
        case Op("*" | "·" | "of", (a, b)):
            return times(spread(a), spread(b))
        case Op("÷" | "/", (a, b)):
            return times(spread(a), [_single(b) ** -1])
        case Op("^", (a, Num(power))) if is_sum(a) and power in (2, 3, 4):
            return reduce(times, [spread(a)] * int(power))
        case Op("^", (a, b)):
            return [_single(a) ** evaluate(b)]
        case Op("root", (a, b)) if evaluate(b):
            return [_single(a) ** (1 / evaluate(b))]
    return [Term.of(evaluate(expr))]


def _single(expr: Expr) -> Term:
    terms = collected(spread(expr))
    if len(terms) != 1:
        raise MathsError("Only one term can be a divisor or a base.")
    return terms[0]


def times(left: Terms, right: Terms) -> list[Term]:
    if len(left) * len(right) > MAX_TERMS:
        raise MathsError("The expansion has too many terms.")
    return [a * b for a in left for b in right]


@lru_cache(maxsize=1024)
def terms_in(expr: Expr) -> tuple[Term, ...]:
    """As `spread`, but empty where that cannot be done."""
    try:
        return tuple(spread(expr))
    except MathsError:
        return ()


def term_of(expr: Expr) -> Term | None:
    terms = terms_in(expr)
    return terms[0] if len(terms) == 1 else None


def collected(terms: Terms) -> list[Term]:
    sizes: dict[tuple[tuple[str, Fraction], ...], Fraction] = {}
    for term in terms:
        sizes[term.letters] = sizes.get(term.letters, 0) + term.size
    return [Term(size, letters) for letters, size in sizes.items() if size]


def has_like_terms(terms: Terms) -> bool:
    return len({term.letters for term in terms}) < len(terms)


def common_factor(terms: Terms) -> Term:
    is_whole = all(term.size.denominator == 1 for term in terms)
    size = gcd(*(int(term.size) for term in terms)) if is_whole else 1
    lowest = {x: min(term.powers.get(x, Fraction(0)) for term in terms) for x in terms[0].powers}
    return Term.of(size or 1, lowest)


def row(terms: Terms, decimals: bool = False, stacked: bool = False) -> Expr:
    """The terms added up as they stand."""
    return total(term.expr(decimals, stacked) for term in terms if term.size)


def usual_order(terms: Terms) -> list[Term]:
    """Higher powers first, but never a minus sign at the front if that can be helped."""
    ordered = sorted(terms, key=lambda term: -term.degree)
    first = next((term for term in ordered if term.size > 0), None)
    return sorted(ordered, key=lambda term: term is not first)


def product(outside: Term, *brackets: Terms) -> Expr:
    """A term in front of brackets."""
    if outside.size < 0:
        return -product(-outside, *brackets)
    parts = [row(bracket) for bracket in brackets]
    return reduce(beside, parts if outside == ONE and parts else [outside.expr(), *parts])


def letter_fractions(expr: Expr) -> list[Op]:
    """Its fractions that have a letter in them."""
    return [n for _, n in walk(expr) if isinstance(n, Op) and n.op == "/" and variables(n)]


def like_key(terms: Terms, problem: Problem) -> Expr:
    """Written with the key's order of terms and its kind of numbers."""
    key = problem.expr or num(0)
    order = [term.letters for term in terms_in(key)]
    if not has_like_terms(terms):
        if all(term.letters in order for term in terms):
            terms = sorted(terms, key=lambda term: order.index(term.letters))
        elif len(order) > 1 and order[0] and not order[-1]:
            terms = sorted(terms, key=lambda term: -term.degree)
    decimals = bool(re.search(r"\d\.\d", problem.key + problem.text))
    return row(terms, decimals, stacked=bool(letter_fractions(key)))


def coefficients(expr: Expr, letter: str, degree: int) -> list[Fraction] | None:
    """Highest power first, if `expr` is a polynomial in `letter` alone of at most that degree."""
    kinds = [Term.of(1, {letter: power}).letters for power in range(degree, -1, -1)]
    sizes = {term.letters: term.size for term in collected(terms_in(expr))}
    if not terms_in(expr) or sizes.keys() - set(kinds):
        return None
    return [sizes.get(kind, Fraction(0)) for kind in kinds]


def polynomial(letter: str, *sizes: Fraction | int) -> list[Term]:
    """The terms with these coefficients, highest power first."""
    return [Term.of(size, {letter: len(sizes) - 1 - at}) for at, size in enumerate(sizes) if size]


def factor_pairs(number: Fraction) -> list[tuple[Fraction, Fraction]]:
    """The positive whole pairs that multiply to its size, the smaller first, if it is modest."""
    size = abs(number)
    smalls = range(1, isqrt(int(size)) + 1) if size.denominator == 1 and size <= 10**5 else ()
    return [(Fraction(small), size / small) for small in smalls if size % small == 0]
