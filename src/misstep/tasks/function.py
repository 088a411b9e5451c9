"""Evaluate, combine, compose and invert functions, or find an average rate of change."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from misstep.maths import (
    Expr,
    MathsError,
    Op,
    Point,
    Var,
    call,
    evaluate,
    fraction,
    num,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.tasks.calculation import Calculation
from misstep.tasks.line import Line
from misstep.tasks.machine import Machine, steps_of, through, tidied
from misstep.tasks.plane import X, rule_with
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.substitute import Substitute, filled_in
from misstep.tasks.task import Part, Slip, Task, Worked
from misstep.tasks.term_factors import quotient
from misstep.tasks.terms import coefficients, collected, length

INVERSE = "^-1"
MAX_LENGTH = 200
"""The most numbers and letters in an expression once its functions are written out."""


@dataclass(frozen=True)
class Function(Task, kind="function"):
    """Work out `expr`, such as f(3), f(g(x)), f(x) - g(x) or f^-1(x). `rules` has each function's
    rule in x, by its name. Or find its average rate of change `over` two numbers."""

    rules: dict[str, Expr]
    expr: Expr
    over: tuple[Expr, ...] = ()

    def __post_init__(self) -> None:
        # On its own, g(2) may be parsed as a product. Here it is known that g is a function.
        object.__setattr__(self, "expr", with_calls(self.expr, frozenset(self.rules)))

    def written_out(self, expr: Expr) -> Expr:
        if not isinstance(expr, Op):
            return expr
        args = tuple(map(self.written_out, expr.args))
        match Op(expr.op, args):
            case Op("call", (Var(name), argument)):
                found = filled_in(self._rule(name), {"x": argument})
                if length(found) > MAX_LENGTH:
                    raise MathsError("The functions are nested too deeply.")
                return found
        return Op(expr.op, args)

    def _rule(self, name: str) -> Expr:
        if (rule := self.rules.get(name.removesuffix(INVERSE))) is None:
            raise MathsError(f"The function {name} has no rule.")
        if not name.endswith(INVERSE):
            return rule
        if steps := steps_of(rule):
            return through(Machine(steps, (), backwards=True).route, X)
        a, b, c, d = self.as_fraction(rule)
        return fraction(rule_with("x", -d, b), rule_with("x", c, -a))

    @staticmethod
    def as_fraction(rule: Expr) -> list[Fraction]:
        """The a, b, c and d of (ax + b)/(cx + d). Raises MathsError unless it can be inverted."""
        top, bottom = (coefficients(collected(part), "x", 1) for part in quotient(rule))
        if not top or not bottom or top[0] * bottom[1] == top[1] * bottom[0]:
            raise MathsError("The function cannot be inverted.")
        return [*top, *bottom]

    @cached_property
    def outer(self) -> tuple[str, Expr] | None:
        """The function and what it is applied to, if the whole is one such call."""
        match unbracketed(self.expr):
            case Op("call", (Var(name), argument)) if not self.over:
                return name, unbracketed(argument)
        return None

    @cached_property
    def composed(self) -> tuple[str, str, Expr] | None:
        """The f, g and a of f(g(a))."""
        match self.outer:
            case (f, Op("call", (Var(g), argument))):
                return f, g, argument
        return None

    @cached_property
    def inverted(self) -> tuple[str, Expr] | None:
        """The f and a of f^-1(a)."""
        if self.outer and self.outer[0].endswith(INVERSE) and not self.composed:
            return self.outer[0].removesuffix(INVERSE), self.outer[1]
        return None

    def as_if(self, expr: Expr, note: str = "", variant: str = "") -> Slip:
        """The slip of working out another expression in the same functions."""
        full = self.written_out(expr)
        note = note or f"Works out {show(expr)}"
        if not variables(full):
            return Slip(calculation=full, note=note, variant=variant)
        return Slip(tidied(full), note=f"{note}: {show(full)}", variant=variant)

    @cached_property
    def chord(self) -> Line:
        """The line whose gradient is the average rate of change."""
        full = self.written_out(self.expr)
        ends = (Point((x, num(evaluate(filled_in(full, {"x": x}))))) for x in self.over)
        return Line("gradient", points=tuple(ends))

    def solve(self) -> Worked | None:
        if self.over:
            return self.chord.solution if len(self.over) == 2 else None
        how = "Undo each step, starting with the last" if self.inverted else "Substitute"
        done = self.as_if(self.expr, how)
        return Worked(done.answer, done.calculation, done.note)

    def parts(self) -> Iterator[Part]:
        if self.over:
            yield Part(self.chord)
        elif self.inverted:
            if steps := steps_of(self.rules[self.inverted[0]]):
                yield Part(Machine(steps, (self.inverted[1],), backwards=True))
        elif self.outer and not self.outer[0].endswith(INVERSE):
            argument = tidied(self.written_out(self.outer[1]))
            yield Part(Substitute(self.rules[self.outer[0]], {"x": argument}), self._from_inner)
        else:
            full = self.written_out(self.expr)
            yield Part(Rewrite(full, "expanded") if variables(full) else Calculation(full, False))

    def _from_inner(self, slip: Slip) -> Slip:
        if self.composed:
            inner = call(*self.composed[1:])
            with suppress(MathsError):
                line = f"{show(inner)} = {show(tidied(self.written_out(inner)))}"
                return replace(slip, note="; ".join(filter(None, (line, slip.note))))
        return slip

    @cached_property
    def one_answer(self) -> bool:
        """The inverse of an even power depends on which half of it is taken."""
        names = {n.name for _, n in walk(self.expr) if isinstance(n, Var) and INVERSE in n.name}
        rules = (self.rules.get(name.removesuffix(INVERSE), X) for name in names)
        return all(Machine(steps_of(rule), (), True).one_answer for rule in rules)

    @property
    def context(self) -> str:
        sorts = {"rate": self.over, "inverse": self.inverted, "composite": self.composed}
        return ".".join([self.kind, *(name for name, holds in sorts.items() if holds)])


def with_calls(expr: Expr, names: frozenset[str]) -> Expr:
    if not isinstance(expr, Op):
        return expr
    match Op(expr.op, tuple(with_calls(arg, names) for arg in expr.args)):
        case Op("·", (Var(name), Op("()", (argument,)))) if name in names:
            return call(name, argument)
        case other:
            return other
