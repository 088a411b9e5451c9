"""The algebra mistakes, on questions whose numbers are drawn at random."""

from fractions import Fraction
from random import Random

import pytest

from misstep.core.records import Question
from misstep.maths import Polynomial, equivalent, evaluate, parse, read_answer, show
from misstep.maths.solving import holds, same_solutions
from misstep.mistakes import analyse
from misstep.mistakes.topics.algebra._balance import Line, neat, solution


def offered(stem, key, *files):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    return [d.text for d in analysis.mistakes if d.source[len("mistake:") :].startswith(files)]


def draws(count, size):
    random = Random(0)
    return [random.sample(range(2, 12), size) for _ in range(count)]


@pytest.mark.parametrize(
    "form",
    [
        "{0}x + {1} = {2}",
        "{1} - {0}x = {2}",
        "{0}(x - {1}) = {2}x + {3}",
        "(x + {0})/{1} = (x - {2})/{3}",
        "x/{0} + {1} = {2} - x",
        "{0}/x = {1}",
    ],
)
def test_the_balance_method_solves_equations(form):
    for numbers in draws(8, 4):
        relation = read_answer(form.format(*numbers))
        end = solution(Line(*relation.sides, "x"))
        assert holds(relation, {"x": evaluate(end.right)})


@pytest.mark.parametrize(
    "text",
    ["{0} - {1}x < {2}", "{0}x + {1} ≥ {2}x - {3}", "y = {0}(x - {1})/{2}", "ax + {0} = {1}x + b"],
)
def test_the_balance_method_keeps_the_solutions(text):
    for numbers in draws(5, 4):
        relation = read_answer(text.format(*numbers))
        end = solution(Line(*relation.sides, "x", relation.signs[0]))
        assert same_solutions(end.neat().relation, relation)
        assert equivalent(neat(end.right), end.right)


def test_no_slip_in_an_equation_gives_its_solution():
    for a, b, x in draws(10, 3):
        wrong = offered(f"Solve {a}x - {b} = {a * x - b}", f"x = {x}", "undoing")
        values = {evaluate(read_answer(text).sides[1]) for text in wrong}
        assert Fraction(a * x - 2 * b, a) in values
        assert x not in values


def test_no_slip_in_expanding_or_factorising_is_equal_to_the_key():
    for p, q in draws(10, 2):
        brackets = f"(x + {p})(x - {q})"
        expanded = show(Polynomial.of(parse(brackets)).to_expr())
        wrong = offered(f"Expand {brackets}", expanded, "brackets")
        wrong += offered(f"Factorise {expanded}", brackets, "factorising_quadratics.wrong")
        assert len(wrong) > 5
        assert not any(equivalent(parse(text), parse(brackets)) for text in wrong)


def test_a_star_takes_its_number_from_the_whole_wrong_result():
    stem = r"What replaces the star? \( (y+6)(y-6) \equiv y^{2} \bigstar y \triangle \)"
    wrong = offered(stem, "0", "brackets")
    assert {evaluate(parse(text)) for text in wrong} >= {12, -12}


def test_any_line_with_the_right_gradient_is_right():
    for m, c, d in draws(5, 3):
        stem = f"Which line is parallel to y = {m}x + {c}?"
        wrong = offered(stem, f"y = {m}x - {d}", "straight_lines")
        gradients = {Polynomial.of(read_answer(text).sides[1]).coefficient("x") for text in wrong}
        assert -m in gradients
        assert m not in gradients


@pytest.mark.parametrize(
    ("stem", "key", "also_right"),
    [
        ("Give the steps that solve the equation 2x/3 = 8", "× 3, ÷ 2", "÷ 2, × 3"),
        ("Which function machine gives w + 3?", "w → +5 → -2", "w → -2 → +5"),
        ("Which curve passes through (2, 0)?", "y = (x - 2)(x - 5)", "y = (x - 2)(x + 5)"),
        (
            "Which is the equation of a curve that crosses the x-axis at 2?",
            "y = (x - 2)(x - 5)",
            "y = (2 - x)(x - 5)",
        ),
        ("Which is the nth term of a sequence that starts at 7?", "4n + 3", "3n + 4"),
        ("Which is the nth term of a quadratic sequence?", "2n^2 + 3", "2n^2"),
        ("Which equation follows from 2x + 3y = 13 and 2x - y = 1?", "4y = 12", "4x + 2y = 14"),
    ],
)
def test_an_answer_that_is_also_right_is_not_offered(stem, key, also_right):
    assert also_right not in offered(stem, key, "")


@pytest.mark.parametrize(
    ("stem", "key", "kind"),
    [
        ("f(x) = 2x + 3. Find a and b if f(x + 1) = ax + b", "a = 2, b = 5", "Shift"),
        ("List the even integers that satisfy 1 < n ≤ 8", "2, 4, 6, 8", "Integers"),
        # The integers between these two are too many to list.
        ("Give the least and greatest integers with 0 < n ≤ 10^12", f"1, {10**12}", "Integers"),
    ],
)
def test_a_question_is_not_taken_for_one_that_it_resembles(stem, key, kind):
    analysis = analyse(Question(stem=stem, key=key))
    assert kind not in analysis.kinds
    assert not analysis.faults


@pytest.mark.parametrize(
    ("stem", "key", "option", "working"),
    [
        ("When w = 3, which is true?", "5w = 15", "5w = 8", "5w is taken as 5 + w"),
        ("Give the rule for 40, 34, 28", "Subtract 6", "Add 6", "40 to 34 is taken as 40 + 6"),
        ("Give the rule for -2, -6, -10", "Subtract 4", "Multiply by 3", "Only -2 × 3 is tried"),
    ],
)
def test_the_working_says_how_the_option_came_about(stem, key, option, working):
    found = analyse(Question(stem=stem, key=key)).mistakes
    assert (option, working) in [(d.text, d.working) for d in found]
