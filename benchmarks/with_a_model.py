"""Score the engine, a strong model, and the two together, on held-out questions.

    python benchmarks/with_a_model.py DATA

The model's suggestions are those recorded in DATA/questions/recorded/. A recording holds no task
and no verdict, so no question is read for the engine, and an option that needs a second opinion is
withheld. Only averages are printed, in percent with 95% intervals, so the questions stay unseen.
"""

import sys
from pathlib import Path
from statistics import fmean

from publishers import SETS, run

import misstep
from misstep.evaluation import score_results
from misstep.nodes.checking import UNPROVED


def main(data: Path) -> None:
    columns = ["Proportional match", "Engine", "Model alone", "`ranked` with the model"]
    columns += ["Three options", "Proved", "Worked", "Questions with a suggestion withheld"]
    print(f"| {' | '.join(columns)} |\n{'| --- ' * len(columns)}|")
    for name, path in SETS.items():
        if not (recorded := data / f"questions/recorded/{name}.jsonl").exists():
            continue
        bank, llm = misstep.read_bank(data / path), f"replay:{recorded}"
        graphs = [("ranked", None), ("cot", llm), ("ranked", llm)]
        *_, both = runs = [run(bank, misstep.load_graph(g, llm=model)) for g, model in graphs]
        options = [d for result in both for d in result.distractors]
        shares = [
            (len(result.distractors) == 3 for result in both),
            (bool(d.proof) for d in options),
            (bool(d.working) for d in options),
            (
                any(d.reason == UNPROVED and d.source.startswith("llm") for d in r.dropped)
                for r in both
            ),
        ]
        cells = [str(score_results(results).proportional) for results in runs]
        cells += [f"{100 * fmean(share):.0f}" for share in shares]
        print(f"| {name} ({len(bank)}) | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if sys.argv[1:] else sys.exit(__doc__)
