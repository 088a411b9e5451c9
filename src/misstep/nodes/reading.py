"""Have a model fill in the task of a question that the engine cannot read."""

from typing import TYPE_CHECKING, Any

from misstep.core.errors import InputError
from misstep.core.llm import Request, ask
from misstep.core.reasoning import visible
from misstep.core.records import Call, Dropped, Question
from misstep.core.reply_layouts import load_json
from misstep.core.state import Node, State, Update
from misstep.engine import judge_of
from misstep.engine.grounding import is_grounded
from misstep.engine.menu import menu_for
from misstep.maths import is_picture
from misstep.plugins import load_llm
from misstep.tasks.schema import from_json, to_json

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

MAY_BE_RIGHT = "it is the answer to the question as the model read it"

_PROMPT = """Restate the maths question below as one JSON task, for a program to solve. Use the \
question's own numbers, and work nothing out yourself. Write maths as plain text, such as \
"(3/4 + x)^2 ÷ sqrt(5)", and a percentage with its sign, such as "3 ÷ 8 × 100%". Fields are text \
unless marked, and those with ? may be left out. Choose the kind that says best what is asked. \
Reply with the JSON alone, such as {example}, or with null if no kind fits.

{menu}

Question: {stem}"""
_EXAMPLE = '{"kind": "story", "expr": "(50 - 8) ÷ 6"}'


def read(llm: "str | BaseChatModel") -> Node:
    """Set `task` to the model's reading, if the engine has none and the key confirms this one.

    The model is not told the key. Put it before `run_mistakes`, which then works on that task.
    """
    model = load_llm(llm)

    def read(state: State) -> Update:
        question = state["question"]
        if not needs_reading(question):
            return {}
        menu = menu_for(judge_of(question))
        prompt = _PROMPT.format(example=_EXAMPLE, menu=menu, stem=question.stem.strip())
        call = ask(model, Request(prompt=prompt, question_id=question.id, parse=_is_an_answer))
        return {"calls": [call], **_confirmed(_data_in(call), question)}

    return read


def needs_reading(question: Question) -> bool:
    """Whether a task would tell the engine anything."""
    judge = judge_of(question)
    return not (judge.is_solved or judge.understanding.too_long or is_picture(question.key))


def _data_in(call: Call) -> Any:
    try:
        data = load_json(visible(call.reply).strip())
    except ValueError:
        return None
    return data.get("task", data) if isinstance(data, dict) and "kind" not in data else data


def _is_an_answer(call: Call) -> bool:
    return isinstance(_data_in(call), dict) or "null" in visible(call.reply)[:20]


def _confirmed(data: Any, question: Question) -> Update:
    judge = judge_of(question)
    understanding = judge.understanding
    try:
        task = from_json(data) if isinstance(data, dict) else None
    except InputError:
        return {}
    # Where several answers would do, a task with one has missed the point, whatever it gives.
    if task is None or (task.one_answer and not (judge.one_answer or judge.vague)):
        return {}
    if not is_grounded(task, understanding):
        return {}
    if understanding.confirms(task):
        return {"task": to_json(task)}
    # The model or the key is wrong, and nothing says which.
    answer = understanding.presenter.option(task.solution) if task.solution else ""
    return {"vetoed": [Dropped(text=answer, reason=MAY_BE_RIGHT)]} if answer else {}
