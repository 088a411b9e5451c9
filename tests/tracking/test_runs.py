import json
import os
import platform
from pathlib import Path
from uuid import uuid4

import psutil
import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, LLMResult

from misstep import tracking
from misstep.core.errors import InputError
from misstep.tracking.tracer import Tracer
from support.runs import until


def test_a_run_keeps_what_is_logged(store):
    Path("adapter").mkdir()
    Path("adapter/weights").write_text("1 2 3")
    with tracking.start_run("tuning", kind="fine-tune", params={"rank": 8}) as run:
        run.log_metrics({"loss": 2}, step=1)
        run.log_metrics({"loss": 1}, step=2)
        run.log_files(Path("adapter"), "adapter")
    found = tracking.find_run(run.id)
    assert (found.status, found.params) == ("FINISHED", {"rank": "8"})
    assert found.tags["version.python"] == platform.python_version()
    assert [m.value for m in store.client.get_metric_history(run.id, "loss")] == [2, 1]
    assert (tracking.download(run.id, "adapter", Path("copy")) / "weights").read_text() == "1 2 3"
    assert tracking.download(run.id, "absent", Path("copy")) is None


@pytest.mark.parametrize(("error", "status"), [(OSError, "FAILED"), (KeyboardInterrupt, "KILLED")])
def test_an_exception_ends_the_run(store, error, status):
    with pytest.raises(error), tracking.start_run("doomed", kind="test") as run:
        raise error
    with tracking.amend_run(run.id) as amended:
        amended.log_metrics({"later": 1})
    found = tracking.find_run(run.id)
    assert (found.status, found.metrics) == (status, {"later": 1})


def test_a_failed_write_is_raised_when_the_run_closes(store):
    with (
        pytest.raises(tracking.TrackingError, match="match@3"),
        tracking.start_run("bad", kind="test") as run,
    ):
        run.log_metrics({"match@3": 1})
    assert tracking.find_run(run.id).status == "FAILED"


def test_a_killed_child_is_reported_and_replaced(store, monkeypatch):
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_TIMEOUT", "31")  # Other settings, so another child.
    before = tracking.connect()
    with (
        pytest.raises(tracking.TrackingError, match="has ended"),
        tracking.start_run("lost", kind="test"),
    ):
        newest = max(psutil.Process().children(), key=psutil.Process.create_time)
        newest.kill()
    until(lambda: tracking.connect() is not before)


def test_a_run_is_found_by_id_prefix_or_newest_name(store):
    name = f"""it's "{uuid4()}" 100%"""
    ids = []
    for _ in range(2):
        with tracking.start_run(name, kind="test") as run:
            ids.append(run.id)
    assert tracking.find_run(ids[0][:10]).id == ids[0]
    assert tracking.find_run(name).id == ids[1]
    with pytest.raises(InputError, match="No run 'nothing'"):
        tracking.find_run("nothing")


def test_an_ambiguous_prefix_is_refused(store):
    seen = set()
    while True:
        with tracking.start_run("many", kind="test") as run:
            pass
        if run.id[0] in seen:
            break
        seen.add(run.id[0])
    with pytest.raises(InputError, match="several run ids"):
        tracking.find_run(run.id[0])


def test_looking_for_a_run_creates_no_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="No run"):
        tracking.find_run("abc")
    assert not list(tmp_path.iterdir())


def test_params_lose_their_secrets():
    params = {"api_key": "hush", "qdrant": "http://me:hush@db:6333/?api_key=hush", "max_tokens": 9}
    logged = tracking.loggable(params)
    assert "hush" not in json.dumps(logged)
    assert "db:6333" in logged["qdrant"]
    assert logged["max_tokens"] == "9"


def test_a_run_whose_processes_all_died_is_marked_killed_by_the_next(store):
    with tracking.start_run("alive", kind="test") as alive:
        tags = tracking.find_run(alive.id).tags | {"misstep.process": f"{os.getpid()}:1"}
        orphan = store.client.create_run(store.experiment_id, tags=tags).info.run_id
        with tracking.start_run("next", kind="test"):
            pass
        assert tracking.find_run(orphan).status == "KILLED"
        assert tracking.find_run(alive.id).status == "RUNNING"


def test_no_trace_is_dropped_from_a_burst_of_over_a_thousand(store):
    with tracking.start_run("burst", kind="test") as run:
        for number in range(1010):
            run.log_trace(Tracer("graph", number, {}).finish("done", None))
    assert len(store.traces(run.id)) == 1010


def test_our_spans_are_those_that_mlflows_public_api_writes(store):
    import mlflow

    asked, said = {"messages": [{"role": "user", "content": "2 + 2?"}]}, "4"
    usage = {"input_tokens": 3, "output_tokens": 1, "total_tokens": 4}
    tracer, call = Tracer("graph", {"stem": "2 + 2"}, {"question": "q"}), uuid4()
    tracer.on_chat_model_start({}, [[HumanMessage("2 + 2?")]], run_id=call)
    reply = ChatGeneration(message=AIMessage(said, usage_metadata=usage))
    tracer.on_llm_end(LLMResult(generations=[[reply]]), run_id=call)
    with tracking.start_run("ours", kind="test") as run:
        run.log_trace(tracer.finish({"distractors": ["5"]}, None))

    client, experiment = store.client, store.experiment_id
    theirs = client.create_run(experiment).info.run_id
    root = client.start_trace(
        "graph", "CHAIN", {"stem": "2 + 2"}, {}, {"question": "q"}, experiment, run_id=theirs
    )
    span = client.start_span("model", root.trace_id, root.span_id, "CHAT_MODEL", asked)
    span.set_attribute("mlflow.chat.tokenUsage", usage)
    span.end({"choices": [{"message": {"role": "assistant", "content": said}}]})
    client.end_trace(root.trace_id, {"distractors": ["5"]})
    mlflow.flush_trace_async_logging()

    def seen(run_id):
        (trace,) = store.traces(run_id, spans=True)
        info, spans = trace.info, trace.data.spans
        return [
            info.state,
            info.token_usage,
            info.tags["question"],
            info.tags["mlflow.traceName"],
        ], {
            s.name: (s.span_type, s.inputs, s.outputs, s.status, s.parent_id is None) for s in spans
        }

    assert seen(run.id) == seen(theirs)


def test_mlflow_loads_with_telemetry_off_and_the_environment_untouched(store, monkeypatch):
    for name in tracking.OFFLINE:
        monkeypatch.delenv(name)
    before = dict(os.environ)
    with tracking.start_run("quiet", kind="test") as run:
        pid = tracking.find_run(run.id).tags["misstep.process"].partition(":")[0]
    assert psutil.Process(int(pid)).environ().items() >= tracking.OFFLINE.items()
    assert dict(os.environ) == before
