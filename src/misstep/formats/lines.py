"""The JSON Lines form that questions and results share. Every other form is read into it."""

import json
from typing import Any

from pydantic import ValidationError

from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT, Distractor, Question, Result

Line = dict[str, Any]

MAX_DEPTH = 20
"""The deepest nesting of lists and objects in a line or a cell."""
TOO_DEEP = f"lists and objects are nested past the limit of {MAX_DEPTH} levels"

_OPTION_LISTS = ("distractors", "runners_up", "reference")


def to_line(result: Result, *, calls: bool = False) -> Line:
    """A result as one flat object. Prompts and replies are bulky, so `calls` asks for them."""
    left_out = {"question"} if calls else {"question", "calls"}
    return {
        **result.question.model_dump(mode="json"),
        "distractors": [],
        **result.model_dump(mode="json", exclude=left_out, exclude_defaults=True),
    }


def from_line(line: Line) -> Result:
    """The inverse of `to_line`. Only `stem` and `key` are needed; unknown fields are ignored."""
    question = _known(line, Question)
    if isinstance(topic := line.get("topics", line.get("topic")), str):
        question["topics"] = [topic] if topic else []
    fields = _known(line, Result) | {"question": question}
    if isinstance(note := fields.get("notes"), str):
        fields["notes"] = [note] if note else []
    for name in _OPTION_LISTS:
        if isinstance(options := fields.get(name), list):
            fields[name] = [
                _known(option, Distractor) if isinstance(option, dict) else {"text": option}
                for option in options
            ]
    try:
        return Result.model_validate(fields)
    except ValidationError as error:
        raise InputError(cause_of(error)) from error


def _known(line: Line, record: type[Question | Distractor | Result]) -> Line:
    return {name: line[name] for name in record.model_fields if line.get(name) is not None}


def cause_of(error: ValidationError) -> str:
    """The first thing wrong with a record, as a clause."""
    first = error.errors()[0]
    parts = (part for part in first["loc"] if part != "question")
    field = " ".join(str(part + 1) if isinstance(part, int) else part for part in parts)
    return {
        "missing": f"there is no {field}",
        "string_pattern_mismatch": f"the {field} is empty",
        "string_too_long": f"the {field} is over the limit of {MAX_TEXT:,} characters",
        "tuple_type": f"{field} should be a list",
    }.get(first["type"], f"{field}: {first['msg'].lower()}")


def parse_json(text: str) -> Any:
    """Numbers stay as typed: a key of 0.50 is not 0.5."""
    try:
        value = json.loads(text, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error
    except json.JSONDecodeError as error:
        hint = ". Write each backslash twice" if "escape" in error.msg else ""
        raise InputError(f"not JSON ({error.msg}, column {error.colno}){hint}") from error
    return plain(value)


def plain(value: Any, depth: int = 0) -> Any:
    """Parsed data with its numbers as text, checked for depth and for broken characters."""
    if depth > MAX_DEPTH:
        raise InputError(TOO_DEEP)
    if isinstance(value, dict):
        return {name: plain(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, depth + 1) for item in value]
    if value is None or isinstance(value, bool):
        return value
    try:
        return str(value).encode().decode()
    except UnicodeEncodeError as error:
        raise InputError("a \\u escape gives half of a character") from error
