"""A model's suggestions for `rank`, and the mistakes that explain them."""

from typing import TYPE_CHECKING, Any

from misstep.choosing.blend import is_garbled
from misstep.choosing.diagnosis import diagnose_answer
from misstep.choosing.features import merged
from misstep.core.prompts import SUGGEST
from misstep.core.records import Distractor, Question
from misstep.core.state import Node, State, Update, as_read
from misstep.engine import analyse
from misstep.engine.us_terms import Terms
from misstep.nodes.writing import write
from misstep.plugins import load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def suggest(llm: "str | BaseChatModel", n: int = 5, hints: int = 6, **decoding: Any) -> Node:
    """Add the model's `n` likeliest options to `candidates`, under its name.

    It is shown where the engine's likeliest mistakes lead, up to `hints` of them. Each option comes
    with the model's working, if that was run and reaches the option.
    """
    model = load_llm(llm)
    writer, source = write(model, SUGGEST, n, **decoding), {"source": f"llm:{model.model}"}

    def suggest(state: State) -> Update:
        shown = list(merged(analyse(state["question"]).mistakes).values())[:hints]
        errors = [f"{first.misconception}, giving {first.text}" for first, *_ in shown]
        made = writer({**state, "errors": errors})
        return {**made, "candidates": [d.model_copy(update=source) for d in made["candidates"]]}

    return suggest


def explain(terms: Terms = "auto") -> Node:
    """Give each model's option that a mistake leads to that mistake's words and working."""

    def explain(state: State) -> Update:
        question = as_read(state)
        return {
            "distractors": [_explained(d, question, terms) for d in state["distractors"]],
            "runners_up": [_explained(d, question, terms) for d in state.get("runners_up", [])],
        }

    return explain


def _explained(option: Distractor, question: Question, terms: Terms) -> Distractor:
    if not option.source.startswith("llm"):
        return option
    if is_garbled(option):
        option = option.model_copy(update={"misconception": "", "feedback": ""})
    found = diagnose_answer(question, option.text, terms).mistakes
    # Two mistakes together reach many numbers by chance, so the model's own account comes first.
    if not found or ("+" in found[0].source and option.working):
        return option
    account = found[0].model_dump(include={"misconception", "feedback", "working"})
    return option.model_copy(update=account)
