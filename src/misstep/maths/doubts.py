"""Where a candidate is not known to be right, but a blind guess should not risk it."""

import re
from contextlib import suppress
from fractions import Fraction

from misstep.maths.algebra_clauses import fact_family
from misstep.maths.answers import Answer, Relation, Words
from misstep.maths.clauses import MAX_ITEMS, Test, Wording
from misstep.maths.combining import Condition, phrase_clauses, relation_clauses
from misstep.maths.extremes import ESTIMATE, METHOD
from misstep.maths.integers import divides, is_whole
from misstep.maths.promises import COUNTED, promises_one
from misstep.maths.solving import assignments, holds, unknowns
from misstep.maths.tree import MathsError
from misstep.maths.values import Value

_LOOSE = re.compile(
    r"\b(?:multiples?|factors?|divisible|between|at (?:least|most)|about|over|under|above|below)\b"
    r"|^\D*\bthan\b|\b(?:is|are|has|have) \w+ than\b",
    re.IGNORECASE,
)
"""What stays true in a sentence when its numbers change."""
_BOUND = re.compile(
    r"than|between|at least|at most|multiple|factor of|divisible|rounds to|\b(?:is|am|'s) "
    r"(?:even|odd|prime)"
)
_VAGUE = re.compile(
    r"\b(?:can|could|may|might|will say|what numbers?|select|choose|pick)\b[^.?]{0,200}\??$"
    r"|(?:…|\b(?:is|of|by) □)\W*$"
)
"""Wording that may or may not have one answer."""
_NEAR = Fraction(3, 20)
_FEW = 3


def read_doubt(stem: Wording) -> Condition | None:
    """What a second right answer would look like, in a question whose condition was not read."""
    for read in (_loose_statement, _near_estimate, _within_bounds, _same_pattern):
        with suppress(MathsError, OverflowError):
            if test := read(stem):
                return Condition("in doubt", test)
    return None


def _loose_statement(stem: Wording) -> Test | None:
    key = stem.key
    if isinstance(key, Words) and _LOOSE.search(key.text) and re.search(r"\d", key.text):
        return lambda answer: isinstance(answer, Words)
    if isinstance(key, Relation) and "=" not in key.signs and re.search(r"\btrue\b", stem.text):
        signs = key.signs
        return lambda answer: isinstance(answer, Relation) and answer.signs == signs
    if isinstance(key, Relation) and not unknowns(key) and holds(key, {}):
        return fact_family(stem)
    return None


def _near_estimate(stem: Wording) -> Test | None:
    if not ESTIMATE.search(stem.text) or METHOD.search(stem.text):
        return None
    key = Fraction(stem.value(stem.key))
    return stem.on_values(lambda value: abs(Fraction(value) - key) <= abs(key) * _NEAR)


def _within_bounds(stem: Wording) -> Test | None:
    """The stem bounds something or promises no one answer, and some clauses fit the key."""
    text = COUNTED.sub("", stem.text)
    is_bounded = _BOUND.search(text) or any(map(_constrains, stem.answers(text)))
    if not is_bounded and promises_one(stem):
        return None
    if len(stem.maths) > MAX_ITEMS or re.search("[ea]st common", stem.text):
        return None
    clauses = phrase_clauses(stem, list(relation_clauses(stem)))
    met = [clause.test for clause in clauses if clause.test(stem.key)]

    def passes(answer: Answer) -> bool:
        return all(test(answer) for test in met)

    return passes if met else None


def _constrains(maths: Answer) -> bool:
    return isinstance(maths, Relation) and not assignments(maths)


def _same_pattern(stem: Wording) -> Test | None:
    """If the key is a multiple or a factor of a given number, that may be all that is asked."""
    if stem.has_picture or len(stem.maths) > _FEW or not _VAGUE.search(stem.text):
        return None
    key, given = stem.value(stem.key), [stem.value(m) for m in stem.maths]
    if not all(is_whole(value) and value >= 0 for value in (key, *given)):
        return None
    steps = [(start, step) for start in (0, *given) for step in given if 1 < step != start]

    def patterns(value: Value) -> set[object]:
        reached = {(a, step) for a, step in steps if divides(step, value - a)}
        return {*reached, *(whole for whole in given if whole and divides(value, whole))}

    own = patterns(key)
    return stem.on_values(lambda value: bool(own & patterns(value))) if own else None
