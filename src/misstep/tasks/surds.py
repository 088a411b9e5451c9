"""Exact arithmetic with roots."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Quantity,
    Several,
    Words,
    approximate,
    beside,
    equivalent,
    evaluate,
    fraction,
    lowest_terms,
    num,
    root,
    show,
    unbracketed,
)
from misstep.tasks.calculation import exact
from misstep.tasks.task import OnExpression, Slip, Task, Verdict, Worked

Terms: TypeAlias = dict[tuple[int, int], Fraction]
"""The coefficient of each root, by its radicand and its degree."""

WHOLE = (1, 2)
MAX_RADICAND = 10**6
MAX_TERMS = 16
UNFINISHED = "unfinished"
"""The variant of a slip that is meant to keep the right value."""
STUCK = Words("Cannot be simplified")


@dataclass(frozen=True)
class Surd(OnExpression, kind="surd"):
    """Simplify `expr`, which has roots of numbers and no letters, to an exact answer with no root
    in its denominator."""

    @cached_property
    def simplest(self) -> Expr:
        return written(terms_in(self.expr))

    @property
    def is_stuck(self) -> bool:
        """Whether it is as simple as it can be already."""
        return sorted(show(self.simplest)) == sorted(show(self.expr))

    def solve(self) -> Worked:
        if self.is_stuck:
            return Worked(STUCK, note="No root has a square factor, and no two roots are alike.")
        return Worked(self.simplest, self.expr)

    def check(self, option: Answer) -> Verdict | None:
        if self.solution is None:
            return None
        if isinstance(option, Words):
            words = option.text.lower()
            if "simpl" not in words or not any(w in words for w in ("not", "n't", "already")):
                return Verdict("unknown")
            if self.is_stuck:
                return Verdict("right", self.solution.note)
            return Verdict("wrong", f"it simplifies to {show(self.simplest)}")
        if isinstance(option, Quantity) and self.is_stuck:
            is_same = equivalent(option.expr, self.expr)
            return Verdict("right" if is_same else "wrong", f"compared with {show(self.expr)}")
        # A decimal is the answer to a calculation, and no surd.
        return Verdict("unknown") if "." in show(option) else None

    def finish(self, slip: Slip) -> Slip | None:
        """A wrong root is left as it comes, unless simplifying lets terms be collected."""
        wrong = slip.calculation or slip.answer
        if isinstance(wrong, Expr) and slip.variant != UNFINISHED and equivalent(wrong, self.expr):
            return None
        if slip.answer is not None or slip.calculation is None:
            return slip
        try:
            plain, simple = terms_in(slip.calculation, False), terms_in(slip.calculation)
        except (MathsError, ArithmeticError):
            return None
        answer = written(plain if len(plain) == len(simple) else simple)
        return replace(slip, answer=answer, note=slip.note or f"Taking {show(self.expr)} to be")

    def after(self, slip: Slip) -> Task | None:
        return Surd(slip.calculation) if slip.calculation else None


@dataclass(frozen=True)
class Between(OnExpression, kind="between"):
    """Give the two consecutive whole numbers that `expr`, such as a root, lies between."""

    def solve(self) -> Worked | None:
        value = exact(self.expr) or Fraction(approximate(self.expr))
        if value % 1 == 0 or abs(value) > MAX_RADICAND:
            return None
        return Worked(
            pair(math.floor(value)), note=f"{show(self.expr)} is about {float(value):.2f}"
        )


def pair(low: int, high: int | None = None) -> Several:
    return Several((Quantity(num(low)), Quantity(num(low + 1 if high is None else high))), "and")


@lru_cache(maxsize=1024)
def largest_factor(radicand: int, degree: int = 2) -> int:
    """The greatest number whose square, or other power, divides it."""
    if radicand > MAX_RADICAND:
        raise MathsError(f"A root is simplified only up to {MAX_RADICAND}.")
    tried = range(int(radicand ** (1 / degree)) + 1, 0, -1)
    return next(size for size in tried if radicand % size**degree == 0)


def terms_in(expr: Expr, simplify: bool = True) -> Terms:
    """Multiplied out and collected. Raises MathsError if it is not a sum of simple roots."""
    if (value := exact(expr)) is not None:
        return {WHOLE: value} if value else {}
    match unbracketed(expr):
        case Op("root", (inner, order)) if (degree := evaluate(order)) in (2, 3, 4, 5):
            top, bottom = evaluate(inner).as_integer_ratio()
            if top > 0 or degree % 2:
                radicand = abs(top) * bottom ** (int(degree) - 1)
                size = Fraction(1 if top > 0 else -1, bottom)
                return _collected([(radicand, int(degree), size)], simplify)
        case Op("neg", (inner,)):
            return {key: -size for key, size in terms_in(inner, simplify).items()}
        case Op("+" | "-" as op, (a, b)):
            sides = terms_in(a, simplify), terms_in(b if op == "+" else -b, simplify)
            return _collected([(*key, size) for s in sides for key, size in s.items()], simplify)
        case Op("*" | "·" | "of", (a, b)):
            return _product(terms_in(a, simplify), terms_in(b, simplify), simplify)
        case Op("÷" | "/", (a, b)):
            return _product(terms_in(a, simplify), _reciprocal(terms_in(b)), simplify)
        case Op("^", (base, index)) if exact(index) in range(1, 7):
            total = factor = terms_in(base, simplify)
            for _ in range(int(evaluate(index)) - 1):
                total = _product(total, factor, simplify)
            return total
    raise MathsError("That is not a sum of simple roots.")


def _collected(terms: list[tuple[int, int, Fraction]], simplify: bool) -> Terms:
    total: Terms = {}
    for radicand, degree, size in terms:
        outside = largest_factor(radicand, degree)
        outside = outside if simplify or outside**degree == radicand else 1
        inside = radicand // outside**degree
        key = WHOLE if inside == 1 else (inside, degree)
        total[key] = total.get(key, 0) + size * outside
    if len(total) > MAX_TERMS:
        raise MathsError(f"A sum may have {MAX_TERMS} different roots.")
    return {key: size for key, size in total.items() if size}


def _product(left: Terms, right: Terms, simplify: bool = True) -> Terms:
    terms = []
    for (a, m), x in left.items():
        for (b, n), y in right.items():
            if m != n and 1 not in (a, b):
                raise MathsError("Those roots are of different degrees.")
            terms.append((a * b, n if a == 1 else m, x * y))
    return _collected(terms, simplify)


def _reciprocal(terms: Terms) -> Terms:
    match [*terms.items()]:
        case [((radicand, degree), size)]:
            return _collected([(radicand ** (degree - 1), degree, 1 / (size * radicand))], True)
        case [((a, 2), x), ((b, 2), y)]:
            norm = x * x * a - y * y * b
            return {(a, 2): x / norm, (b, 2): -y / norm}
    raise MathsError("That denominator cannot be rationalised in one step.")


def written(terms: Terms) -> Expr:
    """With any whole number first, over one denominator."""
    if terms.keys() <= {WHOLE}:
        return lowest_terms(terms.get(WHOLE, Fraction()))
    bottom = math.lcm(*(size.denominator for size in terms.values()))
    total: Expr | None = None
    for key, size in sorted(terms.items(), key=lambda term: (term[1] < 0, term[0] != WHOLE)):
        count = abs(size) * bottom
        term = (
            num(count) if key == WHOLE else root(*key) if count == 1 else beside(count, root(*key))
        )
        if total is None:
            total = term if size > 0 else -term
        else:
            total = total + term if size > 0 else total - term
    assert total is not None
    return total if bottom == 1 else fraction(total, bottom)
