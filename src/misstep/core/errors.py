"""The errors that Misstep raises on purpose. Each message says what is wrong and what to do."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class MisstepError(Exception):
    """The base of every error whose message is fit to show without a traceback."""


class InputError(MisstepError, ValueError):
    """A file, option or argument cannot be used."""


class NoKeyError(InputError):
    """One question's key is blank, and cannot be worked out. It fails and the run goes on."""


class ModelError(MisstepError):
    """One model call failed. Its question fails and the run goes on."""


class FatalError(MisstepError):
    """No further question can succeed (a wrong API key, a full disk), so the run stops."""


class AwaitingBatch(MisstepError):
    """A run needs the results of the request `files` that it has written."""

    def __init__(self, message: str, files: Iterable[Path] = ()) -> None:
        super().__init__(message)
        self.files = list(files)


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a mistyped name, with the nearest match."""
    choices = sorted(known)
    hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, choices, n=1))
    listing = f" Choose from: {', '.join(choices)}." if choices else ""
    return InputError(f"Unknown {kind} {name!r}.{hint}{listing}")
