"""What an expression is worth: exactly, approximately, and compared with another."""

import cmath
import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TypeAlias

from misstep.maths.functions import COMPLEX, MAX_BITS, REAL, Value, bits, close, power, whole_root
from misstep.maths.tree import (
    CONSTANTS,
    IMAGINARY,
    INVERSES,
    Expr,
    MathsError,
    Num,
    Op,
    Operand,
    Var,
    ZeroDivisorError,
    num,
    walk,
)

__all__ = [
    "MAX_BITS",
    "Env",
    "Value",
    "applied",
    "approximate",
    "branches",
    "close",
    "complex_value",
    "distinct",
    "equivalent",
    "evaluate",
    "sample",
    "samples",
    "substitute",
    "trial_values",
    "value_of",
    "variables",
    "whole_root",
]

Env: TypeAlias = Mapping[str, Fraction | int]

_REAL_CONSTANTS = {"pi": math.pi, "euler": math.e}
_MAY_HIDE_A_SIGN = {"abs", "root", "ln", "log", *INVERSES.values()}


def evaluate(expr: Expr, env: Env | None = None) -> Fraction:
    """The exact value. Raises MathsError if it is undefined, irrational or too large."""
    value = value_of(expr, env)
    if isinstance(value, float):
        raise MathsError("The value is not known to be rational.")
    return value


def approximate(expr: Expr, env: Mapping[str, Fraction | float] | None = None) -> float:
    """The value as a float, surds and π included."""
    try:
        return float(value_of(expr, env))
    except OverflowError:
        raise MathsError("The value is too large.") from None


def value_of(expr: Expr, env: Mapping[str, Fraction | float] | None = None) -> Value:
    """A real, finite value: a Fraction where every step is rational, and otherwise a float."""
    try:
        return _value(expr, env or {})
    except MathsError:
        raise
    except ZeroDivisionError:
        raise ZeroDivisorError("Division by zero is undefined.") from None
    except OverflowError:
        raise MathsError("The value is too large.") from None
    except ValueError:
        raise MathsError("The function is undefined there.") from None


def _value(expr: Expr, env: Mapping[str, Fraction | float]) -> Value:
    if isinstance(expr, Num):
        return expr.value
    if isinstance(expr, Var):
        given = env.get(expr.name, _REAL_CONSTANTS.get(expr.name))
        if given is None:
            raise MathsError(f"{CONSTANTS.get(expr.name, expr.name)} has no real value.")
        return Fraction(given) if isinstance(given, int) else given
    args: list[Value] = [_value(arg, env) for arg in expr.args]
    a, b = args[0], args[-1]
    match expr.op:
        case "+" | "-":
            value = a + b if expr.op == "+" else a - b
            if isinstance(value, float) and abs(value) < 1e-14 * abs(float(a)):
                return 0.0  # All that is left is rounding error.
        case "*" | "·" | "of":
            value = a * b
        case "÷" | "/":
            value = a / b
        case "neg":
            return -a
        case "()":
            return a
        case "abs":
            return -a if a < 0 else a
        case "%":
            value = a / 100
        case "mixed":
            value = a + args[1] / b
        case "^":
            value = power(a, b)
        case "root":
            value = power(a, 1 / b)
        case "±":
            raise MathsError("± stands for two values.")
        case "call":
            # A trial value for f picks one function with no symmetry, so that f(x) + f(x) is 2f(x).
            value = (b * b * b + a * b + 1) / (b * b + a * a)
        case name:
            value = REAL[name](*args)
    if bits(value) > MAX_BITS:
        raise OverflowError
    return value


def complex_value(expr: Expr, env: Mapping[str, Fraction | float] | None = None) -> complex:
    """The value where i and the roots of negative numbers are allowed. Raises MathsError."""
    if expr == IMAGINARY:
        return 1j
    try:
        return complex(approximate(expr, env))
    except MathsError:
        if not isinstance(expr, Op) or expr.op not in COMPLEX:
            raise
    args = [complex_value(arg, env) for arg in expr.args]
    try:
        if cmath.isfinite(value := COMPLEX[expr.op](*args)) and (expr.op != "^" or args[0]):
            return value
    except (ArithmeticError, ValueError):
        pass
    raise MathsError("The value is undefined or too large.")


def variables(expr: Expr) -> frozenset[str]:
    """The names of its unknowns: `?` and the f of f(x) included, and π, e, i and ∞ left out."""
    nodes, names = [expr], []
    for node in nodes:
        if isinstance(node, Op):
            nodes += node.args
        elif isinstance(node, Var) and node.name not in CONSTANTS:
            names.append(node.name)
    return frozenset(names)


def applied(expr: Expr, functions: Mapping[str, tuple[str, Expr]]) -> Expr:
    """`expr` with each f(…) written out, given each function's letter and rule."""
    if not isinstance(expr, Op):
        return expr
    match args := tuple(applied(arg, functions) for arg in expr.args):
        case (Var(name), argument) if expr.op == "call" and name in functions:
            letter, rule = functions[name]
            return substitute(rule, {letter: argument})
    return Op(expr.op, args)


def substitute(expr: Expr, env: Mapping[str, Operand]) -> Expr:
    """`expr` with values or trees in place of its letters, and nothing worked out."""
    if isinstance(expr, Op):
        return Op(expr.op, tuple(substitute(arg, env) for arg in expr.args))
    return num(env[expr.name]) if isinstance(expr, Var) and expr.name in env else expr


def branches(expr: Expr) -> tuple[Expr, ...]:
    """The two expressions that ± stands for, or `expr` alone."""
    if not _has_branches(expr):
        return (expr,)
    return tuple(dict.fromkeys((_branch(expr, True), _branch(expr, False))))


def _branch(expr: Expr, plus: bool) -> Expr:
    if not isinstance(expr, Op):
        return expr
    args = tuple(_branch(arg, plus) for arg in expr.args)
    if expr.op != "±":
        return Op(expr.op, args)
    if len(args) == 1:
        return args[0] if plus else -args[0]
    return Op("+" if plus else "-", args)


def _has_branches(expr: Expr) -> bool:
    return isinstance(expr, Op) and (expr.op == "±" or any(map(_has_branches, expr.args)))


@lru_cache(maxsize=1024)
def trial_values(name: str) -> tuple[Fraction, ...]:
    """Unremarkable values for a letter. Two are whole, for the sake of powers such as (-1)^n."""
    random = Random(name)
    parts = [Fraction(random.randrange(low, 2 * low), 101) for low in (40, 230, 1700)]
    return (
        *parts,
        Fraction(2 * random.randrange(3, 15)),
        Fraction(2 * random.randrange(3, 15) + 1),
    )


def _trial(names: frozenset[str], index: int) -> dict[str, Value]:
    # An e that was taken for a letter may have been the constant, and the constant will serve.
    return {name: math.e if name == "e" else trial_values(name)[index] for name in names}


def _at(expr: Expr, env: Mapping[str, Value]) -> Value | None:
    try:
        return value_of(expr, env)
    except MathsError:
        return None


@lru_cache(maxsize=8192)
def samples(expr: Expr) -> tuple[Value | None, ...]:
    """Its real values at five fixed, positive points, with None where it has none."""
    if isinstance(expr, Num):
        return (expr.value,) * 5
    if names := variables(expr):
        return (sample(expr), *(_at(expr, _trial(names, index)) for index in range(1, 5)))
    return (sample(expr),) * 5


def sample(expr: Expr) -> Value | None:
    """The first of its `samples`, which is enough to tell most expressions apart."""
    return expr.value if isinstance(expr, Num) else _sample(expr)


@lru_cache(maxsize=8192)
def _sample(expr: Expr) -> Value | None:
    return _at(expr, _trial(variables(expr), 0))


def equivalent(a: Expr, b: Expr, *, positive: bool = False) -> bool:
    """Whether the two are equal wherever both have a value. Never raises.

    So ln(x^2) is 2 ln x, but √(x^2) is not x unless the letters are known to be `positive`.
    """
    return a == b or _agreement(a, b, positive) is True


def distinct(a: Expr, b: Expr, *, positive: bool = False) -> bool:
    """Whether the two have different values somewhere. With no value, they are neither."""
    return a != b and _agreement(a, b, positive) is False


def _agreement(a: Expr, b: Expr, positive: bool) -> bool | None:
    agreed = None
    for agreed in _comparisons(a, b, positive):
        if not agreed:
            break
    return agreed


def _comparisons(a: Expr, b: Expr, positive: bool) -> Iterator[bool]:
    """Whether they are equal, at each trial point where both have a value."""
    names = variables(a) | variables(b)
    if (x := sample(a)) is not None and (y := sample(b)) is not None:
        yield _near(x, y) if names else close(x, y)
        if not names:
            return
    pairs = zip(samples(a)[1:], samples(b)[1:], strict=True)
    yield from (_near(x, y) for x, y in pairs if x is not None and y is not None)
    nodes = [node for _, node in walk(a - b)]
    if IMAGINARY in nodes:
        for index in range(5 if names else 1):
            try:
                z, w = (complex_value(side, _trial(names, index)) for side in (a, b))
            except MathsError:
                continue
            yield cmath.isclose(z, w, rel_tol=1e-9, abs_tol=1e-12)
    elif names and any(map(_may_hide_a_sign, nodes)):
        for env in _signed_trials(names, positive):
            if (x := _at(a, env)) is not None and (y := _at(b, env)) is not None:
                yield _near(x, y)


def _near(a: Value, b: Value) -> bool:
    """Looser than `close`, since an identity such as sec² - tan² = 1 loses figures."""
    if close(a, b):
        return True
    is_rough = isinstance(a, float) or isinstance(b, float)
    return is_rough and abs(Fraction(a) - Fraction(b)) * 10**9 <= abs(Fraction(a))


def _may_hide_a_sign(node: Expr) -> bool:
    """Without one of these, two expressions that agree for positive letters agree for all."""
    match node:
        case Op("^", (_, Num(_, 0))):
            return False
        case Op(op):
            return op == "^" or op in _MAY_HIDE_A_SIGN
    return False


def _signed_trials(names: frozenset[str], positive: bool) -> Iterator[dict[str, Value]]:
    """Small, middling and large values, with each letter negative in turn and then all of them."""
    letters = names - {"e"}
    flips = [()] if positive else [(), *((name,) for name in sorted(letters)), tuple(letters)]
    for index, scale in ((0, 1), (1, 1), (2, 7)):
        env = _trial(names, index)
        for flipped in dict.fromkeys(flips):
            yield env | {n: env[n] * (-scale if n in flipped else scale) for n in letters}
