"""Direct and inverse proportion: rates, recipes, exchange rates and y ∝ x²."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from misstep.maths import Expr, evaluate, root, unit_of
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics._givens import MONEY, Given, givens, in_unit, is_tidy

_POWERS = {"square root|√": Fraction(1, 2), r"square|\^2": Fraction(2), r"cube|\^3": Fraction(3)}


@dataclass(frozen=True)
class Proportion(Task):
    """`old` goes with `partner`. What goes with `new`?"""

    old: Expr
    partner: Expr
    new: Expr
    inverse: bool
    power: Fraction = Fraction(1)

    def scaled(self, inverse: bool, power: Fraction) -> Expr:
        old, new = (_raised(amount, power) for amount in (self.old, self.new))
        if inverse:
            return self.partner * old / new
        one = self.partner if exact(old) == 1 else self.partner / old
        return one if exact(new) == 1 else one * new

    def solve(self) -> Expr:
        return self.scaled(self.inverse, self.power)

    def finish(self, slip: Slip) -> Slip | None:
        return slip if slip.calculation and is_tidy(exact(slip.calculation), self.problem) else None

    @property
    def kind(self) -> str:
        return "Proportion.inverse" if self.inverse else "Proportion"


def _raised(amount: Expr, power: Fraction) -> Expr:
    return amount if power == 1 else root(amount) if power < 1 else amount**power


def _alike(a: Given, b: Given) -> bool:
    units = unit_of(a.unit), unit_of(b.unit)
    if units[0] and units[1]:
        return units[0].dimension == units[1].dimension
    return a.label == b.label != ""


@reader
def proportion(problem: Problem) -> Iterator[Proportion]:
    stated = [given for given in givens(problem) if given.value > 0 and given.unit != "%"]
    if not problem.value or not 3 <= len(stated) <= 7 or problem.says(r"ratio\b|\d:\d"):
        return
    is_named = problem.says(r"proportion|∝|varies")
    is_rate = is_named or problem.says(r"same (?:rate|speed|price)|th(?:is|at) rate|scale|recipe")
    power = next((p for cue, p in _POWERS.items() if is_named and problem.says(cue)), Fraction(1))
    if is_named and power != 1:
        stated = [given for given in stated if problem.lower[given.start - 1] != "^"]
    may_be_inverse = problem.says(r"inverse|takes?\b|how long|last|days|hours")
    found = []
    for old, partner, new in permutations(stated, 3):
        if old.value == new.value or abs(stated.index(old) - stated.index(partner)) > 4:
            continue
        if not _alike(old, new) and not (is_rate and len(stated) == 3):
            continue
        new, partner = in_unit(new, old.unit), _as_key(partner, problem)
        for inverse in (False, True) if may_be_inverse else (False,):
            scale = float(new.value / old.value) ** float(-power if inverse else power)
            if abs(float(partner.value) * scale - float(problem.value)) < 0.051:
                rank = not _alike(old, new), old.start > new.start, new.start < partner.start
                task = Proportion(problem, old.expr, partner.expr, new.expr, inverse, power)
                found.append((rank, task))
    if found:
        yield min(found, key=lambda row: row[0])[1]


def _as_key(given: Given, problem: Problem) -> Given:
    return in_unit(given, problem.style.unit)


@mistake(
    "Adds or subtracts instead of scaling",
    "In proportion, amounts are multiplied or divided. The difference does not stay the same.",
    prior=0.45,
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "62p"),
)
def adds_the_difference(task: Proportion) -> Iterator[Slip]:
    is_larger = evaluate(task.new) > evaluate(task.old)
    gap = task.new - task.old if is_larger else task.old - task.new
    yield Slip(calculation=task.partner + gap if is_larger != task.inverse else task.partner - gap)
    if task.problem.style.unit in MONEY[:-2] and task.partner != task.solve():
        pence = gap / 100
        yield Slip(None, task.partner + pence if is_larger else task.partner - pence, "", "pence")


@mistake(
    "Mixes up direct and inverse proportion",
    "Ask first: when this amount goes up, should the other one go up or down?",
    prior=0.4,
    example=("3 taps fill a tank in 12 hours. How long do 6 taps take?", "6 hours", "24 hours"),
)
def scales_the_wrong_way(task: Proportion) -> Iterator[Slip]:
    variant = "direct" if task.inverse else "inverse"
    yield Slip(calculation=task.scaled(not task.inverse, task.power), variant=variant)


@mistake(
    "Finds the amount for one, or the scale factor, and stops",
    "That is the first step. Now use it to find the amount that the question asks for.",
    prior=0.4,
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "15p"),
)
def stops_at_one(task: Proportion) -> Iterator[Slip]:
    old = _raised(task.old, task.power)
    yield Slip(calculation=task.partner * old if task.inverse else task.partner / old)
    if task.power == 1 and evaluate(task.old) != 1:
        yield Slip(calculation=task.new / task.old, variant="factor")
        if not task.inverse and evaluate(task.new) > evaluate(task.old):
            extra = task.partner / task.old * (task.new - task.old)
            yield Slip(calculation=extra, variant="extra")


@mistake(
    "Takes the given amount to be the amount for one",
    "The amount that you are given is for several. Find the amount for one before you scale up.",
    prior=0.4,
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "360p"),
)
def skips_the_unit(task: Proportion) -> Iterator[Slip]:
    new = _raised(task.new, task.power)
    yield Slip(calculation=task.partner / new if task.inverse else task.partner * new)
    if not task.inverse and task.power == 1:
        yield Slip(calculation=task.partner * task.old, variant="old")


@mistake(
    "Doubles or halves, whatever the scale factor",
    "Work out the scale factor from the numbers: divide the new amount by the old one.",
    prior=0.15,
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "120p"),
)
def doubles(task: Proportion) -> Iterator[Expr]:
    grows = (evaluate(task.new) > evaluate(task.old)) != task.inverse
    yield task.partner * 2 if grows else task.partner / 2


@mistake(
    "Ignores the power in a proportion",
    "Square, cube or root the amount, as the proportion says, before you scale.",
    prior=0.65,
    example=("y is proportional to x^2. When x = 3, y = 18. Find y when x = 5.", "50", "30"),
)
def ignores_the_power(task: Proportion) -> Iterator[Slip]:
    if task.power != 1:
        yield Slip(calculation=task.scaled(task.inverse, Fraction(1)))
        yield Slip(calculation=task.scaled(not task.inverse, Fraction(1)), variant="inverted")
        if not task.inverse:
            constant = task.partner / _raised(task.old, task.power)
            yield Slip(calculation=constant * task.new, variant="second")
            yield Slip(calculation=_raised(constant * task.new, task.power), variant="all")
