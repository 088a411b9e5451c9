"""Finding the algebra in a question, and writing what a slip in it comes to."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from misstep.maths import (
    Answer,
    Expr,
    Op,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    find_maths,
    lowest_terms,
    mixed_number,
    num,
    segments,
    variables,
)
from misstep.mistakes import Problem, Slip, exact
from misstep.mistakes.calculation import is_tidy

MAX_STATEMENTS = 24
"""The most pieces of maths that are read from one stem."""

Pair = tuple[Fraction, Fraction]

STRICTNESS = str.maketrans("<>≤≥", "≤≥<>")
"""Swaps each sign that includes its end for the one that leaves it out, and the other way."""

_REFUSAL = re.compile(r"(?i)(?:does|can|will) ?(?:no|n'|')t|already|not possible|impossible")


@lru_cache(maxsize=16)
def statements(problem: Problem) -> tuple[Answer, ...]:
    """The stem's maths. Equations that stand side by side are also read one at a time."""
    found = [piece.answer for piece in problem.maths[:MAX_STATEMENTS]]
    if any(isinstance(answer, Relation) and len(answer.sides) > 2 for answer in found):
        for segment in segments(problem.stem)[: 2 * MAX_STATEMENTS]:
            if segment.kind == "maths":
                found += [piece.answer for piece in find_maths(rf"\({segment.text}\)")]
    return tuple(dict.fromkeys(found))[:MAX_STATEMENTS]


def letters(*exprs: Expr) -> frozenset[str]:
    return frozenset().union(*map(variables, exprs))


@lru_cache(maxsize=16)
def relations(problem: Problem) -> tuple[Relation, ...]:
    """The stem's equations and inequalities that have letters and no boxes."""
    found = (answer for answer in statements(problem) if isinstance(answer, Relation))
    return tuple(r for r in found if (names := letters(*r.sides)) and "?" not in names)


def equations(problem: Problem) -> list[tuple[Expr, Expr]]:
    return [(r.sides[0], r.sides[1]) for r in relations(problem) if r.signs == ("=",)]


@lru_cache(maxsize=16)
def expressions(problem: Problem) -> tuple[Expr, ...]:
    """Each expression with letters, whether it stands alone or is a side of a relation."""
    found = (expr for answer in statements(problem) for expr in sides_of(answer))
    return tuple(
        expr
        for expr in dict.fromkeys(found)
        if (names := variables(expr)) and "?" not in names and not isinstance(expr, Var)
    )


def sides_of(answer: Answer) -> tuple[Expr, ...]:
    match answer:
        case Quantity(expr):
            return (expr,)
        case Relation(sides):
            return sides
    return ()


def items_of(answer: Answer) -> tuple[Answer, ...]:
    return answer.items if isinstance(answer, Several) else (answer,)


def pair_of(answer: Answer, columns: bool = False) -> Pair | None:
    """The coordinates of a point in the plane or, with `columns`, of a column vector too."""
    if isinstance(answer, Point) and len(answer.coords) == 2 and (columns or not answer.column):
        x, y = map(exact, answer.coords)
        if x is not None and y is not None:
            return x, y
    return None


def points(problem: Problem) -> list[Pair]:
    return [pair for answer in statements(problem) if (pair := pair_of(answer))][:6]


def key_values(problem: Problem) -> list[Fraction]:
    """The numbers written in the key, in order."""
    return [value for number in problem.style.numbers if (value := exact(number)) is not None]


def algebraic_key(problem: Problem) -> Expr | None:
    return problem.expr if problem.expr and variables(problem.expr) - {"?"} else None


def refuses(problem: Problem) -> bool:
    """Whether the key says that what is asked cannot be done."""
    return isinstance(problem.answer, Words) and bool(_REFUSAL.search(problem.answer.text))


def figure(value: Fraction, problem: Problem) -> Expr:
    """A value as a fraction or as a decimal, whichever the question leans to."""
    if problem.value is not None and problem.value.denominator > 1 and is_tidy(value):
        return problem.style.number(value)
    if any(isinstance(number, Op) and number.op == "mixed" for number in problem.style.numbers):
        return mixed_number(value)
    has_bar = re.search(r"/|frac", problem.key) or (
        re.search(r"\d/\d", problem.text) and "." not in problem.key
    )
    return num(value) if is_tidy(value, 2) and not has_bar else lowest_terms(value)


def figures(value: Fraction, problem: Problem) -> Iterator[tuple[Expr, str]]:
    """The likeliest form of a value, then any other that a whole-number key leaves open."""
    yield (usual := figure(value, problem)), ""
    if not re.search(r"\d\.\d|/|frac", problem.key) and not re.search(r"\d\.\d", problem.text):
        forms = dict.fromkeys((lowest_terms(value), num(value) if is_tidy(value, 2) else usual))
        yield from ((form, "other form") for form in forms if form != usual)


def filled(problem: Problem, *values: Fraction) -> str:
    """The key with other numbers in it."""
    return problem.style.fill(*(figure(value, problem) for value in values))


def with_plus(option: str) -> str:
    """A positive number or term with its sign written in front."""
    return re.sub(r"^((?:.*=|\\\(|\$)?\s*)\+?", r"\1+", option, count=1, flags=re.DOTALL)


def zero_side(problem: Problem) -> Expr | None:
    """The expression in a key such as (x - 1)(x + 2) = 0."""
    match problem.answer:
        case Relation((Op() as side, zero), ("=",)) if zero == num(0):
            return side
    return None


def equated(slip: Slip, problem: Problem) -> Slip:
    """With its expression set equal to zero, if the key's is."""
    if isinstance(slip.answer, Expr) and zero_side(problem):
        return replace(slip, answer=Relation((slip.answer, num(0))))
    return slip
