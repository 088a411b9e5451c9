"""Mistakes with tables of values, and with the intercepts and vertices of curves."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import (
    Expr,
    Op,
    Point,
    Relation,
    Several,
    evaluate,
    lowest_terms,
    show,
    substitute,
    variables,
    walk,
)
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip, exact
from misstep.tasks.curve import Curve
from misstep.tasks.plane import X, Y, say
from misstep.tasks.solve import Solve
from misstep.tasks.terms import coefficients, is_sum, negated, terms_of

_EXPANDED = "Find the vertex of y = x^2 - 6x + 4."
_COMPLETED = "Find the turning point of y = (x - 2)^2 + 7."
_FACTORED = "Where does y = (x - 2)(x + 5) cross the x-axis?"


def _brackets(task: Curve) -> list[Fraction]:
    """The number in each bracket such as (x + 3)."""
    nodes = (n for _, n in walk(task.rule or Y) if isinstance(n, Op) and n.op == "()" and is_sum(n))
    return [sizes[1] for node in nodes if (sizes := coefficients(terms_of(node), "x", 1))]


def _is_completed(task: Curve) -> bool:
    return len(_brackets(task)) == 1 and "^" in show(task.equation)


def _opposite(value: Expr) -> Expr:
    return negated(value) if (size := exact(value)) is None else lowest_terms(-size)


@mistake(
    "Substitutes a value for the wrong letter",
    "Check whether you are given x or y, and put the number in place of that letter.",
    id="curves.wrong_letter",
    prior=0.5,
    variants={"y": 0.5},
    example=(
        "Here is a table of values for y = 4x + 2\nx | □\ny | 10\nWhat is the missing value?",
        "42",
    ),
)
def wrong_letter(task: Curve) -> Iterator[Outcome]:
    if task.asks in ("x", "y"):
        other = replace(task, asks="y" if task.asks == "x" else "x")
        if other.solution and other.one_answer:
            note = f"Puts {task.asks} = {show(task.at)}"
            variant = "y" * (task.asks == "y" and task.rule is not None)
            yield Slip(other.solution.answer, other.solution.calculation, note, variant)


@mistake(
    "Gives the x-coordinate of a vertex the wrong sign",
    "The vertex of (x - h)² + k is at x = h, and that of ax² + bx + c is at x = -b ÷ 2a.",
    id="curves.vertex_sign",
    prior=0.62,
    variants={"substituted": 0.9},
    example=(_COMPLETED, "(-2, 7)"),
)
def vertex_sign(task: Curve) -> Iterator[Outcome]:
    if task.is_about_vertex and task.parabola:
        (a, b, c), (h, k) = task.parabola, task.vertex
        yield task.turning_at(-h, k, f"Takes x = {say(-h)}")
        if not _is_completed(task):
            note = f"Takes x = {say(-h)}, and substitutes it"
            yield task.turning_at(-h, a * h * h - b * h + c, note, "substituted")


@mistake(
    "Gives the height of a vertex the wrong sign",
    "In (x - h)² + k the height is k, with its own sign. Check by substituting x.",
    id="curves.height_sign",
    prior=0.42,
    variants={"both": 0.9},
    example=(_COMPLETED, "(2, -7)"),
)
def height_sign(task: Curve) -> Iterator[Outcome]:
    if task.asks in ("vertex", "extreme"):
        h, k = task.vertex
        yield task.turning_at(h, -k, f"Takes y = {say(-k)}")
        yield task.turning_at(-h, -k, "Changes the signs of both coordinates", "both")


@mistake(
    "Confuses the two coordinates of a vertex",
    "The x-coordinate says where the graph turns, and the y-coordinate is its value there.",
    id="curves.swaps_vertex",
    prior=0.35,
    variants={"one": 1.5},
    example=(_COMPLETED, "(7, 2)"),
)
def swaps_vertex(task: Curve) -> Iterator[Outcome]:
    if task.is_about_vertex:
        h, k = task.vertex
        yield task.turning_at(k, h, "Swaps x and y", "one" * (task.asks in ("extreme", "turning")))


@mistake(
    "Does not halve in finding where a parabola turns",
    "The vertex is at x = -b ÷ 2a, halfway between any roots.",
    id="curves.does_not_halve",
    prior=0.4,
    example=(_EXPANDED, "(6, 4)"),
)
def does_not_halve(task: Curve) -> Iterator[Outcome]:
    if task.is_about_vertex and task.parabola and not _is_completed(task):
        a, b, c = task.parabola
        yield task.turning_at(-b / a, c, f"Takes x = -b ÷ a = {say(-b / a)}")


@mistake(
    "Takes the y-intercept for part of the vertex",
    "The constant term is the height at x = 0. Find where the graph turns, and substitute that.",
    id="curves.intercept_for_vertex",
    prior=0.38,
    example=(_EXPANDED, "(3, 4)"),
)
def intercept_for_vertex(task: Curve) -> Iterator[Outcome]:
    if task.is_about_vertex and task.parabola and not _is_completed(task):
        c = task.parabola[2]
        x = task.vertex[0] if task.asks == "vertex" else c
        yield task.turning_at(x, c, f"Uses the constant term, {say(c)}")
        if task.asks == "vertex":
            yield task.turning_at(Fraction(0), c, "Gives the y-intercept", "point")


@mistake(
    "Writes a vertical line of symmetry as y = a",
    "The line of symmetry is vertical, so its equation fixes x.",
    id="curves.level_axis",
    prior=0.55,
    variants={"height": 0.7},
    example=("Find the axis of symmetry of y = x^2 - 6x + 4.", "y = 3"),
)
def level_axis(task: Curve) -> Iterator[Outcome]:
    if task.asks == "axis":
        for size, variant in zip(task.vertex, ("", "height"), strict=True):
            yield Slip(Relation((Y, lowest_terms(size))), None, f"Fixes y at {say(size)}", variant)


@mistake(
    "Gives the roots of a curve the wrong signs",
    "A bracket such as (x + 3) is zero when x = -3. Check each root by substituting it.",
    id="curves.root_signs",
    prior=0.62,
    variants={"one": 0.55},
    example=(_FACTORED, "(5, 0) and (-2, 0)"),
)
def root_signs(task: Curve) -> Iterator[Outcome]:
    if task.asks == "roots":
        yield task.crossing([*map(_opposite, task.found)], "Changes the sign of each root")
        if len(task.found) == 1:
            yield task.crossing([_opposite(task.found[0]), *task.found], "Takes both signs", "one")
        elif len(task.found) == 2:
            low, high = task.found
            for roots in ([_opposite(low), high], [low, _opposite(high)]):
                if roots[0] != roots[1]:
                    yield task.crossing(roots, "Changes the sign of one root", "one")


@mistake(
    "Confuses where a curve crosses the x-axis with where it crosses the y-axis",
    "On the y-axis x = 0, and on the x-axis y = 0.",
    id="curves.other_axis",
    prior=0.45,
    example=(_FACTORED, "(0, -10)"),
)
def other_axis(task: Curve) -> Iterator[Outcome]:
    if task.asks in ("intercept", "roots") and task.solution:
        other = replace(task, asks="roots" if task.asks == "intercept" else "intercept")
        if other.solution and all(exact(value) is not None for value in other.found):
            yield Slip(other.solution.answer, note=other.solution.note)
        own = task.solution.answer
        places = [
            p for p in (own.items if isinstance(own, Several) else [own]) if isinstance(p, Point)
        ]
        if swapped := tuple(Point(place.coords[::-1]) for place in places):
            answer = Several(swapped, "and") if len(swapped) > 1 else swapped[0]
            yield Slip(answer, note="Writes the coordinates the other way round", variant="swapped")


@mistake(
    "Reads the wrong point from a graph to solve an equation",
    "The solutions are the x-coordinates at which the graph reaches the height in the equation.",
    id="curves.reads_another_point",
    prior=0.6,
    variants={"vertex": 0.7, "roots": 1.2},
    example=("Use the graph to solve x^2 - 4x - 5 = 0", "x = -1, x = 5", "x = -5"),
)
def reads_another_point(task: Solve) -> Iterator[Outcome]:
    if task.graphed and task.is_equation and not variables(task.relation.sides[1]):
        rule, level = task.relation.sides
        graph = Curve(Relation((Y, substitute(rule, {task.letter: X}))), "intercept")
        places = {"": ("the y-intercept", [lowest_terms(evaluate(graph.found[0]))])}
        if exact(level):
            places["roots"] = ("the x-axis", replace(graph, asks="roots").found)
        if graph.parabola:
            places["vertex"] = ("the turning point", [*map(lowest_terms, graph.vertex)])
        for variant, (where, values) in places.items():
            if values and (done := task.from_roots(values, f"Reads the graph at {where}")):
                yield Slip(done.answer, done.calculation, done.note, variant)


@mistake(
    "Reads a y-intercept from an equation without putting x = 0",
    "Put x = 0 into the whole equation, and work it out with care over signs.",
    id="curves.reads_off_intercept",
    prior=0.48,
    variants={"coefficient": 0.6},
    example=("Where does y = (x - 2)^2 + 7 cross the y-axis?", "(0, 7)"),
)
def reads_off_intercept(task: Curve) -> Iterator[Outcome]:
    if task.asks == "intercept" and task.parabola:
        _, b, c = task.parabola
        wrong = {"sign": (-c, "Changes the sign of the constant")}
        if _is_completed(task):
            wrong[""] = (task.vertex[1], "Takes the number after the bracket")
        elif numbers := _brackets(task):
            wrong["adds"] = (sum(numbers, Fraction(0)), "Adds the numbers in the brackets")
        else:
            wrong["coefficient"] = (b, "Takes the coefficient of x")
        for variant, (size, note) in wrong.items():
            yield task.crossing([lowest_terms(size)], note, variant)
