"""Errors first: have a model name them, and then make each one."""

from typing import TYPE_CHECKING, Any

from misstep.core.llm import Request, ask, ask_all
from misstep.core.prompts import Prompt, format_question
from misstep.core.records import Call
from misstep.core.replies import numbered, without_gloss
from misstep.core.state import Node, State, Update
from misstep.nodes.writing import write
from misstep.plugins import load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_NAME = """List the {n} different errors that students are likeliest to make on this maths \
question, likeliest first. Describe each in one general sentence, with no answer. Fill in this \
template and add nothing else.

[Template]
{labels}

{question}"""
_MAKE = Prompt(
    template="Below is a maths question with its correct answer, and one error. Make that error "
    "and no other. First write a sentence of feedback that tells the student which step went "
    "wrong, then write the wrong answer alone. Fill in this template and add nothing else.",
    guided=True,
)


def name_errors(llm: "str | BaseChatModel", n: int = 3, **decoding: Any) -> Node:
    """Set `errors` to the `n` that the model thinks likeliest."""
    model, labels = load_llm(llm), [f"Error{i}:" for i in range(1, n + 1)]

    def name_errors(state: State) -> Update:
        question = state["question"]
        request = Request(
            prompt=_NAME.format(n=n, labels="\n".join(labels), question=format_question(question)),
            max_tokens=max(350, 60 * n),
            opening=labels[0],
            form=tuple(labels[1:]),
            question_id=question.id,
            parse=_errors_in,
        )
        call = ask(model, request.model_copy(update=decoding))
        return {"errors": _errors_in(call)[:n], "calls": [call]}

    return name_errors


def _errors_in(call: Call) -> list[str]:
    return list(dict.fromkeys(text for _, text in numbered(call, "error")))


def make_errors(llm: "str | BaseChatModel", n: int = 3, **decoding: Any) -> Node:
    """Add a candidate for each of `errors`, from a call of its own. With none, ask for `n`."""
    model = load_llm(llm)
    unplanned = write(model, n=n, **decoding)

    def make_errors(state: State) -> Update:
        question, errors = state["question"], state.get("errors", [])
        if not errors:
            return unplanned(state)
        requests = [_MAKE.request(question, 1, errors=[error]) for error in errors]
        calls = ask_all(model, [request.model_copy(update=decoding) for request in requests])
        made = [
            without_gloss(found, question.key).model_copy(update={"misconception": error})
            for error, call in zip(errors, calls, strict=True)
            for found in _MAKE.parse(call)[:1]
        ]
        return {"candidates": made, "calls": calls}

    return make_errors
