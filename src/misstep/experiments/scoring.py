"""Score and compare finished runs, generating nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from misstep import tracking
from misstep.core.errors import InputError
from misstep.core.progress import Progress
from misstep.evaluation import Comparison, compare_results
from misstep.evaluation.preference import preference_score
from misstep.evaluation.seen import left_out_note
from misstep.evaluation.solve import solve_rates
from misstep.experiments import report
from misstep.experiments.runs import Run, RunReference, load_run
from misstep.plugins import describe, load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def score(
    reference: RunReference,
    *,
    ranker: str | Path | None = None,
    solver: "str | BaseChatModel | None" = None,
    seed: int = 0,
    include_seen: bool = False,
    progress: Progress | None = None,
) -> Run:
    """Score a run's results afresh. A tracked run's metrics are brought up to date.

    `ranker` adds the preference score, and `solver` the solve rates, shuffled by `seed`.
    `include_seen` counts the questions that the engine was built from. Such scores are not tracked.
    """
    run = replace(load_run(reference), include_seen=include_seen)
    if not run.counted:
        raise InputError(f"No question of {run.name} is left to score. {left_out_note(run.seen)}")
    if not run.scores:
        raise InputError(f"{run.name} has no teacher's distractors to score against.")
    metrics, judges = report.measure(run), dict[str, object]()
    llm = None if solver is None else load_llm(solver)
    if ranker is not None:
        from misstep.plugins.pairwise import load_ranker

        estimate = preference_score(run.counted, load_ranker(ranker), run.n, progress)
        metrics |= zip(("preference", "preference_low", "preference_high"), estimate, strict=True)
        judges |= {"misstep.ranker": ranker}
    if llm is not None:
        metrics |= solve_rates(run.counted, llm, seed, progress)
        judges |= {"misstep.solver": describe(llm)["spec"], "misstep.solver_seed": seed}
    run = replace(run, metrics=run.metrics | metrics)
    if run.id and not include_seen:
        with tracking.amend_run(run.id) as tracked:
            report.log_scores(tracked, run)
            tracked.set_tags(judges)
    return run


def compare(*references: RunReference, k: int = 3, include_seen: bool = False) -> Comparison:
    """Each run minus the first, on the questions that all share, with intervals and p-values.

    A run is a `Run`, an id or its start, a name, or a results file.
    """
    if not references:
        raise InputError("Give the runs to compare.")
    runs = [load_run(reference) for reference in references]
    return compare_results(
        dict(zip(labels(runs), (run.results for run in runs), strict=True)),
        k,
        include_seen=include_seen,
    )


def labels(runs: Sequence[Run]) -> list[str]:
    """The runs' names, told apart by position and id where they are the same."""
    uses = Counter(run.name for run in runs)
    return [
        run.name if uses[run.name] == 1 else f"{run.name} #{position} {run.id[:6]}".strip()
        for position, run in enumerate(runs, 1)
    ]
