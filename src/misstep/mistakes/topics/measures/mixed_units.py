"""Measurements in two units at once, such as 2 h 15 min."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Num, num, show
from misstep.mistakes import Slip, exact, mistake
from misstep.mistakes.givens import top_and_bottom
from misstep.mistakes.topics.measures._measures import LESS_USUAL, PLACES
from misstep.mistakes.topics.measures.unit_conversions import Conversion


@mistake(
    "Converts one amount and leaves out the rest",
    "That is only part of it. Go back and use every amount in the question.",
    prior=0.4,
    example=("How many minutes are in 2 hours 35 minutes?", "155 minutes", "120 minutes"),
)
def leaves_out_an_amount(task: Conversion) -> Iterator[Slip]:
    for amounts in task.added[:1], task.added, task.taken, task.added[-1:]:
        is_converted = task.into == "both" or any(map(task.changes, amounts))
        if amounts and is_converted and not task.alone:
            yield Slip(calculation=replace(task, added=amounts, taken=()).using(task.steps))
    if (amount := task.alone) and task.into == "small" and task.factor % 100:
        if amount.value > 1 and amount.value.denominator > 1:
            yield Slip(None, num(amount.value // 1) * task.factor, "Converts the whole number only")
        elif amount.value > 1:
            yield Slip(task.factor, note=f"Converts just 1 {task.big.singular}")


@mistake(
    "Reads the digits after the point as a number of the smaller unit",
    "The digits after the point are tenths and hundredths of the larger unit, so convert them.",
    prior=0.5,
    variants=LESS_USUAL,
    example=("How many minutes are in 2.5 hours?", "150", "170"),
)
def point_separates_units(task: Conversion) -> Iterator[Slip]:
    value = exact(task.expr) or Fraction()
    if task.into == "big":
        whole, rest = divmod(value * task.factor, task.factor)
        if rest.denominator == 1 and rest and (task.factor % 100 or (whole and not task.alone)):
            note = f"Writes {whole} {task.big.symbol} {rest} {task.small.symbol} with a point"
            yield Slip(Fraction(f"{whole}.{rest}"), note=note)
    elif task.alone and isinstance(number := num(task.alone.value), Num) and 0 < number.places < 3:
        whole, digits = int(number.value), int(number.value % 1 * 10**number.places)
        readings = (digits * 10, digits) if number.places == 1 and task.factor == 60 else (digits,)
        for place, part in zip(PLACES, readings, strict=False):
            note = f"Reads {show(number)} as {whole} {task.big.symbol} {part} {task.small.symbol}"
            if task.into == "both":
                yield task.both(whole, part, note, place)
            elif whole:
                yield Slip(None, num(whole) * task.factor + part, note, place)
    elif task.into == "both" and task.factor == 60:
        whole, digits = divmod(int(value * 100 / 60), 100)
        yield task.both(whole, digits, f"Reads {whole}.{digits:02} as {whole} and {digits}")


@mistake(
    "Carries or exchanges between mixed units as if they were tens",
    "Before you carry or exchange, check how many of the smaller unit make one of the larger.",
    prior=0.5,
    variants={"second": 0.8},
    example=("Work out 5 ft 2 in - 1 ft 9 in. Use feet and inches.", "3 ft 5 in", "4 ft 7 in"),
)
def regroups_wrongly(task: Conversion) -> Iterator[Slip]:
    if task.into != "both" or task.alone:
        return
    big, small = (
        sum(a.value for a in task.added if a.unit == unit)
        - sum(a.value for a in task.taken if a.unit == unit)
        for unit in (task.big, task.small)
    )
    if small < 0:
        yield task.both(big, -small, "Takes the smaller number from the larger")
        yield task.both(big, small + task.factor, "Exchanges but takes nothing off", "second")
    elif small > task.factor and big:
        yield task.both(big, small % task.factor, "Loses what should be carried")


@mistake(
    "Adds two measurements when the question needs their difference",
    "The question asks what is left, or how much more there is, so subtract.",
    prior=0.3,
    example=("Ola cuts 35 cm off a 2 m pole. How much is left?", "165 cm", "235 cm"),
)
def adds_for_difference(task: Conversion) -> Iterator[Slip]:
    if task.taken:
        yield Slip(
            calculation=replace(task, added=task.added + task.taken, taken=()).using(task.steps)
        )


@mistake(
    "Reads a fraction's figures as the digits of a decimal",
    "A fraction of a unit means dividing it into equal parts. Find that part of the whole unit.",
    prior=0.3,
    example=("How many grams are in 1/4 of a kilogram?", "250", "400"),
)
def fraction_as_digits(task: Conversion) -> Iterator[Slip]:
    if task.into == "small" and task.alone and (parts := top_and_bottom(task.alone.expr)):
        for digits in f"{parts[0]}{parts[1]}", *[str(parts[1])] * (parts[0] == 1):
            if task.factor % 100 == 0:
                note = f"Reads {show(task.alone.expr)} as 0.{digits}"
                yield Slip(None, num(f"0.{digits}") * task.factor, note)
            else:
                yield Slip(int(digits), note=f"Reads {show(task.alone.expr)} as {digits}")
