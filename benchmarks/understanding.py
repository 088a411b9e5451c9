"""Whether the engine understands a question: wrong keys, blank keys, many answers and rewording.

    python benchmarks/understanding.py DATA [--released CHECKOUT]

DATA holds eedi/dev_number.csv and eedi/dev_other.csv. Only averages are printed, so the questions
stay unseen. The rows on several answers and on rewording use the model-written questions in
benchmarks/questions/. With `--released`, a checkout of another version is measured beside this one.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, median
from time import perf_counter, process_time

import misstep
from misstep.core.records import MCQ, Distractor, Question, Result
from misstep.evaluation import score_results
from misstep.maths import Quantity, Relation, is_literal, judge, read_answer, same_option

WRITTEN = Path(__file__).with_name("questions")
GRAPH = misstep.load_graph()


def ask(question: Question, **changes: str) -> Result:
    return misstep.generate(GRAPH, Question(**question.model_dump() | changes))


def share(flags: Iterable[object]) -> str:
    return f"{100 * fmean(map(bool, flags)):.1f}%"


def is_doubted(result: Result) -> bool:
    return any(note.startswith("Check the key") for note in result.notes)


def offers(result: Result, answers: Iterable[str]) -> bool:
    return any(same_option(d.text, answer) for answer in answers for d in result.distractors)


def match(mcqs: Iterable[MCQ]) -> float:
    results = [ask(m.question).model_copy(update={"reference": m.distractors}) for m in mcqs]
    return score_results(results).proportional.value


def is_numeric(question: Question) -> bool:
    match read_answer(question.key, question.stem):
        case Quantity(expr) | Relation((_, expr), ("=",)):
            return is_literal(expr)
    return False


def without_key(question: Question) -> bool | None:
    """Whether the key that is worked out is right, or None if there is none."""
    try:
        found = ask(question, key="").question.key
    except (misstep.InputError, ValueError):
        return None
    return bool(judge(question.stem, question.key).why_right(found))


def written(name: str) -> list[dict]:
    return [json.loads(line) for line in (WRITTEN / name).read_text("utf-8").splitlines()]


def several_answers(rows: list[dict]) -> dict[str, str]:
    alone = [ask(Question(stem=row["stem"], key=row["key"])) for row in rows]
    advised = []
    for row in rows:
        # A careless model, which puts right answers first among fair ones.
        texts = [*row["right"][:3], *row["fair"][:2]]
        reply = "\n".join(f"Distractor{at}: {text}" for at, text in enumerate(texts, 1))
        graph = misstep.load_graph(llm=repeating(reply))
        advised.append(misstep.generate(graph, stem=row["stem"], key=row["key"]))

    def count(results: list[Result]) -> str:
        return f"{sum(map(offers, results, (row['right'] for row in rows)))} of {len(rows)}"

    return {
        "Several right answers: one is offered, with no model": count(alone),
        "The same, when a model suggests them among fair ones": count(advised),
        "The same: three distractors, with no model": share(len(r.distractors) > 2 for r in alone),
    }


def repeating(reply: str):
    from langchain_core.language_models import FakeListChatModel

    return FakeListChatModel(responses=[reply], cache=False)


def rewording(rows: list[dict]) -> str:
    def worded(field: str) -> list[MCQ]:
        return [
            MCQ(
                question=Question(stem=row[field], key=row["key"]),
                distractors=tuple(Distractor(text=text) for text in row["distractors"]),
            )
            for row in rows
        ]

    before, after = match(worded("stem")), match(worded("reworded"))
    return f"{before - after:.1f} points, from {before:.1f}"


def start_up() -> float:
    compileall.compile_dir(Path(misstep.__file__).parent, quiet=1)
    command = [sys.executable, "-m", "misstep.cli", "ask", "Work out 1/2 + 1/3", "--key", "5/6"]
    started = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - started


def measure(data: Path) -> dict[str, str]:
    banks = [misstep.read_bank(data / f"eedi/dev_{name}.csv") for name in ("number", "other")]
    mcqs = [mcq for bank in banks for mcq in bank]
    ask(Question(stem="Work out 3 + 4", key="7"))
    started = process_time()
    right = [ask(mcq.question) for mcq in mcqs]
    cpu = (process_time() - started) / len(mcqs)
    planted = [(ask(m.question, key=d.text), m.question.key) for m in mcqs for d in m.distractors]
    solved = [without_key(mcq.question) for mcq in mcqs if is_numeric(mcq.question)]
    attempted = [found for found in solved if found is not None]
    return {
        "A distractor planted as the key: it is doubted": share(is_doubted(r) for r, _ in planted),
        "The same: the true answer is offered": share(offers(r, [key]) for r, key in planted),
        "A right key is doubted": share(map(is_doubted, right)),
        "A numeric answer is worked out with no key": (
            f"{len(attempted) / len(solved):.1%} of {len(solved)}, {attempted.count(False)} wrongly"
        ),
        **several_answers(written("several-answers.jsonl")),
        "Match lost when the stem is reworded": rewording(written("reworded.jsonl")),
        "Match on dev_number and dev_other": ", ".join(f"{match(bank):.1f}" for bank in banks),
        "CPU a question": f"{1000 * cpu:.1f} ms",
        "`ask`, start to finish": f"{median(start_up() for _ in range(3)):.2f} s",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--released", type=Path, help="a checkout to compare with")
    parser.add_argument("--json", action="store_true", help="print one column, as JSON")
    args = parser.parse_args()
    columns = {"This version": measure(args.data)}
    if args.json:
        print(json.dumps(columns["This version"]))
        return
    if args.released:
        command = [sys.executable, __file__, args.data, "--json"]
        other = os.environ | {"PYTHONPATH": str(args.released / "src")}
        columns["Released"] = json.loads(subprocess.check_output(command, env=other))
    print(f"| | {' | '.join(columns)} |\n{'| --- ' * (len(columns) + 1)}|")
    for row in columns["This version"]:
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")


if __name__ == "__main__":
    main()
