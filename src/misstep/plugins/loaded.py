"""What `load_llm` returns: any chat model, with its spec, under the rules of the run."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import RunnableConfig, RunnableSerializable
from pydantic import Field, SecretStr

from misstep.core.errors import FatalError, MisstepError, ModelError
from misstep.core.llm import Request, ask, finished
from misstep.core.records import Call
from misstep.core.secrets import first_line, names_a_secret, redact, scrub
from misstep.plugins.base import Model
from misstep.plugins.cache import cached
from misstep.plugins.failures import advice_for
from misstep.plugins.ledger import SETTINGS, Withheld, uncounted
from misstep.plugins.rules import Heard, Rules, rules_in_force
from misstep.plugins.structured import with_schema, with_tools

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
    rules: Any = Field(default_factory=Rules, repr=False, exclude=True)
    """Those in force when it was loaded, for a node's own threads, which inherit none."""

    def reply(self, request: Request) -> Call:
        rules = self._rules
        if rules.heard is not None:
            rules.heard.append(Heard(self.model, request))
            return Call(prompt=request.prompt, reply="", model=self.model)
        batch = rules.batch if self.takes_batches else None
        inner: Any = self.inner
        answer = partial(inner.reply_from, batch) if batch else self._answer
        if self.caching and rules.cache and (identity := self.identity()) is not None:
            keep_poor = getattr(inner, "repeats_itself", False)
            call = cached(identity, request, answer, keep_poor=keep_poor)
        else:
            call = answer(request)
        # A batch's reply was cached in an earlier round, but it is this run that paid for it.
        paid = batch and batch.claim(inner.batch_key(request))
        return call.model_copy(update={"model": self.model, "cached": call.cached and not paid})

    @property
    def _rules(self) -> Rules:
        rules: Rules = rules_in_force() or self.rules
        return rules

    @property
    def takes_extras(self) -> bool:
        return getattr(self.inner, "takes_extras", False)

    @property
    def takes_batches(self) -> bool:
        return hasattr(self.inner, "reply_from")

    def _answer(self, request: Request) -> Call:
        with uncounted():
            if isinstance(self.inner, Model):
                return finished(request, self.inner.reply(request))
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
            if advice := advice_for(error):
                raise FatalError(f"{said} {advice}") from None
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
        if (heard := self._rules.heard) is not None:
            heard.append(Heard(self.model, Request(prompt=messages[-1].text)))
            return ChatResult(generations=[ChatGeneration(message=AIMessage(""))])
        with uncounted(), self._masking():
            message = self.inner.invoke(messages, _UNTRACED, stop=stop, **kwargs)
        return ChatResult(generations=[ChatGeneration(message=message)])

    @property
    def _identifying_params(self) -> dict[str, Any]:
        """LangChain hands these to callbacks, which is how a ledger knows the model."""
        # A local model's settings take a download and torch, which a dry run does without.
        return {SETTINGS: self._settings if self._rules.heard is None else {"spec": self.model}}

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return self.settings()

    def batch(
        self, inputs: list[Any], config: Any = None, *, return_exceptions: bool = False, **more: Any
    ) -> list[Any]:
        """One failure does not cancel the other calls, which a batch file must hold too."""
        replies: list[Any] = super().batch(inputs, config, return_exceptions=True, **more)
        for reply in () if return_exceptions else replies:
            if isinstance(reply, Exception):
                raise reply
        return replies

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Any:
        if self.takes_extras:
            return with_tools(self, tools, **kwargs)
        return self if self.rules.heard is not None else self.inner.bind_tools(tools, **kwargs)

    def with_structured_output(self, schema: Any, **kwargs: Any) -> Any:
        if self.rules.heard is not None:
            return self | _withhold
        if not self.takes_extras:
            return self.inner.with_structured_output(schema, **kwargs)
        if kwargs.get("method") == "function_calling":
            return super().with_structured_output(schema, **kwargs)
        return with_schema(self, schema, **kwargs)


def _withhold(_: object) -> None:
    raise Withheld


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
