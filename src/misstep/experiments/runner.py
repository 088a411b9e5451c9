"""Put a file of questions through a graph: tracked, scored and resumable."""

import logging
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from misstep import tracking
from misstep.core.errors import InputError, MisstepError
from misstep.core.progress import Progress
from misstep.core.records import Bank, Call, Result
from misstep.evaluation.metrics import Metric, Metrics, load_metrics, measure
from misstep.experiments import report, schedule
from misstep.experiments.batches import open_batch, require_results
from misstep.experiments.cores import this_machine
from misstep.experiments.job import Job, Questions, first, refuse_changes, require_positive
from misstep.experiments.journal import JOURNAL, Journal, read_own
from misstep.experiments.models_used import log_models, warn_if_unused
from misstep.experiments.prices import Prices, PricesLike, as_prices, cost_of
from misstep.experiments.runs import NOT_ATTEMPTED, Run, RunInterrupted, RunStopped, saved_results
from misstep.experiments.schedule import Workers
from misstep.formats import as_bank, as_questions, check_output, write_results
from misstep.formats.files import StrPath

MAX_CONCURRENCY = 1000

log = logging.getLogger("misstep")


@dataclass(frozen=True)
class Conduct:
    """How a job is carried out. None of it changes a question's result."""

    concurrency: int | None = None
    token_budget: int | None = None
    out: StrPath | None = None
    name: str | None = None
    resume: str | None = None
    parent: str | None = None
    progress: Progress | None = None
    metrics: Sequence[Metric] = ()
    prices: Prices = field(default_factory=dict)

    def __post_init__(self) -> None:
        require_positive(concurrency=self.concurrency, token_budget=self.token_budget)
        if (self.concurrency or 0) > MAX_CONCURRENCY:
            raise InputError(f"concurrency is at most {MAX_CONCURRENCY:,}, not {self.concurrency}.")


def run(
    graph: Any,
    questions: Questions,
    *,
    bank: Questions | None = None,
    llm: Any = None,
    n: int = 3,
    seed: int = 0,
    limit: int | None = None,
    concurrency: int | None = None,
    cache: bool = True,
    keep: bool = False,
    metrics: Metrics = (),
    prices: PricesLike = None,
    out: StrPath | None = None,
    name: str | None = None,
    resume: str | Run | None = None,
    token_budget: int | None = None,
    batch: str | Path | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Write distractors for every question, record the run in MLflow, and score it.

    `graph`, `bank`, `llm`, `n` and `options` are as for `load_graph`. A failed question keeps its
    place, with `error` set. `resume` does only what an earlier run left undone or failed at.
    `keep` puts each question's own distractors first, and fills the places that are left.
    `metrics` are functions of a result, or their names. `prices` gives the run a `cost`: it is
    a pair, for a million input and a million output tokens, or a dict of a pair for each model.
    `token_budget` ends the run early, with `stopped` set. `ray` is a cluster's address.
    With `batch`, a folder of OpenAI Batch files, `AwaitingBatch` is raised until it is complete.
    If nothing more can succeed, `RunStopped` is raised with what was finished.
    """
    tracking.connect()
    examples = None if bank is None else as_bank(bank)
    job = Job(graph, examples, llm, n, seed, cache, options, keep, open_batch(batch))
    resume = resume.id if isinstance(resume, Run) else resume
    conduct = Conduct(
        concurrency,
        token_budget,
        out,
        name,
        resume,
        progress=progress,
        metrics=load_metrics(metrics),
        prices=as_prices(prices),
    )
    return execute(job, first(as_questions(questions), limit), conduct, ray)


def execute(job: Job, questions: Bank, conduct: Conduct, ray: str | None = None) -> Run:
    """Carry out a job, here or on the cluster at `ray`."""
    require_results([(job, questions)], conduct, ray)
    with workers_at(ray) as workers:
        return execute_with(workers, job, questions, conduct)


def workers_at(ray: str | None) -> AbstractContextManager[Workers]:
    if ray is None:
        return this_machine()
    from misstep.experiments.cluster import cluster

    return cluster(ray)


def execute_with(workers: Workers, job: Job, questions: Bank, conduct: Conduct) -> Run:
    """Whatever stops the run, what was finished is saved first."""
    if conduct.out:
        check_output(conduct.out, questions.source, *job.files)
    params = job.params_for(questions)
    earlier = tracking.find_run(conduct.resume) if conduct.resume else None
    if earlier:
        refuse_changes(params, earlier)
        begun = Run(earlier.id, earlier.name, saved_results(earlier), earlier.metrics)
    else:
        begun = Run("", conduct.name or job.name, [])
    journal = Journal(earlier.tags[JOURNAL] if earlier else uuid4().hex)
    sitting = _Sitting(job, questions, conduct, journal, begun)
    with journal.held():
        for result in (*begun.results, *read_own(journal.path)):
            if result.error != NOT_ATTEMPTED:
                sitting.done[result.question.id] = result
        try:
            with tracking.start_run(
                begun.name,
                kind="generation",
                params=params,
                tags={JOURNAL: journal.name, **report.judges(conduct.metrics)},
                parent=conduct.parent,
                resume=begun.id or None,
            ) as tracked:
                sitting.generate(workers, tracked)
                sitting.save(tracked)
        except tracking.TrackingError as error:
            kept = f" The finished results are in {journal.path}." if journal.path.exists() else ""
            sitting.run = replace(sitting.run, tracking_error=f"{error}{kept}")
            log.warning(sitting.run.tracking_error)
        else:
            journal.path.unlink(missing_ok=True)
    if isinstance(sitting.error, KeyboardInterrupt):
        raise RunInterrupted(sitting.run)
    if sitting.error:
        raise RunStopped(sitting.run, str(sitting.error)) from sitting.error
    return sitting.run


@dataclass
class _Sitting:
    """One process's part of a run: its start, or a resumption."""

    job: Job
    questions: Bank
    conduct: Conduct
    journal: Journal
    run: Run
    done: dict[str, Result] = field(default_factory=dict)
    tokens: int = 0
    paid: list[Call] = field(default_factory=list)
    models: list[dict[str, Any]] = field(default_factory=list)
    error: BaseException | None = None
    began: float = field(default_factory=time.monotonic)

    def generate(self, workers: Workers, tracked: tracking.TrackedRun) -> None:
        job, conduct = self.job, self.conduct
        mcqs = {mcq.question.id: mcq for mcq in self.questions}
        # Earlier failures go last, so that those that always fail cannot hold up the rest.
        todo = [mcq for id_, mcq in mcqs.items() if id_ not in self.done]
        todo += [mcqs[id_] for id_, result in self.done.items() if result.error]
        concurrency = conduct.concurrency or job.concurrency
        progress = conduct.progress or (lambda *_: None)
        count = len(mcqs) - len(todo)
        try:
            report.log_inputs(tracked, job, self.questions)
            report.log_sources(tracked, job, conduct.metrics)
            crew = workers(job, todo, concurrency, progress)
            progress(self.run.name, count, len(mcqs))
            for one in schedule.answers(crew, todo, conduct.token_budget):
                self.done[one.result.question.id] = one.result
                self.tokens += one.tokens
                self.models += [model for model in one.models if model not in self.models]
                self.paid += [call for call in one.result.calls if not call.cached]
                count += 1
                self.journal.add(one.result)
                report.log_answer(tracked, one, int(job.params["n"]))
                progress(self.run.name, count, len(mcqs))
        except (MisstepError, KeyboardInterrupt) as error:
            self.error = error
        if count < len(mcqs):
            spent = f"The token budget is spent: {self.tokens:,} of {conduct.token_budget or 0:,}."
            stopped = (str(self.error) or "Interrupted.") if self.error else spent
            self.run = replace(self.run, stopped=stopped)
            tracked.status = "FAILED" if isinstance(self.error, MisstepError) else "KILLED"

    def save(self, tracked: tracking.TrackedRun) -> None:
        results = [
            self.done.get(mcq.question.id) or Result(question=mcq.question, error=NOT_ATTEMPTED)
            for mcq in self.questions
        ]
        run = replace(self.run, results=results, n=int(self.job.params["n"]))
        costs = self._costs(results)
        # A run that stopped with nothing to show must not replace an earlier run's file.
        if self.conduct.out and not (run.stopped and len(run.failed) == len(results)):
            try:
                write_results(results, self.conduct.out, calls=True)
            except InputError as error:
                self.error = self.error or error
        warn_if_unused(self.models, results)
        if not run.stopped:
            run = self._measured(run, tracked)
        self.run = replace(run, metrics=report.measure(run) | costs, spent=self.tokens)
        try:
            report.log_outcome(tracked, self.run)
            log_models(tracked, self.models)
        finally:
            self.run = replace(self.run, id=tracked.id)

    def _measured(self, run: Run, tracked: tracking.TrackedRun) -> Run:
        """A metric may be faulty, slow or paid for. Whatever stops it, the results are kept."""
        try:
            values = measure(run.results, self.conduct.metrics, progress=self.conduct.progress)
        except (MisstepError, KeyboardInterrupt) as error:
            self.error = self.error or error
            tracked.status = "FAILED" if isinstance(error, MisstepError) else "KILLED"
            return run
        return replace(run, values=values)

    def _costs(self, results: list[Result]) -> dict[str, float]:
        """What was spent, added to the run's earlier sittings, and its worth with no cache."""
        earlier, prices = self.run.metrics, self.conduct.prices
        spent = {"paid_tokens": self.tokens, "seconds": time.monotonic() - self.began}
        full = {}
        if earlier.get("paid_tokens") and bool(prices) != ("cost" in earlier):
            log.warning("Only part of this run was given prices, so `cost` covers only that part.")
        if prices:
            try:
                spent["cost"] = cost_of(self.paid, prices)
                full["full_cost"] = cost_of((call for r in results for call in r.calls), prices)
            except InputError as error:
                spent.pop("cost", None)
                log.warning(error)
        return {name: cost + earlier.get(name, 0) for name, cost in spent.items()} | full
