"""The line to the child process that talks to MLflow.

A process of its own imports MLflow and writes traces while this one generates, runs with
telemetry off whatever the host's environment says, cannot touch a host's active run, and outlives
a `kill -9` long enough to mark the run as killed.
"""

import atexit
import json
import os
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, cast

from misstep.core.errors import InputError, MisstepError
from misstep.tracking.settings import OFFLINE, tracking_uri

_DEFAULTS = {
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    # MLflow's own settings wait for minutes on a server that has gone away.
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "3",
    "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1",
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "30",
}
_ENDED = "tracking", "The process that writes to MLflow has ended."
_PER_REQUEST = {"MLFLOW_TRACKING_URI", "MLFLOW_EXPERIMENT_NAME", *OFFLINE}


class TrackingError(MisstepError):
    """MLflow could not be read or written."""


class Connection:
    """Requests go out as JSON lines, and their answers come back in the same order."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "misstep.tracking.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**_DEFAULTS, **os.environ, **OFFLINE},
            start_new_session=True,  # Ctrl-C is for the run, which then has things to record.
        )
        # Threads do the writing and reading, so Ctrl-C cannot cut a request in half.
        self._unsent: SimpleQueue[tuple[bytes, Future[Any]] | None] = SimpleQueue()
        self._unanswered: SimpleQueue[Future[Any]] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, daemon=True).start()
        atexit.register(self._close)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, action: str, **arguments: Any) -> Future[Any]:
        """Ask for one of the worker's actions, without waiting for it."""
        answer: Future[Any] = Future()
        self._unsent.put((json.dumps([action, arguments], default=str).encode() + b"\n", answer))
        return answer

    def _write(self) -> None:
        requests = cast(IO[bytes], self._process.stdin)
        for line, answer in iter(self._unsent.get, None):
            self._unanswered.put(answer)
            with suppress(BrokenPipeError):  # The reader reports it.
                requests.write(line)
                requests.flush()
        with suppress(BrokenPipeError):
            requests.close()

    def _read(self) -> None:
        answers = cast(IO[bytes], self._process.stdout)
        while answer := self._unanswered.get():
            line = answers.readline()
            outcome, value = json.loads(line) if line.endswith(b"\n") else _ENDED
            if outcome == "ok":
                answer.set_result(value)
            else:
                answer.set_exception((InputError if outcome == "input" else TrackingError)(value))

    def _close(self) -> None:
        self._unsent.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=1)


_connections: dict[object, Connection] = {}
_connecting = Lock()


def connect() -> Connection:
    """This process's connection. Calling it early lets MLflow load while other work goes on."""
    # The child reads MLflow's settings, such as credentials, from the environment it began with.
    settings = {
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("MLFLOW_") and name not in _PER_REQUEST
    }
    key = (os.getpid(), frozenset(settings))
    with _connecting:
        if key not in _connections or not _connections[key].alive:
            _connections[key] = Connection()
        return _connections[key]


def request(action: str, **arguments: Any) -> Any:
    """Put a request to the current tracking store, and wait for its answer."""
    return connect().send(action, uri=tracking_uri(), **arguments).result()
