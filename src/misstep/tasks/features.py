"""Read a feature off a function's rule: its domain, range, asymptotes, period or degree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from misstep.maths import (
    INFINITY,
    PI,
    Answer,
    Expr,
    Interval,
    Labelled,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    apply,
    approximate,
    beside,
    equivalent,
    lowest_terms,
    num,
    show,
    substitute,
    variables,
)
from misstep.maths.regions import (
    REALS,
    Region,
    as_intervals,
    complement,
    intersection,
    position,
    region_of,
    union,
)
from misstep.maths.values import distinct
from misstep.tasks import solution_sets as sets
from misstep.tasks.calculation import exact
from misstep.tasks.derivatives import derivative
from misstep.tasks.existence import verdict_on_existence
from misstep.tasks.invert import Invert
from misstep.tasks.polynomial_division import divided, polynomial_of, sizes_of
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.term_factors import cancelled
from misstep.tasks.terms import written
from misstep.tasks.tidying import closed, linear, sole_letter, swapped, tidy, using
from misstep.tasks.zeros import candidates, domain, functions_in

Name: TypeAlias = Literal[
    "domain",
    "range",
    "excluded values",
    "vertical asymptote",
    "horizontal asymptote",
    "slant asymptote",
    "hole",
    "x-intercepts",
    "y-intercept",
    "amplitude",
    "period",
    "phase shift",
    "midline",
    "maximum",
    "minimum",
    "degree",
    "leading coefficient",
    "increasing",
    "decreasing",
    "parity",
]
TRENDS: dict[Name, str] = {"increasing": ">", "decreasing": "<"}

NONE = Words("None")
_STAND_IN, _Y, _ZERO = Var("stand_in"), Var("y"), num(0)
_FROM_ZERO = (Interval(_ZERO, INFINITY, (True, False)),)
_UNIT = (Interval(num(-1), num(1), (True, True)),)
_RANGES: dict[str, Region] = {
    **dict.fromkeys(("ln", "log", "tan", "cot"), REALS),
    **dict.fromkeys(("sin", "cos"), _UNIT),
    **dict.fromkeys(("sec", "csc"), complement((Interval(num(-1), num(1)),))),
    "abs": _FROM_ZERO,
    "exp": (Interval(_ZERO, INFINITY),),
    "arcsin": (Interval(-PI / 2, PI / 2, (True, True)),),
    "arccos": (Interval(_ZERO, PI, (True, True)),),
    "arctan": (Interval(-PI / 2, PI / 2),),
}


@dataclass(frozen=True, slots=True)
class Shape:
    """The rule a·g(bx + c) + d. `function` is g(bx + c)."""

    a: Expr
    function: Op
    b: Expr
    c: Expr
    d: Expr

    @property
    def name(self) -> str:
        is_exponential = self.function.op == "^" and variables(self.function.args[1])
        return "exp" if is_exponential else self.function.op

    @property
    def inner(self) -> Expr:
        return self.function.args[-1 if self.name == "exp" else 0]


@dataclass(frozen=True)
class Feature(Task, kind="feature"):
    """Give the features named in `asks` of the function with this `rule`, in one letter. With
    `degrees`, a period or a phase shift is in degrees."""

    rule: Expr
    asks: tuple[Name, ...]
    degrees: bool = False

    @cached_property
    def letter(self) -> str:
        return sole_letter(self.rule)

    @cached_property
    def shape(self) -> Shape | None:
        found = functions_in(self.rule)
        if len(found) != 1 or self.letter in variables(swapped(self.rule, found[0], _ZERO)):
            return None
        lettered = [arg for arg in found[0].args if variables(arg)]
        inner = lettered[0]
        for marked in using(inner, "°"):
            inner = swapped(inner, marked, marked.args[0])
        outside = linear(swapped(self.rule, found[0], _STAND_IN), _STAND_IN.name)
        inside = linear(inner, self.letter)
        if not outside or not inside or lettered[1:]:
            return None
        shape = Shape(outside[0], found[0], *inside, outside[1])
        return shape if shape.inner == lettered[0] else None

    @cached_property
    def fraction(self) -> tuple[list[Fraction], list[Fraction]]:
        """The coefficients above and below, in lowest terms. Raises MathsError if it has none."""
        top, bottom = (sizes_of(written(side.terms), self.letter) for side in cancelled(self.rule))
        return top, bottom

    def solve(self) -> Worked | None:
        return self.reporting({}) if self.asks else None

    def reporting(self, changed: Mapping[Name, Answer]) -> Worked:
        """What is asked for, with these in place of the right values."""
        found = {name: changed.get(name) or self.value_of(name) for name in self.asks}
        parts = tuple(Labelled(name.capitalize(), value) for name, value in found.items())
        note = f"{show(self.rule)} has " + ", ".join(
            f"{p.label.lower()} {show(p.answer)}" for p in parts
        )
        return Worked(Several(parts) if parts[1:] else parts[0].answer, note=note)

    def but(self, name: Name, wrong: Answer | Expr, how: str, variant: str = "") -> Slip:
        """The slip of getting one feature wrong."""
        answer = Quantity(closed(wrong)) if isinstance(wrong, Expr) else wrong
        done = self.reporting({name: answer})
        return Slip(done.answer, note=f"{how}: {show(answer)}", variant=variant)

    def of(self, rule: Expr, how: str, variant: str = "") -> Slip:
        """The slip of working from another rule."""
        return Slip(rest=replace(self, rule=rule), note=how, variant=variant)

    def finish(self, slip: Slip) -> Slip | None:
        return None if slip.answer is None else slip

    def check(self, option: Answer) -> Verdict | None:
        if self.solution and self.solution.answer == NONE and isinstance(option, Words):
            return verdict_on_existence(option, Worked(Words("Undefined")))
        if len(self.asks) == 1 and self.asks[0] in TRENDS and (theirs := region_of(option)):
            ends = [
                [(position(i.low), position(i.high)) for i in r]
                for r in (theirs, self.trend(self.asks[0]))
            ]
            return Verdict("right", "its ends may be included") if ends[0] == ends[1] else None
        return None

    def trend(self, name: Name) -> Region:
        slope = derivative(self.rule, self.letter)
        found = Invert(Relation((tidy(slope), _ZERO), (TRENDS[name],))).region
        return intersection(found, domain(self.rule, self.letter))

    def value_of(self, name: Name) -> Answer:
        """Raises MathsError if the rule has no such feature that can be found."""
        x = Var(self.letter)
        match name:
            case "domain":
                return as_intervals(domain(self.rule, self.letter))
            case "range":
                return as_intervals(self.range)
            case "increasing" | "decreasing":
                return as_intervals(self.trend(name))
            case "excluded values":
                return lines(x, self.excluded)
            case "hole":
                return lines(x, [at for at in self.excluded if at not in self.poles])
            case "x-intercepts":
                return intercepts(Invert(Relation((self.rule, _ZERO))).roots)
            case "y-intercept":
                return Point((_ZERO, closed(substitute(self.rule, {self.letter: 0}))))
            case "vertical asymptote":
                return lines(x, self.poles)
            case "horizontal asymptote" | "slant asymptote":
                return self._asymptote(name == "slant asymptote")
            case "maximum" | "minimum":
                end = self.range[-1].high if name == "maximum" else self.range[0].low
                is_reached = (
                    self.range[-1].closed[1] if name == "maximum" else self.range[0].closed[0]
                )
                return Quantity(end) if is_reached else NONE
            case "degree" | "leading coefficient":
                sizes = sizes_of(self.rule, self.letter)
                return Quantity(num(len(sizes) - 1) if name == "degree" else lowest_terms(sizes[0]))
            case "parity":
                return self._parity()
        return self._of_wave(name)

    @cached_property
    def excluded(self) -> list[Expr]:
        gaps = complement(domain(self.rule, self.letter))
        if any(position(gap.low) < position(gap.high) for gap in gaps):
            raise MathsError("It is undefined on a whole interval.")
        return [gap.low for gap in gaps]

    @cached_property
    def poles(self) -> list[Expr]:
        if self.shape and self.shape.name in ("ln", "log", "exp"):
            return [] if self.shape.name == "exp" else [closed(-self.shape.c / self.shape.b)]
        return candidates(polynomial_of(self.fraction[1], self.letter), self.letter)

    def _asymptote(self, slant: bool) -> Answer:
        if self.shape and self.shape.name == "exp":
            return NONE if slant else Relation((_Y, self.shape.d))
        top, bottom = self.fraction
        whole = divided(top, bottom)[0]
        is_found = len(bottom) > 1 and (len(whole) == 2 if slant else len(whole) < 2)
        return Relation((_Y, polynomial_of(whole, self.letter))) if is_found else NONE

    @cached_property
    def range(self) -> Region:
        if not self.shape:
            return self._rational_range()
        shape, (base, *index) = self.shape, self.shape.function.args
        if shape.name == "root" and (degree := exact(index[0]) or 0) in range(2, 10):
            parent = REALS if degree % 2 else _FROM_ZERO
        elif shape.name in _RANGES and (shape.function.op != "^" or 0 < approximate(base) != 1):
            parent = _RANGES[shape.name]
        else:
            raise MathsError("The range of that function is not known.")
        return union(_scaled(interval, shape.a, shape.d) for interval in parent)

    def _rational_range(self) -> Region:
        top, bottom = self.fraction
        if len(top) <= 2 == len(bottom) and len(self.excluded) == 1:
            level = lowest_terms(top[0] / bottom[0] if top[1:] else Fraction(0))
            return complement((Interval(level, level, (True, True)),))
        if len(bottom) == 1 and not self.excluded and len(top) % 2 == 0:
            return REALS
        if len(bottom) == 1 and not self.excluded and len(top) == 3:
            a, b, c = (size / bottom[0] for size in top)
            return (_scaled(_FROM_ZERO[0], num(a), lowest_terms(c - b * b / (4 * a))),)
        raise MathsError("The range of that function is not known.")

    def _parity(self) -> Words:
        mirrored = substitute(self.rule, {self.letter: -Var(self.letter)})
        for word, image in ("Even", self.rule), ("Odd", -self.rule):
            if equivalent(mirrored, image):
                return Words(word)
        if distinct(mirrored, self.rule):
            return Words("Neither")
        raise MathsError("It has no value for negative numbers.")

    @property
    def turn(self) -> Expr:
        return num(360) if self.degrees else beside(2, PI)

    def _of_wave(self, name: Name) -> Answer:
        shape, unit = self.shape, "°" * self.degrees
        if not shape or shape.name not in ("sin", "cos", "tan", "sec", "csc", "cot"):
            raise MathsError("That is no wave.")
        if name == "period":
            turn = self.turn / 2 if shape.name in ("tan", "cot") else self.turn
            return Quantity(closed(turn / apply("abs", shape.b)), unit)
        if name == "phase shift":
            return Quantity(closed(-shape.c / shape.b), unit)
        if name == "midline":
            return Relation((_Y, shape.d))
        return Quantity(closed(apply("abs", shape.a))) if shape.name in ("sin", "cos") else NONE

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks[0].replace(' ', '_') if len(self.asks) == 1 else 'several'}"


def lines(letter: Var, values: list[Expr]) -> Answer:
    """x = 1, x = 2, or that there are none."""
    found = tuple(Relation((letter, value)) for value in sets.in_order(values))
    return Several(found) if found[1:] else next(iter(found), NONE)


def intercepts(zeros: list[Expr]) -> Answer:
    found = tuple(Point((x, _ZERO)) for x in sets.in_order(zeros))
    return Several(found) if found[1:] else next(iter(found), NONE)


def _scaled(interval: Interval, a: Expr, d: Expr) -> Interval:
    def moved(end: Expr) -> Expr:
        if abs(position(end)) == float("inf"):
            return INFINITY if position(end) * approximate(a) > 0 else -INFINITY
        return closed(a * end + d)

    low, high = moved(interval.low), moved(interval.high)
    if approximate(a) > 0:
        return Interval(low, high, interval.closed)
    return Interval(high, low, (interval.closed[1], interval.closed[0]))
