"""Radians, polar coordinates, and triangles that need the sine or the cosine rule."""

import re
from collections.abc import Iterator
from itertools import permutations

from misstep.maths import (
    IMAGINARY,
    PI,
    Expr,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Var,
    complex_value,
    num,
    variables,
    walk,
)
from misstep.reading.expressions import expressions, relations_shown
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks import Formula
from misstep.tasks.tidying import recognised, using
from misstep.tasks.unit_circle import Angle, Polar

_CUE = re.compile(r"radian|coterminal|reference angle|in degrees|to degrees|degree measure")


def _has_pi(expr: Expr) -> bool:
    return any(node == PI for _, node in walk(expr))


def _angles(stem: Stem) -> list[tuple[Expr, bool]]:
    """Each, with whether it is in degrees. The ends of "between 0 and 2π" are left out."""
    bounds = [piece for pair in stem.find("between # and #") for piece in pair]
    found = []
    for piece in stem.maths:
        answer = piece.answer
        if isinstance(answer, Relation) and len(answer.sides) == 2:
            answer = Quantity(answer.sides[1], answer.units[1] if answer.units else "")
        if not isinstance(answer, Quantity) or answer in bounds or variables(answer.expr):
            continue
        if answer.unit in ("°", "rad") or (_has_pi(answer.expr) and not answer.unit):
            found.append((answer.expr, answer.unit == "°"))
    return [pair for pair in found if not using(pair[0], "sin", "cos", "tan")]


@reader
def angle(stem: Stem) -> Iterator[Proposal]:
    if not _CUE.search(stem.lower) or len(found := _angles(stem)) != 1:
        return
    size, in_degrees = found[0]
    is_alone = len(stem.maths) == 1 + 2 * bool(stem.says("between 0°? and (?:2π|360)"))
    if stem.says("coterminal"):
        is_first = stem.says(r"between 0|least positive") and not stem.says("negative")
        yield sure(Angle(size, in_degrees, "coterminal"), is_alone and is_first)
    elif stem.says("reference angle"):
        yield sure(Angle(size, in_degrees, "reference"), is_alone and not stem.says("sin|cos|tan"))
    elif stem.says("radian" if in_degrees else "degree") and not stem.says(r"\barc\b|sector"):
        is_plain = stem.says(r"convert|express|write|equivalent|equal to|what is \S+ (?:\w+ )?in ")
        yield sure(
            Angle(size, in_degrees), is_alone and is_plain and not stem.says("sum|supple|comple")
        )


@reader
def polar(stem: Stem) -> Iterator[Proposal]:
    if stem.says(r"unit circle|circle (?:with|of) radius") and len(found := _angles(stem)) == 1:
        radii = [pair[0] for pair in stem.find_exprs(r"radius\D{0,12}?#")] or [num(1)]
        yield Polar(Point((radii[0], found[0][0])), "rectangular", found[0][1])
    if "polar" not in stem.lower:
        return
    points = [piece.answer for piece in stem.maths if isinstance(piece.answer, Point)]
    is_from_polar = stem.says(r"(?:to|as|in|the) (?:rectangular|cartesian)\D*$|^\D*polar\D*\(")
    for point in points[:1]:
        angles = using(point.coords[-1], "°")
        if is_from_polar:
            coords = (point.coords[0], angles[0].args[0]) if angles else point.coords
            yield Polar(Point(coords), "rectangular", bool(angles) or "°" in stem.text)
    numbers = expressions(stem) + [line.sides[-1] for line in relations_shown(stem)]
    for point in points[:1] + [p for expr in numbers[:2] if (p := _plotted(expr))]:
        for in_degrees, signed in (False, False), (False, True), (True, False):
            yield Polar(point, "polar", in_degrees, signed)


def _plotted(expr: Expr) -> Point | None:
    """A complex number as a point."""
    if not isinstance(expr, Op) or all(node != IMAGINARY for _, node in walk(expr)):
        return None
    try:
        value = complex_value(expr)
    except MathsError:
        return None
    x, y = recognised(value.real), recognised(value.imag)
    return Point((x, y)) if x and y else None


@reader
def triangle(stem: Stem) -> Iterator[Proposal]:
    if not re.search(r"triangle|sine|cosine", stem.lower) or stem.says(
        r"right.?(?:angle|tri)|hypot"
    ):
        return
    angles = [given.expr for given in stem.givens if given.unit == "°"]
    sides = [
        given.expr for given in stem.givens if given.unit not in ("°", "%") and given.value > 0
    ]
    if (len(sides), len(angles)) not in ((1, 2), (2, 1), (3, 0)):
        return
    named = _named_triangle(stem)
    if len(sides) == 3 and stem.says(r"angle\b(?<!triangle)|cosine"):
        turns = [sides[at:] + sides[:at] for at in range(3)]
        tasks = [Formula("cosine_rule_angle", dict(zip("abc", s, strict=True))) for s in turns]
    elif len(sides) == 2:
        between = {"a": sides[0], "b": sides[1], "C": angles[0]}
        tasks = [
            Formula("triangle_area_sine" if stem.says("area") else "cosine_rule_side", between)
        ]
        tasks += [
            Formula("sine_rule_angle", {"a": a, "b": b, "B": angles[0]})
            for a, b in permutations(sides)
            if not stem.says("area") and named.get(b, angles[0]) == angles[0]
        ]
    elif len(sides) == 1:
        third = Op("()", (180 - angles[0] - angles[1],))
        tasks = [
            Formula("sine_rule_side", {"b": sides[0], "A": wanted, "B": facing})
            for wanted, facing in permutations([*angles, third], 2)
            if named.get(sides[0], facing) == facing
        ]
    else:
        return
    yield from tasks


def _named_triangle(stem: Stem) -> dict[Expr, Expr]:
    """The angle that each side faces, where the stem names them as a and A."""
    values = {
        line.sides[0].name: line.sides[1]
        for line in relations_shown(stem)
        if isinstance(line.sides[0], Var)
    }
    return {values[x]: values[x.upper()] for x in "abc" if x in values and x.upper() in values}
