"""The notation of formulas and of mistakes' rows: trees with letters that stand for their parts.

It is Python's, with `^` for powers, `÷` beside the fraction bar `/`, and functions for the rest:
`sqrt(a)`, `root(a, n)`, `mixed(k, m, n)`, `percent(a)`, `of(a, b)`, `abs(a)`, `sin(degrees(a))`.
What is written in `[square brackets]` is worked out. Only Misstep's own source and its plugins' is
read this way, never a question, and it is parsed and not run.
"""

import ast
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TypeAlias, cast

from misstep.core.errors import InputError
from misstep.maths import (
    Expr,
    Num,
    Op,
    Operator,
    Polynomial,
    Var,
    evaluate,
    is_literal,
    lowest_terms,
    num,
    unbracketed,
    variables,
)
from misstep.maths.tree import CONSTANTS

Bindings: TypeAlias = Mapping[str, Expr]

_SIGNS: dict[type, Operator] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "÷",
    ast.Pow: "^",
}
_NAMED = {"percent": "%", "degrees": "°", "factorial": "!"}
_WORKED = cast(Operator, "[]")
_ONE = num(1)


@cache
def template(text: str) -> Expr:
    """The tree that `text` describes."""
    try:
        source = text.strip().replace("^", "**").replace("÷", "//").replace("×", "*")
        return _tree(ast.parse(source, mode="eval").body)
    except (SyntaxError, KeyError) as error:
        raise InputError(f"Cannot read the pattern {text!r}: {error}") from None


def _tree(node: ast.expr) -> Expr:
    match node:
        case ast.Constant(int() | float() as value):
            return num(str(value))
        case ast.Name(name):
            return Var(name)
        case ast.UnaryOp(ast.USub(), inner):
            return -_tree(inner)
        case ast.BinOp(left, sign, right):
            return Op(_SIGNS[type(sign)], (_tree(left), _tree(right)))
        case ast.List([inner]):
            return Op(_WORKED, (_tree(inner),))
        case ast.Call(ast.Name("sqrt"), [inner]):
            return Op("root", (_tree(inner), num(2)))
        case ast.Call(ast.Name(name), args):
            return Op(cast(Operator, _NAMED.get(name, name)), tuple(map(_tree, args)))
    raise SyntaxError(f"{ast.unparse(node)} is not maths")


def filled(pattern: Expr, bindings: Bindings) -> Expr:
    """The pattern with trees in place of its letters. A product with letters loses its sign."""
    if not isinstance(pattern, Op):
        return bindings.get(pattern.name, pattern) if isinstance(pattern, Var) else pattern
    args = tuple(filled(arg, bindings) for arg in pattern.args)
    if pattern.op == _WORKED:
        if variables(args[0]):
            return Polynomial.of(args[0]).to_expr()
        has_decimals = any(isinstance(part, Num) and part.places for part in bindings.values())
        return (num if has_decimals else lowest_terms)(evaluate(args[0]))
    if pattern.op == "*" and variables(args[1]):
        return args[1] if args[0] == _ONE else Op("·", args)
    return Op(pattern.op, args)


def operators(pattern: Op) -> tuple[str, ...]:
    """Those that a tree may have at its top, if the pattern is to match it."""
    return ("*", "·") if pattern.op == "*" else (pattern.op,)


def matches(pattern: Expr, expr: Expr, bound: Bindings, loosely: bool) -> Iterator[Bindings]:
    """Each way in which `expr` fits the pattern. Brackets are looked through.

    `k` to `q` stand for whole numbers, `a` to `d` for any one number, `u` to `z` for letters, and
    capitals for anything. `loosely` lets sums and products be in either order, and lets a
    coefficient or a power of 1 go unwritten.
    """
    expr = unbracketed(expr)
    if isinstance(pattern, Var) and pattern.name not in CONSTANTS:
        if pattern.name in bound:
            yield from [bound] * (bound[pattern.name] == expr)
        elif _may_stand_for(pattern.name, expr):
            yield {**bound, pattern.name: expr}
    elif not isinstance(pattern, Op):
        yield from [bound] * (pattern == expr)
    else:
        for args in _arguments(pattern, expr, loosely):
            yield from _all_match(pattern.args, args, bound, loosely)


def _arguments(pattern: Op, expr: Expr, loosely: bool) -> Iterator[tuple[Expr, ...]]:
    if isinstance(expr, Op) and expr.op in operators(pattern):
        yield from [expr.args] * (len(expr.args) == len(pattern.args))
        if loosely and pattern.op in ("+", "*"):
            yield expr.args[::-1]
    elif loosely and pattern.op in ("*", "^") and variables(expr):
        yield (_ONE, expr) if pattern.op == "*" else (expr, _ONE)


def _all_match(
    patterns: tuple[Expr, ...], exprs: tuple[Expr, ...], bound: Bindings, loosely: bool
) -> Iterator[Bindings]:
    if not patterns:
        yield bound
        return
    for more in matches(patterns[0], exprs[0], bound, loosely):
        yield from _all_match(patterns[1:], exprs[1:], more, loosely)


def _may_stand_for(letter: str, expr: Expr) -> bool:
    if letter[0].isupper():
        return True
    if letter >= "u":
        return isinstance(expr, Var)
    return isinstance(expr, Num) and not expr.places if letter >= "k" else is_literal(expr)
