import pytest
from langgraph.graph import START, StateGraph

import misstep
from misstep import Dropped, Input, InputError, State, chain, generate, load_graph
from misstep.nodes import check, rank, run_mistakes, write
from support.chat import Scripted, offer, reply, texts
from support.server import Server

SUM = {"stem": "Work out 1/2 + 1/3", "key": "5/6"}


def veto(state):
    return {"vetoed": [Dropped(text=r"\frac{2}{5}", reason="too obvious")]}


@pytest.mark.parametrize(
    "steps",
    [
        (veto, check()),
        (check(), veto, offer("2/5"), check()),
        (check(), veto),
        (run_mistakes(), veto, check(None), rank()),
        (run_mistakes(), check(None), veto, rank()),
    ],
)
def test_a_veto_holds_wherever_it_comes_and_the_place_is_filled(steps):
    result = generate(chain(offer("2/5", "1/6", "1/5", "2/6"), *steps), **SUM)
    assert len(result.distractors) == 3
    assert "2/5" not in texts(result.distractors + result.runners_up)
    assert "too obvious" in [d.reason for d in result.dropped]


def test_a_veto_must_give_its_reason():
    with pytest.raises(InputError, match="list of Dropped"):
        generate(chain(lambda state: {"vetoed": ["2/5"]}, check()), **SUM)


class Planned(State, total=False):
    plan: list[str]
    x: str


def plan(state):
    return {"plan": ["add across", "{stem}"], "x": "unused"}


def chained(writer):
    return chain(plan, writer, check(), state=Planned)


def by_hand(writer):
    builder = StateGraph(Planned, input_schema=Input)
    builder.add_sequence([plan, writer, check()]).add_edge(START, "plan")
    return builder.compile()


@pytest.mark.parametrize("build", [chained, by_hand])
def test_a_custom_field_fills_its_slot_and_latex_is_left_alone(build):
    llm = Scripted(replies=[reply("2/5")])
    generate(build(write(llm, prompt=r"{stem} {plan} \sqrt{x} {other}")), **SUM)
    assert llm.prompts == ["Work out 1/2 + 1/3 - add across\n- {stem} \\sqrt{x} {other}"]


def test_a_custom_graph_replays_its_own_results(tmp_path):
    def custom(llm):
        def think(state):
            asked = ("user", f"How might you err on {state['question'].stem}?")
            return {"plan": [llm.invoke([("system", who), asked]).text for who in ("Ann", "Bo")]}

        return chain(think, write(llm, prompt="{plan}\n{question}"), check(), state=Planned)

    llm = Scripted(replies=["By adding across", "By multiplying", reply("2/5", "1/6")])
    first = generate(load_graph(custom, llm=llm), id="7", **SUM)
    misstep.write_results([first], file := tmp_path / "results.jsonl", calls=True)
    again = generate(load_graph(custom, llm=f"replay:{file}"), id="7", **SUM)
    assert again.distractors == first.distractors
    assert [call.reply for call in again.calls] == [call.reply for call in first.calls]


@pytest.mark.parametrize("graph", ["cot", "ft", "sb", "ranked"])
def test_temperature_and_top_p_reach_the_server(graph):
    with Server() as server:
        llm = misstep.load_llm("openai:test", base_url=server.url, cache=False)
        generate(load_graph(graph, llm=llm, temperature="0.7", top_p="0.9"), **SUM)
    assert {(body["temperature"], body["top_p"]) for body in server.requests} == {(0.7, 0.9)}


@pytest.mark.parametrize("option", [{"temperature": -1}, {"top_p": 0}, {"top_p": 1.5}])
def test_decoding_out_of_range_is_refused(option):
    with pytest.raises(InputError, match="cannot be"):
        load_graph("cot", llm=Scripted(replies=[]), **option)
