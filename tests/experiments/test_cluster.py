import os
import signal
from importlib.util import find_spec
from pathlib import Path
from threading import Event

import pytest

import misstep
from misstep import tracking
from support.cluster import LOOPBACK_ONLY, two_nodes
from support.runs import free_port, reply, spawn, sums_file, until
from support.server import prompt_of

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")

GRAPH = """
import os
from pathlib import Path

import misstep
from misstep.nodes import check, write

def signed(llm, n=3):
    def sign(state):
        Path(f"{os.getpid()}.pid").touch()
        return {}

    return misstep.chain(sign, write(llm, n=n), check(n))
"""
SWEEP = """
questions = "sums.jsonl"
graph = "signed.py:signed"
llm = "openai:test"
grid = { n = [3, 2] }
"""
COUNTING = """
import os

from misstep.graphs.cot import cot
from misstep.plugins import weights

def load_and_tell(*arguments, load=weights.load_model, **options):
    with open("loads.txt", "a") as loads:
        print(os.getpid(), file=loads)
    return load(*arguments, **options)

if weights.load_model.__name__ == "load_model":  # Each row runs this file again.
    weights.load_model = load_and_tell
"""
LOCAL_SWEEP = """
questions = "sums.jsonl"
graph = "counting.py:cot"
llm = "hf:model"
"llm.max_tokens" = 4
grid = { n = [3, 2] }
"""


def answering(body):
    return "Distractor1: 0.5\nDistractor2: 2" if "1 ÷ 2" in prompt_of(body) else reply(body)


def test_a_sweep_on_two_nodes_survives_a_killed_worker_and_equals_a_local_one(server, store):
    with Path(sums_file("sums.jsonl", 15)).open("a") as file:
        file.write('{"stem": "Work out 1 \\u00f7 2", "key": "1/2"}')
    Path("signed.py").write_text(GRAPH)
    Path("sweep.toml").write_text(SWEEP)
    killed = Event()
    server.default = lambda body: killed.wait(120) and answering(body)
    line = ["sweep", "sweep.toml", "--no-cache", "--concurrency", 2]
    with (
        two_nodes() as address,
        spawn(*line, "--ray", address, env=os.environ | LOOPBACK_ONLY) as driver,
    ):
        until(lambda: len(server.requests) >= 4 or driver.poll() is not None)
        victim, _ = (int(path.stem) for path in Path().glob("*.pid"))
        os.kill(victim, signal.SIGKILL)
        killed.set()
        _, said = driver.communicate(timeout=300)
    assert driver.returncode == 0, said
    # The two workers and at most the victim's successor: the second row started no new one.
    assert len(list(Path().glob("*.pid"))) <= 3

    (parent,) = (run for run in store.runs() if run.info.run_name == "sweep")
    local = misstep.sweep("sweep.toml", cache=False)
    rows = tracking.children(parent.info.run_id)
    assert len(rows) == 2
    for row in rows:
        results = misstep.score(row.id).results
        assert results == local.runs[row.name].results
        assert [dropped.text for dropped in results[-1].dropped] == ["0.5"]
        assert len(store.traces(row.id)) == 16


def test_a_stopped_sweep_resumes_on_the_cluster_and_each_worker_loads_its_model_once(store):
    from support.tiny_models import tiny_model

    tiny_model("model", max_position_embeddings=1024)
    sums_file("sums.jsonl", 4)
    Path("counting.py").write_text(COUNTING)
    Path("sweep.toml").write_text(LOCAL_SWEEP)
    line = ["sweep", "sweep.toml", "--no-cache", "--concurrency", 1]
    with two_nodes() as address:
        for more, status in [(["--token-budget", 1], 1), (["--resume", "sweep"], 0)]:
            with spawn(*line, *more, "--ray", address, env=os.environ | LOOPBACK_ONLY) as driver:
                _, said = driver.communicate(timeout=300)
            assert driver.returncode == status, said
    # One worker answered the one question that the budget allowed, and two new ones the rest.
    loads = Path("loads.txt").read_text().split()
    assert len(loads) == len(set(loads)) == 3
    rows = tracking.children(tracking.find_run("sweep").id)
    assert [(row.status, len(store.traces(row.id))) for row in rows] == [("FINISHED", 4)] * 2


@pytest.mark.parametrize("address", ["local", "127.0.0.1:{}"])
def test_an_address_with_no_cluster_is_refused_and_starts_none(server, store, address):
    with pytest.raises(misstep.InputError, match="Cannot join a Ray cluster"):
        misstep.run(
            "cot", sums_file("sums.jsonl", 1), llm="openai:test", ray=address.format(free_port())
        )
