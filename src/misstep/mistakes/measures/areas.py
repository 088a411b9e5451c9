"""Perimeters and areas of shapes with straight sides."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import add, mul

from misstep.maths import Num, Op, walk
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.compound import Compound

LATER = {"2": 0.6, "3": 0.4}
"""A row's first result is its most usual."""

mistake(
    "areas.uses_perimeter",
    "rectangle_area -> 2*(a + b); square_area -> 4*a; "
    "triangle_area -> b + h + s; kite_area -> 2*(a + b); border_area -> 2*(a + b)*c",
    misconception="Works with the perimeter in place of the area",
    feedback="The perimeter is the distance round a shape. The area is the space inside it.",
    prior=0.62,
    example=("Find the area of a rectangle that is 9 cm long and 4 cm wide.", "26 cm^2"),
)
mistake(
    "areas.adds_lengths",
    "rectangle_area, kite_area -> a + b; square_area -> a + a; trapezium_area -> a + b + h;"
    "parallelogram_area, triangle_area -> b + h",
    misconception="Adds the lengths where an area needs them multiplied",
    feedback="An area counts squares in rows, so the lengths are multiplied and not added.",
    prior=0.42,
    example=("Find the area of a rectangle that is 9 cm long and 4 cm wide.", "13 cm^2"),
)
mistake(
    "areas.forgets_the_half",
    "triangle_area -> b*h | b*s; kite_area -> a*b; trapezium_area -> (a + b)*h",
    misconception="Leaves the half out of the formula for the area",
    feedback="This shape covers only half of the rectangle that those lengths make.",
    prior=0.8,
    variants={"2": 0.4},
    example=("A triangle has a base of 14 cm and a height of 5 cm. Find its area.", "70 cm^2"),
)
mistake(
    "areas.halves_wrongly",
    "parallelogram_area -> b*h ÷ 2",
    misconception="Halves the product, as for the area of a triangle",
    feedback="Only a triangle is half of base × height. This shape is the whole of it.",
    prior=0.65,
    example=("Find the area of a parallelogram with base 9 m and height 4 m.", "18 m^2"),
)
mistake(
    "areas.halves_twice",
    "triangle_area -> (b ÷ 2)*(h ÷ 2); kite_area -> (a ÷ 2)*(b ÷ 2); rectangle_area -> a*b ÷ 2",
    misconception="Halves more often than the formula for the area does",
    feedback="Write the formula down first, and halve only where it says so.",
    prior=0.33,
    example=("A triangle has a base of 14 cm and a height of 6 cm. Find its area.", "21 cm^2"),
)
mistake(
    "areas.uses_the_slant",
    "parallelogram_area -> b*s | s*h; triangle_area -> b*s ÷ 2 | s*h ÷ 2;"
    "trapezium_area -> (a + b)*s ÷ 2",
    misconception="Uses a sloping side in the formula for the area",
    feedback="The base and the height must be at right angles to each other.",
    prior=0.72,
    variants={"2": 0.45},
    example=(
        "A parallelogram has base 9 m, height 4 m and a sloping side of 5 m. Find its area.",
        "45 m^2",
    ),
)
mistake(
    "areas.multiplies_everything",
    "parallelogram_area -> b*h*s; triangle_area -> b*h*s | b*h*s ÷ 2;"
    "trapezium_area -> a*b*h | a*b*h ÷ 2",
    misconception="Multiplies all the measurements together",
    feedback="An area multiplies just two lengths at a time. Choose those that the formula needs.",
    prior=0.55,
    variants=LATER,
    example=(
        "A trapezium has parallel sides 4 m and 6 m, and height 3 m. Find its area.",
        "72 m^2",
    ),
)
mistake(
    "areas.one_parallel_side",
    "trapezium_area -> b*h | a*h | a + b*h ÷ 2",
    misconception="Multiplies the height by only one of the parallel sides",
    feedback="Add both parallel sides first. Their mean is what the height multiplies.",
    prior=0.45,
    variants={"2": 0.9, "3": 0.5},
    example=(
        "A trapezium has parallel sides 4 m and 6 m, and height 3 m. Find its area.",
        "18 m^2",
    ),
)
mistake(
    "areas.wrong_sides",
    "rectangle_area -> a*s | s*b",
    misconception="Multiplies lengths that are not the sides of this rectangle",
    feedback="Find the length and the width of just the rectangle that you need.",
    prior=0.5,
    example=(
        "A cuboid is 7 cm long, 2 cm wide and 5 cm high. What is the area of its base?",
        "14 cm^2",
        "35 cm^2",
    ),
)
mistake(
    "areas.miscounts_squares",
    "counted_squares -> a + b | a | (a + b) ÷ 2",
    misconception="Does not count each part of a square as the fraction that it is",
    feedback="Count the whole squares, and then pair up the halves.",
    prior=0.75,
    variants={"2": 0.9, "3": 0.5},
    example=("A shape covers 14 whole squares and 8 half squares. Find its area.", "18", "22"),
)
mistake(
    "areas.wrong_border",
    "border_area -> (a + c)*(b + c) - a*b | (a + 2*c)*(b + 2*c) | a*b",
    misconception="Does not take the inner rectangle from the right outer one",
    feedback="A border adds its width at both ends of each side. Then subtract the inside.",
    prior=0.7,
    variants={"2": 0.9, "3": 0.5},
    example=("A 9 m by 6 m pool has a 2 m border. Find the border's area.", "76 m^2", "34 m^2"),
)
mistake(
    "areas.divides_by_a_length",
    "tiles -> a*b ÷ c | a*b | a ÷ c + b ÷ c; cubes -> a*b*h ÷ c | a*b*h | a ÷ c + b ÷ c + h ÷ c",
    misconception="Does not allow for the size of a tile or a cube in every direction",
    feedback="Find how many fit along each edge, and multiply those numbers.",
    prior=0.75,
    variants={"2": 0.8, "3": 0.7},
    example=("How many square tiles of side 5 cm cover 45 cm by 20 cm?", "36", "180"),
)
_L_SHAPE = "An L-shape has sides of 11 m, 9 m, 5 m and 2 m. Find its area.", "57 m^2"


@mistake(
    "Does not put the two parts of a compound shape together correctly",
    "Find each part. Add a part that is joined on, and subtract one that is missing.",
    id="areas.whole_rectangle",
    prior=0.6,
    variants={"part": 0.55, "other": 0.45, "sign": 0.7},
    example=(*_L_SHAPE, "99 m^2"),
)
def wrong_parts(task: Compound) -> Iterator[Slip]:
    first, second = task.first.expr, task.second.expr
    yield Slip(None, first, "Finds one part only", "part" * (not task.removes))
    yield Slip(None, second, "Finds one part only", "other")
    if task.removes:
        yield Slip(None, first + second, "Adds the part that is missing", "sign")
        sides = task.second.values
        short = {
            n: side.args[1] for n, side in sides.items() if isinstance(side, Op) and side.op == "-"
        }
        if short:
            wrong = replace(task.second, values=sides | short).expr
            yield Slip(None, first - wrong, "Takes the short sides to be those of the gap", "sign")


@mistake(
    "Combines all the lengths that are given, and does not split the shape",
    "Split the shape into simple ones, and use just the lengths that belong to each.",
    id="areas.splits_wrongly",
    prior=0.3,
    variants={"adds": 0.9},
    example=(*_L_SHAPE, "990 m^2"),
)
def does_not_split(task: Compound) -> Iterator[Slip]:
    sides = (*task.first.values.values(), *task.second.values.values())
    given = dict.fromkeys(part for side in sides for _, part in walk(side) if isinstance(part, Num))
    if given:
        yield Slip(None, reduce(mul, given))
        yield Slip(None, reduce(add, given), variant="adds")


mistake(
    "perimeters.uses_area",
    "rectangle_perimeter -> a*b; square_perimeter -> a^2; triangle_perimeter -> a*b ÷ 2 | a*b*c",
    misconception="Multiplies the sides, as for an area, in place of adding them",
    feedback="The perimeter is the distance round the edge, so the sides are added.",
    prior=0.65,
    variants=LATER,
    example=("Find the perimeter of a rectangle that is 9 cm long and 4 cm wide.", "36 cm"),
)
mistake(
    "perimeters.only_labelled_sides",
    "rectangle_perimeter, isosceles_perimeter -> a + b; square_perimeter -> 2*a",
    misconception="Counts only two of the sides in the perimeter",
    feedback="The perimeter goes all the way round, including the sides that have no label.",
    prior=0.75,
    example=("Find the perimeter of a rectangle that is 9 cm long and 4 cm wide.", "13 cm"),
)
mistake(
    "perimeters.misses_a_side",
    "rectangle_perimeter -> a + 2*b | 2*a + b; square_perimeter -> 3*a;"
    "regular_perimeter -> (n - 1)*a; triangle_perimeter -> a + c | b + c | a + b;"
    "quadrilateral_perimeter -> a + b + e | a + b + c | b + c + e;"
    "pentagon_perimeter -> a + b + c + e | b + c + e + f;"
    "hexagon_perimeter -> a + b + c + e + f | b + c + e + f + g",
    misconception="Leaves one side out of the perimeter",
    feedback="Tick off each side as you go round the shape.",
    prior=0.3,
    variants={"2": 0.9, "3": 0.8},
    example=("A rectangle has a perimeter of 30 m and a length of 11 m. Find its width.", "8 m"),
)
mistake(
    "perimeters.miscounts_sides",
    "regular_perimeter -> (n + 1)*a | 4*a; isosceles_perimeter -> a + 2*b | 2*(a + b);"
    "triangle_perimeter -> 2*(a + b + c); square_perimeter -> 6*a",
    misconception="Counts the wrong number of sides of each length",
    feedback="Sketch the shape, and write a length on every side.",
    prior=0.3,
    variants=LATER,
    example=("A regular hexagon has sides of 7 cm. What is its perimeter?", "49 cm"),
)
mistake(
    "perimeters.wrong_operation",
    "regular_perimeter -> n + a | a ÷ n; square_perimeter -> a + 4 | a ÷ 4",
    misconception="Does not link the perimeter to one side by multiplying by the number of sides",
    feedback="The sides are equal, so the perimeter is one side times the number of sides.",
    prior=0.5,
    example=("A regular hexagon has a perimeter of 42 cm. How long is each side?", "36 cm"),
)
mistake(
    "perimeters.wrong_sides",
    "whole_side -> a - b | a | a + s; three_parts -> a + b | a + c",
    misconception="Finds a missing side from the wrong sides, or with the wrong operation",
    feedback="The short sides that run one way add up to the long side that runs the same way.",
    prior=0.35,
    variants=LATER,
    example=("An L-shape has sides of 41 m and 17 m. Find the side x.", "24 m", "58 m"),
)
