"""Averages and spread."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Words, evaluate, num, root, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.calculation import is_tidy
from misstep.tasks.statistic import Asks, Statistic, added, middle

_MEANINGS: dict[Asks, str] = {
    "mean": "The mean is the total shared equally between all the values.",
    "median": "The median is the middle value, once they are in order.",
    "mode": "The mode is the value that occurs most often.",
    "range": "The range is the largest value minus the smallest.",
    "lower quartile": "The lower quartile is the middle of the lower half of the values.",
    "upper quartile": "The upper quartile is the middle of the upper half of the values.",
    "interquartile range": "The interquartile range is the upper quartile minus the lower.",
    "mean absolute deviation": "It is the mean of the values' distances from their mean.",
    "variance": "The variance is the square of the standard deviation.",
    "standard deviation": "The standard deviation is the square root of the variance.",
    "count": "Add the frequencies to find how many there are.",
    "total": "Multiply each value by its frequency or probability, and add the results.",
}
_RIVALS: dict[Asks, tuple[Asks, ...]] = {
    "mean": ("median", "mode", "range"),
    "median": ("mean", "mode", "range"),
    "mode": ("median", "mean", "range"),
    "range": ("mean", "median", "mode"),
    "lower quartile": ("upper quartile", "median", "interquartile range"),
    "upper quartile": ("lower quartile", "median", "interquartile range"),
    "interquartile range": ("range", "median", "upper quartile", "lower quartile"),
    "mean absolute deviation": ("mean", "range", "median"),
    "variance": ("standard deviation", "mean absolute deviation", "mean"),
    "standard deviation": ("variance", "mean absolute deviation", "mean"),
    "count": ("total",),
    "total": ("count",),
}
_LIST = "the numbers 9, 2, 14, 2, 8"
_TABLE = "Goals | Frequency\n1 | 6\n2 | 1\n3 | 3\nFind the"


def _is_list(task: Statistic, *asks: Asks) -> bool:
    return task.asks in asks and not task.frequencies and task.given is None


@mistake(
    "Confuses one average or measure of spread with another",
    "Check which of them the question asks for.",
    id="averages.other_statistic",
    prior=0.65,
    variants={"second": 0.9, "third": 0.4, "untidy": 0.35, "range": 0.5},
    example=(f"Find the mean of {_LIST}.", "8"),
)
def other_statistic(task: Statistic) -> Iterator[Slip]:
    for asks, place in zip(_RIVALS[task.asks], ("", "second", "third", "third"), strict=False):
        done = replace(task, asks=asks).solution if task.given is None else None
        if done and not isinstance(done.answer, Words) and task.count != 1:
            is_untidy = done.calculation and not is_tidy(exact(done.calculation), 2)
            place = (
                "untidy"
                if is_untidy and asks != "variance"
                else "range"
                if task.asks == "range"
                else place
            )
            belief = f"Finds the {asks} in place of the {task.asks}"
            yield Slip(
                done.answer,
                done.calculation,
                f"Finds the {asks}",
                place,
                belief,
                _MEANINGS[task.asks],
            )


@mistake(
    "Does not divide the whole total by the number of values",
    "Add all the values, and then divide by how many there are, counting any zeros and repeats.",
    id="averages.wrong_divisor",
    prior=0.58,
    variants={"miscounts": 0.45, "halves": 0.35, "last": 0.4},
    example=(f"Find the mean of {_LIST}.", "35"),
)
def wrong_divisor(task: Statistic) -> Iterator[Slip]:
    if _is_list(task, "mean"):
        *others, last = task.values
        total, count = added(task.values), len(task.values)
        yield Slip(None, total, "Stops at the total")
        if 0 < (nonzero := sum(bool(evaluate(value)) for value in task.values)) < count:
            yield Slip(None, total / nonzero, "Does not count the zeros", "zeros")
        yield Slip(None, total / max(count - 1, 1), variant="miscounts")
        yield Slip(None, total / 2, variant="halves")
        yield Slip(None, added([*others, last / count]), variant="last")


@mistake(
    "Does not put the values in order first",
    "Write the values from smallest to largest before you pick any out.",
    id="averages.leaves_unsorted",
    prior=0.72,
    variants={"ends": 0.8},
    example=(f"Find the median of {_LIST}.", "14"),
)
def leaves_unsorted(task: Statistic) -> Iterator[Slip]:
    values, half = task.values, len(task.values) // 2
    if _is_list(task, "median"):
        yield Slip(None, middle(values), "Takes the middle of the list as it stands")
    elif _is_list(task, "range"):
        first, last = sorted((values[0], values[-1]), key=evaluate)
        yield Slip(None, last - first, "Uses the first and last values", "ends")
    elif _is_list(task, "lower quartile", "upper quartile"):
        part = values[:half] if task.asks == "lower quartile" else values[-half:]
        yield Slip(None, middle(part), "Takes the middle of half of the list as it stands")


@mistake(
    "Picks the wrong middle",
    "Cross off values from both ends. If two are left, go halfway between them.",
    id="averages.wrong_middle",
    prior=0.52,
    variants={"neighbour": 0.5, "ends": 0.6, "place": 0.4},
    example=("Find the median of 3, 4, 9, 15.", "9"),
)
def wrong_middle(task: Statistic) -> Iterator[Slip]:
    if task.asks == "median" and task.given is None and len(data := task.ordered) > 2:
        half, is_odd = divmod(len(data), 2)
        for at in (half + is_odd, half - 1):
            yield Slip(None, data[at], "Takes a value beside the middle", "neighbour" * is_odd)
        yield Slip(None, (data[0] + data[-1]) / 2, "Goes halfway between the ends", "ends")
        yield Slip(None, (num(len(data)) + 1) / 2, "Gives the middle's position", "place")


@mistake(
    "Does not take the smallest value from the largest",
    _MEANINGS["range"],
    id="averages.wrong_range",
    prior=0.52,
    variants={"largest": 0.7, "smallest": 0.4},
    example=(f"Find the range of {_LIST}.", "16"),
)
def wrong_range(task: Statistic) -> Iterator[Slip]:
    if task.asks == "range":
        low, high = task.ordered[0], task.ordered[-1]
        yield Slip(None, high, "Gives the largest value", "largest")
        yield Slip(None, high + low, variant="adds")
        yield Slip(None, low, "Gives the smallest value", "smallest")


@mistake(
    "Ignores the negative signs in the data",
    "A negative value is smaller than every positive one, and it counts like the rest.",
    id="averages.ignores_signs",
    prior=0.6,
    variants={"dropped": 0.9},
    example=("Find the range of 3, -7, 12, 5.", "9"),
)
def ignores_signs(task: Statistic) -> Iterator[Slip]:
    sizes = tuple(num(abs(evaluate(value))) for value in task.values)
    kept = tuple(value for value in task.values if evaluate(value) >= 0)
    if len(kept) < len(sizes) and task.given is None:
        for values, variant in ((sizes, ""), (kept, "dropped")):
            if done := replace(task, values=values).solution:
                yield Slip(
                    done.answer, done.calculation, f"Uses {', '.join(map(show, values))}", variant
                )


@mistake(
    "Does not take the most common value as the mode",
    _MEANINGS["mode"],
    id="averages.wrong_mode",
    prior=0.42,
    variants={"table": 1.7, "none": 0.5},
    example=("Find the mode of 5, 9, 5, 12, 5, 9.", "3"),
)
def wrong_mode(task: Statistic) -> Iterator[Slip]:
    if task.asks == "mode" and task.modes:
        times = [*map(evaluate, task.ordered)].count(evaluate(task.modes[0]))
        yield Slip(
            times, note="Gives how often it occurs", variant="table" * bool(task.frequencies)
        )
        yield Slip(task.ordered[-1], note="Gives the largest value", variant="largest")
        yield Slip(Words("There is no mode"), note="Finds no repeated value", variant="none")


@mistake(
    "Thinks that a list must have exactly one mode",
    "Values that tie for most common are all modes, unless every value ties.",
    id="averages.one_mode",
    prior=0.66,
    example=("Find the mode of 3, 3, 5, 8, 8.", "There is no mode"),
)
def one_mode(task: Statistic) -> Iterator[Slip]:
    if task.asks == "mode" and len(task.modes) != 1:
        tied = task.modes or task.ordered
        yield Slip(tied[-1], note="Picks the largest of the values that tie")
        yield Slip(None, middle(tied), "Goes between the values that tie", "between")
        yield Slip(Words("There is no mode"), note="Takes a tie to mean no mode", variant="none")


@mistake(
    "Does not work back from the average to the missing value",
    "Put your answer in with the other values, and check that it gives the stated average.",
    id="averages.misuses_the_mean",
    prior=0.5,
    example=("The mean of 4, 9, 11 and one other number is 10. Find that number.", "16", "8"),
)
def misuses_the_mean(task: Statistic) -> Iterator[Slip]:
    if task.given is not None:
        count, total = len(task.values), added(task.values)
        yield Slip(None, task.given, f"Gives the {task.asks} itself")
        yield Slip(None, total / count, "Finds the mean of the others", "others")
        if task.asks == "median":
            yield Slip(None, task.given * (count + 1) - total, "Treats it as the mean", "mean")
        else:
            yield Slip(
                None, task.given * count - total, "Does not count the missing value", "count"
            )
            yield Slip(None, task.given * (count + 1), "Stops at the total", "total")


@mistake(
    "Divides by the wrong number, or leaves out a step, in a measure of spread",
    "Find each distance from the mean. A sample's variance divides by n - 1, a population's by n.",
    id="averages.wrong_spread",
    prior=0.62,
    variants={"total": 0.7},
    example=("Find the sample variance of 2, 4, 9.", "8.67"),
)
def wrong_spread(task: Statistic) -> Iterator[Slip]:
    if task.asks in ("variance", "standard deviation"):
        if task.count > 1:
            yield Slip(
                None,
                replace(task, sample=not task.sample).expr,
                "Divides by n" + " - 1" * (not task.sample),
            )
        squares = task.summed([num(gap) ** 2 for gap in task.deviations])
        yield Slip(
            None, squares if task.asks == "variance" else root(squares), "Does not divide", "total"
        )
    elif task.asks == "mean absolute deviation":
        yield Slip(None, task.summed([*map(num, task.deviations)]), "Does not divide", "total")


@mistake(
    "Uses one column of a frequency table as if it were the data",
    "Each value occurs as many times as its frequency says, so both columns are needed.",
    id="frequency_tables.one_column",
    prior=0.62,
    variants={"frequencies": 0.85},
    example=(f"{_TABLE} median number of goals.", "2"),
)
def one_column(task: Statistic) -> Iterator[Slip]:
    for values, name in (
        ((task.values, "values"), (task.frequencies, "frequencies")) if task.frequencies else ()
    ):
        done = replace(task, values=values, frequencies=()).solution
        if done and not isinstance(done.answer, Words):
            yield Slip(
                done.answer, done.calculation, f"Uses only the {name}", name * (name != "values")
            )
    if task.frequencies and task.asks == "count":
        yield Slip(None, added(task.values), "Adds the values", "sum")
        yield Slip(None, max(task.values, key=evaluate), "Gives the largest value", "frequencies")
    elif task.frequencies and task.asks == "total":
        is_mean = task.count == 1
        wrong = added(task.values) / len(task.values) if is_mean else task.expr / task.count
        yield Slip(None, wrong, "Finds a mean", "frequencies")


@mistake(
    "Divides the wrong totals for the mean of a frequency table",
    "Divide the total of value × frequency by the total of the frequencies.",
    id="frequency_tables.wrong_totals",
    prior=0.68,
    variants={"values": 0.45, "total": 0.4},
    example=(f"{_TABLE} mean number of goals.", "5.7"),
)
def wrong_totals(task: Statistic) -> Iterator[Slip]:
    if task.frequencies and task.asks == "mean":
        total = task.summed(task.values)
        yield Slip(None, total / len(task.values), "Divides by the number of rows")
        yield Slip(None, added(task.values) / task.count, variant="values")
        yield Slip(None, total, "Stops at the total", "total")


mistake(
    "averages.means_for_totals",
    "total_from_mean -> m + n | m ÷ n | m; combined_mean -> (m + n) ÷ 2 | (a*m + "
    "b*n) ÷ 2 | (a*n + b*m) ÷ (a + b);"
    "new_mean -> (m + x) ÷ 2 | (m*n + x) ÷ n | (m + x) ÷ (n + 1);"
    "joining_value -> b - m | b | (b - m)*n",
    misconception="Works with the means themselves, and not with the totals behind them",
    feedback=(
        "A mean times the number of values gives their total. Totals can be added and compared."
    ),
    prior=0.62,
    variants={"2": 0.75, "3": 0.6},
    example=("The mean of 6 numbers is 15. What is their total?", "90", "21"),
)
mistake(
    "averages.wrong_ends",
    "spread -> b + a | b | s",
    misconception="Does not take the lower value from the upper one to find a spread",
    feedback="Find the two ends, such as the extremes for a range, and subtract the lower one.",
    prior=0.55,
    variants={"2": 0.6, "3": 0.55},
    example=("The range of some ages is 34, and the least is 21. Find the greatest.", "55", "13"),
)


@mistake(
    "Picks a class without using the frequencies correctly",
    "The modal class has the highest frequency. For the median, add up frequencies to halfway.",
    id="frequency_tables.wrong_class",
    prior=0.4,
    example=(
        "m | Frequency\n0 < m ≤ 4 | 2\n4 < m ≤ 8 | 5\nFind the modal class.",
        "4 < m ≤ 8",
        "0 < m ≤ 4",
    ),
)
def wrong_class(task: Statistic) -> Iterator[Slip]:
    for value, name in zip(task.values, task.classes, strict=False):
        yield Slip(value, note=f"Picks the row for {name}")
