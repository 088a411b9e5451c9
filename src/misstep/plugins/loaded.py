"""What `load_llm` returns: any chat model, with its spec and the reply cache."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import RunnableConfig
from pydantic import Field, SecretStr

from misstep.core.errors import FatalError, MisstepError, ModelError
from misstep.core.llm import Request, ask
from misstep.core.records import Call
from misstep.core.secrets import first_line, redact
from misstep.plugins.base import Model
from misstep.plugins.cache import cached

# The wrapper's call is the one that is traced. A second would count the tokens twice.
_UNTRACED: RunnableConfig = {"callbacks": []}
_DECODING = ("temperature", "top_p", "max_tokens", "seed", "reasoning_effort")


class Loaded(Model):
    """Passes requests to `inner` through the cache."""

    inner: BaseChatModel = Field(repr=False, exclude=True)
    model: str
    """The spec. LangChain's traces take the model's name from this field."""
    options: dict[str, Any] | None = Field(None, repr=False, exclude=True)
    """The factory's arguments, or None for a model that the user built."""
    caching: bool = True

    def reply(self, request: Request) -> Call:
        if self.caching and (identity := self._identity) is not None:
            return cached(identity, request, self._answer)
        return self._answer(request)

    def _answer(self, request: Request) -> Call:
        if isinstance(self.inner, Model):
            return self.inner.reply(request)
        try:
            return ask(self.inner, request, _UNTRACED)
        except MisstepError:
            raise
        except Exception as error:
            # Not chained: a server may quote the key, and tracebacks reach logs and traces.
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> MisstepError:
        """Another library's error as one of Misstep's, without the model's secrets."""
        secrets = [v.get_secret_value() for _, v in self.inner if isinstance(v, SecretStr)]
        said = f"{self.model} failed: {type(error).__name__}: {first_line(error, secrets)}."
        refused = getattr(error, "status_code", None) in (401, 403)
        return FatalError(f"{said} Check its API key.") if refused else ModelError(said)

    def settings(self) -> dict[str, Any]:
        if isinstance(self.inner, Model):
            own = self.inner.settings()
        else:
            values = {name: getattr(self.inner, name, None) for name in _DECODING}
            own = {name: v for name, v in values.items() if isinstance(v, str | int | float)}
            own |= redact(self.options or {})
        return {"spec": self.model, **own}

    def identity(self) -> dict[str, Any] | None:
        return self._identity

    @cached_property
    def _identity(self) -> dict[str, Any] | None:
        kind = type(self.inner)
        if isinstance(self.inner, Model):
            own = self.inner.identity()
            # A model with nothing to tell it from its kin is told apart by how it was asked for.
            own = {"spec": self.model, **(self.options or {})} if own == {} else own
        else:
            own = _foreign_identity(self.inner)
        return None if own is None else {"class": kind.__qualname__, **own}

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, *args: Any, **kwargs: Any
    ) -> ChatResult:
        if "request" in kwargs or isinstance(self.inner, Model):
            return super()._generate(messages, stop, *args, **kwargs)
        # A direct call may hold images, tools or provider arguments that a Request cannot.
        message = self.inner.invoke(messages, _UNTRACED, stop=stop, **kwargs)
        return ChatResult(generations=[ChatGeneration(message=message)])

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Any:
        return self.inner.bind_tools(tools, **kwargs)

    def with_structured_output(self, schema: Any, **kwargs: Any) -> Any:
        return self.inner.with_structured_output(schema, **kwargs)


def model_name(llm: object) -> str:
    """The name that a provider's chat model gives its weights, if any."""
    names = (getattr(llm, field, None) for field in ("model_name", "model", "model_id"))
    return next((name for name in names if isinstance(name, str)), "")


def _foreign_identity(llm: BaseChatModel) -> dict[str, Any] | None:
    """Every setting of another library's model, or None if they do not determine its replies.

    Two models must never share a cache entry, so one that names no weights, or that holds live
    objects such as a pipeline, is not cached.
    """
    if not model_name(llm):
        return None
    try:
        fields = llm.model_dump(
            mode="json", exclude=set(BaseChatModel.model_fields), warnings=False
        )
    except (ValueError, TypeError):
        return None
    # OpenAI's client reads its address from the environment, and then no field shows it.
    address = getattr(getattr(llm, "root_client", None), "base_url", "")
    return {"module": type(llm).__module__, "fields": fields, "address": str(address)}
