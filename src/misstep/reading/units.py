"""Conversions between units, on their own or at the end of another task."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product

from misstep.maths import Answer, Expr, Quantity, Var, Words, evaluate, fraction, num, unit_of
from misstep.reading import plainness
from misstep.reading.accuracy import rounds
from misstep.reading.measurements import (
    IN_WORDS,
    UNITS,
    Measurement,
    asked_units,
    measurements,
    requests,
    unit_named,
    value_in,
)
from misstep.reading.place_value import ORDINAL, position
from misstep.reading.plainness import asks_directly
from misstep.reading.readers import Proposal, Reading, cued_search, reader, refiner, sure
from misstep.reading.stem import Stem, compiled, sole_expr, sole_unit
from misstep.tasks import Calculation, Formula, Task, exact
from misstep.tasks.clause import Clause
from misstep.tasks.convert import Convert, Converted
from misstep.tasks.place_value import Scale
from misstep.tasks.select import Select

_CUE = re.compile(
    r"[ck]m|mm|\d ?[mglh]\b|kg|m[lg]\b|met|lit|gram|ton|sec|min|hour|day|week|year|"
    r"month|inch|f[eo]{2}t|"
    r"\bft|yard|mile|ounce|\boz|pound|\blb|cup|pint|quart|gal|hectare|decade|centur|"
    r"\dp\b|pence|cents"
)
_DIAL = r"\bjug|\bdial|[a-z]ometer|scales|gauge|beaker|measuring|ruler|pointer|probability scale"
_IMPERIAL = frozenset(("in", "ft", "yd", "mi", "oz", "lb", "ton", "acre", "mph"))
_IN_A_YEAR = {"day": 365, "week": 52}
_PARTS = {"half": fraction(1, 2), "quarter": fraction(1, 4), "third": fraction(1, 3)}
_PART = re.compile(
    r"(?:(?P<top>\d{1,3})/(?P<bottom>[1-9]\d{0,3})(?: ?(?:th|rd)s?)?(?: of)? |"
    r"(?P<whole>(?:\d{1,3}|one|two|three|four) and (?:a )?)?"
    r"(?P<three>three[ -])?(?P<part>half|quarter|third)s?(?: of)? |"
    r"(?:\bin|\bis|make) )"
    rf"(?:an? |(?<=half ))(?:whole |full )?(?P<unit>{UNITS})"
)
_AND_A_HALF = re.compile(rf"\b(?:an?|one) (?P<unit>{UNITS}) and a half")
_BOTH = re.compile(rf"\b(?:in|into|to|of|many) ({UNITS}) and ({UNITS})")
_TOPIC = rf"differ|more|less|than|left|remain|altogether|all|length|height|mass|weig|{UNITS}"
_LESS = r"differen|\b(?:more|less|fewer|longer|shorter|heavier|lighter|taller|further|farther)\b|"
_LESS += r"\bleft\b|remain|\bcuts?\b|chopp|\buse[sd]\b|\s-\s|subtract|minus|take[sn]? away"
_MORE = r"total|altogether|in all|combined|\+|\badd|\bsum\b|together"
_OTHER_WORK = re.compile(
    r"\b(?:each|every|per|times|twice|double|half|equal(?:ly)? [a-z]+s|share\w*|area|perimeter|"
    r"radius|diameter|speed|average|mean|scale|map|order|daily|weekly|apiece|both|"
    r"square\b(?! [a-z])|"
    r"\bcube)\b|[%×÷]"
)


@lru_cache(maxsize=8)
def _has_units(stem: Stem) -> bool:
    return bool(_CUE.search(stem.wording))


def _is_imperial(unit: str) -> bool:
    return any(part in _IMPERIAL for part in re.split(r"[/^]", unit))


def _dimension(unit: str) -> str:
    return known.dimension if (known := unit_of(unit)) else unit


def _size(unit: str) -> Fraction:
    return known.size if (known := unit_of(unit)) else Fraction(1)


def amounts_in(stem: Stem) -> list[Measurement]:
    """Its measurements, with those in words such as "half an hour" and "in a day"."""
    text = stem.wording
    found = list(measurements(stem))
    for match in _PART.finditer(text):
        amount: Expr = _PARTS.get(match["part"] or "", num(1))
        if match["top"]:
            amount = fraction(int(match["top"]), int(match["bottom"]))
        elif match["three"]:
            amount = fraction(3, 4)
        elif match["whole"]:
            amount = value_in(match["whole"].split()[0]) + amount
        elif found and not match["part"]:
            continue
        found = [m for m in found if not match.start() <= m.start < match.end()]
        found.append(Measurement(amount, unit_named(match["unit"]), "", *match.span()))
    for match in _AND_A_HALF.finditer(text) if "and a half" in text else ():
        found = [m for m in found if not match.start() <= m.start < match.end()]
        found.append(Measurement(num("1.5"), unit_named(match["unit"]), "", *match.span()))
    return sorted(found, key=lambda m: m.start)


def grouped(stem: Stem, found: list[Measurement]) -> list[list[Measurement]]:
    """Those that make one measure, such as 3 hours and 5 minutes, are put together."""
    groups: list[list[Measurement]] = []
    for one in found:
        last = groups[-1][-1] if groups else None
        is_beside = last and stem.wording[last.end : one.start].strip(" .,") in ("", "and")
        if (
            last
            and is_beside
            and last.dimension == one.dimension
            and _size(last.unit) > _size(one.unit)
        ):
            groups[-1].append(one)
        else:
            groups.append([one])
    return groups


def _quantities(group: list[Measurement]) -> tuple[Quantity, ...]:
    return tuple(Quantity(m.expr, m.unit) for m in group)


@reader
def conversion(stem: Stem) -> Iterator[Proposal]:
    """One measure in another unit, or the sum or difference of some that are in different units."""
    if not _has_units(stem):
        return
    everything = amounts_in(stem)
    found = [m for m in everything if m.unit]
    if not found or len(found) > 6:
        return
    is_plain = (
        len(found) == len(everything)
        and "[picture" not in stem.wording
        and plainness.is_plain(stem, _TOPIC, rf"{_PART.pattern}|{IN_WORDS}")
    )
    is_plain = is_plain and not _OTHER_WORK.search(
        _PART.sub("", compiled(rf"\b{UNITS}").sub("", stem.question))
    )
    for to, mixed in _targets(stem, found):
        alike = [m for m in found if m.dimension == _dimension(to)]
        groups = grouped(stem, alike)
        units = {m.unit for m in alike} | {to, mixed or to}
        if len(units) < 2:
            continue
        is_known = len(set(map(_is_imperial, units))) == 1 and "ton" not in units
        is_sure = is_plain and is_known and len(alike) == len(found)
        is_less, is_more = bool(stem.says(_LESS)), bool(stem.says(_MORE))
        if len(groups) == 1:
            yield sure(Convert(_quantities(alike), to, mixed=mixed), is_sure and not is_less)
        elif not stem.says("≈") and (is_more or not is_less):
            task = Convert(_quantities(alike), to, mixed=mixed)
            yield sure(task, is_sure and is_more and not is_less)
        if len(groups) > 1 and is_less:
            first, *rest = sorted(groups, key=lambda group: -sum(m.size for m in group))
            task = Convert(_quantities(first), to, _quantities([m for g in rest for m in g]), mixed)
            is_asked = re.search(
                r"differen|left|remain|\bthan\b|subtract|\s-\s",
                " ".join(requests(stem)) or stem.question,
            )
            yield sure(task, is_sure and is_asked and not is_more and len(groups) == 2)
            yield from [Convert(_quantities(alike), to, mixed=mixed)] * (not is_asked)
        others = [m for m in everything if m not in alike]
        if len(groups) == len(alike) == len(others) == 1 and not mixed:
            for amount in (others[0].expr * alike[0].expr, alike[0].expr / others[0].expr):
                yield Converted(Calculation(amount, False, True), alike[0].unit, to)


@cued_search
def to_the_keys_unit(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Where no unit is asked for, as in "2.4 hours is the same as", the key shows which is."""
    units = [sole_unit(part) for part in getattr(answer, "items", [answer])]
    found = amounts_in(stem) if all(units) and _has_units(stem) else []
    if found and {m.dimension for m in found} == {*map(_dimension, units)} and len(units) < 3:
        task = Convert(_quantities(found), units[-1], mixed=units[0] * (len(units) - 1))
        yield from [sure(task, False)] * ({m.unit for m in found} != {*units})


@cued_search
def dial(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A jug, a dial or a thermometer: two of its numbers are marks, and two count its steps."""
    if not stem.says(_DIAL) or not stem.says(r"interval|division|step|\bmarks?\b|section|parts"):
        return
    key, known = (
        exact(sole_expr(answer) or Var("x")),
        [n for n in stem.numbers if exact(n.expr) is not None],
    )
    counts = {int(evaluate(n.expr)) for n in known if n.unit in ("", "th")} & {*range(1, 21)}
    counts |= {position(word) for word in compiled(rf"\b(?:{ORDINAL})\b").findall(stem.wording)}
    marks = sorted({evaluate(n.expr) for n in known if n.unit != "th"})[:8]
    unit = next((n.unit for n in known if n.unit not in ("", "th")), "")
    to = sole_unit(answer) if unit and _dimension(unit) == _dimension(sole_unit(answer)) else unit
    by = _size(unit) / _size(to)
    for (low, high), steps, count in product(combinations(marks, 2), counts - {1}, counts):
        for at in (count, steps - count) if count < steps else ():
            if (low + (high - low) * at / steps) * by == key and not {low, high} & {steps}:
                yield sure(Scale(num(low * by), num(high * by), steps, Fraction(at)), False)
                return


def _targets(stem: Stem, found: list[Measurement]) -> Iterator[tuple[str, str]]:
    """The unit that is asked for, and any larger one that goes with it."""
    if both := _BOTH.search(stem.question):
        big, small = unit_named(both[1]), unit_named(both[2])
        if _dimension(big) == _dimension(small) and _size(big) > _size(small):
            yield small, big
            return
    wanted = [u for u in asked_units(stem) if any(m.dimension == _dimension(u) for m in found)]
    if wanted:
        yield wanted[-1], ""
    elif len({m.dimension for m in found}) == 1 and len(grouped(stem, found)) > 1:
        units = sorted({m.unit for m in found}, key=_size)
        is_mixed = len(grouped(stem, found)) < len(found) or found[0].dimension == "time"
        yield units[0], units[-1] if is_mixed and len(units) == 2 else ""


@reader
def days_in_years(stem: Stem) -> Iterator[Proposal]:
    """A year is no fixed number of days or weeks, so the stem decides."""
    years = stem.says(
        r"\b(\d{1,3}|a|one|two|three) ((?:non-|normal |common )?leap |normal )?years?\b"
    )
    if not years or not (to := next((u for u in asked_units(stem) if u in (*_IN_A_YEAR, "h")), "")):
        return
    count = num(1) if years[1] == "a" else value_in(years[1])
    days = 366 if years[2] == "leap " else 365
    if to == "h":
        yield Convert((Quantity(num(days) if years[1] == "a" else count * days, "day"),), to)
    else:
        factor = Fraction(days if to == "day" else _IN_A_YEAR[to])
        is_sure = years[2] and to == "day" and len(stem.numbers) <= 1 and asks_directly(stem)
        yield sure(Convert((Quantity(count, "year"),), to, factor=factor), is_sure)


@reader
def at_a_given_rate(stem: Stem) -> Iterator[Proposal]:
    """As in "5 miles is about 8 km. How many km is 30 miles?"."""
    if not _has_units(stem) or len(found := measurements(stem)) != 3:
        return
    for a, b, c in (found, (*found[1:], found[0])):
        link = stem.wording[a.end : b.start].strip()
        is_rate = re.fullmatch(
            r"[=≈]|(?:is |are |equals )(?:about|roughly|approximately|equal to)?",
            link + " " * link.isalpha(),
        )
        if is_rate and a.unit and b.unit not in ("", a.unit) and c.unit in (a.unit, b.unit):
            a, b = (a, b) if c.unit == a.unit else (b, a)
            task = Formula(
                "converted_at_rate", {"a": a.expr, "b": b.expr, "c": c.expr}, unit=b.unit
            )
            yield sure(
                task,
                asked_units(stem) == (b.unit,)
                and asks_directly(stem)
                and a.dimension == b.dimension,
            )


@refiner
def converts(stem: Stem, task: Task) -> Iterator[Proposal]:
    """Any task that was done in the unit given, where the answer is wanted in another."""
    if not _has_units(stem) or not (wanted := asked_units(stem)):
        return
    given = {m.unit for m in measurements(stem) if m.dimension == _dimension(wanted[-1])}
    if (
        len(stem.numbers) < 2
        or len(given) != 1
        or wanted[-1] in given
        or not task.solution
        or task.solution.unit
    ):
        return
    if task.one_answer and (converted := Converted(task, given.pop(), wanted[-1])).solution:
        for proposal in (*rounds(stem, converted), converted):
            yield sure(proposal.task if isinstance(proposal, Reading) else proposal, False)


_MEASURES = {
    "kilogram": r"\bmass\b|weigh|heavy",
    "square metre": r"\barea\b",
    "litre": r"volume|capacity|liquid",
    "metre": r"length|height|width|distance|perimeter|how (?:tall|far)",
}


@reader
def suitable_unit(stem: Stem) -> Iterator[Proposal]:
    """Whichever unit suits the thing best, it is one of those that measure the quantity named."""
    asked = stem.says(r"wh(?:ich|at) (?:\w+ ){0,6}units?\b[^?]*")
    if (
        asked
        and len({n.expr for n in stem.numbers}) < 2
        and not any(given.unit for given in stem.givens)
    ):
        units = [unit for unit, pattern in _MEASURES.items() if stem.says(pattern)]
        needs = tuple((Clause("unit_like", (Words(unit),)),) for unit in units)
        if len(units) != 1 or stem.says(r"\brate|\bper\b|speed|density"):
            return
        if re.search(
            r"(?:definitely|must be) (?:wrong|incorrect)|cannot|could not|not a", asked[0]
        ):
            yield Select(needs, negated=True)
        elif not stem.says(r"\bnot\b|wrong|incorrect"):
            yield Select(needs, partial=True)
