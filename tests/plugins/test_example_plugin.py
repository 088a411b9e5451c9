import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import misstep
from misstep import graphs, plugins
from support.server import Server

FOLDER = Path(__file__).parents[2] / "plugins"


@pytest.fixture(autouse=True)
def _declared_entry_points(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    declared = tomllib.loads((FOLDER / "pyproject.toml").read_text())["project"]["entry-points"]
    for registry in (plugins.llms, graphs.registry):
        for name, target in declared[registry.group].items():
            monkeypatch.setitem(registry._installed, name, EntryPoint(name, target, registry.group))
    yield
    sys.modules.pop("misstep_example", None)


def texts(graph, **question):
    return [distractor.text for distractor in misstep.generate(graph, **question).distractors]


def test_offby_steps_away_from_the_key():
    graph = misstep.load_graph("cot", llm="offby:0.5")
    assert texts(graph, stem="Halve 9 cm", key="4.5 cm") == ["5.0 cm", "4.0 cm", "5.5 cm"]


def test_vote_keeps_the_wrong_answers_that_recur():
    samples = [("54", "56", "15"), ("56", "63", "15"), ("56", "15", "63")]
    script = [f"Distractor1: {a}\nDistractor2: {b}\nDistractor3: {c}" for a, b, c in samples]
    with Server(script=script) as server:
        llm = misstep.load_llm("openai:small", base_url=server.url, api_key="sk-loopback")
        graph = misstep.load_graph("vote", llm=llm, n=2, samples="3")
        assert texts(graph, stem="Work out 7 × 8", key="56") == ["15", "63"]
