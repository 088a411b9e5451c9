"""Points in the plane: naming them, and midpoints."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations

from misstep.maths import Point, show
from misstep.maths.solving import assignments
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.rules import last_resort
from misstep.mistakes.topics.algebra._algebra import Pair, figure, key_values, pair_of, points
from misstep.mistakes.topics.algebra.coefficients import part_of


@dataclass(frozen=True)
class Located(Task):
    """A point to find."""

    at: Pair

    def solve(self) -> Point:
        return self.point(*self.at)

    def point(self, x: Fraction | int, y: Fraction | int) -> Point:
        return Point(tuple(figure(Fraction(value), self.problem) for value in (x, y)))

    def gives(
        self, x: Fraction | int, y: Fraction | int, how: str, variant: str = ""
    ) -> Iterator[Slip]:
        if (x, y) != self.at:
            yield Slip(self.point(x, y), None, f"{how}, giving {show(self.point(x, y))}", variant)

    def asked(self) -> Iterator[Task]:
        """Itself if the key is the point, or else the reading in which it is one coordinate."""
        if pair_of(self.problem.answer):
            yield self
        elif self.problem.value is not None or assignments(self.problem.answer):
            yield from part_of(self.problem, self, self.solve())


class Named(Located):
    """A point that is read from a grid."""


@dataclass(frozen=True)
class Midpoint(Located):
    p: Pair
    q: Pair


@dataclass(frozen=True)
class EndPoint(Located):
    end: Pair
    middle: Pair


@reader
def two_points(problem: Problem) -> Iterator[Task]:
    if len(given := list(dict.fromkeys(points(problem)))) < 2:
        return
    if problem.says("mid-?point|half ?way|middle|centre|center|equally spaced"):
        for p, q in combinations(given[:4], 2):
            yield from Midpoint(problem, ((p[0] + q[0]) / 2, (p[1] + q[1]) / 2), p, q).asked()
        for p, m in permutations(given[:3], 2):
            yield from EndPoint(problem, (2 * m[0] - p[0], 2 * m[1] - p[1]), p, m).asked()


@last_resort
def pictured(problem: Problem) -> Iterator[Task]:
    """A point that can be known only from the key."""
    if problem.judge.open_ended or problem.says(NEGATED + "|which of|could|vert(?:ices|ex)|given"):
        return
    values = key_values(problem)
    is_point = pair_of(problem.answer) and problem.says("co-?ordinate|ordered pair")
    is_crossing = list(assignments(problem.answer)) == ["x", "y"] and problem.says("graph|cross")
    if len(values) == 2 and (is_point or is_crossing):
        yield from Named(problem, (values[0], values[1])).asked()


@mistake(
    "Writes the coordinates in the wrong order",
    "The x-coordinate, which goes across, comes first. The y-coordinate comes second.",
    prior=0.7,
    variants={"worked": 0.3},
    example=(
        "Give the coordinates of the point 2 right and 5 up from the origin",
        "(2, 5)",
        "(5, 2)",
    ),
)
def swaps_coordinates(task: Located) -> Iterator[Slip]:
    variant = "worked" * (not isinstance(task, Named))
    yield from task.gives(*task.at[::-1], "y is written first", variant)


@mistake(
    "Gives a coordinate the wrong sign",
    "Left of the origin, x is negative. Below the origin, y is negative.",
    prior=0.4,
    variants={"swapped": 0.6},
    example=(
        "Give the coordinates of the point 2 left and 5 up from the origin",
        "(-2, 5)",
        "(2, 5)",
    ),
)
def wrong_quadrant(task: Named) -> Iterator[Slip]:
    x, y = task.at
    if min(x, y) < 0:
        for wrong in (-x, y), (x, -y), (-x, -y):
            yield from task.gives(*wrong, "A direction is misread")
        yield from task.gives(-y, -x, "The order and the signs are muddled", "swapped")


@mistake(
    "Adds the coordinates but does not halve them",
    "The midpoint is the mean of the two points: add the coordinates, then divide by 2.",
    prior=0.55,
    example=("Find the midpoint of (2, 7) and (8, 3)", "(5, 5)", "(10, 10)"),
)
def not_halved(task: Midpoint) -> Iterator[Slip]:
    yield from task.gives(2 * task.at[0], 2 * task.at[1], "The sums are not halved")


@mistake(
    "Subtracts the coordinates to find a midpoint",
    "Half of the difference is how far you move. To find the midpoint, add and then halve.",
    prior=0.5,
    variants={"unhalved": 0.55, "signed": 0.5},
    example=("Find the midpoint of (2, 3) and (8, 7)", "(5, 5)", "(3, 2)"),
)
def halves_the_gap(task: Midpoint) -> Iterator[Slip]:
    dx, dy = (b - a for a, b in zip(task.p, task.q, strict=True))
    yield from task.gives(abs(dx) / 2, abs(dy) / 2, "The differences are halved")
    yield from task.gives(dx / 2, dy / 2, "The differences are halved", "signed")
    yield from task.gives(abs(dx), abs(dy), "The differences are given", "unhalved")


@mistake(
    "Ignores a minus sign, or pairs the wrong numbers, when finding a midpoint",
    "Add the two x-coordinates, then the two y-coordinates, keeping their signs.",
    prior=0.45,
    variants={"paired": 0.4, "negative": 0.6},
    example=("Find the midpoint of (-2, 3) and (8, 7)", "(3, 5)", "(5, 5)"),
)
def wrong_numbers(task: Midpoint) -> Iterator[Slip]:
    (a, b), (c, d), (x, y) = task.p, task.q, task.at
    across, up = (abs(a) + abs(c)) / 2, (abs(b) + abs(d)) / 2
    yield from task.gives(across, up, "The minus signs are ignored")
    yield from task.gives(
        -across if x < 0 else x, -up if y < 0 else y, "The sizes are added", "negative"
    )
    yield from task.gives((a + b) / 2, (c + d) / 2, "Each point's own numbers are added", "paired")


@mistake(
    "Misuses the midpoint when finding the other end",
    "Find the step from the known end to the midpoint, then take the same step again.",
    prior=0.5,
    variants={"step": 0.6, "backwards": 0.6, "doubled": 0.5},
    example=("M(4, 5) is the midpoint of A(2, 1) and B. Find B.", "(6, 9)", "(3, 3)"),
)
def other_end(task: EndPoint) -> Iterator[Slip]:
    (a, b), (m, n) = task.end, task.middle
    yield from task.gives((a + m) / 2, (b + n) / 2, "The midpoint of the two points is found")
    yield from task.gives(m - a, n - b, "Only the step is found", "step")
    yield from task.gives(-a, -b, "The point is reflected in the origin", "doubled")
    yield from task.gives(2 * a - m, 2 * b - n, "The step is taken the wrong way", "backwards")
    yield from task.gives(a + m, b + n, "The points are added", "doubled")
    yield from task.gives(2 * m, 2 * n, "The midpoint is doubled", "doubled")


class Quadrant(Checked):
    """The key names the quadrant that a point lies in."""


_QUADRANTS = ("I", "II", "III", "IV")
_NUMERAL = re.compile(r"\b(?:I{1,3}|IV)\b")


@reader
def quadrant(problem: Problem) -> Iterator[Quadrant]:
    if problem.says("quadrant") and len(_NUMERAL.findall(problem.key)) == len(points(problem)) == 1:
        yield Quadrant(problem)


@mistake(
    "Misplaces a point, or numbers the quadrants wrongly",
    "The quadrants go anticlockwise from the top right. The first coordinate is the one across.",
    prior=0.9,
    example=("Which quadrant holds (4, -1)?", "Quadrant IV", "Quadrant II"),
)
def misnumbers_quadrants(task: Quadrant) -> Iterator[Slip]:
    for numeral in _QUADRANTS:
        if (text := _NUMERAL.sub(numeral, task.problem.key)) != task.problem.key:
            yield Slip(text, None, f"The point is put in quadrant {numeral}")
