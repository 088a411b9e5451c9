"""Roots of terms, and stories of exponential growth and decay."""

import re
from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Op, fraction, num, unit_of, variables
from misstep.reading.expressions import expressions
from misstep.reading.readers import Proposal, reader
from misstep.reading.stem import Given, Stem
from misstep.tasks.growth import Growth
from misstep.tasks.radicals import Radical, radical_of
from misstep.tasks.terms import ONE

_GROWS = re.compile(r"doubl|tripl|halv|half-li|%.*\b(?:each|every|per|a year|annual)|exponential")
_FACTORS = {"doubl": num(2), "tripl": num(3), "quadrupl": num(4), "halv|half-li": fraction(1, 2)}
_FALLS = r"decreas|decay|depreciat|los(?:es|ing)|declin|falls|drops|reduc|shrink|less than"
_TIMES = ("time", "calendar")


@reader
def radical(stem: Stem) -> Iterator[Proposal]:
    if not re.search(r"[√∛∜]|\^\(\d+/", stem.text):
        return
    for expr in expressions(stem)[:2]:
        if variables(expr) and (found := radical_of(expr)):
            task = Radical(*found)
            is_root = isinstance(expr, Op) and expr.op == "root"
            is_stuck = is_root and task.solution and task.outside == ONE
            wants_power = is_stuck or stem.says(r"(?:rational|fractional) (?:expon|ind)|as a power")
            yield Radical(*found, "power") if wants_power and is_root else task
            if is_root and task.solution and task.needs_bars:
                yield Radical(*found, signed=True)


def _is_time(given: Given) -> bool:
    return (unit := unit_of(given.unit)) is not None and unit.dimension in _TIMES


@reader
def growth(stem: Stem) -> Iterator[Proposal]:
    if not _GROWS.search(stem.lower):
        return
    factors: list[Expr] = [factor for cue, factor in _FACTORS.items() if stem.says(cue)]
    wants_rule = stem.says(r"function|equation|expression|model|formula")
    for rate in (given.value for given in stem.givens if given.unit == "%" and wants_rule):
        factors.append(num(Fraction(1) + (-rate if stem.says(_FALLS) else rate)))
    times = [given for given in stem.givens if _is_time(given)]
    starts = [given for given in stem.givens if given.unit != "%" and not _is_time(given)]
    periods = [t for t in times if re.search(r"(?:every|life\D*) $", stem.lower[: t.start])]
    every = periods[0].expr if periods else None
    letters = dict.fromkeys(
        [*re.findall(r"\b([b-z]) (?:year|month|week|day|hour|min)", stem.text), *"txn"]
    )
    for factor in factors[:2]:
        for start in starts[:3]:
            if wants_rule:
                yield from (Growth(start.expr, factor, every, letter=x) for x in letters)
            for time in times:
                if time not in periods and all(time.unit == period.unit for period in periods):
                    yield Growth(start.expr, factor, every, time.expr)
