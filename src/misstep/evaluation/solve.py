"""Solve rate: how often a model finds the key among generated distractors, and the teacher's."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from misstep.core.errors import InputError
from misstep.core.llm import Request, ask
from misstep.core.progress import Progress, counted
from misstep.core.records import Distractor, Question, Result
from misstep.evaluation.choice import chosen_letter
from misstep.plugins import preferred_concurrency

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def solve_rates(
    results: Sequence[Result], llm: "BaseChatModel", seed: int = 0, progress: Progress | None = None
) -> dict[str, float]:
    """Percentages over the questions with teacher distractors. A lower rate is a harder test.

    A reply that names no option is unsolved. A question left with no distractor is solved.
    """
    scored = [result for result in results if result.reference]
    metrics = {}
    pool = ThreadPoolExecutor(preferred_concurrency(llm))
    try:
        attempts = {
            side: [pool.submit(_solves, llm, r.question, getattr(r, field), seed) for r in scored]
            for side, field in (("generated", "distractors"), ("teacher", "reference"))
        }
        for side, futures in attempts.items():
            awaited = counted(futures, f"Solving among {side} distractors", progress)
            outcomes = [future.result() for future in awaited]
            metrics[f"solve_rate_{side}"] = 100 * fmean(map(bool, outcomes))
            metrics[f"solve_unanswered_{side}"] = outcomes.count(None)
    finally:
        pool.shutdown(cancel_futures=True)
    return metrics


class Quiz(NamedTuple):
    request: Request
    options: list[str]
    key: str
    """The key's letter."""


def quiz(question: Question, distractors: Sequence[Distractor], seed: int) -> Quiz:
    """The question with lettered options.

    The order depends on the seed, question and number of options alone, so the key has the same
    place on both sides and a model's liking for a letter favours neither.
    """
    texts = [question.key, *(distractor.text for distractor in distractors)]
    if len(texts) > len(ascii_uppercase):
        raise InputError(f"Question {question.id} has more options than there are letters.")
    order = random.Random(f"{seed} {question.stem}").sample(range(len(texts)), len(texts))
    options = [texts[index] for index in order]
    lines = [f"{letter}) {text}" for letter, text in zip(ascii_uppercase, options, strict=False)]
    instruction = 'Choose the correct option. End your reply with "Answer:" and its letter.'
    prompt = "\n".join([question.stem, "", *lines, "", instruction])
    request = Request(prompt=prompt, question_id=question.id)
    return Quiz(request, options, ascii_uppercase[order.index(0)])


def _solves(
    llm: "BaseChatModel", question: Question, distractors: Sequence[Distractor], seed: int
) -> bool | None:
    if not distractors:
        return True
    request, options, key = quiz(question, distractors, seed)
    letter = chosen_letter(ask(llm, request).reply, options)
    return None if letter is None else letter == key
