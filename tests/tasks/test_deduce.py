import random
from fractions import Fraction

import pytest
import sympy

from misstep.maths import Point, num, parse, read_answer
from misstep.tasks.deduce import Deduce, Follows
from misstep.tasks.model import Constraints


def deduce(asks, *facts, **fields):
    return Deduce(parse(asks), tuple(map(read_answer, facts)), **fields)


@pytest.mark.parametrize("seed", range(15))
def test_every_solution_of_a_line_and_a_curve_is_found(seed):
    chance = random.Random(seed)
    p, q, m = (chance.randint(-6, 6) for _ in range(3))
    line, curve = f"y - ({m})*x - ({q - m * p})", f"x*y + x - ({p * q + p})"
    task = deduce("x - 2y", f"{line} = 0", f"{curve} = 0")
    found = sympy.solve([sympy.sympify(line), sympy.sympify(curve)], dict=True)
    x, y = sympy.symbols("x y")
    if all(len(each) == 2 for each in found):
        assert set(task.answers) == {
            parse(str(Fraction(str(each[x] - 2 * each[y])))) for each in found
        }
    else:
        assert task.solution is None


def test_an_expression_can_be_settled_though_its_letters_are_not():
    assert deduce("8^a ÷ 4^b", "3a - 2b = 5").solution.answer == 32
    assert deduce("a + b", "3a - 2b = 5").solution is None


def test_no_solution_is_lost_by_dividing_by_a_letter():
    assert deduce("b", "ab = 3a").solution is None
    assert deduce("b", "ab = 3a", "a = 2").solution.answer == 3


def test_facts_that_contradict_each_other_have_no_answer():
    assert deduce("a", "a + b = 1", "a + b = 2").solution is None


def test_any_of_several_values_is_right_where_one_is_asked_for():
    graphs = (read_answer("y = x^2 - 7"),)
    task = Deduce(parse("k"), (), graphs, (Point((parse("k"), num(9))),), any_one=True)
    verdicts = [task.check(read_answer(option)).status for option in ("4", "-4", "16")]
    assert verdicts == ["right", "right", "wrong"]


def test_a_system_with_the_same_solution_is_right():
    task = Constraints((read_answer("x + y = 9"), read_answer("2x + 5y = 30")))
    assert task.check(read_answer("y = 9 - x and 5y = 30 - 2x")).status == "right"
    assert task.check(read_answer("x + y = 9 and 3y = 12")).status == "right"
    assert task.check(read_answer("x + y = 9 and 5x + 2y = 30")) is None


@pytest.mark.parametrize(
    ("asks", "facts", "value"),
    [
        ("f(g(1))", ["f(1) = 4", "f(3) = 5", "g(1) = 3"], 5),
        ("f(-2)", ["f(x) = a*x^2 + 3", "f(1) = 8"], 23),
        ("g(3) - f(0)", ["f(t) = 2t + 1", "g(x) = f(x) + k", "g(0) = 5"], 10),
        ("f(2)", ["f(1) = 4"], None),
        ("f(1)", ["f(1) = 4", "f(1) = 5"], None),
        ("f(1)", ["f(x) = f(x) + 1"], None),
    ],
)
def test_a_function_is_known_by_its_rule_or_by_its_values(asks, facts, value):
    solution = deduce(asks, *facts).solution
    assert (solution and solution.answer) == value


@pytest.mark.parametrize(
    ("facts", "option", "status"),
    [
        (["a < b", "a + b < 0"], "a < 0", "right"),
        (["a < b", "a + b < 0"], "b < 0", "wrong"),
        (["-a/b > 0", "1/b < 0"], "a > 0 and b < 0", "right"),
        (["-a/b > 0", "1/b < 0"], "a > 0 and b > 0", "wrong"),
        (["y = 2x", "x > 1"], "y > x or y < 0", "right"),
        (["y = 2x", "x > 1"], "y > 5", "wrong"),
        (["x > 5000"], "x > 6000", "unknown"),
        (["a < b"], "c > 0", "unknown"),
    ],
)
def test_an_inequality_is_refuted_by_an_example(facts, option, status):
    task, answer = Follows(tuple(map(read_answer, facts))), read_answer(option)
    assert task.beside(answer, answer).status == status
    assert task.check(answer).status == status.replace("right", "unknown")
