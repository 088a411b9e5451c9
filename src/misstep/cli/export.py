"""`misstep export`: results as a paper, a quiz for a platform, or a page to review."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from misstep.cli.options import Seed
from misstep.cli.show import say


def export(
    results: Annotated[
        Path, Argument(metavar="FILE", help="Results or questions, in any file form.")
    ],
    to: Annotated[
        str, Option(metavar="FORMAT", help="paper, word, kahoot, moodle, gift, qti, csv or html.")
    ],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write. QTI is a .zip.")],
    seed: Seed = 0,
    versions: Annotated[int, Option(metavar="N", help="How many orders of a paper to write.")] = 1,
) -> None:
    """Write a paper with its answer sheet, a quiz for a platform, or a page to review."""
    from misstep import formats
    from misstep.formats.exporting import file_names

    paths = [out.parent / name for name in file_names(out.name, to)]
    for path in paths:
        formats.protect_inputs(path, results)
    problems: list[str] = []
    read = formats.read_results(results, problems.append)
    exported = formats.export(read, out, to, seed=seed, versions=versions)
    for message in problems + exported.messages:
        say(message, "yellow")
    where = ", and the answers to ".join(map(str, paths))
    total = len(read) + len(problems)
    say(f"Wrote {exported.questions} of {total} questions to {where}")
    if exported.questions < total:
        raise Exit(1)
