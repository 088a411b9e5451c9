from pathlib import Path
from unittest.mock import create_autospec

import pytest

import misstep
from misstep import tracking
from misstep.core.errors import InputError
from misstep.experiments.sweep_file import read_plan
from support.runs import command, sums_file

ROWS = """
questions = "sums.jsonl"
graph = "cot"

[variables]
chat = ""
tuned = ""

[[rows]]
name = "Three"
llm = "$chat"
paper = [4.24, 65.02, 30.39]

[[rows]]
name = "Two"
llm = "$chat"
n = 2

[[rows]]
name = "Tuned"
llm = "$tuned"
"""


def toml(folder, text):
    (path := Path(folder, "table.toml")).write_text(text)
    return path


def test_rows_are_crossed_with_the_grid_and_overridden_from_outside(tmp_path):
    text = """
        questions = "q.csv"
        limit = 9
        grid = { k = [1, 5] }
        rows = [{ graph = "a" }, { name = "B" }]
    """
    plan = read_plan(toml(tmp_path, text), {"limit": "2"})
    assert list(plan.rows) == ["graph=a k=1", "graph=a k=5", "B k=1", "B k=5"]
    assert [(row.limit, row.k) for row in plan.rows.values()] == [(2, 1), (2, 5)] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("graph = ", "not TOML"),
        ('graph = "cot"', "questions: field required"),
        ('questions = "q"\n[grid]\nk = 3', "grid: input should be a valid list"),
        ('questions = "q"\n[grid]\nk = []', "between 1 and"),
        ('questions = "q"\nllm = "$caht"\n[variables]\nchat = "x"', "Did you mean 'chat'"),
        ('questions = "q"\n[[rows]]\nname = "A"\n[[rows]]\nname = "A"', "two rows called 'A'"),
        ("questions = 3", "questions: "),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_plan(toml(tmp_path, text), {})


def test_a_sweep_nests_its_runs_and_prints_the_papers_figures(server, store, capsys):
    sums_file("sums.jsonl", 4)
    status, printed, said = command(capsys, "sweep", toml(".", ROWS), "--set", "chat=openai:test")
    assert status == 0
    assert "Skipping Tuned: it needs --set tuned=" in said
    (three,) = (line for line in printed.splitlines() if line.startswith("Three"))
    assert "50.0 [" in three
    assert "4.24 / 65.02 / 30.39" in three
    (parent,) = (run.info.run_id for run in store.runs() if run.info.run_name == "table")
    assert {run.name: run.params["n"] for run in tracking.children(parent)} == {
        "Three": "3",
        "Two": "2",
    }
    assert {path.name for path in store.artifacts(parent).iterdir()} == {"chart.png", "sweep.json"}
    best = tracking.find_run(parent)
    assert (best.metrics["proportional"], best.tags["misstep.best_row"]) == (50, "Three")
    assert "| Two&emsp; | 4&emsp; |" in best.tags["mlflow.note.content"]


def test_a_mistake_in_the_last_row_is_found_before_the_first_is_paid_for(server, store):
    sums_file("sums.jsonl", 4)
    with pytest.raises(InputError, match="row 'Tuned': Unknown LLM provider"):
        misstep.sweep(toml(".", ROWS), chat="openai:test", tuned="opneai:test")
    assert not server.requests


def test_one_budget_covers_every_row_and_the_sweep_resumes(server, store):
    sums_file("sums.jsonl", 4)
    settings = {"chat": "openai:test", "cache": False}
    row = misstep.sweep(toml(".", ROWS), only=["Three"], **settings).runs["Three"]
    server.requests.clear()
    stopped = misstep.sweep(
        "table.toml", token_budget=int(row.metrics["paid_tokens"]) + 1, **settings
    )
    assert (stopped.complete, len(server.requests)) == (False, 5)
    resumed = misstep.sweep("table.toml", resume=stopped.id, **settings)
    assert (resumed.complete, resumed.id, len(server.requests)) == (True, stopped.id, 8)
    assert len(tracking.children(resumed.id)) == 2


def test_a_sweep_loads_each_model_and_embeds_each_text_once(store, monkeypatch, tmp_path):
    from langchain_huggingface import HuggingFaceEmbeddings

    from misstep.plugins import weights
    from misstep.retrieval.embedding import embedder
    from support.chat import MINILM
    from support.tiny_models import tiny_model

    def spy(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, watched := create_autospec(real, side_effect=real))
        return watched

    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path / "cache"))
    embedder.cache_clear()  # An encoder that an earlier test loaded would escape the spy.
    loading, embedding = spy(weights, "load_model"), spy(HuggingFaceEmbeddings, "embed_documents")
    text = """
        graph = "knn"
        limit = 2
        "llm.max_tokens" = 2
        grid = { k = [1, 2], prompt = ["all", "none"] }
    """
    model = tiny_model(tmp_path / "model", max_position_embeddings=4096)
    file = sums_file("sums.jsonl", 6)
    swept = misstep.sweep(
        toml(".", text), questions=file, bank=file, llm=f"hf:{model}", encoder=MINILM
    )
    assert [run.metrics["paid_tokens"] > 0 for run in swept.runs.values()] == [True] * 4
    embedded = [text for call in embedding.call_args_list for text in call.args[1]]
    assert (loading.call_count, len(embedded), len(set(embedded))) == (1, 6, 6)


def test_a_row_named_after_its_settings_shows_no_secret(tmp_path):
    path = tmp_path / "sweep.toml"
    path.write_text('questions = "q.csv"\n[[rows]]\nllm = "openai:a"\n"llm.api_key" = "hunter2"\n')
    ((name, row),) = read_plan(path, {}).rows.items()
    assert name == "llm=openai:a llm.api_key=***"
    assert row.model_extra == {"llm.api_key": "hunter2"}


@pytest.mark.parametrize(
    ("only", "picked"),
    [
        (["Few shot"], ["Few shot k=1", "Few shot k=15"]),
        (["k=1"], ["Few shot k=1", "Few k=1"]),
        (["Few k=15", "k=1 Few"], ["Few k=1", "Few k=15"]),
    ],
)
def test_only_picks_by_any_parts_of_a_name(only, picked):
    rows = [{"name": "Few shot"}, {"name": "Few"}]
    plan = read_plan({"questions": "q", "rows": rows, "grid": {"k": [1, 15]}}, {})
    assert plan.pick(only) == set(picked)
    with pytest.raises(InputError, match="Unknown row 'shot'"):
        plan.pick(["shot"])
