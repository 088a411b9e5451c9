"""The equation of a proportion, such as y = kx² or y = 12/x."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from misstep.maths import (
    Expr,
    Relation,
    Var,
    beside,
    equivalent,
    evaluate,
    fraction,
    num,
    show,
    substitute,
    variables,
)
from misstep.mistakes import Calculation, Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import Checked, givens
from misstep.mistakes.topics.number.proportion import NAMED, power_in, raised


@dataclass(frozen=True)
class Formula(Checked):
    """The key is a proportion's equation, such as y = 4x or y = k/x²."""

    subject: Expr
    constant: Expr
    letter: Var
    inverse: bool
    power: Fraction

    def right_side(self, constant: Expr, inverse: bool, power: Fraction) -> Expr:
        term = raised(self.letter, power)
        if inverse:
            return fraction(constant, term)
        return term if constant == num(1) else beside(constant, term)

    def pairs(self) -> Iterator[tuple[Fraction, Fraction]]:
        """The stem's values of the two letters, which fix the constant."""
        right = self.right_side(self.constant, self.inverse, self.power)
        values = [given.value for given in givens(self.problem) if given.value > 0]
        for x, y in permutations(values[:4], 2):
            if exact(substitute(right, {self.letter.name: x})) == y:
                yield x, y

    def slip(self, right: Expr, note: str, variant: str = "") -> Slip:
        key = self.problem.answer
        signs = key.signs if isinstance(key, Relation) else ("=",)
        return Slip(Relation((self.subject, right), signs), note=note, variant=variant)


@reader
def formula(problem: Problem) -> Iterator[Formula]:
    key = problem.answer
    if not isinstance(key, Relation) or len(key.sides) != 2 or not problem.says(NAMED):
        return
    subject, right = key.sides
    if len(letters := variables(right) - {"k"}) == 1:
        letter = Var(min(letters))
        value = exact(substitute(right, {letter.name: 1}))
        constant = Var("k") if value is None else num(value)
        task = Formula(
            problem, subject, constant, letter, bool(problem.says("inverse")), power_in(problem)
        )
        if equivalent(task.right_side(constant, task.inverse, task.power), right):
            yield task


@reader
def constant_of(problem: Problem) -> Iterator[Calculation]:
    if problem.says(r"(?:find|what is|value of) k\b|constant of"):
        stated = [
            g.expr for g in givens(problem) if g.value > 0 and problem.lower[g.start - 1] != "^"
        ]
        for x, y in permutations(stated[:3], 2):
            term = raised(x, power_in(problem))
            inverse = problem.says(r"inverse|k/")
            yield Calculation(problem, y * term if inverse else y / term, "constant")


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
    term = raised(task.letter, power)
    # Unless the stem fixes the constant, y = x/k is as much a direct proportion as y = kx.
    if inverse or any(task.pairs()):
        note = f"Divides {show(term)} by the constant"
        yield task.slip(fraction(term, constant), note, "divides")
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
    for x, y in task.pairs():
        for variant, wrong in ("product", num(y) * x), ("quotient", num(y) / x):
            constant, note = num(evaluate(wrong)), f"Takes the constant to be {show(wrong)}"
            yield task.slip(task.right_side(constant, task.inverse, task.power), note, variant)
            turned = task.right_side(constant, not task.inverse, Fraction(1))
            yield task.slip(turned, note, f"{variant}-turned")
        if y > x and not task.inverse:
            yield task.slip(task.letter + (y - x), "Uses the difference", "difference")
