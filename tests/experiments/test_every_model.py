"""A run's settings and accounts cover every model in its graph, however the graph came by it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_openai import ChatOpenAI
from pydantic import BaseModel

import misstep
from misstep.experiments.dry_run import requests
from misstep.experiments.job import Job
from misstep.nodes import check, write
from support.runs import command, reply, sums, sums_file
from support.server import Error, prompt_of

pytestmark = pytest.mark.usefixtures("store")
QUESTIONS = [mcq.question for mcq in sums(2)]


class Mark(BaseModel):
    fair: bool


@pytest.fixture
def server(server):
    server.default = lambda body: '{"fair": true}' if "Fair?" in prompt_of(body) else reply(body)
    return server


def in_own_thread(judge):
    def call(text):
        with ThreadPoolExecutor() as pool:
            return pool.submit(judge.invoke, text).result()

    return call


JUDGES = {
    "invoke": lambda: misstep.load_llm("openai:judge").invoke,
    "schema": lambda: misstep.load_llm("openai:judge").with_structured_output(Mark).invoke,
    "loaded in the node": lambda: lambda text: misstep.load_llm("openai:judge").invoke(text),
    "own model, loaded": lambda: misstep.load_llm(ChatOpenAI(model="judge")).invoke,
    "in a thread": lambda: in_own_thread(misstep.load_llm("openai:judge")),
    "own model": lambda: ChatOpenAI(model="judge").invoke,
    "own model, schema": lambda: ChatOpenAI(model="judge").with_structured_output(Mark).invoke,
    "own model, retried": lambda: ChatOpenAI(model="judge").with_retry().invoke,
}


def judged(llm, how: str = "invoke"):
    judge = JUDGES[how]()

    def judging(state):
        judge(f"Fair? {state['question'].id}")

    return misstep.chain(write(llm), judging, check())


@pytest.mark.parametrize("how", JUDGES)
def test_a_dry_run_calls_no_model_and_lists_every_prompt(server, how):
    job = Job(judged, llm="openai:test", options={"how": how})
    found = {q: [one.request.prompt for one in heard] for q, heard in requests(job, QUESTIONS)}
    assert [asked[1:] for asked in found.values()] == [["Fair? q0"], ["Fair? q1"]]
    assert server.requests == []


def test_a_dry_run_covers_a_model_made_as_its_file_is_imported(server, capsys, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import misstep\nfrom misstep.nodes import check, write\n"
        "SECOND = misstep.load_llm('openai:second')\n"
        "def mine():\n    return misstep.chain([write(SECOND), write('openai:third')], check())\n"
    )
    line = ["run", sums_file("sums.jsonl", 2), "--graph", "mine.py:mine", "--dry-run"]
    status, _, said = command(capsys, *line)
    assert (status, server.requests) == (0, [])
    assert "would have been made: 4" in said


@pytest.mark.parametrize("how", [how for how in JUDGES if "own" not in how])
def test_no_cache_covers_every_model(server, how):
    for cache, paid in [(False, 2), (True, 4), (True, 4), (False, 6)]:
        misstep.run(judged, sums(1), llm="openai:test", how=how, cache=cache)
        assert len(server.requests) == paid


@pytest.mark.parametrize("how", [how for how in JUDGES if how != "in a thread"])
def test_a_call_that_its_node_does_not_report_counts_once_and_names_its_model(server, how):
    graph = misstep.load_graph(judged, llm="openai:test", how=how)
    written, judgement = misstep.generate(graph, QUESTIONS[0]).calls
    assert (written.model, judgement.model.partition(":")[2]) == ("openai:test", "judge")
    assert (judgement.prompt, judgement.reply) == ("Fair? q0", '{"fair": true}')
    assert (judgement.input_tokens, judgement.output_tokens) == (2, 2)


def test_an_async_nodes_calls_count_and_are_held_back_by_a_dry_run(server):
    def awaiting(llm):
        async def judging(state):
            await llm.ainvoke("Fair? One")
            await ChatOpenAI(model="judge").ainvoke("Fair? Two")

        return misstep.chain(judging, check())

    ((_, heard),) = requests(Job(awaiting, llm="openai:test"), QUESTIONS[:1])
    held = [one.request.prompt for one in heard]
    assert (held, server.requests) == (["Fair? One", "Fair? Two"], [])
    result = misstep.generate(misstep.load_graph(awaiting, llm="openai:test"), QUESTIONS[0])
    assert [call.prompt for call in result.calls] == held


def test_a_custom_nodes_calls_replay_from_the_runs_results(server):
    def marking(llm):
        judge = llm.with_structured_output(Mark)
        return misstep.chain(lambda state: {"notes": [str(judge.invoke("Fair?"))]}, check())

    misstep.run(marking, sums(1), llm="openai:test", out="out.jsonl")
    assert misstep.run(marking, sums(1), llm="replay:out.jsonl").results[0].notes[0] == "fair=True"


def test_every_models_settings_are_logged(server, store):
    run = misstep.run(judged, sums(2), llm="openai:test", how="schema")
    params = store.client.get_run(run.id).data.params
    assert (params["llm"], params["llm2"]) == ("openai:test", "openai:judge")
    assert (params["llm2.base_url"], run.metrics["calls"]) == (server.url, 4)

    run = misstep.run(judged, sums(1), llm="openai:test", how="own model")
    models = json.loads((store.artifacts(run.id) / "models.json").read_text())
    assert [model["spec"] for model in models] == ["ChatOpenAI:judge", "openai:test"]


def test_a_failed_question_keeps_the_calls_that_it_paid_for(server):
    server.script.extend([reply, Error(400)])
    (failed,) = misstep.run(judged, sums(1), llm="openai:test").failed
    assert [call.model for call in failed.calls] == ["openai:test"]


def test_a_run_counts_the_calls_that_went_without_their_temperature(server):
    server.script.append(Error(400, param="temperature"))
    assert misstep.run("cot", sums(1), llm="openai:test").metrics["calls_without_temperature"] == 1


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Error(400, "No."), "Every call failed"),
        (Error(503), "Every call failed"),
        ("I would rather not.", "Read its replies"),
    ],
)
def test_ranked_keeps_the_engines_distractors_and_says_that_the_model_gave_none(
    server, caplog, step, cause
):
    server.default = step
    run = misstep.run("ranked", sums(2), llm="openai:test", **{"llm.retries": 0})
    assert [(len(result.distractors), result.error) for result in run.results] == [(3, None)] * 2
    assert ("The model failed" in " ".join(run.results[0].doubts)) == isinstance(step, Error)
    assert f"no distractor came from openai:test. {cause}" in caplog.text


def test_a_model_that_contributes_is_not_remarked_on(server, caplog):
    misstep.run("cot", sums(1), llm="openai:test")
    assert "contributed nothing" not in caplog.text
