"""A log-linear model of which plan a story tells, if any. `benchmarks/fit_stories.py` fits it."""

import json
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from itertools import islice, repeat
from pathlib import Path
from typing import TypeAlias

from misstep.reading.stories.comparisons import totals
from misstep.reading.stories.features import Candidate, Factor, Features
from misstep.reading.stories.plans import (
    MAX_WORK,
    Bag,
    Planner,
    every_plan,
    likeliest_bags,
    value_of,
)

Weights: TypeAlias = dict[str, dict[str, float]]
"""For each slot, the weight of each feature."""

WEIGHTS = Path(__file__).with_name("weights.json")
NEEDED, REPEATED = "needed", "repeated"
"""The slots of the log-odds that a number is used, and used again, which order the search."""
MAX_BAGS = 70
MAX_CANDIDATES = 36
_DEAREST = 10.0
"""The most that a bag may cost, in nats."""
_DEAREST_UNPROMPTED = 4.0
_BEYOND_A_HIT = 2.5
"""How much dearer than the first bag that gives the answer the others that are tried may be."""


@cache
def fitted() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


class Model:
    """The model's view of one story."""

    def __init__(self, features: Features, weights: Weights) -> None:
        self.features, self._weights = features, weights
        self._scores: dict[Factor, float] = {}

    def score(self, factors: Iterable[Factor]) -> float:
        total = 0.0
        for factor in factors:
            if (score := self._scores.get(factor)) is None:
                weight = self._weights.get(factor[0], {}).get
                score = sum(map(weight, self.features.of(factor[1]), repeat(0.0)))
                self._scores[factor] = score
            total += score
        return total

    @cached_property
    def bags(self) -> list[tuple[float, Bag]]:
        costs = []
        for at in range(len(self.features.mentions)):
            odds = self.score([(NEEDED, (at,))])
            use, again = max(-odds, 0), max(0.5 - self.score([(REPEATED, (at,))]), 1)
            costs.append((max(odds, 0), use, use + again, use + 2 * again))
        return likeliest_bags(costs, MAX_BAGS)

    def search(
        self, answer: Fraction, within: Fraction = Fraction(0)
    ) -> tuple[list[Candidate], list[Factor]]:
        """The plans that give the answer, or come `within` a gap of it, and the case for none."""
        planner, limit = Planner(self.features.forms, answer), _DEAREST
        found = dict.fromkeys(islice(totals(self.features, answer), MAX_CANDIDATES // 2))
        is_complete = True
        for cost, bag in self.bags:
            # A short plan is always worth trying: the story may have numbers to spare.
            if is_short := len(bag) == len(set(bag)) <= 3:
                found |= dict.fromkeys(self._inexact(planner, bag, within))
            elif cost > limit:
                continue
            elif planner.work > MAX_WORK or len(found) >= MAX_CANDIDATES:
                is_complete = False
                continue
            if exact := planner.exactly(bag):
                found |= dict.fromkeys(map(Candidate, exact))
                limit = min(limit, cost + _BEYOND_A_HIT + is_short)
        return list(found)[: 2 * MAX_CANDIDATES], self.features.doubt(
            answer, is_complete, len(found)
        )

    def _inexact(self, planner: Planner, bag: Bag, within: Fraction) -> Iterator[Candidate]:
        if within:
            yield from map(Candidate, planner.roughly(bag, within))
        elif not {"many", "number", "left"}.isdisjoint(self.features.telling.question):
            yield from (Candidate(a, end, b) for end, a, b in planner.with_leftovers(bag))

    def short_plans(self) -> tuple[list[Candidate], list[Factor]]:
        """The plans of one or two steps, whatever they come to, and the case for none."""
        cheap = [bag for cost, bag in self.bags if cost < _DEAREST_UNPROMPTED]
        bags = [bag for bag in cheap if len(bag) == len(set(bag)) <= 3][:4]
        found = dict.fromkeys(plan for bag in bags for plan in every_plan(bag, self.features.forms))
        longest = max(map(len, cheap[:2]), default=0)
        doubt: list[Factor] = [("longer", "story"), ("longer?", "question")]
        return list(map(Candidate, found)), [*doubt, (f"longer {longest}", "")]

    @cached_property
    def unprompted(self) -> list[tuple[Candidate, float]]:
        """What it makes of the story when it is told no answer."""
        return self.ranked(*self.short_plans())

    def unprompted_chances(self, value: Fraction) -> tuple[float, float]:
        """The chance that a short plan has this value, and that of the likeliest plan of all."""
        values = [(value_of(c.plan, self.features.floats), p) for c, p in self.unprompted]
        own = sum(chance for found, chance in values if math.isclose(found, value))
        return own, values[0][1] if values else 0

    def best(self, found: list[Candidate], doubt: list[Factor]) -> tuple[Candidate, float] | None:
        return next(iter(self.ranked(found, doubt)), None)

    def ranked(self, found: list[Candidate], doubt: list[Factor]) -> list[tuple[Candidate, float]]:
        """Likeliest first, each with the chance that the story tells it or one that is the same."""
        if not found:
            return []
        scores = [self.score(self.features.factors(candidate)) for candidate in found]
        top = max(*scores, against := self.score(doubt))
        chances = [math.exp(score - top) for score in scores]
        alike: dict[tuple[str, str], list[tuple[float, int]]] = {}
        for at, candidate in enumerate(found):
            alike.setdefault(self._meaning(candidate), []).append((chances[at], at))
        total = sum(chances) + math.exp(against - top)
        groups = ((found[max(g)[1]], sum(c for c, _ in g) / total) for g in alike.values())
        return sorted(groups, key=lambda group: -group[1])

    @cached_property
    def _varied(self) -> list[dict[str, float]]:
        """Each amount, changed a little. Equal numbers stay equal."""
        return [
            {f: v * (1 + math.sin(v) / 9) if v >= 1 and not f else v for f, v in each.items()}
            for each in ({f: float(v) for f, v in forms.items()} for forms in self.features.forms)
        ]

    def _meaning(self, candidate: Candidate) -> tuple[str, str]:
        size = value_of(candidate.size, self._varied) if candidate.size else 1
        return candidate.ending, f"{value_of(candidate.plan, self._varied) / (size or 1):.9g}"
