"""Have a model review the chosen distractors."""

from typing import TYPE_CHECKING

from misstep.core.llm import Request, ask
from misstep.core.prompts import format_distractors, format_question
from misstep.core.records import Call, Dropped
from misstep.core.replies import numbered
from misstep.core.state import Node, State, Update
from misstep.plugins import load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_PROMPT = """Review the distractors of this multiple-choice maths question. Reject one if it is a \
right answer, if few students would choose it, if its form gives it away, or if its feedback does \
not lead to it. Reply with one line for each, in one of these two forms.

Review1: keep
Review2: reject, and the reason in a few words

{question}
{distractors}"""


def criticise(llm: "str | BaseChatModel") -> Node:
    """Veto the `distractors` that the model rejects, with its reasons. It goes after `check`."""
    model = load_llm(llm)

    def criticise(state: State) -> Update:
        question, options = state["question"], state["distractors"]
        if not options:
            return {}
        request = Request(
            prompt=_PROMPT.format(
                question=format_question(question), distractors=format_distractors(options)
            ),
            max_tokens=max(350, 60 * len(options)),
            opening="Review1:",
            question_id=question.id,
            parse=_reviews_in,
        )
        call = ask(model, request)
        reviews = _reviews_in(call)
        vetoes = [
            Dropped(text=option.text, reason=f"a critic said: {said}", source=option.source)
            for number, option in enumerate(options, 1)
            if (said := reviews.get(number, "")).lower().startswith("reject")
        ]
        return {"vetoed": vetoes, "calls": [call]}

    return criticise


def _reviews_in(call: Call) -> dict[int, str]:
    return dict(numbered(call, "review"))
