"""Whether a task from an untrusted reader is a reading of the stem, and not just of the answer."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from misstep.core.errors import InputError
from misstep.engine.problem import Problem
from misstep.engine.understanding import Understanding
from misstep.maths import plain, show
from misstep.reading.stem import is_percent
from misstep.tasks import Task, exact
from misstep.tasks.clause import letters_in
from misstep.tasks.express import Express
from misstep.tasks.model import Model
from misstep.tasks.schema import from_json, to_json

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_THOUSANDS = re.compile(r"(?<=\d)[, ](?=\d{3}\b)")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]")
_UNSTATED = (*range(13), 16, 24, 25, 36, 52, 180, 314, 365, 1760, 5280)
"""What a question may leave unsaid, give or take a power of ten: counts, coins, units and π."""


def is_grounded(task: Task, understanding: Understanding) -> bool:
    """Whether it is made of the stem's numbers, and needs one of them to reach the key."""
    problem, data = understanding.problem, to_json(task)
    text = json.dumps(data, ensure_ascii=False)
    used, given = set(_NUMBER.findall(text)), _givens(problem)
    if not set(map(_figures, used)) <= given | {_figures(str(n)) for n in _UNSTATED}:
        return False
    if not _translates(task, problem) and any(_restates(f, problem) for f in _texts(data)):
        return False
    is_in_letters = bool(letters_in(problem.answer) or not used)
    if not task.one_answer or (is_in_letters and not _NUMBER.search(problem.text)):
        return True
    needed = (n for n in used if _figures(n) in given and Fraction(n) != abs(problem.literal or 0))
    return any(not understanding.confirms(t) for n in needed for t in _with_another(n, text))


def uses_a_given(text: str, problem: Problem) -> bool:
    """Whether it has a number or a letter of the question's own maths."""
    letters = {t for piece in problem.maths for t in _tokens(show(piece.answer)) if t.isalpha()}
    numbers = set(map(_figures, _NUMBER.findall(text)))
    return bool(numbers & _givens(problem) or letters.intersection(_tokens(text)))


def _givens(problem: Problem) -> set[str]:
    """The figures of the stem's numbers, those in words too, and of its percentages' factors."""
    shares = (exact(number.expr) or 0 for number in problem.numbers if is_percent(number.expr))
    factors = (f"{float(1 + way * share):.8g}" for share in shares for way in (1, -1))
    written = " ; ".join([problem.text, *(show(n.expr) for n in problem.numbers), *factors])
    return set(map(_figures, _NUMBER.findall(f"{written} ; {_THOUSANDS.sub('', written)}")))


def _figures(number: str) -> str:
    """Without its power of ten, since 15% may be written 0.15, and £1.20 as 120."""
    return number.replace(".", "").strip("0")


def _tokens(text: str) -> list[str]:
    return sorted(_TOKEN.findall(text))


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
    elif isinstance(data, str):
        yield data


def _translates(task: Task, problem: Problem) -> bool:
    """Whether it puts into symbols what the stem has only in words, and so has to be the key."""
    is_worded = not any(letters_in(p.answer) and len(show(p.answer)) > 2 for p in problem.maths)
    return is_worded and isinstance(task, Model | Express) and bool(letters_in(problem.answer))


def _restates(field: str, problem: Problem) -> bool:
    """Whether it is the key, in any order, and the stem does not show it."""
    squeezed, stem = (re.sub(r"\s", "", text).lower() for text in (field, problem.text))
    is_maths = len(field) > 2 and not field.replace(" ", "").replace("_", "").isalpha()
    return (
        is_maths
        and _tokens(field) == _tokens(plain(problem.key))
        and not (squeezed in stem or any(show(piece.answer) == field for piece in problem.maths))
    )


def _with_another(number: str, text: str) -> Iterator[Task]:
    """The task with one of its numbers changed: by a little, and by a lot."""
    alone = re.compile(rf"(?<![\d.]){re.escape(number)}(?!\.?\d)")
    for other in (Decimal(number) + 1, 7 * Decimal(number) + 30):
        with suppress(InputError):
            yield from_json(json.loads(alone.sub(f"{other:f}", text)))
