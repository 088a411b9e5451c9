"""Run graphs over files of questions; score, compare and sweep the runs.

Each name is imported when it is first used, since one question needs only `job`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Run", "RunStopped", "Sweep", "compare", "diff", "load_run", "run", "score", "sweep"]

if TYPE_CHECKING:
    from misstep.experiments.runner import run
    from misstep.experiments.runs import Run, RunStopped, load_run
    from misstep.experiments.scoring import compare, diff, score
    from misstep.experiments.summary import Sweep
    from misstep.experiments.sweeps import sweep
else:
    _EXPORTS = {
        "runner": ("run",),
        "runs": ("Run", "RunStopped", "load_run"),
        "scoring": ("compare", "diff", "score"),
        "summary": ("Sweep",),
        "sweeps": ("sweep",),
    }

    def __getattr__(name):
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
