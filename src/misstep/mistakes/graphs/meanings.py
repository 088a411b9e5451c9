"""Mistakes in saying what a model's numbers stand for."""

from collections.abc import Iterator

from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.meaning import Meaning

_STEM = "The cost of a van for d days is C = 35d + 80. What does the 80 represent?"
_KEY = "The fixed charge"


@mistake(
    "Confuses a model's starting value with its rate of change",
    "The starting value is what is left when the variable is 0. The rate acts once for each unit.",
    id="meanings.start_for_rate",
    prior=0.7,
    example=(_STEM, _KEY, "The increase in the cost for each day"),
)
def start_for_rate(task: Meaning) -> Iterator[Outcome]:
    if task.role == "start":
        yield task.as_a("rate", "Takes it to act once for each unit")
    else:
        yield task.as_a("start", "Takes it for the value at 0")
    if task.role in ("factor", "period"):
        yield task.as_a("rate", "Takes it to be added, and not multiplied by", "added")


@mistake(
    "Misreads a growth or decay factor",
    "A factor of 1 is no change. How far it is above or below 1 is the percentage change.",
    id="meanings.factor_for_change",
    prior=0.85,
    example=(
        "The value of a van after t years is V = 9000(0.8)^t. What does the 0.8 represent?",
        "The value decreases by 20% each year",
        "The value decreases by 80% each year",
    ),
)
def factor_for_change(task: Meaning) -> Iterator[Outcome]:
    if task.percent:
        whole = abs(task.number) * 100
        for falls, size in (task.falls, whole), (not task.falls, task.percent), (False, whole):
            yield Slip(task.changing(falls, size), note=f"Reads it as a change of {float(size):g}%")


@mistake(
    "Confuses an intercept of a model with its vertex, or an input with an output",
    "An intercept has one coordinate 0. The vertex gives the greatest or least value, and when.",
    id="meanings.other_point",
    prior=0.65,
    example=(_STEM, _KEY, "The number of days at which the cost is 0"),
)
def other_point(task: Meaning) -> Iterator[Outcome]:
    if "peak" in task.roles:
        yield task.as_a("peak", "Takes it for the value at the vertex", "vertex")
        yield task.as_a("peak_at", "Takes it for the input at the vertex", "vertex")
    if "factor" not in task.roles:
        yield task.as_a("zero", "Takes it for the input that gives 0")


@mistake(
    "Takes one number in a model for its value after one unit",
    "Put 1 into the whole model: both of its numbers count towards that value.",
    id="meanings.value_after_one",
    prior=0.5,
    example=(_STEM, _KEY, "The cost after exactly 1 day"),
)
def value_after_one(task: Meaning) -> Iterator[Outcome]:
    yield task.as_a("after_one", "Takes it for the value at 1")


@mistake(
    "Takes a number in a model to count its input",
    "The letter counts the input. The numbers say where the output starts and how it changes.",
    id="meanings.counts_the_input",
    prior=0.45,
    example=(_STEM, _KEY, "The total number of days"),
)
def counts_the_input(task: Meaning) -> Iterator[Outcome]:
    yield task.as_a("input", f"Reads it as a number of {task.unit}s")
    if task.role == "rate":
        yield task.as_a("run", "Reads the rate upside down", "run")
