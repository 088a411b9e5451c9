"""Students' mistakes as programs: each distractor comes with working that really produces it.

The built-in ones see a task and nothing else. A user's own may also look at a whole `Problem`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from misstep.mistakes.rules import Outcome, catalogue, mistake
from misstep.tasks import Calculation, Formula, Slip, Step

__all__ = [
    "Calculation",
    "Formula",
    "Outcome",
    "Problem",
    "Slip",
    "Step",
    "Task",
    "catalogue",
    "mistake",
    "reader",
]

if TYPE_CHECKING:
    from misstep.engine.problem import Problem, Task
    from misstep.reading import reader
else:
    # All that it takes to extend the engine is offered here, though these live above mistakes.
    _HOMES = {"Problem": "engine.problem", "Task": "engine.problem", "reader": "reading"}

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"misstep.{_HOMES[name]}"), name)
