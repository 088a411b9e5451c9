"""What a failed call to a model's server means."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from typing import Any

_NO_SUCH_MODEL = re.compile(
    r"model_not_found|(invalid|unknown) model|model\b.{0,200}(not found|not exist)|is pinned to"
    r"|not a valid model|model_decommissioned"
)
_BAD_KEY = re.compile(
    r"api[ _-]?key[ _](is )?(not valid|invalid|expired)|(invalid|incorrect)[ _](x-)?api[ _-]?key"
    r"|valid api key|could not resolve authentication"
)
_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|credits?|balance|funds)|credit balance|billing_hard_limit"
)
_ABOUT_THIS_PROMPT = re.compile(
    r"flagged|moderation|guardrail|content[ _](policy|filter|management)|request too large"
    r"|(exceeds?|longer than) the (available |model's |maximum )?context|maximum context length"
)
_PASSING = (408, 409, 425, 429, 498)


@dataclass(frozen=True)
class Failure:
    """`summary` completes a sentence about the server, and may quote a secret."""

    summary: str
    status: int | None = None
    argument: str | None = None
    """The one that the server blames."""
    passing: bool = True
    """The same call may succeed later."""
    unreachable: bool = False
    retry_after: float | None = None
    advice: str = ""
    """Set when no call can succeed until the user acts. It has slots for `advise`."""

    def advise(self, model: str) -> str:
        return self.advice.format(
            model=model, key="OPENAI_API_KEY", address="OPENAI_BASE_URL, which usually ends in /v1"
        )


def diagnose(error: Exception) -> Failure:
    """Classify whatever OpenAI's client raised."""
    import openai

    if isinstance(error, openai.APIStatusError):
        failure = refusal(error.status_code, error.body)
        return replace(failure, retry_after=_retry_after(error.response.headers))
    if isinstance(error, openai.APIConnectionError):
        # The client's transport is httpx or httpx2, whose errors share only their names.
        for cause in _causes(error):
            if type(cause).__name__ in ("ConnectError", "ConnectTimeout"):
                return Failure(f"cannot be reached: {cause}", unreachable=True)
        timed_out = isinstance(error, openai.APITimeoutError)
        return Failure("did not answer in time" if timed_out else "dropped the connection")
    if isinstance(error, openai.APIError | ValueError):
        return garbled(error)
    raise error


def garbled(error: Exception) -> Failure:
    return Failure(f"sent something that is not a reply: {type(error).__name__}: {error}")


def refusal(status: int | None, body: Any) -> Failure:
    """Classify an error's body. Where it came with no failing status, its code may be one."""
    body = body[0] if isinstance(body, list) and body else body  # Gemini's.
    body = body.get("error") or body if isinstance(body, dict) else body
    fields = body if isinstance(body, dict) else {}
    message = str(fields.get("message") or fields.get("detail") or body or "no reason given")
    if status is None and isinstance(code := fields.get("code"), int):
        status = code
    if status is None:
        return Failure(f"gave an error: {message}")
    said = f"{fields.get('code')} {fields.get('type')} {message}".lower()
    busy = status in _PASSING or (status >= 500 and status != 501)
    return Failure(
        f"answered {status}: {message}",
        status,
        fields.get("param"),
        passing=busy and not _ABOUT_THIS_PROMPT.search(said),
        advice=_advice(status, said),
    )


def advice_for(error: Exception) -> str:
    """What to do, if no call can get past this error of another library's model."""
    statuses = (getattr(e, name, None) for e in _causes(error) for name in ("status_code", "code"))
    status = next((status for status in statuses if isinstance(status, int)), 0)
    advice = _advice(status, str(error).lower())
    return advice.format(model="the model", key="its API key", address="its address")


def _advice(status: int, said: str) -> str:
    if status == 402 or _NO_CREDIT.search(said):
        return "The account is out of credit."
    if status >= 500 or _ABOUT_THIS_PROMPT.search(said):
        return ""
    if status in (401, 403) or _BAD_KEY.search(said):
        return "Check {key}, and that it may use {model}."
    if "v1/responses" in said:
        return "For OpenAI's Responses API, use langchain:openai:MODEL."
    if status in (404, 405) or (400 <= status < 429 and _NO_SUCH_MODEL.search(said)):
        return "Check the model's name, {model}, and {address}."
    return ""


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
