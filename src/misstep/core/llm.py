"""What a node asks of a model."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from misstep.core.records import Call, Record

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.runnables import RunnableConfig

# What OpenAI, Anthropic, Gemini, Ollama and Bedrock call a reply's end, and its being cut off.
_FINISH_FIELDS = ("finish_reason", "stop_reason", "done_reason", "stopReason")
_CUT_OFF = {"length", "max_tokens", "max_output_tokens"}


class Request(Record):
    """A prompt and how to decode its reply. The defaults are the paper's."""

    prompt: str
    max_tokens: int = 350
    temperature: float = 0.0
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

    @property
    def turns(self) -> list[tuple[str, str]]:
        """The whole conversation."""
        return [*self.history, ("user", self.prompt)]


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
        return list(pool.map(partial(ask, llm), requests))


def cut_at_stop(text: str, stops: Iterable[str]) -> str:
    """The text before the first stop string. Many models refuse or ignore `stop`."""
    # A reasoning model may quote a stop string while it plans its reply.
    start = text.find("</think>") if text.lstrip().startswith("<think>") else 0
    if start < 0:
        return text
    return text[: min((at for stop in stops if (at := text.find(stop, start)) >= 0), default=None)]


def to_call(request: Request, message: "AIMessage") -> Call:
    """The record of a reply, whichever provider's message holds it."""
    metadata = message.response_metadata
    reasons = {str(metadata.get(field)).lower() for field in _FINISH_FIELDS}
    cut_off = bool(reasons & _CUT_OFF) or metadata.get("status") == "incomplete"
    reply = cut_at_stop(message.text, request.stop)
    usage = message.usage_metadata
    return Call(
        prompt=request.prompt,
        reply=reply,
        finish_reason="length" if cut_off and reply == message.text else "stop",
        input_tokens=usage["input_tokens"] if usage else 0,
        output_tokens=usage["output_tokens"] if usage else 0,
        cached=metadata.get("cached") is True,
    )


def _ready_for(request: Request, llm: "BaseChatModel") -> "BaseChatModel":
    """A user's model keeps its settings, except those that would make every sample the same."""
    if not request.temperature:
        return llm
    fields = type(llm).model_fields
    changes: dict[str, Any] = {"cache": False} if "cache" in fields else {}
    if "temperature" in fields and getattr(llm, "temperature", None) == 0:
        changes["temperature"] = request.temperature
    if "seed" in fields and (seed := getattr(llm, "seed", None)) is not None:
        changes["seed"] = seed + request.sample
    # Only copy when it matters: a copy does not share the state that a model keeps in its fields.
    return llm.model_copy(update=changes) if len(changes) > 1 or _caches(llm) else llm


def _caches(llm: "BaseChatModel") -> bool:
    from langchain_core.globals import get_llm_cache

    cache = getattr(llm, "cache", False)
    return cache is not False and (cache is not None or get_llm_cache() is not None)
