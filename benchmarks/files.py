"""Read a bank's exports back with other parsers, and time each file form at two sizes.

    python benchmarks/files.py [BANK]

Only counts and times are printed. It needs the `dev` extra.
"""

import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from misstep import formats
from misstep.formats.markup import quiz_html
from misstep.formats.quiz import quiz_items

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.quizzes import READERS


def read_back(results, folder):
    expected = [
        (
            quiz_html(item.question.stem),
            [(quiz_html(o.text), quiz_html(o.comment), o.is_key) for o in item.options],
        )
        for item in quiz_items(results, seed=0, report=lambda message: None)
    ]
    for name, read in READERS.items():
        formats.export(results, folder / name, name)
        same = sum(a == b for a, b in zip(read(folder / name), expected, strict=True))
        print(f"{name}: {same} of {len(results)} questions read back the same")


def timed(label, function, *arguments):
    start = process_time()
    value = function(*arguments)
    print(f"  {label}: {process_time() - start:.2f} s")
    return value


def as_run(results):
    """With options that a graph wrote, which the page does not judge again."""
    for result in results:
        options = tuple(d.model_copy(update={"source": "llm"}) for d in result.distractors)
        yield result.model_copy(update={"distractors": options})


def time_forms(results, rows, folder):
    print(f"{rows:,} questions, CPU time")
    many = []
    for number, result in enumerate(islice(cycle(results), rows)):
        own = {"id": str(number), "stem": f"{number}. {result.question.stem}"}
        many.append(result.model_copy(update={"question": result.question.model_copy(update=own)}))
    for suffix in ("jsonl", "csv", "xlsx"):
        timed(f"write {suffix}", formats.write_results, many, folder / f"many.{suffix}")
        bank = timed(f"read {suffix}", formats.read_bank, folder / f"many.{suffix}")
    timed("split", formats.split, bank)
    for name in ("html", "moodle"):
        timed(f"export {name}", formats.export, many, folder / name, name)
    timed("export a run's html", formats.export, list(as_run(many)), folder / "run.html", "html")


if __name__ == "__main__":
    results = formats.read_results(sys.argv[1] if sys.argv[1:] else formats.NUMBER_BANK, print)
    with TemporaryDirectory() as folder:
        read_back(results, Path(folder))
        for rows in (2_000, 20_000):
            time_forms(results, rows, Path(folder))
