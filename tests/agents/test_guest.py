"""Misstep inside a host program, which is a process of its own."""

import json
import os
import subprocess
import sys

import pytest

from misstep import InputError, chain, generate, load_graph, log_graph
from misstep.formats import NUMBER_BANK, to_line
from misstep.nodes import check
from misstep.tracking import OFFLINE
from support.chat import MINILM, Scripted, reply
from support.server import Server, prompt_of
from support.tiny_models import tiny_model

SUM = {"stem": "Work out 14 + 9", "key": "23"}


def host(script, folder, **environment):
    """Run the script in an empty folder, without what this process's own imports have set."""
    folder.mkdir()
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("KMP_", "TORCHIND"))}
    process = subprocess.run(
        [sys.executable, "-c", script],
        cwd=folder,
        env=inherited | environment,
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    return process


def test_it_is_silent_and_leaves_no_mark(tmp_path):
    tiny_model(tmp_path / "tiny", max_position_embeddings=2048)
    script = f"""
import asyncio, logging, os, sys
def snapshot():
    root = logging.getLogger()
    return dict(os.environ), root.level, root.handlers[:], root.manager.disable, sys.stdout
before = snapshot()

import misstep
bank = misstep.read_bank({str(NUMBER_BANK)!r})[:4]
graphs = [
    misstep.load_graph(),
    misstep.load_graph("knn", bank=bank, k=1, encoder={MINILM!r}, llm="hf:{tmp_path}/tiny"),
    misstep.load_graph("cot", llm="openai:scripted"),
]
async def main():
    return await asyncio.gather(*(misstep.as_tool(g).ainvoke({SUM}) for g in graphs * 3))
assert all(isinstance(answer, dict) for answer in asyncio.run(main()))

assert snapshot() == before, os.environ.items() - before[0].items()
assert "mlflow" not in sys.modules
import huggingface_hub.utils, transformers
assert transformers.logging.get_verbosity() == logging.WARNING
assert transformers.logging.set_tqdm_hook(None) is None
assert not huggingface_hub.utils.are_progress_bars_disabled()
"""
    (scratch := tmp_path / "tmp").mkdir()
    with Server() as server:
        places = {"MISSTEP_CACHE": str(tmp_path / "cache"), "TMPDIR": str(scratch)}
        process = host(script, tmp_path / "host", **server.env, **places)
    assert (process.stdout, process.stderr) == ("", "")
    assert not list((tmp_path / "host").iterdir())
    assert not list(scratch.glob("misstep*"))


MINE = """
from pathlib import Path
from misstep import chain
from misstep.nodes import check, select_errors, write

def mine(llm, bank, template: Path, n: int = 3, limit: int = 30, password: str = ""):
    return chain(select_errors(bank, limit=limit), write(llm, template=template, n=n), check(n))
"""


@pytest.fixture(scope="module")
def tracked(tmp_path_factory):
    """A host with an MLflow run of its own calls the tool, and then logs two graphs."""
    folder = tmp_path_factory.mktemp("tracked")
    (folder / "mine.py").write_text(MINE)
    (folder / "prompt.txt").write_text("Give {n} slips.")
    script = f"""
import asyncio, json, mlflow, misstep
graph = misstep.load_graph(
    "{folder}/mine.py:mine", bank={str(NUMBER_BANK)!r}, n=2, limit=5, password="hush-1",
    template="{folder}/prompt.txt", llm="openai:scripted", **{{"llm.api_key": "hush-2"}},
)
with mlflow.start_run() as run:
    misstep.as_tool(graph).invoke({SUM})
    traced = misstep.as_tool(graph, trace=True)
    traced.invoke({SUM})
    with mlflow.start_span("host"):
        traced.invoke({SUM})
        asyncio.run(traced.ainvoke({SUM}))
    assert mlflow.active_run().info.run_id == run.info.run_id
    data = mlflow.get_run(run.info.run_id).data
    assert not data.params and not data.metrics
    models = [misstep.log_graph(graph), misstep.log_graph("ranked", "default")]
mlflow.flush_trace_async_logging()
traces = [[s.name for s in t.data.spans] for t in mlflow.search_traces(return_type="list")]
print(json.dumps({{
    "traces": traces,
    "models": [model.artifact_path for model in models],
    "result": misstep.formats.to_line(misstep.generate(graph, **{SUM})),
}}))
"""
    with Server(lambda body: reply(len(prompt_of(body)), sum(prompt_of(body).encode()))) as server:
        process = host(script, folder / "host", **server.env, **OFFLINE)
        for original in ("mine.py", "prompt.txt"):
            (folder / original).unlink()
        yield json.loads(process.stdout.splitlines()[-1]) | {"env": server.env, "folder": folder}


def test_only_a_traced_call_is_a_trace_and_it_nests_under_the_hosts(tracked):
    assert sorted(map(sorted, tracked["traces"])) == [
        ["host", "misstep.mine", "misstep.mine"],
        ["misstep.mine"],
    ]


def test_a_logged_graph_gives_the_same_results_in_another_process(tracked, tmp_path):
    script = f"""
import json, mlflow.pyfunc, misstep
mine, default = map(mlflow.pyfunc.load_model, {tracked["models"]})
rows = [{SUM}, {{**{SUM}, "id": "7", "topic": "Adding"}}, {{"stem": " ", "key": "2"}}]
tool = misstep.as_tool(mine.get_raw_model())
print(json.dumps([mine.predict(rows), default.predict({SUM}), tool.invoke({SUM})]))
"""
    process = host(script, tmp_path / "other", **tracked["env"], **OFFLINE)
    (plain, labelled, blank), default, answer = json.loads(process.stdout.splitlines()[-1])
    assert plain == tracked["result"]
    assert len(plain["distractors"]) == 2
    assert answer["distractors"] == plain["distractors"]
    assert (labelled["id"], labelled["topics"]) == ("7", ["Adding"])
    assert blank["error"] == "the stem is empty"
    assert default == [to_line(generate(load_graph(), **SUM))]


def test_a_logged_graph_holds_no_pickle_and_no_secret(tracked):
    files = [path for path in (tracked["folder"] / "host").rglob("*") if path.is_file()]
    assert "settings.json" in {path.name for path in files}
    assert not [path for path in files if path.suffix == ".pkl" or b"hush-" in path.read_bytes()]


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (lambda: chain(check()), "load_graph built"),
        (lambda: load_graph(lambda: chain(check())), "a file of its own"),
        (lambda: load_graph("cot", llm=Scripted(replies=[])), "as a spec"),
    ],
)
def test_what_could_not_be_rebuilt_is_not_logged(graph, message):
    with pytest.raises(InputError, match=message):
        log_graph(graph())
