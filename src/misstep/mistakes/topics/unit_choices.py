"""Choosing a unit, and judging how large something is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import Quantity, Unit, Words, unit_of
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics._givens import NEGATED, Checked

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
    "volume|capacity": ("cm^3", "m^3", "l", "ml"),
    "mass|weigh": ("g", "kg", "mg", "t"),
}
_SENSIBLE = (
    r"best|most (?:appropriate|suitable|sensible|likely|reasonable)|estimate|about how|would"
)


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
        elif isinstance(key, Words) and len(key.text) > 4:
            name = unit.plural if re.search(r"s\b|feet", key.text) else unit.singular
            name = (
                name.replace("tre", "ter") if "tre" not in key.text + self.problem.lower else name
            )
            yield Slip(name.capitalize() if key.text[0].isupper() else name, None, note, variant)
        else:
            base, _, power = symbol.partition("^")
            latex = rf"\( \mathrm{{{base}}}{f'^{{{power}}}' * bool(power)} \)"
            yield Slip(latex if "\\" in self.problem.key else symbol, None, note, variant)


@reader
def unit_choice(problem: Problem) -> Iterator[UnitChoice]:
    key = problem.answer
    if isinstance(key, Words) and (unit := unit_of(key.text.rstrip("."))):
        if problem.says(NEGATED + "|wrong"):
            yield UnitChoice(problem, unit, "odd")
        else:
            yield UnitChoice(problem, unit, "size" if problem.says(_SENSIBLE) else "kind")
    elif isinstance(key, Quantity) and (unit := unit_of(key.unit)):
        if problem.says(_SENSIBLE) and not problem.says(r"\d|" + NEGATED):
            yield UnitChoice(problem, unit, "size")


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
    if task.asked == "size" and key and task.unit.dimension != "angle":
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
            for symbol in symbols[: 1 + is_usual]:
                yield from task.choosing(symbol, "other" * (not is_usual))
