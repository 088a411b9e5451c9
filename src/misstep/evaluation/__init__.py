"""Measure distractors against a teacher's."""

from misstep.evaluation.comparison import Comparison, Difference, compare_results
from misstep.evaluation.giveaways import key_found
from misstep.evaluation.match import MEASURES, Scores, score_results, score_topics
from misstep.evaluation.metrics import register_metric
from misstep.evaluation.statistics import Estimate, bootstrap, paired_p_value
from misstep.evaluation.table import Table

__all__ = [
    "MEASURES",
    "Comparison",
    "Difference",
    "Estimate",
    "Scores",
    "Table",
    "bootstrap",
    "compare_results",
    "key_found",
    "paired_p_value",
    "register_metric",
    "score_results",
    "score_topics",
]
