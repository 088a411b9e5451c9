"""`misstep sweep`: many runs from one file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from misstep.cli import options as opt
from misstep.cli import show
from misstep.cli.run import stopping_cleanly, summarise
from misstep.cli.score import HEADER

if TYPE_CHECKING:
    from misstep.experiments import Sweep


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
        list[str] | None, typer.Option(metavar="ROW", help="Run only the rows so named.")
    ] = None,
    limit: opt.Limit = None,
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

    from misstep.experiments.runner import Conduct
    from misstep.experiments.sweeps import execute_sweep, prepare_sweep

    flags = {"questions": questions, "bank": bank, "llm": llm, "limit": limit}
    flagged = {flag: value for flag, value in flags.items() if value is not None}
    given = opt.parse_settings(settings, reserved=()) | flagged
    name, rows = prepare_sweep(file, given, only or (), cache=not no_cache, batch=batch)
    if dry_run:
        listed = [
            (r.name, r.job.params["graph"], r.job.params["llm"], len(r.questions)) for r in rows
        ]
        show.table(["Row", "Graph", "Model", "Questions"], listed)
        return
    with stopping_cleanly(), show.progress() as progress:
        conduct = Conduct(concurrency, token_budget, name=name, resume=resume, progress=progress)
        swept = execute_sweep(rows, conduct, ray)

    for run in swept.runs.values():
        summarise(run)
    _show_table(swept)
    show.say(f"Sweep {swept.id} ({name}).")
    if not swept.complete:
        show.say(f"To finish it, repeat the command with --resume {swept.id}")
        raise typer.Exit(1)


def _show_table(swept: "Sweep") -> None:
    lines = []
    for row, run in swept.runs.items():
        scores = run.scores
        line = [row, *(scores[0].estimates.values() if scores else ["-"] * len(HEADER))]
        if published := swept.paper.get(row):
            line.append(" / ".join(f"{figure:.2f}" for figure in published))
        lines.append(line)
    header = ["Match at 3, %", *HEADER]
    show.table([*header, "Paper"] if swept.paper else header, lines)
