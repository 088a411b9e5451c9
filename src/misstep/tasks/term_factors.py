"""Factorise rows of terms, and cancel fractions of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import islice
from itertools import product as choices
from math import isqrt, prod

from misstep.maths import Expr, MathsError, Op, evaluate, fraction, unbracketed
from misstep.tasks.terms import (
    MAX_POWER,
    MAX_TERMS,
    ONE,
    Term,
    Terms,
    collected,
    common_factor,
    descending,
    product,
    spread,
    terms_of,
    times,
    written,
)

MAX_SIZE = 10**6
"""The largest first or last coefficient whose factors are tried."""
MAX_DEGREE = 12
MAX_TRIALS = 5000

Row = tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Factors:
    """A term times brackets, which have whole coefficients and start with a positive one."""

    outside: Term
    brackets: tuple[Row, ...] = ()

    @property
    def expr(self) -> Expr:
        return product(self.outside, *self.brackets)

    @property
    def terms(self) -> list[Term]:
        return descending(collected(reduce(times, self.brackets, [self.outside])))

    @property
    def is_complete(self) -> bool:
        """Only factors of two terms are looked for. A longer one needs room to hide in."""
        return all(map(_has_no_long_factor, self.brackets))


def _has_no_long_factor(bracket: Row) -> bool:
    letters = {x for term in bracket for x in term.powers}
    degrees = {term.degree for term in bracket}
    is_plain = len(letters) == 1 or (len(letters) == 2 and len(degrees) == 1)
    return len(bracket) < 4 if max(degrees) < 4 and not is_plain else max(degrees) < 4


def factor_pairs(number: Fraction) -> list[tuple[int, int]]:
    """The positive whole pairs that multiply to its size, the smaller first, if it is modest."""
    size = abs(number.numerator)
    smalls = range(1, isqrt(size) + 1) if number.denominator == 1 and size <= MAX_SIZE else ()
    return [(small, size // small) for small in smalls if size % small == 0]


def factorised(terms: Terms) -> Factors:
    """Raises MathsError if the terms are too large to try."""
    return _factorised(tuple(descending(collected(terms))))


@lru_cache(maxsize=512)
def _factorised(terms: Row) -> Factors:
    if len(terms) < 2:
        return Factors(terms[0] if terms else Term.of(0))
    outside = common_factor(terms) if terms[0].size > 0 else -common_factor(terms)
    rest = tuple(term / outside for term in terms)
    if any(n.denominator > 1 for term in rest for _, n in term.letters):
        return Factors(outside, (rest,))
    found = []
    while rest[0].degree > 1 and (split := _split(rest)):
        found.append(split[0])
        rest = split[1]
    ordered = sorted([*found, rest], key=lambda row: (row[0].degree, len(row), -row[0].size))
    return Factors(outside, tuple(ordered))


def _split(terms: Row) -> tuple[Row, Row] | None:
    """A factor of two terms starts with a factor of the first term and ends with one of the last.

    That covers quadratics, squares, cubes and grouping alike.
    """
    first, last = terms[0], terms[-1]
    if first.degree > MAX_DEGREE or max(first.size, abs(last.size)) > MAX_SIZE:
        raise MathsError("The expression is too large to factorise.")
    letters = sorted({x for term in terms for x in term.powers})
    point = {x: 101 + 36 * at for at, x in enumerate(letters)}

    def at_point(term: Term) -> int:
        return int(term.size.numerator * prod(point[x] ** int(n) for x, n in term.letters))

    whole = sum(map(at_point, terms))
    starts = [(t, at_point(t)) for t in _divisors(first) if t.letters]
    ends = [(t, at_point(t)) for t in _divisors(last)]
    if len(starts) * len(ends) > MAX_TRIALS:
        raise MathsError("The expression is too large to factorise.")
    for (a, one), (b, other) in choices(starts, ends):
        for sign in 1, -1:
            if (value := one + sign * other) and whole % value == 0:
                pair = (a, b if sign > 0 else -b)
                if common_factor(pair) == ONE and descending(pair)[0] == a:
                    rest = _divided(terms, pair)
                    if len(rest) > 1:
                        return pair, rest
    return None


def _divisors(term: Term) -> Iterator[Term]:
    sizes = sorted({size for pair in factor_pairs(term.size) for size in pair})
    for powers in islice(choices(*(range(int(n) + 1) for _, n in term.letters)), MAX_TRIALS):
        letters = Term.of(1, dict(zip(term.powers, powers, strict=True)))
        yield from map(letters.sized, sizes)


def _divided(terms: Terms, by: Row) -> Row:
    """By long division. Empty if there is a remainder."""
    quotient: list[Term] = []
    while terms and len(quotient) < MAX_TERMS:
        part = terms[0] / by[0]
        if any(n < 0 for _, n in part.letters):
            break
        quotient.append(part)
        terms = descending(collected([*terms, *times([-part], by)]))
    return () if terms else tuple(quotient)


def quotient(expr: Expr) -> tuple[list[Term], list[Term]]:
    """A numerator and a denominator, not cancelled. Raises MathsError if there are none."""
    if terms := terms_of(expr):
        return list(terms), [ONE]
    match unbracketed(expr):
        case Op("+" | "-" | "*" | "·" | "/" | "÷" as op, (left, right)):
            (a, b), (c, d) = quotient(left), quotient(right)
            if op in "+-":
                c = c if op == "+" else [-term for term in c]
                return (a + c, b) if b == d else (times(a, d) + times(c, b), times(b, d))
            return (times(a, d), times(b, c)) if op in "/÷" else (times(a, c), times(b, d))
        case Op("neg", (inner,)):
            a, b = quotient(inner)
            return [-term for term in a], b
        case Op("^", (base, index)) if (n := evaluate(index)) in range(-MAX_POWER, MAX_POWER + 1):
            a, b = (reduce(times, [part] * abs(int(n)), [ONE]) for part in quotient(base))
            return (a, b) if n > 0 else (b, a)
    return spread(expr), [ONE]


def cancelled(expr: Expr) -> tuple[Factors, Factors]:
    """Its numerator and denominator in lowest terms. Any minus sign goes on top."""
    top, bottom = map(factorised, quotient(expr))
    above, below = list(top.brackets), []
    for bracket in bottom.brackets:
        if bracket in above:
            above.remove(bracket)
        else:
            below.append(bracket)
    ratio = top.outside / bottom.outside
    if not ratio.size:
        return Factors(ratio), Factors(ONE)
    under = Term.of(ratio.size.denominator, {x: -n for x, n in ratio.letters if n < 0})
    return Factors(ratio * under, tuple(above)), Factors(under, tuple(below))


def single_fraction(expr: Expr) -> Expr:
    """In lowest terms, with the numerator multiplied out and the denominator in factors."""
    top, bottom = cancelled(expr)
    if bottom == Factors(ONE):
        return written(top.terms)
    if not top.brackets and top.outside.size < 0:
        return -fraction((-top.outside).expr(), bottom.expr)
    terms = top.terms
    return fraction(
        written(sorted(terms, key=lambda t: len(terms) == 2 and t.size < 0)), bottom.expr
    )
