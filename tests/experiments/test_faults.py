"""Every fault here is real: signals, sockets and the kernel's own errors."""

import os
import re
import signal
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

import misstep
from misstep import tracking
from misstep.core.errors import InputError
from misstep.experiments import RunStopped
from support.runs import Store, asked, command, free_port, reply, spawn, sums, sums_file, until
from support.server import STALL, Error, flaky

pytestmark = pytest.mark.usefixtures("store")
COT = ["--graph", "cot", "--llm", "openai:test"]


def cot(count, **settings):
    quick = {"llm.backoff": 0, "llm.retries": 1}
    return misstep.run("cot", sums(count), **{"llm": "openai:test", **quick, **settings})


def calls(server):
    return Counter(map(asked, server.requests))


@pytest.mark.parametrize(
    ("death", "resuming"), [(signal.SIGKILL, True), (signal.SIGKILL, False), (signal.SIGINT, True)]
)
def test_after_a_kill_only_the_calls_in_flight_are_repeated(server, store, capsys, death, resuming):
    # With the cache off, the journal alone must remember.
    line = ["run", sums_file("sums.jsonl", 20), *COT, "--concurrency", 4, "--out", "out.jsonl"]
    line += ["--no-cache"] * resuming
    server.default = lambda body: reply(body) if asked(body) < 10 else STALL
    tracking.tidy()
    with spawn(*line, start_new_session=True) as process:
        until(lambda: len(server.requests) == 14)
        (running,) = until(store.runs)
        run_id = running.info.run_id
        until(lambda: tracking.find_run(run_id).params)
        if resuming:
            status, _, said = command(capsys, *line, "--resume", run_id)
            assert (status, "still going" in said) == (2, True)
        os.killpg(process.pid, death)
        _, said = process.communicate(timeout=120)
    assert tracking.find_run(run_id).status == "KILLED"
    if death == signal.SIGINT:
        assert process.returncode == 130
        assert "10 of 20" in said
        assert f"--resume {run_id}" in said
    with pytest.raises(InputError, match="unfinished"):
        misstep.score(run_id)

    server.default = reply
    assert command(capsys, *line, *["--resume", run_id] * resuming)[0] == 0
    assert calls(server) == {i: 2 if 10 <= i < 14 else 1 for i in range(20)}
    assert [r.question.id for r in misstep.read_results("out.jsonl")] == [
        f"q{i}" for i in range(20)
    ]
    newest, *_ = runs = store.runs()
    assert len(runs) == (1 if resuming else 2)
    assert (newest.info.status, newest.data.metrics["proportional"]) == ("FINISHED", 50)
    assert len(store.traces(newest.info.run_id)) == 20


def test_resume_refuses_changed_settings_but_not_changed_patience(server):
    stopped = cot(4, token_budget=1)
    for change, named in [
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"n": 4}, "n was 3"),
        ({"llm": "openai:other"}, "llm was openai:test"),
        ({"llm.max_tokens": 9}, "llm.max_tokens"),
        ({"limit": 3}, "questions.count was 4"),
    ]:
        with pytest.raises(InputError, match=named):
            cot(4, resume=stopped, **change)
    assert tracking.find_run(stopped.id).status == "KILLED"
    assert not cot(4, resume=stopped, concurrency=2, **{"llm.timeout": 30}).failed


def test_a_server_that_fails_three_calls_in_ten(server):
    server.default = flaky(reply)
    run = cot(80, cache=False, **{"llm.timeout": 2})
    failed = {int(result.question.id[1:]) for result in run.failed}
    assert 0 < len(failed) == run.metrics["failed"] < 30
    assert (run.stopped, run.metrics["scored"]) == ("", 80)

    server.default = reply
    server.requests.clear()
    resumed = cot(80, cache=False, resume=run)
    assert calls(server) == dict.fromkeys(failed, 1)
    assert (resumed.id, resumed.metrics["failed"], resumed.metrics["exact"]) == (run.id, 0, 25)


def test_a_server_that_is_down_stops_the_run_and_spares_the_last_output():
    Path("out.jsonl").write_text("earlier results")
    with pytest.raises(RunStopped, match="Is the server running") as stop:
        cot(500, out="out.jsonl", **{"llm.base_url": f"http://127.0.0.1:{free_port()}/v1"})
    assert stop.value.run.metrics["not_attempted"] == 500
    assert "exact" not in stop.value.run.metrics
    assert tracking.find_run(stop.value.run.id).status == "FAILED"
    assert Path("out.jsonl").read_text() == "earlier results"


def test_so_does_one_that_refuses_every_call_alike(server):
    server.default = Error(400)
    with pytest.raises(RunStopped, match=r"in a row failed.*400"):
        cot(500, concurrency=5)
    assert len(calls(server)) < 30


def test_a_wrong_api_key_stops_the_run_with_one_line(server, capsys):
    server.api_key = "another"
    status, printed, said = command(capsys, "run", sums_file("sums.jsonl", 200), *COT)
    assert (status, printed, len(said.splitlines())) == (1, "", 1)
    assert "OPENAI_API_KEY" in said
    assert len(server.requests) <= 20


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_a_full_disk_keeps_what_was_finished(server):
    def fill_the_disk(_, done, __):
        if done == 5:
            (journal,) = Path("cache/journals").glob("*.jsonl")
            journal.unlink()
            journal.symlink_to("/dev/full")

    with pytest.raises(RunStopped, match="No space left on device") as stop:
        cot(12, cache=False, concurrency=1, progress=fill_the_disk, out="out.jsonl")
    assert [r.error is None for r in misstep.read_results("out.jsonl")] == [True] * 6 + [False] * 6
    assert not cot(12, cache=False, resume=stop.value.run).failed
    assert calls(server) == dict.fromkeys(range(12), 1)


def test_damaged_cache_entries_are_asked_for_again(server):
    cot(4)
    next(Path("cache/replies").rglob("*.json")).write_bytes(b'{"prompt": "Wo\xff')
    assert cot(4).metrics["proportional"] == 50
    assert len(server.requests) == 5


def test_an_mlflow_server_that_goes_away(server, store, monkeypatch, caplog):
    address = f"http://127.0.0.1:{(port := free_port())}"

    def serving():
        assert ui.poll() is None
        with suppress(OSError), urlopen(f"{address}/health", timeout=5) as page:
            return page.status == 200

    def go_away(_, done, __):
        if done == 5:
            until(lambda: (runs := store.runs()) and runs[0].data.params)
            os.killpg(ui.pid, signal.SIGKILL)

    with spawn("ui", "--port", port, start_new_session=True, stderr=None) as ui:
        try:
            until(serving)
            with monkeypatch.context() as patch:
                patch.setenv("MLFLOW_TRACKING_URI", address)
                run = cot(12, cache=False, concurrency=1, progress=go_away, out="out.jsonl")
        finally:
            os.killpg(ui.pid, signal.SIGKILL)

    assert f"MLflow at {address} failed" in caplog.text
    assert (run.metrics["proportional"], misstep.read_results("out.jsonl")) == (50, run.results)
    kept = re.search(r"results are in (.*)\.$", run.tracking_error)[1]
    assert misstep.read_results(kept) == run.results
    cot(12, cache=False, resume=run)
    assert tracking.find_run(run.id).metrics["proportional"] == 50
    assert (len(server.requests), Path(kept).exists()) == (12, False)


def test_four_runs_at_once_on_one_bank_one_cache_and_a_new_store(server, monkeypatch, tmp_path):
    monkeypatch.delenv("MLFLOW_TRACKING_URI")
    monkeypatch.delenv("MLFLOW_EXPERIMENT_NAME")
    line = ["run", sums_file("sums.jsonl", 12), "--bank", sums_file("bank.jsonl", 30)]
    line += ["--graph", "knn", "--set", "examples=random", "--llm", "openai:test"]
    processes = [spawn(*line) for _ in range(4)]
    outputs = [process.communicate(timeout=300) for process in processes]
    assert [process.returncode for process in processes] == [0] * 4, outputs
    assert len({printed for printed, _ in outputs}) == 1
    shared = Store(f"sqlite:///{tmp_path}/mlruns/mlflow.db", "misstep")
    outcomes = [(run.info.status, len(shared.traces(run.info.run_id))) for run in shared.runs()]
    assert outcomes == [("FINISHED", 12)] * 4


def test_a_token_budget_stops_the_run_cleanly(server):
    each = cot(1, cache=False).metrics["paid_tokens"]
    server.requests.clear()
    run = cot(40, cache=False, token_budget=int(9.5 * each))
    assert (len(server.requests), run.metrics["not_attempted"]) == (10, 30)
    assert "token budget" in run.stopped
    resumed = cot(40, cache=False, resume=run)
    assert (resumed.stopped, resumed.metrics["proportional"]) == ("", 50)
    assert (resumed.spent, resumed.metrics["paid_tokens"]) == (30 * each, 40 * each)
    assert calls(server) == dict.fromkeys(range(40), 1)
