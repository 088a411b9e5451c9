"""The child process's side of `connection`. The parent imports this too, so MLflow loads late."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from misstep.tracking.store import Actions


@cache
def _actions() -> "Actions":
    from misstep.tracking.store import Actions

    return Actions()


@contextmanager
def lifetime() -> Iterator[None]:
    logging.disable()
    warnings.simplefilter("ignore")
    actions = _actions()
    yield
    actions.abandon()


def do(action: str, arguments: dict[str, Any]) -> Any:
    return _actions().do(action, arguments)
