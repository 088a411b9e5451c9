from fractions import Fraction
from random import Random

import pytest

from misstep.engine.erring import attempts
from misstep.engine.guarding import Faults
from misstep.maths import Relation, approximate, branches, parse, read_answer
from misstep.maths.solving import holds, relations
from misstep.tasks.elimination import Elimination
from misstep.tasks.express import Express
from misstep.tasks.next_line import NextLine
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.solution_sets import value
from misstep.tasks.solve import Solve
from misstep.tasks.system import Parameter, System


def numbers(seed, count):
    random = Random(seed)
    return [random.choice([-7, -5, -3, -2, 2, 3, 4, 6]) for _ in range(count)]


@pytest.mark.parametrize("seed", range(15))
def test_a_next_line_is_right_just_when_the_solution_still_fits_it(seed):
    a, b, x = numbers(seed, 3)
    task = NextLine(read_answer(f"({a})(x + ({b})) = {a * (x + b)}"))
    lines = [task.solution.answer, *(one.slip.answer for one in attempts(task, Faults()))]
    assert len(lines) > 3
    for line in lines:
        assert (task.check(line).status == "right") == holds(line, {"x": Fraction(x)})


@pytest.mark.parametrize("seed", range(15))
def test_the_quadratic_formula_gives_the_roots_it_was_built_from(seed):
    a, p, q = numbers(seed, 3)
    task = NextLine(read_answer(f"({a})x^2 + ({-a * (p + q)})x + ({a * p * q}) = 0"), "formula")
    assert {round(approximate(root), 6) for root in branches(task.solution.answer)} == {p, q}


@pytest.mark.parametrize("seed", range(15))
def test_combining_equations_keeps_their_solution(seed):
    a, b, c, d, x, y = numbers(seed, 6)
    pair = tuple(read_answer(f"({m})x + ({n})y = {m * x + n * y}") for m, n in ((a, b), (c, d)))
    for asks in "sum", "difference", "scaled":
        lines = relations(Elimination(pair, asks, "y").solution.answer)
        assert all(holds(line, {"x": Fraction(x), "y": Fraction(y)}) for line in lines)
    choice = Elimination(lines, "choice", "y").solution.answer.text
    assert choice == ("subtract" if b * d > 0 else "add")


def test_any_way_of_saying_the_same_expresses_the_words():
    task = Express(parse("2n + 3"), ">", parse("9"), unnamed=True)
    assert task.check(read_answer("9 < 3 + 2k")).status == "right"
    assert task.check(read_answer("9 > 3 + 2k")) is None
    assert Express(parse("5w"), conventional=True).check(read_answer("w × 5")).status == "wrong"


def tree(random, depth):
    if not depth or random.random() < 0.15:
        return parse(random.choice(["x", "x", "y", "0", "1", "2", "3", "0.5", "12"]))
    a, b = tree(random, depth - 1), tree(random, depth - 1)
    return random.choice([a + b, a - b, a * b, a / b, -a, a**2, a**b, a + b, a * b])


@pytest.mark.parametrize("seed", range(40))
def test_any_tree_is_solved_truly_or_not_at_all(seed):
    random = Random(seed)
    one, other = (Relation((tree(random, 3), tree(random, 2))) for _ in range(2))
    forms = ("simplified", "fully_factorised", "single_fraction", "completed_square")
    tasks = [
        *(Rewrite(one.sides[0], form) for form in forms),
        Solve(one, "x"),
        Solve(Relation(one.sides, ("<",)), "x"),
        System((one, other)),
        Parameter((one,), "y", "none"),
        NextLine(one, unknown="x"),
        Elimination((one, other), "scaled", "x"),
    ]
    faults = Faults()
    for task in tasks:
        if task.solution:
            attempts(task, faults, twice=1)
    assert not faults
    solve = tasks[4]
    if solve.solution and solve.letters == {"x"}:
        for root in solve.roots or ():
            left, right = (approximate(side, {"x": value(root)}) for side in one.sides)
            assert left == pytest.approx(right, abs=1e-6)
