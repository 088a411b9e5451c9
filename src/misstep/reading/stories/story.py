"""Read a word problem as its calculation, or decline where the model is unsure."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import product

from misstep.maths import (
    Answer,
    MathsError,
    Num,
    Quantity,
    Several,
    convert,
    decimal_places,
    is_literal,
    num,
    unit_of,
)
from misstep.reading.readers import Proposal, Reading, Trust, cued_search, reader, search, sure
from misstep.reading.stem import LARGEST, Stem, sole_expr, sole_unit
from misstep.reading.stories.features import Features
from misstep.reading.stories.model import Model, fitted
from misstep.reading.stories.plans import indices
from misstep.reading.stories.quantities import MAX_LENGTH, MAX_NUMBERS, Telling
from misstep.reading.stories.writing import as_story, written
from misstep.tasks import Calculation, exact
from misstep.tasks.calculation import is_tidy
from misstep.tasks.number_sentence import calculation_in, numbers_of
from misstep.tasks.story import MONEY, Story

BELIEVED = 0.35
"""The least chance of being the story's own calculation at which one explains the options."""
GUESSED = 0.05
OUTVOTED, PLAUSIBLE = 5, 0.3
"""How many times as likely as the key's calculation another must be to cast doubt on it, and its
least chance."""
SUSPECTED, CERTAIN = 0.8, 0.9
"""The least chances at which a calculation that was found with no key is not offered as a wrong
option, and is taken for the answer."""

_PROSE = re.compile(r"[a-z]{2,}")
_SYMBOLS = re.compile(r"(?<![a-z])[a-z] ?[+=<>^×÷] |[=<>] ?-?[\d./]*[a-z]\b|\(-?\d+, ?-?\d+\)|\^|√")
_ESTIMATES = r"estimat|approximately how|\babout how|roughly how"
_ASKS_FOR_AN_AMOUNT = (
    r"\bhow (?:m|far|long|tall|old|heavy|thick)|\b(?:what (?:is|was|will be)|find|calculate) the "
    r"(?:total|difference|cost|number of|amount|weight|mass|length of each)|what fraction|"
    r"\bwhich (?:\w+ ){0,3}(?:equation|expression|sentence|calculation)"
)
_ASKS_FOR_A_METHOD = r"\bwhich\b|expression|equation|calculation"
_TECHNICAL = r"(?:th|st|nd|rd) term|sequence|symmetr|\b(?:lcm|hcf)\b|median|scale factor"
_ASKS_MORE = (
    r"picture|\b(?:not|cannot|about|round\w*|nearest|least|most|greatest|m..imum|could|may|"
    r"might|says?|thinks?|below|zero|temperature|ratio|fraction|probability|ways|percent\w*)\b|"
    r"estimat|approx|(?<![a-z\d])-\d|area|perimeter|volume|angle|degree|average|\bmean|pattern|"
    r"sequence|interest|scale|digit|factor|multiple|remainder"
)


def is_story(stem: Stem) -> bool:
    """Whether it is prose with numbers in it, and no algebra."""
    fewest = 5 if any(number.unit in MONEY for number in stem.numbers) else 8
    if len(stem.lower) > MAX_LENGTH or len(_PROSE.findall(stem.lower)) < fewest:
        return False
    return not _SYMBOLS.search(stem.lower) and 0 < len(stem.numbers) <= MAX_NUMBERS


@lru_cache(maxsize=16)
def model_of(stem: Stem) -> Model | None:
    if not is_story(stem) or len((telling := Telling(stem)).mentions) < 2:
        return None
    return Model(Features(telling), fitted())


@lru_cache(maxsize=16)
def likeliest(stem: Stem) -> tuple[Story, float] | None:
    """The short story that it seems to be whatever its key, and the chance of that."""
    if not 1 < len(stem.numbers) < 6 or not stem.says(_ASKS_FOR_AN_AMOUNT) or stem.says(_ASKS_MORE):
        return None
    if not (model := model_of(stem)) or not model.unprompted:
        return None
    features, best = model.features, model.unprompted[0]
    plan = best[0].plan
    units = [features.mentions[at].unit for at in indices(plan)]
    counted = zip(features.mentions, features.nouns, strict=True)
    unit = next((m.unit for m, noun in counted if noun == features.head(plan)), "")
    task = as_story(features, best[0], unit)
    measures = {unit for unit in units if unit not in MONEY and unit_of(unit)}
    # Two measures that are multiplied make a third, which is for the readers of formulae.
    is_formula = plan[0] == "*" and not plan[2] and measures.issuperset(units)
    is_mixed = len(measures) > 1 or "/" in "".join(units) or features.telling.currency
    places = max(decimal_places(features.mentions[at].value) or 0 for at in indices(plan))
    is_neat = is_tidy(task.value, 2 * bool(places or unit in MONEY))
    is_whole = is_neat and all(amount.used for amount in task.amounts)
    return (task, best[1]) if is_whole and not is_formula and not is_mixed else None


def is_outvoted(stem: Stem, value: Fraction | None) -> bool:
    """Whether the story is much likelier to come to something else."""
    found, model = likeliest(stem), model_of(stem)
    if not found or not model or value is None or found[0].value == value:
        return False
    own, top = model.unprompted_chances(value)
    return top >= SUSPECTED or (own > 0 and top >= max(PLAUSIBLE, own * OUTVOTED))


def may_be_answer(stem: Stem, key: Answer, option: Answer) -> bool:
    """Whether the option is what the story is much likelier to come to than the key."""
    if not (found := likeliest(stem)):
        return False
    given = numbers_of(found[0].expr)
    told = (calculation_in(answer, given) or sole_expr(answer) for answer in (key, option))
    ours, theirs = (exact(expr) if expr else None for expr in told)
    return theirs == found[0].value and is_outvoted(stem, ours)


@reader
def plain_story(stem: Stem) -> Iterator[Proposal]:
    """A story of one or two steps, where the model has no doubt of what they are."""
    if not (found := likeliest(stem)) or found[1] < CERTAIN or stem.says(_ASKS_FOR_A_METHOD):
        return
    if all(isinstance(amount.number, Num) for amount in found[0].amounts):
        yield sure(found[0])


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
    if isinstance(answer, Several) and answer.joiner == "+":
        answer = _in_its_last_unit(answer)
    if not (value := _value(answer)) or not (model := model_of(stem)) or _is_signed(stem):
        return
    expr, features = sole_expr(answer), model.features
    unit, given = features.telling.currency, sole_unit(answer)
    if unit and _same_money(given, unit):
        value = convert(value, given, unit)
    else:
        unit = given if unit_of(given) else ""
    best = model.best(*model.search(value))
    is_rounded = stem.says(r"nearest|decimal places|\bround") or (unit in MONEY and value % 1)
    if is_rounded and isinstance(expr, Num) and (not best or best[1] < BELIEVED):
        best = model.best(*model.search(value, Fraction(1, 2 * 10**expr.places)))
    if best and best[1] >= GUESSED:
        is_likely = best[1] >= BELIEVED or (
            not features.spare(best[0].used) and _is_expected(model, value)
        )
        is_believed = is_likely and not is_outvoted(stem, value)
        # The model knows everyday stories, and a picture's description is full of idle numbers.
        is_foreign = stem.says(_TECHNICAL) or (stem.says(r"\[pic") and features.spare(best[0].used))
        trust = Trust.FITS if is_believed and not is_foreign else Trust.GUESS
        yield Reading(as_story(features, best[0], unit), trust)


@cued_search
def rises_and_falls(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A story that starts or ends below zero, and in which each other number is a change."""
    expr = sole_expr(answer)
    value = exact(expr) if expr and is_literal(expr) else None
    if value is None or not 2 <= len(told := stem.givens) <= 4 or not is_story(stem):
        return
    if min(value, *(given.value for given in told)) >= 0:
        return
    found, is_alike = [], len({given.unit for given in told} - {""}) < 2
    for start, *changes in {told, told[::-1]} if len(told) == 2 else [told]:
        for signs in product("+-", repeat=len(changes)) if is_alike else ():
            total = start.expr
            for sign, change in zip(signs, changes, strict=True):
                total = total + change.expr if sign == "+" else total - change.expr
            found += [(start.start, total)] * (exact(total) == value)
    if found:
        yield Reading(Calculation(min(found, key=lambda way: way[0])[1], worded=True), Trust.FITS)
    elif value < 0 and not _is_signed(stem) and (model := model_of(stem)):
        # What takes it further down is what makes its size greater.
        for best, chance in model.ranked(*model.search(-value))[:1]:
            (op, down, up), mentions = best.plan, model.features.mentions
            turned = written(("+", up, down), mentions) if op == "+" and up else None
            task = Calculation(turned or -written(best.plan, mentions), worded=True)
            yield Reading(task, Trust.FITS if chance >= BELIEVED / 2 else Trust.GUESS)


def _is_expected(model: Model, value: Fraction) -> bool:
    """What the words alone suggest is borne out when it gives the key."""
    own, top = model.unprompted_chances(value)
    return own * 2 > top and own >= GUESSED


def _is_signed(stem: Stem) -> bool:
    """The search sees only the sizes of numbers."""
    return any(given.value < 0 for given in stem.givens)


def _in_its_last_unit(measure: Several) -> Answer:
    """1 hour 20 minutes as 80 minutes."""
    unit = sole_unit(measure.items[-1])
    with suppress(MathsError):
        sizes = (convert(_value(part) or 0, sole_unit(part), unit) for part in measure.items)
        return Quantity(num(sum(sizes)), unit)
    return measure


def _value(answer: Answer) -> Fraction | None:
    expr = sole_expr(answer)
    value = exact(expr) if expr and is_literal(expr) else None
    return value if value and value > 0 and max(value.as_integer_ratio()) <= LARGEST else None


def _same_money(a: str, b: str) -> bool:
    return {a, b} in ({"$", "¢"}, {"£", "p"}, {a})
