"""Converting between fractions, decimals and percentages."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from misstep.maths import (
    Expr,
    Num,
    Op,
    decimal_places,
    fraction,
    lowest_terms,
    mixed,
    num,
    round_to,
    show,
)
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, TEN, Checked, givens, is_percent, said
from misstep.mistakes.topics.number.rounding import cut


def form_of(expr: Expr | None) -> str:
    match expr:
        case Op("%"):
            return "percentage"
        case Op("/" | "mixed"):
            return "fraction"
        case Num():
            return "decimal"
    return ""


@dataclass(frozen=True)
class Conversion(Checked):
    source: Expr
    value: Fraction
    to: str

    def slip(self, value: Fraction, note: str, variant: str = "") -> Slip:
        """A wrong value, as the decimal or percentage that is asked for."""
        is_bare = self.to == "percentage" and not is_percent(self.problem.expr)
        return Slip(value * 100 if is_bare else value, note=note, variant=variant)

    def digits_as(self, text: str, variant: str) -> Slip:
        """The digits, read as the answer: 0.45 as a decimal, 45 as a percentage."""
        value = Fraction(text) / (100 if self.to == "percentage" else 1)
        slip = self.slip(value, f"Makes {text} from the digits of {show(self.source)}", variant)
        return replace(slip, answer=num(text)) if self.to == "decimal" else slip

    @property
    def kind(self) -> str:
        return f"Conversion.{form_of(self.source)}.{self.to}"


@dataclass(frozen=True)
class FromFraction(Conversion):
    whole: int
    top: int
    bottom: int


@dataclass(frozen=True)
class ToFraction(Conversion):
    """`whole` and `digits` are those before and after the point, or those of the percentage."""

    whole: int
    digits: str

    def slips(self, top: int, bottom: int, note: str, variant: str) -> Iterator[Slip]:
        """The fraction as it stands, and cancelled."""
        if top and bottom > 1:
            forms = {"": (top, bottom), "-simplified": Fraction(top, bottom).as_integer_ratio()}
            for suffix, (a, b) in forms.items():
                if not suffix or b not in (1, bottom):
                    answer = mixed(self.whole, a, b) if self.whole else fraction(a, b)
                    yield Slip(answer, note=note, variant=variant + suffix)


@dataclass(frozen=True)
class Shift(Conversion):
    """Between a decimal and a percentage."""


@reader
def conversion(problem: Problem) -> Iterator[Conversion]:
    to, key = form_of(problem.expr), problem.value
    if not key or not to or len(stated := givens(problem)) > 3 or problem.says(NEGATED):
        return
    if to == "decimal" and problem.says(r"(?:as|to|what) (?:a )?per ?cent|□ ?%"):
        to, key = "percentage", key / 100
    for given in stated:
        start = form_of(given.expr)
        rounded = start == "fraction" and to != "fraction" and _is_rounded(given.value, problem)
        if start in ("", to) or not (given.value == key or rounded) or given.value <= 0:
            continue
        if start == "fraction" and isinstance(given.expr, Op):
            *whole, top, bottom = (int(exact(part) or 0) for part in given.expr.args)
            yield FromFraction(problem, given.expr, given.value, to, sum(whole), top, bottom)
        elif to == "fraction":
            text = "".join(c for c in show(given.expr) if c in "0123456789.")
            whole_text, _, digits = text.partition(".")
            if start == "percentage":
                whole_text, digits = "0", text.replace(".", "")
                if key > 1 and isinstance(problem.expr, Op) and problem.expr.op == "mixed":
                    whole_text, _, digits = said(key).partition(".")
            if digits and "/" not in show(given.expr):
                yield ToFraction(problem, given.expr, given.value, to, int(whole_text), digits)
        else:
            yield Shift(problem, given.expr, given.value, to)


def _is_rounded(value: Fraction, problem: Problem) -> bool:
    places = decimal_places(problem.value or 0) or 0
    is_long = (decimal_places(value) or 99) > places > 1
    return is_long and round_to(value, TEN**-places) == problem.value


@mistake(
    "Writes a fraction's numbers as the digits of the answer",
    "A fraction bar means divide. Divide the top by the bottom, or scale to hundredths.",
    prior=0.6,
    variants={"reversed": 0.15, "point-percentage": 0.2, "long": 0.4, "point-decimal": 0.75},
    example=("Write 3/8 as a decimal.", "0.375", "0.38"),
)
def copies_both_numbers(task: FromFraction) -> Iterator[Slip]:
    whole, top, bottom = task.whole, task.top, task.bottom
    if task.to == "percentage":
        yield task.digits_as(f"{whole or ''}{top}{bottom}", "joined" if bottom < 10 else "long")
    else:
        yield task.digits_as(f"{whole}.{top}{bottom}", "joined" if bottom % 10 else "long")
    if task.to == "percentage" and not task.problem.says("per ?cent|%"):
        note = f"Makes a decimal from the digits of {show(task.source)}"
        yield Slip(num(f"{whole}.{top}{bottom}"), None, note, "as-decimal")
        yield Slip(num(f"{top}.{bottom}"), None, note, "as-decimal")
    if not whole:
        yield task.digits_as(f"{top}.{bottom}", f"point-{task.to}")
        if task.to == "decimal":
            yield task.digits_as(f"{bottom}.{top}", "reversed")


@mistake(
    "Converts a fraction using only one of its numbers",
    "The top and the bottom both matter. Scale the fraction so that it is out of 10 or 100.",
    prior=0.5,
    variants={"denominator": 0.5, "numerator-shifted": 0.35, "denominator-shifted": 0.3},
    example=("Write 7/20 as a percentage.", "35%", "7%"),
)
def uses_one_number(task: FromFraction) -> Iterator[Slip]:
    for name, number in ("numerator", task.top), ("denominator", task.bottom):
        for over in (10, 100) if number < 10 else (10 ** len(str(number)),):
            is_usual = (over == 100) == (task.to == "percentage") or number >= 10
            note = f"Treats {show(task.source)} as {number} out of {over}"
            if name == "numerator" or number % 10 or task.to == "percentage":
                variant = name if is_usual else f"{name}-shifted"
                yield task.slip(task.whole + Fraction(number, over), note, variant)


@mistake(
    "Divides the denominator by the numerator",
    "A fraction means the top divided by the bottom, in that order.",
    prior=0.2,
    example=("Write 2/5 as a decimal.", "0.4", "2.5"),
)
def divides_upside_down(task: FromFraction) -> Iterator[Slip]:
    if not task.whole:
        yield task.slip(1 / task.value, f"Works out {task.bottom} ÷ {task.top}")


@mistake(
    "Scales a fraction to hundredths wrongly",
    "Find what turns the bottom into 100, and multiply or divide the top by that same number.",
    prior=0.15,
    variants={"whole": 2.5},
    example=("Write 7/20 as a percentage.", "35%", "28%"),
)
def scales_wrongly(task: FromFraction) -> Iterator[Slip]:
    scales = {"two": 2, "four": 4, "five": 5} if task.bottom >= 20 else {"bottom": task.bottom}
    for variant, scale in scales.items():
        if task.top * scale < 100:
            note = f"Multiplies {task.top} by {scale} to get hundredths"
            yield task.slip(task.whole + Fraction(task.top * scale, 100), note, variant)
    if task.top > 1:
        note = f"Converts 1/{task.bottom} and stops"
        yield task.slip(task.whole + Fraction(1, task.bottom), note, "unit")
    if task.value > 1:
        yield task.slip(task.value % 1, "Leaves out the whole number", "whole")


@mistake(
    "Puts the digits in the wrong places when converting",
    "Per cent means hundredths: 1% is 0.01, 10% is 0.1 and 100% is 1.",
    prior=0.42,
    variants={"unmoved": 1.5},
    example=("Write 0.07 as a percentage.", "7%", "70%"),
)
def misplaces_digits(task: Conversion) -> Iterator[Slip]:
    if task.to == "fraction":
        return
    unmoved = -2 if task.to == "percentage" else 2 if is_percent(task.source) else 0
    for power in -2, -1, 1, 2:
        if power == unmoved:
            note = f"Writes {said(task.value * 100 if power > 0 else task.value)} without moving it"
            yield task.slip(task.value * TEN**power, note, "unmoved")
        elif abs(power) == 1:
            note = f"Puts the digits one place too far {'left' if power > 0 else 'right'}"
            yield task.slip(task.value * TEN**power, note, "left" if power > 0 else "right")


@mistake(
    "Drops a zero or a digit when converting",
    "Every digit keeps its order when you multiply or divide by 100, zeros included.",
    prior=0.25,
    example=("Write 0.305 as a percentage.", "30.5%", "35%"),
)
def drops_a_digit(task: Shift) -> Iterator[Slip]:
    digits = said(task.value).replace(".", "").strip("0")
    if "0" in digits:
        kept = digits.replace("0", "")
        yield task.slip(Fraction(f"0.{kept}"), f"Leaves out the 0 in {show(task.source)}", "zero")
    if task.value > 1:
        yield task.slip(task.value % 1, "Leaves out the whole number", "whole")
    elif (task.value * 100).denominator > 1 and task.value > TEN**-2:
        yield task.slip(cut(task.value, TEN**-2), "Keeps only whole hundredths", "cut")


@mistake(
    "Writes the digits over the wrong power of ten",
    "The last digit's place gives the denominator, and a percentage is always out of 100.",
    prior=0.38,
    variants={"large-simplified": 0.4, "small-simplified": 0.8},
    example=("Write 0.07 as a fraction.", "7/100", "7/10"),
)
def wrong_denominator(task: ToFraction) -> Iterator[Slip]:
    top = int(task.digits)
    right = top / (task.value - task.whole)
    for bottom in 10, 100, 1000, 10000:
        if bottom != right and (Fraction(1, 10) <= bottom / right <= 10 or bottom == 10):
            variant = "small" if bottom < right else "large"
            yield from task.slips(top, bottom, f"Writes {top} over {bottom}", variant)


@mistake(
    "Uses the digits of a decimal or percentage as a fraction's numbers",
    "Say the number as tenths or hundredths first, then write that as a fraction and simplify.",
    prior=0.45,
    variants={"whole": 0.3},
    example=("Write 0.8 as a fraction.", "4/5", "1/8"),
)
def digits_as_fraction(task: ToFraction) -> Iterator[Slip]:
    note = f"Builds a fraction from the digits of {show(task.source)}"
    yield from task.slips(1, int(task.digits), note, "unit")
    if len(task.digits) == 2 and "0" not in task.digits:
        yield Slip(fraction(*map(int, task.digits)), note=note, variant="split")
    if point := re.fullmatch(r"([1-9]\d*)\.(\d+)%", show(task.source)):
        yield Slip(fraction(int(point[1]), int(point[2])), note=note, variant="point")
    if task.whole:
        yield Slip(fraction(task.whole, int(task.digits)), note=note, variant="point")
        yield Slip(
            lowest_terms(task.value % 1), note="Leaves out the whole number", variant="whole"
        )


@mistake(
    "Does not simplify the fraction fully",
    "Divide the top and the bottom by their highest common factor.",
    prior=0.5,
    example=("Write 36% as a fraction in its simplest form.", "9/25", "18/50"),
)
def not_simplified(task: ToFraction) -> Iterator[Slip]:
    top = int(task.digits)
    bottom = top / (task.value - task.whole)
    if task.problem.says("simpl|lowest") and bottom.denominator == 1:
        common = math.gcd(top, int(bottom))
        for factor in (n for n in (1, 2, 5) if common > n and common % n == 0):
            note = f"Writes {top}/{bottom}" + f", divides by {factor}" * (factor > 1) + " and stops"
            yield next(
                task.slips(top // factor, int(bottom) // factor, note, "partly" * (factor > 1))
            )
