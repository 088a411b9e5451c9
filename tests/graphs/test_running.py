import asyncio
from threading import Barrier

import pytest

from misstep import Distractor, InputError, agenerate, chain, generate, load_graph
from misstep.nodes import check
from support.chat import Scripted, offer, reply, texts

HALF = {"stem": "Work out 1/4 + 1/4", "key": "1/2"}
GRAPH = chain(offer("2/8", "0.5", "1/8", "1/16", "2"), check())


def test_a_graph_with_no_check_still_offers_no_right_answer():
    unchecked = chain(offer("0.5", "2", "2"), lambda state: {"distractors": state["candidates"]})
    result = generate(unchecked, **HALF)
    assert (texts(result.distractors), texts(result.dropped)) == (["2"], ["0.5", "2"])
    assert result.notes[0].startswith("Only 1 of 3")


def test_fifty_awaited_questions_run_at_once():
    everyone = Barrier(50, timeout=60)
    graph = chain(lambda state: {"notes": [str(everyone.wait())]}, GRAPH)

    async def fifty():
        return await asyncio.gather(*(agenerate(graph, **HALF) for _ in range(50)))

    assert {tuple(texts(r.distractors)) for r in asyncio.run(fifty())} == {("2/8", "1/8", "1/16")}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stem": " ", "key": "1"}, "the stem is empty"),
        ({"stem": "How tall is my sister?"}, "The key is blank"),
        ({"stem": "1" * 20_001, "key": "1"}, "stem is over the limit of 20,000"),
        ({**HALF, "answer": "1"}, "answer: extra"),
        ({**HALF, "keep": [3]}, "keep"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        generate(GRAPH, **arguments)


def test_kept_distractors_come_first_and_are_not_repeated():
    own = Distractor(text=r"\frac{1}{8}", feedback="Mine.")
    result = generate(GRAPH, **HALF, keep=[own, "2/8"])
    assert texts(result.distractors) == [r"\frac{1}{8}", "2/8", "1/16"]
    assert [d.source for d in result.distractors] == ["teacher", "teacher", "test"]
    assert (result.distractors[0].feedback, texts(result.runners_up)) == ("Mine.", ["2"])


def test_a_full_set_is_kept_whole():
    own = ["3", "4", "5", "6"]
    assert texts(generate(GRAPH, **HALF, keep=own).distractors) == own


def test_keeping_can_make_up_a_shortfall():
    assert generate(chain(offer("2"), check()), **HALF, keep=["3", "4"]).notes == ()


def test_a_kept_right_answer_is_refused_with_a_note():
    result = generate(GRAPH, **HALF, keep=["0.50"])
    assert texts(result.distractors) == ["2/8", "1/8", "1/16"]
    assert "0.50 was not kept" in result.notes[0]


def test_a_models_options_for_an_open_ended_question_need_attention():
    graph = chain(offer("121", "45", "67", source="llm"), check())
    result = generate(graph, stem="Which of these is a palindrome?", key="232")
    assert "Many answers could be right" in result.doubts[0]
    assert generate(graph, **HALF).notes == ()


def test_no_model_is_paid_for_a_question_that_is_already_complete():
    llm = Scripted(replies=[reply("9")])
    graph = load_graph("cot", llm=llm)
    assert texts(generate(graph, **HALF, keep=["2", "3", "4"]).distractors) == ["2", "3", "4"]
    assert llm.prompts == []
    assert texts(generate(graph, **HALF, keep=["2", "3", "0.5"]).distractors) == ["2", "3", "9"]
