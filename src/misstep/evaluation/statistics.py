"""Intervals and tests over questions.

A per-question score takes few distinct values, so a resample is drawn as a count of each. The cost
then does not grow with the number of questions, and their order makes no difference.
"""

from collections.abc import Sequence
from typing import NamedTuple

RESAMPLES = 10_000


class Estimate(NamedTuple):
    """A mean and its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} [{self.low:.1f}, {self.high:.1f}]"


def bootstrap(values: Sequence[float]) -> Estimate:
    """The mean, with a seeded percentile-bootstrap interval."""
    import numpy as np

    distinct, counts = np.unique(values, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(values), counts / len(values), RESAMPLES)
    low, high = np.percentile(draws @ distinct / len(values), [2.5, 97.5])
    return Estimate(float(counts @ distinct / len(values)), float(low), float(high))


def paired_p_value(differences: Sequence[float]) -> float:
    """Two-sided permutation test: how often swapping sides at random gives so large a sum."""
    import numpy as np

    sizes, counts = np.unique(np.abs(differences), return_counts=True)
    positive = np.random.default_rng(0).binomial(counts, 0.5, (RESAMPLES, len(counts)))
    sums = (2 * positive - counts) @ sizes
    # Thirds do not add up exactly, and a tie counts as so large.
    as_large = int((np.abs(sums) >= abs(sum(differences)) - 1e-6).sum())
    return (as_large + 1) / (RESAMPLES + 1)
