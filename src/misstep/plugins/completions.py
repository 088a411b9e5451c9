"""OpenAI's chat completions: what to send, what came back, and what to change before asking again.

Nothing here knows how a body travels, so a server and a batch file are treated alike.
"""

import re
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage

from misstep.core.llm import Request, finished
from misstep.core.reasoning import shows_reasoning, visible
from misstep.core.records import Call
from misstep.plugins.failures import Failure, garbled, refusal

REASONING_ROOM = (4_000, 16_000)
"""Tokens added to the limit, step by step, for a model whose reasoning leaves no reply."""

_REFUSES = r"(support|deprecat|allow|permit|unknown|unrecogni[sz]ed|invalid|must|cannot|only)"
# A server may quote the prompt, and many a maths question is about temperatures.
_NO_TEMPERATURE = re.compile(rf"temperature\W.{{0,40}}{_REFUSES}|{_REFUSES}.{{0,40}}temperature")
_LIMIT_REACHED = re.compile(r"could not finish the message|output limit was reached")
_LIMIT_TOO_HIGH = re.compile(
    r"max_\w*tokens.{0,80}(too large|exceed|at most|less than|greater than|[<>])"
    r"|\d (in|for) the (completion|output)|\d output tokens"
)


class Attempt(NamedTuple):
    """How a request is changed to suit its server."""

    room: int = 0
    no_temperature: bool = False
    new_name: bool = False
    """The limit is sent as `max_completion_tokens`."""
    no_limit: bool = False
    """The server's own limit is lower than ours, so it is left to apply."""

    def joined(self, other: "Attempt") -> "Attempt":
        """With what a successful attempt shows to hold for every request."""
        return Attempt(
            max(self.room, 0 if other.no_limit else other.room),
            self.no_temperature or other.no_temperature,
            self.new_name or other.new_name,
        )


class Completion(NamedTuple):
    """A reply as the server gave it."""

    call: Call
    reasoned: bool


Outcome = Completion | Failure


def body_of(request: Request, attempt: Attempt, limit: int) -> dict[str, Any]:
    """Never `stop` or `n`: new models refuse them, and some servers ignore them."""
    body: dict[str, Any] = {"messages": [{"role": r, "content": t} for r, t in request.turns]}
    if not attempt.no_temperature:
        body["temperature"] = request.temperature
        # A model that refuses a temperature refuses this too.
        body |= {} if request.top_p is None else {"top_p": request.top_p}
    if not attempt.no_limit:
        body["max_completion_tokens" if attempt.new_name else "max_tokens"] = limit
    return body | request.extra


def read_completion(body: Any) -> Outcome:
    """The body of a response whose status was 200. The call's prompt is left blank."""
    try:
        if body.get("error"):
            return refusal(None, body)
        choice, usage = body["choices"][0], body.get("usage") or {}
        message = choice["message"]
        content = message.get("content") or ""
        read, written = usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or 0
        # Gemini's reasoning is paid for, and shows only in the total.
        hidden = max(0, (usage.get("total_tokens") or 0) - read - written)
        call = Call(
            prompt="",
            reply=content if isinstance(content, str) else AIMessage(content).text,
            finish_reason="refusal"
            if message.get("refusal")
            else choice.get("finish_reason") or "",
            input_tokens=read,
            output_tokens=written + hidden,
            tool_calls=tuple(
                (tool.get("id") or "", tool["function"]["name"], tool["function"]["arguments"])
                for tool in message.get("tool_calls") or ()
            ),
        )
        counted = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
        apart = message.get("reasoning_content") or message.get("reasoning")
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        return garbled(error)
    return Completion(call, bool(hidden or counted or apart) or shows_reasoning(call.reply))


def limit_reached(failure: Failure) -> bool:
    """OpenAI's way of saying that reasoning left no reply."""
    return failure.status == 400 and bool(_LIMIT_REACHED.search(failure.summary.lower()))


def after_refusal(attempt: Attempt, failure: Failure) -> Attempt | None:
    """The attempt without what the server objects to, if that is something that can go."""
    if failure.status not in (400, 422):
        return None
    said = failure.summary.lower()
    blames_temperature = failure.argument == "temperature" or _NO_TEMPERATURE.search(said)
    if blames_temperature and not attempt.no_temperature:
        return attempt._replace(no_temperature=True)
    if attempt.no_limit:
        return None
    if _LIMIT_TOO_HIGH.search(said) or (attempt.room and "context" in said):
        return attempt._replace(no_limit=True)
    if not attempt.new_name and re.search(r"max_tokens.*max_completion_tokens", said):
        return attempt._replace(new_name=True)
    return None


def with_more_room(
    attempt: Attempt, request: Request, completion: Completion, limit: int
) -> Attempt | None:
    """The attempt with a higher limit, if reasoning may have left too little for the reply."""
    raw, call = completion.call, finished(request, completion.call)
    more = next((step for step in REASONING_ROOM if step > attempt.room), None)
    if finished(Request(prompt=""), raw).finish_reason != "length" or attempt.no_limit or not more:
        return None
    usable = request.can_use(call)
    if usable and call.finish_reason == "stop":
        return None
    # A token is at least a character, so the rest of the limit went on something unseen.
    if completion.reasoned or len(raw.reply) < limit / 2:
        return attempt._replace(room=more)
    # Reasoning that the chat template opened has no tag yet, and looks like a long preamble.
    # A model that merely rambles is not indulged twice.
    begun = visible(raw.reply).lstrip("#*_` \n").startswith(request.opening[:5])
    return None if attempt.room or (usable and begun) else attempt._replace(room=more)
