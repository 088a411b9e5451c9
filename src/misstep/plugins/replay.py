"""`replay:FILE`: replies recorded earlier, in place of a model."""

import json
from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from misstep.core.errors import InputError, ModelError
from misstep.core.llm import Request
from misstep.core.prompts import format_distractors
from misstep.core.records import Call, Distractor, ModelText
from misstep.plugins.base import Model


class _Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, protected_namespaces=())


class _Option(_Lenient):
    text: ModelText
    misconception: ModelText | None = None
    feedback: ModelText | None = None
    working: ModelText | None = None


class _Reply(_Lenient):
    prompt: str = ""
    reply: ModelText | None = None
    context: str = ""
    finish_reason: str = "stop"
    tool_calls: tuple[tuple[str, str, str], ...] = ()


class _Line(_Reply):
    """A result, a bank's question, or one raw reply."""

    id: str = ""
    calls: list[_Reply] = []
    distractors: list[_Option | ModelText] | None = None
    error: str | None = None

    def template(self) -> str:
        """The distractors in the paper's labelled lines."""
        options = (_Option(text=d) if isinstance(d, str) else d for d in self.distractors or ())
        found = [Distractor(**option.model_dump(exclude_none=True)) for option in options]
        workings = (
            f"Distractor{i} Working: {d.working}" for i, d in enumerate(found, 1) if d.working
        )
        return "\n".join([format_distractors(found), *workings])


class Replay(Model):
    """Answers with the reply recorded for the same prompt, or else for the same question."""

    path: str
    digest: str
    replies: dict[tuple[str, str], list[_Reply]] = Field(repr=False, exclude=True)
    """By question id and prompt, either of which may be blank. One for each sample."""

    def reply(self, request: Request) -> Call:
        question, prompt = request.question_id, request.prompt
        for key in ((question, prompt), ("", prompt), (question, "")):
            if recorded := self.replies.get(key):
                recorded = [r for r in recorded if r.context == request.context] or recorded
                found = recorded[request.sample % len(recorded)]
                return Call(
                    prompt=prompt,
                    reply=found.reply or "",
                    finish_reason=found.finish_reason,
                    tool_calls=found.tool_calls,
                )
        raise ModelError(f"{self.path} holds no reply for question {question!r}.")

    @property
    def takes_extras(self) -> bool:
        return True

    def settings(self) -> dict[str, Any]:
        return {"digest": self.digest}

    def identity(self) -> None:
        return None


def replay(file: str) -> Replay:
    """Replies recorded in a JSON Lines file: raw replies, distractors or a run's results."""
    try:
        content = Path(file).expanduser().read_bytes()
        text = content.decode("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read the replies in {file}: {error}") from None
    replies = defaultdict(list)
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw.strip():
            continue
        try:
            # Not Pydantic's parser, which refuses the half of an emoji that a cut can leave.
            line = _Line.model_validate(json.loads(raw))
        except ValidationError as error:
            problem = error.errors()[0]
            where = ", ".join([file, f"line {number}", *map(str, problem["loc"][:1])])
            raise InputError(f"{where}: {problem['msg']}.") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file}, line {number}: Invalid JSON: {error}.") from None
        for call in line.calls:
            # A node's plain `invoke` names no question, so its prompt alone must find the reply.
            for question in {line.id, ""} if call.prompt else {line.id}:
                replies[question, call.prompt].append(call)
        if line.reply is not None:
            replies[line.id, line.prompt].append(line)
        elif line.id and line.distractors is not None and not line.error:
            replies[line.id, ""].append(_Reply(reply=line.template()))
    if not replies:
        raise InputError(
            f'{file} holds no replies. Each line needs an "id" with "distractors" or a "reply".'
        )
    return Replay(path=file, digest=sha256(content).hexdigest()[:32], replies=replies)
