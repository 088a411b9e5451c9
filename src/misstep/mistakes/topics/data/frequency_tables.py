"""Averages and totals from a frequency table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product

from misstep.maths import Expr, evaluate, num
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.data._data import frequency_rows, in_order
from misstep.mistakes.topics.data.averages import statistics, statistics_asked
from misstep.mistakes.topics.measures._measures import Worked, added, comes_to_key

_TIMES = re.compile(r"\\times|×|(?<=\s)x(?=\s)")


@dataclass(frozen=True)
class Tabled(Worked):
    """One `statistic` of a frequency table, or its `count` or `total`."""

    values: tuple[Expr, ...]
    tops: tuple[Expr, ...]
    counts: tuple[Expr, ...]
    statistic: str

    @property
    def kind(self) -> str:
        return f"Tabled.{self.statistic}"

    @property
    def positive(self) -> bool:
        return False


@dataclass(frozen=True)
class Class(Checked):
    """The key is the modal class of a grouped table, or the class that holds its median."""

    rows: tuple[tuple[Expr, Expr, Expr], ...]


@dataclass(frozen=True)
class Rows(Worked):
    """The total frequency of the rows on one side of a boundary."""

    counts: tuple[Expr, ...]
    boundary: int
    """How many of the `counts`, which run from the end that is wanted, are included."""


class Column(Checked):
    """The key is the heading of the column of values times frequencies."""


@reader
def column(problem: Problem) -> Iterator[Column]:
    if "frequency" in problem.key.lower() and len(_TIMES.findall(problem.key)) == 1:
        yield Column(problem)


def _weighted(values: tuple[Expr, ...], counts: tuple[Expr, ...]) -> Expr:
    return added([value * count for value, count in zip(values, counts, strict=True)])


def _of_table(values: tuple[Expr, ...], counts: tuple[Expr, ...]) -> dict[str, Expr]:
    sizes = [int(evaluate(count)) for count in counts]
    running = list(accumulate(sizes))
    low, high = (
        next(value for value, upto in zip(values, running, strict=True) if upto >= place)
        for place in ((running[-1] + 1) // 2, min(running[-1] // 2 + 1, running[-1]))
    )
    return {
        "mean": num(evaluate(_weighted(values, counts))) / running[-1],
        "median": low if low == high else (low + high) / 2,
        "mode": values[sizes.index(max(sizes))],
        "range": values[-1] - values[0],
        "count": added(counts),
        "total": _weighted(values, counts),
    }


@reader
def table(problem: Problem) -> Iterator[Tabled | Class | Rows]:
    if not (rows := frequency_rows(problem)):
        return
    values, tops, counts = zip(*rows, strict=True)
    asked, right = statistics_asked(problem), _of_table(values, counts)
    if values != tops and len(problem.style.numbers) == 2 and {"mode", "median"} & set(asked):
        yield Class(problem, tuple(rows))
    for name in asked or ("count", "total"):
        if name in right and comes_to_key(right[name], problem):
            yield Tabled(problem, right[name], values, tops, counts, name)
            return
    if not asked and problem.says(r"than|at (?:least|most)|or (?:more|less|fewer)|over|under"):
        for run, boundary in product((counts, counts[::-1]), range(1, len(counts))):
            if comes_to_key(expr := added(run[:boundary]), problem):
                yield Rows(problem, expr, run, boundary)
                return


@mistake(
    "Uses one column of a frequency table as if it were the data",
    "The first column holds the values. The frequencies say how many times each one occurs.",
    prior=0.6,
    variants={"rows": 0.8, "other": 0.5},
    example=("Find the mode.\nGoals | Frequency\n0 | 4\n1 | 9\n2 | 5", "1", "9"),
)
def one_column(task: Tabled) -> Iterator[Slip]:
    values, counts, name = task.values, task.counts, task.statistic
    for column, data in ("values", values), ("frequencies", counts):
        wrong = added(data) if name in ("count", "total") else statistics(data).get(name)
        if wrong:
            yield Slip(None, wrong, f"Uses just the {column}")
    if name == "mode":
        yield Slip(None, in_order(counts)[-1], "Gives the highest frequency")
        yield Slip(None, values[-1], "Gives the highest value", "other")
    elif name == "count":
        yield Slip(len(values), note="Counts the rows", variant="rows")
        yield Slip(None, values[-1], "Gives the highest value", "other")
    if name != "mean":
        rival = {"count": "total", "total": "count", "mode": "median"}.get(name, "mode")
        wrong, belief = _of_table(values, counts)[rival], f"Finds the {rival}"
        yield Slip(None, wrong, belief, "other", f"{belief} in place of the {name}")


@mistake(
    "Divides the wrong totals for the mean of a frequency table",
    "Multiply each value by its frequency and add. Then divide by the total frequency.",
    prior=0.6,
    variants={"values": 0.5, "upside-down": 0.4, "total": 0.5, "tops": 0.7},
    example=("Find the mean.\nGoals | Frequency\n1 | 4\n2 | 1\n3 | 5", "2.1", "7"),
)
def wrong_totals(task: Tabled) -> Iterator[Slip]:
    if task.statistic == "mean":
        total, count = num(evaluate(_weighted(task.values, task.counts))), added(task.counts)
        yield Slip(None, total / len(task.values), "Divides by the number of rows")
        yield Slip(None, added(task.values) / count, variant="values")
        yield Slip(None, count / total, variant="upside-down")
        yield Slip(None, total, "Stops at the total", "total")
        yield Slip(None, _weighted(task.tops, task.counts) / count, "Uses each class's top", "tops")


@mistake(
    "Picks the wrong class of a grouped table",
    "The modal class has the highest frequency. For the median, count through the frequencies.",
    prior=0.5,
    variants={"middle": 1.4},
    example=(
        "Find the modal class.\nAge | Frequency\n0 < a ≤ 5 | 9\n5 < a ≤ 10 | 4\n10 < a ≤ 15 | 6",
        "0 < a ≤ 5",
        "5 < a ≤ 10",
    ),
)
def wrong_class(task: Class) -> Iterator[Slip]:
    for at, (midpoint, top, _) in enumerate(task.rows):
        text = task.problem.style.fill(num(evaluate(midpoint * 2 - top)), top)
        is_middle = at == len(task.rows) // 2
        yield Slip(text, None, f"Picks row {at + 1} of the table", "middle" * is_middle)
    if task.problem.says("mod"):
        highest = in_order([count for _, _, count in task.rows])[-1]
        yield Slip(highest, note="Gives the highest frequency")


@mistake(
    "Adds the frequencies of the wrong rows",
    "Mark the rows that fit the question. Check whether the value that it names is one of them.",
    prior=0.55,
    variants={"boundary": 1.3},
    example=(
        "How many scored more than 1?\nGoals | Frequency\n0 | 4\n1 | 9\n2 | 5\n3 | 1",
        "6",
        "15",
    ),
)
def wrong_rows(task: Rows) -> Iterator[Slip]:
    counts, boundary = task.counts, task.boundary
    yield Slip(None, added(counts[: boundary + 1]), "Takes one row too many", "boundary")
    yield Slip(None, added(counts[boundary:]), "Takes the other rows")
    if boundary > 1:
        yield Slip(None, added(counts[: boundary - 1]), "Takes one row too few", "boundary")
        yield Slip(boundary, note="Counts the rows")


@mistake(
    "Does not multiply a value by its frequency to total its row",
    "The frequency says how many times the value occurs, so the row's total is their product.",
    prior=0.7,
    example=("Which column helps to find the mean?", "Score × Frequency", "Score + Frequency"),
)
def wrong_column(task: Column) -> Iterator[Slip]:
    divide = r"\\div" if r"\times" in task.problem.key else "÷"
    for sign, verb in ("+", "Adds"), (divide, "Divides"), ("-", "Subtracts"):
        yield Slip(_TIMES.sub(sign, task.problem.key), note=f"{verb} in place of multiplying")
