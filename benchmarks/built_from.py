"""Write the digests of the questions that the engine was built from. They hold no question text.

    python benchmarks/built_from.py eedi/train.csv questions/train/*.jsonl

Name every file that a rule was written from or a weight was fitted on. A row that cannot be read
cannot be run or scored either, so it needs no digest.
"""

import sys
from pathlib import Path

from misstep.evaluation.seen import DIGESTS, digest
from misstep.formats import read_bank


def main(files, out=DIGESTS):
    lines, digests = [], set()
    for file in sorted(map(Path, files)):
        bank = read_bank(file)
        digests |= {digest(mcq.question) for mcq in bank}
        lines.append(f"# {file.name}: {len(bank)} questions, {len(bank.problems)} rows unread")
    print(*lines, f"{len(digests)} digests in {out}", sep="\n")
    out.write_text("\n".join([*lines, *sorted(digests)]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
