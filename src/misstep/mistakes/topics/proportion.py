"""Direct and inverse proportion: rates, recipes, exchange rates and y ∝ x²."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations

from misstep.maths import (
    Expr,
    Quantity,
    Relation,
    Var,
    beside,
    decimal,
    equivalent,
    evaluate,
    fraction,
    num,
    root,
    show,
    substitute,
    unit_of,
    variables,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics._givens import MONEY, Checked, Given, givens, in_unit, is_tidy

_NAMED = r"proportion|∝|varies"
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
        value = exact(slip.calculation) if slip.calculation else None
        if not slip.calculation or not value or not is_tidy(value, self.problem):
            return None
        if self.problem.style.unit == "p" and value >= 100:
            pounds = Quantity(decimal(value / 100, 2), "£")
            return replace(slip, answer=pounds, calculation=slip.calculation / 100)
        return slip

    @property
    def kind(self) -> str:
        return "Proportion.inverse" if self.inverse else "Proportion"


@dataclass(frozen=True)
class Formula(Checked):
    """The key is a proportion's equation, such as y = 4x or y = k/x²."""

    subject: Expr
    constant: Expr
    letter: Var
    inverse: bool
    power: Fraction

    def right_side(self, constant: Expr, inverse: bool, power: Fraction) -> Expr:
        term = _raised(self.letter, power)
        if inverse:
            return fraction(constant, term)
        return term if constant == num(1) else beside(constant, term)

    def slip(self, right: Expr, note: str, variant: str = "") -> Slip:
        key = self.problem.answer
        signs = key.signs if isinstance(key, Relation) else ("=",)
        return Slip(Relation((self.subject, right), signs), note=note, variant=variant)


def _power(problem: Problem) -> Fraction:
    return next((power for cue, power in _POWERS.items() if problem.says(cue)), Fraction(1))


@reader
def formula(problem: Problem) -> Iterator[Formula]:
    key = problem.answer
    if not isinstance(key, Relation) or len(key.sides) != 2 or not problem.says(_NAMED):
        return
    subject, right = key.sides
    if len(letters := variables(right) - {"k"}) == 1:
        letter = Var(min(letters))
        value = exact(substitute(right, {letter.name: 1}))
        constant = Var("k") if value is None else num(value)
        task = Formula(
            problem, subject, constant, letter, bool(problem.says("inverse")), _power(problem)
        )
        if equivalent(task.right_side(constant, task.inverse, task.power), right):
            yield task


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
    is_named = problem.says(_NAMED)
    if problem.says(r"picture|area|volume") and not is_named and len(stated) > 3:
        return
    is_rate = is_named or problem.says(r"same (?:rate|speed|price)|th(?:is|at) rate|scale|recipe")
    power = _power(problem) if is_named else Fraction(1)
    if is_named and power != 1:
        stated = [given for given in stated if problem.lower[given.start - 1] != "^"]
    may_be_inverse = problem.says(r"inverse|takes?\b|how long|last|days|hours")
    found = []
    for old, partner, new in permutations(stated, 3):
        if (
            new.value in (old.value, problem.value)
            or abs(stated.index(old) - stated.index(partner)) > 4
        ):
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
    "Uses a rate the wrong way round",
    "Check which way the rate goes. Should your answer be more or less than you started with?",
    prior=0.55,
    example=("£1 buys €1.20. How many euros does £30 buy?", "€36", "€25"),
)
def inverts_the_rate(task: Proportion) -> Iterator[Slip]:
    if evaluate(task.old) == 1 and not task.inverse:
        yield Slip(calculation=task.new / task.partner)
        yield Slip(None, task.new + task.partner, "", "added", "Adds a rate instead of multiplying")
    elif evaluate(task.partner) == 1:
        yield Slip(calculation=task.new * task.old)
    elif not task.inverse and task.power == 1:
        yield Slip(calculation=task.old / task.partner * task.new, variant="ratio")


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
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "£3.60"),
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
    example=("4 pens cost 60p. How much do 6 pens cost?", "90p", "£1.20"),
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


@mistake(
    "Writes the wrong kind of equation for a proportion",
    "Direct proportion multiplies by a constant, and inverse divides it. Keep any power or root.",
    prior=0.5,
    example=("y is inversely proportional to x^2. Write the equation.", "y = k/x^2", "y = kx^2"),
)
def wrong_form(task: Formula) -> Iterator[Slip]:
    constant, inverse, power = task.constant, task.inverse, task.power
    yield task.slip(task.right_side(constant, not inverse, power), "Swaps direct and inverse")
    if power != 1:
        yield task.slip(task.right_side(constant, inverse, Fraction(1)), "Drops the power", "power")
        other = Fraction(2) if power < 1 else Fraction(1, 2)
        yield task.slip(task.right_side(constant, inverse, other), "Uses another power", "root")
    term = _raised(task.letter, power)
    yield task.slip(fraction(term, constant), f"Divides {show(term)} by the constant", "divides")
    if variables(constant):
        yield task.slip(constant - term if inverse else term + constant, "Does not scale", "adds")


@mistake(
    "Finds the constant of proportion wrongly",
    "Put the pair of values into the equation, and solve it to find the constant.",
    prior=0.4,
    example=(
        "y is proportional to x, and y = 20 when x = 4. Find the equation.",
        "y = 5x",
        "y = 80x",
    ),
)
def wrong_constant(task: Formula) -> Iterator[Slip]:
    values = [given.value for given in givens(task.problem) if given.value > 0]
    for x, y in permutations(values[:4], 2):
        right = task.right_side(task.constant, task.inverse, task.power)
        if exact(substitute(right, {task.letter.name: x})) == y:
            for variant, wrong in ("product", num(y) * x), ("quotient", num(y) / x):
                constant, note = num(evaluate(wrong)), f"Takes the constant to be {show(wrong)}"
                for suffix, inverse in ("", task.inverse), ("-turned", not task.inverse):
                    power = Fraction(1) if suffix else task.power
                    yield task.slip(
                        task.right_side(constant, inverse, power), note, variant + suffix
                    )
            if y > x and not task.inverse:
                yield task.slip(task.letter + (y - x), "Uses the difference", "difference")


@mistake(
    "Scales up the other part",
    "That is how many are not in the group that the question asks about.",
    prior=0.4,
    example=("2 out of every 7 cars are red. How many of 63 cars are red?", "18", "45"),
)
def scales_the_rest(task: Proportion) -> Iterator[Expr]:
    if task.problem.says(r"out of|in every|of every|sample"):
        yield task.new - task.solve()
