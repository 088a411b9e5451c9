"""How a node says that it has bulk work to do before a run's first question."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

from misstep.core.progress import Progress
from misstep.core.records import Question

F = TypeVar("F", bound=Callable[..., Any])


@runtime_checkable
class Preparable(Protocol):
    """A node that wants to hear which questions are coming. It must work unprepared too."""

    def prepare(self, questions: Sequence[Question], progress: Progress | None, /) -> None: ...


def with_prepare(node: F, prepare: Callable[[Sequence[Question], Progress | None], None]) -> F:
    """Make a plain function `Preparable`. A class has only to define the method."""
    node.prepare = prepare  # type: ignore[attr-defined]
    return node
