"""What each kind of sheet means by a row: a teacher's, Eedi's, MMLU's and the paper's."""

import ast
import json
import re
from collections.abc import Sequence
from typing import Any

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.formats.cells import Rows
from misstep.formats.choices import Choices
from misstep.formats.columns import Row
from misstep.formats.damage import converted
from misstep.formats.edits import DETAILS, checksum, is_unchanged, without_stale_details
from misstep.formats.json_entries import choices_of
from misstep.formats.lines import PEOPLE, Line, parse_json, plain, reading_of

_FIELDS = (*DETAILS, "proof", "letter", "count")
# A list of options: the heading of its texts, and what stands before the headings of its details.
_LISTS = {
    "distractors": ("distractor", ""),
    "runners_up": ("runnerup", "runnerup"),
    "reference": ("reference", "reference"),
}


def teacher(row: Row) -> Line:
    """A teacher's own sheet, or one that `result_rows` wrote."""
    if row["distractors"]:
        raise InputError("give each distractor its own column: distractor1, distractor2 and so on")
    line: Line = {name: row[name] for name in ("id", "explanation", "calculation")}
    line |= {"stem": row.maths("stem"), "key": _key(row)}
    line |= {name: _json_object(row, name) for name in ("task", "given")}
    line["topics"] = [t for n in row.columns.numbers("topic") if (t := row[f"topic{n}"])]
    for name, (heading, prefix) in _LISTS.items():
        line[name] = [
            _option(row, text, prefix, n)
            for n in row.columns.numbers(heading)
            # A plain "Reference" column is a teacher's note of a textbook's page.
            if (n or not prefix) and (text := _option_text(row, heading, n))
        ]
    line["notes"] = row["attention"].splitlines()
    line["error"] = row["runerror"] or None
    return line


def _json_object(row: Row, name: str) -> Line | None:
    """A column of that name may hold anything else, such as a worksheet's label."""
    if not row.raw(name).startswith('{"') and row.raw(name) != "{}":
        return None
    try:
        parse_json(row[name])
    except InputError as error:
        raise InputError(f"{row.where(name)} is {error}") from error
    return dict(json.loads(row[name]))


def _key(row: Row) -> str:
    """A key that looks like a date or time is as it was run, if an untouched option does too."""
    try:
        return row.maths("key")
    except InputError:
        for number in row.columns.numbers("checksum"):
            text = row[f"distractor{number}"]
            if is_unchanged(text, row[f"checksum{number}"]) and converted(text, row["stem"]):
                return row["key"]
        raise


def _option_text(row: Row, heading: str, number: str) -> str:
    """An option that still matches its checksum is as a graph wrote it, however odd it looks."""
    text = row[heading + number]
    if heading != "distractor" or is_unchanged(text, row[f"checksum{number}"]):
        return text
    return row.maths(heading + number)


def _option(row: Row, text: str, prefix: str, number: str) -> Line:
    option: Line = {"text": text} | {d: row[prefix + d + number] or None for d in _FIELDS}
    written = row[f"{prefix}checksum{number}"]
    return without_stale_details(option, written) if written else option


def result_rows(results: Sequence[Result]) -> Rows:
    """Results in the teacher's layout, header first, without the columns that nothing fills."""
    columns = {
        "id": [r.question.id for r in results],
        "question": [r.question.stem for r in results],
        "answer": [r.question.key for r in results],
    }

    def add(heading: str, values: Sequence[object]) -> None:
        cells = ["" if value is None else str(value) for value in values]
        if any(cells):
            columns[heading] = cells

    def add_options(name: str) -> None:
        heading, prefix = _LISTS[name]
        lists = [getattr(result, name) for result in results]
        for n in range(max(map(len, lists), default=0)):
            for field in ("text", *_FIELDS):
                title = heading if field == "text" else f"{prefix}_{field}".lstrip("_")
                add(f"{title}{n + 1}", [getattr(o[n], field) if o[n:] else "" for o in lists])

    add_options("distractors")
    add("explanation", [r.question.explanation for r in results])
    topics = [r.question.topics for r in results]
    for n in range(max(map(len, topics), default=0)):
        add(f"topic{n + 1}" if n else "topic", ["".join(t[n : n + 1]) for t in topics])
    add("attention", ["\n".join(r.notes) for r in results])
    add("run_error", [r.error for r in results])
    add_options("runners_up")
    add_options("reference")
    readings = list(map(reading_of, results))
    add("calculation", [reading.get("calculation") for reading in readings])
    for name in ("task", "given"):
        add(name, [json.dumps(r[name], ensure_ascii=False) if name in r else "" for r in readings])
    for n in range(max((len(r.distractors) for r in results), default=0)):
        add(f"checksum{n + 1}", [_checksum_at(r, n) for r in results])
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def _checksum_at(result: Result, place: int) -> str:
    """Only for what a graph wrote or proved."""
    chosen = result.distractors[place : place + 1]
    return "".join(checksum(dict(d)) for d in chosen if d.source not in PEOPLE or d.proof)


def lettered(row: Row) -> Line:
    """Options under letters or numbers, and an answer that names one of them. MMLU is so."""
    names = row.columns.options
    options = [
        {"text": row.maths(f"option{name}")} | {d: row[d + name] or None for d in _FIELDS}
        for name in map(
            chr, range(ord("a" if names[0].isalpha() else names[0]), ord(names[-1]) + 1)
        )
    ]
    line = teacher(row)
    return line | {"choices": Choices(options, line["key"], row.where("key"), names[0])}


def listed(row: Row) -> Line:
    """All the options in one cell, as pandas saves a list."""
    line = teacher(row)
    if not row["options"]:
        return line
    if not row["options"].startswith("["):
        raise InputError(f"{row.where('options')} should be a column for each option: A, B, C, D")
    if re.search(r"'\s+'", row["options"]):  # NumPy's form, which Python would join into one.
        raise InputError(f"{row.where('options')} needs commas between its options")
    options = _literal(row, "options", list)
    return line | {"choices": choices_of(options, line["key"], row.where("key"))}


def eedi(row: Row, misconceptions: dict[str, str]) -> Line:
    line = lettered(row)
    line["topics"] = [topic for topic in (row["subjectname"], row["constructname"]) if topic]
    for letter, option in zip("abcdefgh", line["choices"].options, strict=False):
        # Kaggle's own file went through pandas, which writes the id 12 as 12.0.
        number = row[f"misconception{letter}id"].removesuffix(".0")
        option["misconception"] = misconceptions.get(number)
    return line


def paper(row: Row) -> Line:
    key = _literal(row, "correct_option", dict)
    constructs = _literal(row, "construct_info", dict)
    try:
        return {
            "id": row["id"],
            "stem": row["stem"],
            "key": key.get("option"),
            "explanation": key.get("explanation"),
            "topics": [topic for _, (_, topic) in sorted(constructs.items()) if topic],
            "distractors": list(map(_papers_option, _literal(row, "distractors", list))),
        }
    except InputError:
        raise
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(
            "construct_info should hold [id, name] pairs, and distractors a list of objects"
        ) from error


def _papers_option(option: Line) -> Line:
    share = option.get("proportion") or ""
    return {
        "text": option.get("option"),
        "feedback": option.get("explanation"),
        "misconception": option.get("misconception"),
        "share": share if share.strip("0.") else None,  # Its files give an unknown share as 0.
    }


def _literal(row: Row, heading: str, kind: type) -> Any:
    """A cell of JSON, or of Python as pandas saves it. Nothing in it is run."""
    if not (cell := row[heading.replace("_", "")]):
        return kind()
    try:
        value = parse_json(cell)
    except InputError:
        try:
            parsed = ast.literal_eval(cell)
        except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError) as error:
            raise InputError(f"{heading} is neither JSON nor a Python literal") from error
        value = plain(parsed)
    if not isinstance(value, kind):
        raise InputError(f"{heading} should hold {'a list' if kind is list else 'an object'}")
    return value
