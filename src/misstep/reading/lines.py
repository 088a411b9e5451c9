"""Read questions on straight lines: from an equation, points, a table, or a picture's alt text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from misstep.maths import Point, Relation, call, num
from misstep.reading.plane import NUMBER, plane, table, value, wanted
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.line import Line
from misstep.tasks.plane import ORIGIN, X, Y, point

MAX_CORNERS = 7
"""The most points on a real-life graph whose sections are tried in turn."""

Y_AXIS = (
    r"\by\W{0,3}(?:axis )?intercept|"
    r"(?:cross|cut|meet|intercept|intersect)\w* (?:with )?the y\W{0,3}axis"
)
X_AXIS = Y_AXIS.replace("y", "x")

_NAMES: dict[Literal["both", "equation", "gradient", "intercept", "root"], str] = {
    "both": rf"gradient(?:,? m,?)? and (?:the )?(?:{Y_AXIS}|intercept)",
    "equation": r"equation|function|gradient.intercept|point.gradient|form y =|defines|which line",
    "gradient": r"gradient|value of m\b|rate of change|steep",
    "intercept": rf"{Y_AXIS}|value of [cb]\b|(?<![xy]-)(?<![xy] )\bintercept(?! the)",
    "root": X_AXIS,
}
_GRADIENT = rf"(?:gradient(?: of| is| =|:)?|\bm =)(?: m =)? \(?({NUMBER})(?![\w/])"
_INTERCEPT = rf"(?:{Y_AXIS})(?: of| is| =|:| at)?(?: [bcy] =)? ({NUMBER})(?![\w/])"
_LEVEL = (
    r"(horizontal|vertical) line\b[^.]*?"
    rf"(?:({NUMBER}) on the [xy]\W+axis|[xy]\W+axis at ({NUMBER}))"
)
_RELATED = {
    "parallel": r"\bparallel\b|never (?:meet|cross|intersect)|same (?:gradient|direction)",
    "perpendicular": r"\bperpendicular\b|\bright[ -]angle|\bat (?:an angle of )?90\b|orthogonal",
}
_ALLOWED = r"(?<=line )could|best estimate|tangent|\bformula\b|represents?(?= (?:the|this|a) line)"


@reader
def line(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"gradient|intercept|\bline(?:ar)?\b|\baxis|rate of change|graph|table"):
        return
    found, text = plane(stem), stem.wording
    if len(found.lines) < len(found.equations) or len(found.lines) > 1:
        return
    columns = [(value(x), value(y)) for x, y in table(stem)]
    points = [*found.points, *(point(x, y) for x, y in columns if x is not None and y is not None)]
    used = 2 * len(columns)
    equation = found.lines[0] if found.lines else None
    gradient = value(given[1]) if (given := re.search(_GRADIENT, text)) else None
    used += gradient is not None
    if (given := re.search(_INTERCEPT, text)) and (height := value(given[1])) is not None:
        points, used = [*points, point(0, height)], used + 1
    if "origin" in stem.question and ORIGIN not in points:
        points.append(ORIGIN)
    for given in re.finditer(rf"\bf\(({NUMBER})\) = ({NUMBER})", text):
        points.append(Point(tuple(num(value(n) or 0) for n in given.groups())))
        used += 1
    level = None if equation else _level(stem, points)
    equation = equation or level
    # A second line, in a relation that was not read, may be the one that is asked about.
    has_other = stem.says(r"(?:meets|crosses|intersects|cuts) (?:the line |line )?(?:y =|\d*x)")
    words = re.sub(r"\w+ to the [xy]\W+axis", "", stem.question) if level else stem.question
    relations = {name for name, said in _RELATED.items() if re.search(said, words)}
    if len(relations) > 1 or not (equation or points or gradient is not None):
        return
    related: Literal["", "parallel", "perpendicular"] = (
        "" if not relations else "parallel" if "parallel" in relations else "perpendicular"
    )
    task = Line("gradient", equation, tuple(points), gradient, related)
    asked = wanted(stem, _NAMES)
    if asked is None and stem.says(r"would have a gradient|gradient[a-z ]* is ?(?:…|$)"):
        asked = "gradient"
    is_plain = found.is_plain(used, _ALLOWED) and not stem.says("curve|parabola|circle|quadratic")
    # Of three points, only the words say which two fix the other line.
    is_plain = is_plain and not (related and len(points) > 1) and not (equation and gradient)
    is_plain = is_plain and bool(related or not has_other)
    if (
        not asked
        and stem.says(r"\bper\b|\brate\b|speed|acceleration")
        and len(points) < MAX_CORNERS
    ):
        yield from (Line("gradient", points=ends) for ends in pairwise(points))
    for asks in [asked] if asked else [name for name in _NAMES if stem.says(_NAMES[name])]:
        for rank, form in enumerate(_forms(stem, replace(task, asks=asks))):
            if form.solution:
                yield sure(form, asked and is_plain and not rank)


def _level(stem: Stem, points: list[Point]) -> Relation | None:
    """A horizontal or vertical line, from where it crosses an axis or from one of its points."""
    if found := re.search(_LEVEL, stem.wording):
        size = num(value(found[2] or found[3]) or Fraction(0))
        return Relation((Y if found[1] == "horizontal" else X, size))
    if not points and (found := stem.says(r"equation of the ([xy])\W+axis")):
        return Relation((Y if found[1] == "x" else X, num(0)))
    if len(points) == 1 and (found := stem.says(r"(parallel|perpendicular) to the ([xy])\W+axis")):
        is_level = (found[1] == "parallel") == (found[2] == "x")
        return Relation((Y if is_level else X, points[0].coords[is_level]))
    if len(points) == 1 and (
        found := stem.says(r"(horizontal|vertical) line|line is (horizontal|vertical)")
    ):
        is_level = "horizontal" in found[0]
        return Relation((Y if is_level else X, points[0].coords[is_level]))
    return None


def _forms(stem: Stem, task: Line) -> Iterator[Line]:
    """The likeliest first."""
    if task.asks == "equation":
        if stem.says(r"point.gradient") and not stem.says(r"gradient.intercept"):
            yield replace(task, form="point")
        elif stem.says(r"standard form|general form|form ax \+ by"):
            yield replace(task, form="general")
        elif name := re.search(r"\b(?:function ([fgh])\b|([fgh])\(x\))", stem.wording):
            yield replace(task, subject=call(name[1] or name[2], X))
        else:
            yield task
    elif task.asks == "gradient":
        yield task
    else:
        forms = [task, replace(task, form="point")]
        yield from forms[::-1] if stem.says(r"coordinates|\bpoint\b|where|ordered pair") else forms
