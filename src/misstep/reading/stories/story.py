"""Read a word problem as its calculation, or decline where the model is unsure."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from misstep.maths import Answer, Num, Quantity, convert, is_literal, unit_of
from misstep.reading.readers import Proposal, Reading, Trust, search
from misstep.reading.stem import LARGEST, Stem, sole_expr
from misstep.reading.stories.features import Features
from misstep.reading.stories.model import Model, fitted
from misstep.reading.stories.quantities import MAX_LENGTH, MAX_NUMBERS, Telling
from misstep.reading.stories.writing import as_story
from misstep.tasks import exact

BELIEVED = 0.4
"""The least chance of being the story's own calculation at which one explains the options."""
GUESSED = 0.05

_PROSE = re.compile(r"[a-z]{2,}")
_SYMBOLS = re.compile(r"\b[a-z] ?[+=<>^×÷] |[=<>] ?-?[\d./]*[a-z]\b|\(-?\d+, ?-?\d+\)|\^|√")


def is_story(stem: Stem) -> bool:
    """Whether it is prose with numbers in it, and no algebra."""
    if len(stem.lower) > MAX_LENGTH or len(_PROSE.findall(stem.lower)) < 8:
        return False
    return not _SYMBOLS.search(stem.lower) and 0 < len(stem.numbers) <= MAX_NUMBERS


@lru_cache(maxsize=16)
def model_of(stem: Stem) -> Model | None:
    if not is_story(stem) or len((telling := Telling(stem)).mentions) < 2:
        return None
    return Model(Features(telling), fitted())


@search
def story(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    expr = sole_expr(answer)
    value = exact(expr) if expr and is_literal(expr) else None
    if not value or value < 0 or max(value.as_integer_ratio()) > LARGEST:
        return
    if not (model := model_of(stem)):
        return
    unit, given = model.features.telling.currency, _unit(answer)
    if unit and _same_money(given, unit):
        value = convert(value, given, unit)
    else:
        unit = given if unit_of(given) else ""
    best = model.best(*model.search(value))
    if not best and isinstance(expr, Num) and (expr.places or stem.says("nearest")):
        best = model.best(*model.search(value, Fraction(1, 2 * 10**expr.places)))
    if best and best[1] >= GUESSED:
        trust = Trust.FITS if best[1] >= BELIEVED else Trust.GUESS
        yield Reading(as_story(model.features, best[0], unit), trust)


def _unit(answer: Answer) -> str:
    return answer.unit if isinstance(answer, Quantity) else ""


def _same_money(a: str, b: str) -> bool:
    return {a, b} in ({"$", "¢"}, {"£", "p"}, {a})
