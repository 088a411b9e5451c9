"""The tasks that most others come down to: a calculation, and each step within it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice

from misstep import maths
from misstep.maths import (
    Expr,
    MathsError,
    Num,
    Op,
    Operand,
    Operator,
    Place,
    evaluate,
    is_literal,
    num,
    show,
    unbracketed,
    variables,
)
from misstep.tasks.task import OnExpression, Part, Slip, Task, Worked

MAX_STEPS = 12
"""Only this many steps of a calculation are got wrong, which bounds the work for a long one."""

_SAME: dict[Operator, Operator] = {"·": "*", "/": "÷"}


@dataclass(frozen=True)
class Calculation(OnExpression, kind="calculate"):
    """Work out `expr`, which has no letters. `drilled` is false where the arithmetic only serves
    a formula or a story, and is not itself what is being tested."""

    drilled: bool = True

    def solve(self) -> Worked | None:
        return None if variables(self.expr) else Worked(calculation=self.expr)

    @cached_property
    def operations(self) -> list[tuple[Place, Op]]:
        """The last to be done comes first. A number in standard form counts as one number."""
        return list(islice(_operations(self.expr, ()), MAX_STEPS))

    def parts(self) -> Iterator[Part]:
        for place, node in self.operations:
            left, right = map(unbracketed, node.args)
            if exact(left) is not None and exact(right) is not None:
                is_decimal_of = node.op == "of" and isinstance(left, Num)
                op = "*" if is_decimal_of else _SAME.get(node.op, node.op)
                last = node is unbracketed(self.expr)
                alone = last and len(self.operations) == 1
                step = Step(Op(op, (_worked(left), _worked(right))), last, alone, self.drilled)
                yield Part(step, partial(self._continued, step, place))

    def _continued(self, step: Step, place: Place, slip: Slip) -> Slip | None:
        if step.last:
            return slip
        done = slip.calculation or slip.answer
        if not isinstance(done, Expr | Fraction | int) or exact(num(done)) == exact(step.expr):
            return None
        return replace(slip, answer=None, calculation=self.having(place, done))

    def having(self, place: Place, part: Operand) -> Expr:
        """This calculation with something else at `place`."""
        return maths.replace(self.expr, place, num(part))

    def after(self, slip: Slip) -> Task | None:
        return Calculation(slip.calculation, self.drilled) if slip.calculation else slip.rest

    @property
    def context(self) -> str:
        return self.kind + ".steps" * (len(self.operations) > 1) + ".applied" * (not self.drilled)


@dataclass(frozen=True)
class Step(OnExpression):
    """One operation of a calculation. Its mistakes yield what the student did in its place."""

    expr: Op
    last: bool
    """Whether its result is the result of the whole calculation."""
    alone: bool
    """Whether it is all of the calculation."""
    drilled: bool

    @cached_property
    def op(self) -> Operator:
        """One of + - * ÷ of ^ root."""
        return self.expr.op

    @property
    def left(self) -> Expr:
        """As written if it is one number, and otherwise already worked out."""
        return self.expr.args[0]

    @property
    def right(self) -> Expr:
        return self.expr.args[1]

    @cached_property
    def a(self) -> Fraction:
        """The value of `left`."""
        return evaluate(self.left)

    @cached_property
    def b(self) -> Fraction:
        return evaluate(self.right)

    @cached_property
    def result(self) -> Fraction:
        return evaluate(self.expr)

    def solve(self) -> Worked:
        return Worked(calculation=self.expr)

    @cached_property
    def in_figures(self) -> bool:
        """Whether both numbers are whole or decimal, with no sign, bar or percent."""
        return all(isinstance(n, Num) and not n.recurring for n in (self.left, self.right))

    def gives(self, result: Operand, how: str, variant: str = "") -> Slip:
        """A slip that no calculation shows, such as a lost carry. `how` says what was done."""
        note = f"{show(self.expr)}, {how}, gives {show(num(result))}"
        return Slip(result, note=note, variant=variant)


def exact(expr: Expr) -> Fraction | None:
    """The value of `expr`, or None if it has letters or is irrational or undefined."""
    try:
        return evaluate(expr)
    except MathsError:
        return None


def scientific(expr: Expr) -> tuple[Fraction, int] | None:
    """The a and n of a number written as a × 10^n."""
    match unbracketed(expr):
        case Op("*", (size, Op("^", (Num(base), index)))) if base == 10 and is_literal(size):
            a, n = exact(size), exact(index) if is_literal(index) else None
            if a is not None and n is not None and n.denominator == 1 and abs(n) < 300:
                return a, int(n)
    return None


def fraction_forms(expr: Expr) -> set[Operator]:
    """Whether its numbers include fractions (`/`) or `mixed` numbers."""
    literals = (node for _, node in maths.walk(expr) if isinstance(node, Op) and is_literal(node))
    return {node.op for node in literals if node.op in ("/", "mixed")}


def _operations(expr: Expr, place: Place) -> Iterator[tuple[Place, Op]]:
    if isinstance(expr, Op) and not is_literal(expr) and not (place and scientific(expr)):
        if len(expr.args) == 2:
            yield place, expr
        for index, arg in enumerate(expr.args):
            yield from _operations(arg, (*place, index))


def _worked(expr: Expr) -> Expr:
    if is_literal(expr) or scientific(expr):
        return expr
    value = evaluate(expr)
    return maths.lowest_terms(value) if fraction_forms(expr) else num(value)
