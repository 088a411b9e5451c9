"""Run graphs over files of questions; score, compare and sweep the runs."""

from misstep.experiments.runner import run
from misstep.experiments.runs import Run, RunStopped, load_run
from misstep.experiments.scoring import compare, score
from misstep.experiments.sweeps import Sweep, sweep

__all__ = ["Run", "RunStopped", "Sweep", "compare", "load_run", "run", "score", "sweep"]
