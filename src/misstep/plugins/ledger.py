"""Count every call of any LangChain model that is made while a question is answered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import LLMResult
from langchain_core.tracers.context import register_configure_hook

from misstep.core.llm import Request, to_call
from misstep.core.records import Call
from misstep.core.secrets import redact, scrub
from misstep.plugins.rules import Heard, Rules

SETTINGS = "misstep_settings"
"""Where a model from `load_llm` puts its settings, among the parameters of a call."""


class Withheld(BaseException):
    """A dry run can go no further without a real reply. No retry or fallback may catch this."""


class Ledger(BaseCallbackHandler):
    """`calls` in the order that they ended, and the settings of the `models` that were asked."""

    raise_error = True
    run_inline = True

    def __init__(self, rules: Rules | None) -> None:
        self.calls: list[Call] = []
        self.models: list[dict[str, Any]] = []
        self._begun: dict[UUID, tuple[Request, str]] = {}
        self._heard = rules.heard if rules else None

    @property
    def ignore_chain(self) -> bool:
        return True

    def on_chat_model_start(
        self, serialized: dict[str, Any], messages: list[list[BaseMessage]], **event: Any
    ) -> None:
        self.on_llm_start(serialized, [turn.text for turn in messages[0]], **event)

    def on_llm_start(self, serialized: dict[str, Any], prompts: list[str], **event: Any) -> None:
        if _uncounted.get():
            return
        *earlier, prompt = prompts or [""]
        parameters = event.get("invocation_params") or {}
        settings = parameters.get(SETTINGS) or _as_traced(serialized, event.get("metadata") or {})
        if SETTINGS not in parameters and self._heard is not None:
            self._heard.append(Heard(settings["spec"], Request(prompt=prompt)))
            raise Withheld
        if settings not in self.models:
            self.models.append(settings)
        request = Request(prompt=prompt, history=tuple(("", text) for text in earlier))
        self._begun[event["run_id"]] = request, settings["spec"]

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **_: Any) -> None:
        if (begun := self._begun.pop(run_id, None)) and any(response.generations):
            request, model = begun
            first = response.generations[0][0]
            message = getattr(first, "message", None)
            message = message if isinstance(message, AIMessage) else AIMessage(first.text)
            call = to_call(request, message)
            self.calls.append(call.model_copy(update={"model": model}))

    def completing(self, reported: Sequence[Call]) -> tuple[Call, ...]:
        """The calls that a graph's nodes reported, and then those that they left out."""
        unreported, calls = list(self.calls), []
        for call in reported:
            alike = [c for c in unreported if c.prompt == call.prompt or c.reply == call.reply]
            if alike:
                same = max(alike, key=lambda c: (c.prompt == call.prompt, c.reply == call.reply))
                unreported.remove(same)
                call = call.model_copy(update={"model": same.model})
            calls.append(call)
        return (*calls, *unreported)


def _as_traced(serialized: dict[str, Any], metadata: dict[str, Any]) -> dict[str, Any]:
    """The settings that LangChain reports for any model, which hold no key."""
    name = ":".join(filter(None, [serialized.get("name"), metadata.get("ls_model_name")]))
    decoding = {name: metadata.get(f"ls_{name}") for name in ("temperature", "max_tokens")}
    return {"spec": scrub(name), **redact(decoding)}


_ledger = ContextVar[Ledger | None]("misstep_ledger", default=None)
_uncounted = ContextVar("misstep_uncounted", default=False)
register_configure_hook(_ledger, inheritable=True)


@contextmanager
def counting(ledger: Ledger) -> Iterator[None]:
    """Enter the calls of the block in the ledger, beside any callbacks that they have."""
    token = _ledger.set(ledger)
    try:
        yield
    finally:
        _ledger.reset(token)


@contextmanager
def uncounted() -> Iterator[None]:
    """For the call that a wrapper makes, since the call to the wrapper has been counted."""
    token = _uncounted.set(True)
    try:
        yield
    finally:
        _uncounted.reset(token)
