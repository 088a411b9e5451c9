"""Equations from shapes, common terms and a quadratic's next line, against plain arithmetic."""

import random
from math import gcd, lcm

import pytest

from misstep.maths import evaluate, num, parse, read_answer, substitute
from misstep.tasks import Formula, formulae_shapes  # noqa: F401
from misstep.tasks.common_term import CommonTerm
from misstep.tasks.equate import Equate
from misstep.tasks.next_line import NextLine


def at(expr, **values):
    return evaluate(substitute(expr, values))


@pytest.mark.parametrize("seed", range(20))
def test_a_shape_gives_back_the_value_that_its_sides_were_made_from(seed):
    rng = random.Random(seed)
    x, a, b, c = (rng.randint(2, 9) for _ in range(4))
    sides = {"a": parse(f"{a}x + {b}"), "b": parse(f"x + {c}")}
    length, width = a * x + b, x + c
    totals = {"rectangle_area": length * width, "rectangle_perimeter": 2 * length + 2 * width}
    for name, total in totals.items():
        measure = Formula(name, sides)
        assert Equate(measure, num(total), solved=True).solution.answer == x
        task = Equate(measure, num(total))
        assert at(task.equation.sides[0], x=x) == total
        assert task.check(task.equation).status == "right"
        assert task.check(Equate(measure, num(total + 1)).equation).status == "wrong"


@pytest.mark.parametrize("seed", range(20))
def test_common_terms_agree_with_whole_numbers_where_the_letters_are_large_primes(seed):
    rng = random.Random(seed)
    texts = [f"{rng.randint(1, 40)}x^{rng.randint(1, 4)}y^{rng.randint(0, 3)}" for _ in range(3)]
    exprs = tuple(map(parse, texts))
    values = [int(at(expr, x=101, y=103)) for expr in exprs]
    for asks, oracle in ("hcf", gcd), ("lcm", lcm):
        assert at(CommonTerm(exprs, asks).solution.answer, x=101, y=103) == oracle(*values)


def test_sums_and_fractions_have_no_common_term():
    assert CommonTerm((parse("x + 1"), parse("2x"))).solution is None
    assert CommonTerm((parse("x/2"), parse("2x"))).solution is None


@pytest.mark.parametrize("seed", range(20))
def test_every_sort_of_next_line_keeps_a_quadratics_roots(seed):
    p, q = random.Random(seed).sample(range(1, 12), 2)
    given = read_answer(f"x^2 + {p * q} = {p + q}x")
    lines = {
        asks: NextLine(given, asks).solution.answer
        for asks in ("gathered", "factorised", "completed_square")
    }
    for asks, line in lines.items():
        assert [x for x in range(-12, 13) if at(line.sides[0], x=x) == 0] == sorted((p, q))
        confirmed = [k for k in lines if NextLine(given, k).beside(line, line).status == "right"]
        assert confirmed == [asks]
    sizes = NextLine(given, "sizes")
    assert sizes.check(read_answer(f"a = -1, b = {p + q}, c = {-p * q}")).status == "right"
    assert sizes.check(read_answer(f"a = 1, b = {p + q}, c = {p * q}")).status == "wrong"
