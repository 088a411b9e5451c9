"""Solve an equation or inequality by undoing a modulus, root, logarithm, power or wave."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeAlias

from misstep.maths import (
    PI,
    Answer,
    Expr,
    MathsError,
    Op,
    Quantity,
    Relation,
    Several,
    Var,
    approximate,
    decimal,
    degrees,
    equivalent,
    is_literal,
    num,
    show,
    variables,
)
from misstep.maths.regions import REALS, Region, as_inequalities, same_region
from misstep.maths.solving import compare
from misstep.maths.tree import CIRCULAR
from misstep.tasks import solution_sets as sets
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.term_factors import factorised
from misstep.tasks.terms import coefficients, spread, total
from misstep.tasks.tidying import closed, linear, rectangular, sole_letter, swapped, tidy, using
from misstep.tasks.waves import wave_zeros
from misstep.tasks.zeros import candidates, edges, functions_in, value_at, where

Asks: TypeAlias = Literal["all", "one", "greatest", "least", "positive", "sum", "count"]

_STAND_IN = Var("stand_in")


@dataclass(frozen=True)
class Invert(Task, kind="invert"):
    """Solve `relation`, whose one letter is inside a modulus, a root, a logarithm, an exponent or a
    trigonometric function. The last needs `within`, such as 0 ≤ x < 2π or 0 ≤ x ≤ 360, whose size
    says whether angles are in radians or degrees. With `imaginary` it is a polynomial equation,
    and solutions that are not real count. `asks` picks from the solutions."""

    relation: Relation
    within: Relation | None = None
    imaginary: bool = False
    asks: Asks = "all"

    @cached_property
    def letter(self) -> str:
        return sole_letter(*self.relation.sides)

    @property
    def is_equation(self) -> bool:
        return self.relation.signs == ("=",)

    @cached_property
    def gap(self) -> Expr:
        """One side less the other."""
        return self.relation.sides[0] - self.relation.sides[1]

    @cached_property
    def is_wave(self) -> bool:
        return any(map(variables, using(self.gap, *CIRCULAR)))

    @cached_property
    def in_degrees(self) -> bool:
        return self.within is not None and approximate(self.within.sides[-1]) >= 45

    @cached_property
    def isolated(self) -> tuple[Op, Expr, str] | None:
        """Its one function, what that is compared with when it stands alone, and by what sign."""
        found = functions_in(self.gap)
        if not found or len(self.relation.sides) > 2:
            return None
        line = linear(swapped(self.gap, found[0], _STAND_IN), _STAND_IN.name)
        if not line or variables(line[0]) or (found[1:] and not self.is_equation):
            return None
        sign = self.relation.signs[0]
        turned = sign.translate(str.maketrans("<>≤≥", "><≥≤"))
        return found[0], tidy(-line[1] / line[0]), sign if approximate(line[0]) > 0 else turned

    @cached_property
    def candidates(self) -> list[Expr]:
        """The solutions, and any false ones that the working brings in."""
        return candidates(self.gap, self.letter)

    @cached_property
    def roots(self) -> list[Expr]:
        if self.imaginary:
            return _complex_roots(self.gap, self.letter)
        if self.is_wave:
            return self._angles()
        return [x for x in self.candidates if self._holds(sets.value(x))]

    def _angles(self) -> list[Expr]:
        if not self.within or len(self.within.sides) != 3:
            raise MathsError("A trigonometric equation needs an interval.")
        ends = [self.within.sides[0], self.within.sides[-1]]
        low, high = (approximate(degrees(end) if self.in_degrees else end) for end in ends)
        gap = self.gap
        for marked in using(gap, "°"):  # The x of sin(x°) is searched for in radians too.
            gap = swapped(gap, marked, marked.args[0]) if variables(marked) else gap
        first, last = self.within.signs
        found = [
            x
            for x in wave_zeros(gap, self.letter, low, high)
            if _compares(low, first, approximate(x)) and _compares(approximate(x), last, high)
        ]
        return [closed(x * 180 / PI) for x in found] if self.in_degrees else found

    def _holds(self, at: Fraction | float) -> bool:
        values = [value_at(side, self.letter, at) for side in self.relation.sides]
        links = zip(pairwise(values), self.relation.signs, strict=True)
        return all(a is not None and b is not None and _compares(a, s, b) for (a, b), s in links)

    @cached_property
    def region(self) -> Region:
        gaps = [left - right for left, right in pairwise(self.relation.sides)]
        cuts = [x for gap in gaps for find in (candidates, edges) for x in find(gap, self.letter)]
        return where(self._holds, cuts)

    def solve(self) -> Worked | None:
        if self.is_equation:
            return self.from_roots(self.roots)
        return None if self.is_wave or self.asks != "all" else self.from_region(self.region)

    def from_region(self, region: Region) -> Worked:
        answer = as_inequalities(region, Var(self.letter)) if region else sets.NONE
        answer = sets.ALL if same_region(region, REALS) else answer
        return Worked(answer, note=self._working(show(answer).lower()))

    def from_roots(self, roots: Sequence[Expr]) -> Worked | None:
        """What is asked for, if these were the solutions."""
        unit = ("", "°") if self.in_degrees else ()
        lines = tuple(Relation((Var(self.letter), x), ("=",), unit) for x in roots)
        note = self._working(
            " or ".join(f"{self.letter} = {self.said(x)}" for x in roots) or "no number fits"
        )
        if self.asks == "count":
            return Worked(len(roots), note=note)
        if not roots:
            return Worked(sets.NONE, note=note)
        if self.asks == "sum":
            return Worked(closed(total(roots)), note=note)
        if self.asks != "all":
            ordered = sorted(lines, key=lambda line: approximate(line.sides[1]))
            positive = [line for line in ordered if approximate(line.sides[1]) > 0]
            picks = {"least": ordered[:1], "positive": positive}
            lines = tuple(picks.get(self.asks, ordered[-1:]))
        if not lines:
            return None
        return Worked(Several(lines, "or") if lines[1:] else lines[0], note=note)

    def said(self, root: Expr) -> str:
        """In a working, where degrees that are not whole are clearer rounded."""
        if not self.in_degrees:
            return show(root)
        return f"{show(root if is_literal(root) else decimal(approximate(root), 1))}°"

    def _working(self, end: str) -> str:
        start = self.relation
        if self.isolated and not self.imaginary:
            start = Relation(self.isolated[:2], (self.isolated[2],))
        return end if show(start) == end else f"{show(start)}, so {end}"

    def giving(self, roots: Sequence[Expr], how: str, variant: str = "") -> Slip:
        """The slip of taking these for the solutions."""
        done = self.from_roots(list(dict.fromkeys(roots)))
        said = ", ".join(dict.fromkeys(map(self.said, roots))) or "none"
        return Slip(done.answer if done else None, note=f"{how}: {said}", variant=variant)

    def instead(self, left: Expr, right: Expr, how: str, variant: str = "", sign: str = "") -> Slip:
        """The slip of going on from a wrong line."""
        line = Relation((left, right), (sign or self.relation.signs[0],))
        return Slip(rest=replace(self, relation=line), note=how, variant=variant)

    def finish(self, slip: Slip) -> Slip | None:
        """A student who expects whole numbers and meets a surd goes back."""
        if slip.answer is None or not self.solution:
            return None
        right, wrong = (
            isinstance(a, Answer) and "√" in show(a) for a in (self.solution.answer, slip.answer)
        )
        return slip if right or not wrong or self.imaginary else None

    def check(self, option: Answer) -> Verdict | None:
        if not self.solution:
            return None
        if self.asks != "count" and (
            verdict := sets.verdict_on_count(option, self.solution.answer)
        ):
            return verdict
        match option:
            case Quantity(expr) | Relation((Var(), expr), ("=",)) if self.asks == "one":
                if any(equivalent(expr, x) for x in self.roots):
                    return Verdict("right", "it is a solution")
        return None

    @property
    def context(self) -> str:
        found = functions_in(self.gap)
        topic = "wave" if self.is_wave else found[0].op if found else "polynomial"
        return f"{self.kind}.{topic}" + ".inequality" * (not self.is_equation)


def _compares(a: float, sign: str, b: float) -> bool:
    return compare(a, sign, a if math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-10) else b)


def _complex_roots(polynomial: Expr, letter: str) -> list[Expr]:
    found = factorised(spread(polynomial))
    roots = [num(0)] if found.outside.degree > 0 else []
    for bracket in found.brackets:
        if not (sizes := coefficients(bracket, letter, 2)):
            raise MathsError("The equation does not factorise into quadratics.")
        a, b, c = sizes
        if a and (discriminant := b * b - 4 * a * c) < 0:
            reach = cmath.sqrt(discriminant)
            roots += [rectangular((sign * reach - float(b)) / float(2 * a)) for sign in (1, -1)]
        else:
            roots += sets.quadratic_roots(a, b, c)
    return list(dict.fromkeys(roots))
