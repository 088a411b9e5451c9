"""A run's outcome, fresh or read back."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from misstep import tracking
from misstep.core.errors import FatalError, InputError
from misstep.core.records import Result
from misstep.evaluation import Scores, score_results
from misstep.evaluation.seen import held_out
from misstep.experiments.journal import read_own
from misstep.formats import read_results

RESULTS = "results.jsonl"
NOT_ATTEMPTED = "Not attempted: the run stopped first."


@dataclass(frozen=True)
class Run:
    """One result for each question, in the input's order."""

    id: str
    """MLflow's id. It is empty for a results file, or if MLflow was never reached."""
    name: str
    results: list[Result] = field(repr=False)
    metrics: dict[str, float] = field(default_factory=dict)
    n: int = 3
    spent: int = 0
    """The tokens paid for since the run was last started or resumed."""
    stopped: str = ""
    """Why some questions were not attempted, if any were not."""
    tracking_error: str = ""
    """Why MLflow holds only part of the run, if it does."""
    include_seen: bool = False
    """Score the engine even on the questions that it was built from."""

    @property
    def failed(self) -> list[Result]:
        return [result for result in self.results if result.error]

    @cached_property
    def counted(self) -> list[Result]:
        """The results that its scores are taken over."""
        return self.results if self.include_seen else held_out(self.results)

    @property
    def seen(self) -> int:
        """How many questions are left out of its scores because the engine was built from them."""
        return len(self.results) - len(self.counted)

    @property
    def scores(self) -> list[Scores]:
        """At 3 and at `n`, if there is a teacher's distractor and every question was attempted."""
        if self.stopped or not any(result.reference for result in self.counted):
            return []
        return [score_results(self.counted, k) for k in dict.fromkeys((3, self.n))]


class RunStopped(FatalError):
    """A run could not go on. `run` holds what it finished."""

    def __init__(self, run: Run, reason: str) -> None:
        super().__init__(reason)
        self.run = run
        self.resume = run.id


class RunInterrupted(KeyboardInterrupt):
    """Ctrl-C ended a run. `run` holds what it finished."""

    def __init__(self, run: Run) -> None:
        super().__init__(f"Run {run.id} can be resumed.")
        self.run = run
        self.resume = run.id


RunReference = Run | str | PathLike[str]


def load_run(reference: RunReference) -> Run:
    """A finished run, from its id, the start of its id, its name or a results file."""
    if isinstance(reference, Run):
        run = reference
    elif isinstance(reference, PathLike) or Path(reference).is_file():
        results = read_results(reference)
        n = max(3, *(len(result.distractors) for result in results))
        run = Run("", Path(reference).name, results, n=n)
    else:
        try:
            record = tracking.find_run(reference)
        except InputError as error:
            raise InputError(f"{error} There is no file of that name either.") from error
        if (kind := record.tags.get("misstep.kind")) != "generation":
            raise InputError(f"{reference} is a {kind or 'foreign'} run, which has no distractors.")
        results = saved_results(record)
        run = Run(record.id, record.name, results, record.metrics, int(record.params.get("n", 3)))
    if not run.results or any(result.error == NOT_ATTEMPTED for result in run.results):
        raise InputError(f"Run {run.id or run.name} is unfinished. Finish it with --resume first.")
    return run


def saved_results(record: tracking.RunRecord) -> list[Result]:
    """What MLflow holds of a run's results."""
    with TemporaryDirectory() as folder:
        path = tracking.download(record.id, RESULTS, Path(folder))
        return read_own(path) if path else []
