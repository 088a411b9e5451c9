"""What a run demands of every model in its graph, wherever and whenever that was loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from misstep.core.llm import Request
    from misstep.plugins.batch import Batch
    from misstep.plugins.loaded import Loaded


class Heard(NamedTuple):
    """A call that a dry run held back."""

    model: str
    request: "Request"


@dataclass(frozen=True)
class Rules:
    cache: bool = True
    heard: list[Heard] | None = None
    """In a dry run no model is called. Each request is added here, and its reply is empty."""
    batch: "Batch | None" = None
    """Takes the place of the server of every `openai:` model."""


_rules = ContextVar[Rules | None]("misstep_rules", default=None)
_listening = ContextVar[tuple[list["Loaded"], ...]]("misstep_loading", default=())


def rules_in_force() -> Rules | None:
    return _rules.get()


@contextmanager
def obeying(rules: Rules | None) -> Iterator[None]:
    """Put the models that the block loads or calls under the rules."""
    token = _rules.set(rules)
    try:
        yield
    finally:
        _rules.reset(token)


@contextmanager
def models_loaded() -> Iterator[list["Loaded"]]:
    """Yield a list that gains each model that the block loads, in inner graphs too."""
    models: list[Loaded] = []
    token = _listening.set((*_listening.get(), models))
    try:
        yield models
    finally:
        _listening.reset(token)


def note_loaded(model: "Loaded") -> None:
    for models in _listening.get():
        if not any(model.inner is other.inner for other in models):
            models.append(model)
