"""The evidence for each option, as numbers. None comes from the question's own distractors."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from misstep.choosing.precedents import Neighbour, contexts_of
from misstep.choosing.shapes import KINDS, Shape, overlap, shape_of
from misstep.choosing.tally import Tally, levels
from misstep.core.records import Distractor
from misstep.engine import Analysis
from misstep.maths import option_key
from misstep.maths.markup import is_latex
from misstep.mistakes.rules import catalogue
from misstep.tasks import exact

Option = list[Distractor]
"""The candidates that are the same option."""
Features = dict[str, float]

_ANALOGIES = [
    f"analogy_{how}" for how in ("copied", "sibling", "substituted", "derived", "guessed")
]
_UNUSED = 0.02
_TOGETHER = 0.5

RULES = ("mistake:", "guess:", "near-miss:")
"""How the sources of the engine's own candidates begin."""


@dataclass(frozen=True)
class Evidence:
    """What is known of the rules: from the shipped counts, and from the user's bank if any."""

    shipped: Tally
    bank: Tally = field(default_factory=Tally)
    own: Tally | None = None
    """The part of `bank` that comes from the question itself."""
    neighbours: Sequence[Neighbour] = ()


class Rates(NamedTuple):
    """One source's hit rate, by ever more particular evidence."""

    prior: float
    shipped: float
    bank: float
    nearby: float
    closest_hit: float
    closest_miss: float


_NO_RATES = Rates(0, 0, 0, 0, 0, 0)


def merged(candidates: Iterable[Distractor]) -> dict[str, Option]:
    """The candidates grouped by option."""
    options: dict[str, Option] = defaultdict(list)
    for candidate in candidates:
        options[option_key(candidate.text)].append(candidate)
    return options


def shipped_rate(source: str, contexts: tuple[str, str], tally: Tally) -> float:
    """How often teachers use what this source gives, before any bank of the user's is counted."""
    return _rate(source, contexts, tally, catalogue().edition)


@lru_cache(maxsize=65536)
def _rate(source: str, contexts: tuple[str, str], tally: Tally, edition: int) -> float:
    family, _, rest = source.partition(":")
    names, slash, variant = rest.partition("/")
    if "+" in names:
        # A pair is too rare to count, so its rate comes from those of its two mistakes.
        alone = (f"{family}:{name}{slash}{variant}" for name in names.split("+"))
        return _TOGETHER * math.prod(_rate(one, contexts, tally, edition) for one in alone)
    return tally.rate(levels(source, contexts), _prior(source, edition))


@lru_cache(maxsize=16384)
def _prior(source: str, edition: int) -> float:
    family, _, rest = source.partition(":")
    names, _, variant = rest.partition("/")
    rules = [catalogue().rules.get(name) for name in names.split("+")]
    prior = math.prod(rule.prior_of(variant) if rule else 0 for rule in rules)
    return prior * (0.5 if family == "guess" or len(rules) > 1 else 1)


def rates_of(analysis: Analysis, options: Iterable[Option], evidence: Evidence) -> dict[str, Rates]:
    """The hit rates of every rule behind the options."""
    contexts, edition = contexts_of(analysis), catalogue().edition
    weighted = [(near.precedent.outcomes, near.closeness) for near in evidence.neighbours]
    rates = {}
    for source in {candidate.source for option in options for candidate in option}:
        if not source.startswith(RULES) or not (prior := _prior(source, edition)):
            continue
        path = levels(source, contexts)
        shipped = _rate(source, contexts, evidence.shipped, edition)
        bank = evidence.bank.rate(path, shipped, evidence.own) if evidence.bank.counts else shipped
        mass, used, closest_hit, closest_miss = 1.0, bank, 0.0, 0.0
        for outcomes, closeness in weighted:
            if outcome := outcomes.get(source):
                weight = 4 * closeness**4
                mass += weight
                used += weight * outcome[1] / outcome[0]
                # The closest neighbours come first.
                if outcome[1]:
                    closest_hit = closest_hit or closeness
                else:
                    closest_miss = closest_miss or closeness
        rates[source] = Rates(prior, shipped, bank, used / mass, closest_hit, closest_miss)
    return rates


def describe(
    analysis: Analysis, options: Sequence[Option], rates: dict[str, Rates], evidence: Evidence
) -> list[Features]:
    """The features of each option."""
    problem = analysis.problem
    key = shape_of(problem.key, problem.stem)
    given = {abs(float(v)) for n in problem.numbers[:50] if (v := exact(n.expr)) and abs(v) < 1e99}
    spread = Counter(candidate.source for option in options for candidate in option)
    shapes = [shape_of(option[0].text, problem.stem) for option in options]
    rows = [
        _support(option, rates, spread) | _analogy(option) | _likeness(shape, key, given)
        for option, shape in zip(options, shapes, strict=True)
    ]
    _compare(rows)
    closest = evidence.neighbours[0].closeness if evidence.neighbours else 0.0
    common = {f"key_{kind}": float(key.kind == kind) for kind in KINDS} | {
        "read": float(bool(analysis.contexts)),
        "searched": float(bool(analysis.contexts) and not analysis.judge.understanding.believed),
        "stem_words": math.log1p(problem.lower.count(" ")),
        "typeset": float(is_latex(problem.key)),
        "pictured": float("[picture" in problem.text),
        "key_negative": float((key.value or 0) < 0),
        "key_size": min(math.log1p(abs(key.value or 0)), 10),
        "key_in_stem": float(abs(key.value or 0) in given),
        "stem_numbers": math.log1p(len(given)),
        "closest": closest**2,
    }
    for row in rows:
        row |= common
    return rows


def _support(option: Option, rates: dict[str, Rates], spread: Counter[str]) -> Features:
    """How good the rules behind it are, and how many of them agree."""
    row: Features = {}
    either = 1.0
    for family, sources in (("mistake", RULES[:2]), ("near-miss", RULES[2:])):
        best: dict[str, tuple[Rates, int]] = {}
        for candidate in option:
            source = candidate.source
            if source.startswith(sources) and (rate := rates.get(source)):
                rule = source.partition("/")[0] if family == "mistake" else source
                if rule not in best or rate.nearby > best[rule][0].nearby:
                    best[rule] = (rate, spread[source])
        features, missed = _backing(family, tuple(best.values()))
        row |= features
        either *= missed
    run = [d.source for d in option if d.working and not d.source.startswith("llm")]
    paired = float(bool(run) and all("+" in source for source in run))
    row["inexact"] = float(any("≈" in d.working for d in option if d.source in run))
    return row | {"chance": 1 - either, "odds": _logit(1 - either), "paired": paired}


@lru_cache(maxsize=64)
def _backing(family: str, behind: tuple[tuple[Rates, int], ...]) -> tuple[Features, float]:
    """The features of one family's rules, and the chance that every one of them misses."""
    top, spread = max(behind, key=lambda rule: rule[0].nearby, default=(_NO_RATES, 1))
    rates = [rate for rate, _ in behind] or [top]
    prior, shipped, bank, nearby, hits, misses = zip(*rates, strict=True)
    missed = math.prod([1 - min(rate, 0.98) for rate in nearby])
    features = {
        "any": float(bool(behind)),
        "count": math.log1p(len(behind)),
        "prior": _logit(max(prior)),
        "shipped": _logit(max(shipped)),
        "bank": _logit(max(bank)),
        "nearby": _logit(top.nearby),
        "together": _logit(1 - missed),
        "spread": math.log(spread),
        "closest_hit": max(hits) ** 3,
        "closest_miss": min(misses) ** 3,
    }
    return {f"{family}_{name}": value for name, value in features.items()}, missed


def _analogy(option: Option) -> Features:
    row = dict.fromkeys(_ANALOGIES, 0.0)
    votes = 0.0
    for candidate in option:
        source = candidate.source
        if source.startswith("analogy:") and (name := f"analogy_{source.split('/')[-1]}") in row:
            row[name] = max(row[name], (candidate.score or 0) ** 3)
            votes += (candidate.score or 0) ** 2
    return row | {"analogy_votes": math.log1p(votes)}


def _likeness(shape: Shape, key: Shape, given: set[float]) -> Features:
    """Teachers choose options that could pass for the key."""
    a, b = shape.value or 0.0, key.value or 0.0
    both = shape.value is not None and key.value is not None
    scale = max(-4, min(4, math.log10(abs(a)) - math.log10(abs(b)))) if a and b else 0.0
    return {
        "same_kind": float(shape.kind == key.kind),
        "same_outline": float(shape.outline == key.outline),
        "is_words": float(shape.kind == "words"),
        "is_integer": float(shape.kind == "integer"),
        "same_value": float(both and a == b),
        "same_size": float(both and a == -b),
        "sign_differs": float(a * b < 0),
        "is_zero": float(shape.value == 0),
        "scale": scale,
        "distance": abs(scale),
        "gap": abs(a - b) / (abs(a) + abs(b)) if both and a != b else 0.0,
        "outsize": float(both and abs(a) > 3 * max([abs(b), *given])),
        "figures": min(shape.figures, 6),
        "adjacent": float(both and abs(a - b) == 1),
        "in_stem": float(abs(a) in given),
        "both_in_stem": float(both and len(given) > 2 and {abs(a), abs(b)} <= given),
        "same_digits": float(both and shape.digits == key.digits),
        "both_round": float(both and a % 5 == 0 and b % 5 == 0),
        "less_round": float(both and a % 5 != 0 and b % 5 == 0),
        "more_places": min(max(shape.places - key.places, 0), 4),
        "fewer_places": min(max(key.places - shape.places, 0), 4),
        "more_figures": min(max(shape.figures - key.figures, 0), 4),
        "fewer_figures": min(max(key.figures - shape.figures, 0), 4),
        "length": max(-2, min(2, math.log((len(shape.text) + 1) / (len(key.text) + 1)))),
        "same_characters": overlap(shape.pairs, key.pairs),
        "same_numbers": overlap(frozenset(shape.numbers), frozenset(key.numbers)),
    }


def _compare(rows: list[Features]) -> None:
    """Add how each option stands against its rivals, since a teacher has room for only a few."""
    chances = sorted((row["chance"] for row in rows), reverse=True)
    priors = sorted((row["mistake_prior"] for row in rows), reverse=True)
    fourth = [*chances, 0, 0, 0, 0][3]
    rivals = {
        "rivals": math.log1p(sum(chances)),
        "best_rivals": sum(chances[:3]),
        "explained_rivals": math.log1p(sum(row["mistake_any"] for row in rows)),
    }
    for row in rows:
        row["place"] = math.log1p(chances.index(row["chance"]))
        row["lead"] = row["chance"] - fourth
        row["prior_place"] = math.log1p(priors.index(row["mistake_prior"]))
        row["prior_lead"] = row["mistake_prior"] - priors[:3][-1]
        row |= rivals


@lru_cache(maxsize=1024)
def _logit(chance: float) -> float:
    chance = min(max(chance, _UNUSED / 2), 1 - _UNUSED)
    return math.log(chance / (1 - chance))
