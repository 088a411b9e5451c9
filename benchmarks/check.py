"""What the judge makes of teachers' own distractors.

    python benchmarks/check.py train.csv [--list right|withheld|open]

A teacher's distractor is wrong by design, so each one that is called right is a false alarm or a
flaw in the question, and each one that is withheld is an option that a model could not offer
without a second opinion. Options that are pictures are left out.
"""

import argparse
import time
from collections import Counter

from misstep.engine import judge_of
from misstep.formats import read_bank
from misstep.maths import Words, is_picture, plain


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bank", help="a file of questions with teachers' distractors")
    parser.add_argument("--list", choices=("right", "withheld", "open"), help="print these")
    args = parser.parse_args()

    bank = [mcq for mcq in read_bank(args.bank) if not is_picture(mcq.question.key)]
    started = time.process_time()
    options: dict[str, Counter[str]] = {"maths": Counter(), "words": Counter()}
    questions: Counter[str] = Counter()
    for mcq in bank:
        judge, stem = judge_of(mcq.question), one_line(mcq.question.stem)
        questions.update(condition=bool(judge.condition), open=judge.open_ended)
        sort = "words" if isinstance(judge.understanding.problem.answer, Words) else "maths"
        listed = []
        for text in (d.text for d in mcq.distractors if not is_picture(d.text)):
            status = judge.verdict(text).status
            unknown = "allowed" if judge.allows(text) else "withheld"
            fate = {"right": "right", "wrong": "proved"}.get(status, unknown)
            options[sort][fate] += 1
            if args.list == ("open" if judge.open_ended and fate == "withheld" else fate):
                listed.append(f"{one_line(text)[:50]} {judge.why_right(text) or ''}")
        if listed:
            print(f"{mcq.question.id} {stem[-150:]} | {one_line(judge.key)[:50]} | {listed[:2]}")
    seconds = time.process_time() - started

    options["either"] = options["maths"] + options["words"]
    for sort, counts in options.items():
        total = counts.total() or 1
        fates = ("proved", "allowed", "withheld", "right")
        shares = ", ".join(f"{fate} {counts[fate] / total:.1%}" for fate in fates)
        print(f"Key in {sort}, {counts.total()} distractors: {shares}")
    print(f"Questions: {len(bank)}")
    print(f"  with a condition read: {questions['condition']}")
    print(f"  not known to have one answer, and with no condition read: {questions['open']}")
    print(f"CPU time: {1000 * seconds / len(bank):.1f} ms a question")


if __name__ == "__main__":
    main()
