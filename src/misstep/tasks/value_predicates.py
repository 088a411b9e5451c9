"""What a condition can ask of a number. Each raises MathsError where it does not apply."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from misstep.maths import (
    MathsError,
    decimal_places,
    round_figures,
    round_to,
)
from misstep.maths.integers import divides, is_power, is_power_of, is_prime, is_whole
from misstep.maths.solving import compare
from misstep.maths.values import Value, close

_TERMS_FOLLOWED = 300


class Predicate(NamedTuple):
    """`words` follow "is", with a `{}` for each argument."""

    words: str
    test: Callable[..., bool]


def is_sequence(kind: str, terms: list[Fraction]) -> bool:
    steps = [b - a for a, b in pairwise(terms)]
    if kind == "geometric":
        return all(terms) and len({b / a for a, b in pairwise(terms)}) == 1
    if kind == "fibonacci":
        return steps[1:] == terms[:-2]
    is_linear = len(set(steps)) == 1
    return is_linear if kind == "linear" else not is_linear and is_sequence("linear", steps)


def _is_listed_term(value: Value, *listed: Value) -> bool:
    terms = [Fraction(term) for term in listed]
    if len(terms) > 2 and is_sequence("linear", terms):
        return (place := (Fraction(value) - terms[0]) / (terms[1] - terms[0])) >= 0 and is_whole(
            place
        )
    is_geometric = len(terms) > 2 and is_sequence("geometric", terms)
    is_quadratic = len(terms) > 3 and is_sequence("quadratic", terms)
    if not (is_geometric or is_quadratic or (len(terms) > 3 and is_sequence("fibonacci", terms))):
        raise MathsError("The rule of the sequence is not known.")
    for _ in range(40 if is_geometric else _TERMS_FOLLOWED):
        a, b, c = terms[-3:]
        terms.append(c * c / b if is_geometric else 3 * (c - b) + a if is_quadratic else b + c)
    first, last = abs(terms[0]), abs(terms[-1])
    size = abs(Fraction(value))
    if size > last > first or 0 < size < last < first:
        raise MathsError("It is too far along the sequence.")
    return value in terms


def _has_digit(value: Value, digit: Value, place: Value) -> bool:
    return abs(Fraction(value)) // Fraction(place) % 10 == digit


def _figures(count: Value) -> int:
    if not 0 < count < 30:
        raise MathsError("That is no accuracy.")
    return int(count)


def _is_natural(value: Value) -> bool:
    if value == 0:
        raise MathsError("Books differ on whether 0 is a natural number.")
    return is_whole(value) and value > 0


def _terminates(value: Value) -> bool:
    if not isinstance(value, Fraction):
        raise MathsError("It may be irrational.")
    return decimal_places(value) is not None


OF_VALUES: dict[str, Predicate] = {
    name: Predicate(words, test)
    for name, words, test in list[tuple[str, str, Callable[..., bool]]](
        [
            ("equal", "equal to {}", close),
            ("greater", "greater than {}", lambda v, a: compare(v, ">", a)),
            ("less", "less than {}", lambda v, a: compare(v, "<", a)),
            ("at_least", "at least {}", lambda v, a: compare(v, "≥", a)),
            ("at_most", "at most {}", lambda v, a: compare(v, "≤", a)),
            ("between", "between {} and {}", lambda v, a, b: min(a, b) < v < max(a, b)),
            ("within", "from {} to {}", lambda v, a, b: min(a, b) <= v <= max(a, b)),
            ("away", "{} away from {}", lambda v, gap, a: close(abs(v - a), gap)),
            ("multiple", "a multiple of {}", lambda v, a: divides(a, v)),
            (
                "remainder",
                "{} more than a multiple of {}",
                lambda v, left, by: divides(by, Fraction(v) - Fraction(left)),
            ),
            ("power", "a power of {}", is_power_of),
            ("prime", "prime", is_prime),
            ("composite", "composite", lambda v: is_whole(v) and v > 3 and not is_prime(v)),
            ("square", "a square number", lambda v: is_power(v, 2)),
            ("cube", "a cube number", lambda v: is_power(v, 3)),
            ("triangular", "a triangular number", lambda v: is_whole(v) and is_power(8 * v + 1, 2)),
            ("fibonacci", "a Fibonacci number", lambda v: _is_listed_term(v, 0, 1, 1, 2, 3)),
            ("odd", "odd", lambda v: v % 2 == 1),
            ("even", "even", lambda v: v % 2 == 0),
            ("integer", "an integer", is_whole),
            ("whole", "a whole number", lambda v: is_whole(v) and v >= 0),
            ("natural", "a natural number", _is_natural),
            ("positive", "positive", lambda v: v > 0),
            ("negative", "negative", lambda v: v < 0),
            ("acute", "acute", lambda v: 0 < v < 90),
            ("obtuse", "obtuse", lambda v: 90 < v < 180),
            ("reflex", "reflex", lambda v: 180 < v < 360),
            ("terminating", "a terminating decimal", _terminates),
            ("recurring", "a recurring decimal", lambda v: not _terminates(v)),
            ("leap", "a leap year", lambda v: v % 4 == 0 and (v % 100 != 0 or v % 400 == 0)),
            ("digit", "a number with {} in the column worth {}", _has_digit),
            (
                "rounds",
                "{} to the nearest {}",
                lambda v, result, step: close(round_to(v, Fraction(step)), result),
            ),
            (
                "rounds_figures",
                "{} to {} significant figures",
                lambda v, result, count: close(round_figures(v, _figures(count)), result),
            ),
            (
                "rounds_alike",
                "the same to the nearest {} as to {} significant figures",
                lambda v, step, n: round_to(v, Fraction(step)) == round_figures(v, _figures(n)),
            ),
            ("listed_term", "a term of the sequence {}, {}, {}, …", _is_listed_term),
        ]
    )
}
"""Each takes the option's value and then those of its arguments."""
