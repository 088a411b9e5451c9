import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy

from misstep.maths import Quantity, Ratio, Several, evaluate, from_words, num, read_answer, show
from misstep.tasks.arranging import Arrange
from misstep.tasks.factors import Factors
from misstep.tasks.notation import WriteAs, from_roman, roman
from misstep.tasks.order import Order
from misstep.tasks.percentage import OutOf, Percentage
from misstep.tasks.place_value import Digit, Scale
from misstep.tasks.ratio import Proportion, Share, WriteRatio
from misstep.tasks.schema import from_json, to_json


@pytest.fixture
def rng():
    return random.Random(7)


def value(task):
    """What it comes to, once it has been to JSON and back."""
    done = from_json(to_json(task)).solution
    return evaluate(done.calculation or num(done.answer))


def status(task, option):
    verdict = task.check(read_answer(option))
    return verdict and verdict.status


@pytest.mark.parametrize(
    "form",
    ["decimal", "percentage", "simplest", "mixed", "standard_form", "expanded", "products"],
)
def test_every_form_keeps_the_value_and_is_accepted(form, rng):
    for _ in range(60):
        number = Decimal(rng.randrange(1, 10**4) * 10 + rng.randrange(1, 10)).scaleb(-2)
        task = WriteAs(num(str(number + 10)), form)
        assert value(task) == number + 10
        assert task.check(Quantity(task.solution.answer)).status == "right"


@pytest.mark.parametrize("form", ["words", "place_words"])
def test_words_read_back(form, rng):
    for _ in range(60):
        number = num(f"{rng.randrange(10**7)}.{rng.randrange(1, 10)}")
        said = WriteAs(number, form).solution.answer.text
        assert evaluate(from_words(said)) == evaluate(number)


def test_roman_numerals_read_back():
    assert all(from_roman(roman(number)) == number for number in range(1, 4000))
    assert [roman(n) for n in (4, 49, 1990)] == ["IV", "XLIX", "MCMXC"]


@pytest.mark.parametrize(
    ("number", "form", "option", "verdict"),
    [
        ("12/18", "simplest", "4/6", "wrong"),
        ("0.5", "fraction", "5/10", "right"),
        ("0.15", "percentage", "15/100", "wrong"),
        ("7/3", "mixed", "1 4/3", "wrong"),
        ("4700", "standard_form", "47 × 10^2", "wrong"),
        ("2/3", "equivalent", "10/15", "right"),
        ("305", "expanded", "200 + 105", "right"),
    ],
)
def test_the_right_value_needs_the_right_form(number, form, option, verdict):
    assert status(WriteAs(num(number), form), option) == verdict


def test_digits_agree_with_the_written_number(rng):
    for _ in range(100):
        text = f"{rng.randrange(1, 10**6)}.{rng.randrange(1000):03}"
        at = rng.choice([index for index, mark in enumerate(text) if mark != "."])
        column = text.index(".") - at - (at < text.index("."))
        alone = "".join(
            mark if mark == "." or index == at else "0" for index, mark in enumerate(text)
        )
        assert value(Digit(num(text), "digit", column)) == int(text[at])
        assert value(Digit(num(text), "value", column)) == Decimal(alone)


def test_the_figures_of_a_round_number_cannot_be_counted():
    assert Digit(num(4500), "figures").solution is None
    assert value(Digit(num("0.04500"), "figures")) == 4


def test_a_scale_is_read_by_interpolation(rng):
    for _ in range(50):
        low, high, steps = rng.randrange(-20, 0), rng.randrange(1, 20), rng.randrange(1, 12)
        at = rng.randrange(steps + 1)
        wanted = Fraction(low * (steps - at) + high * at, steps)
        assert value(Scale(num(low), num(high), steps, Fraction(at))) == wanted


def test_only_the_sorted_list_is_right(rng):
    for _ in range(50):
        values = [Fraction(n, 12) for n in rng.sample(range(-30, 30), 4)]
        descending = rng.random() < 0.5
        task = Order(tuple(Quantity(num(v)) for v in values), descending)
        is_sorted = values == sorted(values, reverse=descending)
        assert (task.check(Several(task.items)).status == "right") == is_sorted
        listed = [evaluate(item.expr) for item in task.solution.answer.items]
        assert listed == sorted(values, reverse=descending)


def test_equal_numbers_have_no_one_order():
    assert Order((read_answer("0.5"), read_answer("1/2"), read_answer("2"))).solution is None
    assert Order((read_answer("1 m"), read_answer("2 kg"))).solution is None


def test_factors_agree_with_sympy(rng):
    for _ in range(60):
        a, b = rng.randrange(2, 700), rng.randrange(2, 700)
        assert value(Factors((a, b), "hcf")) == sympy.igcd(a, b)
        assert value(Factors((a, b), "lcm")) == sympy.ilcm(a, b)
        assert value(Factors((a,), "how_many")) == sympy.divisor_count(a)
        powers = (f"{p}^{n}" if n > 1 else str(p) for p, n in sympy.factorint(a).items())
        assert show(Factors((a,), "powers").solution.answer) == " × ".join(powers)


def test_a_product_of_primes_has_only_primes_in_any_order():
    task = Factors((60,), "primes")
    options = ["5 × 2 × 3 × 2", "4 × 3 × 5", "1 × 2 × 2 × 3 × 5", "2^2 × 3 × 5"]
    assert [status(task, option) for option in options] == ["right", "wrong", "wrong", "unknown"]


def test_changes_agree_with_a_year_by_year_account(rng):
    for _ in range(60):
        start, rate = Fraction(rng.randrange(1, 900)), Fraction(rng.choice([-35, -4, 3, 12]))
        years, simple = rng.randrange(1, 3), rng.random() < 0.5
        balance = start
        for _ in range(years):
            balance += (start if simple else balance) * rate / 100
        about = {"times": Fraction(years), "simple": simple}
        assert value(Percentage((rate,), "new", start, **about)) == balance
        assert value(Percentage((rate,), "change", start, **about)) == abs(balance - start)
        assert value(Percentage((rate,), "original", balance, **about)) == start
        change = OutOf(Quantity(num(balance)), Quantity(num(start)), "change")
        assert value(change) == value(Percentage((rate,), "overall", **about))


def test_a_change_cannot_be_repeated_without_limit():
    assert Percentage((Fraction(5),), "new", times=Fraction(10**9)).solution is None


def test_shares_agree_with_dealing_out(rng):
    for _ in range(60):
        ratio, each = tuple(map(Fraction, rng.sample(range(1, 12), 3))), rng.randrange(1, 30)
        a, b, c = (part * each for part in ratio)
        assert value(Share(ratio, (1, 1, 1), (0, 1, 0), a + b + c)) == b
        assert value(Share(ratio, (1, -1, 0), (1, 1, 1), abs(a - b))) == a + b + c
        assert value(Share(ratio, (1, 1, 1), (0, 0, 1))) == c / (a + b + c)
        task = WriteRatio(tuple(Quantity(num(share)) for share in (a, b, c)))
        parts = [evaluate(part) for part in task.solution.answer.parts]
        assert sympy.igcd(*map(int, parts)) == 1
        assert parts[0] * b == parts[1] * a
        assert (
            WriteRatio(task.amounts, "any").check(Ratio(tuple(map(num, ratio)))).status == "right"
        )


def test_a_proportion_keeps_its_constant(rng):
    for _ in range(60):
        x, y, at = (Fraction(rng.randrange(1, 20)) for _ in range(3))
        power, inverse = rng.randrange(1, 4), rng.random() < 0.5
        found = value(Proportion(x, y, at, inverse, Fraction(power)))
        exponent = power if inverse else -power
        assert found * at**exponent == y * x**exponent


def test_arranging_agrees_with_counting_through_every_number(rng):
    for _ in range(40):
        digits, length = tuple(rng.choices(range(10), k=4)), rng.choice([2, 3])
        least, parity = rng.random() < 0.5, rng.choice(["", "odd", "even"])
        made = [
            n
            for n in range(10 ** (length - 1), 10**length)
            if Counter(map(int, str(n))) <= Counter(digits)
            and parity != ("odd" if n % 2 == 0 else "even")
        ]
        task = Arrange(digits, least, parity, length)
        assert value(task) == made[0 if least else -1] if made else task.solution is None
