"""Sorts of thing that an option may name in words, such as continuous data or a prism."""

import re
from fractions import Fraction
from typing import NamedTuple

from misstep.maths import Answer, MathsError, show
from misstep.tasks.measuring import size_of
from misstep.tasks.value_predicates import OF_VALUES


class Sort(NamedTuple):
    """An option that matches both patterns, or neither, is left undecided."""

    members: str
    others: str
    non_examples: str
    """Options that are not of the sort, split by commas."""


_MEASURED = r"\b(?:height|mass|weight|length|time|temperature|speed|distance|volume|capacity)"
_COUNTED = r"\bnumber of|shoe size|\bscore"
_NAMED = r"colou?r|favou?rite|\b(?:type|make|name|brand) of"
_SOME_MEASURED = "the height of a tree, the mass of a parcel, the time taken to run a race"
_SOME_COUNTED = "the number of pets in a home, the number of goals in a match, the score on a dice"
_EQUAL_DIAGONALS = r"diagonals (?:are (?:always )?(?:equal|congruent|the same)|have the same)"
_SQUARE_DIAGONALS = r"diagonals (?:are (?:always )?perpendicular|\w+ at (?:right angles|90))"
_EQUAL_SIDES = r"^(?:all (?:\w+ ){0,3}sides are|it has (?:four|4)) (?:equal|congruent|the same len)"
_RIGHT_ANGLES = (
    r"^(?:all (?:\w+ ){0,3}angles are (?:equal|right|90)|it has (?:four|4) right angles)"
)
_MIRRORS = r"^it has (?:four|4) lines of symmetry"
_OF_ANY_PARALLELOGRAM = r"bisect each other|opposite (?:sides|angles)|parallel sides"
_OF_SQUARES = (
    "its diagonals are equal in length, its diagonals are perpendicular, all its sides are equal,"
    " it has four right angles, it has four lines of symmetry"
)

SORTS = {
    "continuous data": Sort(
        _MEASURED, f"{_COUNTED}|{_NAMED}", f"{_SOME_COUNTED}, the colour of a front door"
    ),
    "discrete data": Sort(_COUNTED, _MEASURED, _SOME_MEASURED),
    "qualitative data": Sort(
        _NAMED, f"{_MEASURED}|number of", f"{_SOME_MEASURED}, {_SOME_COUNTED}"
    ),
    "a transformation that keeps lengths": Sort(
        r"reflect|rotat|translat",
        r"(?:enlarge|dilat|stretch)(?!.*(?<![\d/.])1(?![\d/.]))",
        "an enlargement with scale factor 2, an enlargement with scale factor 1/2,"
        " a horizontal stretch with scale factor 3",
    ),
    "a prism": Sort(
        r"cub(?:e|oid)|prism",
        r"cone|sphere|pyramid|tetra",
        "a cone, a square-based pyramid, a sphere",
    ),
    "a shape that tessellates": Sort(
        r"square|triangle|rectangle|parallelogram|\bregular hexagon",
        r"circle|\bregular (?:pent|hept|oct|non|dec)agon",
        "a regular pentagon, a regular octagon, a circle",
    ),
    "a cross-section of a cube": Sort(
        r"square|triangle|rectangle|pentagon|hexagon|parallelogram|rhombus|trapez",
        r"circle|ellipse|oval|(?:hept|oct|non|dec)agon",
        "a circle, an octagon, an ellipse",
    ),
    "a test of congruence": Sort(
        r"^(?:sss|sas|asa|aas|rhs|hl)$", r"^(?:aaa?|ssa|ss|sa)$", "AAA, SSA, AA"
    ),
    "a shape whose diagonals are perpendicular": Sort(
        r"square|rhombus|kite",
        r"rectangle|parallelogram|trapez",
        "a rectangle, a parallelogram, a trapezium",
    ),
    "a shape whose diagonals are equal": Sort(
        r"square|rectangle|isosceles",
        r"rhombus|parallelogram|kite",
        "a rhombus, a parallelogram, a kite",
    ),
    "true of every rhombus": Sort(
        f"{_SQUARE_DIAGONALS}|{_EQUAL_SIDES}|{_OF_ANY_PARALLELOGRAM}",
        f"{_EQUAL_DIAGONALS}|{_RIGHT_ANGLES}|{_MIRRORS}",
        _OF_SQUARES,
    ),
    "true of every rectangle": Sort(
        f"{_EQUAL_DIAGONALS}|{_RIGHT_ANGLES}|{_OF_ANY_PARALLELOGRAM}",
        f"{_SQUARE_DIAGONALS}|{_EQUAL_SIDES}|{_MIRRORS}",
        _OF_SQUARES,
    ),
    "true of every parallelogram": Sort(
        _OF_ANY_PARALLELOGRAM,
        f"{_EQUAL_DIAGONALS}|{_SQUARE_DIAGONALS}|{_EQUAL_SIDES}|{_RIGHT_ANGLES}|{_MIRRORS}",
        _OF_SQUARES,
    ),
}

_EVENTS = {
    r"an? (odd|even|prime|square) number": "",
    r"a multiple of (\d+)": "multiple",
    r"(?:a number )?(?:greater|more|higher) than (\d+)": "greater",
    r"(?:a number )?(?:less|lower|smaller) than (\d+)": "less",
    r"an? (\d+)": "equal",
}
EVENTS = (
    "a 3, an even number, a multiple of 3, a number less than 3, a prime number, a multiple of 4,"
    " a number greater than 2, a square number"
)
"""Some of what may be rolled on a dice."""
ROLLING = re.compile(r"(?i)(?:roll|throw|gett|scor|land)\w*(?: on)? ")


def is_of_sort(option: Answer, sort: Answer) -> bool:
    text, known = show(option).lower(), SORTS.get(show(sort))
    if not known or re.search(
        r"\b(?:not?|never|or|may|can|nearest|that|whose|with(?! .*factor))\b", text
    ):
        raise MathsError("That sort, or that wording, is not known.")
    is_member = bool(re.search(known.members, text))
    if is_member == bool(re.search(known.others, text)):
        raise MathsError("Its words do not tell.")
    return is_member


def has_chance(option: Answer, chance: Answer, faces: Answer) -> bool:
    """Whether the event that it names has that probability, on a fair dice numbered from 1."""
    event, count = ROLLING.sub("", show(option).lower()).rstrip("."), int(size_of(faces))
    for pattern, name in _EVENTS.items():
        if (found := re.fullmatch(pattern, event)) and 0 < count <= 100 and len(found[1]) < 9:
            args = [Fraction(found[1])] if name else []
            test = OF_VALUES[name or found[1]].test
            hits = sum(test(Fraction(face), *args) for face in range(1, count + 1))
            return Fraction(hits, count) == size_of(chance)
    raise MathsError("The event is not known.")
