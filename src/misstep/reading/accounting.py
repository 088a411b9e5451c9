"""Whether a reading accounts for the whole of its stem, whichever reader made it."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from misstep.maths import variables
from misstep.maths.symbols import FUNCTION
from misstep.reading.readers import Proposal, Reading, Trust
from misstep.reading.stem import PICTURE, Stem
from misstep.tasks import Calculation, Formula, Task
from misstep.tasks.clause import letters_in
from misstep.tasks.number_sentence import numbers_of
from misstep.tasks.order import Order
from misstep.tasks.ratio import Proportion
from misstep.tasks.story import Story

MAX_PHRASES = 6

_COUNT = "two|three|four|five|six"
_OPERATIVE = (
    r"(?<!m )(?<!res )(?<!ers )(?<!its )(?:squared|cubed)|to the \w+ power|half of|twice|"
    rf"(?:doubl|tripl|trebl|halv)(?:e[ds]?|ing)|(?:{_COUNT}|\d) times(?=[.,?]|$)|in a row|"
    r"(?<=all )but|but one|except|excluding|avoiding|failing to|other than|apart from|"
    r"(?<=est )(?:odd|even|prime|square)(?= number)|"
    r"(?<=in the )(?:second|third|fourth|fifth|last|final)(?= (?:year|month|week|day|hour))|"
    r"only the|(?:missing|removed)(?=[.?]?$)|"
    r"(?:positive|negative|odd|even)(?= (?:numbers|values|ones) (?:in|of|among)\b)|"
    r"(?:(?<=how many )|(?<=how much ))(?:more|fewer|less)(?= (?:is|are) (?:in )?the\b)|"
    rf"(?:(?<=bility of )|(?<=ing ))(?:{_COUNT}|both|a pair of)(?= [a-z ]+[?.]?$)"
)
_IDLE_NOUN = (
    r"(?:\w+ )?(?:value|answer|result|solution|root|zero|size|measure|length|amount|equation|"
    r"expression|form|formula|coordinate|graph|set|interval|rule|cost|price)s?\b"
    r"(?<!absolute value)(?<!square root)(?<!cube root)"
)
_IDLE_VERB = r"giv|leav|writ|express|us|show|assum|check|simplif|round|stat|graph|find|solv|label"
_MATTERS = tuple(
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        rf"\b({_OPERATIVE})\b",
        r"\bround(?:ed)?(?: \S+){0,2}? (up|down)\b",
        r"\bhow (?:much|many \w+) (?:was|were) (\w+ off|added|saved)\b(?= (?:to )?the)",
        # A last step, as in "and drop the constant" or ", ignoring the highest".
        rf"((?:, |\b(?:and|then) )(?!{_IDLE_VERB}|and )"
        r"(?:(?<=, )\w+(?:ing|ed)|[a-z]{3,} (?:the|its|it|your))\b[^.?\d]*)[.?]?$",
        # A second request, as in "Solve ... What are the critical points?".
        r"\b(?:solve|simplify|factor\w*|expand|rewrite|graph|write|convert|work out)\b.*[.:\d)]\s"
        r"((?:(?:what|state|identify|name|list) (?:is |are )?(?:the|its|any|all)|how many) "
        rf"(?!{_IDLE_NOUN}|[a-z]\b)[^.?]*)",
    )
)
"""The first group of each is a phrase that changes the answer."""
_HEAD = re.compile(r"(?:the|an?) ((?:\w+ )?(\w+)) of ", re.IGNORECASE)
_REQUEST = re.compile(
    rf"(?i)\b(?:find|what is|evaluate|calculate|work out|give|write) ((?:{_HEAD.pattern})+)"
)
_CUT_BEFORE = re.compile(rf"(?:[)\d][/^]|[√⌊⌈]|\b(?:{FUNCTION})\(?)\(?$")
_CUT_AFTER = re.compile(r"[/^][(\d]|[⌋⌉]")
_TERM = re.compile(r"\d[a-z]\b|\b[a-z](?:\^| [-+] )\d|\d [-+] [a-z]\b")


def leaves_unread(stem: Stem, reading: Reading, read: Callable[[Stem], Iterable[Proposal]]) -> bool:
    """Whether the stem's maths was cut short, or `read` is as sure without words that matter.

    A reader has not read what it would not miss.
    """
    return _is_cut(stem) or any(reading in read(shorter) for shorter in _shortened(stem))


@lru_cache(maxsize=16)
def _is_cut(stem: Stem) -> bool:
    """Whether a tight sign is left beside a piece. Sums and integrals have their own parsers."""
    return not re.search("[∑Σ∫]", stem.text) and any(
        _CUT_BEFORE.search(stem.text[max(piece.start - 8, 0) : piece.start])
        or _CUT_AFTER.match(stem.text, piece.end)
        for piece in stem.maths
        if not piece.pictured
    )


@lru_cache(maxsize=16)
def _shortened(stem: Stem) -> list[Stem]:
    """The stem without each of the phrases that matter, in turn."""
    text = PICTURE.sub(lambda picture: " " * len(picture[0]), stem.text)
    spans = [
        *_heads(stem, text),
        *(m.span(1) for phrase in _MATTERS for m in phrase.finditer(text)),
    ]
    return [Stem(stem.text[:start] + stem.text[end:]) for start, end in spans[:MAX_PHRASES]]


def _heads(stem: Stem, text: str) -> Iterator[tuple[int, int]]:
    """Each link in "the degree of the derivative of". One that is said twice may be read once."""
    for request in [*_REQUEST.finditer(text)][-1:]:
        for head in _HEAD.finditer(text, *request.span(1)):
            is_idle = re.match(_IDLE_NOUN, head[1].lower())
            if not is_idle and stem.lower.count(head[2].lower()) == 1:
                yield head.span()


def is_torn(stem: Stem, task: Task) -> bool:
    """Whether it is mere arithmetic on the numbers of a stem that is in algebra."""
    return _numbers_used(task) is not None and any(
        _TERM.search(stem.text, piece.start, piece.end)
        for piece in stem.maths
        if not piece.pictured and letters_in(piece.answer)
    )


def fullest(readings: list[Reading]) -> list[Reading]:
    """The readings, less any arithmetic that meets the key with other numbers than the best does.

    The best is one that the words named, rather than a story's search, and that uses most numbers.
    """
    # One of the things that are compared is no reading of the comparison.
    if compared := [r for r in readings if r.trust == Trust.SURE and isinstance(r.task, Order)]:
        return compared
    used = [r.trust == Trust.FITS and _numbers_used(r.task) for r in readings]
    rivals = [(r, numbers) for r, numbers in zip(readings, used, strict=True) if numbers]
    if len(rivals) < 2:
        return readings
    _, best = max(rivals, key=lambda rival: (not isinstance(rival[0].task, Story), len(rival[1])))
    return [r for r, numbers in zip(readings, used, strict=True) if not numbers or numbers == best]


def _numbers_used(task: Task) -> set[Fraction] | None:
    """None, unless it is arithmetic with no letters."""
    match task:
        case Formula():
            exprs = [*task.values.values()]
        case Calculation() | Story():
            exprs = [task.expr]
        case Proportion():
            return set()
        case _:
            return None
    return None if any(map(variables, exprs)) else {n for e in exprs for n in numbers_of(e)}
