"""The built-in metrics. All are percentages but `plausibility`."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from misstep.core.llm import Request, ask
from misstep.core.records import Distractor, Result
from misstep.core.replies import visible
from misstep.evaluation import giveaways
from misstep.evaluation.match import MEASURES, match, ranking
from misstep.maths import Sameness, option_key, read_answer

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

TABLED = (*MEASURES, "caught")
"""In every table where they apply."""
LOGGED = (*TABLED, "proved", "worked", "label_agreement")
"""Cheap enough for every run."""
FREE = (*LOGGED, "key_found", "key_found_teacher")
"""Those that need no model, which `score` gives."""

_PLAUSIBILITY = """\
A maths test asks: {stem}
The correct answer: {key}
A wrong option: {option}

How likely is a student who is learning this topic to choose that option, from 1 (no student
would) to 5 (very likely)? Give 1 if it is in fact correct. End your reply with "Rating:" and the
number."""
_SAME_ERROR = """\
A maths test asks: {stem}
A student wrongly answers: {option}
First diagnosis: {first}
Second diagnosis: {second}

Do both describe the same error? End your reply with "Same: yes" or "Same: no"."""
_RATING = re.compile(r"(?:rating(?: is)?|\A)[\s:*]*([1-5])(?!\w|\.\d)", re.IGNORECASE)
_VERDICT = re.compile(r"(?:same|\A)[\s:*]*(yes|no)\b", re.IGNORECASE)
_EMPTY_WORD = re.compile(
    r"when|that|with|from|than|into|does|instead|rather|believes?|thinks?|knows?|understands?"
)


def exact(result: Result, k: int = 3) -> float | None:
    """Whether as many of the teacher's distractors were found as could be."""
    return match(result, k).exact if result.reference else None


def partial(result: Result, k: int = 3) -> float | None:
    """Whether any of the teacher's distractors was found."""
    return match(result, k).partial if result.reference else None


def proportional(result: Result, k: int = 3) -> float | None:
    """The share of the teacher's distractors that were found."""
    return match(result, k).proportional if result.reference else None


def caught(result: Result, k: int = 3) -> float | None:
    """The share of students' wrong answers that have the value of an option, by count or share."""
    by_count = any(answer.count for answer in result.reference)
    given = [
        (a.text, weight) for a in result.reference if (weight := a.count if by_count else a.share)
    ]
    if not given:
        return None
    same = Sameness("")
    offered = [read_answer(option.text) for option in ranking(result)[:k]]

    def is_offered(text: str) -> bool:
        answer = read_answer(text)
        return any(same(answer, option) for option in offered)

    return 100 * fmean([is_offered(text) for text, _ in given], [weight for _, weight in given])


def proved(result: Result) -> float | None:
    """The share of the distractors that have a proof of being wrong."""
    return _share([bool(option.proof) for option in result.distractors])


def worked(result: Result) -> float | None:
    """The share of the distractors that have the working which leads to them."""
    return _share([bool(option.working) for option in result.distractors])


def key_found(results: Sequence[Result], k: int = 3) -> list[float | None]:
    """Whether a classifier picks the key from the options alone. Lower is better."""
    return _key_found(results, lambda result: ranking(result)[:k])


def key_found_teacher(results: Sequence[Result], k: int = 3) -> list[float | None]:
    """`key_found` among the teacher's own distractors: the figure to aim for."""
    return _key_found(results, lambda result: result.reference[:k])


def label_agreement(result: Result, k: int = 3, llm: "BaseChatModel | None" = None) -> float | None:
    """Where the teacher wrote the same option: how far its misconception agrees with theirs.

    With no judge, that is the share of words in common, so a paraphrase scores low.
    """
    labels = {option_key(d.text): d.misconception for d in result.reference}
    agreements: list[float] = []
    for option in ranking(result)[:k]:
        ours, theirs = option.misconception, labels.get(option_key(option.text))
        if not (ours and theirs):
            continue
        if llm is None:
            first, second = _words(ours), _words(theirs)
            agreements.append(2 * len(first & second) / (len(first) + len(second)))
        elif verdict := _judged(
            llm, result, option, _SAME_ERROR, _VERDICT, first=theirs, second=ours
        ):
            agreements.append(verdict.lower() == "yes")
    return _share(agreements)


def plausibility(result: Result, llm: "BaseChatModel", k: int = 3) -> float | None:
    """A model's mean rating, from 1 to 5, of how likely a student is to choose each distractor."""
    replies = (_judged(llm, result, d, _PLAUSIBILITY, _RATING) for d in ranking(result)[:k])
    ratings = [int(rating) for rating in replies if rating]
    return fmean(ratings) if ratings else None


def _share(parts: Sequence[float]) -> float | None:
    return 100 * fmean(parts) if parts else None


def _key_found(
    results: Sequence[Result], options: Callable[[Result], Sequence[Distractor]]
) -> list[float | None]:
    sets = {
        place: [result.question.key, *(option.text for option in wrong)]
        for place, result in enumerate(results)
        if (wrong := options(result))
    }
    enough = len(sets) >= giveaways.FEWEST_SETS
    found = dict(zip(sets, giveaways.key_found(list(sets.values())), strict=True)) if enough else {}
    return [found.get(place) for place in range(len(results))]


def _words(label: str) -> set[str]:
    """Without endings and cut to five letters, so that "multiplies" meets "multiplying"."""
    words = re.findall(r"\w{4,}|\badd", label.casefold())
    telling = (word for word in words if not _EMPTY_WORD.fullmatch(word))
    return {re.sub(r"(ing|ed|s)$", "", word)[:5] for word in telling} or {label.casefold()}


def _judged(
    llm: "BaseChatModel",
    result: Result,
    option: Distractor,
    template: str,
    answer: re.Pattern[str],
    **slots: str,
) -> str:
    """The judge's last answer, if any. Each option has its own call, so order cannot sway it."""
    question = result.question
    prompt = template.format(stem=question.stem, key=question.key, option=option.text, **slots)
    call = ask(llm, Request(prompt=prompt, question_id=question.id))
    found = answer.findall(visible(call.reply).strip()) if call.finish_reason == "stop" else []
    return str(found[-1]) if found else ""
