"""How a tracked `ranked` run grows with its bank and its questions, and its slowest inputs.

    python benchmarks/size.py BANK [--sizes 1250 20000]

Each size has that many questions and a bank as large, with nothing cached. Half of each are BANK's
first 125 questions, over and over under new stems, and half share one stem and one topic. Seeded
random vectors of MPNet's length stand in for the encoder, whose time is the same for each text.
With no sizes, it puts the worst inputs that we know of to the graph, under caps on CPU and memory.
"""

import argparse
import resource
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from timing import measure, print_row

import misstep
from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT, MCQ, Bank, Distractor, Question
from misstep.engine.understanding import MAX_STEM
from misstep.formats import read_bank
from misstep.maths.expressions import MAX_NESTING, MAX_TOKENS
from misstep.maths.reading import MAX_ANSWER
from misstep.maths.tree import MAX_DIGITS

CPU_CAP, MEMORY_CAP = 120, 2**30


def filled(mcqs, size, part):
    for n, mcq in enumerate(islice(cycle(mcqs), size // 2)):
        tag = "".join(chr(97 + int(digit)) for digit in str(n))
        stem = f"{mcq.question.stem}\n({part} item{tag})"
        question = mcq.question.model_copy(update={"stem": stem, "id": f"{n}a"})
        yield MCQ(question=question, distractors=mcq.distractors)
        key = 2 * n + len(part) % 2
        question = Question(id=f"{n}b", stem="What number is shown?", key=str(key), topics=["One"])
        yield MCQ(question=question, distractors=[Distractor(text=str(key + d)) for d in (1, 10)])


def stand_in(texts):
    return [[byte - 128 for byte in Random(text).randbytes(768)] for text in texts]


def run(data: Path, size: int) -> None:
    mcqs = read_bank(data).mcqs[:125]
    bank, questions = (Bank(filled(mcqs, size, part)) for part in ("solved", "asked"))
    reached = {}
    with patch("misstep.retrieval.embedding.load_encoder", return_value=stand_in):
        done = misstep.run(
            "ranked",
            questions,
            bank=bank,
            progress=lambda step, *_: reached.update({step: time.process_time()}),
        )
    if done.failed:
        raise SystemExit(done.failed[0].error)
    print(reached["Fitting to the bank"] - reached["Embedding"])


def worst_inputs():
    def to(length, piece):
        return "".join(piece.replace("#", str(n)) for n in range(2, length))[:length]

    def terms(count, piece, sign=" + "):
        return sign.join(piece.replace("#", str(n)) for n in range(2, count + 2))

    big, deep = "7" * MAX_DIGITS, MAX_NESTING - 1
    yield "Numbers in a story", to(MAX_STEM, "Jo buys # pens at $#.50. "), "1234"
    yield "A list of data", "Find the mean, median and range: " + to(MAX_STEM - 40, "#, "), "17"
    yield "Many calculations", to(MAX_STEM, "What is #/7 + 3 × #? "), "44/7"
    yield "Many equations", "Solve " + to(MAX_STEM - 6, "#x + 3y = #, "), "x = 1, y = 0"
    yield "Many measures", to(MAX_STEM, "Find the area, with sides of # cm and #°. "), "96 cm^2"
    yield "The longest sum", f"Work out {terms(MAX_TOKENS // 2, '#')}", "5150"
    yield "The deepest brackets", f"Expand {'2(' * deep}x{' + 1)' * deep}", "524288x + 1048574"
    yield "Many brackets", f"Expand {terms(30, '(x + #y)', '')}", terms(30, "#x^#")
    yield "The longest numbers", f"Work out {big} × {big} ÷ {big}", big
    yield "A large prime", "Which is a prime factor of 1000000016000000063?", "1000000007"
    yield "A tower of powers", "Work out 9^9^9^9", "9^387420489"
    yield (
        "A key that lists",
        "Put these in order: " + terms(60, "#/7", ", "),
        terms(60, "#/7", ", "),
    )
    yield "A key of equations", "Solve the equations.", terms(20, "x = # - y", " or ")
    yield "A key of inequalities", "Which region?", terms(20, "#x + y^2 < #z", " and ")
    yield "A long key in algebra", "Simplify fully.", terms(MAX_TOKENS // 8, "#ab^#/c")
    yield "A long key in words", "Who is right?", to(MAX_ANSWER, "Only Jo, as # is more. ")
    yield "Unclosed LaTeX", to(MAX_STEM, r"\( \frac{\sqrt{"), to(MAX_STEM, r"\frac{#}{")
    yield "The longest text", to(MAX_TEXT, "(# + x) = "), to(MAX_TEXT, "#, ")
    yield "Past the longest text", to(MAX_TEXT + 1, "# + "), "1"


def ask_the_worst(data: Path) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP, CPU_CAP))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    graph = misstep.load_graph("ranked")
    misstep.generate(graph, read_bank(data)[0].question)
    print_row("Input", "Characters", "CPU", "Outcome", header=True)
    for name, stem, key in worst_inputs():
        started = time.process_time()
        try:
            result = misstep.generate(graph, stem=stem, key=key)
            faults = [note for note in result.notes if note.startswith("The rule")]
            outcome = " ".join(faults) or f"distractors: {len(result.distractors)}"
        except InputError:
            outcome = "refused"
        spent = f"{time.process_time() - started:.2f} s"
        print_row(name, f"{len(stem):,} + {len(key):,}", spent, outcome)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bank", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+")
    parser.add_argument("--run", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.run:
        run(args.bank, args.run)
    elif args.sizes:
        print_row("Bank and questions", "CPU", "Of which fitting", "Peak memory", header=True)
        for size in args.sizes:
            with TemporaryDirectory() as folder:
                command = [Path(__file__).resolve(), args.bank.resolve(), "--run", size]
                cost = measure(command, Path(folder))
            seconds = (f"{s:.1f} s" for s in (cost.cpu_seconds, float(cost.output)))
            print_row(f"{size:,} each", *seconds, f"{cost.peak_mb:,.0f} MB")
    else:
        ask_the_worst(args.bank)


if __name__ == "__main__":
    main()
