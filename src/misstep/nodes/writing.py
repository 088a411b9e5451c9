"""Have a model write candidates."""

from collections.abc import Mapping
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Any

from misstep.core.errors import InputError, unknown
from misstep.core.llm import Request, ask
from misstep.core.prompts import COT, KNN, RB, Prompt
from misstep.core.replies import without_gloss
from misstep.core.state import Node, State, Update
from misstep.engine.working import with_true_working
from misstep.formats import read_text
from misstep.plugins import load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def write(
    llm: "str | BaseChatModel",
    prompt: Prompt | str | EllipsisType = ...,
    n: int = 3,
    *,
    template: str | Path | None = None,
    **decoding: Any,
) -> Node:
    """Ask the model once for `n` distractors, and add them to `candidates`.

    The default prompt suits the state: `rb`'s if it has errors, `knn`'s if it has examples, and
    otherwise `cot`'s. Your own wording goes in `prompt` as text, or in the file `template`; see
    `Prompt` for its slots. `decoding` sets fields of the `Request`, such as `temperature`.
    """
    model = load_llm(llm)
    wording = read_text(Path(template)) if template else prompt
    if isinstance(wording, str) and not wording.strip():
        raise InputError(f"The prompt {template or 'text'} is empty.")
    for name in decoding.keys() - Request.model_fields.keys():
        raise unknown("argument of write", name, Request.model_fields)

    # Not annotated as a State, to which LangGraph would narrow a custom one.
    def write(state: Mapping[str, Any]) -> Update:
        question = state["question"]
        examples, errors = state.get("examples", []), state.get("errors", [])
        chosen = (
            prompt if isinstance(prompt, Prompt) else RB if errors else KNN if examples else COT
        )
        if isinstance(wording, str):
            chosen = chosen.model_copy(update={"template": wording})
        tried = [candidate.text for candidate in state.get("candidates", [])]
        slots = {
            name: _as_text(state[name]) for name in state.keys() - State.__annotations__.keys()
        }
        request = chosen.request(question, n, examples, errors, tried, slots)
        # In a loop, the same prompt must draw a new sample and not the cached one.
        repeats = sum(call.prompt == request.prompt for call in state.get("calls", []))
        draw = {"sample": repeats} if decoding.get("temperature") else {}
        call = ask(model, request.model_copy(update=draw | decoding))
        written = [without_gloss(d, question.key) for d in chosen.parse(call)]
        return {"candidates": [with_true_working(d, question) for d in written], "calls": [call]}

    return write


def _as_text(value: object) -> str:
    """A list has a line for each item."""
    if isinstance(value, list | tuple):
        return "\n".join(f"- {getattr(item, 'text', item)}" for item in value)
    return "" if value is None else str(value)
