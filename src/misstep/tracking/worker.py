"""The child process's side of `connection`. The parent imports this too, so MLflow loads late."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from misstep.tracking.store import Actions

_UNUSED = ("numpy", "pandas", "pyarrow")
"""MLflow imports these if it can, for 90 MB. Its skinny edition tracks without them."""


@cache
def _actions() -> "Actions":
    hidden = [name for name in _UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    from misstep.tracking.store import Actions

    for name in hidden:  # A store's plugin may need them.
        del sys.modules[name]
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
