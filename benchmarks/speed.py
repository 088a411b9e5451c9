"""Time the jobs that peers.py does not, each side as a whole process.

    python benchmarks/speed.py BANK [--only ROW]... [--size 1]

BANK is a file of questions with distractors; at --size 1 it needs 1,000. The remote model is a
server on loopback. The rows with cached embeddings share those of your own cache, and first fill
it, untimed.
"""

import argparse
import json
import sys
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import lora
from timing import MISSTEP, SMOL, Cost, Race, loopback, measure, print_row

from misstep.core.records import Result
from misstep.core.storage import cache_dir
from misstep.formats import read_bank, split, write_results

HERE = Path(__file__).resolve().parent
CONCURRENCY = 20
LATENCY = 0.5, 1.5
REPEATS = 5
SWEEP = """
graph = "knn"
"llm.max_tokens" = 4
grid = { k = [1, 2], prompt = ["key", "none"] }
"""


class Bench:
    """Each public method is a row. It yields a job, two sides, the outcome and the target."""

    def __init__(self, data: Path, size: float, folder: Path) -> None:
        self._data, self._size, self._folder = data, size, folder
        self._bank = read_bank(data)

    def knn_warm(self):
        count, folder = self._scaled(1000), self._warm()
        dice, waits = Random(0), []

        def latency(_):
            waits.append(wait := dice.uniform(*LATENCY))
            return wait

        command = [*MISSTEP, "run", self._data, "--bank", self._data, "--limit", count]
        command += ["--graph", "knn", "--llm", "openai:loopback", "--concurrency", CONCURRENCY]
        with loopback(latency=latency) as server:
            cost = measure(command, folder, **server.env)
        yield floored(f"`knn`, embeddings cached, {count:,} questions", sum(waits), cost, 1.3)

    def lora(self):
        count = self._scaled(96, least=10)
        yield raced(
            f"An epoch of LoRA, {count} questions", lora.race(self._data, "train", count), 2
        )

    def scoring(self):
        count = self._scaled(32)
        race = lora.race(self._data, "rank", 4 * count)
        yield raced(f"Ranking-model scoring, {count} questions", race, 2)

    def ranked(self):
        count = self._scaled(1000)
        command = [*MISSTEP, "run", self._data, "--bank", self._data, "--limit", count]
        job = f"`ranked`, no model, embeddings cached, {count:,} questions"
        yield floored(job, count * fmean(LATENCY), measure(command, self._warm()), 1 / 3)

    def start_up(self):
        commands = {
            "import": ["-c", "import langgraph.graph"],
            "ask": [*MISSTEP, "ask", "Work out 3/4 + 1/6", "--key", "11/12"],
            "--help": [*MISSTEP, "--help"],
            "list": [*MISSTEP, "list"],
        }
        rounds = [[measure(c, self._folder) for c in commands.values()] for _ in range(REPEATS)]
        medians = [sorted(costs)[REPEATS // 2] for costs in zip(*rounds, strict=True)]
        base = medians[0]
        for name, cost, most in zip([*commands][1:], medians[1:], (2.5, 1, 1), strict=True):
            ratio = cost.seconds / base.seconds
            outcome = f"{ratio:.2f} of `import langgraph.graph`"
            yield f"`misstep {name}`", base, cost, outcome, f"at most {most}", ratio <= most

    def sweep(self):
        solved, asked = self._apart(6, 2)
        (file := self._folder / "sweep.toml").write_text(SWEEP)
        given = ["--questions", asked, "--bank", solved, "--llm", f"hf:{SMOL}"]
        cost = measure([HERE / "counted.py", "sweep", file, *given], self._folder / "sweep")
        models, encoders, embedded, texts = json.loads(cost.output.splitlines()[-1])
        outcome = (
            f"{models} model load, {encoders} encoder load, {embedded} embeddings of {texts} texts"
        )
        once = (models, encoders, embedded) == (1, 1, texts)
        yield "A sweep of 4 `knn` runs, local model", "", cost, outcome, "each once", once

    def _scaled(self, count: int, least: int = 1) -> int:
        return min(max(round(count * self._size), least), len(self._bank))

    def _apart(self, *counts: int) -> list[Path]:
        """Files for a bank and for questions that it does not hold, of about these sizes."""
        paths = [self._folder / "bank.jsonl", self._folder / "questions.jsonl"]
        for part, count, path in zip(split(self._bank, 0), counts, paths, strict=True):
            mcqs = Random(0).sample(part.mcqs, min(count, len(part)))
            write_results(
                (Result(question=m.question, distractors=m.distractors) for m in mcqs), path
            )
        return paths

    def _warm(self) -> Path:
        """A folder with a tracking store and the bank embedded and fitted to, but no replies."""
        folder = self._folder / "warm"
        if not folder.exists():
            (folder / "cache").mkdir(parents=True)
            (embeddings := cache_dir().resolve() / "embeddings").mkdir(parents=True, exist_ok=True)
            (folder / "cache/embeddings").symlink_to(embeddings)
            cost = measure(
                [*MISSTEP, "run", self._data, "--bank", self._data, "--limit", 1], folder
            )
            print(f"First use of a bank of {len(self._bank):,}: {cost}", file=sys.stderr)
        return folder


def raced(job: str, race: Race, target: float):
    outcome = f"{race.ratio:.1f} times as fast; {race.check}"
    return job, *race[:2], outcome, f"{target} times", race.ratio >= target


def floored(job: str, reply_seconds: float, cost: Cost, most: float):
    floor = reply_seconds / CONCURRENCY
    outcome = f"{cost.seconds / floor:.2f} of the floor; {cost.cpu_seconds:.1f} s of CPU"
    met = cost.seconds <= most * floor
    return job, f"floor {floor:.1f} s", cost, outcome, f"at most {most:.2g}", met


def main() -> None:
    rows = [name.replace("_", "-") for name in vars(Bench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bank", type=Path)
    parser.add_argument("--only", action="append", choices=rows, help="a row; may be repeated")
    parser.add_argument("--size", type=float, default=1, help="scales the numbers of questions")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        bench = Bench(args.bank.resolve(), args.size, Path(folder))
        print_row("Job", "Baseline", "Misstep", "Measured", "Target", "Met", header=True)
        for row in args.only or rows:
            for *cells, met in getattr(bench, row.replace("-", "_"))():
                print_row(*cells, "yes" if met else "**no**")


if __name__ == "__main__":
    main()
