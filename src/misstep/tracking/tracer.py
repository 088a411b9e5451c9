"""Record one question's way through a graph as plain spans.

MLflow's autologging patches LangChain for the whole process, costs far more, attaches traces to
whichever run is newest, and drops them when its queue is full.
"""

import time
from itertools import count
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage
from langchain_core.outputs import LLMResult

from misstep.core.records import Record
from misstep.core.secrets import scrub

Span = dict[str, Any]

# A node may pass on hundreds of candidates. The results file has what became of them.
_LONGEST_LIST = 10
_ROOT = 1


class Tracer(BaseCallbackHandler):
    """A LangChain callback for one question: a root span, with one for each node and model call."""

    def __init__(self, name: str, inputs: object, tags: dict[str, str]) -> None:
        self._ids = count(_ROOT)
        self._spans: dict[UUID | None, Span] = {}
        self._enclosing: dict[UUID | None, int] = {}
        self._start(None, None, name, "CHAIN", _plain(inputs))
        self._spans[None]["tags"] = tags

    def finish(self, outputs: object, error: str | None) -> list[Span]:
        """End the root span, and return them all."""
        self._end(None, _plain(outputs), error or "")
        return [span for span in list(self._spans.values()) if "end" in span]

    def on_chain_start(
        self,
        serialized: dict[str, Any],
        inputs: Any,
        *,
        run_id: UUID,
        parent_run_id: UUID | None = None,
        tags: list[str] | None = None,
        **kwargs: Any,
    ) -> None:
        if (
            any(tag.startswith("graph:step:") for tag in tags or ())
            and kwargs["name"] != "__start__"
        ):
            self._start(run_id, parent_run_id, kwargs["name"], "CHAIN", None)
        else:
            self._enclosing[run_id] = self._enclosing.get(parent_run_id, _ROOT)

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **kwargs: Any) -> None:
        if run_id in self._spans:
            if isinstance(outputs, dict):  # Calls have spans of their own.
                outputs = {name: value for name, value in outputs.items() if name != "calls"}
            self._end(run_id, _plain(outputs))

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        if run_id in self._spans:
            self._end(run_id, None, scrub(f"{type(error).__name__}: {error}"))

    def on_chat_model_start(
        self,
        serialized: dict[str, Any],
        messages: list[list[BaseMessage]],
        *,
        run_id: UUID,
        parent_run_id: UUID | None = None,
        metadata: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        roles = {"human": "user", "ai": "assistant"}
        turns = [{"role": roles.get(m.type, m.type), "content": m.text} for m in messages[0]]
        name = str((metadata or {}).get("ls_model_name") or "model")
        self._start(run_id, parent_run_id, name, "CHAT_MODEL", {"messages": turns})

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        if run_id not in self._spans:
            return
        message: Any = response.generations[0][0].message  # type: ignore[union-attr]
        span = self._spans[run_id]
        span["cached"] = message.response_metadata.get("cached") is True
        if usage := message.usage_metadata:
            counts = ("input_tokens", "output_tokens", "total_tokens")
            span["usage"] = {name: usage[name] for name in counts}
        reply = {"role": "assistant", "content": message.text}
        self._end(run_id, {"choices": [{"message": reply}]})

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        self.on_chain_error(error, run_id=run_id)

    def _start(
        self, run_id: UUID | None, parent: UUID | None, name: str, kind: str, inputs: object
    ) -> None:
        span: Span = {
            "id": next(self._ids),
            "parent": self._enclosing.get(parent, _ROOT) if run_id else None,
            "name": name,
            "start": time.time_ns(),
            "kind": kind,
            "inputs": inputs,
        }
        self._spans[run_id] = span
        self._enclosing[run_id] = span["id"]

    def _end(self, run_id: UUID | None, outputs: object, error: str = "") -> None:
        self._spans[run_id] |= {"outputs": outputs, "end": time.time_ns(), "error": error}


def paid_tokens(spans: list[Span]) -> int:
    """The tokens of the calls that were not cached, even if their question then failed."""
    return sum(s["usage"]["total_tokens"] for s in spans if "usage" in s and not s["cached"])


def _plain(value: object) -> object:
    """Records as JSON. Any other object gives only its type, since it might hold a secret."""
    if isinstance(value, Record):
        return value.model_dump(mode="json", exclude_defaults=True)
    if isinstance(value, dict):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        more = [f"and {len(value) - _LONGEST_LIST} more"] if len(value) > _LONGEST_LIST else []
        return [*map(_plain, value[:_LONGEST_LIST]), *more]
    return value if isinstance(value, str | int | float | None) else type(value).__name__
