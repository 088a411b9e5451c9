"""Stories that cross zero: temperatures, depths and bank balances."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product

from misstep.maths import Expr, Op, evaluate, num
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.calculation import value_of
from misstep.mistakes.givens import givens, said, shown_calculations
from misstep.mistakes.wording import cased_like

_SETTING = (
    r"temperature|°[cf]|degrees|sea level|surface|elevation|altitude|balance|account|overdr|floor"
    r"|below zero|yards|points|submarine|diver|\blift\b|elevator"
)
_WAYS = {"rose": "fell", "rise": "fall", "rises": "falls", "up": "down", "increase": "decrease"}
_WAYS |= {"increased": "decreased", "warmer": "colder", "higher": "lower"}
_WAYS |= {down: up for up, down in _WAYS.items()}
_WAY = re.compile(rf"(?i)\b(?:{'|'.join(_WAYS)})\b")
_BELOW = re.compile(r" ?(?:\w+ )?(?:below|overdrawn|under)")


@dataclass(frozen=True)
class Movement(Task):
    """Rises and falls from a starting point."""

    start: Fraction
    sizes: tuple[Expr, ...]
    signs: tuple[int, ...]

    def ending(self, start: Fraction, signs: Sequence[int]) -> Expr:
        end = num(start)
        for size, sign in zip(self.sizes, signs, strict=False):
            end = end + size if sign > 0 else end - size
        return end

    def solve(self) -> Fraction:
        return evaluate(self.ending(self.start, self.signs))


@dataclass(frozen=True)
class Gap(Task):
    low: Fraction
    high: Fraction

    def solve(self) -> Fraction:
        return self.high - self.low


@dataclass(frozen=True)
class Change(Gap):
    """The key gives the direction in words, as in "It fell by 7°C"."""

    way: re.Match[str]

    def finish(self, slip: Slip) -> Slip | None:
        return slip if isinstance(slip.answer, str) or (value_of(slip) or 0) > 0 else None


@reader
def directed(problem: Problem) -> Iterator[Task]:
    if problem.value is None or not problem.says(_SETTING) or problem.says("angle|picture|="):
        return
    values = [
        -abs(given.value) if _BELOW.match(problem.lower, given.end) else given.value
        for given in givens(problem)
        if given.value or given.unit
    ]
    if len(values) < 2 or min(*values, problem.value) >= 0 or shown_calculations(problem):
        return
    tasks: list[Task] = []
    if problem.says(r"differen|how (?:much|many|far)|change|distance"):
        tasks += [Gap(problem, a, b) for a, b in combinations(sorted(values), 2) if a < 0]
    if len(values) <= 4:
        tasks += _movements(problem, values)
    if way := _WAY.search(problem.key):
        tasks = [Change(problem, min(a, b), max(a, b), way) for a, b in combinations(values, 2)]
    yield from [task for task in tasks if task.solve() == problem.value][:1]


def _movements(problem: Problem, values: list[Fraction]) -> Iterator[Movement]:
    first, *rest = values
    readings = [(first, tuple(num(abs(value)) for value in rest))]
    if len(rest) == 1:
        readings.append((rest[0], (num(abs(first)),)))
    if len(rest) == 2:
        readings.append((first, (num(abs(rest[0])) * rest[1],)))
    if first > 0 and problem.says(r"los[te]|ow(?:es|ed)|f[ae]ll|drop|descend|dive"):
        readings.append((-first, readings[0][1]))
    for start, sizes in readings:
        for signs in product((1, -1), repeat=len(sizes)):
            yield Movement(problem, start, sizes, signs)


@mistake(
    "Ignores a minus sign in a rise or a fall",
    "Sketch a number line. Mark where you start, and see which side of zero you end on.",
    prior=0.55,
    variants={"all": 0.6},
    example=("It is -4°C and the temperature rises by 9°C. What is it now?", "5°C", "13°C"),
)
def ignores_the_sign(task: Movement) -> Iterator[Slip]:
    if task.start < 0:
        yield Slip(calculation=task.ending(-task.start, task.signs), variant="start")
    yield Slip(-task.solve(), note="Ends on the wrong side of zero", variant="end")
    if len(task.signs) > 1:
        yield Slip(calculation=task.ending(abs(task.start), [1] * len(task.signs)), variant="all")


@mistake(
    "Moves the wrong way along the number line",
    "A rise moves up the number line and a fall moves down it, on either side of zero.",
    prior=0.55,
    example=("It is -4°C and the temperature rises by 9°C. What is it now?", "5°C", "-13°C"),
)
def moves_the_wrong_way(task: Movement) -> Iterator[Slip]:
    yield Slip(calculation=task.ending(task.start, [-sign for sign in task.signs]))
    for at in range(len(task.signs)) if len(task.signs) > 1 else ():
        signs = [-sign if index == at else sign for index, sign in enumerate(task.signs)]
        yield Slip(calculation=task.ending(task.start, signs), variant="one")


@mistake(
    "Leaves out part of a series of rises and falls",
    "Start from the first value, and make every one of the changes in turn.",
    prior=0.3,
    example=(
        "It is 2°C. It gets 3°C colder each hour for 4 hours. What is it now?",
        "-10°C",
        "-1°C",
    ),
)
def misses_a_move(task: Movement) -> Iterator[Slip]:
    if len(task.signs) > 1:
        yield Slip(calculation=task.ending(task.start, task.signs[:-1]))
    elif isinstance(size := task.sizes[0], Op) and size.op == "*":
        once = replace(task, sizes=size.args[:1])
        yield Slip(calculation=once.ending(task.start, task.signs), variant="once")
        yield Slip(calculation=task.ending(Fraction(0), task.signs), variant="change")


@mistake(
    "Mishandles the signs in finding a difference",
    "A difference is the distance along the number line. Count to zero first if you need to.",
    prior=0.7,
    variants={"signed": 0.65, "backwards": 0.75},
    example=("It is -4°C at night and 9°C at noon. What is the difference?", "13°C", "5°C"),
)
def gap_between_sizes(task: Gap) -> Iterator[Slip]:
    small, large = sorted((abs(task.low), abs(task.high)))
    wrong = num(large) - small if task.high > 0 else num(large) + small
    yield Slip(calculation=wrong)
    yield Slip(-evaluate(wrong), note="Combines the sizes and keeps the minus", variant="signed")
    yield Slip(calculation=num(task.low) - task.high, variant="backwards")


@mistake(
    "Miscounts when crossing zero",
    "Count the jumps, not the numbers. Zero is one of the numbers that you land on.",
    prior=0.15,
    example=("It is -4°C at night and 9°C at noon. What is the difference?", "13°C", "14°C"),
)
def miscounts_zero(task: Gap) -> Iterator[Slip]:
    if task.high > 0 and task.solve() in range(40):
        yield Slip(task.solve() + 1, note="Counts both ends", variant="over")
        yield Slip(task.solve() - 1, note="Skips zero", variant="short")


@mistake(
    "Mixes up a rise and a fall",
    "Mark both numbers on a number line, and see which way you move from the first to the second.",
    prior=0.75,
    example=(
        "The temperature goes from 3°C to -5°C. What happens?",
        "It falls 8°C",
        "It rises 8°C",
    ),
)
def wrong_way(task: Change) -> Iterator[Slip]:
    word = task.way[0]
    for variant, size in ("", task.solve()), ("sizes", abs(task.low + task.high)):
        text = task.problem.style.fill(num(size)).replace(
            word, cased_like(word, _WAYS[word.lower()])
        )
        yield Slip(text, None, f"Finds a change of {said(size)} the other way", variant)
