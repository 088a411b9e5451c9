"""Do a task with one step wrong, or two, and everything else right."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from misstep.engine.guarding import Faults
from misstep.maths import show
from misstep.mistakes.rules import Rule, catalogue
from misstep.tasks import Slip, Task
from misstep.tasks.task import as_slip

MAX_DEPTH = 5
"""How deep the parts of a task are followed."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """A student's way through a task: the mistakes made, in order, and where they lead."""

    made: tuple[tuple[Rule, Slip], ...]
    """Each rule, with the slip that it yielded."""
    slip: Slip

    @property
    def prior(self) -> float:
        chance = 1.0
        for rule, slip in self.made:
            chance *= rule.prior_of(slip.variant)
        return chance


class Erring:
    """The ways to get a task wrong. `once` has every way with one mistake."""

    def __init__(self, task: Task, faults: Faults, depth: int = 0) -> None:
        self._task, self._faults, self._depth = task, faults, depth
        self._unfinished = list(self._own())
        parts = faults.collect(task.context, task.parts) if depth < MAX_DEPTH else ()
        self._parts = [(Erring(part.task, faults, depth + 1), part.then) for part in parts]
        for inner, then in self._parts:
            self._unfinished += self._through(inner.once, then)
        self.once: list[Attempt] = self._through(self._unfinished, task.finish)

    def twice(self, followed: int) -> list[Attempt]:
        """The ways in which a second mistake follows one of the likeliest few."""
        task, found = self._task, []
        for inner, then in self._parts:
            found += self._through(inner.twice(followed), then)
        for first in sorted(self._unfinished, key=lambda attempt: -attempt.prior)[:followed]:
            if rest := task.after(first.slip):
                seconds = Erring(rest, self._faults, self._depth + 1).once
                likely = (s for s in seconds if first.prior * s.prior >= task.least_pair)
                found += (_joined(first, second) for second in likely)
        return self._through(found, task.finish)

    def _own(self) -> Iterator[Attempt]:
        for rule in rules_for(type(self._task)):
            for outcome in self._faults.collect(rule.name, rule.run, self._task):
                slip = as_slip(outcome)
                if aside := self._task.aside:
                    slip = replace(slip, variant=slip.variant + aside)
                yield Attempt(((rule, slip),), _completed(slip))

    def _through(self, found: list[Attempt], then: Callable[[Slip], Slip | None]) -> list[Attempt]:
        context = self._task.context if found else ""
        return [a for one in found for a in self._faults.collect(context, _carried, one, then)]


def attempts(task: Task, faults: Faults, twice: int = 0) -> list[Attempt]:
    """Every way to get the task wrong once. The likeliest `twice` of them also go wrong again."""
    erring = Erring(task, faults)
    return erring.once + erring.twice(twice)


def _completed(slip: Slip) -> Slip:
    """The slip with whatever is left of the task done correctly."""
    if slip.answer is not None or slip.calculation is not None or not slip.rest:
        return slip
    if (done := slip.rest.solution) is None:
        return slip
    note = "; ".join(filter(None, (slip.note, done.note)))
    return replace(slip, answer=done.answer, calculation=done.calculation, note=note)


def _carried(attempt: Attempt, then: Callable[[Slip], Slip | None]) -> Iterator[Attempt]:
    if slip := then(attempt.slip):
        yield attempt if slip is attempt.slip else Attempt(attempt.made, _completed(slip))


def _joined(first: Attempt, second: Attempt) -> Attempt:
    """The working shows the first wrong line, and goes on from there."""
    own = first.made[0][1]
    line = own.note
    if own.rest is None and first.slip.calculation:
        line = ": ".join(filter(None, (first.slip.note, show(first.slip.calculation))))
    note = "; then ".join(filter(None, (line, second.slip.note)))
    if line and not second.slip.note:
        note += "; then"
    return Attempt(first.made + second.made, replace(second.slip, note=note))


def rules_for(subject: type) -> list[Rule]:
    return _rules_for(subject, catalogue().edition)


@lru_cache(maxsize=512)
def _rules_for(subject: type, edition: int) -> list[Rule]:
    return [rule for rule in catalogue().rules.values() if issubclass(subject, rule.task)]
