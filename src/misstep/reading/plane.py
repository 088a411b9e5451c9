"""The points, equations and tables in a stem, sorted once for the readers of graphs."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from misstep.maths import (
    Expr,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Var,
    evaluate,
    parse,
    substitute,
    variables,
)
from misstep.maths.solving import unknowns
from misstep.reading.stem import Stem, compiled
from misstep.tasks import exact
from misstep.tasks.measuring import line_of
from misstep.tasks.plane import X, Y, point

NUMBER = r"-?\d+(?:\.\d+)?(?:/[1-9]\d*)?"
"""As `Fraction` reads one, but for a decimal over a bar, which `value` takes too."""

_WHOLE = r"-?\d+(?:\.\d+)?(?![\w/])"
_ASKS = r"\b(?:what|which|where|how|find|calculate|write|state|give|identify|express|describe)\b"
_UNFINISHED = r"(?:^|(?<=\. ))the (?:[^.]|\.\d)* (?:is|are|at|be) ?[…:]?$"
"""A sentence that the answer completes."""
_ASIDE = (
    r"\b(?:not|never|cannot|incorrect\w*|wrong\w*|false|errors?|mistakes?|who|says?|thinks?|why|"
    r"steps?|method|true|statements?|sum|product|difference|twice|times|more|less|half|"
    r"approx\w*|estimat\w+|must|could|might|possible|region|area|perimeter|ratio|represents?|"
    r"means?|interpret\w*|formula|bracket|type|how many|units? (?:up|down|left|right)|"
    r"translat\w+|shift\w*|reflect\w*|rotat\w+|stretch\w*|bisect\w*|tangent|normal|derivative)\b"
)
_TABLE = re.compile(r"\b([a-z]) \|([^\n;]*)[\n;] ?([a-z](?:\([a-z]\))?) \|([^\n;\]]*)")
_CROSSING = rf"\b([xy])\W{{1,3}}axis at (?:[xy] = )?({_WHOLE}(?:(?:,| and) (?:[xy] = )?{_WHOLE})*)"
_CELL = rf"(?:{NUMBER}|□|\?|(?:an? )?(?:star|blank|question mark))"
_ROW = rf"[a-z :']{{1,32}}?({_CELL}(?:(?:,|,? and|,? then) {_CELL})+)"
"""A row of a table, as alt text lists it."""

T = TypeVar("T")


@dataclass
class Plane:
    """Equations are in x and y, whatever the stem calls them."""

    stem: Stem
    points: list[Point] = field(default_factory=list)
    labels: dict[str, Point] = field(default_factory=dict)
    vectors: list[Point] = field(default_factory=list)
    equations: list[Relation] = field(default_factory=list)
    subject: Expr = Y
    """What a function is called, such as f(x)."""
    spare: int = 0
    """How many other pieces of maths there are outside its pictures."""

    @property
    def lines(self) -> list[Relation]:
        return [equation for equation in self.equations if is_line(equation)]

    def is_plain(self, used: int = 0, allowed: str = "$^") -> bool:
        """Whether only `used` numbers are spare, and no word changes what is asked."""
        words = compiled(allowed).sub(" ", self.stem.question)
        return self.spare <= used and not compiled(_ASIDE).search(words)


@lru_cache(maxsize=64)
def plane(stem: Stem) -> Plane:
    """The result is shared: do not change it."""
    found = Plane(stem)
    for piece in stem.maths:
        match piece.answer:
            case Point(coords, column) as place if len(coords) == 2 and None not in map(
                exact, coords
            ):
                among = found.vectors if column else found.points
                among += [place] * (place not in among)
                if name := _label(stem.text[: piece.start], stem.text[piece.end :]):
                    found.labels.setdefault(name, place)
            case Relation((Op("call", (Var(), Var(letter))) as name, rule), ("=",)) if variables(
                rule
            ) <= {letter}:
                equation, found.subject = Relation((Y, substitute(rule, {letter: X}))), name
                found.equations += [equation] * (equation not in found.equations)
            case Relation(_, ("=",)) as equation if set() < unknowns(equation) <= {"x", "y"}:
                found.equations += [equation] * (equation not in found.equations)
            case Relation() as form if _is_a_form(form):
                pass
            case Quantity(Var() | Op("call", (_, Var()))):
                pass
            case _:
                found.spare += not piece.pictured
    for picture in re.findall(r"\[picture[^]]*", stem.lower):
        for axis, sizes in compiled(_CROSSING).findall(picture):
            places = (
                point(n, 0) if axis == "x" else point(0, n)
                for n in map(Fraction, compiled(NUMBER).findall(sizes))
            )
            found.points += [place for place in places if place not in found.points]
    return found


def _is_a_form(relation: Relation) -> bool:
    """Such as y = mx + c."""
    return len(unknowns(relation)) > 3 and {"x", "y"} <= unknowns(relation)


def _label(before: str, after: str) -> str:
    named = re.match(r' is (?:labell?ed|marked)(?: as| with(?: the letter)?)? "?([A-Z])\b', after)
    link = r",?(?: (?:is|has|at|the|with|marked|located|lies|point|co-?ordinates?|=))* ?"
    named = named or compiled(rf"\b([A-Z]){link}$").search(before[-45:])
    return named[1] if named else ""


def is_line(equation: Relation) -> bool:
    with suppress(MathsError):
        return bool(line_of(equation))
    return False


def value(text: str) -> Fraction | None:
    """The number that some text is, if it is one."""
    with suppress(MathsError):
        return evaluate(parse(text.strip()))
    return None


def table(stem: Stem) -> list[tuple[str, str]]:
    """The columns of a table of values, or its rows if it runs down the page."""
    if "table" in stem.lower and (found := stem.says(rf"\bx\b{_ROW}[^]]*?\by\b{_ROW}")):
        cells = [compiled(_CELL).findall(row) for row in found.groups()]
        return list(zip(*cells, strict=True)) if len(cells[0]) == len(cells[1]) else []
    if "|" not in stem.text:
        return []
    if found := _TABLE.search(stem.text):
        rows = ([cell.strip(" )") for cell in found[n].split("|")] for n in (2, 4))
        return list(zip(*rows, strict=False))
    cells = [line.split("|") for line in stem.text.split("\n") if line.count("|") == 1]
    is_headed = len(cells) > 2 and cells[0][0].strip() == "x"
    return [(x.strip(), y.strip()) for x, y in cells[1:]] if is_headed else []


def wanted(stem: Stem, names: Mapping[T, str]) -> T | None:
    """Which of these things is named first in the last request that names any."""
    asks = [*compiled(_ASKS).finditer(stem.question)] or compiled(_UNFINISHED).finditer(
        stem.question
    )
    for ask in reversed(list(asks)):
        sentence = re.split(r"[.?](?: |$)", stem.question[ask.start() :])[0]
        found = {
            name: match.start()
            for name, pattern in names.items()
            if (match := compiled(pattern).search(sentence))
        }
        if found:
            return min(found, key=found.__getitem__)
    return None
