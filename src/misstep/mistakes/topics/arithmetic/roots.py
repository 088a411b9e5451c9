"""Working out square roots, cube roots and higher roots."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from misstep.maths import Expr, Num, Op, approximate, decimal, is_literal, num, recurring, root
from misstep.mistakes import Problem, Slip, Step, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.powers import among_powers, if_rational


@mistake(
    "Divides by the order of the root, such as halving for a square root",
    "A root is not a division. It undoes a power, so raise your answer to that power to check.",
    prior=0.75,
    variants={"halves": 0.45, "quarters": 0.2, "rarer": 0.35},
    example=("Work out √36", "6", "18"),
)
def divides_for_root(step: Step) -> Iterator[Slip]:
    if step.op == "root":
        value = step.a / step.b
        answer = None
        if step.alone and not is_tidy(value):
            answer = recurring(value, 1) if abs(value) < 10 else decimal(value, 1)
        yield Slip(answer, step.left / step.right, variant="rarer" * among_powers(step))
        if step.b != 2 and step.alone:
            yield Slip(calculation=step.left / 2, variant="halves")
        elif step.alone and step.a % 4 == 0:
            yield Slip(calculation=step.left / 4, variant="quarters")


@mistake(
    "Multiplies by the order of the root",
    "A root does not multiply. It undoes a power, so raise your answer to that power to check.",
    prior=0.45,
    example=("Work out √36", "6", "72"),
)
def multiplies_for_root(step: Step) -> Iterator[Expr]:
    if step.op == "root" and step.alone:
        yield step.left * step.right


@mistake(
    "Takes a different root from the one asked for",
    "Check the order of the root. With no small number it is a square root; a 3 means a cube root.",
    prior=0.4,
    variants={"higher": 0.7},
    example=("Work out ∛64", "4", "8"),
)
def wrong_root(step: Step) -> Iterator[Slip]:
    if step.op == "root" and step.a > 1:
        for degree in (2, 3, 4) if step.alone else (2,):
            yield from if_rational(root(step.left, degree), "" if degree == 2 else "higher")


@mistake(
    "Ignores the root sign",
    "There is still a root to take. Find the number that gives this one when raised to that power.",
    prior=0.18,
    example=("Work out √(5^2)", "5", "25"),
)
def ignores_root(step: Step) -> Iterator[Slip]:
    if step.op == "root":
        yield step.gives(step.left, "with no root taken")


@dataclass(frozen=True)
class Between(Task):
    """The whole numbers on each side of a root."""

    radicand: Fraction
    degree: int

    @property
    def lower(self) -> int:
        return floor(approximate(num(self.radicand) ** Fraction(1, self.degree)))

    def solve(self) -> str:
        return self.pair(self.lower, self.lower + 1)

    def pair(self, low: int, high: int) -> str:
        numbers = self.problem.style.numbers
        middle = [num(self.radicand)] * (len(numbers) - 2)
        return self.problem.style.fill(num(low), *middle, num(high))

    def slip(self, low: int, high: int, note: str, variant: str = "") -> Iterator[Slip]:
        """A wider interval that holds the root would be a true answer."""
        if not low <= self.lower < high:
            yield Slip(self.pair(low, high), note=note, variant=variant)


@reader
def between(problem: Problem) -> Iterator[Between]:
    if len(problem.style.numbers) in (2, 3) and problem.says("between|true|correct"):
        for reading in stated(problem):
            match reading.expr:
                case Op("root", (Num(radicand), Num(degree))):
                    if 1 < radicand < 10**9 and degree in (2, 3):
                        yield Between(problem, radicand, int(degree))


@mistake(
    "Places a root by halving, or gives the powers on each side of it",
    "Find the squares or cubes on each side of the number. The root lies between their roots.",
    prior=0.55,
    variants={"next": 0.7},
    example=("√70 lies between which two whole numbers?", "8 and 9", "64 and 81"),
)
def misplaces_root(task: Between) -> Iterator[Slip]:
    low, degree, radicand = task.lower, task.degree, task.radicand
    part = floor(radicand / degree)
    around = (part - (part * degree == radicand), part + 1)
    yield from task.slip(*around, f"Divides {radicand} by {degree}", "divides")
    yield from task.slip(low**degree, (low + 1) ** degree, f"The powers beside {radicand}")
    for start in (low - 1, low + 1):
        note = f"Takes {radicand} to lie between {start**degree} and {(start + 1) ** degree}"
        yield from task.slip(start, start + 1, note, "next")


@mistake(
    "Gives a real square root for a negative number",
    "A positive times itself is positive, and so is a negative times itself.",
    prior=0.7,
    variants={"halves": 0.6},
    example=("What is √(-49)?", "There is no real answer", "-7"),
)
def root_of_negative(problem: Problem) -> Iterator[Slip]:
    for reading in stated(problem) if problem.expr is None and problem.says("√|root") else ():
        match reading.expr:
            case Op("root", (inner, Num(degree))) if degree == 2 and is_literal(inner):
                size = -(exact(inner) or 0)
                if size > 0 and exact(root(size)):
                    yield Slip(calculation=-root(size))
                    yield Slip(calculation=root(size), variant="positive")
                    yield Slip(calculation=inner / 2, variant="halves")


@mistake(
    "Takes the root of the digits and keeps the zeros",
    "Check by raising your answer to the power that the root undoes. The zeros are multiplied too.",
    prior=0.35,
    example=("Work out √3600", "60", "600"),
)
def keeps_the_zeros(step: Step) -> Iterator[Slip]:
    if step.op == "root" and step.alone and step.a % 100 == 0 < step.a and step.result % 10 == 0:
        yield step.gives(step.result * 10, "keeping a zero too many")
