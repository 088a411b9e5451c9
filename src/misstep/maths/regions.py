"""Sets of real numbers, however they are written: intervals, inequalities or their unions."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from typing import TypeAlias

from misstep.maths.answers import Answer, Empty, Interval, Point, Quantity, Relation, Several, Words
from misstep.maths.finding import find_maths
from misstep.maths.solving import TURNED
from misstep.maths.tree import INFINITY, Expr, MathsError, Op, Var, unbracketed
from misstep.maths.values import approximate, branches, variables

Region: TypeAlias = tuple[Interval, ...]
"""Intervals that do not touch, from left to right. A lone number is a closed one."""

REALS: Region = (Interval(-INFINITY, INFINITY),)

_EVERY = re.compile(r"(?i)(?:the set of )?(?:all|any) real (?:numbers?|values)(?: of [a-z])?\.?")
_EXCEPT = re.compile(
    r"(?i)(?:the set of )?all real (?:numbers|values)(?: of [a-z])?,? (?:except|but) "
)
_NONE = re.compile(r"(?i)(?:there (?:is|are) )?no (?:real )?solutions?\.?|(?:the )?empty set\.?")


def position(end: Expr) -> float:
    """Where it lies on the number line, to twelve figures, ±∞ included. Raises MathsError."""
    match unbracketed(end):
        case Var("infinity"):
            return math.inf
        case Op("neg", (inner,)):
            return -position(inner)
    return float(f"{approximate(end):.12g}")


@lru_cache(maxsize=1024)
def _cuts(interval: Interval) -> tuple[tuple[float, int], tuple[float, int]]:
    """Its ends as cuts just below (0) or just above (1) a number, so that they sort."""
    low, high = position(interval.low), position(interval.high)
    first, last = interval.closed
    return (low, not first or math.isinf(low)), (high, last and not math.isinf(high))


def union(intervals: Iterable[Interval]) -> Region:
    merged: list[Interval] = []
    for interval in sorted(intervals, key=_cuts):
        low, high = _cuts(interval)
        if low >= high:
            continue
        if not merged or _cuts(merged[-1])[1] < low:
            merged.append(interval)
        elif _cuts(last := merged[-1])[1] < high:
            merged[-1] = Interval(last.low, interval.high, (last.closed[0], interval.closed[1]))
    return tuple(merged)


def complement(region: Region) -> Region:
    walls = [Interval(-INFINITY, -INFINITY, (True, True)), *region]
    walls.append(Interval(INFINITY, INFINITY, (True, True)))
    return union(
        Interval(
            left.high,
            right.low,
            (not left.closed[1] and left.high != -INFINITY, not right.closed[0]),
        )
        for left, right in pairwise(walls)
    )


def intersection(a: Region, b: Region) -> Region:
    return complement(union((*complement(a), *complement(b))))


def same_region(a: Region, b: Region) -> bool:
    return [*map(_cuts, a)] == [*map(_cuts, b)]


@lru_cache(maxsize=1024)
def region_of(answer: Answer) -> Region | None:
    """The numbers that it stands for, or None if it is no solved set of numbers in one letter.

    A pair such as (2, 5) is taken for an open interval.
    """
    try:
        return _region(answer)
    except MathsError:
        return None


def _region(answer: Answer) -> Region:
    match answer:
        case Empty():
            return ()
        case Words(text) if _EVERY.fullmatch(text) or _NONE.fullmatch(text):
            return REALS if _EVERY.fullmatch(text) else ()
        case Words(text) if _EXCEPT.match(text) and (left_out := find_maths(text)):
            return complement(union(part for piece in left_out for part in _left_out(piece.answer)))
        case Interval():
            return union([answer])
        case Point((low, high), False) if position(low) < position(high):
            return (Interval(low, high),)
        case Quantity(expr, ""):
            return union([Interval(expr, expr, (True, True))])
        case Relation(sides, signs):
            _one_letter(sides)
            links = zip(pairwise(sides), signs, strict=True)
            return reduce(intersection, (_bound(a, sign, b) for (a, b), sign in links))
        case Several(items, joiner) if joiner != "+":
            _one_letter([side for i in items if isinstance(i, Relation) for side in i.sides])
            parts = [*map(_region, items)]
            is_joint = joiner != "or" and all(isinstance(item, Relation) for item in items)
            # "x < 1 and x > 5" cannot be meant literally.
            shared = reduce(intersection, parts) if is_joint else ()
            return shared or union(interval for part in parts for interval in part)
    raise MathsError("That is no set of numbers.")


def _left_out(answer: Answer) -> Region:
    match answer:
        case Quantity(expr, "") | Relation((Var(), expr), ("=" | "≠",)):
            return union(Interval(x, x, (True, True)) for x in branches(expr))
    raise MathsError("That is no number.")


def gaps_in(region: Region) -> list[Expr]:
    """The numbers that it leaves out, if it leaves out only a few."""
    gaps = complement(region)
    is_few = all(position(gap.low) == position(gap.high) for gap in gaps)
    return [gap.low for gap in gaps] if is_few else []


def _one_letter(sides: Sequence[Expr]) -> None:
    if len({side for side in sides if variables(side)}) > 1:
        raise MathsError("That is about more than one unknown.")


def _bound(left: Expr, sign: str, right: Expr) -> Region:
    if variables(right):
        left, sign, right = right, sign.translate(TURNED), left
    match left:
        case Var() | Op("call", (_, Var())) if variables(left):
            point = union([Interval(right, right, (True, True))])
            below = union([Interval(-INFINITY, right, (False, sign == "≤"))])
            above = union([Interval(right, INFINITY, (sign == "≥", False))])
            if sign == "≠":
                return complement(point)
            return below if sign in "<≤" else above if sign in ">≥" else point
    raise MathsError("That is not solved for a letter.")


def as_intervals(region: Region) -> Answer:
    """In interval notation."""
    intervals = tuple(
        Interval(i.low, i.high, (_is_end(i.low, i.closed[0]), _is_end(i.high, i.closed[1])))
        for i in region
    )
    return Several(intervals, "or") if len(intervals) > 1 else next(iter(intervals), Empty())


def as_inequalities(region: Region, letter: Expr) -> Answer:
    """As x < 1 or 2 ≤ x < 5."""
    parts = tuple(_inequality(interval, letter) for interval in region)
    return Several(parts, "or") if len(parts) > 1 else next(iter(parts), Empty())


def _is_end(end: Expr, closed: bool) -> bool:
    return closed and math.isfinite(position(end))


def _inequality(interval: Interval, letter: Expr) -> Relation:
    low, high = interval.low, interval.high
    first, last = (
        "≤" if _is_end(*end) else "<" for end in zip((low, high), interval.closed, strict=True)
    )
    if position(low) == position(high):
        return Relation((letter, low))
    if math.isinf(position(low)) == math.isinf(position(high)):
        return Relation((low, letter, high), (first, last))
    if math.isinf(position(low)):
        return Relation((letter, high), (last,))
    return Relation((letter, low), (first.translate(TURNED),))
