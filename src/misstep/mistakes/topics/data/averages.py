"""The mean, median, mode and range of a list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from misstep.maths import Expr, Op, evaluate, num, plain, show
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import Checked, givens
from misstep.mistakes.topics.algebra._algebra import key_values
from misstep.mistakes.topics.data._data import frequency_rows, in_order, lists, middle, modes
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied, as_measurements
from misstep.mistakes.topics.measures._measures import (
    LESS_USUAL,
    Worked,
    added,
    comes_to_key,
    is_calculation,
)

_ASKED = {
    "mean": r"\bmean\b|average",
    "median": "median",
    "mode": r"\bmod(?:e|al)",
    "range": r"\brange",
}
_CLASS_MIDPOINT = r"mid.?point.*(?:class|interval|group)"
_QUARTILES = ("lower quartile", "upper quartile", "interquartile range")


@dataclass(frozen=True)
class Summary(Worked):
    """One `statistic` of a list."""

    data: tuple[Expr, ...]
    statistic: str

    @property
    def kind(self) -> str:
        return f"Summary.{self.statistic}"

    @property
    def positive(self) -> bool:
        return False


@dataclass(frozen=True)
class Modes(Checked):
    """A list with several modes, or with none."""

    data: tuple[Expr, ...]


@dataclass(frozen=True)
class MissingValue(Worked):
    """The value that gives the list the stated mean."""

    data: tuple[Expr, ...]
    mean: Expr


class Totals(Applied):
    """A mean and the total that goes with it, a range and its ends, or the middle of a class."""

    formulae: ClassVar = {
        "total": Formula("a×c", "total|sum|altogether"),
        "combined": Formula("(a×c+b×e)÷(c+e)"),
        "joined": Formula("b×(c+1)-a×c"),
        "mean": Formula("a÷c", "total|sum|altogether"),
        "largest": Formula("a+r", "range"),
        "smallest": Formula("a-r", "range"),
        "midpoint": Formula("(a+b)÷2", "mid.?point"),
    }


def statistics(data: Sequence[Expr], bar: bool = False) -> dict[str, Expr]:
    """The working for each statistic that the list has. `bar` writes the mean as a fraction."""
    ordered, half = in_order(data), len(data) // 2
    found = {
        "mean": Op("/" if bar else "÷", (added(data), num(len(data)))),
        "median": middle(ordered),
        "range": ordered[-1] - ordered[0],
    }
    if len(data) > 4:
        lower, upper = middle(ordered[:half]), middle(ordered[-half:])
        found |= dict(zip(_QUARTILES, (lower, upper, upper - lower), strict=True))
    return found | ({"mode": common[0]} if len(common := modes(data)) == 1 else {})


def statistics_asked(problem: Problem) -> list[str]:
    quartiles = [name for name in _QUARTILES if problem.says(name.replace("inter", "inter.?"))]
    return quartiles or [name for name, cue in _ASKED.items() if problem.says(cue)]


@reader
def summary(problem: Problem) -> Iterator[Checked]:
    asked = statistics_asked(problem)
    if not (asked or problem.says(_CLASS_MIDPOINT)):
        return
    if asked and frequency_rows(problem):
        return
    if task := next(_of_lists(problem, asked), None):
        yield task
    elif {"mean", "range"} & set(asked) or not asked:
        yield from applied(Totals, problem, as_measurements(g.expr for g in givens(problem)))


def _gives_modes(problem: Problem, common: list[Expr]) -> bool:
    """Whether the key lists these modes, or says that there are none."""
    if not common:
        return "no mode" in problem.key.lower()
    return len(common) > 1 and sorted(key_values(problem)) == sorted(map(evaluate, common))


def _of_lists(problem: Problem, asked: list[str]) -> Iterator[Checked]:
    for data in lists(problem):
        right = statistics(data, "/" in plain(problem.key))
        if "mode" in asked and _gives_modes(problem, modes(data)):
            yield Modes(problem, tuple(data))
        for name in asked:
            if name in right and comes_to_key(right[name], problem):
                yield Summary(problem, right[name], tuple(data), name)
        for mean in givens(problem) if "mean" in asked else ():
            if comes_to_key(missing := mean.expr * (len(data) + 1) - added(data), problem):
                yield MissingValue(problem, missing, tuple(data), mean.expr)


@mistake(
    "Confuses the mean, the median, the mode and the range",
    "The mean shares the total, the median is the middle, the mode is the most common value, "
    "and the range is the spread.",
    prior=0.6,
    variants={"range": 0.55, "untidy": 0.3},
    example=("Find the mean of 3, 3, 4, 9, 11.", "6", "4"),
)
def other_statistic(task: Summary) -> Iterator[Slip]:
    rivals = ("median", "range", *_QUARTILES) if task.statistic in _QUARTILES else _ASKED
    for name, wrong in statistics(task.data).items():
        if name in rivals and not is_calculation(task.problem.expr):
            has_range = "range" in (name, task.statistic)
            variant = "range" * has_range if is_tidy(evaluate(wrong), 2) else "untidy"
            misconception = f"Finds the {name} in place of the {task.statistic}"
            yield Slip(None, wrong, f"Finds the {name}", variant, misconception)


@mistake(
    "Does not divide the whole total by the number of values",
    "Add all the values, then divide the whole total by how many there are, zeros included.",
    prior=0.55,
    variants={"miscounts": 0.35, "halves": 0.3, "last": 0.3},
    example=("Find the mean of 3, 3, 4, 9, 11.", "6", "30"),
)
def wrong_divisor(task: Summary) -> Iterator[Slip]:
    data = list(task.data)
    if task.statistic == "mean":
        sign = task.expr.op if isinstance(task.expr, Op) else "÷"
        yield Slip(None, added(data), "Stops at the total")
        if any(kept := [item for item in data if evaluate(item)]) and kept != data:
            yield Slip(None, Op(sign, (added(kept), num(len(kept)))), "Leaves out the zeros")
        yield Slip(None, Op(sign, (added(data), num(len(data) - 1))), variant="miscounts")
        yield Slip(None, Op(sign, (added(data), num(2))), variant="halves")
        variant = "" if is_calculation(task.problem.expr) else "last"
        yield Slip(None, added([*data[:-1], data[-1] / len(data)]), variant=variant)


@mistake(
    "Does not put the values in order first",
    "Write the values from smallest to largest before you look for the middle or the ends.",
    prior=0.7,
    variants={"one": 0.5, "ends": 0.7},
    example=("Find the median of 8, 2, 9, 4, 5.", "5", "9"),
)
def leaves_unsorted(task: Summary) -> Iterator[Slip]:
    data = list(task.data)
    if in_order(data) in (data, data[::-1]):
        return
    if task.statistic == "median":
        yield Slip(None, middle(data), "Takes the middle of the list as it stands")
        half = len(data) // 2
        for item in data[half - 1 : half + 1] if len(data) % 2 == 0 else ():
            yield Slip(None, item, "Takes one from the middle of the list as it stands", "one")
    elif task.statistic == "range":
        first, last = in_order([data[0], data[-1]])
        yield Slip(None, last - first, "Uses the first and last values", "ends")


@mistake(
    "Picks the wrong middle",
    "Cross off values from both ends. If two are left, the median is halfway between them.",
    prior=0.5,
    variants={"neighbour": 0.35, "place": 0.3, "ends": 0.4},
    example=("Find the median of 2, 4, 8, 9.", "6", "8"),
)
def wrong_middle(task: Summary) -> Iterator[Slip]:
    data, half = in_order(task.data), len(task.data) // 2
    if task.statistic == "median":
        is_even = len(data) % 2 == 0
        for item in data[half - 1], data[half + (not is_even)]:
            yield Slip(
                None, item, "Takes a value beside the middle", "" if is_even else "neighbour"
            )
        yield Slip(None, (data[0] + data[-1]) / 2, "Goes halfway between the ends", "ends")
        yield Slip(None, (num(len(data)) + 1) / 2, "Gives the middle's position", "place")


@mistake(
    "Does not take the smallest value from the largest",
    "The range is one number: the largest value minus the smallest.",
    prior=0.4,
    variants={"adds": 0.7, "smallest": 0.6},
    example=("Find the range of 8, 2, 19, 4.", "17", "19"),
)
def wrong_range(task: Summary) -> Iterator[Slip]:
    low, *_, high = in_order(task.data)
    if task.statistic == "range":
        yield Slip(None, high, "Gives the largest value")
        yield Slip(None, high + low, variant="adds")
        yield Slip(None, low, "Gives the smallest value", "smallest")


@mistake(
    "Ignores the negative signs in the data",
    "A negative value is less than zero, so it comes first in order and lowers the total.",
    prior=0.55,
    variants={"dropped": 0.7},
    example=("Find the range of 8, -2, 19, 4.", "21", "17"),
)
def ignores_signs(task: Summary) -> Iterator[Slip]:
    sizes = [num(abs(evaluate(item))) for item in task.data]
    kept = [item for item in task.data if evaluate(item) >= 0]
    for data, variant in ((sizes, ""), (kept, "dropped")) if len(kept) < len(sizes) else ():
        if data and (wrong := statistics(data).get(task.statistic)):
            yield Slip(None, wrong, f"Uses {', '.join(map(show, data))}", variant)


@mistake(
    "Does not take the most common value as the mode",
    "The mode is the value that appears most often. There can be more than one, or none.",
    prior=0.3,
    example=("Find the mode of 7, 7, 7, 9, 12.", "7", "3"),
)
def wrong_mode(task: Summary) -> Iterator[Slip]:
    if task.statistic == "mode":
        values = [evaluate(item) for item in task.data]
        yield Slip(values.count(evaluate(task.expr)), note="Gives how often it appears")
        yield Slip(max(values), note="Gives the largest value", variant="largest")


@mistake(
    "Thinks that a list must have exactly one mode",
    "A list can have several modes. It has none if every value is equally common.",
    prior=0.5,
    example=("Find the mode of 2, 2, 5, 8, 8.", "2 and 8", "8"),
)
def one_mode(task: Modes) -> Iterator[Slip]:
    data = list(task.data)
    common = modes(data) or in_order(data)
    for item in common[-1], common[0]:
        yield Slip(item, note="Picks one of the values that tie")
    yield Slip(None, middle(common), "Goes between the values that tie")
    if modes(data):
        yield Slip("There is no mode", note="Takes a tie to mean that there is no mode")


@mistake(
    "Does not work back from the mean to the total",
    "Multiply the mean by how many values there are to get the total. Then take off the others.",
    prior=0.45,
    example=("The mean of 4, 9, 6 and one more number is 7. Find that number.", "9", "28"),
)
def misuses_the_mean(task: MissingValue) -> Iterator[Slip]:
    data, count = task.data, len(task.data)
    yield Slip(None, task.mean * (count + 1), "Stops at the total", "total")
    yield Slip(None, task.mean, "Gives the mean again", "mean")
    yield Slip(None, task.mean * count - added(data), "Does not count the missing value", "count")
    yield Slip(None, added(data) / count, "Finds the mean of the others", "others")
    yield Slip(None, added(data), "Adds the others", "sum")


@mistake(
    "Works back from an average or a range in the wrong way",
    "Write down how that statistic is worked out, put in what you know, and check that it fits.",
    prior=0.6,
    variants=LESS_USUAL,
    example=("6 numbers have a mean of 12. What is their total?", "72", "2"),
)
def means_for_totals(task: Totals) -> Iterator[Slip]:
    return task.instead(
        total="a÷c; c÷a; a+c",
        combined="(a+b)÷2; (a×c+b×e)÷2; a+b",
        joined="b-a; b×(c+1); (b-a)×c",
        mean="a×c; a-c",
        largest="r-a; a-r; r",
        smallest="a+r; r; a÷2",
        midpoint="b-a; (b-a)÷2; a+b",
    )
