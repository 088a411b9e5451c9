import pytest

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import same_option


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("A machine multiplies by 3 and then subtracts 2. The output is 19. Find the input.", "7"),
        ("Input → ÷ 2 → + 7 → Output. If the input is 10, what is the output?", "12"),
        ("Write an expression, in terms of n, for the nth term of 2, 9, 16, 23", "7n - 5"),
        ("Find the 7th term of the geometric sequence 3, 6, 12, ...", "192"),
        (r"A sequence has \(a_1 = 2\), \(a_n = 3a_{n-1} + 1\). Find \(a_4\).", "67"),
        ("Find the missing number in the sequence 3, 8, ?, 18, 23", "13"),
        ("What is the slope of the line through (-2, 5) and (4, -7)?", "-2"),
        (
            "Write the equation of the line through (2, 1) and (4, 4) in standard form.",
            "3x - 2y = 4",
        ),
        ("Find the x-intercept of 2x + 5y = 10.", "5"),
        ("A is (3, -2) and B is (7, 6). Work out the coordinates of the midpoint of AB.", "(5, 2)"),
        ("Reflect (3, -2) over the y-axis", "(-3, -2)"),
        ("P(2, 5) is rotated 90° counterclockwise about the origin. Where is P'?", "(-5, 2)"),
        ("If g(x) = 5x - 2, for what value of x is g(x) = 18?", "4"),
        ("What is the minimum value of f(x) = (x - 4)^2 - 9?", "-9"),
    ],
)
def test_the_key_is_worked_out(stem, key):
    assert same_option(key_for(Question(stem=stem)), key)


@pytest.mark.parametrize(
    "stem",
    [
        "What could be the next term of the sequence 1, 2, 4, …?",
        "Find the sum of the 3rd term and the 9th term of the sequence 4n + 1.",
        "Rotate (4, 1) by 90°. What are the new coordinates?",
        "(4, 1) is reflected in the x-axis and then in the y-axis. Where does it end up?",
        "A point is reflected in the y-axis. Its image is (4, 1). Where was it before?",
        "Find the equation of the perpendicular bisector of (1, 2) and (5, 8).",
        "What is the maximum value of y = x^2 - 4x?",
    ],
)
def test_a_stem_that_asks_for_more_is_not_taken_for_a_plain_one(stem):
    with pytest.raises(InputError):
        key_for(Question(stem=stem))


@pytest.mark.parametrize(
    ("stem", "key", "also_right"),
    [
        ("A machine squares the input. The output is 36. What is the input?", "6", "-6"),
        ("A table of values for y = x^2\nx | □\ny | 9\nWhat is the missing value?", "3", "-3"),
        ("What is the y-intercept of y = 5x - 15?", "-15", "(0, -15)"),
        ("Find the equation of the line through (0, 1) and (2, 5).", "y = 2x + 1", "2y = 4x + 2"),
        ("What is the term-to-term rule of 40, 20, 10, 5?", "Divide by 2", "Multiply by 0.5"),
    ],
)
def test_another_right_answer_is_known_to_be_right(stem, key, also_right):
    assert analyse(Question(stem=stem, key=key)).judge.verdict(also_right).status == "right"


def test_named_values_keep_the_keys_names():
    stem = "Identify the slope and y-intercept of y = -2x + 9."
    options = [d.text for d in analyse(Question(stem=stem, key="m = -2, b = 9")).mistakes]
    assert "m = 2, b = 9" in options
