"""A reading is trusted only as far as it accounts for its stem."""

import pytest

import misstep
from misstep import Question
from misstep.core.errors import NoKeyError
from misstep.engine.keys import key_for
from misstep.engine.understanding import Understanding


def believed(stem, key):
    return [task.context for task in Understanding(stem, key).believed]


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("A bag has 3 red and 5 blue marbles. What is the probability of two reds?", "3/28"),
        ("If 3x = 12, what is x squared?", "16"),
        ("If 2x = 16, what is a quarter of x?", "2"),
        ("Solve x + 7 = 3 and give the absolute value of x.", "4"),
        ("Round 4,567 down to the nearest hundred.", "4,500"),
        ("Differentiate y = x³ twice.", "6x"),
        ("Find the degree of the derivative of x⁵.", "4"),
        ("Find the zeros of the derivative of x² − 4x.", "2"),
        ("Find the median of 1, 2, 3, 9, 10, ignoring the highest.", "2.5"),
        ("Write 3/4 as a decimal and reverse its digits.", "0.57"),
        ("Write 45,000 in standard form. What is the exponent?", "4"),
        ("Share £60 in the ratio 2:3. How much more is the larger share?", "£12"),
        ("Sam has 24 apples. He gives away all but 9. How many are left?", "9"),
        ("Write the complement of 35% as a decimal.", "0.65"),
        ("Simplify (1 @ cos x)/tan x.", "sin x"),
    ],
)
def test_what_is_read_in_part_neither_doubts_a_key_nor_fills_one_in(stem, key):
    assert Understanding(stem, key).dispute is None
    with pytest.raises(NoKeyError):
        key_for(Question(stem=stem, key=""))


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Work out 12 × 5, then halve it.", "30"),
        ("What is the square root of 49?", "7"),
        ("Find the derivative of x⁵.", "5x^4"),
        ("Find the value of 3x + 1 when x = 4.", "13"),
        ("Simplify (csc x − sin x)/cot x.", "cos x"),
        ("Evaluate lim x→0+ of 1/x.", "∞"),
        ("Evaluate lim x→2- of 1/(x − 2)", "-∞"),
    ],
)
def test_what_is_read_in_full_is_still_sure(stem, key):
    assert believed(stem, key)
    assert Understanding(stem, "1000").dispute


@pytest.mark.parametrize(
    ("stem", "key", "contexts"),
    [
        (
            "∠A and ∠B are complementary. m∠A = (2x + 6)° and m∠B = (x + 9)°. Find m∠B.",
            "34°",
            ["solve.linear"],
        ),
        (
            "One printer takes 3 hours and another takes 6 hours. "
            "How long will they take working together?",
            "2 hours",
            ["formula.working_together"],
        ),
        (
            "A seed sprouts with probability 0.8, independently of the others. "
            "What is the probability that exactly 3 of 4 seeds sprout?",
            "0.4096",
            ["formula.binomial"],
        ),
        ("A right triangle has legs 6 and 8. Find its perimeter.", "24", []),
        ("Find the 10th term of 3, 7, 11, 15, ... minus the first term.", "36", []),
    ],
)
def test_a_calculation_that_meets_the_key_by_chance_is_not_believed(stem, key, contexts):
    assert believed(stem, key) == contexts


@pytest.mark.parametrize(
    ("stem", "key", "answer", "working"),
    [
        (
            "Find the equation of the tangent to y = x^2 + x at x = 2.",
            "y = 5x - 4",
            "y = 6x - 6",
            "Does not differentiate: x^2 + x, which is 6 at x = 2, so the tangent is y = 6x - 6",
        ),
        (
            "Evaluate ∫_1^2 3x^2 dx",
            "7",
            "21",
            "Integrates without dividing, and takes 3x^3 from x = 1 to 2: 24 - 3 = 21",
        ),
    ],
)
def test_working_in_calculus_shows_every_step(stem, key, answer, working):
    found = misstep.diagnose(stem=stem, key=key, answer=answer)
    assert working in [mistake.working for mistake in found.mistakes]
