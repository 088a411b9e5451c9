"""Weigh what models suggest against the network's odds, and each model by its own reply."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from misstep.choosing.features import RULES, Features, Option
from misstep.choosing.shapes import shape_of
from misstep.core.records import Distractor, Question
from misstep.engine import Analysis
from misstep.engine.problem import Problem
from misstep.maths import option_key, plain, segments

OWN_SOURCES = (*RULES, "analogy:")

TRUST = {
    "bias": 4.5,
    "right": -6.0,
    "key": -20.0,
    "repeats": -25.0,
    "unlike_key": -3.0,
    "garbled": -15.0,
}
"""The log-odds that a reply is a strong model's, from its `signs`. They are set by hand."""

HEAD_START, ENGINES_SAY = 0.7, 0.4
"""What is added to the log-odds of a list's first options, and how far the network's count.

The rules were written from the questions that the blend is fitted on, so the fit expects more of
the engine than it gives on any others.
"""

_LEADING = 3
_USUAL_ODDS = -1.0
_NEW_ODDS = -4.0
"""Of an option that no rule gives, and that the network therefore knows nothing of."""
_UNBACKED_ODDS = -6.0
"""Of such an option, if its model is worth nothing."""


def chance(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def is_own(candidate: Distractor) -> bool:
    return candidate.source.startswith(OWN_SOURCES)


def is_garbled(candidate: Distractor) -> bool:
    """Whether what it gives as its error or its feedback has no word in it."""
    accounts = filter(None, (candidate.misconception, candidate.feedback))
    return any(not re.search(r"[^\W\d]{3}", plain(account)) for account in accounts)


def suggested(candidates: Iterable[Distractor]) -> dict[str, list[Distractor]]:
    """What each source that is not Misstep's own offered, in order, sound or not."""
    lists = defaultdict(list)
    for candidate in candidates:
        if not is_own(candidate):
            lists[candidate.source].append(candidate)
    return lists


def signs(reply: Sequence[Distractor], analysis: Analysis) -> Features:
    """The shares of a reply that are right answers, the key itself, repeats or malformed."""
    texts = [d.text for d in reply]
    problem, options = analysis.problem, {option_key(text): text for text in texts}
    kind = shape_of(problem.key, problem.stem).kind
    is_words = [shape_of(text, problem.stem).kind == "words" for text in texts]
    counts = {
        "bias": len(texts),
        "right": sum(bool(analysis.judge.why_right(text)) for text in options.values()),
        "key": option_key(problem.key) in options,
        # A weak model copies the options that it is shown, and then copies them as their errors.
        "garbled": sum(map(is_garbled, reply)),
        "repeats": len(texts) - len(options),
        "unlike_key": sum(words != (kind == "words") for words in is_words),
    }
    return {name: count / len(texts) for name, count in counts.items()}


def trust(reply: Sequence[Distractor], analysis: Analysis) -> float:
    """From 0 to 1. It rests on this one reply, so a result does not depend on the order of work."""
    return chance(_weighed(signs(reply, analysis), TRUST))


def blended(
    analysis: Analysis,
    options: Sequence[Option],
    rows: Sequence[Features],
    odds: Sequence[float],
    lists: Mapping[str, Sequence[Distractor]],
    coefficients: Mapping[str, float],
) -> list[float]:
    """The log-odds of each option: the mean of what each list makes of it, weighted by trust.

    So an option that two models give stands above one that only one of them does. Whatever trust
    falls short of 1 goes to the network alone.
    """
    alone = [z if is_own(o[0]) else _UNBACKED_ODDS for o, z in zip(options, odds, strict=True)]
    views = []
    for source, reply in lists.items():
        texts = [d.text for d in reply]
        found = blend_features(options, rows, odds, texts, analysis.problem, ENGINES_SAY)
        view = [_weighed(row, coefficients) + HEAD_START * row.get("leading", 0) for row in found]
        views.append((trust(reply, analysis) if source.startswith("llm") else 1.0, view))
    views.append((max(0.0, 1 - sum(weight for weight, _ in views)), alone))
    total = sum(weight for weight, _ in views)
    return [sum(weight * view[at] for weight, view in views) / total for at in range(len(options))]


def blend_features(
    options: Sequence[Option],
    rows: Sequence[Features],
    odds: Sequence[float],
    texts: Sequence[str],
    question: Question | Problem,
    say: float = 1.0,
) -> list[Features]:
    """The features that weigh one list of suggestions against the network's log-odds.

    The network is right more often where the list holds its favourites too, and in typeset
    questions, which are those that most of its rules were written from.
    """
    first = {option_key(text): place for place, text in reversed(list(enumerate(texts)))}
    places = [first.get(option_key(option[0].text)) for option in options]
    own = sorted((at for at, o in enumerate(options) if is_own(o[0])), key=lambda at: -odds[at])
    agreed = sum(places[at] is not None for at in own[:_LEADING]) / _LEADING
    typeset = float(
        any(part.kind == "maths" for part in segments(f"{question.stem}\n{question.key}"))
    )
    found = []
    for option, row, z, place in zip(options, rows, odds, places, strict=True):
        is_new = not is_own(option[0])
        z = _USUAL_ODDS + say * ((_NEW_ODDS if is_new else z) - _USUAL_ODDS)
        side = "unsuggested" if place is None else "suggested"
        features = {side: 1.0, f"{side}_odds": z, "typeset_odds": typeset * z}
        features |= {f"{side}_typeset": typeset, f"{side}_agreed": agreed}
        features[f"{side}_agreed_odds"] = agreed * z
        if place is not None:
            features |= {"place": math.log1p(place), "leading": float(place < _LEADING)}
            features |= {
                "new": float(is_new),
                "new_and_unlike_key": is_new * (1 - row["same_kind"]),
            }
        found.append(features)
    return found


def _weighed(features: Features, coefficients: Mapping[str, float]) -> float:
    return sum(coefficients.get(name, 0) * value for name, value in features.items())
