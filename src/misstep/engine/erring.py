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


def attempts(task: Task, faults: Faults, twice: int = 0, depth: int = 0) -> list[Attempt]:
    """Every way to get the task wrong once. The likeliest `twice` of them also go wrong again."""
    found = []
    for rule in rules_for(type(task)):
        for outcome in faults.collect(rule.name, rule.run, task):
            slip = as_slip(outcome)
            if task.aside:
                slip = replace(slip, variant=slip.variant + task.aside)
            found.append(Attempt(((rule, slip),), _completed(slip)))
    for part in faults.collect(task.context, task.parts) if depth < MAX_DEPTH else ():
        for inner in attempts(part.task, faults, twice, depth + 1):
            found += faults.collect(task.context, _carried, inner, part.then)
    once = [attempt for attempt in found if len(attempt.made) == 1]
    for first in sorted(once, key=lambda attempt: -attempt.prior)[:twice]:
        if rest := task.after(first.slip):
            pairs = (_joined(first, second) for second in attempts(rest, faults, 0, depth + 1))
            found += (pair for pair in pairs if pair.prior >= task.least_pair)
    return [a for one in found for a in faults.collect(task.context, _carried, one, task.finish)]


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
