"""A table of scores: a row for each run, or for runs that differ only in seed or fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from misstep.evaluation.built_in import FREE
from misstep.evaluation.match import MEASURES
from misstep.evaluation.rendering import Format, Grid, render
from misstep.evaluation.statistics import Estimate

if TYPE_CHECKING:
    from pandas import DataFrame


class Cell(NamedTuple):
    """One metric of one row."""

    estimate: Estimate
    questions: int
    sd: float | None = None
    """The standard deviation between the row's runs, if it has several."""
    difference: Estimate | None = None
    """From the first row, paired by question."""
    p_value: float | None = None


@dataclass(frozen=True)
class Row:
    runs: int
    questions: int
    cells: dict[str, Cell]
    paper: tuple[float, float, float] | None = None
    """The published Exact, Partial and Proportional match."""
    cost: float | None = None
    """Of one of its runs, with no cache."""


@dataclass(frozen=True)
class Table:
    """Write it with `format`, or take its figures with `to_frame`."""

    rows: Mapping[str, Row]
    k: int = 3
    cautions: tuple[str, ...] = ()
    """What was left out, and why."""

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows.values() for name in row.cells))

    @property
    def legend(self) -> list[str]:
        """How to read it."""
        cells = [cell for row in self.rows.values() for cell in row.cells.values()]
        spreads = any(cell.sd is not None for cell in cells)
        intervals = any(cell.sd is None or cell.difference for cell in cells)
        return [
            *["± is the standard deviation between a row's seeds and folds."] * spreads,
            *["Brackets hold 95% bootstrap intervals over questions."] * intervals,
        ]

    def format(self, kind: Format) -> str:
        """CSV and JSON hold every figure unrounded. LaTeX and Markdown are for reading."""
        return render(self.records(), kind, self.grids(), [*self.legend, *self.cautions])

    def __str__(self) -> str:
        return self.format("markdown")

    def to_frame(self) -> "DataFrame":
        """`records` as a DataFrame, indexed by the rows' names."""
        from pandas import DataFrame

        return DataFrame(self.records()).set_index("row")

    def records(self) -> list[dict[str, object]]:
        records = []
        for name, row in self.rows.items():
            record: dict[str, object] = {"row": name, "runs": row.runs, "questions": row.questions}
            for metric, cell in row.cells.items():
                column = (
                    metric if self.k == 3 or metric not in MEASURES else f"{metric}_at_{self.k}"
                )
                record |= cell.estimate.named(column)
                if cell.sd is not None:
                    record[f"{column}_sd"] = cell.sd
                if cell.difference:
                    record |= cell.difference.named(f"{column}_diff")
                    record[f"{column}_p"] = cell.p_value
            record |= zip((f"paper_{m}" for m in MEASURES), row.paper or (), strict=False)
            records.append(record if row.cost is None else record | {"full_cost": row.cost})
        return records

    def grids(self) -> list[Grid]:
        """The scores, and then any differences from the first row, with the same columns."""
        rows, metrics = self.rows, self.metrics
        columns = {"Count": [str(row.questions) for row in rows.values()]}
        if any(row.runs > 1 for row in rows.values()):
            columns["Runs"] = [str(row.runs) for row in rows.values()]
        titles = list(map(title, metrics))
        scores = [[self.shown(row, metric) for row in rows.values()] for metric in metrics]
        after = {
            "Paper": [" / ".join(f"{x:.2f}" for x in row.paper or ()) for row in rows.values()],
            "Cost": ["" if row.cost is None else money(row.cost) for row in rows.values()],
        }
        after = {title: cells for title, cells in after.items() if any(cells)}
        header = [f"At {self.k}", *columns, *titles, *after]
        body = zip(rows, *columns.values(), *scores, *after.values(), strict=True)
        gap = [""] * len(columns)
        differences = []
        for name, row in rows.items():
            if any(cell.difference for cell in row.cells.values()):
                gaps, p_values = zip(*(self.paired(row, m) for m in metrics), strict=True)
                differences += [[name, *gap, *gaps], ["p-value", *gap, *p_values]]
        second = [[f"Minus {next(iter(rows), '')}", *gap, *titles], *differences]
        return [[header, *body], *([second] if differences else [])]

    def shown(self, row: Row, metric: str) -> str:
        if (cell := row.cells.get(metric)) is None:
            return "-"
        fewer = f" (n = {cell.questions})" if cell.questions < row.questions else ""
        return self.mean(cell, metric) + fewer

    def mean(self, cell: Cell, metric: str) -> str:
        value, low, high, sd = (self._figure(metric, x) for x in (*cell.estimate, cell.sd or 0))
        return f"{value} [{low}, {high}]" if cell.sd is None else f"{value} ± {sd}"

    def paired(self, row: Row, metric: str) -> tuple[str, str]:
        """The difference from the first row, and its p-value."""
        cell = row.cells.get(metric)
        if cell is None or cell.difference is None or cell.p_value is None:
            return "-", "-"
        value, low, high = (self._figure(metric, x, "+") for x in cell.difference)
        p = "< 0.001" if cell.p_value < 0.001 else f"{cell.p_value:.3f}"
        return f"{value} [{low}, {high}]", p

    def _figure(self, metric: str, number: float, sign: str = "") -> str:
        """A percentage has one place. Any other column's largest mean has three figures or more."""
        means = (
            row.cells[metric].estimate.value for row in self.rows.values() if metric in row.cells
        )
        largest = max(map(abs, means))
        places = 1 if metric in FREE or largest >= 10 else _places(largest)
        return f"{number:{sign}z.{places}f}"


def title(metric: str) -> str:
    return metric[0].upper() + metric[1:].replace("_", " ")


def money(amount: float) -> str:
    """In whatever currency the prices were. A small sum keeps two figures."""
    return f"{amount:,.{max(2, _places(amount) - 1)}f}"


def _places(number: float) -> int:
    return max(0, 2 - int(f"{number:e}".partition("e")[2]))
