"""Match a model to its story, by finding where each of its numbers and signs comes from."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from typing import cast

from misstep.maths import (
    Answer,
    Expr,
    Num,
    Op,
    Quantity,
    Relation,
    Var,
    beside,
    evaluate,
    is_literal,
    num,
    numbers_in,
    show,
    variables,
    walk,
)
from misstep.maths.answers import is_name
from misstep.maths.solving import TURNED, relations
from misstep.reading.algebra import algebra
from misstep.reading.readers import Proposal, search, sure
from misstep.reading.stem import Given, Stem, compiled, sole_expr
from misstep.tasks import Task, exact
from misstep.tasks.express import Sign
from misstep.tasks.model import Constraints, Model
from misstep.tasks.patterns import filled, template
from misstep.tasks.system import System, eliminated
from misstep.tasks.terms import addends

_ASKS = (
    r"expression|equation|inequalit|algebra|symbols|represent|formula|model|function|system|"
    r"in terms of|shows?\b|writ"
)
_NO_MODEL = r"\bgraph|\bsolve\b|\broots\b|which[^.?]*\b(?:not|cannot|incorrect\w*|except)\b"
_IMPLIED = {
    r"twice|doubl|hal[fv]|perimeter|border|both|square|area|average|mean|round trip": (2,),
    r"tripl|cub|third|average|mean": (3,),
    r"quarter|square|average|mean": (4,),
    r"percent|%|cents|pence|\dp\b|centimet": (100,),
    r"month|dozen|inch": (12,),
    r"minute": (60,),
    r"week": (7, 52),
    r"": (0, 1),
}
_PER = r"[^.,;\d]{0,25}?\b(?:per|each|every|an? (?:hour|day|week|month|year|minute|mile))\b"
_ONCE = r"(?:one.time|flat|fixed|initial|start\w*|joining|call.?out)[a-z ]{0,20}\W?$"
_FALLS = r"\b(?:los[et]|leak|drain|burn|melt|descend|decreas|depreciat|fall|drop|left|remain)"
_RISES = r"\b(?:gain|grow|increas|ris[ei]|add|save|load|fill|plus|charg|cost|fee|earn|pa(?:y|id))"
_BOUNDS = {
    "≥": r"at least|no (?:less|fewer) than|minimum|or more",
    "≤": r"at most|no more than|not exceed|maximum|up to|or (?:less|fewer)",
}


def _numbers(expr: Expr) -> list[Fraction]:
    """A fraction such as 1/3 counts as two."""
    return [node.value for _, node in walk(expr) if isinstance(node, Num)]


def _one_step(sizes: set[Fraction]) -> set[Fraction]:
    """Sums, differences, products and quotients, and rates of change."""
    pairs = [(a, b) for a, b in permutations(sizes, 2) if a and b]
    gaps = {abs(a - b) for a, b in pairs}
    found = {size for a, b in pairs for size in (a + b, a * b, a / b, 1 + a / b)}
    return found | gaps | {gap / run for gap in gaps for run in gaps | sizes if run}


def _is_per(stem: Stem, given: Given) -> bool:
    after = re.split(r" (?:and|plus) ", stem.lower[given.end :])[0]
    return "/" in given.unit or bool(compiled(_PER).match(after))


def _goes_against(stem: Stem, line: Relation) -> bool:
    """Whether the words give one of its numbers another role, or its bound another direction."""
    given = {each.value: each for each in stem.givens}
    for at, side in enumerate(line.sides):
        parts = addends(side)
        fixed = [given[n] for p in parts if is_literal(p) for n in _numbers(p) if n in given]
        rates = [given[n] for p in parts if variables(p) for n in _numbers(p) if n in given]
        is_swapped = len(fixed) == len(rates) == 1 and not _is_per(stem, rates[0])
        if is_swapped and (_is_per(stem, fixed[0]) or re.search(_ONCE, _before(stem, rates[0]))):
            return True
        if len(line.sides) == 2 and is_literal(side) and fixed:
            said = _bounding(stem, fixed[0])
            sign = line.signs[0] if at else line.signs[0].translate(TURNED)
            if len(said) == 1 and sign not in (*said, "="):
                return True
    return False


def _bounding(stem: Stem, given: Given) -> set[str]:
    near = _before(stem, given) + stem.lower[given.start : given.end + 16]
    return {sign for sign, cue in _BOUNDS.items() if re.search(cue, near)}


def _before(stem: Stem, given: Given) -> str:
    return re.split(r"[\d.,]", stem.lower[max(given.start - 30, 0) : given.start])[-1]


def _told(stem: Stem, x: Var) -> Iterator[Model]:
    """A start and a steady change, perhaps with a bound, from the story's words alone."""
    givens = [g for g in stem.givens if stem.lower[g.start : g.end] != "one"]
    falls, rises = stem.says(_FALLS), stem.says(_RISES)
    rates = [g for g in givens if _is_per(stem, g) or g.unit == "%"]
    bounds = [(g, sign) for g in givens for sign in _bounding(stem, g) if g not in rates]
    starts = [g.expr for g in givens if g not in rates and g not in [b for b, _ in bounds]]
    if len(rates) != 1 or len(starts) > 1 or len(bounds) > 1 or bool(falls) == bool(rises):
        return
    (rate,) = rates
    if rate.unit == "%":
        factor = num(1 - rate.value if falls else 1 + rate.value)
        if not starts or not _is_per(stem, rate) or stem.says("simple|compounded"):
            return
        expr = beside(starts[0], Op("()", (factor,)) ** x)
    else:
        change = beside(rate.expr, x)
        expr = (starts[0] - change if falls else starts[0] + change) if starts else change
    sign, other = (bounds[0][1], bounds[0][0].expr) if bounds else ("=", None)
    yield Model(expr, cast(Sign, sign), other, (rate.value,) * (rate.unit == "%"))


@search
def story_model(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The shape is the key's, so it is a guess unless the story alone gives the same model."""
    lines, body = relations(answer), sole_expr(answer)
    sides = [body] if body else [side for line in lines for side in line.sides]
    letters = frozenset[str]().union(*(variables(side) for side in sides if not is_name(side)))
    if any(len(line.sides) > 2 for line in lines):
        return
    if not letters - {"?"} or not stem.says(_ASKS) or stem.says(_NO_MODEL):
        return
    found = algebra(stem)
    if any("=" in r.signs for r in found.relations) or any(
        isinstance(e, Op) and len(_numbers(e)) > 1 for e in found.exprs
    ):
        return
    said = {abs(given.value) for given in stem.givens}
    percents = tuple(given.value for given in stem.givens if given.unit == "%")
    plain = said | {n for given in stem.givens for n in _numbers(given.expr)}
    plain |= {1 + sign * percent for percent in percents for sign in (1, -1)}
    plain |= {Fraction(n) for cue, sizes in _IMPLIED.items() if stem.says(cue) for n in sizes}
    used = {n for side in sides for n in _numbers(side)}
    worked = used - plain
    if len(worked) > 2 or (worked and (len(said) > 6 or worked - _one_step(plain - {1}))):
        return
    if any(_goes_against(stem, line) for line in lines or [Relation((*sides, *sides))]):
        return
    unused = tuple(sorted(n for n in said - used if n not in (*percents, Fraction(1, 2), 1, 2)))
    task: Task = Constraints(lines)
    if len(lines) < 2:
        task = Model(body) if body else Model.of(lines[0])
        task = replace(task, percents=percents, spare=unused, worked=tuple(sorted(used - said)))
    for told in _told(stem, Var(min(letters))) if len(letters) == 1 and len(lines) < 2 else ():
        if (
            verdict := told.check(Quantity(body) if body else answer)
        ) and verdict.status == "right":
            yield sure(told, False)
    yield task


_TWO_UNKNOWNS = {
    r"total|in all|altogether|combined|together|sum|mix|invest|worth|sold|either|each": (
        "x + y = a; b*x + c*y = d",
        "x + y = a; b*x + c*y = d*a",
        "y = a; b*x + c*y = d*(x + y)",
    ),
    r"\b(?:more|less|fewer|\w+er) (?:\w+ ){0,3}than|times": (
        "x = y + a; x + y = b",
        "x = a*y + b; x + y = c",
        "x = a*y - b; x + y = c",
        "x = y + a; b*x + c*y = d",
        "x = y + a; b*x = c*y",
    ),
    r"perimeter": (
        "x = y + a; 2*x + 2*y = b",
        "x = a*y + b; 2*x + 2*y = c",
        "x = a*y - b; 2*x + 2*y = c",
    ),
    r"the same|equal|break even": ("y = a + b*x; y = c + d*x", "y = a + b*x; y = c*x"),
}
"""The systems that stories with these words usually come to."""


@search
def two_unknowns(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A system that uses every number once, and whose solution is positive and has the key's."""
    sizes = [
        given.value
        for given in stem.givens
        if stem.lower[given.start : given.end] not in ("two", "one")
    ]
    sizes = list(dict.fromkeys(sizes))
    wanted = {exact(number.expr) for number in numbers_in(show(answer))}
    if not 1 < len(sizes) < 5 or not 0 < len(wanted) < 3 or algebra(stem).relations:
        return
    if "[picture" in stem.lower:
        return
    for text in (t for cue, texts in _TWO_UNKNOWNS.items() if stem.says(cue) for t in texts):
        lines = [tuple(map(template, line.split("="))) for line in text.split(";")]
        if len(set(re.findall("[a-d]", text))) != len(sizes):
            continue
        for order in permutations(sizes):
            values = dict(zip("abcd", order, strict=False))
            if (point := _crossing(lines, values)) and min(point) > 0 and wanted <= set(point):
                bound = {name: num(size) for name, size in values.items()}
                equations = tuple(Relation((filled(a, bound), filled(b, bound))) for a, b in lines)
                then = None if len(wanted) > 1 else Var("xy"[point[0] not in wanted])
                yield (
                    sure(System(equations, then), False)
                    if sum(filter(None, wanted)) > (3 if len(sizes) > 2 else 12)
                    else System(equations, then)
                )
                return


def _crossing(lines: list[tuple[Expr, ...]], values: dict[str, Fraction]) -> list[Fraction]:
    rows = []
    for left, right in lines:
        at = ({"x": Fraction(x), "y": Fraction(y)} for x, y in ((0, 0), (1, 0), (0, 1)))
        rest, x, y = (evaluate(left - right, values | place) for place in at)
        rows.append((x - rest, y - rest, -rest))
    return found if isinstance(found := eliminated(rows), list) else []
