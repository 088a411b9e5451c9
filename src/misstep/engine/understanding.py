"""Confirm a reading of the stem by solving it and comparing with the key."""

import json
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine.contradicting import has_no_value, is_unknowable
from misstep.engine.guarding import Faults
from misstep.engine.key_form import is_misformed
from misstep.engine.presenting import LEAST_ROUNDED, Presenter, value_of
from misstep.engine.problem import Problem
from misstep.engine.proposing import as_reading, propose, refined, sees_the_key
from misstep.engine.uniqueness import is_unfixed
from misstep.maths import (
    Expr,
    Labelled,
    MathsError,
    Point,
    Quantity,
    Words,
    approximate,
    decimal_places,
    equivalent,
    is_picture,
    parse,
    read_answer,
    round_to,
    same_option,
    unit_of,
)
from misstep.maths.sameness import Sameness
from misstep.mistakes import catalogue
from misstep.reading import Reading, Trust
from misstep.reading.accounting import fullest, is_torn
from misstep.reading.asking import asking
from misstep.reading.readers import Search, readers
from misstep.reading.stem import is_percent
from misstep.tasks import Calculation, Task, Worked, exact
from misstep.tasks.clause import letters_in
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.rounding import Rounded
from misstep.tasks.schema import from_json

MAX_STEM = 4000
"""The most characters in a stem or a key that the engine reads."""
MAX_READINGS = 4
"""The most confirmed readings of one question."""

_HEDGE = re.compile(r"(?i)\b(?:a little|just|slightly|about|nearly|roughly|approx\w*) ")
"""A key such as "a little more than 2" says only roughly what the answer is."""
_ROUNDED = re.compile(r"\d\W*(?:\\[a-z]+\W*)?(?:d\.? ?p|s\.? ?f)\b")
_TWICE = re.compile(r"(?s)(.+)\s\1")
"""Some exports repeat every cell, and a key that is written twice reads as its own square."""

SUPPLIED = "supplied"
"""The reader of a task or a calculation that came with the question."""


class Understanding:
    """What the engine makes of a stem and its key. Nothing is read until it is asked for."""

    def __init__(self, stem: str, key: str, task: str = "", calculation: str = "") -> None:
        self.too_long = max(len(stem), len(key)) > MAX_STEM
        if not self.too_long and (a := _TWICE.fullmatch(stem)) and (b := _TWICE.fullmatch(key)):
            stem, key = a[1], b[1]
        self.problem = Problem("", "") if self.too_long else Problem(stem, key)
        self.presenter = Presenter(self.problem)
        self.same = Sameness(self.problem.stem)
        self.faults = Faults()
        self._task, self._calculation = task, calculation

    @cached_property
    def supplied(self) -> list[Reading]:
        """The question's own task or calculation. One that cannot be read is reported."""
        try:
            task = supplied_task(json.loads(self._task or "null"), self._calculation)
        except InputError as error:
            self.faults.append(str(error))
            return []
        return [Reading(task, Trust.FITS, SUPPLIED)] if task else []

    @cached_property
    def proposed(self) -> list[Reading]:
        """What the readers make of the stem, whatever the key."""
        proposed = propose(self.problem.stem)
        self.faults += proposed.faults
        return proposed.readings

    @cached_property
    def readings(self) -> list[Reading]:
        """Those that give the key, and are the most trusted that do."""
        if not self.problem.key or is_picture(self.problem.key):
            return []
        if found := self._confirmed(self.supplied):
            return found
        for reading in self.supplied:
            answer = reading.task.solution and self.presenter.option(reading.task.solution)
            gives = f"gives {answer}, not" if answer else "does not give"
            self.faults.append(f"The task or calculation {gives} the key, so it was not used.")
        if self._misformed:
            return []
        found = self._confirmed([*self.proposed, *self._from_users_readers()])
        worked = [*self._sure, *(r.task for r in found if r.trust > Trust.GUESS)]
        if not worked:
            tried = {r.task.kind for r in self.proposed if self._is_like_key(r.task.solution)}
            untried = (r for r in self._searched(readers().uncued) if r.task.kind not in tried)
            found = self._confirmed([*found, *untried])
            worked = [reading.task for reading in found if reading.trust > Trust.GUESS]
        is_open = asking(propose(self.problem.stem).stem).admits_several and not self._sure
        # A key in words may be a statement or a story's working, whatever number is in it.
        is_open = is_open or isinstance(self.problem.answer, Words)
        if is_open or not any(task.solution for task in worked):
            searches = readers().cued | ({} if worked else readers().searches)
            found = self._confirmed([*found, *self._searched(searches)])
        believed = fullest([reading for reading in found if reading.trust > Trust.GUESS])
        # "Add the two equations" is not the number 2, if anything reads it as what it says.
        if isinstance(self.problem.answer, Words) and self.problem.expr is None:
            believed = [r for r in believed if not _is_number(r.task.solution)] or believed
        return (believed or ([] if self._sure else found))[:MAX_READINGS]

    @cached_property
    def believed(self) -> list[Task]:
        """The confirmed tasks that are no mere guess, and so can explain and prove."""
        return [reading.task for reading in self.readings if reading.trust > Trust.GUESS]

    @cached_property
    def dispute(self) -> Task | None:
        """The task that the stem surely asks, where the key is no answer to it."""
        if self.readings or not self.problem.key or is_picture(self.problem.key):
            return None
        if self._misformed:
            return self._misformed
        asked = asking(propose(self.problem.stem).stem)
        # Where the options narrow the answer down, a reading with one answer has missed something.
        is_choice = asked.admits_several or (asked.is_narrowed and not asked.for_one)
        is_choice = is_choice or bool(self._sure and is_unfixed(self.problem, asked))
        sure = (task for task in self._sure if not (is_choice and task.one_answer))
        return next(filter(self._contradicts_key, sure), None)

    @cached_property
    def _sure(self) -> list[Task]:
        return [reading.task for reading in self.proposed if reading.trust == Trust.SURE]

    @cached_property
    def _misformed(self) -> Task | None:
        for task in self._sure[:1]:
            if any(self.faults.collect(task.context, map, is_misformed, [self.problem], [task])):
                return task
        return None

    def _contradicts_key(self, task: Task) -> bool:
        key = self.problem.answer
        text = self.presenter.option(task.solution) if task.one_answer and task.solution else ""
        right = read_answer(text, self.problem.stem) if text else None
        # A key with letters of its own suggests that part of the stem was not read.
        own = letters_in(right) | set("xy" * (task.kind == "line")) if right else set()
        has_others = right and letters_in(right) and letters_in(key) - own
        # So does a label that the stem never asks for.
        if isinstance(key, Labelled) and key.label.lower().rstrip("s") not in self.problem.lower:
            return False
        # An unfinished factorisation has the right value.
        is_formed = isinstance(task, Rewrite) and task.factorising and task.form != "any"
        if right and (has_others or (self.same(key, right) and not is_formed)):
            return False
        for verdict in self.faults.collect(task.context, map, task.check, [key]):
            if verdict:
                return verdict.status == "wrong"
        # Words that differ may still mean the same.
        if isinstance(key, Words):
            is_denied = is_unknowable(key.text) or has_no_value(key.text)
            return is_denied and isinstance(right, Quantity)
        is_comparable = type(right) is type(key) or getattr(right, "joiner", "") == "+"
        return is_comparable and not _HEDGE.search(self.problem.key)

    def _is_like_key(self, worked: Worked | None) -> bool:
        """Whether it is the key's sort of answer, as a length is not for a volume or a point."""
        if not worked or isinstance(worked.answer, Point) != isinstance(self.problem.answer, Point):
            return False
        ours, theirs = unit_of(worked.unit), unit_of(self.problem.style.unit)
        return not (ours and theirs) or ours.dimension == theirs.dimension

    def _from_users_readers(self) -> Iterator[Reading]:
        for name, read in readers().readers.items():
            if sees_the_key(read):
                for proposal in self.faults.collect(name, read, self.problem):
                    yield as_reading(proposal, name, Trust.FITS)

    def _searched(self, searches: dict[str, Search]) -> Iterator[Reading]:
        stem = propose(self.problem.stem).stem
        for name, look in searches.items():
            for proposal in self.faults.collect(name, look, stem, self.problem.answer):
                found = as_reading(proposal, name, Trust.GUESS)
                if not is_torn(stem, found.task):
                    yield from refined(stem, found, self.faults)

    def _confirmed(self, readings: Iterable[Reading]) -> list[Reading]:
        found: list[Reading] = []
        covered: list[Task] = []
        for reading in readings:
            task = reading.task
            if task not in covered and any(
                self.faults.collect(reading.reader, self._confirms, task)
            ):
                found.append(reading)
                # A task adds nothing once it has been confirmed within its rounding.
                covered += [task, task.task] if isinstance(task, Rounded) else [task]
        return found

    def confirms(self, task: Task) -> bool:
        """Whether the key answers a task from elsewhere, whose faults are not this question's."""
        return any(Faults().collect(SUPPLIED, self._confirms, task))

    def _confirms(self, task: Task) -> Iterator[bool]:
        if self._is_its_working(task):
            yield True
        elif verdict := task.beside(self.problem.answer, self.problem.answer):
            yield verdict.status == "right"
        elif task.solution:
            yield self.is_key(task.solution)

    def _is_its_working(self, task: Task) -> bool:
        """Whether a calculation is asked for, and the key is the task's before any rounding."""
        key, is_shown = self.problem.expr, isinstance(task, Calculation) and not task.worded
        if not (key and self.presenter.wants_calculation and task.one_answer) or is_shown:
            return False
        if not (done := task.solution) or not (working := done.calculation):
            return False
        # The × 100 that makes a percentage is written without its sign.
        return equivalent(working, key) or (
            is_percent(value_of(done)) and equivalent(100 * working, key)
        )

    def is_key(self, worked: Worked) -> bool:
        """Whether an answer is the key, or rounds to it at the key's accuracy."""
        key, value = self.problem.expr, value_of(worked)
        match worked.answer:
            case Quantity(expr, unit) if self.problem.style.unit in ("", unit):
                value = expr
        if (
            key is not None
            and value is not None
            and not self.presenter.differs_in_unit(worked.unit)
        ):
            return equivalent(value, key) or self._rounds_to_key(value)
        text = self.presenter.option(worked)
        return bool(text) and (
            same_option(text, self.problem.key)
            or self.same(self.problem.answer, read_answer(text, self.problem.stem))
        )

    def _rounds_to_key(self, expr: Expr) -> bool:
        key = self.problem.literal
        if key is None:
            return False
        try:
            value = exact(expr) or approximate(expr)
        except MathsError:
            return False
        if key.denominator == 1:
            return isinstance(value, float) and abs(key) >= LEAST_ROUNDED and round(value) == key
        if _ROUNDED.search(self.problem.key) and (places := decimal_places(key)):
            return round_to(Fraction(value), Fraction(1, 10**places)) == key
        if isinstance(value, Fraction) and 10**6 % value.denominator == 0:
            return False
        return exact(self.problem.style.number(value)) == key


def _is_number(worked: Worked | None) -> bool:
    return bool(worked and value_of(worked) is not None)


def supplied_task(task: dict[str, Any] | None, calculation: str) -> Task | None:
    """A question's own task, or else its calculation as one. Raises InputError if it is neither."""
    if task:
        return from_json(task)
    if not calculation.strip():
        return None
    try:
        return Calculation(parse(calculation.partition("=")[0]), drilled=False)
    except MathsError as error:
        raise InputError(f"The calculation cannot be used: {error}") from None


def understand(question: Question) -> Understanding:
    """The result is shared: do not change it."""
    task = json.dumps(question.task, default=repr) if question.task else ""
    edition = catalogue().edition + readers().edition
    return _understand(question.stem, question.key, task, question.calculation, edition)


@lru_cache(maxsize=512)
def _understand(stem: str, key: str, task: str, calculation: str, edition: int) -> Understanding:
    return Understanding(stem, key, task, calculation)
