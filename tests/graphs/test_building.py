import asyncio
from functools import partial

import pytest
from langgraph.graph import END, START, StateGraph

from misstep import Distractor, Input, InputError, Question, State, agenerate, chain, generate
from misstep.graphs import prepare
from misstep.nodes import check, with_prepare, write
from support.chat import Scripted, offer, reply, texts

SUM = Question(stem="Work out 14 + 9", key="23")


def test_a_list_runs_in_parallel_and_the_next_step_waits_for_all_of_it():
    graph = chain(offer("1"), [offer("2"), chain(offer("3"), offer("4"))], check(9))
    assert sorted(texts(generate(graph, SUM).distractors)) == ["1", "2", "3", "4"]


def test_a_whole_graph_is_a_node_without_doubled_lists_or_a_stale_note():
    inner = chain(write(Scripted(replies=[reply(5, 23)])), check())
    wide = StateGraph(State).add_node("wide", offer("7")).add_edge(START, "wide").compile()
    result = generate(chain(offer("13"), inner, wide, check()), SUM)
    assert texts(result.distractors) == ["13", "5", "7"]
    assert (texts(result.dropped), len(result.calls), result.notes) == (["23"], 1, ())


def test_whole_graphs_can_be_branches_of_a_state_graph():
    builder = StateGraph(State, input_schema=Input).add_node("check", check())
    for name in ("5", "13"):
        builder.add_node(name, chain(offer(name), check())).add_edge(START, name)
    builder.add_edge(["5", "13"], "check")
    assert set(texts(generate(builder.compile(), SUM).distractors)) == {"5", "13"}


def looping(llm, done):
    builder = StateGraph(State, input_schema=Input)
    builder.add_sequence([write(llm, "{stem}\n{tried}"), check()]).add_edge(START, "write")
    builder.add_conditional_edges("check", lambda state: END if done(state) else "write")
    return builder.compile()


def test_check_can_run_again_in_a_loop():
    llm = Scripted(replies=[reply(23, 5), reply(13), reply(22)])
    result = generate(looping(llm, lambda state: not state["shortfall"]), SUM)
    assert texts(result.distractors) == ["5", "13", "22"]
    assert (texts(result.dropped), result.notes) == (["23"], ())
    assert llm.prompts[1].endswith("Do not use these:\n- 23\n- 5")


def test_a_loop_that_never_ends_is_stopped():
    llm = Scripted(replies=[""])
    with pytest.raises(InputError, match="200 steps"):
        generate(looping(llm, lambda state: False), SUM)
    assert len(llm.prompts) == 100


@pytest.mark.parametrize(
    ("node", "message"),
    [
        (lambda state: {"candidats": []}, "Did you mean 'candidates'"),
        (lambda state: {"candidates": ["5"]}, "list of Distractor"),
        (lambda state: [Distractor(text="5")], "must return a dict"),
        (offer("5"), "never set `distractors`"),
        (check, r"check\(\)"),
    ],
)
def test_a_faulty_graph_is_an_error(node, message):
    with pytest.raises(InputError, match=message):
        generate(chain(node), SUM)


def test_nodes_may_be_async_or_partial_or_objects_and_may_take_the_config():
    async def seeded(state, config):
        return offer(str(config["configurable"]["seed"]))(state)

    class Fixed:
        def __call__(self, state):
            return offer("8")(state)

    graph = chain(seeded, partial(lambda text, state: offer(text)(state), "9"), Fixed(), check())

    async def inside_a_loop():
        return generate(graph, SUM, seed=7), await agenerate(graph, SUM, seed=7)

    blocking, awaited = asyncio.run(inside_a_loop())
    assert texts(blocking.distractors) == texts(awaited.distractors) == ["7", "9", "8"]


def test_prepare_reaches_the_nodes_of_inner_graphs():
    heard = []
    node = offer("5")
    with_prepare(node, lambda questions, progress: heard.extend(questions))
    prepare(chain(chain(node), check()), iter([SUM]))
    assert heard == [SUM]
