"""Conditions that rank the options: the largest, the closest, the best estimate."""

import re
from collections.abc import Callable
from fractions import Fraction

from misstep.maths.answers import Quantity
from misstep.maths.clauses import Wording, quantity_of
from misstep.maths.combining import Condition
from misstep.maths.solving import assignments
from misstep.maths.tree import MathsError, is_literal

EXTREME = re.compile(
    r"\b(?:(?P<most>(?:larg|great|bigg|high|long|heavi|tall|warm|hott|fast|lat)est|(?<!at )most"
    r"|(?<=is )(?:larger|greater|bigger)(?=\?|$))"
    r"|(?:small|low|short|light|cold|slow|few|cheap|earli)est"
    r"|(?<!at )least|(?<=is )smaller(?=\?|$))\b(?! terms| common| to )"
)
_NEAREST = re.compile(
    r"(?P<far>f[au]rthest)|closest|(?<!to the )nearest"
    r"|(?P<estimate>(?:best|reasonable) (?:estimate|approximation)|most (?:likely|reasonable))"
)
ESTIMATE = re.compile(
    r"\bestimat|\bapproximat|\brough(?:ly)?\b|\babout (?:how|what)"
    r"|\b(?:about|around|closest to|likely to be)\W*$"
    r"|\b(?:sensible|reasonable|realistic|typical|most likely)\b"
)
METHOD = re.compile(r"\bround|significant|nearest|front[- ]end|(?:over|under)[- ]?estimate")
_LEEWAY = 3
"""The factor by which sensible guesses at the size of an everyday thing can differ."""
_TOLERANCE = Fraction(1, 20)
"""How near to the key another estimate is just as good, when the true value is not given."""


def extreme(stem: Wording, condition: Condition | None, unread: str) -> Condition | None:
    """Where the options alone supply the values, one that beats the key would replace it."""
    try:
        key = Fraction(stem.value(stem.key))
        words, merit = _merit(stem, key, unread)
    except MathsError:
        return None
    beats = stem.on_values(lambda value: merit(Fraction(value)) >= merit(key))
    return Condition(words, lambda a: beats(a) and (condition is None or condition.met_by(a)))


def _merit(stem: Wording, key: Fraction, unread: str) -> tuple[str, Callable[[Fraction], Fraction]]:
    others = [answer for answer in stem.answers(unread) if not assignments(answer)]
    if near := _NEAREST.search(unread):
        if len(others) == 1 and isinstance(others[0], Quantity):
            centre, sign = Fraction(stem.value(others[0])), 1 if near["far"] else -1
            # The stem's one number need not be the thing that is estimated.
            if not near["estimate"] or abs(key - centre) * 2 <= abs(centre):
                return near[0], lambda value: sign * abs(value - centre)
        if near["estimate"] and is_literal(quantity_of(stem.key).expr):
            return near[0], lambda value: Fraction(abs(value - key) <= abs(key) * _TOLERANCE)
    if (word := EXTREME.search(unread)) and not others and not stem.has_picture:
        sign, is_size = 1 if word["most"] else -1, re.search("absolute|magnitude", unread)
        return word[0], lambda value: sign * (abs(value) if is_size else value)
    raise MathsError("The stem asks for no extreme among the options.")


def estimate(stem: Wording) -> Condition | None:
    """An estimate by no stated method is right if it is as good as the key."""
    if not ESTIMATE.search(stem.text) or stem.has_picture or METHOD.search(stem.text):
        return None
    try:
        key = Fraction(stem.value(stem.key))
        if not stem.maths and quantity_of(stem.key).unit:
            is_near = stem.on_values(lambda value: 1 / _LEEWAY < value / (key or 1) < _LEEWAY)
            return Condition("a sensible size", is_near)
        worked = [m for m in stem.maths if not is_literal(quantity_of(m).expr)]
        if len(stem.maths) == len(worked) == 1 and is_literal(quantity_of(stem.key).expr):
            true = Fraction(stem.value(worked[0]))
            if abs(key - true) * 2 <= abs(true):
                is_near = stem.on_values(lambda v: abs(Fraction(v) - true) <= abs(key - true))
                return Condition("as close an estimate", is_near)
    except (MathsError, OverflowError):
        return None
    return None
