"""Ask a model whether the options that the engine cannot judge are wrong."""

import re
from typing import TYPE_CHECKING

from misstep.core.llm import Request, ask
from misstep.core.records import Call, Dropped
from misstep.core.replies import numbered
from misstep.core.state import Node, State, Update
from misstep.maths import option_key
from misstep.nodes.checking import UNPROVED
from misstep.plugins import load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

CALLED_RIGHT = "a second opinion calls it right"
MOST = 10
"""The most options that one call asks about."""

_PROMPT = """Mark each of these answers to a maths question on its own merits. Any number of them \
may be right. An answer is right if a fair teacher would accept it, in whatever form or words. If \
that depends on something that you cannot see, you are unsure. Reply with one line for each \
answer, which gives your check in a few words and ends with one word: right, wrong or unsure.

[Template]
Verdict1: your check => right, wrong or unsure

Question: {stem}
{answers}"""
_VERDICT = re.compile(r"(?:^|=>|→|⇒)[\s*_]{0,4}(right|wrong|unsure)\W{0,4}$", re.IGNORECASE)
_TOKENS_EACH = 80


def second_opinion(llm: "str | BaseChatModel") -> Node:
    """Clear the options that `check(strict=True)` withheld and that the model calls wrong.

    The model sees the stem and those options: no key, and nothing of where they came from. One
    that it calls right is vetoed, and any other stays withheld. It is also shown the suggestions
    that passed with no proof, so that it can veto those. Put another `check` after it.
    """
    model = load_llm(llm)

    def second_opinion(state: State) -> Update:
        question, options = state["question"], doubtful(state)
        if not options:
            return {}
        listed = (f"Answer{i}: {' '.join(d.text.split())}" for i, d in enumerate(options, 1))
        request = Request(
            prompt=_PROMPT.format(stem=question.stem.strip(), answers="\n".join(listed)),
            max_tokens=_TOKENS_EACH * (len(options) + 2),
            question_id=question.id,
            parse=verdicts_in,
        )
        call = ask(model, request)
        said = verdicts_in(call)
        judged = [(said.get(number), option) for number, option in enumerate(options, 1)]
        right = (option for verdict, option in judged if verdict == "right")
        return {
            "calls": [call],
            "cleared": [option.text for verdict, option in judged if verdict == "wrong"],
            "vetoed": [option.model_copy(update={"reason": CALLED_RIGHT}) for option in right],
        }

    return second_opinion


def doubtful(state: State) -> list[Dropped]:
    """The options that were withheld and the suggestions with no proof, a model's own first."""
    # Wording can make a question seem to have one answer, and a model then finds the others.
    candidates = state.get("candidates", [])
    suggested = {option_key(d.text) for d in candidates if d.source.startswith("llm")}
    unproved = [
        Dropped(text=d.text, reason=UNPROVED, source="llm")
        for d in (*state.get("distractors", []), *state.get("runners_up", []))
        if not d.proof and option_key(d.text) in suggested
    ]
    options = [*state.get("dropped", []), *unproved]
    found: dict[str, Dropped] = {}
    for dropped in sorted(options, key=lambda d: not d.source.startswith("llm")):
        if dropped.reason == UNPROVED:
            found.setdefault(option_key(dropped.text), dropped)
    return list(found.values())[:MOST]


def verdicts_in(call: Call) -> dict[int, str]:
    """By number. A line that was cut off counts for nothing, and nor do two that disagree."""
    ends = ((number, _VERDICT.search(line)) for number, line in numbered(call, "verdict"))
    said = {(number, end[1].lower()) for number, end in ends if end}
    numbers = [number for number, _ in said]
    return {number: verdict for number, verdict in said if numbers.count(number) == 1}
