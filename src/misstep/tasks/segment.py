"""Work with two points: their midpoint, their distance apart, or the way from one to the other."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import Answer, Expr, Point, Words, num, root, show
from misstep.tasks.calculation import exact
from misstep.tasks.plane import Pair, pair, point
from misstep.tasks.task import Slip, Task, Verdict, Worked

_WAYS = {"right": (1, 0), "left": (-1, 0), "up": (0, 1), "down": (0, -1)}
_SIZE = re.compile(r"\d+(?:\.\d+)?")
_WAY = re.compile(r"\b(?:right|left|up|down)\b")


@dataclass(frozen=True)
class Segment(Task, kind="segment"):
    """From `start` to `end`, find the midpoint, the distance, the column vector, or the `movement`
    in words. For the `other_end`, `end` is the midpoint. `part` picks one coordinate of the answer,
    or measures a distance along that axis. With `surd`, a root is not worked out."""

    asks: Literal["midpoint", "other_end", "distance", "vector", "movement"]
    start: Point
    end: Point
    part: Literal["", "x", "y"] = ""
    surd: bool = True

    @cached_property
    def ends(self) -> tuple[Pair, Pair]:
        return pair(self.start), pair(self.end)

    @property
    def change(self) -> Pair:
        (x1, y1), (x2, y2) = self.ends
        return x2 - x1, y2 - y1

    @property
    def along(self) -> Pair | None:
        """The two coordinates that a distance lies between, if it runs along an axis."""
        (x1, y1), (x2, y2) = self.ends
        if self.part == "x" or (y1 == y2 and not self.part):
            return x1, x2
        return (y1, y2) if self.part or x1 == x2 else None

    def at(self, x: Fraction, y: Fraction, note: str, variant: str = "") -> Slip:
        """That pair of numbers, in the form that is asked for."""
        if self.part:
            return Slip(x if self.part == "x" else y, None, note, variant)
        if self.asks == "movement":
            return Slip(Words(in_words(x, y)), None, note, variant)
        return Slip(point(x, y, self.asks == "vector"), None, note, variant)

    def rooted(self, square: Expr, note: str, variant: str = "") -> Slip:
        value = exact(square)
        is_surd = self.surd and value is not None and exact(root(value)) is None
        return Slip(root(value or 0) if is_surd else None, root(square), note, variant)

    def solve(self) -> Worked:
        ((x1, y1), (x2, y2)), (dx, dy) = self.ends, self.change
        if self.asks == "distance" and self.along:
            note = "Subtract the lesser coordinate from the greater"
            return Worked(calculation=num(max(self.along)) - min(self.along), note=note)
        if self.asks == "distance":
            done = self.rooted(num(dx) ** 2 + num(dy) ** 2, "Use Pythagoras on the two changes")
        elif self.asks == "midpoint":
            means = Point(((num(x1) + x2) / 2, (num(y1) + y2) / 2))
            done = self.at((x1 + x2) / 2, (y1 + y2) / 2, f"Take the means: {show(means)}")
        elif self.asks == "other_end":
            note = f"Go {in_words(dx, dy)} to the midpoint, and then the same again"
            done = self.at(x2 + dx, y2 + dy, note)
        else:
            done = self.at(
                dx, dy, f"From {show(self.start)} to {show(self.end)} is {in_words(dx, dy)}"
            )
        return Worked(done.answer, done.calculation, done.note)

    def check(self, option: Answer) -> Verdict | None:
        if self.asks != "movement":
            return None
        if (said := movement_in(show(option))) is None:
            return Verdict("unknown")
        why = f"the move is {in_words(*self.change)}"
        return Verdict("right" if said == self.change else "wrong", why)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def in_words(x: Fraction, y: Fraction) -> str:
    """Such as `3 left, 2 up`."""
    ways = ((x, "right" if x > 0 else "left"), (y, "up" if y > 0 else "down"))
    return ", ".join(f"{show(num(abs(n)))} {way}" for n, way in ways if n) or "no distance"


def movement_in(text: str) -> Pair | None:
    """The vector that some words come to, if each of their numbers has one direction."""
    sizes, ways = _SIZE.findall(text), _WAY.findall(text.lower())
    if not ways or len(sizes) != len(ways) or re.search(r"- ?\d|\d/\d", text):
        return None
    moves = [(Fraction(size), _WAYS[way]) for size, way in zip(sizes, ways, strict=True)]
    x, y = (sum((size * way[axis] for size, way in moves), Fraction(0)) for axis in (0, 1))
    return x, y
