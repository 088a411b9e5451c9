"""Whether a statement holds, and whether two statements have the same solutions."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product

from misstep.maths.answers import Answer, Relation, Several
from misstep.maths.polynomial import Polynomial
from misstep.maths.tree import Expr, MathsError, Op, Var
from misstep.maths.values import (
    Value,
    branches,
    close,
    samples,
    substitute,
    trial_values,
    value_of,
    variables,
)

_MAX_LETTERS = 6
TURNED = str.maketrans("<>≤≥", "><≥≤")
"""Each sign as it reads from the other side."""


def compare(a: Value, sign: str, b: Value) -> bool:
    if close(a, b):
        return sign in "=≤≥≈≡"
    return sign in ("<≤≠" if a < b else ">≥≠")


def unknowns(statement: Answer) -> frozenset[str]:
    return frozenset().union(*(variables(s) for r in relations(statement) for s in r.sides))


def relations(answer: Answer) -> tuple[Relation, ...]:
    """The relations that make up `answer`; none if it holds anything else."""
    items = answer.items if isinstance(answer, Several) else (answer,)
    found = tuple(item for item in items if isinstance(item, Relation))
    return found if len(found) == len(items) else ()


def holds(relation: Relation, env: Mapping[str, Value]) -> bool:
    """Whether it is true for these values. Raises MathsError if a side has no value."""
    sides = [[value_of(branch, env) for branch in branches(side)] for side in relation.sides]
    return all(
        any(compare(a, sign, b) for a, b in product(left, right))
        for (left, right), sign in zip(pairwise(sides), relation.signs, strict=True)
    )


def assignments(answer: Answer) -> dict[str, Value]:
    """The values that `x = 2, y = -1` gives its letters."""
    env = {}
    for relation in relations(answer):
        match relation:
            case Relation((Var(name), value) | (value, Var(name)), ("=",)):
                if not variables(value) and (number := samples(value)[0]) is not None:
                    env[name] = number
    return env


def roots(expr: Expr, letter: str) -> list[Value]:
    """Where an expression in one letter is zero. Raises MathsError beyond quadratics."""
    top, _ = as_quotient(expr)
    if top.degree > 2 or set(top.variables) - {letter}:
        raise MathsError("Only linear and quadratic equations are solved.")
    a, b, c = (top.coefficient(letter, power) for power in (2, 1, 0))
    if not a:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) < 0:
        return []
    size = value_of(Var("d") ** Fraction(1, 2), {"d": discriminant})
    try:
        return [(-b - size) / (2 * a), (-b + size) / (2 * a)]
    except (OverflowError, ZeroDivisionError):
        raise MathsError("The value is too large.") from None


def as_quotient(expr: Expr) -> tuple[Polynomial, Polynomial]:
    """A numerator and a denominator, not cancelled."""
    match expr:
        case Op("+" | "-" | "*" | "·" | "of" | "/" | "÷", (left, right)):
            (a, b), (c, d) = as_quotient(left), as_quotient(right)
            if expr.op in ("+", "-"):
                return a * d + (c * b if expr.op == "+" else -c * b), b * d
            return (a * d, b * c) if expr.op in ("/", "÷") else (a * c, b * d)
        case Op("neg" | "()", (inner,)):
            a, b = as_quotient(inner)
            return -a if expr.op == "neg" else a, b
    return Polynomial.of(expr), Polynomial.of(1)


def same_solutions(a: Answer, b: Answer, integers: bool = False) -> bool:
    """Whether two equations, inequalities or unions of them are true at the same values."""
    letters = unknowns(a)
    if not letters or letters != unknowns(b) or len(letters) > _MAX_LETTERS:
        return False
    if isinstance(a, Relation) and isinstance(b, Relation) and _proportional(a, b):
        return True
    for letter in sorted(letters):
        try:
            return all(_agree(a, b, letter, trial, integers) for trial in (1, 2))
        except MathsError:
            continue
    return False


def _proportional(a: Relation, b: Relation) -> bool:
    """One is the other with terms moved across or scaled. This needs no solving."""
    if len(a.signs) != 1 or len(b.signs) != 1:
        return False
    pairs = zip(samples(a.sides[0] - a.sides[1]), samples(b.sides[0] - b.sides[1]), strict=True)
    scales = [Fraction(x) / Fraction(y) for x, y in pairs if x and y]
    if len(scales) < 3 or any(abs(scale / scales[0] - 1) * 10**10 > 1 for scale in scales):
        return False
    turned = a.signs[0].translate(TURNED)
    return b.signs[0] == (a.signs[0] if scales[0] > 0 else turned)


def _agree(a: Answer, b: Answer, letter: str, trial: int, integers: bool) -> bool:
    """Truth can change only where two sides meet, so those points and the gaps settle it."""
    others = _others(a, letter, trial)
    edges = sorted({*_edges(a, letter, trial), *_edges(b, letter, trial)})
    if not edges:
        return False
    exact = [Fraction(edge) for edge in edges]
    points: list[Value] = [*edges, exact[0] - 1, exact[-1] + 1]
    points += [(low + high) / 2 for low, high in pairwise(exact)]
    if integers and any(sign != "=" for relation in relations(a) for sign in relation.signs):
        points = [Fraction(math.floor(edge) + step) for edge in exact for step in (-1, 0, 1, 2)]
    envs = [{**others, letter: point} for point in points]
    truths = _truths(a, envs)
    return any(truths) and truths == _truths(b, envs)


def _others(statement: Answer, letter: str, trial: int) -> dict[str, Fraction]:
    return {name: trial_values(name)[trial] for name in unknowns(statement) - {letter}}


@lru_cache(maxsize=1024)
def _edges(statement: Answer, letter: str, trial: int) -> list[Value]:
    others, edges = _others(statement, letter, trial), []
    for relation in relations(statement):
        for left, right in pairwise(relation.sides):
            for difference in branches(_signs_for_modulus(substitute(left - right, others))):
                if letter in variables(difference):
                    edges += roots(difference, letter)
    return edges


def _signs_for_modulus(expr: Expr) -> Expr:
    if not isinstance(expr, Op):
        return expr
    return Op("±" if expr.op == "abs" else expr.op, tuple(map(_signs_for_modulus, expr.args)))


def _truths(statement: Answer, envs: list[dict[str, Value]]) -> list[bool]:
    def truth(relation: Relation, env: dict[str, Value]) -> bool:
        try:
            return holds(relation, env)
        except MathsError:
            return False

    rows = [[truth(relation, env) for relation in relations(statement)] for env in envs]
    is_union = isinstance(statement, Several) and statement.joiner == "or"
    # "x < 1 and x > 5" cannot be meant literally.
    if is_union or (len(unknowns(statement)) == 1 and not any(map(all, rows))):
        return list(map(any, rows))
    return list(map(all, rows))
