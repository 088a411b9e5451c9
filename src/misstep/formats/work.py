"""A teacher's saved work: a file that only grows, with one entry on each line.

| `kind` | Other fields | Meaning |
| --- | --- | --- |
| `start` | `format`, `title` | The first entry |
| `read` | `order`, `origins`, `notices` | The questions from now on, each as its key and its id |
| `base` | `question`, `set` | Fields of a question's line that Misstep set. Null removes one |
| `edit`, `undo`, `redo` | `question`, `set`, `did` | The same, for a change of hers |
| `noted` | | She has seen the notices |
| `paper` | `at`, `lines`, `versions` | A paper as it was printed |
"""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Any

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.core.storage import cache_dir
from misstep.formats.files import refuse_size
from misstep.formats.lines import Line, from_line

SUFFIX = ".misstep"
FORMAT = 1

Entry = dict[str, Any]


def difference(old: Line, new: Line) -> Line:
    """The `set` that turns one line into another."""
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}


def updated(line: Line, fields: Line) -> Line:
    return {name: value for name, value in (line | fields).items() if value is not None}


def _without_right_options(line: Line) -> Line:
    options = line.get("distractors") or []
    told = [f"Your option {o['text']} was not kept: {o['right']}." for o in options if "right" in o]
    kept = [option for option in options if "right" not in option]
    return line | {"distractors": kept, "notes": [*line.get("notes", ()), *told]}


class Work:
    """What the file's entries add up to. Any number of threads and processes may share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.title = ""
        self.entries: list[Entry] = []
        self.order: dict[str, str] = {}
        """The id of each question, by its key. Ids follow her file, and keys never change."""
        self.origins: dict[str, dict[str, str]] = {}
        self.lines: dict[str, Line] = {}
        self.revisions: Counter[str] = Counter()
        self.touched: set[str] = set()
        self._read = 0
        self._turn = RLock()

    def line(self, key: str) -> Line:
        return self.lines[key] | {"id": self.order[key]}

    def results(self, accepted_only: bool = False) -> list[Result]:
        """Less the questions that she has left out, and the options that are marked as right."""
        return [
            from_line(_without_right_options(line))
            for line in map(self.line, self.order)
            if not line.get("removed") and (line.get("accepted") or not accepted_only)
        ]

    @property
    def papers(self) -> list[Entry]:
        return [entry for entry in self.entries if entry["kind"] == "paper"]

    @contextmanager
    def current(self) -> Iterator["Work"]:
        """Up to date, and changed by nobody else until the block ends."""
        from filelock import FileLock

        name = sha256(bytes(self.path.resolve())).hexdigest()[:32]
        with self._turn, FileLock(cache_dir() / "locks" / name):
            self.refresh()
            yield self

    def refresh(self) -> "Work":
        try:
            refuse_size(self.path, size := self.path.stat().st_size)
            with self.path.open("rb") as file:
                file.seek(self._read)
                texts = file.read(max(size - self._read, 0)).splitlines(keepends=True)
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}.") from error
        if size < self._read:
            raise InputError(f"{self.path} was replaced while it was open. Start Misstep again.")
        for text in texts:
            try:
                if text.strip():
                    self._apply(json.loads(text))
            except InputError:
                raise
            except (ValueError, LookupError, TypeError, RecursionError) as error:
                if self.entries and not text.endswith(b"\n"):
                    break  # A write that was cut off. Nobody was told that it was saved.
                place = len(self.entries) + 1
                raise InputError(
                    f"{self.path}, line {place}, is not saved work, or is damaged."
                ) from error
            self._read += len(text)
        return self

    def append(self, *entries: Entry) -> None:
        """Within `current`. The entries are on the disk when it returns."""
        try:
            with self.path.open("r+b") as file:
                file.truncate(self._read)
                file.seek(max(self._read - 1, 0))
                if file.read(1) not in (b"", b"\n"):
                    file.write(b"\n")
                file.write("".join(f"{json.dumps(entry)}\n" for entry in entries).encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(f"Cannot save to {self.path}: {error.strerror}.") from error
        self.refresh()

    def _apply(self, entry: Entry) -> None:
        kind = entry["kind"]
        if not self.entries:
            if entry["format"] != FORMAT:
                raise InputError(f"{self.path} is from a later Misstep. Upgrade to open it.")
            self.title = entry["title"]
        if kind == "read":
            self.order = {key: name for key, name in entry["order"] if self.lines[key]}
            self.origins |= entry["origins"]
        elif "set" in entry:
            key = entry["question"]
            self.lines[key] = updated(self.lines.get(key, {}), entry["set"])
            self.revisions[key] += 1
            if kind != "base":
                self.touched.add(key)
        self.entries.append(entry)
