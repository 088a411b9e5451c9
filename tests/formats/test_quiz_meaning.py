"""An exported question means on the platform what it meant in the file."""

from xml.etree import ElementTree

import pytest

from misstep.core.records import Distractor, Question, Result
from misstep.formats import export, read_results, write_results
from support.quizzes import READERS

SEEDS = range(6)


def result(stem, key, *options, source="teacher", **fields):
    distractors = [Distractor(text=text, source=source) for text in options]
    return Result(question=Question(id="q", stem=stem, key=key), distractors=distractors, **fields)


@pytest.fixture
def exported(tmp_path):
    def exported(results, to="moodle", seed=0):
        _, messages = export(results, tmp_path / "quiz", to, seed=seed)
        quiz = READERS[to](tmp_path / "quiz")
        return [[text for text, *_ in options] for _, options in quiz], " ".join(messages)

    return exported


@pytest.mark.parametrize(
    "row",
    [
        "14,21,Both A and B,15,C",
        "14,Options 1 and 4,15,21,B",
        "15,14,Neither A nor B,Both A and B,B",
        "16,A only,14,All of the above,C",
    ],
)
@pytest.mark.parametrize("saved_as", ["csv", "xlsx", "jsonl"])
def test_options_that_name_others_keep_their_authors_order(tmp_path, exported, row, saved_as):
    (tmp_path / "in.csv").write_text(f"question,A,B,C,D,answer\nWhich is in the 7s?,{row}")
    write_results(read_results(tmp_path / "in.csv"), saved := tmp_path / f"out.{saved_as}")
    for seed in SEEDS:
        assert exported(read_results(saved), seed=seed)[0] == [row.split(",")[:4]]


def test_without_letters_the_named_options_come_first(exported):
    question = result("Which is in the 7s?", "Both A and B", "14", "21", "None of these")
    for seed in SEEDS:
        assert exported([question], "qti", seed)[0] == [
            ["14", "21", "Both A and B", "None of these"]
        ]


def test_letters_that_name_nothing_are_not_exported(exported):
    quiz, messages = exported(
        [
            result("Which is in the 7s?", "Both A and B", "15", "16", source="llm"),
            result("Triple 5", "15", "8", "Neither A nor B", source="llm"),
        ]
    )
    assert list(map(sorted, quiz)) == [["15", "8"]]
    assert "its key, Both A and B, names options" in messages
    assert "Neither A nor B is left out" in messages


def test_the_stems_own_letters_are_shuffled_like_any_text(exported):
    stem = "Bag A has 3 beads and bag B has 5. Which has an odd number?"
    question = result(stem, "Both A and B", "Bag A", "Bag B", source="llm")
    assert len({tuple(exported([question], seed=seed)[0][0]) for seed in SEEDS}) > 1


@pytest.mark.parametrize(
    "last",
    [
        ["All of the above", "None of the above"],
        ["Both of these", "Neither of these"],
        ["All the above", "None of the other options"],
    ],
)
def test_all_comes_before_none(exported, last):
    for seed in SEEDS:
        (options,), _ = exported([result("Which is red?", "Ruby", *last[::-1], "Jet")], seed=seed)
        assert options[2:] == last


def test_gift_which_moodle_always_shuffles_does_not_rely_on_order(exported):
    question = result("Which is in the 7s?", "Both A and B", "14", "21", "None of the above")
    assert exported([question], "gift")[0] == [["14", "21", "Both “14” and “21”", "None of these"]]


@pytest.mark.parametrize("to", ["moodle", "gift"])
@pytest.mark.parametrize("text", ["T(n) = 4n", "g(y)", "V(h) + 1", "P(N)", "(1 :-)"])
def test_moodle_is_told_not_to_draw_emoticons(exported, to, text):
    (options,), _ = exported([result("Which rule?", text, r"\(u(n)\)", "f(x)")], to)
    assert set(options) == {f'<span class="nolink">{text}</span>', r"\(u(n)\)", "f(x)"}


def test_a_tag_keeps_its_inequality_signs(tmp_path):
    question = Question(stem="Triple 5", key="15", topics=("Sums < 20", "a > b", "x <= 1"))
    export(
        [Result(question=question, distractors=[Distractor(text="8")])], tmp_path / "q", "moodle"
    )
    tags = ElementTree.parse(tmp_path / "q").iterfind(".//tag/text")
    assert [tag.text for tag in tags] == ["Sums ＜ 20", "a ＞ b", "x ≤ 1"]


def test_a_result_with_an_error_or_no_key_is_no_quiz_question(exported):
    quiz, messages = exported(
        [
            result("Triple 5", "15", "8", error="Timed out"),
            result("Triple 6", "", "9"),
            result("Triple 7", "21", "10"),
        ]
    )
    assert list(map(sorted, quiz)) == [["10", "21"]]
    assert "left out: Timed out" in messages
    assert "left out: it has no key" in messages
