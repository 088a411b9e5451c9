"""The shapes that a stem names, and which formula gives what for each."""

import re
from dataclasses import dataclass

from misstep.maths import to_words
from misstep.reading.stem import Stem, names_in
from misstep.tasks import formulae_shapes  # noqa: F401
from misstep.tasks.shape_facts import POLYGONS

# A name that holds another comes before it.
_SHAPES = {
    "wedge": r"triangular(?:[ -]based)? prism",
    "cuboid": r"cuboid|rectangular (?:prism|solid|box|tank|container|block)",
    "square_pyramid": r"square(?:[ -]?based?)? pyramid|pyramid (?:with|has) a square base",
    "pyramid": r"(?:rectang\w+(?:[ -]based)? )?pyramid",
    "prism": r"prism",
    "cube": r"\bcubes?\b",
    "cylinder": r"(?:circular )?cylind",
    "cone": r"(?:circular )?(?:\bcone|conical)",
    "hemisphere": r"hemispher",
    "sphere": r"spher",
    "semicircle": r"semi-?circ|half (?:of )?a circle",
    "quadrant": r"quarter[ -](?:of a )?circle",
    "sector": r"sector|\barc\b",
    "circle": r"circle|circular|\bdis[ck]\b",
    "trapezium": r"(?:isosceles )?trapez",
    "parallelogram": r"parallelogram",
    "kite": r"\bkite",
    "rhombus": r"rhombus",
    "regular": r"equilateral(?: triang\w+)?|\bregular \w+",
    "isosceles": r"isosceles(?: triang\w+)?",
    "triangle": r"triang",
    "rectangle": r"rectang|oblong",
    "square": r"\bsquare\b(?! (?:unit|f[eo]|inch|yard|mile|[a-z]*met|[ckm]*m\b|grid|root|ft|in\b))",
    "polygon": r"quadrilateral|pentagon|hexagon",
}

_FLAT = ("triangle", "isosceles", "rectangle", "trapezium", "parallelogram", "kite", "circle")

_NO_SHAPE = r"(?!d? (?:grid|paper|dott))"
_SPELT = {to_words(n): n for n in range(3, 21)}
_SPELT_SIDES = rf"(?:\ban?|has|with|regular) ({'|'.join(_SPELT)})[ -](?:equal )?side[ds]\b"

_ROLES = {
    "EDGE": "length,width,base,height,depth,side,adjacent,-",
    "SIDE": "length,width,base,height,side,-,leg,hypotenuse,slant,parallel",
    "ALONG": "height,depth,length,-",
    "ROUND": "radius,diameter",
    "WEDGE": "b=base,leg h=height,leg l=length,depth",
}
# Shapes, what is asked, the formula, and the roles that its letters can have. "-" is no role.
_TABLE = """
rectangle any         | area      | rectangle_area          | ab=EDGE
square                | area      | square_area             | a=EDGE
parallelogram rhombus | area      | parallelogram_area      | h=height b=base,length,width
triangle isosceles    | area      | triangle_area           | h=height,leg b=base,leg,width,length
trapezium             | area      | trapezium_area          | h=height ab=parallel,base
kite rhombus          | area      | kite_area               | ab=diagonal
rectangle any         | perimeter | rectangle_perimeter     | ab=EDGE
parallelogram kite    | perimeter | rectangle_perimeter     | ab=base,length,width,side,slant,-
square rhombus        | perimeter | square_perimeter        | a=side,length,width,base,-
regular               | perimeter | regular_perimeter       | a=side,length,base,-
isosceles             | perimeter | isosceles_perimeter     | b=base a=side,leg,slant
triangle isosceles    | perimeter | triangle_perimeter      | abc=SIDE
polygon trapezium     | perimeter | quadrilateral_perimeter | abce=SIDE
polygon               | perimeter | pentagon_perimeter      | abcef=SIDE
polygon               | perimeter | hexagon_perimeter       | abcefg=SIDE
rectangle             | diagonal  | pythagoras              | ab=EDGE
circle sphere         | diameter  | diameter                | r=radius
circle  | circumference perimeter | circumference           | r=ROUND
circle                | area      | circle_area             | r=ROUND
semicircle            | area      | semicircle_area         | r=ROUND
semicircle            | perimeter | semicircle_perimeter    | r=ROUND
quadrant              | area      | quadrant_area           | r=ROUND
quadrant              | perimeter | quadrant_perimeter      | r=ROUND
sector                | arc       | arc                     | r=ROUND t=angle
sector                | area      | sector_area             | r=ROUND t=angle
sector                | perimeter | sector_perimeter        | r=ROUND t=angle
cuboid any            | volume    | cuboid_volume           | abh=EDGE
cube                  | volume    | cube_volume             | a=EDGE
prism cuboid wedge cylinder | volume | prism_volume         | A=cross,area h=ALONG
wedge                 | volume    | wedge_volume            | WEDGE
cylinder              | volume    | cylinder_volume         | r=ROUND h=ALONG
cone                  | volume    | cone_volume             | r=ROUND h=height,depth
pyramid               | volume    | pyramid_volume          | h=height ab=EDGE
square_pyramid        | volume    | square_pyramid_volume   | h=height a=EDGE
pyramid square_pyramid cone | volume | apex_volume          | A=cross,area h=height
sphere                | volume    | sphere_volume           | r=ROUND
hemisphere            | volume    | hemisphere_volume       | r=ROUND
cuboid any            | surface   | cuboid_surface          | abh=EDGE
cuboid                | diagonal  | space_diagonal          | abh=EDGE
cube                  | surface   | cube_surface            | a=EDGE
wedge                 | surface   | wedge_surface           | WEDGE c=hypotenuse
cylinder              | surface   | cylinder_surface        | r=ROUND h=ALONG
cylinder              | curved    | cylinder_curved         | r=ROUND h=ALONG
cone                  | surface   | cone_surface            | r=ROUND l=slant
cone                  | curved    | cone_curved             | r=ROUND l=slant
sphere                | surface   | sphere_surface          | r=ROUND
"""


@dataclass(frozen=True)
class Use:
    """A formula that gives one quantity of some shapes, and the roles that each letter can have."""

    shapes: list[str]
    gives: list[str]
    name: str
    letters: dict[str, list[str]]


def _use(row: str) -> Use:
    shapes, gives, name, letters = re.sub("[A-Z]{2,}", lambda m: _ROLES[m[0]], row).split("|")
    groups = (group.split("=") for group in letters.split())
    roles = {n: said.replace("-", "").split(",") for group, said in groups for n in group}
    return Use(shapes.split(), gives.split(), name.strip(), roles)


USES = [_use(row) for row in _TABLE.strip().splitlines()]


def shapes_in(stem: Stem) -> list[str]:
    """The shapes that it names, less those that are only part of another's description."""
    found = names_in(_SHAPES, stem.wording)
    within = {"circle": {"sector", "cylinder", "cone", "semicircle", "quadrant"}}
    within |= {"triangle": {"wedge", "isosceles", "regular"}, "prism": {"wedge", "cuboid"}}
    within |= {"polygon": {"regular"}, "pyramid": {"square_pyramid"}}
    return [shape for shape in found if not within.get(shape, set()) & set(found)]


def suits(formula: str, stem: Stem) -> bool:
    """False for a shape's formula where the stem is about one other shape, flat or solid."""
    own = {shape for use in USES if use.name == formula for shape in use.shapes}
    named = shapes_in(stem) if own else []
    if len(named) != 1 or named[0] in own:
        return True
    # A solid's face is flat, but its volume is not.
    return named[0] not in _FLAT and not (own.intersection(_FLAT) and stem.says("the volume of"))


def sides_named(stem: Stem) -> int | None:
    """How many sides the stem's one polygon has."""
    counts = {n for name, n in POLYGONS.items() if stem.says(rf"\b{name}{_NO_SHAPE}")}
    counts |= {int(n) for n in re.findall(r"\b(\d{1,3})[ -](?:side[ds]|gon)\b", stem.wording)}
    counts |= {_SPELT[n] for n in re.findall(_SPELT_SIDES, stem.wording)}
    return counts.pop() if len(counts) == 1 else None
