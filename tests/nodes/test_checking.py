import pytest

from misstep import Distractor, InputError, Question
from misstep.core.records import Call
from misstep.nodes import check
from misstep.nodes.checking import PICTURE, REPEAT, TOO_LONG, UNPROVED
from support.chat import mcq, texts

HALF = Question(stem="Work out 1/4 + 1/4", key="1/2")
SHAPE = Question(stem="Which shape is a kite?", key="![a kite]()")


def checked(question, *candidates, n=3, source="llm", **state):
    offered = [Distractor(text=text, source=source) for text in candidates]
    return check(n)({"question": question, "candidates": offered, **state})


def test_drops_right_answers_and_repeats_and_says_why():
    update = checked(HALF, r"\( \frac{1}{2} \)", "0.5", "2/8", r"\frac{2}{8}", "1/4", "x" * 500)
    assert texts(update["distractors"]) == ["2/8", "1/4"]
    assert texts(update["dropped"])[:3] == [r"\( \frac{1}{2} \)", "0.5", r"\frac{2}{8}"]
    assert [d.reason for d in update["dropped"][2:]] == [REPEAT, TOO_LONG]
    assert update["shortfall"].startswith("Only 2 of 3 distractors")
    assert "right answer: 2, repeat: 1" in update["shortfall"]


def test_the_rest_are_runners_up():
    update = checked(HALF, "1", "2", "3", n=2)
    assert (texts(update["runners_up"]), update["shortfall"]) == (["3"], "")
    assert texts(checked(HALF, "1", "2", "3", "4", n=None)["distractors"]) == ["1", "2", "3", "4"]


def test_no_picture_is_invented_and_the_result_says_why():
    update = checked(SHAPE, "![a square]()", "This one: ![a rhombus](x.png)")
    assert [d.reason for d in update["dropped"]] == [PICTURE, PICTURE]
    assert "the options are pictures" in update["shortfall"]


def test_a_teachers_picture_belongs_to_its_own_question_only():
    assert checked(SHAPE, "![a square]()", source="teacher")["distractors"]
    examples = [mcq("Which is a circle?", "![a circle]()", "![a square]()")]
    assert not checked(SHAPE, "![a square]()", source="teacher", examples=examples)["distractors"]


def test_a_cut_off_reply_is_named_as_the_cause():
    calls = [Call(prompt="", reply="", finish_reason="length")]
    assert "token limit" in checked(HALF, calls=calls)["shortfall"]


def test_forgetting_the_brackets_is_explained():
    with pytest.raises(InputError, match=r"check\(\)"):
        check({"question": HALF})


def strictly(stem, key, *candidates, strict=True):
    state = {"question": Question(stem=stem, key=key), "candidates": list(candidates)}
    return check(strict=strict)(state)


def test_a_strict_check_withholds_what_is_not_known_to_be_wrong():
    guess = Distractor(text="131", source="llm", proof="trust me")
    question = ("Which of these is a palindrome?", "121")
    assert strictly(*question, guess, strict=False)["distractors"] == [guess]
    checked = strictly(*question, guess)
    assert checked["distractors"] == []
    assert [d.reason for d in checked["dropped"]] == [UNPROVED]
    assert "the condition that they meet was not read" in checked["shortfall"]


def test_a_strict_check_attaches_proofs():
    checked = strictly(
        "Which of these is a multiple of 6?", "18", Distractor(text="20", source="llm")
    )
    assert checked["distractors"][0].proof == "20 is not a multiple of 6"


def test_a_teachers_option_is_dropped_only_if_it_is_right():
    own = [Distractor(text=text, source="teacher") for text in ("123", "121.0")]
    assert strictly("Which of these is a palindrome?", "121", *own)["distractors"] == own[:1]


def test_a_stock_denial_is_never_the_only_distractor():
    denial = Distractor(text="None of these", source="near-miss:stock.denial/none")
    question = ("What is 6 × 7?", "42")
    assert strictly(*question, denial)["distractors"] == []
    assert len(strictly(*question, denial, Distractor(text="48", source="llm"))["distractors"]) == 2
