import random

import pytest

import misstep
from misstep import InputError


def test_an_answer_is_traced_to_its_mistake_in_whatever_form_it_is_left():
    for answer in ("2/8", "1/4", "0.25"):
        found = misstep.diagnose(stem="1/2 + 1/6", key="2/3", answer=answer)
        assert (found.verdict, bool(found.reason)) == ("wrong", True)
        assert found.mistakes[0].source.startswith("mistake:fractions.combines_denominators")
        assert found.mistakes[0].working and found.mistakes[0].feedback


def test_a_right_answer_has_no_mistakes():
    found = misstep.diagnose(stem="1/2 + 1/6", key="2/3", answer="4/6")
    assert (found.verdict, found.mistakes) == ("right", ())


def test_two_mistakes_combine():
    found = misstep.diagnose(stem="(1/2 + 1/5) × (1/3 + 1/8)", answer="4/77")
    assert found.mistakes[0].source.count("combines_denominators") == 2


def test_unrelated_numbers_are_seldom_explained():
    dice = random.Random(2)
    answers = [f"{dice.randint(1, 99)}/{dice.randint(2, 99)}" for _ in range(200)]
    found = [misstep.diagnose(stem="3/7 + 2/5", key="29/35", answer=a) for a in answers]
    assert sum(bool(one.mistakes) for one in found) <= 6


def test_an_unread_question_says_so():
    found = misstep.diagnose(stem="Name a happy number.", key="19", answer="23")
    assert (found.verdict, found.mistakes) == ("unknown", ())
    assert "not read" in found.notes[0]


@pytest.mark.parametrize("answer", ["", None, "7" * 20_001])
def test_an_answer_must_be_text(answer):
    with pytest.raises(InputError, match="answer"):
        misstep.diagnose(stem="1 + 1", key="2", answer=answer)


@pytest.mark.parametrize("answer", ["2/20", "1/10", "3/30", "0.1"])
def test_the_working_ends_at_the_students_own_answer(answer):
    found = misstep.diagnose(stem="1/4 + 1/16", key="5/16", answer=answer).mistakes
    assert found
    assert all(mistake.working.endswith(f" {answer}") for mistake in found)
