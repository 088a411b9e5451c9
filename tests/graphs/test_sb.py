from itertools import cycle

import pytest

import misstep
from misstep.core.records import Call
from misstep.core.tuned_prompts import answer_completion, parse_answer
from support.runs import texts
from support.server import Server, prompt_of


def sampled(replies, **options):
    """The result for a server that gives these replies in turn, and the requests that it got."""
    queue = cycle(replies)
    with Server(lambda body: next(queue)) as server:
        llm = misstep.load_llm("openai:test", base_url=server.url, cache=False)
        graph = misstep.load_graph("sb", llm=llm, **options)
        return misstep.generate(graph, stem="Work out 1/8 + 3/8", key="1/2"), server.requests


def test_sampling_stops_at_three_distinct_wrong_answers():
    result, requests = sampled(["Answer: 4/16", "Answer: 3/8", "Answer: 3/64"])
    assert sorted(texts([result])[0]) == ["3/64", "3/8", "4/16"]
    assert [request["temperature"] for request in requests] == [1, 1, 1]
    assert "1/2" not in prompt_of(requests[0])


def test_right_answers_and_repeats_do_not_count_towards_the_three():
    first = ["Answer: 0.5", "Answer: 4/16", r"Answer: \frac{4}{16}"]
    result, requests = sampled([*first, "Answer: 1/2", "Answer: 3/8", "Answer: 2"])
    assert len(requests) == 6
    assert len(result.distractors) == len(result.dropped) == 3


@pytest.mark.parametrize(("options", "calls"), [({}, 20), ({"samples": 7}, 7), ({"samples": 1}, 1)])
def test_a_model_that_is_always_right_is_asked_up_to_the_limit(options, calls):
    result, requests = sampled(["Answer: 1/2"], **options)
    assert (len(requests), result.distractors) == (calls, ())
    assert "Only 0 of 3" in result.notes[0]


@pytest.mark.parametrize(
    ("reply", "finish_reason", "answer"),
    [
        ("Answer: 12", "stop", "12"),
        ("12", "stop", "12"),
        ("Add the tens.\n**Answer:** 12", "stop", "12"),
        ("**Answer: 12**", "stop", "12"),
        ("Answer:\n12\nIt is a dozen, because", "length", "12"),
        ("<think>Answer: 11?</think>Answer: 12", "stop", "12"),
        ("Answer: 12", "length", ""),
        ("First add.\nThen halve.", "stop", ""),
        ("", "stop", ""),
    ],
)
def test_only_a_whole_answer_is_read_from_a_reply(reply, finish_reason, answer):
    assert parse_answer(Call(prompt="", reply=reply, finish_reason=finish_reason)) == answer


def test_a_key_of_several_lines_is_taught_so_that_it_is_read_back_whole():
    taught = answer_completion(misstep.Question(stem="Who is right?", key="Only\nPriya"))
    assert parse_answer(Call(prompt="", reply=taught)) == "Only Priya"
