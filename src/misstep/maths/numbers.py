"""Rounding, and the forms in which one value can be written."""

import math
from fractions import Fraction

from misstep.maths.tree import Expr, Num, decimal_places, fraction, mixed, num

_TEN = Fraction(10)


def round_to(value: Fraction | float, step: Fraction | int = 1) -> Fraction:
    """To the nearest multiple of `step`, halves away from zero, as in school."""
    size = math.floor(abs(Fraction(value)) / step + Fraction(1, 2)) * Fraction(step)
    return -size if value < 0 else size


def magnitude(value: Fraction | float) -> int:
    """The power of ten of the first significant figure: 2 for 345, -2 for 0.03, 0 for 0."""
    top, bottom = value.as_integer_ratio()
    if not top:
        return 0
    power = len(str(abs(top))) - len(str(bottom))
    reaches = abs(top) * 10 ** max(-power, 0) >= bottom * 10 ** max(power, 0)
    return power if reaches else power - 1


def round_figures(value: Fraction | float, figures: int) -> Fraction:
    """To a number of significant figures."""
    return round_to(value, _TEN ** (magnitude(value) - figures + 1))


def decimal(value: Fraction | float, places: int) -> Expr:
    """Rounded and written to exactly that many places."""
    rounded = round_to(value, _TEN**-places)
    size = Num(abs(rounded), max(places, 0))
    return -size if rounded < 0 else size


def recurring(value: Fraction, longest: int = 6) -> Expr | None:
    """As a recurring decimal, or None if it ends or more than `longest` digits repeat."""
    for period in range(1, longest + 1):
        start = decimal_places(value * (10**period - 1))
        if start is not None and decimal_places(value) is None:
            size = Num(abs(value), start + period, period)
            return -size if value < 0 else size
    return None


def lowest_terms(value: Fraction) -> Expr:
    """As a cancelled fraction, or an integer."""
    return num(value) if value.denominator == 1 else fraction(value.numerator, value.denominator)


def mixed_number(value: Fraction) -> Expr:
    """As a mixed number, where it has both a whole part and a fraction."""
    if value.denominator == 1 or abs(value) < 1:
        return lowest_terms(value)
    return mixed(int(value), abs(value.numerator) % value.denominator, value.denominator)


def standard_form(value: Fraction) -> Expr:
    """As a × 10^n with 1 ≤ a < 10, to three figures if the decimal never ends."""
    if decimal_places(value) is None:
        value = round_figures(value, 3)
    power = magnitude(value)
    return num(value / _TEN**power) * num(10) ** power if value else num(0)
