"""Finding the questions in a file of JSON Lines, whoever wrote it."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from misstep.core.errors import InputError
from misstep.formats.choices import Choices
from misstep.formats.columns import column_names
from misstep.formats.files import read_lines
from misstep.formats.lines import Entry, Line, is_from_a_run, parse_json, texts_of

# JSON reads the start of \beta, \frac, \right, \times and \neq as a control character. A tab or a
# line break can be meant, so it counts only before the rest of a command.
_SWALLOWED = re.compile(
    r"[\x08\f][a-z]+|\r[a-z]+"
    r"|\t(?:imes|ext[a-z]*(?=\{)|heta|herefore|riangle|frac|ilde|(?:anh?|au|o)(?![a-z]))"
    r"|\n(?:eq|otin|leq|geq|abla|mid|ewline|parallel)(?![a-z])"
    r"|\n(?:e(?= ?[-\d\\]| [a-z]\b)|(?:ot|eg)(?= ?[\\=]| [a-z]\b))"
)
_ESCAPES = {"\b": "b", "\f": "f", "\r": "r", "\t": "t", "\n": "n"}


def json_entries(path: Path) -> Iterator[Entry]:
    texts = read_lines(path)
    if re.match(r"\[\s*\{|[\[{]$", texts[0].strip()):
        raise InputError(f"{path} is one JSON document. Write one question's object on each line.")
    for number, text in enumerate(texts, 1):
        if text.strip():
            yield Entry(f"{path}, line {number}", partial(_line, text))


def _line(text: str) -> Line:
    given = parse_json(text)
    if not isinstance(given, dict):
        raise InputError('each line should be one object, such as {"stem": "2 + 3", "key": "5"}')
    line = _with_usual_names(given)
    if isinstance(given.get("task"), dict) or "given" in given:
        # A task's numbers are numbers, where a key's stay as typed.
        line |= {k: v for k, v in json.loads(text).items() if k in ("task", "given")}
    if isinstance(steps := line.get("calculation"), list):
        line["calculation"] = "; ".join(map(str, steps))
    if isinstance(line.get("key"), bool):
        line["key"] = str(line["key"])
    if not is_from_a_run(line):
        for holder, name in texts_of(line):
            if lost := _SWALLOWED.search(holder[name]):
                raise InputError(
                    f"the LaTeX command \\{_ESCAPES[lost[0][0]]}{lost[0][1:]} has lost its "
                    "backslash. Write each backslash twice"
                )
    return line


def _with_usual_names(given: Line) -> Line:
    """Fields take the names that columns do, and Misstep's own names come first."""
    names = column_names(tuple(given))
    named = dict(reversed(list(zip(names, given.values(), strict=True))))
    line = {name: named.get(name) for name in ("id", "stem", "key", "explanation", "topic")} | {
        field: value
        for (field, value), name in zip(given.items(), names, strict=True)
        if name != "stem" or field == "stem"
    }
    if line.get("distractors"):
        return line
    if wrong := [
        named[name]
        for name in sorted(named)
        if re.fullmatch(r"distractor\w?", name) and name != "distractors"
    ]:
        return line | {"distractors": list(filter(None, wrong))}
    fields = {name[-1]: named[name] for name in sorted(named) if re.fullmatch("option[^s]", name)}
    options = named.get("options")
    # Fields named a and b, or an object of options, may be a program's own settings.
    if isinstance(options, dict) and "text" not in options and max(map(len, [*options, ""])) > 1:
        options = None
    if not options and len(fields) > 1 and ("a" not in given or str(line["key"]).lower() in fields):
        options = fields
    if options:
        line["choices"] = choices_of(options, line["key"], "the answer")
    return line


def choices_of(options: Any, answer: object, where: str) -> Choices:
    """Options as a list of texts or of objects, or as an object from labels to texts."""
    first = ""
    if isinstance(options, dict) and isinstance(options.get("text"), list):
        options = options["text"]
    elif isinstance(options, dict):
        first, options = min(options, default=""), [options[label] for label in sorted(options)]
    if not isinstance(options, list) or len(options) > 26:
        raise InputError("options should be a list of at most 26")
    listed = [o if isinstance(o, dict) else {"text": "" if o is None else o} for o in options]
    if not all(isinstance(o.get("text"), str | bool) for o in listed) or isinstance(
        answer, list | dict
    ):
        raise InputError("each option, and the answer, should be one text")
    listed = [option | {"text": str(option["text"]).strip()} for option in listed]
    marked = [
        at
        for at, option in enumerate(listed)
        if any(option.get(flag) is True for flag in ("correct", "is_correct", "isCorrect"))
    ]
    if len(marked) > 1:
        raise InputError("more than one option is marked as correct")
    if marked and not answer:
        answer = chr(ord("A") + marked[0])
    return Choices(listed, str(answer or "").strip(), where, first)
