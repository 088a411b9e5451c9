"""Run graphs over files of questions; score, compare and sweep the runs."""

from misstep.experiments.runner import run
from misstep.experiments.runs import Run, RunStopped, load_run
from misstep.experiments.scoring import compare, diff, score
from misstep.experiments.summary import Sweep
from misstep.experiments.sweeps import sweep

__all__ = ["Run", "RunStopped", "Sweep", "compare", "diff", "load_run", "run", "score", "sweep"]
