"""The line to the child process that talks to MLflow.

A process of its own imports MLflow and writes traces while this one generates, runs with
telemetry off whatever the host's environment says, cannot touch a host's active run, and outlives
a `kill -9` long enough to mark the run as killed.
"""

import atexit
import os
from concurrent.futures import BrokenExecutor, Future
from threading import Lock
from typing import Any

from misstep.core.child import Child
from misstep.core.errors import MisstepError
from misstep.tracking import worker
from misstep.tracking.settings import OFFLINE, tracking_uri

_DEFAULTS = {
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    # MLflow's own settings wait for minutes on a server that has gone away.
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "3",
    "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1",
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "30",
}
_PER_REQUEST = {"MLFLOW_TRACKING_URI", "MLFLOW_EXPERIMENT_NAME", *OFFLINE}


class TrackingError(MisstepError):
    """MLflow could not be read or written."""


class Connection:
    """Asks for `store.Actions`, which are carried out in order."""

    def __init__(self) -> None:
        self._child = Child(worker.lifetime, env={**_DEFAULTS, **os.environ, **OFFLINE})
        atexit.register(self._child.shutdown)

    @property
    def alive(self) -> bool:
        return self._child.alive

    def send(self, action: str, **arguments: Any) -> Future[Any]:
        """Ask for an action, without waiting for it. `answer` waits."""
        return self._child.submit(worker.do, action, arguments)


def answer(sent: Future[Any]) -> Any:
    try:
        return sent.result()
    except BrokenExecutor:
        raise TrackingError("The process that writes to MLflow has ended.") from None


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
    return answer(connect().send(action, uri=tracking_uri(), **arguments))
