"""Algebra as a student sees it: a row of terms, in the order in which they were written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd, lcm
from typing import TypeAlias, TypeGuard

from misstep.maths import (
    Expr,
    MathsError,
    Num,
    Op,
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

MAX_TERMS = 64
"""The most terms in an expansion, before they are collected."""
MAX_POWER = 6
"""The highest power of a sum that is multiplied out."""
MAX_INDEX = 1000

Number: TypeAlias = Fraction | int
Letters: TypeAlias = tuple[tuple[str, Number], ...]


@dataclass(frozen=True, slots=True)
class Term:
    """A number times powers of letters. Unlike a polynomial's, its powers may be fractions."""

    size: Fraction
    letters: Letters = ()

    @staticmethod
    def of(size: Number, powers: Mapping[str, Number] | None = None) -> Term:
        named = [(x, int(n) if n.denominator == 1 else n) for x, n in (powers or {}).items() if n]
        named.sort(key=lambda pair: (pair[0] != "pi", pair[0].lower(), pair[0]))
        return Term(Fraction(size), tuple(named))

    @property
    def powers(self) -> dict[str, Number]:
        return dict(self.letters)

    @property
    def degree(self) -> Number:
        return sum([n for _, n in self.letters], 0)

    def sized(self, size: Number) -> Term:
        return Term(Fraction(size), self.letters)

    def __neg__(self) -> Term:
        return Term(-self.size, self.letters)

    def __abs__(self) -> Term:
        return Term(abs(self.size), self.letters)

    def __mul__(self, other: Term) -> Term:
        if not self.letters or not other.letters:
            return Term(self.size * other.size, self.letters or other.letters)
        a, b = self.powers, other.powers
        return Term.of(self.size * other.size, {x: a.get(x, 0) + b.get(x, 0) for x in a | b})

    def __pow__(self, power: Number) -> Term:
        if any(not -MAX_INDEX <= n * power <= MAX_INDEX for _, n in self.letters):
            raise MathsError("The power is too large.")
        size = self.size if self.size == 1 else evaluate(num(self.size) ** power)
        return Term.of(size, {name: n * power for name, n in self.letters})

    def __truediv__(self, other: Term) -> Term:
        if not other.size:
            raise MathsError("Division by zero is undefined.")
        return self * Term(1 / other.size, tuple((x, -n) for x, n in other.letters))

    def expr(self, decimals: bool = False, stacked: bool = False) -> Expr:
        """A `stacked` term has its denominator and its negative powers under a bar."""
        if self.size.numerator <= 0:
            return -(-self).expr(decimals, stacked) if self.size else num(0)
        if stacked:
            under = 1 if decimals else self.size.denominator
            below = Term.of(under, {x: -n for x, n in self.letters if n < 0})
            if below != ONE:
                return fraction((self * below).expr(decimals), below.expr())
        parts: list[Expr] = [
            Var(x) if n == 1 else Var(x) ** lowest_terms(Fraction(n)) for x, n in self.letters
        ]
        if self.size != 1 or not parts:
            parts.insert(0, num(self.size) if decimals else lowest_terms(self.size))
        return reduce(beside, parts)


ONE = Term.of(1)
Terms: TypeAlias = Sequence[Term]


def is_negated(expr: Expr) -> TypeGuard[Op]:
    return isinstance(expr, Op) and expr.op == "neg"


def negated(expr: Expr) -> Expr:
    return expr.args[0] if is_negated(expr) else -expr


def addends(expr: Expr) -> list[Expr]:
    """What is added, each with its sign. Written brackets are left closed."""
    if isinstance(expr, Op) and expr.op in ("+", "-"):
        left, right = expr.args
        return addends(left) + (addends(right) if expr.op == "+" else [negated(right)])
    return [expr]


def total(parts: Iterable[Expr]) -> Expr:
    """The sum of signed parts, as it would be written."""

    def join(left: Expr, right: Expr) -> Expr:
        return left - right.args[0] if is_negated(right) else left + right

    first, *rest = list(parts) or [num(0)]
    return reduce(join, rest, first)


def is_sum(expr: Expr) -> bool:
    inner = unbracketed(expr)
    return isinstance(inner, Op) and inner.op in ("+", "-")


def factors(expr: Expr) -> list[Expr]:
    """What is multiplied. A sign counts as -1, and a small power of a sum is written out."""
    match unbracketed(expr):
        case Op("*" | "·", (left, right)):
            return factors(left) + factors(right)
        case Op("neg", (inner,)):
            return [num(-1), *factors(inner)]
        case Op("^", (base, Num(power))) if is_sum(base) and power in range(1, MAX_POWER + 1):
            return [unbracketed(base)] * int(power)
        case other:
            return [other]


def has_decimals(*exprs: Expr) -> bool:
    return any(isinstance(node, Num) and node.places for expr in exprs for _, node in walk(expr))


def letter_fractions(expr: Expr) -> list[Op]:
    """Its fractions that have a letter in them."""
    return [n for _, n in walk(expr) if isinstance(n, Op) and n.op == "/" and variables(n)]


def length(expr: Expr) -> int:
    """How many numbers and letters it is written with."""
    if not isinstance(expr, Op):
        return 1
    return sum(map(length, expr.args)) - (expr.op == "mixed")


def spread(expr: Expr) -> list[Term]:
    """Multiplied out but not collected. Raises MathsError if that cannot be done."""
    if isinstance(expr, Num):
        return [Term(expr.value)]
    if isinstance(expr, Var):
        return [Term(ONE.size, ((expr.name, 1),))]
    a, b = expr.args[0], expr.args[-1]
    match expr.op:
        case "+":
            return spread(a) + spread(b)
        case "-":
            return spread(a) + [-term for term in spread(b)]
        case "*" | "·" | "of":
            return times(spread(a), spread(b))
        case "neg":
            return [-term for term in spread(a)]
        case "()":
            return spread(a)
        case "÷" | "/":
            divisor = _single(b)
            return [term / divisor for term in spread(a)]
        case "^" if is_sum(a) and variables(a) and evaluate(b) in range(1, MAX_POWER + 1):
            return reduce(times, [spread(a)] * int(evaluate(b)))
        case "^":
            return [_single(a) ** evaluate(b)]
        case "root" if evaluate(b):
            return [_single(a) ** (1 / evaluate(b))]
    return [Term(evaluate(expr))]


def _single(expr: Expr) -> Term:
    terms = collected(spread(expr)) or [Term.of(0)]
    if len(terms) != 1:
        raise MathsError("Only one term can be a divisor or a base.")
    return terms[0]


def times(left: Terms, right: Terms) -> list[Term]:
    if len(left) * len(right) > MAX_TERMS:
        left, right = collected(left), collected(right)
    if len(left) * len(right) > MAX_TERMS:
        raise MathsError("The expansion has too many terms.")
    return [a * b for a in left for b in right]


@lru_cache(maxsize=2048)
def terms_of(expr: Expr) -> tuple[Term, ...]:
    """As `spread`, but empty where that cannot be done."""
    try:
        return tuple(spread(expr))
    except MathsError:
        return ()


def term_of(expr: Expr) -> Term | None:
    terms = terms_of(expr)
    return terms[0] if len(terms) == 1 else None


def collected(terms: Iterable[Term]) -> list[Term]:
    found: dict[Letters, Term] = {}
    for term in terms:
        like = found.get(term.letters)
        found[term.letters] = Term(like.size + term.size, term.letters) if like else term
    return [term for term in found.values() if term.size]


def has_like_terms(terms: Terms) -> bool:
    return len({term.letters for term in terms}) < len(terms)


def common_factor(terms: Terms) -> Term:
    """The highest, taken as positive. It leaves whole numbers in a bracket."""
    top = gcd(*(term.size.numerator for term in terms))
    bottom = lcm(*(term.size.denominator for term in terms))
    lowest = {x: min(t.powers.get(x, 0) for t in terms) for term in terms for x in term.powers}
    return Term.of(Fraction(top or 1, bottom), lowest)


def descending(terms: Iterable[Term]) -> list[Term]:
    """Higher degrees first, and then in the order of a dictionary."""
    return sorted(terms, key=lambda term: (-term.degree, [(x, -n) for x, n in term.letters]))


def usual_order(terms: Terms) -> list[Term]:
    """Higher powers first, but never a minus sign at the front if that can be helped."""
    ordered = sorted(terms, key=lambda term: -term.degree)
    first = next((term for term in ordered if term.size > 0), None)
    return sorted(ordered, key=lambda term: term is not first)


def written(terms: Iterable[Term], decimals: bool = False, stacked: bool = False) -> Expr:
    """The terms added up as they stand."""
    return total(term.expr(decimals, stacked) for term in terms if term.size)


def product(outside: Term, *brackets: Terms) -> Expr:
    """A term in front of brackets. Those that repeat are written as a power."""
    if outside.size < 0:
        inner = product(-outside, *brackets)
        return -inner
    rows = [written(bracket) for bracket in brackets]
    parts = [row if rows.count(row) == 1 else row ** rows.count(row) for row in dict.fromkeys(rows)]
    return reduce(beside, parts if outside == ONE and parts else [outside.expr(), *parts])


def coefficients(terms: Terms, letter: str, degree: int) -> list[Fraction] | None:
    """Highest power first, if they are a polynomial in `letter` alone of at most that degree."""
    kinds = [((letter, power),) if power else () for power in range(degree, -1, -1)]
    sizes = {term.letters: term.size for term in collected(terms)}
    if not terms or sizes.keys() - set(kinds):
        return None
    return [sizes.get(kind, Fraction(0)) for kind in kinds]


def polynomial(letter: str, *sizes: Number) -> list[Term]:
    """The terms with these coefficients, highest power first."""
    return [Term.of(size, {letter: len(sizes) - 1 - at}) for at, size in enumerate(sizes) if size]
