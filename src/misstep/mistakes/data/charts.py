"""Reading charts, tables and pictograms, and drawing pie charts."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.chart import SIGNS, Chart, Tally

_PICTOGRAM = (
    "In a pictogram each symbol represents 6 books. Maya has 3.5 symbols. Leo has 2 symbols. "
    "How many books does Maya have?"
)
_TABLE = "Pet | Votes\nCat | 14\nDog | 23\nFish | 6\nHow many more votes did dog get than cat?"
_PIE = "In a pie chart of 60 people, 15 chose tea. What is the angle for tea?", "90°"


@mistake(
    "Counts a pictogram's symbols and ignores its key",
    "The key says what one symbol stands for, so multiply by that.",
    id="charts.ignores_the_key",
    prior=0.7,
    variants={"adds": 0.5, "one": 0.4},
    example=(_PICTOGRAM, "3.5"),
)
def ignores_the_key(task: Chart) -> Iterator[Slip]:
    if task.worth != 1:
        count = task.combined(task.readings, 1)
        yield Slip(None if task.chosen[1:] else count, count, "Counts the symbols")
        if len(task.chosen) == 1 and task.readings[0] % 1 == 0:
            yield Slip(None, count + task.worth, "Adds the key to the count", "adds")
            yield Slip(task.worth, note="Counts just one symbol", variant="one")


@mistake(
    "Gives the wrong value to part of a symbol",
    "Part of a symbol stands for that same part of what the key says.",
    id="charts.misreads_a_part",
    prior=0.55,
    variants={"fraction": 0.8, "one": 0.6},
    example=(_PICTOGRAM, "24"),
)
def misreads_a_part(task: Chart) -> Iterator[Slip]:
    if task.worth != 1 and any(value.denominator > 1 for value in task.readings):
        down = [Fraction(value // 1) for value in task.readings]
        up = [Fraction(-(-value // 1)) for value in task.readings]
        yield Slip(None, task.combined(up, task.worth), "Counts the part as a whole symbol")
        yield Slip(None, task.combined(down, task.worth), "Leaves out the part", "down")
        if len(down) == 1:
            whole = num(down[0]) * task.worth
            yield Slip(None, whole + task.readings[0] % 1, "Adds the fraction itself", "fraction")
            yield Slip(None, whole + 1, "Counts the part as 1", "one")


@mistake(
    "Reads the values and does not combine them as the question asks",
    "A difference needs one value taken from the other, and a total needs them all added.",
    id="charts.does_not_subtract",
    prior=0.62,
    variants={"smaller": 0.7},
    example=(_TABLE, "9", "37"),
)
def does_not_subtract(task: Chart) -> Iterator[Slip]:
    if len(task.chosen) > 1:
        yield Slip(max(task.readings) * task.worth, note="Gives the largest of the values")
    if len(task.chosen) == 2:
        yield Slip(
            min(task.readings) * task.worth, note="Gives the smaller value", variant="smaller"
        )
        other = replace(task, asks="total" if task.asks == "difference" else "difference")
        yield Slip(None, other.combined(task.readings, task.worth), variant="operation")
    elif len(task.chosen) > 2:
        yield Slip(None, task.combined(task.readings[:-1], task.worth), "Misses the last", "misses")


@mistake(
    "Reads the value for the wrong label",
    "Check the label, and any key, before you read a value.",
    id="charts.wrong_label",
    prior=0.35,
    example=(_TABLE, "9", "8"),
)
def wrong_label(task: Chart) -> Iterator[Slip]:
    labels = list(task.values)
    at = labels.index(task.chosen[-1])
    for label in labels[max(at - 1, 0) : at + 2]:
        other = replace(task, chosen=(*task.chosen[:-1], label))
        if label not in task.chosen and other.solution:
            yield Slip(None, other.solution.calculation, f"Reads the value for {label}")


@mistake(
    "Misreads the scale of a chart",
    "Work out what each division of the scale is worth before you read from it.",
    id="charts.misreads_the_scale",
    prior=0.42,
    variants={"steps": 0.7},
    example=(
        "[picture: A bar chart with a scale in steps of 10. Plums, 35; Pears, 20.] How many plums?",
        "35",
        "40",
    ),
)
def misreads_the_scale(task: Chart) -> Iterator[Slip]:
    if task.step and task.step > 1:
        for way, name in ((1, "below"), (-1, "above")):
            labels = [way * (way * value // task.step) * task.step for value in task.readings]
            yield Slip(None, task.combined(labels, 1), f"Reads the label {name}")
        steps = [value / task.step for value in task.readings]
        yield Slip(None, task.combined(steps, 1), "Counts the steps of the scale", "steps")


@mistake(
    "Counts the values on the wrong side of a limit, or is wrong about those that equal it",
    "Decide which side of the limit is wanted, and whether the limit itself is included.",
    id="charts.wrong_side_of_limit",
    prior=0.6,
    example=("Pets | Frequency\n1 | 7\n2 | 4\n3 | 2\nHow many have more than 2 pets?", "2", "6"),
)
def wrong_side_of_limit(task: Tally) -> Iterator[Slip]:
    for sign in SIGNS:
        if (done := replace(task, sign=sign).solution) and done.calculation != num(0):  # type: ignore[arg-type]
            yield Slip(
                None, done.calculation, f"Counts the values that are {sign} {show(num(task.limit))}"
            )


mistake(
    "charts.angle_for_frequency",
    "pie_angle -> f | f/n*100 | f/n*180; pie_frequency -> t | t/100*n | t/180*n;"
    "pie_other -> t | f + t - u; pie_share -> t/100 | t/180 | (360 - t)/360",
    misconception="Treats a pie chart's angles as if they were frequencies or percentages",
    feedback=(
        "The whole pie is 360°, and each sector has the same fraction of that as of the total."
    ),
    prior=0.55,
    variants={"2": 0.6, "3": 0.4},
    example=(*_PIE, "25°"),
)
mistake(
    "charts.scales_wrongly",
    "pie_angle -> n/f*360 | n/360*f | 360 ÷ n; pie_frequency -> 360/t*n | t/n*360 | t ÷ n;"
    "pie_other -> u ÷ t*f | t ÷ u",
    misconception="Scales between a pie chart's angles and its frequencies the wrong way",
    feedback=(
        "Write the sector as a fraction of its whole first, and take that fraction of the other."
    ),
    prior=0.38,
    variants={"2": 0.9, "3": 0.8},
    example=(*_PIE, "6°"),
)
mistake(
    "charts.wrong_class_measure",
    "frequency_density -> f*w | w ÷ f | f; class_total -> (a + b) ÷ 2 | b*f | (b - a)*f",
    misconception="Does not use a class's width or its midpoint correctly",
    feedback="A bar's area is its frequency, and a class's midpoint stands for each of its values.",
    prior=0.65,
    variants={"2": 0.9, "3": 0.8},
    example=("A histogram's class from 10 to 15 has frequency 40. Find its height.", "8", "200"),
)
mistake(
    "charts.miscounts_tally",
    "tally_marks -> 4*a + b | a + b | 10*a + b",
    misconception="Does not count a bundle of tally marks as 5",
    feedback="Four marks and the stroke across them make 5.",
    prior=0.7,
    variants={"2": 0.9, "3": 0.6},
    example=("A tally has 6 bundles and 3 single marks. What is the frequency?", "33", "27"),
)
