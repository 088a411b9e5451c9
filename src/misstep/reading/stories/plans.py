"""Every way to reach an answer from some of a story's numbers, within a budget of work.

A plan is a calculation with the order of its sums and products forgotten, so that each is met
once. Values are whole numbers of one small part, which is quick, and rules out untidy steps.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, islice, product
from math import lcm
from typing import Any, TypeAlias

Plan: TypeAlias = tuple[str, Any, Any]
"""`("#", index, form)`, `("+", added, subtracted)` or `("*", factors, divisors)`."""
Bag: TypeAlias = tuple[int, ...]
"""The indices of the numbers that a plan uses, in order, and as often as it uses them."""

MAX_BAG = 6
MAX_WORK = 24_000
"""The most pairs of values that one search combines."""
MAX_WAYS = 16
"""The most plans that are kept for one value from one bag."""
_TABULATED = 4


class Planner:
    """`forms` has, for each number, the values that it can stand for, such as 20% and 1 - 20%."""

    def __init__(self, forms: Sequence[dict[str, Fraction]], answer: Fraction) -> None:
        bottoms = (value.denominator for each in forms for value in each.values())
        self.one = lcm(2, answer.denominator, *bottoms)
        self.work = 0
        self._forms = [{f: int(v * self.one) for f, v in each.items()} for each in forms]
        self._answer = int(answer * self.one)
        self._values: dict[Bag, set[int]] = {}
        self._ways: dict[tuple[int, Bag], list[Plan]] = {}

    def exactly(self, bag: Bag) -> list[Plan]:
        """The plans that use just these numbers and come to the answer."""
        return self._plans(self._answer, bag)

    def with_leftovers(self, bag: Bag) -> Iterator[tuple[str, Plan, Plan]]:
        """Divisions that give the answer when rounded `down` or `up`, or as their `remainder`."""
        for sides in _splits(bag):
            for top, bottom in sides, sides[::-1]:
                for total in self._reached(top):
                    for size in self._reached(bottom):
                        groups, rest = divmod(total, size)
                        if groups and rest and size != self.one:
                            whole = groups * self.one
                            ends = {"down": whole, "up": whole + self.one, "remainder": rest}
                            for end in (e for e, value in ends.items() if value == self._answer):
                                for a in self._plans(total, top):
                                    yield from ((end, a, b) for b in self._plans(size, bottom))

    def roughly(self, bag: Bag, within: Fraction) -> Iterator[Plan]:
        """Plans that come near the answer, but not to it."""
        one, gap = self.one, float(within) * self.one
        for sides in _splits(bag):
            for left, right in sides, sides[::-1]:
                for a, b in product(self._reached(left), self._reached(right)):
                    for way, value in enumerate((a + b, a - b, a * b / one, a * one / b)):
                        if 0 < abs(value - self._answer) <= gap:
                            for x, y in product(self._plans(a, left), self._plans(b, right)):
                                yield joined("++**"[way], x, y, way % 2 == 1)

    def _reached(self, bag: Bag) -> set[int]:
        if (found := self._values.get(bag)) is not None:
            return found
        found, one = set(), self.one
        if len(bag) == 1:
            found.update(self._forms[bag[0]].values())
        for left, right in _splits(bag):
            others = self._reached(right)
            for a in self._reached(left):
                self.work += len(others)
                scaled = a * one
                for b in others:
                    found.add(a + b)
                    found.add(abs(a - b))
                    if not a * b % one:
                        found.add(a * b // one)
                    if not scaled % b:
                        found.add(scaled // b)
                    if not b * one % a:
                        found.add(b * one // a)
        found.discard(0)
        self._values[bag] = found
        return found

    def _plans(self, target: int, bag: Bag) -> list[Plan]:
        if len(bag) == 1:
            return [("#", bag[0], f) for f, value in self._forms[bag[0]].items() if value == target]
        if (found := self._ways.get((target, bag))) is None:
            plans = dict.fromkeys(islice(self._undone(target, bag), 6 * MAX_WAYS))
            found = self._ways[target, bag] = [p for p in plans if _is_sensible(p)][:MAX_WAYS]
        return found

    def _undone(self, target: int, bag: Bag) -> Iterator[Plan]:
        """For each value of the smaller side, what the other side would have to be."""
        one = self.one
        for left, right in _splits(bag):
            if self.work > MAX_WORK and len(bag) > 3:
                return
            known = self._reached(right) if len(right) <= _TABULATED else None
            values = self._reached(left)
            self.work += 2 * len(values)
            for a in values:
                needs = (
                    abs(target - a),
                    target + a,
                    0 if target * one % a else target * one // a,
                    0 if target * a % one else target * a // one,
                    0 if a * one % target else a * one // target,
                )
                if known is not None and known.isdisjoint(needs):
                    continue
                for way, b in enumerate(needs):
                    is_idle = way > 1 and one in (a, b)
                    if b and not is_idle and (known is None or b in known):
                        for y in self._plans(b, right):
                            for x in self._plans(a, left):
                                self.work += 3
                                if way in (1, 3):
                                    yield joined("+" if way == 1 else "*", y, x, True)
                                else:
                                    is_inverse = way == 4 or (way == 0 and a > target)
                                    yield joined("*" if way else "+", x, y, is_inverse)


def every_plan(bag: Bag, forms: Sequence[dict[str, Fraction]]) -> dict[Plan, Fraction]:
    """Those that use just these numbers, with their values. Only the last step may be untidy."""
    if len(bag) == 1:
        return {("#", bag[0], form): value for form, value in forms[bag[0]].items()}
    found = {}
    for sides in _splits(bag):
        left, right = (
            [(p, v) for p, v in every_plan(side, forms).items() if 1800 % v.denominator == 0]
            for side in sides
        )
        for (x, a), (y, b) in product(left, right):
            found[joined("+", x, y, False)] = a + b
            found[joined("+", x, y, True) if a > b else joined("+", y, x, True)] = abs(a - b)
            found[joined("*", x, y, False)] = a * b
            found[joined("*", x, y, True)], found[joined("*", y, x, True)] = a / b, b / a
    return {plan: value for plan, value in found.items() if value and _is_sensible(plan)}


def joined(op: str, left: Plan, right: Plan, is_inverse: bool) -> Plan:
    """The sum or product of two plans or, with `is_inverse`, their difference or quotient."""
    a, b = left[1:] if left[0] == op else ((left,), ())
    c, d = right[1:] if right[0] == op else ((right,), ())
    if is_inverse:
        c, d = d, c
    return op, tuple(sorted(a + c)), tuple(sorted(b + d))


def value_of(plan: Plan, values: Sequence[dict[str, float]]) -> float:
    """What it comes to, given the value of each form of each number."""
    op, direct, inverse = plan
    if op == "#":
        return values[direct][inverse]
    if op == "+":
        return sum(value_of(p, values) for p in direct) - sum(value_of(p, values) for p in inverse)
    result = 1.0
    for part in direct:
        result *= value_of(part, values)
    for part in inverse:
        result /= value_of(part, values) or 1e-9
    return result


def likeliest_bags(costs: Sequence[Sequence[float]], most: int) -> list[tuple[float, Bag]]:
    """The cheapest bags, given what it costs to use each number never, once, twice and so on."""
    bags: list[tuple[float, Bag]] = [(0.0, ())]
    for index, prices in enumerate(costs):
        grown = [
            (cost + price, bag + (index,) * uses)
            for uses, price in enumerate(prices)
            for cost, bag in bags
            if len(bag) + uses <= MAX_BAG
        ]
        bags = sorted(grown)[: 2 * most]
    # Long calculations are rarer, and reach more answers by chance.
    return sorted((cost + 0.7 * (len(bag) - 2), bag) for cost, bag in bags if len(bag) > 1)[:most]


def _is_sensible(plan: Plan) -> bool:
    """Nothing cancels, and the factor that adds a part to a whole is used as a factor."""
    op, direct, inverse = plan
    adds_factor = op == "+" and any(part[2] == "both" for part in direct + inverse)
    return not adds_factor and set(direct).isdisjoint(inverse)


def indices(plan: Plan) -> list[int]:
    """Those of the numbers that it uses, in order."""
    op, direct, inverse = plan
    return [direct] if op == "#" else sorted(i for part in direct + inverse for i in indices(part))


@lru_cache(maxsize=8192)
def _splits(bag: Bag) -> tuple[tuple[Bag, Bag], ...]:
    """Each way to part it in two, with the smaller part first."""
    found = set()
    for size in range(1, len(bag) // 2 + 1):
        for chosen in combinations(range(len(bag)), size):
            left = tuple(bag[at] for at in chosen)
            right = tuple(index for at, index in enumerate(bag) if at not in chosen)
            found.add((left, right) if 2 * size < len(bag) or left <= right else (right, left))
    return tuple(sorted(found, key=lambda split: (len(split[0]), split)))
