"""Count a named shape's sides, faces, edges, vertices or symmetries."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from misstep.tasks.task import Task, Worked

POLYGONS = {"triang": 3, "quadrilateral": 4, "square": 4, "pentagon": 5, "hexagon": 6}
POLYGONS |= {"heptagon": 7, "octagon": 8, "nonagon": 9, "decagon": 10, "dodecagon": 12}
"""The number of sides, by how the name starts."""

SYMMETRIES = {
    "rectangle": (2, 2),
    "rhombus": (2, 2),
    "parallelogram": (0, 2),
    "kite": (1, 1),
    "isosceles": (1, 1),
    "scalene": (0, 1),
}
"""Lines of symmetry and order of rotation, for a shape that is nothing more special."""

Feature: TypeAlias = Literal["sides", "faces", "edges", "vertices", "lines", "order"]
Shape: TypeAlias = Literal[
    "regular",
    "rectangle",
    "rhombus",
    "parallelogram",
    "kite",
    "isosceles",
    "scalene",
    "prism",
    "pyramid",
]


@dataclass(frozen=True)
class ShapeFact(Task, kind="shape_fact"):
    """How many of a feature a `shape` has: `lines` of symmetry, its `order` of rotational symmetry,
    and so on. `sides` is the number of sides of the shape, or of a solid's base."""

    shape: Shape
    sides: int
    asks: Feature

    @property
    def counts(self) -> dict[str, int]:
        n = self.sides
        if self.shape == "prism":
            return {"faces": n + 2, "edges": 3 * n, "vertices": 2 * n}
        if self.shape == "pyramid":
            return {"faces": n + 1, "edges": 2 * n, "vertices": n + 1}
        lines, order = SYMMETRIES.get(self.shape, (n, n))
        return {"sides": n, "edges": n, "vertices": n, "lines": lines, "order": order}

    def solve(self) -> Worked | None:
        if self.sides < 3 or (count := self.counts.get(self.asks)) is None:
            return None
        if self.shape in ("prism", "pyramid"):
            has = "{faces} faces, {edges} edges and {vertices} vertices".format(**self.counts)
            return Worked(count, note=f"A {self.shape} on a base with {self.sides} sides has {has}")
        notes = {
            "lines": f"It folds exactly onto itself along {count} line{'s' * (count != 1)}",
            "order": f"It looks the same in {count} position{'s' * (count != 1)} of a full turn",
        }
        return Worked(
            count, note=notes.get(self.asks, f"It has {count} sides and {count} vertices")
        )

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"
