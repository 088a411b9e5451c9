from fractions import Fraction

import pytest

from misstep.maths import (
    MathsError,
    Polynomial,
    approximate,
    convert,
    decimal,
    equivalent,
    evaluate,
    from_words,
    mixed_number,
    num,
    parse,
    place_value,
    recurring,
    round_figures,
    round_to,
    show,
    standard_form,
    substitute,
    to_words,
)
from misstep.maths.integers import is_prime


@pytest.mark.parametrize(
    "text", ["1/0", "0^0", "√2", "√-4", "9^9^9^9", "x + 1", "2 ± 1", "0.1^99999"]
)
def test_evaluate_is_exact_or_refuses(text):
    with pytest.raises(MathsError):
        evaluate(parse(text))


def test_letters_take_values():
    expr = parse("3x^2 + π")
    assert approximate(expr, {"x": 2}) == pytest.approx(15.14159265)
    assert show(substitute(expr, {"x": -2})) == "3(-2)^2 + π"
    assert show(substitute(parse("3x"), {"x": 2})) == "3 × 2"


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("(x + 1)^2", "x^2 + 2x + 1", True),
        ("(x + 1)^2", "x^2 + 1", False),
        ("√12", "2√3", True),
        ("2^n × 2", "2^(n+1)", True),
        ("a/b", "b/a", False),
        ("1/0", "2/0", False),
        ("10^30 + 1", "10^30", False),
    ],
)
def test_equivalence(a, b, expected):
    assert equivalent(parse(a), parse(b)) == expected


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("(x - 1)(x - 2)", "x^2 - 3x + 2"),
        ("(b + a)^2", "a^2 + 2ab + b^2"),
        ("3 - x/2", "-(1/2)x + 3"),
        ("6x^3 ÷ 2x", "3x^2"),
        ("y - y", "0"),
    ],
)
def test_polynomials_are_written_as_a_textbook_would(text, tidy):
    assert show(Polynomial.of(parse(text)).to_expr()) == tidy


@pytest.mark.parametrize("text", ["1/(x + 1)", "2^x", "(a + b + c + d)^500", "(x + 9)^9^9"])
def test_polynomials_refuse_what_they_cannot_hold(text):
    with pytest.raises(MathsError):
        Polynomial.of(parse(text))


def test_rounding_and_forms():
    assert round_to(Fraction(-25), 10) == -30
    assert round_figures(Fraction("0.04567"), 2) == Fraction("0.046")
    assert show(decimal(Fraction("2.996"), 2)) == "3.00"
    assert show(mixed_number(Fraction(-7, 3))) == "-2 1/3"
    assert show(standard_form(Fraction("0.00052"))) == "5.2 × 10^(-4)"
    assert show(recurring(Fraction(1, 6)), latex=True) == r"0.1\dot{6}"


def test_units_convert_exactly():
    assert convert(1, "square metres", "cm^2") == 10_000
    assert convert(1, "mile", "feet") == 5280
    assert convert(36, "km/h", "metres per second") == 10
    with pytest.raises(MathsError):
        convert(1, "kg", "m")


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ("305", "three hundred and five"),
        ("2040021", "two million forty thousand and twenty-one"),
        ("-0.07", "negative zero point zero seven"),
        ("2 3/4", "two and three quarters"),
        ("7/100", "seven hundredths"),
        ("3/25", "three twenty-fifths"),
    ],
)
def test_numbers_in_words(figures, words):
    assert to_words(parse(figures)) == words
    assert from_words(words) == parse(figures)


def test_whole_numbers_survive_words():
    for number in (*range(130), *range(130, 10**10, 98_765_431)):
        assert from_words(to_words(number, american=number % 2)) == num(number)
    assert from_words("three fives") is None
    assert from_words("two and three") is None
    assert place_value("ten-thousandths") == Fraction(1, 10_000)


def test_primes_agree_with_trial_division():
    for number in range(-2, 2500):
        expected = number > 1 and all(number % k for k in range(2, min(number, 51)))
        assert is_prime(Fraction(number)) == expected
