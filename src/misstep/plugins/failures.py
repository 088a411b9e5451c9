"""What a failed call to an OpenAI-compatible server means."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

_NO_SUCH_MODEL = re.compile(
    r"model_not_found|(invalid|unknown) model|model\b.{0,200}(not found|not exist)|is pinned to"
)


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
    """Set when no call can succeed until the user acts."""


def diagnose(error: Exception) -> Failure:
    """Classify whatever the client raised."""
    import openai

    if isinstance(error, openai.APIStatusError):
        body = error.body if isinstance(error.body, dict) else {}
        message = str(body.get("message") or body.get("detail") or error.body or "no reason given")
        status = error.status_code
        return Failure(
            f"answered {status}: {message}",
            status,
            error.param,
            passing=status in (408, 409, 425, 429) or (status >= 500 and status != 501),
            retry_after=_retry_after(error.response.headers),
            advice=_advice(status, f"{error.code} {error.type} {message}".lower()),
        )
    if isinstance(error, openai.APIConnectionError):
        # The client's transport is httpx or httpx2, whose errors share only their names.
        for cause in _causes(error):
            if type(cause).__name__ in ("ConnectError", "ConnectTimeout"):
                return Failure(f"cannot be reached: {cause}", unreachable=True)
        timed_out = isinstance(error, openai.APITimeoutError)
        return Failure("did not answer in time" if timed_out else "dropped the connection")
    if isinstance(error, openai.APIError | ValueError | LookupError | TypeError | AttributeError):
        return Failure(f"sent something that is not a reply: {type(error).__name__}: {error}")
    raise error


def _advice(status: int, said: str) -> str:
    if status in (401, 403):
        return "Check OPENAI_API_KEY, and that it may use {model}."
    if status == 402 or "insufficient_quota" in said:
        return "The account is out of credit."
    if status in (404, 405) or (status < 429 and _NO_SUCH_MODEL.search(said)):
        return "Check the model's name, {model}, and OPENAI_BASE_URL, which usually ends in /v1."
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
