"""Properties of whole numbers. Each accepts any value, and is false of a fraction."""

import math
from fractions import Fraction

from misstep.maths.values import Value, whole_root

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def is_whole(value: Value) -> bool:
    return value == int(value)


def divides(factor: Value, value: Value) -> bool:
    return factor != 0 and Fraction(value) % Fraction(factor) == 0


def is_prime(value: Value) -> bool:
    """Miller-Rabin, which these witnesses make exact to 23 digits."""
    n = int(value)
    if n != value or n < 2 or any(n % witness == 0 for witness in _WITNESSES):
        return value in _WITNESSES
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for witness in _WITNESSES:
        power = pow(witness, (n - 1) >> twos, n)
        if power != 1 and all(pow(power, 1 << k, n) != n - 1 for k in range(twos)):
            return False
    return True


def is_power(value: Value, degree: int) -> bool:
    """Whether it is the square (degree 2) or cube (degree 3) of an integer."""
    has_root = is_whole(value) and (value >= 0 or degree % 2 == 1)
    return has_root and whole_root(abs(int(value)), degree) is not None


def is_power_of(value: Value, base: Value) -> bool:
    size, step = Fraction(value), Fraction(base)
    if size <= 0 or step < 2:
        return False
    size = max(size, 1 / size)
    while size > 1:
        size /= step
    return size == 1


def factor_count(value: Value) -> int | None:
    """How many factors a whole number up to a thousand million has."""
    n = int(value)
    if n != value or not 0 < n <= 10**9:
        return None
    return sum(2 - (k * k == n) for k in range(1, math.isqrt(n) + 1) if n % k == 0)
