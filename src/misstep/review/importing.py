"""Bring questions that were read into saved work, and keep what she has done to them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from uuid import uuid4

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.formats.lines import PEOPLE, Line, is_from_a_run, to_line
from misstep.formats.page_data import page_line
from misstep.formats.work import Entry, Work, difference

MAX_QUESTIONS = 2_000

Origin = dict[str, str]


def take_in(
    work: Work, results: Sequence[Result], said: list[str], source: str, follows: bool = False
) -> None:
    """Add the questions. If the work `follows` their file, take its order and its losses too."""
    origins = [_origin(result, follows) for result in results]
    known = _matched(work, origins, follows)
    if max(len(results), len(work.order) + known.count(None) * (not follows)) > MAX_QUESTIONS:
        raise InputError(f"A quiz is limited to {MAX_QUESTIONS:,} questions. Split it into parts.")
    keys = [key or uuid4().hex[:12] for key in known]
    is_written = any(is_from_a_run(to_line(result)) for result in results)
    entries: list[Entry] = []
    replaced = []
    for key, result, origin in zip(keys, results, origins, strict=True):
        before, line = work.origins.get(key, {}), work.lines.get(key, {})
        is_hers = key in work.touched
        # Other options from another run are no reason to set her changes aside.
        compared = "authored" if is_hers else "whole"
        if before.get(compared) != origin[compared]:
            fields = difference(line, _line(result, is_written))
            entries.append(_change(key, fields, f"Taken from {source}" * is_hers))
            replaced += [key] * is_hers
        elif line.get("gone"):
            entries.append(_change(key, {"gone": None, "removed": None}))

    named = {key: result.question.id for key, result in zip(keys, results, strict=True)}
    gone = [k for k in work.order if follows and k not in named and work.origins[k]["file"]]
    rest = {k: name for k, name in work.order.items() if k not in gone or k in work.touched}
    order = _with_ids(named, rest) if follows else _with_ids(rest, named)
    lost = [key for key in gone if key in work.touched and not work.lines[key].get("gone")]
    entries += [_change(key, {"gone": True, "removed": True}) for key in lost]

    if follows and not entries and list(order.items()) == list(work.order.items()):
        told = next(entry for entry in reversed(work.entries) if entry["kind"] == "read")
        if set(said) <= set(told["notices"]):
            return
    notices = list(said)
    if work.order:
        new = known.count(None)
        notices.append(f"New questions from {source}: {new}. Your changes to the rest are kept.")
    notices += [
        f"Question {order[key]} has changed in {source}, and is now as it is there. "
        "Undo on that question brings your version back."
        for key in replaced
    ]
    notices += [
        f"A question that you worked on is no longer in {source}. "
        f"It is kept at the end as question {order[key]}, and left out."
        for key in lost
    ]
    # Last, so that a write which is cut off changes no quiz's list of questions.
    read = {"order": list(order.items()), "origins": dict(zip(keys, origins, strict=True))}
    work.append(*entries, {"kind": "read", **read, "notices": notices})


def _change(key: str, fields: Line, did: str = "") -> Entry:
    return {"kind": "edit" if did else "base", "question": key, "set": fields, "did": did}


def _line(result: Result, is_written: bool) -> Line:
    line = page_line(result) if is_written else to_line(result) | {"pending": True}
    return {name: value for name, value in line.items() if name != "id"}


def _origin(result: Result, is_from_the_file: bool) -> Origin:
    """Digests by which to know the question again, whatever she makes of it."""
    line = {name: value for name, value in to_line(result).items() if name != "id"}
    stem, key = result.question.stem.split(), result.question.key.split()
    own = [d.text for d in (*result.distractors, *result.reference) if d.source in PEOPLE]
    parts = {
        "stem": stem,
        "asked": [stem, key],
        "authored": [stem, key, own] if is_from_a_run(line) else line,
        "whole": line,
    }
    digests = {n: sha256(json.dumps(part).encode()).hexdigest()[:12] for n, part in parts.items()}
    return digests | {"file": "yes" * is_from_the_file}


def _matched(work: Work, origins: list[Origin], follows: bool) -> list[str | None]:
    """Each question's key. In her one file, a stem whose answer has changed is the same row."""
    found: list[str | None] = [None] * len(origins)
    for by in ("whole", "asked", "stem") if follows else ("whole", "asked"):
        taken, free = set(found), defaultdict(list)
        for key in work.order:
            if key not in taken:
                free[work.origins[key][by]].append(key)
        for place, origin in enumerate(origins):
            if not found[place] and free[origin[by]]:
                found[place] = free[origin[by]].pop(0)
    return found


def _with_ids(first: dict[str, str], then: dict[str, str]) -> dict[str, str]:
    """The later questions keep their ids where those are free."""
    order, used = dict(first), set(first.values())
    for key, name in then.items():
        if key not in order:
            if name in used:
                name = next(str(n) for n in count(len(order) + 1) if str(n) not in used)
            order[key] = name
            used.add(name)
    return order
