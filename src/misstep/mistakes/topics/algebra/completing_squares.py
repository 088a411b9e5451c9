"""Writing a quadratic as a(x + p)^2 + q."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Expr, Op, beside, num, show, variables
from misstep.maths.shapes import is_expanded
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.topics.algebra._algebra import algebraic_key, expressions, figure
from misstep.mistakes.topics.algebra._terms import Term, addends, coefficients, total


@dataclass(frozen=True)
class CompletingSquare(Task):
    letter: str
    a: Fraction
    b: Fraction
    c: Fraction

    def solve(self) -> Expr:
        return self.form(self.p, self.q)

    @property
    def p(self) -> Fraction:
        return self.b / self.a / 2

    @property
    def q(self) -> Fraction:
        return self.c - self.a * self.p**2

    def form(self, p: Fraction, q: Fraction) -> Expr:
        square: Expr = total([Term.of(1, {self.letter: 1}).expr(), figure(p, self.problem)]) ** 2
        square = square if abs(self.a) == 1 else beside(num(abs(self.a)), square)
        return total([square if self.a > 0 else -square, *[figure(q, self.problem)] * bool(q)])

    def gives(self, p: Fraction, q: Fraction, how: str, variant: str = "") -> Iterator[Slip]:
        if (p, q) != (self.p, self.q):
            yield Slip(self.form(p, q), None, f"{how}, giving {show(self.form(p, q))}", variant)


def quadratics(problem: Problem) -> Iterator[CompletingSquare]:
    for expr in filter(is_expanded, expressions(problem)):
        letter = min(variables(expr))
        if (sizes := coefficients(expr, letter, 2)) and sizes[0] and sizes[1]:
            yield CompletingSquare(problem, letter, *sizes)


@reader
def completed(problem: Problem) -> Iterator[CompletingSquare]:
    key = algebraic_key(problem)
    if isinstance(key, Op) and ")^2" in show(key) and len(addends(key)) == 2:
        yield from quadratics(problem)


@mistake(
    "Does not subtract the extra square when completing the square",
    "Squaring the bracket adds an extra number. Subtract it to keep the expression the same.",
    prior=0.55,
    variants={"added": 1.1, "unsquared": 0.55, "unscaled": 1.2},
    example=("Complete the square: x^2 + 10x + 3", "(x + 5)^2 - 22", "(x + 5)^2 + 3"),
)
def extra_square(task: CompletingSquare) -> Iterator[Slip]:
    p, c = task.p, task.c
    yield from task.gives(p, c, "The number at the end is left as it is")
    yield from task.gives(p, c + task.a * p * p, "The extra square is added", "added")
    yield from task.gives(p, c - abs(p), f"{abs(p)} is subtracted, not its square", "unsquared")
    yield from task.gives(p, c - p * p, f"The square is not multiplied by {task.a}", "unscaled")


@mistake(
    "Does not halve the middle coefficient when completing the square",
    "The number in the bracket is half of the number in front of the letter.",
    prior=0.4,
    variants={"end kept": 0.8, "doubled": 0.3},
    example=("Complete the square: x^2 + 10x + 3", "(x + 5)^2 - 22", "(x + 10)^2 - 97"),
)
def not_halved(task: CompletingSquare) -> Iterator[Slip]:
    for scale, how in (2, "is not halved"), (4, "is doubled"):
        p, told = scale * task.p, f"{task.b / task.a} {how}"
        yield from task.gives(p, task.c - task.a * p * p, told, "doubled" * (scale == 4))
    yield from task.gives(2 * task.p, task.c, "The numbers are copied across", "end kept")


@mistake(
    "Forgets the original number when completing the square",
    "After subtracting the extra square, remember the number that was already there.",
    prior=0.35,
    example=("Complete the square: x^2 + 10x + 3", "(x + 5)^2 - 22", "(x + 5)^2 - 25"),
)
def loses_the_constant(task: CompletingSquare) -> Iterator[Slip]:
    yield from task.gives(task.p, task.q - task.c, f"The {task.c} is left out")


@mistake(
    "Puts the wrong sign in the bracket when completing the square",
    "The sign in the bracket is the sign of the middle term.",
    prior=0.3,
    example=("Complete the square: x^2 - 10x + 3", "(x - 5)^2 - 22", "(x + 5)^2 - 22"),
)
def sign_in_bracket(task: CompletingSquare) -> Iterator[Slip]:
    yield from task.gives(-task.p, task.q, "The sign in the bracket is changed")
