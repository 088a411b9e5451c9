"""Make many runs under one parent, sharing their files and models."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache as once
from pathlib import Path
from typing import Any, NamedTuple

from misstep import tracking
from misstep.core.errors import InputError
from misstep.core.progress import Progress
from misstep.core.records import Bank
from misstep.evaluation.metrics import Metrics, load_metrics
from misstep.experiments.batches import open_batch, require_results
from misstep.experiments.job import Job, first, refuse_changes
from misstep.experiments.prices import PricesLike, as_prices
from misstep.experiments.runner import Conduct, execute_with, workers_at
from misstep.experiments.runs import Run, RunInterrupted, RunStopped
from misstep.experiments.schedule import Workers
from misstep.experiments.summary import Sweep
from misstep.experiments.sweep_file import read_plan
from misstep.formats import as_bank, as_questions
from misstep.formats.files import StrPath

log = logging.getLogger("misstep")


class Row(NamedTuple):
    name: str
    job: Job
    questions: Bank
    concurrency: int | None
    paper: tuple[float, float, float] | None


def sweep(
    file: StrPath | Mapping[str, Any],
    *,
    only: str | Sequence[str] = (),
    metrics: Metrics = (),
    prices: PricesLike = None,
    cache: bool = True,
    token_budget: int | None = None,
    resume: str | None = None,
    batch: str | Path | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
    **given: Any,
) -> Sweep:
    """Make the runs of a TOML file, or of a dict that has the same form.

    `given` sets its variables, or else overrides every row. `run` describes `metrics` and `prices`.
    """
    tracking.connect()
    conduct = Conduct(token_budget=token_budget, resume=resume, progress=progress)
    conduct = replace(conduct, metrics=load_metrics(metrics), prices=as_prices(prices))
    rows, conduct = prepare_sweep(file, given, only, conduct, cache=cache, batch=batch)
    return execute_sweep(rows, conduct, ray)


def prepare_sweep(
    source: StrPath | Mapping[str, Any],
    given: Mapping[str, Any],
    only: str | Sequence[str],
    conduct: Conduct,
    *,
    cache: bool,
    batch: str | Path | None = None,
) -> tuple[list[Row], Conduct]:
    """The rows, and `conduct` with the plan's name and metrics.

    Every row is built now, so a typo in the last costs nothing.
    """
    plan = read_plan(source, given)
    chosen = plan.pick([only] if isinstance(only, str) else only)
    for name, variable in plan.skipped.items():
        if name in chosen:
            log.warning(f"Skipping {name}: it needs --set {variable}=...")
    metrics = {metric.name: metric for metric in [*load_metrics(plan.metrics), *conduct.metrics]}
    read_bank, read_questions = once(as_bank), once(as_questions)
    rows, files = [], open_batch(batch)
    for name, row in plan.rows.items():
        if name not in chosen:
            continue
        try:
            bank = read_bank(row.bank) if row.bank else None
            job = Job(
                row.graph,
                bank,
                row.llm or None,
                row.n,
                row.seed,
                cache,
                row.model_extra or {},
                batch=files,
            )
            questions = first(read_questions(row.questions), row.limit)
            job.params_for(questions)
        except InputError as error:
            raise InputError(f"{plan.source}, row {name!r}: {error}") from error
        rows.append(Row(name, job, questions, row.concurrency, row.paper))
    if not rows:
        raise InputError(f"No row of {plan.source} can run. Give its variables values with --set.")
    return rows, replace(conduct, name=plan.name, metrics=list(metrics.values()))


def execute_sweep(rows: list[Row], conduct: Conduct, ray: str | None) -> Sweep:
    """Run the rows in order. The token budget is for them all."""
    resume, earlier = _earlier(conduct.resume, rows) if conduct.resume else (None, {})
    require_results([(row.job, row.questions) for row in rows], conduct, ray)
    paper = {row.name: row.paper for row in rows if row.paper}
    name = conduct.name or "sweep"
    runs: dict[str, Run] = {}
    try:
        with (
            workers_at(ray) as workers,
            tracking.start_run(name, kind="sweep", resume=resume) as parent,
        ):
            runs.update(_run_rows(workers, rows, replace(conduct, parent=parent.id), earlier))
            finished = len(runs) == len(rows) and not any(run.stopped for run in runs.values())
            parent.status = "FINISHED" if finished else "KILLED"
            flawless = not any(run.failed or run.tracking_error for run in runs.values())
            swept = Sweep(parent.id, runs, paper, finished and flawless, name)
            swept.log(parent)
    except (RunStopped, RunInterrupted) as stop:
        stop.resume = parent.id
        raise
    except tracking.TrackingError as error:
        if not runs:
            raise
        log.warning(str(error))
        return Sweep(parent.id, runs, paper, False, name)
    return swept


def _run_rows(
    workers: Workers, rows: list[Row], conduct: Conduct, earlier: dict[str, str]
) -> Iterator[tuple[str, Run]]:
    budget = conduct.token_budget
    for row in rows:
        own = replace(
            conduct,
            name=row.name,
            resume=earlier.get(row.name),
            concurrency=conduct.concurrency or row.concurrency,
            token_budget=budget,
        )
        yield row.name, (run := execute_with(workers, row.job, row.questions, own))
        if budget is not None and (budget := budget - run.spent) <= 0:
            return


def _earlier(reference: str, rows: list[Row]) -> tuple[str, dict[str, str]]:
    """The id of the sweep to resume, and those of the rows that it began."""
    parent = tracking.find_run(reference)
    if parent.tags.get("misstep.kind") != "sweep":
        raise InputError(f"Run {parent.id} is not a sweep.")
    begun = {child.name: child for child in tracking.children(parent.id)}
    for row in rows:
        if row.name in begun:
            refuse_changes(row.job.params_for(row.questions), begun[row.name])
    return parent.id, {name: child.id for name, child in begun.items()}
