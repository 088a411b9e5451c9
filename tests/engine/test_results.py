"""What a result says of the question's reading, and what a question may supply."""

import pytest

import misstep
from misstep import InputError
from misstep.maths import judge


def ask(stem, key="", **more):
    options = {"terms": more.pop("terms")} if "terms" in more else {}
    return misstep.generate(misstep.load_graph(**options), stem=stem, key=key, **more)


def test_a_result_carries_its_reading_and_explains_its_key():
    result = ask("Work out 14 + 6 × 3", "32")
    assert result.task == {"kind": "calculate", "expr": "14 + 6 × 3"}
    assert result.calculation == "14 + 6 × 3"
    assert result.question.explanation == "14 + 6 × 3 = 32"
    assert all("32" in d.proof for d in result.distractors)
    assert ask("Work out 14 + 6 × 3", "32", explanation="Mine").question.explanation == "Mine"


def test_a_blank_key_is_worked_out_only_where_the_engine_is_sure():
    result = ask("Work out 3/4 - 1/3")
    assert result.question.key == "5/12"
    assert result.notes == ("The key was blank, so it was worked out.",)
    with pytest.raises(InputError, match="key is blank"):
        ask("How many wombats live in the burrow?")


@pytest.mark.parametrize(
    "given",
    [{"calculation": "(152 - 96) ÷ 8"}, {"task": {"kind": "calculate", "expr": "(152 - 96) ÷ 8"}}],
)
@pytest.mark.parametrize("key", ["7", ""])
def test_a_question_may_bring_its_own_reading(given, key):
    result = ask("How many more trips must the ferry make?", key, **given)
    assert (result.question.key, result.calculation) == ("7", "(152 - 96) ÷ 8")
    assert result.distractors[0].working


def test_a_supplied_reading_that_misses_the_key_is_reported_and_not_used():
    result = ask("Work out 6 × 7", "42", calculation="6 + 7")
    assert result.calculation == "6 × 7"
    assert "gives 13, not the key" in result.notes[0]
    assert "cannot be used" in ask("Work out 6 × 7", "42", calculation="six-ish").notes[0]


def test_what_the_wording_suggests_is_withheld_where_nothing_bears_the_key_out():
    doubtful = judge("t^2 + 10t + 3 ≡ (t + □)^2 - 22. What goes in the box?", "4")
    assert not doubtful.understanding.dispute
    assert not doubtful.allows("5")
    assert doubtful.allows("10")


def test_the_key_is_not_the_only_fraction_that_was_cancelled():
    stem = "A box holds 4 red and 6 blue pens. Two are taken without replacement. Find P(both red)."
    assert {d.text for d in ask(stem, "2/15").distractors} >= {"4/25", "3/25"}
    assert {d.text for d in ask(stem, "12/90").distractors} >= {"16/100", "12/100"}


def test_a_question_of_guesses_says_why():
    assert ask("How many edges does my model have?", "37").doubts == (
        "Most of these options are guesses: the question was not read.",
    )


def test_a_kept_distractor_gets_the_mistake_behind_it():
    kept = ask("Work out 1/2 + 1/3", "5/6", keep=["2/5"]).distractors[0]
    assert (kept.source, kept.working) == ("teacher", "(1+1)/(2+3) = 2/5")
    assert kept.proof


def test_explanations_use_the_questions_own_terms():
    def said(result):
        return " ".join(d.misconception + d.feedback for d in result.distractors).lower()

    line = "What is the {} of the line through (1, 2) and (4, 11)?"
    assert "gradient" in said(ask(line.format("gradient"), "3"))
    assert "gradient" not in said(ask(line.format("slope"), "3"))
    assert "gradient" not in said(ask(line.format("gradient"), "3", terms="us"))
    assert "gradient" in said(ask(line.format("slope"), "3", terms="uk"))
    with pytest.raises(InputError, match="terms"):
        misstep.load_graph(terms="fr")
