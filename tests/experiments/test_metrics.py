import csv
import json
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import stdev

import pytest

import misstep
from misstep import tracking
from misstep.core.errors import InputError
from misstep.evaluation.built_in import plausibility
from misstep.experiments import RunStopped
from support.chat import Scripted
from support.runs import command, sums, sums_file

pytestmark = pytest.mark.usefixtures("store")


def finding(hits: int = 0):
    """It finds `hits` of each teacher's distractors, and one more for each point of the seed."""

    def offer(state, config):
        i, found = int(state["question"].key) - 100, hits + config["configurable"]["seed"]
        texts = [1000 * place + i + 50_000 * (place > found) for place in (1, 2, 3)]
        return {"distractors": [misstep.Distractor(text=str(text)) for text in texts]}

    return misstep.chain(offer)


def digits(result):
    return sum(len(option.text) for option in result.distractors)


def test_a_metric_reaches_mlflow_and_is_compared_without_being_named_again(store):
    @misstep.register_metric("even")
    def is_even(result):
        return None if result.question.id == "q0" else int(result.question.key) % 2 == 0

    none, two = (misstep.run(finding, sums(5), hits=h, metrics=[digits, "even"]) for h in (0, 2))
    logged = tracking.find_run(two.id).metrics
    assert [logged[name] for name in ("digits", "digits_low", "even")] == [13, 13, 0.5]
    assert logged["even_low"] < 0.5 < logged["even_high"]
    assert (store.artifacts(two.id) / "source/test_metrics.py").is_file()
    assert list(two.to_frame()["digits"]) == [13] * 5

    compared = misstep.compare(none.id, two.id).to_frame().iloc[1]
    assert (compared["digits_diff"], compared["even_p"]) == (-2, 1)
    assert compared["digits_p"] == pytest.approx(2 / 2**5, abs=0.01)


def test_a_metric_in_a_file_is_given_to_every_command(capsys):
    Path("mine.py").write_text("def first(result):\n    return int(result.distractors[0].text)\n")
    Path("idea.toml").write_text(f'graph = "{__file__}:finding"\nquestions = "sums.jsonl"\n')
    run = ["run", sums_file("sums.jsonl", 3), "--graph", f"{__file__}:finding", "--out", "a.jsonl"]
    for line in (run, ["score", "a.jsonl"], ["compare", "a.jsonl"], ["sweep", "idea.toml"]):
        status, printed, _ = command(
            capsys, *line, "--metric", "mine.py:first", "--metric", "worked"
        )
        assert (status, "51001.0 [" in printed, "worked" in printed.lower()) == (0, True, True)


def test_a_judge_follows_the_metrics_name_or_is_bound_to_it(server):
    server.default = "Rating: 4"
    run = misstep.run(finding, sums(2), metrics="plausibility:openai:judge")
    assert (run.metrics["plausibility"], len(server.requests)) == (4, 6)
    assert tracking.find_run(run.id).tags["misstep.plausibility"] == "openai:judge"
    harsh = {"harsh": partial(plausibility, llm=Scripted(replies=["1"]))}
    misstep.score(run.id, metrics=harsh)
    assert list(misstep.compare(run.id).to_frame().iloc[0][["plausibility", "harsh"]]) == [4, 1]


@pytest.mark.parametrize("faulty", [lambda r: 1 / (int(r.question.key) - 101), lambda r: "7"])
def test_a_faulty_metric_loses_no_result(faulty):
    with pytest.raises(RunStopped, match=r"metric1 failed on question q[01]") as stop:
        misstep.run(finding, sums(2), out="out.jsonl", metrics=[faulty])
    assert len(misstep.read_results("out.jsonl")) == 2
    assert misstep.score(stop.value.run.id, metrics=digits).metrics["digits"] == 15


@pytest.mark.parametrize(
    ("metrics", "message"),
    [
        (["prooved"], "Did you mean 'proved'"),
        (["plausibility"], "needs a model"),
        (["worked:openai:test"], "uses no model"),
        (["absent.py:f"], "Cannot read absent.py"),
        ({"calls": digits}, "cannot be called 'calls'"),
        ({"exact": digits}, "has a metric called exact"),
        ([lambda result, scale: 1], "needs a default for 'scale'"),
    ],
)
def test_a_bad_metric_is_refused_before_any_call(server, metrics, message):
    with pytest.raises(InputError, match=message):
        misstep.run("cot", sums(1), llm="openai:test", metrics=metrics)
    assert not server.requests


def test_seeds_collapse_and_are_not_counted_as_more_questions(capsys):
    rows = [{"name": "=base_line", "hits": 0}, {"name": "[50% | more]", "hits": 1}]
    plan = {"graph": finding, "rows": rows, "grid": {"seed": [0, 1, 2]}}
    swept = misstep.sweep(plan, questions=misstep.Bank(sums(4)))

    def printed(form):
        status, out, _ = command(capsys, "compare", swept.id, "--format", form)
        assert status == 0
        return out

    _, better = json.loads(printed("json"))
    assert (better["runs"], better["questions"]) == (3, 4)
    assert better["proportional"] == pytest.approx(200 / 3)
    assert better["exact_sd"] == pytest.approx(stdev([0, 0, 100]))
    assert better["proportional_p"] == pytest.approx(2 / 2**4, abs=0.01)
    assert swept.to_frame()["exact_sd"].iloc[1] == better["exact_sd"]
    assert next(csv.DictReader(printed("csv").splitlines()))["row"] == "'=base_line"
    assert r"| [50% \| more] | 4 | 3 | 33.3 ± 57.7 |" in printed("markdown")
    latex = printed("latex")
    assert r"{}[50\% $|$ more] & 4 & 3 & 33.3 $\pm$ 57.7 &" in latex
    if shutil.which("pdflatex"):
        page = r"\documentclass{article}\usepackage{booktabs}\begin{document}%s\end{document}"
        Path("paper.tex").write_text(page % latex, encoding="utf-8")
        subprocess.run(["pdflatex", "-halt-on-error", "paper"], check=True, capture_output=True)


def test_folds_collapse_to_one_row_over_every_question(capsys):
    command(capsys, "split", sums_file("sums.jsonl", 7), "--folds", 3)
    plan = {"graph": finding, "questions": "sums.fold{fold}.test.jsonl"}
    grid = {"hits": [1, 2, 3], "fold": [1, 2, 3]}
    swept = misstep.sweep(plan | {"grid": grid}, only=["hits=1", "hits=3"])
    frame = misstep.compare(swept).to_frame()
    assert frame[["runs", "questions", "exact"]].T.to_dict("list") == {
        "hits=1": [3, 7, 0],
        "hits=3": [3, 7, 100],
    }


def test_diff_lists_what_one_run_got_and_the_other_missed(server, capsys):
    misstep.run("cot", sums(4), llm="openai:test", out="model.jsonl")
    misstep.run(finding, sums(4), hits=1, out="one.jsonl")
    status, printed, said = command(capsys, "diff", "model.jsonl", "one.jsonl")
    assert (status, re.findall(r"^q\d", printed, re.MULTILINE)) == (0, ["q3", "q2", "q0"])
    assert re.search(r"one.jsonl +1003 ✓  \|  52003  \|  53003", printed)
    assert "model.jsonl finds more: 2" in said
    last = json.loads(command(capsys, "diff", "model.jsonl", "one.jsonl", "--format", "json")[1])[
        -1
    ]
    assert (last["model.jsonl options"], last["one.jsonl matches"]) == ("51000; 52000; 53000", 1)


def test_the_script_in_graphs_goes_from_an_idea_to_a_table():
    script = Path(__file__).parents[2] / "graphs" / "idea_to_table.py"
    subprocess.run([sys.executable, script], check=True)
    table = Path("table.tex").read_text(encoding="utf-8")
    assert "Proportional & Misconceptions" in table
    spreads = re.search(r"^Shuffled & 60 & 3 &(.*)", table, re.MULTILINE)[1]
    assert max(map(float, re.findall(r"pm\$ ([\d.]+)", spreads))) > 0
