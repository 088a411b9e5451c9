"""`misstep rate`: the paper's human evaluation."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from misstep.cli import show
from misstep.cli.options import Seed

rate = typer.Typer(no_args_is_help=True, help="Have people rate distractors, blind.")


@rate.command()
def sheet(
    run: Annotated[str, Argument(metavar="RUN", help="A run's id or name, or a results file.")],
    out: Annotated[Path, Option(metavar="DIR", help="For the sheet and its key.")] = Path("rating"),
    questions: Annotated[int, Option(min=1, metavar="N", help="How many to draw.")] = 20,
    seed: Seed = 0,
    csv: Annotated[bool, Option("--csv", help="Not xlsx. Excel shows its 3/4 as a date.")] = False,
) -> None:
    """Write a shuffled sheet of generated and teacher's distractors, and a key to keep apart."""
    from misstep.evaluation.rating_sheet import draw_items, write_sheet
    from misstep.experiments.runs import load_run

    rated = load_run(run)
    if rated.seen:
        show.say(f"Not drawn from: {rated.seen:,} questions that built the engine.", "yellow")
    items = draw_items(rated.counted, questions, seed)
    handout, key = write_sheet(items, out, ".csv" if csv else ".xlsx", rated.id)
    drawn = len({item.question for item in items})
    show.say(f"{len(items)} distractors for {drawn} questions, half of them the teacher's.")
    show.say(f"Give each rater a copy of: {handout}\nKeep to yourself: {key}", stderr=False)


@rate.command()
def analyse(
    key: Annotated[Path, Argument(metavar="KEY", help="The key that `rate sheet` wrote.")],
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="One for each rater.")],
) -> None:
    """Give the raters' agreement, their mean ratings and a t-test, and track them."""
    from misstep.evaluation import ratings
    from misstep.evaluation.rating_sheet import ASPECTS

    metrics = ratings.analyse(key, sheets)
    columns = {
        "kappa_generated": "QWK, generated",
        "kappa_teacher": "QWK, teacher",
        "mean_generated": "Mean, generated",
        "mean_teacher": "Mean, teacher",
        "t": "t",
        "p": "p",
    }

    def cell(aspect: str, column: str) -> str:
        value = metrics.get(f"{aspect}_{column}")
        return "-" if value is None else format(value, ".2g" if column == "p" else ".2f")

    rows = [[aspect.capitalize(), *(cell(aspect, c) for c in columns)] for aspect in ASPECTS]
    show.table(["", *columns.values()], rows)
    show.say(f"Run {ratings.track(key, sheets, metrics)}")
