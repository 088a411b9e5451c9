"""What an expression is worth: exactly, approximately, and compared with another."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TypeAlias

from misstep.maths.tree import Expr, MathsError, Num, Op, Operand, Var, num

MAX_BITS = 2000
"""The largest numerator or denominator (about 600 digits), so that no power can run away."""

Env: TypeAlias = Mapping[str, Fraction | int]
Value: TypeAlias = Fraction | float

_NO_LETTERS: frozenset[str] = frozenset()
_TRIGONOMETRY = {"sin": math.sin, "cos": math.cos, "tan": math.tan}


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
    """A Fraction where every step is rational, and otherwise a float."""
    try:
        return _value(expr, env or {})
    except ZeroDivisionError:
        raise MathsError("Division by zero is undefined.") from None
    except OverflowError:
        raise MathsError("The value is too large.") from None


def _value(expr: Expr, env: Mapping[str, Fraction | float]) -> Value:
    if isinstance(expr, Num):
        return expr.value
    if isinstance(expr, Var):
        if expr.name in env:
            given = env[expr.name]
            return Fraction(given) if isinstance(given, int) else given
        if expr.name == "pi":
            return math.pi
        raise MathsError(f"{expr.name} has no value.")
    args: list[Value] = [_value(arg, env) for arg in expr.args]
    a, b = args[0], args[-1]
    match expr.op:
        case "+":
            value = a + b
        case "-":
            value = a - b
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
            value = _power(a, b)
        case "root":
            value = _power(a, 1 / b)
        case "±":
            raise MathsError("± stands for two values.")
        case name:
            value = _TRIGONOMETRY[name](math.radians(a % 360))
    if _bits(value) > MAX_BITS:
        raise OverflowError
    return value


def _bits(value: Value) -> float:
    if isinstance(value, float):
        return 0 if math.isfinite(value) else math.inf
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def _power(base: Value, exponent: Value) -> Value:
    if base == 0 and exponent == 0:
        raise MathsError("0^0 is undefined.")
    if base < 0:
        if isinstance(exponent, float) or exponent.denominator % 2 == 0:
            raise MathsError("That power of a negative number is not real.")
        return _power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        top = whole_root(base.numerator, exponent.denominator)
        bottom = whole_root(base.denominator, exponent.denominator)
        if top is not None and bottom is not None:
            base = Fraction(top, bottom)
            if (_bits(base) - 1) * abs(exponent.numerator) > MAX_BITS:
                raise OverflowError
            return base**exponent.numerator
    return float(float(base) ** float(exponent))


def whole_root(number: int, degree: int) -> int | None:
    if degree == 1 or number < 2:
        return number
    if degree > number.bit_length():
        return None
    guess = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * guess + number // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess if guess**degree == number else None


def variables(expr: Expr) -> frozenset[str]:
    """The names of its unknowns, `?` included and `pi` left out."""
    if isinstance(expr, Num):
        return _NO_LETTERS
    if isinstance(expr, Op):
        return _NO_LETTERS.union(*map(variables, expr.args))
    return _NO_LETTERS if expr.name == "pi" else frozenset((expr.name,))


def substitute(expr: Expr, env: Mapping[str, Operand]) -> Expr:
    """`expr` with values or trees in place of its letters, and nothing worked out."""
    if isinstance(expr, Op):
        return Op(expr.op, tuple(substitute(arg, env) for arg in expr.args))
    return num(env[expr.name]) if isinstance(expr, Var) and expr.name in env else expr


def branches(expr: Expr) -> tuple[Expr, ...]:
    """The two expressions that ± stands for, or `expr` alone."""

    def signed(node: Expr, plus: bool) -> Expr:
        if not isinstance(node, Op):
            return node
        args = tuple(signed(arg, plus) for arg in node.args)
        if node.op != "±":
            return Op(node.op, args)
        if len(args) == 1:
            return args[0] if plus else -args[0]
        return Op("+" if plus else "-", args)

    if not _has_branches(expr):
        return (expr,)
    return tuple(dict.fromkeys((signed(expr, True), signed(expr, False))))


def _has_branches(expr: Expr) -> bool:
    return isinstance(expr, Op) and (expr.op == "±" or any(map(_has_branches, expr.args)))


def close(a: Value, b: Value) -> bool:
    """Equal: exactly for two Fractions, and within rounding error for floats."""
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b
    x, y = Fraction(a), Fraction(b)
    return abs(x - y) * 10**12 <= (max(abs(x), abs(y)) if x and y else 1)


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


@lru_cache(maxsize=8192)
def samples(expr: Expr) -> tuple[Value | None, ...]:
    """Its values at five fixed points, with None where it is undefined."""
    if isinstance(expr, Num):
        return (expr.value,) * 5
    names = variables(expr)

    def at(index: int) -> Value | None:
        try:
            return value_of(expr, {name: trial_values(name)[index] for name in names})
        except MathsError:
            return None

    return tuple(map(at, range(5))) if names else (at(0),) * 5


def equivalent(a: Expr, b: Expr) -> bool:
    """Whether the two are equal for all positive values of their letters. Never raises."""
    if a == b:
        return True
    pairs = zip(samples(a), samples(b), strict=True)
    defined = [(x, y) for x, y in pairs if x is not None and y is not None]
    return bool(defined) and all(close(x, y) for x, y in defined)
