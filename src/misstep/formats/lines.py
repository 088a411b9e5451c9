"""The JSON Lines form that questions and results share. Every other form is read into it."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pydantic import ValidationError

from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT, Distractor, Dropped, Question, Result

Line = dict[str, Any]

MAX_DEPTH = 20
"""The deepest nesting of lists and objects in a line or a cell."""
TOO_DEEP = f"lists and objects are nested past the limit of {MAX_DEPTH} levels"

PEOPLE = ("", "teacher", "reviewer")
"""The sources of the options that no graph wrote."""

GENERATED = ("llm", "mistake", "analogy", "near-miss", "guess")
"""How the sources of the built-in graphs' options start."""

_OPTION_LISTS = ("distractors", "runners_up", "reference")
_READING = ("task", "calculation")
_OF_RUNS = ("error", "runners_up", "dropped", "reference", "calls", "examples")


class Entry(NamedTuple):
    """One question of a file, not yet read."""

    place: str
    read: Callable[[], Line]
    """It raises `InputError` for a bad row."""
    cell_of: Callable[[str], str] = lambda text: ""
    """Names the cell that holds a text, if the file has cells."""


def to_line(result: Result, *, calls: bool = False) -> Line:
    """A result as one flat object. Prompts and replies are bulky, so `calls` asks for them."""
    left_out = {"question", *_READING} if calls else {"question", "calls", *_READING}
    return {
        **result.question.model_dump(mode="json", exclude=set(_READING)),
        "distractors": [],
        **result.model_dump(mode="json", exclude=left_out, exclude_defaults=True),
        **reading_of(result),
    }


def reading_of(result: Result) -> Line:
    """The engine's task and calculation, with the question's own as `given`; or those alone."""
    given, found = (
        {name: value for name in _READING if (value := getattr(record, name))}
        for record in (result.question, result)
    )
    return found | {"given": given} if found else given


def from_line(line: Line) -> Result:
    """The inverse of `to_line`. Only `stem` is needed; unknown fields are ignored."""
    if not isinstance(line.get("task"), dict):
        line = line | {"task": None}  # Other programs keep a label under this name.
    question, fields = _known(line, Question), _known(line, Result)
    if isinstance(given := line.get("given"), dict):
        question |= {"task": given.get("task"), "calculation": given.get("calculation", "")}
    else:
        fields |= {"task": None, "calculation": ""}
    if isinstance(topic := line.get("topics", line.get("topic")), str):
        question["topics"] = [topic] if topic else []
    fields["question"] = question
    if isinstance(note := fields.get("notes"), str):
        fields["notes"] = [note] if note else []
    for name in _OPTION_LISTS:
        if isinstance(options := fields.get(name), list):
            fields[name] = [
                _known(option, Distractor) if isinstance(option, dict) else {"text": option}
                for option in options
            ]
    if isinstance(dropped := fields.get("dropped"), list):
        # The review page keeps a rejected option whole, so that it can be restored.
        fields["dropped"] = [_known(d, Dropped) if isinstance(d, dict) else d for d in dropped]
    try:
        return Result.model_validate(fields)
    except ValidationError as error:
        raise InputError(cause_of(error)) from error


def _known(line: Line, record: type[Question | Distractor | Dropped | Result]) -> Line:
    return {name: line[name] for name in record.model_fields if line.get(name) is not None}


def options_of(line: Line) -> list[Line]:
    """A line's distractors, each made an object."""
    if not isinstance(options := line.get("distractors"), list):
        return []
    options[:] = [option if isinstance(option, dict) else {"text": option} for option in options]
    return options


def texts_of(line: Line) -> Iterator[tuple[Line, str]]:
    """Each text that a student will see, as the object that holds it and its name there."""
    options = line["choices"].options if hasattr(line.get("choices"), "options") else []
    for holder in (line, *options_of(line), *options):
        names = ("stem", "key", "explanation") if holder is line else ("text", "feedback")
        yield from ((holder, name) for name in names if isinstance(holder.get(name), str))


def is_from_a_run(line: Line) -> bool:
    """What a run wrote reads back exactly as it is."""
    return any(map(line.get, _OF_RUNS)) or any(
        str(option.get("source")).startswith(GENERATED) for option in options_of(line)
    )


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
