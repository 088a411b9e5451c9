"""The prompts of the three tuned models. Training and inference both take them from here."""

import re
from collections.abc import Callable, Sequence

from misstep.core.llm import Request
from misstep.core.prompts import Prompt, Show, format_question
from misstep.core.records import Call, Question
from misstep.core.replies import is_whole, visible

_FT = (
    "Write {n} distractors (wrong options that students would choose) for the maths question "
    "below. Fill in this template and add nothing else."
)
_ANSWER = re.compile(r"answer\**\s?:\**", re.IGNORECASE)

LABELS = ("Preferred Answer: A", "Preferred Answer: B")
"""The ranking model's two replies."""

PairJudge = Callable[[Sequence[Request]], Sequence[float]]
"""For each `pair_request`, the probability that more students choose its first option."""


def ft_prompt(show: Show = "all") -> Prompt:
    """FT: from a question to all its distractors."""
    return Prompt(template=_FT, show=show)


def answer_request(question: Question) -> Request:
    """SB: from the stem alone to an answer."""
    instruction = 'Answer this maths question. Reply with "Answer:" and the answer alone.'
    return Request(
        prompt=f"{instruction}\n\n{format_question(question, 'none')}\n",
        opening="Answer:",
        stop=("\nQuestion:",),
        question_id=question.id,
        parse=parse_answer,
    )


def answer_completion(question: Question) -> str:
    """The reply that SB's model is tuned to give. It is one line, as `parse_answer` expects."""
    return " ".join(["Answer:", *question.key.split()])


def parse_answer(call: Call) -> str:
    """The line after the last `Answer:`, or a reply of one line. Otherwise nothing."""
    *before, after = _ANSWER.split(visible(call.reply))
    first, *rest = after.strip().splitlines() or [""]
    whole = bool(before) if rest else is_whole(call.finish_reason)
    return first.strip().removeprefix("**").removesuffix("**").strip() if whole else ""


def pair_request(question: Question, first: str, second: str) -> Request:
    """The ranking model's question. It is plain text, as the paper's base has no chat template."""
    prompt = (
        "A teacher sets this multiple-choice maths question for a middle school class.\n"
        f"{format_question(question)}\n"
        "Which of these incorrect options will more students choose?\n"
        f"Option A: {first.strip()}\nOption B: {second.strip()}\n"
    )
    return Request(prompt=prompt, continuation=True)
