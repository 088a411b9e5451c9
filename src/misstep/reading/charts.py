"""Questions about the values in a chart or a table, and about pie charts."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from typing import Literal

from misstep.maths import evaluate, num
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
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem, compiled
from misstep.tasks import Formula, exact, formulae_data  # noqa: F401
from misstep.tasks.chance import Chance
from misstep.tasks.chart import Chart, Tally
from misstep.tasks.place_value import Scale

_CUE = re.compile(r"\||chart|graph|pictogra|\bkey\b|\bplot|\btable")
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
        if match := compiled(pattern.replace("#", rf"[£$]?(-?(?:{NUMBER}))")).search(text):
            return sign, exact(value_in(match[1] or match[2])) or Fraction(0)
    return None


def named_in(labels: list[str], text: str) -> list[str]:
    """The labels that it names. One with two names needs both."""
    text = compiled("|".join(_ORDINALS)).sub(lambda word: _ORDINALS[word[0]], text)
    return [
        label
        for label in labels
        if all(mentioned(n, text) for n in label.replace("/ ", "").split())
    ]


@reader
def chart_values(stem: Stem) -> Iterator[Proposal]:
    if not _CUE.search(stem.wording) or stem.says("pie chart|probab"):
        return
    request, values = next(requests(stem), ""), series(stem)
    if not values and (each := symbol_worth(stem)):
        half = Fraction(1, 2) * bool(stem.says(r"and (?:a |one )?half"))
        counts = {given.value for given in stem.givens} - {1, each, half}
        for count in counts if len(counts) == 1 else ():
            yield Chart({"the row": count + half * (count % 1 == 0)}, ("the row",), "total", each)
    if (limit := limit_in(request)) and "how many" in request:
        yield from _tallies(stem, *limit)
    if not values:
        return
    yield from _between_points(values, stem.question)
    chosen = tuple(named_in(list(values), request))
    worth = symbol_worth(stem) or Fraction(1)
    is_plain = worth != 1 and "how many" in request and asks_directly(stem)
    is_plain = is_plain and not re.search(
        r"symbol|more|fewer|less|than|if|total|altogether", request
    )
    if len(chosen) == 2 and compiled(_DIFFERENCE).search(request):
        is_sure = re.search(r"how many (?:more|fewer) .* than ", request) and plainness.is_plain(
            stem, "more|fewer|than|get|got|chose|like|sell|sold"
        )
        is_sure = is_sure and not re.search(r" and | or |symbol|\bif\b|than.*than", request)
        yield sure(Chart(values, chosen, "difference", worth, scale_step(stem)), is_sure)
    elif chosen:
        yield sure(
            Chart(values, chosen, "total", worth, scale_step(stem)), is_plain and len(chosen) == 1
        )
    elif re.search(r"total|altogether|in all|how many", request) and not any(
        map(cell_value, values)
    ):
        yield Chart(values, tuple(values), "total", worth)


def _between_points(values: dict[str, Fraction], request: str) -> Iterator[Scale]:
    """A line graph is read between two of its points as a scale is between two marks."""
    points = [(int(x), y) for x, y in values.items() if x.isdecimal()]
    for at in map(int, re.findall(r"\b\d{1,4}\b", request)):
        for (left, low), (right, high) in pairwise(points):
            if left < at < right:
                yield Scale(num(low), num(high), right - left, Fraction(at - left))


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
    """The marked cell of a pie chart's table, or the frequency of a sector that is named."""
    if not stem.says(r"pie[ -](?:chart|graph)|circle graph"):
        return
    is_marked = stem.wording.count("□") == 1 and stem.says("replaces? the") and asks_directly(stem)
    marked = list(_from_a_table(table(stem)))
    yield from (
        sure(task, is_marked and len(marked) == 1 and stem.says(r"\btotal \|")) for task in marked
    )
    sectors = series(stem)
    asked = named_in(list(sectors), next(requests(stem), ""))
    counts = [g.expr for g in stem.givens if g.unit not in ("°", "%") and not g.pictured]
    if len(asked) == len(counts) == 1 and "|" not in stem.wording:
        yield Formula("pie_frequency", {"t": num(sectors[asked[0]]), "n": counts[0]})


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
    for clause in re.split(r"[.,;] |(?<=\d) and | and (?=\d)", picture[1]):
        if len(counts := re.findall(r"\b\d{1,4}\b", clause)) == 1:
            is_both = re.search("intersect|overlap|both", clause) and not re.search(
                "without|only|not in|overlapping", clause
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
    for size in (4, 2, 3, 1):
        sets = sorted(combinations(regions, size), key=lambda wanted: "both" not in wanted)
        yield from (Chance(regions, wanted, asks=asks) for wanted in sets)
