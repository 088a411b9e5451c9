"""Choosing a unit, and judging how large something is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import (
    Num,
    Quantity,
    Relation,
    Unit,
    Words,
    convert,
    evaluate,
    num,
    plain,
    unit_of,
)
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.measures._measures import DENIED, key_amounts
from misstep.mistakes.wording import cased_like, edited

_FAMILIES = (
    ("mm", "cm", "m", "km"),
    ("mg", "g", "kg", "t"),
    ("ml", "l", "cl"),
    ("in", "ft", "yd", "mi"),
    ("oz", "lb", "ton"),
    ("cup", "pt", "qt", "gal"),
    ("s", "min", "h", "day"),
)
_KINDS = {
    "perimeter|length|height|distance": ("cm", "m", "km", "mm"),
    "area": ("cm^2", "m^2", "mm^2", "km^2"),
    "volume|capacity": ("cm^3", "l", "m^3", "ml"),
    "mass|weigh": ("g", "kg", "mg", "t"),
}
_MONTHS = "jan|feb|march|april|may|june|july|aug|sept|oct|nov|dec"
_INVERSES = {"multiply": "divide", "divide": "multiply", "×": "÷", "÷": "×"}
_INVERSES |= {r"\times": r"\div", r"\div": r"\times"}
_SENSIBLE = r"best|most (?:appropriate|suitable|sensible|likely|reasonable)|estimate|about how|= "
_SENSIBLE += r"|(?:could be|measure) the \w+ (?:of (?:an?|your)|between) "


@dataclass(frozen=True)
class UnitChoice(Checked):
    """The key is a unit, or an estimate in one. `asked` is `size`, `kind` or `odd` (one out)."""

    unit: Unit
    asked: str

    @property
    def kind(self) -> str:
        return f"UnitChoice.{self.asked}"

    def choosing(self, symbol: str, variant: str = "") -> Iterator[Slip]:
        key, unit = self.problem.answer, unit_of(symbol)
        if unit is None or unit == self.unit:
            return
        note = f"Chooses {unit.plural}"
        if isinstance(key, Quantity):
            yield Slip(Quantity(key.expr, symbol), None, note, variant)
        elif isinstance(key, Words) and re.search("[a-z]{3}", key.text):
            name = unit.plural if re.search(r"s\b|feet", key.text) else unit.singular
            name = (
                name.replace("tre", "ter") if "tre" not in key.text + self.problem.lower else name
            )
            yield Slip(name.capitalize() if key.text[0].isupper() else name, None, note, variant)
        else:
            base, _, power = symbol.partition("^")
            latex = rf"\( \mathrm{{{base}}}{f'^{{{power}}}' * bool(power)} \)"
            is_raised = re.search("[²³]", self.problem.key)
            typed = symbol.replace("^2", "²").replace("^3", "³") if is_raised else symbol
            yield Slip(latex if "\\" in self.problem.key else typed, None, note, variant)


class Instruction(Checked):
    """The key says what to multiply or divide by to change between two metric units."""


class Equivalence(Checked):
    """The key says that two measurements are equal, as in 1 m = 100 cm."""


class Month(Checked):
    """The key is the number of days in a month."""


@reader
def unit_choice(problem: Problem) -> Iterator[UnitChoice]:
    key = problem.answer
    if isinstance(key, Words) and (unit := unit_of(key.text.rstrip("."))):
        if problem.says(DENIED):
            yield UnitChoice(problem, unit, "odd")
        else:
            yield UnitChoice(problem, unit, "size" if problem.says(_SENSIBLE) else "kind")
    elif problem.says(_SENSIBLE) and not problem.says(rf"\d|\[picture|{DENIED}"):
        for amount in key_amounts(problem)[:1] if isinstance(key, Quantity) else ():
            if amount.unit.dimension != "angle":
                yield UnitChoice(problem, amount.unit, "size")


@reader
def instruction(problem: Problem) -> Iterator[Instruction]:
    if problem.value not in (10, 100, 1000) or not problem.says("conver|chang"):
        return
    is_metric = problem.says(r"met[er]|gram|lit[er]|\b[ckm]m\b")
    if is_metric and re.match(r"(?i)\W*?(?:multiply|divide|×|÷)", plain(problem.key)):
        yield Instruction(problem)


@reader
def equivalence(problem: Problem) -> Iterator[Equivalence]:
    match problem.answer:
        case Relation((Num(a), Num(b)), ("=",), (old, new)) if old != new and unit_of(old):
            if (
                len(problem.style.numbers) == 2
                and convert(a, old, new) == b
                and not problem.says(DENIED)
            ):
                yield Equivalence(problem)


@reader
def month(problem: Problem) -> Iterator[Month]:
    is_asked = problem.value in (28, 29, 30, 31) and problem.says(rf"days .*\b(?:{_MONTHS})")
    if is_asked and not problem.says(r"\d|total|altogether"):
        yield Month(problem)


@mistake(
    "Misjudges the size of a unit",
    "Picture something that measures one of that unit, and compare it with this.",
    prior=0.65,
    variants={"far": 0.65},
    example=("Which is the best estimate of the height of a door?", "2 m", "2 cm"),
)
def wrong_size(task: UnitChoice) -> Iterator[Slip]:
    base, sign, power = task.unit.symbol.partition("^")
    for family in _FAMILIES if task.asked == "size" else ():
        for at, symbol in enumerate(family) if base in family else ():
            yield from task.choosing(
                symbol + sign + power, "far" * (abs(at - family.index(base)) > 1)
            )
    key = task.problem.value
    if task.asked == "size" and key:
        for wrong in key * 10, key / 10:
            yield Slip(wrong, None, "Is ten times out", "far")


@mistake(
    "Does not know which units measure what",
    "Lengths use plain units, areas square units, volumes cubic units or litres, and masses grams.",
    prior=0.45,
    variants={"other": 0.4},
    example=("Which unit could an area be measured in?", "m^2", "cm"),
)
def wrong_kind(task: UnitChoice) -> Iterator[Slip]:
    for cue, symbols in _KINDS.items():
        is_of_key = (first := unit_of(symbols[0])) and first.dimension == task.unit.dimension
        if task.asked == "odd" and task.problem.says(cue) and not is_of_key:
            for symbol in symbols if not task.problem.says("metric|imperial|customary") else ():
                yield from task.choosing(symbol)
        elif task.asked != "odd" and not is_of_key and task.problem.says("|".join(_KINDS)):
            is_usual = task.asked == "kind" and "mass" not in cue
            everyday = {"cm": ("m",), "cm^2": (), "cm^3": ("l",)}.get(symbols[0], symbols[:1])
            for symbol in symbols[:2] if is_usual else everyday:
                yield from task.choosing(symbol, "other" * (not is_usual))


@mistake(
    "Misremembers how to change between two metric units",
    "Going to a smaller unit, multiply. Then check how many of it make one of the larger unit.",
    prior=0.6,
    variants={"both": 0.6, "turned": 1.3},
    example=("How do you change grams to kilograms?", "Divide by 1000", "Divide by 100"),
)
def wrong_instruction(task: Instruction) -> Iterator[Slip]:
    for factor in 100, 1000, 10:
        text, is_same = task.problem.style.fill(num(factor)), factor == task.problem.value
        yield Slip(text, note=f"Uses a factor of {factor}")
        if sign := re.search("|".join(map(re.escape, _INVERSES)), text, re.IGNORECASE):
            turned = edited(text, {sign: cased_like(sign[0], _INVERSES[sign[0].lower()])})
            yield Slip(turned, None, "Uses the inverse", "turned" if is_same else "both")


@mistake(
    "Misremembers the length of a month",
    "April, June, September and November have 30 days. February has 28 or 29, and the rest 31.",
    prior=0.7,
    example=("How many days are there in June?", "30", "31"),
)
def wrong_month(task: Month) -> Iterator[Slip]:
    is_either = task.problem.says("feb") and not task.problem.says("leap")
    for days in (30, 31) if is_either else (30, 31, 28, 29):
        yield Slip(days, note=f"Gives the month {days} days")


@mistake(
    "Misremembers how two units compare",
    "It takes more of the smaller unit. Check exactly how many of it make one of the larger.",
    prior=0.55,
    example=("Which of these is true?", "1 kg = 1000 g", "1 kg = 100 g"),
)
def wrong_equivalence(task: Equivalence) -> Iterator[Slip]:
    style = task.problem.style
    first, second = style.numbers
    yield Slip(style.fill(second, first), note="Swaps the two numbers")
    for wrong in second / 10, second * 10, second / 100:
        if evaluate(wrong) >= 1:
            yield Slip(style.fill(first, num(evaluate(wrong))), note="Uses the wrong power of ten")
