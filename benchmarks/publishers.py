"""Score the default graph on every publisher's held-out questions, and on real students' answers.

    python benchmarks/publishers.py DATA

DATA holds eedi/ and questions/. Only averages are printed, in percent with 95% intervals, so the
questions stay unseen. The strong model's replies are those recorded in questions/recorded/.
"""

import random
import sys
from pathlib import Path
from statistics import fmean

import stories

import misstep
from misstep.core.records import Bank, Result
from misstep.evaluation import key_found, score_results
from misstep.evaluation.built_in import caught
from misstep.evaluation.statistics import bootstrap

SETS = {
    "dev_number": "eedi/dev_number.csv",
    "dev_other": "eedi/dev_other.csv",
    **{name: f"questions/dev/{name}.jsonl" for name in ("staar", "sat", "oatutor")},
}


def run(bank: Bank, graph) -> list[Result]:
    return [
        misstep.generate(graph, mcq.question).model_copy(update={"reference": mcq.distractors})
        for mcq in bank
    ]


def percent(flags) -> str:
    return str(bootstrap([100 * bool(flag) for flag in flags]))


def given_away(results: list[Result], side: str) -> list[float]:
    whole = [r for r in results if len(r.distractors) == len(r.reference) == 3]
    return key_found([[r.question.key, *(d.text for d in getattr(r, side))] for r in whole])


def publishers(data: Path) -> None:
    print("| Set | Match | Top 15 | A strong model alone | Short of options | Proved | Worked |")
    print("| --- " * 7 + "|")
    everything = []
    for name, path in SETS.items():
        bank, recorded = misstep.read_bank(data / path), data / f"questions/recorded/{name}.jsonl"
        everything += (results := run(bank, misstep.load_graph()))
        model = ""
        if recorded.exists():
            alone = run(bank, misstep.load_graph("cot", llm=f"replay:{recorded}"))
            model = str(score_results(alone).proportional)
        options = [d for result in results for d in result.distractors]
        print(
            f"| {name} ({len(bank)}) | {score_results(results).proportional} "
            f"| {score_results(results, 15).proportional.value:.0f} | {model} "
            f"| {percent(len(result.distractors) < 3 for result in results)} "
            f"| {100 * fmean(bool(d.proof) for d in options):.0f} "
            f"| {100 * fmean(bool(d.working) for d in options):.0f} |",
            flush=True,
        )
    print("\n| | |\n| --- | --- |")
    for whose, side in (("our", "distractors"), ("the teachers'", "reference")):
        found = bootstrap(given_away(everything, side))
        print(f"| The key is found from {whose} options alone | {found} |")


def students(name: str, bank: Bank) -> None:
    results = run(bank, misstep.load_graph())
    counts = [sum(answer.count or 0 for answer in result.reference) for result in results]
    shares = [caught(result) or 0 for result in results]
    print(
        f"| {name}: wrong answers caught, by count (and by question) "
        f"| {fmean(shares, counts):.1f} ({bootstrap(shares)}) |"
    )
    answers = [(mcq.question, answer) for mcq in bank for answer in mcq.distractors]
    explained = [bool(misstep.diagnose(q, answer=a.text).mistakes) for q, a in answers]
    weighted = 100 * fmean(explained, [answer.count or 0 for _, answer in answers])
    # Answers to other questions are of the right sort, and have nothing to do with this one.
    dice = random.Random(0)
    strangers = [(q, a) for q, _ in answers for other, a in dice.sample(answers, 2) if other != q]
    by_chance = percent(misstep.diagnose(q, answer=a.text).mistakes for q, a in strangers)
    print(f"| {name}: diagnosed, and other questions' answers | {weighted:.1f}, {by_chance} |")


def word_problems(name: str, path: Path, most_steps: int = 99) -> None:
    read = stories.outcomes(p for p in stories.load(path) if p.operations <= most_steps)
    same, another = (percent(each == how for each in read) for how in ("same", "another"))
    print(f"| {name}: read as the author's calculation, and as another | {same}, {another} |")


def main(data: Path) -> None:
    publishers(data)
    word_problems("GSM8K", data / "questions/dev/gsm8k.jsonl")
    word_problems("ASDiv, one or two steps (trained on)", data / "questions/train/asdiv.jsonl", 2)
    students("Equations", misstep.read_bank(data / "questions/dev/students_equations.jsonl"))
    students("Sums (trained on)", misstep.read_bank(data / "questions/train/students_sums.jsonl"))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if sys.argv[1:] else sys.exit(__doc__)
