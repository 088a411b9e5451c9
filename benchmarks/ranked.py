"""Score the `ranked` graph on held-out questions, and with each source of candidates removed.

    python benchmarks/ranked.py DATA

DATA holds eedi/{train,dev_number,dev_other}.csv, eedi/dev_number_llm.jsonl and
mmlu/elementary_mathematics_val.csv. Only averages are printed, so the questions stay unseen.
"""

import argparse
from pathlib import Path

import misstep
from misstep.core.records import Result
from misstep.evaluation import score_results
from misstep.evaluation.statistics import bootstrap
from misstep.formats import read_bank
from misstep.graphs import prepare
from misstep.maths import option_key


def measure(graph, questions) -> list[str]:
    prepare(graph, [mcq.question for mcq in questions])
    results, found, pools = [], [], []
    for mcq in questions:
        state = graph.invoke({"question": mcq.question})
        ordered = state["distractors"] + state["runners_up"]
        results.append(
            Result(question=mcq.question, distractors=ordered, reference=mcq.distractors)
        )
        refused = {option_key(d.text) for d in state["dropped"] if "repeat" not in d.reason}
        pool = {option_key(d.text) for d in state["candidates"]} - refused
        hits = pool & {option_key(d.text) for d in mcq.distractors}
        found.append(100 * len(hits) / len(mcq.distractors))
        pools.append(len(pool))
    three, ten = score_results(results), score_results(results, 10)
    explained = [bool(d.working) for result in results for d in result.distractors[:3]]
    return [
        str(three.proportional),
        f"{three.exact.value:.1f}",
        f"{three.partial.value:.1f}",
        f"{ten.proportional.value:.1f}",
        str(bootstrap(found)),
        f"{sum(pools) / len(pools):.0f}",
        f"{100 * sum(explained) / len(explained):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--quick", action="store_true", help="leave out the ablations")
    args = parser.parse_args()

    bank = read_bank(args.data / "eedi/train.csv")
    recorded = f"replay:{args.data / 'eedi/dev_number_llm.jsonl'}"
    files = {
        "dev_number": read_bank(args.data / "eedi/dev_number.csv"),
        "dev_other": read_bank(args.data / "eedi/dev_other.csv"),
        "MMLU": read_bank(args.data / "mmlu/elementary_mathematics_val.csv"),
    }
    rows = {
        "Recorded model alone": ("cot", {"llm": recorded}),
        "`ranked`, bank and recorded model": ("ranked", {"bank": bank, "llm": recorded}),
        "`ranked`, bank": ("ranked", {"bank": bank}),
        "`ranked`, no bank": ("ranked", {}),
    }
    if not args.quick:
        for source in ("mistakes", "near-misses", "analogy"):
            rows[f"`ranked`, bank, without {source}"] = "ranked", {"bank": bank, "without": source}
        rows["`mistakes` (no ranker)"] = "mistakes", {}
    graphs = {row: misstep.load_graph(name, **options) for row, (name, options) in rows.items()}

    columns = ["Proportional", "Exact", "Partial", "At 10", "Among candidates", "Pool", "Worked"]
    for name, questions in files.items():
        print(f"\n| {name} ({len(questions)}) | {' | '.join(columns)} |")
        print("| --- " * (len(columns) + 1) + "|")
        for row, graph in graphs.items():
            if name == "dev_number" or "llm" not in rows[row][1]:
                print(f"| {row} | {' | '.join(measure(graph, questions))} |", flush=True)


if __name__ == "__main__":
    main()
