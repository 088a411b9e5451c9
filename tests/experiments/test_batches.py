import json
import random
from pathlib import Path

import pytest
from pydantic import BaseModel

import misstep
from misstep.nodes import check, write
from misstep.plugins import batch
from support.runs import asked, command, reply, sums, sums_file, texts
from support.server import Error, Reply, completion, prompt_of

pytestmark = pytest.mark.usefixtures("store", "server")
FOLDER = Path("batch")


def requests(name="requests.jsonl"):
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


def output(request, step):
    """The line that the service writes for a request."""
    step = step(request["body"]) if callable(step) else step
    if isinstance(step, Error):
        error = {"message": step.message, "param": step.param}
        response = {"status_code": step.status, "body": {"error": error}}
    else:
        response = {"status_code": 200, "body": completion(request["body"], step, 1)}
    return {"id": "r", "custom_id": request["custom_id"], "response": response, "error": None}


def save(lines):
    random.Random(0).shuffle(lines)
    name = f"results-{len(list(FOLDER.glob('results*')))}.jsonl"
    (FOLDER / name).write_text("".join(json.dumps(line) + "\n" for line in lines))


def rounds(graph, step, count=2, **options):
    """The run, and the bodies of each round's requests."""
    sent = []
    while len(sent) < 8:
        try:
            return misstep.run(graph, sums(count), llm="openai:test", batch=FOLDER, **options), sent
        except misstep.AwaitingBatch as waiting:
            lines = [line for file in waiting.files for line in requests(file.name)]
        sent.append([line["body"] for line in lines])
        save([output(line, step) for line in lines])
    raise AssertionError("The rounds never ended.")


def test_the_same_command_writes_requests_and_then_finishes(server, store, capsys):
    line = ["run", sums_file("sums.jsonl", 4), "--graph", "cot", "--llm", "openai:test"]
    status, _, said = command(capsys, *line, "--batch", FOLDER)
    first = requests()
    assert (status, len(first)) == (3, 4)
    assert "Calls still needed: 4" in said
    assert {(r["method"], r["url"]) for r in first} == {("POST", "/v1/chat/completions")}
    assert server.env["OPENAI_API_KEY"] not in json.dumps(first)
    assert (command(capsys, *line, "--batch", FOLDER)[0], requests()) == (3, first)

    save([output(request, reply) for request in first])
    status, printed, said = command(capsys, *line, "--batch", FOLDER)
    assert (status, len(store.runs()), list(FOLDER.glob("requests*"))) == (0, 1, [])
    assert "4 calls (0 cached)" in said
    assert "4 calls (4 cached)" in command(capsys, *line)[2]
    assert server.requests == []

    assert command(capsys, *line, "--no-cache")[1] == printed
    assert sorted(server.requests, key=asked) == sorted((r["body"] for r in first), key=asked)


class Mark(BaseModel):
    fair: bool


def two_writers_then_a_judge(llm):
    judge = llm.with_structured_output(Mark)

    def judging(state):
        judge.batch([f"Fair? {d.text} {i}" for d in state["distractors"] for i in range(4)])

    writers = [write(llm, temperature=t / 10) for t in range(9)]
    return misstep.chain(
        [*writers, misstep.load_graph("cot", llm="openai:other")], check(), judging
    )


@pytest.mark.parametrize("cache", [True, False])
def test_a_round_holds_every_call_that_is_ready_and_a_file_one_model(server, cache):
    def step(body):
        return '{"fair": true}' if "Fair?" in prompt_of(body) else reply(body)

    run, sent = rounds(two_writers_then_a_judge, step, cache=cache)
    assert [len(bodies) for bodies in sent] == [2 * 10, 2 * 12]
    assert (run.failed, run.metrics["calls"], server.requests) == ([], 44, [])


def test_samples_are_drawn_in_the_graphs_own_rounds():
    _, sent = rounds("sb", "Answer: 100", count=1)
    assert [len(bodies) for bodies in sent] == [3, 3, 6, 8]


def test_ranked_waits_for_its_model():
    run, (sent,) = rounds("ranked", reply)
    assert [len(result.calls) for result in run.results] == [1, 1]
    assert len(sent) == 2


def test_failed_missing_repeated_and_foreign_lines(caplog):
    with pytest.raises(misstep.AwaitingBatch):
        misstep.run("cot", sums(6), llm="openai:test", batch=FOLDER)
    good, twice, busy, expired, refused, _ = sorted(requests(), key=lambda r: asked(r["body"]))
    gone = {"response": None, "error": {"code": "batch_expired", "message": "Out of time."}}
    save(
        [
            *[output(good, reply)] * 2,
            output(good, "Distractor1: 1") | {"custom_id": "someone-elses"},
            *(output(twice, step) for step in (Error(500), reply, Error(400))),
            output(busy, Error(429)),
            output(expired, "") | gone,
            output(refused, Error(400, "Too long.")),
            [],
        ]
    )
    (FOLDER / "results-cut.jsonl").write_bytes(b'\n{"custom_id": "misstep-\xff')
    run, (again,) = rounds("cot", reply, count=6)
    assert sorted(map(asked, again)) == [2, 3, 5]
    assert [(r.question.id, "Too long" in r.error) for r in run.failed] == [("q4", True)]
    assert texts(run.results)[1] == ["1001", "52001", "53001"]
    assert "passed over 2 damaged or foreign lines" in caplog.text
    assert "Out of time" in caplog.text


def test_what_a_model_refuses_is_learnt_for_later_rounds():
    def reasoner(body):
        if "temperature" in body:
            return Error(400, param="temperature")
        text = "Answer: 100" if body["max_tokens"] > 1000 else ""
        return Reply(text, "stop" if text else "length", reasoning_tokens=350)

    run, sent = rounds("sb", reasoner, count=1, samples=6)
    assert [len(bodies) for bodies in sent] == [3, 3, 3, 3]
    assert run.metrics["calls_without_temperature"] == 6


def test_an_unusable_result_ends_its_question_and_is_not_cached(server):
    run, sent = rounds("cot", "No.", count=1)
    assert (len(sent), texts(run.results)) == (1, [[]])
    assert texts(misstep.run("cot", sums(1), llm="openai:test").results) != [[]]


@pytest.mark.parametrize(("limit", "value"), [("MOST_REQUESTS", 2), ("MOST_BYTES", 1800)])
def test_files_keep_to_the_services_limits(monkeypatch, limit, value):
    monkeypatch.setattr(batch, limit, value)
    with pytest.raises(misstep.AwaitingBatch) as waiting:
        misstep.run("cot", sums(5), llm="openai:test", batch=FOLDER)
    assert [len(requests(file.name)) for file in waiting.value.files] == [2, 2, 1]
    save([output(request, reply) for request in requests() + requests("requests-2.jsonl")])
    with pytest.raises(misstep.AwaitingBatch):
        misstep.run("cot", sums(5), llm="openai:test", batch=FOLDER)
    assert [file.name for file in FOLDER.glob("requests*")] == ["requests.jsonl"]


def test_a_sweep_collects_all_its_rows_at_once(capsys, server):
    Path("grid.toml").write_text('graph = "cot"\n[grid]\nn = [3, 4]\n')
    line = ["sweep", "grid.toml", "--questions", sums_file("sums.jsonl", 2), "--batch", FOLDER]
    assert command(capsys, *line, "--llm", "openai:test")[0] == 3
    assert len(requests()) == 4
    save([output(request, reply) for request in requests()])
    assert (command(capsys, *line, "--llm", "openai:test")[0], server.requests) == (0, [])


def test_bad_input_is_refused_and_nothing_is_lost():
    FOLDER.mkdir()
    (theirs := FOLDER / "requests.jsonl").write_text('{"custom_id": "mine"}\n')
    for options, message in [
        ({"batch": FOLDER}, "did not write"),
        ({"batch": theirs}, "is a file"),
        ({"batch": FOLDER, "ray": "auto"}, "Leave out --ray"),
        ({"batch": FOLDER, "token_budget": 9}, "Use --limit"),
        ({"batch": FOLDER, "llm": "hf:any"}, "is for openai: models"),
    ]:
        with pytest.raises(misstep.InputError, match=message):
            misstep.run("cot", sums(1), **{"llm": "openai:test"} | options)
    assert requests() == [{"custom_id": "mine"}]
