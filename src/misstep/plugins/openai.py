"""`openai:MODEL`: OpenAI, or any server that speaks its protocol."""

import logging
import os
import random
import re
from base64 import b64encode
from collections.abc import Callable
from functools import cached_property, partial
from threading import Lock
from time import monotonic, sleep
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import Field, SecretStr

from misstep.core.errors import FatalError, InputError, ModelError
from misstep.core.llm import Request, finished
from misstep.core.reasoning import visible
from misstep.core.records import Call
from misstep.core.secrets import scrub
from misstep.plugins.base import Model
from misstep.plugins.cache import request_key
from misstep.plugins.completions import (
    Attempt,
    Completion,
    Outcome,
    after_refusal,
    body_of,
    limit_reached,
    read_completion,
    with_more_room,
)
from misstep.plugins.failures import Failure, diagnose

if TYPE_CHECKING:
    from openai import OpenAI

    from misstep.plugins.batch import Batch, Key

OPENAI = "https://api.openai.com/v1"
LONGEST_WAIT = 300
"""Seconds. A server that asks for more is out of quota, not busy."""
GIVE_UPS_IN_A_ROW = 5
"""After so many calls that ran out of retries, with no reply between, the server is down."""
_CONNECT_TIMEOUT = 10
_TRIES_TO_FIND_SERVER = 3
_building, _learning = Lock(), Lock()

log = logging.getLogger("misstep")


class OpenAIModel(Model):
    """OpenAI's client, with the only retry loop, and a memory of what the server refuses."""

    model: str
    base_url: SecretStr
    api_key: SecretStr
    timeout: float
    retries: int
    backoff: float
    max_tokens: int | None = None
    reasoning_effort: str | None = None

    _learnt: Attempt = Attempt()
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

    @property
    def takes_extras(self) -> bool:
        return True

    def reply(self, request: Request) -> Call:
        return self._converse(request, self._learnt.joined(self._at_first), self._post)

    def reply_from(self, batch: "Batch", request: Request) -> Call:
        """As `reply`, with files in place of the server."""
        key = self.batch_key(request)
        first = batch.first_attempt(key, self._at_first)
        return self._converse(request, first, partial(batch.send, key))

    def batch_key(self, request: Request) -> "Key":
        """It leaves out the address, which plays no part in a batch."""
        own = {name: value for name, value in self.settings().items() if name != "base_url"}
        return request_key(own, Request(prompt=""))[:8], request_key(own, request)[:32]

    @property
    def _at_first(self) -> Attempt:
        # OpenAI wants the limit's new name. Ollama and others honour only the old, and ignore the
        # new in silence, so they get the old until they refuse it.
        return Attempt(new_name=self._address == OPENAI)

    def _converse(
        self, request: Request, attempt: Attempt, send: Callable[[Attempt, dict[str, Any]], Outcome]
    ) -> Call:
        """Change the request until the server takes it, and reasoning leaves room for a reply."""
        effort = {"reasoning_effort": self.reasoning_effort} if self.reasoning_effort else {}
        read = written = 0
        while True:
            limit = self.max_tokens or request.max_tokens + attempt.room
            outcome = send(
                attempt, {"model": self.model} | effort | body_of(request, attempt, limit)
            )
            if isinstance(outcome, Failure) and limit_reached(outcome):
                outcome = Completion(Call(prompt="", reply="", finish_reason="length"), True)
            if isinstance(outcome, Failure):
                if not (changed := after_refusal(attempt, outcome)):
                    raise ModelError(f"{self._address} {self._scrub(outcome.summary)}")
            else:
                read += outcome.call.input_tokens
                written += outcome.call.output_tokens
                changed = with_more_room(attempt, request, outcome, limit)
                if self.max_tokens or not changed:
                    break
            attempt = changed
        call = finished(request, outcome.call)
        if call.finish_reason == "length" and not visible(call.reply).strip():
            raise ModelError(
                f"{self.model} spent its tokens without replying. "
                "Raise llm.max_tokens or the server's context, or lower llm.reasoning_effort."
            )
        self._learn(attempt if outcome.reasoned else attempt._replace(room=0))
        ignored = ("temperature",) if attempt.no_temperature else ()
        costs = {"input_tokens": read, "output_tokens": written}
        return call.model_copy(update={"prompt": request.prompt, "ignored": ignored} | costs)

    def _learn(self, worked: Attempt) -> None:
        with _learning:
            if worked.no_temperature and not self._learnt.no_temperature:
                log.warning(f"{self.model} refuses a temperature, so it samples at its own.")
            self._learnt = self._learnt.joined(worked)

    def _post(self, _: Attempt, body: dict[str, Any]) -> Outcome:
        """A reply, or a refusal of this request. Passing faults are retried."""
        client, started = self._client, monotonic()
        failures = 0
        while True:
            try:
                answered = client.post("/chat/completions", body=body, cast_to=object)
            except Exception as error:
                outcome: Outcome = diagnose(error)
            else:
                outcome = read_completion(answered)
            if isinstance(outcome, Completion):
                self._last_answer, self._give_ups = monotonic(), 0
                return outcome
            if not (outcome.passing or outcome.advice):
                return outcome
            failures += 1
            sleep(self._wait_after(outcome, failures, started))

    def _wait_after(self, failure: Failure, failures: int, started: float) -> float:
        """Seconds until the next try. Raises when another try cannot help."""
        said = f"{self._address} {self._scrub(failure.summary)}"
        if failure.advice:
            raise FatalError(f"{said} {failure.advise(self.model)}")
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
    def _client(self) -> "OpenAI":
        with _building:
            return self._built_client

    @cached_property
    def _built_client(self) -> "OpenAI":
        if self._address == OPENAI and not self.api_key.get_secret_value():
            raise FatalError("Set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own.")
        from openai import OpenAI, Timeout

        url = urlsplit(self.base_url.get_secret_value())
        # The HTTP client logs its URLs, so a password goes in the header that it would become.
        login = unquote(url.netloc.rpartition("@")[0]).encode()
        headers = {"Authorization": f"Basic {b64encode(login).decode()}"} if login else {}
        return OpenAI(
            base_url=self._address,
            default_headers=headers,
            default_query=dict(parse_qsl(url.query)),
            # Local servers need no key, but the client insists on one.
            api_key=self.api_key.get_secret_value() or "unused",
            timeout=Timeout(self.timeout, connect=min(self.timeout, _CONNECT_TIMEOUT)),
            max_retries=0,
        )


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
