"""The workbench for readers and mistakes: how the engine fares on a training bank, by topic.

    python benchmarks/misses.py train.csv --topic Fractions --list missed

`read` is the share with a reading that is believed, and `sure` the share where the engine needs no
key. `doubted` counts right keys that it disputes. `run` is the share of the teachers' distractors
that a mistake gives, `top 3` the share among the three of highest prior, and `each` the number of
different options that mistakes give a question.
"""

import argparse
import re
from collections import Counter, defaultdict
from time import process_time

from misstep.engine import analyse
from misstep.formats import read_bank
from misstep.maths import option_key, plain
from misstep.mistakes import catalogue
from misstep.reading import Trust
from misstep.reading.readers import readers

LISTS = ("missed", "unread", "unsure", "working")


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bank")
    parser.add_argument("--topic", default="", help="only topics (or ids) that match this pattern")
    parser.add_argument("--stem", default="", help="only stems that match this pattern")
    parser.add_argument("--list", choices=LISTS, help="print the questions of this sort")
    parser.add_argument("--rules", help="list the hit rates of rules that match this pattern")
    args = parser.parse_args()

    bank = read_bank(args.bank)
    catalogue(), readers()
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    offered: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    started = process_time()
    for mcq in sorted(bank, key=lambda mcq: mcq.question.topics):
        question = mcq.question
        topic = next(iter(question.topics), "")
        if not re.search(args.topic, topic or question.id):
            continue
        if not re.search(args.stem, question.stem, re.IGNORECASE):
            continue
        analysis = analyse(question)
        understanding = analysis.judge.understanding
        is_sure = any(reading.trust == Trust.SURE for reading in understanding.readings)
        wanted = {option_key(d.text): d for d in mcq.distractors}
        run = {option_key(d.text) for d in analysis.mistakes}
        candidates = analysis.mistakes + analysis.near_misses
        pool = [*dict.fromkeys(option_key(d.text) for d in candidates)]
        for candidate in candidates:
            offered[candidate.source] += 1
            hits[candidate.source] += option_key(candidate.text) in wanted
        for name in (topic, "all"):
            topics[name].update(
                questions=1,
                read=bool(understanding.believed),
                sure=is_sure,
                doubted=bool(understanding.dispute),
                wanted=len(wanted),
                run=len(run & wanted.keys()),
                top=len(wanted.keys() & pool[:3]),
                found=len(wanted.keys() & pool),
                each=len(run),
            )
        for note in analysis.faults + analysis.notes:
            print(f"! {question.id}: {note} {understanding.dispute or ''!s:.200}")
        shown = (wanted.keys() - run, not understanding.believed, not is_sure, True)
        if args.list and shown[LISTS.index(args.list)]:
            read = [f"{r.task.context} {r.trust.name}" for r in understanding.readings]
            print(f"\n{question.id} {read} {one_line(question.stem)[:500]}")
            print(f"  key {one_line(question.key)[:120]}")
            for option, d in wanted.items() if args.list != "unsure" else ():
                mark = "run   " if option in run else "blind " if option in pool else "MISSED"
                print(f"  {mark} {one_line(d.text)[:120]}  {d.misconception * (option not in run)}")
            for d in analysis.mistakes if args.list == "working" else ():
                print(f"    {one_line(d.text)} <- {d.working} [{d.source}]")

    for source in sorted(offered) if args.rules else ():
        if re.search(args.rules, source):
            print(f"{hits[source]:4} / {offered[source]:<5} {source}")
    print("\nquestions  read  sure doubted   run  top 3  in pool  each")
    for name, n in sorted(topics.items(), key=lambda entry: entry[0] == "all"):
        count, wanted_in_all = n["questions"], n["wanted"] or 1
        if name == "all" or (name and not args.rules):
            print(
                f"{count:9} {n['read'] / count:5.0%} {n['sure'] / count:5.0%} {n['doubted']:7}"
                f" {n['run'] / wanted_in_all:5.0%} {n['top'] / wanted_in_all:6.1%}"
                f" {n['found'] / wanted_in_all:8.0%} {n['each'] / count:5.1f}  {name}"
            )
    print(f"{(process_time() - started) / topics['all']['questions'] * 1000:.1f} ms a question")


if __name__ == "__main__":
    main()
