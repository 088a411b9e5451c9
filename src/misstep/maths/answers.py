"""The kinds of thing that an option can be."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from misstep.maths.tree import Expr, Op, Var


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number or an expression."""

    expr: Expr
    unit: str = ""
    """A unit's symbol (`cm^2`, `£`, `°`, `min`), or the noun that is counted (`apples`)."""


@dataclass(frozen=True, slots=True)
class Ratio:
    parts: tuple[Expr, ...]
    units: tuple[str, ...] = ()
    """One for each part, or empty if no part has a unit."""


@dataclass(frozen=True, slots=True)
class Point:
    coords: tuple[Expr, ...]
    column: bool = False
    """Written as a column vector. ⟨3, 4⟩ is a Point like (3, 4)."""


@dataclass(frozen=True, slots=True)
class Interval:
    """[1, 4) is Interval(1, 4, (True, False)). A union is Several of them, joined by "or"."""

    low: Expr
    high: Expr
    closed: tuple[bool, bool] = (False, False)


@dataclass(frozen=True, slots=True)
class Empty:
    """The empty set."""


@dataclass(frozen=True, slots=True)
class Matrix:
    """Two or more columns. One column is a Point."""

    rows: tuple[tuple[Expr, ...], ...]
    factor: Expr | None = None
    """A number written in front, as an inverse often has."""


@dataclass(frozen=True, slots=True)
class Labelled:
    """One part of an answer, such as `Radius: 3`."""

    label: str
    answer: Answer


@dataclass(frozen=True, slots=True)
class Relation:
    """An equation or an inequality, or a chain such as 1 < x ≤ 4."""

    sides: tuple[Expr, ...]
    signs: tuple[str, ...] = ("=",)
    """Between the sides; each is one of = < > ≤ ≥ ≠ ≈ ≡."""
    units: tuple[str, ...] = ()
    """One for each side, or empty if no side has a unit."""


@dataclass(frozen=True, slots=True)
class Clock:
    """A time of day, with the hour as written: 11:30 pm is Clock(11, 30, "pm")."""

    hour: int
    minute: int
    suffix: Literal["", "am", "pm"] = ""

    @property
    def minutes(self) -> int:
        """Since midnight."""
        hour = self.hour % 12 + 12 * (self.suffix == "pm") if self.suffix else self.hour
        return hour * 60 + self.minute


@dataclass(frozen=True, slots=True)
class Several:
    """A list, a set of solutions, or (joined by "+") one measure such as 2 h 30 min."""

    items: tuple[Answer, ...]
    joiner: Literal[",", "and", "or", "+"] = ","


@dataclass(frozen=True, slots=True)
class Words:
    """Anything else, as plain text."""

    text: str


Answer: TypeAlias = (Quantity | Ratio | Point | Relation | Clock | Several | Words) | (
    Interval | Empty | Matrix | Labelled
)


def is_name(expr: Expr) -> bool:
    """Whether it only names a value, as the left sides of y = 2, f(x) = 2 and dy/dx = 2 do."""
    match expr:
        case Op("/", (Op("·", (Var("d") | Op("^", (Var("d"), _)), _)), Op("·", (Var("d"), _)))):
            return True
        case Op("call"):
            return True
    return isinstance(expr, Var)
