"""Find a missing angle from one fact about angles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import add, sub
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Polynomial,
    Relation,
    Var,
    Words,
    evaluate,
    num,
    show,
    substitute,
    variables,
)
from misstep.tasks.calculation import exact
from misstep.tasks.solve import Solve
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked

Fact: TypeAlias = Literal[
    "complementary",
    "supplementary",
    "line",
    "cointerior",
    "triangle",
    "isosceles",
    "point",
    "quadrilateral",
    "polygon",
    "exterior",
    "equal",
    "parts",
    "cyclic",
    "exteriors",
    "centre",
]
FACTS: dict[Fact, tuple[int, str]] = {
    "complementary": (90, "Angles that make a right angle"),
    "supplementary": (180, "Supplementary angles"),
    "line": (180, "Angles on a straight line"),
    "cointerior": (180, "Co-interior angles"),
    "triangle": (180, "The angles in a triangle"),
    "isosceles": (180, "Two angles are equal, and the angles in a triangle"),
    "point": (360, "Angles round a point"),
    "quadrilateral": (360, "The angles in a quadrilateral"),
    "cyclic": (180, "Opposite angles of a cyclic quadrilateral"),
    "centre": (0, "The angle at the centre is twice the angle at the circumference"),
    "exteriors": (360, "The exterior angles of a polygon"),
    "polygon": (0, "The angles in this polygon"),
    "exterior": (0, "An exterior angle is the sum of the two opposite interior angles"),
    "parts": (0, "The whole angle is the sum of its parts"),
    "equal": (0, "These two angles are equal"),
}


@dataclass(frozen=True)
class Angles(Task, kind="angles"):
    """Find the letter in `angles`, which are in degrees, such as `x, x, 40` or `a, 4a, 90`. The
    `fact` says what they add up to. Where it is `equal`, `exterior`, `centre` or `parts`, the first
    angle is the sum of the others. One that is found first is a calculation, such as `180 - 65`.
    `spare` angles are given and not needed. `asks` may be for just the `equation`, or for the
    `total`."""

    fact: Fact
    angles: tuple[Expr, ...]
    spare: tuple[Expr, ...] = ()
    asks: Literal["letter", "equation", "total"] = "letter"

    @property
    def total(self) -> int:
        """Zero, where the fact is not that they have a total."""
        return (len(self.angles) - 2) * 180 if self.fact == "polygon" else FACTS[self.fact][0]

    @cached_property
    def known(self) -> tuple[Expr, ...]:
        return tuple(angle for angle in self.angles if not variables(angle))

    @cached_property
    def _unknown(self) -> tuple[Fraction, Fraction]:
        """The lettered angles come to so many of the letter, and a number."""
        sizes = [*self.angles] if self.total else [self.angles[0], *(-a for a in self.angles[1:])]
        lettered = reduce(add, filter(variables, sizes), num(0))
        letters, terms = variables(lettered), Polynomial.of(lettered).terms
        if len(letters) != 1 or any(
            sum(power for _, power in term) not in (0, 1) for term in terms
        ):
            raise MathsError("The angles must be linear in one letter.")
        at_0, at_1 = (evaluate(substitute(lettered, {min(letters): num(n)})) for n in (0, 1))
        return at_1 - at_0, at_0

    @property
    def shares(self) -> Fraction:
        """How many of the letter there are."""
        return self._unknown[0]

    def left_from(self, total: int, known: tuple[Expr, ...], shares: Fraction | int = 1) -> Expr:
        """What the known angles leave of a total, shared out."""
        left: Expr = reduce(sub, known, num(total))
        if extra := self._unknown[1]:
            left = left - extra if extra > 0 else left + -extra
        return left if shares == 1 else left / shares

    def adding_to(self, total: int, note: str = "", variant: str = "") -> Slip:
        """The answer of someone for whom the angles have this total."""
        if self.asks == "total":
            return Slip(total, note=note, variant=variant)
        if self.asks == "equation":
            side = Polynomial.of(reduce(add, self.angles)).to_expr()
            return Slip(Relation((side, num(total))), note=note, variant=variant)
        return Slip(None, self.left_from(total, self.known, self.shares), note, variant)

    @cached_property
    def expr(self) -> Expr | None:
        """The calculation that gives the letter."""
        if self.asks != "letter" or len(self.angles) < 2:
            return None
        if self.total:
            return self.left_from(self.total, self.known, self.shares)
        first, *others = self.angles
        if isinstance(first, Var) and len(self.known) == len(others):
            return reduce(add, others)
        signed = [-a if a is first else a for a in self.known]
        known = evaluate(reduce(add, signed, num(0))) - self._unknown[1]
        if self.shares == -1 and not variables(first) and not self._unknown[1]:
            return reduce(sub, self.known)
        return num(abs(known)) / (self.shares if known >= 0 else -self.shares)

    def solve(self) -> Worked | None:
        note = FACTS[self.fact][1] + f" add up to {self.total}°" * bool(self.total)
        if self.asks != "letter":
            is_possible = self.total > 0 and bool(self.angles or self.asks == "total")
            return (
                Worked(self.adding_to(self.total).answer, None, note, unit="°")
                if is_possible
                else None
            )
        if self.expr is None or evaluate(self.expr) <= 0:
            return None
        return Worked(None, self.expr, note, unit="°")

    def parts(self) -> Iterator[Part]:
        is_equation = any(variables(a) and not isinstance(a, Var) for a in self.angles)
        if is_equation and self.expr is not None and not self.total:
            yield Part(Solve(Relation((self.angles[0], reduce(add, self.angles[1:])))))

    def finish(self, slip: Slip) -> Slip | None:
        size = exact(slip.calculation) if slip.calculation else None
        return None if size is not None and size <= 0 else slip

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.fact if self.asks == 'letter' else self.asks}"


POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
INITIALS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


@dataclass(frozen=True)
class Turn(Task, kind="turn"):
    """The angle turned through from the bearing `start` to the bearing `end`. A bearing is itself a
    clockwise turn from 0. The way `back` is the opposite of `end`. An angle may instead be
    `measured` with a protractor, on the scale that starts from its first arm."""

    start: Fraction
    end: Fraction
    clockwise: bool = True
    back: bool = False
    measured: bool = False

    @property
    def size(self) -> Fraction:
        return (self.end + 180 * self.back - self.start) * (1 if self.clockwise else -1) % 360

    def solve(self) -> Worked:
        if self.measured:
            return Worked(self.size, note="Count from the 0 that is on the first arm", unit="°")
        way = "clockwise" if self.clockwise else "anticlockwise"
        note = f"Turning {way} from a bearing of {self.start}° to one of {self.end}°"
        return Worked(
            self.size, note="The way back differs by 180°" if self.back else note, unit="°"
        )


@dataclass(frozen=True)
class Facing(Task, kind="facing"):
    """The compass point that is faced after turning clockwise `by` so many degrees, or
    anticlockwise if that is negative, from the bearing `start`. It may be in `initials`."""

    start: int
    by: int
    initials: bool = False

    def turning(self, by: int, variant: str = "") -> Slip:
        names = INITIALS if self.initials else POINTS
        start, end = (names[bearing // 45 % 8] for bearing in (self.start, self.start + by))
        note = f"Turning {abs(by)}° {'anti' * (by < 0)}clockwise from {start} ends at {end}"
        return Slip(Words(end), note=note, variant=variant)

    def solve(self) -> Worked | None:
        return None if self.start % 45 or self.by % 45 else self.turning(self.by)

    def check(self, option: Answer) -> Verdict | None:
        said = re.sub(r"orth|outh|ast|est|due|\W", "", show(option).lower()).upper()
        if said not in INITIALS or not self.solution:
            return None
        end = (self.start + self.by) // 45 % 8
        return Verdict("right" if said == INITIALS[end] else "wrong", f"it ends at {POINTS[end]}")
