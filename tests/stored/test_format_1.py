"""Files that version 0.1.0 wrote, and extensions written as its manual showed."""

import json
from dataclasses import dataclass
from pathlib import Path

import misstep
from misstep.choosing.weights import Weights
from misstep.mistakes import Calculation, Problem, Slip, Task, mistake, reader

HERE = Path(__file__).parent


def test_its_weights_open_whole_and_still_rank():
    saved = json.loads((HERE / "weights-1.json").read_text())
    weights = Weights.load(HERE / "weights-1.json")
    assert weights.network.inputs == saved["inputs"]
    assert {level: list(counts) for level, counts in weights.tally.counts.items()} == saved["tally"]
    graph = misstep.load_graph(weights=HERE / "weights-1.json")
    result = misstep.generate(graph, stem="Work out 1/2 + 1/3", key="5/6")
    assert result.distractors[0].text == "2/5"


def test_its_results_open_whole():
    lines = [json.loads(line) for line in (HERE / "results-1.jsonl").read_text().splitlines()]
    results = misstep.read_results(HERE / "results-1.jsonl")
    assert len(results) == len(lines) == 2
    for result, line in zip(results, lines, strict=True):
        assert (result.question.stem, result.question.key) == (line["stem"], line["key"])
        for part in ("distractors", "runners_up", "reference"):
            for option, stored in zip(getattr(result, part), line[part], strict=True):
                assert stored.items() <= option.model_dump().items()


def test_its_ways_to_extend_the_engine_still_work(own_rules):
    @dataclass(frozen=True)
    class Dozens(Task):
        count: int

        def solve(self):
            return 12 * self.count

    @reader
    def dozens(problem: Problem):
        if found := problem.says(r"(\d+) clutches"):
            yield Dozens(problem, int(found[1]))

    @mistake("Takes a clutch for ten", "A clutch is twelve.", prior=0.9)
    def tens(task: Dozens):
        assert task.problem.value == 84
        yield Slip(10 * task.count, note="Ten in each")

    @mistake("Copies a number", "Work it out.", prior=0.9)
    def copies(problem: Problem):
        assert problem.text and problem.maths and problem.answer
        yield problem.numbers[0].expr + 1000

    @mistake(misconception="Adds a million", feedback="Why?", prior=0.9)
    def million(task: Calculation):
        yield task.expr + 1000000

    graph = misstep.load_graph("mistakes", n=20)
    eggs = misstep.generate(graph, stem="How many eggs are in 7 clutches?", key="84")
    assert {"Ten in each", "7 + 1000 = 1007"} <= {d.working for d in eggs.distractors}
    total = misstep.generate(graph, stem="Work out 3 + 4", key="7")
    assert "3 + 4 + 1000000 = 1000007" in [d.working for d in total.distractors]
    assert not [note for note in eggs.notes + total.notes if "failed" in note]
