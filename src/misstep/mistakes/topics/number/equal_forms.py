"""Recurring decimals, and recognising one number in several forms."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import (
    Expr,
    Num,
    decimal_places,
    evaluate,
    fraction,
    lowest_terms,
    num,
    percent,
    show,
)
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import (
    NEGATED,
    TEN,
    Checked,
    givens,
    shown_calculations,
    top_and_bottom,
)
from misstep.mistakes.topics.number.forms import Conversion, ToFraction, form_of
from misstep.mistakes.topics.number.rounding import cut


@dataclass(frozen=True)
class OddOneOut(Checked):
    """The key is the one option that does not equal `source`."""

    source: Expr


@dataclass(frozen=True)
class Ending(Checked):
    """The key is one of many fractions whose decimals recur, or one of many whose decimals end."""

    recurs: bool


@dataclass(frozen=True)
class SeveralForms(Checked):
    """The key gives the fraction `top`/`bottom` as both a decimal and a percentage."""

    top: int
    bottom: int

    def slip(self, decimal: Fraction, share: Fraction, variant: str) -> Slip:
        forms = {"decimal": num(decimal), "percentage": percent(share * 100)}
        numbers = [forms.get(form_of(number), number) for number in self.problem.style.numbers]
        note = f"Writes {self.top}/{self.bottom} as {' and '.join(map(show, forms.values()))}"
        return Slip(self.problem.style.fill(*numbers), None, note, variant)


@reader
def several_forms(problem: Problem) -> Iterator[SeveralForms]:
    numbers = problem.style.numbers
    if {"decimal", "percentage"} <= set(map(form_of, numbers)) and not problem.says(NEGATED):
        for number in *numbers, *(given.expr for given in givens(problem)):
            written = top_and_bottom(number)
            if written and all(evaluate(form) == evaluate(number) for form in numbers):
                yield SeveralForms(problem, *written)
                return


@reader
def odd_one_out(problem: Problem) -> Iterator[OddOneOut]:
    is_asked = problem.says(r"not (?:equivalent|equal|the same|another way)")
    if problem.value and is_asked and not problem.says(r"(?:which|these|following) fraction"):
        stated = givens(problem)
        if (
            len(stated) == 1
            and problem.value != stated[0].value > 0
            and not shown_calculations(problem)
        ):
            yield OddOneOut(problem, stated[0].expr)


@reader
def ending(problem: Problem) -> Iterator[Ending]:
    is_asked = problem.says("which.*(?:recurring|repeating|terminating)") and not givens(problem)
    if is_asked and problem.value and top_and_bottom(problem.expr):
        yield Ending(problem, decimal_places(problem.value) is None)


@mistake(
    "Does not recognise a number in another form",
    "Write each option as a decimal. Numbers can look different and still be equal.",
    prior=0.5,
    example=("Which of these is not equal to 3/4?", "0.34", "75%"),
)
def overlooks_an_equivalent(task: OddOneOut) -> Iterator[Slip]:
    value = evaluate(task.source)
    forms = {"lowest": lowest_terms(value)}
    if (places := decimal_places(value)) is not None:
        size = 10 ** max(places, 2)
        forms |= {"decimal": num(value), "percentage": percent(value * 100)}
        forms["hundredths"] = fraction(value * size, size)
    for variant, form in forms.items():
        if form != task.source:
            note = f"Does not see that {show(form)} = {show(task.source)}"
            yield Slip(form, note=note, variant=variant)


@mistake(
    "Gets one of a number's three forms wrong",
    "Divide the top by the bottom for the decimal. Multiply that by 100 for the percentage.",
    prior=0.55,
    example=("Write 1/4 as a decimal and a percentage.", "0.25 and 25%", "0.14 and 14%"),
)
def mismatches_forms(task: SeveralForms) -> Iterator[Slip]:
    right = Fraction(task.top, task.bottom)
    for variant, digits in ("joined", f"{task.top}{task.bottom}"), ("denominator", task.bottom):
        if (wrong := Fraction(f"0.{digits}")) != right:
            yield task.slip(wrong, wrong, variant)
    yield task.slip(right, right * 10 if right < TEN**-1 else right / 10, "percentage")


@mistake(
    "Misjudges which fractions give recurring decimals",
    "Simplify first. The decimal ends only if the denominator has no prime factors but 2 and 5.",
    prior=0.35,
    example=("Which fraction is a recurring decimal?", "2/9", "3/8"),
)
def misjudges_ending(task: Ending) -> Iterator[Slip]:
    ends, recur = ((3, 8), (3, 6), (7, 20), (3, 5)), ((1, 6), (2, 3), (4, 15), (5, 12))
    for top, bottom in ends if task.recurs else recur:
        note = f"Judges {top}/{bottom} by its look, not by the primes in its denominator"
        yield Slip(fraction(top, bottom), note=note)


@mistake(
    "Mixes up recurring and terminating decimals",
    "Check exactly which digits repeat for ever. One repeating digit gives ninths, and two 99ths.",
    prior=0.5,
    variants={
        "ends-simplified": 0.4,
        "extra": 0.3,
        "extra-simplified": 0.2,
        "tens-simplified": 0.3,
    },
    example=("Write 0.\u0034\u0307 as a fraction.", "4/9", "4/10"),
)
def misreads_recurring(task: Conversion) -> Iterator[Slip]:
    key = task.problem.expr
    if isinstance(task, ToFraction) and isinstance(task.source, Num) and task.source.recurring:
        top, size = int(task.digits), 10 ** len(task.digits)
        bottoms = {"ends": size, "nines": size - 1, "extra": size * 10 - 1, "tens": size * 9 // 10}
        for variant, bottom in bottoms.items():
            yield from task.slips(top, bottom, f"Writes {top} over {bottom}", variant)
    elif isinstance(key, Num) and key.recurring:
        ended = cut(key.value, TEN**-key.places)
        yield Slip(Num(ended, key.places), note="Stops the decimal", variant="ends")
        digits = int(ended % 1 * 10**key.places)
        for period in {1, key.places} - {key.recurring}:
            repeat = Fraction(digits % 10**period, (10**period - 1) * 10**key.places)
            note = f"Repeats the last {period} of the digits"
            yield Slip(Num(ended + repeat, key.places, period), note=note, variant="dots")
    elif task.to != "fraction" and decimal_places(task.value) is None:
        yield task.slip(cut(task.value, TEN**-1), "Stops after the tenths", "tenths")
