"""Print scores and tables, for a terminal or in a file format."""

from typing import TYPE_CHECKING

from misstep.cli import show

if TYPE_CHECKING:
    from collections.abc import Iterable

    from misstep.cli.options import FormatName
    from misstep.evaluation.table import Table
    from misstep.experiments.runs import Run

HEADER = ("Exact [95% CI]", "Partial", "Proportional")


def show_scores(run: "Run", metrics: "Iterable[str]" = (), *, stderr: bool = False) -> None:
    """The match measures, and then any others that apply: its own, and the built-in `metrics`."""
    from misstep.evaluation import MEASURES
    from misstep.evaluation.seen import left_out_note

    if rows := [(f"At {s.k}", s.questions, *s.estimates.values()) for s in run.scores]:
        show.table(["Match, %", "Count", *HEADER], rows, stderr=stderr)
    if not run.stopped:
        table = run.table([name for name in ("caught", *metrics) if name not in MEASURES])
        (row,) = table.rows.values()
        others = [(m, cell.questions, table.mean(cell, m)) for m, cell in row.cells.items()]
        if others:
            show.table(["Metric", "Count", "Mean [95% CI]"], others, stderr=stderr)
    if run.seen:
        show.say(left_out_note(run.seen), "yellow")


def show_table(table: "Table", form: "FormatName | None") -> None:
    from misstep.evaluation.table import title

    if form:
        show.document(table.format(form))
    else:
        scores, *differences = table.grids()
        show.table(scores[0], scores[1:])
        for header, *_ in differences:
            # A line for each metric, since a terminal is too narrow for them side by side.
            paired = [
                (name, title(metric), *table.paired(row, metric))
                for name, row in list(table.rows.items())[1:]
                for metric in table.metrics
            ]
            show.table([header[0], "Measure", "Paired difference", "p-value"], paired)
        show.say(" ".join(table.legend), "dim", stderr=False)
    for caution in table.cautions:
        show.say(caution, "yellow")
