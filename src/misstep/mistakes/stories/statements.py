"""Statements that a student takes to be true: each would be, had the facts been misread."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice, permutations

from misstep import maths
from misstep.maths import Op, Operator, Relation, walk
from misstep.mistakes import mistake
from misstep.tasks import Slip
from misstep.tasks.statements import Filling, Statements, Wording

_SHELLS = (
    "Una has 6 shells. Vic has 42 shells. Which statement is true?",
    "Vic has 7 times as many shells as Una.",
)
_ADDITIVE: dict[Operator, Operator] = {"*": "+", "+": "*", "÷": "-", "-": "÷"}


def _true(task: Statements, most: int = 3) -> list[tuple[Wording, Filling]]:
    """True statements in the answer's wording. Where a false one is asked for, these are no use."""
    wordings = () if task.negated else task.wordings[:1]
    return [(wording, each) for wording in wordings for each in task.fillings(wording, most)]


def _misread(
    task: Statements, signs: dict[Operator, Operator]
) -> Iterator[tuple[Wording, Filling]]:
    """Statements that would be true if each of these operations in a test were the other."""
    for wording in () if task.negated else task.wordings[:1]:
        tests = []
        for test in wording.tests:
            sides = list(test.sides)
            for at, side in enumerate(test.sides):
                for place, _ in reversed(list(walk(side))):
                    if isinstance(now := dict(walk(sides[at]))[place], Op) and now.op in signs:
                        sides[at] = maths.replace(sides[at], place, Op(signs[now.op], now.args))
            tests.append(Relation(tuple(sides), test.signs))
        yield from ((wording, f) for f in task.fillings(replace(wording, tests=tuple(tests)), 2))


@mistake(
    "Gets a relationship the wrong way round",
    "The right amounts are there, but in the wrong places. Check which one is greater.",
    id="statements.reverses_the_relationship",
    prior=0.6,
    variants={"again": 0.5},
    example=(*_SHELLS, "Una has 7 times as many shells as Vic."),
)
def reverses_the_relationship(task: Statements) -> Iterator[Slip]:
    for at, (wording, filling) in enumerate(
        _true(task) if task.about in ("amounts", "numbers") else ()
    ):
        alike = [gap for gap in filling if gap.isupper()] or list(filling)
        if len(alike) > 2 and re.search(r"\d", wording.text):
            continue
        for a, b in list(combinations(alike, 2))[: 2 if len(alike) < 4 else 0]:
            swapped = filling | {a: filling[b], b: filling[a]}
            yield task.said(wording, swapped, "Changes two amounts over", "again" * bool(at))


@mistake(
    "Confuses how many more with how many times as many",
    "Decide whether the amounts are linked by adding or by multiplying, and test that on them all.",
    id="statements.adds_for_times",
    prior=0.55,
    example=(*_SHELLS, "Vic has 36 times as many shells as Una."),
)
def adds_for_times(task: Statements) -> Iterator[Slip]:
    if task.about in ("amounts", "numbers"):
        for wording, filling in _misread(task, _ADDITIVE):
            yield task.said(wording, filling, "Mixes up adding and multiplying")


@mistake(
    "Matches the numbers, and not what is done with them",
    "The numbers are right. Check what the words say to do with them.",
    id="statements.matches_only_the_numbers",
    prior=0.65,
    example=(*_SHELLS, "Vic has 7 more shells than Una."),
)
def matches_only_the_numbers(task: Statements) -> Iterator[Slip]:
    fillings = [{}] if task.about == "situation" else [filling for _, filling in _true(task, 1)]
    for filling in fillings:
        for other in task.wordings[1:]:
            yield task.said(other, filling, "Keeps the numbers and changes the operation")


@mistake(
    "Finds a rule from one pair of numbers alone",
    "A rule has to work for every pair in the table. Test it on the others.",
    id="statements.tests_one_pair",
    prior=0.7,
    example=(
        "The table shows carts and wheels.\nCarts: 2, 5, 7\nWheels: 12, 30, 42\nWhich is the rule?",
        "The number of carts times 6 is the number of wheels.",
        "The number of carts plus 10 is the number of wheels.",
    ),
)
def tests_one_pair(task: Statements) -> Iterator[Slip]:
    for wording in task.wordings[1:] if task.about == "rule" and not task.negated else ():
        for filling in task.fillings(wording, 1):
            yield task.said(wording, filling, "It works for one pair")


@mistake(
    "Takes a digit to be in another place",
    "Count the places from the ones. Each is worth ten times as much as the one on its right.",
    id="statements.miscounts_the_places",
    prior=0.6,
    example=(
        "Which statement about the number 5862 is true?",
        "The digit 8 has a value of 800.",
        "The digit 6 has a value of 6.",
    ),
)
def miscounts_the_places(task: Statements) -> Iterator[Slip]:
    if task.about == "digit" and not task.negated:
        for at, (digit, _) in enumerate(task.rows):
            others = task.rows[at + 1 : at + 2] if at % 2 == 0 else ()
            for _, other in others or task.rows[at - 1 : at]:
                for wording, filling in _true(replace(task, rows=((digit, other),)), 1):
                    yield task.said(wording, filling, "Counts one place out")
    for wording, filling in _true(task, 1) if task.about == "place" else ():
        for gap, value in filling.items():
            for by in (10, 100, Fraction(1, 10), Fraction(1, 100)):
                if isinstance(value, Fraction) and value * by != 1:
                    scale = by if value > 1 else 1 / Fraction(by)
                    yield task.said(wording, {gap: value * scale}, "Miscounts the places")


@mistake(
    "Does not check every number in a statement",
    "It is nearly right. Work it out in full, and compare that with the question.",
    id="statements.checks_only_part",
    prior=0.2,
    variants={"names": 1.8},
    example=(*_SHELLS, "Vic has 8 times as many shells as Una."),
)
def checks_only_part(task: Statements) -> Iterator[Slip]:
    if task.about in ("amounts", "rule", "numbers"):
        for at, (wording, filling) in enumerate((_true(task) * 4)[:4]):
            numbers = [(gap, n) for gap, n in filling.items() if isinstance(n, Fraction)]
            if numbers:
                gap, value = numbers[-1 - at % len(numbers)]
                if (wrong := value + (1, -1, 2, 1)[at]) > 1:
                    yield task.said(wording, filling | {gap: wrong}, "One number is out")
    for wording in task.wordings[:1] if task.about == "amounts" and not task.negated else ():
        # Any other names, beside the number of a statement that is true.
        for _, filling in _true(task, 1):
            gaps = [gap for gap in filling if gap.isupper()]
            for names in islice(permutations(task.names, len(gaps)), 8):
                others = filling | dict(zip(gaps, names, strict=True))
                yield task.said(wording, others, "Reads the wrong amounts", "names")


@mistake(
    "Overlooks that the question asks for the one that is not true",
    "This one is true. The question asks for the one that is not.",
    id="statements.overlooks_not",
    prior=0.7,
    example=(
        "A band has 60 players in equal rows. Which could NOT describe the band?",
        "8 rows with 7 players in each row",
        "5 rows with 12 players in each row",
    ),
)
def overlooks_not(task: Statements) -> Iterator[Slip]:
    for wording in task.wordings if task.negated else ():
        found = task.fillings(wording, 12 if task.about == "numbers" else 3)
        # The middle ones have neither very small numbers nor very large.
        for filling in found[max(len(found) // 2 - 2, 0) :][:3]:
            yield task.said(wording, filling)
