"""Can the ranking model learn a preference that is known to be there?

No large public set has students' shares, so this plants some. Generated sums get three kinds of
wrong answer, and each kind is always more popular than the next. One ranker is trained on those
shares, and a control on the same shares shuffled within each question. Both are tested on unseen
sums. This tests the machinery, and says nothing about agreement with students.

    python benchmarks/ranker_planted.py --out adapters/planted [--map option_counts.csv]
"""

import argparse
import random
from itertools import groupby, product
from pathlib import Path

from misstep.core.records import MCQ, Bank, Distractor, Question
from misstep.formats import read_table
from misstep.plugins.pairwise import load_ranker
from misstep.training import train
from misstep.training.accuracy import pair_accuracy
from misstep.training.tasks import lessons_of

RECIPE = Path(__file__).parents[1] / "training" / "smol-ranker.toml"


def planted(a: int, b: int, rng: random.Random) -> MCQ:
    """A sum with three of four kinds of wrong answer. Their shares' ranges do not overlap."""
    key = a + b
    kinds = [
        (f"{key / 10:.1f}", 0.30),
        (f"{key + rng.choice([-10, -1, 1, 10])}", 0.20),
        (f"-{key}", 0.10),
        (f"{a}/{b}", 0.0),
    ]
    distractors = tuple(
        Distractor(text=text, share=round(least + rng.uniform(0.01, 0.09), 3))
        for text, least in rng.sample(kinds, 3)
    )
    return MCQ(question=Question(stem=f"Work out {a} + {b}", key=str(key)), distractors=distractors)


def shuffled(mcq: MCQ, rng: random.Random) -> MCQ:
    others = rng.sample(mcq.distractors, len(mcq.distractors))
    distractors = tuple(
        Distractor(text=own.text, share=other.share)
        for own, other in zip(mcq.distractors, others, strict=True)
    )
    return MCQ(question=mcq.question, distractors=distractors)


def read_map(path: Path) -> list[MCQ]:
    """Counts from Kaggle's MAP, with a row for each option."""
    header, *cells = read_table(path)
    rows = [dict(zip(header, row, strict=True)) for row in cells if row]
    mcqs = []
    for stem, group in groupby(rows, lambda row: row["QuestionText"]):
        *wrong, key = sorted(group, key=lambda row: row["is_key"] == "True")
        options = tuple(Distractor(text=r["MC_Answer"], share=float(r["share"])) for r in wrong)
        mcqs.append(MCQ(question=Question(stem=stem, key=key["MC_Answer"]), distractors=options))
    return mcqs


def show(name: str, metrics: dict[str, float]) -> None:
    print(name, *(f"  {measure}: {value:.4g}" for measure, value in metrics.items()), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, required=True, help="a folder for the two adapters")
    parser.add_argument("--questions", type=int, default=120, help="to train and validate on")
    parser.add_argument("--unseen", type=int, default=60, help="to test on")
    parser.add_argument("--base", help="another model than the recipe's")
    parser.add_argument("--map", type=Path, help="also judge the real pairs in this file")
    args = parser.parse_args()

    rng = random.Random(0)
    sums = rng.sample(list(product(range(11, 50), range(50, 99))), args.questions + args.unseen)
    mcqs = [planted(a, b, rng) for a, b in sums]
    seen, unseen = mcqs[: args.questions], Bank(mcqs[args.questions :], "unseen")
    base = {"base": args.base} if args.base else {}
    for name, questions in [("planted", seen), ("shuffled", [shuffled(m, rng) for m in seen])]:
        bank, out = Bank(questions, name), args.out / name
        show(name, train("ranker", bank, out=out, recipe=RECIPE, test=unseen, **base).metrics)
    if args.map:
        pairs = lessons_of("ranker", read_map(args.map))
        show(args.map.name, pair_accuracy(load_ranker(args.out / "planted"), pairs))


if __name__ == "__main__":
    main()
