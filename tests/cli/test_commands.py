import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from misstep import Distractor, write_results
from support.runs import asked, command, reply, result, spawn, sums_file
from support.server import Error, Server


@pytest.fixture
def server():
    with Server(reply) as running:
        running.cot = ["--graph", "cot", "--llm", "openai:test", "--no-cache"]
        running.cot += ["--set", f"llm.base_url={running.url}"]
        yield running


def test_ask_explains_each_distractor_and_leaves_nothing_behind(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = ["ask", "Work out 1/2 + 1/3", "--key", "5/6"]
    record = json.loads(command(capsys, *line, "--json")[1])
    status, printed, said = command(capsys, *line)
    assert (status, said, list(tmp_path.iterdir())) == (0, "", [])
    (added,) = (d for d in record["distractors"] if d["text"] == "2/5")
    for part in ("text", "misconception", "working", "feedback"):
        assert added[part] in printed


@pytest.mark.parametrize("stem", ["-3 - 4", "-n + 2n, when n = -7", "--7 negated", "-(7)"])
def test_a_stem_or_key_may_begin_with_a_minus(capsys, server, stem):
    server.default = "Distractor1: 1\nDistractor2: 7"
    for line in ([stem, "--key", "-7", "-n", 2], ["--key=-7", "-n2", stem]):
        record = json.loads(command(capsys, "ask", *line, *server.cot, "--json")[1])
        assert (record["stem"], record["key"], len(record["distractors"])) == (stem, "-7", 2)


def test_a_models_text_is_neither_markup_nor_a_control_sequence(capsys, server):
    server.default = "Distractor1 Feedback: [/bold] :smile: \x1b]0;x\x07 \x9b2J\nDistractor1: 5"
    line = ["ask", "Is [red]2 + 2\x1b[2J four?", "--key", "4", *server.cot]
    printed, record = command(capsys, *line)[1], command(capsys, *line, "--json")[1]
    assert "[/bold] :smile:" in printed
    assert "[red]2 + 2" in printed
    assert not set("\x1b\x07\x9b") & set(printed + record)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (["ask", " ", "--key", "1"], "stem is empty"),
        (["ask", "1 + 1", "--key"], "requires an argument"),
        (["ask", "1 + 1", "--key", "2", "--grahp", "cot"], "--graph"),
        (["ask", "1 + 1", "--key", "2", "--graph", "knm"], "Did you mean 'knn'"),
        (["ask", "1 + 1", "--key", "2", "--graph", "cot"], "--llm"),
        (["ask", "1 + 1", "--key", "2", "--set", "k"], "NAME=VALUE"),
        (["ask", "1 + 1", "--key", "2", "--set", "n=4"], "Give n as -n"),
        (["run", "absent.csv"], "Cannot read absent.csv"),
        (["score", "absent.jsonl"], "No run 'absent.jsonl'"),
        (["score", "x" * 300], "File name too long"),
        (["compare", "a.jsonl", "--at", "1000000000"], "--at"),
        (["list", "cat"], "Did you mean 'cot'"),
    ],
)
def test_bad_input_exits_with_two(capsys, store, line, message):
    status, printed, said = command(capsys, *line)
    assert (status, printed) == (2, "")
    assert message in said


def test_run_pipes_results_and_exits_with_one_if_a_question_failed(capsys, store, server):
    server.default = lambda body: Error(400, "Refused.") if asked(body) == 1 else reply(body)
    with Path(sums_file("sums.jsonl", 3)).open("a") as file:
        file.write("not a question\n")
    status, printed, said = command(capsys, "run", "sums.jsonl", *server.cot)
    lines = [json.loads(line) for line in printed.splitlines()]
    assert status == 1
    assert [(line["id"], "error" in line) for line in lines] == [("q0", 0), ("q1", 1), ("q2", 0)]
    for message in ("sums.jsonl, line 4", "Proportional", "2 of 3 done", "Refused", "--resume"):
        assert message in said


def test_scores_are_the_result_once_there_is_a_file_for_the_rest(capsys, store, server):
    line = ["run", sums_file("sums.jsonl", 8), *server.cot]
    status, printed, _ = command(capsys, *line, "--out", "a.jsonl")
    assert (status, "50.0 [" in printed) == (0, True)
    server.default = "Distractor1: 5"
    command(capsys, *line, "--out", "b.jsonl")
    assert "Odd" in command(capsys, "score", "a.jsonl")[1]

    status, printed, said = command(capsys, "compare", "a.jsonl", "b.jsonl")
    rows = [row.split() for row in printed.splitlines()]
    assert ["b.jsonl", "Proportional", "-50.0"] in [row[:3] for row in rows]
    assert ["a.jsonl", "2", "2", "2", "2"] in rows
    assert Path(said.removeprefix("Chart: ").strip()).read_bytes().startswith(b"\x89PNG")


def test_a_dry_run_shows_the_real_prompts_and_calls_nothing(capsys, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, printed, _ = command(
        capsys, "run", sums_file("sums.jsonl", 2), *server.cot, "--dry-run"
    )
    assert (status, server.requests, Path("mlruns").exists()) == (0, [], False)
    assert command(capsys, "run", "sums.jsonl", "--graph", "cot", "--dry-run")[1] == printed
    command(capsys, "ask", "Work out 1 + 100", "--key", "101", *server.cot)
    assert server.requests[0]["messages"][0]["content"] in printed


def test_list_names_every_built_in_and_describes_one(capsys):
    assert {"knn", "ranked", "openai", "hf"} <= set(command(capsys, "list")[1].split())
    assert "k = 3" in command(capsys, "list", "knn")[1]


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        (["--help"], {"langgraph", "langchain_core"}),
        (["list"], {"langgraph", "langchain_core"}),
        (["ask", "2 + 3 × 4", "--key", "14"], set()),
    ],
)
def test_quick_commands_load_nothing_heavy(line, unwanted):
    python = [sys.executable, "-X", "importtime", "-m", "misstep.cli"]
    ran = subprocess.run([*python, *line], capture_output=True, text=True, check=True)
    loaded = {row.rpartition("|")[2].strip() for row in ran.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {
        "mlflow",
        "torch",
        "qdrant_client",
        "openai",
        "scipy",
        "sklearn",
        *unwanted,
    }


def test_a_wrong_key_is_reported_by_run_and_again_by_export(capsys, store):
    Path("quiz.csv").write_text("question,answer\nWork out 6 × 7,42\nWork out 7 × 8,54\n", "utf-8")
    for line in ("run quiz.csv --out a.xlsx", "export a.xlsx --to gift --out a.gift"):
        status, _, said = command(capsys, *line.split())
        assert (status, said.count("Check the key")) == (0, 1)
        assert "Question 2: Check the key: this works out as 56, not 54." in said


def test_a_pipe_gets_utf8_whatever_the_systems_encoding():
    line = ["ask", "Work out √9 × 2", "--key", "6", "--graph", "mistakes", "--json"]
    with spawn(*line, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8") as process:
        printed, said = process.communicate()
    assert process.returncode == 0, said
    assert json.loads(printed)["stem"] == "Work out √9 × 2"


@pytest.mark.parametrize(
    ("file", "n", "at", "score"),
    [("a.jsonl", 3, 10, "100.0"), ("a.xlsx", 3, 5, "66.7"), ("a.jsonl", 1, 3, "33.3")],
)
def test_a_score_past_n_counts_the_runners_up(capsys, store, file, n, at, score):
    options = tuple(Distractor(text=text) for text in "718923")
    split = {"distractors": options[:n], "runners_up": options[n:]}
    write_results([result([], ["1", "2", "3"]).model_copy(update=split)], file)
    _, printed, said = command(capsys, "compare", file, "--at", at)
    assert f"{score} [{score}, {score}]" in printed.splitlines()[2].rsplit("]", 2)[1] + "]"
    assert ("at most 6 options" in said) == (at > 6)


def test_a_dry_runs_range_of_costs_holds_what_the_run_then_costs(capsys, store, server):
    line = ["run", sums_file("sums.jsonl", 3), *server.cot, "--price", "0,1000"]
    said = command(capsys, *line, "--dry-run")[2]
    assert ("from about 0.00" in said, "to 1.05 if" in said, server.requests) == (True, True, [])
    assert 0 < float(re.search(r"cost ([\d.]+)\.", command(capsys, *line)[2])[1]) < 1.05
    Path("two.toml").write_text('graph = "cot"\nllm = "openai:test"\ngrid = { seed = [0, 1] }')
    sweep = ["sweep", "two.toml", "--questions", "sums.jsonl", "--price", "openai:test=0,1000"]
    assert "to 2.10 if" in command(capsys, *sweep, "--dry-run")[2]
