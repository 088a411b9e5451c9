"""Reading a number line that a picture's alt text describes, and rises and falls through zero."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations

from misstep.maths import Expr, evaluate, magnitude, num
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics._givens import TEN, Checked, givens, said

_DIVISIONS = re.compile(
    r"(?:equal |equally |vertical|horizontal|small |spaced|[ ,])*"
    r"(?:(dash|mark|tick|notch)|part|step|interval|section|division|segment|space)"
)
_DIRECTED = r"temperature|°|degrees|sea level|elevation|altitude|balance|overdr|floor|below zero"


@dataclass(frozen=True)
class Scale(Checked):
    """The key lies on a line that is marked off from `low` to `high` in steps of `step`."""

    low: Fraction
    high: Fraction
    step: Fraction

    @property
    def key(self) -> Fraction:
        return self.problem.value or Fraction(0)


@dataclass(frozen=True)
class Directed(Task):
    """A rise, a fall or a gap that involves negative numbers."""

    start: Fraction
    other: Fraction
    sign: int
    """1 or -1 if `other` is a rise or a fall, and 0 if the gap up to `other` is wanted."""

    def solve(self) -> Fraction:
        return self.start + self.sign * self.other if self.sign else self.other - self.start

    def moved(self, start: Fraction, sign: int) -> Expr:
        return num(start) + self.other if sign > 0 else num(start) - self.other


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


@reader
def directed(problem: Problem) -> Iterator[Directed]:
    if problem.value is None or not problem.says(_DIRECTED) or problem.says("angle|picture|[=×]"):
        return
    values = []
    for given in givens(problem)[:6]:
        is_below = re.match(r" ?(?:\w+ )?(?:below|overdrawn)", problem.lower[given.end :])
        values.append(-abs(given.value) if is_below else given.value)
    for low, high in combinations(sorted(values), 2):
        if low < 0 and problem.says(r"differen|how (?:much|many|far)|change|distance"):
            yield Directed(problem, low, high, 0)
    for start, size in permutations(values, 2) if len(values) == 2 else ():
        for sign in 1, -1:
            task = Directed(problem, start, size, sign)
            if size > 0 and min(start, task.solve()) < 0:
                yield task
                if task.solve() == problem.value:
                    return


@mistake(
    "Takes each step on a scale to be 1 or 0.1",
    "Work out one step first: divide the gap between two labels by the number of spaces.",
    prior=0.45,
    example=(
        "[picture: A number line from 0 to 20 in 4 equal parts, with an arrow on the last mark before 20] What number is shown?",
        "15",
        "3",
    ),
)
def counts_in_ones(task: Scale) -> Iterator[Slip]:
    usual = TEN ** magnitude(task.step)
    for unit in {usual, Fraction(1)} - {task.step}:
        for variant, end in ("low", task.low), ("high", task.high):
            count = (task.key - end) / task.step
            note = f"Counts from {said(end)} in steps of {said(unit)}"
            yield Slip(end + count * unit, note=note, variant=variant + "-ones" * (unit != usual))


@mistake(
    "Counts the marks on a scale wrongly",
    "Count the spaces, not the marks, and check which way the numbers increase.",
    prior=0.3,
    example=(
        "[picture: A number line from 0 to 20 in 4 equal parts, with an arrow on the last mark before 20] What number is shown?",
        "15",
        "10",
    ),
)
def miscounts_marks(task: Scale) -> Iterator[Slip]:
    between_marks = (task.key - task.low) % task.step
    gap = between_marks or task.step
    for variant, value in ("over", task.key + gap), ("under", task.key - gap):
        yield Slip(value, note=f"Reads {said(gap)} too far along", variant=variant)
    if task.key < 0 or between_marks:
        for variant, end in ("low", task.low), ("high", task.high):
            note = f"Counts the wrong way from {said(end)}"
            yield Slip(2 * end - task.key, note=note, variant=f"backwards-{variant}")


@mistake(
    "Ignores a minus sign in a rise, fall or difference",
    "Sketch a number line. Count to zero first, then carry on beyond it.",
    prior=0.55,
    example=("It is -4°C at night and 9°C at noon. What is the difference?", "13°C", "5°C"),
)
def ignores_the_sign(task: Directed) -> Iterator[Slip]:
    if task.sign:
        if task.start < 0:
            yield Slip(calculation=task.moved(-task.start, task.sign), variant="start")
        yield Slip(-task.solve(), note="Ends on the wrong side of zero", variant="answer")
        return
    sizes = sorted((abs(task.start), abs(task.other)))
    wrong = num(sizes[1]) - sizes[0] if task.other > 0 else num(sizes[1]) + sizes[0]
    yield Slip(calculation=wrong, variant="gap")
    yield Slip(-evaluate(wrong), note="Combines the sizes and keeps the minus", variant="signed")
    yield Slip(calculation=num(task.start) - task.other, variant="backwards")


@mistake(
    "Moves the wrong way along the number line",
    "A rise moves up the number line and a fall moves down it, on either side of zero.",
    prior=0.6,
    example=("It is -4°C and the temperature rises by 9°C. What is it now?", "5°C", "-13°C"),
)
def moves_the_wrong_way(task: Directed) -> Iterator[Slip]:
    if task.sign:
        yield Slip(calculation=task.moved(task.start, -task.sign))


@mistake(
    "Miscounts when crossing zero",
    "Count the jumps, not the numbers. Zero is one of the numbers that you land on.",
    prior=0.15,
    example=("It is -4°C at night and 9°C at noon. What is the difference?", "13°C", "14°C"),
)
def miscounts_zero(task: Directed) -> Iterator[Slip]:
    end = task.solve() if task.sign else task.other
    if task.start * end < 0 and end.denominator == 1 and abs(end - task.start) < 40:
        yield Slip(task.solve() + (task.sign or 1), note="Is one over after zero", variant="over")
        yield Slip(task.solve() - (task.sign or 1), note="Is one short after zero", variant="short")
