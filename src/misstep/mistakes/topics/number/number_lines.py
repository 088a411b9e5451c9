"""Reading a number line that a picture's alt text describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import fraction, magnitude, mixed, mixed_number, plain, show
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import TEN, Checked, said, top_and_bottom

_DIVISIONS = re.compile(
    r"(?:equal |equally |vertical|horizontal|small |spaced|[ ,])*"
    r"(?:(dash|mark|tick|notch)|part|step|interval|section|division|segment|space)"
)
_OFFSET = re.compile(r" (?:below|above|after|before|to the|from|left|right)\b")


@dataclass(frozen=True)
class Scale(Checked):
    """The key lies on a line that is marked off from `low` to `high` in steps of `step`."""

    low: Fraction
    high: Fraction
    step: Fraction

    @property
    def key(self) -> Fraction:
        return self.problem.value or Fraction(0)

    @property
    def in_parts(self) -> bool:
        """Whether the answer is a fraction or a mixed number."""
        return self.problem.expr is not None and "/" in show(self.problem.expr)


@reader
def scale(problem: Problem) -> Iterator[Scale]:
    key = problem.value
    if key is None or not problem.says(r"number[ -]?line|thermometer|\bscale\b(?! factor)"):
        return
    if not problem.says(r"arrow|point|show|mark|label") or problem.says("graph|chart|protractor"):
        return
    counts, labels = [], []
    for number in problem.numbers[:30]:
        if (value := exact(number.expr)) is None or number.unit == "th":
            continue
        if divided := _DIVISIONS.match(problem.lower, number.end):
            counts.append(value - bool(divided[1]))
        elif value != key and not _OFFSET.match(problem.lower, number.end):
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
            if is_even and ((10**4 * step).denominator in (1, 3) or "/" in plain(problem.key)):
                yield Scale(problem, low, high, step)
                return


@mistake(
    "Takes each step on a scale to be 1 or 0.1",
    "Work out one step first: divide the gap between two labels by the number of spaces.",
    prior=0.5,
    variants={"high": 0.6, "low-ones": 0.5, "high-ones": 0.15, "backwards": 0.6},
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
    if task.low < 0:
        note = f"Counts away from {said(task.low)} as if it were positive"
        yield Slip(task.low - (task.key - task.low) / task.step, None, note, "backwards")
    is_read = task.in_parts or (task.step == 1 and task.key % 1)
    for unit in () if is_read else sorted({usual, Fraction(1)} - {task.step}):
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


@mistake(
    "Counts the wrong way from a negative mark",
    "Below zero the sizes grow as you go down: -3.5 lies between -3 and -4.",
    prior=0.7,
    example=("[picture: A number line, -5 to 5, in 10 parts] What is marked?", "-1.5", "-2.5"),
)
def wrong_side_of_mark(task: Scale) -> Iterator[Slip]:
    if task.key < 0 and (past := task.key % 1):
        yield Slip(task.key - 2 * past, note=f"Goes {said(past)} below {task.key // 1}")


@mistake(
    "Builds a fraction from the wrong counts on a number line",
    "The denominator is the number of equal spaces in one whole. Count spaces, not marks.",
    prior=0.5,
    variants={"tenths": 0.6, "inner": 0.5, "both": 0.7},
    example=("[picture: A number line, 0 to 1, in 7 parts] What is marked?", "3/7", "3/8"),
)
def miscounts_parts(task: Scale) -> Iterator[Slip]:
    if not task.in_parts or task.low < 0:
        return
    count, spaces = (task.key - task.low) / task.step, (task.high - task.low) / task.step
    yield Slip(
        fraction(count, spaces), None, f"Counts from {said(task.low)} as if it were 0", "part"
    )
    if task.high - task.low != 1:
        return
    counts = {"marks": (count, spaces + 1), "both": (count + 1, spaces + 1)}
    counts |= {"inner": (count, spaces - 1), "tenths": (count, Fraction(10))}
    for variant, (top, bottom) in counts.items():
        if top < bottom:
            wrong = fraction(top + task.low * bottom, bottom)
            if task.low and not top_and_bottom(task.problem.expr):
                wrong = mixed(task.low, top, bottom)
            yield Slip(wrong, None, f"Counts {said(top)} out of {said(bottom)}", variant)
    if task.key > 1 and task.problem.says("improper"):
        note = "Gives a mixed number, not an improper fraction"
        yield Slip(mixed_number(task.key), None, note, "form")
