"""Questions that pick an option by a condition, which many answers may meet."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from inspect import signature
from typing import Literal

from misstep.maths import (
    Answer,
    Clock,
    Expr,
    MathsError,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    is_literal,
    num,
    read_answer,
    show,
    substitute,
    unit_of,
    variables,
)
from misstep.tasks.clause import Clause, MeasureName, joined, letters_in, limits_a_letter
from misstep.tasks.measuring import (
    MEASURES,
    as_argument,
    expr_of,
    first_of,
    size_of,
    unit_in,
    values_of,
)
from misstep.tasks.predicates import OF_ITEMS, PREDICATES
from misstep.tasks.task import Task, Verdict
from misstep.tasks.value_predicates import OF_VALUES

UNKNOWN = Verdict("unknown")
_TRIED = (1, 2, 3, 4, 5, 6, 7, 10, 12, 25, 101, -1, -2, -7, 0)
"""The values that a letter takes, where a condition is on an expression."""
_NOT_APPLICABLE = (MathsError, ArithmeticError, ValueError)
_AS_GOOD, _PLAINLY_WORSE, _LEEWAY = Fraction(1, 16), Fraction(1, 8), 3
"""How far out an estimate may be, and the factor by which guesses at an everyday size may be."""


@dataclass(frozen=True)
class Select(Task, kind="select"):
    """Pick something that passes one clause in every group of `needs`, or with `negated` something
    that does not. `given` fixes letters, as in a = 3,
    and `unknown` is the letter that the option is a value of.
    `partial` says that there is more to the condition than this.

    `best` ranks the options that pass by their size (or by the measure `by`), or by how near they
    are to `target`. An `estimate` is judged leniently, and a `guess` at an everyday size more so.
    """

    needs: tuple[tuple[Clause, ...], ...] = ()
    negated: bool = False
    given: tuple[Relation, ...] = ()
    unknown: str = ""
    partial: bool = False
    best: Literal["", "greatest", "least", "closest", "furthest", "estimate", "guess"] = ""
    target: Answer | None = None
    by: MeasureName = ""

    def solve(self) -> None:
        return None

    @property
    def one_answer(self) -> bool:
        return False

    @property
    def context(self) -> str:
        return f"select.{self.best or (self.clauses[0].test if self.clauses else '')}"

    @cached_property
    def _values(self) -> dict[str, Expr]:
        pairs = ((each.sides[0], each.sides[-1]) for each in self.given)
        return {letter.name: value for letter, value in pairs if isinstance(letter, Var)}

    @property
    def clauses(self) -> list[Clause]:
        return [clause for group in self.needs for clause in group]

    @property
    def names_a_sort(self) -> bool:
        """Whether all that is known is the sort of number, as in "Which integer is ...?"."""
        sorts = ("integer", "whole", "natural", "positive")
        return self.partial and all(clause.test in sorts for clause in self.clauses)

    @property
    def description(self) -> str:
        """The condition in a few words."""

        def brief(clause: Clause) -> str:
            words = re.sub(r"^(not )?an? ", r"\1", clause.words)
            return f"{MEASURES[clause.measure][0]} {words}" if clause.measure else words

        parts = ", ".join(" or ".join(map(brief, group)) for group in self.needs)
        return " ".join(filter(None, (self.best, "not" * self.negated, parts)))

    def check(self, option: Answer) -> Verdict:
        verdict = self._tested(option)
        return UNKNOWN if verdict.status == "right" and (self.partial or self.best) else verdict

    def beside(self, option: Answer, key: Answer) -> Verdict:
        if not _is_same_sort(option, key):
            return UNKNOWN
        if unit_in(option) != unit_in(key) and any(c.test == "satisfies" for c in self.clauses):
            with suppress(MathsError):  # A statement's letter is in the key's unit.
                if unit_of(unit_in(option)) and unit_of(unit_in(key)):
                    option = Quantity(num(Fraction(size_of(option, unit_in(key)))), unit_in(key))
        verdict = self._tested(option)
        if verdict.status == "right" and self.best:
            try:
                verdict = self._ranked(option, key) or verdict
            except _NOT_APPLICABLE:
                return UNKNOWN
        return UNKNOWN if verdict.status == "right" and self.partial and option != key else verdict

    def passed(self, option: Answer, key: Answer | None = None) -> str:
        """What is true of an option that passes, or that beats the key `by` a measure."""
        if self.by and key:
            own, other = (show(num(Fraction(self._size(each, "")))) for each in (option, key))
            return f"compares {own} with {other}"
        met = [c for c in self._on_option(option) if self._truth(c, option)]
        return joined(" and ", *(clause.of(show(option)) for clause in met[:2]))

    def _on_option(self, option: Answer) -> list[Clause]:
        return [clause for clause in self.clauses if not limits_a_letter(clause, option)]

    def _tested(self, option: Answer) -> Verdict:
        groups = [g for g in self.needs if not any(limits_a_letter(c, option) for c in g)]
        if not groups and not self.best:
            return UNKNOWN
        truths = [[self._truth(clause, option) for clause in group] for group in groups]
        failed = [g for g, row in zip(groups, truths, strict=True) if set(row) <= {False}]
        if not failed and not all(any(row) for row in truths):
            return UNKNOWN
        if bool(failed) == self.negated:
            return Verdict("right", f"also meets the condition ({self.description})")
        if not failed:
            return Verdict("wrong", self.passed(option))
        return Verdict("wrong", joined(" and ", *(c.opposite.of(show(option)) for c in failed[0])))

    def _truth(self, clause: Clause, option: Answer) -> bool | None:
        """None where the clause does not apply, or is true only of some cases."""
        try:
            subject = _put(self._filled(clause, option), self._values)
            args = [_put(arg, self._values) for arg in clause.args]
            if clause.test == "solved_by":
                subject, args = option, list(clause.args)
            found = set(self._cases(clause, subject, args))
        except _NOT_APPLICABLE:
            return None
        if len(found) > 1:
            # "Always even" and "only primes" fail on one case. Their denials are ambiguous.
            return None if clause.negated or self.negated or clause.measure else False
        return any(found) != clause.negated

    def _cases(self, clause: Clause, subject: Answer, args: list[Answer]) -> Iterable[bool]:
        test = PREDICATES[clause.test].test
        if not _takes(clause.test, len(args)):
            raise MathsError("The test has the wrong number of arguments.")
        if clause.measure:
            taken = MEASURES[clause.measure][1](subject)
            values = taken if isinstance(taken, list) else [taken]
            if not values:
                return [False]
            if clause.test not in OF_VALUES:
                return [test(Quantity(num(Fraction(value))), *args) for value in values]
            unit = unit_in(first_of(subject))
            if (
                clause.measure.endswith("product")
                and args
                and unit_of(unit)
                and unit_of(unit_in(args[0]))
            ):
                unit += f"^{len(values_of(subject))}"
            return [test(value, *(size_of(arg, unit) for arg in args)) for value in values]
        items = subject.items if isinstance(subject, Several) else (subject,)
        if clause.test in OF_ITEMS:
            return [test(item, *args) for item in items]
        if clause.test not in OF_VALUES:
            return [test(subject, *args)]
        cases = [case for item in items for case in self._instances(item)]
        if any(isinstance(a, Clock) != isinstance(cases[0], Clock) for a in args or [Words("")]):
            raise MathsError("A time is compared only with a time.")
        return [test(size_of(c), *(size_of(arg, unit_in(c)) for arg in args)) for c in cases]

    def _instances(self, item: Answer) -> list[Answer]:
        """An expression in one letter, at each value that the letter is allowed."""
        letters = variables(item.expr) if isinstance(item, Quantity) else frozenset()
        if not letters:
            return [item]
        needs = tuple(g for g in self.needs if all(limits_a_letter(c, item) for c in g))
        tried = [Quantity(num(n)) for n in _TRIED if needs or n > 0]
        allowed = [n.expr for n in tried if not needs or Select(needs).check(n).status == "right"]
        if len(letters) > 1 or not allowed:
            raise MathsError("Its letters are not tried.")
        return [_put(item, dict.fromkeys(letters, value)) for value in allowed]

    def _filled(self, clause: Clause, option: Answer) -> Answer:
        if clause.box:
            is_digit = bool(re.search(r"[\d.,]□|□[\d.,]", clause.box))
            if not re.fullmatch(r"\d" if is_digit else r"[-+×÷=<>≤≥≠]", piece := show(option)):
                raise MathsError("It does not fit the box.")
            return read_answer(clause.box.replace("□", piece))
        if (frame := clause.on) is None:
            return option
        letters = {self.unknown} if self.unknown else letters_in(frame) - set(self._values)
        if len(letters) != 1:
            raise MathsError("The option could stand for more than one letter.")
        if isinstance(frame, Quantity) and show(frame) in letters:
            return option
        value = as_argument(option, frame.expr) if isinstance(frame, Quantity) else expr_of(option)
        return _put(frame, dict.fromkeys(letters, value))

    def _ranked(self, option: Answer, key: Answer) -> Verdict | None:
        """None if it is at least as good as the key."""
        own, best = (self._size(answer, unit_in(key)) for answer in (option, key))
        name, winner = show(option), show(key)
        if self.best in ("estimate", "guess") and not is_literal(expr_of(key)):
            raise MathsError("The options are ways to estimate.")
        if self.best in ("greatest", "least"):
            beaten = own < best if self.best == "greatest" else own > best
            way = "less" if own < best else "greater"
            return Verdict("wrong", f"{name} is {way} than {winner}") if beaten else None
        if self.best == "guess":
            is_sensible = 1 / _LEEWAY < own / best < _LEEWAY
            return None if is_sensible else Verdict("wrong", f"{name} is nowhere near {winner}")
        target = best if self.target is None else Fraction(size_of(self.target, unit_in(key)))
        gap, least = abs(own - target), abs(best - target)
        if self.best == "estimate":
            if least * 2 > abs(target):
                raise MathsError("The key is no estimate of that.")
            if gap <= max(least, abs(target) * _AS_GOOD):
                return None
            if gap <= max(least * 3 / 2, abs(target) * _PLAINLY_WORSE):
                return UNKNOWN
        elif self.target is None:
            raise MathsError("There is nothing to be near to.")
        elif gap == least or (gap < least) == (self.best == "closest"):
            return None
        if self.target is None:
            return Verdict("wrong", f"{name} is too far from {winner}")
        nearer, further = (winner, name) if least < gap else (name, winner)
        return Verdict("wrong", f"{nearer} is nearer to {show(self.target)} than {further} is")

    def _size(self, answer: Answer, unit: str) -> Fraction:
        answer = _put(answer, self._values)
        size = MEASURES[self.by][1](answer) if self.by else size_of(answer, unit)
        if isinstance(size, list) and len(size) != 1:
            raise MathsError("It has no one size.")
        return Fraction(size[0] if isinstance(size, list) else size)


@cache
def _takes(test: str, count: int) -> bool:
    try:
        signature(PREDICATES[test].test).bind(*range(count + 1))
    except TypeError:
        return False
    return True


def _put(answer: Answer, values: dict[str, Expr]) -> Answer:
    if not values:
        return answer
    match answer:
        case Quantity(expr):
            return replace(answer, expr=substitute(expr, values))
        case Relation(sides):
            return replace(answer, sides=tuple(substitute(side, values) for side in sides))
        case Several(items):
            return replace(answer, items=tuple(_put(item, values) for item in items))
    return answer


def _is_same_sort(option: Answer, key: Answer) -> bool:
    """A condition that was read for a list says nothing of one number, and the reverse."""
    if isinstance(option, Several | Point) != isinstance(key, Several | Point):
        return False
    if isinstance(option, Several) and isinstance(key, Several):
        nouns = [[unit_in(item) for item in each.items][:2] for each in (option, key)]
        return nouns[0] == nouns[1] or len(set(nouns[1])) == 1
    if isinstance(key, Words) and len(re.findall(r"\d+(?:[.,/]\d+)*", key.text)) > 1:
        # The numbers of a phrase mean the same only among the same words.
        frames = {re.sub(r"[-\d.,:/]+|s\b", "", show(each).lower()) for each in (option, key)}
        return len(frames) == 1 or not isinstance(option, Words)
    if isinstance(option, Clock) and isinstance(key, Clock):
        return bool(option.suffix) == bool(key.suffix)
    return True
