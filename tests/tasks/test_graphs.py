import random
from fractions import Fraction

import pytest
import sympy

from misstep.maths import Relation, evaluate, num, parse, read_answer, substitute
from misstep.tasks.curve import Curve
from misstep.tasks.function import Function
from misstep.tasks.graph_moves import GraphMove, MoveGraph
from misstep.tasks.image import Image
from misstep.tasks.line import Line
from misstep.tasks.machine import Machine
from misstep.tasks.meaning import Meaning
from misstep.tasks.plane import X, Y, pair, point, rule_with
from misstep.tasks.segment import Segment
from misstep.tasks.sequence import Sequence

SIZES = [n for n in range(-9, 10) if n]


@pytest.fixture(params=range(12))
def draw(request):
    chance = random.Random(request.param)
    return lambda count: chance.sample(SIZES, count)


def number(task):
    done = task.solution
    return evaluate(num(done.calculation if done.answer is None else done.answer))


def exactly(place):
    return tuple(Fraction(n.p, n.q) for n in place)


def test_a_machine_run_backwards_gives_its_input(draw):
    a, b, c, start = draw(4)
    steps = (X * a, num(b) - X, X / c)
    out = Fraction(b - a * start, c)
    assert number(Machine(steps, (num(start),))) == out
    assert number(Machine(steps, (num(out),), backwards=True)) == start


def test_either_root_is_a_right_input_to_a_machine_that_squares():
    task = Machine((X**2,), (num(49),), backwards=True)
    verdicts = [task.check(read_answer(text)).status for text in ("7", "-7", "24.5")]
    assert verdicts == ["right", "right", "wrong"]


def test_a_sequence_goes_on_by_the_rule_that_made_it(draw):
    a, b, c = draw(3)
    for rule in (lambda n: a * n + b, lambda n: a * n * n + b * n + c, lambda n: a * 3**n):
        terms = tuple(Fraction(rule(n)) for n in range(1, 6))
        assert number(Sequence("term", Fraction(11), terms)) == rule(11)
        nth = Sequence("rule", terms=terms).solution.answer
        assert evaluate(substitute(nth, {"n": 8})) == rule(8)
    two = {"terms": (Fraction(2 * a + b), Fraction(7 * a + b)), "positions": (2, 7)}
    assert number(Sequence("position", Fraction(30 * a + b), family="linear", **two)) == 30


def test_a_sequence_with_no_pattern_or_a_term_too_far_is_not_solved():
    assert not Sequence("term", Fraction(5), tuple(map(Fraction, (1, 7, 2, 30)))).solution
    assert not Sequence("term", Fraction(10**9), (Fraction(2),), step=parse("x^2 + 1")).solution


@pytest.mark.parametrize("form", ["", "point", "general"])
def test_a_perpendicular_line_agrees_with_sympy(draw, form):
    x1, y1, x2, y2, x, y = draw(6)
    points = (point(x1, y1), point(x2, y2), point(x, y))
    task = Line("equation", points=points, related="perpendicular", form=form)
    wanted = sympy.Line((x1, y1), (x2, y2)).perpendicular_line((x, y))
    left, right = task.solution.answer.sides
    for place in map(exactly, wanted.points):
        assert evaluate(substitute(left - right, dict(zip("xy", place, strict=True)))) == 0
    assert task.check(Relation((left * 3, right * 3))).status == "right"
    assert task.check(Relation((left, right + 1))).status == "wrong"


def test_a_segment_agrees_with_sympy(draw):
    x1, y1, x2, y2 = draw(4)
    a, b, wanted = point(x1, y1), point(x2, y2), sympy.Segment((x1, y1), (x2, y2))
    middle = Segment("midpoint", a, b).solution.answer
    assert pair(middle) == exactly(wanted.midpoint)
    assert Segment("other_end", a, middle).solution.answer == b
    assert evaluate(Segment("distance", a, b).solution.calculation.args[0]) == wanted.length**2


def test_an_image_agrees_with_sympy(draw):
    x, y, p, q, k = draw(5)
    start, centre, own = point(x, y), point(p, q), sympy.Point(x, y)
    mirror = sympy.Line((0, q), (1, q + k))
    across = 2 * mirror.projection(own) - own
    assert Image(start, Relation((Y, rule_with("x", k, q)))).landing == exactly(across)
    turned = own.rotate(-sympy.pi / 2, (p, q))
    assert Image(start, turn=-90, centre=centre).landing == exactly(turned)
    scaled = own.scale(k, k, (p, q))
    assert Image(start, factor=Fraction(k), centre=centre).landing == exactly(scaled)


def test_a_parabola_crosses_and_turns_where_it_was_built_to(draw):
    a, p, q = draw(3)
    equation = Relation((Y, rule_with("x", a, -a * (p + q), a * p * q)))
    middle = Fraction(p + q, 2)
    assert Curve(equation, "vertex").vertex == (middle, a * (middle - p) * (middle - q))
    roots = Curve(equation, "roots", as_points=True)
    assert {pair(place) for place in roots.solution.answer.items} == {(p, 0), (q, 0)}
    assert roots.check(read_answer(f"x = {q} or x = {p}")).status == "right"
    assert Curve(equation, "x").check(read_answer(str(q))).status == "right"


def test_an_inverse_undoes_its_function(draw):
    a, b, c = draw(3)
    for rule in (rule_with("x", a, b) / c, rule_with("x", a, b) / rule_with("x", 1, 20)):
        inverse = Function({"f": rule}, parse("f^-1(x)")).solution.answer
        out = evaluate(substitute(rule, {"x": 13}))
        assert evaluate(substitute(inverse, {"x": out})) == 13
    rules = {"f": rule_with("x", a, b), "g": parse("x^2")}
    assert number(Function(rules, parse("f(g(3))"))) == 9 * a + b
    assert number(Function(rules, parse("g(x)"), (num(b), num(c)))) == b + c


def test_a_point_on_a_graph_moves_onto_the_new_graph(draw):
    sizes = iter(map(Fraction, draw(4)))
    moves = tuple(
        GraphMove(how, axis, next(sizes)) for how in ("shift", "stretch") for axis in "xy"
    )
    rule = MoveGraph(moves, rule=parse("x^3")).solution.answer
    x, y = pair(MoveGraph(moves, "point", follow=point(2, 8)).solution.answer)
    assert evaluate(substitute(rule, {"x": x})) == y


def test_a_meaning_that_happens_to_be_true_is_right():
    task = Meaning(parse("x + 9"), Fraction(1), "cost", "day")
    assert task.check(task.as_a("run", "").answer).status == "right"
    assert task.check(task.as_a("start", "").answer).status == "wrong"
    assert task.check(read_answer("The price of a ticket")).status == "unknown"
