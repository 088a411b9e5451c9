"""Read a question, confirm the reading against the key, and run every mistake that applies."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from sys import intern
from typing import TypeAlias, TypeVar

from misstep.core.records import Distractor, Question
from misstep.maths import (
    Clock,
    MathsError,
    Point,
    Quantity,
    Ratio,
    Relation,
    is_picture,
    judge,
    option_key,
)
from misstep.mistakes.givens import Conclusive
from misstep.mistakes.problem import Problem
from misstep.mistakes.rules import FirstRound, Rule, Slip, Task, Value, catalogue
from misstep.mistakes.slips import as_slip, gives_key, working, written

MAX_STEM = 4000
"""The most characters in a stem that the engine reads."""
MAX_TASKS = 6
"""The most confirmed readings of one question."""
MAX_YIELDS = 60
"""The most that is taken from one call of a reader or a rule."""

S = TypeVar("S")
T = TypeVar("T")
_Found: TypeAlias = dict[tuple[str, str], tuple[float, Distractor]]
"""By source and option, each candidate with its prior."""


@dataclass
class Analysis:
    """What the engine made of one question. Candidates are in order of prior, and unchecked."""

    problem: Problem
    kinds: list[str] = field(default_factory=list)
    """The kind of each confirmed reading."""
    mistakes: list[Distractor] = field(default_factory=list)
    near_misses: list[Distractor] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Rules that raised an error. The others still ran."""
    open_ended: bool = False
    """Other answers could be right, so nothing is guessed blindly."""
    disputed: str = ""
    """The answer that the engine is sure of, if that is not the key."""

    def corrects_key(self, option: str) -> bool:
        """Whether it is the true answer, in any accepted form, where the key is wrong."""
        return bool(self.disputed and judge(self.problem.stem, self.disputed).why_right(option))


def analyse(question: Question) -> Analysis:
    """Run the mistakes and near misses on a question. The result is shared: do not change it."""
    return _analyse(question.stem, question.key, catalogue().edition)


@lru_cache(maxsize=256)
def _analyse(stem: str, key: str, edition: int) -> Analysis:
    too_long = max(len(stem), len(key)) > MAX_STEM
    analysis = Analysis(Problem("", "") if too_long else Problem(stem, key))
    problem = analysis.problem
    analysis.faults += catalogue().broken
    if too_long:
        analysis.notes.append(f"Mistakes are run only on questions of up to {MAX_STEM} characters.")
    if too_long or is_picture(key):
        return analysis
    if problem.judge.unlisted:
        return _analyse(stem, problem.judge.unlisted, edition)

    tasks = _read(analysis)
    analysis.kinds = list(dict.fromkeys(task.kind for task in tasks))
    analysis.open_ended = problem.judge.open_ended or (problem.judge.vague and not tasks)
    found: _Found = {}
    for task in tasks:
        for rule, slip in _slips(task, analysis):
            _offer(rule, slip, problem, found)
    _run_untasked(problem, analysis, found)
    _run_untasked(FirstRound(problem, _by_prior(found)), analysis, found)

    for distractor in _by_prior(found):
        if not analysis.corrects_key(distractor.text):
            is_mistake = distractor.source.startswith("mistake:")
            (analysis.mistakes if is_mistake else analysis.near_misses).append(distractor)
    return analysis


def _run_untasked(subject: Problem | FirstRound, analysis: Analysis, found: _Found) -> None:
    problem = analysis.problem
    for rule in _rules_for(type(subject).__mro__, catalogue().edition):
        if not (rule.blind and analysis.open_ended):
            for outcome in _guarded(rule.name, _call(rule.run, subject), analysis):
                _offer(rule, as_slip(outcome, bare=rule.family == "near-miss"), problem, found)


def _by_prior(found: _Found) -> list[Distractor]:
    return [distractor for _, distractor in sorted(found.values(), key=lambda entry: -entry[0])]


def _read(analysis: Analysis) -> list[Task]:
    """The readings that give the key. If none does but one is sure, the key is in doubt."""
    problem = analysis.problem
    confirmed: list[Task] = []
    sure: list[Value] = []

    def confirm(read: Iterable[Task]) -> Iterator[Task]:
        for task in islice(read, MAX_YIELDS):
            try:
                answer = task.solve()
            except (MathsError, ArithmeticError):
                continue
            if answer is not None and gives_key(answer, problem):
                yield task
            elif answer is not None and task.sure:
                sure.append(answer)

    for readers in catalogue().readers, catalogue().last_resorts:
        for name, read in readers.items():
            for task in _guarded(name, confirm(_call(read, problem)), analysis):
                if task not in confirmed:
                    confirmed.append(task)
        if sure or not all(task.guessed for task in confirmed):
            break
    if sure and not confirmed and (right := written(as_slip(sure[0]), problem)):
        analysis.disputed = right
        analysis.notes.append(f"Check the key: this works out as {right}, not {problem.key}.")
    if _is_one_example(problem):
        confirmed = [task for task in confirmed if isinstance(task, Conclusive)]
    stated = [task for task in confirmed if not task.guessed]
    # Where many answers are right, a search that reaches this one has found a coincidence.
    return (stated if stated or problem.judge.open_ended else confirmed)[:MAX_TASKS]


def _is_one_example(problem: Problem) -> bool:
    """Whether the key is one of many values that would do, so that a slip could land on another."""
    if not problem.judge.open_ended or problem.judge.condition or problem.says(r"\[picture"):
        return False
    return isinstance(problem.answer, Quantity | Ratio | Relation | Point | Clock)


def _slips(task: Task, analysis: Analysis) -> Iterator[tuple[Rule, Slip]]:
    """Every slip in the task and in its parts, carried through to the task's end."""

    def finished(outcomes: Iterable[Slip | Value]) -> Iterator[Slip]:
        for outcome in outcomes:
            if slip := task.finish(as_slip(outcome)):
                yield slip

    for rule in _rules_for(type(task).__mro__, catalogue().edition):
        for slip in _guarded(rule.name, finished(_call(rule.run, task)), analysis):
            yield rule, slip
    for part in _guarded(task.kind, _call(type(task).parts, task), analysis):
        for rule, inner in _slips(part, analysis):
            for slip in _guarded(rule.name, finished([inner]), analysis):
                yield rule, slip


def _offer(rule: Rule, slip: Slip, problem: Problem, found: _Found) -> None:
    if not (text := written(slip, problem)) or not problem.admits(text, rule.blind):
        return
    source = intern(f"{rule.family}:{rule.name}" + (f"/{slip.variant}" if slip.variant else ""))
    if (identity := (source, option_key(text))) not in found:
        with suppress(MathsError, ArithmeticError):
            found[identity] = (
                rule.prior_of(slip.variant),
                Distractor(
                    text=text,
                    source=source,
                    misconception=slip.misconception or rule.misconception,
                    feedback=slip.feedback or rule.feedback,
                    working=working(slip, problem) if rule.family == "mistake" else "",
                ),
            )


@lru_cache(maxsize=512)
def _rules_for(lineage: tuple[type, ...], edition: int) -> list[Rule]:
    return [rule for rule in catalogue().rules.values() if rule.task in lineage]


def _call(function: Callable[[S], Iterable[T]], subject: S) -> Iterator[T]:
    """Put off the call until iteration, where `_guarded` sees its errors."""
    yield from function(subject)


def _guarded(name: str, outcomes: Iterable[T], analysis: Analysis) -> list[T]:
    """What a rule yields until it ends. Dividing by zero just means that it does not apply."""
    kept: list[T] = []
    try:
        kept.extend(islice(outcomes, MAX_YIELDS))
    except (MathsError, ArithmeticError):
        pass
    except Exception as error:
        analysis.faults.append(f"The rule {name} failed: {type(error).__name__}: {error}")
    return kept
