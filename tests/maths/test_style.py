from fractions import Fraction

import pytest

from misstep.maths import Quantity, Style, num, parse, read_answer


@pytest.mark.parametrize(
    ("key", "value", "written"),
    [
        (r"\( 7 \)", "-5/2", r"\( -2.5 \)"),
        (r"\( \frac{3}{4} \)", "-5/2", r"\( -\frac{5}{2} \)"),
        (r"$1\frac{1}{4}$", "5/2", r"$2\frac{1}{2}$"),
        ("1 and 1 over 4", "5/2", "2 and 1 over 2"),
        ("–4", "-9", "–9"),
        (r"\( 35 \% \)", "0.035", r"\( 3.5 \% \)"),
        (r"\( 4.2 \times 10^{4} \)", "0.031", r"\( 3.1 \times 10^{-2} \)"),
        ("$1,200.50", "12005", "$12,005.00"),
        (r"\( £ 6 \)", "4.5", r"\( £ 4.50 \)"),
        ("4.40", "4.3", "4.30"),
        ("0.75", "2/3", "0.67"),
        (r"\( x=12^{\circ} \)", "78", r"\( x=78^{\circ} \)"),
        (r"\( 9 \mathrm{~cm}^{2} \)", "12", r"\( 12 \mathrm{~cm}^{2} \)"),
        (r"\( 3 \) hours", "1", r"\( 1 \) hour"),
        ("1 foot.", "6", "6 feet."),
        ("12 boxes", "1", "1 box"),
        ("1 apple", "3", "3 apples"),
        ("Twelve", "21", "Twenty-one"),
        ("About 40 of them", "50", "About 50 of them"),
        (r"\( \triangle=+6 \)", "-6", r"\( \triangle=-6 \)"),
    ],
)
def test_a_value_takes_the_form_and_the_clothes_of_the_key(key, value, written):
    style = Style.of(key)
    assert style.write(style.number(Fraction(value))) == written


@pytest.mark.parametrize(
    ("key", "answer", "written"),
    [
        (r"\( 2 x+6 \)", "x^2 - 3x", r"\( x^{2}-3 x \)"),
        ("y = 2x + 1", "3x - 1", "y = 3x - 1"),
        ("x² + 1", "x^3", "x³"),
        (r"\( \frac{3}{4} \)", "6/8", r"\( \frac{6}{8} \)"),
        (r"\( (1,-2) \)", "(-2, 1)", r"\( (-2,1) \)"),
        (r"\( 2: 3 \)", "3:2:1", r"\( 3: 2: 1 \)"),
        (r"\( k=1 \) or \( k=-4 \)", "k = -1 or k = 4", r"\( k=-1 \) or \( k=4 \)"),
        (r"\( x \leq-2 \)", "x ≤ 2", r"\( x \leq2 \)"),
        (r"\( x \leq-2 \)", "x ≥ -2", r"\( x \geq -2 \)"),
        ("11:30 PM", "12:05 am", "12:05 AM"),
        ("2 hours 5 minutes", "1 h 45 min", "1 hour 45 minutes"),
    ],
)
def test_an_answer_is_written_as_it_stands(key, answer, written):
    assert Style.of(key).write(read_answer(answer)) == written


def test_another_unit_is_written_in_the_manner_of_the_keys():
    area = Quantity(num(9), "cm^2")
    assert Style.of(r"\( 4 \mathrm{~m} \)").write(area) == r"\( 9 \mathrm{~cm}^{2} \)"
    assert Style.of("4 meters").write(area) == "9 square centimeters"


def test_the_stem_decides_what_the_key_leaves_open():
    style = Style.of("1", "Find 1 over 4 + 3 over 4 of 2,000.")
    assert style.write(style.number(Fraction(1, 2))) == "1 over 2"
    assert style.write(num(8000)) == "8,000"


def test_fill_swaps_the_numbers_in_words():
    style = Style.of(r"\( 4 \) left, \( 2 \) down")
    assert style.numbers == (num(4), num(2))
    assert style.fill(num(2), parse("1/2")) == r"\( 2 \) left, \( \frac{1}{2} \) down"
