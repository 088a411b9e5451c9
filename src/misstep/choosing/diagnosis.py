"""Name the mistakes that lead to a student's answer."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from misstep.choosing.features import shipped_rate
from misstep.choosing.precedents import contexts_of
from misstep.choosing.weights import shipped
from misstep.core.records import Distractor, Question, Record
from misstep.engine import Judge, analyse, judge_of
from misstep.engine.analysis import explained, source_of
from misstep.engine.erring import attempts
from misstep.engine.us_terms import Terms, explained_in_us_terms, uses_us_terms
from misstep.maths import MathsError, option_key, plain, read_answer

FOLLOWED = 8
"""How many of the likeliest mistakes are tried with a second after them."""
MOST = 5
"""The most explanations that are given of one answer."""


class Diagnosis(Record):
    """What the engine makes of one answer."""

    question: Question
    answer: str
    verdict: Literal["right", "wrong", "unknown"]
    reason: str = ""
    """Why it is right, or the proof that it is wrong."""
    mistakes: tuple[Distractor, ...] = ()
    """Those that lead to this answer, likeliest first. A `score` is the share of belief in one."""
    notes: tuple[str, ...] = ()


def diagnose_answer(question: Question, answer: str, terms: Terms = "auto") -> Diagnosis:
    """The question must have its key."""
    judge = judge_of(question)
    verdict = judge.verdict(answer)
    found = [] if verdict.status == "right" else _leading_to(answer, question)
    if uses_us_terms(terms, question.stem):
        found = list(map(explained_in_us_terms, found))
    status, reason = verdict.status, verdict.reason
    if status == "unknown" and found and found[0].proof:
        status, reason = "wrong", found[0].proof
    notes = analyse(question).notes
    if status != "right" and not (found or notes or judge.understanding.believed):
        notes = ["The question was not read, so no mistake was tried."]
    return Diagnosis(
        question=question,
        answer=answer,
        verdict=status,
        reason=reason,
        mistakes=tuple(found),
        notes=tuple(notes),
    )


def with_its_mistake(distractor: Distractor, question: Question) -> Distractor:
    """A teacher's own option, with the likeliest mistake behind it if she has named none."""
    found = diagnose_answer(question, distractor.text)
    explanation = {"proof": found.reason if found.verdict == "wrong" else ""}
    if found.mistakes and not (
        distractor.misconception or distractor.feedback or distractor.working
    ):
        explanation |= found.mistakes[0].model_dump(
            include={"misconception", "feedback", "working"}
        )
    return distractor.model_copy(update=explanation)


def _leading_to(answer: str, question: Question) -> list[Distractor]:
    """By value, since a student may leave a fraction uncancelled or a unit off."""
    judge, analysis = judge_of(question), analyse(question)
    given, same = read_answer(answer, question.stem), judge.understanding.same
    contexts, tally = contexts_of(analysis), shipped().tally
    best: dict[str, tuple[float, Distractor]] = {}
    # Those of the analysis include a user's own rules for whole problems.
    for outcome in (*analysis.mistakes, *_outcomes(judge)):
        is_as_written = option_key(outcome.text) == option_key(answer)
        if is_as_written or same(read_answer(outcome.text, question.stem), given):
            rate = shipped_rate(outcome.source, contexts, tally) * (1 if is_as_written else 0.5)
            if rate > best.get(outcome.misconception, (0, None))[0]:
                best[outcome.misconception] = rate, _as_given(outcome, answer, is_as_written)
    alone = [entry for entry in best.values() if "+" not in entry[1].source]
    likeliest = sorted(alone or best.values(), key=lambda entry: -entry[0])[:MOST]
    total = sum(rate for rate, _ in likeliest)
    return [d.model_copy(update={"score": round(rate / total, 3)}) for rate, d in likeliest]


def _as_given(outcome: Distractor, answer: str, is_as_written: bool) -> Distractor:
    """With working that ends at the student's own form of the answer."""
    if is_as_written or not outcome.working:
        return outcome
    working = outcome.working.removesuffix(f" = {plain(outcome.text)}")
    link = ", giving" if working == outcome.working else " ="
    end = "" if working.endswith(f" {plain(answer)}") else f"{link} {plain(answer)}"
    return outcome.model_copy(update={"working": working + end})


@lru_cache(maxsize=256)
def _outcomes(judge: Judge) -> list[Distractor]:
    """Of every mistake and likely pair, even those that no teacher would print as an option."""
    return list(_run(judge))


def _run(judge: Judge) -> Iterator[Distractor]:
    understanding = judge.understanding
    presenter = understanding.presenter
    for task in [understanding.dispute] if understanding.dispute else understanding.believed:
        for attempt in attempts(task, understanding.faults, FOLLOWED):
            with suppress(MathsError, ArithmeticError):
                for slip in presenter.forms(attempt.slip):
                    if text := presenter.option(slip, task.solution):
                        source = source_of("mistake", attempt, slip)
                        yield explained(
                            attempt, slip, text, source, presenter, judge.proof(task, text)
                        )
