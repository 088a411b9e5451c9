"""Mistakes in saying what a model's numbers stand for."""

from collections.abc import Iterator

from misstep.mistakes.rules import Outcome, mistake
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
    if task.role == "factor":
        yield task.as_a("rate", "Takes it to be added, and not multiplied by", "added")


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
