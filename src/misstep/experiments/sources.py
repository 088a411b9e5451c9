"""The user's own code behind a run, to be saved with it."""

import inspect
import linecache
import re
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from misstep.core.secrets import scrub

_OURS = Path(__file__).parents[1]
_INSTALLED = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
_ASSIGNED = re.compile(
    r"""((?:api.?key|_key|secret|passw|authoriz|credential|token(?!s|izer))\w*["'\]]*"""
    r"""(?:\s*:\s*\w+(?=\s*=))?\s*[:=,]\s*(?:\w*\()?(["']))(?:(?!\2).)+""",
    re.IGNORECASE,
)
_WORD = re.compile(r"""[^\s"']+(?: [\w.*~+/=-]{16,})?""")


def sources(
    own: Callable[..., Any] | None, helpers: Iterable[Callable[..., Any]]
) -> dict[str, str]:
    """The whole file of each function, by name, with its keys and passwords masked.

    Misstep's files are left out, and so are installed packages, but for the one that holds `own`.
    """
    files = {_file_of(own): [_OURS]} if own else {}
    for helper in helpers:
        files.setdefault(_file_of(helper), [_OURS, *_INSTALLED])
    texts: dict[str, str] = {}
    for file, skipped in files.items():
        if not file or any(map(Path(file).is_relative_to, skipped)):
            continue
        linecache.checkcache(file)
        # Unlike the disk, it has a notebook's cells too.
        if text := "".join(linecache.getlines(file)):
            name = re.sub(r"[^\w.-]", "", Path(file).stem)
            texts[f"{name}-{len(texts)}.py" if f"{name}.py" in texts else f"{name}.py"] = _masked(
                text
            )
    return texts


def _file_of(function: Any) -> str:
    function = inspect.unwrap(function)
    function = getattr(function, "func", function)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return code.co_filename if code else ""


def _masked(source: str) -> str:
    # Word by word, since `scrub` would take a string's closing quote for part of a URL.
    return _WORD.sub(lambda word: scrub(word[0]), _ASSIGNED.sub(r"\1***", source))
