"""`openai:MODEL`: OpenAI, or any server that speaks its protocol."""

import os
import random
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cached_property
from threading import Lock
from time import monotonic, sleep
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from langchain_core.messages import convert_to_messages
from pydantic import Field, PrivateAttr, SecretStr

from misstep.core.errors import FatalError, InputError, ModelError
from misstep.core.llm import Request, to_call
from misstep.core.records import Call
from misstep.core.secrets import scrub
from misstep.plugins.base import Model
from misstep.plugins.failures import Failure, diagnose

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

OPENAI = "https://api.openai.com/v1"
REASONING_ROOM = (4_000, 16_000)
"""Tokens added to the limit, step by step, for a model whose reasoning leaves no reply."""
LONGEST_WAIT = 300
"""Seconds. A server that asks for more is out of quota, not busy."""
GIVE_UPS_IN_A_ROW = 5
"""After so many calls that ran out of retries, with no reply between, the server is down."""
_CONNECT_TIMEOUT = 10
_TRIES_TO_FIND_SERVER = 3
_building = Lock()


class OpenAIModel(Model):
    """`ChatOpenAI`, with the only retry loop, and a memory of what the server refuses."""

    model: str
    base_url: SecretStr
    api_key: SecretStr
    timeout: float
    retries: int
    backoff: float
    max_tokens: int | None = None
    reasoning_effort: str | None = None

    _refused: set[str] = PrivateAttr(default_factory=set)
    _room: int = 0
    _last_answer: float = 0.0
    _give_ups: int = 0

    def settings(self) -> dict[str, Any]:
        chosen = {"max_tokens": self.max_tokens, "reasoning_effort": self.reasoning_effort}
        return {"model": self.model, "base_url": self._address} | {
            name: value for name, value in chosen.items() if value is not None
        }

    def identity(self) -> dict[str, Any]:
        # A query may choose the deployment. Only a hash of the identity is ever stored.
        return self.settings() | {"query": urlsplit(self.base_url.get_secret_value()).query}

    def reply(self, request: Request) -> Call:
        spent = 0
        while True:
            room = self._room
            call, reasoned = self._call(request, room)
            spent += call.output_tokens
            starved = call.finish_reason == "length" and (reasoned or not call.reply.strip())
            more = next((step for step in REASONING_ROOM if step > room), None)
            if not starved or self.max_tokens or more is None:
                break
            self._room = max(self._room, more)
        if starved and not call.reply.strip():
            raise ModelError(
                f"{self.model} spent its {call.output_tokens} tokens without replying. "
                "Raise llm.max_tokens or lower llm.reasoning_effort."
            )
        return call.model_copy(update={"output_tokens": spent})

    def _call(self, request: Request, room: int) -> tuple[Call, bool]:
        """A reply, and whether reasoning took some of its tokens."""
        client, messages = self._client, convert_to_messages(request.turns)
        started = monotonic()
        failures = 0
        while True:
            arguments = self._arguments(request, room)
            try:
                # Not `invoke`: this call is already traced, and must not be streamed or cached.
                result = client._generate(messages, **arguments)
                message: Any = result.generations[0].message
            except Exception as error:
                failure = diagnose(error)
            else:
                self._last_answer, self._give_ups = monotonic(), 0
                message.response_metadata |= result.generations[0].generation_info or {}
                details = (message.usage_metadata or {}).get("output_token_details", {})
                thinking = message.text.lstrip().startswith("<think>")
                return to_call(request, message), thinking or bool(details.get("reasoning"))
            if refused := _refused_argument(failure, arguments):
                self._refused.add(refused)
                continue
            failures += 1
            sleep(self._wait_after(failure, failures, started))

    def _arguments(self, request: Request, room: int) -> dict[str, Any]:
        """Never `stop` or `n`: new models refuse them, and some servers ignore them."""
        limit = self.max_tokens or request.max_tokens + room
        arguments: dict[str, Any] = {}
        if "temperature" not in self._refused:
            arguments["temperature"] = request.temperature
        # OpenAI wants the new name. Ollama and others honour only the old, and ignore the new
        # in silence, so they get the old until they refuse it.
        if self._address == OPENAI or "max_tokens" in self._refused:
            arguments["max_completion_tokens"] = limit
        else:
            arguments["extra_body"] = {"max_tokens": limit}
        return arguments

    def _wait_after(self, failure: Failure, failures: int, started: float) -> float:
        """Seconds until the next try. Raises when another try cannot help."""
        said = f"{self._address} {self._scrub(failure.summary)}"
        if failure.advice:
            raise FatalError(f"{said} {failure.advice.format(model=self.model)}")
        if not failure.passing:
            raise ModelError(said)
        if (failure.retry_after or 0) > LONGEST_WAIT:
            raise FatalError(f"{said} It asks for a wait of {failure.retry_after:.0f} s.")
        # A server that has answered before may only be restarting, so it gets every retry.
        missing = failure.unreachable and not self._last_answer
        if failures > self.retries or (missing and failures >= _TRIES_TO_FIND_SERVER):
            self._give_ups += 1
            gone = failure.unreachable and self._last_answer < started
            if gone or self._give_ups >= GIVE_UPS_IN_A_ROW:
                raise FatalError(f"{said} Is the server running, and OPENAI_BASE_URL right?")
            raise ModelError(f"{said} Gave up after {failures} tries.")
        backoff = min(self.backoff * 2.0 ** (failures - 1), 30) * random.uniform(0.5, 1)
        return max(backoff, failure.retry_after or 0)

    @cached_property
    def _address(self) -> str:
        return scrub(self.base_url.get_secret_value()).rstrip("/")

    def _scrub(self, text: str) -> str:
        url = urlsplit(self.base_url.get_secret_value())
        secrets = [self.api_key.get_secret_value(), unquote(url.password or "")]
        secrets += [value for _, value in parse_qsl(url.query)]
        # OpenAI quotes a wrong key's first and last characters.
        text = re.sub(r"\bsk-[\w*-]+", "***", scrub(text, secrets))
        return " ".join(text.split())[:300].rstrip(".") + "."

    @property
    def _client(self) -> "ChatOpenAI":
        with _building:
            return self._built_client

    @cached_property
    def _built_client(self) -> "ChatOpenAI":
        if self._address == OPENAI and not self.api_key.get_secret_value():
            raise FatalError("Set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own.")
        from langchain_openai import ChatOpenAI

        url = urlsplit(self.base_url.get_secret_value())
        # The HTTP client logs its URLs, so a password goes in the header that it would become.
        login = unquote(url.netloc.rpartition("@")[0]).encode()
        headers = {"Authorization": f"Basic {b64encode(login).decode()}"} if login else {}
        return ChatOpenAI(
            model=self.model,
            base_url=self._address,
            default_headers=headers,
            default_query=dict(parse_qsl(url.query)),
            # Local servers need no key, but the client insists on one.
            api_key=self.api_key if self.api_key.get_secret_value() else SecretStr("unused"),
            timeout=(min(self.timeout, _CONNECT_TIMEOUT), self.timeout, self.timeout, self.timeout),
            max_retries=0,
            reasoning_effort=self.reasoning_effort,
        )

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Any:
        return self._client.bind_tools(tools, **kwargs)

    def with_structured_output(self, schema: Any, **kwargs: Any) -> Any:
        return self._client.with_structured_output(schema, **kwargs)


def _refused_argument(failure: Failure, arguments: dict[str, Any]) -> str | None:
    if failure.status not in (400, 422):
        return None
    said = f"{failure.argument} {failure.summary}".lower()
    if "temperature" in arguments and "temperature" in said:
        return "temperature"
    if "extra_body" in arguments and re.search(r"max_tokens.*max_completion_tokens", said):
        return "max_tokens"
    return None


def openai(
    model: str,
    *,
    base_url: str | None = None,
    api_key: str | None = None,
    timeout: Annotated[float, Field(gt=0)] = 120,
    retries: Annotated[int, Field(ge=0)] = 7,
    backoff: Annotated[float, Field(ge=0)] = 0.5,
    max_tokens: Annotated[int, Field(gt=0)] | None = None,
    reasoning_effort: str | None = None,
) -> OpenAIModel:
    """OpenAI or any compatible server, by OPENAI_BASE_URL and OPENAI_API_KEY."""
    env = os.environ
    # LangChain reads OPENAI_API_BASE. Ignoring it would send a private server's prompts to OpenAI.
    url = (base_url or env.get("OPENAI_BASE_URL") or env.get("OPENAI_API_BASE") or OPENAI).strip()
    key = (api_key or env.get("OPENAI_API_KEY", "")).strip()
    if not re.fullmatch(r"https?://([^\s/?#]*@)?([\w.-]+|\[[\w:.]+\])(:\d+)?([/?]\S*)?", url):
        raise InputError("OPENAI_BASE_URL must be a URL such as http://localhost:8000/v1.")
    if not (key.isascii() and key.isprintable()):
        raise InputError("OPENAI_API_KEY holds a character that no key has. Copy it again.")
    return OpenAIModel(
        model=model,
        base_url=SecretStr(url),
        api_key=SecretStr(key),
        timeout=timeout,
        retries=retries,
        backoff=backoff,
        max_tokens=max_tokens,
        reasoning_effort=reasoning_effort,
    )
