"""Right-angled triangles, and similar shapes."""

import re
from collections.abc import Iterator

from misstep.maths import num
from misstep.reading import plainness
from misstep.reading.measurements import (
    IN_WORDS,
    UNITS,
    Measurement,
    asked_role,
    asked_units,
    measurements,
)
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks import Formula, formulae_shapes  # noqa: F401
from misstep.tasks.formula import RESULT

_RIGHT = re.compile(
    r"right[ -](?:angled?[ -])?triang|hypotenuse|pythag|ladder|elevation|depression|"
    r"right angle|(?:north|south).*(?:east|west)|(?:east|west).*(?:north|south)|ramp|"
    r"slant|\b(?:sin|cos|tan)"
)
_LEGS = ("leg", "base", "height", "opposite", "adjacent", "width")
_RATIOS = {
    "sine": ("opposite", "hypotenuse"),
    "cosine": ("adjacent", "hypotenuse"),
    "tangent": ("opposite", "adjacent"),
}
_FURTHER = re.compile(
    r"area|perimeter|volume|twice|times|\bthan\b|similar|isosceles|\bsum\b|slides|slips"
)


@reader
def right_triangle(stem: Stem) -> Iterator[Proposal]:
    """Pythagoras' theorem for a third side, and otherwise the ratio that links what is named."""
    if not _RIGHT.search(stem.wording):
        return
    found = [m for m in measurements(stem) if not (m.unit == "°" and m.expr == num(90))]
    if len(found) > 2:
        # A later mention, as in "the side opposite the 40° angle", is no new measurement.
        found = list({(m.expr, m.unit): m for m in found[::-1]}.values())[::-1]
    angles = [m for m in found if m.unit == "°"]
    sides = [m for m in found if m.role != "angle"]
    if len(found) != 2 or not sides or len({m.unit for m in sides}) > 1:
        return
    asked, unit = asked_role(stem), sides[0].unit
    is_plain = (
        plainness.is_plain(
            stem,
            rf"length|side|leg|hypot|third|other|remaining|opposite|adjacent|angle|{UNITS}",
            IN_WORDS,
        )
        and not _FURTHER.search(stem.wording)
        and {*asked_units(stem)} <= {unit, "°"}
    )
    is_plain = is_plain and bool(stem.says(r"right[ -](?:angled?[ -])?triang|hypotenuse"))
    wants_angle = re.search(
        r"(?:find|what|calculate)[^.?]{0,30}(?:\bangle\b|θ)(?![^.?]*side)", stem.question
    )
    if angles:
        yield from _side(sides[0], angles[0], asked, is_plain and not wants_angle)
    elif len(sides) == 2 and wants_angle:
        yield from _angle(sides[0], sides[1], is_plain and "[" not in stem.wording)
    elif len(sides) == 2:
        short, long = sorted(sides, key=lambda m: m.size)
        is_hypotenuse = asked == "hypotenuse" or (short.role in _LEGS and long.role in _LEGS)
        is_leg = long.role == "hypotenuse" and short.role != "hypotenuse" and asked != "hypotenuse"
        if not is_leg:
            task = Formula("pythagoras", {"a": long.expr, "b": short.expr}, unit=unit)
            yield sure(task, is_plain and asked == "hypotenuse")
        if is_leg or not is_hypotenuse:
            task = Formula("pythagoras", {RESULT: long.expr, "b": short.expr}, (), "a", unit)
            yield sure(task, is_plain and is_leg and not stem.says(r"\b(?:sin|cos|tan)"))


def _side(given: Measurement, angle: Measurement, asked: str, is_plain: bool) -> Iterator[Proposal]:
    options = []
    for name, (top, bottom) in _RATIOS.items():
        forwards = Formula(name, {"c": given.expr, "t": angle.expr}, unit=given.unit)
        backwards = Formula(name, {RESULT: given.expr, "t": angle.expr}, (), "c", given.unit)
        options += [(forwards, (bottom, top)), (backwards, (top, bottom))]
    fitting = [task for task, roles in options if roles == (given.role, asked)]
    yield from (sure(task, is_plain) for task in fitting)


def _angle(first: Measurement, second: Measurement, is_plain: bool) -> Iterator[Proposal]:
    options = [
        (
            Formula(name, {RESULT: top.expr, "c": bottom.expr}, (), "t", "°"),
            roles == (top.role, bottom.role),
        )
        for name, roles in _RATIOS.items()
        for top, bottom in ((first, second), (second, first))
    ]
    fitting = [task for task, fits in options if fits]
    yield from (sure(task, is_plain) for task in fitting)


@reader
def scaled_sides(stem: Stem) -> Iterator[Proposal]:
    """What happens to an area or a volume when every length is multiplied."""
    times = (
        stem.says(r"\b(\d{1,4}) times|(doubled|twice)|(tripled)")
        if stem.says("area|volume")
        else None
    )
    if times and stem.says("side|edge|radius|length|dimension"):
        factor = num(times[1] or (2 if times[2] else 3))
        name = "volume_factor" if stem.says("volume") else "area_factor"
        yield Formula(name, {"a": num(1), "b": factor})
