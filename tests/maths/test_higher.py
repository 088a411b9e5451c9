"""Notation and values beyond arithmetic: functions, sets, complex numbers and matrices."""

from fractions import Fraction

import pytest

from misstep.maths import (
    MathsError,
    Sameness,
    Style,
    Words,
    applied,
    complex_value,
    equivalent,
    evaluate,
    find_maths,
    parse,
    provably_differ,
    read_answer,
    same_option,
    show,
)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r"\( \log_2 32 \)", "5"),
        (r"\( \log_{4}\left(\frac{1}{8}\right) \)", "-3/2"),
        ("log 1000 + log3(81)", "7"),
        ("ln(e^4)", "4"),
        ("sin 30 + cos 60°", "1"),
        (r"\( \cos\frac{2\pi}{3} \)", "-1/2"),
        (r"\( \tan^2 45^\circ + \sec\pi \)", "0"),
        ("4sin(90 - 60)", "2"),
        ("6!/4!", "30"),
        (r"\( {}^{6}C_{2} + 4P2 \)", "27"),
        ("C(6, 2)", "15"),
        ("abs(3 - 8)", "5"),
    ],
)
def test_functions_are_exact_where_they_are_rational(text, value):
    assert evaluate(parse(text)) == Fraction(value)


@pytest.mark.parametrize(
    "text",
    ["tan 90°", "ln 0", "log_1(5)", "arcsin 2", "(1/2)!", "9999!", "∞", "2i", "sin 1", "f(2)"],
)
def test_what_has_no_rational_value_is_refused(text):
    with pytest.raises(MathsError):
        evaluate(parse(text))


def test_complex_values():
    assert complex_value(parse("(2 + i)(3 - 2i)")) == 8 - 1j
    assert complex_value(parse("√(-4) × √(-9)")) == -6


def test_a_function_is_applied_and_not_multiplied():
    rules = {"f": ("x", parse("x + 1")), "g": ("t", parse("t^2"))}
    for text in ("g(f(3))", "gf(3)", r"\( (g \circ f)(3) \)"):
        assert evaluate(applied(parse(text), rules)) == 16
    assert equivalent(parse("h(h + 2)"), parse("h^2 + 2h"))


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("√(x^2)", "x", False),
        ("√(x^2)", "|x|", True),
        ("|x + 9|", "x + 9", False),
        ("√(a^2b)", "a√b", False),
        ("√a√b", "√(ab)", True),
        ("ln(x^3y)", "3ln x + ln y", True),
        ("ln(x^2)", "2ln x", True),
        ("(x^(1/2))^4", "x^2", True),
        ("sec^2 x - tan^2 x", "1", True),
        ("sin 2x", "2sin x cos x", True),
        ("sin 2x", "2sin x", False),
        ("cos(90 - x)", "sin x", True),
        ("sin^-1(1/2)", "π/6", True),
        ("i^2", "-1", True),
        ("√(-25)", "5i", True),
        ("1/(1 + i)", "(1 + i)/2", False),
        ("1/e", "exp(-1)", True),
        ("f(x) + f(x)", "2f(x)", True),
        ("f(-x)", "-f(x)", False),
    ],
)
def test_letters_may_be_negative_and_identities_still_hold(a, b, expected):
    assert equivalent(parse(a), parse(b)) == expected


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"\( 3\sin^2\theta\cos\theta \)", "3sin^2(θ)cos(θ)"),
        (r"\( x\ln x - x + C \)", "x ln(x) - x + C"),
        (r"\( \ln|x+1| \)", "ln|x + 1|"),
        (r"\( xe^{-x} \)", "xe^(-x)"),
        (r"\( \lambda_1 + \mu \)", "λ_1 + μ"),
        (r"\( f^{-1}(x) = 2x \)", "f^(-1)(x) = 2x"),
        ("f'(x) = 3sec x", "f'(x) = 3sec(x)"),
        (r"$$(-\infty,2]$$ $$\cup$$ $$(5,7)$$", "(-∞, 2] ∪ (5, 7)"),
        ("[1,200)", "[1, 200)"),
        ("(-inf, 4)", "(-∞, 4)"),
        (r"\( \{x \in \mathbb{R} \mid x > 2\} \)", "x > 2"),
        (r"\( \varnothing \)", "∅"),
        (r"\( \langle 2, -5 \rangle \)", "(2, -5)"),
        (r"\( \frac{1}{3}\begin{bmatrix} 1 & -2 \\ 0 & 4 \end{bmatrix} \)", "1/3 × [1, -2; 0, 4]"),
        (r"\( \left(\begin{array}{cc} 1 & 2 \\ 3 & 4 \end{array}\right) \)", "[1, 2; 3, 4]"),
        (r"\( 9.8 \mathrm{~m\,s^{-2}} \)", "9.8 m/s^2"),
        ("Centre: (2, 6), Radius: 4", "Centre: (2, 6), Radius: 4"),
        (r"$$\frac{\pi}{7}, \$$ $$\pi$$", "π/7, π"),
    ],
)
def test_what_is_read_is_shown_and_read_again(text, shown):
    answer = read_answer(text)
    assert not isinstance(answer, Words)
    assert show(answer) == shown
    assert read_answer(shown) == answer
    assert read_answer(rf"\( {show(answer, latex=True)} \)") == answer


def test_prose_is_not_taken_for_functions():
    stem = "A log 4 m long took 3 sec to cut. I scored 12! What is 4!?"
    assert [show(found.answer) for found in find_maths(stem)] == ["4 m", "3 s", "12", "4!"]


@pytest.mark.parametrize(
    ("key", "answer", "written"),
    [
        (r"$2\sin x$", "3cos(x)", r"$3\cos x$"),
        ("7 sin 40", "7cos(40°)", "7cos 40"),
        (r"\( \tan^{-1}(2) \)", "arcsin(2)", r"\( \sin^{-1}(2) \)"),
        (r"$$[2,\infty)$$", "(-∞, 2]", r"$$(-\infty,2]$$"),
        ("(-inf, 3)", "[3, ∞)", "[3, inf)"),
        ("⟨1, 2⟩", "(x, 5)", "⟨x, 5⟩"),
        ("{1, 2}", "1, 2, 3", "{1, 2, 3}"),
        ("{x | x > 1}", "x ≤ 4", "{x | x ≤ 4}"),
        ("f(x) = 2x", "3x - 1", "f(x) = 3x - 1"),
        ("Q: $$x+1$$, R: $$2$$", "Q: x - 1, R: 0", "Q: $$x-1$$, R: $$0$$"),
        ("12 m s^-1", "15", "15 m s^-1"),
        ("2,5", "0.75", "0,75"),
    ],
)
def test_it_is_written_in_the_keys_style(key, answer, written):
    assert Style.of(key).write(read_answer(answer)) == written


SAME, DIFFER, UNKNOWN = (True, False), (False, True), (False, False)


@pytest.mark.parametrize(
    ("stem", "a", "b", "expected"),
    [
        ("Integrate 2x", "x^2 + C", "x^2 + 4 - c", SAME),
        ("Integrate 2x", "x^2 + C", "2x^2 + C", DIFFER),
        ("Solve e^x = 8", "ln 8", "3ln 2", SAME),
        ("Solve ln x = 3", "e^3", "20.1", SAME),
        ("", "60°", "π/3", SAME),
        ("", "60°", "π/6", DIFFER),
        ("", "x ≤ 5", "(-∞, 5]", SAME),
        ("", "x ≤ 5", "(-∞, 5)", DIFFER),
        ("", "1 < x < √5", "(1, √5)", SAME),
        ("", "x ≠ 2", "(2, ∞) ∪ (-∞, 2)", SAME),
        ("", "[0, 2) ∪ [2, 3]", "[0, 3]", SAME),
        ("", "All real numbers", "ℝ", SAME),
        ("", "No solution", "{}", SAME),
        ("", "No solution", "x = 3", DIFFER),
        ("", "2i - 3j", "⟨2, -3⟩", SAME),
        ("", "2i - 3j", "(2; 3)", DIFFER),
        ("", "2 × [1, 2; 3, 4]", "[2, 4; 6, 8]", SAME),
        ("", "[1, 2; 3, 4]", "[1, 3; 2, 4]", DIFFER),
        ("", "5 m/s", "18 km h^-1", SAME),
        ("", "5 m/s", "5 m s^-2", DIFFER),
        ("Work out 9 ÷ 2", "4,5", "9/2", SAME),
        ("Simplify √(9y^2)", "3y", "3|y|", SAME),
        ("Simplify √(9y^2), where y can be negative", "3|y|", "3y", DIFFER),
        ("", "f(x) = x + 1", "y = 1 + x", SAME),
        ("", "y = 2x", "y + 2x = 0", DIFFER),
        ("", "x = 1, y = 2", "x = 2, y = 1", DIFFER),
        ("", "x = 1 or x = 2", "x = 1", DIFFER),
        ("", "3 + 2i", "3 - 2i", DIFFER),
        ("", "7", "8^8^8^8", DIFFER),
        ("", "7", "8^8^8^8 ÷ 8^8^8^8", UNKNOWN),
        ("", "Q: x + 1, R: 2", "Q: x + 1, R: 3", DIFFER),
        ("", "A square", "A rectangle", UNKNOWN),
        ("", "Shift it 2 to the left", "Shift it 3 to the left", DIFFER),
        ("", "2 lots of 6", "3 lots of 4", UNKNOWN),
        ("", "3 boxes", "36 eggs", UNKNOWN),
        ("", "2 pints", "1.1 litres", UNKNOWN),
        ("", "4", "It depends", UNKNOWN),
    ],
)
def test_two_answers_are_the_same_or_differ_or_neither_is_known(stem, a, b, expected):
    same, answers = Sameness(stem), [read_answer(text, stem) for text in (a, b)]
    for one, other in (answers, answers[::-1]):
        assert (same(one, other), provably_differ(one, other, same)) == expected


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (r"$$sin\left(x\right)$$", r"\( \sin x \)"),
        (r"$$\frac{\left(-5\pi\right)}{4}$$", "-5π/4"),
        (r"$$\left(\frac{1}{3}\right) x$$", r"\( \frac{1}{3}x \)"),
        ("(-inf, $$2)$$", r"$$(-\infty,2)$$"),
        ("$$x**2$$", "x²"),
        ("4;9", "4, 9"),
    ],
)
def test_a_publishers_habits_make_no_other_option(a, b):
    assert same_option(a, b)
