"""Reading higher maths, however it is worded, and knowing when not to be sure."""

import pytest

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import Sameness, read_answer, same_option


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Express 210° in radians.", "7π/6"),
        (r"What is \( \log_{3} 243 \)?", "5"),
        ("Differentiate (4x - 3)^3 with respect to x.", "12(4x - 3)^2"),
        (r"Given \( y = x^3 - \frac{5}{x} \), find \( \frac{dy}{dx} \).", "3x^2 + 5/x^2"),
        (r"Evaluate $\int_0^{\pi} \sin t \, dt$", "2"),
        ("Find the mean value of 3x^2 on [0, 2].", "4"),
        (r"$\lim_{x \to 0} \frac{\sin 7x}{x}$", "7"),
        ("Find the limit of (9x^2 + 1)/(3x^2 - x) as x approaches infinity.", "3"),
        (r"For $i = \sqrt{-1}$, what is the product $(2+i)(1-3i)$?", "5 - 5i"),
        ("The graph of x^2 + y^2 + 2x - 8y = 19 is a circle. What is its radius?", "6"),
        ("What is the sum of the solutions to |2x - 5| = 7?", "5"),
        ("If 2^(x+2) = 32, what is the value of x?", "x = 3"),
        ("Solve 2^x = 7, giving your answer to 3 significant figures.", "x = 2.81"),
        ("Solve tan x = -1 for 0° ≤ x ≤ 360°", "x = 135° or x = 315°"),
        (r"a = \( \binom{4}{-1} \) and b = \( \binom{2}{3} \). Work out 3a - b.", "(10; -6)"),
        (r"Find $\begin{vmatrix} 3 & 5 \\ -2 & 1 \end{vmatrix}$", "13"),
        ("When p(x) = x^3 - 4x + 1 is divided by (x + 2), what is the remainder?", "1"),
        ("State the domain of y = 3/(x - 8).", "x ≠ 8"),
    ],
)
def test_the_key_is_worked_out(stem, key):
    found = key_for(Question(stem=stem))
    assert Sameness(stem)(read_answer(key, stem), read_answer(found, stem)), found


@pytest.mark.parametrize(
    "stem",
    [
        "Find the real part of (2 + i)(3 - i).",
        "Simplify √(-16).",
        "Find the equation of the normal to y = x^2 at x = 3.",
        "The curve has dy/dx = 6x^2 and passes through (1, 5). Find y.",
        "Find the range of the inverse of f(x) = √(x - 2).",
        "Solve sin x = 1/2.",
        "Find the second solution of 2cos x = 1 for 0 ≤ x < 2π.",
        "If 3^x = 9, what is the value of 5x?",
        "What is the period of sin(3x)?",
        "Evaluate arccos(1/2).",
        "Find the area between y = x^3 and the x-axis from -1 to 1.",
        "Which entry is greatest in [1, 2; 3, 4][2, 0; 1, 1]?",
        "Integrate e^(x^2).",
        "What is the largest integer in the domain of f(x) = √(9 - 2x)?",
    ],
)
def test_no_key_is_given_where_the_question_may_ask_something_else(stem):
    with pytest.raises(InputError, match="not sure"):
        key_for(Question(stem=stem))


@pytest.mark.parametrize(
    ("stem", "key", "distractor"),
    [
        (
            "Give the center and radius of (x - 1)^2 + (y + 6)^2 = 25.",
            "center (1, -6), radius 5",
            "center (-1, 6), radius 5",
        ),
        ("Divide x^2 + 4x + 9 by x + 1.", "Q: x + 3, R: 6", "Q: x + 3, R: -6"),
        (
            "Find the domain of 1/(x - 7).",
            "All real numbers except 7",
            "All real numbers except -7",
        ),
        ("Find the domain of √(x + 9).", "x ≥ -9", "x ≥ 9"),
        ("Solve √(x + 12) = x.", "{4}", "{-3, 4}"),
        ("Integrate 8x^3.", "2x^4 + c", "8x^4 + c"),
        ("If y = 4x^3, find dy/dx.", "dy/dx = 12x^2", "dy/dx = 12x^3"),
        ("Let u = 3i - j and v = i + 4j. Find u - v.", "2i - 5j", "4i + 3j"),
        ("Solve x^3 - 7x + 6 = 0", "x = 1, 2, -3", "x = 1, 2, 3"),
        ("Solve 2cos x = 1 for 0° ≤ x < 360°", "60° and 300°", "120° and 240°"),
        (
            "A car worth $9000 loses 12% a year. Which function gives its value after t years?",
            "V(t) = 9000(0.88)^t",
            "V(t) = 9000(0.12)^t",
        ),
    ],
)
def test_distractors_are_set_out_as_the_key_is(stem, key, distractor):
    analysis = analyse(Question(stem=stem, key=key))
    offered = [mistake.text for mistake in analysis.mistakes]
    assert any(same_option(text, distractor) for text in offered), offered
    assert not analysis.notes
    assert not analysis.faults


def test_a_wrong_key_is_doubted_and_the_true_answer_is_not_offered():
    analysis = analyse(Question(stem="Differentiate (5x + 2)^3", key="3(5x + 2)^2"))
    assert analysis.notes[0].startswith("Check the key")
    assert not any(same_option(each.text, "15(5x + 2)^2") for each in analysis.mistakes)
