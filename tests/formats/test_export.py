import re
from collections import Counter
from html import unescape

import pytest

from misstep.core.errors import InputError
from misstep.core.records import Distractor, Question, Result
from misstep.formats import NUMBER_BANK, export, read_bank, read_results, review_page
from support.quizzes import READERS, read_moodle


def result(stem, key, *options, name="q", **fields):
    distractors = [Distractor(text=o, source="llm") if isinstance(o, str) else o for o in options]
    return Result(question=Question(id=name, stem=stem, key=key), distractors=distractors, **fields)


def seen(html):
    return unescape(re.sub("<[^>]*>", "", html.replace("<br>", "\n")))


@pytest.fixture(params=READERS)
def round_trip(request, tmp_path):
    def round_trip(results):
        export(results, tmp_path / "quiz", request.param)
        return READERS[request.param](tmp_path / "quiz")

    return round_trip


def test_the_bundled_bank_reads_back_with_one_key_and_its_feedback(round_trip):
    results = read_results(NUMBER_BANK)
    for original, (_, options) in zip(results, round_trip(results), strict=True):
        assert {(seen(feedback), is_key) for _, feedback, is_key in options} == {
            (original.question.explanation, True),
            *((d.feedback, False) for d in original.distractors),
        }


def test_maths_and_ratios_keep_their_signs(round_trip):
    ((stem, options),) = round_trip(
        [result("Solve $2x=1$", r"x=\frac{1}{2}", "2:3", r"\(x\neq2\)")]
    )
    assert stem == r"Solve \(2x=1\)"
    assert sorted(options) == [
        ("2:3", "", False),
        (r"\(x=\frac{1}{2}\)", "", True),
        (r"\(x\neq2\)", "", False),
    ]


def test_a_gift_parser_finds_one_key_among_escaped_signs_unaided(tmp_path):
    from pygiftparser import parser

    export([result("Solve 2x=1", r"x=\frac{1}{2}", "2:3", "~1#")], tmp_path / "quiz.gift", "gift")
    (question,) = parser.parse((tmp_path / "quiz.gift").read_text()).questions
    assert {re.sub(r"\\(.)", r"\1", o.text): o.prefix for o in question.answer.options} == {
        r"\(x=\frac{1}{2}\)": "=",
        "2:3": "~",
        "~1#": "~",
    }


@pytest.mark.parametrize(
    "text",
    [
        "Pens cost $3 and books cost $5",
        "It costs $3",
        "=4 ~5 #6 {7} ::8:: ####9",
        "%100% right",
        "[markdown]*this*",
        "a -> b",
        "// first\n\n$CATEGORY: second",
        "ends in \\",
        "<script>x</script> & ]]> &amp;",
    ],
)
def test_text_stays_text(round_trip, text):
    wrong = Distractor(text=text, feedback=text)
    ((stem, options),) = round_trip([result(text, "key", wrong, name=text)])
    assert seen(stem) == text
    assert {(seen(o), seen(feedback), is_key) for o, feedback, is_key in options} == {
        ("key", "", True),
        (text, text, False),
    }


def test_a_control_character_cannot_break_the_file(round_trip):
    ((stem, _),) = round_trip([result("Halve\x0b 8\x00", "4", "16", name="\x01")])
    assert stem == "Halve\ufffd 8\ufffd"


def test_a_misconception_stands_in_for_feedback(round_trip):
    ((_, options),) = round_trip(
        [result("Halve 8", "4", Distractor(text="16", misconception="Doubles"))]
    )
    assert ("16", "Likely mistake: Doubles", False) in options


def test_the_seed_decides_the_order_and_spreads_the_keys(tmp_path):
    results = read_results(NUMBER_BANK)

    def key_places(results, seed):
        export(results, tmp_path / "quiz.xml", "moodle", seed=seed)
        quiz = read_moodle(tmp_path / "quiz.xml")
        return [[is_key for *_, is_key in options].index(True) for _, options in quiz]

    places = key_places(results, 0)
    assert key_places(results[100:], 0) == places[100:] != key_places(results[100:], 1)
    assert min(Counter(places)[place] for place in range(4)) > len(results) / 8
    for seed in range(5):
        assert key_places([result("Which is odd?", "None of these", "2", "4")], seed) == [2]


def test_what_cannot_go_in_a_quiz_is_reported_and_left_out(tmp_path):
    by_hand = Distractor(text="2/4", source="reviewer")
    results = [
        result("Halve 1", "1/2", r"\(\frac{1}{2}\)", "0.5", by_hand, "2", "2", name="a"),
        result("Which is a kite?", "![A kite]()", name="b", notes=["The options are pictures."]),
        result("Halve 4", "2", name="c", error="Timed out"),
        result("![A square]() How many sides?", "4", "3", name="d"),
    ]
    written, messages = export(results, tmp_path / "quiz.xml", "moodle")
    (_, options), _ = read_moodle(tmp_path / "quiz.xml")
    assert written == 2
    assert {text for text, *_ in options} == {"1/2", "2/4", "2"}
    for message, part in zip(
        messages,
        [
            "repeats the key",
            "0.5 is left out",
            "2/4 may be a right answer",
            "repeats another option",
            "b is left out: The options are pictures.",
            "c is left out: Timed out",
            "pictures after importing, in questions d.",
        ],
        strict=True,
    ):
        assert part in message


def test_nothing_is_written_when_no_question_can_be(tmp_path):
    with pytest.raises(InputError, match="No question has distractors"):
        export([result("Halve 4", "2")], tmp_path / "quiz.gift", "gift")
    with pytest.raises(InputError, match="Did you mean 'moodle'"):
        export([result("Halve 4", "2", "8")], tmp_path / "quiz.xml", "moodel")
    assert list(tmp_path.iterdir()) == []


def test_the_csv_reads_back_as_a_bank(tmp_path):
    results = [*read_results(NUMBER_BANK), result("Which sign?", "B", "-3", "=4", "+2", "A")]
    export(results, tmp_path / "quiz.csv", "csv")
    for original, mcq in zip(results, read_bank(tmp_path / "quiz.csv"), strict=True):
        assert mcq.question == original.question
        assert {(d.text, d.feedback, d.misconception) for d in mcq.distractors} == {
            (d.text, d.feedback, d.misconception) for d in original.distractors
        }


def test_the_review_page_does_not_judge_again_what_a_run_has_judged(monkeypatch):
    read = []
    monkeypatch.setattr("misstep.formats.page_data.Sameness", read.append)
    options = [Distractor(text="5", source="llm"), Distractor(text="6", proof="it differs")]
    review_page([Result(question=Question(stem="Halve 8", key="4"), distractors=options)])
    assert read == []
