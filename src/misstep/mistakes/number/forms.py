"""Changing between fractions, decimals and percentages."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Num, Op, decimal_places, fraction, num, percent, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.notation import WriteAs, as_decimal, over
from misstep.tasks.rounding import TEN, cut

_TO_FRACTION = ("fraction", "simplest", "improper", "mixed")


def _from_fraction(task: WriteAs) -> Iterator[tuple[int, int]]:
    if task.form in ("decimal", "percentage"):
        yield from over(task.expr)


def _gives(task: WriteAs, value: Fraction | str, how: str, variant: str = "") -> Slip:
    """`value` is the number that is written down, whether or not a % sign follows it."""
    answer = percent(num(value)) if task.form == "percentage" else num(value)
    return Slip(answer, note=f"{show(task.expr)}, {how}, gives {show(answer)}", variant=variant)


def _digits(task: WriteAs) -> Num | None:
    """The figures of a decimal, or of a percentage."""
    match task.expr:
        case Op("%", (Num(_, _, 0) as number,)) | (Num(_, _, 0) as number):
            return number if task.given == "figures" else None
    return None


@mistake(
    "Writes a fraction's numbers as the digits of the answer",
    "The fraction bar means divide. Divide the top by the bottom, or scale to hundredths.",
    id="forms.copies_both_numbers",
    prior=0.65,
    variants={"point": 0.9, "point-percentage": 0.1, "long": 0.35},
    example=("Write 3/8 as a decimal.", "0.38"),
)
def copies_both_numbers(task: WriteAs) -> Iterator[Slip]:
    how, is_percent = "with its numbers side by side", task.form == "percentage"
    for top, bottom in _from_fraction(task):
        lead = "" if is_percent else "0."
        is_long = len(f"{top}{bottom}") > 3 - is_percent
        yield _gives(task, f"{lead}{top}{bottom}", how, "long" * is_long)
        variant = "point-percentage" if is_percent else "point"
        yield _gives(task, f"{top}.{bottom}", "with a point for the bar", variant)
    match task.expr:
        case Op("mixed", (whole, above, below)) if task.form == "decimal":
            yield _gives(task, f"{show(whole)}.{show(above)}{show(below)}", how)
            yield _gives(task, f"{show(whole)}.{show(above)}", "without its denominator", "point")
        case Op("mixed", parts) if is_percent:
            yield _gives(task, "".join(map(show, parts)), how)


@mistake(
    "Converts a fraction using only one of its numbers",
    "A fraction's size depends on both of its numbers. Divide the top by the bottom.",
    id="forms.uses_one_number",
    prior=0.55,
    variants={"denominator": 0.55, "numerator-shifted": 0.5, "denominator-shifted": 0.2},
    example=("Write 7/20 as a percentage.", "7%"),
)
def uses_one_number(task: WriteAs) -> Iterator[Slip]:
    for pair in _from_fraction(task):
        for name, n in zip(("numerator", "denominator"), pair, strict=True):
            how, is_percent = f"with only its {name}", task.form == "percentage"
            if n < 100:
                yield _gives(task, str(n) if is_percent else f"0.{n}", how, name)
            if n < 10:
                shifted = f"{n}0" if is_percent else f"0.0{n}"
                place = "tenths" if is_percent else "hundredths"
                yield _gives(task, shifted, f"{how}, as {place}", f"{name}-shifted")


@mistake(
    "Divides the denominator by the numerator",
    "The top is divided by the bottom. A fraction below 1 must give a decimal below 1.",
    id="forms.divides_upside_down",
    prior=0.33,
    example=("Write 2/5 as a decimal.", "2.5"),
)
def divides_upside_down(task: WriteAs) -> Iterator[Slip]:
    for top, bottom in _from_fraction(task):
        value = Fraction(bottom, top)
        if 100 % value.denominator == 0 or (task.form == "decimal" and value.denominator == 3):
            yield Slip(task.write(value), num(bottom) / top)


@mistake(
    "Scales a fraction to hundredths wrongly",
    "Find what takes the denominator to 100, and do exactly the same to the numerator.",
    id="forms.scales_wrongly",
    prior=0.17,
    variants={"whole": 1.5, "inverse": 2.5, "double": 2},
    example=("Write 7/20 as a percentage.", "14%"),
)
def scales_wrongly(task: WriteAs) -> Iterator[Slip]:
    for top, bottom in _from_fraction(task):
        factor = Fraction(100, bottom)
        wrong = {"double": Fraction(2), "inverse": 1 / factor, "whole": Fraction(int(factor))}
        for variant, times in wrong.items():
            is_open = task.form == "percentage" or bottom > 10
            if is_open and times >= 2 and times.denominator == 1 and top * times < 100:
                calculation = fraction(num(top) * times, 100)
                yield Slip(task.write(Fraction(top * times) / 100), calculation, variant=variant)
        if top < bottom < 100:
            calculation = fraction(num(top) + (100 - bottom), 100)
            answer = task.write(Fraction(top + 100 - bottom, 100))
            yield Slip(answer, calculation, f"Adds {100 - bottom} to both numbers", "added")


@mistake(
    "Puts the digits in the wrong places when converting",
    "Percent means out of 100, so the digits move exactly two places: 0.07 is 7%, and 0.7 is 70%.",
    id="forms.misplaces_digits",
    prior=0.5,
    variants={"unmoved": 1.3, "far": 0.8, "backwards": 0.2, "divided": 0.25, "apart": 0.9},
    example=("Write 0.07 as a percentage.", "70%"),
)
def misplaces_digits(task: WriteAs) -> Iterator[Slip]:
    is_to_percent = task.form == "percentage" and task.source != "percentage"
    is_from_percent = task.source == "percentage" and task.form == "decimal"
    if is_to_percent and decimal_places(task.value) is None:
        yield Slip(percent(as_decimal(task.value)), note="Writes % after the decimal")
    elif is_to_percent or (is_from_percent and decimal_places(task.value) is not None):
        given = task.value * (100 if is_from_percent else 1)
        for variant, moves in {"unmoved": 0, "": 1, "far": 3, "backwards": -2}.items():
            way = "left" if is_to_percent == (moves > 0) else "right"
            how = (
                f"with its digits moved {abs(moves)} to the {way}"
                if moves
                else "with its digits unmoved"
            )
            how = f"as {show(num(given))} {how}" if task.source == "fraction" else how
            value = given * TEN ** (moves if is_to_percent else -moves)
            yield _gives(task, value, how, "divided" if task.source == "fraction" else variant)
        if (
            is_to_percent
            and task.source == "decimal"
            and task.value > 1
            and task.value * 10 % 1 == 0 < task.value % 1
        ):
            whole, part = divmod(task.value, 1)
            yield _gives(task, 100 * whole + 10 * part, "with its tenths as hundredths", "apart")


@mistake(
    "Misplaces the decimal point in a fraction's decimal",
    "Think about the fraction's size: is it more or less than a tenth, and than a whole?",
    id="forms.misplaces_the_point",
    prior=0.22,
    variants={"exact": 2.5},
    example=("Write 7/100 as a decimal.", "0.7"),
)
def misplaces_the_point(task: WriteAs) -> Iterator[Slip]:
    if task.form == "decimal" and task.source in ("fraction", "mixed") and task.value > 0:
        whole, part = divmod(task.value, 1) if task.source == "mixed" else (0, task.value)
        variant = "exact" * show(task.expr).endswith(("/10", "/100", "/1000"))
        for way, moved in ("left", part * 10), ("right", part / 10):
            if decimal_places(moved) is not None and not (whole and moved >= 1):
                yield _gives(task, whole + moved, f"with digits one place too far {way}", variant)


@mistake(
    "Drops a zero or a digit when converting",
    "Every digit keeps its order when you convert, including a zero between other digits.",
    id="forms.drops_a_digit",
    prior=0.3,
    variants={"zero": 2},
    example=("Write 0.305 as a percentage.", "35%"),
)
def drops_a_digit(task: WriteAs) -> Iterator[Slip]:
    if task.form == "percentage" and (number := _digits(task)) and number.places > 2:
        whole, _, part = show(number).partition(".")
        if "0" in part.strip("0"):
            value = Fraction(f"{whole}.{part.replace('0', '')}") * 100
            yield _gives(task, value, "without its inner zero", "zero")
            yield _gives(task, value / 10, "without its inner zero, moved one place")
        if int(task.value * 100):
            yield _gives(task, Fraction(int(task.value * 100)), "without its last digits", "cut")


def _fractions(task: WriteAs, top: Fraction, bottom: int, how: str, variant: str) -> Iterator[Slip]:
    """As it first comes out, and then cancelled, whichever looks more like the right answer."""
    raw: Expr = fraction(top, bottom)
    note, answer = f"{show(task.expr)} {how} is {show(raw)}", task.write(top / bottom)
    if top.denominator == 1 and answer != raw and (task.form != "simplest" or top > bottom):
        yield Slip(raw, note=note, variant=f"{variant}-raw")
    if isinstance(answer, Op):
        variant += "~improper" * (top > bottom and task.value < 1 and answer != raw)
        yield Slip(answer, note=note + f" = {show(answer)}" * (answer != raw), variant=variant)


@mistake(
    "Writes the digits over the wrong power of ten",
    "Percent is out of 100. For a decimal, the last digit's column gives the denominator.",
    id="forms.wrong_denominator",
    prior=0.55,
    variants={"small-raw": 0.7, "large": 0.6, "large-raw": 0.5, "none": 0.9, "none-raw": 0.3},
    example=("Write 0.07 as a fraction.", "7/10"),
)
def wrong_denominator(task: WriteAs) -> Iterator[Slip]:
    if task.form in _TO_FRACTION and (number := _digits(task)):
        top = number.value * 10**number.places
        right = number.places + 2 * (task.source == "percentage")
        for variant, power in {"small": right - 1, "large": right + 1, "none": right - 2}.items():
            if power > 0:
                yield from _fractions(task, top, 10**power, f"over {10**power}", variant)


@mistake(
    "Uses the digits of a decimal or percentage as a fraction's numbers",
    "Write it as tenths, hundredths or thousandths first, and then simplify.",
    id="forms.digits_as_fraction",
    prior=0.6,
    variants={"split": 0.85},
    example=("Write 0.8 as a fraction.", "1/8"),
)
def digits_as_fraction(task: WriteAs) -> Iterator[Slip]:
    number = task.expr if isinstance(task.expr, Num) else _digits(task)
    if task.form in _TO_FRACTION and number and task.given == "figures":
        whole, _, part = show(num(cut(number.value, TEN**-number.places))).partition(".")
        figures, ways = (part or whole).lstrip("0"), {}
        if figures and int(figures) > 1:
            ways[""] = (
                Op("mixed", (num(whole), num(1), num(figures)))
                if part and int(whole)
                else fraction(1, int(figures))
            )
        pair = (whole, part) if part and int(whole) else (figures[:1], figures[1:])
        if pair[1] and int(pair[1]) > 1 and len(pair[1]) <= 2:
            ways["split"] = fraction(int(pair[0]), int(pair[1]))
        for variant, answer in ways.items():
            note = f"The digits of {show(task.expr)} are copied into {show(answer)}"
            yield Slip(answer, note=note, variant=variant)


@mistake(
    "Mixes up recurring and terminating decimals",
    "Multiply by a power of ten and subtract, so that the recurring digits cancel.",
    id="equal_forms.misreads_recurring",
    prior=0.7,
    variants={
        "ends": 0.8,
        "nines-raw": 0.6,
        "extra": 0.35,
        "extra-raw": 0.3,
        "zero": 0.8,
        "zero-raw": 0.8,
    },
    example=(r"Write \( 0.\dot{4} \) as a fraction.", "4/10"),
)
def misreads_recurring(task: WriteAs) -> Iterator[Slip]:
    if isinstance(task.expr, Num) and task.expr.recurring and task.form in _TO_FRACTION:
        size = 10**task.expr.places
        top = Fraction(int(task.value * size))
        yield from _fractions(task, top, size, "as if it ended", "ends")
        yield from _fractions(task, top, size - 1, "with a 9 for every digit", "nines")
        yield from _fractions(task, top, max(size - size // 10, 90), "with a 0 for a 9", "zero")
        yield from _fractions(task, top, 10 * size - 1, "with a 9 too many", "extra")


@mistake(
    "Repeats the wrong digits of a recurring decimal",
    "The dots mark the first and the last digit of the block that repeats.",
    id="equal_forms.repeats_other_digits",
    prior=0.7,
    variants={"ends": 0.7, "first": 0.7, "converted": 0.7},
    example=("Write 0.2777... in dot notation.", r"\( 0.2\dot{7} \)", r"\( 0.\dot{2}\dot{7} \)"),
)
def repeats_other_digits(task: WriteAs) -> Iterator[Slip]:
    right = task.solution.answer if task.form == "decimal" and task.solution else None
    if not isinstance(right, Num) or not right.recurring:
        return
    ended = cut(right.value, step := TEN**-right.places)
    yield Slip(num(ended), note="Stops after the first block", variant="ends")
    blocks = [(ended, step, n) for n in range(1, right.places + 1)]
    blocks += [(cut(ended, Fraction(1, 10)), Fraction(1, 10), 1)] * (right.places > 1)
    for start, last, length in blocks:
        block = start / last % 10**length
        variant = "converted" if task.source != "recurring" else "first" * (last != step)
        answer = as_decimal(start + block * last / (10**length - 1))
        yield Slip(answer, note=f"Repeats {int(block):0{length}} for ever", variant=variant)


@mistake(
    "Does not simplify the fraction fully",
    "Keep dividing the top and the bottom by a common factor, until they share none.",
    id="forms.not_simplified",
    prior=0.7,
    variants={"unchanged": 0.45, "other": 0.7, "first": 1.1},
    example=("Write 36% as a fraction in its simplest form.", "18/50"),
)
def not_simplified(task: WriteAs) -> Iterator[Slip]:
    if task.form != "simplest" or task.value <= 0:
        return
    size = 10 ** max(decimal_places(task.value) or 0, 2 * (task.source == "percentage"))
    top, bottom = next(over(task.expr), (int(task.value * size), size))
    common = bottom // task.value.denominator
    if common > 1 and Fraction(top, bottom) == task.value:
        start = fraction(top, bottom)
        factors = [n for n in range(2, min(common, 13)) if common % n == 0]
        for index, by in enumerate(factors[:1] + factors[1:3][-1:]):
            note = f"Divides both numbers of {show(start)} by {by}, and stops"
            yield Slip(fraction(top // by, bottom // by), note=note, variant="other" * index)
        yield Slip(
            start,
            note=f"Stops at {show(start)}",
            variant="unchanged" if start == task.expr else "first",
        )
