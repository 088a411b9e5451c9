"""Converting between units, and adding or subtracting measurements in two units."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations, product

from misstep.maths import UNIT, Expr, Unit, decimal_places, evaluate, num, show, unit_of
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import said
from misstep.mistakes.topics.measures._measures import (
    LESS_USUAL,
    PLACES,
    Amount,
    Worked,
    added,
    comes_to_key,
    is_calculation,
    key_amounts,
    measures,
    total,
)

# Each unit, then how many of it make the next.
_LADDERS = (
    "s,60,min,60,h,24,day,7,week",
    "s,60,min,60,h,24,day,365,year",
    "week,52,year",
    "month,12,year,10,decade,10,century",
    "mm,10,cm,100,m,1000,km",
    "mg,1000,g,1000,kg,1000,t",
    "in,12,ft,3,yd",
    "fl oz,8,cup,2,pt,2,qt,4,gal",
)
_MISREMEMBERED = {
    1: (1000, 10, 100),
    2: (4,),
    3: (12, 2),
    4: (2, 8),
    7: (5, 10),
    8: (16, 4),
    10: (100, 1000),
    12: (10, 3),
    16: (10, 12, 8),
    24: (12, 60),
    52: (48, 12, 50),
    60: (100, 30, 10),
    100: (10, 1000),
    365: (366, 364, 360),
    366: (365, 364),
    1000: (100, 10, 10000),
    1760: (1000, 5280),
    2000: (1000, 200),
    5280: (1000, 1760),
}
_NONE_OVER = re.compile(r",?\s(?:and\s)?(?:0|\\\( ?0 ?\\\))\s?[a-z]+$")
_UNIT_WORD = re.compile(rf"(?<![A-Za-z'])(?:{UNIT.pattern})")
_NOT_MEASURES = ("sterling", "dollars", "euros", "number", "angle")


@dataclass(frozen=True)
class Conversion(Worked):
    """Amounts of a `big` and a `small` unit, added or taken away, in the key's unit or units."""

    added: tuple[Amount, ...]
    taken: tuple[Amount, ...]
    big: Unit
    small: Unit
    steps: tuple[int, ...]
    """Their product is how many of the small unit make the big one."""
    into: str
    """`big`, `small` or `both`."""

    @property
    def factor(self) -> int:
        return math.prod(self.steps)

    @property
    def alone(self) -> Amount | None:
        """The amount, if there is just one to convert."""
        return self.added[0] if len(self.added) == 1 and not self.taken else None

    @property
    def kind(self) -> str:
        system = "metric" if str(self.factor).strip("0") == "1" else "other"
        return f"Conversion.{system}.{self.into}" + ".sum" * (not self.alone)

    def changes(self, amount: Amount) -> bool:
        """Whether it has to be converted. An answer in both units is worked in the small one."""
        return amount.unit != (self.big if self.into == "big" else self.small)

    def converted(self, amount: Amount, steps: tuple[int, ...], backwards: bool = False) -> Expr:
        expr = amount.expr
        if self.changes(amount):
            for step in steps[:: 1 if self.into == "big" else -1]:
                if (self.into == "big") != backwards:
                    expr = expr / step
                else:
                    expr = num(step) if expr == num(1) else expr * step
        return expr

    def using(self, steps: tuple[int, ...], backwards: bool = False) -> Expr:
        """The working, with these steps between the two units."""
        expr = added([self.converted(amount, steps, backwards) for amount in self.added])
        if not self.taken:
            return expr
        less = added([self.converted(amount, steps, backwards) for amount in self.taken])
        return expr - less if evaluate(expr - less) >= 0 else less - expr

    def believing(self, steps: tuple[int, ...], variant: str = "") -> Iterator[Slip]:
        factor = math.prod(steps)
        note = f"Takes 1 {self.big.singular} to be {factor} {self.small.plural}"
        if self.into != "both":
            yield Slip(None, self.using(steps), note, variant, note)
        elif (value := exact(self.using(steps))) and value > factor and variant != "third":
            yield self.both(*divmod(value, factor), note, variant)

    def both(
        self, big: Fraction | int, small: Fraction | int, note: str, variant: str = ""
    ) -> Slip:
        text = _NONE_OVER.sub("", self.problem.style.fill(num(big), num(small)))
        return Slip(text, None, note, variant)

    def finish(self, slip: Slip) -> Slip | None:
        if self.into != "both" or slip.calculation is None:
            return super().finish(slip)
        if (value := exact(slip.calculation)) and value > self.factor:
            note = f"{slip.note}: {show(slip.calculation)} gives {said(value)} {self.small.plural}"
            return self.both(*divmod(value, self.factor), note.lstrip(": "), slip.variant)
        return None


def _steps(big: Unit, small: Unit, problem: Problem) -> tuple[int, ...]:
    for ladder in _LADDERS:
        rungs = ladder.split(",")
        if big.symbol in rungs and small.symbol in rungs:
            steps = map(int, rungs[rungs.index(small.symbol) + 1 : rungs.index(big.symbol) : 2])
            is_leap = bool(problem.says(r"(?<!non-)(?<!not a )leap"))
            return tuple(step + (is_leap and step == 365) for step in steps)
    ratio = big.size / small.size
    is_whole = big.dimension == small.dimension and ratio.denominator == 1
    return (int(ratio),) if is_whole and big.dimension not in _NOT_MEASURES else ()


def _named_units(problem: Problem) -> list[Unit]:
    words = _UNIT_WORD.findall(problem.text)
    is_inches = problem.says(r"□ in\b|\bin\.")
    units = (unit_of(word) for word in words if word.lower() != "in" or is_inches)
    return [unit for unit in dict.fromkeys(units) if unit][:6]


def _sums(problem: Problem) -> Iterator[tuple[tuple[Amount, ...], tuple[Amount, ...]]]:
    """What could be added, with what could be taken from it."""
    found = measures(problem)[:4]
    if (
        not found
        and not any(n.unit for n in problem.numbers)
        and problem.says("how many|number of")
    ):
        found = [(Amount(num(1), Fraction(1), unit),) for unit in _named_units(problem)]
    elif len(found) > 1:
        yield sum(found, ()), ()
        yield from permutations(found, 2)
    for measure in found:
        yield measure, ()


def _conversions(problem: Problem, key: tuple[Amount, ...]) -> Iterator[Conversion]:
    """Each sum in which two units meet, ending in the key's units or in one that the stem names."""
    targets = [[a.unit for a in key]] if key else [[unit] for unit in _named_units(problem)]
    for (more, less), target in product(_sums(problem), targets) if targets else ():
        # Not a set, whose order would decide which of ml and cm³ counts as the big unit.
        units = dict.fromkeys([amount.unit for amount in more + less] + target)
        for big, small in permutations(units) if len(units) == 2 else ():
            if steps := _steps(big, small, problem):
                into = "both" if len(key) == 2 else "big" if big in target else "small"
                yield Conversion(problem, num(0), more, less, big, small, steps, into)


@reader
def conversion(problem: Problem) -> Iterator[Conversion]:
    key = key_amounts(problem)
    is_mixed = len(key) == 2
    if len(key) > 2 or (problem.value is None and not is_mixed):
        return
    if problem.says("area of|volume of"):
        return
    for task in _conversions(problem, key):
        expr = task.using(task.steps)
        if comes_to_key(expr, problem) or (is_mixed and exact(expr) == total(key, task.small)):
            yield replace(task, expr=expr)
            return


@mistake(
    "Uses the wrong conversion factor",
    "Check how many of the smaller unit make one of the larger unit.",
    prior=0.7,
    variants=LESS_USUAL,
    example=("Change 4.2 kg into grams.", "4200 g", "420 g"),
)
def wrong_factor(task: Conversion) -> Iterator[Slip]:
    steps, is_shown = task.steps, is_calculation(task.problem.expr)
    if len(steps) > 1 and not is_shown and task.factor % 1000 == 0:
        steps = (task.factor,)
    if task.big.symbol == "h" and len(steps) > 1:
        yield from task.believing((100, 100) if is_shown else (100,), "second")
    for at, step in enumerate(steps):
        others = _MISREMEMBERED.get(step, (step // 10, step * 10) if step % 100 == 0 else ())
        is_less_usual = len(steps) > (2 if is_shown else 1) or step > 10**4
        for place, other in zip(PLACES[1:] if is_less_usual else PLACES, others, strict=False):
            yield from task.believing((*steps[:at], other, *steps[at + 1 :]), place)


@mistake(
    "Converts in the wrong direction",
    "It takes more of a smaller unit, so multiply. It takes fewer of a larger unit, so divide.",
    prior=0.55,
    variants={"second": 0.3},
    example=("Change 4.2 kg into grams.", "4200 g", "0.0042 g"),
)
def wrong_direction(task: Conversion) -> Iterator[Slip]:
    if task.into == "both" or not task.alone or task.alone.value == 1 < task.factor % 10:
        return
    wrong = task.using(task.steps, backwards=True)
    if is_calculation(task.problem.expr) or decimal_places(exact(wrong) or 0) is not None:
        is_unlikely = task.into == "small" and task.factor % 100 and task.factor != 10
        yield Slip(calculation=wrong, variant="second" * bool(is_unlikely))
    if task.factor in (10, 100, 1000):
        other = _MISREMEMBERED[task.factor][0]
        yield Slip(None, task.using((other,), True), "With the wrong factor too", "second")


@mistake(
    "Takes too few or too many steps in a conversion",
    "Go through every unit between the two, one step at a time, and stop at the one you need.",
    prior=0.55,
    variants={"second": 0.7},
    example=("How many hours are there in 3 weeks?", "504", "72"),
)
def misses_a_step(task: Conversion) -> Iterator[Slip]:
    steps = task.steps
    for at in range(len(steps)) if len(steps) > 1 else ():
        yield from task.believing(steps[:at] + steps[at + 1 :], "second" * (at > 0))
    if task.small.symbol in ("min", "h") and len(steps) > 1:
        yield from task.believing((60, *steps), "second")


@mistake(
    "Converts an area or a volume as if it were a length",
    "Square the conversion factor for an area, and cube it for a volume.",
    prior=0.8,
    variants=LESS_USUAL,
    example=("Change 3 m^2 into cm^2.", "30000 cm^2", "300 cm^2"),
)
def ignores_the_power(task: Conversion) -> Iterator[Slip]:
    if "^" in task.big.symbol and "^" in task.small.symbol:
        power = int(task.big.symbol[-1])
        length = round(task.factor ** (1 / power))
        yield from task.believing((length,))
        yield from task.believing((length ** (5 - power),), "second")
        yield from task.believing((length * power,), "third")


@mistake(
    "Does not convert between the units",
    "The units are different sizes, so the number has to change when the unit does.",
    prior=0.2,
    variants={"sum": 2.2},
    example=("Add 3 m and 45 cm. Answer in cm.", "345 cm", "48 cm"),
)
def does_not_convert(task: Conversion) -> Iterator[Slip]:
    if task.into != "both":
        yield Slip(None, task.using(()), "Keeps the numbers as they are", "sum" * (not task.alone))


@mistake(
    "Adds or subtracts the conversion factor",
    "To change units, multiply or divide by the conversion factor.",
    prior=0.15,
    example=("How many inches are in 5 feet?", "60", "17"),
)
def adds_the_factor(task: Conversion) -> Iterator[Slip]:
    if (amount := task.alone) and task.factor < 60 and amount.value > 1 and task.into != "both":
        sign = amount.expr + task.factor if task.into == "small" else amount.expr - task.factor
        yield Slip(calculation=sign)
