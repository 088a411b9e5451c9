"""Open, write and find runs. Writes are queued, so they cost the caller almost nothing."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from misstep.core.secrets import redact
from misstep.tracking.connection import TrackingError, answer, connect, request
from misstep.tracking.settings import experiment_name, tracking_uri

_MAX_PARAM = 6000

log = logging.getLogger("misstep")


def loggable(params: Mapping[str, object]) -> dict[str, str]:
    """Params as MLflow will hold them: text of bounded length, with no secret."""
    safe = redact({name: str(value) for name, value in params.items()})
    return {name: safe.get(name, "***")[:_MAX_PARAM] for name in params}


@dataclass(frozen=True)
class RunRecord:
    """What MLflow holds about a run."""

    id: str
    name: str
    status: str
    params: dict[str, str]
    metrics: dict[str, float]
    tags: dict[str, str]


class TrackedRun:
    """An open run. If any write but a trace fails, closing the run raises."""

    def __init__(self, action: str, **arguments: object) -> None:
        self._connection = connect()
        self._handle = uuid4().hex
        self._opened = self._connection.send(
            action, handle=self._handle, uri=tracking_uri(), **arguments
        )
        self.status = "FINISHED"
        """How the run ends if its block raises nothing."""
        self._warned = False

    @property
    def id(self) -> str:
        """Reading it waits until MLflow has loaded and created the run."""
        return str(answer(self._opened))

    def log_params(self, params: Mapping[str, object]) -> None:
        """A param that the run already has keeps its value."""
        self._write("log_params", params=loggable(params))

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        self._write("log_metrics", metrics={k: float(v) for k, v in metrics.items()}, step=step)

    def set_tags(self, tags: Mapping[str, object]) -> None:
        self._write("set_tags", tags=loggable(tags))

    def log_dataset(self, source: str, digest: str, context: str) -> None:
        """`context` is the data's use, such as `questions`, `bank` or `training`."""
        self._write("log_dataset", source=source, digest=digest, context=context)

    def link_to(self, run_id: str, relation: str) -> None:
        """Tag the run with another's id, and link to that run from its description."""
        self._write("link_to", run_id=run_id, relation=relation)

    def log_text(self, text: str, name: str) -> None:
        self._write("log_text", text=text, name=name)

    def log_table(self, rows: Sequence[Mapping[str, object]], name: str) -> None:
        """A table that the UI can show and compare between runs. `name` ends in `.json`."""
        self._write("log_table", rows=rows, name=name)

    def log_trace(
        self, spans: Sequence[Mapping[str, Any]], feedback: Mapping[str, Any] | None = None
    ) -> None:
        """One trace, as `Tracer` records it. `feedback` has a `name`, `value` and `rationale`."""
        self._write("log_trace", spans=spans, feedback=feedback)

    def describe(self, markdown: str) -> None:
        """Set the text at the top of the run's page."""
        self.set_tags({"mlflow.note.content": markdown})

    def show_metrics(self, names: Sequence[str]) -> None:
        """Give these metrics columns in the experiment's saved view, beside the paper's."""
        self._write("show_metrics", names=list(names))

    def log_files(self, path: Path, folder: str | None = None) -> None:
        """Copy a file, or a folder's contents, into the artifacts. It waits for the copy."""
        self._write("log_files", path=str(path.absolute()), folder=folder).exception()

    def _write(self, method: str, **arguments: object) -> Future[bool]:
        written = self._connection.send("write", handle=self._handle, method=method, **arguments)
        written.add_done_callback(self._warn_if_lost)
        return written

    def _warn_if_lost(self, written: Future[bool]) -> None:
        """The run may have hours to go before closing it gives the cause."""
        if not self._warned and (written.exception() or not written.result()):
            self._warned = True
            log.warning("Cannot write to MLflow. The work goes on.")

    def _close(self, status: str) -> None:
        closed = self._connection.send("close", handle=self._handle, status=status)
        answer(self._opened)
        if reason := answer(closed):
            log.warning(f"MLflow did not take the run's traces: {reason}. It has all the rest.")


@contextmanager
def _closing(run: TrackedRun) -> Iterator[TrackedRun]:
    try:
        yield run
    except BaseException as error:
        with suppress(TrackingError):  # The block's own error matters more.
            run._close("FAILED" if isinstance(error, Exception) else "KILLED")
        raise
    run._close(run.status)


def start_run(
    name: str,
    *,
    kind: str,
    params: Mapping[str, object] | None = None,
    tags: Mapping[str, object] | None = None,
    parent: str | None = None,
    resume: str | None = None,
) -> AbstractContextManager[TrackedRun]:
    """Open a run for a `with` block, at once: MLflow catches up in the background.

    `kind` is a tag to filter by, such as `generation` or `fine-tune`. `parent` nests the run under
    another, and `resume` reopens one; both are ids. The run ends as FINISHED, as FAILED on an
    exception, or as KILLED on Ctrl-C or the death of this process.
    """
    nesting = {"mlflow.parentRunId": parent} if parent else {}
    run = TrackedRun(
        "start",
        experiment=experiment_name(),
        name=name,
        tags=loggable({"misstep.kind": kind, **nesting, **(tags or {})}),
        resume=resume,
        folder=str(Path.cwd()),
        began=time.time_ns() // 1_000_000,
    )
    run.log_params(params or {})
    return _closing(run)


def amend_run(run_id: str) -> AbstractContextManager[TrackedRun]:
    """Add metrics or artifacts to an earlier run in a `with` block, leaving its status alone."""
    return _closing(TrackedRun("amend", run_id=run_id))


def find_run(reference: str) -> RunRecord:
    """The run with this id, else the newest of this name, else the one whose id begins so."""
    return RunRecord(**request("find", reference=reference))


def children(run_id: str) -> list[RunRecord]:
    """The runs nested under a run, newest first."""
    return [RunRecord(**record) for record in request("children", run_id=run_id)]


def download(run_id: str, artifact: str, into: Path) -> Path | None:
    """Copy a run's artifact, a file or a folder, under `into`. None if the run has no such."""
    path = request("download", run_id=run_id, artifact=artifact, into=str(into.absolute()))
    return Path(path) if path else None


def tidy() -> str:
    """Mark as killed the runs whose process has died. Returns the experiment's id."""
    return str(request("tidy", experiment=experiment_name()))


def runs_page() -> str:
    """Tidy, and return the path in MLflow's UI that shows the runs with their scores."""
    return str(request("runs_page", experiment=experiment_name()))
