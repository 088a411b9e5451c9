"""Factors, rounding, estimates, ratio and the rest: no option answers the question too."""

import random
import re
from fractions import Fraction

import pytest

from misstep.core.records import Question
from misstep.maths import evaluate, parse
from misstep.mistakes import Problem, analyse
from misstep.mistakes.problem import _compiled
from misstep.mistakes.topics.number.common_factors import cancelling
from misstep.mistakes.topics.number.counting import counting_on
from misstep.mistakes.topics.number.statements import statement


def offered(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    return {distractor.text for distractor in analysis.mistakes}


def test_no_tempting_number_has_the_property_that_is_asked_for():
    for n in range(3, 25):
        multiples = offered(f"Which of these is a multiple of {n}?", str(7 * n))
        factors = offered(f"Which of these is a factor of {6 * n}?", "6")
        others = offered(f"Which of these is not a factor of {6 * n}?", str(6 * n - 1))
        assert multiples and all(int(text) % n for text in multiples)
        assert factors and all(6 * n % int(text) for text in factors)
        assert others and not any(6 * n % int(text) for text in others)


def test_no_tempting_number_rounds_to_the_target():
    for key in range(651, 750, 7):
        options = offered("Which number rounds to 700 to the nearest hundred?", str(key))
        assert not any(650 <= Fraction(text) < 750 for text in options)
        assert options or key == 700


def test_no_estimate_is_better_than_the_key_when_no_method_is_set():
    rng = random.Random(0)
    for _ in range(25):
        a, b = rng.randrange(21, 95), rng.randrange(21, 95)
        key = (a + 5) // 10 * ((b + 5) // 10) * 100
        if key != a * b:
            options = offered(f"Estimate {a} × {b}.", str(key))
            errors = [abs(evaluate(parse(text)) - a * b) for text in options]
            assert errors and min(errors) >= abs(key - a * b)


@pytest.mark.parametrize(
    "stem",
    [
        "Which of these is a factor of N?",
        "Find the highest common factor of N and 6N.",
        "What is the next prime number after N?",
        "£N earns 3% compound interest. What is it worth after N years?",
        "Share N in the ratio N:3.",
        "Each of N boxes holds N pens, N pads, N pins, N pots and N pegs. How many are there?",
    ],
)
def test_huge_numbers_break_no_rule(stem):
    assert not analyse(Question(stem=re.sub("N", "7" * 40, stem), key="7")).faults


@pytest.mark.parametrize(
    ("stem", "key", "wrong", "right"),
    [
        ("7/9 ÷ 4 = 7 ÷ M ÷ N", "M = 9, N = 4", "M = 9, N = 9", "M = 4, N = 9"),
        ("Which of these is the largest prime below 50?", "43", "53", "47"),
        ("Which is the highest common factor of 5 and 15?", "5", "15", "They are the same"),
        ("Which has the smallest answer?", "(-3) × 6", "(-3) × (-6)", "3 × (-6)"),
        ("Which calculation checks that 83 - 47 = 36?", "36 + 47", "83 + 47", "83 - 36"),
        ("What is the next line for 9 + 2 × 3 + 4?", "9 + 6 + 4", "11 × 3 + 4", "15 + 4"),
        (
            "Which is a correct mental method for 56 + 38?",
            "56 + 30 = 86, 86 + 8 = 94",
            "56 + 30 = 86, 86 + 8 = 78",
            "56 + 8 = 64, 64 + 30 = 94",
        ),
    ],
)
def test_a_rival_is_offered_only_if_it_fails_the_question(stem, key, wrong, right):
    options = offered(stem, key)
    assert wrong in options
    assert right not in options


def test_no_tempting_digit_completes_a_multiple():
    for divisor in 3, 4, 6, 9:
        key = next(digit for digit in range(10) if (510 + digit) % divisor == 0)
        options = offered(f"Which digit makes 51□ divisible by {divisor}?", str(key))
        assert options and all((510 + int(text)) % divisor for text in options)


def test_the_options_are_calculations_where_a_calculation_is_asked_for():
    stem = "A machine does + 2 then × 7. The input is 9. Which calculation gives the output?"
    options = offered(stem, "7(9 + 2)")
    assert "9 × 7 + 2" in options
    assert not any(text.isdigit() for text in options)


@pytest.mark.parametrize(
    ("stem", "key", "right"),
    [
        ("Which ratio is not in its simplest form?", "4:6", "6:4"),
        ("Which of these ratios can be simplified?", "4:6", "4:10"),
        ("Which calculation does not increase 60 by 15%?", "60 × 0.15", "60 × 0.85"),
        ("Which calculation does not increase 60 by 15%?", "60 × 0.15", "60 ÷ 15"),
        ("Which does not show 60 as a product of primes?", "4 × 3 × 5", "2 × 3 × 5"),
        ("Which is not a way to add 99?", "Add 100 then add 1", "Subtract 100 then add 1"),
    ],
)
def test_a_key_that_is_the_wrong_one_gets_no_other_wrong_one_beside_it(stem, key, right):
    assert right not in offered(stem, key)


def test_dividing_by_the_constant_is_offered_only_where_the_stem_fixes_it():
    assert "y = x/k" not in offered("y is proportional to x. Write the equation.", "y = kx")
    stem = "y is proportional to x, and y = 20 when x = 4. Find the equation."
    assert "y = x/5" in offered(stem, "y = 5x")


@pytest.mark.parametrize(
    ("fraction", "key"), [("6/6", "6"), ("1/6", "1"), (f"{10**15 - 2}/{10**15}", "2")]
)
def test_a_fraction_with_no_factors_to_search_is_not_read_as_cancelling(fraction, key):
    stem = "To simplify {}, what do you divide by?"
    assert offered(stem.format("12/18"), "6")
    assert not list(cancelling(Problem(stem.format(fraction), key)))


def test_the_start_is_not_taken_for_the_step_that_begins_with_its_digits():
    tasks = counting_on(Problem("Count on in steps of 25 from 2. What is next?", "27"))
    assert {(task.start, task.step) for task in tasks} == {(2, 25)}


def test_a_question_leaves_no_pattern_of_its_own_in_memory():
    def ask(n, name):
        analyse(Question(stem=f"Count on in steps of {n} from 90.", key=str(90 + n)))
        analyse(Question(stem=f"{8 * n + 6} ÷ 8 is {n} r 6. Give it as a decimal.", key=f"{n}.75"))
        list(statement(Problem(f"Compare {name} and Bo.", f"{name} has more than Bo")))

    ask(11, "Al")
    known = _compiled.cache_info().misses
    ask(13, "Cy")
    assert _compiled.cache_info().misses == known


@pytest.mark.parametrize(
    ("stem", "key", "option", "words"),
    [
        ("Count on in steps of 25 from 100. What is next?", "125", "124", "size of the step"),
        ("£1 buys €1.20. How many euros does £30 buy?", "€36", "€31.20", "multiply it"),
        ("A bow takes 2.5 m of tape. How many can be made from 19 m?", "7", "9", "whole part"),
    ],
)
def test_an_outcome_with_its_own_misconception_has_feedback_to_match(stem, key, option, words):
    mistakes = analyse(Question(stem=stem, key=key)).mistakes
    assert any(d.text == option and words in d.feedback for d in mistakes)
