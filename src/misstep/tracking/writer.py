"""Write one run's records through MLflow's client. Only the worker imports this module."""

import json
import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from mlflow import MlflowClient
from mlflow.entities import Dataset, DatasetInput, InputTag, Metric, Param, Run, RunTag, Span
from mlflow.tracing.client import TracingClient
from mlflow.tracing.utils import build_otel_context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.trace import Status, StatusCode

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
        self._traces: dict[str, list[Span]] = {}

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
        self.log_text(json.dumps({"columns": columns, "data": data}), name)
        if (entry := {"path": name, "type": "table"}) not in self._tables:
            self._tables.append(entry)
            self.set_tags({"mlflow.loggedArtifacts": json.dumps(self._tables)})

    def log_files(self, path: str, folder: str | None) -> None:
        log = self.client.log_artifacts if Path(path).is_dir() else self.client.log_artifact
        log(self.id, path, folder)

    def log_trace(self, spans: list[dict[str, Any]]) -> None:
        if not spans:
            return
        trace = uuid4()
        trace_id = f"tr-{trace.hex}"
        self._traces[trace_id] = [_span(trace.int, trace_id, span) for span in spans]
        if len(self._traces) >= _TRACE_BATCH:
            self.flush_traces()

    def flush_traces(self) -> None:
        if self._traces:
            spans = [span for trace in self._traces.values() for span in trace]
            TracingClient(self.client.tracking_uri).log_spans(self._experiment, spans)
            self.client.link_traces_to_run(list(self._traces), self.id)
            self._traces.clear()


def _span(trace: int, trace_id: str, span: dict[str, Any]) -> Span:
    attributes = {"mlflow.traceRequestId": trace_id, **span["attributes"]}
    return Span(
        ReadableSpan(
            name=span["name"],
            context=build_otel_context(trace, span["id"]),
            parent=build_otel_context(trace, span["parent"]) if span["parent"] else None,
            start_time=span["start"],
            end_time=span["end"],
            attributes={k: json.dumps(v, ensure_ascii=False) for k, v in attributes.items()},
            status=Status(StatusCode.ERROR, span["error"])
            if span["error"]
            else Status(StatusCode.OK),
            resource=Resource.get_empty(),
        )
    )
