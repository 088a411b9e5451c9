"""`misstep export`: results as a quiz for Moodle or Canvas, or as a page to review."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from misstep.cli.options import Seed
from misstep.cli.show import say


def export(
    results: Annotated[
        Path, Argument(metavar="FILE", help="Results or questions, in any file form.")
    ],
    to: Annotated[str, Option(metavar="moodle|gift|qti|csv|html", help="The format to write.")],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write. QTI is a .zip.")],
    seed: Seed = 0,
) -> None:
    """Write a quiz for Moodle or Canvas, or a page on which to review it."""
    from misstep import formats

    formats.protect_inputs(out, results)
    problems: list[str] = []
    read = formats.read_results(results, problems.append)
    exported = formats.export(read, out, to, seed=seed)
    for message in problems + exported.messages:
        say(message, "yellow")
    total = len(read) + len(problems)
    say(f"Wrote {exported.questions} of {total} questions to {out}")
    if exported.questions < total:
        raise Exit(1)
