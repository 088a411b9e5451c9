"""Show which of a bank's distractors the mistakes never generate, by topic.

For writing rules, so give it training questions only:

    python benchmarks/misses.py train.csv                    # coverage by topic
    python benchmarks/misses.py train.csv --topic Fraction   # the misses themselves
    python benchmarks/misses.py train.csv --rules fractions  # how often each rule is right
"""

import argparse
import re
from collections import Counter, defaultdict
from time import process_time

from misstep.formats import read_bank
from misstep.maths import option_key, plain
from misstep.mistakes import analyse, catalogue


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bank")
    parser.add_argument("--topic", help="list the misses of topics that match this pattern")
    parser.add_argument("--rules", help="list the hit rates of rules that match this pattern")
    parser.add_argument("--working", action="store_true", help="show every mistake that was run")
    args = parser.parse_args()

    bank = read_bank(args.bank)
    catalogue()
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    offered: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    started = process_time()
    for mcq in sorted(bank, key=lambda mcq: mcq.question.topics):
        question = mcq.question
        topic = next(iter(question.topics), "")
        if not re.search(args.topic or "", topic):
            continue
        analysis = analyse(question)
        wanted = {option_key(d.text): d for d in mcq.distractors}
        run = {option_key(d.text) for d in analysis.mistakes}
        guessed = {option_key(d.text) for d in analysis.near_misses}
        for candidate in analysis.mistakes + analysis.near_misses:
            offered[candidate.source] += 1
            hits[candidate.source] += option_key(candidate.text) in wanted
        for name in (topic, "all"):
            topics[name].update(
                questions=1,
                read=bool(analysis.kinds),
                wanted=len(wanted),
                run=len(run & wanted.keys()),
                found=len((run | guessed) & wanted.keys()),
                mistakes=len(run),
            )
        for problem in analysis.faults + analysis.notes:
            print(f"! {question.id}: {problem}")
        if args.topic and not args.rules and (args.working or wanted.keys() - run):
            print(f"\n{question.id} {analysis.kinds} {one_line(question.stem)[:400]}")
            print(f"  key {one_line(question.key)[:120]}")
            for option, d in wanted.items():
                mark = "run   " if option in run else "blind " if option in guessed else "MISSED"
                print(f"  {mark} {one_line(d.text)[:120]}  {d.misconception * (option not in run)}")
            for d in analysis.mistakes if args.working else ():
                print(f"    {one_line(d.text)} <- {d.working} [{d.source}]")

    for source in sorted(offered) if args.rules else ():
        if re.search(args.rules, source):
            print(f"{hits[source]:4} / {offered[source]:<5} {source}")
    print("\nquestions  read  by mistakes  with near misses  mistakes each")
    for name, n in topics.items():
        if name == "all" or not args.rules:
            print(
                f"{n['questions']:9} {n['read'] / n['questions']:5.0%}"
                f" {n['run'] / n['wanted']:12.0%} {n['found'] / n['wanted']:17.0%}"
                f" {n['mistakes'] / n['questions']:14.1f}  {name}"
            )
    print(f"{(process_time() - started) / topics['all']['questions'] * 1000:.1f} ms a question")


if __name__ == "__main__":
    main()
