"""Questions that are worded as if they had one answer, but whose facts allow several."""

import re
from collections import Counter

from misstep.maths.answers import Answer, Quantity, Words
from misstep.maths.asking import ANY_ONE
from misstep.maths.clauses import Wording
from misstep.maths.combining import Condition
from misstep.maths.extremes import EXTREME
from misstep.maths.promises import promises_one
from misstep.maths.writing import show

_ANY_PART = re.compile(
    r"\b(?:find|what|calculate|work|how|give|write)\b[^.?]{0,200}"
    r"\b(?:one of (?:its|the)|another(?: of \w+)?) (?!base|equal)(?:\w+ )?(?:angle|side)"
)
_ALL_ALIKE = re.compile(r"\b(?:regular|equilateral|square|cube|rhombus.*side)")
_SOME_ANGLE = re.compile(r"\b(?:an|one(?: of \w+)?) angles? (?:of|in|is|measur)")
_WHICH_ANGLE = re.compile(r"base|apex|vertex|top|equal|obtuse|right|=|°.*°|\b(?:9\d|1[0-7]\d)\b")
"""What settles whether an isosceles triangle's known angle is one of its pair."""
_TWO_SIDES = re.compile(r"(?<!equal )\bsides (?:\w+ ){0,2}#\d+ and #\d+")
_THIRD_SIDE = re.compile(r"\b(?:third|remaining|missing|other) side\b")
_FIXES_SIDE = re.compile(
    r"perimeter|area|right|hypot|pythag|\bangle|°|similar|congruent|equal|ratio|base|times|twice"
    r"|est\b|m..imum"
)
_ANY_MEMBER = re.compile(
    r"\b(?:which|what) (?!fraction|percent|proportion)\w+ (?:is|was|lies|belongs) "
    r"(?:(?:above|below|\w+ than) the (?:mean|median|average)|(?:in|to) [^.?]{0,40}[∩∪])"
    r"|\banother (?:corner|vertex)"
)
_NEEDS_TWO_FACTS = re.compile(r"\b(?:some|several|a few|probability)\b.{0,300}\bhow many\b")
_PAST_LIMIT = re.compile(
    r"\b(?:which|who|what)\b[^.?]{0,200}\b(?:than|over|under|above|below|at least|at most) #"
)
_MODE = re.compile(r"\bmod(?:e|al)\b|\bmost (?:often|common|frequent)")
_FIGURES = re.compile(r"-?\d+(?:\.\d+)?")
_LISTED = re.compile(r"\b[a-z]+(?=,)|(?:(?<=, )|(?<= and ))(?!and )[a-z]+")


def is_unfixed(stem: Wording) -> bool:
    """Whether other answers fit what it says, though no clause of it can test them."""
    if stem.has_picture:
        return False
    is_any = ANY_ONE.search(stem.text) and not promises_one(stem)
    lacks_a_fact = len(stem.maths) == 1 and _NEEDS_TWO_FACTS.search(stem.text)
    if is_any or lacks_a_fact or _ANY_MEMBER.search(stem.text):
        return True
    return _leaves_shape_loose(stem) or _several_labels_fit(stem)


def tied_mode(stem: Wording) -> Condition | None:
    """Where the key is one of a list's modes, so is each of the others."""
    if len(modes := _modes_with_key(stem)) < 2:
        return None
    return Condition("a mode", lambda answer: _as_item(answer) in modes)


def _modes_with_key(stem: Wording) -> set[str]:
    """The list's most common items, if the stem asks for them and the key is one."""
    if not _MODE.search(stem.text):
        return set()
    items = _LISTED if isinstance(stem.key, Words) else _FIGURES
    counts = Counter(items.findall(stem.plain.lower()))
    most = max([2, *counts.values()])
    modes = {item for item, count in counts.items() if count == most}
    return modes if _as_item(stem.key) in modes else set()


def _as_item(answer: Answer) -> str:
    return show(answer.expr if isinstance(answer, Quantity) else answer).lower()


def _leaves_shape_loose(stem: Wording) -> bool:
    text = stem.plain.lower()
    if isinstance(stem.key, Words) or _ALL_ALIKE.search(text):
        return False
    return bool(
        _ANY_PART.search(text)
        or ("isosceles" in text and _SOME_ANGLE.search(text) and not _WHICH_ANGLE.search(text))
        or ("isosceles" in text and len(stem.maths) == 2 and _TWO_SIDES.search(stem.text))
        or ("triangle" in text and _THIRD_SIDE.search(text) and not _FIXES_SIDE.search(text))
    )


def _several_labels_fit(stem: Wording) -> bool:
    """Whether the key labels a number that ties for first place, or need only pass a limit."""
    is_label = isinstance(stem.key, Words) and stem.key.text.lower() in stem.text
    if is_label and _PAST_LIMIT.search(stem.text):
        return True
    extreme = EXTREME.search(stem.text) if is_label else None
    if not (extreme or _MODE.search(stem.text)) or _modes_with_key(stem):
        return False
    values = [float(number) for number in _FIGURES.findall(stem.plain)]
    first = min if extreme and not extreme["most"] else max
    is_single = is_label or isinstance(stem.key, Quantity)
    return is_single and len(values) > 2 and values.count(first(values)) > 1
