import random

import pytest

from misstep.maths import show
from misstep.reading import Stem
from misstep.reading.phrases import phrase, worded, wordings


@pytest.mark.parametrize(
    ("words", "maths"),
    [
        ("3 more than twice x", "2x + 3"),
        ("five less than a number", "n - 5"),
        ("Subtract 4 from the product of 6 and 7.", "6 × 7 - 4"),
        ("twice the sum of a and b", "2(a + b)"),
        ("the sum of three times a number y and nine", "3y + 9"),
        ("the quotient of the difference of m and 2, and 5", "(m-2)/5"),
        ("the difference between 3 and 11", "11 - 3"),
        ("two thirds of 18", "2/3 of 18"),
        ("half of 7", "1/2 of 7"),
        ("the square root of the sum of 9 and 16", "√(9+16)"),
        ("negative six multiplied by minus two", "-6 × (-2)"),
        ("the sum of 1, 2, 3 and 4", "1 + 2 + 3 + 4"),
        ("12 x 4", "12 × 4"),
        ("2 to the power of 5", "2^5"),
        ("20 divided by 5 times 2", "20 ÷ 5 × 2"),
        ("7 minus p plus 2", "7 - p + 2"),
        ("Think of a number, add 3, then multiply by 4", "4(n + 3)"),
        ("I think of a number. I double it and subtract 5.", "2n - 5"),
        ("Add 2 to k and then divide the result by 7", "(k+2)/7"),
        ("multiply t by 5 and add 1", "5t + 1"),
        ("add 2 to 9 and multiply by 5", "(9 + 2) × 5"),
        (r"\( 4 \) less than the square of \( w \)", "w^2 - 4"),
    ],
)
def test_words_become_a_tree(words, maths):
    assert show(phrase(words)) == maths


@pytest.mark.parametrize(
    "words", ["3 apples and 4 pears", "the number of sides", "x is less than 4"]
)
def test_other_words_are_no_phrase(words):
    assert phrase(words) is None


def test_a_sentence_keeps_its_other_words():
    read = worded(Stem("Seven more than half of a number is 19. Find it."))
    assert [[*map(show, pair)] for pair in read.find_exprs("# is #")] == [["(1/2)n + 7", "19"]]


def test_open_grouping_is_read_both_ways():
    read = wordings(Stem("What is the sum of 2 and 3 times 4?"))
    assert [show(one.phrases[0]) for one in read] == ["2 + 3 × 4", "(2 + 3) × 4"]


def test_any_jumble_of_its_words_is_read_without_error():
    words = "the sum of and 3 x 0 1/2 less than twice a number by divide , squared percent million"
    rng = random.Random(0)
    for _ in range(300):
        wordings(Stem(" ".join(rng.choices(words.split(), k=rng.randrange(1, 60)))))
