"""Expressions as immutable trees that keep how they were written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Num:
    """An integer or a decimal, never negative. `places` keeps 4.40 apart from 4.4."""

    value: Fraction
    places: int = 0


@dataclass(frozen=True, slots=True)
class Var:
    """A letter, `pi`, or `?` for a box, star or blank that stands for something missing."""

    name: str


Operator: TypeAlias = Literal[
    "+",
    "-",
    "*",  # a written times sign
    "·",  # side by side, as in 3x or 2(x + 1)
    "÷",
    "/",  # a fraction bar
    "of",
    "^",
    "root",  # (radicand, degree)
    "neg",
    "%",
    "mixed",  # (whole, numerator, denominator)
    "()",  # brackets as written
    "abs",
]


@dataclass(frozen=True, slots=True)
class Op:
    """An operator applied to its arguments. Chains nest to the left: 1 + 2 + 3 is (1 + 2) + 3."""

    op: Operator
    args: tuple[Expr, ...]


Expr: TypeAlias = Num | Var | Op
Place: TypeAlias = tuple[int, ...]
"""The argument indices that lead from the root to a subtree."""


def walk(expr: Expr, place: Place = ()) -> Iterator[tuple[Place, Expr]]:
    """Every subtree with its place, parents first."""
    yield place, expr
    if isinstance(expr, Op):
        for index, arg in enumerate(expr.args):
            yield from walk(arg, (*place, index))


def replace(expr: Expr, place: Place, new: Expr) -> Expr:
    """A copy of `expr` with `new` at `place`."""
    if not place or not isinstance(expr, Op):
        return new
    args = list(expr.args)
    args[place[0]] = replace(args[place[0]], place[1:], new)
    return Op(expr.op, tuple(args))
