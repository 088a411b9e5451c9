"""Working back from a rounded number: its bounds, and what it could have been."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations, product

from misstep.maths import (
    Expr,
    Op,
    Operator,
    Relation,
    convert,
    evaluate,
    magnitude,
    num,
    round_to,
    unit_of,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import (
    NEGATED,
    TEN,
    Checked,
    givens,
    in_unit,
    said,
    shown_calculations,
)
from misstep.mistakes.topics.number.rounding import Accuracy, accuracies, cut


@dataclass(frozen=True)
class Unrounding(Checked):
    """`rounded` is the result of rounding, or truncating, to a multiple of `step`."""

    rounded: Fraction
    step: Fraction
    truncated: bool

    @property
    def limits(self) -> tuple[Fraction, Fraction]:
        low = self.rounded if self.truncated else self.rounded - self.step / 2
        return low, low + self.step


@dataclass(frozen=True)
class Bounds(Unrounding):
    """The key is one or both of the limits."""

    sides: tuple[int, ...]
    """For each of the key's numbers, -1 for the lower limit or 1 for the upper."""
    short: Fraction
    """How far the key stops short of the upper limit, as a count of things must."""

    def slip(self, below: Fraction, above: Fraction, note: str, variant: str = "") -> Slip:
        ends = [self.rounded + above if side > 0 else self.rounded - below for side in self.sides]
        answer = num(ends[0]) if len(ends) == 1 else self.problem.style.fill(*map(num, ends))
        return Slip(answer, note=note, variant=variant)


@dataclass(frozen=True)
class Candidate(Unrounding):
    """The key is one of many numbers that would round to it or, if `negated`, would not."""

    negated: bool


@dataclass(frozen=True)
class Extremes(Task):
    """A bound of a calculation with two rounded numbers, each moved to one of its own bounds."""

    op: Operator
    numbers: tuple[Fraction, Fraction]
    halves: tuple[Fraction, Fraction]
    sides: tuple[int, ...]

    def using(self, sides: Sequence[int]) -> Expr:
        moved = zip(self.numbers, self.halves, sides, strict=True)
        return Op(self.op, tuple(num(number + side * half) for number, half, side in moved))

    def solve(self) -> Expr:
        return self.using(self.sides)


@reader
def extremes(problem: Problem) -> Iterator[Extremes]:
    if not problem.says(r"bound|(?:est|least|imum) (?:possible|value)"):
        return
    named = list(accuracies(problem))
    stated = [g.value for g in givens(problem) if all(g.value != a.step for a in named)]
    for a, b in permutations(stated, 2) if named and len(stated) == 2 else ():
        first, second = (named[0], named[-1]) if a == stated[0] else (named[-1], named[0])
        halves = first.step_for(a) / 2, second.step_for(b) / 2
        ops: tuple[Operator, ...] = ("+", "*", "-", "÷") if a == stated[0] else ("-", "÷")
        for op, side in product(ops, (1, -1)):
            yield Extremes(problem, op, (a, b), halves, (side, side if op in "+*" else -side))


@reader
def unrounding(problem: Problem) -> Iterator[Task]:
    if not problem.says(r"round|nearest|correct to|trunc|bound|interval|decimal pl|signif"):
        return
    keys = [exact(number) for number in problem.style.numbers[:3]]
    is_bound = problem.says(r"bound|interval|est\b(?<!nearest)|least|maxim|minim|limit|range")
    for accuracy in accuracies(problem) if 0 < len(keys) <= 2 else ():
        for given in givens(problem):
            for step in _steps(accuracy, given.value, given.unit, problem):
                scaled = in_unit(given, problem.style.unit).value
                if given.value <= 0 or scaled % step:
                    continue
                task = Unrounding(problem, scaled, step, bool(problem.says("trunc")))
                is_pair = len(keys) == 2 and not problem.says("could|might")
                if found := _bounds(task, keys) if is_bound or is_pair else _candidate(task, keys):
                    yield found
                    return


def _steps(accuracy: Accuracy, value: Fraction, unit: str, problem: Problem) -> Iterator[Fraction]:
    """The step in the key's unit."""
    step = accuracy.step_for(value)
    named = problem.says(r"nearest (?:[\d.]+ ?)?([a-z]+)")
    units = [unit_of(name) for name in (named[1] if named else "", unit, problem.style.unit)]
    source, target = units[0] or units[1], units[2] or units[1]
    if source and target and source.dimension == target.dimension:
        yield convert(step, source.symbol, target.symbol)
    yield step


def _bounds(task: Unrounding, keys: list[Fraction | None]) -> Bounds | None:
    low, high = task.limits
    for short in Fraction(0), Fraction(1), TEN**-2:
        sides = tuple({high - short: 1, low: -1}.get(key or Fraction(0), 0) for key in keys)
        if all(sides) and short < task.step / 2:
            return Bounds(task.problem, task.rounded, task.step, task.truncated, sides, short)
    return None


def _candidate(task: Unrounding, keys: list[Fraction | None]) -> Candidate | None:
    key, (low, high) = keys[-1], task.limits
    negated = bool(task.problem.says(NEGATED))
    if key is None or key == task.rounded or not task.problem.says("which|could|might"):
        return None
    if len(set(accuracies(task.problem))) > 1:
        return None
    is_near = abs(key - task.rounded) < 2 * task.step
    if is_near and (low <= key < high) != negated:
        return Candidate(task.problem, task.rounded, task.step, task.truncated, negated)
    return None


@mistake(
    "Goes the wrong distance from a rounded number to its bound",
    "A rounded number can be out by half of the rounding unit; a truncated one by a whole unit.",
    prior=0.55,
    variants={"finer": 0.6, "coarser": 0.3, "tenth": 0.4},
    example=("A mass is 70 g to the nearest 10 g. What is its lower bound?", "65 g", "60 g"),
)
def wrong_distance(task: Bounds) -> Iterator[Slip]:
    step = task.step
    gaps = {"whole": step, "finer": step / 20, "coarser": step * 5, "tenth": step / 10}
    gaps["half"] = step / 2
    for variant, gap in gaps.items():
        if gap < task.rounded:
            above = gap - task.short if variant == "coarser" else gap
            yield task.slip(gap, above, f"Goes {said(gap)} from {said(task.rounded)}", variant)


@mistake(
    "Puts a bound just beside the halfway point",
    "The bound is the halfway point itself. A whole-number count stops one short of the upper one.",
    prior=0.5,
    variants={"past": 0.6, "inside": 0.4, "nines": 0.8},
    example=("A mass is 70 g to the nearest 10 g. What is its upper bound?", "75 g", "74 g"),
)
def beside_the_bound(task: Bounds) -> Iterator[Slip]:
    low, high = task.limits
    below, above = task.rounded - low, high - task.rounded
    fine = TEN ** magnitude(task.step * Fraction(99, 100))
    fine = fine if fine < task.step / 2 else fine / 10
    fine = min(fine, Fraction(1)) if task.short or task.problem.says("whole|integer") else fine
    if task.short:
        yield task.slip(below, above, f"Includes {said(high)}", "included")
    if task.sides == (-1,):
        yield task.slip(below + fine, above, f"Goes just past {said(low)}", "past")
        yield task.slip(below - fine, above, f"Stops short of {said(low)}", "inside")
        return
    yield task.slip(below, above - fine, f"Stops short of {said(high)}", "short")
    if task.short:
        yield task.slip(below, task.step - task.short, "Stops short of the next step", "step")
    else:
        yield task.slip(below, above - fine / 10, f"Stops just short of {said(high)}", "nines")


@mistake(
    "Mixes up the lower and upper bounds, or rounding and truncating",
    "Draw a number line, and mark every value that would give the number in the question.",
    prior=0.22,
    variants={"truncated": 0.7},
    example=("A mass is 70 g to the nearest 10 g. What is its lower bound?", "65 g", "75 g"),
)
def wrong_side(task: Bounds) -> Iterator[Slip]:
    low, high = task.limits
    if len(task.sides) == 1:
        yield Slip(num(low if task.sides[0] > 0 else high), note="Gives the other bound")
    yield task.slip(Fraction(0), task.step, "Treats it as truncated", "truncated")


@mistake(
    "Uses the wrong inequality signs in an error interval",
    "The lower bound is possible, so it takes ≤. The upper bound would round up, so it takes <.",
    prior=0.6,
    variants={"closed": 0.7, "open": 0.4},
    example=(
        "x is 8 to 1 significant figure. Write its error interval.",
        "7.5 ≤ x < 8.5",
        "7.5 < x ≤ 8.5",
    ),
)
def wrong_signs(task: Bounds) -> Iterator[Slip]:
    key = task.problem.answer
    if isinstance(key, Relation) and key.signs == ("≤", "<"):
        for variant, signs in {"swapped": "<≤", "closed": "≤≤", "open": "<<"}.items():
            note = f"Uses {signs[0]} and {signs[1]}"
            yield Slip(replace(key, signs=tuple(signs)), note=note, variant=variant)


@mistake(
    "Misjudges which numbers round to a given value",
    "Find the halfway points on each side. Only the numbers between them round to this value.",
    prior=0.25,
    variants={"edge": 1.6, "far": 0.5},
    example=("Which number rounds to 600 to the nearest hundred?", "562", "650"),
)
def misjudges_candidate(task: Candidate) -> Iterator[Slip]:
    low, high = task.limits
    grain = TEN ** (magnitude(task.step) - 1)
    *others, key = task.problem.style.numbers
    while evaluate(key) % grain and grain > task.step / 10**4:
        grain /= 10
    offsets = {
        "edge": Fraction(0),
        "near": grain,
        "far": round_to(task.step * Fraction(32, 100), grain),
    }
    for variant, offset in offsets.items():
        inward = offset if task.negated else -offset
        for number in low + inward, high - inward:
            if number > 0 and (low <= number < high) == task.negated:
                note = f"Misjudges {said(number)} against {said(low)} and {said(high)}"
                yield Slip(task.problem.style.fill(*others, num(number)), None, note, variant)


@mistake(
    "Calculates with the wrong bounds",
    "Decide whether each number should be as large or as small as it can be, then calculate.",
    prior=0.55,
    variants={"second": 0.6, "after": 0.8},
    example=("a is 9 and b is 4, to the nearest integer. Find the upper bound of a - b.", "6", "5"),
)
def wrong_bounds(task: Extremes) -> Iterator[Slip]:
    first, second = task.sides
    choices = {"rounded": (0, 0), "opposite": (-first, -second), "second": (first, -second)}
    for variant, sides in choices.items():
        yield Slip(calculation=task.using(sides), variant=variant)
    yield Slip(None, task.using((0, 0)) + first * task.halves[0], "Bounds the answer", "after")


@dataclass(frozen=True)
class Neighbours(Checked):
    """The key is a pair of round numbers that a number, or a calculation, lies between."""

    value: Fraction
    low: Fraction
    high: Fraction


@reader
def neighbours(problem: Problem) -> Iterator[Neighbours]:
    is_asked = "between" in problem.lower or "between" in problem.key.lower()
    if not is_asked or len(problem.style.numbers) != 2 or problem.says("√|root|picture"):
        return
    low, high = map(exact, problem.style.numbers)
    results = [exact(expr) for expr in shown_calculations(problem)]
    for value in results or [given.value for given in givens(problem)]:
        if low and high and value and low < value < high:
            yield Neighbours(problem, value, low, high)
            return


@mistake(
    "Places a number in the wrong interval",
    "Check both ends: the number must be more than the first and less than the second.",
    prior=0.35,
    variants={"two-below": 0.4},
    example=("Between which two hundreds is 862?", "800 and 900", "700 and 800"),
)
def wrong_interval(task: Neighbours) -> Iterator[Slip]:
    width = task.high - task.low
    lows = {"below": (task.low - width, width), "above": (task.high, width)}
    lows["two-below"] = task.low - 2 * width, width
    if task.problem.says("multiples? of"):
        lows["finer"] = cut(task.value, width / 10), width / 10
    for variant, (low, size) in lows.items():
        if low >= 0 or task.low < 0:
            note = f"Places {said(task.value)} after {said(low)} and before {said(low + size)}"
            yield Slip(task.problem.style.fill(num(low), num(low + size)), None, note, variant)
