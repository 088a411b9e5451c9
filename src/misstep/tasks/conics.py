"""Circles, ellipses, hyperbolas and parabolas, from their equations."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from misstep.maths import (
    PI,
    Answer,
    Expr,
    Labelled,
    MathsError,
    Op,
    Point,
    Polynomial,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    beside,
    fraction,
    lowest_terms,
    num,
    root,
    show,
    variables,
)
from misstep.tasks.calculation import exact
from misstep.tasks.task import Slip, Task, Worked
from misstep.tasks.terms import polynomial, total, written
from misstep.tasks.tidying import closed, linear, swapped, tidy, using

Name: TypeAlias = Literal[
    "type",
    "centre",
    "radius",
    "diameter",
    "vertices",
    "co-vertices",
    "foci",
    "directrix",
    "eccentricity",
    "asymptotes",
    "area",
    "equation",
]

_AXES = (Var("x"), Var("y"))


@dataclass(frozen=True, slots=True)
class Curve:
    """(x - h)²/a² ± (y - k)²/b² = 1, or (y - k)² = 4p(x - h), with x and y swapped if `upright`."""

    type: Literal["circle", "ellipse", "hyperbola", "parabola"]
    centre: tuple[Fraction, Fraction]
    """A parabola's vertex."""
    upright: bool
    a: Expr
    """From the centre to a vertex, or from a parabola's vertex to its focus."""
    b: Expr
    c: Expr
    """From the centre to a focus."""

    def along(self, distance: Expr, across: bool = False) -> Point:
        coords = [*map(lowest_terms, self.centre)]
        axis = self.upright != across
        coords[axis] = total([coords[axis]] * bool(self.centre[axis]) + [closed(distance)])
        return Point(tuple(c if exact(c) is None else closed(c) for c in coords))

    def feature(self, name: Name) -> Answer:
        is_parabola = self.type == "parabola"
        match name:
            case "type":
                return Words(self.type.capitalize())
            case "equation":
                return self._equation()
            case "centre" | "vertices" if is_parabola == (name == "vertices"):
                return Point(tuple(map(lowest_terms, self.centre)))
            case "foci" if is_parabola:
                return self.along(self.a)
            case "directrix" if is_parabola:
                return Relation((_AXES[self.upright], closed(self.centre[self.upright] - self.a)))
            case "radius" | "diameter" if self.type == "circle":
                return Quantity(closed(self.a * (1 if name == "radius" else 2)))
            case "vertices" | "co-vertices" | "foci" if self.type in ("ellipse", "hyperbola"):
                reach = {"vertices": self.a, "foci": self.c}.get(name, self.b)
                ends = (self.along(end, name == "co-vertices") for end in (reach, -reach))
                return Several(tuple(ends), "and")
            case "eccentricity":
                return Quantity(num(1) if is_parabola else closed(self.c / self.a))
            case "area" if self.type in ("circle", "ellipse"):
                return Quantity(tidy(closed(self.a * self.b) * PI))
            case "asymptotes" if self.type == "hyperbola":
                slope = closed(self.a / self.b if self.upright else self.b / self.a)
                rise = self._shifted(0) if slope == num(1) else beside(slope, self._shifted(0))
                level = [lowest_terms(self.centre[1])] * bool(self.centre[1])
                return Relation((_AXES[1], total([Op("±", (rise,)), *level])))
        raise MathsError(f"A {self.type} has no {name}.")

    def _shifted(self, axis: int) -> Expr:
        return written(polynomial(_AXES[axis].name, 1, -self.centre[axis]))

    def _equation(self) -> Relation:
        main, other = self._shifted(self.upright), self._shifted(not self.upright)
        if self.type == "parabola":
            return Relation((other**2, beside(closed(4 * self.a), main)))
        if self.type == "circle":
            return Relation((self._shifted(0) ** 2 + self._shifted(1) ** 2, closed(self.a**2)))
        first, second = fraction(main**2, closed(self.a**2)), fraction(other**2, closed(self.b**2))
        if self.type == "hyperbola":
            return Relation((first - second, num(1)))
        return Relation((second + first if self.upright else first + second, num(1)))


@dataclass(frozen=True)
class Conic(Task, kind="conic"):
    """Give the features named in `asks` of the curve with this `equation`: a quadratic in x and y
    with no xy term, or r as a function of θ about a focus. `equation` is the standard form."""

    equation: Relation
    asks: tuple[Name, ...]

    @cached_property
    def curve(self) -> Curve:
        gap = Polynomial.of(self.equation.sides[0] - self.equation.sides[-1])
        squares, slopes = ([gap.coefficient(x, power) for x in "xy"] for power in (2, 1))
        count = sum(map(bool, (*squares, *slopes, gap.constant)))
        if count < len(gap.terms) or not any(squares) or self.equation.signs != ("=",):
            raise MathsError("That is no conic with its axes along x and y.")
        h, k = (-b / (2 * a) if a else Fraction(0) for a, b in zip(squares, slopes, strict=True))
        level = squares[0] * h * h + squares[1] * k * k - gap.constant
        if not all(squares):
            upright = bool(squares[0])
            end, p = level / slopes[upright], num(-slopes[upright] / sum(squares) / 4)
            return Curve("parabola", (h, end) if upright else (end, k), upright, p, p, p)
        under = [level / square for square in squares]
        if max(under) <= 0:
            raise MathsError("That curve is a point, a pair of lines, or nothing.")
        a, b, c = (closed(root(abs(n))) for n in (max(under), min(under), under[0] - under[1]))
        if min(under) < 0:
            return Curve("hyperbola", (h, k), under[1] > under[0], a, b, c)
        return Curve("circle" if a == b else "ellipse", (h, k), under[1] > under[0], a, b, c)

    @cached_property
    def polar(self) -> tuple[Expr, Expr, Var] | None:
        """The e and d of r = ed/(1 + e cos θ), and the axis. A directrix to the left has d < 0."""
        left, right = self.equation.sides[0], self.equation.sides[-1]
        waves, wave = using(right, "sin", "cos"), Var("wave")
        if left != Var("r") or len(waves) != 1 or not isinstance(waves[0].args[0], Var):
            return None
        line = linear(tidy(1 / swapped(right, waves[0], wave)), wave.name)
        if not line or variables(line[0] + line[1]):
            return None
        ratio = Op("abs", (line[0] / line[1],))
        return closed(ratio), closed(1 / line[0]), _AXES[waves[0].op == "sin"]

    def solve(self) -> Worked | None:
        if not self.asks:
            return None
        if self.polar:
            done = self.about_focus(*self.polar, "With 1 as the first term below")
        else:
            done = self.reporting(
                self.curve, f"In standard form, {show(self.curve.feature('equation'))}"
            )
        return Worked(done.answer, note=done.note)

    def reporting(self, curve: Curve, how: str, variant: str = "") -> Slip:
        """What is asked for, if this were the curve."""
        return self._listing([curve.feature(name) for name in self.asks], how, variant)

    def about_focus(self, e: Expr, d: Expr, axis: Var, how: str, variant: str = "") -> Slip:
        size = exact(e)
        if size is None or not {"type", "eccentricity", "directrix"} >= set(self.asks):
            raise MathsError("Only the type, eccentricity and directrix are found in polar form.")
        found: dict[Name, Answer] = {
            "type": Words("Ellipse" if size < 1 else "Parabola" if size == 1 else "Hyperbola"),
            "eccentricity": Relation((Var("e"), e)),
            "directrix": Relation((axis, d)),
        }
        return self._listing([found[name] for name in self.asks], how, variant)

    def _listing(self, answers: list[Answer], how: str, variant: str) -> Slip:
        parts = tuple(map(Labelled, (name.capitalize() for name in self.asks), answers))
        said = ", ".join(f"{part.label.lower()} {show(part.answer)}" for part in parts)
        note = how if show(answers[0]) in how and not answers[1:] else f"{how}: {said}"
        return Slip(Several(parts) if parts[1:] else answers[0], note=note, variant=variant)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks[0] if len(self.asks) == 1 else 'several'}"
