"""Phrases that state a property of a shape, for questions whose options are shapes' names."""

import re
from functools import partial

from misstep.maths.answers import Answer, Words
from misstep.maths.clauses import ITEM, Phrase, Test, Wording, phrase
from misstep.maths.tree import MathsError

PHRASES: list[Phrase] = []
_phrase = partial(phrase, table=PHRASES)

# Where examples of a shape differ, a cell gives each count that a lesson would show.
_FLAT = """
                     sides  equal_sides  equal_angles  right_angles  parallel  mirrors  order
equilateral          3      3            3             0             0         3        3
isosceles_trapez     4      2            2             0             1         1        1
isosceles            3      2            2             0,1           0         1        1
scalene              3      0            0             0,1           0         0        1
right                3      0,2          0,2           1             0         0,1      1
triangle             3      0,2,3        0,2,3         0,1           0         0,1,3    1,3
square               4      4            4             4             2         4        4
rectangle            4      2            4             4             2         2        2
rhombus              4      4            2             0             2         2        2
parallelogram        4      2            2             0             2         0        2
kite                 4      2            2             0,1,2         0         1        1
trapez               4      0,2          0,2           0,2           1         0,1      1
pentagon             5      5            5             0             0         5        5
hexagon              6      6            6             0             3         6        6
heptagon             7      7            7             0             0         7        7
octagon              8      8            8             0             4         8        8
nonagon              9      9            9             0             0         9        9
decagon              10     10           10            0             5         10       10
"""
_SOLID = """
                        faces  edges  vertices  curved
cube                    6      12     8         0
cuboid|rectangular_pri  6      12     8         0
triangular_prism        5      9      6         0
triang.*pyramid|tetra   4      6      4         0
square.*pyramid         5      8      5         0
cylinder                2,3    0,2    0         1
cone                    1,2    0,1    0,1       1
sphere                  0,1    0      0         1
"""
_FEATURES = {
    "parallel": r"(?:pairs? of (?:opposite )?)?parallel (?:sides|lines)",
    "equal_sides": r"(?:equal|congruent) sides|sides (?:\w+ ){0,3}(?:equal|congruent|same length)",
    "equal_angles": r"(?:equal|congruent) angles|angles (?:\w+ ){0,3}(?:equal|congruent|same size)",
    "right_angles": r"right angles?",
    "mirrors": r"lines? of (?:reflect\w+ )?symmetry",
    "curved": r"curved (?:surface|face)s?",
    "faces": r"(?:flat )?faces?",
    "edges": r"edges?",
    "vertices": r"vertex|vertices",
    "sides": r"sides",
}
_CUMULATIVE = ("parallel", "equal_sides", "equal_angles", "right_angles", "curved")
"""A shape with more of these has this many as well, unless the stem says "exactly"."""


def _rows(table: str) -> dict[str, dict[str, list[int]]]:
    header, *rows = (line.split() for line in table.strip().splitlines())
    counts = ([[*map(int, cell.split(","))] for cell in row[1:]] for row in rows)
    names = (row[0].replace("_", " ") for row in rows)
    return {n: dict(zip(header, c, strict=True)) for n, c in zip(names, counts, strict=True)}


_SHAPES = _rows(_SOLID) | _rows(_FLAT)


def _counts(answer: Answer, feature: str) -> list[int]:
    if isinstance(answer, Words) and len(answer.text.split()) <= 4:
        for name, features in _SHAPES.items():
            if re.search(rf"\b(?:{name})", answer.text.lower()):
                return features.get(feature, [0])
    raise MathsError("The answer names no shape.")


@_phrase(
    rf"(?P<bound>exactly |only |just |at least )?(?P<count>{ITEM}|\bno|\ban?|\ball(?: its)?) "
    + "(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _FEATURES.items())
    + r")\b"
)
def _feature(match: re.Match[str], stem: Wording) -> Test:
    feature = next(name for name in _FEATURES if match[name])
    if match["count"].startswith("all"):
        return lambda answer: max(_counts(answer, feature)) == _counts(answer, "sides")[0]
    if match["count"] == "no":
        return lambda answer: 0 in _counts(answer, feature)
    (wanted,) = stem.values(match["count"]) or [1]
    is_floor = match["bound"] == "at least " or (
        not match["bound"] and (feature in _CUMULATIVE or match["count"][0] == "a")
    )
    return lambda a: any(n == wanted or (is_floor and n > wanted) for n in _counts(a, feature))


@_phrase(rf"(?:rotational symmetry of )?order (?:of rotational symmetry (?:of |is )?)?{ITEM}")
def _order(match: re.Match[str], stem: Wording) -> Test:
    return lambda answer: stem.values(match[0])[0] in _counts(answer, "order")
