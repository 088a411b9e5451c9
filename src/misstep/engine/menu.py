"""The kinds of task that are worth showing a model for one question, in few tokens."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from misstep.engine.judging import Judge
from misstep.tasks.formula import FORMULAS
from misstep.tasks.predicates import PREDICATES
from misstep.tasks.schema import json_schema
from misstep.tasks.task import KINDS

GENERAL = (
    *("calculate", "story", "solve", "system", "substitute", "rewrite"),
    *("deduce", "model", "constraints", "rounded"),
)
"""The kinds that most questions come down to, whatever their words."""
OPEN = ("select", "follows")
"""Those for a question that may have several answers."""
FURTHER = 4
"""How many other kinds, and how many formulas, are chosen for their likeness to the stem."""

_MARKED = {"boolean": "bool", "integer": "int"}


def menu_for(judge: Judge) -> str:
    """A line for each kind: its fields, and what they mean."""
    entries, problem = _entries(len(KINDS)), judge.understanding.problem
    others = {name: entry for name, entry in entries.items() if name not in GENERAL + OPEN}
    half_read = [r.task.kind for r in judge.understanding.proposed if r.task.kind in others]
    further = list(dict.fromkeys([*half_read[:2], *_likest(others, problem.wording)]))[:FURTHER]
    general = GENERAL if judge.one_answer else GENERAL + OPEN
    lines = [entries[name] for name in (*general, *further) if name != "formula"]
    known = {name: f"{name} {formula.meaning}" for name, formula in FORMULAS.items()}
    if names := _likest(known, problem.wording)[:FURTHER]:
        listed = "; ".join(f"{name} = {FORMULAS[name].text}" for name in names)
        listed = re.sub(r"degrees\((\w)\)", r"\1°", listed)
        lines.append(f"{entries['formula']} Formulas: {listed}")
    return "\n".join(lines)


@lru_cache(maxsize=2)
def _entries(kinds: int) -> dict[str, str]:
    """By the number of `kinds`, since a user may add one."""
    entries = {}
    for name, schema in json_schema().items():
        records = {name: schema, **schema.get("$defs", {})}
        entries[name] = " ".join(_described(title, each) for title, each in records.items())
    said = (f"{name}: {test.words}" for name, test in PREDICATES.items() if "{}" in test.words)
    entries["select"] += f" With each {{}} an argument, the option is: {'; '.join(said)}."
    return entries


def _described(name: str, schema: Mapping[str, Any]) -> str:
    fields = (
        f"{field}{'?' * (field not in schema.get('required', ()))}: {_type(kind)}"
        for field, kind in schema["properties"].items()
    )
    about = " ".join(schema.get("description", "").replace("`", "").split())
    return f"{name}({', '.join(field.removesuffix(': text') for field in fields)}): {about}"


def _type(schema: Mapping[str, Any]) -> str:
    match schema:
        case {"enum": choices}:
            return "|".join(str(choice) for choice in choices if choice != "")
        case {"$ref": reference}:
            return str(reference).rpartition("/")[2]
        case {"anyOf": choices}:
            return "|".join(dict.fromkeys(_type(c) for c in choices if c.get("type") != "null"))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": item}:
            return f"[{_type(item)}, ...]"
        case {"additionalProperties": dict(value)}:
            return f"{{name: {_type(value)}}}"
        case {"type": "object"}:
            return "task"
    return _MARKED.get(schema.get("type", ""), "text")


def _likest(texts: Mapping[str, str], stem: str) -> list[str]:
    """The names of those that share rare words with the stem, likest first."""
    words = {name: _words(text) for name, text in texts.items()}
    counts, asked = Counter(word for each in words.values() for word in each), _words(stem)
    likeness = {
        name: sum(math.log(len(texts) / counts[word]) for word in sorted(each & asked))
        + 3 * len(_words(name) & asked)
        for name, each in words.items()
    }
    liked = (name for name in texts if likeness[name] > math.log(len(texts)))
    return sorted(liked, key=lambda name: -likeness[name])


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    """Cut short, so that a word matches its plural and its other endings."""
    return frozenset(word.removesuffix("s")[:6] for word in re.findall("[a-z]{4,}", text.lower()))
