"""The distance and the gradient between two points."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice

from misstep.maths import Expr, Op, lowest_terms, num, root, show
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.rules import last_resort
from misstep.mistakes.slips import gives_key
from misstep.mistakes.topics.algebra._algebra import Pair, points
from misstep.mistakes.topics.algebra._terms import Term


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
            is_exact = "√" in show(self.problem.answer) or is_tidy(self.problem.value, 0)
            answer = root(value) if is_exact and exact(root(value)) is None else None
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
    given = list(dict.fromkeys(points(problem)))
    tasks: list[Task] = []
    for p, q in combinations(given, 2):
        if problem.says("bracket") and problem.says("distance"):
            tasks += [SquaredChange(problem, p, q, axis) for axis in (0, 1)]
        elif problem.says(r"gradient|slope|value of m\b|rate of change|steep"):
            tasks.append(Gradient(problem, p, q))
        elif problem.says("distance|length|long|far|width|height|wide|apart|radius|diameter"):
            tasks += [Gap(problem, p, q, axis) for axis in (0, 1)] + [Distance(problem, p, q)]
    yield from islice((task for task in tasks if gives_key(task.solve() or 0, problem)), 1)


@last_resort
def pictured(problem: Problem) -> Iterator[Gradient]:
    """A gradient that can be known only from the key."""
    if problem.value and problem.says(r"(?:what is|find|estimate).{0,12} (?:gradient|slope) of"):
        run, rise = map(Fraction, (problem.value.denominator, problem.value.numerator))
        yield Gradient(problem, (Fraction(0), Fraction(0)), (run, rise))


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
    "Subtract in the same order above and below. A line that falls has a negative gradient.",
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
    if task.q not in points(task.problem):
        return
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
        if not x and (x, y) in points(task.problem):
            yield Slip(y, None, "The intercept is given")
    if (m := task.problem.value) and m.denominator == 1 and task.problem.says("this line|graph"):
        yield Slip(Term.of(m, {"x": 1}).expr(), None, "The x is included")


@mistake(
    "Gets a sign wrong when subtracting coordinates",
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
    # The other order is left out, since it has the same square.
    for value, how in (a + b, "They are added"), (-a - b, "Both are subtracted"):
        yield Slip(Op("()", (num(value),)) ** 2, None, how)
