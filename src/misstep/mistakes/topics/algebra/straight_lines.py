"""Finding the equation of a straight line."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Relation, Var, lowest_terms, show, variables
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.topics.algebra._algebra import equations, points
from misstep.mistakes.topics.algebra._terms import coefficients, like_key, polynomial
from misstep.mistakes.topics.algebra.simultaneous import Linear, linear

_X, _Y = Var("x"), Var("y")
_NAMES_A_LINE = r"^(?!.*symmetry).*(?:equation of|which .*line|name)"
_LINE = r"\blines?\b|gradient|slope|intercept|graph|axis|axes|table|parallel|perpendicular"


@dataclass(frozen=True)
class Given:
    """A line as the stem writes it."""

    left: Expr
    right: Expr
    form: Linear

    @property
    def m(self) -> Fraction:
        return -self.form.a / self.form.b

    @property
    def c(self) -> Fraction:
        return self.form.c / self.form.b

    @property
    def apparent(self) -> tuple[Fraction, Fraction]:
        """The numbers that look like m and c before the equation is rearranged."""
        a, _, c = self.form
        return -a if "x" in variables(self.right) else a, c if variables(self.left) else -c


def lines_in(problem: Problem) -> list[Given]:
    forms = ((a, b, linear(a, b, ["x", "y"])) for a, b in equations(problem))
    return [Given(a, b, form) for a, b, form in forms if form and form.a and form.b]


@dataclass(frozen=True)
class LineEquation(Checked):
    """y = mx + c is to be found, perhaps from another line or from a point."""

    m: Fraction
    c: Fraction
    relative: Fraction | None
    """The gradient of the line that it is parallel or perpendicular to."""

    @property
    def is_open(self) -> bool:
        """Whether any line with the right gradient would do."""
        return not points(self.problem) and not self.problem.says(
            r"intercept|cross|cut|picture|origin|\|"
        )

    def also_fits(self, m: Fraction | int, c: Fraction | int) -> bool:
        """Whether that line is right too, where the stem fixes only a gradient or only a point."""
        given = points(self.problem)
        if self.relative is None and not self.problem.says(r"gradient|slope|picture|\|"):
            return all(m * x + c == y for x, y in given) if given else c == self.c
        return m == self.m and (c == self.c or self.is_open)

    def gives(
        self, m: Fraction | int, c: Fraction | int, how: str, variant: str = ""
    ) -> Iterator[Slip]:
        if m and not self.also_fits(m, c):
            yield Slip(like_key(polynomial("x", m, c), self.problem), None, how, variant)

    def sloping(self, m: Fraction, how: str, variant: str = "") -> Iterator[Slip]:
        """With the wrong gradient, through the point if one is given."""
        x, y = points(self.problem)[0] if len(points(self.problem)) == 1 else (0, self.c)
        yield from self.gives(m, y - m * x, how, variant)

    @property
    def kind(self) -> str:
        return "LineEquation" + ".related" * (self.relative is not None)


@dataclass(frozen=True)
class AxisParallel(Checked):
    letter: str
    value: Fraction


@reader
def line(problem: Problem) -> Iterator[Task]:
    match problem.answer:
        case Relation((Var("x" | "y" as letter), side), ("=",)) if is_about_lines(problem):
            if letter == "y" and (sizes := coefficients(side, "x", 1)) and sizes[0]:
                m, c = sizes
                related = [k for k in related_gradients(problem) if m in (k, -1 / k)]
                if related or not (lines_in(problem) or problem.judge.open_ended):
                    yield LineEquation(problem, m, c, next(iter(related), None))
            elif (value := exact(side)) is not None and problem.says(_NAMES_A_LINE):
                yield AxisParallel(problem, letter, value)


def is_about_lines(problem: Problem) -> bool:
    return bool(problem.says(_LINE)) and not problem.says(NEGATED)


def related_gradients(problem: Problem) -> list[Fraction]:
    """The gradients that a line might be parallel or perpendicular to."""
    if not problem.says("parallel|perpendicular"):
        return []
    stated = [value for number in problem.numbers[:3] if (value := exact(number.expr))]
    return [line.m for line in lines_in(problem)] or stated


@mistake(
    "Swaps the gradient and the intercept in the equation of a line",
    "In y = mx + c, the gradient m multiplies x, and c is where the line crosses the y-axis.",
    prior=0.6,
    example=(
        "A line has gradient 4 and crosses the y-axis at 7. Find its equation.",
        "y = 4x + 7",
        "y = 7x + 4",
    ),
)
def swaps_m_and_c(task: LineEquation) -> Iterator[Slip]:
    if task.relative is None:
        yield from task.gives(task.c, task.m, "The gradient and the intercept change places")
        if len(points(task.problem)) < 2:
            yield from task.gives(1, task.m, "The gradient is used as the intercept")
    elif task.is_open and (given := lines_in(task.problem)):
        yield from task.gives(given[0].c, given[0].m, "The two numbers change places")
        yield from task.gives(task.c, given[0].c, "The intercept is matched, not the gradient")


@mistake(
    "Gives the gradient of a line the wrong sign, or turns it upside down",
    "Gradient is up ÷ across. Parallel lines share it, and perpendicular ones multiply to -1.",
    prior=0.4,
    variants={"related": 1.6, "both": 0.5},
    example=("Which line is perpendicular to y = 2x + 1?", "y = -(1/2)x + 3", "y = -2x + 3"),
)
def wrong_gradient(task: LineEquation) -> Iterator[Slip]:
    related = "related" * (task.relative is not None)
    yield from task.sloping(-task.m, "The gradient has the wrong sign", related)
    yield from task.sloping(1 / task.m, "The gradient is upside down", related)
    for given in lines_in(task.problem)[:1] if task.is_open else ():
        yield from task.gives(-task.m, given.c, "The intercept is matched, and the sign changed")
    yield from task.sloping(
        -1 / task.m, "The gradient is upside down and its sign is wrong", related or "both"
    )


@mistake(
    "Takes the wrong number as the intercept of a line",
    "The intercept is the value of y when x is 0. Substitute a point on the line to find it.",
    prior=0.35,
    variants={"point": 1.7, "none": 0.6, "x-axis": 0.6},
    example=(
        "A line with gradient 3 passes through (2, 11). Find its equation.",
        "y = 3x + 5",
        "y = 3x + 11",
    ),
)
def wrong_intercept(task: LineEquation) -> Iterator[Slip]:
    m, c = task.m, task.c
    for x, y in points(task.problem)[:1]:
        yield from task.gives(m, y, "The point's y-coordinate is used as the intercept", "point")
        yield from task.gives(m, y + m * x, f"{m * x} is added to {y}, not subtracted")
    yield from task.gives(m, -c, "The intercept has the wrong sign")
    yield from task.gives(m, 0, "The intercept is left out", "none")
    if (c / m).denominator == 1:
        yield from task.gives(m, -c / m, "The crossing on the x-axis is used", "x-axis")


@mistake(
    "Confuses the equations of horizontal and vertical lines",
    "Along a horizontal line y stays the same. Along a vertical line x stays the same.",
    prior=0.85,
    variants={"multiple": 0.65, "other multiple": 0.5},
    example=("What is the equation of the horizontal line through (2, 6)?", "y = 6", "x = 6"),
)
def wrong_axis(task: AxisParallel) -> Iterator[Slip]:
    other = _Y if task.letter == "x" else _X
    value = lowest_terms(task.value)
    if task.problem.says("parallel|perpendicular"):
        for left, right in equations(task.problem)[:1]:
            if isinstance(left, Var) and (k := exact(right)):
                yield Slip(Relation((other, right)), None, "The wrong letter is fixed")
                for wrong in (-k, 1 / k, -1 / k) if left == other else (task.value,):
                    yield Slip(
                        Relation((other, lowest_terms(wrong))), None, "The wrong letter is fixed"
                    )
        return
    yield Slip(Relation((other, value)), None, "The letters are swapped")
    for x, y in points(task.problem) if len(points(task.problem)) == 1 else ():
        size = lowest_terms(y if other == _Y else x)
        yield Slip(Relation((other, size)), None, "The other line through the point is given")
    if task.value:
        for left, right, variant in (_Y, _X, "multiple"), (_X, _Y, "other multiple"):
            wrong_line = Relation(
                (left, like_key(polynomial(right.name, task.value, 0), task.problem))
            )
            yield Slip(wrong_line, None, f"{show(value)} is used as a gradient", variant)
