"""What becomes of a question's key and her own options when she changes it."""

import pytest

from misstep.agents.workers import Writer
from misstep.graphs import load_graph
from misstep.plugins import load_llm
from misstep.review.writing import Engine
from support.server import Error, Server

HERS = {"text": "701", "feedback": "Count the squares."}


def changed(stem, key, fields):
    engine = Engine(Writer())
    line = engine.written({"id": "1", "stem": stem, "key": key, "distractors": [HERS]})
    return engine.rewritten(line, fields)


@pytest.mark.parametrize(
    ("stem", "key", "new", "answer"),
    [
        ("Work out 0.4 × 0.2", "0.08", "Work out 0.4 + 0.2", "0.6"),
        ("Find the sum of 3 and 5", "8", "Find the product of 3 and 5", "15"),
        ("Find the sum of 3 and 5", "", "Find the product of 3 and 5", "15"),
    ],
)
def test_another_question_keeps_neither_the_old_key_nor_the_old_feedback(stem, key, new, answer):
    line = changed(stem, key, {"stem": new})
    assert line["key"] == answer
    assert line["distractors"][0]["text"] == HERS["text"]
    assert HERS["feedback"] not in str(line)


def test_a_key_that_she_types_or_has_stood_by_is_never_replaced():
    assert changed("Work out 7 × 8", "56", {"stem": "Work out 7 × 9", "key": "64"})["key"] == "64"
    assert changed("Work out 7 × 8", "54", {"stem": "Work out 8 × 7"})["key"] == "54"


def test_mending_the_key_keeps_her_feedback():
    line = changed("Work out 7 × 8", "54", {"key": "56"})
    assert line["distractors"][0].items() >= HERS.items()


def test_a_failing_model_costs_her_no_option_of_her_own_and_she_is_told():
    line = {"id": "1", "stem": "Who drew this?", "key": "The Greeks", "distractors": [HERS]}
    with Server(Error(400, "Not today.")) as server:
        llm = load_llm("openai:test", base_url=server.url, api_key="none")
        written = Engine(Writer(load_graph("ranked", llm=llm))).written(line)
    assert written["distractors"][0].items() >= HERS.items()
    assert "Not today." in str([written.get("error"), written.get("notes")])
