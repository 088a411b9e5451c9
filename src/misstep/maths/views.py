"""Other ways to see an answer: a sum of measures as one, an equation as its result."""

from functools import reduce
from operator import add

from misstep.maths.answers import (
    Answer,
    Matrix,
    Point,
    Quantity,
    Relation,
    Several,
    is_name,
)
from misstep.maths.solving import unknowns
from misstep.maths.tree import (
    Expr,
    Op,
    Var,
)
from misstep.maths.units import unit_of
from misstep.maths.values import branches, equivalent, substitute, variables


def spelled_out(answer: Answer) -> Answer:
    """With ± spelled out, and a compound measure added up."""
    match answer:
        case Quantity(Op() as expr, unit) if len(both := branches(expr)) == 2:
            return Several(tuple(Quantity(branch, unit) for branch in both), "or")
        case Relation((Var() as letter, expr), ("=",), units) if len(both := branches(expr)) == 2:
            return Several(tuple(Relation((letter, e), ("=",), units) for e in both), "or")
        case Several(items, "," | "and" | "or") if any(map(_has_two_signs, items)):
            each = (
                spelled_out(item) if _has_two_signs(item) else Several((item,)) for item in items
            )
            return Several(tuple(one for both in each for one in getattr(both, "items", ())))
        case Several(items, "+"):
            parts = [
                (i.expr, u) for i in items if isinstance(i, Quantity) and (u := unit_of(i.unit))
            ]
            least = parts[-1][1]
            return Quantity(
                reduce(add, (e * (u.size / least.size) for e, u in parts)), least.symbol
            )
    return answer


def _has_two_signs(item: Answer) -> bool:
    return isinstance(item, Quantity | Relation) and isinstance(spelled_out(item), Several)


def result_of(relation: Relation) -> Quantity | None:
    """The 4 of x = 4, of 4 = x and of 2 + 2 = 4; an equation still to be solved has none."""
    first, *_, last = sides_of(relation)
    if isinstance(last.expr, Var):
        first, last = last, first
    is_worked = not unknowns(relation) or equivalent(first.expr, last.expr)
    is_named = is_name(first.expr)
    is_equation = set(relation.signs) <= set("=≈≡")
    return last if is_equation and (is_worked or is_named) else None


def subject_of(equation: Relation) -> str:
    """The letter on its left, or "call" for f(x)."""
    left = equation.sides[0]
    return left.name if isinstance(left, Var) else left.op if isinstance(left, Op) else ""


def sides_of(relation: Relation) -> list[Quantity]:
    return list(map(Quantity, relation.sides, relation.units or [""] * len(relation.sides)))


def entries(matrix: Matrix) -> list[Expr]:
    """Row by row, each times the number in front."""
    cells = [entry for row in matrix.rows for entry in row]
    return cells if matrix.factor is None else [matrix.factor * entry for entry in cells]


def components(vector: Point | Quantity, count: int) -> tuple[Expr, ...]:
    """Those of (3, 4), or the first `count` of 3i + 4j; none if it is no vector."""
    if isinstance(vector, Point):
        return vector.coords
    expr, axes = vector.expr, "ijk"[:count]
    expr = substitute(expr, {"imaginary": Var("i")})
    if not variables(expr) & set(axes) or count > 3:
        return ()
    parts = tuple(substitute(expr, {name: int(name == axis) for name in axes}) for axis in axes)
    whole = reduce(add, (part * Var(axis) for part, axis in zip(parts, axes, strict=True)))
    return parts if equivalent(whole, expr) else ()
