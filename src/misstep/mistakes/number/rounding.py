"""Rounding to the nearest anything, to decimal places and to significant figures."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Quantity, decimal, decimal_places, magnitude, num, round_to, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.rounding import (
    TEN,
    Accuracy,
    Round,
    Rounded,
    cut,
    measured,
    size_of,
    to_step,
)


def _slip(task: Round, value: Fraction, step: Fraction, done: str, variant: str = "") -> Slip:
    answer = to_step(value, step, task.unit)
    # Another route to the right value is no mistake, however many zeros it leaves.
    answer = task.written if exact(answer) == task.result else answer
    if task.value < 0:
        done = done.replace("down", "towards zero").replace("up", "away from zero")
    note = f"{show(task.number)} {done} gives {show(answer)}"
    return Slip(measured(answer, task.unit), note=note, variant=variant)


def _at(task: Round, step: Fraction, variant: str = "") -> Slip:
    """Rounded correctly, but at another place, which is named as the question names its own."""
    other = Accuracy(step)
    if task.to.counts == "figures" and step <= abs(task.value):
        other = Accuracy(Fraction(magnitude(task.value) - magnitude(step) + 1), "figures")
    elif task.to.counts == "places" and step < 1:
        other = Accuracy(Fraction(-magnitude(step)), "places")
    if task.truncate:
        return _slip(task, cut(task.value, step), step, f"cut off at {other}", variant)
    return _slip(task, task.value, step, f"rounded to {other}", variant)


def _cut_at(task: Round, step: Fraction) -> Iterator[Slip]:
    if 0 != cut(task.value, step) != round_to(task.value, step):
        done = f"rounded down to a multiple of {show(num(step))}"
        yield _slip(task, cut(task.value, step), step, done, "down")


@mistake(
    "Cuts the number off instead of rounding up",
    "Look at what comes after the place you are rounding to. From halfway upwards, round up.",
    id="rounding.truncates",
    prior=0.85,
    example=("Round 4,762 to the nearest hundred.", "4,700"),
)
def truncates(task: Round) -> Iterator[Slip]:
    yield _slip(task, task.down, task.step, "rounded down")


@mistake(
    "Cuts the answer off instead of rounding it",
    "Your method works. Look at the next digit before you round: from 5 upwards, round up.",
    id="rounding.truncates_the_answer",
    prior=0.3,
    example=("Calculate 20 ÷ 3. Give your answer to 2 decimal places.", "6.67", "6.66"),
)
def truncates_the_answer(task: Rounded) -> Iterator[Slip]:
    right, done = task.solution, task.task.solution
    if right and done and done.calculation and task.to.unit != "%":
        answer = right.answer if isinstance(right.answer, Quantity) else None
        value, unit = size_of(done.calculation), answer.unit if answer else ""
        step = task.to.step(value, unit)
        if (answer.expr if answer else right.answer) == to_step(value, step, unit):
            short = to_step(cut(value, step), step, unit)
            yield Slip(measured(short, unit), done.calculation, f"Cut off at {task.to}")


@mistake(
    "Rounds up when the number should go down",
    "Check the digit after the place you need, and whether it really calls for rounding up.",
    id="rounding.rounds_up",
    prior=0.7,
    example=("Round 7.231 to 1 decimal place.", "7.3"),
)
def rounds_up(task: Round) -> Iterator[Slip]:
    yield _slip(task, task.down + task.outward, task.step, "rounded up")


@mistake(
    "Rounds to a finer accuracy than was asked for",
    "You kept too many digits. Find the place that the question names, and round there.",
    id="rounding.too_fine",
    prior=0.52,
    variants={"two-places": 0.35, "down": 0.4, "unchanged": 0.55},
    example=("Round 4,762 to the nearest hundred.", "4,760"),
)
def too_fine(task: Round) -> Iterator[Slip]:
    step = TEN ** magnitude(task.step * Fraction(99, 100))
    while task.value != task.result == round_to(task.value, step) and step > task.step / 10**6:
        step /= 10
    if task.value != task.result:
        yield _at(task, step, "unchanged" * (task.value % step == 0))
    if task.value % (step / 10):
        yield _at(task, step / 10, "two-places")
    yield from _cut_at(task, step)


@mistake(
    "Rounds to a coarser accuracy than was asked for",
    "You kept too few digits. Find the place that the question names, and round there.",
    id="rounding.too_coarse",
    prior=0.62,
    variants={"two-places": 0.35, "down": 0.2},
    example=("Round 4,762 to the nearest hundred.", "5,000"),
)
def too_coarse(task: Round) -> Iterator[Slip]:
    step = TEN ** (magnitude(task.step) + 1)
    for variant, size in ("", step), ("two-places", step * 10):
        if round_to(task.value, size):
            yield _at(task, size, variant)
    yield from _cut_at(task, step)


@mistake(
    "Mixes up decimal places and significant figures",
    "Decimal places are counted from the point; significant figures from the first non-zero digit.",
    id="rounding.places_for_figures",
    prior=0.66,
    variants={"figures": 0.4},
    example=("Write 52.816 to 2 significant figures.", "52.82"),
)
def places_for_figures(task: Round) -> Iterator[Slip]:
    if task.to.counts != "nearest" and task.to.size and task.value.denominator > 1:
        other = Accuracy(task.to.size, "places" if task.to.counts == "figures" else "figures")
        yield _slip(task, task.value, other.step(task.value), f"rounded to {other}", other.counts)


@mistake(
    "Counts the zeros at the front as significant",
    "Zeros at the front only hold places. Start counting at the first digit that is not zero.",
    id="rounding.counts_leading_zeros",
    prior=0.66,
    variants={"cut": 0.85},
    example=("Round 0.0462 to 2 significant figures.", "0.0"),
)
def counts_leading_zeros(task: Round) -> Iterator[Slip]:
    if task.to.counts == "figures" and abs(task.value) < 1:
        step = TEN ** (1 - int(task.to.size))
        yield _slip(task, task.value, step, "rounded, counting figures from the first 0,")
        if step == 1:
            yield _slip(task, Fraction(0), step, "cut off after the first 0", "cut")


@mistake(
    "Does not count a zero between other digits as significant",
    "After the first significant figure every digit counts, zeros included.",
    id="rounding.skips_inner_zeros",
    prior=0.55,
    example=("Round 30,472 to 2 significant figures.", "30,500"),
)
def skips_inner_zeros(task: Round) -> Iterator[Slip]:
    first = magnitude(task.value)
    digits = str(int(abs(task.value) / TEN ** (first - 9)))
    counted = [at for at, digit in enumerate(digits) if digit != "0"]
    if task.to.counts == "figures" and task.to.size <= len(counted):
        step = TEN ** (first - counted[int(task.to.size) - 1])
        yield _slip(task, task.value, step, "rounded without counting its zeros")


@mistake(
    "Leaves out the zeros that hold the number's size",
    "A rounded number is about the same size as the original. Use zeros to hold the places.",
    id="rounding.drops_placeholders",
    prior=0.2,
    variants={"figures": 3.2},
    example=("Round 6,381 to 2 significant figures.", "64"),
)
def drops_placeholders(task: Round) -> Iterator[Slip]:
    done, first = "rounded, without the zeros that hold places,", magnitude(task.value)
    if task.step > 1 and task.step == TEN ** magnitude(task.step):
        yield _slip(task, task.result / task.step, Fraction(1), done, task.to.counts)
    elif task.to.counts == "figures" and first < -1:
        shift = TEN ** (first + 1)
        yield _slip(task, task.result / shift, task.step / shift, done, "small")


@mistake(
    "Writes the wrong number of zeros at the end of a rounded decimal",
    "The digits that you write show the accuracy. Give exactly as many as the question asks for.",
    id="rounding.trailing_zeros",
    prior=0.8,
    variants={"padded": 0.2},
    example=("Round 2.597 to 2 decimal places.", "2.6"),
)
def trailing_zeros(task: Round) -> Iterator[Slip]:
    if task.to.counts == "nearest" or task.unit or task.result <= 0:
        return
    if num(task.result) != task.written:
        yield Slip(num(task.result), note=f"{show(task.written)} without its last zero")
    elif (places := decimal_places(task.value)) and task.to.counts == "figures":
        note = f"{show(task.number)} rounded, with zeros in place of the digits that go"
        yield Slip(decimal(task.result, places), note=note, variant="padded")


@mistake(
    "Moves the rounded digit one too far",
    "Choose between the two nearest options: the digit either stays as it is or goes up by one.",
    id="rounding.goes_a_step_too_far",
    prior=0.25,
    variants={"up": 0.85, "down": 0.8},
    example=("Round 73 to the nearest ten.", "60"),
)
def goes_a_step_too_far(task: Round) -> Iterator[Slip]:
    if task.result != task.down:
        yield _slip(task, task.result + task.outward, task.step, "rounded up twice", "up")
    elif abs(task.down) > task.step and not task.truncate:
        done = "rounded down by taking one from the digit"
        yield _slip(task, task.down - task.outward, task.step, done, "down")


@mistake(
    "Rounds up a digit in the wrong column",
    "Only the digit in the place that you are rounding to goes up. Those before it stay the same.",
    id="rounding.raises_wrong_digit",
    prior=0.24,
    example=("Round 26.473 to 1 decimal place.", "27.5"),
)
def raises_wrong_digit(task: Round) -> Iterator[Slip]:
    if task.result != task.down and abs(task.value) > 10 * task.step:
        done, left = "with the digit to the left raised", 10 * task.outward
        yield _slip(task, task.result + left, task.step, f"{done} as well", "both")
        yield _slip(task, task.down + left, task.step, f"{done} instead", "instead")


@mistake(
    "Rounds one digit at a time, from the right",
    "Round just once. Only the digit straight after the place that you need decides.",
    id="rounding.rounds_in_stages",
    prior=0.75,
    example=("Round 2,449 to the nearest hundred.", "2,500"),
)
def rounds_in_stages(task: Round) -> Iterator[Slip]:
    first = round_to(task.value, task.step / 10)
    if round_to(first, task.step) != task.result and not task.truncate:
        yield _slip(task, first, task.step, f"rounded to {show(num(first))}, and then again,")


@mistake(
    "Does not carry when a 9 rounds up",
    "When a 9 rounds up it becomes 0, and the digit to its left goes up by one.",
    id="rounding.does_not_carry",
    prior=0.5,
    variants={"lost": 0.4, "whole": 0.3},
    example=("Round 3.97 to 1 decimal place.", "3.10"),
)
def does_not_carry(task: Round) -> Iterator[Slip]:
    if task.result > task.down > 9 * task.step and task.down / task.step % 10 == 9:
        done = "with the 9 turned to 0 and nothing carried"
        yield _slip(task, task.down - 9 * task.step, task.step, done, "lost")
        if task.step == TEN ** magnitude(task.step):
            digits, zeros = show(to_step(task.down, task.step)), "0" * magnitude(task.step)
            wrong = num(f"{digits[: -1 - len(zeros)]}10{zeros}")
            note = f"{show(task.number)} with the 9 turned to 10 gives {show(wrong)}"
            yield Slip(measured(wrong, task.unit), None, note, "whole" * (task.step >= 1))


@mistake(
    "Mixes up tenths with tens, or hundredths with hundreds",
    "Places that end in -ths are after the decimal point; tens and hundreds are before it.",
    id="rounding.mirrors_the_place",
    prior=0.45,
    variants={"finer": 0.6},
    example=("Round 348.261 to the nearest tenth.", "350"),
)
def mirrors_the_place(task: Round) -> Iterator[Slip]:
    step = 1 / task.step
    is_place = task.to == Accuracy(TEN ** magnitude(task.step))
    if is_place and 0 != round_to(task.value, step) != task.value:
        yield _at(task, step, "finer" if step < 1 else "")


@mistake(
    "Moves the decimal point instead of rounding",
    "Rounding keeps a number about the same size. The decimal point stays where it is.",
    id="rounding.moves_the_point",
    prior=0.12,
    example=("Round 5.678 to 2 decimal places.", "567.8"),
)
def moves_the_point(task: Round) -> Iterator[Slip]:
    if task.to.counts == "places" and decimal_places(exact(task.number) or Fraction(1, 3)):
        yield Slip(measured(num(task.value / task.step), task.unit), task.number * (1 / task.step))


@mistake(
    "Will not round a number to zero",
    "Zero can be the answer. Which multiple of the rounding unit is the number nearest to?",
    id="rounding.avoids_zero",
    prior=0.55,
    variants={"cut": 0.7},
    example=("Round 0.037 to the nearest whole number.", "0.04"),
)
def avoids_zero(task: Round) -> Iterator[Slip]:
    if not task.result:
        step = TEN ** magnitude(task.value)
        yield _slip(task, task.value, step, "rounded at its first digit that is not 0")
        done = "cut off after its first digit that is not 0"
        yield _slip(task, cut(task.value, step), step, done, "cut")
