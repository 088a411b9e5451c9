import re
from pathlib import Path
from runpy import run_path

import pytest

import misstep
from misstep.core.errors import InputError
from misstep.evaluation import seen
from support.runs import command, sums, sums_file

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "built_from.py"


def knowing(source="mistake:test"):
    """It finds the teacher's distractors for the first three sums, and for no other."""

    def offer(state):
        i = int(state["question"].key) - 100
        texts = [str(base + i + 9000 * (i > 2)) for base in (1000, 2000, 3000)]
        return {"distractors": [misstep.Distractor(text=t, source=source) for t in texts]}

    return misstep.chain(offer)


@pytest.fixture
def built_from_three(store, monkeypatch, capsys):
    run_path(str(SCRIPT))["main"]([sums_file("built.jsonl", 3)], Path("seen.txt"))
    capsys.readouterr()
    monkeypatch.setattr(seen, "DIGESTS", Path("seen.txt").absolute())
    seen._shipped.cache_clear()
    yield
    seen._shipped.cache_clear()


def test_the_shipped_file_holds_digests_alone():
    lines = [line for line in seen.DIGESTS.read_text().splitlines() if not line.startswith("#")]
    assert len(lines) > 8000
    assert all(re.fullmatch("[0-9a-f]{12}", line) for line in lines)


def test_a_digest_ignores_layout_but_not_the_maths():
    def digest(stem, key="4"):
        return seen.digest(misstep.Question(stem=stem, key=key))

    assert digest("Work out\n\\( 1.5+2.5 \\).", r"\( 4 \)") == digest("work out $1.5 + 2.5$")
    stems = ["2 + 2", "2 × 2", "2 - 2", "2.2", "22"]
    assert len({*map(digest, stems), digest("22", "5")}) == 6


def test_the_engine_is_scored_without_them_and_another_graph_with(built_from_three, store):
    engine, model = misstep.run(knowing, sums(4)), misstep.run(knowing, sums(4), source="llm")
    logged = store.client.get_run(engine.id).data.metrics
    assert [logged[name] for name in ("proportional", "scored", "seen")] == [0, 1, 3]
    assert (model.metrics["proportional"], model.metrics["seen"]) == (75, 0)
    assert misstep.score(engine.id, include_seen=True).metrics["proportional"] == 75
    assert store.client.get_run(engine.id).data.metrics["proportional"] == 0

    comparison = misstep.compare(model, engine)
    assert ([s.questions for s in comparison.scores.values()], comparison.seen) == ([1, 1], 3)


def test_a_results_file_is_treated_alike_and_the_count_is_given(built_from_three, capsys):
    misstep.run(knowing, sums(4), out="engine.xlsx")
    for verb in ("score", "compare"):
        _, printed, said = command(capsys, verb, "engine.xlsx")
        assert ("75.0" in printed, "3 questions that the engine was built" in said) == (False, True)
        assert "75.0" in command(capsys, verb, "engine.xlsx", "--include-seen")[1]


def test_a_sweep_that_has_the_engine_leaves_them_out_of_every_row(built_from_three):
    plan = {"graph": knowing, "grid": {"source": ["llm", "mistake:test"]}}
    table = misstep.sweep(plan, questions=misstep.Bank(sums(4))).table
    assert list(table.to_frame()["proportional"]) == [0, 0]
    assert "3 questions that the engine was built from" in table.format("latex")


def test_a_run_on_nothing_else_has_no_score(built_from_three):
    run = misstep.run(knowing, sums(3))
    assert (run.scores, "proportional" in run.metrics) == ([], False)
    for action in (misstep.score, misstep.compare):
        with pytest.raises(InputError, match="3 questions that the engine was built from"):
            action(run)
