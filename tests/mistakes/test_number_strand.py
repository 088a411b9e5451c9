import random
import re
from fractions import Fraction

import pytest

from misstep.core.records import Question
from misstep.maths import evaluate, parse, show
from misstep.mistakes import Problem, analyse
from misstep.mistakes.topics.stories.leftovers import Grouping
from misstep.mistakes.topics.stories.stories import story


def offered(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    return {distractor.text for distractor in analysis.mistakes}


@pytest.mark.parametrize(
    ("stem", "key", "calculation"),
    [
        ("Uma buys 7 pads at $3 each. What is her change from $50?", "$29", "50 - 7 × 3"),
        ("Kit bakes 4 dozen rolls and sells 31. How many are left?", "17", "4 × 12 - 31"),
        ("Oz reads 35 pages each day. How many will he read in 2 weeks?", "490", "35 × 2 × 7"),
        ("Two teas at £1.35 each and a bun at 80p cost what in total?", "£3.50", "2 × 1.35 + 0.8"),
        ("In 2011 a zoo had 640 birds. In 2015 it had 915. How many more?", "275", "915 - 640"),
        ("Votes: Ann 14, Bob 9, Cyd 23, Dee 6. How many more had Cyd than Dee?", "17", "23 - 6"),
        ("Li has 26 pins. Mo has 9 fewer than Li. How many have they in all?", "43", "26 + 26 - 9"),
        ("Jo has 7 dimes and 3 nickels. How much money is that?", "85¢", "7 × 10 + 3 × 5"),
    ],
)
def test_the_search_finds_the_calculation_that_a_story_tells(stem, key, calculation):
    (task,) = story(Problem(stem, key))
    assert show(task.expr) == calculation


@pytest.mark.parametrize(
    ("question", "key", "wanted"),
    [
        ("How many boxes are needed?", "9", "up"),
        ("How many boxes can be filled?", "8", "down"),
        ("How many eggs are left over?", "5", "remainder"),
    ],
)
def test_the_key_says_what_to_do_with_a_remainder(question, key, wanted):
    (task,) = story(Problem(f"There are 53 eggs, and each box holds 6. {question}", key))
    assert isinstance(task, Grouping)
    assert task.wanted == wanted


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("What is the median of these numbers? 3, 3, 9, 14, 20", "9"),
        ("What is the next term of this sequence? 4, 11, 18, 25", "32"),
        ("Find the value of t when 5t + 4 = 19 is true.", "3"),
        ("Uma buys 7 pads at $3 each. What is her change from $50?", "$31.17"),
    ],
)
def test_the_search_does_not_believe_a_coincidence(stem, key):
    assert not list(story(Problem(stem, key)))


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
