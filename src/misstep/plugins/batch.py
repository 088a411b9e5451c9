"""A folder of files in the OpenAI Batch format, which stands in for a server."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from langgraph.errors import GraphBubbleUp

from misstep.core.errors import InputError, MisstepError
from misstep.core.secrets import scrub
from misstep.core.storage import whole_file
from misstep.plugins.completions import Attempt, Completion, Outcome, read_completion
from misstep.plugins.failures import Failure, refusal

MOST_REQUESTS = 50_000
MOST_BYTES = 200_000_000
"""OpenAI's limits for one file, which must also keep to one model."""

Key = tuple[str, str]
"""Digests of a model's settings, and of a request."""

_ID = re.compile(r"misstep-([0-9a-f]{8})-([0-9a-f]{32})-(\d{1,6})-([01])([01])([01])")
_REQUESTS = re.compile(r"requests(-\d+)?\.jsonl")


class Deferred(MisstepError, GraphBubbleUp):
    """A call awaits a later round. LangGraph lets parallel nodes finish before it raises this."""


class Batch:
    """The results so far, and the requests that they leave open."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser()
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"--batch takes a folder, and {self.folder} is a file.")
        self.needed: dict[str, dict[str, Any]] = {}
        """The body of each open request, by its id."""
        self.failures: dict[str, str] = {}
        """Why an open request that has been sent before failed, by its id."""
        self.unreadable = Counter[str]()
        """The lines of each file that are damaged, or answer another program's requests."""
        self._results: defaultdict[Key, dict[Attempt, Outcome]] = defaultdict(dict)
        self._learnt: defaultdict[str, Attempt] = defaultdict(Attempt)
        self._claimed: set[Key] = set()
        self._lock = Lock()
        for file in sorted(self.folder.glob("results*.jsonl")):
            with file.open("rb") as lines:
                for line in filter(bytes.strip, lines):
                    try:
                        self._take(json.loads(line))
                    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                        self.unreadable[file.name] += 1

    def _take(self, line: dict[str, Any]) -> None:
        named = _ID.fullmatch(line["custom_id"])
        if not named or not (line.get("response") or line.get("error")):
            raise ValueError
        model, request, room, *flags = named.groups()
        attempt = Attempt(int(room), *(flag == "1" for flag in flags))
        response = line.get("response") or {}
        status = int(response.get("status_code") or 200)
        if status == 200 and not line.get("error"):
            outcome = read_completion(response.get("body"))
        else:
            said = line.get("error") or response.get("body")
            outcome = refusal(None if status == 200 else status, said)
        tried = self._results[model, request]
        if attempt not in tried or _worth(outcome) > _worth(tried[attempt]):
            tried[attempt] = outcome
        if isinstance(outcome, Completion):
            shown = attempt if outcome.reasoned else attempt._replace(room=0)
            self._learnt[model] = self._learnt[model].joined(shown)

    def first_attempt(self, key: Key, default: Attempt) -> Attempt:
        """How the request was first sent, or else what has worked for its model."""
        return min(self._results.get(key, ()), default=default.joined(self._learnt[key[0]]))

    def send(self, key: Key, attempt: Attempt, body: dict[str, Any]) -> Outcome:
        """The result of a request. One with none, or that may yet succeed, is deferred."""
        outcome = self._results.get(key, {}).get(attempt)
        if outcome is not None and _worth(outcome):
            return outcome
        flags = "".join(str(int(flag)) for flag in attempt[1:])
        custom_id = f"misstep-{key[0]}-{key[1]}-{attempt.room}-{flags}"
        self.needed[custom_id] = body
        if isinstance(outcome, Failure):
            self.failures[custom_id] = scrub(outcome.summary)[:300]
        raise Deferred(f"A reply is awaited in {self.folder}.")

    def claim(self, key: Key) -> bool:
        """Whether the batch paid for this request, which counts once however often it is made."""
        with self._lock:
            first = key in self._results and key not in self._claimed
            self._claimed.add(key)
        return first

    def settle(self) -> list[Path]:
        """Replace the last round's request files with the open requests."""
        old = [file for file in self.folder.glob("requests*") if _REQUESTS.fullmatch(file.name)]
        for file in old:
            with file.open("rb") as lines:
                if not all(b'"misstep-' in line for line in filter(bytes.strip, lines)):
                    raise InputError(
                        f"Misstep did not write {file}. Move it, or choose a new folder."
                    )
        written = []
        for number, content in zip(count(1), self._files()):
            name = "requests.jsonl" if number == 1 else f"requests-{number}.jsonl"
            with whole_file(self.folder / name) as draft:
                draft.write_bytes(content)
            written.append(self.folder / name)
        for file in set(old) - set(written):
            file.unlink()
        self._claimed.clear()  # The run that follows asks for everything again.
        return written

    def _files(self) -> Iterator[bytes]:
        lines: list[bytes] = []
        size, model = 0, None
        for custom_id, body in sorted(self.needed.items(), key=lambda x: (x[1]["model"], x[0])):
            request = {"custom_id": custom_id, "method": "POST", "url": "/v1/chat/completions"}
            line = json.dumps(request | {"body": body}).encode() + b"\n"
            full = len(lines) == MOST_REQUESTS or size + len(line) > MOST_BYTES
            if lines and (full or body["model"] != model):
                yield b"".join(lines)
                lines, size = [], 0
            lines.append(line)
            size, model = size + len(line), body["model"]
        if lines:
            yield b"".join(lines)


def _worth(outcome: Outcome) -> int:
    """Of two results for one id the higher counts. At 0 the request is worth sending again."""
    if isinstance(outcome, Completion):
        return 3 if outcome.call.finish_reason in ("stop", "tool_calls") else 2
    return 0 if outcome.passing or outcome.advice else 1
