import itertools
import random
from fractions import Fraction

import pytest

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.engine.understanding import understand
from misstep.maths import show
from misstep.reading import Stem
from misstep.reading.stories.plans import MAX_WORK, Planner, value_of
from misstep.reading.stories.story import model_of, plain_story


def believed(stem, key):
    return understand(Question(stem=stem, key=key)).believed


@pytest.mark.parametrize(
    ("stem", "key", "calculation"),
    [
        ("A baker has 6 trays with 14 rolls on each. How many rolls are there?", "84", "6 × 14"),
        ("Tia buys 3 dozen eggs and breaks 5. How many eggs are left?", "31", "3 × 12 - 5"),
        (
            "Omar has 18 red pens, 7 rulers and 11 blue pens. How many pens does he have in all?",
            "29",
            "18 + 11",
        ),
        (
            "Lea has 9 shells. Max has 4 more shells than Lea. Ned has twice as many as Max. "
            "How many shells do they have altogether?",
            "48",
            "9 + 9 + 4 + (9 + 4) × 2",
        ),
        (
            "| Item | Price |\n|---|---|\n| Kite | $7.25 |\n| Ball | $4.50 |\n| Hoop | $9.00 |\n\n"
            "Raj buys 3 kites and a hoop. How much does he spend?",
            "$30.75",
            "9.00 + 7.25 × 3",
        ),
        (
            "A pear costs 45p. Zoe buys 6 pears. How much change does she get from £5?",
            "£2.30",
            "5 - 0.45 × 6",
        ),
        (
            "Room 1 has 46 chairs. Room 2 has 28 chairs. How many chairs do Rooms 1 and 2 have?",
            "74",
            "46 + 28",
        ),
        (
            "A cave is at -12 m. A bat flies up 19 m and then down 4 m. Where is it?",
            "3 m",
            "-12 + 19 - 4",
        ),
        (
            "Jo ran for 35 minutes and swam for 50 minutes. How long is that in all?",
            "1 h 25 min",
            "35 + 50",
        ),
    ],
)
def test_a_story_is_read_as_its_calculation(stem, key, calculation):
    assert show(believed(stem, key)[0].solution.calculation) == calculation


@pytest.mark.parametrize(
    ("question", "key", "leftover"),
    [
        ("How many boxes are needed to hold all the jars?", "8", "up"),
        ("How many full boxes can be made?", "7", "down"),
        ("How many jars are left over?", "5", "remainder"),
    ],
)
def test_the_question_says_what_to_do_with_a_remainder(question, key, leftover):
    stem = f"A shop has 68 jars to pack. Each box holds 9 jars. {question}"
    assert believed(stem, key)[0].leftover == leftover


@pytest.mark.parametrize("key", ["20", "8", "97", "85"])
def test_a_wrong_key_is_not_explained(key):
    stem = "A baker has 6 trays with 14 rolls on each tray. How many rolls are there in all?"
    assert not believed(stem, key)


def test_a_plain_story_of_one_step_needs_no_key():
    stem = "Ravi had 52 stickers. He gave away 17 stickers. How many stickers does he have left?"
    assert key_for(Question(stem=stem)) == "35"
    assert analyse(Question(stem=stem, key="69")).notes[0].startswith("Check the key")


@pytest.mark.parametrize(
    "stem",
    [
        "Ravi had 52 stickers. He gave 17 stickers to Mo. About how many stickers are left?",
        "Ravi had 52 stickers. He gave 17 stickers to Mo and half to Al. How many are left?",
        "Ravi had 52 stickers. He gave 17 stickers to Mo. How many stickers did he give to Mo?",
        "A rope is 3 metres long. Kim cuts off 40 centimetres. How much rope is left?",
        "Ravi shares 52 stickers equally among 7 friends. How many does each friend get?",
    ],
)
def test_a_story_with_more_to_it_is_not_sure(stem):
    assert not list(plain_story(Stem(stem)))


def test_a_stem_that_is_no_story_is_not_searched():
    assert (
        model_of(Stem("Solve the equation 3x + 4 = 19, and then write down the value of x")) is None
    )
    with pytest.raises(InputError):
        key_for(Question(stem="Here are 3 cats and 4 dogs. How many of them like the rain?"))


def test_the_options_for_which_equation_are_equations_that_give_other_answers():
    stem = "Ines packs 7 bags with 8 figs in each bag. Which equation gives f, the number of figs?"
    options = {d.text for d in analyse(Question(stem=stem, key="f = 7 × 8")).mistakes}
    assert {"f = 7 + 8", "f = 8 - 7"} <= options
    assert "f = 8 × 7" not in options


@pytest.mark.parametrize(
    ("key", "option"),
    [
        ("6 × 15 = 90; 90 - 8 = n", "6 × 15 = 90; 90 + 8 = n"),
        ("n = (15 × 6) - 8", "n = (15 + 6) - 8"),
        ("6 × 15 - 8 =", "6 + 15 - 8 ="),
    ],
)
def test_the_options_are_laid_out_as_the_key_is(key, option):
    stem = "Flo has 6 packs of 15 pins. She uses 8 pins. Which equation gives how many are left?"
    assert option in {d.text for d in analyse(Question(stem=stem, key=key)).mistakes}


def test_what_a_story_plainly_comes_to_is_not_offered_beside_a_wrong_key():
    stem = "A shop has 8 boxes. Each box holds 12 jars. {}"
    for question, key, answer in [
        ("How many jars are there in all?", "20", "96"),
        ("Which equation gives the total number of jars?", "8 + 12 = 20", "8 × 12 = 96"),
    ]:
        assert not analyse(Question(stem=stem.format(question), key=key)).judge.allows(answer)


def test_the_planner_finds_whatever_trying_every_order_finds():
    rng = random.Random(4)
    for _ in range(60):
        numbers = rng.sample(range(2, 30), 4)
        total = Fraction(numbers[0])
        for number, op in zip(numbers[1:], rng.choices("+-*", k=3), strict=True):
            total = {"+": total + number, "-": abs(total - number), "*": total * number}[op]
            total = total if total > 1 else Fraction(0)
            if not total:
                break
        if total:
            plans = Planner([{"": Fraction(n)} for n in numbers], total).exactly((0, 1, 2, 3))
            assert plans
            assert all(
                value_of(p, [{"": n} for n in numbers]) == pytest.approx(total) for p in plans
            )


def test_the_work_of_a_search_is_bounded():
    forms = [{"": Fraction(n)} for n in (720, 360, 24, 12, 6, 2, 48, 60)]
    planner = Planner(forms, Fraction(144))
    for bag in itertools.combinations(range(8), 6):
        planner.exactly(bag)
    assert planner.work < 2 * MAX_WORK
