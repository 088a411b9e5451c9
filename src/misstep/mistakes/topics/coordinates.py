"""Points in the plane: naming them, and the midpoint, distance and gradient between two."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations

from misstep.maths import Expr, Op, Point, lowest_terms, num, root, show
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.rules import last_resort
from misstep.mistakes.slips import gives_key
from misstep.mistakes.topics._algebra import Pair, figure, pair_of, points
from misstep.mistakes.topics._givens import NEGATED
from misstep.mistakes.topics._terms import Term
from misstep.mistakes.topics.coefficients import part_of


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
        elif self.problem.value is not None:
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


@dataclass(frozen=True)
class Between(Task):
    p: Pair
    q: Pair

    def change(self, axis: int) -> Expr:
        return num(self.q[axis]) - self.p[axis]

    def size(self, axis: int) -> Fraction:
        return abs(self.q[axis] - self.p[axis])

    def unsigned(self, axis: int) -> Fraction:
        """The gap that is found when minus signs are ignored."""
        return abs(abs(self.q[axis]) - abs(self.p[axis]))


class Distance(Between):
    def solve(self) -> Expr:
        return root(self.change(0) ** 2 + self.change(1) ** 2)

    def rooted(self, square: Expr, variant: str = "") -> Iterator[Slip]:
        if (value := exact(square)) and value > 0:
            is_surd = "√" in show(self.problem.answer) or self.problem.value == int(
                self.problem.value or 0
            )
            answer = root(value) if is_surd and exact(root(value)) is None else None
            yield Slip(answer, root(square), variant=variant)


@dataclass(frozen=True)
class Gap(Between):
    """How far apart two points are along one axis."""

    axis: int

    def solve(self) -> Fraction:
        return self.size(self.axis)


@dataclass(frozen=True)
class SquaredChange(Between):
    """One bracket of the formula for distance."""

    axis: int

    def solve(self) -> Expr:
        return self.change(self.axis) ** 2


class Gradient(Between):
    def solve(self) -> Expr:
        return self.change(1) / self.change(0)

    def gives(self, wrong: Expr, variant: str = "") -> Iterator[Slip]:
        if (value := exact(wrong)) is not None:
            is_decimal = "." in self.problem.key
            yield Slip(None if is_decimal else lowest_terms(value), wrong, variant=variant)


@reader
def two_points(problem: Problem) -> Iterator[Task]:
    if len(given := list(dict.fromkeys(points(problem)))) < 2:
        return
    if problem.says("mid-?point|half ?way|middle|centre|center|equally spaced"):
        for p, q in combinations(given[:4], 2):
            yield from Midpoint(problem, ((p[0] + q[0]) / 2, (p[1] + q[1]) / 2), p, q).asked()
        for p, m in permutations(given[:3], 2):
            yield from EndPoint(problem, (2 * m[0] - p[0], 2 * m[1] - p[1]), p, m).asked()
    tasks: list[Task] = []
    for p, q in combinations(given, 2):
        if problem.says("bracket") and problem.says("distance"):
            tasks += [SquaredChange(problem, p, q, axis) for axis in (0, 1)]
        elif problem.says(r"gradient|slope|value of m\b|rate of change|steep"):
            tasks.append(Gradient(problem, p, q))
        elif problem.says("distance|length|long|far|width|height|wide|apart|radius|diameter"):
            tasks += [Gap(problem, p, q, axis) for axis in (0, 1)] + [Distance(problem, p, q)]
    yield from [task for task in tasks if gives_key(task.solve() or 0, problem)][:1]


@last_resort
def named(problem: Problem) -> Iterator[Named]:
    is_open = problem.judge.open_ended or problem.says(
        NEGATED + "|which of|could|vertices|vertex|given that"
    )
    if (
        (pair := pair_of(problem.answer))
        and problem.says("co-?ordinate|ordered pair")
        and not is_open
    ):
        yield Named(problem, pair)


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


@mistake(
    "Misapplies Pythagoras' theorem to the distance between points",
    "Square the horizontal and vertical distances, add them, then take the square root.",
    prior=0.4,
    variants={"doubled": 0.6, "subtracted": 0.8, "signs": 0.8, "added": 1.2},
    example=("Find the distance between (1, 2) and (4, 6)", "5", "7"),
)
def misuses_pythagoras(task: Distance) -> Iterator[Slip]:
    a, b = map(num, sorted((task.size(0), task.size(1)), reverse=True))
    yield Slip(calculation=a + b, variant="added")
    yield Slip(calculation=a**2 + b**2)
    yield from task.rooted(a + b, "doubled")
    yield from task.rooted(2 * a + 2 * b, "doubled")
    yield from task.rooted(a**2 - b**2, "subtracted")
    yield from task.rooted(num(task.unsigned(0)) ** 2 + num(task.unsigned(1)) ** 2, "signs")


@mistake(
    "Uses the wrong coordinates, or ignores a sign, for a horizontal or vertical distance",
    "Subtract the x-coordinates for a distance across, and the y-coordinates for one going up.",
    prior=0.5,
    variants={"copied": 0.6, "signs": 1.5},
    example=("How far apart are (-3, 4) and (5, 4)?", "8", "2"),
)
def wrong_gap(task: Gap) -> Iterator[Slip]:
    axis, p, q = task.axis, task.p, task.q
    yield Slip(task.unsigned(axis), None, "The minus sign is ignored", "signs")
    yield Slip(calculation=num(abs(p[axis])) + abs(q[axis]))
    if task.size(1 - axis):
        yield Slip(task.size(1 - axis), None, "The other coordinates are subtracted")
    for value in dict.fromkeys((max(abs(p[axis]), abs(q[axis])), abs(p[1 - axis]))):
        yield Slip(value, None, "A coordinate is given as the length", "copied")


@mistake(
    "Divides the change in x by the change in y",
    "The gradient is the change in y divided by the change in x: up over across.",
    prior=0.7,
    variants={"sign": 0.45},
    example=("Find the gradient of the line through (1, 2) and (3, 10)", "4", "1/4"),
)
def run_over_rise(task: Gradient) -> Iterator[Slip]:
    yield from task.gives(task.change(0) / task.change(1))
    yield from task.gives(-(task.change(0) / task.change(1)), "sign")


@mistake(
    "Gets the sign of a gradient wrong",
    "Subtract in the same order on the top and the bottom. A line that falls has a negative gradient.",
    prior=0.4,
    variants={"falling": 1.8},
    example=("Find the gradient of the line through (1, 10) and (3, 2)", "-4", "4"),
)
def sign_of_gradient(task: Gradient) -> Iterator[Slip]:
    wrong = task.change(1) / (num(task.p[0]) - task.q[0])
    yield from task.gives(wrong, "falling" * ((task.problem.value or 0) < 0))


@mistake(
    "Does not divide one change by the other for a gradient",
    "Find how much y changes and how much x changes, then divide the first by the second.",
    prior=0.35,
    variants={"one point": 0.6, "signs": 0.7, "across": 0.4},
    example=("Find the gradient of the line through (1, 2) and (3, 10)", "4", "8"),
)
def not_a_rate(task: Gradient) -> Iterator[Slip]:
    yield from task.gives(task.change(1))
    yield from task.gives(task.change(0), "across")
    yield from task.gives(task.change(0) * task.change(1), "across")
    yield from task.gives(num(task.q[1]) / task.q[0], "one point")
    if min(*task.p, *task.q) < 0:
        yield from task.gives(num(task.unsigned(1)) / task.unsigned(0), "signs")


@mistake(
    "Gives the intercept, or a term in x, as the gradient",
    "The gradient is just a number: how far the line goes up for each 1 across.",
    prior=0.3,
    example=("Find the gradient of the line through (0, 5) and (2, 11)", "3", "5"),
)
def not_the_gradient(task: Gradient) -> Iterator[Slip]:
    for x, y in task.p, task.q:
        if not x:
            yield Slip(y, None, "The intercept is given")
    if (m := task.problem.value) and m.denominator == 1 and task.problem.says("this line|graph"):
        yield Slip(Term.of(m, {"x": 1}).expr(), None, "The x is included")


@mistake(
    "Subtracts coordinates in the wrong order, or adds them",
    "Take the first point's coordinate from the second's. Subtracting a negative is adding.",
    prior=0.7,
    example=(
        "For the distance from (1, -2) to (4, 5), what is the second bracket?",
        "(7)^2",
        "(3)^2",
    ),
)
def wrong_change(task: SquaredChange) -> Iterator[Slip]:
    a, b = task.p[task.axis], task.q[task.axis]
    for value, how in (
        (a - b, f"{b} is taken from {a}"),
        (a + b, "They are added"),
        (-a - b, "Both are subtracted"),
    ):
        yield Slip(Op("()", (num(value),)) ** 2, None, how)
