"""Score and compare finished runs, generating nothing."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from misstep import tracking
from misstep.core.errors import InputError
from misstep.core.extras import require_local
from misstep.core.progress import Progress
from misstep.evaluation import MEASURES, Comparison
from misstep.evaluation.built_in import FREE, TABLED
from misstep.evaluation.comparison import Measured, compare_groups
from misstep.evaluation.disagreements import Disagreement, disagreements
from misstep.evaluation.metrics import Metrics, load_metrics, measure
from misstep.evaluation.preference import preference_score
from misstep.evaluation.seen import left_out_note
from misstep.evaluation.solve import solve_rates
from misstep.experiments import report
from misstep.experiments.job import require_positive
from misstep.experiments.runs import Run, RunReference, load_run
from misstep.experiments.summary import Sweep, load_rows
from misstep.plugins import describe, load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

log = logging.getLogger("misstep")


def score(
    reference: RunReference,
    *,
    metrics: Metrics = (),
    ranker: str | Path | None = None,
    solver: "str | BaseChatModel | None" = None,
    seed: int = 0,
    include_seen: bool = False,
    progress: Progress | None = None,
) -> Run:
    """Score a run's results afresh. A tracked run's metrics are brought up to date.

    It gives every built-in metric that needs no model, and `metrics`. `ranker` adds the preference
    score, and `solver` the solve rates, shuffled by `seed`. `include_seen` counts the questions
    that the engine was built from. Such scores are not tracked.
    """
    asked = load_metrics(metrics)
    run = replace(load_run(reference), include_seen=include_seen)
    if not run.counted:
        raise InputError(f"No question of {run.name} is left to score. {left_out_note(run.seen)}")
    if not run.scores and (ranker or solver or not asked):
        raise InputError(f"{run.name} has no teacher's distractors to score against.")
    llm = None if solver is None else load_llm(solver)
    run = replace(run, values=run.values | measure(run.results, asked, progress=progress))
    figures, judges = report.measure(run, FREE), report.judges(asked)
    if ranker is not None:
        require_local("A ranking model")
        from misstep.plugins.pairwise import load_ranker

        estimate = preference_score(run.counted, load_ranker(ranker), run.n, progress)
        figures |= estimate.named("preference")
        judges |= {"misstep.ranker": str(ranker)}
    if llm is not None:
        figures |= solve_rates(run.counted, llm, seed, progress)
        judges |= {"misstep.solver": describe(llm)["spec"], "misstep.solver_seed": str(seed)}
    run = replace(run, metrics=run.metrics | figures)
    if run.id and not include_seen:
        with tracking.amend_run(run.id) as tracked:
            report.log_scores(tracked, run)
            report.log_sources(tracked, None, asked)
            tracked.set_tags(judges)
    return run


def compare(
    *references: RunReference | Sweep,
    k: int = 3,
    metrics: Metrics = (),
    include_seen: bool = False,
    progress: Progress | None = None,
) -> Comparison:
    """Each run minus the first, on the questions that all share, with intervals and p-values.

    A run is a `Run`, an id or its start, a name, or a results file. A sweep stands for its rows.
    Besides the paper's measures it has `metrics`, and at 3 those that every run was given.
    """
    if not references:
        raise InputError("Give the runs to compare.")
    require_positive(k=k)
    asked = load_metrics(metrics)
    names = [metric.name for metric in asked]
    wanted = [*load_metrics(name for name in TABLED if name not in names), *asked]
    rows = [row for reference in references for row in load_rows(reference).items()]
    runs = [run for _, group in rows for run in group]
    kept = [name for name in runs[0].values if k == 3 and all(name in run.values for run in runs)]

    def measured(run: Run) -> Measured:
        values = measure(run.results, wanted, k, progress)
        return Measured(run.results, values | {n: run.values[n] for n in kept if n not in names})

    told_apart = _labels([(name, group[0].id) for name, group in rows])
    groups = {
        label: [*map(measured, group)] for label, (_, group) in zip(told_apart, rows, strict=True)
    }
    for label, group in groups.items():
        if not (asked or kept or any(result.reference for result in group[0].results)):
            raise InputError(f"{label} has no teacher's distractors to score against.")
    comparison = compare_groups(groups, k, include_seen=include_seen)
    if not comparison.table.metrics:
        raise InputError(f"These runs share no question with a value for {[*names, *MEASURES][0]}.")
    for name in set(names) - set(comparison.table.metrics):
        log.warning(f"No question has a value for {name} in every run.")
    return comparison


def diff(
    first: RunReference, second: RunReference, *, k: int = 3, include_seen: bool = False
) -> list[Disagreement]:
    """The questions on which one run found more of the teacher's distractors than the other."""
    require_positive(k=k)
    runs = [load_run(first), load_run(second)]
    labels = _labels([(run.name, run.id) for run in runs])
    named = {label: run.results for label, run in zip(labels, runs, strict=True)}
    found, seen = disagreements(named, k, include_seen=include_seen)
    if seen:
        log.warning(left_out_note(seen))
    return found


def _labels(runs: Sequence[tuple[str, str]]) -> list[str]:
    """The runs' names, told apart by position and id where they are the same."""
    uses = Counter(name for name, _ in runs)
    return [
        name if uses[name] == 1 else f"{name} #{position} {run_id[:6]}".strip()
        for position, (name, run_id) in enumerate(runs, 1)
    ]
