from fractions import Fraction
from random import Random

import pytest
import sympy

from misstep.maths import Relation, Several, Var, approximate, evaluate, parse, read_answer, show
from misstep.maths.solving import holds
from misstep.tasks import solution_sets as sets
from misstep.tasks.balance import Line, working
from misstep.tasks.solve import Solve
from misstep.tasks.system import Parameter, System

x = sympy.Symbol("x")


def numbers(seed, count):
    random = Random(seed)
    return [random.choice([-9, -6, -4, -3, -2, 2, 3, 4, 5, 8]) for _ in range(count)]


def solved(text, **fields):
    return show(Solve(read_answer(text), **fields).solution.answer)


@pytest.mark.parametrize("seed", range(25))
def test_equations_have_the_solutions_that_sympy_finds(seed):
    a, b, c, d = numbers(seed, 4)
    for text, difference in [
        (f"({a})(x + ({b})) = ({c})x + ({d})", a * (x + b) - c * x - d),
        (f"(x + ({a}))/({b}) - ({c}) = x/({d})", (x + a) / b - c - x / d),
        (f"({a})x^2 + ({b})x = {c}", a * x**2 + b * x - c),
        (f"({a})/(x + ({b})) = ({c})/x", a / (x + b) - c / x),
    ]:
        roots = Solve(read_answer(text)).roots
        if sympy.expand(difference) == 0:
            assert roots is None
        else:
            wanted = sorted(float(root) for root in sympy.solve(difference) if root.is_real)
            assert [approximate(root) for root in roots] == pytest.approx(wanted)


@pytest.mark.parametrize("seed", range(25))
def test_every_line_of_the_working_is_true(seed):
    a, b, c, d = numbers(seed, 4)
    for text in (
        f"({a})(x + ({b})) - x = ({c})x + ({d})",
        f"({a})x/({b}) + ({c}) = {d}",
        f"({a}) - (x + ({b}))/7 = ({c})x",
        f"({a})/x + 1 = {d}",
    ):
        task = Solve(read_answer(text))
        moves, end = working(Line(*task.relation.sides, "x"))
        for root in task.roots or ():
            assert end.left == Var("x")
            for line in [*(line for line, _ in moves), end]:
                assert holds(line.relation, {"x": evaluate(root)})


@pytest.mark.parametrize("seed", range(25))
def test_an_inequality_holds_just_where_its_solution_does(seed):
    a, b, c, d = numbers(seed, 4)
    sign = "<>≤≥"[seed % 4]
    for text in (
        f"({a})x + ({b}) {sign} ({c})x + ({d})",
        f"(x + ({a}))(({b})x + ({c})) {sign} 0",
        f"{-abs(a)} < ({b})x + ({c}) ≤ {abs(d)}",
        f"(x + 1)/(x + ({a})) {sign} 0",
    ):
        relation = read_answer(text)
        answer = Solve(relation).solution.answer
        spans = answer.items if isinstance(answer, Several) else [answer]
        for at in (Fraction(n, 2) for n in range(-25, 26) if n != -2 * a):
            found = any(isinstance(span, Relation) and holds(span, {"x": at}) for span in spans)
            assert (found or answer == sets.ALL) == holds(relation, {"x": at})


@pytest.mark.parametrize("seed", range(25))
def test_a_rearranged_formula_gives_the_letter_back(seed):
    a, b, c, value = (Fraction(abs(n)) + 1 for n in numbers(seed, 4))
    for text in "ax + b", "a(x - b)/c", "(x + a)/(x + b + c)", "a - x/b", "ax^2", "√(x + a)":
        known = {"a": a, "b": b, "c": c}
        y = approximate(parse(text), known | {"x": value})
        (root,) = Solve(read_answer(f"y = {text}"), "x").roots
        if a != b + c:
            assert approximate(root, known | {"y": y}) == pytest.approx(value)


@pytest.mark.parametrize("seed", range(25))
def test_a_system_is_solved_as_sympy_solves_it(seed):
    size = 2 + seed % 2
    sizes = [n % 5 - 2 or 1 for n in numbers(seed, size * (size + 1))]
    rows = [sizes[at::size] for at in range(size)]
    texts = [
        " + ".join(f"({n}){v}" for n, v in zip(row, "xyz"[:size], strict=False)) + f" = {row[-1]}"
        for row in rows
    ]
    points = System(tuple(map(read_answer, texts))).points
    wanted = list(sympy.linsolve(sympy.Matrix(rows), *sympy.symbols("x y z")[:size]))
    if not wanted or wanted[0].free_symbols:
        assert points == (sets.ENDLESS if wanted else sets.NONE)
    else:
        assert points == [list(wanted[0])]


def test_a_root_that_breaks_the_equation_is_no_solution():
    assert solved("x/(x - 2) = 2/(x - 2)") == "No solution"
    assert solved("√x = -3") == "No solution"
    assert solved("x^4 = 16") == "x = -2 or x = 2"


def test_what_is_asked_is_picked_from_the_solutions():
    assert solved("x^2 = 3x + 10", asks="positive") == "x = 5"
    assert solved("-3 < 2x ≤ 4", asks="integers") == "-1, 0, 1, 2"
    assert Solve(read_answer("2x < 8"), asks="greatest").solution.answer == 3
    assert Solve(read_answer("2x < 8"), asks="least").solution is None
    assert evaluate(Solve(read_answer("3x + 2 = 14"), then=parse("6x")).solution.calculation) == 24


@pytest.mark.parametrize(
    ("equations", "solutions", "answer"),
    [
        (["kx + 3 = 5x + 1"], "none", "k = 5"),
        (["2(3x + k) = 6x + 8"], "endless", "k = 4"),
        (["x^2 + kx + 9 = 0"], "one", "k = -6 or k = 6"),
        (["kx + 2y = 1", "3x + y = 4"], "none", "k = 6"),
        (["kx + 2y = 8", "3x + y = 4"], "none", None),
    ],
)
def test_a_constant_gives_so_many_solutions(equations, solutions, answer):
    found = Parameter(tuple(map(read_answer, equations)), "k", solutions).solution
    assert (found and show(found.answer)) == answer
