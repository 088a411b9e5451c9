"""Circles, and parts of them."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.mistakes.measures.areas import LATER
from misstep.mistakes.rules import mistake
from misstep.tasks import Formula, Slip


@mistake(
    "Mixes up the radius and the diameter",
    "The diameter goes right across the circle, and the radius is half of it.",
    id="circles.radius_for_diameter",
    prior=0.75,
    variants={"doubles": 0.7, "halves": 0.6},
    example=("A circle has a diameter of 6 cm. Find its area in terms of π.", "36π cm^2"),
)
def radius_for_diameter(task: Formula) -> Iterator[Slip]:
    if "r" not in task.known.letters or "pi" not in task.known.text:
        return
    if task.find in ("r", "d"):
        other, name = ("d", "diameter") if task.find == "r" else ("r", "radius")
        yield Slip(None, replace(task, find=other).expr, f"Finds the {name}")
    elif "d" in task.values:
        yield Slip(None, _renamed(task, "d", "r").expr, "Uses the diameter as the radius")
    else:
        doubled = task.using(task.known.text, r=task.values["r"] * 2)
        halved = _renamed(task, "r", "d").expr
        is_length = "^" not in task.known.text
        yield Slip(None, doubled, "Puts the diameter in for the radius", "doubles")
        yield Slip(None, halved, "Takes the radius to be the diameter", "halves" * (not is_length))


def _renamed(task: Formula, old: str, new: str) -> Formula:
    values = {new if letter == old else letter: value for letter, value in task.values.items()}
    units = tuple((new if letter == old else letter, unit) for letter, unit in task.units)
    return replace(task, values=values, units=units)


mistake(
    "circles.halves_for_doubles",
    "diameter -> r ÷ 2 | r | r^2",
    misconception="Does not know that the diameter is twice the radius",
    feedback="The diameter goes right across the circle, so it is two radii long.",
    prior=0.75,
    variants={"2": 0.8, "3": 0.3},
    example=("A circle has a radius of 14 cm. What is its diameter?", "7 cm"),
)
mistake(
    "circles.swaps_formulae",
    "circumference -> pi*r^2; circle_area -> 2*pi*r; semicircle_area -> 2*pi*r ÷ 2;"
    "quadrant_area -> 2*pi*r ÷ 4; semicircle_perimeter -> pi*r^2 ÷ 2; arc -> t/360*pi*r^2;"
    "quadrant_perimeter -> pi*r^2 ÷ 4; sector_area -> t/360*(2*pi*r);"
    "arc_in_radians -> r^2*t ÷ 2; sector_in_radians -> r*t",
    misconception="Mixes up the formulae for circumference and area",
    feedback="The distance round a circle is 2πr. The space inside it is πr².",
    prior=0.7,
    example=("A circle has a radius of 7 cm. Find its area in terms of π.", "14π cm^2"),
)
mistake(
    "circles.wrong_fraction",
    "semicircle_area -> pi*r^2 | pi*r^2 ÷ 4; quadrant_area -> pi*r^2 | pi*r^2 ÷ 2;"
    "semicircle_perimeter, quadrant_perimeter -> 2*pi*r | 2*pi*r + 2*r;"
    "sector_area -> pi*r^2 | t/180*pi*r^2 | (360 - t)/360*pi*r^2;"
    "arc -> 2*pi*r | t/180*(2*pi*r) | (360 - t)/360*(2*pi*r);"
    "sector_in_radians -> r^2*t | pi*r^2; arc_in_radians -> r*t ÷ 2 | 2*pi*r",
    misconception="Takes the whole circle, or the wrong fraction of it",
    feedback="Work out what fraction of a full circle this is, and take just that fraction.",
    prior=0.6,
    variants=LATER,
    example=("Find the area of a semicircle of radius 6 m, in terms of π.", "36π m^2"),
)
mistake(
    "circles.straight_edges",
    "semicircle_perimeter -> 2*pi*r ÷ 2 | 2*pi*r ÷ 2 + r; arc -> t/360*(2*pi*r) + 2*r;"
    "quadrant_perimeter -> 2*pi*r ÷ 4 | 2*pi*r ÷ 4 + r;"
    "sector_perimeter -> t/360*(2*pi*r) | t/360*(2*pi*r) + r",
    misconception="Mixes up an arc and the whole perimeter",
    feedback="An arc is only the curved part. A perimeter has the straight edges too.",
    prior=0.55,
    variants=LATER,
    example=("Find the perimeter of a semicircle of radius 6 m, to 1 decimal place.", "18.8 m"),
)
mistake(
    "circles.misapplies_formula",
    "circle_area -> pi*r | r^2 | (pi*r)^2; circumference -> 2*r",
    misconception="Leaves out or misplaces part of a circle's formula",
    feedback=(
        "Write the formula out in full first: the area is π × r × r, and the circumference π × d."
    ),
    prior=0.35,
    variants=LATER,
    example=("A circle has a radius of 7 cm. Find its area in terms of π.", "7π cm^2"),
)
