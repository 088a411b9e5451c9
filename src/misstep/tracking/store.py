"""The worker's actions on an MLflow store. Only the worker imports this module."""

import platform
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path, PurePosixPath
from typing import Any

import psutil
from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import Run
from mlflow.exceptions import MlflowException
from mlflow.utils.git_utils import get_git_commit

from misstep.core.errors import InputError, MisstepError
from misstep.core.secrets import first_line, scrub
from misstep.core.storage import whole_file
from misstep.tracking.connection import TrackingError
from misstep.tracking.settings import SQLITE, database_of
from misstep.tracking.view import runs_page
from misstep.tracking.writer import Writer, save_view

_PACKAGES = (
    *("misstep", "langgraph", "langchain-core", "langchain-openai", "openai", "mlflow"),
    *("qdrant-client", "sentence-transformers", "transformers", "peft", "torch"),
)
_HOST, _PROCESS = "misstep.host", "misstep.process"


class Actions:
    """Each public method is an action that `Connection.send` can name."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[str, Writer]] = {}
        self._started: set[str] = set()

    def do(self, action: str, arguments: dict[str, Any]) -> Any:
        with _explained(arguments.get("uri", "")):
            return getattr(self, action)(**arguments)

    def start(
        self,
        handle: str,
        uri: str,
        experiment: str,
        name: str,
        tags: dict[str, str],
        resume: str | None,
        folder: str,
        began: int,
    ) -> str:
        client = _client(uri)
        experiment_id = self.tidy(uri, experiment)
        tags |= {_HOST: platform.node(), _PROCESS: _identity(psutil.Process())}
        if resume:
            writer = Writer(client, client.get_run(resume))
            writer.set_tags(tags)
            client.update_run(resume, status="RUNNING")
        else:
            if commit := get_git_commit(folder):
                tags["mlflow.source.git.commit"] = commit
            tags |= {"mlflow.source.name": "misstep", **_versions()}
            writer = Writer(client, client.create_run(experiment_id, began, tags, name))
        self._open[handle] = uri, writer
        self._started.add(handle)
        return writer.id

    def amend(self, handle: str, uri: str, run_id: str) -> str:
        client = _client(uri)
        self._open[handle] = uri, Writer(client, client.get_run(run_id))
        return run_id

    def write(self, handle: str, method: str, **arguments: Any) -> bool:
        """Whether the run's writes have all succeeded."""
        _, writer = self._open[handle]
        writer.attempt(method, **arguments)
        return writer.error is None

    def close(self, handle: str, status: str) -> str:
        """Why some traces were lost, if any were. That alone does not fail a run."""
        uri, writer = self._open.pop(handle)
        writer.attempt("flush_traces")
        with _explained(uri):
            if handle in self._started:
                self._started.remove(handle)
                # After a kill, a resumed run may have a new owner before this one gets here.
                if writer.client.get_run(writer.id).data.tags[_PROCESS] == _identity(
                    psutil.Process()
                ):
                    writer.client.set_terminated(writer.id, "FAILED" if writer.error else status)
            if writer.error:
                raise writer.error
        return _reason(writer.trace_error) if writer.trace_error else ""

    def abandon(self) -> None:
        """The parent has gone without closing its runs."""
        for handle in list(self._open):
            with suppress(TrackingError):
                self.close(handle, "KILLED")

    def tidy(self, uri: str, experiment: str) -> str:
        """Close the runs whose worker died too, as in a power cut. Returns the experiment's id."""
        client = _client(uri)
        experiment_id = _experiment(client, uri, experiment)
        here = f"attributes.status = 'RUNNING' AND tags.`{_HOST}` = '{platform.node()}'"
        for run in client.search_runs([experiment_id], here):
            if not _is_alive(run.data.tags[_PROCESS]):
                client.set_terminated(run.info.run_id, "KILLED")
        return experiment_id

    def runs_page(self, uri: str, experiment: str) -> str:
        experiment_id = self.tidy(uri, experiment)
        save_view(_client(uri), experiment_id)
        return runs_page(experiment_id)

    def find(self, uri: str, reference: str) -> dict[str, Any]:
        database = database_of(uri)
        matches = [] if database and not database.exists() else _matches(_client(uri), reference)
        if not matches:
            raise InputError(f"No run {reference!r} in {scrub(uri)}.")
        if len(matches) > 1:
            ids = ", ".join(run.info.run_id for run in matches[:5])
            raise InputError(f"{reference!r} begins several run ids: {ids}. Give more of it.")
        return _record(matches[0])

    def children(self, uri: str, run_id: str) -> list[dict[str, Any]]:
        client = _client(uri)
        experiment = client.get_run(run_id).info.experiment_id
        nested = client.search_runs([experiment], f"tags.`mlflow.parentRunId` = '{run_id}'")
        return [_record(run) for run in nested]

    def download(self, uri: str, run_id: str, artifact: str, into: str) -> str | None:
        client = _client(uri)
        folder = "/".join(PurePosixPath(artifact).parent.parts) or None
        if all(found.path != artifact for found in client.list_artifacts(run_id, folder)):
            return None
        Path(into).mkdir(parents=True, exist_ok=True)
        return client.download_artifacts(run_id, artifact, into)


@contextmanager
def _explained(uri: str) -> Iterator[None]:
    try:
        yield
    except MisstepError:
        raise
    except Exception as error:
        raise TrackingError(f"MLflow at {scrub(uri)} failed: {_reason(error)}.") from error


def _reason(error: BaseException) -> str:
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return first_line(error)


def _client(uri: str) -> MlflowClient:
    if database := database_of(uri):
        database.parent.mkdir(parents=True, exist_ok=True)
        # MLflow's migrations survive neither a second process nor a kill.
        with FileLock(f"{database}.lock"):
            if not database.exists():
                with whole_file(database) as draft:
                    MlflowClient(f"{SQLITE}{draft}")
    return MlflowClient(uri)


def _experiment(client: MlflowClient, uri: str, name: str) -> str:
    if not (experiment := client.get_experiment_by_name(name)):
        database = database_of(uri)
        artifacts = (database.parent / "artifacts").as_uri() if database else None
        # The kind makes the UI open on the table of runs.
        tags = {"mlflow.experimentKind": "custom_model_development"}
        try:
            return client.create_experiment(name, artifacts, tags)
        except MlflowException:
            if not (experiment := client.get_experiment_by_name(name)):  # Else we lost a race.
                raise
    return str(experiment.experiment_id)


def _matches(client: MlflowClient, reference: str) -> list[Run]:
    if re.fullmatch("[0-9a-f]{32}", reference):
        try:
            return [client.get_run(reference)]
        except MlflowException as error:
            if error.error_code != "RESOURCE_DOES_NOT_EXIST":
                raise
    experiments = [experiment.experiment_id for experiment in client.search_experiments()]
    prefixed: list[Run] = []
    page = None
    # Compared here, newest first, since MLflow's filter language cannot quote every name.
    while True:
        runs = client.search_runs(experiments, "tags.`misstep.kind` != ''", page_token=page)
        if named := [run for run in runs if run.info.run_name == reference]:
            return named[:1]
        prefixed += [run for run in runs if reference and run.info.run_id.startswith(reference)]
        if not (page := runs.token):
            return prefixed


def _record(run: Run) -> dict[str, Any]:
    record = {"id": run.info.run_id, "name": run.info.run_name, "status": run.info.status}
    return record | {"params": run.data.params, "metrics": run.data.metrics, "tags": run.data.tags}


def _identity(process: psutil.Process) -> str:
    """A process id alone may be reused."""
    return f"{process.pid}:{process.create_time():.0f}"


def _is_alive(identity: str) -> bool:
    try:
        process = psutil.Process(int(identity.partition(":")[0]))
        return _identity(process) == identity and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@cache
def _versions() -> dict[str, str]:
    versions = {"version.python": platform.python_version()}
    for package in _PACKAGES:
        with suppress(PackageNotFoundError):
            versions[f"version.{package}"] = version(package)
    return versions
