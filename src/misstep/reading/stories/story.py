"""Read a word problem as its calculation, or decline where the model is unsure."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from misstep.maths import Answer, Num, convert, is_literal, unit_of
from misstep.reading.readers import Proposal, Reading, Trust, cued_search, reader, search, sure
from misstep.reading.stem import LARGEST, Stem, sole_expr, sole_unit
from misstep.reading.stories.features import Features
from misstep.reading.stories.model import Model, fitted
from misstep.reading.stories.quantities import MAX_LENGTH, MAX_NUMBERS, Telling
from misstep.reading.stories.writing import as_story, written
from misstep.tasks import Calculation, exact
from misstep.tasks.story import MONEY

BELIEVED = 0.4
"""The least chance of being the story's own calculation at which one explains the options."""
GUESSED = 0.05
CERTAIN = 0.97
"""The least chance at which a story of one step is answered with no key."""

_PROSE = re.compile(r"[a-z]{2,}")
_SYMBOLS = re.compile(r"(?<![a-z])[a-z] ?[+=<>^×÷] |[=<>] ?-?[\d./]*[a-z]\b|\(-?\d+, ?-?\d+\)|\^|√")
_ESTIMATES = r"estimat|approximately how|\babout how|roughly how"
_ASKS_MORE = (
    r"picture|\b(?:which|not|cannot|about|round\w*|nearest|least|most|greatest|m..imum|could|may|"
    r"might|says?|thinks?|below|zero|temperature|ratio|fraction|probability|ways|percent\w*)\b|"
    r"estimat|approx|expression|equation|calculation|(?<![a-z\d])-\d"
)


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


@reader
def one_step(stem: Stem) -> Iterator[Proposal]:
    """A story with two numbers, where the model has no doubt of what to do with them."""
    if "how m" not in stem.lower or len(stem.numbers) != 2 or stem.says(_ASKS_MORE):
        return
    if not (model := model_of(stem)) or len(mentions := model.features.mentions) != 2:
        return
    best = model.best(*model.single_steps())
    if not best or best[1] < CERTAIN or not all(isinstance(m.expr, Num) for m in mentions):
        return
    plan, units = best[0].plan, {mention.unit for mention in mentions}
    counted = zip(mentions, model.features.nouns, strict=True)
    unit = next((m.unit for m, noun in counted if noun == model.features.head(plan)), "")
    task = as_story(model.features, best[0], unit)
    is_whole = task.value and task.value % 1 == 0
    has_decimals = any(mention.value % 1 for mention in mentions)
    is_exact = is_whole or (has_decimals and not (plan[0] == "*" and plan[2]))
    # Two measures that are multiplied make a third, which is for the readers of formulae.
    is_plain = len(units) == 1 if plan[0] == "+" else "" in units or bool(units & MONEY)
    if task.value and task.value > 0 and is_exact and is_plain and "/" not in "".join(units):
        yield sure(task)


@cued_search
def estimated(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The calculation behind "about how many?". A refiner then rounds its numbers."""
    if stem.says(_ESTIMATES) and (value := _value(answer)) and (model := model_of(stem)):
        found, doubt = model.search(value, value / 3)
        near = [c for c in found if exact(written(c.plan, model.features.mentions)) != value]
        if (best := model.best(near, doubt)) and best[1] >= GUESSED:
            task = Calculation(written(best[0].plan, model.features.mentions), False, True)
            yield Reading(task, Trust.FITS if best[1] >= BELIEVED / 2 else Trust.GUESS)


@search
def story(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    if not (value := _value(answer)) or not (model := model_of(stem)):
        return
    expr = sole_expr(answer)
    unit, given = model.features.telling.currency, sole_unit(answer)
    if unit and _same_money(given, unit):
        value = convert(value, given, unit)
    else:
        unit = given if unit_of(given) else ""
    best = model.best(*model.search(value))
    is_rounded = stem.says(r"nearest|decimal places|\bround") or (unit in MONEY and value % 1)
    if is_rounded and isinstance(expr, Num) and (not best or best[1] < BELIEVED):
        best = model.best(*model.search(value, Fraction(1, 2 * 10**expr.places)))
    if best and best[1] >= GUESSED:
        trust = Trust.FITS if best[1] >= BELIEVED else Trust.GUESS
        yield Reading(as_story(model.features, best[0], unit), trust)


def _value(answer: Answer) -> Fraction | None:
    expr = sole_expr(answer)
    value = exact(expr) if expr and is_literal(expr) else None
    return value if value and value > 0 and max(value.as_integer_ratio()) <= LARGEST else None


def _same_money(a: str, b: str) -> bool:
    return {a, b} in ({"$", "¢"}, {"£", "p"}, {a})
