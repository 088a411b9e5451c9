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

from misstep.maths import algebra_clauses, number_clauses
from misstep.maths.answers import Answer, Point, Quantity, Relation, Several, Words
from misstep.maths.clauses import ITEM, Test, Wording, quantity_of
from misstep.maths.solving import assignments, relations, unknowns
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


_OPEN = re.compile(
    r"\b(?:could|might|couldn't)\b(?! (?:do|use|you|write|work))"
    r"|\b(?:an?|one|#\d+|which|what|is|not)(?: \w+)? (?:im)?possible\b(?![:.?])(?<!if possible)(?<!as possible)(?<!est possible)(?<!least possible)(?<!mum possible)(?<!total possible)"
    r"|\bdigit makes|\bexample\b|counter-?example|\bone of these\b(?! is a correct)|odd one out|\bexcept\b"
    r"|\b(?:which\b[^.?]*?|what (?:\w+ )?)\b(?:is|are|be) (?:also |always |both )?an? "
    r"(?!correct|good|way|method|expression|equation|formula|estimate)"
    r"|\b(?:name|give|select|choose|pick|identify|find|state|write(?: down)?|circle|tick) "
    r"(?:an?|any|#\d+(?= numbers| fractions| factors| multiples)) "
    r"(?!correct|expression|equation|formula|ratio|estimate)"
    r"|\bwhich\b[^.?]*(?:\b(?:not|cannot|can|may|never|false|incorrect|impossible|lies?)\b|n't\b|\bsatisf)"
)
_DEFINITE = re.compile(
    r"\bthe (?!following|(?:numbers|options|answers|fractions) |(?:sum|product) of #\d+ [a-z]+s\b|\w+ property)"
    r"|\b(?:correct|equal|equivalent|same|represent|describe|mean|match|should|would|will|did|does|do)\w*"
    r"|\b(?:is|shows?|says?):? \"? ?#\d+(?! (?:more|less|times))|\bshows? (?:that|\"|[a-z] is)|\banother\b"
    r"|half ?way|#\d+ \w+ than #"
)
_INDIRECT = re.compile(
    r"\b(?:than|twice|double|half|sum|product|difference|(?<!the )digits?|number of|times|reversed?)\b"
)
_CHOICE = re.compile(
    r"\b(?:which|select|choose|pick|identify|circle|tick)\b|□ is |\bis □|\b(?:is|by|of|than)[:…]?$"
    r"|\b(?:what|find the) (?:\w+ )?(?:number|fraction|decimal|value|integer|point)s? (?!of (?:the|a)\b)"
)
_ONE_ANSWER = re.compile(
    r"how (?:many|much)|\ball (?:of )?the (?!following)|\bnext\b|#\d+(?:st|nd|rd|th) |\bfirst #|half ?way|midpoint"
    r"|\b(?:the|of) (?:sum|product|mean|median|total) of (?:the|all)|product of (?:its )?prime"
    r"|\bstep\b|\bwho\b|\bprobability (?:of|that) (?!an event)"
)
_SOLVE = re.compile(
    r"\bsolv|\bsolution|\broots?\b|\bsatisf|\bvalue (?:of|for)|\btrue\b|\bfind\b|what is [a-z]\b"
)
_NEGATION = re.compile(
    r"\b(?:not|cannot|never|neither|nor|no(?= \w+ than)|non|except|false|incorrect|untrue|wrong)\b|n't\b"
)
_TRUTH = re.compile(
    r"\b(?:true|correct(?:ly)?|right|false|incorrect|wrong|solution|symbol|sign|satisfied|identity)\b"
)
_EXTREME = re.compile(
    r"\b(?:(?P<most>largest|greatest|biggest|highest|longest|heaviest|tallest|warmest|hottest|fastest|latest|most|(?:larger|greater|bigger)(?=\?|$))"
    r"|smallest|(?<!at )least|lowest|shortest|lightest|coldest|slowest|fewest|cheapest|earliest|smaller(?=\?|$))\b(?<!at most)(?! terms| common| to )"
)
_NEAREST = re.compile(
    r"(?:(?P<far>f[au]rthest)|closest|(?<!the )nearest|(?<=is the )nearest(?= to)|best (?:estimate|approximation)|reasonable estimate|most (?:likely|reasonable))"
)


def read_condition(stem: str, key: Answer) -> Reading:
    wording = Wording(stem, key)
    text = wording.text
    is_open = bool(_OPEN.search(text)) and not re.search(r"\bwho\b|\bstep\b", text)
    is_choice = is_open or bool(_CHOICE.search(text))
    if len(wording.maths) > MAX_ITEMS:
        return Reading(None, is_open)
    clauses = list(_relations(wording)) if is_choice or _SOLVE.search(text) else []
    if (is_choice or clauses) and (not _ONE_ANSWER.search(text) or "could" in text):
        clauses = _phrases(wording, clauses)
    condition = _combined(wording, clauses) or (_truth(wording) if is_choice else None)
    unread = _without(text, clauses if condition else [])
    if is_choice and (extreme := _extreme(wording, condition, unread)):
        return Reading(extreme, False)
    if _EXTREME.search(unread) or re.search(r"(?:est|least) common|\b(?:hcf|lcm|gcf)\b", unread):
        is_unanchored = not (wording.maths or wording.has_picture or isinstance(key, Words))
        return Reading(None, is_unanchored and "which" in text)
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
    question = re.search(r"\bwhich\b[^.?]*", stem.text)
    if not question or stem.has_picture or isinstance(stem.key, Words):
        return False
    is_whole_stem = not stem.answers(stem.text.replace(question[0], ""))
    return is_whole_stem and not _DEFINITE.search(question[0])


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
    for phrase in (*algebra_clauses.PHRASES, *number_clauses.PHRASES):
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
    if isinstance(stem.key, Several) or relations(stem.key) and not assignments(stem.key):
        return None
    others = [answer for answer in stem.answers(unread) if not assignments(answer)]
    try:
        key = Fraction(stem.value(stem.key))
        if (
            (match := _NEAREST.search(unread))
            and len(others) == 1
            and isinstance(others[0], Quantity)
        ):
            centre, sign = Fraction(stem.value(others[0])), -1 if match["far"] else 1
            if (
                "close" in match[0]
                or "est" not in match[0][:4]
                or abs(key - centre) * 2 <= abs(centre)
            ):
                return _beating(stem, condition, match[0], lambda v: -sign * abs(v - centre), key)
        if (
            match
            and match[0].startswith(("best", "most", "reasonable"))
            and is_literal(quantity_of(stem.key).expr)
        ):
            return Condition(
                "as good an estimate",
                stem.on_values(lambda v: abs(Fraction(v) - key) * 20 <= abs(key)),
            )
        if match and re.search(r"\bzero\b", unread):
            return _beating(
                stem, condition, match[0], lambda v: abs(v) * (1 if match["far"] else -1), key
            )
    except MathsError:
        return None
    if (match := _EXTREME.search(unread)) and not others and not stem.has_picture:
        size = abs if re.search("absolute|magnitude", unread) else Fraction
        return _beating(
            stem, condition, match[0], lambda v: size(v) * (1 if match["most"] else -1), key
        )
    return None


def _beating(
    stem: Wording,
    condition: Condition | None,
    words: str,
    merit: Callable[[Fraction], Fraction],
    key: Fraction,
) -> Condition:
    beats = stem.on_values(lambda value: merit(Fraction(value)) >= merit(key))
    return Condition(words, lambda a: beats(a) and (condition is None or condition.met_by(a)))
