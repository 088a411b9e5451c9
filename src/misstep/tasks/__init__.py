"""Tasks: the mathematics that a question asks, as data that is solved with no stem and no key."""

from misstep.tasks.calculation import Calculation, Step, exact
from misstep.tasks.formula import Formula, formula
from misstep.tasks.task import OnExpression, Part, Slip, Task, Value, Verdict, Worked

__all__ = [
    "Calculation",
    "Formula",
    "OnExpression",
    "Part",
    "Slip",
    "Step",
    "Task",
    "Value",
    "Verdict",
    "Worked",
    "exact",
    "formula",
]
