"""Fit the weights that ship with Misstep, on the training questions of every publisher.

    python benchmarks/shipped_weights.py DATA [SUGGESTIONS]

DATA holds eedi/train.csv and questions/train/. SUGGESTIONS is a model's result file for some of
those questions, to refit the blend. Run it after any change to a reader or a mistake.
"""

import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from misstep import Bank, read_bank
from misstep.choosing.weights import SHIPPED
from misstep.training.weights import train_weights

OTHERS = ("staar", "oatutor", "students_equations", "students_sums")
ALIKE = 3
"""The most that are kept of the questions that differ only in their numbers."""


MOST = 450
"""The most from one source. OATutor is the largest, and many of its options are poor."""


def varied(bank: Bank) -> Bank:
    seen: Counter[str] = Counter()
    kept = []
    for mcq in bank:
        seen[outline := re.sub(r"[\d.]+", "", mcq.question.stem)] += 1
        if seen[outline] <= ALIKE:
            kept.append(mcq)
    return Bank(Random(0).sample(kept, min(MOST, len(kept))))


def main(data: Path, suggestions: Path | None = None) -> None:
    others = [varied(read_bank(data / f"questions/train/{name}.jsonl")) for name in OTHERS]
    with TemporaryDirectory() as folder:
        path, scores = train_weights(
            data / "eedi/train.csv", Path(folder), suggestions, also=others
        )
        shutil.copy(path, SHIPPED)
    print(scores)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if sys.argv[1:] else sys.exit(__doc__)
