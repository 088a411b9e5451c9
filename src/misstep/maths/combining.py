"""Find the clauses in a wording, and combine them into one condition."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from misstep.maths import (
    algebra_clauses,
    graph_clauses,
    list_clauses,
    number_clauses,
    property_clauses,
    shape_clauses,
)
from misstep.maths.answers import Answer, Point, Quantity, Relation
from misstep.maths.clauses import ITEM, Test, Wording
from misstep.maths.solving import assignments
from misstep.maths.tree import MathsError
from misstep.maths.values import variables
from misstep.maths.writing import show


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


class Clause(NamedTuple):
    start: int
    end: int
    test: Test


_PHRASES = [
    *shape_clauses.PHRASES,
    *graph_clauses.PHRASES,
    *algebra_clauses.PHRASES,
    *list_clauses.PHRASES,
    *number_clauses.PHRASES,
    *property_clauses.PHRASES,
]
NEGATION = re.compile(
    r"\b(?:not|cannot|never|neither|nor|no(?= \w+ than)|non|except|apart from|"
    r"false|incorrect|untrue|wrong)\b"
    r"|n't\b"
)


def without(text: str, clauses: list[Clause]) -> str:
    for clause in clauses:
        text = text[: clause.start] + " " * (clause.end - clause.start) + text[clause.end :]
    return text


def applies(test: Test, key: Answer) -> bool:
    try:
        test(key)
    except (MathsError, OverflowError):
        return False
    return True


def relation_clauses(stem: Wording) -> Iterator[Clause]:
    for match in re.finditer(ITEM, stem.text):
        (relation,) = stem.answers(match[0])
        is_line = isinstance(stem.key, Point)
        if isinstance(relation, Relation) and (is_line or not assignments(relation)):
            with suppress(MathsError):
                if applies(test := algebra_clauses.satisfies(relation, stem), stem.key):
                    yield Clause(*match.span(), test)


def phrase_clauses(stem: Wording, clauses: list[Clause]) -> list[Clause]:
    for phrase in _PHRASES:
        for match in phrase.pattern.finditer(without(stem.text, clauses)):
            if _is_about_a_letter(match, stem):
                continue
            with suppress(MathsError, OverflowError):
                if applies(test := phrase.read(match, stem), stem.key):
                    clauses = [*clauses, Clause(*match.span(), test)]
    return sorted(clauses, key=lambda clause: clause.start)


def _is_about_a_letter(clause: re.Match[str], stem: Wording) -> bool:
    """In "n is a positive integer", it is n that is positive, and not the answer 2n - 4."""
    before = stem.text[max(clause.start() - 30, 0) : clause.start()]
    subject = re.search(r"\b([a-z]) (?:is|be) (?:an?|any) (?:\w+ )?$", before)
    return bool(
        subject and isinstance(stem.key, Quantity) and subject[1] in variables(stem.key.expr)
    )


def combined(stem: Wording, clauses: list[Clause]) -> Condition | None:
    """A negation covers the clauses after it, as far as the next "but" or the sentence's end."""
    groups: list[tuple[bool, list[Clause]]] = []
    text, done = stem.text, 0
    for clause in clauses:
        lead = text[done : clause.start]
        breaks = bool(re.search(r"[.?]|\bbut\b|\band is\b", lead))
        own = re.split(r"[.?]|\bbut\b", lead)[-1] + text[clause.start : clause.end]
        if groups and not breaks and not NEGATION.search(own):
            groups[-1][1].append(clause)
        else:
            groups.append((bool(NEGATION.search(own)), [clause]))
        done = clause.end
    tests = [_group(text, negated, members) for negated, members in groups]
    words = _spoken(stem, [(negated, c) for negated, members in groups for c in members])
    whole = Condition(words, lambda answer: all(test(answer) for test in tests))
    if tests and whole.met_by(stem.key):
        return whole
    # "x > 3. Which value is impossible?" negates everything, from outside.
    if tests and re.search(rf"{NEGATION.pattern}|impossible", without(text, clauses)):
        unnegated = [_group(text, False, members) for _, members in groups]
        for parts in (tests, unnegated):
            if (opposite := Condition(f"not {words}", _fails_one(parts))).met_by(stem.key):
                return opposite
    met = [c for c in clauses if c.test(stem.key)]
    return combined(stem, met) if len(met) < len(clauses) and not NEGATION.search(text) else None


def _fails_one(tests: list[Test]) -> Test:
    return lambda answer: not all(test(answer) for test in tests)


def _group(text: str, negated: bool, members: list[Clause]) -> Test:
    either = any(re.search(r"\bor\b", text[a.end : b.start]) for a, b in pairwise(members))
    return lambda answer: (any if either else all)(c.test(answer) for c in members) != negated


def _spoken(stem: Wording, clauses: list[tuple[bool, Clause]]) -> str:
    said = [(negated, stem.text[c.start : c.end]) for negated, c in clauses]
    text = ", ".join("not " * (negated and not NEGATION.search(w)) + w for negated, w in said)
    return re.sub(ITEM, lambda item: show(stem.answers(item[0])[0]), text)
