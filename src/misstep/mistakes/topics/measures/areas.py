"""The areas of straight-sided shapes, and the lengths that an area gives away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from misstep.maths import Expr, evaluate, num
from misstep.mistakes import Calculation, Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import Checked, givens, said
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied, key_power
from misstep.mistakes.topics.measures._measures import (
    DENIED,
    LESS_USUAL,
    added,
    is_calculation,
    size_of,
)

_L_SHAPES = ("ell", "joined", "cut", "notched")
_COMPOUND = r"compo|shaded|l.?.shape|rectangles|made|figure|this shape|the shape|remain|left|path"


class Area(Applied):
    formulae: ClassVar = {
        "trapezium": Formula("(a+b)×h÷2", "trapez", 2),
        "triangle": Formula("b×h÷2", "triang", 2),
        "kite": Formula("a×b÷2", "kite|rhombus|diagonal", 2),
        "parallelogram": Formula("b×h", "parallelogram|rhombus", 2),
        "rectangle": Formula("a×b", "^(?!.*triang)|rectang", 2),
        "square": Formula("a^2", r"square\b", 2),
        "square_of_perimeter": Formula("(P÷4)^2", "perimeter", 2),
        "rectangle_of_perimeter": Formula("a×(P÷2-a)", "perimeter", 2),
        "ell": Formula("a×b+c×(e-b)", _COMPOUND, 2),
        "joined": Formula("a×b+c×e", _COMPOUND, 2),
        "cut": Formula("a×b-c×e", _COMPOUND, 2),
        "notched": Formula("a×b-c×(b-e)", _COMPOUND, 2),
        "strip": Formula("a×(b-c)", "shaded", 2),
        "corner": Formula("(a-c)×(b-e)", "shaded", 2),
        "holed": Formula("a×b-c^2", _COMPOUND, 2),
        "frame": Formula("a^2-c^2", _COMPOUND, 2),
        "house": Formula("a×b+a×h÷2", "triang", 2),
        "roofed": Formula("a×b+c×h÷2", "triang", 2),
        "clipped": Formula("a×b-c×h÷2", "triang", 2),
        "trapezium_height": Formula("2×A÷(a+b)", "trapez", 1),
        "trapezium_side": Formula("2×A÷h-a", "trapez", 1),
        "triangle_side": Formula("2×A÷b", "triang|kite", 1),
        "square_side": Formula("√A", r"square\b", 1),
        "rectangle_side": Formula("A÷b", "", 1),
    }

    @property
    def longest_first(self) -> list[Expr]:
        return sorted((m.expr for _, m in self.values), key=size_of, reverse=True)

    def parts(self) -> Iterator[Calculation]:
        """Where the numbers are hard, the multiplication itself goes wrong."""
        sides = [exact(m.expr) or Fraction(1) for _, m in self.values]
        is_hard = any(side.denominator > 1 or side > 12 for side in sides)
        if self.name == "rectangle" and is_hard and not is_calculation(self.problem.expr):
            yield Calculation(self.problem, self.expr, "area")


@dataclass(frozen=True)
class Dimensions(Checked):
    """The key is the two sides of a rectangle with a stated area."""

    area: Fraction
    width: Fraction


@reader
def dimensions(problem: Problem) -> Iterator[Dimensions]:
    if len(problem.style.numbers) == 2 and problem.says("area") and not problem.says(DENIED):
        a, b = map(evaluate, problem.style.numbers)
        is_pair = re.search(" by |length|width|wide", problem.key) and not problem.says("perimeter")
        if is_pair and any(given.value == a * b for given in givens(problem)):
            yield Dimensions(problem, a * b, min(a, b))


@reader
def area(problem: Problem) -> Iterator[Area]:
    is_area = (
        problem.says(r"\barea|square (?:f[eo]|inch|yard|unit|\w*met)") or key_power(problem) == 2
    )
    if is_area and not problem.says(r"surface|prism|cuboid|\bcube\b|similar|enlarg"):
        yield from applied(Area, problem)


@mistake(
    "Works with the perimeter in place of the area",
    "Perimeter is the distance round the edge. Area is the space inside, found by multiplying.",
    prior=0.65,
    variants=LESS_USUAL,
    example=("Find the area of a rectangle 3 cm by 7 cm.", "21 cm^2", "20 cm^2"),
)
def uses_perimeter(task: Area) -> Iterator[Slip]:
    yield from task.instead(
        rectangle="2×(a+b)",
        square="4×a",
        square_side="A÷4",
        rectangle_side="A÷2-b",
        square_of_perimeter="P",
    )
    yield from task.instead(
        1, parallelogram="2×(b+s)" if task.spare else "2×(b+h)", triangle="b+h+s"
    )


@mistake(
    "Adds lengths, or takes them away, where an area needs multiplying or dividing",
    "An area is found by multiplying two lengths, so a missing length is found by dividing.",
    prior=0.5,
    variants=LESS_USUAL,
    example=("Find the area of a rectangle 3 cm by 7 cm.", "21 cm^2", "10 cm^2"),
)
def adds_lengths(task: Area) -> Iterator[Slip]:
    if task.formula.power == 2 and len(task.values) > 1:
        lengths = [m.expr for _, m in task.values]
        is_usual = task.name in ("rectangle", "kite") or (len(lengths) == 2 and not task.spare)
        yield Slip(calculation=added(lengths), variant="" if is_usual else "second")
    yield from task.instead(rectangle_side="A-b")


@mistake(
    "Leaves the half out of the area of a triangle, kite or trapezium",
    "This shape is half of a rectangle or parallelogram, so its formula has a half in it.",
    prior=0.8,
    variants=LESS_USUAL,
    example=("Find the area of a triangle of base 7 cm and height 6 cm.", "21 cm^2", "42 cm^2"),
)
def forgets_the_half(task: Area) -> Iterator[Slip]:
    return task.instead(
        triangle="b×h; b×s",
        kite="a×b",
        trapezium="(a+b)×h",
        house="a×b+a×h",
        roofed="a×b+c×h",
        clipped="a×b-c×h",
        triangle_side="A÷b",
        trapezium_height="A÷(a+b)",
        trapezium_side="A÷h-a; A÷h",
    )


@mistake(
    "Halves where the formula for the area does not",
    "Check the formula for this shape, and whether there is anything to halve or to double.",
    prior=0.45,
    variants=LESS_USUAL,
    example=("A parallelogram has base 9 m and height 4 m. Find its area.", "36 m^2", "18 m^2"),
)
def halves_wrongly(task: Area) -> Iterator[Slip]:
    yield from task.instead(
        parallelogram="b×h÷2",
        square_side="A÷2",
        triangle_side="A÷b÷2",
        square_of_perimeter="(P÷2)^2",
    )
    yield from task.instead(2, rectangle="a×b÷2", triangle="(b÷2)×(h÷2)", rectangle_side="2×A÷b")


@mistake(
    "Uses a sloping side as the height",
    "The height must be at right angles to the base. A sloping side is not the height.",
    prior=0.7,
    variants=LESS_USUAL,
    example=(
        "A parallelogram has base 9 m, height 4 m and a sloping side of 5 m. Find its area.",
        "36 m^2",
        "45 m^2",
    ),
)
def uses_the_slant(task: Area) -> Iterator[Slip]:
    return task.instead(
        parallelogram="b×s; s×h",
        triangle="b×s÷2; s×h÷2",
        trapezium="(a+b)×s÷2",
        triangle_side="2×A÷s",
        rectangle_side="A÷s",
    )


@mistake(
    "Multiplies all the measurements together",
    "An area multiplies two lengths at a time. Decide which ones the formula needs.",
    prior=0.45,
    variants=LESS_USUAL,
    example=(
        "A parallelogram has base 9 m, height 4 m and a sloping side of 5 m. Find its area.",
        "36 m^2",
        "180 m^2",
    ),
)
def multiplies_everything(task: Area) -> Iterator[Slip]:
    return task.instead(
        parallelogram="b×h×s",
        triangle="b×h×s; b×h×s÷2",
        trapezium="a×b×h; a×b×h÷2",
        house="a×b×h",
        square_of_perimeter="P^2",
        rectangle_of_perimeter="P×a",
        **dict.fromkeys(_L_SHAPES, "a×b×c×e"),
    )


@mistake(
    "Treats a trapezium as if it had one width",
    "Add the two parallel sides and halve the total. That is the width to multiply by the height.",
    prior=0.35,
    variants=LESS_USUAL,
    example=(
        "A trapezium has parallel sides of 5 m and 9 m, and height 4 m. Find its area.",
        "28 m^2",
        "36 m^2",
    ),
)
def one_parallel_side(task: Area) -> Iterator[Slip]:
    return task.instead(
        trapezium="b×h; a×h; a+b×h÷2", trapezium_height="A÷b; A÷a", trapezium_side="A÷h; 2×A÷h"
    )


@mistake(
    "Splits a compound shape into the wrong rectangles",
    "Draw the split and find both sides of each rectangle. The parts must not overlap.",
    prior=0.5,
    variants=LESS_USUAL,
    example=(
        "An L-shape is 9 m wide and 8 m tall. Its arms are 3 m and 2 m thick. Find its area.",
        "36 m^2",
        "42 m^2",
    ),
)
def splits_wrongly(task: Area) -> Iterator[Slip]:
    if task.name in _L_SHAPES:
        a, b, c, e = task.longest_first
        yield Slip(calculation=a * e + b * c)
        yield Slip(calculation=a * c + b * e)
        yield Slip(calculation=a * b - c * e, variant="second")
        yield Slip(calculation=a * b + c * e, variant="third")
    elif task.problem.says("compo|shaded"):
        yield from task.instead(rectangle="a×s; s×b")
    yield from task.instead(
        strip="a×b; a×c; s×(b-c)",
        corner="a×(b-e); (a-c)×b; c×e",
        holed="a×b+c^2; a×b-c",
        frame="(a-c)^2; a^2+c^2",
    )


@mistake(
    "Finds the area of the rectangle round a compound shape",
    "Part of that rectangle is not in the shape. Take its area away.",
    prior=0.55,
    example=(
        "An L-shape is 9 m wide and 8 m tall. Its arms are 3 m and 2 m thick. Find its area.",
        "36 m^2",
        "72 m^2",
    ),
)
def whole_rectangle(task: Area) -> Iterator[Slip]:
    if task.name in _L_SHAPES:
        a, b, *_ = task.longest_first
        if size_of(a * b) > size_of(task.expr):
            yield Slip(calculation=a * b)
    yield from task.instead(corner="a×b", holed="a×b", clipped="a×b", frame="a^2", house="a×(b+h)")


@mistake(
    "Takes one side from the whole perimeter to find the other",
    "A perimeter has two of each side. Halve it before you take away the side that you know.",
    prior=0.5,
    variants=LESS_USUAL,
    example=("A rectangle 3 m wide has perimeter 20 m. Find its area.", "21 m^2", "42 m^2"),
)
def misuses_perimeter(task: Area) -> Iterator[Slip]:
    return task.instead(rectangle_of_perimeter="a×(P-2×a); a×(P-a)")


@mistake(
    "Puts a known area into the formula as if it were a length",
    "The area is already known, so work backwards from it: undo the multiplying by dividing.",
    prior=0.3,
    example=("A rectangle 4 m wide has area 28 m^2. How long is it?", "7 m", "112 m"),
)
def works_forwards(task: Area) -> Iterator[Slip]:
    return task.instead(rectangle_side="A×b", triangle_side="A×b÷2", square_side="A^2")


@mistake(
    "Looks for sides that add up to the area",
    "The two sides of a rectangle multiply to give its area.",
    prior=0.55,
    example=("Which rectangle has an area of 20 m^2?", "5 m by 4 m", "6 m by 4 m"),
)
def sides_that_add(task: Dimensions) -> Iterator[Slip]:
    area, width = task.area, task.width
    for a, b in (area / 2 - width, width), (area / 2, area / 2), (area - width, width):
        if a > 0 and a * b != area:
            what = "Two sides" if a + b == area else "Four sides"
            note = f"{what} add up to {said(area)}"
            yield Slip(task.problem.style.fill(num(a), num(b)), note=note)
