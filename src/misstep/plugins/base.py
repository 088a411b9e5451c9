"""The base of the built-in models: a LangChain chat model made from one method."""

from abc import abstractmethod
from typing import Any, ClassVar

from langchain_core.caches import BaseCache
from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from misstep.core.llm import Request
from misstep.core.records import Call

_ROLES = {"human": "user", "ai": "assistant"}


class Model(BaseChatModel):
    """A chat model that sees the whole `Request`: its token limit, temperature and seed."""

    takes_requests: ClassVar[bool] = True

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
        if request is None:
            *history, (_, prompt) = ((_ROLES.get(m.type, m.type), m.text) for m in messages)
            request = Request(
                prompt=prompt, history=tuple(history), stop=tuple(stop or ()), **kwargs
            )
        call = self.reply(request)
        message = AIMessage(
            call.reply,
            response_metadata={"finish_reason": call.finish_reason, "cached": call.cached},
            usage_metadata={
                "input_tokens": call.input_tokens,
                "output_tokens": call.output_tokens,
                "total_tokens": call.input_tokens + call.output_tokens,
            },
        )
        return ChatResult(generations=[ChatGeneration(message=message)])
