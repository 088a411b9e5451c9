"""The area or the volume of a shape that is made from two simple ones."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from misstep.maths import Expr, approximate, variables
from misstep.tasks.formula import Formula
from misstep.tasks.task import Part, Slip, Task, Worked

_BOXES = ("rectangle_area", "square_area", "cuboid_volume", "cube_volume")


@dataclass(frozen=True)
class Compound(Task, kind="compound"):
    """The `first` shape with the `second` joined to it or, if it `removes` that, cut out of it. A
    length that has to be deduced is given as a calculation, such as `11 - 4`."""

    first: Formula
    second: Formula
    removes: bool = False

    def joined(self, first: Expr, second: Expr) -> Expr:
        return first - second if self.removes else first + second

    def solve(self) -> Worked | None:
        whole = self.joined(self.first.expr, self.second.expr)
        if not (self.first.solution and self.second.solution and _is_size(whole)):
            return None
        note = "The whole shape, less the missing part" if self.removes else "The two parts, added"
        return Worked(None, whole, note, unit=self.first.unit)

    def parts(self) -> Iterator[Part]:
        yield from (Part(part, partial(self._with, part)) for part in (self.first, self.second))

    def _with(self, part: Formula, slip: Slip) -> Slip | None:
        """Whoever is set a compound shape seldom forgets the formula for a rectangle."""
        if slip.answer is not None or slip.calculation is None or slip.unit or "~" in slip.variant:
            return None
        both = (
            slip.calculation if each is part else each.expr for each in (self.first, self.second)
        )
        if part.name in _BOXES and (self.removes or slip.variant != "length"):
            return None
        return replace(slip, calculation=self.joined(*both))

    def finish(self, slip: Slip) -> Slip | None:
        return slip if slip.calculation is None or _is_size(slip.calculation) else None


def _is_size(expr: Expr) -> bool:
    return bool(variables(expr)) or approximate(expr) > 0
