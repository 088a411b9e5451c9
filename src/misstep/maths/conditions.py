"""Read the condition that a stem sets, where more than one answer can meet it.

Every doubt is settled towards a wider condition, which only costs distractors. A reading is
trusted only if the key meets it.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from misstep.maths import algebra_clauses, list_clauses, number_clauses, property_clauses
from misstep.maths.answers import Answer, Point, Quantity, Relation, Words
from misstep.maths.clauses import ITEM, Test, Wording, quantity_of
from misstep.maths.solving import assignments
from misstep.maths.tree import MathsError, is_literal
from misstep.maths.writing import show

MAX_ITEMS = 40
"""The most pieces of maths in a stem whose condition is read."""


@dataclass(frozen=True, slots=True)
class Condition:
    """What makes an answer right."""

    description: str
    """In the stem's own words."""
    test: Test

    def met_by(self, answer: Answer) -> bool:
        try:
            return self.test(answer)
        except (MathsError, OverflowError):
            return False


class Reading(NamedTuple):
    condition: Condition | None
    open_ended: bool


class _Clause(NamedTuple):
    start: int
    end: int
    test: Test


_PHRASES = [
    *algebra_clauses.PHRASES,
    *list_clauses.PHRASES,
    *number_clauses.PHRASES,
    *property_clauses.PHRASES,
]
# The patterns below are matched against a Wording's text, where #3 is a piece of maths.
_REST = r"[^.?]{0,200}?"
_COUNTEREXAMPLE = r"counter-?example|disprove|(?:show|prove)s? (?:that )?\w+ is (?:wrong|false|not)"
_OPEN = re.compile(
    r"\b(?:could|might|couldn't)\b(?! (?:do|use|you|write|work))"
    r"|\b(?:an?|one|which|what|is|not)(?: (?!if|as|least|total|\w+est|\w+mum)\w+)? (?:im)?possible"
    r"\b(?![:.?])|\bdigit makes|\bexample\b|\bone of these\b(?! is a correct)|odd one out"
    rf"|\bexcept\b|{_COUNTEREXAMPLE}"
    rf"|\b(?:which\b{_REST}|what (?:\w+ )?)\b(?:is|are|be) (?:also |always |both )?an? "
    r"(?!correct|good|way|method|expression|equation|formula|estimate)"
    r"|\b(?:name|give|select|choose|pick|identify|find|state|write(?: down)?|circle|tick) "
    r"(?:an?|any|#\d+(?= numbers| fractions| factors| multiples)) "
    r"(?!correct|expression|equation|formula|ratio|estimate)"
    rf"|\bwhich\b{_REST}"
    r"(?:\b(?:not|cannot|can|may|never|false|incorrect|impossible|lies?)\b|n't\b|\bsatisf)"
)
"""Wording that admits more than one answer."""
_CHOICE = re.compile(
    r"\b(?:which|select|choose|pick|identify|circle|tick)\b|□ is |\bis □|\b(?:is|by|of|than)[:…]?$"
    r"|\b(?:what|find the) (?:\w+ )?(?:number|fraction|decimal|value|integer|point)s? "
    r"(?!of (?:the|a)\b)"
)
"""Wording that asks for something that fits, and not for the result of a calculation."""
_ONE_ANSWER = re.compile(
    r"how (?:many|much)|\ball (?:of )?the (?!following)|\bnext\b|#\d+(?:st|nd|rd|th) |\bfirst #"
    r"|half ?way|midpoint|\b(?:the|of) (?:sum|product|mean|median|total) of (?:the|all)"
    r"|product of (?:its )?prime|\bstep\b|\bwho\b|\bprobability (?:of|that) (?!an event)"
    r"|between (?:which|what)\b|\bwh\w+ (?:\w+ ){1,4}(?:does|must|is) #\d+ (?:\w+ )?between"
    rf"|{_COUNTEREXAMPLE}"
)
"""Wording in which "prime" or "multiple of 3" is no condition on the answer."""
_DEFINITE = re.compile(
    r"\b(?:is|are|be|was|shows?|gives?|find|calculates?|out|replaces?|completes?|lists?) the "
    r"(?!following|(?:sum|product) of #\d+ [a-z]+s\b|\w+ property)"
    r"|\b(?:correct|equal|equivalent|same|represent|describe|mean|match|should|did|step|help)"
    r"|\b(?:is|shows?|says?):? \"? ?#\d+(?! (?:more|less|times))|\bshows? (?:that|how|\"|[a-z] is)"
    r"|\banother\b|half ?way|#\d+ \w+ than #|calculation|method|formula|\bmissing\b|\bnext\b"
)
"""Wording by which "which ...?" points at one thing."""
_INDIRECT = re.compile(
    r"\b(?:than|twice|double|half|(?:sum|product|difference) of|(?<!the )digits?|number of|times)\b"
)
_SOLVE = re.compile(
    r"\bsolv|\bsolution|\broots?\b|\bsatisf|\bvalue (?:of|for)|\btrue\b|\bfind\b|what is [a-z]\b"
)
_NEGATION = re.compile(
    r"\b(?:not|cannot|never|neither|nor|no(?= \w+ than)|non|except|false|incorrect|untrue|wrong)\b"
    r"|n't\b"
)
_TRUTH = re.compile(
    r"\b(?:true|correct(?:ly)?|right|false|incorrect|wrong|solution|symbol|sign|satisfied|identity)"
)
_EXTREME = re.compile(
    r"\b(?:(?P<most>(?:larg|great|bigg|high|long|heavi|tall|warm|hott|fast|lat)est|(?<!at )most"
    r"|(?:larger|greater|bigger)(?=\?|$))|(?:small|low|short|light|cold|slow|few|cheap|earli)est"
    r"|(?<!at )least|smaller(?=\?|$))\b(?! terms| common| to )"
)
_NEAREST = re.compile(
    r"(?P<far>f[au]rthest)|closest|(?<!to the )nearest"
    r"|(?P<estimate>(?:best|reasonable) (?:estimate|approximation)|most (?:likely|reasonable))"
)
_TOLERANCE = Fraction(1, 20)
"""How near to the key another estimate is just as good, when the true value is not given."""


def read_condition(stem: str, key: Answer) -> Reading:
    wording = Wording(stem, key)
    text = wording.text
    is_open = bool(_OPEN.search(text)) and not re.search(r"\bwho\b|\bstep\b", text)
    is_choice = is_open or bool(_CHOICE.search(text))
    if len(wording.maths) > MAX_ITEMS:
        return Reading(None, is_open)
    asks_for_value = (is_choice or _SOLVE.search(text)) and "the other" not in text
    clauses = list(_relations(wording)) if asks_for_value else []
    if (is_choice or clauses) and (not _ONE_ANSWER.search(text) or "could" in text):
        clauses = _phrases(wording, clauses)
    condition = _combined(wording, clauses) or (_truth(wording) if is_choice else None)
    unread = _without(text, clauses if condition else [])
    if is_choice and (extreme := _extreme(wording, condition, unread)):
        return Reading(extreme, False)
    if _EXTREME.search(unread) or re.search(r"(?:est|least) common|\b(?:hcf|lcm|gcf)\b", unread):
        return Reading(None, _asks_for_property(wording))
    if condition is None:
        return Reading(None, is_open or _asks_for_property(wording))
    # Numbers and arithmetic that no clause accounts for may be part of the condition.
    spare = [m for m in wording.answers(unread) if not isinstance(m, Relation)]
    rounded = bool(re.search("nearest|decimal|significant", condition.description))
    has_spare = len(spare) > rounded and bool(re.search("could|might|possible", text))
    is_indirect = bool(_INDIRECT.search(unread.rpartition("which")[2]))
    return Reading(condition, (is_open and has_spare) or (is_choice and is_indirect))


def _asks_for_property(stem: Wording) -> bool:
    """Whether "which ...?" points at nothing in particular, so that only the options narrow it."""
    question = re.search(r"\bwhich\b[^.?]{0,200}", stem.text)
    if not question or stem.has_picture or isinstance(stem.key, Words):
        return False
    is_listed = len(stem.maths) > 1 and stem.key in stem.maths
    return not is_listed and not _DEFINITE.search(question[0])


def _without(text: str, clauses: list[_Clause]) -> str:
    for clause in clauses:
        text = text[: clause.start] + " " * (clause.end - clause.start) + text[clause.end :]
    return text


def _applies(test: Test, key: Answer) -> bool:
    try:
        test(key)
    except (MathsError, OverflowError):
        return False
    return True


def _relations(stem: Wording) -> Iterator[_Clause]:
    for match in re.finditer(ITEM, stem.text):
        (relation,) = stem.answers(match[0])
        is_line = isinstance(stem.key, Point)
        if isinstance(relation, Relation) and (is_line or not assignments(relation)):
            with suppress(MathsError):
                if _applies(test := algebra_clauses.satisfies(relation, stem), stem.key):
                    yield _Clause(*match.span(), test)


def _phrases(stem: Wording, clauses: list[_Clause]) -> list[_Clause]:
    for phrase in _PHRASES:
        for match in phrase.pattern.finditer(_without(stem.text, clauses)):
            with suppress(MathsError, OverflowError):
                if _applies(test := phrase.read(match, stem), stem.key):
                    clauses = [*clauses, _Clause(*match.span(), test)]
    return sorted(clauses, key=lambda clause: clause.start)


def _combined(stem: Wording, clauses: list[_Clause]) -> Condition | None:
    """A negation covers the clauses after it, as far as the next "but" or the sentence's end."""
    groups: list[tuple[bool, list[_Clause]]] = []
    text, done = stem.text, 0
    for clause in clauses:
        lead = text[done : clause.start]
        breaks = bool(re.search(r"[.?]|\bbut\b|\band is\b", lead))
        own = re.split(r"[.?]|\bbut\b", lead)[-1] + text[clause.start : clause.end]
        if groups and not breaks and not _NEGATION.search(own):
            groups[-1][1].append(clause)
        else:
            groups.append((bool(_NEGATION.search(own)), [clause]))
        done = clause.end
    tests = [_group(text, negated, members) for negated, members in groups]
    words = _spoken(stem, [(negated, c) for negated, members in groups for c in members])
    whole = Condition(words, lambda answer: all(test(answer) for test in tests))
    if tests and whole.met_by(stem.key):
        return whole
    # "x > 3. Which value is impossible?" negates everything, from outside.
    if tests and re.search(rf"{_NEGATION.pattern}|impossible", _without(text, clauses)):
        unnegated = [_group(text, False, members) for _, members in groups]
        for parts in (tests, unnegated):
            if (opposite := Condition(f"not {words}", _fails_one(parts))).met_by(stem.key):
                return opposite
    met = [c for c in clauses if c.test(stem.key)]
    return _combined(stem, met) if len(met) < len(clauses) and not _NEGATION.search(text) else None


def _fails_one(tests: list[Test]) -> Test:
    return lambda answer: not all(test(answer) for test in tests)


def _group(text: str, negated: bool, members: list[_Clause]) -> Test:
    either = any(re.search(r"\bor\b", text[a.end : b.start]) for a, b in pairwise(members))
    return lambda answer: (any if either else all)(c.test(answer) for c in members) != negated


def _spoken(stem: Wording, clauses: list[tuple[bool, _Clause]]) -> str:
    text = ", ".join("not " * negated + stem.text[c.start : c.end] for negated, c in clauses)
    return re.sub(ITEM, lambda item: show(stem.answers(item[0])[0]), text)


def _truth(stem: Wording) -> Condition | None:
    """Where the options are statements and nothing else is asked, any true one is right."""
    is_sign = isinstance(stem.key, Words)
    is_bare = not stem.has_picture and all(assignments(m) for m in stem.maths)
    if not _TRUTH.search(stem.text) and not (is_sign and "□" in stem.text):
        return None
    test = algebra_clauses.is_true(stem)
    if not (is_sign or is_bare or "compar" in stem.text) or not _applies(test, stem.key):
        return None
    if test(stem.key):
        return Condition("a true statement", test)
    if _NEGATION.search(stem.text):
        return Condition("a false statement", lambda answer: not test(answer))
    return None


def _extreme(stem: Wording, condition: Condition | None, unread: str) -> Condition | None:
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
    if (extreme := _EXTREME.search(unread)) and not others and not stem.has_picture:
        sign, is_size = 1 if extreme["most"] else -1, re.search("absolute|magnitude", unread)
        return extreme[0], lambda value: sign * (abs(value) if is_size else value)
    raise MathsError("The stem asks for no extreme among the options.")
