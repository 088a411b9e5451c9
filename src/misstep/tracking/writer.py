"""Write one run's records through MLflow's client. Only the worker imports this module."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import mlflow
from mlflow import MlflowClient
from mlflow.entities import (
    AssessmentSource,
    Dataset,
    DatasetInput,
    InputTag,
    Metric,
    Param,
    Run,
    RunTag,
)
from mlflow.exceptions import MlflowException

from misstep.tracking import view

# Enough to share the cost of a transaction, and few enough that the last batch is quick.
_TRACE_BATCH = 25


class Writer:
    """`TrackedRun`'s methods, carried out."""

    def __init__(self, client: MlflowClient, run: Run) -> None:
        self.client = client
        self.id: str = run.info.run_id
        self.error: Exception | None = None
        self.trace_error: Exception | None = None
        self.gone = False
        self._experiment: str = run.info.experiment_id
        self._params = set(run.data.params)
        self._tables = json.loads(run.data.tags.get("mlflow.loggedArtifacts", "[]"))
        self._traces: dict[str, list[dict[str, Any]]] = {}
        self._feedback: dict[str, dict[str, Any]] = {}

    def attempt(self, method: str, **arguments: Any) -> None:
        """A write that the store refuses costs no other. A store that has gone is left alone."""
        traces = method in ("log_trace", "flush_traces")
        if self.gone or (traces and self.trace_error):
            return
        try:
            getattr(self, method)(**arguments)
        except Exception as error:
            try:
                self.client.get_run(self.id)
            except Exception:
                self.gone = True  # Each try at a dead server takes seconds.
            if traces and not self.gone:
                self.trace_error = error
            else:
                self.error = self.error or error

    def log_params(self, params: dict[str, str]) -> None:
        new = [Param(name, value) for name, value in params.items() if name not in self._params]
        self.client.log_batch(self.id, params=new, synchronous=True)
        self._params.update(params)

    def log_metrics(self, metrics: dict[str, float], step: int) -> None:
        now = time.time_ns() // 1_000_000
        batch = [Metric(name, value, now, step) for name, value in metrics.items()]
        self.client.log_batch(self.id, metrics=batch, synchronous=True)

    def set_tags(self, tags: dict[str, str]) -> None:
        batch = [RunTag(name, value) for name, value in tags.items()]
        self.client.log_batch(self.id, tags=batch, synchronous=True)

    def log_dataset(self, source: str, digest: str, context: str) -> None:
        dataset = Dataset(
            Path(source).name or context, digest, "local", json.dumps({"uri": source})
        )
        use = InputTag("mlflow.data.context", context)
        self.client.log_inputs(self.id, [DatasetInput(dataset, [use])])

    def link_to(self, run_id: str, relation: str) -> None:
        self.set_tags({f"misstep.{relation}": run_id})
        # The other run may be in another store, where no link can reach it.
        experiments = [experiment.experiment_id for experiment in self.client.search_experiments()]
        for other in self.client.search_runs(experiments, f"attributes.run_id = {run_id!r}"):
            page = f"#/experiments/{other.info.experiment_id}/runs/{run_id}"
            note = f"{relation.replace('_', ' ').capitalize()} [{run_id}]({page})"
            self.set_tags({"mlflow.note.content": note})

    def log_text(self, text: str, name: str) -> None:
        self.client.log_text(self.id, text, name)

    def log_table(self, rows: list[dict[str, Any]], name: str) -> None:
        """MLflow's own `log_table` appends, which would double the rows of a resumed run."""
        columns = list(dict.fromkeys(column for row in rows for column in row))
        data = [[row.get(column) for column in columns] for row in rows]
        self.log_text(json.dumps({"columns": columns, "data": data}, default=str), name)
        if (entry := {"path": name, "type": "table"}) not in self._tables:
            self._tables.append(entry)
            self.set_tags({"mlflow.loggedArtifacts": json.dumps(self._tables)})

    def log_files(self, path: str, folder: str | None) -> None:
        log = self.client.log_artifacts if Path(path).is_dir() else self.client.log_artifact
        log(self.id, path, folder)

    def show_metrics(self, names: list[str]) -> None:
        # On a shared server, a user may be free to add runs but not to change the experiment.
        with suppress(MlflowException):
            save_view(self.client, self._experiment, names)

    def log_trace(self, spans: list[dict[str, Any]], feedback: dict[str, Any] | None) -> None:
        if not spans:
            return
        trace_id = f"tr-{uuid4().hex}"
        self._traces[trace_id] = spans
        if feedback:
            self._feedback[trace_id] = feedback
        if len(self._traces) >= _TRACE_BATCH:
            self.flush_traces()

    def flush_traces(self) -> None:
        if not self._traces:
            return
        from misstep.tracking.spans import log_traces

        log_traces(self.client.tracking_uri, self._experiment, self._traces)
        self.client.link_traces_to_run(list(self._traces), self.id)
        mlflow.set_tracking_uri(self.client.tracking_uri)  # The client has no `log_feedback`.
        source = AssessmentSource("CODE", "misstep")
        for trace_id, feedback in self._feedback.items():
            mlflow.log_feedback(trace_id=trace_id, source=source, **feedback)
        self._traces.clear()
        self._feedback.clear()


def save_view(client: MlflowClient, experiment_id: str, metrics: Sequence[str] = ()) -> None:
    """Make the experiment's saved view, or add columns to it. A user's changes to it are kept."""
    saved = client.get_experiment(experiment_id).tags.get(view.TAG)
    if (wanted := view.with_metrics(saved, metrics)) != saved:
        client.set_experiment_tag(experiment_id, view.TAG, wanted)
