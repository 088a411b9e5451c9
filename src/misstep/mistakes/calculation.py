"""The tasks that most others reduce to: a calculation, and each step within it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from misstep import maths
from misstep.maths import Expr, Op, Place, is_literal, num, unbracketed, walk
from misstep.mistakes.problem import exact
from misstep.mistakes.rules import Slip, Task

MAX_STEPS = 12
"""Only this many steps of a calculation are got wrong, which bounds the work for a long one."""


@dataclass(frozen=True)
class Calculation(Task):
    """Arithmetic whose value is the answer."""

    expr: Expr
    origin: str = "shown"
    """How it was found: `shown` in the stem, `searched` for, or the name of a formula."""
    certain: bool = False

    def solve(self) -> Expr:
        return self.expr

    def parts(self) -> Iterator[Task]:
        nodes = [
            (place, node)
            for place, node in walk(self.expr)
            if isinstance(node, Op) and len(node.args) == 2 and not is_literal(node)
        ]
        for place, node in nodes[:MAX_STEPS]:
            left, right = map(unbracketed, node.args)
            a, b = exact(left), exact(right)
            if a is not None and b is not None:
                op = {"·": "*", "/": "÷"}.get(node.op, node.op)
                yield Step(self.problem, op, _worked(left, a), _worked(right, b), a, b, self, place)

    @property
    def sure(self) -> bool:
        return self.certain

    @property
    def guessed(self) -> bool:
        return self.origin == "searched"

    @property
    def kind(self) -> str:
        return f"Calculation.{self.origin}"


@dataclass(frozen=True)
class Step(Task):
    """One operation of a calculation. Its mistakes yield what the student did in its place."""

    op: str
    """One of + - * ÷ of ^ root."""
    left: Expr
    """As written if it is one number, and otherwise already worked out."""
    right: Expr
    a: Fraction
    """The value of `left`."""
    b: Fraction
    whole: Calculation
    place: Place

    def finish(self, slip: Slip) -> Slip | None:
        done = slip.calculation or slip.answer
        if not self.place or not isinstance(done, Expr | Fraction | int):
            return None if self.place else slip
        calculation = maths.replace(self.whole.expr, self.place, num(done))
        return replace(slip, answer=None, calculation=calculation)


def _worked(expr: Expr, value: Fraction) -> Expr:
    if is_literal(expr):
        return expr
    has_fractions = any(isinstance(n, Op) and n.op in ("/", "mixed") for _, n in walk(expr))
    return maths.lowest_terms(value) if has_fractions else num(value)
