"""Place value: what a digit is worth, which digit is where, and partitioning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add

from misstep.maths import (
    Expr,
    Num,
    Op,
    Quantity,
    fraction,
    from_words,
    magnitude,
    num,
    place_value,
    show,
    walk,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import (
    ORDINALS,
    TEN,
    Checked,
    column_name,
    givens,
    top_and_bottom,
)
from misstep.mistakes.rules import last_resort
from misstep.mistakes.topics.number.rounding import accuracies

COLUMN = re.compile(
    r"\b(?:(?:ten|hundred)[ -])?(?:million|thousand)(?:th)?s?\b|\b(?:ten|hundred)(?:th)?s?\b"
    r"|\bones\b|\bunits?\b"
)
_COUNTED = re.compile(rf"\b(\d{{1,9}}|[a-z]+) '?({COLUMN.pattern}|one\b)")
_APPARATUS = r"\brods?\b|base[ -](?:ten|10)|dienes|abacus|place[ -]value (?:count|chart|grid|tab)"


def digits_of(number: Num) -> dict[int, int]:
    """Each written digit by its power of ten, from the left."""
    digits = [int(character) for character in show(number) if character.isdigit()]
    return {len(digits) - number.places - at: digit for at, digit in enumerate(digits, 1)}


def _written_numbers(problem: Problem) -> list[Num]:
    found = [g.expr for g in givens(problem) if isinstance(g.expr, Num) and not g.expr.recurring]
    return [number for number in found if len(show(number)) > 1]


@dataclass(frozen=True)
class DigitValue(Checked):
    """The key says what a digit is worth, or names its column."""

    digit: int
    power: int

    def slip(self, power: int, variant: str) -> Slip:
        note = f"Reads the {self.digit} as {column_name(power)}"
        key = self.problem.key
        is_worth = self.problem.value == self.digit * TEN**self.power
        if is_worth and not _named_column(key, plural=True):
            if power < 0 and top_and_bottom(self.problem.expr):
                return Slip(fraction(self.digit, 10**-power), note=note, variant=variant)
            return Slip(num(self.digit * TEN**power), note=note, variant=variant)
        old = list(COLUMN.finditer(key.lower()))[-1]
        name = column_name(power) if old[0].endswith("s") else column_name(power)[:-1]
        name = name.capitalize() if key[old.start()].isupper() else name
        return Slip(key[: old.start()] + name + key[old.end() :], note=note, variant=variant)


def _named_column(text: str, plural: bool = False) -> Fraction | None:
    names = [name for name in COLUMN.findall(text.lower()) if name.endswith("s") or not plural]
    return place_value(names[-1]) if names else None


@dataclass(frozen=True)
class WhichDigit(Task):
    number: Num
    power: int
    figure: int = 0
    """Which significant figure it is, if that is what was asked."""

    def solve(self) -> int | None:
        return digits_of(self.number).get(self.power)

    def slip(self, power: int, variant: str) -> Iterator[Slip]:
        if (digit := digits_of(self.number).get(power)) is not None:
            yield Slip(digit, note=f"Gives the {column_name(power)} digit", variant=variant)


@dataclass(frozen=True)
class Partition(Checked):
    """A number and its parts, each a count and a power of ten. One of the two is the key."""

    pieces: tuple[tuple[int, int], ...]
    expanding: bool

    def slip(self, pieces: list[tuple[int, int]], note: str, variant: str = "") -> Slip:
        terms = [num(count * TEN**power) for count, power in pieces]
        if not self.expanding:
            return Slip(None, reduce(add, terms), note, variant)
        if len(self.problem.style.numbers) == len(terms):
            return Slip(self.problem.style.fill(*terms), note=note, variant=variant)
        pairs = [number for count, power in pieces for number in (num(count), num(TEN**power))]
        return Slip(self.problem.style.fill(*pairs), note=note, variant=variant)


@dataclass(frozen=True)
class Modelled(Partition):
    """The parts are shown by blocks or counters."""


@reader
def digit(problem: Problem) -> Iterator[Task]:
    if not problem.says(r"digit|value of|place|worth|represent|column|signif|stand for"):
        return
    column = _named_column(problem.key)
    singles = {given.value for given in givens(problem) if given.value < 10}
    for number in _written_numbers(problem)[:3]:
        for power, figure in digits_of(number).items():
            is_named = figure in singles or problem.says("underlin|bold|highlight|circled")
            worth = problem.value == figure * TEN**power and not problem.says(r"[+×÷=]|\d - ")
            if figure and is_named and (worth or column == TEN**power):
                yield DigitValue(problem, figure, power)
                return
        if problem.says(r"significant (?:fig|dig)") and not problem.says("round|correct to"):
            for nth, name in enumerate(ORDINALS, 1):
                if problem.says(rf"{name}|\b{nth}[a-z]"):
                    yield WhichDigit(problem, number, magnitude(number.value) - nth + 1, nth)
        elif problem.says(r"(?:which|what) digit.*(?:decide|look|tell|determine)"):
            for accuracy in accuracies(problem):
                yield WhichDigit(problem, number, magnitude(accuracy.step_for(number.value)) - 1)
        elif (size := _named_column(problem.lower)) and not problem.says("round|[+×÷=]"):
            yield WhichDigit(problem, number, magnitude(size))


@last_resort
def digit_in_working(problem: Problem) -> Iterator[DigitValue]:
    """A digit that is marked in a written method, and belongs to none of the given numbers."""
    if problem.expr and problem.says(r"digit\b[^.?]{0,20}(?:represent|worth|stand for)"):
        for figure, power in _pieces(problem.expr)[:1]:
            if problem.value == figure * TEN**power:
                yield DigitValue(problem, figure, power)


def _pieces(expr: Expr) -> list[tuple[int, int]]:
    """The terms of a sum such as 300 + 4 or 3 × 100 + 4 × 1, if each is one digit's worth."""
    if isinstance(expr, Op) and expr.op == "+":
        left, right = map(_pieces, expr.args)
        return left + right if left and right else []
    is_term = all(node.op not in ("+", "-") for _, node in walk(expr) if isinstance(node, Op))
    value = exact(expr) if is_term else None
    if not value or (count := value / TEN ** magnitude(value)) not in range(1, 10):
        return []
    return [(int(count), magnitude(value))]


def _counted(problem: Problem) -> list[tuple[int, int]]:
    """The parts in "3 hundreds, four tens and 1 one"."""
    pieces = []
    for count, name in _COUNTED.findall(problem.lower):
        value = int(count) if count.isdigit() else exact(from_words(count) or num(0))
        if value and (size := place_value(name)) and (count.isdigit() or name.endswith("s")):
            pieces.append((int(value), magnitude(size)))
    return pieces[:9]


@reader
def missing_part(problem: Problem) -> Iterator[DigitValue]:
    """The part that is missing from 5634 = 5000 + □ + 30 + 4."""
    if problem.expr and problem.says(r"\+ □|□ \+") and problem.says(r"\+.*\+"):
        for number in _written_numbers(problem):
            for count, power in _pieces(problem.expr):
                if digits_of(number).get(power) == count and number.value > count * TEN**power:
                    yield DigitValue(problem, count, power)


@reader
def partition(problem: Problem) -> Iterator[Partition]:
    if problem.value is None:
        return
    counted = _counted(problem)
    options = [(counted, False)]
    sums = [f.answer.expr for f in problem.maths if isinstance(f.answer, Quantity)]
    options += [(_pieces(expr), False) for expr in sums[:4] if isinstance(expr, Op)]
    if problem.expr and any(given.value == problem.value for given in givens(problem)):
        options = [(_pieces(problem.expr), True)]
    for pieces, expanding in options:
        is_whole = sum(count * TEN**power for count, power in pieces) == problem.value
        is_regrouped = len(pieces) == 1 and counted and pieces[0][0] > 9 and not expanding
        if is_whole and (len({power for _, power in pieces}) == len(pieces) > 1 or is_regrouped):
            yield Partition(problem, tuple(pieces), expanding)


@reader
def modelled(problem: Problem) -> Iterator[Partition]:
    """A number that is shown with blocks or counters."""
    if not isinstance(key := problem.expr, Num) or not problem.says(_APPARATUS):
        return
    is_changed = problem.says(r"\badd|remov|\bmove|more|less|multipl|\bdivide")
    if problem.says(r"(?:what|which) (?:\w+ ){0,2}(?:number|decimal)") and not is_changed:
        pieces = tuple((count, power) for power, count in digits_of(key).items() if count)
        if 1 < len(pieces) < 8:
            yield Modelled(problem, pieces, False)


@mistake(
    "Writes the digits in the order that they are seen, not by their value",
    "Sort the pieces by size first. The largest pieces give the first digit.",
    prior=0.5,
    variants={"reversed": 1.3},
    example=("Which number do 2 flats, 7 rods and 5 cubes make?", "275", "572"),
)
def misorders_pieces(task: Modelled) -> Iterator[Slip]:
    counts, powers = map(list, zip(*task.pieces, strict=True))
    orders = {"reversed": counts[::-1], "last": [*counts[:-2], *counts[:-3:-1]]}
    orders |= {"first": [counts[1], counts[0], *counts[2:]], "rotated": [*counts[1:], counts[0]]}
    for variant, order in orders.items():
        yield task.slip(list(zip(order, powers, strict=True)), "Mixes up the pieces", variant)


@mistake(
    "Miscounts the place value columns",
    "Name the columns one at a time, starting from the ones, until you reach the digit.",
    prior=0.75,
    variants={"two": 0.55, "two-out": 0.2},
    example=("What is the value of the 7 in 27,315?", "7,000", "700"),
)
def wrong_column(task: DigitValue) -> Iterator[Slip]:
    outward = -1 if task.power < 0 else 1
    for variant, gap in ("inward", -1), ("outward", 1), ("two", -2), ("two-out", 2):
        power = task.power + gap * outward
        if power * outward > 0 or (gap == -1 and task.power > 0):
            yield task.slip(power, variant)


@mistake(
    "Gives a digit's face value instead of its place value",
    "What a digit is worth depends on its column. Only in the ones column is it worth itself.",
    prior=0.55,
    example=("What is the value of the 7 in 27,315?", "7,000", "7"),
)
def face_value(task: DigitValue) -> Iterator[Slip]:
    yield task.slip(0, "")


@mistake(
    "Mixes up the columns on the two sides of the decimal point",
    "Tenths and hundredths are to the right of the point. Tens and hundreds are to the left.",
    prior=0.45,
    example=("What is the value of the 6 in 4.263?", "6 hundredths", "6 hundreds"),
)
def mirrored_column(task: DigitValue) -> Iterator[Slip]:
    if task.problem.says(r"\d\.\d"):
        yield task.slip(-task.power, "")
        if task.power < -1:
            yield task.slip(-task.power - 1, "shifted")


@mistake(
    "Picks the digit from the wrong place",
    "Label each digit with its place, and check where the counting should start.",
    prior=0.7,
    variants={"far": 0.5},
    example=("Which digit is in the hundreds place of 58,346?", "3", "4"),
)
def wrong_digit(task: WhichDigit) -> Iterator[Slip]:
    yield from task.slip(task.power + 1, "left")
    yield from task.slip(task.power - 1, "right")
    yield from task.slip(-(task.figure or task.power), "mirrored")
    if task.figure:
        yield from task.slip(task.figure - 1, "from-point")
        yield from task.slip(task.figure - 1 - task.number.places, "from-end")
    for power in task.power + 2, task.power - 2:
        yield from task.slip(power, "far")


@mistake(
    "Ignores the zeros that hold empty places",
    "Put each digit in its own column, and use a zero for any column that is empty.",
    prior=0.65,
    example=("Which number is 4,000 + 30 + 2?", "4,032", "432"),
)
def closes_the_gaps(task: Partition) -> Iterator[Slip]:
    pieces = sorted(task.pieces, key=lambda piece: -piece[1])
    if len(pieces) > 1:
        first, last = pieces[0][1], pieces[-1][1]
        # Whole numbers close up to the ones. Decimals take only as many places as they need.
        lowest = min(max(last, first - len(pieces) + 1), 0)
        closed = [(count, lowest + len(pieces) - at) for at, (count, _) in enumerate(pieces, 1)]
        yield task.slip(closed, "Closes up the empty places")
        packed = [(count, first - at) for at, (count, _) in enumerate(pieces)]
        yield task.slip(packed, "Puts the digits side by side from the left", "left")


@mistake(
    "Gives a digit the value of a neighbouring column",
    "Write the number in a place value chart, and check the column of each digit.",
    prior=0.4,
    variants={"all-up": 0.4, "all-down": 0.5},
    example=("Write 5,307 in expanded form.", "5,000 + 300 + 7", "5,000 + 30 + 7"),
)
def shifts_a_digit(task: Partition) -> Iterator[Slip]:
    used = {power for _, power in task.pieces}
    for at, (count, power) in enumerate(task.pieces):
        for moved in sorted({power - 1, power + 1} - used):
            if moved >= 0 or min(used) < 0:
                pieces = [*task.pieces[:at], (count, moved), *task.pieces[at + 1 :]]
                note = f"Reads the {count} as {column_name(moved)}"
                yield task.slip(pieces, note, "up" if moved > power else "down")
    for variant, gap in ("all-up", 1), ("all-down", -1):
        if min(used) + gap >= 0 or min(used) < 0:
            pieces = [(count, power + gap) for count, power in task.pieces]
            yield task.slip(pieces, "Moves every digit one column", variant)


@mistake(
    "Writes the parts of a number side by side",
    "The parts are added together. Each column holds one digit, so regroup ten or more.",
    prior=0.5,
    variants={"in-full": 0.5, "added": 0.4, "digits": 0.5},
    example=("What number is 3 hundreds, 14 tens and 2 ones?", "442", "3142"),
)
def strings_parts_together(task: Partition) -> Iterator[Slip]:
    counts = [count for count, _ in task.pieces]
    if task.expanding:
        yield task.slip([(count, 0) for count in counts], "Uses the digits alone", "digits")
    elif len(counts) > 1 and all(power >= 0 for _, power in task.pieces):
        yield Slip(int("".join(map(str, counts))), note="Writes the counts in the order given")
        whole = "".join(str(count * 10**power) for count, power in task.pieces)
        if len(whole) < 10:
            yield Slip(int(whole), note="Writes each part in full", variant="in-full")
        yield Slip(calculation=reduce(add, map(num, counts)), variant="added")
