"""Volume and surface area."""

from collections.abc import Iterator
from typing import ClassVar

from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied, key_power
from misstep.mistakes.topics.measures._measures import LESS_USUAL

_FACES = "2×(a×b+a×h+b×h)"


class Solid(Applied):
    formulae: ClassVar = {
        "cylinder": Formula("π×r^2×h", "cylind|radius", 3),
        "wide_cylinder": Formula("π×(d÷2)^2×h", "diameter", 3),
        "cone": Formula("π×r^2×h÷3", "cone", 3),
        "wide_cone": Formula("π×(d÷2)^2×h÷3", "cone", 3),
        "sphere": Formula("4×π×r^3÷3", "sphere|ball", 3),
        "wide_sphere": Formula("4×π×(d÷2)^3÷3", "sphere|ball", 3),
        "hemisphere": Formula("2×π×r^3÷3", "hemisphere", 3),
        "pyramid": Formula("a×b×h÷3", "pyramid", 3),
        "square_pyramid": Formula("a^2×h÷3", "pyramid", 3),
        "wedge": Formula("b×h÷2×l", "triang", 3),
        "cuboid": Formula("a×b×h", "", 3),
        "litres": Formula("a×b×h÷1000", "lit(?:re|er)"),
        "packed": Formula("a×b×h÷c^3", "cubes"),
        "cube": Formula("a^3", r"cube\b", 3),
        "prism": Formula("A×l", "area|cross.section|layer", 3),
        "square_prism": Formula("a^2×h", r"square\b", 3),
        "cuboid_surface": Formula(_FACES, "surface|faces|wrap|paint|net", 2),
        "cube_surface": Formula("6×a^2", r"cube\b", 2),
        "wedge_surface": Formula("b×h+(b+h+c)×l", "triang", 2),
        "cylinder_surface": Formula("2×π×r^2+2×π×r×h", "cylind", 2),
        "curved_surface": Formula("2×π×r×h", "cylind", 2),
        "sphere_surface": Formula("4×π×r^2", "sphere|ball", 2),
        "face": Formula("a×b", r"\bface|cross.section|base", 2),
        "triangular_face": Formula("b×h÷2", "triang", 2),
        "cross_section": Formula("V÷l", "area", 2),
        "cuboid_edge": Formula("V÷(a×b)", "volume", 1),
        "cube_edge": Formula("∛V", r"cube\b", 1),
        "prism_length": Formula("V÷A", "area", 1),
        "edge_of_surface": Formula("√(A÷6)", r"cube\b", 1),
    }


@reader
def solid(problem: Problem) -> Iterator[Solid]:
    is_solid = problem.says(
        r"volume|surface area|cuboid|prism|cubic|cubes.* (?:fit|fill)|tank.* lit[er]"
    )
    if (is_solid or key_power(problem) == 3) and not problem.says("similar|enlarg|density"):
        yield from applied(Solid, problem)


@mistake(
    "Adds lengths, or takes them away, where a volume needs multiplying or dividing",
    "A volume is found by multiplying three lengths, so a missing length is found by dividing.",
    prior=0.6,
    variants=LESS_USUAL,
    example=("Find the volume of a cuboid 2 m by 5 m by 7 m.", "70 m^3", "14 m^3"),
)
def adds_lengths(task: Solid) -> Iterator[Slip]:
    return task.instead(
        cuboid="a+b+h; a×b+h",
        cube="3×a; 12×a",
        prism="A+l",
        wedge="b+h+l",
        square_prism="a+a+h",
        cuboid_edge="V-a×b; V÷(a+b); V-a-b",
        cube_edge="V÷3",
        prism_length="V-A",
        cross_section="V-l",
    )


@mistake(
    "Mixes up volume and surface area",
    "Volume is the space inside a solid. Surface area is the total area of its faces.",
    prior=0.5,
    variants=LESS_USUAL,
    example=("Find the surface area of a cube of edge 4 cm.", "96 cm^2", "64 cm^2"),
)
def volume_for_surface(task: Solid) -> Iterator[Slip]:
    return task.instead(
        cuboid=_FACES,
        cube="6×a^2",
        cuboid_surface="a×b×h",
        cube_surface="a^3",
        wedge_surface="b×h÷2×l",
        cylinder="2×π×r×h",
        wide_cylinder="π×d×h",
        cylinder_surface="π×r^2×h",
        curved_surface="π×r^2×h",
        sphere="4×π×r^2",
        sphere_surface="4×π×r^3÷3",
        face="a×b×s",
        cube_edge="V÷6",
        edge_of_surface="∛A",
    )


@mistake(
    "Leaves out one of a solid's three dimensions",
    "A volume uses three lengths: the area of the cross-section, times how far it goes back.",
    prior=0.45,
    variants=LESS_USUAL,
    example=("Find the volume of a cuboid 2 m by 5 m by 7 m.", "70 m^3", "10 m^3"),
)
def misses_a_dimension(task: Solid) -> Iterator[Slip]:
    return task.instead(
        cuboid="a×b; b×h; a×h",
        cube="a^2",
        square_prism="a×h",
        wedge="b×h÷2",
        cylinder="π×r×h; π×r^2",
        cone="π×r×h÷3",
        sphere="4×π×r^2÷3",
        square_pyramid="a×h÷3",
        cuboid_edge="V÷a; V÷b",
        cube_edge="√V",
    )


@mistake(
    "Gets the fraction in a volume's formula wrong",
    "Check the formula: a triangle needs a half, and a pyramid or cone needs a third.",
    prior=0.7,
    variants=LESS_USUAL,
    example=("Find the volume of a cone of radius 2 m and height 9 m.", "12π m^3", "36π m^3"),
)
def wrong_fraction(task: Solid) -> Iterator[Slip]:
    return task.instead(
        wedge="b×h×l; b×h×l÷3",
        triangular_face="b×h",
        prism="A×l÷2",
        cone="π×r^2×h; π×r^2×h÷2",
        wide_cone="π×(d÷2)^2×h",
        pyramid="a×b×h; a×b×h÷2",
        square_pyramid="a^2×h; a^2×h÷2",
        sphere="4×π×r^3; 3×π×r^3÷4",
        hemisphere="4×π×r^3÷3",
    )


@mistake(
    "Puts the wrong measurement into a formula for a solid",
    "Check what each measurement is: a radius or a diameter, a height or a sloping edge.",
    prior=0.5,
    variants=LESS_USUAL,
    example=("Find the volume of a cylinder of diameter 6 m, 5 m high.", "45π m^3", "180π m^3"),
)
def wrong_measurement(task: Solid) -> Iterator[Slip]:
    return task.instead(
        cylinder="π×(2×r)^2×h; π×h^2×r",
        wide_cylinder="π×d^2×h",
        cone="π×r^2×s÷3",
        wide_cone="π×d^2×h÷3",
        wide_sphere="4×π×d^3÷3",
        wedge="b×s÷2×l; b×h×s×l",
        square_pyramid="a^2×s÷3",
        prism="A^2×l",
        face="a×s; s×b",
        triangular_face="b×s÷2",
    )


@mistake(
    "Miscounts the faces in a surface area",
    "Count every face, including those that are hidden at the back and underneath.",
    prior=0.6,
    variants=LESS_USUAL,
    example=("Find the surface area of a cuboid 2 m by 5 m by 7 m.", "118 m^2", "59 m^2"),
)
def miscounts_faces(task: Solid) -> Iterator[Slip]:
    return task.instead(
        cuboid_surface="a×b+a×h+b×h; 6×a×b; 2×(a×h+b×h)",
        cube_surface="a^2; 4×a^2; 3×a^2",
        wedge_surface="2×b×h+(b+h+c)×l; b×h÷2+(b+h+c)×l; b×h+3×b×l",
        cylinder_surface="2×π×r×h; π×r^2+2×π×r×h",
        curved_surface="2×π×r^2+2×π×r×h",
        edge_of_surface="A÷6; √A",
    )


@mistake(
    "Divides a volume by the wrong amount",
    "Find the volume of one cube, or one litre (1000 cm³), and see how many of those fit.",
    prior=0.6,
    variants=LESS_USUAL,
    example=("How many 3 cm cubes fit in a box 6 cm by 9 cm by 12 cm?", "24", "216"),
)
def wrong_share(task: Solid) -> Iterator[Slip]:
    return task.instead(litres="a×b×h; a×b×h÷100; a×b×h÷10", packed="a×b×h÷c; a×b×h; a÷c+b÷c+h÷c")
