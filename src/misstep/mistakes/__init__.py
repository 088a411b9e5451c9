"""Students' mistakes as programs: each distractor comes with working that really produces it."""

from misstep.mistakes.calculation import Calculation, Step
from misstep.mistakes.engine import Analysis, analyse
from misstep.mistakes.problem import Problem, exact
from misstep.mistakes.rules import (
    FirstRound,
    Rule,
    Slip,
    Task,
    Value,
    catalogue,
    mistake,
    near_miss,
    reader,
)

__all__ = [
    "Analysis",
    "Calculation",
    "FirstRound",
    "Problem",
    "Rule",
    "Slip",
    "Step",
    "Task",
    "Value",
    "analyse",
    "catalogue",
    "exact",
    "mistake",
    "near_miss",
    "reader",
]
