"""Reading a number line that a picture's alt text describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import magnitude
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.topics._givens import TEN, Checked, said

_DIVISIONS = re.compile(
    r"(?:equal |equally |vertical|horizontal|small |spaced|[ ,])*"
    r"(?:(dash|mark|tick|notch)|part|step|interval|section|division|segment|space)"
)


@dataclass(frozen=True)
class Scale(Checked):
    """The key lies on a line that is marked off from `low` to `high` in steps of `step`."""

    low: Fraction
    high: Fraction
    step: Fraction

    @property
    def key(self) -> Fraction:
        return self.problem.value or Fraction(0)


@reader
def scale(problem: Problem) -> Iterator[Scale]:
    key = problem.value
    if key is None or not problem.says(r"number[ -]?line|thermometer|\bscale\b(?! factor)"):
        return
    if not problem.says(r"arrow|point|show|marked|label") or problem.says("graph|chart|protractor"):
        return
    counts, labels = [], []
    for number in problem.numbers[:30]:
        if (value := exact(number.expr)) is None or number.unit == "th":
            continue
        if divided := _DIVISIONS.match(problem.lower, number.end):
            counts.append(value - bool(divided[1]))
        elif value != key:
            labels.append(value)
    below = [label for label in labels if label < key]
    above = [label for label in labels if label > key]
    if below and above:
        low, high = max(below), min(above)
        steps = [
            (b - a) / n for a, b in ((min(below), max(above)), (low, high)) for n in counts if n > 1
        ]
        steps += [(high - low) / n for n in (10, 4, 5, 2, 8, 3, 6, 9, 20)]
        for step in steps:
            is_even = (high - low) % step == 0 and (key - low) % (step / (2 if counts else 1)) == 0
            if is_even and (10**4 * step).denominator in (1, 3):
                yield Scale(problem, low, high, step)
                return


@mistake(
    "Takes each step on a scale to be 1 or 0.1",
    "Work out one step first: divide the gap between two labels by the number of spaces.",
    prior=0.5,
    variants={"high": 0.4, "low-ones": 0.6, "high-ones": 0.2},
    example=(
        "[picture: A number line, 0 to 20, in 4 parts] Which number is marked?",
        "15",
        "3",
    ),
)
def counts_in_ones(task: Scale) -> Iterator[Slip]:
    usual = TEN ** magnitude(task.step)
    if usual == task.step:
        usual /= 10
    for unit in sorted({usual, Fraction(1)} - {task.step}):
        for variant, end in ("low", task.low), ("high", task.high):
            count = (task.key - end) / task.step
            note = f"Counts from {said(end)} in steps of {said(unit)}"
            yield Slip(end + count * unit, note=note, variant=variant + "-ones" * (unit != usual))


@mistake(
    "Counts the marks on a scale wrongly",
    "Count the spaces, not the marks, and check which way the numbers increase.",
    prior=0.3,
    example=(
        "[picture: A number line, 0 to 20, in 4 parts] Which number is marked?",
        "15",
        "10",
    ),
)
def miscounts_marks(task: Scale) -> Iterator[Slip]:
    between_marks = (task.key - task.low) % task.step
    gap = between_marks or task.step
    for variant, value in ("over", task.key + gap), ("under", task.key - gap):
        yield Slip(value, note=f"Is {said(gap)} {variant} in counting", variant=variant)
    note = "Counts from the wrong end"
    yield Slip(task.low + task.high - task.key, note=note, variant="mirrored")
    if task.key < 0 or between_marks:
        for variant, end in ("low", task.low), ("high", task.high):
            note = f"Counts the wrong way from {said(end)}"
            yield Slip(2 * end - task.key, note=note, variant=f"backwards-{variant}")
