"""The laws of logarithms, and the two ways to state one fact about a power."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import mul
from typing import Literal

from misstep.maths import (
    EULER,
    Answer,
    Expr,
    Op,
    Relation,
    apply,
    beside,
    equivalent,
    num,
    show,
    unbracketed,
)
from misstep.tasks.calculation import exact
from misstep.tasks.task import Task, Verdict, Worked
from misstep.tasks.terms import addends, total
from misstep.tasks.tidying import term, tidy

TEN = num(10)

Weighted = tuple[Fraction, Expr]
"""The k and u of k log u."""


def base_of(log: Op) -> Expr:
    return EULER if log.op == "ln" else log.args[1] if log.args[1:] else TEN


def like(log: Op, argument: Expr) -> Op:
    """Another logarithm to the same base."""
    return Op(log.op, (argument, *log.args[1:]))


def log_terms(expr: Expr) -> tuple[Op, list[Weighted]] | None:
    """One of its logarithms and each k log u, if it is a sum of those to one base."""
    found = [_weighted(part) for part in addends(unbracketed(expr))]
    logs = [pair for pair in found if pair]
    if len(logs) < len(found) or len({base_of(log) for _, log in logs}) > 1:
        return None
    return logs[0][1], [(weight, unbracketed(log.args[0])) for weight, log in logs]


def _weighted(expr: Expr) -> tuple[Fraction, Op] | None:
    match unbracketed(expr):
        case Op("ln" | "log") as log:
            return Fraction(1), log
        case Op("neg", (inner,)) if found := _weighted(inner):
            return -found[0], found[1]
        case Op("*" | "·", (size, inner)) if (k := exact(size)) and (found := _weighted(inner)):
            return k * found[0], found[1]
        case Op("/", (inner, size)) if (k := exact(size)) and (found := _weighted(inner)):
            return found[0] / k, found[1]
    return None


def joined(terms: Sequence[Weighted]) -> Expr:
    """What their sum is the logarithm of."""
    return tidy(reduce(mul, (argument**weight for weight, argument in terms)))


def split(argument: Expr, weight: Fraction = Fraction(1)) -> Iterator[Weighted]:
    """The terms into which its logarithm expands."""
    match unbracketed(argument):
        case Op("*" | "·" | "/" | "÷" as op, (left, right)):
            yield from split(left, weight)
            yield from split(right, weight if op in "*·" else -weight)
        case Op("^" | "root" as op, (base, index)) if n := exact(index):
            yield from split(base, weight * n if op == "^" else weight / n)
        case other:
            yield weight, other


def summed(log: Op, terms: Sequence[Weighted]) -> Expr:
    """Each written as k log u, or as a number where it is one."""
    parts: list[Expr] = []
    for weight, argument in terms:
        if (value := exact(like(log, argument))) is None:
            size = term(abs(weight), ())
            part = like(log, argument) if abs(weight) == 1 else beside(size, like(log, argument))
            parts.append(-part if weight < 0 else part)
        elif value:
            parts.append(term(weight * value, ()))
    return total(parts)


@dataclass(frozen=True)
class LogForm(Task, kind="log_form"):
    """Restate `base`^`exponent` = `power` in the form named by `to`."""

    base: Expr
    exponent: Expr
    power: Expr
    to: Literal["logarithmic", "exponential"]

    def stating(self, base: Expr, exponent: Expr, power: Expr) -> Relation:
        if self.to == "exponential":
            return Relation((base**exponent, power))
        log = apply("ln", power) if base == EULER else apply("log", power, base)
        return Relation((log, exponent))

    def solve(self) -> Worked:
        note = f"The base is {show(self.base)} and the exponent is {show(self.exponent)}"
        return Worked(self.stating(self.base, self.exponent, self.power), note=note)

    def check(self, option: Answer) -> Verdict | None:
        if not (said := restated(option)):
            return None
        if said.to == self.to:
            return Verdict("wrong", f"it is not in {self.to} form")
        ours, theirs = ((t.base, t.exponent, t.power) for t in (self, said))
        if all(map(equivalent, ours, theirs)):
            return Verdict("right", "it states the same fact")
        return Verdict("wrong", "its base, exponent and power are not those given")


def restated(statement: Answer) -> LogForm | None:
    """The task of putting an equation into its other form."""
    if not isinstance(statement, Relation) or statement.signs != ("=",):
        return None
    left, right = map(unbracketed, statement.sides)
    for one, other in (left, right), (right, left):
        if isinstance(one, Op) and one.op in ("ln", "log"):
            return LogForm(base_of(one), other, unbracketed(one.args[0]), "exponential")
    for one, other in (left, right), (right, left):
        if isinstance(one, Op) and one.op == "^":
            return LogForm(unbracketed(one.args[0]), one.args[1], other, "logarithmic")
    return None
