"""Counting a number's figures, comparing its columns, and making numbers from digits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Num, magnitude, num, place_value, round_to, show
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.givens import (
    NEGATED,
    TEN,
    Checked,
    column_name,
    givens,
    said,
    whole_numbers,
)
from misstep.mistakes.topics.number.place_value import COLUMN, digits_of
from misstep.mistakes.topics.number.rounding import Accuracy, accuracies

_GAPPED = r"\d{1,9} ?□ ?\d{0,9}|□ ?\d{1,9}"


@dataclass(frozen=True)
class FigureCount(Task):
    """How many significant figures or decimal places a number is written to."""

    number: Num
    significant: bool

    @property
    def counts(self) -> dict[str, int]:
        digits = show(self.number).replace(".", "")
        figures = digits.lstrip("0") if self.number.places else digits.strip("0")
        return {
            "significant figures": len(figures),
            "decimal places": self.number.places,
            "digits": len(digits),
            "digits that are not 0": len(digits.replace("0", "")),
            "digits up to the last that is not 0": len(digits.strip("0")),
        }

    def solve(self) -> int:
        return self.counts["significant figures" if self.significant else "decimal places"]


@dataclass(frozen=True)
class RoundedTo(Checked):
    """The key names the place that a number was rounded to."""

    number: Fraction
    step: Fraction


@dataclass(frozen=True)
class NamedAccuracy(Checked):
    """The key says to how many places or figures `number` was rounded; `words` says which."""

    number: Fraction
    rounded: Fraction
    words: str


@dataclass(frozen=True)
class Exchange(Checked):
    """How many of one column's unit make a number, or make the same digit in another column."""

    key: Fraction


@dataclass(frozen=True)
class Arrangement(Checked):
    """The key is the largest or smallest number, perhaps odd or even, that some digits make."""

    digits: str
    largest: bool


@dataclass(frozen=True)
class Placed(Checked):
    """The key is one of many numbers with a certain digit in a certain column."""

    key: Num
    digit: int
    power: int


@dataclass(frozen=True)
class Divisible(Checked):
    """The key is a digit that fills the gap in `number` to make a multiple of `divisor`."""

    number: str
    divisor: int

    def completed(self, digit: int) -> int:
        return int(self.number.replace("□", str(digit)))


def swapped_digits(text: str) -> Iterator[Expr]:
    """The numbers made by swapping two digits that are side by side."""
    for at in range(min(len(text) - 1, 8)):
        swapped = text[:at] + text[at + 1] + text[at] + text[at + 2 :]
        if text[at : at + 2].isdigit() and swapped[0] != "0" and swapped != text:
            yield num(swapped)


@reader
def placed(problem: Problem) -> Iterator[Placed]:
    key = problem.expr
    named = problem.says(
        r"which (?:\w+ ){0,4}(?:has|have|does|is|shows) (?:an? |the )?(?:digit )?(\d)\b"
    )
    if (
        named
        and isinstance(key, Num)
        and problem.says(rf"place|column|value|worth|represent|\d (?:{COLUMN.pattern})")
    ):
        powers = [power for power, digit in digits_of(key).items() if digit == int(named[1])]
        if len(powers) == 1 and not problem.says(NEGATED + "|est\\b|least"):
            yield Placed(problem, key, int(named[1]), powers[0])


@reader
def divisible(problem: Problem) -> Iterator[Divisible]:
    divisor, number = problem.says(r"(?:divisible by|multiple of) (\d\d?)\b"), problem.says(_GAPPED)
    if divisor and number and problem.value in range(10) and not problem.says(NEGATED):
        task = Divisible(problem, number[0].replace(" ", ""), int(divisor[1]))
        if task.completed(int(problem.value or 0)) % task.divisor == 0:
            yield task


@reader
def figure_count(problem: Problem) -> Iterator[FigureCount]:
    asked = f"{problem.lower} {problem.key.lower()}"
    if problem.value and problem.says(r"how many (?:sig|decimal pl)|been rounded|accuracy"):
        if any(named_accuracy(problem)):
            return
        numbers = [given.expr for given in givens(problem) if isinstance(given.expr, Num)]
        if numbers and ("sig" in asked or "decimal pl" in asked):
            yield FigureCount(problem, min(numbers, key=lambda n: len(show(n))), "sig" in asked)


@reader
def rounded_to(problem: Problem) -> Iterator[RoundedTo]:
    if problem.says("round") and len(stated := givens(problem)) == 2:
        named = COLUMN.search(problem.key.lower())
        step = place_value(named[0]) if named else problem.value
        number, rounded = (given.value for given in stated)
        if step and step == TEN ** magnitude(step) and number != round_to(number, step) == rounded:
            yield RoundedTo(problem, number, step)


@reader
def named_accuracy(problem: Problem) -> Iterator[NamedAccuracy]:
    named = re.search(r"(?:decimal place|significant figure)s?", problem.key)
    if named and problem.says("round") and len(stated := givens(problem)) == 2:
        number, rounded = sorted(stated, key=lambda given: -len(said(given.value).strip("0")))
        for accuracy in accuracies(Problem(problem.key, "")):
            if round_to(number.value, accuracy.step_for(number.value)) == rounded.value:
                yield NamedAccuracy(problem, number.value, rounded.value, named[0])


@reader
def exchange(problem: Problem) -> Iterator[Exchange]:
    if not (key := problem.value) or key < 0:
        return
    if column := problem.says(rf"(?:how many|□) ({COLUMN.pattern})"):
        size = place_value(column[1])
        if size and any(given.value == key * size for given in givens(problem)):
            yield Exchange(problem, key)
    elif key == TEN ** magnitude(key) and problem.says(
        r"times.*(?:value|digit)|(?:value|digit).*times|\u0307.*multiply|multiply.*\u0307"
    ):
        yield Exchange(problem, key)


@reader
def arrangement(problem: Problem) -> Iterator[Arrangement]:
    wanted = problem.says(r"(larg|great|bigg|high)est|smallest|least|lowest")
    if problem.value and wanted and problem.says("digit|cards"):
        digits = said(problem.value)
        listed = "".join(said(given.value) for given in givens(problem)[:9])
        if len(digits) > 2 and sorted(digits) == sorted(listed) and whole_numbers(problem):
            yield Arrangement(problem, digits, bool(wanted[1]))


@mistake(
    "Counts the wrong digits",
    "Decimal places follow the point. Significant figures start at the first digit that is not 0.",
    prior=0.5,
    example=("How many significant figures does 0.0407 have?", "3", "4"),
)
def counts_wrong_digits(task: FigureCount) -> Iterator[Slip]:
    for name, count in task.counts.items():
        if count:
            yield Slip(count, note=f"Counts the {name}", variant=name.replace(" ", "-"))


@mistake(
    "Miscounts the columns between two places",
    "Each column is worth ten times the one on its right. Count how many columns you move.",
    prior=0.7,
    variants={"two-fewer": 0.6, "two-more": 0.3},
    example=("How many tens are there in 3,700?", "370", "37"),
)
def miscounts_columns(task: Exchange) -> Iterator[Slip]:
    for variant, gap in ("fewer", -1), ("more", 1), ("two-fewer", -2), ("two-more", 2):
        if (value := task.key * TEN**gap) >= 1 or task.key < 1:
            yield Slip(value, note=f"Is out by a factor of {10 ** abs(gap)}", variant=variant)


@mistake(
    "Arranges digits without regard to their place value or the condition",
    "The first digit matters most. If the number must be odd or even, settle its last digit first.",
    prior=0.55,
    variants={"first": 0.35, "last": 0.4, "middle": 0.35},
    example=("Make the largest odd number from the digits 2, 7, 5, 4.", "7425", "7542"),
)
def misarranges(task: Arrangement) -> Iterator[Slip]:
    digits = task.digits
    ordered = "".join(sorted(digits, reverse=task.largest))
    orders = {
        "sorted": (ordered, "Puts the digits in order and stops"),
        "opposite": (ordered[::-1], "Puts the digits in the opposite order"),
        "first": (digits[1] + digits[0] + digits[2:], "Swaps the first two digits"),
        "last": (digits[:-2] + digits[:-3:-1], "Swaps the last two digits"),
        "middle": (digits[0] + digits[2:0:-1] + digits[3:], "Swaps the second and third digits"),
    }
    for variant, (text, note) in orders.items():
        if text[0] != "0" and text.isdigit():
            yield Slip(num(text), note=note, variant=variant)


@mistake(
    "Finds the digit, but in the wrong column",
    "Name the columns one at a time, starting from the ones, and check where the digit is.",
    prior=0.5,
    example=("Which number has a 6 in the hundreds place?", "4,615", "4,165"),
)
def in_another_column(task: Placed) -> Iterator[Slip]:
    digits = digits_of(task.key)
    for power in sorted(digits, key=lambda power: abs(power - task.power))[1:4]:
        moved = digits | {power: task.digit, task.power: digits[power]}
        value = sum(digit * TEN**at for at, digit in moved.items())
        yield Slip(value, note=f"Has the {task.digit} in the {column_name(power)} column")


@mistake(
    "Misjudges the accuracy that a number was rounded to",
    "Round the number to that accuracy yourself, and see whether you get the same result.",
    prior=0.65,
    variants={"far": 0.5},
    example=("4,368 is rounded to give 4,400. It was rounded to the nearest what?", "100", "10"),
)
def wrong_accuracy(task: RoundedTo) -> Iterator[Slip]:
    key = task.problem.key
    for gap in 1, -1, 2, -2:
        step = task.step * TEN**gap
        if (rounded := round_to(task.number, step)) != round_to(task.number, task.step):
            name = column_name(magnitude(step))[:-1].replace("one", "whole number")
            named = COLUMN.search(key.lower())
            answer = key[: named.start()] + name + key[named.end() :] if named else step
            note = f"That would give {said(rounded)}"
            yield Slip(answer, note=note, variant="far" * (abs(gap) > 1))


@mistake(
    "Tests the missing digit for divisibility, not the whole number",
    "Put your digit in the gap, and test the whole number.",
    prior=0.45,
    example=("Which digit makes 52□ divisible by 3?", "2", "3"),
)
def tests_the_digit(task: Divisible) -> Iterator[Slip]:
    likely = sorted(range(10), key=lambda digit: (digit % task.divisor > 0, digit == 0, digit % 2))
    for digit in [d for d in likely if task.completed(d) % task.divisor][:4]:
        yield Slip(digit, note=f"Takes {task.completed(digit)} to be a multiple of {task.divisor}")


@mistake(
    "Gives one digit instead of counting all the units in a number",
    "The columns to the left count too: each of their units can be exchanged for ten smaller ones.",
    prior=0.55,
    example=("How many tens are there in 460?", "46", "6"),
)
def gives_one_digit(task: Exchange) -> Iterator[Slip]:
    if task.key > 10 and (digit := int(task.key) % 10):
        yield Slip(digit, note="Reads the digit in that column")


@mistake(
    "Miscounts places or figures, or mixes up the two",
    "Decimal places are counted from the point; significant figures from the first non-zero digit.",
    prior=0.55,
    variants={"other": 1.4, "other-next": 0.5},
    example=(
        "7.483 is rounded to 7.5. To what accuracy?",
        "1 decimal place",
        "1 significant figure",
    ),
)
def misnames_accuracy(task: NamedAccuracy) -> Iterator[Slip]:
    count, in_places = int(task.problem.value or 1), "decimal" in task.words
    for variant, n, places in (
        ("other", count, not in_places),
        ("more", count + 1, in_places),
        ("fewer", count - 1, in_places),
        ("other-next", count + 1, not in_places),
    ):
        step = TEN**-n if places else Accuracy(figures=n).step_for(task.number)
        if n and (rounded := round_to(task.number, step)) != task.rounded:
            words = ("decimal place" if places else "significant figure") + "s" * (n > 1)
            text = re.sub(r"\d+", str(n), task.problem.key.replace(task.words, words))
            yield Slip(text, None, f"That would give {said(rounded)}", variant)
