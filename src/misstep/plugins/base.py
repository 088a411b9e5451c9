"""The base of the built-in models: a LangChain chat model made from one method."""

from abc import abstractmethod
from typing import Any, ClassVar

from langchain_core.caches import BaseCache
from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.exceptions import OutputParserException
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.output_parsers.openai_tools import make_invalid_tool_call, parse_tool_call
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import ensure_config

from misstep.core.llm import OWN_CALL, Request
from misstep.core.records import Call

_ROLES = {"human": "user", "ai": "assistant"}


class Model(BaseChatModel):
    """A chat model that sees the whole `Request`: its token limit, temperature and seed."""

    takes_requests: ClassVar[bool] = True
    repeats_itself: ClassVar[bool] = False
    """The same request always gets the same reply, so even a poor one is worth caching."""

    cache: BaseCache | bool | None = False
    """LangChain's own cache stays off: Misstep's is keyed by more."""
    concurrency: int | None = None
    """How many questions at once keep the model busy, where the model knows."""

    @abstractmethod
    def reply(self, request: Request) -> Call:
        """Answer one request. Called from many threads at once."""

    def settings(self) -> dict[str, Any]:
        """What a run records about the model. It must hold no secret."""
        return {}

    def identity(self) -> dict[str, Any] | None:
        """Everything besides the request that affects a reply, or None to cache nothing."""
        return self.settings()

    @property
    def takes_extras(self) -> bool:
        """Whether it heeds `Request.extra`, and so can be given tools or a schema."""
        return False

    @property
    def _llm_type(self) -> str:
        return type(self).__name__

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        request: Request | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        call = self.reply(request or self._request(messages, stop, kwargs))
        return ChatResult(generations=[ChatGeneration(message=_message(call))])

    def _request(
        self, messages: list[BaseMessage], stop: list[str] | None, arguments: dict[str, Any]
    ) -> Request:
        """What a plain `invoke` asks for."""
        *history, (_, prompt) = ((_ROLES.get(m.type, m.type), m.text) for m in messages)
        fields = {"seed": ensure_config()["configurable"].get("seed", 0)} | arguments
        if self.takes_extras:
            extra = {name: fields.pop(name) for name in arguments.keys() - Request.model_fields}
            if not all(map(_only_text, messages)):
                extra["messages"] = convert_to_openai_messages(messages)
            fields["extra"] = fields.get("extra", {}) | extra
        return Request(prompt=prompt, history=tuple(history), stop=tuple(stop or ()), **fields)


def _only_text(message: BaseMessage) -> bool:
    uses_tools = message.type == "tool" or getattr(message, "tool_calls", None)
    return isinstance(message.content, str) and not uses_tools


def _message(call: Call) -> AIMessage:
    tools, unreadable = [], []
    for id_, name, arguments in call.tool_calls:
        raw = {"id": id_, "function": {"name": name, "arguments": arguments}}
        try:
            tools.append(parse_tool_call(raw))
        except OutputParserException as error:
            unreadable.append(make_invalid_tool_call(raw, str(error)))
    return AIMessage(
        call.reply,
        tool_calls=tools,
        invalid_tool_calls=unreadable,
        response_metadata={
            "finish_reason": call.finish_reason,
            "cached": call.cached,
            OWN_CALL: call.model_dump(exclude={"prompt", "reply"}, exclude_defaults=True),
        },
        usage_metadata={
            "input_tokens": call.input_tokens,
            "output_tokens": call.output_tokens,
            "total_tokens": call.input_tokens + call.output_tokens,
        },
    )
