"""The values of powers and named functions: exact where they are rational."""

import cmath
import math
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from misstep.maths.tree import MathsError

MAX_BITS = 2000
"""The largest numerator or denominator (about 600 digits), so that no power can run away."""
MAX_FACTORIAL = 290
"""The last whose value is within MAX_BITS."""

Value: TypeAlias = Fraction | float


def close(a: Value, b: Value) -> bool:
    """Equal: exactly for two Fractions, and within rounding error for floats."""
    if not (isinstance(a, float) or isinstance(b, float)):
        return a == b
    try:
        return math.isclose(a, b, rel_tol=1e-12, abs_tol=0 if a and b else 1e-12)
    except OverflowError:  # One is beyond any float.
        return False


def bits(value: Value) -> float:
    if isinstance(value, float):
        return 0 if math.isfinite(value) else math.inf
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def power(base: Value, exponent: Value) -> Value:
    if not base and not exponent:
        raise MathsError("0^0 is undefined.")
    if isinstance(exponent, float):
        if base < 0:
            raise MathsError("That power of a negative number is not real.")
        return float(float(base) ** exponent)
    times, degree = exponent.as_integer_ratio()
    if degree > 1 and base < 0:
        if degree % 2 == 0:
            raise MathsError("That power of a negative number is not real.")
        return power(-base, exponent) * (-1 if times % 2 else 1)
    if not isinstance(base, float):
        top, bottom = whole_root(base.numerator, degree), whole_root(base.denominator, degree)
        if top is not None and bottom is not None:
            base = Fraction(top, bottom) if degree > 1 else base
            if (bits(base) - 1) * abs(times) > MAX_BITS:
                raise OverflowError
            return base**times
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


def _sine(angle: Value, quarter_turns: int = 0) -> Value:
    """Rational at multiples of 30° only (Niven's theorem), so those are looked up."""
    steps = round(angle / (math.pi / 6))
    if abs(steps) < 10**6 and (close(angle, steps * math.pi / 6) if steps else not angle):
        half_turns, rest = divmod(steps + 3 * quarter_turns, 6)
        size = (Fraction(0), Fraction(1, 2), math.sqrt(3) / 2, Fraction(1))[min(rest, 6 - rest)]
        return -size if half_turns % 2 else size
    return math.cos(angle) if quarter_turns else math.sin(angle)


def _cosine(angle: Value) -> Value:
    return _sine(angle, 1)


def _quotient(top: Value, bottom: Value) -> Value:
    """A tangent is also rational at 45°, where the sine and the cosine are not."""
    ratio = top / bottom
    return Fraction(round(ratio)) if close(abs(float(ratio)), 1.0) else ratio


def _logarithm(number: Value, base: Value = Fraction(10)) -> Value:
    if number <= 0 or base <= 0 or base == 1:
        raise MathsError("That logarithm is undefined.")
    rough = math.log(number) / math.log(base)
    exact = Fraction(round(rough * 60), 60)
    is_exact = close(rough, exact) and close(power(base, exact), number)
    return exact if is_exact and (exact or number == 1) else rough


def _counts(*values: Value) -> list[int]:
    if any(isinstance(v, float) or v.denominator > 1 or v < 0 for v in values):
        raise MathsError("Only whole numbers can be counted.")
    return [int(value) for value in values]


def _arrangements(total: Value, taken: Value) -> Fraction:
    n, r = _counts(total, taken)
    if r > MAX_FACTORIAL:
        raise OverflowError
    return Fraction(math.perm(n, r))


def _choices(total: Value, taken: Value) -> Fraction:
    n, r = _counts(total, taken)
    if min(r, n - r) > MAX_FACTORIAL:
        raise OverflowError
    return Fraction(math.comb(n, r))


def _rational_at(
    point: int, value: int, function: Callable[[float], float]
) -> Callable[..., Value]:
    return lambda x: Fraction(value) if x == point else function(x)


REAL: dict[str, Callable[..., Value]] = {
    "sin": _sine,
    "cos": _cosine,
    "tan": lambda x: _quotient(_sine(x), _cosine(x)),
    "sec": lambda x: 1 / _cosine(x),
    "csc": lambda x: 1 / _sine(x),
    "cot": lambda x: _quotient(_cosine(x), _sine(x)),
    "arcsin": _rational_at(0, 0, math.asin),
    "arccos": _rational_at(1, 0, math.acos),
    "arctan": _rational_at(0, 0, math.atan),
    "arcsec": _rational_at(1, 0, lambda x: math.acos(1 / x)),
    "arccsc": lambda x: math.asin(1 / x),
    "arccot": lambda x: math.pi / 2 - math.atan(x),
    "sinh": _rational_at(0, 0, math.sinh),
    "cosh": _rational_at(0, 1, math.cosh),
    "tanh": _rational_at(0, 0, math.tanh),
    "exp": _rational_at(0, 1, math.exp),
    "ln": lambda x: _logarithm(x, math.e),
    "log": _logarithm,
    "°": _rational_at(0, 0, math.radians),
    "!": lambda n: _arrangements(n, n),
    "C": _choices,
    "P": _arrangements,
}
"""Outside its domain each raises ValueError, ZeroDivisionError or OverflowError."""

COMPLEX: dict[str, Callable[..., complex]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    **dict.fromkeys(("*", "·", "of"), lambda a, b: a * b),
    **dict.fromkeys(("÷", "/"), lambda a, b: a / b),
    # Subtracting keeps the imaginary part at +0, on the principal side of a root's branch cut.
    "neg": lambda a: 0j - a,
    "()": lambda a: a,
    "abs": lambda a: complex(abs(a)),
    "^": lambda a, b: a**b,
    "root": lambda a, b: cmath.sqrt(a + 0j) if b == 2 else a ** (1 / b),
    "exp": cmath.exp,
    "sin": cmath.sin,
    "cos": cmath.cos,
}
"""What can be done to a value that is not real."""
