"""Word problems: the calculation that is found, and the options that come of it."""

import random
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
    return {d.text for d in analysis.mistakes + analysis.near_misses}


@pytest.mark.parametrize(
    ("stem", "key", "calculation"),
    [
        (
            "Io has 24 figs. She keeps 6 and shares the rest among 3 pals. How many does each get?",
            "6",
            "(24 - 6) ÷ 3",
        ),
        (
            "A hall has 14 desks that seat 8 and 6 desks that seat 4. How many can sit?",
            "136",
            "14 × 8 + 6 × 4",
        ),
        ("Of 90 seats, 31 and then 17 are sold. How many are left?", "42", "90 - (31 + 17)"),
        ("Kay and 4 friends share 35 plums equally. How many does each get?", "7", "35 ÷ (4 + 1)"),
        ("A jar is $4. A cup is $3. Al spends what on 5 jars and 2 cups?", "$26", "4 × 5 + 3 × 2"),
        ("Leeks cost 79¢ per pound. How much do 3 pounds cost?", "$2.37", "0.79 × 3"),
        ("Al has 3 five-dollar bills and 4 dimes. How much money?", "$15.40", "3 × 5 + 4 × 0.1"),
    ],
)
def test_the_words_around_each_number_choose_the_calculation(stem, key, calculation):
    (task,) = story(Problem(stem, key))
    assert show(task.expr) == calculation


def test_rounding_up_beats_a_difference_that_happens_to_be_the_key():
    stem = "There are 71 boys and 76 girls. Each boat holds 30. How many boats are needed?"
    (task,) = story(Problem(stem, "5"))
    assert isinstance(task, Grouping)
    assert show(task.total) == "71 + 76"


def test_a_key_that_is_a_little_out_is_seldom_explained():
    rng = random.Random(0)
    believed = 0
    for _ in range(60):
        boxes, each, sold = rng.randrange(5, 20), rng.randrange(6, 30), rng.randrange(7, 29)
        stem = f"A shop has {boxes} boxes of {each} mugs and sells {sold} mugs. How many are left?"
        key = boxes * each - sold
        assert list(story(Problem(stem, str(key))))
        believed += any(story(Problem(stem, str(key + rng.choice((1, 2, 10))))))
    assert believed <= 3


def test_no_equation_for_a_story_has_the_solution_of_the_key():
    for part in range(2, 9):
        for whole in (2 * part, part * part, part + 11):
            stem = f"Jo has {part} pins, gets p more, and has {whole}. Which equation finds p?"
            mistakes = analyse(Question(stem=stem, key=f"{part} + p = {whole}")).mistakes
            assert mistakes
            for mistake in mistakes:
                sides = mistake.text.replace("p", f"({whole - part})").split("=")
                assert evaluate(parse(sides[0])) != evaluate(parse(sides[1])), mistake.text


def test_a_band_is_offered_beside_its_neighbours():
    options = offered("Pens cost $7 each. The cost of 9 is", "between $60 and $70")
    assert {"between $50 and $60", "between $70 and $80"} <= options


def test_no_total_within_the_range_is_offered():
    stem = "Each tray has 12 to 18 buns. Which is a reasonable total for 10 trays?"
    options = {Fraction(text) for text in offered(stem, "150") if text.isdigit()}
    assert len(options) >= 3
    assert not any(120 <= option <= 180 for option in options)


def test_an_estimate_may_take_several_steps():
    stem = "Ida has $50. She buys 3 kites at $9.85 each. About how much does she have left?"
    assert "$30" in offered(stem, "$20")


def test_fractions_written_with_over_are_mixed_numbers_in_lowest_terms():
    assert "1 and 1 over 3" in offered("Each scoop is 1 over 6 cup. How many fill 8 cups?", "48")
    assert "3 over 5" in offered("Add 5 over 6 + 1 over 4.", "1 and 1 over 12")
