"""Changing between units."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Num, Op, Quantity, Several, convert, evaluate, num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.convert import Convert

_MISREMEMBERED = {
    2: (4, 8),
    3: (12, 10),
    4: (2, 8),
    7: (5, 10),
    8: (16, 4),
    10: (100, 1000),
    12: (10, 3),
    16: (12, 10, 8),
    24: (12, 60, 10),
    52: (48, 12),
    60: (100, 30, 10),
    100: (10, 1000),
    365: (366, 360, 364),
    366: (365, 364),
    1000: (100, 10, 10000),
    1760: (1000, 5280),
    2000: (1000, 200),
    5280: (1760, 1000),
}
_PLACES = ("", "second", "third")


def _power(task: Convert) -> int:
    """2 or 3, between two square units or two cubic ones."""
    powers = {unit.partition("^")[2] for unit in (task.source, task.to)}
    return int(powers.pop()) if powers in ({"2"}, {"3"}) else 1


@mistake(
    "Uses the wrong conversion factor",
    "Check how many of the smaller unit make one of the larger.",
    id="unit_conversions.wrong_factor",
    prior=0.7,
    variants={"second": 0.7, "third": 0.35, "power": 0.45, "whole": 0.6},
    example=("Convert 7 kg to grams.", "700 g"),
)
def wrong_factor(task: Convert) -> Iterator[Slip]:
    big, small = task.names
    fact = f"1 {big} is {show(num(task.whole_factor))} {small}."
    for at, step in enumerate(task.steps):
        usual = _MISREMEMBERED.get(int(step)) if step.denominator == 1 else None
        others = [*map(Fraction, usual)] if usual else [step / 10, step * 10]
        for place, other in zip(_PLACES, others, strict=False):
            steps = (*task.steps[:at], other, *task.steps[at + 1 :])
            is_idle = len(task.steps) > 1 and (step == 60 or place)
            slip = task.believing(steps, "power" if _power(task) > 1 or is_idle else place)
            yield replace(slip, feedback=fact)
    if len(task.steps) > 1:
        yield replace(task.believing((Fraction(100),), "whole"), feedback=fact)


@mistake(
    "Converts in the wrong direction",
    "It takes more of a smaller unit, so multiply. It takes fewer of a larger one, so divide.",
    id="unit_conversions.wrong_direction",
    prior=0.55,
    variants={"second": 0.4, "unlikely": 0.3},
    example=("Convert 700 cm to metres.", "70000 m"),
)
def wrong_direction(task: Convert) -> Iterator[Slip]:
    if task.alone is not None and not task.mixed:
        wrong = task.using(task.steps, backwards=True)
        is_unlikely = 10**9 % evaluate(wrong).denominator or (
            task.whole_factor not in (10, 100, 1000) and not 1 <= evaluate(wrong) < 2000
        )
        yield Slip(None, wrong, variant="unlikely" * bool(is_unlikely))


@mistake(
    "Leaves out a step of a conversion",
    "Go through each unit in between, one step at a time.",
    id="unit_conversions.misses_a_step",
    prior=0.62,
    variants={"second": 0.8},
    example=("How many seconds are there in 3 hours?", "180 seconds"),
)
def misses_a_step(task: Convert) -> Iterator[Slip]:
    for at in range(len(task.steps)) if len(task.steps) > 1 else ():
        yield task.believing(task.steps[:at] + task.steps[at + 1 :], "second" * (at > 0))


@mistake(
    "Converts an area or a volume with the factor for another dimension",
    "Each length is converted, so the factor is squared for an area and cubed for a volume.",
    id="unit_conversions.ignores_the_power",
    prior=0.8,
    variants={"second": 0.85},
    example=("Convert 6 m^2 to cm^2.", "600 cm^2"),
)
def ignores_the_power(task: Convert) -> Iterator[Slip]:
    if (power := _power(task)) > 1:
        ratio = convert(1, task.source.partition("^")[0], task.to.partition("^")[0])
        length = max(ratio, 1 / ratio)
        yield task.believing((length,))
        yield task.believing((length ** (5 - power),), "second")


@mistake(
    "Does not convert between the units",
    "The units are different sizes, so the number has to change.",
    id="unit_conversions.does_not_convert",
    prior=0.2,
    variants={"sum": 1.5},
    example=("A 3 m plank has 1 cm cut off. How many cm are left?", "2 cm"),
)
def does_not_convert(task: Convert) -> Iterator[Slip]:
    if not task.mixed and task.alone is None and not task.multiplies:
        yield Slip(
            None, task.using(task.steps) * task.whole_factor, f"Stops at {task.names[1]}", "sum"
        )
    if not task.mixed:
        is_sum = not isinstance(task.alone, Num)
        yield Slip(None, task.using(()), "Keeps the numbers as they are", "sum" * is_sum)


@mistake(
    "Adds or subtracts the conversion factor",
    "Every one of the larger unit holds that many of the smaller, so multiply or divide by it.",
    id="unit_conversions.adds_the_factor",
    prior=0.2,
    example=("How many inches are in 5 feet?", "17 inches"),
)
def adds_the_factor(task: Convert) -> Iterator[Slip]:
    if (amount := task.alone) and task.whole_factor < 60 and task.whole_factor != 10:
        yield Slip(
            None, amount + task.whole_factor if task.multiplies else amount - task.whole_factor
        )


@mistake(
    "Converts one amount and leaves out the rest",
    "Convert each amount, and then use all of them.",
    id="mixed_units.leaves_out_an_amount",
    prior=0.45,
    variants={"one": 0.6, "second": 0.8},
    example=("Write 2 hours and 35 minutes in minutes.", "120 minutes"),
)
def leaves_out_an_amount(task: Convert) -> Iterator[Slip]:
    if task.taken:
        if not task.mixed and (len(task.amounts) > 1 or len(task.taken) > 1):
            longer = task.amounts if len(task.amounts) > 1 else task.taken
            yield Slip(
                None,
                replace(task, amounts=longer, taken=()).using(task.steps),
                "Stops after converting",
            )
    elif task.alone is None:
        for at in (len(task.amounts) - 1, 0):
            rest = replace(task, amounts=task.amounts[:at] + task.amounts[at + 1 :])
            if done := rest.solution:
                yield Slip(
                    None,
                    done.calculation,
                    f"Leaves out {show(task.amounts[at])}",
                    "second" * (not at),
                )
    elif task.multiplies and (value := evaluate(task.alone)) > 1:
        if value.denominator > 1:
            yield Slip(None, num(value // 1) * task.whole_factor, "Converts the whole number only")
        else:
            yield Slip(task.whole_factor, note=f"Converts just 1 {task.names[0]}", variant="one")


@mistake(
    "Reads the digits after the point as a number of the smaller unit",
    "A decimal point separates wholes from tenths and hundredths, and not one unit from another.",
    id="mixed_units.point_separates_units",
    prior=0.55,
    variants={"second": 0.7},
    example=("Convert 2.3 hours to minutes.", "150 minutes"),
)
def point_separates_units(task: Convert) -> Iterator[Slip]:
    factor, first = task.whole_factor, task.amounts[0].expr
    if task.multiplies and isinstance(first, Num) and first.places and task.alone:
        whole, digits = show(first).split(".")
        for place, part in zip(
            _PLACES,
            dict.fromkeys((digits.ljust(2 if factor == 60 else 0, "0"), digits)),
            strict=False,
        ):
            if factor != 10 ** len(part):
                note = f"Reads {show(first)} as {whole} and {int(part)}"
                yield Slip(None, num(whole) * factor + int(part), note, place)
    elif not task.multiplies and not task.mixed and not task.taken and task.solution:
        total = evaluate(task.using(task.steps)) * factor
        wholes, rest = divmod(total, factor)
        if wholes and rest and total.denominator == 1 and rest < 1000:
            yield Slip(
                Fraction(f"{wholes}.{rest}"),
                note=f"Writes {wholes} and {rest} over as {wholes}.{rest}",
            )
    elif task.mixed and factor == 60 and not task.taken:
        wholes, digits_left = divmod(int(evaluate(task.using(task.steps)) * 100 / 60), 100)
        if digits_left:
            note = f"Reads {wholes}.{digits_left:02} as {wholes} and {digits_left}"
            yield Slip(_both(task, Fraction(wholes), Fraction(digits_left)), note=note)


def _both(task: Convert, big: Fraction, small: Fraction) -> Several:
    return Several((Quantity(num(big), task.mixed), Quantity(num(small), task.to)), "+")


@mistake(
    "Does not exchange correctly between the two units",
    "Carry or exchange one of the larger unit for the right number of the smaller.",
    id="mixed_units.regroups_wrongly",
    prior=0.55,
    variants={"second": 0.7},
    example=("Subtract 2 ft 9 in. from 6 ft 4 in.", "4 ft 5 in"),
)
def regroups_wrongly(task: Convert) -> Iterator[Slip]:
    if not task.mixed or any(
        a.unit not in (task.mixed, task.to) for a in task.amounts + task.taken
    ):
        return
    signed = [(a, 1) for a in task.amounts] + [(a, -1) for a in task.taken]
    big, small = (
        sum((evaluate(a.expr) * sign for a, sign in signed if a.unit == unit), Fraction(0))
        for unit in (task.mixed, task.to)
    )
    factor = convert(1, task.mixed, task.to)
    if small < 0 < big:
        yield Slip(
            _both(task, big, -small), note="Takes the smaller number from the larger in each unit"
        )
        yield Slip(
            _both(task, big, small % factor),
            note="Exchanges but takes nothing off",
            variant="second",
        )
    elif big and factor < small < 2 * factor:
        yield Slip(_both(task, big, small - factor), note="Loses what should be carried")


@mistake(
    "Adds measurements that should be subtracted, or the other way round",
    "Decide whether the question wants a total or a difference before you convert.",
    id="mixed_units.adds_for_difference",
    prior=0.35,
    example=("A 3 m plank has 40 cm cut off. How many cm are left?", "340 cm"),
)
def adds_for_difference(task: Convert) -> Iterator[Slip]:
    if task.taken:
        yield Slip(
            None, replace(task, amounts=task.amounts + task.taken, taken=()).using(task.steps)
        )
    elif len(task.amounts) == 4:
        yield Slip(
            None, replace(task, amounts=task.amounts[:2], taken=task.amounts[2:]).using(task.steps)
        )


@mistake(
    "Reads a fraction's denominator as a number of the smaller unit",
    "Find that fraction of the number of small units in one large unit.",
    id="mixed_units.fraction_as_digits",
    prior=0.45,
    example=("How many minutes is 1/5 of an hour?", "5 minutes"),
)
def fraction_as_digits(task: Convert) -> Iterator[Slip]:
    match task.alone:
        case Op("/", (top, bottom)) if top == num(1):
            yield Slip(bottom, note=f"Reads 1/{show(bottom)} as {show(bottom)}")
            if task.multiplies and task.whole_factor in (100, 1000) and evaluate(bottom) < 10:
                wrong = num(evaluate(bottom) / 10) * task.whole_factor
                yield Slip(None, wrong, f"Reads 1/{show(bottom)} as 0.{show(bottom)}", "tenths")


mistake(
    "unit_conversions.adds_at_a_rate",
    "converted_at_rate -> c + b - a",
    misconception="Adds the same amount to both measures, in place of multiplying them",
    feedback="The measures are in proportion, so both are multiplied by the same number.",
    prior=0.6,
    example=("5 miles is about 8 km. How many km is 35 miles?", "38 km"),
)
mistake(
    "unit_conversions.rate_backwards",
    "converted_at_rate -> c ÷ b*a | c*b | c ÷ a",
    misconception="Uses a conversion rate the wrong way round, or only half of it",
    feedback="Find how many times the first measure has grown, and scale the second by that.",
    prior=0.55,
    variants={"2": 0.6, "3": 0.6},
    example=("5 miles is about 8 km. How many km is 40 miles?", "25 km"),
)
