"""Derivatives, integrals and limits."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    INFINITY,
    Answer,
    Expr,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    approximate,
    equivalent,
    lowest_terms,
    num,
    show,
    substitute,
    unbracketed,
    variables,
)
from misstep.maths.regions import position
from misstep.tasks.clause import letters_in
from misstep.tasks.derivatives import Piece, Rule, derivative, pieces
from misstep.tasks.existence import MISSING, verdict_on_existence
from misstep.tasks.invert import Invert
from misstep.tasks.polynomial_division import sizes_of
from misstep.tasks.solution_sets import listed
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.term_factors import cancelled
from misstep.tasks.terms import total, written
from misstep.tasks.tidying import closed, tidy, using
from misstep.tasks.zeros import edges, value_at

MAX_ORDER = 4

CONSTANT = Var("C")


def _at(expr: Expr, letter: str, point: Expr) -> Expr:
    value = substitute(expr, {letter: point})
    return tidy(value) if variables(value) else closed(value)


@dataclass(frozen=True)
class Derivative(Task, kind="derivative"):
    """Differentiate `expr` with respect to `letter`, `order` times. Give the result, or its value
    `at` a point, or with `tangent` the equation of the tangent there. `stationary` asks instead
    where the derivative is 0: for the `inputs` alone, or for the whole `points`."""

    expr: Expr
    letter: str = "x"
    order: int = 1
    at: Expr | None = None
    tangent: bool = False
    stationary: Literal["", "inputs", "points"] = ""

    def by(self, rule: Rule | None) -> Expr:
        """The derivative, if this rule were used each time."""
        if not 0 < self.order <= MAX_ORDER:
            raise MathsError(f"Derivatives are found up to order {MAX_ORDER}.")
        result = self.expr
        for _ in range(self.order):
            result = tidy(derivative(result, self.letter, rule))
        return result

    def giving(self, slope: Expr, how: str, variant: str = "") -> Slip:
        """What is asked for, if this were the derivative."""
        note = f"{how}: {show(slope)}"
        if self.stationary:
            return Slip(self._where_zero(slope), note=f"{note} = 0", variant=variant)
        if self.at is None:
            return Slip(slope, note=note, variant=variant)
        value = _at(slope, self.letter, self.at)
        note += f", which is {show(value)} at {self.letter} = {show(self.at)}"
        if not self.tangent:
            return Slip(value, note=note, variant=variant)
        line = value * (Var(self.letter) - self.at) + _at(self.expr, self.letter, self.at)
        tangent = Relation((Var("y"), tidy(line, True)))
        return Slip(tangent, note=f"{note}, so the tangent is {show(tangent)}", variant=variant)

    def _where_zero(self, slope: Expr) -> Answer:
        if not (roots := Invert(Relation((slope, num(0)))).roots):
            raise MathsError("The derivative is never 0.")
        if self.stationary == "inputs":
            return listed(self.letter, roots)
        points = tuple(Point((x, _at(self.expr, self.letter, x))) for x in roots)
        return Several(points, "and") if points[1:] else points[0]

    def solve(self) -> Worked:
        return self.giving(self.by(None), f"Differentiates {show(self.expr)}")

    @property
    def context(self) -> str:
        return self.kind + ".at" * (self.at is not None)


@dataclass(frozen=True)
class Integral(Task, kind="integral"):
    """Integrate `expr` with respect to `letter`, between the two `limits` if there are any. With
    `mean`, find its average value between them. With `any_one`, no constant need be added."""

    expr: Expr
    letter: str = "x"
    limits: tuple[Expr, ...] = ()
    mean: bool = False
    any_one: bool = False

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces(self.expr, self.letter)

    @cached_property
    def primitive(self) -> Expr:
        return tidy(total(piece.scale * piece.core for piece in self.pieces))

    def ends(self, primitive: Expr) -> list[Expr]:
        return [_at(primitive, self.letter, limit) for limit in self.limits]

    def giving(self, primitive: Expr, how: str, variant: str = "") -> Slip:
        """What is asked for, if this were the antiderivative."""
        primitive = tidy(primitive)
        if not self.limits:
            note = f"{how}: {show(primitive + CONSTANT)}"
            return Slip(primitive + CONSTANT, note=note, variant=variant)
        low, high = self.ends(primitive)
        start, end = map(show, self.limits)
        how = f"{how}, and takes {show(primitive)} from {self.letter} = {start} to {end}"
        return self.valued(high - low, how, variant)

    def valued(self, area: Expr, how: str, variant: str = "") -> Slip:
        area = area / closed(self.limits[1] - self.limits[0]) if self.mean else area
        return Slip(tidy(area) if variables(area) else closed(area), area, how, variant)

    def solve(self) -> Worked | None:
        if len(self.limits) not in (0, 2) or (self.mean and not self.limits):
            return None
        if self.limits and not self._is_unbroken():
            raise MathsError("The integral is improper.")
        return self.giving(self.primitive, f"Integrates {show(self.expr)}")

    def _is_unbroken(self) -> bool:
        if any(map(variables, self.limits)) or variables(self.expr) - {self.letter}:
            return not using(tidy(self.expr), "/", "ln", "log", "tan", "sec", "csc", "cot")
        low, high = sorted(map(approximate, self.limits))
        if using(self.expr, "tan", "sec", "csc", "cot"):
            points = [low + (high - low) * step / 720 for step in range(721)]
            return all(abs(value_at(self.expr, self.letter, x) or 0) < 50 for x in points)
        inside = [x for x in map(approximate, edges(self.expr, self.letter)) if low <= x <= high]
        points = [low, high, *inside, (low + high) / 2]
        return all(value_at(self.expr, self.letter, x) is not None for x in points)

    def check(self, option: Answer) -> Verdict | None:
        match option:
            case Quantity(expr) | Relation((Var() | Op("call"), expr), ("=",)) if not self.limits:
                try:
                    slope = derivative(expr, self.letter)
                except MathsError:
                    return None
                if equivalent(slope, self.expr):
                    return Verdict("right", "it differentiates to the integrand")
                return Verdict("wrong", f"it does not differentiate to {show(self.expr)}")
        return None

    def beside(self, option: Answer, key: Answer) -> Verdict | None:
        """A key with a constant of integration shows that every antiderivative is wanted."""
        verdict, extra = self.check(option), letters_in(option) - variables(self.expr)
        is_one = verdict and verdict.status == "right" and not extra & {"C", "c", "K", "k"}
        if is_one and not self.any_one and letters_in(key) & {"C", "c"} - variables(self.expr):
            return Verdict("wrong", "it has no constant of integration")
        return verdict

    @property
    def context(self) -> str:
        return self.kind + ".definite" * bool(self.limits)


@dataclass(frozen=True)
class Limit(Task, kind="limit"):
    """Find the limit of `expr` as `letter` tends `to` a number or ±∞, from both sides, or from the
    `side` -1 (below) or 1 (above)."""

    expr: Expr
    to: Expr
    letter: str = "x"
    side: int = 0

    @cached_property
    def fraction(self) -> tuple[list[Fraction], list[Fraction]] | None:
        """The coefficients above and below, in lowest terms, if it is a rational function."""
        try:
            top, bottom = (sizes_of(written(f.terms), self.letter) for f in cancelled(self.expr))
        except MathsError:
            return None
        return top, bottom

    @property
    def is_far(self) -> bool:
        return math.isinf(position(self.to))

    @property
    def is_direct(self) -> bool:
        """Whether putting the number in is enough."""
        return (
            not self.is_far and value_at(self.expr, self.letter, approximate(self.to)) is not None
        )

    def solve(self) -> Worked | None:
        if self.is_direct:
            return Worked(_at(self.expr, self.letter, self.to), note="Puts the number in")
        if not self.fraction:
            return None if self.is_far else self._by_derivatives()
        top, bottom = self.fraction
        if self.is_far:
            excess, ratio = len(top) - len(bottom), top[0] / bottom[0]
            sign = ratio * (-1 if position(self.to) < 0 and excess % 2 else 1)
            value = lowest_terms(ratio * (excess == 0)) if excess <= 0 else _infinity(sign)
            return Worked(value, note="The highest powers above and below decide it")
        simple = Op("/", tuple(f.expr for f in cancelled(self.expr)))
        if value_at(simple, self.letter, point := approximate(self.to)) is not None:
            value = _at(simple, self.letter, self.to)
            return Worked(value, note=f"Cancels to {show(tidy(simple))}, then puts the number in")
        sides = [self.side] if self.side else [-1, 1]
        near = (Fraction(point) + Fraction(side, 10**9) for side in sides)
        signs = {(value_at(simple, self.letter, x) or 0) > 0 for x in near}
        answer: Expr | Words = MISSING if len(signs) > 1 else _infinity(1 if signs.pop() else -1)
        return Worked(answer, note="The denominator tends to 0 and the numerator does not")

    def _by_derivatives(self) -> Worked | None:
        """L'Hôpital's rule, for 0/0."""
        quotient, point = unbracketed(self.expr), approximate(self.to)
        if not isinstance(quotient, Op) or quotient.op not in ("/", "÷") or using(quotient, "abs"):
            return None
        top, bottom = quotient.args
        for _ in range(MAX_ORDER):
            values = [value_at(side, self.letter, point) for side in (top, bottom)]
            if values[0] is not None and abs(values[1] or 0) > 1e-12:
                note = f"It has the same limit as {show(Op('/', (top, bottom)))}"
                return Worked(_at(top / bottom, self.letter, self.to), note=note)
            if not all(value is not None and abs(value) < 1e-12 for value in values):
                break
            top, bottom = (tidy(derivative(side, self.letter)) for side in (top, bottom))
        return None

    def check(self, option: Answer) -> Verdict | None:
        is_infinite = self.solution and self.solution.answer in (INFINITY, -INFINITY)
        # An infinite limit is also said not to exist.
        return verdict_on_existence(
            option, Worked(MISSING) if is_infinite and isinstance(option, Words) else self.solution
        )


def _infinity(sign: Fraction | int) -> Expr:
    return INFINITY if sign > 0 else -INFINITY
