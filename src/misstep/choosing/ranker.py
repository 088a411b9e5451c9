"""Score the pooled candidates, and pick a set with different misconceptions."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from misstep.choosing.features import Evidence, Features, Option, Rates, describe, rates_of
from misstep.choosing.shapes import shape_of
from misstep.choosing.weights import Weights
from misstep.core.records import Distractor
from misstep.engine import Analysis
from misstep.maths import option_key

SAME_MISCONCEPTION = 0.75
"""What an option's score counts for once another with its misconception has been picked."""
SAME_VALUE = 0.3
"""The same for its value: a student who sees both 3 and 9/3 can rule out the two of them."""

_OWN_SOURCES = ("mistake:", "near-miss:", "analogy:")
_DEFAULT_ODDS = -4.0


def rank(
    analysis: Analysis,
    options: Sequence[Option],
    places: Mapping[str, int],
    evidence: Evidence,
    weights: Weights,
    n: int,
) -> list[Distractor]:
    """The best `n` options, in the order to offer them. `places` comes from `suggested`."""
    rates = rates_of(analysis, options, evidence)
    rows = describe(analysis, options, rates, evidence)
    odds = weights.network(rows)
    if places:
        blended = blend_features(options, rows, odds, places)
        odds = [sum(weights.blend.get(k, 0) * v for k, v in row.items()) for row in blended]
    best = sorted(zip(odds, options, strict=True), key=lambda entry: -entry[0])[:n]
    stem = analysis.problem.stem
    return _varied(
        [
            _Contender(_accounts(option, rates), _chance(z), shape_of(option[0].text, stem).value)
            for z, option in best
        ]
    )


def suggested(candidates: Iterable[Distractor]) -> dict[str, int]:
    """Each option from a source that is not Misstep's own, with its best place in such a list."""
    places: dict[str, int] = {}
    lengths: Counter[str] = Counter()
    for candidate in candidates:
        if not candidate.source.startswith(_OWN_SOURCES):
            option, place = option_key(candidate.text), lengths[candidate.source]
            places[option] = min(places.get(option, place), place)
            lengths[candidate.source] += 1
    return places


def blend_features(
    options: Sequence[Option],
    rows: Sequence[Features],
    odds: Sequence[float],
    places: Mapping[str, int],
) -> list[Features]:
    """The features that weigh a model's suggestions against the network's log-odds."""
    blended = []
    for option, row, z in zip(options, rows, odds, strict=True):
        if (place := places.get(option_key(option[0].text))) is None:
            blended.append({"unsuggested": 1.0, "unsuggested_odds": z})
            continue
        is_new = not any(d.source.startswith(_OWN_SOURCES) for d in option)
        blended.append(
            {
                "suggested": 1.0,
                "suggested_odds": _DEFAULT_ODDS if is_new else z,
                "new": float(is_new),
                "new_and_unlike_key": is_new * (1 - row["same_kind"]),
                "place": math.log1p(place),
            }
        )
    return blended


def _accounts(option: Option, rates: dict[str, Rates]) -> list[Distractor]:
    """The ways to explain an option, best first: a mistake that was run beats any other."""

    def merit(d: Distractor) -> tuple[bool, bool, float]:
        rate = rates[d.source].nearby if d.source in rates else d.score or 0
        if d.working and d.source.startswith("analogy:"):
            rate += 1
        return bool(d.working), bool(d.misconception or d.feedback), rate

    ordered = sorted(option, key=merit, reverse=True)
    return [d for d in ordered if d.working] or ordered[:1]


@dataclass(frozen=True)
class _Contender:
    accounts: list[Distractor]
    chance: float
    value: float | None

    def account(self, used: Collection[str]) -> Distractor:
        """The best explanation whose misconception has not been used, if there is one."""
        return next((d for d in self.accounts if d.misconception not in used), self.accounts[0])

    def worth(self, used: Collection[str], values: Collection[float]) -> float:
        repeats = SAME_MISCONCEPTION if self.account(used).misconception in used else 1
        return self.chance * repeats * (SAME_VALUE if self.value in values else 1)


def _varied(waiting: list[_Contender]) -> list[Distractor]:
    """Greedily, so that each next option brings something new unless it is much likelier."""
    picked: list[Distractor] = []
    used: set[str] = set()
    values: set[float] = set()
    while waiting:
        best = max(waiting, key=lambda contender: contender.worth(used, values))
        waiting = [contender for contender in waiting if contender is not best]
        account = best.account(used)
        used |= {account.misconception} - {""}
        values |= set() if best.value is None else {best.value}
        picked.append(account.model_copy(update={"score": round(best.chance, 4)}))
    return picked


def _chance(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2
