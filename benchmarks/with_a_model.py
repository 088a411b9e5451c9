"""Score the engine, a strong model, and the two together, on held-out questions.

    python benchmarks/with_a_model.py DATA

The model's suggestions are those recorded in DATA/questions/recorded/. A recording holds no task
and no verdict, so no question is read for the engine, and an option that needs a second opinion is
withheld. The last columns leave out the questions where that befell a suggestion. Only averages
are printed, in percent with 95% intervals, so the questions stay unseen.
"""

import sys
from itertools import compress
from pathlib import Path
from statistics import fmean

from publishers import SETS, run

import misstep
from misstep.evaluation import score_results
from misstep.nodes.checking import UNPROVED

COLUMNS = (
    *("Proportional match", "Engine", "Model alone", "`ranked` with the model"),
    *("Three options", "Proved", "Worked"),
    *("Nothing withheld", "There: model alone", "There: `ranked`"),
)


def match(results) -> str:
    return str(score_results(results).proportional)


def lost_a_suggestion(result: misstep.Result) -> bool:
    return any(d.reason == UNPROVED and d.source.startswith("llm") for d in result.dropped)


def main(data: Path) -> None:
    print(f"| {' | '.join(COLUMNS)} |\n{'| --- ' * len(COLUMNS)}|")
    for name, path in SETS.items():
        if not (recorded := data / f"questions/recorded/{name}.jsonl").exists():
            continue
        bank, llm = misstep.read_bank(data / path), f"replay:{recorded}"
        graphs = [("ranked", None), ("cot", llm), ("ranked", llm)]
        engine, alone, both = (run(bank, misstep.load_graph(g, llm=model)) for g, model in graphs)
        options = [d for result in both for d in result.distractors]
        whole = [not lost_a_suggestion(result) for result in both]
        shares = [
            [len(result.distractors) == 3 for result in both],
            [bool(d.proof) for d in options],
            [bool(d.working) for d in options],
            whole,
        ]
        cells = [*map(match, (engine, alone, both)), *(f"{100 * fmean(s):.0f}" for s in shares)]
        cells += [match(list(compress(results, whole))) for results in (alone, both)]
        print(f"| {name} ({len(bank)}) | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if sys.argv[1:] else sys.exit(__doc__)
