"""Score the pooled candidates, and choose the set to offer."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from misstep.choosing import sets
from misstep.choosing.features import RULES, Evidence, Features, Option, Rates, describe, rates_of
from misstep.choosing.shapes import shape_of
from misstep.choosing.weights import Weights
from misstep.core.records import Distractor
from misstep.engine import Analysis
from misstep.maths import option_key

WORKED = 0.03
"""What an option with working is worth over a guess that a teacher is just as likely to offer."""

_OWN_SOURCES = (*RULES, "analogy:")
_DEFAULT_ODDS = -4.0


def rank(
    analysis: Analysis,
    options: Sequence[Option],
    places: Mapping[str, int],
    evidence: Evidence,
    weights: Weights,
    n: int,
    runners_up: int = 0,
) -> list[Distractor]:
    """The best set of `n` options, and then the runners-up. `places` comes from `suggested`."""
    rates = rates_of(analysis, options, evidence)
    rows = describe(analysis, options, rates, evidence)
    odds = weights.network(rows)
    if places:
        blended = blend_features(options, rows, odds, places)
        odds = [sum(weights.blend.get(k, 0) * v for k, v in row.items()) for row in blended]
    best = sorted(zip(odds, options, strict=True), key=lambda entry: -entry[0])
    waiting = [(chance(z), _accounts(o, rates)) for z, o in best[: n + max(runners_up, sets.SPARE)]]
    if len(waiting) > n:
        problem = analysis.problem
        choice = choices(problem.key, problem.stem, [(c, a[0]) for c, a in waiting], n)
        row = sets.best_set(*choice, weights.prices)
        chosen = sets.subsets(min(len(waiting), n + sets.SPARE), n)[row, 1:] - 1
        waiting = [waiting[at] for at in dict.fromkeys([*chosen, *range(len(waiting))])]
    return list(_varied(waiting[: n + runners_up]))


def choices(
    key: str, stem: str, likeliest: Sequence[tuple[float, Distractor]], n: int
) -> tuple[sets.Table, sets.Table]:
    """The worth and the traits of each set that could be made from the likeliest options."""
    few = likeliest[: n + sets.SPARE]
    chances = [chance + WORKED * bool(option.working) for chance, option in few]
    worth = sets.worths(chances, [option.misconception for _, option in few], n)
    return worth, sets.traits(shape_of(key, stem), [shape_of(o.text, stem) for _, o in few], n)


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


def _varied(options: Iterable[tuple[float, list[Distractor]]]) -> Iterator[Distractor]:
    """Each under its best explanation whose misconception has not been used, if it has one."""
    used: set[str] = set()
    for score, accounts in options:
        account = next((d for d in accounts if d.misconception not in used), accounts[0])
        used |= {account.misconception} - {""}
        yield account.model_copy(update={"score": round(score, 4)})


def chance(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2
