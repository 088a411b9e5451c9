"""Replies that ignore the template. Each layout is rewritten as the template's labelled lines."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

_JSON_START = re.compile(r"^[ \t]{0,8}(?:```\w*\s*)?([\[{])", re.MULTILINE)
# JSON would read the start of \frac, \times and \neq as a control character.
_BACKSLASH = re.compile(
    r"""(\\(?:["\\/]|u[0-9a-fA-F]{4}|[bfrt](?![a-z])|n(?!(?:eq?|ot|otin|u|[lg]eq)\b)))|\\"""
)
_NUMBERED = re.compile(r"(?:distractor|error|feedback)[\s_]?\d+(?:[\s_]feedback)?", re.IGNORECASE)
_HOLDS_OPTIONS = re.compile(r"distractor|wrong|incorrect|option", re.IGNORECASE)
_COLUMNS = {
    "": ("distractor", "(?:wrong|incorrect) ?(?:answer|option)", "text|value", "answer|option"),
    " Feedback": ("(?:distractor )?feedback", "explanation|reason|rationale|why.*"),
    "Error": ("error|misconception|mistake",),
}
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_TABLE_RULE = re.compile(r"[\s|:]{0,8}-[\s|:-]*")
_ITEM = re.compile(r"(?:\*\*)?(?:\(?(\d{1,2}|[A-Ha-h])[.)]|[-*•])(?:\*\*)? +(?=\S)")
_LEAD = re.compile(r"\*\*(.{1,200}?):?\*\*[\s:–—-]*(.*)|(.{1,200}?)(?::| [-–—]) ([A-Z][a-z']* .*)")
_OF_WORKING = re.compile(r"\b(?:steps?|solution|solve|working|errors|mistakes)\b", re.IGNORECASE)


def load_json(text: str) -> Any:
    """The JSON that a reply holds, with its LaTeX intact. `ValueError` if it has none whole."""
    return _decoded(text, json.JSONDecoder(strict=False))


def _decoded(text: str, decoder: json.JSONDecoder) -> Any:
    start = _JSON_START.search(text)
    escaped = _BACKSLASH.sub(lambda m: m[1] or r"\\", text[start.start(1) :] if start else text)
    try:
        return decoder.raw_decode(escaped)[0]
    except RecursionError:
        raise ValueError("The JSON is nested too deeply.") from None


def from_json(text: str) -> str:
    """The labels as keys, or a list of options under a key or by itself."""
    try:
        # Numbers stay as written, so that 0.50 is not shortened.
        data = _decoded(text, json.JSONDecoder(parse_int=str, parse_float=str, strict=False))
    except ValueError:
        return ""
    if isinstance(data, dict):
        labelled = {name: value for name, value in data.items() if _NUMBERED.fullmatch(name)}
        if labelled and all(isinstance(value, str) for value in labelled.values()):
            return _whole("".join(f"{name}: {value}\n\n" for name, value in labelled.items()))
        lists = (v for k, v in data.items() if isinstance(v, list) and _HOLDS_OPTIONS.search(k))
        data = list(labelled.values()) or next(lists, [])
    if not isinstance(data, list):
        return ""
    return _whole(_labelled([row if isinstance(row, dict) else {"text": row} for row in data]))


def _whole(text: str) -> str:
    """Without the half of a character that a `\\u` escape can give."""
    return text.encode(errors="ignore").decode()


def from_table(text: str) -> str:
    """A Markdown table with a row for each option."""
    lines = [line.strip() for line in text.splitlines() if "|" in line]
    rule = next((i for i, line in enumerate(lines) if i and _TABLE_RULE.fullmatch(line)), None)
    if rule is None:
        return ""
    header, _, *rows = (
        [cell.strip().replace(r"\|", "|") for cell in _CELL_EDGE.split(line)]
        for line in lines[rule - 1 :]
    )
    # A row with other edges was cut off, or holds a bar that would shift its cells.
    return _labelled([dict(zip(header, r, strict=True)) for r in rows if len(r) == len(header)])


def _labelled(records: Sequence[Mapping[str, Any]]) -> str:
    rows = [
        {_heading(name): value for name, value in record.items() if isinstance(value, str)}
        for record in records
    ]
    lines = []
    for part, patterns in _COLUMNS.items():
        names = dict.fromkeys(name for row in rows for name in row)
        columns = [
            [row.get(name, "") for row in rows]
            for pattern in patterns
            for name in names
            if re.fullmatch(f"(?:{pattern})s?", name)
        ]
        for number, cell in enumerate(min(columns, key=_only_counts, default=[]), 1):
            label = f"Error{number}" if part == "Error" else f"Distractor{number}{part}"
            lines.append(f"{label}: {cell}\n\n")
    return "".join(lines)


def _heading(name: str) -> str:
    return " ".join(re.findall("[a-z]+", name.lower()))


def _only_counts(column: Sequence[str]) -> bool:
    """Whether a column numbers or letters the rows, as one headed "Distractor" often does."""
    return all(
        re.fullmatch(rf"\W*(?:[a-z]+ ?)?(?:{number}|{letter})\W*", cell, re.IGNORECASE)
        for number, (letter, cell) in enumerate(zip(ascii_uppercase, column, strict=False), 1)
    )


def from_list(text: str) -> str:
    """The last numbered, lettered or bulleted list, unless it is introduced as working."""
    lines = text.splitlines(keepends=True)
    items = {i: item for i, line in enumerate(lines) if (item := _ITEM.match(line))}
    # Bullets among numbered items are remarks on them.
    items = {i: item for i, item in items.items() if item[1]} or items
    first = max((i for i, item in items.items() if item[1] in ("1", "A", "a")), default=0)
    items = {i: item for i, item in items.items() if i >= first}
    introduction = "".join(lines[: min(items, default=0)]).strip().rpartition("\n")[2]
    if len(items) < 2 or (
        _OF_WORKING.search(introduction) and not _HOLDS_OPTIONS.search(introduction)
    ):
        return ""
    return "".join(_relabelled(lines, items))


def _relabelled(lines: list[str], items: Mapping[int, re.Match[str]]) -> Iterator[str]:
    number = 0
    for index, line in enumerate(lines):
        if index not in items:
            # A line under an item is a remark, or has a label of its own.
            yield f"\n{line}" if line.strip() else line
            continue
        number += 1
        rest = line[items[index].end() :]
        lead = _LEAD.match(rest)
        if lead and not re.fullmatch(r"(?i)feedback|(\w+ )?answer", lead[1] or lead[3]):
            rest = f"{lead[1] or lead[3]}\nFeedback: {lead[2] or lead[4] or ''}\n"
        yield f"Distractor{number}:\n{rest}"
