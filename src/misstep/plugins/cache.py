"""Replies on disk: one small JSON file each, so any number of processes can share them."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from pydantic import ValidationError

from misstep.core.llm import Request
from misstep.core.records import Call
from misstep.core.replies import is_whole
from misstep.core.storage import cache_dir, caching, whole_file

_in_flight: dict[Path, Future[Call]] = {}
_lock = Lock()


def request_key(identity: dict[str, Any], request: Request) -> str:
    """A digest of everything that affects a reply."""
    # Defaults are left out so that a new field of Request does not orphan every entry.
    asked = request.model_dump(exclude={"question_id"}, exclude_defaults=True)
    key = [identity, asked, request.max_tokens, request.temperature]
    return sha256(json.dumps(key, sort_keys=True, default=str).encode()).hexdigest()


def cached(
    identity: dict[str, Any],
    request: Request,
    answer: Callable[[Request], Call],
    *,
    keep_poor: bool = False,
) -> Call:
    """The stored reply of this model to this request, or else `answer`'s, which is stored.

    A cut or unusable reply is neither stored nor taken from the store, unless `keep_poor`.
    """

    def worth_keeping(call: Call) -> bool:
        if keep_poor:
            return bool(call.reply.strip())
        return is_whole(call.finish_reason) and request.can_use(call)

    name = request_key(identity, request)
    path = cache_dir() / "replies" / name[:2] / f"{name[2:]}.json"

    mine: Future[Call] = Future()
    with _lock:
        first = _in_flight.setdefault(path, mine)
    if first is not mine:
        return first.result().model_copy(update={"cached": True})
    try:
        call = _read(path, request)
        if call is None or not worth_keeping(call):
            call = answer(request)
            if worth_keeping(call):
                _write(path, call)
        mine.set_result(call)
        return call
    except BaseException as error:
        mine.set_exception(error)
        raise
    finally:
        with _lock:
            del _in_flight[path]


def _read(path: Path, request: Request) -> Call | None:
    try:
        call = Call.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
    return call.model_copy(update={"cached": True}) if call.prompt == request.prompt else None


def _write(path: Path, call: Call) -> None:
    with caching("a reply"), whole_file(path) as draft:
        draft.write_text(call.model_dump_json(exclude_defaults=True), encoding="utf-8")
