import asyncio
import json

import pytest
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from misstep import FatalError, ModelError, as_function, as_tool, chain, load_graph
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
    assert schema["required"] == ["stem", "key"]
    kinds = {name: field["type"] for name, field in schema["properties"].items()}
    assert kinds == {"stem": "string", "key": "string", "explanation": "string", "keep": "array"}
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
    assert answer["distractors"] == [{"text": "2", "source": "teacher"}, OPTION]
    assert answer["notes"][0].startswith("Only 2 of 3")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stem": "1 + 1", "answer": "2"}, "there is no key"),
        ({**HALF, "n": 5}, "The arguments are stem, key, explanation, keep"),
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
