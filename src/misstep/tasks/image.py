"""Reflect, rotate, enlarge or translate a point."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from misstep.maths import MathsError, Point, Relation, show
from misstep.tasks.measuring import line_of
from misstep.tasks.plane import ORIGIN, Pair, pair, point, say
from misstep.tasks.segment import in_words
from misstep.tasks.task import Slip, Task, Worked


@dataclass(frozen=True)
class Image(Task, kind="image"):
    """Find where `point` goes under one transformation: reflection in the line `mirror`, rotation
    by `turn` degrees anticlockwise about `centre`, enlargement by `factor` from `centre`, or
    translation by `vector`."""

    point: Point
    mirror: Relation | None = None
    turn: int = 0
    factor: Fraction | None = None
    vector: Point | None = None
    centre: Point = ORIGIN

    @cached_property
    def landing(self) -> Pair:
        (x, y), (p, q) = pair(self.point), pair(self.centre)
        if (
            sum(map(bool, (self.mirror, self.turn, self.factor, self.vector))) != 1
            or self.turn % 90
        ):
            raise MathsError("It needs one transformation, and a turn must be in right angles.")
        if self.mirror:
            a, b, c = line_of(self.mirror)
            across = 2 * (a * x + b * y + c) / (a * a + b * b)
            return x - a * across, y - b * across
        if self.vector:
            dx, dy = pair(self.vector)
            return x + dx, y + dy
        dx, dy = (x - p) * (self.factor or 1), (y - q) * (self.factor or 1)
        for _ in range(self.turn // 90 % 4):
            dx, dy = -dy, dx
        return p + dx, q + dy

    @property
    def doing(self) -> str:
        start, centre = show(self.point), show(self.centre)
        if self.mirror:
            a, b, c = line_of(self.mirror)
            name = show(self.mirror) if c or (a and b) else f"the {'y' if a else 'x'}-axis"
            return f"{start} reflected in {name}"
        if self.vector:
            return f"{start} moved {in_words(*pair(self.vector))}"
        if self.factor:
            return f"{start} enlarged by {say(self.factor)} from {centre}"
        way = "" if self.turn % 180 == 0 else " anticlockwise" if self.turn > 0 else " clockwise"
        return f"{start} turned {abs(self.turn)}°{way} about {centre}"

    def solve(self) -> Worked:
        return Worked(point(*self.landing), note=f"{self.doing} is {show(point(*self.landing))}")

    def instead(self, variant: str = "", **changes: object) -> Slip:
        """The slip of doing another transformation, correctly."""
        other = replace(self, **changes)  # type: ignore[arg-type]
        return Slip(point(*other.landing), note=other.doing, variant=variant)

    @property
    def context(self) -> str:
        names = ("mirror", "turn", "factor", "vector")
        return ".".join([self.kind, *(name for name in names if getattr(self, name))])
