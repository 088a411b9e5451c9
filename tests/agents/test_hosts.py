"""The hosts in the top-level agents/ folder, each on its real framework, and `misstep serve`."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path
from runpy import run_path

# The client binds sys.stderr as it is imported, which must not be while a test captures it.
import mcp.client.stdio  # noqa: F401
import pytest

from misstep import as_function, diagnose, generate, load_graph
from misstep.formats import NUMBER_BANK
from support.chat import MINILM, reply
from support.server import Reply, Server, prompt_of

FOLDER = Path(__file__).parents[2] / "agents"
SUM = {"stem": "Work out 1/2 + 1/5", "key": "7/10", "explanation": "", "keep": []}


@pytest.fixture
def server(monkeypatch):
    with Server() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.mark.parametrize("script", ["langgraph_quiz.py", "openai_agents_quiz.py"])
def test_an_agent_mends_a_bad_call_and_gets_its_options(script, server, capsys, monkeypatch):
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    server.script += [
        Reply(None, tool_calls=[("write_distractors", {**SUM, "stem": ""})]),
        Reply(None, tool_calls=[("write_distractors", SUM)]),
        "Here is the quiz.",
    ]
    run_path(str(FOLDER / script))["main"]("scripted", "One question on fractions")
    assert capsys.readouterr().out == "Here is the quiz.\n"

    first, after_error, last = server.requests
    assert first["tools"][0]["function"]["description"].startswith("Write the wrong options")
    assert "the stem is empty" in prompt_of(after_error)
    options = as_function()(**SUM)["distractors"]
    assert len(options) == 3
    assert all(option["text"] in prompt_of(last) for option in options)


def test_the_mcp_client_prints_the_default_graphs_options(capfd):
    run_path(str(FOLDER / "mcp_client.py"))["main"](SUM["stem"], SUM["key"])
    assert json.loads(capfd.readouterr().out) == as_function()(**SUM)


def test_fifty_calls_at_once_equal_the_librarys_which_shares_the_bank(server):
    questions = [{"stem": f"Work out {i}/{4 * i} + 1/4", "key": "1/2"} for i in range(1, 51)]
    server.default = lambda body: reply("0.5", len(prompt_of(body)), sum(prompt_of(body).encode()))
    options = {"bank": NUMBER_BANK, "encoder": MINILM, "llm.cache": False}
    graph = load_graph("knn", llm="openai:scripted", **options)
    expected = [as_function(graph)(**question) for question in questions]
    connect = run_path(str(FOLDER / "mcp_client.py"))["connect"]
    flags = f"--graph knn --llm openai:scripted --set encoder={MINILM} --no-cache --bank".split()

    async def session():
        async with connect(*flags, str(NUMBER_BANK)) as client:
            tool, _ = (await client.list_tools()).tools
            assert tool.input_schema["required"] == ["stem"]
            server.latency = 0.5
            results = await asyncio.gather(*(client.call_tool(tool.name, q) for q in questions))
            # The server holds the bank, and this process opens it afresh.
            assert generate(load_graph("knn", llm="openai:scripted", **options), **SUM).examples
            return results, await client.call_tool(tool.name, {"stem": " ", "key": "1"})

    results, refused = asyncio.run(session())
    assert [result.structured_content for result in results] == expected
    assert {len(answer["distractors"]) for answer in expected} == {2}
    assert "0.5" not in {d["text"] for answer in expected for d in answer["distractors"]}
    assert server.peak > 1
    assert refused.is_error
    assert "the stem is empty" in refused.content[0].text


NOISY = """
import os
from misstep import Distractor, chain
print("loading", end="")
os.write(1, b"a library")

def talk(state):
    print("working", end="")
    return {"distractors": [Distractor(text="3")]}

def noisy():
    return chain(talk)
"""


def test_nothing_but_protocol_reaches_standard_output(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {
            "id": 2,
            "method": "tools/call",
            "params": {"name": "write_distractors", "arguments": SUM},
        },
    ]
    command = [sys.executable, "-m", "misstep.cli", "serve", "--graph", "noisy.py:noisy"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)
            if "id" in message:
                assert "result" in json.loads(process.stdout.readline())
        rest, errors = process.communicate()
    assert (rest, process.returncode) == ("", 0)
    assert all(word in errors for word in ("loading", "a library", "working"))
    assert [path.name for path in tmp_path.iterdir()] == ["noisy.py"]


def test_mcp_refuses_an_unknown_argument():
    connect = run_path(str(FOLDER / "mcp_client.py"))["connect"]

    async def session():
        async with connect() as client:
            tool, _ = (await client.list_tools()).tools
            assert tool.input_schema["additionalProperties"] is False
            return [await client.call_tool(tool.name, SUM | {name: 5}) for name in ("count", "kep")]

    count, typo = asyncio.run(session())
    assert (count.is_error, typo.is_error) == (True, True)
    assert "Unknown argument 'kep'. Did you mean 'keep'?" in typo.content[0].text


def test_mcp_diagnoses_an_answer():
    connect = run_path(str(FOLDER / "mcp_client.py"))["connect"]
    arguments = {"stem": SUM["stem"], "answer": "2/7"}

    async def session():
        async with connect() as client:
            return await client.call_tool("diagnose_answer", arguments)

    found = asyncio.run(session()).structured_content
    assert found == as_function(diagnose)(**arguments)
    assert found["mistakes"]
