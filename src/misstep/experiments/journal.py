"""The finished results of an unfinished run, on disk as they arrive."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from filelock import FileLock, Timeout

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.core.storage import cache_dir, caching
from misstep.formats import from_line, to_line

JOURNAL = "misstep.journal"
"""The tag that names a run's journal."""


def read_own(path: Path) -> list[Result]:
    """Results that a run wrote. A line cut short by a kill or a full disk is left to be redone."""
    results = []
    with suppress(FileNotFoundError), path.open("rb") as lines:
        for line in lines:
            with suppress(ValueError):
                results.append(from_line(json.loads(line)))
    return results


class Journal:
    """A results file in order of arrival. It is deleted once MLflow holds the results."""

    def __init__(self, name: str) -> None:
        # The name may come from a shared server's tag, so it is never used as a path.
        self.name = UUID(name).hex
        self.path = cache_dir() / "journals" / f"{self.name}.jsonl"

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other processes from adding to the run."""
        lock = FileLock(self.path.with_suffix(".lock"), blocking=False)
        with caching("results"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                raise InputError("That run is still going, so it cannot be resumed.") from None
        try:
            yield
        finally:
            if not self.path.exists():
                self.path.with_suffix(".lock").unlink(missing_ok=True)
            lock.release()

    def add(self, result: Result) -> None:
        line = json.dumps(to_line(result, calls=True))
        # The line break comes first, to end any half line that an earlier attempt left.
        with caching("results"), self.path.open("a", encoding="utf-8") as file:
            file.write(f"\n{line}")
