"""Writing results for a quiz platform, or as a page to review."""

from collections.abc import Iterable
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from misstep.core.errors import InputError, unknown
from misstep.core.records import Question, Result
from misstep.formats.files import StrPath, saving
from misstep.formats.moodle import gift, moodle_xml
from misstep.formats.qti import qti_package
from misstep.formats.quiz import quiz_items, quiz_rows
from misstep.formats.review import review_page
from misstep.formats.tables import write_table
from misstep.maths import is_picture

TARGETS = ("moodle", "gift", "qti", "csv", "html")


class Exported(NamedTuple):
    """How many questions were written, and what was left out or needs a look."""

    questions: int
    messages: list[str]


def export(results: Iterable[Result], path: StrPath, to: str, *, seed: int = 0) -> Exported:
    """Write the whole file or nothing. `seed` decides the order of each question's options."""
    if to not in TARGETS:
        raise unknown("format", to, TARGETS)
    path, results = Path(path), list(results)
    if to == "html":
        finished = _pieces(to, (result.question for result in results if not result.error))
        _save(review_page(results, title=path.stem).encode(), path, finished)
        return Exported(len(results), [])
    messages: list[str] = []
    items = quiz_items(results, seed, messages.append)
    if not items:
        raise InputError(" ".join(["No question has distractors to export.", *messages[:3]]))
    if any(len(item.options) > len(ascii_uppercase) for item in items):
        raise InputError(f"A quiz question is limited to {len(ascii_uppercase)} options.")
    if pictured := [
        question.id
        for question, options in items
        if any(map(is_picture, [question.stem, *(option.text for option in options)]))
    ]:
        messages.append(f"Add the pictures after importing, in questions {', '.join(pictured)}.")
    holds = _pieces(to, (item.question for item in items))
    if to == "csv":
        suffix = ".xlsx" if path.suffix.lower() == ".xlsx" else ".csv"
        write_table(quiz_rows(items), path, suffix, holds)
    elif to == "qti":
        _save(qti_package(items, title=path.stem), path, holds)
    else:
        _save(gift(items) if to == "gift" else moodle_xml(items), path, holds)
    return Exported(len(items), messages)


def _pieces(to: str, questions: Iterable[Question]) -> list[str]:
    return [f"{to} {question.id} {question.stem}" for question in questions]


def _save(content: bytes, path: Path, holds: list[str]) -> None:
    with saving(path, holds) as draft:
        draft.write_bytes(content)
