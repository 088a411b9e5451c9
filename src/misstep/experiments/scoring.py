"""Score and compare finished runs, generating nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from misstep import tracking
from misstep.core.errors import InputError
from misstep.evaluation import Comparison, compare_results
from misstep.experiments import report
from misstep.experiments.runs import Run, RunReference, load_run


def score(reference: RunReference) -> Run:
    """Score a run's results afresh. A tracked run's metrics are brought up to date."""
    run = load_run(reference)
    if not run.scores:
        raise InputError(f"{run.name} has no teacher's distractors to score against.")
    run = replace(run, metrics=run.metrics | report.measure(run))
    if run.id:
        with tracking.amend_run(run.id) as tracked:
            report.log_scores(tracked, run)
    return run


def compare(*references: RunReference, k: int = 3) -> Comparison:
    """Each run minus the first, on the questions that all share, with intervals and p-values.

    A run is a `Run`, an id or its start, a name, or a results file.
    """
    if not references:
        raise InputError("Give the runs to compare.")
    runs = [load_run(reference) for reference in references]
    return compare_results(dict(zip(labels(runs), (run.results for run in runs), strict=True)), k)


def labels(runs: Sequence[Run]) -> list[str]:
    """The runs' names, told apart by position and id where they are the same."""
    uses = Counter(run.name for run in runs)
    return [
        run.name if uses[run.name] == 1 else f"{run.name} #{position} {run.id[:6]}".strip()
        for position, run in enumerate(runs, 1)
    ]
