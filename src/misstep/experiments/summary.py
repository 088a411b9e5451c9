"""A sweep's outcome: its runs, and their table with seeds and folds collapsed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from misstep import tracking
from misstep.core.errors import InputError
from misstep.evaluation import Scores
from misstep.evaluation.chart import draw_chart
from misstep.evaluation.comparison import tabulate
from misstep.evaluation.table import Table
from misstep.experiments.runs import Run, RunReference, find_record, load_run, run_of
from misstep.experiments.sweep_file import without_repeats

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Sweep:
    """A parent run, and its runs by the names of their rows."""

    id: str
    runs: dict[str, Run]
    paper: dict[str, tuple[float, float, float]]
    complete: bool
    name: str = "sweep"

    @property
    def table(self) -> Table:
        """Each row on its own questions. `compare` pairs them instead."""
        return self._tabulated[0]

    def to_frame(self) -> "DataFrame":
        return self.table.to_frame()

    @cached_property
    def _tabulated(self) -> tuple[Table, dict[str, Scores]]:
        groups = _grouped((run for run in self.runs.values() if not run.stopped), self.name)
        table, scores = tabulate(
            {n: [run.measured() for run in runs] for n, runs in groups.items()}
        )
        rows = {}
        for name, runs in groups.items():
            costs = [run.metrics["full_cost"] for run in runs if "full_cost" in run.metrics]
            paper, cost = self.paper.get(runs[0].name), fmean(costs) if costs else None
            rows[name] = replace(table.rows[name], paper=paper, cost=cost)
        return replace(table, rows=rows), scores

    def log(self, parent: tracking.TrackedRun) -> None:
        """The parent shows the table, and takes the scores of the best row, as a search would."""
        table, scores = self._tabulated
        if not table.metrics:
            return
        chief = "proportional" if scores else table.metrics[0]
        means = {
            n: row.cells[chief].estimate.value
            for n, row in table.rows.items()
            if chief in row.cells
        }
        best = max(means, key=means.__getitem__)
        figures = {
            name: value
            for metric, cell in table.rows[best].cells.items()
            for name, value in cell.estimate.named(metric).items()
        }
        parent.log_metrics({chief: means[best], **figures, "scored": table.rows[best].questions})
        parent.set_tags({"misstep.best_row": best})
        # MLflow draws a table's cells with no space between them.
        spaced = re.sub(r"(?<![-:]) \|", "&emsp; |", str(table))
        parent.describe(f"{spaced}\nThis run's metrics are the row's with the highest {chief}.")
        parent.log_table(table.records(), "sweep.json")
        if scores:
            with TemporaryDirectory() as folder:
                draw_chart(scores, Path(folder, "chart.png"))
                parent.log_files(Path(folder))


def load_rows(reference: RunReference | Sweep) -> dict[str, list[Run]]:
    """A finished run under its name, or a sweep's under the names of its collapsed rows."""
    if isinstance(reference, Sweep):
        name, runs = reference.name, list(map(load_run, reference.runs.values()))
    elif isinstance(reference, Run | PathLike) or Path(reference).is_file():
        return {(run := load_run(reference)).name: [run]}
    elif (record := find_record(reference)).tags.get("misstep.kind") != "sweep":
        return {record.name: [run_of(record)]}
    else:
        if record.status != "FINISHED":
            raise InputError(f"Sweep {record.id} is unfinished. Finish it with --resume first.")
        name, runs = record.name, list(map(run_of, reversed(tracking.children(record.id))))
    if not runs:
        raise InputError(f"The sweep {name} has no runs.")
    return _grouped(runs, name)


def _grouped(runs: Iterable[Run], sweep: str) -> dict[str, list[Run]]:
    groups = defaultdict(list)
    for run in runs:
        groups[without_repeats(run.name) or sweep].append(run)
    return dict(groups)
