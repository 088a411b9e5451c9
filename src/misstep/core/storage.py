"""Where Misstep keeps its caches, and how it writes a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from misstep.core.errors import FatalError


def cache_dir() -> Path:
    """`MISSTEP_CACHE`, or else `misstep` in the user's cache folder. It may not exist yet."""
    if chosen := os.environ.get("MISSTEP_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "misstep"


@contextmanager
def caching(what: str) -> Iterator[None]:
    """Stop the run if the block cannot write to the cache, since its work would be lost."""
    try:
        yield
    except OSError as error:
        raise FatalError(
            f"Cannot save {what} in {cache_dir()}: {error.strerror}. "
            "Make room, or point MISSTEP_CACHE at another folder."
        ) from error


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a draft's path. The draft takes the place of `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
