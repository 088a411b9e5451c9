"""Opening and saving a user's file, within the stated limits."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from misstep.core.errors import InputError
from misstep.core.storage import users_file

StrPath = str | os.PathLike[str]

MAX_BYTES = 200_000_000
"""The largest file that is read. A workbook is measured unpacked too."""

MAX_LINES = 1_000_000

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_FENCE = re.compile(r"^`{3,} ?\w* *$", re.M)

_listener: ContextVar[Callable[[str], object]] = ContextVar(
    "listener", default=logging.getLogger("misstep").warning
)


def warn(notice: str) -> None:
    """Say how a file was read, where that may surprise its author."""
    _listener.get()(notice)


@contextmanager
def hearing(listener: Callable[[str], object]) -> Iterator[None]:
    """Hand this thread's notices to `listener`, in place of the log."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def refuse_size(path: Path, size: int, measure: str = "is") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{path} {measure} over the limit of {MAX_BYTES // 10**6} MB. Split it into parts."
        )


def read_bytes(path: Path) -> bytes:
    try:
        refuse_size(path, path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # A pipe has no size until it is read.
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    refuse_size(path, len(data))
    return data


def read_text(path: Path) -> str:
    """The file's text, with every kind of line ending as `\\n`."""
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(read_bytes(path), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    # Past those, and what a byte order mark names, the library only guesses.
    is_known = (decoded.original_encoding or "utf").startswith(("utf", "windows-1252"))
    if not is_known or "\0" in text[:12]:
        raise InputError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as 'CSV UTF-8' or as .xlsx."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}.") from error


def as_copied(text: str) -> str:
    """Less a terminal's colours and a chat's code fence. Every line keeps its number."""
    text = _COLOUR.sub("", text)
    is_fenced = text.lstrip().startswith("```") or text.rstrip().endswith("\n```")
    return _FENCE.sub("", text) if is_fenced else text


def read_lines(path: Path) -> list[str]:
    """Not `splitlines`, which also breaks at characters that a cell or a JSON string may hold."""
    lines = as_copied(read_text(path)).removesuffix("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise InputError(f"{path} is over the limit of {MAX_LINES:,} lines. Split it into parts.")
    return lines


@contextmanager
def saving(path: Path, holds: Iterable[str] = ()) -> Iterator[Path]:
    """`users_file`, for which a path that cannot be written is bad input."""
    try:
        # Renaming a draft would replace a device or a pipe itself.
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file.")
        with users_file(path, holds) as draft:
            yield draft
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def protect_inputs(out: StrPath, *inputs: StrPath) -> None:
    """Refuse an output path that is one of the inputs, under any name or link."""
    for source in map(Path, inputs):
        if Path(out).exists() and source.exists() and source.samefile(out):
            raise InputError(f"{out} is the input file. Choose another name for the output.")


def xml_safe(text: str) -> str:
    """Mark the control characters that no XML document, and so no workbook, can hold."""
    return _NOT_XML.sub("\ufffd", text)
