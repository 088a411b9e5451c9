"""`misstep run`: a file of questions, tracked and scored."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from misstep.cli import options as opt
from misstep.cli import show
from misstep.cli.tables import show_scores
from misstep.core.errors import InputError

if TYPE_CHECKING:
    from misstep.core.records import Question
    from misstep.experiments.job import Job
    from misstep.experiments.prices import Prices
    from misstep.experiments.runs import Run
    from misstep.plugins.rules import Heard

_PREVIEW = 3
_DOUBTS_SHOWN = 10


def run(
    questions: Annotated[
        Path, typer.Argument(metavar="QUESTIONS", help="JSON Lines, CSV or a workbook.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the results: .jsonl, .csv or .xlsx.")
    ] = None,
    graph: opt.Graph = "ranked",
    llm: opt.Llm = None,
    bank: opt.BankFile = None,
    n: opt.Count = 3,
    settings: opt.Settings = None,
    qdrant: opt.Qdrant = None,
    limit: opt.Limit = None,
    seed: opt.Seed = 0,
    concurrency: opt.Concurrency = None,
    no_cache: opt.NoCache = False,
    keep: Annotated[
        bool, typer.Option("--keep", help="Keep each question's distractors, and add the rest.")
    ] = False,
    metrics: opt.Metrics = None,
    price: opt.Prices = None,
    token_budget: opt.TokenBudget = None,
    resume: opt.Resume = None,
    dry_run: opt.DryRun = False,
    batch: opt.Batch = None,
    ray: opt.Ray = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The run's name in MLflow.")
    ] = None,
) -> None:
    """Write distractors for a file of questions, tracked and scored.

    Without --out, a pipe gets the results as JSON Lines.
    """
    from misstep import tracking

    if not dry_run:
        tracking.connect()  # MLflow loads in its own process while this one loads the rest.

    from misstep.evaluation.metrics import load_metrics
    from misstep.experiments.batches import open_batch
    from misstep.experiments.job import Job, first
    from misstep.experiments.prices import parse_prices
    from misstep.experiments.runner import Conduct, execute
    from misstep.formats import as_bank, as_questions

    chosen = first(as_questions(questions), limit)
    given = opt.parse_settings(settings, qdrant)
    examples = as_bank(bank) if bank else None
    job = Job(graph, examples, llm, n, seed, not no_cache, given, keep, open_batch(batch))
    asked, prices = load_metrics(metrics or ()), parse_prices(price)
    if dry_run:
        show_prompts(job, [mcq.question for mcq in chosen], prices)
        return
    with stopping_cleanly(), show.progress() as progress:
        conduct = Conduct(
            concurrency,
            token_budget,
            out,
            name,
            resume,
            progress=progress,
            metrics=asked,
            prices=prices,
        )
        finished = execute(job, chosen, conduct, ray)
    piped = out is None and not sys.stdout.isatty()
    if out is None:
        _show_results(finished, piped)
    show_scores(finished, stderr=piped)
    summarise(finished)
    if finished.failed or finished.tracking_error:
        if finished.id:
            show.say(f"To finish it, repeat the command with --resume {finished.id}")
        raise typer.Exit(1)


def _show_results(finished: "Run", piped: bool) -> None:
    if piped:
        for result in finished.results:
            show.json_line(result)
        return
    for result in finished.results[:_PREVIEW]:
        show.card(result)
    if (more := len(finished.results) - _PREVIEW) > 0:
        show.say(
            f"The other {more} are in the run's review.html, and --out saves them all.\n", "dim"
        )


def summarise(finished: "Run") -> None:
    """Say what was done, what it cost and what went wrong."""
    from misstep.evaluation.table import money

    counts = {name: int(value) for name, value in finished.metrics.items()}
    parts = [f"{len(finished.results) - len(finished.failed)} of {len(finished.results)} done"]
    if counts["short"]:
        parts.append(f"{counts['short']} with fewer than {finished.n} distractors")
    if counts["calls"]:
        parts.append(f"{counts['calls']} calls ({counts['cached_calls']} cached)")
        parts.append(f"{finished.spent:,} new tokens")
    if "cost" in finished.metrics:
        paid, full = (money(finished.metrics[name]) for name in ("cost", "full_cost"))
        parts.append(f"cost {paid}" + f" ({full} without the cache)" * (paid != full))
    show.say(f"Run {finished.id or 'untracked'} ({finished.name}): {', '.join(parts)}.")
    for error, count in Counter(result.error for result in finished.failed).most_common(3):
        show.say(f"{count} × {error}", "yellow")
    doubts = [f"Question {r.question.id}: {doubt}" for r in finished.results for doubt in r.doubts]
    for doubt in doubts[:_DOUBTS_SHOWN]:
        show.say(doubt, "yellow")
    if (more := len(doubts) - _DOUBTS_SHOWN) > 0:
        show.say(f'The review page has {more} more notes, under "Needs attention".', "yellow")
    if finished.stopped:
        show.say(finished.stopped, "yellow")


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """When a run stops, say how to go on, and leave without waiting for the calls in flight."""
    from misstep.experiments.runs import RunInterrupted, RunStopped

    try:
        yield
    except (RunInterrupted, RunStopped) as stop:
        stopped, interrupted = stop.run, isinstance(stop, RunInterrupted)
        show.say("Interrupted." if interrupted else f"Error: {stop}", "red")
        done = len(stopped.results) - len(stopped.failed)
        if stop.resume and (done or stop.resume != stopped.id):
            show.say(
                f"{stopped.name}: {done} of {len(stopped.results)} questions are done. "
                f"To finish, repeat the command with --resume {stop.resume}"
            )
        status = 2 if isinstance(stop.__cause__, InputError) else 1
        raise typer.Exit(130 if interrupted else status) from None


def show_prompts(
    job: "Job", questions: Sequence["Question"], prices: "Prices | None" = None
) -> None:
    from misstep.experiments.dry_run import requests

    with show.progress() as progress:
        found = list(requests(job, questions, progress))
    for question, heard in found:
        for prompt, count in Counter(one.request.prompt for one in heard).items():
            repeats = f", up to {count} samples" if count > 1 else ""
            show.say(f"── Question {question.id}".strip() + repeats, "bold", stderr=False)
            show.say(f"{prompt}\n", stderr=False)
    show_estimate([one for _, heard in found for one in heard], prices)


def show_estimate(calls: Sequence["Heard"], prices: "Prices | None") -> None:
    show.say(f"Dry run. Model calls that would have been made: {len(calls)}.")
    if prices:
        from misstep.evaluation.table import money
        from misstep.experiments.prices import estimate

        least, most = map(money, estimate(calls, prices))
        show.say(
            f"Cost, if nothing is cached: from about {least} for the prompts alone, to {most} if "
            "every reply reaches its token limit."
        )
