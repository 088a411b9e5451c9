import asyncio
import json

import pytest
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from misstep import (
    FatalError,
    ModelError,
    as_function,
    as_tool,
    chain,
    diagnose,
    generate,
    load_graph,
)
from support.chat import Scripted

HALF = {"stem": "Work out 1/4 + 1/4", "key": "1/2"}
REPLY = "Distractor1: 0.5\nDistractor2 Feedback: You added the bottoms.\nDistractor2: 2/8"
OPTION = {"text": "2/8", "feedback": "You added the bottoms.", "source": "llm"}


def graph(n=1):
    return load_graph("cot", llm=Scripted(replies=[REPLY]), n=n)


def called(tool, arguments):
    return tool.invoke({"type": "tool_call", "id": "1", "name": tool.name, "args": arguments})


def test_the_schema_is_flat_and_every_argument_is_described():
    schema = convert_to_openai_tool(as_tool(graph()))["function"]["parameters"]
    assert schema["required"] == ["stem"]
    assert list(schema["properties"])[:4] == ["stem", "key", "explanation", "keep"]
    assert "$ref" not in json.dumps(schema)
    assert all(field["description"] for field in schema["properties"].values())


def test_every_way_of_calling_gives_the_same_compact_result():
    tool, expected = as_tool(graph()), {"distractors": [OPTION]}

    async def inside_a_loop():
        return await tool.ainvoke(HALF), tool.invoke(HALF)

    assert asyncio.run(inside_a_loop()) == (expected, expected)
    assert json.loads(called(tool, HALF).content) == expected
    assert as_function(graph())(**HALF) == expected


def test_numbers_are_taken_as_text_and_options_are_kept():
    answer = as_tool(graph(3)).invoke({**HALF, "key": 0.5, "keep": [2]})
    assert [(d["text"], d["source"]) for d in answer["distractors"]] == [
        ("2", "teacher"),
        ("2/8", "llm"),
    ]
    assert answer["notes"][0].startswith("Only 2 of 3")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stem": "1 + 1", "answer": "2"}, "The arguments are stem, key, explanation, keep, n"),
        ({**HALF, "n": 0}, "n must be a whole number from 1 to 100"),
        ({"stem": "Name a shape"}, "not sure of the answer"),
        ({**HALF, "stem": ""}, "the stem is empty"),
        ({**HALF, "key": ["1"]}, "key: input should be a valid string"),
        ({**HALF, "stem": "9" * 10**6}, "over the limit of 20,000"),
    ],
)
def test_bad_arguments_come_back_as_a_short_message(arguments, message):
    result = called(as_tool(graph()), arguments)
    assert result.status == "error"
    assert message in result.content
    assert len(result.content) < 200


def test_the_agent_hears_of_a_failed_call_and_the_host_of_a_fatal_one():
    def failing(error):
        def node(state):
            raise error

        return chain(node)

    assert called(as_tool(failing(ModelError("Timed out."))), HALF).content == "Timed out."
    assert as_function(failing(ModelError("Timed out.")))(**HALF)["error"] == "Timed out."
    with pytest.raises(FatalError):
        called(as_tool(failing(FatalError("Wrong key."))), HALF)


def test_nothing_of_ours_enters_a_hosts_checkpoints_or_message_stream():
    tool, saver = as_tool(graph()), InMemorySaver()
    builder = StateGraph(MessagesState).add_edge(START, "host")
    builder.add_node("host", lambda state: {"messages": [("ai", str(len(tool.invoke(HALF))))]})
    stream = builder.compile(saver).stream(
        {"messages": []}, {"thread_id": "t"}, stream_mode="messages", subgraphs=True
    )
    assert not [message for _, (message, _) in stream if "Distractor" in message.text]
    assert {saved.config["configurable"]["checkpoint_ns"] for saved in saver.list(None)} == {""}


@pytest.mark.parametrize("name", ["ranked", "mistakes"])
@pytest.mark.parametrize("n", [1, 5])
def test_n_gives_what_a_graph_built_for_it_gives(name, n):
    expected = generate(load_graph(name, n=n, terms="us"), **HALF).distractors
    tool = as_tool(load_graph(name, terms="us"))
    for answer in (tool.invoke({**HALF, "n": n}), asyncio.run(tool.ainvoke({**HALF, "n": n}))):
        assert [d["text"] for d in answer["distractors"]] == [d.text for d in expected]
    assert len(expected) == n


def test_n_reaches_a_graph_with_a_model_and_is_refused_by_one_that_has_none():
    assert as_function(graph(3))(**HALF, n=1) == {"distractors": [OPTION]}
    assert "n cannot be chosen" in as_function(chain(lambda state: {}))(**HALF, n=2)["error"]


def test_a_blank_key_is_worked_out_from_the_stem_or_the_calculation():
    write = as_function()
    answer = write("Work out 3 + 4 × 2", topics=["Number"])
    assert answer["key"] == "11"
    assert "11" in answer["distractors"][0]["proof"]
    assert "key" not in write("Work out 3 + 4 × 2", "11")
    story = "Of 50 buns, 14 burn. The rest fill 4 trays equally. How many are on a tray?"
    assert write(story, calculation="(50 - 14) ÷ 4")["key"] == "9"


def test_diagnosis_is_a_tool_and_a_function():
    arguments = {"stem": "Work out 1/2 + 1/3", "answer": "2/5"}
    tool, function = as_tool(diagnose), as_function(diagnose)
    found = function(**arguments)
    assert found == tool.invoke(arguments) == asyncio.run(tool.ainvoke(arguments))
    assert (tool.name, found["verdict"], found["key"]) == (function.__name__, "wrong", "5/6")
    assert "denominators" in found["mistakes"][0]["misconception"]
    assert "The answer must be text" in function(arguments["stem"], " ")["error"]
    assert "there is no answer" in called(tool, {"stem": "1 + 1"}).content
