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
def test_the_words_around_each_number_choose_the_calculation(stem, key, calculation):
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
