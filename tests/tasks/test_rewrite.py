from random import Random

import pytest
import sympy

from misstep.maths import parse, read_answer
from misstep.tasks.coefficient import Coefficient
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.substitute import Substitute
from misstep.tasks.term_factors import factorised
from misstep.tasks.terms import spread

x, y = sympy.symbols("x y")


def ours(expr):
    return parse(str(expr).replace("**", "^"))


def theirs(tree):
    """Built from the tree, and not from its text."""
    if not hasattr(tree, "op"):
        return sympy.Symbol(tree.name) if hasattr(tree, "name") else sympy.Rational(tree.value)
    a, b = theirs(tree.args[0]), theirs(tree.args[-1])
    results = {"+": a + b, "-": a - b, "*": a * b, "·": a * b, "neg": -a, "()": a}
    return results[tree.op] if tree.op in results else a**b if tree.op == "^" else a / b


def bracket(random):
    a, b = random.randint(1, 4), random.choice([-7, -5, -3, -2, -1, 1, 2, 3, 4, 9])
    return random.choice([a * x + b, a * x + b, a * x + b * y, a * x**2 + b])


@pytest.mark.parametrize("seed", range(30))
def test_expanding_and_factorising_agree_with_sympy(seed):
    random = Random(seed)
    parts = [random.choice([1, -2, 3 * x]), bracket(random), bracket(random)]
    whole = sympy.expand(sympy.Mul(*parts))
    expanded = Rewrite(parse("".join(f"({part})" for part in parts).replace("**", "^")))
    assert theirs(expanded.solution.answer) == whole

    found = factorised(spread(ours(whole)))
    assert sympy.expand(theirs(found.expr)) == whole
    sums = sum(n for factor, n in sympy.factor_list(whole)[1] if factor.is_Add)
    assert len(found.brackets) == sums


@pytest.mark.parametrize("seed", range(20))
def test_fractions_come_out_in_lowest_terms(seed):
    random = Random(seed)
    a, b, c = (random.randint(1, 3) * x + random.randint(-4, 4) for _ in range(3))
    sign = random.choice("+-×÷")
    text = f"({sympy.expand(a * b)})/({sympy.expand(a * c)}) {sign} 2/({c})".replace("**", "^")
    answer = theirs(Rewrite(parse(text), "single_fraction").solution.answer)
    assert sympy.cancel(answer - theirs(parse(text))) == 0
    assert sympy.gcd(*sympy.fraction(answer)).is_number


@pytest.mark.parametrize(
    ("expr", "form", "option", "status"),
    [
        ("3x^2 - 12", "fully_factorised", "3(x + 2)(x - 2)", "right"),
        ("3x^2 - 12", "fully_factorised", "3(x^2 - 4)", "wrong"),
        ("3x^2 - 12", "factorised", "(3x + 6)(x - 2)", "right"),
        ("3x^2 - 12", "factorised", "Does not factorise", "wrong"),
        ("x^2 + 7", "factorised", "Prime", "right"),
        ("(x + 1)(x + 6)", "expanded", "x^2 + x + 6x + 6", "right"),
        ("(x + 1)(x + 6)", "simplified", "x^2 + x + 6x + 6", "wrong"),
        ("(x + 1)(x + 6)", "any", "x(x + 7) + 6", "right"),
        ("2(x + 1) + 4", "simplified", "2(x + 3)", "right"),
        ("(x^2 - 9)/(x + 3)", "simplified", "(x - 3)(x + 3)/(x + 3)", "wrong"),
        ("(x + 9)/(x + 3)", "simplified", "Cannot be simplified", "right"),
        ("6x/(9y)", "simplified", "Cannot be simplified", "wrong"),
        ("x^2 ÷ x^5", "simplified", "x^(-3)", "right"),
        ("x^2 + 4x", "completed_square", "-4 + (2 + x)^2", "right"),
    ],
)
def test_an_equivalent_option_is_wrong_only_in_the_wrong_form(expr, form, option, status):
    assert Rewrite(parse(expr), form).check(read_answer(option)).status == status


@pytest.mark.parametrize("text", ["x^4 + x^2 + 1", "x^2 + 2xy + y^2 - 9", "x^4 + 4"])
def test_it_never_says_that_what_has_longer_factors_has_none(text):
    assert Rewrite(parse(text), "factorised").solution is None


@pytest.mark.parametrize("text", ["(x + y + 1)^6(x - y + 2)^6", "x^900 - 1", "((x^99)^99)^99"])
def test_what_is_too_large_is_refused(text):
    assert Rewrite(parse(text), "fully_factorised").solution is None


@pytest.mark.parametrize("seed", range(10))
def test_coefficients_and_values_are_read_off(seed):
    random = Random(seed)
    a, p, q, at = (random.choice([-6, -3, -2, 2, 4, 5]) for _ in range(4))
    quadratic = ours(sympy.expand(a * (x + p) ** 2 + q))
    task = Coefficient(quadratic, parse("a(x - h)^2 + k"), parse("a + h + k"))
    assert task.solution.answer == a - p + q
    worked = Substitute(quadratic, {"x": parse(str(at))}).solution
    assert theirs(worked.calculation) == a * (at + p) ** 2 + q


def test_a_letter_that_either_bracket_could_hold_has_no_one_value():
    expr, pattern = parse("x^2 + 8x + 15"), parse("(x + a)(x + b)")
    assert Coefficient(expr, pattern, parse("a")).solution is None
    assert Coefficient(expr, pattern, parse("ab")).solution.answer == 15
