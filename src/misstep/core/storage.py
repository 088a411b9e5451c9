"""Where Misstep keeps its caches, and how it writes a file."""

import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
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


@contextmanager
def users_file(path: Path, holds: Iterable[str] = ()) -> Iterator[Path]:
    """`whole_file` for a file that a user names, which loses nothing that was there.

    An earlier file is first kept beside it, unless Misstep wrote it, it has not changed since, and
    the new one holds all that it held. `holds` names the finished pieces of work in the new one.
    """
    path = path.resolve()  # Renaming a draft would replace a link itself.
    pieces = {_digest(piece)[:12] for piece in holds}
    with whole_file(path) as draft:
        yield draft
        content = _content(draft)
        if path.exists():
            shutil.copymode(path, draft)
            if reason := _reason_to_keep(path, content, pieces):
                logging.getLogger("misstep").warning(
                    f"The earlier {path.name} {reason}, so it is kept as {_keep(path)}"
                )
    # Without its receipt the file is only kept once too often.
    with suppress(OSError):
        _write_receipt(path, content, pieces)


def _reason_to_keep(path: Path, content: str, pieces: set[str]) -> str:
    if _content(path) == content or not path.stat().st_size:
        return ""
    if not os.path.lexists(_receipt(path)):
        return "is not known to be Misstep's own"
    if (held := _held(path)) is None:
        return "has changed since Misstep wrote it"
    return "" if pieces >= held else "holds work that the new one lacks"


def is_as_written(path: Path) -> bool:
    """Whether Misstep wrote this file for a user, and nothing has changed it since."""
    return _held(path.resolve()) is not None


def _held(path: Path) -> set[str] | None:
    with suppress(OSError, ValueError):
        _, content, pieces = _receipt(path).read_bytes().split(b"\0")
        if content.decode() == _content(path):
            return set(pieces.decode().split())
    return None


def _keep(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    kept.touch(0o600, exist_ok=False)  # Claims the name, and shows a private file to nobody.
    return Path(shutil.copy2(path, kept))


def _receipt(path: Path) -> Path:
    name = _digest(str(path))
    return cache_dir() / "written" / name[:2] / name[2:32]


def _write_receipt(path: Path, content: str, pieces: set[str]) -> None:
    receipt = _receipt(path)
    with whole_file(receipt) as draft:
        draft.write_bytes(b"\0".join([bytes(path), content.encode(), " ".join(pieces).encode()]))
    for other in receipt.parent.glob("[!.]*"):
        if not os.path.lexists(other.read_bytes().partition(b"\0")[0]):
            other.unlink()


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _content(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
