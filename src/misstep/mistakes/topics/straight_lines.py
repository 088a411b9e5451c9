"""Straight lines: their equations, gradients and intercepts, and lines parallel or at right angles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Relation, Var, lowest_terms, show, variables
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics._algebra import (
    Pair,
    algebraic_key,
    equations,
    filled,
    key_values,
    pair_of,
    points,
)
from misstep.mistakes.topics._givens import NEGATED, Checked
from misstep.mistakes.topics._terms import coefficients, like_key, polynomial, row
from misstep.mistakes.topics.coordinates import Located
from misstep.mistakes.topics.sequences import tables
from misstep.mistakes.topics.simultaneous import Linear, linear

_X, _Y = Var("x"), Var("y")
_LINE = r"\blines?\b|gradient|slope|intercept|graph|axis|axes|table"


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
        return self.relative is not None and not points(self.problem)

    def gives(
        self, m: Fraction | int, c: Fraction | int, how: str, variant: str = ""
    ) -> Iterator[Slip]:
        if m and (m != self.m or (c != self.c and not self.is_open)):
            yield Slip(like_key(polynomial("x", m, c), self.problem), None, how, variant)

    def sloping(self, m: Fraction, how: str, variant: str = "") -> Iterator[Slip]:
        """With the wrong gradient, through the point if one is given."""
        x, y = points(self.problem)[0] if len(points(self.problem)) == 1 else (0, self.c)
        yield from self.gives(m, y - m * x, how, variant)

    @property
    def kind(self) -> str:
        return "LineEquation" + ".related" * (self.relative is not None)


@dataclass(frozen=True)
class TableRule(Checked):
    """A rule in one letter that turns each input of a table into its output."""

    letter: str
    pairs: Sequence[Pair]

    def gives(
        self, m: Fraction | int, c: Fraction | int, how: str, variant: str = ""
    ) -> Iterator[Slip]:
        if m and m.denominator == 1 and any(m * x + c != y for x, y in self.pairs):
            yield Slip(row(polynomial(self.letter, m, c)), None, how, variant)


@reader
def table_rule(problem: Problem) -> Iterator[TableRule]:
    if (key := algebraic_key(problem)) and (sizes := coefficients(key, min(variables(key)), 1)):
        for pairs in tables(problem):
            if all(sizes[0] * x + sizes[1] == y for x, y in pairs):
                yield TableRule(problem, min(variables(key)), pairs)


@dataclass(frozen=True)
class AxisParallel(Checked):
    letter: str
    value: Fraction


@dataclass(frozen=True)
class Feature(Checked):
    """The gradient (`m`), the intercept (`c`), or both, of a line whose equation is given."""

    line: Given
    wanted: str

    def gives(self, m: Fraction, c: Fraction, how: str, variant: str = "") -> Iterator[Slip]:
        values = [{"m": m, "c": c, "0": Fraction(0)}[name] for name in self.wanted]
        if values != key_values(self.problem):
            yield Slip(filled(self.problem, *values), None, how, variant)


@dataclass(frozen=True)
class RelatedGradient(Task):
    given: Fraction
    is_perpendicular: bool

    def solve(self) -> Fraction:
        return -1 / self.given if self.is_perpendicular else self.given


@dataclass(frozen=True)
class Crossing(Located):
    """Where a line meets an axis."""

    line: Given


@reader
def line(problem: Problem) -> Iterator[Task]:
    if not problem.says(_LINE + "|parallel|perpendicular") or problem.says(NEGATED):
        return
    given = lines_in(problem)
    gradients = [line.m for line in given] or [
        v for n in problem.numbers[:3] if (v := exact(n.expr))
    ]
    is_related = bool(problem.says("parallel|perpendicular"))
    match problem.answer:
        case Relation((Var("x" | "y" as letter), side), ("=",)):
            if letter == "y" and (sizes := coefficients(side, "x", 1)) and sizes[0]:
                related = [m for m in gradients if is_related and sizes[0] in (m, -1 / m)]
                if related or not (given or problem.judge.open_ended):
                    yield LineEquation(problem, sizes[0], sizes[1], next(iter(related), None))
            elif (
                (value := exact(side)) is not None
                and problem.says(r"equation of|which .*line|name")
                and not problem.says("symmetry")
            ):
                yield AxisParallel(problem, letter, value)
    if is_related and problem.says("gradient|slope"):
        for m in gradients[:2]:
            yield RelatedGradient(problem, m, bool(problem.says("perpendicular")))
    elif given and not is_related:
        yield from _features(problem, given[0])


def _features(problem: Problem, given: Given) -> Iterator[Task]:
    has_m, has_c = (
        problem.says(r"gradient|slope|of m\b"),
        problem.says(r"intercept|cross|cut|meet|of c\b"),
    )
    if pair := pair_of(problem.answer):
        if has_c and pair in ((0, given.c), (given.form.c / given.form.a, 0)):
            yield Crossing(problem, pair, given)
        return
    numbers = {"m": given.m, "c": given.c, "0": Fraction(0)}
    for wanted in ["mc", "cm", "m0c", "m"] * bool(has_m) + ["c"] * bool(has_c):
        if [numbers[name] for name in wanted] == key_values(problem):
            yield Feature(problem, given, wanted)
            return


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
        if len(points(task.problem)) == 1 and task.c:
            yield from task.gives(1, task.m, "The gradient is used as the intercept")
    elif task.is_open and (given := lines_in(task.problem)):
        yield from task.gives(given[0].c, given[0].m, "The two numbers change places")
        yield from task.gives(task.c, given[0].c, "The intercept is matched, not the gradient")


@mistake(
    "Gives the gradient of a line the wrong sign, or turns it upside down",
    "Parallel lines share a gradient. Perpendicular gradients multiply to -1. Gradient is up ÷ across.",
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
    "On a horizontal line y stays the same, so it is y = a number. A vertical line is x = a number.",
    prior=0.85,
    variants={"multiple": 0.65, "other multiple": 0.5},
    example=("What is the equation of the horizontal line through (2, 6)?", "y = 6", "x = 6"),
)
def wrong_axis(task: AxisParallel) -> Iterator[Slip]:
    own, other = (_X, _Y) if task.letter == "x" else (_Y, _X)
    value = lowest_terms(task.value)
    if task.problem.says("parallel|perpendicular"):
        for left, right in equations(task.problem)[:1]:
            if isinstance(left, Var) and (k := exact(right)):
                for wrong in -k, 1 / k, -1 / k:
                    yield Slip(
                        Relation((other, lowest_terms(wrong))), None, "Only the number is changed"
                    )
        return
    yield Slip(Relation((other, value)), None, "The letters are swapped")
    if task.value:
        for left, right, variant in (_Y, _X, "multiple"), (_X, _Y, "other multiple"):
            wrong_line = Relation(
                (left, like_key(polynomial(right.name, task.value, 0), task.problem))
            )
            yield Slip(wrong_line, None, f"{show(value)} is used as a gradient", variant)


@mistake(
    "Reads the gradient or the intercept without rearranging",
    "Rearrange the equation into y = mx + c before you read off m and c.",
    prior=0.7,
    variants={"undivided": 0.8, "sign": 0.8, "inverted": 0.35},
    example=("What is the gradient of the line 2y = 6x + 8?", "3", "6"),
)
def not_rearranged(task: Feature) -> Iterator[Slip]:
    line, b = task.line, task.line.form.b
    if line.left != _Y:
        m, c = line.apparent
        yield from task.gives(m, c, "The numbers are read as they stand")
        yield from task.gives(
            line.m * abs(b), line.c * abs(b), f"Nothing is divided by {abs(b)}", "undivided"
        )
        yield from task.gives(
            -line.m * abs(b), line.c * abs(b), "A sign is lost and nothing is divided", "inverted"
        )
        yield from task.gives(1 / line.m, line.c, "The division is the wrong way round", "inverted")


@mistake(
    "Confuses the gradient with the intercept, or drops a sign",
    "The gradient is the number that multiplies x, with its sign. The intercept is the other number.",
    prior=0.65,
    variants={"sign": 0.9, "positive": 0.35, "with x": 0.6},
    example=("What is the gradient of the line y = 9 - 4x?", "-4", "9"),
)
def misreads_equation(task: Feature) -> Iterator[Slip]:
    m, c = task.line.m, task.line.c
    yield from task.gives(c, m, "The gradient and the intercept are swapped")
    yield from task.gives(
        -m,
        c,
        "The gradient's sign is changed",
        "sign" if m < 0 or task.line.left != _Y else "positive",
    )
    yield from task.gives(m, -c, "The intercept's sign is changed", "sign" if c < 0 else "positive")
    if len(task.wanted) == 1:
        yield from task.gives(-c, -m, "The wrong number is taken, with the wrong sign", "positive")
    if task.wanted == "m" and abs(m) == 1:
        yield Slip(0, None, "With no number in front of x, the gradient is taken as 0")
    if task.wanted == "m":
        yield Slip(
            like_key(polynomial("x", m, 0), task.problem), None, "The x is included", "with x"
        )


@mistake(
    "Uses the wrong rule for the gradient of a parallel or perpendicular line",
    "Parallel lines have equal gradients. For a perpendicular line, use the negative reciprocal.",
    prior=0.7,
    example=("A line has gradient 4. What is the gradient of a perpendicular line?", "-1/4", "1/4"),
)
def wrong_relation(task: RelatedGradient) -> Iterator[Slip]:
    m = task.given
    for wrong, how in (
        (m, "kept"),
        (-m, "negated"),
        (1 / m, "inverted"),
        (-1 / m, "negated and inverted"),
    ):
        yield Slip(lowest_terms(wrong), None, f"The gradient {m} is {how}")


@mistake(
    "Uses the wrong number, or the wrong axis, for where a line crosses an axis",
    "On the y-axis x is 0, and on the x-axis y is 0. Substitute the 0 and solve.",
    prior=0.45,
    variants={"swapped": 1.4},
    example=("Where does y = 2x - 8 cross the x-axis?", "(4, 0)", "(-8, 0)"),
)
def wrong_crossing(task: Crossing) -> Iterator[Slip]:
    line, (x, y) = task.line, task.at
    yield from task.gives(y, x, "The coordinates are swapped", "swapped")
    yield from task.gives(-x, -y, "A sign is lost")
    for value in dict.fromkeys((line.apparent[1], line.m if y else line.c)):
        yield from task.gives(
            *((0, value) if y else (value, 0)), f"{value} is read from the equation"
        )
    yield from task.gives(*((-line.c / line.m, 0) if y else (0, line.c)), "The other axis is used")


@mistake(
    "Finds a rule from only one row or one column of a table",
    "The rule must turn every input into its output. Test it on all of the pairs.",
    prior=0.6,
    variants={"outputs": 0.7},
    example=("Inputs 1, 2, 3 give outputs 4, 8, 12. Find the rule.", "y = 4x", "y = x + 3"),
)
def fits_part_of_table(task: TableRule) -> Iterator[Slip]:
    (x, y), (_, after) = task.pairs[:2]
    yield from task.gives(1, y - x, f"Only {x} and {y} are tried")
    yield from task.gives(1, after - y, "The step between the outputs is added", "outputs")
    if x:
        yield from task.gives(y / x, 0, f"Only {x} and {y} are tried")
