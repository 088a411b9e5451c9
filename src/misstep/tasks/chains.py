"""A calculation as the line of terms and signs that a student sees, and the trees it can make."""

from collections.abc import Mapping
from typing import TypeAlias

from misstep.maths import Expr, Op, Operator, is_literal, unbracketed
from misstep.tasks.calculation import scientific

Ranks: TypeAlias = Mapping[Operator, int]
RIGHT: Ranks = {"+": 0, "-": 0, "*": 1, "÷": 1, "of": 1}
"""Signs of higher rank are done first."""


def chain(expr: Expr, through_brackets: bool = False) -> tuple[list[Expr], list[Operator]]:
    """The terms of `expr` as they are written in a line, and the signs between them."""
    if through_brackets and not is_literal(expr):
        expr = unbracketed(expr)
    match expr:
        case Op("neg", (Op("·", (size, rest)),)):
            expr = Op("·", (-size, rest))
    if not isinstance(expr, Op) or scientific(expr):
        return [expr], []
    is_bracketed = isinstance(last := expr.args[-1], Op) and last.op == "()"
    op = "*" if expr.op == "·" and (through_brackets or is_bracketed) else expr.op
    if op not in RIGHT:
        return [expr], []
    sides = []
    for index, arg in enumerate(expr.args):
        # A tree that was built, and not read, has no node for the brackets that it needs.
        rank = RIGHT.get(arg.op, 2) if isinstance(arg, Op) else 2
        needs_brackets = rank < RIGHT[op] + (index and op in ("-", "÷"))
        is_closed = needs_brackets and not through_brackets
        sides.append(([arg], []) if is_closed else chain(arg, through_brackets))
    (left, before), (right, after) = sides
    return left + right, [*before, op, *after]


def grouped(
    terms: list[Expr], signs: list[Operator], ranks: Ranks = RIGHT, backwards: bool = False
) -> Expr:
    """The tree that a line makes when signs of higher rank are done first."""
    if not signs:
        return terms[0]
    last = min(range(len(signs)), key=lambda i: (ranks[signs[i]], i if backwards else -i))
    left = grouped(terms[: last + 1], signs[:last], ranks, backwards)
    right = grouped(terms[last + 1 :], signs[last + 1 :], ranks, backwards)
    return Op(signs[last], (left, right))


def regrouped(expr: Expr, ranks: Ranks, backwards: bool = False) -> Expr:
    """The same symbols, with every line in them worked by other rules."""
    terms, signs = chain(expr)
    inner = [
        Op(term.op, tuple(regrouped(arg, ranks, backwards) for arg in term.args))
        if isinstance(term, Op) and not scientific(term)
        else term
        for term in terms
    ]
    return grouped(inner, signs, ranks, backwards)


def with_first(terms: list[Expr], signs: list[Operator], at: int, length: int = 1) -> Expr:
    """The line with brackets round `length` of its signs, from the one `at` that index."""
    end = at + length
    early = Op("()", (grouped(terms[at : end + 1], signs[at:end]),))
    return grouped([*terms[:at], early, *terms[end + 1 :]], signs[:at] + signs[end:])
