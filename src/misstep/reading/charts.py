"""Questions about the values in a chart or a table, and about pie charts."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from typing import Literal

from misstep.maths import Expr, evaluate, num
from misstep.reading import plainness
from misstep.reading.displays import (
    cell_value,
    columns,
    lists,
    mentioned,
    scale_step,
    series,
    symbol_worth,
    table,
)
from misstep.reading.measurements import NUMBER, requests, value_in
from misstep.reading.plainness import asks_directly
from misstep.reading.readers import Proposal, guess, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks import Formula, exact, formulae_data  # noqa: F401
from misstep.tasks.chance import Chance
from misstep.tasks.chart import Chart, Tally
from misstep.tasks.formula import RESULT

_CUE = re.compile(r"\||chart|graph|pictogra|\bplot")
_DIFFERENCE = (
    r"how (?:many|much) (?:\w+ )?(?:more|fewer|less|longer|higher|greater)|differen|between"
)
_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5"}
_LIMITS: dict[Literal["<", "≤", ">", "≥", "="], str] = {
    "≥": (
        r"(?:at least|no (?:less|fewer) than) #|#(?: \w+)? or (?:more|over|above|greater|"
        r"older|longer)"
    ),
    "≤": r"(?:at most|no more than) #|#(?: \w+)? or (?:less|fewer|under|below|younger)",
    ">": r"(?:(?:more|greater|higher|longer|older|taller) than|above|over) #",
    "<": r"(?:(?:less|fewer|lower|shorter|younger) than|below|under) #",
    "=": r"exactly #",
}


def limit_in(text: str) -> tuple[Literal["<", "≤", ">", "≥", "="], Fraction] | None:
    """Such as "at least 3"."""
    for sign, pattern in _LIMITS.items():
        if match := re.search(pattern.replace("#", rf"[£$]?(-?(?:{NUMBER}))"), text):
            return sign, exact(value_in(match[1] or match[2])) or Fraction(0)
    return None


def named_in(labels: list[str], text: str) -> list[str]:
    """The labels that it names. One with two names needs both."""
    text = re.sub("|".join(_ORDINALS), lambda word: _ORDINALS[word[0]], text)
    return [label for label in labels if all(mentioned(n, text) for n in label.split(" / "))]


@reader
def chart_values(stem: Stem) -> Iterator[Proposal]:
    if not _CUE.search(stem.wording) or stem.says("pie chart|probab"):
        return
    request, values = next(requests(stem), ""), series(stem)
    if (limit := limit_in(request)) and "how many" in request:
        yield from _tallies(stem, *limit)
    if not values:
        return
    chosen = tuple(named_in(list(values), request))
    worth = symbol_worth(stem) or Fraction(1)
    is_plain = worth != 1 and "how many" in request and asks_directly(stem)
    is_plain = is_plain and not re.search(
        r"symbol|more|fewer|less|than|if|total|altogether", request
    )
    if len(chosen) == 2 and re.search(_DIFFERENCE, request):
        is_sure = re.search(r"how many (?:more|fewer) .* than ", request) and plainness.is_plain(
            stem, "more|fewer|than|get|got|chose|like|sell|sold"
        )
        is_sure = is_sure and not re.search(r" and | or |symbol|\bif\b|than.*than", request)
        yield sure(Chart(values, chosen, "difference", worth, scale_step(stem)), is_sure)
    elif chosen:
        yield sure(
            Chart(values, chosen, "total", worth, scale_step(stem)), is_plain and len(chosen) == 1
        )
    elif (
        re.search(r"total|altogether|in all|how many", request) and "frequency" not in stem.wording
    ):
        yield Chart(values, tuple(values), "total", worth)


def _tallies(
    stem: Stem, sign: Literal["<", "≤", ">", "≥", "="], limit: Fraction
) -> Iterator[Tally]:
    rows = [(cell_value(label), f) for label, f in columns(stem)[1]]
    pairs = [(evaluate(value), evaluate(f)) for value, f in rows if value is not None]
    if pairs and len(pairs) == len(rows):
        yield Tally(tuple(value for value, _ in pairs), sign, limit, tuple(f for _, f in pairs))
    if values := tuple(series(stem).values()):
        yield Tally(values, sign, limit)
    elif listed := lists(stem):
        yield Tally(tuple(map(evaluate, listed[0].values)), sign, limit)


@reader
def pie_chart(stem: Stem) -> Iterator[Proposal]:
    """An angle from a frequency, a frequency from an angle, or one sector from another."""
    if not stem.says(r"pie[ -](?:chart|graph)|circle graph"):
        return
    is_marked = stem.wording.count("□") == 1 and stem.says("replaces? the") and asks_directly(stem)
    marked = list(_from_a_table(table(stem)))
    yield from (
        sure(task, is_marked and len(marked) == 1 and stem.says(r"\btotal \|")) for task in marked
    )
    angles: list[Expr] = [
        value_in(size) for size in re.findall(rf"({NUMBER}) ?(?:°|degrees)", stem.wording)
    ]
    counts = [
        given.expr for given in stem.givens if given.unit not in ("°", "%") and not given.pictured
    ]
    sectors, request = series(stem), next(requests(stem), "")
    if asked := [num(sectors[label]) for label in named_in(list(sectors), request)]:
        known = [num(sectors[label]) for label in named_in(list(sectors), stem.question)]
        angles = asked + [angle for angle in known if angle not in asked]
    if "|" in stem.wording or len(angles) > 5 or len(counts) > 3:
        return
    trusted = (lambda task: task) if len(angles) <= 2 else guess
    for t in angles:
        for n in counts:
            yield trusted(Formula("pie_frequency", {"t": t, "n": n}))
            yield trusted(Formula("pie_frequency", {"t": t, RESULT: n}, find="n"))
        if stem.says("fraction|percent|probab"):
            yield trusted(Formula("pie_share", {"t": 360 - t if " not " in request else t}))
    for t, u in permutations(angles, 2):
        yield from (trusted(Formula("pie_other", {"t": t, "u": u, "f": f})) for f in counts)
    if stem.says("angle|degrees"):
        yield from (
            Formula("pie_angle", {"f": f, "n": n}, unit="°")
            for f, n in permutations([*counts, num(1)][: max(len(counts), 2)], 2)
        )


def _from_a_table(rows: list[list[str]]) -> Iterator[Formula]:
    """The one marked cell, in a table of labels, frequencies and angles."""
    if not rows or len(rows[0]) < 3:
        return
    body = [row for row in rows[1:] if row[0] != "total"]
    counts = [cell_value(row[1]) for row in body]
    total = next((cell_value(row[1]) for row in rows if row[0] == "total"), None)
    if total is None and None not in counts:
        total = num(sum(evaluate(count) for count in counts if count is not None))
    for _, count, angle, *_ in body if total is not None else ():
        f, t = cell_value(count), cell_value(angle)
        if total and f and angle and not t:
            yield Formula("pie_angle", {"f": f, "n": total}, unit="°")
        elif total and t and count and not f:
            yield Formula("pie_frequency", {"t": t, "n": total})


@reader
def venn_diagram(stem: Stem) -> Iterator[Proposal]:
    """Two overlapping sets, with a count in each region."""
    if not stem.says(r"venn") or not (picture := stem.says(r"\[picture: ([^\]]*)")):
        return
    regions: dict[str, int] = {}
    for clause in re.split(r"[.,;] ", picture[1]):
        if len(counts := re.findall(r"\b\d{1,4}\b", clause)) == 1:
            is_both = re.search("intersect|overlap|both", clause) and not re.search(
                "without|only|not in", clause
            )
            only = "first only" if "first only" not in regions else "second only"
            regions[
                "neither" if re.search("outside|neither", clause) else "both" if is_both else only
            ] = int(counts[0])
    if len(regions) < 3:
        return
    asks: Literal["probability", "count"] = (
        "probability" if stem.says("probab|fraction") else "count"
    )
    sets = [("first only", "both"), ("second only", "both"), ("first only", "second only", "both")]
    for wanted in (tuple(regions), *sets, *((name,) for name in regions)):
        yield Chance(regions, wanted, asks=asks)
