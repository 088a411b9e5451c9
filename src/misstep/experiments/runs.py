"""A run's outcome, fresh or read back."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from misstep import tracking
from misstep.core.errors import FatalError, InputError
from misstep.core.records import Result
from misstep.evaluation import Scores, score_results
from misstep.evaluation.built_in import LOGGED, TABLED
from misstep.evaluation.comparison import Measured, tabulate
from misstep.evaluation.match import match
from misstep.evaluation.metrics import Values, load_metrics, measure
from misstep.evaluation.seen import held_out
from misstep.evaluation.table import Table
from misstep.experiments.journal import read_own
from misstep.formats import read_results

if TYPE_CHECKING:
    from pandas import DataFrame

RESULTS = "results.jsonl"
VALUES = "metrics.json"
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
    values: Values = field(default_factory=dict, repr=False)
    """For each metric that the run was given, each result's value."""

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

    @cached_property
    def scores(self) -> list[Scores]:
        """At 3 and at `n`, if there is a teacher's distractor and every question was attempted."""
        if self.stopped or not any(result.reference for result in self.counted):
            return []
        return [score_results(self.counted, k) for k in dict.fromkeys((3, self.n))]

    def measured(self, built_in: Iterable[str] = TABLED) -> Measured:
        """Its results, with the values of these metrics and of its own."""
        fresh = load_metrics(name for name in built_in if name not in self.values)
        return Measured(self.results, measure(self.results, fresh) | self.values)

    def table(self, built_in: Iterable[str] = TABLED) -> Table:
        """One row, with the means of these metrics and of its own."""
        return tabulate({self.name: [self.measured(built_in)]}, include_seen=self.include_seen)[0]

    def records(self) -> list[dict[str, object]]:
        """A row for each question: what was asked, what came of it, and each metric's value."""
        values = self.measured(LOGGED).values
        values = {name: own for name, own in values.items() if any(v is not None for v in own)}
        counted = set(map(id, self.counted))
        return [
            _record(result, self.n)
            | {"seen": id(result) not in counted}
            | {name: own[i] if id(result) in counted else None for name, own in values.items()}
            for i, result in enumerate(self.results)
        ]

    def to_frame(self) -> "DataFrame":
        """`records` as a DataFrame, indexed by id. A column's mean is the run's score."""
        from pandas import DataFrame

        return DataFrame(self.records()).set_index("id")


def _record(result: Result, n: int) -> dict[str, object]:
    question = result.question
    return {
        "id": question.id,
        "stem": question.stem,
        "key": question.key,
        "distractors": "\n".join(distractor.text for distractor in result.distractors),
        "teacher": "\n".join(distractor.text for distractor in result.reference),
        "hits": match(result, n).hits if result.reference else None,
        "dropped": "\n".join(f"{dropped.text}: {dropped.reason}" for dropped in result.dropped),
        "notes": "\n".join(result.notes),
        "error": result.error or "",
        "topics": " > ".join(question.topics),
        "examples": ", ".join(result.examples),
        "prompt": "\n\n---\n\n".join(dict.fromkeys(call.prompt for call in result.calls)),
        "reply": "\n\n---\n\n".join(call.reply for call in result.calls),
    }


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
        return _finished(reference)
    if isinstance(reference, PathLike) or Path(reference).is_file():
        results = read_results(reference)
        n = max(3, *(len(result.distractors) for result in results))
        return _finished(Run("", Path(reference).name, results, n=n))
    return run_of(find_record(reference))


def find_record(reference: str) -> tracking.RunRecord:
    try:
        return tracking.find_run(reference)
    except InputError as error:
        raise InputError(f"{error} There is no file of that name either.") from error


def run_of(record: tracking.RunRecord) -> Run:
    """The finished run that MLflow holds."""
    if (kind := record.tags.get("misstep.kind")) != "generation":
        raise InputError(f"{record.name} is a {kind or 'foreign'} run, which has no distractors.")
    results, n = saved_results(record), int(record.params.get("n", 3))
    with TemporaryDirectory() as folder:
        path = tracking.download(record.id, VALUES, Path(folder))
        values = json.loads(path.read_bytes()) if path else {}
    return _finished(Run(record.id, record.name, results, record.metrics, n, values=values))


def _finished(run: Run) -> Run:
    if not run.results or any(result.error == NOT_ATTEMPTED for result in run.results):
        raise InputError(f"Run {run.id or run.name} is unfinished. Finish it with --resume first.")
    return run


def saved_results(record: tracking.RunRecord) -> list[Result]:
    """What MLflow holds of a run's results."""
    with TemporaryDirectory() as folder:
        path = tracking.download(record.id, RESULTS, Path(folder))
        return read_own(path) if path else []
