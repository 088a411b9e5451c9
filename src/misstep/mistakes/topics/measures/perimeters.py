"""Perimeters, and the lengths that a perimeter or the other sides give away."""

from collections.abc import Iterator
from typing import ClassVar

from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied
from misstep.mistakes.topics.measures._measures import LESS_USUAL

_ROUND_THE_EDGE = r"perimeter|\baround|(?:distance|way|go(?:es)?) round|fenc|border|(?:edge|frame) "
_RECTILINEAR = r"compo(?:und|site) shape|l.?.shape|rectilinear"
_SUMS = {"three": "a+b+c", "four": "a+b+c+e", "five": "a+b+c+e+f", "six": "a+b+c+e+f+g"}


class Perimeter(Applied):
    formulae: ClassVar = {
        "square": Formula("4×a", r"square\b|rhombus", 1),
        "rectangle": Formula("2×(a+b)", "", 1),
        "regular": Formula("n×a", "regular|equilateral|equal|each side", 1),
        "isosceles": Formula("2×a+b", "isosceles", 1),
        **{name: Formula(text, "", 1) for name, text in _SUMS.items()},
        "square_of_area": Formula("4×√A", "area", 1),
        "rectangle_of_area": Formula("2×(b+A÷b)", "area", 1),
        "regular_side": Formula("P÷n", "", 1),
        "rectangle_side": Formula("P÷2-a", "", 1),
        "isosceles_side": Formula("(P-a)÷2", "isosceles", 1),
        "isosceles_base": Formula("P-2×a", "isosceles", 1),
        "third_side": Formula("P-a-b", "", 1),
        "fourth_side": Formula("P-a-b-c", "", 1),
    }


class Side(Applied):
    """A side of a shape made of rectangles, found from those that run the same way."""

    formulae: ClassVar = {
        "difference": Formula("a-b", power=1),
        "total": Formula("a+b", power=1),
        "gap": Formula("a-b-c", power=1),
    }


@reader
def perimeter(problem: Problem) -> Iterator[Applied]:
    if problem.says(r"circle|circular|similar|enlarg"):
        return
    if problem.says(_ROUND_THE_EDGE):
        yield from applied(Perimeter, problem)
    elif problem.says(_RECTILINEAR) and not problem.says("area"):
        yield from applied(Side, problem)


@mistake(
    "Works with the area in place of the perimeter",
    "Area is the space inside. Perimeter is the distance round the edge, so add all the sides.",
    prior=0.65,
    variants=LESS_USUAL,
    example=("Find the perimeter of a rectangle 3 cm by 7 cm.", "20 cm", "21 cm"),
)
def uses_area(task: Perimeter) -> Iterator[Slip]:
    if task.name.startswith("regular") and not task.problem.says(r"square\b"):
        return
    yield from task.instead(
        rectangle="a×b",
        square="a×a",
        three="a×b÷2; a×b×c",
        isosceles="b×s÷2",
        rectangle_side="P÷a",
        regular_side="√P",
        square_of_area="A",
        rectangle_of_area="A",
    )


@mistake(
    "Counts only the sides that are labelled",
    "A perimeter goes all the way round. Count every side, whether or not it has a label.",
    prior=0.75,
    variants=LESS_USUAL,
    example=("Find the perimeter of a rectangle 3 cm by 7 cm.", "20 cm", "10 cm"),
)
def only_labelled_sides(task: Perimeter) -> Iterator[Slip]:
    if task.name == "rectangle" and task.spare:
        yield Slip(calculation=sum(task.spare, task.filled("a+b")))
    yield from task.instead(
        rectangle="a+b",
        square="2×a; a",
        regular="a",
        isosceles="a+b",
        rectangle_side="P-a; (P-a)÷2",
        isosceles_base="P-a",
        rectangle_of_area="b+A÷b",
    )


@mistake(
    "Miscounts the sides of a shape",
    "Go round the shape once, marking each side as you count it.",
    prior=0.3,
    variants=LESS_USUAL,
    example=("A regular hexagon has sides of 7 cm. Find its perimeter.", "42 cm", "35 cm"),
)
def miscounts_sides(task: Perimeter) -> Iterator[Slip]:
    return task.instead(
        rectangle="2×a+b; a+2×b",
        square="3×a",
        regular="(n-1)×a; (n+1)×a; (n-2)×a",
        isosceles="a+2×b; 2×(a+b)",
        three="a+b; b+c; 2×(a+b+c)",
        four="a+b+c; a+b+e; b+c+e",
        five="a+b+c+e; b+c+e+f",
        six="a+b+c+e+f; b+c+e+f+g",
        regular_side="P÷2; P÷4; P÷(n+1)",
        third_side="P-a; P-b",
        fourth_side="P-a-b",
        isosceles_side="P÷3; P-2×a",
        isosceles_base="(P-a)÷2; P÷3",
    )


@mistake(
    "Gives the total of two equal sides in place of one",
    "What is left of the perimeter is shared between two equal sides, so halve it.",
    prior=0.65,
    example=("A rectangle 3 m wide has perimeter 20 m. How long is it?", "7 m", "14 m"),
)
def forgets_to_share(task: Perimeter) -> Iterator[Slip]:
    return task.instead(rectangle_side="P-2×a", isosceles_side="P-a")


@mistake(
    "Uses the wrong operation between a perimeter and its sides",
    "The sides add up to the perimeter. To get back to one side, undo that.",
    prior=0.45,
    variants=LESS_USUAL,
    example=("A regular hexagon has perimeter 42 cm. How long is a side?", "7 cm", "252 cm"),
)
def wrong_operation(task: Perimeter) -> Iterator[Slip]:
    return task.instead(
        regular_side="P×n; P-n",
        regular="n+a",
        third_side="a+b; P+a+b",
        fourth_side="a+b+c; P+a+b+c",
        square_of_area="A÷4; 4×A",
    )


@mistake(
    "Finds a missing side from the wrong sides",
    "Use only the sides that run the same way. The short ones add up to the long one.",
    prior=0.3,
    variants=LESS_USUAL,
    example=("An L-shape is 11 m wide. Its top is 4 m wide. How wide is the step?", "7 m", "15 m"),
)
def wrong_sides(task: Side) -> Iterator[Slip]:
    return task.instead(difference="b; a+b; a-s", total="a-b; b-a; a+s", gap="a-b; a-c; b+c")
