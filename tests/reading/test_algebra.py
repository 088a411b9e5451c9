import pytest

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import same_option


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Solve 4x - 7 = 13", "x = 5"),
        (r"Work out the value of \( x \) if \( 4x-7=13 \)", "x = 5"),
        ("For which value of x is 4x - 7 = 13?", "x = 5"),
        ("If 4x - 7 = 13, what is the value of 2x + 1?", "11"),
        ("Multiply out 3(2y - 5)", "6y - 15"),
        ("Use the distributive property to rewrite 3(2y - 5).", "6y - 15"),
        ("Simplfy 7a + 2b - 3a", "4a + 2b"),
        ("Subtract (3x - 1) from (5x + 4).", "2x + 5"),
        ("Factorize x^2 + 9x + 14", "(x + 2)(x + 7)"),
        ("Factor out the greatest common factor: 2x^3 + 10x^2 + 12x", "2x(x^2 + 5x + 6)"),
        ("Write x^2 + 4x + 9 in the form (x + p)^2 + q", "(x + 2)^2 + 5"),
        ("(x + 4)(x - 6) ≡ x^2 + bx + c. What is the value of b?", "-2"),
        ("Evaluate 5m - n^2 for m = 2 and n = -3", "1"),
        ("Find the value of 5m + 1 when m is 3", "16"),
        ("Make w the subject of P = 2w + 8", "w = (P - 8)/2"),
        ("Solve P = 2w + 8 for w.", "w = (P - 8)/2"),
        ("Solve 5 - x > 2 and give the solution in interval notation.", "(-∞, 3)"),
        ("What is the smallest integer n such that 2n + 1 > 8?", "4"),
        ("If x > 0 and x^2 - x = 20, what is the value of x?", "x = 5"),
        ("Solve the system $$2a+b=7$$ $$a-b=2$$", "a = 3, b = 1"),
        ("For what value of c does x^2 + 8x + c = 0 have exactly one solution?", "c = 16"),
        ("Four more than twice a number is 18. Find the number.", "7"),
        ("Translate into an expression: three less than the product of 5 and t", "5t - 3"),
    ],
)
def test_the_key_is_worked_out_however_the_question_is_worded(stem, key):
    assert same_option(key_for(Question(stem=stem)), key)


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Solve 2x + 1 = 9, and then double your answer.", "8"),
        ("What is the first step in solving 2x + 1 = 9?", "2x = 8"),
        ("Which equation has the same solution as 3(x + 1) = 12?", "3x + 3 = 12"),
        ("Which value of x satisfies 2x + 1 > 9?", "6"),
        ("Which number is not a solution of x^2 = 4x?", "2"),
        ("A student solves 5x = 10 and writes x = 50. By how much is she wrong?", "48"),
        ("What number should be added to x^2 + 6x to complete the square?", "9"),
        ("What is the degree of (x + 1)(x^2 - 2) when it is expanded?", "3"),
        ("Which pair of numbers will help to factorise x^2 + 7x + 12?", "3 and 4"),
        ("Solve x^2 = 81, where x is a length.", "9"),
    ],
)
def test_a_question_about_something_else_is_not_answered_or_doubted(stem, key):
    with pytest.raises(InputError):
        key_for(Question(stem=stem))
    assert not any(n.startswith("Check") for n in analyse(Question(stem=stem, key=key)).notes)


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Solve 6x = 42", "x = 36"),
        ("Factorise fully 8x + 12", "4(2x + 12)"),
        ("Solve 3 - x < 1", "x < 2"),
    ],
)
def test_a_wrong_key_is_doubted(stem, key):
    assert analyse(Question(stem=stem, key=key)).notes[0].startswith("Check the key")


@pytest.mark.parametrize(
    ("stem", "key", "also_right"),
    [
        ("Factorise 8x + 12", "4(2x + 3)", "2(4x + 6)"),
        ("Which is equivalent to x^2 + 8x + 7?", "(x + 1)(x + 7)", "x(x + 8) + 7"),
        ("Which is equivalent to 5x + 2x - x?", "6x", "7x - x"),
        ("Which is a solution of x^2 - 5x + 6 = 0?", "x = 2", "x = 3"),
        ("Which line follows from 2(x + 4) = 18?", "x + 4 = 9", "2x + 8 = 18"),
        ("Write an expression for the product of w and 6", "6w", "6 × w"),
    ],
)
def test_another_right_answer_is_not_offered(stem, key, also_right):
    analysis = analyse(Question(stem=stem, key=key))
    assert analysis.mistakes
    assert analysis.judge.verdict(also_right).status == "right"


@pytest.mark.parametrize(
    ("stem", "key", "option"),
    [
        ("Solve x^2 - 2x - 8 = 0", "4 or -2", "-4 or 2"),
        ("Solve x^2 - 2x - 8 = 0", "x = -2, x = 4", "x = 2, x = -4"),
        ("Solve x^2 = 100", "x = ±10", "x = ±50"),
        ("Solve x + y = 7 and x - y = 3", "(5, 2)", "(2, 5)"),
        ("Solve 2x + 1 ≤ 7", "(-∞, 3]", "(-∞, 4]"),
        ("Solve 2x + 1 ≤ 7", "3 ≥ x", "4 ≥ x"),
        ("Solve x^2 < 9", "{-3 < x < 3}", "{x < -3} ∪ {x > 3}"),
        ("Expand 4(3 - y)", "12 - 4y", "12 - y"),
        ("Expand (x + 2)(x + 5)", "x^2 + 5x + 2x + 10", "x^2 + 5x + 2x + 7"),
        ("Expand (x + 2)(x + 5)", "x^2 + 7x + 10", "x^2 + 7x + 7"),
        ("Solve 4x + 2y = 10 for y", "y = -2x + 5", "y = 2x + 5"),
        ("Write an expression for four less than a number", "x - 4", "4 - x"),
        (
            "Hire costs $15 plus $4 per hour. Which function models h hours?",
            "C(h) = 4h + 15",
            "C(h) = 15h + 4",
        ),
    ],
)
def test_options_take_the_shape_of_the_key(stem, key, option):
    offered = [d.text for d in analyse(Question(stem=stem, key=key)).mistakes]
    assert any(same_option(text, option) for text in offered), offered
