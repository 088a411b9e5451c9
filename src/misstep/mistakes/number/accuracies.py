"""Saying how a number has been rounded."""

from collections.abc import Iterator

from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.rounding import Accuracy, NameAccuracy


def _slip(task: NameAccuracy, way: Accuracy, variant: str = "") -> Slip:
    named = task.named(way)
    return Slip(named.answer, note=named.note, variant=variant)


@mistake(
    "Miscounts the columns to which a number has been rounded",
    "Find the last digit that was kept. Its column is the accuracy.",
    id="accuracies.wrong_column",
    prior=0.7,
    variants={"far": 0.6},
    example=("4,368 is rounded to 4,400. To what?", "The nearest 100", "The nearest 10"),
)
def wrong_column(task: NameAccuracy) -> Iterator[Slip]:
    value = task.number.value
    for right in task.right[:1]:
        for way in (way for way in task.ways if way.counts != "figures"):
            is_next = 0.05 < way.step(value) / right.step(value) < 20
            yield _slip(task, way, "" if is_next else "far")


@mistake(
    "Mixes up decimal places and significant figures",
    "Count decimal places from the point, and significant figures from the first digit not 0.",
    id="accuracies.places_for_figures",
    prior=0.7,
    example=("7.483 ≈ 7.5. What is the accuracy?", "1 decimal place", "1 significant figure"),
)
def places_for_figures(task: NameAccuracy) -> Iterator[Slip]:
    counts = {way.size for way in task.right if way.counts != "nearest"}
    for way in task.ways:
        if way.counts != "nearest" and way.size in counts:
            yield _slip(task, way)
