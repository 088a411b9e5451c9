import random
from fractions import Fraction

import pytest

from misstep.maths import read_answer
from misstep.reading.asking import asking
from misstep.reading.asks import asks_in
from misstep.reading.stem import Stem
from misstep.tasks.sorts import has_chance


@pytest.mark.parametrize(
    "stem",
    [
        "Which equation can be used to find the cost of 7 hats at $3 each?",
        "A curve passes through (1, 2) and (2, 8). Which function defines it?",
        "How far can a snail crawl in 3 hours at 2 m an hour?",
        "The polynomial x^2 + kx + 4 is divisible by x - 1. What is the value of k?",
        "A taxi costs $4 and $2 a mile. Which gives the fare, where m is a positive integer?",
        "Choose an expression for the cost of 5 pens at p pence each.",
        "Construct an interval for the mean of 12, 15 and 19.",
    ],
)
def test_a_functional_ask_has_one_answer(stem):
    assert asking(Stem(stem)).for_one


@pytest.mark.parametrize(
    "stem",
    [
        "Which number zorbles 12?",
        "Which is the odd number?",
        "Find a zorble of 12.",
        "For which angle is tan x negative?",
        "Which lengths could be used to build a frame?",
        "Which number is 3 more than a multiple of 4?",
        "Which is not equal to 3/4?",
    ],
)
def test_a_relational_or_unknown_ask_does_not(stem):
    assert not asking(Stem(stem)).for_one


def test_any_run_of_words_has_a_parse():
    words = "which what how find a the of is could be than not # □ ? . , if that one same to pick"
    rng = random.Random(0)
    for _ in range(1500):
        for ask in asks_in(" ".join(rng.choices(words.split(), k=rng.randrange(9)))):
            facts = (ask.admits_several, ask.is_functional, ask.is_riddle, ask.is_pointed)
            assert set(facts) <= {True, False}


@pytest.mark.parametrize("faces", [6, 8, 12])
def test_an_events_chance_is_counted(faces):
    for k in range(2, 6):
        chance = Fraction(faces // k, faces)
        for claimed in (chance, chance + Fraction(1, faces)):
            given = map(read_answer, (f"rolling a multiple of {k}", str(claimed), str(faces)))
            assert has_chance(*given) == (claimed == chance)
