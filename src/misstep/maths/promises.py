"""Whether a stem's wording promises one answer. Where it does not, a blind guess may be right."""

import re

from misstep.maths.answers import Clock, Quantity, Several, Words
from misstep.maths.asking import PICK
from misstep.maths.clauses import Wording
from misstep.maths.reading import numbers_in
from misstep.maths.writing import show

_POINTED = re.compile(
    r"\bhow \w+|\b(?:which|who(?! am)|why|true|correct|should|must|next|missing)\b|[□=]|#\d+\W*$"
    r"|\bwhat(?:'s|(?: \w+){0,2} (?:is|was|are|were|will|would|does|did|do)(?: be)?) "
    r"(?!(?:it|they|i|[a-z]|(?:the|his|her|my|\w+'s) numbers?)\?)"
    r"|\bwhat (?:fraction|percent|proportion|ratio|part|time|day|transformation|happens)"
    r"|\bwhen (?:did|does|will|was)|\bwhere (?:is|will)|^(?:the |#)[^.?]*\W*$"
    r"|\bthe (?!number)\w+ is\W*$"
    r"|\b(?:find|work|calculate|compute|evaluate|solve|simplify|expand|factor\w*|write|express|"
    r"convert|change|round|estimate|describe|determine|complete|list|order|put|share|add|subtract|"
    r"multiply|divide|increase|decrease|rearrange|make|reduce|state|give|identify|rewrite|"
    r"sort|arrange|rename|name the|show|use|rationali[sz]e|cancel|collect|substitute|count)\b"
)
"""Wording that expects one answer, unless it is hedged."""
_HEDGED = re.compile(
    r"\b(?:is|are|am|was|be|has|have)(?: not| both)?(?: an?| in(?: its)?)? (?:odd|even|prime|acute"
    r"|obtuse|improper|irrational|simplest|equivalent|divisible|(?:factor|multiple) of)\b"
    r"|(?<!\d )(?<!times )(?<!much )(?<!many )\b(?!other)(?:\w+er|more|less) than\b(?! \w+ by)"
    r"|(?<!\d )\b(?:over|under|above|below|at least|at most) #|\bbut (?:before|after)\b"
    r"|(?<!way )(?<!nce )(?<!ally )(?<!shared )\bbetween #|\b(?:are|is|list) in (?:\w+ing )?order"
    r"|\b(?:is|was|weighs|measures) #\d+ (?:correct )?to (?:the nearest|#\d+ (?:dec|d\.?p|s))"
    r"|\bround[^.?]{0,200} (?:gets?|got) #|\b(?:none|nothing|no \w+) left\b"
    r"|\b(?:hcf|lcm|gcf|est common \w+) of [^.?]{0,200} is #|\b(?:so|such) that\b"
)
"""Wording that says what something is like, and may say no more."""
COUNTED = re.compile(
    r"\b(?:how many (?:(?! if )[^.?]){0,200}?\b"
    r"(?<!to )(?:are|have|lie|satisfy)|probability)\b[^.?]*"
)
"""In "How many of them are even?", what is described is not the answer."""
_SINGLED_OUT = re.compile(
    r"\b(?:the (?!nearest|interest|test)\w+est(?! common)|the least|bound|m..imum|interval|next)\b"
)
"""Wording that takes one of the things described."""
_SELECTS = re.compile(
    rf"(?:^|[.?,] )(?:{PICK} (?:the|all)"
    r"|what(?! (?:is|are|was|were|will|would|do|does|did|happens)\b)) [^.?]*"
)
"""A question that works like "which ...?": "Select the ...", "What fraction ...?"."""
_TIED = re.compile(
    r"\b(?:correct|best|do|does|did|will|should|must|goes|comes|completes|replaces|belongs|missing)\b"
    r"|\b(?:of|in|by|is|are|was|were|has|have|gives|equals|makes|(?:equal|equivalent) to) "
    r"(?:#|(?:the|this|these|his|her|its?|they|left|\w+ed|\w+[ew]n)\b)"
    r"|\b(?:represent|show|describe|model|match|map|compare)e?s? (?!an? [^#]*$)"
    r"|\b(?:fraction|percent\w*|proportion) of\b|\bwould (?:you|s?he|it|they|the)\b"
)
"""What ties such a question to something that the stem gives."""
_PARTS = re.compile(r"(?i)\b(?:two|three|four)(?: \w+)? \w+(?:s|ren|ice)\b")


def promises_one(stem: Wording) -> bool:
    """Whether it asks in a way that expects one answer, or leaves the matter to a picture."""
    if stem.has_picture:
        return True
    if _gives_too_little(stem):
        return False
    return isinstance(stem.key, Words) or bool(_POINTED.search(stem.text) and not _is_hedged(stem))


def _is_hedged(stem: Wording) -> bool:
    if _SINGLED_OUT.search(stem.text):
        return False
    if (question := _SELECTS.search(stem.text)) and not _TIED.search(question[0]):
        return True
    is_number = isinstance(stem.key, Quantity) and not stem.key.unit
    is_bounded = is_number and re.search("[<>≤≥]", stem.plain) and not COUNTED.search(stem.text)
    return bool(is_bounded or _HEDGED.search(COUNTED.sub("", stem.text)))


def _gives_too_little(stem: Wording) -> bool:
    """Whether the key has more numbers than the stem, as when 24 is split into 4 × 6."""
    is_one_measure = isinstance(stem.key, Several) and stem.key.joiner == "+"
    if is_one_measure or isinstance(stem.key, Clock) or re.search(r"\b(?:first|all)\b", stem.text):
        return False
    # The "two" of "two numbers" counts the answer's parts, and is not one of its sources.
    given = numbers_in(_PARTS.sub("", stem.plain), words=True)
    return len(numbers_in(show(stem.key))) > max(1, len(given))
