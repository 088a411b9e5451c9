"""The kinds of arithmetic, against SymPy, Python's own integers and brute force."""

from fractions import Fraction
from math import isqrt
from random import Random

import pytest
import sympy

from misstep.maths import (
    Op,
    Quantity,
    Var,
    Words,
    beside,
    fraction,
    mixed,
    num,
    parse,
    read_answer,
    root,
    show,
    substitute,
    walk,
)
from misstep.tasks import Calculation, exact
from misstep.tasks.indices import Indices
from misstep.tasks.mental_methods import Gap, Partition
from misstep.tasks.method import Method
from misstep.tasks.missing import Missing
from misstep.tasks.shortcut import Shortcut
from misstep.tasks.surds import STUCK, Between, Surd
from misstep.tasks.written_methods import ColumnDigit, Division
from tests.support.oracle import to_sympy

SEEDS = pytest.mark.parametrize("seed", range(4))


def number(random):
    top, bottom = sorted(random.sample(range(1, 13), 2))
    whole = random.randint(1, 999)
    forms = [whole, Fraction(whole, 100), fraction(top, bottom), mixed(2, top, bottom), -whole]
    return num(random.choice(forms))


def answer_of(task):
    worked = task.solution
    found = worked.answer if worked.answer is not None else worked.calculation
    return to_sympy(num(found))


@SEEDS
def test_a_calculation_has_its_value_in_every_form(seed):
    random = Random(seed)
    for _ in range(25):
        inner = Op(random.choice("+-*÷"), (number(random), number(random)))
        expr = Op(random.choice("+-*"), (inner, number(random)))
        for form in ("", "decimal", "fraction", "simplest", "mixed"):
            assert answer_of(Calculation(expr, form=form)) == to_sympy(expr)


@pytest.mark.parametrize("text", ["7 ÷ 0", "3 + 1/(2 - 2)", "√(-9)"])
def test_a_calculation_with_no_value_takes_only_words(text):
    task = Calculation(parse(text))
    assert task.check(Words("It is not possible")).status == "right"
    assert task.check(Quantity(num(0))).status == "wrong"


@SEEDS
def test_the_missing_number_is_the_one_that_was_hidden(seed):
    random = Random(seed)
    for _ in range(40):
        hidden, left = number(random), Var("?")
        for _ in range(random.randint(1, 3)):
            left = Op(random.choice("+-*÷"), (left, number(random))[:: random.choice((1, -1))])
        if value := exact(substitute(left, {"?": hidden})):
            task = Missing(left, num(value))
            assert answer_of(task) == to_sympy(hidden)
            assert task.check(Quantity(hidden)).status == "right"
            assert task.check(Quantity(hidden + 1)) is None


def test_both_square_roots_fill_a_box_and_nothing_is_said_to_fill_an_idle_one():
    assert Missing(parse("□^2"), num(49)).check(Quantity(num(-7))).status == "right"
    assert Missing(parse("0 × □"), num(0)).solution is None
    assert Missing(parse("□ + □"), num(8)).solution is None


@SEEDS
def test_index_laws_keep_the_value_and_leave_one_power(seed):
    random = Random(seed)
    for _ in range(25):
        base = random.choice([2, 3, 5, 7])
        first, second = (num(base ** random.randint(1, 2)) ** random.randint(-6, 9) for _ in "ab")
        expr = Op(random.choice("*÷"), (first ** random.randint(1, 3), second))
        for task in (Indices(expr), Indices(expr, num(base))):
            assert answer_of(task) == to_sympy(expr)
            assert task.solution.answer.op == "^"


def test_a_number_that_is_no_power_of_the_base_is_not_written_as_one():
    assert Indices(num(12), num(2)).solution is None
    assert Indices(parse("2^3 + 2^4")).solution is None


@SEEDS
def test_a_surd_keeps_its_value_and_loses_its_square_factors(seed):
    random = Random(seed)

    def term():
        return beside(random.randint(2, 6), root(random.choice([2, 3, 8, 12, 18, 20, 45, 50])))

    for _ in range(15):
        expr = Op(random.choice("+-*/"), (term() + random.randint(1, 5), term() - 7))
        simplest = Surd(expr).simplest
        assert abs(sympy.N(to_sympy(simplest) - to_sympy(expr))) < 1e-9
        for _, node in walk(simplest):
            if isinstance(node, Op) and node.op == "root":
                assert set(sympy.factorint(int(node.args[0].value)).values()) == {1}
            if isinstance(node, Op) and node.op == "/":
                assert exact(node.args[1])


def test_only_a_surd_that_is_already_simple_cannot_be_simplified():
    assert Surd(parse("√2 + √7")).check(STUCK).status == "right"
    assert Surd(parse("√2 + √8")).check(STUCK).status == "wrong"


def test_a_root_lies_between_its_integer_root_and_the_next():
    for n in range(2, 150):
        solution, low = Between(root(n)).solution, isqrt(n)
        assert (solution and show(solution.answer)) == (
            None if low**2 == n else f"{low} and {low + 1}"
        )


@SEEDS
def test_remainders_and_digits_agree_with_whole_number_arithmetic(seed):
    random = Random(seed)
    for _ in range(40):
        a, b = random.randint(20, 9999), random.randint(2, 19)
        quotient, rest = divmod(a, b)
        assert Division(a, b, "remainder").solution.answer == rest
        assert Division(a, b, "quotient").solution.answer == quotient
        for form in ("{} r {}", "{} R{}", "{:,} remainder {}", "{} with a remainder of {}"):
            check = Division(a, b).check
            assert check(Words(form.format(quotient, rest))).status == "right"
            assert check(Words(form.format(quotient - 1, rest + b))).status == "wrong"
        for column, digit in enumerate(reversed(str(a * b))):
            assert ColumnDigit(num(a) * b, column).solution.answer == int(digit)


@SEEDS
def test_a_choice_of_calculation_is_judged_by_its_value(seed):
    random = Random(seed)
    for _ in range(20):
        a, b, c = (num(random.randint(1, 9)) for _ in "abc")
        line = parse(f"{show(a)} {random.choice('+-')} {show(b)} × {show(c)}")
        target = Op(line.op, (a, b)) * c
        is_same = to_sympy(target) == to_sympy(line)
        assert (Method(line).check(Quantity(target)).status == "right") == is_same
        assert answer_of(Method(line, "brackets", num(exact(target)))) == to_sympy(target)
        first = Method(line, "first")
        assert first.solution.answer == b * c
        early = first.check(Quantity(Op(line.op, (a, b))))
        assert early.status == ("unknown" if is_same else "wrong")


@SEEDS
def test_mental_methods_reach_the_true_total(seed):
    random = Random(seed)
    for _ in range(25):
        a, b = (Fraction(random.randint(11, 999), 10 ** (seed % 2)) for _ in "ab")
        for splits in ("both", "second"):
            lines = Partition(a, b, splits).lines
            assert all(to_sympy(x) == to_sympy(y) for x, y in (line.sides for line in lines))
            assert exact(lines[-1].sides[1]) == a + b
        high, low = random.randint(1, 30), random.randint(-30, -1)
        gap = Gap(Fraction(high), Fraction(low))
        said = f"{low}°C is {high - low}°C {{}} than {high}°C"
        assert gap.check(read_answer(said.format("colder"))).status == "right"
        assert gap.check(read_answer(said.format("warmer"))).status == "wrong"


@SEEDS
def test_a_shortcut_is_right_just_if_it_does_the_same_to_every_number(seed):
    random = Random(seed)
    ways = {
        "add": lambda x, n: x + n,
        "subtract": lambda x, n: x - n,
        "multiply by": lambda x, n: x * n,
        "divide by": lambda x, n: x / n,
    }
    verdicts = set()
    for _ in range(400):
        (a, b, asked), (m, n, size) = (
            random.choices(list(ways), k=3),
            random.choices([1, 2, 4], k=3),
        )
        said, fails = f"{a} {m}, then {b} {n}", random.random() < 0.5
        sign = dict(zip(ways, "+-*÷", strict=True))[asked]
        verdict = Shortcut(sign, Fraction(size), said, fails).check(read_answer(said)).status
        numbers = map(Fraction, (7, 31))
        works = all(ways[b](ways[a](x, m), n) == ways[asked](x, size) for x in numbers)
        assert verdict == ("right" if works != fails else "wrong")
        verdicts.add(works)
    assert verdicts == {True, False}
    unclear = read_answer("multiply by 100, then subtract the number itself")
    assert Shortcut("*", Fraction(99), "").check(unclear).status == "unknown"
