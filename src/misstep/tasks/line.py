"""Find a straight line's gradient, intercepts or equation."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Several,
    Words,
    beside,
    lowest_terms,
    num,
    show,
)
from misstep.tasks.measuring import line_of
from misstep.tasks.plane import Pair, X, Y, number_in, pair, point, ratio, rule_with, say
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.terms import Term, has_decimals, written


@dataclass(frozen=True)
class Line(Task, kind="line"):
    """A line is fixed by an `equation` in x and y, two `points`, or a `gradient` and a point.
    If it is `related` to the line that the equation, the gradient or the first two points give, it
    passes through the last point. `asks` is for its gradient, its y-`intercept`, `both`, its
    x-intercept (`root`) or its equation. In `point` form an intercept is a point, and an equation
    is y - b = m(x - a); the `general` form is ax + by = c. `subject` stands in for y."""

    asks: Literal["gradient", "intercept", "root", "both", "equation"]
    equation: Relation | None = None
    points: tuple[Point, ...] = ()
    gradient: Fraction | None = None
    related: Literal["", "parallel", "perpendicular"] = ""
    form: Literal["", "point", "general"] = ""
    subject: Expr = Y

    @cached_property
    def pairs(self) -> list[Pair]:
        return list(dict.fromkeys(map(pair, self.points)))

    @cached_property
    def ends(self) -> tuple[Pair, Pair] | None:
        """The two points that the gradient has to be found from."""
        is_needed = self.equation is None and self.gradient is None and len(self.pairs) > 1
        return (self.pairs[0], self.pairs[1]) if is_needed else None

    @cached_property
    def given(self) -> Fraction | None:
        """The gradient of the line that is described, or None if it is vertical."""
        if self.gradient is not None:
            return self.gradient
        if self.equation:
            a, b, _ = line_of(self.equation)
            return -a / b if b else None
        if not self.ends:
            raise MathsError("Nothing fixes the gradient.")
        (x1, y1), (x2, y2) = self.ends
        return (y2 - y1) / (x2 - x1) if x1 != x2 else None

    def turned(self, gradient: Fraction | None) -> Fraction | None:
        """The wanted line's gradient, if that is the described line's."""
        if self.related != "perpendicular":
            return gradient
        return Fraction(0) if gradient is None else -1 / gradient if gradient else None

    @cached_property
    def m(self) -> Fraction | None:
        return self.turned(self.given)

    @cached_property
    def anchor(self) -> Pair:
        """A point on the wanted line."""
        if self.related:
            if len(self.points) != (3 if self.ends else 1):
                raise MathsError("One point fixes a parallel or perpendicular line.")
            return pair(self.points[-1])
        if self.equation:
            a, b, c = line_of(self.equation)
            return (Fraction(0), -c / b) if b else (-c / a, Fraction(0))
        if not self.pairs:
            raise MathsError("Nothing fixes where the line is.")
        return self.pairs[0]

    @property
    def c(self) -> Fraction:
        if self.m is None:
            raise MathsError("A vertical line has no y-intercept.")
        return self.anchor[1] - self.m * self.anchor[0]

    @property
    def is_rearranged(self) -> bool:
        """Whether the equation that is given has y, or f(x), alone on one side."""
        sides = self.equation.sides if self.equation else ()
        return any(s == Y or (isinstance(s, Op) and s.op == "call") for s in sides)

    def having(
        self, m: Fraction | None, note: str, variant: str = "", c: Fraction | None = None
    ) -> Slip:
        """What is asked, for the line with that gradient through `anchor`, or else through c."""
        if self.asks == "gradient":
            return (
                Slip(Words("undefined"), None, note, variant)
                if m is None
                else ratio(m, note, variant)
            )
        x, y = self.anchor if c is None else (Fraction(0), c)
        if m is None:
            if self.asks in ("intercept", "both"):
                raise MathsError("A vertical line has no y-intercept.")
            upright = Relation((X, lowest_terms(x)))
            return (
                self.crossing(x, note, variant)
                if self.asks == "root"
                else Slip(upright, None, note, variant)
            )
        height = y - m * x
        if x and self.form != "point":
            note += f"; then {show(point(x, y))} gives the intercept {say(height)}"
        if self.asks == "both":
            second = point(0, height) if self.form == "point" else Quantity(self._number(height))
            return Slip(Several((Quantity(self._number(m)), second)), None, note, variant)
        if self.asks != "equation":
            return self.crossing(height if self.asks == "intercept" else -height / m, note, variant)
        return Slip(self.written(m, x, y), None, note, variant)

    def crossing(self, at: Fraction, note: str, variant: str = "") -> Slip:
        """That place on the axis that is asked about."""
        if self.form != "point":
            return ratio(at, note, variant)
        coords = (self._number(at), num(0))
        return Slip(Point(coords if self.asks == "root" else coords[::-1]), None, note, variant)

    def written(self, m: Fraction, x: Fraction, y: Fraction) -> Relation:
        """The equation of the line with that gradient through (x, y), in the form asked for."""
        height = y - m * x
        if self.form == "general":
            scale = Fraction(lcm(m.denominator, height.denominator), -1 if m > 0 else 1)
            a, b, c = (int(scale * n) for n in (-m, 1, height))
            terms = [Term.of(n // gcd(a, b, c), {name: 1}) for n, name in ((a, "x"), (b, "y"))]
            return Relation((written(terms), num(c // gcd(a, b, c))))
        if self.form == "point" and m and x:
            bracket = Op("()", (rule_with("x", 1, -x),))
            right = bracket if m == 1 else -bracket if m == -1 else beside(self._number(m), bracket)
            return Relation((rule_with("y", 1, -y), right))
        return Relation((self.subject, rule_with("x", m, height, decimals=self._decimals)))

    def solve(self) -> Worked | None:
        own = self.pairs[: -1 if self.related and self.asks != "gradient" else None]
        if not self.related and not all(self._is_on(place) for place in own):
            return None
        done = self.having(self.m, self._why)
        return Worked(done.answer, done.calculation, done.note)

    def check(self, option: Answer) -> Verdict | None:
        with suppress(MathsError, ArithmeticError):
            if self.solution and self.asks == "equation":
                return self._as_an_equation(option)
            if self.solution and self.asks in ("intercept", "root"):
                is_root, at = self.asks == "root", replace(self, form="").solution
                place = pair(option) if isinstance(option, Point) else None
                value = place[not is_root] if place else number_in(option)
                if at and value == at.answer and not (place and place[is_root]):
                    return Verdict("right", "the line crosses the axis there")
        return None

    def beside(self, option: Answer, key: Answer) -> Verdict | None:
        """An intercept's mistakes are written as points only where the key is one."""
        if self.asks in ("intercept", "root") and isinstance(key, Point) != (self.form == "point"):
            return Verdict("unknown")
        return self.check(option)

    def _as_an_equation(self, option: Answer) -> Verdict | None:
        if not isinstance(option, Relation) or option.signs != ("=",):
            return None
        sides = [Y if side == self.subject else side for side in option.sides]
        a, b, c = line_of(Relation(tuple(sides)))
        if (-a / b if b else None) != self.m:
            return Verdict("wrong", "it has the wrong gradient")
        if a * self.anchor[0] + b * self.anchor[1] + c:
            return Verdict("wrong", f"it does not pass through {show(point(*self.anchor))}")
        return Verdict("right", "it is the same line")

    def _is_on(self, place: Pair) -> bool:
        (x, y), (a, b) = place, self.anchor
        return x == a if self.m is None else y - b == self.m * (x - a)

    @property
    def _why(self) -> str:
        if self.given is None:
            why = "The line that is given is vertical"
        elif self.ends:
            (x1, y1), (x2, y2) = self.ends
            why = f"Gradient = change in y ÷ change in x = {show((num(y2) - y1) / (num(x2) - x1))}"
        elif self.equation:
            _, b, c = line_of(self.equation)
            rule = rule_with("x", self.given, -c / b, decimals=self._decimals)
            why = f"In the form y = mx + c the line is y = {show(rule)}"
        else:
            why = f"The gradient is {say(self.given)}"
        if self.related == "perpendicular" and self.m and self.given:
            return f"{why}; a perpendicular gradient is the negative reciprocal, {say(self.m)}"
        return why + f"; the line that is wanted is {self.related} to it" * bool(self.related)

    @cached_property
    def _decimals(self) -> bool:
        sides = self.equation.sides if self.equation else ()
        has_tenths = self.gradient is not None and self.gradient.denominator % 10 == 0
        coords = (n for place in self.points for n in place.coords)
        return has_decimals(*sides, *coords) or has_tenths

    def _number(self, value: Fraction) -> Expr:
        return num(value) if self._decimals else lowest_terms(value)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}" + f".{self.related}" * bool(self.related)
