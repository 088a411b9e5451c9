"""Find a point on a graph from its equation: in a table of values, on an axis, or at a vertex."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    equivalent,
    lowest_terms,
    num,
    show,
    variables,
)
from misstep.tasks.plane import Pair, X, Y, number_in, point, say
from misstep.tasks.solution_sets import solutions
from misstep.tasks.solve import Solve
from misstep.tasks.substitute import Substitute, filled_in
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import coefficients, terms_of


@dataclass(frozen=True)
class Curve(Task, kind="curve"):
    """On the graph of `equation`, in x and y, find `y` or `x` where the other is `at`; the
    y-`intercept` or the `roots`, which may be wanted `as_points`; or a parabola's vertex, its axis
    of symmetry, the `extreme` value of y, or the x at which it has that (`turning`)."""

    equation: Relation
    asks: Literal["y", "x", "intercept", "roots", "vertex", "axis", "extreme", "turning"]
    at: Expr = num(0)  # noqa: RUF009
    as_points: bool = False

    @cached_property
    def rule(self) -> Expr | None:
        """What y equals, if it is the subject."""
        match self.equation:
            case Relation((Var("y"), rule) | (rule, Var("y")), ("=",)) if variables(rule) <= {"x"}:
                return rule
        return None

    @cached_property
    def parabola(self) -> tuple[Fraction, Fraction, Fraction] | None:
        """The a, b and c of y = ax² + bx + c."""
        sizes = coefficients(terms_of(self.rule), "x", 2) if self.rule else None
        return (sizes[0], sizes[1], sizes[2]) if sizes and sizes[0] else None

    @property
    def vertex(self) -> Pair:
        if not self.parabola:
            raise MathsError("The graph is no parabola.")
        a, b, c = self.parabola
        return -b / (2 * a), c - b * b / (4 * a)

    @property
    def is_about_vertex(self) -> bool:
        return self.asks in ("vertex", "axis", "extreme", "turning")

    @cached_property
    def rest(self) -> Substitute | Solve:
        """What is left to do once one coordinate is known."""
        known, wanted = ("y", X) if self.asks in ("x", "roots") else ("x", Y)
        if known == "x" and self.rule:
            return Substitute(self.rule, {"x": self.at})
        sides = tuple(filled_in(side, {known: self.at}) for side in self.equation.sides)
        return Solve(Relation(sides[::-1] if self.equation.sides[0] == Y else sides), then=wanted)

    @cached_property
    def found(self) -> list[Expr]:
        """Every value of the missing coordinate."""
        if self.equation.signs != ("=",) or variables(self.at):
            raise MathsError("A graph needs one equation, and a number for a coordinate.")
        if isinstance(self.rest, Substitute):
            return [self.rest.filled]
        left, right = self.rest.relation.sides
        return solutions(left, right, self.rest.letter) or []

    def turning_at(self, x: Fraction, y: Fraction, note: str, variant: str = "") -> Slip:
        """What is asked, for someone who takes that for the vertex."""
        answers: dict[str, Answer | Fraction] = {
            "vertex": point(x, y),
            "axis": Relation((X, lowest_terms(x))),
            "extreme": y,
            "turning": x,
        }
        return Slip(answers[self.asks], None, note, variant)

    def crossing(self, values: Sequence[Expr], note: str, variant: str = "") -> Slip:
        """Those places on the axis that is asked about."""
        items: list[Answer]
        if self.as_points:
            order = 1 if self.asks == "roots" else -1
            items = [Point((value, num(0))[::order]) for value in values]
        else:
            letter = X if self.asks == "roots" else Y
            items = [Relation((letter, value)) for value in values]
        return Slip(
            items[0] if len(items) == 1 else Several(tuple(items), "and"), None, note, variant
        )

    def solve(self) -> Worked | None:
        if self.is_about_vertex:
            x, y = self.vertex
            done = self.turning_at(x, y, f"The graph turns at x = {say(x)}, where y = {say(y)}")
        elif not self.found:
            return None
        elif self.asks in ("x", "y"):
            return self.rest.solution if len(self.found) == 1 else Worked(self.found[-1])
        elif self.asks == "roots":
            done = self.crossing(self.found, f"Put y = 0, and solve {show(self.equation)}")
        elif (own := self.rest.solution) and isinstance(self.rest, Substitute):
            sizes = terms_of(self.rest.filled)
            height = lowest_terms(sum((term.size for term in sizes), Fraction(0)))
            if not equivalent(height, self.rest.filled):
                return own
            done = self.crossing([height], f"Put x = 0: {show(self.rest.filled)} = {show(height)}")
        else:
            done = self.crossing(self.found, f"Put x = 0, and solve {show(self.equation)}")
        return Worked(done.answer, done.calculation, done.note)

    def check(self, option: Answer) -> Verdict | None:
        if self.is_about_vertex or not self.solution:
            return None
        items = option.items if isinstance(option, Several) else (option,)
        said = [self._value_in(item) for item in items]
        if None in said:
            return None
        with suppress(MathsError):
            hits = [[bool(v and equivalent(v, f)) for f in self.found] for v in said]
            is_all = all(map(any, zip(*hits, strict=True))) or self.asks in ("x", "y")
            if all(map(any, hits)) and is_all:
                return Verdict("right", "it fits the equation")
            if not self.one_answer:
                return Verdict("wrong", "it does not fit the equation")
        return None

    def _value_in(self, item: Answer) -> Expr | None:
        if isinstance(item, Point) and len(item.coords) == 2 and self.asks not in ("x", "y"):
            value, zero = item.coords[:: 1 if self.asks == "roots" else -1]
            return value if number_in(Quantity(zero)) == 0 else None
        return None if (size := number_in(item)) is None else num(size)

    def beside(self, option: Answer, key: Answer) -> Verdict | None:
        """An intercept's mistakes are written as points only where the key has them."""
        first = key.items[0] if isinstance(key, Several) else key
        if self.asks in ("intercept", "roots") and isinstance(first, Point) != self.as_points:
            return Verdict("unknown")
        return self.check(option)

    def parts(self) -> Iterator[Part]:
        if self.asks in ("x", "y") and len(self.found) == 1:
            yield Part(self.rest)

    @property
    def one_answer(self) -> bool:
        return self.asks not in ("x", "y") or not self.solution or len(self.found) == 1

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"
