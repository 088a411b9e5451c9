"""Algebra that is set in a picture, a box or a step of working."""

import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.maths import same_option

MACHINE = '[picture: A machine whose input box contains 9, then "- 2", then "× 6", then an output.]'
TABLE = "[picture: A table in which x takes 1, 2, 3, 4 and y takes 11, 15, 19, 23.]"
DOTS = "[picture: Pattern 1 has 5 dots, pattern 2 has 8 dots and pattern 3 has 11 dots.]"


def offers(options, text):
    return any(same_option(option.text, text) for option in options)


@pytest.mark.parametrize(
    ("stem", "key", "slip"),
    [
        (f"Find the output. {MACHINE}", "42", "52"),
        (f"Find the equation for the table. {TABLE}", "y = 4x + 7", "y = x + 4"),
        (f"Which pattern has 62 dots? {DOTS}", "20", "188"),
        ("Fill the box: 14y + 21 ≡ 7(□)", "2y + 3", "2y + 21"),
        ("Fill the box: y^2 + 9y + 20 ≡ (y + 4)(y □)", "5", "16"),
        ("Fill the box: 4/(y + 2) - 1/(y - 5) ≡ □/((y + 2)(y - 5))", "3y - 22", "3y - 18"),
        ("A hall is hired for T = 35 + 8g pounds for g guests. Find the bill for 9.", "107", "387"),
        (
            "A rectangle is y by y + 4, and its area is 45. Form an equation.",
            "y^2 + 4y = 45",
            "4y + 8 = 45",
        ),
        (
            "Give the next line in solving y^2 + 2y = 35.",
            "(y + 7)(y - 5) = 0",
            "(y - 7)(y + 5) = 0",
        ),
        (
            "What is the first step to solve √(2y - 1) = 7?",
            "Square both sides",
            "Add 1 to both sides",
        ),
        ("Multiply 2a + 5b = 9 by 3.", "6a + 15b = 27", "6a + 15b = 9"),
        (
            "The 2nd term of a linear sequence is 3 and the 6th is 27. Give the term-to-term rule.",
            "Add 6",
            "Add 24",
        ),
        ("Make w the subject of z = w/4 - 3", "w = 4z + 12", "w = 4z - 12"),
        ("Simplify 10a^2b/(15ab^3)", "2a/(3b^2)", "2ab^2/3"),
        ("3m^5 × 4m^2 =", "12m^7", "7m^10"),
        ("Which term of the sequence n^2 + 4 is 68?", "8th", "32nd"),
    ],
)
def test_it_is_read_and_a_usual_slip_is_proved_wrong(stem, key, slip):
    analysis = analyse(Question(stem=stem, key=key))
    assert offers([d for d in analysis.mistakes if d.proof], slip)
    assert not analysis.notes and not analysis.faults


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Find the midpoint of the line joining (1, 4) and (7, 10).", "(4, 7)"),
        (
            "Give the nth pattern. [picture: Pattern 1 is 2 by 3. Pattern 2 is 3 by 4.]",
            "n^2 + 3n + 2",
        ),
        ("Where does y = x + 1 cross the y axis, and not y = 2x?", "(0, 1)"),
        (
            "How many integers fit? [picture: A number line with open circles at 1 and 6, joined.]",
            "4",
        ),
    ],
)
def test_a_right_key_is_not_doubted(stem, key):
    assert not analyse(Question(stem=stem, key=key)).notes


def test_an_unread_key_gets_the_slips_of_its_sort_as_guesses():
    analysis = analyse(
        Question(stem="What is the area of the tiles? [picture: Tiles]", key="(y + 2)(y + 6)")
    )
    assert not analysis.mistakes and not analysis.judge.understanding.readings
    assert offers(analysis.guesses, "(y + 3)(y + 4)")
    assert not any(guess.working or guess.misconception for guess in analysis.guesses)
