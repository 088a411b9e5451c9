"""Read tables of values, and questions on where a curve crosses an axis or turns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from misstep.maths import Point, Quantity, Relation, Var, num, parse, variables
from misstep.maths.solving import unknowns
from misstep.reading.lines import X_AXIS, Y_AXIS
from misstep.reading.plane import is_line, plane, table, value, wanted
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.clause import Clause
from misstep.tasks.curve import Curve
from misstep.tasks.plane import Y, pair, rule_with
from misstep.tasks.select import Select
from misstep.tasks.system import eliminated

_EXTREME = r"(?:m[ai][xn]imum|least|greatest)"
_TOP = rf"(?:vertex|turning point|{_EXTREME} point)"
_NAMES: dict[Literal["turning", "extreme", "vertex", "axis", "intercept", "roots"], str] = {
    "turning": rf"x\W+coordinate of (?:the|its) {_TOP}|value of x\b.*{_EXTREME}",
    "extreme": rf"y\W+coordinate of (?:the|its) {_TOP}|"
    rf"{_EXTREME}(?: or \w+)? (?:value|height|profit|area)",
    "vertex": rf"{_TOP}(?! form)",
    "axis": r"(?:axis|line) of symmetry",
    "intercept": Y_AXIS,
    "roots": X_AXIS,
}


@reader
def table_of_values(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"table|\||graph|\bline\b|curve"):
        return
    found = plane(stem)
    graphs = [equation for equation in found.equations if len(unknowns(equation)) == 2]
    if len(graphs) != 1:
        return
    is_plain = found.is_plain(used=100) and len(found.equations) <= 2
    columns = [
        (x, y)
        for x, y in table(stem)
        if x and y and "blank" not in x + y and (value(x) is None) != (value(y) is None)
    ]
    for x, y in columns:
        task = (
            Curve(graphs[0], "x", parse(y)) if value(x) is None else Curve(graphs[0], "y", parse(x))
        )
        yield sure(
            task, is_plain and len(columns) == 1 and stem.says("replace|missing|value of|complete")
        )
    for equation in found.equations:
        match equation:
            case Relation((Var(name), at)) if not variables(at) and not columns:
                other: Literal["x", "y"] = "y" if name == "x" else "x"
                is_asked = stem.says(rf"(?:value of|find|what is|calculate) {other}\b")
                yield sure(Curve(graphs[0], other, at), is_asked and is_plain and not found.spare)
    for piece in stem.maths if not columns and stem.says("table") else ():
        if isinstance(piece.answer, Quantity) and not variables(piece.answer.expr):
            yield from (Curve(graphs[0], asks, piece.answer.expr) for asks in ("y", "x"))
    # A point such as (3, k) is on the graph.
    if half := re.search(r"\((-?[\d.]+), [a-z□?]\)|\([a-z□?], (-?[\d.]+)\)", stem.lower):
        size = num(value(half[1] or half[2]) or 0)
        is_on = stem.says(r"\b(?:lies|is) on|passes through") and found.is_plain(used=3)
        yield sure(
            Curve(graphs[0], "y" if half[1] else "x", size), is_on and len(found.equations) == 1
        )


@reader
def feature(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(rf"vertex|turning|symmetry|intercept|axis|{_EXTREME}") or stem.says(
        "focus|directrix"
    ):
        return
    found = plane(stem)
    bare = [
        Relation((Y, piece.answer.expr))
        for piece in stem.maths
        if isinstance(piece.answer, Quantity)
        and variables(piece.answer.expr) == {"x"}
        and piece.end - piece.start > 4
    ]
    graphs = found.equations or bare
    if len(graphs) != 1 or is_line(graphs[0]):
        return
    if not (asks := wanted(stem, _NAMES)):
        # Only the picture may say which point has the label that is asked about.
        yield from (
            Curve(graphs[0], name, as_points=True) for name in _NAMES if stem.says(_NAMES[name])
        )
        return
    task = Curve(graphs[0], asks)
    named = [name for name in ("vertex", "axis", "intercept", "roots") if stem.says(_NAMES[name])]
    is_plain = found.is_plain(used=not found.equations) and len(named) <= 1
    is_plain = is_plain and not stem.says(
        r"\band y\W|x\W+and|interval|domain|positive|negative|one of|\ban x"
    )
    if task.is_about_vertex:
        opens_up = bool(task.parabola and task.parabola[0] > 0)
        is_apt = not stem.says("maximum|greatest" if opens_up else "minimum|least") or stem.says(
            r"mum or m"
        )
        yield sure(task, is_plain and is_apt)
    elif task.parabola or asks == "intercept" or stem.says("curve|graph"):
        forms = [replace(task, as_points=True), task]
        first, second = forms[::-1] if stem.says(r"[xy]\W+(?:coordinate|value)") else forms
        yield sure(first, is_plain and (task.parabola or (task.rule and asks == "intercept")))
        yield second


@reader
def pictured_curve(stem: Stem) -> Iterator[Proposal]:
    """Whichever equation is that of the curve shown, the points on the curve satisfy it."""
    if not stem.says(r"curve|parabola|quadratic|cubic"):
        return
    found = plane(stem)
    if not found.points or found.equations or stem.says(r"\bnot\b"):
        return
    if stem.says(
        r"equations? (?:of|for|match|fit|could)|(?:which (?:of these )?|could \w+ )equation"
    ):
        yield Select(tuple((Clause("solved_by", (p,)),) for p in found.points), partial=True)
    elif found.points[2:] and (asks := wanted(stem, _NAMES)) and (graph := _parabola(found.points)):
        yield from (Curve(graph, asks, as_points=as_points) for as_points in (True, False))


def _parabola(points: list[Point]) -> Relation | None:
    """That through the first three, if they fix one."""
    sizes = eliminated([(x * x, x, Fraction(1), y) for x, y in map(pair, points[:3])])
    return Relation((Y, rule_with("x", *sizes))) if isinstance(sizes, list) and sizes[0] else None
