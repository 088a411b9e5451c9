"""A shape whose sides have a letter in them, with its area or its perimeter."""

from collections.abc import Iterator
from itertools import permutations

from misstep.maths import Expr, Quantity, Var, is_literal, variables
from misstep.reading.phrases import worded
from misstep.reading.readers import Proposal, reader
from misstep.reading.stem import Stem
from misstep.tasks import Formula, formulae_shapes  # noqa: F401
from misstep.tasks.equate import Equate

_MEASURES = {
    "area": {1: ["square_area"], 2: ["rectangle_area", "triangle_area"]},
    "perimeter": {
        1: ["square_perimeter"],
        2: ["rectangle_perimeter", "isosceles_perimeter"],
        3: ["triangle_perimeter"],
        4: ["quadrilateral_perimeter"],
    },
}
"""The formulas that take so many parts."""


@reader
def shape_equation(stem: Stem) -> Iterator[Proposal]:
    named = stem.says(r"\b(area|perimeter)\b")
    if not named or not stem.says(r"equation|(?:value of|find|calculate) [a-z]\b"):
        return
    exprs = [p.answer.expr for p in worded(stem).pieces if isinstance(p.answer, Quantity)]
    compound = [expr for expr in exprs if variables(expr) and not isinstance(expr, Var)]
    if len(letters := frozenset[str]().union(*map(variables, compound))) != 1 or len(exprs) > 7:
        return
    numbers, solved = [expr for expr in exprs if is_literal(expr)], not stem.says("equation")
    for total in numbers:
        parts = [*compound, *(number for number in numbers if number is not total)]
        # A letter alone may be a side, or only what the question asks for.
        for given in parts, [Var(min(letters)), *parts]:
            for name in _MEASURES[named[1]].get(len(given), ()):
                yield from (Equate(found, total, solved) for found in _filled(name, given))


def _filled(name: str, given: list[Expr]) -> Iterator[Formula]:
    letters = "bh" if name == "triangle_area" else "abce"
    for order in permutations(given) if name == "isosceles_perimeter" else [tuple(given)]:
        yield Formula(name, dict(zip(letters, order, strict=False)))
