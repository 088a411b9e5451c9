"""Circumferences, arcs and the areas of circles and their parts."""

from collections.abc import Iterator
from typing import ClassVar

from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied
from misstep.mistakes.topics.measures._measures import LESS_USUAL

_HALF, _QUARTER, _WIDE = "semi|half", "quarter|quadrant", "diameter|across"


class Circle(Applied):
    formulae: ClassVar = {
        "area": Formula("π×r^2", "^(?!.*(?:circumference|perimeter))|area", 2),
        "area_of_diameter": Formula("π×(d÷2)^2", "area", 2),
        "circumference": Formula("π×d", _WIDE, 1),
        "circumference_of_radius": Formula("2×π×r", "", 1),
        "half_area": Formula("π×r^2÷2", _HALF, 2),
        "half_area_of_diameter": Formula("π×(d÷2)^2÷2", _HALF, 2),
        "quarter_area": Formula("π×r^2÷4", _QUARTER, 2),
        "half_arc": Formula("π×d÷2", _HALF, 1),
        "half_perimeter": Formula("π×d÷2+d", _HALF, 1),
        "half_perimeter_of_radius": Formula("π×r+2×r", _HALF, 1),
        "quarter_perimeter": Formula("π×r÷2+2×r", _QUARTER, 1),
        "sector": Formula("t÷360×π×r^2", "sector", 2),
        "arc": Formula("t÷360×2×π×r", "arc|sector", 1),
        "sector_perimeter": Formula("t÷360×2×π×r+2×r", "sector", 1),
        "ring": Formula("π×a^2-π×r^2", "", 2),
        "radius": Formula("d÷2", "diameter.*radius|radius.*diameter", 1),
        "diameter": Formula("2×r", "diameter.*radius|radius.*diameter", 1),
        "diameter_of_circumference": Formula("P÷π", "circumference", 1),
        "radius_of_circumference": Formula("P÷(2×π)", "circumference", 1),
        "radius_of_area": Formula("√(A÷π)", "area", 1),
    }


@reader
def circle(problem: Problem) -> Iterator[Circle]:
    is_round = problem.says("circle|circular|radius|diameter|circumference|sector")
    if is_round and not problem.says("volume|surface area|equation|pie chart|venn"):
        yield from applied(Circle, problem)


@mistake(
    "Mixes up the radius and the diameter",
    "The diameter goes all the way across and is twice the radius. Check which one you need.",
    prior=0.7,
    variants=LESS_USUAL,
    example=("Find the area of a circle of diameter 6 cm.", "9π cm^2", "36π cm^2"),
)
def radius_for_diameter(task: Circle) -> Iterator[Slip]:
    return task.instead(
        area="π×(2×r)^2; π×(r÷2)^2",
        area_of_diameter="π×d^2",
        circumference="2×π×d; π×(d÷2)",
        circumference_of_radius="π×r",
        half_area="π×(2×r)^2÷2",
        half_area_of_diameter="π×d^2÷2; π×d^2",
        half_perimeter="π×d÷2+d÷2",
        half_perimeter_of_radius="π×r+r",
        arc="t÷360×π×r",
        radius="2×d; d",
        diameter="r÷2; r",
        diameter_of_circumference="P÷(2×π)",
        radius_of_circumference="P÷π",
        radius_of_area="2×√(A÷π)",
    )


@mistake(
    "Mixes up the formulae for circumference and area",
    "The circumference is π × diameter. The area is π × radius squared.",
    prior=0.65,
    variants=LESS_USUAL,
    example=("Find the area of a circle of radius 3 cm.", "9π cm^2", "6π cm^2"),
)
def swaps_formulae(task: Circle) -> Iterator[Slip]:
    return task.instead(
        area="2×π×r; π×r; 2×π×r^2",
        area_of_diameter="π×d; π×(d÷2)",
        circumference="π×(d÷2)^2; π×d^2",
        circumference_of_radius="π×r^2",
        half_area="π×r",
        half_area_of_diameter="π×d÷2",
        quarter_area="2×π×r÷4",
        half_arc="π×(d÷2)^2÷2",
        half_perimeter="π×(d÷2)^2÷2",
        half_perimeter_of_radius="π×r^2÷2",
        sector="t÷360×2×π×r",
        arc="t÷360×π×r^2",
        ring="2×π×a-2×π×r",
        radius_of_circumference="√(P÷π)",
        radius_of_area="A÷(2×π)",
    )


@mistake(
    "Works out the whole circle in place of a part of it",
    "This is only part of a circle. Find what fraction of the whole it is.",
    prior=0.6,
    variants=LESS_USUAL,
    example=("Find the area of a semicircle of radius 6 cm.", "18π cm^2", "36π cm^2"),
)
def whole_circle(task: Circle) -> Iterator[Slip]:
    return task.instead(
        half_area="π×r^2",
        half_area_of_diameter="π×(d÷2)^2",
        quarter_area="π×r^2; π×r^2÷2",
        half_arc="π×d",
        half_perimeter="π×d; π×d+d",
        half_perimeter_of_radius="2×π×r; 2×π×r+2×r",
        quarter_perimeter="2×π×r+2×r",
        sector="π×r^2",
        arc="2×π×r",
        ring="π×a^2; π×r^2",
    )


@mistake(
    "Mixes up an arc and the whole perimeter",
    "An arc is only the curved edge. A perimeter has the straight edges as well.",
    prior=0.7,
    variants=LESS_USUAL,
    example=("Find the perimeter of a semicircle of diameter 10 cm.", "25.7 cm", "15.7 cm"),
)
def straight_edges(task: Circle) -> Iterator[Slip]:
    return task.instead(
        half_arc="π×d÷2+d",
        half_perimeter="π×d÷2",
        half_perimeter_of_radius="π×r",
        quarter_perimeter="π×r÷2; π×r÷2+r",
        sector_perimeter="t÷360×2×π×r; t÷360×2×π×r+r",
    )


@mistake(
    "Does the steps of a circle's formula in the wrong order, or leaves one out",
    "Write the formula down first. Only the radius is squared, and π is a factor.",
    prior=0.3,
    variants=LESS_USUAL,
    example=("Find the area of a circle of radius 3 cm.", "28.3 cm^2", "88.8 cm^2"),
)
def misapplies_formula(task: Circle) -> Iterator[Slip]:
    return task.instead(
        area="(π×r)^2; r^2",
        area_of_diameter="π×d^2÷2",
        circumference_of_radius="2×r",
        ring="π×(a-r)^2",
        diameter="r^2",
        diameter_of_circumference="P×π; P÷2",
        radius_of_circumference="P÷2",
        radius_of_area="A÷π; √A÷π",
    )
