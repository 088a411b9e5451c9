"""Put values in place of an expression's letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from misstep.maths import Expr, Op, Var, is_literal, variables
from misstep.tasks.calculation import Calculation
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.task import OnExpression, Part, Worked
from misstep.tasks.terms import terms_of


@dataclass(frozen=True)
class Substitute(OnExpression, kind="substitute"):
    """Work out `expr` with `values` for its letters. They are numbers or other expressions."""

    values: dict[str, Expr]

    @cached_property
    def filled(self) -> Expr:
        return filled_in(self.expr, self.values)

    @cached_property
    def rest(self) -> Calculation | Rewrite:
        if variables(self.filled):
            return Rewrite(self.filled, "simplified" if terms_of(self.filled) else "any")
        return Calculation(self.filled, drilled=False)

    def solve(self) -> Worked | None:
        return self.rest.solution

    def parts(self) -> Iterator[Part]:
        yield Part(self.rest)

    @property
    def context(self) -> str:
        return self.kind + ".letters" * isinstance(self.rest, Rewrite)


def filled_in(expr: Expr, values: dict[str, Expr]) -> Expr:
    """With the times signs that numbers need: 3x becomes 3 × 4."""
    if not isinstance(expr, Op):
        return values.get(expr.name, expr) if isinstance(expr, Var) else expr
    args = tuple(filled_in(arg, values) for arg in expr.args)
    if expr.op == "·" and not variables(args[1]) and args != expr.args:
        return Op("*", args)
    if expr.op == "/" and args != expr.args and all(map(is_literal, args)):
        return Op("÷", args)
    return Op(expr.op, args)
