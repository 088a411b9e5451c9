"""Guesses near a key that is one number."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, permutations
from math import isqrt, prod

from misstep.engine.problem import Problem
from misstep.maths import (
    Num,
    Op,
    decimal_places,
    fraction,
    lowest_terms,
    magnitude,
    mixed,
    num,
    show,
)
from misstep.mistakes.rules import near_miss
from misstep.tasks import Slip, exact

_MOST_NUMBERS = 5


@lru_cache(maxsize=64)
def stem_values(problem: Problem) -> list[Fraction]:
    """The different numbers in the stem. The result is shared: do not change it."""
    values = (exact(number.expr) for number in problem.numbers)
    return list(dict.fromkeys(value for value in values if value is not None))


def _tidy(key: Fraction, guesses: dict[str, Fraction]) -> Iterator[Slip]:
    """The guesses that would not look out of place beside the key."""
    key_places = decimal_places(key)
    for variant, guess in guesses.items():
        places = decimal_places(guess)
        if key_places is None or (places is not None and places <= key_places + 3):
            yield Slip(guess, variant=variant)


@near_miss(0.08)
def nudged(problem: Problem) -> Iterator[Slip]:
    """By a unit or two in the last place that the key uses."""
    key = problem.literal
    if key is None or (places := decimal_places(key)) is None:
        return
    zeros = len(digits := str(key.numerator)) - len(digits.rstrip("0")) if key and not places else 0
    unit = Fraction(10) ** (zeros - places)
    steps = {"1": unit, "2": 2 * unit}
    if abs(key) < 100 * unit:
        steps |= {"3": 3 * unit, "4": 4 * unit}
    if abs(key) >= 1000 * unit:
        steps["1000"] = 1000 * unit
    if abs(key) >= 10 * unit:
        steps["10"] = 10 * unit
        steps["20"] = 20 * unit
    if abs(key) >= 100 * unit:
        steps["100"] = 100 * unit
    steps["5" if zeros or key % (5 * unit) == 0 else "odd-5"] = unit / 2 if zeros else 5 * unit
    if unit != 1 and abs(key) < 200:
        steps["whole"] = Fraction(1)
    for name, step in steps.items():
        for way, guess in (("up", key + step), ("down", key - step)):
            if guess >= 0 or key <= 0:
                yield Slip(guess, variant=f"{way}-{name}")


@near_miss(0.08)
def scaled(problem: Problem) -> Iterator[Slip]:
    if key := problem.literal:
        factors = {"2": 2, "10": 10, "100": 100}
        if key.denominator == 1:
            thirds = {"times-3": key * 3, "times-4": key * 4, "over-3": key / 3, "over-4": key / 4}
            yield from _tidy(key, {way: v for way, v in thirds.items() if v.denominator == 1})
        if problem.says(r"00|\b(?:[kcm]?[mgl]|kilo\w+|milli\w+)\b"):
            factors["1000"] = 1000
        yield from _tidy(key, {f"times-{name}": key * by for name, by in factors.items()})
        yield from _tidy(key, {f"over-{name}": key / by for name, by in factors.items()})


@near_miss(0.06)
def turned(problem: Problem) -> Iterator[Slip]:
    if not (key := problem.literal):
        return
    guesses = {"negated": -key, "zero": Fraction(0), "one": Fraction(1)}
    if key.denominator > 1 or abs(key) < 11:
        guesses["reciprocal"] = 1 / key
    if key.denominator > 1:
        guesses |= {"floor": Fraction(int(key)), "ceiling": Fraction(int(key) + 1)}
    elif 1 < key < 13:
        guesses["squared"] = key * key
    if key > 1 and isqrt(int(key)) ** 2 == key:
        guesses["root"] = Fraction(isqrt(int(key)))
    if 0 < key < 1:
        guesses["rest"] = 1 - key
    if problem.style.unit == "°":
        guesses |= {f"rest-of-{turn}": turn - key for turn in (90, 180, 360) if turn > key}
        guesses |= {f"angle-{size}": Fraction(size) for size in (45, 60, 90, 180, 360)}
    yield from _tidy(key, guesses)


@near_miss(0.05)
def digits_moved(problem: Problem) -> Iterator[Slip]:
    if not isinstance(key := problem.expr, Num) or key.recurring:
        return
    text = show(key)
    if len(text) == 2 and text[1] != "0":
        yield Slip(num(text[::-1]), variant="reversed")
    if len(text) == 3 and text.isdigit():
        for turned in (text[::-1], text[0] + text[2] + text[1], text[1] + text[0] + text[2]):
            yield from [Slip(num(turned), variant="shuffled")] * (turned[0] != "0")
    if "." in text:
        yield Slip(num(re.sub(r"\.(0*[1-9]?)(?=[1-9])", r".\g<1>0", text)), variant="zero-added")
    if len(text.replace(".", "").strip("0")) > 1:
        step = Fraction(10) ** magnitude(key.value)
        for name, size in (("figure", step), ("two-figures", step / 10)):
            yield Slip(key.value // size * size, variant=f"down-to-{name}")
            yield Slip(-(-key.value // size) * size, variant=f"up-to-{name}")
    if inner := re.search(r"[1-9][.1-9]*(0)[.0]*[1-9]", text):
        yield Slip(num(text[: inner.start(1)] + text[inner.end(1) :]), variant="zero-lost")


@near_miss(0.08)
def fraction_parts(problem: Problem) -> Iterator[Slip]:
    match problem.expr:
        case Op("/", (Num(n), Num(d))):
            pairs = {
                "top-up": (n + 1, d),
                "top-down": (n - 1, d),
                "bottom-up": (n, d + 1),
                "bottom-down": (n, d - 1),
                "top-doubled": (2 * n, d),
                "bottom-doubled": (n, 2 * d),
                "over-rest": (n, d - n),
                "over-total": (n, d + n),
                "rest": (d - n, d),
                "flipped": (d, n),
                "unit": (Fraction(1), d),
                "over-top": (Fraction(1), n),
            }
            for variant, (top, bottom) in pairs.items():
                if top > 0 and bottom > 1 and top != bottom:
                    yield Slip(fraction(top, bottom), variant=variant)
            yield Slip(fraction(n + 1, d + 1), variant="both-up")
            yield Slip(num(n), variant="top")
            yield Slip(num(d), variant="bottom")
        case Op("mixed", (Num(w), Num(n), Num(d))):
            triples = {
                "whole-up": (w + 1, n, d),
                "whole-down": (w - 1, n, d),
                "mixed-top-up": (w, n + 1, d),
                "mixed-top-down": (w, n - 1, d),
                "mixed-rest": (w, d - n, d),
                "mixed-bottom-doubled": (w, n, 2 * d),
            }
            for variant, (whole, top, bottom) in triples.items():
                if 0 < top < bottom:
                    guess = mixed(whole, top, bottom) if whole else fraction(top, bottom)
                    yield Slip(guess, variant=variant)


@near_miss(0.1)
def from_stem(problem: Problem) -> Iterator[Slip]:
    """A number that the stem gives, or its size or opposite."""
    if (key := problem.literal) is None:
        return
    values = stem_values(problem)
    nearest = sorted(values, key=lambda value: abs(value - key))[:8]
    for value in nearest:
        place = "last" if value == values[-1] else "first" if value == values[0] else "middle"
        yield Slip(value, variant="only" if len(values) == 1 else place)
        if len(values) <= 2 and value:
            alone = {"doubled": 2 * value, "halved": value / 2, "squared": value * value}
            alone |= {"times-10": 10 * value, "over-10": value / 10}
            yield from _tidy(key, _near(key, alone))
        if value < 0 or key < 0:
            yield Slip(-value, variant="opposite")
        if problem.key.count("%") and abs(value) > 1:
            yield Slip(value / 100, variant="as-percentage")


@near_miss(0.06)
def stem_pair(problem: Problem) -> Iterator[Slip]:
    """One operation on two of the stem's numbers."""
    key, values = problem.literal, stem_values(problem)
    if key is None or len(values) > _MOST_NUMBERS:
        return
    size = "two" if len(values) == 2 else "some"
    is_fraction = isinstance(problem.expr, Op) and problem.expr.op == "/"
    for a, b in combinations(values, 2):
        guesses = {f"sum-{size}": a + b, f"gap-{size}": abs(a - b), f"product-{size}": a * b}
        if a and b:
            small, large = sorted((a, b), key=abs)
            guesses[f"quotient-{size}"] = large / small
            if is_fraction and a.denominator == b.denominator == 1 and min(a, b) > 0:
                yield Slip(fraction(small, large), variant="fraction")
                yield Slip(lowest_terms(small / large), variant="fraction-cancelled")
            elif key.denominator > 1:
                guesses[f"inverse-{size}"] = small / large
        yield from _tidy(key, _near(key, guesses))
    if len(values) > 2:
        totals = {"sum-all": Fraction(sum(values)), "product-all": Fraction(prod(values))}
        yield from _tidy(key, _near(key, totals))


@near_miss(0.04)
def key_and_stem(problem: Problem) -> Iterator[Slip]:
    """One more operation on the key, with one of the stem's numbers."""
    key, values = problem.literal, stem_values(problem)
    if not key or len(values) > _MOST_NUMBERS - 1:
        return
    for value in filter(None, values):
        guesses = {"plus": key + value, "minus": key - value, "times": key * value}
        guesses |= {"over": key / value, "from": value - key}
        yield from _tidy(key, {way: v for way, v in _near(key, guesses).items() if v * key > 0})


@near_miss(0.03)
def stem_triple(problem: Problem) -> Iterator[Slip]:
    """Two operations on three of the stem's numbers, where the result could pass for the key."""
    key, values = problem.literal, stem_values(problem)
    if not key or not 3 <= len(values) <= 4:
        return
    results: dict[Fraction, str] = {}
    low, high = sorted((key / 5, key * 5))
    for a, b, c in permutations(filter(None, values), 3):
        total, gap, product = a + b, a - b, a * b
        ways = {"product-plus": product + c, "product-minus": product - c, "sum-minus": total - c}
        ways |= {"sum-times": total * c, "gap-times": gap * c, "share": product / c}
        ways |= {"sum-over": total / c, "gap-over": gap / c}
        for way, value in ways.items():
            if key.denominator % value.denominator == 0 and low <= value <= high:
                results.setdefault(value, way)
    for value in sorted(results, key=lambda value: abs(value - key))[:12]:
        yield Slip(value, variant=results[value])


@near_miss(0.04)
def stem_digits(problem: Problem) -> Iterator[Slip]:
    """Where the key is one digit, so are its rivals."""
    if problem.value in range(10) and problem.says("digit|figure|column"):
        for digit in dict.fromkeys(re.findall(r"\d", problem.text)):
            yield Slip(int(digit))


@near_miss(0.03)
def stem_fraction(problem: Problem) -> Iterator[Slip]:
    """A fraction made of the whole numbers in the stem and the key."""
    match problem.expr:
        case Op("/", (Num(n), Num(d))):
            written = dict.fromkeys(map(int, re.findall(r"(?<![\d.])[1-9]\d{0,2}\b", problem.text)))
            for whole in written if len(written) <= _MOST_NUMBERS else ():
                yield from [Slip(fraction(whole, d), variant="top")] * (whole != d)
                yield from [Slip(fraction(n, whole), variant="bottom")] * (whole not in (1, n))
            for top, bottom in permutations(written, 2) if len(written) <= 4 else ():
                if bottom > 1 and (top < bottom or n > d or len(written) == 2):
                    yield Slip(fraction(top, bottom), variant="both")


def _near(key: Fraction, guesses: dict[str, Fraction]) -> dict[str, Fraction]:
    size = magnitude(key)
    return {way: v for way, v in guesses.items() if abs(magnitude(v) - size) <= 2}
