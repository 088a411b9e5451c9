"""Mistakes with midpoints, distances and vectors."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import num
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.segment import Segment

_MIDPOINT = "Find the midpoint of (-2, 5) and (8, 11)."
_END = "M(3, 4) is the midpoint of AB, and A is (1, 10). Find the coordinates of B."
_DISTANCE = "Find the distance between (-1, 2) and (5, 10)."
_VECTOR = "Which vector translates A(1, 7) to B(4, 2)? It maps A onto B."


def _is_a_move(task: Segment) -> bool:
    return task.asks in ("vector", "movement")


@mistake(
    "Adds the coordinates for a midpoint and does not halve them",
    "The midpoint is the mean of the two ends: add, and then divide by 2.",
    id="coordinates.does_not_halve",
    prior=0.65,
    example=(_MIDPOINT, "(6, 16)"),
)
def does_not_halve(task: Segment) -> Iterator[Outcome]:
    if task.asks == "midpoint":
        (x1, y1), (x2, y2) = task.ends
        yield task.at(x1 + x2, y1 + y2, "Adds the two points")


@mistake(
    "Subtracts the coordinates to find a midpoint",
    "Half the difference is how far the midpoint is from an end. Add the coordinates and halve.",
    id="coordinates.halves_difference",
    prior=0.42,
    variants={"whole": 0.4},
    example=(_MIDPOINT, "(5, 3)"),
)
def halves_difference(task: Segment) -> Iterator[Outcome]:
    if task.asks == "midpoint":
        dx, dy = map(abs, task.change)
        yield task.at(dx / 2, dy / 2, "Halves the differences")
        yield task.at(dx, dy, "Finds the differences", "whole")


@mistake(
    "Believes that coordinates must be whole numbers",
    "A midpoint can lie between grid lines. Keep the half.",
    id="coordinates.drops_the_half",
    prior=0.34,
    example=("Find the midpoint of (1, 4) and (6, 10).", "(3, 7)"),
)
def drops_the_half(task: Segment) -> Iterator[Outcome]:
    if task.asks == "midpoint" and all(n.denominator == 1 for end in task.ends for n in end):
        x, y = (Fraction(int((a + b) / 2)) for a, b in zip(*task.ends, strict=True))
        yield task.at(x, y, "Takes the means, and drops any half")


@mistake(
    "Ignores the minus signs of coordinates",
    "A negative coordinate is on the other side of zero. Keep its sign in your calculation.",
    id="coordinates.ignores_signs",
    prior=0.52,
    example=(_MIDPOINT, "(5, 8)"),
)
def ignores_signs(task: Segment) -> Iterator[Outcome]:
    (x1, y1), (x2, y2) = ((abs(x), abs(y)) for x, y in task.ends)
    note = "Takes every coordinate as positive"
    if task.asks == "midpoint":
        signs = [-1 if a + b < 0 else 1 for a, b in zip(*task.ends, strict=True)]
        yield task.at((x1 + x2) / 2, (y1 + y2) / 2, note)
        if -1 in signs:
            note = "Adds the sizes, and keeps the sign of the larger"
            yield task.at(signs[0] * (x1 + x2) / 2, signs[1] * (y1 + y2) / 2, note, "kept")
    elif task.asks == "distance" and task.along:
        low, high = sorted(map(abs, task.along))
        yield Slip(calculation=num(high) - low, note=note)
    elif task.asks == "distance":
        yield task.rooted(num(x2 - x1) ** 2 + num(y2 - y1) ** 2, note)


@mistake(
    "Pairs up the wrong coordinates",
    "Work with the two x-coordinates together, and then with the two y-coordinates.",
    id="coordinates.wrong_pairs",
    prior=0.2,
    variants={"axis": 2.4},
    example=(_MIDPOINT, "(1.5, 9.5)"),
)
def wrong_pairs(task: Segment) -> Iterator[Outcome]:
    (x1, y1), (x2, y2) = task.ends
    if task.asks == "midpoint":
        yield task.at((x1 + y1) / 2, (x2 + y2) / 2, "Takes the mean within each point")
        yield task.at((y1 + y2) / 2, (x1 + x2) / 2, "Puts the mean of y first", "swapped")
    elif task.asks == "distance" and task.part:
        across = task.change[task.part == "x"]
        yield Slip(abs(across), note="Measures along the other axis", variant="axis")


@mistake(
    "Finds a midpoint when an end point is wanted",
    "One of these points is already the middle. Go from the end to it, and the same again.",
    id="coordinates.midpoint_for_end",
    prior=0.5,
    variants={"step": 0.9},
    example=(_END, "(2, 7)"),
)
def midpoint_for_end(task: Segment) -> Iterator[Outcome]:
    if task.asks == "other_end":
        (x1, y1), (x2, y2) = task.ends
        yield task.at((x1 + x2) / 2, (y1 + y2) / 2, "Takes the means of the two given points")
        if task.part:
            yield task.at((x1 - x2) / 2, (y1 - y2) / 2, "Halves the step between them", "step")


@mistake(
    "Does not carry the step on from the midpoint",
    "Find the step from the end to the midpoint, and add that step to the midpoint.",
    id="coordinates.step_for_end",
    prior=0.4,
    variants={"back": 0.9, "opposite": 1.3, "sum": 0.8, "doubled": 0.7},
    example=(_END, "(2, -6)"),
)
def step_for_end(task: Segment) -> Iterator[Outcome]:
    if task.asks == "other_end":
        ((x1, y1), (x2, y2)), (dx, dy) = task.ends, task.change
        yield task.at(dx, dy, "Gives the step itself")
        yield task.at(x1 - dx, y1 - dy, "Steps away from the given end", "back")
        yield task.at(2 * x2, 2 * y2, "Doubles the midpoint", "doubled")
        if task.part:
            yield task.at(-x1, -y1, "Changes the sign of the given end", "opposite")
        yield task.at(x1 + x2, y1 + y2, "Adds the two given points", "sum")


@mistake(
    "Adds the horizontal and vertical distances",
    "The direct distance is the hypotenuse: square the two changes, add, and take the root.",
    id="coordinates.adds_sides",
    prior=0.5,
    variants={"rooted": 0.7, "doubled": 0.6},
    example=(_DISTANCE, "14"),
)
def adds_sides(task: Segment) -> Iterator[Outcome]:
    if task.asks == "distance" and not task.along:
        dx, dy = (num(abs(size)) for size in task.change)
        yield dx + dy
        unsquared = "Does not square the sides in Pythagoras' theorem"
        for slip in (
            task.rooted(dx + dy, "Does not square", "rooted"),
            task.rooted(dx * 2 + dy * 2, "Doubles each side", "doubled"),
        ):
            yield Slip(slip.answer, slip.calculation, slip.note, slip.variant, unsquared)


@mistake(
    "Forgets the square root in a distance",
    "Adding the squares gives the square of the distance. Take its root.",
    id="coordinates.no_root",
    prior=0.42,
    example=(_DISTANCE, "100"),
)
def no_root(task: Segment) -> Iterator[Outcome]:
    if task.asks == "distance" and not task.along:
        yield num(abs(task.change[0])) ** 2 + num(abs(task.change[1])) ** 2


@mistake(
    "Mixes up the signs in the distance formula",
    "Subtract to find each change, and add their squares, which are never negative.",
    id="coordinates.distance_signs",
    prior=0.45,
    variants={"sums": 0.8},
    example=(_DISTANCE, "√28"),
)
def distance_signs(task: Segment) -> Iterator[Outcome]:
    (x1, y1), (x2, y2) = task.ends
    if task.asks == "distance" and not task.along:
        short, long = sorted(map(abs, task.change))
        yield task.rooted(num(long) ** 2 - num(short) ** 2, "Subtracts the squares")
        yield task.rooted((num(x1) + x2) ** 2 + (num(y1) + y2) ** 2, "Adds the coordinates", "sums")


@mistake(
    "Reads a length from the coordinates without subtracting them",
    "A length along a grid line is the difference between the coordinates at its ends.",
    id="coordinates.coordinate_as_length",
    prior=0.4,
    example=("Find the distance between (4, 3) and (11, 3).", "11"),
)
def coordinate_as_length(task: Segment) -> Iterator[Outcome]:
    if task.asks == "distance" and task.along:
        low, high = sorted(map(abs, task.along))
        yield Slip(high, note="Gives the coordinate of the far end")
        yield Slip(calculation=num(low) + high, note="Adds the coordinates", variant="sum")


@mistake(
    "Counts grid points instead of the steps between them",
    "Do not count the point that you start on. Count each move of one square.",
    id="coordinates.counts_points",
    prior=0.3,
    example=("Find the distance between (4, 3) and (11, 3).", "8"),
)
def counts_points(task: Segment) -> Iterator[Outcome]:
    dx, dy = (size + (size > 0) - (size < 0) for size in task.change)
    if task.asks == "distance" and task.along:
        yield Slip(abs(task.along[0] - task.along[1]) + 1, note="Counts both ends")
    elif _is_a_move(task) and not task.part:
        yield task.at(dx, dy, "Counts both ends of each move", task.asks)


@mistake(
    "Describes the move in the opposite direction",
    "Start at the first point and go to the second: subtract the start from the finish.",
    id="coordinates.reverses_move",
    prior=0.58,
    example=(_VECTOR, r"\(\begin{pmatrix}-3\\5\end{pmatrix}\)"),
)
def reverses_move(task: Segment) -> Iterator[Outcome]:
    if _is_a_move(task):
        yield task.at(-task.change[0], -task.change[1], "Goes from the finish to the start")


@mistake(
    "Swaps the horizontal and vertical parts of a move",
    "The move across comes first, and the move up or down second.",
    id="coordinates.swaps_move",
    prior=0.5,
    variants={"reversed": 0.6},
    example=(_VECTOR, r"\(\begin{pmatrix}-5\\3\end{pmatrix}\)"),
)
def swaps_move(task: Segment) -> Iterator[Outcome]:
    if _is_a_move(task):
        dx, dy = task.change
        yield task.at(dy, dx, "Puts the vertical move first")
        yield task.at(-dy, -dx, "Puts the vertical move first, and goes backwards", "reversed")


@mistake(
    "Gets the direction of one part of a move wrong",
    "Right and up are positive. Left and down are negative.",
    id="coordinates.one_direction",
    prior=0.4,
    variants={"across": 0.8},
    example=(_VECTOR, r"\(\begin{pmatrix}3\\5\end{pmatrix}\)"),
)
def one_direction(task: Segment) -> Iterator[Outcome]:
    if _is_a_move(task):
        dx, dy = task.change
        yield task.at(dx, -dy, "Confuses up and down")
        yield task.at(-dx, dy, "Confuses left and right", "across")
