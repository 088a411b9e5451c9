"""Totals of amounts that are each told by comparison with another: 7, and 3 more, and twice that.

Such a total uses its first amount many times over, which puts it beyond the general search.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from misstep.reading.stories.features import Candidate, Factor, Features
from misstep.reading.stories.plans import Plan, indices

MAX_COMPARISONS = 3
MAX_TOLD = 6

_Chain = tuple[tuple[tuple[float, Plan], ...], tuple[Factor, ...]]
"""The amounts so far, and the factors of how each was found."""


def totals(features: Features, answer: Fraction) -> Iterator[Candidate]:
    """Those that give the answer, as they stand or after one more step."""
    told = range(len(features.mentions))
    comparing = [at for at in told if features.compares(at)]
    others = [at for at in told if at not in comparing]
    if not 0 < len(comparing) <= MAX_COMPARISONS or len(others) > MAX_TOLD:
        return
    values, target = [each[""] for each in features.floats], float(answer)
    for base in (at for at in others if features.mentions[at].is_stated):
        start: _Chain = (((values[base], ("#", base, "")),), (("base", (base,)),))
        for amounts, factors in _chains(features, start, tuple(comparing)):
            spare = [at for at in others if at != base]
            for counted in combinations(amounts, len(amounts) - 1) if amounts[2:] else ():
                if amounts[0] not in counted and math.isclose(_sum(counted), target):
                    yield Candidate(_added(counted), factors=(*factors, ("total of others", "")))
            total, plan = _sum(amounts), _added(amounts)
            if math.isclose(total, target):
                yield Candidate(plan, factors=(*factors, ("total", "question")))
            for at in spare:
                for op, is_inverse, value in _steps(total, values[at], "+*"):
                    if math.isclose(value, target) and values[at] != 1:
                        last = ((f"is {op}{'-' * is_inverse}", (at,)), ("total, then", "question"))
                        yield Candidate(_step(op, is_inverse, plan, at), factors=factors + last)


def _chains(features: Features, chain: _Chain, left: tuple[int, ...]) -> Iterator[_Chain]:
    """Each comparison is made with an amount that is known, working in from either end."""
    if not left:
        yield chain
    amounts, factors = chain
    for at in {*left[:1], *left[-1:]}:
        rest, size = tuple(other for other in left if other != at), features.floats[at][""]
        for age, (known, plan) in enumerate(reversed(amounts)):
            for op, is_inverse, value in _steps(known, size, features.compares(at)):
                if value > 0 and (value * 100) % 1 < 1e-6:
                    pair = tuple(sorted((at, *indices(amounts[0][1]))))
                    way = f"{op}{'-' * is_inverse}"
                    made = ((f"by {way}", (at,)), (f"by {way} {min(age, 1)}", pair))
                    step = (value, _step(op, is_inverse, plan, at))
                    yield from _chains(features, ((*amounts, step), factors + made), rest)


def _steps(a: float, b: float, ops: str) -> Iterator[tuple[str, bool, float]]:
    if "+" in ops:
        yield from (("+", False, a + b), ("+", True, a - b))
    if "*" in ops:
        yield from (("*", False, a * b), ("*", True, a / b))


def _step(op: str, is_inverse: bool, plan: Plan, at: int) -> Plan:
    number: Plan = ("#", at, "")
    return (op, (plan,), (number,)) if is_inverse else (op, (plan, number), ())


def _sum(amounts: tuple[tuple[float, Plan], ...]) -> float:
    return sum(value for value, _ in amounts)


def _added(amounts: tuple[tuple[float, Plan], ...]) -> Plan:
    return "+", tuple(plan for _, plan in amounts), ()
