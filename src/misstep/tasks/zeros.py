"""Where an expression with moduli, roots, logarithms, powers or waves is zero, and has a value."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from misstep.maths import (
    EULER,
    INFINITY,
    Expr,
    Interval,
    MathsError,
    Op,
    Var,
    apply,
    approximate,
    num,
    root,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.regions import Region, position, union
from misstep.maths.values import value_of
from misstep.tasks import solution_sets as sets
from misstep.tasks.calculation import exact
from misstep.tasks.logarithms import base_of, joined
from misstep.tasks.tidying import (
    closed,
    linear,
    products,
    swapped,
    term,
    tidy,
    written,
)

MAX_DEPTH = 5
"""How many functions are undone in turn."""

_STAND_IN = Var("stand_in")


def functions_in(expr: Expr) -> list[Op]:
    """The outermost parts with a letter that polynomials and fractions do not cover."""
    if not isinstance(expr, Op) or not variables(expr):
        return []
    is_whole_power = expr.op == "^" and (n := exact(expr.args[1])) is not None and n == int(n)
    if is_whole_power or expr.op in ("+", "-", "*", "·", "/", "÷", "neg", "()", "of"):
        return list(dict.fromkeys(found for arg in expr.args for found in functions_in(arg)))
    return [expr]


def candidates(expr: Expr, letter: str, depth: int = 0) -> list[Expr]:
    """Its real zeros, with any false ones that squaring or dropping a modulus brings in.

    Raises MathsError if they cannot all be found.
    """
    if depth > MAX_DEPTH:
        raise MathsError("The equation nests too many functions.")
    if not (found := functions_in(expr)):
        return _algebraic(expr, letter)
    roots = [
        x for step in _undone(expr, found, letter) for x in candidates(step, letter, depth + 1)
    ]
    return sets.in_order(roots)


def _algebraic(expr: Expr, letter: str) -> list[Expr]:
    if letter not in variables(tidied := tidy(expr, True)):
        if tidied == num(0):
            raise MathsError("Every number is a solution.")
        return []
    with suppress(MathsError):
        if (roots := sets.solutions(expr, num(0), letter)) is not None:
            return roots
    if line := linear(expr, letter):
        return [closed(-line[1] / line[0])]
    # Only ax² = b is left to try, where b may be e or a logarithm.
    pure = swapped(tidied, Var(letter) ** 2, _STAND_IN)
    if letter not in variables(pure) and (line := linear(pure, _STAND_IN.name)):
        size = root(-line[1] / line[0])
        return [closed(-size), closed(size)] if _has_value(size) else []
    raise MathsError("The equation cannot be solved exactly.")


def _undone(expr: Expr, found: list[Op], letter: str) -> Iterable[Expr]:
    """Simpler expressions, one of which is zero wherever this is."""
    first = found[0]
    if modulus := next((node for node in found if node.op == "abs"), None):
        return [swapped(expr, modulus, sign * modulus.args[0]) for sign in (1, -1)]
    if len(found) == 1 and letter not in variables(outer := swapped(expr, first, _STAND_IN)):
        values = _algebraic(outer, _STAND_IN.name)
        return [step for value in values for step in _inverted(first, value) if _is_real(step)]
    if all(node.op in ("ln", "log") for node in found):
        return _without_logs(expr, found)
    if first.op == "root" and (line := linear(swapped(expr, first, _STAND_IN), _STAND_IN.name)):
        degree = first.args[1]
        return [tidy(line[0] ** degree * first.args[0] - (-line[1]) ** degree, True)]
    if all(node.op in ("^", "exp") and not variables(_base(node)) for node in found):
        return _without_powers(expr, found, letter)
    raise MathsError("The equation cannot be solved exactly.")


def _inverted(function: Op, value: Expr) -> list[Expr]:
    inner, other = function.args[0], function.args[-1]
    match function.op:
        case "root" if not variables(other):
            return [inner - closed(value**other)]
        case "^" if not variables(other):
            size = apply("abs", value) ** (1 / other)
            return [inner - closed(size), inner + closed(size)] if _has_value(size) else []
        case "^" | "exp" if not variables(base := _base(function)):
            return [other - _log(value, base)] if approximate(value) > 0 else []
        case "ln" | "log" if not variables(base := base_of(function)):
            return [inner - closed(base**value)]
        case "log" if not variables(inner):
            return [other - closed(inner ** (1 / value))]
    raise MathsError("That function cannot be undone.")


def _base(power: Op) -> Expr:
    return EULER if power.op == "exp" else unbracketed(power.args[0])


def _log(value: Expr, base: Expr) -> Expr:
    log = apply("ln", closed(value)) if base == EULER else apply("log", closed(value), base)
    return closed(log) if exact(log) is not None else log


def _without_logs(expr: Expr, logs: list[Op]) -> list[Expr]:
    terms, bases = products(expr, True), {base_of(log) for log in logs}
    known = written({powers: k for powers, k in terms.items() if not variables(term(k, powers))})
    weighted = []
    for powers, weight in terms.items():
        match powers:
            case ((Op("ln" | "log") as log, 1),) if variables(log):
                weighted.append((weight, log.args[0]))
            case _ if variables(term(weight, powers)):
                raise MathsError("The equation is no sum of logarithms.")
    if len(bases) > 1 or not weighted:
        raise MathsError("The logarithms have different bases.")
    return [joined(weighted) - (closed(bases.pop() ** -known) if known != num(0) else num(1))]


def _without_powers(expr: Expr, powers: list[Op], letter: str) -> list[Expr]:
    base = min(map(_base, powers), key=lambda each: abs(math.log(abs(approximate(each)) or 1)))
    terms = [term(size, parts) for parts, size in products(expr, True).items()]
    if len(terms) == 2 and all(len(functions_in(each)) == 1 for each in terms):
        (one,), (other,) = map(functions_in, terms)
        ratio = -swapped(terms[1], other, num(1)) / swapped(terms[0], one, num(1))
        if not variables(ratio) and all(
            linear(swapped(t, p, _STAND_IN), _STAND_IN.name)
            for t, p in zip(terms, (one, other), strict=True)
        ):
            left, right = (each.args[-1] * _log(_base(each), base) for each in (one, other))
            return [left - right - _log(ratio, base)] if approximate(ratio) > 0 else []
    for power in powers:  # a polynomial in base^x
        line, scale = linear(power.args[-1], letter), _log(_base(power), base)
        if not line:
            raise MathsError("The exponent is not linear.")
        index, factor = closed(scale * line[0]), closed(_base(power) ** line[1])
        expr = swapped(expr, power, factor * _STAND_IN**index)
    if letter in variables(expr):
        raise MathsError("The letter is both in and out of an exponent.")
    values = [v for v in _algebraic(expr, _STAND_IN.name) if approximate(v) > 0]
    return [Var(letter) - _log(value, base) for value in values]


def _is_real(expr: Expr) -> bool:
    return all(variables(node) or _has_value(node) for _, node in walk(expr))


def _has_value(expr: Expr) -> bool:
    return value_at(expr, "", 0) is not None


def value_at(expr: Expr, letter: str, at: Fraction | float) -> float | None:
    try:
        return float(value_of(expr, {letter: at}))
    except (MathsError, OverflowError):
        return None


def edges(expr: Expr, letter: str) -> list[Expr]:
    """Where it may start or stop having a value. Raises MathsError if that goes on for ever."""
    critical: list[Expr] = []
    for _, node in walk(expr):
        match node:
            case Op("tan" | "sec" | "csc" | "cot") if variables(node):
                raise MathsError("It is undefined at endless points.")
            case Op("/" | "÷", (_, inner)) | Op("root" | "ln" | "log", (inner, *_)):
                critical.append(inner)
            case Op("^", (inner, index)) if exact(index) not in range(1, 100):
                critical.append(inner)
            case Op("arcsin" | "arccos" | "arcsec" | "arccsc", (inner,)):
                critical += [inner - 1, inner + 1]
    return [x for inner in critical if variables(inner) for x in candidates(inner, letter)]


def where(test: Callable[[Fraction | float], bool], cuts: Iterable[Expr]) -> Region:
    """The numbers that pass a test whose result changes only at `cuts`."""
    points = sets.in_order(cuts)
    parts = [Interval(x, x, (True, True)) for x in points if test(sets.value(x))]
    for low, high in pairwise([-INFINITY, *points, INFINITY]):
        a, b = position(low), position(high)
        inside = (
            0.5 if a == -b == -math.inf else min(a + 1, (a + b) / 2) if a > -math.inf else b - 1
        )
        parts += [Interval(low, high)] * test(Fraction(inside))
    return union(parts)


def domain(expr: Expr, letter: str) -> Region:
    return where(lambda at: value_at(expr, letter, at) is not None, edges(expr, letter))
