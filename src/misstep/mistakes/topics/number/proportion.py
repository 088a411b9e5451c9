"""Direct and inverse proportion: rates, recipes, exchange rates and y ∝ x²."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, permutations, product

from misstep.maths import (
    Expr,
    Point,
    Quantity,
    decimal,
    evaluate,
    is_literal,
    num,
    root,
    round_to,
    unit_of,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import (
    Checked,
    Given,
    as_the_key_is,
    givens,
    in_unit,
    is_plausible,
)

NAMED = r"proportion|∝|varies"
_EXCHANGE = r"exchange rate|[£$€]1 ?= ?[£$€]?\d"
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
        old, new = (raised(amount, power) for amount in (self.old, self.new))
        if inverse:
            return self.partner * old / new
        one = self.partner if exact(old) == 1 else self.partner / old
        return one if exact(new) == 1 else one * new

    def solve(self) -> Expr:
        return self.scaled(self.inverse, self.power)

    def finish(self, slip: Slip) -> Slip | None:
        value = exact(slip.calculation) if slip.calculation else None
        if not slip.calculation or not value:
            return None
        if self.problem.expr and not is_literal(self.problem.expr):
            return as_the_key_is(slip, self.problem)
        if self.problem.says(_EXCHANGE) and value > 0:
            return replace(
                slip, answer=decimal(round_to(value, Fraction(1, 100)), 2 * (value % 1 > 0))
            )
        if not is_plausible(value, self.problem):
            return None
        if self.problem.style.unit == "£" and value < 1 and is_tidy(value, 2):
            pence = Quantity(num(value * 100), "p")
            return replace(slip, answer=pence, calculation=slip.calculation * 100)
        if self.problem.style.unit == "p" and value >= 100:
            pounds = Quantity(decimal(value / 100, 2), "£")
            return replace(slip, answer=pounds, calculation=slip.calculation / 100)
        return slip

    @property
    def kind(self) -> str:
        return "Proportion.inverse" if self.inverse else "Proportion"


def power_in(problem: Problem) -> Fraction:
    return next((power for cue, power in _POWERS.items() if problem.says(cue)), Fraction(1))


def raised(amount: Expr, power: Fraction) -> Expr:
    return amount if power == 1 else root(amount) if power < 1 else amount**power


def _alike(a: Given, b: Given) -> bool:
    units = unit_of(a.unit), unit_of(b.unit)
    if units[0] and units[1]:
        return units[0].dimension == units[1].dimension
    return a.label == b.label != ""


@reader
def proportion(problem: Problem) -> Iterator[Proportion]:
    if not problem.value or len(givens(problem)) < 3 or problem.says(r"ratio\b|\d:\d"):
        return
    stated = [given for given in givens(problem) if given.value > 0 and given.unit != "%"]
    shares = [given for given in givens(problem) if given.unit == "%" and given.value > 0]
    if len(shares) == 2 and len(stated) == 1:
        shares = [replace(g, expr=num(g.value * 100), value=g.value * 100) for g in shares]
        stated = sorted(stated + shares, key=lambda given: given.start)
    if not 3 <= len(stated) <= 7:
        return
    is_named = problem.says(NAMED)
    if problem.says(r"picture|area|volume") and not is_named and len(stated) > 3:
        return
    is_rate = is_named or problem.says(r"same (?:rate|speed|price)|th(?:is|at) rate|scale|recipe")
    power = power_in(problem) if is_named else Fraction(1)
    if is_named and power != 1:
        stated = [given for given in stated if problem.lower[given.start - 1] != "^"]
    may_be_inverse = problem.says(r"inverse|takes?\b|how long|last|days|hours")
    found = []
    for (i, old), (j, partner), (_, new) in permutations(enumerate(stated), 3):
        if abs(i - j) > 4 or not (_alike(old, new) or (is_rate and len(stated) == 3)):
            continue
        if new.value in (old.value, problem.value):
            continue
        new, partner = in_unit(new, old.unit), in_unit(partner, problem.style.unit)
        for inverse in (False, True) if may_be_inverse else (False,):
            scale = float(new.value / old.value) ** float(-power if inverse else power)
            if abs(float(partner.value) * scale - float(problem.value)) < 0.051:
                rank = not _alike(old, new), old.start > new.start, new.start < partner.start
                task = Proportion(problem, old.expr, partner.expr, new.expr, inverse, power)
                found.append((rank, task))
    if found:
        yield min(found, key=lambda row: row[0])[1]


@mistake(
    "Adds or subtracts instead of scaling",
    "In proportion, amounts are multiplied or divided. The difference does not stay the same.",
    prior=0.5,
    variants={"pence": 0.25},
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "62p"),
)
def adds_the_difference(task: Proportion) -> Iterator[Slip]:
    if task.problem.says(r"out of") or (evaluate(task.new) == 1 and task.problem.style.unit == "$"):
        return
    is_larger = evaluate(task.new) > evaluate(task.old)
    gap = task.new - task.old if is_larger else task.old - task.new
    yield Slip(calculation=task.partner + gap if is_larger != task.inverse else task.partner - gap)
    if task.problem.style.unit in ("£", "$", "€") and evaluate(task.old) != 1:
        pence = gap / 100
        yield Slip(None, task.partner + pence if is_larger else task.partner - pence, "", "pence")


@mistake(
    "Mixes up direct and inverse proportion",
    "Ask first: when this amount goes up, should the other one go up or down?",
    prior=0.25,
    variants={"direct": 3},
    example=("3 taps fill a tank in 12 hours. How long do 6 taps take?", "6 hours", "24 hours"),
)
def scales_the_wrong_way(task: Proportion) -> Iterator[Slip]:
    variant = "direct" if task.inverse else "inverse"
    yield Slip(calculation=task.scaled(not task.inverse, task.power), variant=variant)


@mistake(
    "Uses a rate the wrong way round",
    "Check which way the rate goes. Should your answer be more or less than you started with?",
    prior=0.65,
    variants={"ratio": 0.3, "added": 0.6},
    example=("£1 buys €1.20. How many euros does £30 buy?", "€36", "€25"),
)
def inverts_the_rate(task: Proportion) -> Iterator[Slip]:
    if evaluate(task.old) == 1 and not task.inverse:
        yield Slip(calculation=task.new / task.partner)
        yield Slip(
            calculation=task.new + task.partner,
            variant="added",
            misconception="Adds a rate instead of multiplying",
            feedback="The rate is the amount for just one, so multiply it by how many there are.",
        )
    elif evaluate(task.partner) == 1:
        yield Slip(calculation=task.new * task.old)
    elif not task.inverse and task.power == 1:
        yield Slip(calculation=task.old / task.partner * task.new, variant="ratio")


@mistake(
    "Picks the wrong rate from a list",
    "Find the rate that links the two things in the question, and use only that one.",
    prior=0.55,
    example=("£1 = €1.20 and £1 = $1.50. Change £10 to euros.", "€12", "€15"),
)
def wrong_rate(task: Proportion) -> Iterator[Expr]:
    for one, rate in pairwise(givens(task.problem)):
        if one.value == 1 and rate.expr not in (task.old, task.partner, task.new):
            if evaluate(task.old) == 1:
                yield task.new * rate.expr
            elif evaluate(task.partner) == 1:
                yield task.new / rate.expr


@mistake(
    "Finds the amount for one, or the scale factor, and stops",
    "That is the first step. Now use it to find the amount that the question asks for.",
    prior=0.5,
    variants={"factor": 0.45, "extra": 0.2},
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "15p"),
)
def stops_at_one(task: Proportion) -> Iterator[Slip]:
    if evaluate(task.old) == 1:
        return
    old = raised(task.old, task.power)
    yield Slip(calculation=task.partner * old if task.inverse else task.partner / old)
    if task.power == 1:
        yield Slip(calculation=task.new / task.old, variant="factor")
        if not task.inverse and evaluate(task.new) > evaluate(task.old):
            extra = task.partner / task.old * (task.new - task.old)
            yield Slip(calculation=extra, variant="extra")


@mistake(
    "Takes the given amount to be the amount for one",
    "The amount that you are given is for several. Find the amount for one before you scale up.",
    prior=0.45,
    variants={"old": 0.45},
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "£3.60"),
)
def skips_the_unit(task: Proportion) -> Iterator[Slip]:
    new = raised(task.new, task.power)
    yield Slip(calculation=task.partner / new if task.inverse else task.partner * new)
    if not task.inverse and task.power == 1 != evaluate(task.old):
        yield Slip(calculation=task.partner * task.old, variant="old")


@mistake(
    "Doubles or halves, whatever the scale factor",
    "Work out the scale factor from the numbers: divide the new amount by the old one.",
    prior=0.15,
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "£1.20"),
)
def doubles(task: Proportion) -> Iterator[Expr]:
    scale = evaluate(task.new / task.old)
    if Fraction(1, 4) <= scale <= 4:
        yield task.partner * 2 if (scale > 1) != task.inverse else task.partner / 2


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
            constant = task.partner / raised(task.old, task.power)
            yield Slip(calculation=constant * task.new, variant="second")
            yield Slip(calculation=raised(constant * task.new, task.power), variant="all")


@mistake(
    "Scales up the other part",
    "That is how many are not in the group that the question asks about.",
    prior=0.4,
    example=("2 out of every 7 cars are red. How many of 63 cars are red?", "18", "45"),
)
def scales_the_rest(task: Proportion) -> Iterator[Expr]:
    if task.problem.says(r"out of|in every|of every|sample"):
        yield task.new - task.solve()


@dataclass(frozen=True)
class ConversionGraph(Checked):
    """`amount` is converted by a straight line that takes `old` to `new`."""

    amount: Expr
    old: Fraction
    new: Fraction


@reader
def conversion_graph(problem: Problem) -> Iterator[ConversionGraph]:
    key = problem.value
    if not key or not problem.says("graph") or not problem.says("conver|exchang"):
        return
    points = [found.answer.coords for found in problem.maths if isinstance(found.answer, Point)]
    amounts = [number.expr for number in problem.numbers[:20] if not number.pictured]
    for point, amount in product(points[:4], amounts):
        for old, new in permutations(map(exact, point), 2):
            if old and new and abs(evaluate(amount) * new / old / key - 1) < 0.1:
                yield ConversionGraph(problem, amount, old, new)
                return


@mistake(
    "Reads a conversion graph from the wrong axis",
    "Start on the axis of the amount that you know. Go to the line, and then to the other axis.",
    prior=0.8,
    example=("A conversion graph goes through (10, 4). Convert 30 to the y unit.", "12", "75"),
)
def wrong_axis(task: ConversionGraph) -> Iterator[Slip]:
    wrong = task.amount * task.old / task.new
    if (value := evaluate(wrong)) > 8:
        yield Slip(round_to(value), wrong)
    else:
        yield Slip(calculation=wrong)


@dataclass(frozen=True)
class MapScale(Task):
    """A length on a map or in life, a scale of 1:n, and a change of unit."""

    length: Expr
    scale: Fraction
    enlarging: bool
    factor: Fraction
    """How many of the map's unit make one of the real unit."""

    def using(self, enlarging: bool, factor: Fraction) -> Expr:
        scaled = self.length * self.scale if enlarging else self.length / self.scale
        return scaled if factor == 1 else scaled / factor if self.enlarging else scaled * factor

    def solve(self) -> Expr:
        return self.using(self.enlarging, self.factor)


@reader
def map_scale(problem: Problem) -> Iterator[MapScale]:
    if not problem.says(r"\bscale\b") or not (scale := problem.says(r"\b1 ?: ?(\d{2,9})\b")):
        return
    for given in givens(problem):
        old, new = unit_of(given.unit), unit_of(problem.style.unit)
        if old and new and old.dimension == new.dimension:
            yield MapScale(problem, given.expr, Fraction(scale[1]), True, new.size / old.size)
            yield MapScale(problem, given.expr, Fraction(scale[1]), False, old.size / new.size)


@mistake(
    "Converts the units wrongly when using a scale",
    "A scale such as 1:500 compares lengths in the same unit. Scale first, then convert with care.",
    prior=0.5,
    variants={"none": 0.7, "hundredth": 0.7},
    example=("A map's scale is 1:20000. How far is 3 cm on the map?", "600 m", "6000 m"),
)
def misconverts_scale(task: MapScale) -> Iterator[Slip]:
    factor = task.factor
    wrong = {
        "none": Fraction(1),
        "tenth": factor / 10,
        "hundredth": factor / 100,
        "ten": factor * 10,
    }
    for variant, used in wrong.items():
        if used >= 1:
            yield Slip(calculation=task.using(task.enlarging, used), variant=variant)
