"""What `load_llm` returns: any chat model, with its spec and the reply cache."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import RunnableConfig, RunnableSerializable
from pydantic import Field, SecretStr

from misstep.core.errors import FatalError, MisstepError, ModelError
from misstep.core.llm import Request, ask
from misstep.core.records import Call
from misstep.core.secrets import first_line, names_a_secret, redact, scrub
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
        if self.caching and (identity := self.identity()) is not None:
            return cached(identity, request, self._answer)
        return self._answer(request)

    def _answer(self, request: Request) -> Call:
        if isinstance(self.inner, Model):
            return self.inner.reply(request)
        with self._masking():
            return ask(self.inner, request, _UNTRACED)

    @contextmanager
    def _masking(self) -> Iterator[None]:
        """Raise another library's error as one of Misstep's, without the model's secrets."""
        try:
            yield
        except MisstepError:
            raise
        except Exception as error:
            cause = first_line(error, _secrets(self.inner))
            said = f"{self.model} failed: {type(error).__name__}: {cause}."
            # Not chained: a server may quote the key, and tracebacks reach logs and traces.
            if getattr(error, "status_code", None) in (401, 403):
                raise FatalError(f"{said} Check its API key.") from None
            raise ModelError(said) from None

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
        with self._masking():
            message = self.inner.invoke(messages, _UNTRACED, stop=stop, **kwargs)
        return ChatResult(generations=[ChatGeneration(message=message)])

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Any:
        return self.inner.bind_tools(tools, **kwargs)

    def with_structured_output(self, schema: Any, **kwargs: Any) -> Any:
        return self.inner.with_structured_output(schema, **kwargs)


class Wrapped(Loaded):
    """A model inside `with_retry`, `with_fallbacks` or the like, which hide who answers."""

    inner: Any = Field(repr=False, exclude=True)
    caching: bool = False

    def settings(self) -> dict[str, Any]:
        return {"spec": self.model}

    def identity(self) -> None:
        return None


def as_loaded(llm: object, concurrency: int) -> Loaded:
    """Any chat model, or a LangChain wrapper around one, under the name of its class."""
    kind = type(llm).__name__
    if not isinstance(llm, BaseChatModel):
        return Wrapped(inner=llm, model=kind, concurrency=concurrency)
    name = ":".join(filter(None, [kind, scrub(_model_name(llm))]))
    return Loaded(inner=llm, model=name, concurrency=concurrency)


def _secrets(value: object, named_so: bool = False) -> Iterator[str]:
    """The keys and passwords among a model's settings, and those of every model that it wraps."""
    if isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, str) and named_so:
        yield value
    elif isinstance(value, RunnableSerializable):
        yield from _secrets(vars(value).copy(), named_so)  # Another thread may be adding to it.
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _secrets(item, named_so or names_a_secret(name))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _secrets(item, named_so)


def _model_name(llm: BaseChatModel) -> str:
    """The name that a provider's chat model gives its weights, if any."""
    names = (getattr(llm, field, None) for field in ("model_name", "model", "model_id"))
    return next((name for name in names if isinstance(name, str)), "")


def _foreign_identity(llm: BaseChatModel) -> dict[str, Any] | None:
    """Every setting of another library's model, or None if they do not determine its replies.

    Two models must never share a cache entry, so one that names no weights, or that holds live
    objects such as a pipeline, is not cached.
    """
    if not _model_name(llm):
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
