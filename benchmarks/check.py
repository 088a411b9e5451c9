"""How many of the teachers' distractors the judge keeps.

    python benchmarks/check.py train.csv [--list]

A teacher's distractor is wrong by design, so each one that is dropped is a false alarm, or a
flaw in the question.
"""

import argparse
import time

from misstep.formats import read_bank
from misstep.maths import judge, option_key


def main() -> None:
    parser = argparse.ArgumentParser(description="How many teachers' distractors the judge keeps.")
    parser.add_argument("bank", help="a file of questions with teachers' distractors")
    parser.add_argument("--list", action="store_true", help="list each drop by id, with its reason")
    args = parser.parse_args()

    bank = read_bank(args.bank)
    started = time.process_time()
    judges = [judge(mcq.question.stem, mcq.question.key) for mcq in bank]
    dropped = []
    for mcq, verdicts in zip(bank, judges, strict=True):
        seen = set()
        for number, distractor in enumerate(mcq.distractors, 1):
            key = option_key(distractor.text)
            if reason := "a repeat" if key in seen else verdicts.why_right(distractor.text):
                dropped.append(f"{mcq.question.id}\tdistractor {number}\t{reason}")
            seen.add(key)
    seconds = time.process_time() - started

    total = sum(len(mcq.distractors) for mcq in bank)
    if args.list:
        print(*dropped, sep="\n")
    print(f"Kept {total - len(dropped)} of {total} distractors ({1 - len(dropped) / total:.2%})")
    print(f"Questions: {len(bank)}")
    print(f"  with a condition read: {sum(j.condition is not None for j in judges)}")
    print(f"  open-ended: {sum(j.open_ended for j in judges)}")
    print(f"CPU time: {1000 * seconds / len(bank):.1f} ms a question")


if __name__ == "__main__":
    main()
