"""Read midpoints, distances and vectors between points, and transformations of a point."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations
from typing import Literal

from misstep.maths import Point, Relation, num, to_words
from misstep.reading.accuracy import accuracies
from misstep.reading.plane import NUMBER, Plane, plane, value, wanted
from misstep.reading.readers import Proposal, guess, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.image import Image
from misstep.tasks.line import Line
from misstep.tasks.plane import ORIGIN, Pair, X, Y, pair, point
from misstep.tasks.segment import Segment, movement_in

MAX_POINTS = 5
"""With more points than this, pairs of them are not tried in turn."""

_SPELT = {to_words(n): n for n in range(1, 13)}
_SIZE = rf"(?:\d+(?:\.\d+)?|{'|'.join(_SPELT)})"
_WAY = r"(?:left|right|up|down|above|below)"
_MOVE = (
    rf"(?<!\^)(?<![-+=] )\b{_SIZE} (?:(?:squares?|units?|places?|spaces?) )?(?:to the )?{_WAY}\b|"
    rf"\b{_WAY} (?:by )?{_SIZE}\b(?: squares?| units?)?"
)
_POINT = rf"\(({NUMBER}), ({NUMBER})\)"
_MOVED = r"reflect\w*|rotat\w+|translat\w+|units? (?:up|down|left|right)|enlarg\w+|half"


def movement(text: str) -> tuple[Pair, int] | None:
    """The vector that words such as "3 left and two up" come to, and how many numbers they use."""
    moves = (
        " ".join(found := re.findall(_MOVE, text)).replace("above", "up").replace("below", "down")
    )
    figures = re.sub("[a-z]+", lambda word: str(_SPELT.get(word[0], word[0])), moves)
    return (change, len(found)) if (change := movement_in(figures)) and len(found) < 3 else None


def _part(stem: Stem) -> Literal["", "x", "y"]:
    found = re.search(r"\b([xy])\W+(?:value|coordinate)", stem.question)
    return "" if not found else "x" if found[1] == "x" else "y"


@reader
def midpoint(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"mid.?point|half.?way|equally spaced|diameter|middle"):
        return
    found = plane(stem)
    if not 2 <= len(found.points) <= 3 or found.equations:
        return
    a, b = found.points[:2]
    centre = r"(?:mid.?point|centre)"
    named = re.search(
        rf"\b([A-Z])(?: ?\([^)]*\))? is the {centre}|(?i:{centre}),? ([A-Z])\b", stem.text
    )
    given = stem.says(
        rf"{centre}(?: of [\w ]{{1,24}}?(?=,? (?:is|at|=|has)))?,? (?:[a-z] ?)?"
        rf"(?:is|at|=|has coordinates)?(?: at| labell?ed)?(?: [a-z])? ?{_POINT}"
    )
    middle = found.labels.get(named[1] or named[2]) if named else None
    middle = middle or next(
        (p for p in (a, b) if given and pair(p) == (value(given[1]), value(given[2]))), None
    )
    asks_middle = wanted(
        stem, {True: f"{centre}|half.?way", False: "other|end|coordinates of (?:point )?[a-z]\\b"}
    )
    is_plain = found.is_plain(allowed=r"half.?way|formula") and len(found.points) == 2
    if middle in (a, b) and not (asks_middle and not given and not named):
        best = Segment("other_end", b if middle == a else a, middle or a, _part(stem))
    else:
        best = Segment("midpoint", a, b, _part(stem))
        is_plain = is_plain and bool(asks_middle or named) and not stem.says("other end|replace")
    yield sure(best, is_plain)
    parts: tuple[Literal["", "x", "y"], ...] = (
        ("x", "y") if stem.says("replace|value of") else (best.part,)
    )
    for part in parts:
        yield replace(best, part=part)
        if best.asks == "midpoint" and not asks_middle:
            yield from (Segment("other_end", *ends, part) for ends in ((a, b), (b, a)))


@reader
def distance(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"distance|length|how far|how long|width|height|apart"):
        return
    found = plane(stem)
    points = found.points + [ORIGIN] * ("origin" in stem.question and len(found.points) == 1)
    if (
        not 2 <= len(points) <= MAX_POINTS
        or found.equations
        or stem.says(r"\btime\b|speed|line graph")
    ):
        return
    surd = not accuracies(stem)
    if side := re.search(r"(width)|height", stem.question):
        for a, b in combinations(points, 2):
            yield Segment("distance", a, b, "x" if side[1] else "y")
        return
    name = re.search(
        r"(?:length|distance)(?: of)?(?: the)?(?: side| line| segment)* ([A-Z])([A-Z])\b", stem.text
    )
    ends = [found.labels.get(letter) for letter in name.groups()] if name else []
    if len(ends) == 2 and ends[0] and ends[1]:
        points = [ends[0], ends[1]]
    is_asked = wanted(
        stem, {True: r"distance|length|how far|how long", False: "coordinates|point\\b"}
    )
    is_plain = (
        found.is_plain(used=(not surd) + bool(name), allowed="how many units") and len(points) == 2
    )
    for a, b in combinations(points, 2):
        is_whole = not stem.says(
            r"mid.?point|radius|diameter|circle|square|horizontal|vertical|each unit"
        )
        yield sure(Segment("distance", a, b, surd=surd), is_asked and is_plain and is_whole)


@reader
def vector(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"vector|translat|get from|movement|move from"):
        return
    found = plane(stem)
    asks: Literal["vector", "movement"] = "vector" if "vector" in stem.question else "movement"
    named = re.search(
        r"(?:from|maps?|takes?|moves?) (?:\w+ )?([A-Z])\b[^.?]*?\b(?:on)?to (?:\w+ )?([A-Z])\b",
        stem.text,
    )
    ends = [found.labels.get(letter) for letter in named.groups()] if named else []
    is_asked = found.is_plain(allowed=r"translat\w+") and not stem.says(
        "magnitude|unit vector|coordinates of"
    )
    if len(ends) == 2 and ends[0] and ends[1]:
        yield sure(Segment(asks, ends[0], ends[1]), is_asked)
    elif len(found.points) >= 2 and not found.vectors:
        half = found.points[len(found.points) // 2]
        is_told = len(found.points) == 2 and stem.says(rf"(?:from|maps) [a-z ]*{_POINT} (?:on)?to")
        order = re.findall(r"\b([A-Z]) (?:has|with) (?:vertices|corners)", stem.text)
        is_moved = named and order == [*named.groups()] and _is_moved(found.points)
        yield sure(Segment(asks, found.points[0], half), is_asked and (is_told or is_moved))
        yield Segment(asks, half, found.points[0])
    elif not found.points and (move := movement(stem.wording)):
        x, y = move[0]
        for end in (point(x, y), point(-x, -y)):
            yield Segment(asks, ORIGIN, end)
        for part in ("x", "y") if stem.says("replace") else ():
            yield Segment("vector", ORIGIN, point(x, y), part)


def _is_moved(points: list[Point]) -> bool:
    """Whether the second half are the first half, each moved by one vector."""
    moves = zip(map(pair, points), map(pair, points[len(points) // 2 :]), strict=False)
    return len(points) % 2 == 0 and len({(p - x, q - y) for (x, y), (p, q) in moves}) == 1


@reader
def image(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"reflect|rotat|translat|enlarge|dilat|moved?s?\b"):
        return
    found = plane(stem)
    if not found.points or stem.says(r"f\(|graph of"):
        return
    kinds = {*re.findall("reflect|rotat|translat|enlarge|dilat", stem.question)}
    is_asked = wanted(
        stem,
        {
            True: r"coordinates|image|where|ordered pair|new|location|position|end up",
            False: "original|vector|line|angle|scale",
        },
    )
    is_plain = (
        is_asked is not False
        and len(kinds) < 2
        and not stem.says(
            r"\bthen\b|followed|original|\bwas\b|\bdid\b|start|before|"
            r"twice|onto|(?:its|the) image (?:is|has)"
        )
    )
    for task, used, is_told in _transformations(found):
        points = [p for p in found.points if p != task.centre or task.mirror or task.vector]
        names = re.findall(
            r"\b([A-Z])\b['′]?(?=[^.?]*(?:\?|\.?$))",
            re.sub(r"\[picture.*?\]", "", stem.text).strip(),
        )
        named = [found.labels[name] for name in names if name in found.labels]
        chosen = named[-1:] or points
        for start in chosen[: 2 * MAX_POINTS]:
            is_sure = is_plain and is_told and len(chosen) == 1 and found.is_plain(used, _MOVED)
            other = replace(task, point=start)
            yield sure(other, is_sure) if len(chosen) <= MAX_POINTS else guess(other)
            if task.vector and stem.says(r"original|start|before|\bwas\b"):
                dx, dy = pair(task.vector)
                yield replace(other, vector=point(-dx, -dy))


def _transformations(found: Plane) -> Iterator[tuple[Image, int, bool]]:
    """Each with how many numbers it uses, and whether the stem leaves nothing about it open."""
    stem = found.stem
    about = stem.says(rf"(?:centre|about|around)[a-z ,]{{0,24}}{_POINT}")
    centre = point(value(about[1]) or 0, value(about[2]) or 0) if about else ORIGIN
    if lettered := not about and re.search(r"(?:cent[er]+|about)(?: point)? ([A-Z])\b", stem.text):
        centre = found.labels.get(lettered[1], centre)
    has_centre = bool(about or stem.says("origin"))
    if stem.says("reflect"):
        axis = re.search(
            r"(?:in|over|across|about|through|on) the ([xy])\W{0,3}axis", stem.question
        )
        mirrors = [Relation((Y if axis[1] == "x" else X, num(0)))] if axis else found.lines
        yield from ((Image(ORIGIN, mirror), 0, len(mirrors) == 1) for mirror in mirrors)
        if not mirrors and (through := stem.says(rf"line[a-z :]* {_POINT}[ ,and]*{_POINT}")):
            x1, y1, x2, y2 = (value(n) or Fraction(0) for n in through.groups())
            drawn = Line("equation", points=(point(x1, y1), point(x2, y2))).solution
            if drawn and isinstance(drawn.answer, Relation):
                yield Image(ORIGIN, drawn.answer), 0, False
    elif angle := stem.says(r"rotat.*?(?:(?<![-\d])(90|180|270)\b|(half)|quarter)"):
        size = int(angle[1] or (180 if angle[2] else 90))
        way = stem.says("(anti)?clockwise")
        turn = -size if way and not way[1] and size != 180 else size
        yield Image(ORIGIN, turn=turn, centre=centre), 1, has_centre and bool(way or size == 180)
    elif factor := stem.says(rf"factor(?: of| is|,)?(?: k =)? \(?({NUMBER})"):
        yield Image(ORIGIN, factor=value(factor[1]), centre=centre), 1, has_centre
    elif found.vectors:
        yield Image(ORIGIN, vector=Point(found.vectors[0].coords)), 0, len(found.vectors) == 1
    elif move := movement(stem.question):
        yield Image(ORIGIN, vector=point(*move[0])), move[1], True
    elif rule := stem.says(r"\(x(?: ([-+] \d+))?, y(?: ([-+] \d+))?\)(?! ?→)"):
        x, y = (int((n or "0").replace(" ", "")) for n in rule.groups())
        yield Image(ORIGIN, vector=point(x, y)), 2, True
    elif goal := stem.says(rf"\b([a-z]) (?:moves|goes|maps|is \w+ed) (?:on)?to [a-z' ]*{_POINT}"):
        if start := found.labels.get(goal[1].upper()):
            dx, dy = ((value(goal[at + 2]) or 0) - pair(start)[at] for at in (0, 1))
            yield Image(ORIGIN, vector=point(dx, dy)), 0, False
    elif stem.says("vector"):
        yield from (
            (Image(ORIGIN, vector=by), 0, False) for by, _ in permutations(found.points[:2], 2)
        )
