"""Differentiate and integrate by the rules of a first course."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from misstep.maths import (
    EULER,
    Expr,
    MathsError,
    Op,
    Var,
    apply,
    equivalent,
    num,
    unbracketed,
    variables,
)
from misstep.maths.values import samples
from misstep.tasks.calculation import exact
from misstep.tasks.logarithms import base_of
from misstep.tasks.patterns import filled, template
from misstep.tasks.tidying import Powers, products, recognised, term, tidy

MAX_PARTS = 3
"""How many times a product is integrated by parts."""

Differentiate: TypeAlias = Callable[[Expr], Expr]
Rule: TypeAlias = Callable[[Op, Differentiate], Expr | None]
"""What a student takes for the derivative of one node, or None where they get it right."""

_SLOPES = {
    "sin": "cos(U)",
    "cos": "-sin(U)",
    "tan": "sec(U)^2",
    "sec": "sec(U)*tan(U)",
    "csc": "-csc(U)*cot(U)",
    "cot": "-csc(U)^2",
    "arcsin": "1/sqrt(1 - U^2)",
    "arccos": "-1/sqrt(1 - U^2)",
    "arctan": "1/(1 + U^2)",
    "sinh": "cosh(U)",
    "cosh": "sinh(U)",
    "exp": "exp(U)",
    "ln": "1/U",
    "abs": "abs(U)/U",
}
_AREAS = {
    ("sin", 1): "-cos(U)",
    ("cos", 1): "sin(U)",
    ("tan", 1): "-ln(abs(cos(U)))",
    ("sec", 2): "tan(U)",
    ("cos", -2): "tan(U)",
    ("csc", 2): "-cot(U)",
    ("sec", 1): "sec(U)",
    ("csc", 1): "csc(U)",
    ("sin", 2): "U/2 - sin(2*U)/4",
    ("cos", 2): "U/2 + sin(2*U)/4",
    ("ln", 1): "U*ln(U) - U",
    ("sinh", 1): "cosh(U)",
    ("cosh", 1): "sinh(U)",
    ("exp", 1): "exp(U)",
}
"""For a function and its power. Each is only a guess, which is differentiated to check it."""


def outer_slope(node: Op, letter: str) -> tuple[Expr, Expr] | None:
    """For g(u): g'(u) and u, which the chain rule puts together."""
    first, last = unbracketed(node.args[0]), node.args[-1]
    if len(node.args) == 2 and letter in variables(last):
        if node.op != "^" or letter in variables(first):
            return None
        return (node if first == EULER else node * apply("ln", first)), last
    if node.op == "abs" or node.op in _SLOPES:
        return filled(template(_SLOPES[node.op]), {"U": first}), first
    if node.op == "log":
        return 1 / (first * apply("ln", base_of(node))), first
    if node.op in ("^", "root"):
        index = last if node.op == "^" else 1 / last
        return index * first ** (index - 1), first
    return None


def derivative(expr: Expr, letter: str, rule: Rule | None = None) -> Expr:
    """Not tidied. Raises MathsError where no rule applies."""

    def of(node: Expr) -> Expr:
        if letter not in variables(node):
            return num(0)
        if not isinstance(node, Op):
            return num(1)
        if rule and (wrong := rule(node, of)) is not None:
            return wrong
        a, b = node.args[0], node.args[-1]
        match node.op:
            case "+" | "-" | "neg" | "()":
                return Op(node.op, tuple(map(of, node.args)))
            case "*" | "·":
                return of(a) * b + a * of(b)
            case "/" | "÷" if letter not in variables(b):
                return of(a) / b
            case "/" | "÷":
                return (of(a) * b - a * of(b)) / b**2
            case "ln" if isinstance(a, Op) and a.op == "abs":
                return of(a.args[0]) / a.args[0]
        if not (found := outer_slope(node, letter)):
            raise MathsError("No rule differentiates that.")
        return found[0] * of(found[1])

    return of(expr)


@dataclass(frozen=True, slots=True)
class Piece:
    """One term of an integrand, whose integral is `scale` times `core`."""

    size: Fraction
    powers: Powers
    scale: Expr
    core: Expr

    @property
    def term(self) -> Expr:
        return term(self.size, self.powers)


def pieces(expr: Expr, letter: str, depth: int = 0) -> list[Piece]:
    """Its terms, each with its integral. Raises MathsError if one has none that can be found."""
    try:
        return [_piece(k, powers, letter, depth) for powers, k in products(expr).items()]
    except MathsError:
        return [_piece(k, powers, letter, depth) for powers, k in products(expr, True).items()]


def antiderivative(expr: Expr, letter: str, depth: int = 0) -> Expr:
    return tidy(sum((p.scale * p.core for p in pieces(expr, letter, depth)), num(0)))


def _piece(size: Fraction, powers: Powers, letter: str, depth: int) -> Piece:
    x, whole = Var(letter), term(size, powers)
    own = tuple(pair for pair in powers if letter in variables(pair[0]))
    constant = term(size, tuple(pair for pair in powers if pair not in own))
    if not own:
        return Piece(size, powers, whole, x)
    for core in _guesses(own, x):
        slope, rest = derivative(core, letter), term(Fraction(1), own)
        pairs = zip(samples(rest), samples(slope), strict=True)
        ratio = next((float(a / b) for a, b in pairs if a and b), math.inf)
        if (
            math.isfinite(ratio)
            and (scale := recognised(ratio))
            and equivalent(scale * slope, rest)
        ):
            return Piece(size, powers, tidy(constant * scale), core)
    if len(own) != 2 or own[0][0] != x or depth >= MAX_PARTS:
        raise MathsError("No rule integrates that.")
    first, second = (term(Fraction(1), (pair,)) for pair in own)
    is_log = isinstance(own[1][0], Op) and own[1][0].op == "ln"
    u, dv = (second, first) if is_log else (first, second)
    v = antiderivative(dv, letter, depth + 1)
    rest = antiderivative(tidy(v * derivative(u, letter)), letter, depth + 1)
    return Piece(size, powers, constant, tidy(u * v - rest))


def _guesses(powers: Powers, x: Var) -> Iterator[Expr]:
    """What the term may be a multiple of the derivative of: the chain rule in reverse."""
    for atom, index in powers:
        yield (
            apply("ln", apply("abs", atom))
            if index == -1
            else term(Fraction(1), ((atom, index + 1),))
        )
        if not isinstance(atom, Op):
            continue
        if atom.op == "^":
            power = term(Fraction(1), ((atom, index),))
            yield power if atom.args[0] == EULER else power / apply("ln", atom.args[0])
        elif index.denominator == 1 and (text := _AREAS.get((atom.op, int(index)))):
            yield filled(template(text), {"U": atom.args[0]})
        elif atom.op in ("+", "-") and exact(tidy(atom - x**2)) == 1:
            yield apply("arctan", x)
        elif atom.op in ("+", "-") and exact(tidy(atom + x**2)) == 1:
            yield apply("arcsin", x)
