"""Intervals and tests over questions.

Most per-question scores take few distinct values, so a resample is drawn as a count of each. The
cost then does not grow with the number of questions, and their order makes no difference.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

RESAMPLES = 10_000
_MOST_DRAWS = 2_000_000
"""At once, which bounds the memory for a metric that takes many values."""


class Estimate(NamedTuple):
    """A mean and its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} [{self.low:.1f}, {self.high:.1f}]"

    def named(self, name: str) -> dict[str, float]:
        """As metrics, or a table's columns."""
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def bootstrap(values: Sequence[float]) -> Estimate:
    """The mean, with a seeded percentile-bootstrap interval."""
    import numpy as np

    distinct, counts = np.unique(values, return_counts=True)
    dice, size = np.random.default_rng(0), len(values)
    sums = [dice.multinomial(size, counts / size, n) @ distinct for n in _batches(len(counts))]
    low, high = np.percentile(np.concatenate(sums) / size, [2.5, 97.5])
    return Estimate(float(counts @ distinct / len(values)), float(low), float(high))


def paired_p_value(differences: Sequence[float]) -> float:
    """Two-sided permutation test: how often swapping sides at random gives so large a sum."""
    import numpy as np

    sizes, counts = np.unique(np.abs(differences), return_counts=True)
    dice = np.random.default_rng(0)
    positives = (dice.binomial(counts, 0.5, (n, len(counts))) for n in _batches(len(counts)))
    sums = np.concatenate([(2 * positive - counts) @ sizes for positive in positives])
    # Thirds do not add up exactly, and a tie counts as so large.
    as_large = int((np.abs(sums) >= abs(sum(differences)) - 1e-9 * (counts @ sizes)).sum())
    return (as_large + 1) / (RESAMPLES + 1)


def _batches(width: int) -> Iterator[int]:
    most = max(1, _MOST_DRAWS // width)
    return (min(most, RESAMPLES - done) for done in range(0, RESAMPLES, most))
