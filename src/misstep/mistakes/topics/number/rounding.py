"""Rounding to the nearest anything, to decimal places and to significant figures."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from misstep.maths import (
    Expr,
    Num,
    approximate,
    decimal,
    decimal_places,
    from_words,
    is_literal,
    magnitude,
    num,
    place_value,
    round_figures,
    round_to,
    show,
    unit_of,
)
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import (
    MONEY,
    TEN,
    givens,
    in_unit,
    said,
    shown_calculations,
)

_COUNTED = re.compile(
    r"\b(\d|one|two|three|four|five)(?:st|nd|rd|th)?[ -]?(?:(decimal|d\.? ?p\b)|sig|s\.? ?f\b)"
)
_NEAREST = re.compile(r"(?:nearest|to the(?! nearest)) [£$]?(\d*\.?\d+|[a-z]+)(?:[ -]([a-z]+))?")
_COINS = {"cent": TEN**-2, "penny": TEN**-2, "pence": TEN**-2, "dime": TEN**-1}


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Either a step to round to, or a number of significant figures."""

    step: Fraction = Fraction(1)
    figures: int = 0
    in_places: bool = False
    """The step was given as a number of decimal places."""

    def step_for(self, value: Fraction) -> Fraction:
        return TEN ** (magnitude(value) - self.figures + 1) if self.figures else self.step


def accuracies(problem: Problem) -> Iterator[Accuracy]:
    """Each accuracy that the stem names."""
    for match in _COUNTED.finditer(problem.lower):
        count = int(exact(from_words(match[1]) or num(match[1])) or 0)
        yield Accuracy(TEN**-count, in_places=True) if match[2] else Accuracy(figures=count)
    if problem.says(r"(?:greatest|highest|largest) place|(?:leading|front)[ -](?:digit|end)"):
        yield Accuracy(figures=1)
    for first, second in _NEAREST.findall(problem.lower)[:4]:
        step: Fraction | None
        if first[-1].isdigit():
            step = Fraction(first[:30])
            if second in ("p", *_COINS):
                yield Accuracy(step / 100)
        else:
            step = place_value(f"{first} {second}") or place_value(first) or _COINS.get(first)
            step = step or (Fraction(1, 2) if first == "half" else None)
            step = step or (Fraction(1) if unit_of(first) or first == "percent" else None)
        if step:
            yield Accuracy(step)


def to_step(value: Fraction, step: Fraction) -> Expr:
    """Rounded, and written with as many places as the step has."""
    return decimal(round_to(value, step), decimal_places(step) or 0)


def cut(value: Fraction, step: Fraction) -> Fraction:
    """Rounded towards zero."""
    return math.trunc(value / step) * step


@dataclass(frozen=True)
class Rounding(Task):
    expr: Expr
    accuracy: Accuracy
    truncating: bool = False

    @property
    def value(self) -> Fraction:
        return exact(self.expr) or Fraction(approximate(self.expr))

    @property
    def step(self) -> Fraction:
        return self.accuracy.step_for(self.value)

    @property
    def down(self) -> Fraction:
        return cut(self.value, self.step)

    @property
    def unit(self) -> Fraction:
        """One step away from zero."""
        return -self.step if self.value < 0 else self.step

    def solve(self) -> Fraction:
        return self.down if self.truncating else round_to(self.value, self.step)

    def parts(self) -> Iterator[Task]:
        if not is_literal(self.expr):
            yield Calculation(self.problem, self.expr)

    def finish(self, slip: Slip) -> Slip | None:
        if slip.answer is None and slip.calculation and not is_literal(self.expr):
            value = Fraction(approximate(slip.calculation))
            step = self.accuracy.step_for(value)
            note = ". ".join(filter(None, [slip.note, f"To the nearest {said(step)}"]))
            return replace(slip, answer=to_step(value, step), note=note)
        return slip

    @property
    def sure(self) -> bool:
        bare = self.problem.says(
            r"^(?:round|what is) (-?[\d.]+) (?:rounded |correct )?to (?:the nearest "
            r"(?:10+|ten|hundred|thousand|whole number|integer|tenth|hundredth)"
            r"|\d (?:decimal places?|significant figures?))[.?]?$"
        )
        return bool(bare and bare[1] == show(self.expr) and isinstance(self.problem.expr, Num))

    def slip(self, value: Fraction, step: Fraction, done: str, variant: str = "") -> Slip:
        answer = to_step(value, step)
        if self.problem.style.unit in MONEY and step == TEN**-1:
            answer = decimal(round_to(value, step), 2)
        if self.value < 0:
            done = done.replace("down", "towards zero").replace("up", "away from zero")
        return Slip(answer, note=f"{show(self.expr)} {done}", variant=variant)

    @property
    def kind(self) -> str:
        return "Rounding.figures" if self.accuracy.figures else "Rounding"


@reader
def rounding(problem: Problem) -> Iterator[Rounding]:
    if problem.value is None or not problem.says(r"round|nearest|decimal|sig|trunc|\b[ds]\.?[pf]"):
        return
    truncating = bool(problem.says("trunc"))
    unit = unit_of(problem.style.unit)
    size = unit.size if unit and unit.dimension == "number" else 1
    stated = [in_unit(given, problem.style.unit) for given in givens(problem)]
    exprs = [num(g.value / size) if size > 1 and not g.unit else g.expr for g in stated]
    for accuracy in accuracies(problem):
        if accuracy.step >= size:
            accuracy = replace(accuracy, step=accuracy.step / size)
        for expr in shown_calculations(problem) + exprs:
            task = Rounding(problem, expr, accuracy, truncating)
            if task.solve() != task.value != task.step:
                yield task


@mistake(
    "Cuts the number off instead of rounding up",
    "Look at what comes after the place you are rounding to. From halfway upwards, round up.",
    prior=0.85,
    example=("Round 4,762 to the nearest hundred.", "4,800", "4,700"),
)
def truncates(task: Rounding) -> Iterator[Slip]:
    yield task.slip(task.down, task.step, "rounded down")


@mistake(
    "Rounds up when the number should go down",
    "Check the digit after the place you need, and whether it really calls for rounding up.",
    prior=0.7,
    example=("Round 7.231 to 1 decimal place.", "7.2", "7.3"),
)
def rounds_up(task: Rounding) -> Iterator[Slip]:
    yield task.slip(task.down + task.unit, task.step, "rounded up")


@mistake(
    "Rounds to a finer accuracy than was asked for",
    "You kept too many digits. Find the place that the question names, and round there.",
    prior=0.55,
    variants={"two-places": 0.35, "down": 0.4},
    example=("Round 4,762 to the nearest hundred.", "4,800", "4,760"),
)
def too_fine(task: Rounding) -> Iterator[Slip]:
    first = TEN ** magnitude(task.step * Fraction(99, 100))
    for variant, step in ("", first), ("two-places", first / 10):
        if task.value % step or (not variant and task.value % (step * 10)):
            yield task.slip(task.value, step, f"rounded to the nearest {said(step)}", variant)
    if cut(task.value, first) != round_to(task.value, first):
        done = f"rounded down to a multiple of {said(first)}"
        yield task.slip(cut(task.value, first), first, done, "down")


@mistake(
    "Rounds to a coarser accuracy than was asked for",
    "You kept too few digits. Find the place that the question names, and round there.",
    prior=0.5,
    variants={"two-places": 0.25, "down": 0.35},
    example=("Round 4,762 to the nearest hundred.", "4,800", "5,000"),
)
def too_coarse(task: Rounding) -> Iterator[Slip]:
    first = TEN ** (magnitude(task.step) + 1)
    for variant, step in ("", first), ("two-places", first * 10):
        if round_to(task.value, step):
            yield task.slip(task.value, step, f"rounded to the nearest {said(step)}", variant)
    if 0 != cut(task.value, first) != round_to(task.value, first):
        done = f"rounded down to a multiple of {said(first)}"
        yield task.slip(cut(task.value, first), first, done, "down")


@mistake(
    "Mixes up decimal places and significant figures",
    "Decimal places are counted from the point; significant figures from the first non-zero digit.",
    prior=0.5,
    example=("Write 52.816 to 2 significant figures.", "53", "52.82"),
)
def places_for_figures(task: Rounding) -> Iterator[Slip]:
    if (count := task.accuracy.figures) and task.value.denominator > 1:
        yield task.slip(task.value, TEN**-count, f"rounded to {count} d.p.", "places")
    elif task.accuracy.in_places and (count := -magnitude(task.step)):
        step = Accuracy(figures=count).step_for(task.value)
        yield task.slip(task.value, step, f"rounded to {count} s.f.", "figures")


@mistake(
    "Counts the zeros at the front as significant",
    "Zeros at the front only hold places. Start counting at the first digit that is not zero.",
    prior=0.45,
    example=("Round 0.0462 to 2 significant figures.", "0.046", "0.0"),
)
def counts_leading_zeros(task: Rounding) -> Iterator[Slip]:
    if task.accuracy.figures and abs(task.value) < 1:
        step = TEN ** (1 - task.accuracy.figures)
        yield task.slip(task.value, step, "rounded, counting figures from the first 0")
        if step == 1:
            yield task.slip(Fraction(0), step, "cut off after the first 0", "cut")


@mistake(
    "Does not count a zero between other digits as significant",
    "After the first significant figure every digit counts, zeros included.",
    prior=0.45,
    example=("Round 30,472 to 2 significant figures.", "30,000", "30,500"),
)
def skips_inner_zeros(task: Rounding) -> Iterator[Slip]:
    digits = str(int(abs(task.value) / TEN ** (magnitude(task.value) - 9)))
    counted = [at for at, digit in enumerate(digits, 1) if digit != "0"]
    if 0 < task.accuracy.figures <= len(counted):
        value = round_figures(task.value, counted[task.accuracy.figures - 1])
        yield Slip(value, note=f"{show(task.expr)} rounded without counting its zeros")


@mistake(
    "Leaves out the zeros that hold the number's size",
    "A rounded number is about the same size as the original. Use zeros to hold the places.",
    prior=0.2,
    variants={"figures": 2.3},
    example=("Round 6,381 to 2 significant figures.", "6,400", "64"),
)
def drops_placeholders(task: Rounding) -> Iterator[Slip]:
    note = f"{show(task.expr)} rounded, without the zeros that hold places"
    if task.step > 1 and task.step == TEN ** magnitude(task.step):
        variant = "figures" if task.accuracy.figures else "nearest"
        yield Slip(task.solve() / task.step, note=note, variant=variant)
    elif task.accuracy.figures and magnitude(task.value) < -1:
        yield Slip(task.solve() / TEN ** (magnitude(task.value) + 1), note=note, variant="small")


@mistake(
    "Writes the wrong number of zeros at the end of a rounded decimal",
    "The digits that you write show the accuracy. Give exactly as many as the question asks for.",
    prior=0.55,
    variants={"padded": 0.3},
    example=("Round 2.597 to 2 decimal places.", "2.60", "2.6"),
)
def trailing_zeros(task: Rounding) -> Iterator[Slip]:
    if not (task.accuracy.figures or task.accuracy.in_places):
        return
    right, places = task.solve(), decimal_places(task.value)
    if num(right) != to_step(right, task.step):
        yield Slip(num(right), note=f"{show(to_step(right, task.step))} without its last zero")
    elif places and task.accuracy.figures:
        note = f"{show(task.expr)} rounded, with zeros in place of the digits that go"
        yield Slip(decimal(right, places), note=note, variant="padded")


@mistake(
    "Changes the rounded digit but keeps the digits after it",
    "After rounding, nothing but zeros can follow the place that you rounded to.",
    prior=0.08,
    example=("Round 4,762 to the nearest hundred.", "4,800", "4,862"),
)
def keeps_the_tail(task: Rounding) -> Iterator[Slip]:
    if task.solve() != task.down and is_literal(task.expr):
        yield Slip(calculation=task.expr + task.unit)


@mistake(
    "Moves the rounded digit one too far",
    "Choose between the two nearest options: the digit either stays as it is or goes up by one.",
    prior=0.25,
    variants={"up": 0.6},
    example=("Round 73 to the nearest ten.", "70", "60"),
)
def goes_a_step_too_far(task: Rounding) -> Iterator[Slip]:
    if task.solve() != task.down:
        yield task.slip(task.solve() + task.unit, task.step, "rounded up, then up again", "up")
    elif abs(task.down) > task.step:
        done = "rounded down by taking one from the digit"
        yield task.slip(task.down - task.unit, task.step, done, "down")


@mistake(
    "Rounds up a digit in the wrong column",
    "Only the digit in the place that you are rounding to goes up. Those before it stay the same.",
    prior=0.1,
    example=("Round 26.473 to 1 decimal place.", "26.5", "27.5"),
)
def raises_wrong_digit(task: Rounding) -> Iterator[Slip]:
    if task.solve() != task.down and abs(task.value) > 10 * task.step:
        done = "with the digit to the left raised"
        yield task.slip(task.solve() + 10 * task.unit, task.step, f"{done} as well", "both")
        yield task.slip(task.down + 10 * task.unit, task.step, f"{done} instead", "instead")


@mistake(
    "Does not carry when a 9 rounds up",
    "When a 9 rounds up it becomes 0, and the digit to its left goes up by one.",
    prior=0.3,
    example=("Round 3.97 to 1 decimal place.", "4.0", "3.10"),
)
def does_not_carry(task: Rounding) -> Iterator[Slip]:
    if task.solve() > task.down > 9 * task.step and task.down / task.step % 10 == 9:
        lost = task.down - 9 * task.step
        yield task.slip(lost, task.step, "with the 9 turned to 0 and nothing carried", "lost")
        if task.step < 1:
            digits = show(to_step(task.down, task.step))[:-1]
            yield Slip(num(f"{digits}10"), note=f"{show(task.expr)} with the 9 turned to 10")


@mistake(
    "Mixes up tenths with tens, or hundredths with hundreds",
    "Places that end in -ths are after the decimal point; tens and hundreds are before it.",
    prior=0.35,
    example=("Round 348.261 to the nearest tenth.", "348.3", "350"),
)
def mirrors_the_place(task: Rounding) -> Iterator[Slip]:
    step = 1 / task.step
    is_named = task.problem.says(r"\b(?:ten|hundred|thousand)(?:th)?s?\b")
    if (
        is_named
        and decimal_places(step) is not None
        and 0 != round_to(task.value, step) != task.value
    ):
        yield task.slip(task.value, step, f"rounded to the nearest {said(step)}")


@mistake(
    "Moves the decimal point instead of rounding",
    "Rounding keeps a number about the same size. The decimal point stays where it is.",
    prior=0.12,
    example=("Round 5.678 to 2 decimal places.", "5.68", "567.8"),
)
def moves_the_point(task: Rounding) -> Iterator[Slip]:
    if task.accuracy.in_places and is_literal(task.expr):
        yield Slip(calculation=task.expr * (1 / task.step))


@mistake(
    "Will not round a number to zero",
    "Zero can be the answer. Which multiple of the rounding unit is the number nearest to?",
    prior=0.5,
    variants={"cut": 0.6},
    example=("Round 0.037 to the nearest whole number.", "0", "0.04"),
)
def avoids_zero(task: Rounding) -> Iterator[Slip]:
    if not task.solve():
        step = TEN ** magnitude(task.value)
        yield task.slip(task.value, step, "rounded at its first digit that is not 0")
        yield task.slip(
            cut(task.value, step), step, "cut off after its first digit that is not 0", "cut"
        )
