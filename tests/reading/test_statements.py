import pytest

import misstep
from misstep.core.records import Question
from misstep.engine import analyse

VOTES = "The list shows the votes.\n• Fox: 45\n• Owl: 15\n• Elk: 30\nWhich statement is {}true?"
CARTS = "The table has carts and wheels.\nCarts: 2, 5, 7\nWheels: 12, 30, 42\n"


@pytest.mark.parametrize(
    ("stem", "key", "wrong", "right"),
    [
        (
            VOTES.format(""),
            "Fox got 3 times as many votes as Owl.",
            "Owl got 3 times as many votes as Fox.",
            "Elk got 15 more votes than Owl.",
        ),
        (
            VOTES.format("NOT "),
            "Fox got 10 more votes than Owl.",
            "Fox got 15 more votes than Elk.",
            "Owl got 15 more votes than Elk.",
        ),
        (
            CARTS + "Which equation gives the rule?",
            "y = 6x",
            "y = x + 10",
            "y = 6x",
        ),
        (CARTS + "Which rule gives the carts?", "Divide by 6", "Subtract 10", "Divide by 6"),
        (
            "Which story can be shown by 5 × 8?",
            "Noa packs 5 tins with 8 buns in each.",
            "Noa has 8 buns and gets 5 more.",
            "Noa packs 8 tins with 5 buns in each.",
        ),
        (
            "Which statement about 4702.36 is true?",
            "The digit 7 has a value of (7 × 100).",
            "The digit 3 has a value of (3 × 1).",
            "The digit 6 has a value of (6 × 0.01).",
        ),
        (
            "A rule adds 9 to each input. Which list of pairs follows it?",
            "(2, 11), (3, 12), (5, 14)",
            "(2, 18), (3, 27), (5, 45)",
            "(2, 11), (3, 12), (5, 14)",
        ),
        (
            "Which does NOT describe the number 5230?",
            "Five thousands, two hundreds, and three ones",
            "Five thousands and twenty-three tens",
            "Five thousands, two hundreds, and three ones",
        ),
        (
            "A code has a 4 in the tens place. The digit 8 has a value of 800. Which could it be?",
            "1,842",
            "8,142",
            "9,849",
        ),
    ],
)
def test_options_are_built_to_be_false_and_true_ones_are_refused(stem, key, wrong, right):
    analysis = analyse(Question(stem=stem, key=key))
    assert wrong in {d.text for d in analysis.mistakes}
    assert not analysis.judge.allows(right)
    result = misstep.generate(misstep.load_graph(), stem=stem, key=key)
    assert len(result.distractors) == 3


@pytest.mark.parametrize(
    "key",
    [
        "Fox got 2 times as many votes as Owl.",
        "Owl did not get 15 more votes than Elk.",
        "Fox got at least 30 more votes than Owl.",
    ],
)
def test_a_key_that_is_false_or_hedged_confirms_nothing(key):
    assert not analyse(Question(stem=VOTES.format(""), key=key)).judge.understanding.believed


def test_a_table_is_continued():
    question = Question(stem=CARTS + "How many wheels do 9 carts have?", key="54")
    assert analyse(question).judge.understanding.believed


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        (
            "Which statement about 35 is true?",
            "It is odd, because it cannot be halved.",
            "It is even, because it can be halved.",
        ),
        (VOTES.replace("statement is {}true", "got over 40"), "Fox only", "Elk only"),
    ],
)
def test_a_statement_that_contradicts_the_key_is_offered(stem, key, wrong):
    result = misstep.generate(misstep.load_graph(), stem=stem, key=key)
    assert wrong in {d.text for d in result.distractors}
