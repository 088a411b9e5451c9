"""Write traces in batches. This is the one place that goes past MLflow's public API.

`MlflowClient.start_trace` and its kin write each span by itself, at eight times the cost, and drop
traces when their queue is full. So spans are built here as those calls would build them, and a test
compares the two. If a release of MLflow moves these names, a run loses its traces and nothing else.
"""

import json
from typing import Any

from mlflow.entities import Span
from mlflow.tracing.client import TracingClient
from mlflow.tracing.constant import SpanAttributeKey as Key
from mlflow.tracing.constant import TraceTagKey
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.trace import SpanContext, Status, StatusCode


def log_traces(uri: str, experiment: str, traces: dict[str, list[dict[str, Any]]]) -> None:
    """`traces` holds each trace's spans, as `Tracer` records them, by its id."""
    spans = [_span(trace_id, span) for trace_id, trace in traces.items() for span in trace]
    TracingClient(uri).log_spans(experiment, spans)


def _span(trace_id: str, span: dict[str, Any]) -> Span:
    attributes = {
        Key.REQUEST_ID: trace_id,
        Key.SPAN_TYPE: span["kind"],
        Key.INPUTS: span["inputs"],
        Key.OUTPUTS: span["outputs"],
        Key.CHAT_USAGE: span.get("usage"),
    }
    if span["kind"] == "CHAT_MODEL":
        attributes |= {Key.MESSAGE_FORMAT: "openai", "cached": span.get("cached")}
    if span["parent"] is None:
        tags = {TraceTagKey.TRACE_NAME: span["name"], **span["tags"]}
        attributes |= {Key.TRACE_TAG_PREFIX + name: value for name, value in tags.items()}
    trace = int(trace_id.removeprefix("tr-"), 16)
    return Span(
        ReadableSpan(
            name=span["name"],
            context=SpanContext(trace, span["id"], is_remote=False),
            parent=SpanContext(trace, span["parent"], is_remote=False) if span["parent"] else None,
            start_time=span["start"],
            end_time=span["end"],
            attributes={
                name: json.dumps(value, ensure_ascii=False)
                for name, value in attributes.items()
                if value is not None
            },
            status=Status(StatusCode.ERROR, span["error"])
            if span["error"]
            else Status(StatusCode.OK),
            resource=Resource.get_empty(),
        )
    )
