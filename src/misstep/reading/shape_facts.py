"""How many sides, faces, edges, vertices or symmetries a named shape has."""

import re
from collections.abc import Iterator

from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.shape_formulae import sides_named
from misstep.reading.stem import Stem
from misstep.tasks.shape_facts import Feature, Shape, ShapeFact

_ASKS: dict[Feature, str] = {
    "lines": r"(?:many|number of) (?:lines|axes) of (?:reflect\w+ )?symmetry",
    "order": r"order of (?:the )?rotation",
    "faces": r"(?:many|number of) faces",
    "edges": r"(?:many|number of) edges",
    "vertices": r"(?:many|number of) (?:vertices|corners)",
    "sides": r"(?:many|number of) sides",
}
_SHAPES: tuple[tuple[str, Shape, int], ...] = (
    (r"\bcub(?:e|oid)|rectangular prism", "prism", 4),
    (r"tetrahedron", "pyramid", 3),
    (r"rectang[\w -]+pyramid", "pyramid", 4),
    (r"prism", "prism", 0),
    (r"pyramid", "pyramid", 0),
    (r"rectangle", "rectangle", 4),
    (r"rhombus", "rhombus", 4),
    (r"parallelogram", "parallelogram", 4),
    (r"kite", "kite", 4),
    (r"isosceles trap", "isosceles", 4),
    (r"isosceles", "isosceles", 3),
    (r"scalene", "scalene", 3),
    (r"gon\b|square(?! grid)|triangle|quadrilateral", "regular", 0),
)
_NAME = r"(?:an?|this|the) (?:[a-z-]+ ){0,2}[a-z]+"
_BARE = re.compile(
    r"(?:(?:how many|what is the number of) [a-z ]+? (?:does|has|are there (?:on|in)|"
    rf"are on|on|in) {_NAME}"
    r"(?: have| got)?|(?:what is|find|state) the order of rotational symmetry (?:of|"
    rf"for) {_NAME})\W*"
)


@reader
def counted_feature(stem: Stem) -> Iterator[Proposal]:
    if not stem.says("many|number of|order of") or stem.says(r"°|degrees"):
        return
    asked = [feature for feature, pattern in _ASKS.items() if stem.says(pattern)]
    named = [(shape, sides) for pattern, shape, sides in _SHAPES if asked and stem.says(pattern)]
    if len(asked) != 1 or not named or not (sides := named[0][1] or sides_named(stem)):
        return
    shape = named[0][0]
    is_unknown = (
        shape == "regular"
        and asked[0] in ("lines", "order")
        and not stem.says(r"\bregular|square|equilateral")
    )
    pictures = re.findall(r"\[picture: ([^\]]*)", stem.wording)
    is_plain = all(len(picture.split()) <= 7 for picture in pictures) and bool(
        _BARE.fullmatch(stem.question)
    )
    is_plain = is_plain and not stem.says(
        r"\b(?:base|face|net|end|top) (?:of|on)|\b(?:on|of) an? [a-z]+ have"
    )
    yield sure(ShapeFact(shape, sides, asked[0]), is_plain and not is_unknown)
