"""Measure distractors against a teacher's."""

from misstep.evaluation.comparison import Comparison, Difference, compare_results
from misstep.evaluation.match import MEASURES, Scores, score_results, score_topics
from misstep.evaluation.statistics import Estimate, bootstrap, paired_p_value

__all__ = [
    "MEASURES",
    "Comparison",
    "Difference",
    "Estimate",
    "Scores",
    "bootstrap",
    "compare_results",
    "paired_p_value",
    "score_results",
    "score_topics",
]
