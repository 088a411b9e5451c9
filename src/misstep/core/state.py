"""The state that flows through every graph."""

from collections.abc import Callable, Sequence
from operator import add
from typing import Annotated, Any

from langgraph.channels import LastValue

# Pydantic, which LangGraph's tools use, refuses typing.TypedDict on Python 3.11.
from typing_extensions import TypedDict

from misstep.core.records import MCQ, Call, Distractor, Dropped, Question


class Latest(LastValue[Any]):
    """Holds one value. Where LangGraph would refuse parallel writers, the last one wins."""

    def update(self, values: Sequence[Any]) -> bool:
        return super().update(values[-1:])


class Input(TypedDict):
    """A graph's only input. Being narrow, it lets a whole graph be a node of another."""

    question: Annotated[Question, Latest]


class Update(TypedDict, total=False):
    """What a node may set. The lists marked `add` are appended to, so branches can be joined."""

    examples: Annotated[list[MCQ], Latest]
    errors: Annotated[list[str], Latest]
    task: Annotated[dict[str, Any], Latest]
    """A model's reading of the question, which the key has confirmed."""
    candidates: Annotated[list[Distractor], add]
    vetoed: Annotated[list[Dropped], add]
    """Options that are never offered, whichever node proposes them, before or after."""
    cleared: Annotated[list[str], add]
    """Options that the engine cannot judge, and that a second opinion calls wrong."""
    calls: Annotated[list[Call], add]
    notes: Annotated[list[str], add]
    dropped: Annotated[list[Dropped], Latest]
    distractors: Annotated[list[Distractor], Latest]
    runners_up: Annotated[list[Distractor], Latest]
    shortfall: Annotated[str, Latest]
    """Why there are too few distractors. Unlike a note, a later step can withdraw it."""


class State(Input, Update):
    """What a node reads."""


Node = Callable[[State], Update]


def as_read(state: State) -> Question:
    """The question, with the task that a model read in it."""
    question, task = state["question"], state.get("task")
    return question.model_copy(update={"task": task}) if task else question
