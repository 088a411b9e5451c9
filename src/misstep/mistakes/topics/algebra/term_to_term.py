"""Describing how a sequence moves from term to term, and listing the terms that a rule gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from misstep.maths import num, plain, show
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.algebra._algebra import Pair, filled, key_values
from misstep.mistakes.topics.algebra._balance import Action
from misstep.mistakes.topics.algebra._runs import CUE, runs, stem_values, tables
from misstep.mistakes.topics.algebra.function_machines import (
    Operation,
    chains,
    inverses,
    operations,
    through,
)
from misstep.mistakes.wording import cased_like

_VERB = re.compile(r"(?i)\b(?:add|subtract|take away|multiply|divide|double|halve|square)\b")
_WORDS = {"+": "add {}", "-": "subtract {}", "*": "multiply by {}", "÷": "divide by {}"}
_OTHER_KIND: dict[str, Action] = {"+": "*", "*": "+", "-": "÷", "÷": "-"}
_FULL = {
    "+": "add {} to the previous term",
    "-": "subtract {} from the previous term",
    "*": "multiply the previous term by {}",
    "÷": "divide the previous term by {}",
    "^": "square the previous term",
}


def _fits(pairs: Iterable[Pair], chain: Sequence[Operation]) -> bool:
    return all(exact(through(num(a), chain)) == b for a, b in pairs)


def _follows(values: Sequence[Fraction], chain: Sequence[Operation]) -> bool:
    return _fits(pairwise(values), chain)


@dataclass(frozen=True)
class Described(Checked):
    """The key gives the rule in words, from `start` to its end."""

    pairs: Sequence[Pair]
    """Each number with the one that the rule makes of it."""
    start: int

    def gives(self, chain: Sequence[Operation], variant: str = "") -> Iterator[Slip]:
        key, (first, *rest) = self.problem.key, chain
        forms = _FULL if "previous" in key else _WORDS
        if _fits(self.pairs, chain) or first[0] not in forms:
            return
        dress = r"\( {} \)".format if r"\(" in self.problem.stem else str
        words = [forms[first[0]].format(dress(show(first[1])))]
        if first == ("*", num(2)) and forms is _FULL:
            words = ["double the previous term"]
        words += [_WORDS[action].format(dress(show(by))) for action, by in rest]
        tail = re.search(r"(?: each time| to get the next \w+)?\.?$", key)
        text = cased_like(key[self.start :], " and ".join(words)) + (tail[0] if tail else "")
        start, end = map(num, self.pairs[0])
        made = show(through(start, chain))
        if _fits(self.pairs[:1], chain):
            note = f"Only {made} is tried"
        else:
            note = f"{show(start)} to {show(end)} is taken as {made}"
        yield Slip(key[: self.start] + text, None, note, variant)


@dataclass(frozen=True)
class Generated(Checked):
    """The key lists the terms that `chain` gives."""

    values: Sequence[Fraction]
    chain: Sequence[Operation]

    def gives(self, chain: Sequence[Operation], how: str, variant: str = "") -> Iterator[Slip]:
        values = [self.values[0]]
        while (
            len(values) < len(self.values)
            and (value := exact(through(num(values[-1]), chain))) is not None
        ):
            values.append(value)
        is_likely = all(is_tidy(value, 2) and abs(value) < 10**6 for value in values)
        if len(values) == len(self.values) and is_likely and not _follows(values, self.chain):
            yield Slip(filled(self.problem, *values), None, how, variant)


@dataclass(frozen=True)
class Change(Checked):
    """The key is a sequence's difference, second difference or ratio."""

    values: Sequence[Fraction]


def _changes(values: Sequence[Fraction]) -> dict[str, Fraction]:
    a, b, c = values[:3]
    changes = {"the first difference": b - a, "the second difference": a - 2 * b + c}
    return changes | ({"the ratio": b / a} if a and b * b == a * c else {})


@reader
def rule(problem: Problem) -> Iterator[Task]:
    if not problem.says(CUE + "|rule"):
        return
    values = key_values(problem)
    if verb := _VERB.search(problem.key):
        chain = operations(plain(problem.key[verb.start() :]).lower())
        for pairs in (
            *(list(pairwise(run.values)) for run in runs(problem)[:2]),
            *tables(stem_values(problem)),
        ):
            is_sum = not values and all(a + b == c for (a, b), (_, c) in pairwise(pairs))
            if len(pairs) > 1 and (is_sum or (chain and _fits(pairs, chain))):
                yield Described(problem, pairs, verb.start())
                return
    elif problem.value is not None and problem.says("difference|ratio|term.to.term rule"):
        for values in (run.values for run in runs(problem)[:1] if len(run.values) > 2):
            if problem.value in _changes(values).values():
                yield Change(problem, values)
    elif 2 < len(values) < 8 and problem.says("rule|each time") and not problem.says("position"):
        for chain in chains(problem):
            if _follows(values, chain):
                yield Generated(problem, values, chain)
                return


@mistake(
    "Describes a sequence by a rule that fits only its first two terms",
    "Test the rule on every pair of terms, not just on the first pair.",
    prior=0.7,
    variants={"two steps": 0.6},
    example=("What is the rule for the pattern 3, 9, 27, 81?", "Multiply by 3", "Add 6"),
)
def fits_first_pair(task: Described) -> Iterator[Slip]:
    a, b = task.pairs[0]

    def shift(start: Fraction) -> list[Operation]:
        return [("+" if b > start else "-", num(abs(b - start)))] * (b != start)

    if a != b:
        yield from task.gives(shift(a))
    if a and b and (ratio := max(b / a, a / b)).denominator == 1:
        yield from task.gives([("*" if abs(b) > abs(a) else "÷", num(ratio))])
    if b > a > 0:
        firsts: list[Operation] = [("*", num(2)), ("^", num(2)), ("*", num(b // a + 1))]
        for first in firsts:
            if steps := shift(exact(through(num(a), [first])) or a):
                yield from task.gives([first, *steps], "two steps")


@mistake(
    "Names the wrong operation for a sequence's rule",
    "See whether the terms go up or down, and whether by the same amount or the same multiple.",
    prior=0.5,
    variants={"kind": 0.9},
    example=("What is the rule for the pattern 40, 34, 28, 22?", "Subtract 6", "Add 6"),
)
def wrong_operation(task: Described) -> Iterator[Slip]:
    chain = operations(plain(task.problem.key[task.start :]).lower())
    if len(chain) == 1 and chain[0][0] in _WORDS:
        yield from task.gives(inverses(chain))
        yield from task.gives([(_OTHER_KIND[chain[0][0]], chain[0][1])], "kind")


@mistake(
    "Misapplies a term-to-term rule",
    "Do all of the rule, in order, to each term to get the next one.",
    prior=0.4,
    variants={"position": 1.2, "inverse": 0.8},
    example=(
        "Start at 3. The rule is: double, then add 1. List three terms.",
        "3, 7, 15",
        "3, 8, 18",
    ),
)
def misapplies(task: Generated) -> Iterator[Slip]:
    chain = task.chain
    yield from task.gives(chain[::-1], "The steps are done in the wrong order")
    yield from task.gives(inverses(chain), "The inverse is used", "inverse")
    if len(chain) == 1 and chain[0][0] in _OTHER_KIND:
        yield from task.gives(
            [(_OTHER_KIND[chain[0][0]], chain[0][1])], "The wrong operation is used"
        )
    if len(chain) > 1:
        yield from task.gives(chain[:1], "The last step is missed")
        values = [exact(through(num(n + 1), chain)) or Fraction(0) for n in range(len(task.values))]
        if not _follows(values, chain):
            yield Slip(
                filled(task.problem, *values),
                None,
                "The rule is applied to each position",
                "position",
            )


@mistake(
    "Works out the wrong measure of how a sequence changes",
    "Take each term from the next for a difference, or divide the next by it for a ratio.",
    prior=0.5,
    variants={"first term": 0.6, "backwards": 1.4},
    example=("What is the common difference of the sequence 30, 26, 22?", "-4", "4"),
)
def wrong_change(task: Change) -> Iterator[Slip]:
    key, changes = task.problem.value or Fraction(0), _changes(task.values)
    for name, value in changes.items():
        if value:
            yield Slip(value, None, f"{name.capitalize()} is given")
    if key == changes.get("the ratio"):
        yield Slip(1 / key, None, "Each term is divided by the next", "backwards")
    elif key == changes["the second difference"]:
        yield Slip(key / 2, None, "The second difference is halved")
    elif key < 0:
        yield Slip(-key, None, "The minus sign is left off", "backwards")
    yield Slip(task.values[0], None, "The first term is given", "first term")
