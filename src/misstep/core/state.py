"""The state that flows through every graph."""

from collections.abc import Callable
from operator import add
from typing import Annotated

# Pydantic, which LangGraph's tools use, refuses typing.TypedDict on Python 3.11.
from typing_extensions import TypedDict

from misstep.core.records import MCQ, Call, Distractor, Dropped, Question


class Input(TypedDict):
    """A graph's only input. Being narrow, it lets a whole graph be a node of another."""

    question: Question


class Update(TypedDict, total=False):
    """What a node may set. The annotated lists are appended to, so branches run in parallel."""

    examples: list[MCQ]
    errors: list[str]
    candidates: Annotated[list[Distractor], add]
    calls: Annotated[list[Call], add]
    notes: Annotated[list[str], add]
    dropped: list[Dropped]
    distractors: list[Distractor]
    runners_up: list[Distractor]


class State(Input, Update):
    """What a node reads."""


Node = Callable[[State], Update]
