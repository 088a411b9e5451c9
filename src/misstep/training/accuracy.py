"""How often a ranking model agrees with the students' shares."""

from itertools import chain
from statistics import fmean

from misstep.core.tuned_prompts import LABELS, PairJudge
from misstep.training.tasks import Lessons

MARGINS = (5, 10, 20)
"""Gaps between two shares, in percentage points."""


def pair_accuracy(ranker: PairJudge, lessons: Lessons) -> dict[str, float]:
    """The percentage of ordered pairs judged rightly, overall and where the gap is wide."""
    pairs = list(chain(*lessons))
    chances = ranker([pair.request for pair in pairs])
    right = [(p > 0.5) == (pair.reply == LABELS[0]) for p, pair in zip(chances, pairs, strict=True)]
    metrics: dict[str, float] = {}
    for name, margin in [("", -1), *((f"_over_{margin}", margin) for margin in MARGINS)]:
        wide = [hit for hit, pair in zip(right, pairs, strict=True) if pair.margin > margin / 100]
        metrics[f"pairs{name}"] = len(wide)
        if wide:
            metrics[f"accuracy{name}"] = 100 * fmean(wide)
    return metrics
