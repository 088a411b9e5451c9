"""`misstep sweep`: many runs from one file."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from misstep.cli import options as opt
from misstep.cli import show
from misstep.cli.run import show_estimate, stopping_cleanly, summarise
from misstep.cli.tables import show_table

if TYPE_CHECKING:
    from misstep.experiments.prices import Prices
    from misstep.experiments.sweeps import Row


def sweep(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The runs to make.")],
    questions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The questions for every row.")
    ] = None,
    bank: opt.BankFile = None,
    llm: opt.Llm = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A variable, or a setting for every row."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="ROW", help="Run only these rows, such as kNN or k=5."),
    ] = None,
    limit: opt.Limit = None,
    metrics: opt.Metrics = None,
    price: opt.Prices = None,
    form: opt.Format = None,
    concurrency: opt.Concurrency = None,
    no_cache: opt.NoCache = False,
    token_budget: opt.TokenBudget = None,
    resume: opt.Resume = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and list the rows.")] = False,
    batch: opt.Batch = None,
    ray: opt.Ray = None,
) -> None:
    """Make a grid or a list of runs, nested under one."""
    from misstep import tracking

    if not dry_run:
        tracking.connect()

    from misstep.evaluation.metrics import load_metrics
    from misstep.experiments.prices import parse_prices
    from misstep.experiments.runner import Conduct
    from misstep.experiments.sweeps import execute_sweep, prepare_sweep

    flags = {"questions": questions, "bank": bank, "llm": llm, "limit": limit}
    flagged = {flag: value for flag, value in flags.items() if value is not None}
    given = opt.parse_settings(settings, reserved=()) | flagged
    asked, prices = load_metrics(metrics or ()), parse_prices(price)
    conduct = Conduct(concurrency, token_budget, resume=resume, metrics=asked, prices=prices)
    rows, conduct = prepare_sweep(file, given, only or (), conduct, cache=not no_cache, batch=batch)
    if dry_run:
        _show_plan(rows, prices)
        return
    with stopping_cleanly(), show.progress() as progress:
        swept = execute_sweep(rows, replace(conduct, progress=progress), ray)

    for run in swept.runs.values():
        summarise(run)
    show_table(swept.table, form)
    show.say(f"Sweep {swept.id} ({swept.name}).")
    if not swept.complete:
        show.say(f"To finish it, repeat the command with --resume {swept.id}")
        raise typer.Exit(1)


def _show_plan(rows: list["Row"], prices: "Prices") -> None:
    from misstep.experiments.dry_run import requests

    listed = [(r.name, r.job.params["graph"], r.job.params["llm"], len(r.questions)) for r in rows]
    show.table(["Row", "Graph", "Model", "Questions"], listed)
    if prices:
        with show.progress() as progress:
            found = (requests(r.job, [mcq.question for mcq in r.questions], progress) for r in rows)
            calls = [call for row in found for _, heard in row for call in heard]
        show_estimate(calls, prices)
