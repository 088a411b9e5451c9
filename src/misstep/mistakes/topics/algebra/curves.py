"""Parabolas and circles: their equations, and the points that can be read from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, islice, product

from misstep import maths
from misstep.maths import Expr, Op, Place, Relation, Var, equivalent, num, root, walk
from misstep.maths.shapes import is_expanded
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.topics.algebra._algebra import (
    Pair,
    algebraic_key,
    equated,
    equations,
    expressions,
    figure,
    filled,
    key_values,
    points,
    zero_side,
)
from misstep.mistakes.topics.algebra._terms import node_at
from misstep.mistakes.topics.algebra.coordinates import Located
from misstep.mistakes.topics.algebra.quadratics import Quadratic, quadratics_in

_SQUARES = Var("x") ** 2 + Var("y") ** 2
_GRAPHED = "translat|transform|vector|graph|curve|point|vertex|co-?ordinate"


@dataclass(frozen=True)
class Vertex(Located):
    curve: Quadratic


@dataclass(frozen=True)
class Intercept(Located):
    """Where a parabola meets the y-axis."""

    curve: Quadratic


@dataclass(frozen=True)
class Symmetry(Checked):
    vertex: Vertex


@dataclass(frozen=True)
class CurveEquation(Checked):
    """An equation with brackets, to be written for a curve that is shown or described."""

    expr: Expr


@dataclass(frozen=True)
class Circle(Checked):
    """A circle about the origin. The key is its equation, or else its radius."""

    square: Fraction


@reader
def parabola(problem: Problem) -> Iterator[Task]:
    if not problem.says("curve|graph|parabola|turning|minimum|maximum|vertex|intercept|axis"):
        return
    for curve in islice(quadratics_in(problem), 1):
        x = -curve.b / (2 * curve.a)
        vertex = Vertex(problem, (x, curve.c - curve.a * x * x), curve)
        if problem.says("symmetry") and problem.value == x:
            yield Symmetry(problem, vertex)
        elif problem.says("turning|minimum|maximum|vertex"):
            yield from vertex.asked()
        elif problem.says(r"y[ -](?:axis|intercept)"):
            yield from Intercept(problem, (Fraction(0), curve.c), curve).asked()


def _sums(expr: Expr) -> list[Place]:
    """The places of its first few plus and minus signs."""
    return [at for at, node in walk(expr) if isinstance(node, Op) and node.op in ("+", "-")][:3]


@reader
def curve_equation(problem: Problem) -> Iterator[CurveEquation]:
    key = algebraic_key(problem) or zero_side(problem)
    if not key or not problem.says("curve|graph|parabola|solutions|roots"):
        return
    if problem.says(f"{NEGATED}|no real|one solution") or is_expanded(key):
        return
    # With fewer numbers than the key has signs, another choice of signs may fit the stem too.
    given = [number for number in problem.numbers if exact(number.expr) != 0]
    is_fixed = problem.says(r"\[picture") or len(given) >= len(_sums(key))
    if is_fixed and not any(equivalent(key, expr) for expr in expressions(problem)):
        yield CurveEquation(problem, key)


@reader
def circle(problem: Problem) -> Iterator[Circle]:
    match problem.answer:
        case Relation((left, right), ("=",)) if left == _SQUARES and (square := exact(right)):
            yield Circle(problem, square)
    for left, right in equations(problem) if problem.says("radius") else ():
        square = exact(right) if left == _SQUARES else None
        if square and problem.expr and equivalent(root(right), problem.expr):
            yield Circle(problem, square)


@mistake(
    "Gets a sign wrong when reading a turning point",
    "In (x + p)² + q the turning point is where the bracket is zero: x is -p, and y is q.",
    prior=0.5,
    variants={"x": 1.7},
    example=("Find the turning point of y = (x + 2)^2 - 7", "(-2, -7)", "(2, -7)"),
)
def signs_of_vertex(task: Vertex) -> Iterator[Slip]:
    x, y = task.at
    yield from task.gives(-x, y, "The number in the bracket is copied", "x")
    yield from task.gives(x, -y, "The sign of the last number is changed too")
    yield from task.gives(-x, -y, "The wrong sign is changed")
    if ")^2" not in task.problem.text:
        yield from task.gives(0, task.curve.c, "The y-intercept is given")


@mistake(
    "Does not substitute zero for x to find where a curve meets the y-axis",
    "On the y-axis x is 0. Put 0 in place of x and work out all of the equation.",
    prior=0.5,
    variants={"added": 0.9, "end": 1.4},
    example=("Where does y = (x - 2)(x - 5) cross the y-axis?", "(0, 10)", "(0, -7)"),
)
def wrong_intercept(task: Intercept) -> Iterator[Slip]:
    curve = task.curve
    yield from task.gives(0, -curve.c, "The sign is wrong")
    yield from task.gives(0, curve.b, "The coefficient of x is used", "added")
    if ")^2" in task.problem.text:
        y = curve.c - curve.b**2 / (4 * curve.a)
        yield from task.gives(0, y, "The number after the bracket is used", "end")


@mistake(
    "Gives the wrong line as a parabola's line of symmetry",
    "The line of symmetry is vertical and passes through the turning point, so it is x = a number.",
    prior=0.5,
    variants={"letter": 1.4},
    example=("Find the line of symmetry of the curve y = (x - 1)(x - 5)", "x = 3", "y = 3"),
)
def wrong_symmetry(task: Symmetry) -> Iterator[Slip]:
    x, y = task.vertex.at
    for letter, value, how, variant in (
        ("y", x, "The letters are swapped", "letter"),
        ("x", -x, "The sign is wrong", ""),
        ("y", y, "The height of the turning point is used", ""),
        ("x", task.vertex.curve.c, "The y-intercept is used", ""),
        ("y", task.vertex.curve.c, "The y-intercept is used", ""),
    ):
        yield Slip(Relation((Var(letter), figure(value, task.problem))), None, how, variant)


@mistake(
    "Copies the signs of coordinates into the equation of a curve",
    "A bracket is zero at the point that it describes, so its number has the opposite sign.",
    prior=0.6,
    variants={"all": 1.3},
    example=(
        "A parabola crosses the x-axis at 2 and 5. Find its equation.",
        "y = (x - 2)(x - 5)",
        "y = (x + 2)(x + 5)",
    ),
)
def signs_in_equation(task: CurveEquation) -> Iterator[Slip]:
    sums = _sums(task.expr)
    for flips in list(product((False, True), repeat=len(sums)))[1:]:
        wrong = task.expr
        for place in compress(sums, flips):
            if isinstance(node := node_at(wrong, place), Op):
                wrong = maths.replace(wrong, place, Op("+" if node.op == "-" else "-", node.args))
        if not equivalent(wrong, task.expr):
            slip = Slip(wrong, None, "The signs are not reversed correctly", "all" * all(flips))
            yield equated(slip, task.problem)


@mistake(
    "Confuses a circle's radius with its square",
    "In x² + y² = r², the number on the right is the radius squared.",
    prior=0.6,
    variants={"doubled": 0.9, "diameter": 0.4},
    example=(
        "Find the equation of the circle with centre the origin and radius 7",
        "x^2 + y^2 = 49",
        "x^2 + y^2 = 7",
    ),
)
def radius_squared(task: Circle) -> Iterator[Slip]:
    square = num(task.square)
    r = exact(root(square))
    if not isinstance(task.problem.answer, Relation) or task.problem.expr:
        yield Slip(square, None, "No square root is taken")
        yield Slip(None, square / 2, "", "doubled")
        yield Slip(None, 2 * root(square), "The diameter is found", "diameter")
    elif r:
        for wrong, how, variant in (
            (r, "not squared", ""),
            (2 * r, "doubled", "doubled"),
            (4 * r * r, "taken as the diameter", "diameter"),
        ):
            yield Slip(Relation((_SQUARES, num(wrong))), None, f"The radius is {how}", variant)


@dataclass(frozen=True)
class Shift(Checked):
    """The vector by which a change to f(x) moves its graph."""

    vector: Pair
    start: Pair
    """The point that is moved, or the origin if the key is the vector itself."""


@reader
def translation(problem: Problem) -> Iterator[Shift]:
    is_moved = problem.says(r"f\(x [-+]|f\(x\) [-+]") and problem.says(_GRAPHED)
    if is_moved and len(values := key_values(problem)) == 2:
        x, y = next(iter(points(problem)), (Fraction(0), Fraction(0)))
        yield Shift(problem, (values[0] - x, values[1] - y), (x, y))


@mistake(
    "Moves a graph along the wrong axis, or the wrong way",
    "A change inside the bracket moves the graph sideways, the opposite way. Outside, it moves up.",
    prior=0.75,
    example=("y = f(x) is translated to y = f(x + 6). Give the vector.", "(-6, 0)", "(6, 0)"),
)
def wrong_shift(task: Shift) -> Iterator[Slip]:
    x, y = task.vector
    for across, up in (-x, -y), (y, x), (-y, -x):
        wrong = filled(task.problem, task.start[0] + across, task.start[1] + up)
        yield Slip(wrong, None, f"The graph is moved {across} across and {up} up")
