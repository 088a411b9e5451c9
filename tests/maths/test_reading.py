from fractions import Fraction

import pytest

from misstep.maths import (
    Clock,
    MathsError,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Var,
    Words,
    beside,
    evaluate,
    find_maths,
    fraction,
    mixed,
    num,
    numbers_in,
    parse,
    percent,
    plain,
    read_answer,
    show,
)

x = Var("x")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 × 4", "14"),
        ("1/2 ÷ 3/4", "2/3"),
        ("8 - 3 - 2", "3"),
        ("-3^2", "-9"),
        ("(-3)^2", "9"),
        ("2^3^2", "512"),
        ("-2 1/2", "-5/2"),
        ("3/4 of 20 + 1", "16"),
        ("33 1/3% of 60", "20"),
        ("2(3 + 4)", "14"),
        ("2^2 (3 + 4)", "28"),
        (r"\( 27^{-\frac{2}{3}} \)", "1/9"),
        ("√(9/4) + ∛-8", "-1/2"),
        (r"0.1\dot{6}", "1/6"),
        ("|2 - 7|", "5"),
        ("18 − 4 • 3", "6"),
        ("2[3(4^2 + 1)]", "102"),
        ("£2.50 × 4 =", "10"),
    ],
)
def test_expressions_are_read_with_school_precedence(text, value):
    assert evaluate(parse(text)) == Fraction(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2 +",
        "(1",
        "hello there",
        "__import__('os')",
        "(" * 99 + "1" + ")" * 99,
        "1+" * 500 + "1",
        "9" * 5000,
    ],
)
def test_parse_refuses_what_is_not_maths_or_is_past_its_limits(text):
    with pytest.raises(MathsError):
        parse(text)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("–4.50.", Quantity(num("-4.50"))),
        ("$1,200.50", Quantity(num("1200.50"), "$")),
        ("12 apples", Quantity(num(12), "apples")),
        ("5 square feet", Quantity(num(5), "ft^2")),
        ("2 and 1 over 2 miles", Quantity(mixed(2, 1, 2), "mi")),
        (r"\( 35 \% \)", Quantity(percent(35))),
        (r"\( 3 x-1 \)", Quantity(beside(3, x) - 1)),
        (r"\( 1.5 \) (1dp)", Quantity(num("1.5"))),
        ("Three fifths", Quantity(fraction(3, 5))),
        (r"\( 2: 3 \)", Ratio((num(2), num(3)))),
        ("(3,-1)", Point((num(3), num(-1)))),
        ("1 < x ≤ 4", Relation((num(1), x, num(4)), ("<", "≤"))),
        (r"\( x=40^{\circ} \)", Relation((x, num(40)), ("=",), ("", "°"))),
        ("9:05 p.m.", Clock(9, 5, "pm")),
        ("x = 1 or x = 2", Several((Relation((x, num(1))), Relation((x, num(2)))), "or")),
        ("2 hours and 5 minutes", Several((Quantity(num(2), "h"), Quantity(num(5), "min")), "+")),
        ("Only Ann", Words("Only Ann")),
        ("ABC", Words("ABC")),
    ],
)
def test_answers_are_read_by_kind(text, answer):
    assert read_answer(text) == answer


def test_the_stem_settles_what_an_option_cannot():
    assert read_answer("5m", "How long is the rope?") == Quantity(num(5), "m")
    assert read_answer("5m", "Simplify 2m + 3m") == Quantity(beside(5, Var("m")))
    assert read_answer("10:30", "What time does it arrive?") == Clock(10, 30)
    assert read_answer("10:30", "Write the ratio of cats to dogs.") == Ratio((num(10), num(30)))


def test_maths_is_found_in_running_text():
    stem = r"A line y = 2x + 1 meets (3, 7). Share £40 as 3:5, then do \( 6 \div 2= \) ![9 cm]()"
    found = find_maths(stem)
    expected = ["y = 2x + 1", "(3, 7)", "£40", "3:5", "6 ÷ 2", "9 cm"]
    assert [show(f.answer) for f in found] == expected
    assert [plain(stem)[f.start : f.end] for f in found] == expected
    assert [f.pictured for f in found] == [False] * 5 + [True]


def test_numbers_come_with_their_units():
    stem = "On the 3rd day it was -4°C; 7 - 2 1/2 kg cost $3.50, 15% off for twenty-one people."
    numbers = [(show(n.expr), n.unit) for n in numbers_in(stem, words=True)]
    assert numbers == [
        ("3", "th"),
        ("-4", "°C"),
        ("7", ""),
        ("2 1/2", "kg"),
        ("3.50", "$"),
        ("15%", ""),
        ("21", ""),
    ]


@pytest.mark.parametrize(("typed", "bare"), [("60π in.^3", "60π in^3"), ("30 ft.²", "30 ft^2")])
def test_a_units_full_stop_may_come_before_its_power(typed, bare):
    assert read_answer(typed) == read_answer(bare)
