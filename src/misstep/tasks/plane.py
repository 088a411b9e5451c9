"""Points and straight lines, as numbers and as they are written."""

from fractions import Fraction
from typing import TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Point,
    Quantity,
    Relation,
    Var,
    evaluate,
    lowest_terms,
    num,
    show,
)
from misstep.tasks.calculation import exact, is_tidy
from misstep.tasks.task import Slip
from misstep.tasks.terms import polynomial, written

Number: TypeAlias = Fraction | int
Pair: TypeAlias = tuple[Fraction, Fraction]

X, Y = Var("x"), Var("y")
ORIGIN = Point((num(0), num(0)))


def pair(place: Point) -> Pair:
    """Raises MathsError unless it has two coordinates, and both are rational."""
    if len(place.coords) != 2:
        raise MathsError("A point in the plane has two coordinates.")
    return evaluate(place.coords[0]), evaluate(place.coords[1])


def point(x: Number, y: Number, column: bool = False) -> Point:
    return Point((figure(x), figure(y)), column)


def figure(value: Number) -> Expr:
    """A short decimal, or else a fraction."""
    return num(value) if is_tidy(Fraction(value), 2) else lowest_terms(Fraction(value))


def say(value: Number) -> str:
    """For a working, in which a decimal might hide where a fraction came from."""
    return show(lowest_terms(Fraction(value)) if value.denominator < 10 else figure(value))


def rule_with(letter: str, *sizes: Number, decimals: bool = False) -> Expr:
    """The polynomial with these coefficients, highest power first."""
    return written(polynomial(letter, *sizes), decimals) if any(sizes) else num(0)


def ratio(value: Fraction, note: str, variant: str = "") -> Slip:
    """A number that is written as a fraction, unless the key is a decimal."""
    return Slip(value, lowest_terms(value), note, variant)


def number_in(option: Answer) -> Fraction | None:
    """The one number that it gives, with or without a letter in front."""
    match option:
        case Quantity(expr) | Relation((Var(), expr), ("=",)):
            return exact(expr)
    return None
