"""Expressions as immutable trees that keep how they were written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from misstep.core.errors import MisstepError

MAX_DIGITS = 300
"""The most digits in a written number."""


class MathsError(MisstepError, ValueError):
    """Text is not maths, or a value is undefined, irrational or too large."""


class ZeroDivisorError(MathsError):
    """There is no value, and not just none that can be worked out."""


class _Arithmetic:
    """Python's operators build trees; they work nothing out."""

    __slots__ = ()

    def __add__(self, other: Operand) -> Op:
        return _build("+", self, other)

    def __radd__(self, other: Operand) -> Op:
        return _build("+", other, self)

    def __sub__(self, other: Operand) -> Op:
        return _build("-", self, other)

    def __rsub__(self, other: Operand) -> Op:
        return _build("-", other, self)

    def __mul__(self, other: Operand) -> Op:
        return _build("*", self, other)

    def __rmul__(self, other: Operand) -> Op:
        return _build("*", other, self)

    def __truediv__(self, other: Operand) -> Op:
        return _build("÷", self, other)

    def __rtruediv__(self, other: Operand) -> Op:
        return _build("÷", other, self)

    def __pow__(self, other: Operand) -> Op:
        return _build("^", self, other)

    def __rpow__(self, other: Operand) -> Op:
        return _build("^", other, self)

    def __neg__(self) -> Op:
        return _build("neg", self)


@dataclass(frozen=True, slots=True)
class Num(_Arithmetic):
    """An integer or a decimal, never negative. `places` keeps 4.40 apart from 4.4."""

    value: Fraction
    places: int = 0
    recurring: int = 0
    """How many of the last places repeat for ever."""

    def __hash__(self) -> int:
        # Trees are cache keys, and a Fraction's own hash takes a modular inverse.
        return hash((self.value.as_integer_ratio(), self.places))


@dataclass(frozen=True, slots=True)
class Var(_Arithmetic):
    """A letter, one of CONSTANTS, or `?` for a box, star or blank that stands for something."""

    name: str


CONSTANTS = {"pi": "π", "euler": "e", "imaginary": "i", "infinity": "∞"}
"""The names that are no unknowns, and how each is written."""
PI, EULER, IMAGINARY, INFINITY = map(Var, CONSTANTS)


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
    "±",  # one argument or two; it has no single value
    "°",  # an angle in degrees; its value is in radians
    "sin",  # angles are in radians
    "cos",
    "tan",
    "sec",
    "csc",
    "cot",
    "arcsin",
    "arccos",
    "arctan",
    "arcsec",
    "arccsc",
    "arccot",
    "sinh",
    "cosh",
    "tanh",
    "exp",
    "ln",
    "log",  # (number,) to base ten, or (number, base)
    "!",
    "C",  # (n, r): choices
    "P",  # (n, r): arrangements
    "call",  # (function, argument), where the function is a Var such as f, f' or f^-1
]
INVERSES: dict[Operator, Operator] = {
    "sin": "arcsin",
    "cos": "arccos",
    "tan": "arctan",
    "sec": "arcsec",
    "csc": "arccsc",
    "cot": "arccot",
}
CIRCULAR = tuple(INVERSES)


@dataclass(frozen=True, slots=True)
class Op(_Arithmetic):
    """An operator applied to its arguments. Chains nest to the left: 1 + 2 + 3 is (1 + 2) + 3."""

    op: Operator
    args: tuple[Expr, ...]


Expr: TypeAlias = Num | Var | Op
Operand: TypeAlias = Expr | int | Fraction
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


def decimal_places(value: Fraction | int) -> int | None:
    """How many places `value` needs as a decimal, or None if it never ends."""
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1
    rest >>= twos
    fives = 0
    while rest % 5 == 0:
        rest //= 5
        fives += 1
    return max(twos, fives) if rest == 1 else None


def num(value: Operand | str) -> Expr:
    """A value as an integer or a decimal, or as a fraction if its decimal never ends.

    A string keeps its places ("4.40") and its bar ("6/8"). A tree is returned as it is.
    """
    if isinstance(value, Expr):
        return value
    if isinstance(value, str):
        return _from_digits(value.strip())
    return _from_ratio(value.numerator, value.denominator)


@lru_cache(maxsize=4096)
def _from_ratio(numerator: int, denominator: int) -> Expr:
    size = Fraction(abs(numerator), denominator)
    if (places := decimal_places(size)) is None:
        return fraction(numerator, denominator)
    return -Num(size, places) if numerator < 0 else Num(size, places)


@lru_cache(maxsize=4096)
def _from_digits(text: str) -> Expr:
    if text.startswith("-"):
        return -_from_digits(text[1:])
    top, bar, bottom = text.partition("/")
    if bar:
        return fraction(_from_digits(top), _from_digits(bottom))
    whole, _, part = text.partition(".")
    if not (whole + part).isdecimal() or len(text) > MAX_DIGITS:
        raise MathsError(f"{text[:40]!r} is not a number of up to {MAX_DIGITS} digits.")
    return Num(Fraction(int(whole + part), 10 ** len(part)), len(part))


def fraction(numerator: Operand, denominator: Operand) -> Expr:
    """A stacked fraction, not cancelled. A negative number on top puts its sign in front."""
    if isinstance(numerator, int | Fraction) and numerator < 0:
        return -fraction(-numerator, denominator)
    return _build("/", numerator, denominator)


def mixed(whole: Operand, numerator: Operand, denominator: Operand) -> Expr:
    """A mixed number. A negative whole part makes all of it negative."""
    if isinstance(whole, int | Fraction) and whole < 0:
        return -mixed(-whole, numerator, denominator)
    return _build("mixed", whole, numerator, denominator)


def beside(left: Operand, right: Operand) -> Op:
    """A product with no sign, as in 3x or 2(x + 1)."""
    return _build("·", left, right)


def root(radicand: Operand, degree: Operand = 2) -> Op:
    return _build("root", radicand, degree)


def apply(function: Operator, *args: Operand) -> Op:
    """A named function: `apply("sin", x)`, `apply("log", 8, 2)`, `apply("C", 5, 2)`."""
    return _build(function, *args)


def call(function: str, argument: Operand) -> Op:
    """`call("f", 2)` is f(2). The name may be `f'` or `f^-1`."""
    return _build("call", Var(function), argument)


def degrees(angle: Operand) -> Op:
    """`apply("sin", degrees(30))` is sin 30°."""
    return _build("°", angle)


def percent(amount: Operand) -> Expr:
    """`percent(35)` is 35%."""
    inner = num(amount)
    if isinstance(inner, Op) and inner.op == "neg":
        return -percent(inner.args[0])
    return _build("%", inner)


def unbracketed(expr: Expr) -> Expr:
    """`expr` without the brackets round the whole of it."""
    while isinstance(expr, Op) and expr.op == "()":
        expr = expr.args[0]
    return expr


def is_literal(expr: Expr) -> bool:
    """Whether it is one written number: -3, 0.5, 3/4, 2 1/3 or 15%, but not 2 + 3."""
    match expr:
        case Op("neg" | "%" | "()", (inner,)):
            return is_literal(inner)
        case Op("/" | "mixed", parts):
            return all(
                isinstance(part.args[0] if isinstance(part, Op) and part.op == "neg" else part, Num)
                for part in parts
            )
    return isinstance(expr, Num)


def _build(op: Operator, *args: _Arithmetic | int | Fraction) -> Op:
    return Op(op, tuple(map(num, cast("tuple[Operand, ...]", args))))
