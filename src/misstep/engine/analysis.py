"""Run every mistake that applies to a question, and then the near misses."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache

from misstep.core.records import Distractor, Question
from misstep.engine import near_misses
from misstep.engine.echoes import echoes, in_the_keys_form
from misstep.engine.erring import Attempt, Erring, rules_for
from misstep.engine.instances import instances
from misstep.engine.judging import Judge, judge_of
from misstep.engine.presenting import Presenter
from misstep.engine.problem import Problem
from misstep.engine.sense import Sense
from misstep.engine.understanding import MAX_STEM
from misstep.maths import Interval, MathsError, Relation, Words, is_picture, option_key, read_answer
from misstep.maths.regions import region_of
from misstep.mistakes import catalogue
from misstep.mistakes.rules import Subject
from misstep.reading import Reading, Trust
from misstep.tasks import Slip, Task
from misstep.tasks.select import Select
from misstep.tasks.task import as_slip

ENOUGH = 6
"""With fewer different outcomes than this, or an answer in letters, mistakes are also combined."""
COMBINED = 3
"""How many of the likeliest mistakes are then followed by a second."""

ALSO = "; also "
"""Joins the misconceptions of two mistakes."""


@dataclass
class Analysis:
    """What the engine made of one question. Candidates are in order of prior, and none is right."""

    judge: Judge
    readings: list[Reading] = field(default_factory=list)
    """Those that mistakes were run on."""
    contexts: list[str] = field(default_factory=list)
    """That of each confirmed reading."""
    mistakes: list[Distractor] = field(default_factory=list)
    guesses: list[Distractor] = field(default_factory=list)
    """What mistakes give on a reading that may be a coincidence. They have no explanation."""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def near_misses(self) -> list[Distractor]:
        """The guesses, and every near miss."""
        return self.likeliest_near_misses(sys.maxsize, lambda source: 0)

    def likeliest_near_misses(self, most: int, rate: Callable[[str], float]) -> list[Distractor]:
        """The guesses, and about `most` near misses: those whose sources' rates add up highest.

        The rest are long shots, and writing and judging them would take half of all the time.
        """
        pool = _Pool(self)
        if self.problem.key and not is_picture(self.problem.key):
            pool.guess(near_misses.Judged(self.judge), most, rate)
            # A key in words has a few stock rivals, however many mistakes there are.
            pool.guess(self.problem, max(most, 3 * isinstance(self.problem.answer, Words)), rate)
            so_far = [*self.mistakes, *self.guesses, *pool.by_prior()]
            # Crossed options are what keep a majority vote from finding the key.
            crossed = max(most // 3, 2 * (self.problem.literal is None))
            pool.guess(near_misses.FirstRound(self.problem, so_far), crossed, rate)
        return self.guesses + pool.by_prior()

    @property
    def problem(self) -> Problem:
        return self.judge.understanding.problem

    @property
    def faults(self) -> list[str]:
        """Rules that raised an error, and supplied tasks that were not used."""
        return list(dict.fromkeys([*catalogue().broken, *self.judge.understanding.faults]))

    def admits(self, option: str, blind: bool) -> bool:
        """Whether it makes sense here and, if it is a `blind` edit, is sure to be no answer."""
        sense = _sense(self.problem.stem, self.problem.key)
        if blind and not self.judge.asked.is_english:
            return False
        # No number lies in 20 ≤ t < 15.
        is_range = blind and isinstance(self.problem.answer, Relation | Interval)
        if is_range and region_of(read_answer(option, self.problem.stem)) == ():
            return False
        return sense.allows(option, blind) and not (blind and self.judge.doubts(option))


_sense = lru_cache(maxsize=256)(Sense)


def analyse(question: Question) -> Analysis:
    """Run the mistakes and near misses on a question. The result is shared: do not change it."""
    return _analyse(judge_of(question))


@lru_cache(maxsize=256)
def _analyse(judge: Judge) -> Analysis:
    analysis, understanding = Analysis(judge), judge.understanding
    problem = analysis.problem
    if understanding.too_long:
        analysis.notes.append(f"Mistakes are run only on questions of up to {MAX_STEM} characters.")
    if not problem.key or is_picture(problem.key):
        return analysis
    readings = understanding.readings or judge.hidden
    if task := understanding.dispute:
        readings = [Reading(task, Trust.SURE)]
        right = task.solution and understanding.presenter.option(task.solution)
        found = f"this works out as {right}, not" if right else "it cannot be"
        analysis.notes.append(f"Check the key: {found} {problem.key}.")
    analysis.contexts = list(dict.fromkeys(reading.task.context for reading in readings))
    pool = _Pool(analysis)
    # A calculation's rivals have its shape, which the task's own mistakes may not keep.
    is_shaped = understanding.presenter.wants_calculation and "method.same" not in analysis.contexts
    is_unsolved = all(r.trust == Trust.GUESS for r in readings)
    if is_shaped or is_unsolved or "select.solved_by" in analysis.contexts:
        echoed = understanding.faults.collect("echoes", echoes, problem)
        readings = [*readings, *(Reading(task, Trust.GUESS) for task in echoed)]
    formed = [task for r in readings for task in in_the_keys_form(problem, r.task)]
    readings = [*readings, *(Reading(task, Trust.GUESS) for task in formed)]
    if any(r.trust == Trust.SURE and not isinstance(r.task, Select) for r in readings):
        # An answer meets many conditions, and they say nothing of how students miss it.
        readings = [r for r in readings if r.trust != Trust.FITS or not isinstance(r.task, Select)]
    analysis.readings = [r for r in readings if r.trust > Trust.GUESS or not judge.open_ended]
    tried = [(r, Erring(r.task, understanding.faults)) for r in analysis.readings]
    for reading, erring in tried:
        pool.run(reading, erring.once)
    for reading, erring in tried[:1]:
        wants_more = problem.literal is None or len(pool.options) < ENOUGH
        if wants_more and not isinstance(reading.task, Select):
            pool.run(reading, erring.twice(COMBINED))
    pool.run_on_problem()
    for distractor in pool.by_prior():
        is_mistake = distractor.source.startswith("mistake:")
        (analysis.mistakes if is_mistake else analysis.guesses).append(distractor)
    return analysis


class _Pool:
    """The candidates so far: one for each source and option."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._judge = analysis, analysis.judge
        self._presenter = analysis.judge.understanding.presenter
        self._faults = analysis.judge.understanding.faults
        self._found: dict[tuple[str, str], tuple[float, Distractor]] = {}
        self.options: set[str] = set()

    def by_prior(self) -> list[Distractor]:
        return [d for _, d in sorted(self._found.values(), key=lambda entry: -entry[0])]

    def run(self, reading: Reading, attempts: list[Attempt]) -> None:
        """Add the attempts at its task. A pair of mistakes has to lead somewhere new."""
        task, found = reading.task, sorted(attempts, key=lambda each: -each.prior)
        for attempt in instances(self._judge, found) if isinstance(task, Select) else found:
            with suppress(MathsError, ArithmeticError):
                for slip in self._presenter.forms(attempt.slip, task.solution):
                    text = self._presenter.option(slip, task.solution)
                    self._add(attempt, slip, text, task, reading.trust == Trust.GUESS)

    def run_on_problem(self) -> None:
        """Add the users' own mistakes that look at the whole question."""
        for attempt in self._attempts(self._analysis.problem, "mistake"):
            with suppress(MathsError, ArithmeticError):
                self._add(attempt, attempt.slip, self._presenter.option(attempt.slip))

    def guess(self, subject: Subject, most: int, rate: Callable[[str], float]) -> None:
        """Add near misses, the best supported first, until there are `most` more options."""
        agreeing: dict[object, list[Attempt]] = defaultdict(list)
        support: dict[object, float] = defaultdict(float)
        for attempt in self._attempts(subject, "near-miss") if most else ():
            answer = attempt.slip.answer
            # A Fraction's own hash takes a modular inverse.
            same: object = (
                answer.as_integer_ratio() if isinstance(answer, Fraction | int) else answer
            )
            agreeing[same].append(attempt)
            support[same] += rate(source_of("near-miss", attempt, attempt.slip))
        enough = len(self.options) + most
        for same in sorted(support, key=support.__getitem__, reverse=True):
            if len(self.options) >= enough:
                break
            text = self._presenter.option(agreeing[same][0].slip)
            with suppress(MathsError, ArithmeticError):
                for attempt in agreeing[same]:
                    self._add(attempt, attempt.slip, text)

    def _attempts(self, subject: Subject, family: str) -> Iterator[Attempt]:
        for rule in rules_for(type(subject)):
            if rule.family == family and not (rule.blind and self._judge.open_ended):
                for outcome in self._faults.collect(rule.name, rule.run, subject):
                    if family == "near-miss" and not isinstance(outcome, Slip | Task):
                        slip = Slip(outcome)
                    else:
                        slip = as_slip(outcome)
                    yield Attempt(((rule, slip),), slip)

    def _add(
        self,
        attempt: Attempt,
        slip: Slip,
        text: str,
        task: Task | None = None,
        is_guess: bool = False,
    ) -> None:
        rule, is_pair = attempt.made[0][0], len(attempt.made) > 1
        if not text or not self._analysis.admits(text, rule.blind or is_guess):
            return
        family = "guess" if is_guess else rule.family
        source, option = source_of(family, attempt, slip), option_key(text)
        if (source, option) in self._found or (is_pair and option in self.options):
            return
        verdict = self._judge.verdict(text)
        proof = verdict.reason if verdict.status == "wrong" else ""
        if family == "mistake" and task:
            proof = proof or self._judge.proof(task, text)
        # A user's mistake on a whole question is left for `check` to withhold, and to say why.
        is_users = family == "mistake" and not task
        if verdict.status == "right" or not (proof or is_users or self._judge.allows(text)):
            return
        if family == "mistake":
            candidate = explained(attempt, slip, text, source, self._presenter, proof)
        else:
            candidate = Distractor(text=text, source=source, proof=proof)
        prior = attempt.prior / 2 if is_pair else rule.prior_of(slip.variant)
        self._found[source, option] = (prior, candidate)
        self.options.add(option)


def source_of(family: str, attempt: Attempt, slip: Slip) -> str:
    """Such as `mistake:rounding.truncates/figures`, with `+` between the names of a pair."""
    name = "+".join(rule.name for rule, _ in attempt.made)
    return sys.intern(f"{family}:{name}" + (f"/{slip.variant}" if slip.variant else ""))


def explained(
    attempt: Attempt, slip: Slip, text: str, source: str, presenter: Presenter, proof: str
) -> Distractor:
    """The option, with the misconception and the feedback of its one mistake or of both."""
    made = attempt.made if len(attempt.made) > 1 else [(attempt.made[0][0], slip)]
    first, *others = dict.fromkeys(s.misconception or rule.misconception for rule, s in made)
    return Distractor(
        text=text,
        source=source,
        misconception=ALSO.join([first, *(m[:1].lower() + m[1:] for m in others)]),
        feedback=" ".join(dict.fromkeys(s.feedback or rule.feedback for rule, s in made)),
        working=presenter.working(slip, text),
        proof=proof,
    )
