"""Solve rate: how often a model finds the key among generated distractors, and the teacher's."""

import random
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from string import ascii_uppercase
from typing import TYPE_CHECKING

from misstep.core.errors import InputError
from misstep.core.llm import Request, ask
from misstep.core.progress import Progress, counted
from misstep.core.records import Call, Distractor, Question, Result
from misstep.core.replies import visible
from misstep.plugins import preferred_concurrency

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_LETTER = r"[\s*(\[$]{0,6}(?:\\boxed\{)?(?:\\text\{)?([A-Z])(?!\w)"
_STATED = re.compile(rf"(?i:answer(?: is)?\*{{0,2}}:?(?: option)?){_LETTER}")
# Without a label the capital must stand alone: "A) 2", but not "A quarter of 8".
_BARE = re.compile(rf"{_LETTER}(?! [a-z])")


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


def quiz(question: Question, distractors: Sequence[Distractor], seed: int) -> tuple[Request, str]:
    """The question with lettered options, and the key's letter.

    The order depends on the seed, question and number of options alone, so the key has the same
    place on both sides and a model's liking for a letter favours neither.
    """
    options = [question.key, *(distractor.text for distractor in distractors)]
    if len(options) > len(ascii_uppercase):
        raise InputError(f"Question {question.id} has more options than there are letters.")
    order = random.Random(f"{seed} {question.stem}").sample(range(len(options)), len(options))
    lines = [f"{ascii_uppercase[place]}) {options[index]}" for place, index in enumerate(order)]
    instruction = 'Choose the correct option. End your reply with "Answer:" and its letter.'
    prompt = "\n".join([question.stem, "", *lines, "", instruction])
    return Request(prompt=prompt, question_id=question.id), ascii_uppercase[order.index(0)]


def chosen_letter(call: Call) -> str | None:
    """The last letter given as the answer, or else the letter that the reply starts with."""
    reply = visible(call.reply).strip()
    if stated := _STATED.findall(reply):
        return str(stated[-1])
    opening = _BARE.match(reply.removeprefix("Option"))
    return opening[1] if opening else None


def _solves(
    llm: "BaseChatModel", question: Question, distractors: Sequence[Distractor], seed: int
) -> bool | None:
    if not distractors:
        return True
    request, key = quiz(question, distractors, seed)
    letter = chosen_letter(ask(llm, request))
    return None if letter is None else letter == key
