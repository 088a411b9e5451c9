"""What a node asks of a model."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from misstep.core.reasoning import cut_at_stop, visible
from misstep.core.records import Call, Record
from misstep.core.replies import is_whole

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.runnables import RunnableConfig

# What OpenAI, Anthropic, Gemini, Ollama and Bedrock call a reply's end, and its being cut off.
_FINISH_FIELDS = ("finish_reason", "stop_reason", "done_reason", "stopReason")
_OUT_OF_TOKENS = {"length", "model_length", "max_tokens", "max_output_tokens", "incomplete"}
OWN_CALL = "misstep_call"
"""Where a message's `response_metadata` holds its `Call`, if a model of Misstep's wrote it."""

Temperature = Annotated[float, Field(ge=0, allow_inf_nan=False)] | None
TopP = Annotated[float, Field(gt=0, le=1)] | None


def sampling(temperature: float | None, top_p: float | None) -> dict[str, Any]:
    """Those of a graph's options that were set, as fields of a `Request`."""
    given = {"temperature": temperature, "top_p": top_p}
    return {name: value for name, value in given.items() if value is not None}


class Request(Record):
    """A prompt and how to decode its reply. The defaults are the paper's."""

    prompt: str
    max_tokens: int = 350
    temperature: float = 0.0
    top_p: float | None = None
    """Sample only from the likeliest tokens that together have this probability."""
    stop: tuple[str, ...] = ()
    sample: int = 0
    """Tells draws of one prompt apart, so that each has its own seed and cache entry."""
    seed: int = 0
    """The run's seed, which `ask` fills in."""
    continuation: bool = False
    """The prompt is few-shot text, which a local model may continue instead of answering."""
    opening: str = ""
    """Words that a local model's reply is made to start with, such as the template's first label.

    The reply includes them. Other models ignore them.
    """
    form: tuple[str, ...] = ()
    """The labels after `opening`. A local model is given each in turn, and writes one line."""
    history: tuple[tuple[str, str], ...] = ()
    """The turns before the prompt, each a role (`system`, `user`, `assistant`) and its text."""
    question_id: str = ""
    """For `replay:`; other models ignore it."""
    extra: dict[str, Any] = Field(default_factory=dict)
    """For `openai:`, further fields of the request's body, such as `tools`."""
    parse: Callable[[Call], object] | None = Field(None, exclude=True, repr=False)
    """Reads the reply. One in which it finds nothing is not cached."""

    def can_use(self, call: Call) -> bool:
        """Whether the reply holds anything of what was asked for."""
        return bool(call.tool_calls or (self.parse(call) if self.parse else _said(call)))

    @property
    def context(self) -> str:
        """Tells apart the calls that have one prompt after different turns."""
        texts = [text for _, text in self.history]
        return sha256(json.dumps(texts).encode()).hexdigest()[:16] if texts else ""

    @property
    def turns(self) -> list[tuple[str, str]]:
        """The whole conversation."""
        return [*self.history, ("user", self.prompt)]


def _said(call: Call) -> str:
    return visible(call.reply).strip()


def ask(llm: "BaseChatModel", request: Request, config: "RunnableConfig | None" = None) -> Call:
    """Put one request to any LangChain chat model. Inside a node, `config` is the graph's."""
    from langchain_core.runnables import ensure_config

    if (seed := ensure_config(config)["configurable"].get("seed")) is not None:
        request = request.model_copy(update={"seed": seed})
    if getattr(llm, "takes_requests", False):
        return to_call(request, llm.invoke(request.turns, config, request=request))
    return to_call(request, _ready_for(request, llm).invoke(request.turns, config))


def ask_all(llm: "BaseChatModel", requests: Sequence[Request]) -> list[Call]:
    """Put the requests all at once, so that a local model decodes them as one batch."""
    from langchain_core.runnables.config import ContextThreadPoolExecutor

    with ContextThreadPoolExecutor(max(1, len(requests))) as pool:
        # Not `map`, whose first failure would cancel the rest and keep them out of a batch file.
        asked = [pool.submit(ask, llm, request) for request in requests]
    return [future.result() for future in asked]


def to_call(request: Request, message: "AIMessage") -> Call:
    """The record of a reply, whichever provider's message holds it."""
    metadata, usage = message.response_metadata, message.usage_metadata
    if OWN_CALL in metadata:
        call = Call(**metadata[OWN_CALL], prompt=request.prompt, reply=message.text)
    else:
        reasons = [metadata[field] for field in _FINISH_FIELDS if metadata.get(field)]
        if metadata.get("status") == "incomplete":
            reasons.append((metadata.get("incomplete_details") or {}).get("reason", "incomplete"))
        if message.additional_kwargs.get("refusal"):
            reasons.append("refusal")
        call = Call(
            prompt=request.prompt,
            reply=message.text,
            finish_reason=next((str(r) for r in reasons if not is_whole(str(r))), "stop"),
            input_tokens=usage["input_tokens"] if usage else 0,
            output_tokens=usage["output_tokens"] if usage else 0,
            model=str(metadata.get("model_name") or metadata.get("model") or ""),
            tool_calls=tuple(
                (tool["id"] or "", tool["name"], json.dumps(tool["args"], default=str))
                for tool in message.tool_calls
            ),
        )
    return finished(request, call.model_copy(update={"context": request.context}))


def finished(request: Request, call: Call) -> Call:
    """The call cut at its stop string, and with one word for each way that a reply can end."""
    reply, reason = cut_at_stop(call.reply, request.stop), call.finish_reason.lower()
    if is_whole(reason) or reply != call.reply:
        reason = "stop"
    reason = "length" if reason in _OUT_OF_TOKENS else reason
    return call.model_copy(update={"reply": reply, "finish_reason": reason})


def _ready_for(request: Request, llm: "BaseChatModel") -> "BaseChatModel":
    """A user's model keeps its settings, except those that would make every sample the same."""
    if not request.temperature:
        return llm
    fields = type(llm).model_fields
    changes: dict[str, Any] = {"cache": False} if "cache" in fields else {}
    if "temperature" in fields and not getattr(llm, "temperature", None):
        changes["temperature"] = request.temperature
    if "top_p" in fields and request.top_p is not None:
        changes["top_p"] = request.top_p
    if "seed" in fields and (seed := getattr(llm, "seed", None)) is not None:
        changes["seed"] = seed + request.sample
    # Only copy when it matters: a copy does not share the state that a model keeps in its fields.
    return llm.model_copy(update=changes) if len(changes) > 1 or _caches(llm) else llm


def _caches(llm: "BaseChatModel") -> bool:
    from langchain_core.globals import get_llm_cache

    cache = getattr(llm, "cache", False)
    return cache is not False and (cache is not None or get_llm_cache() is not None)
