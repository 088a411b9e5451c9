"""Write an expression with functions in it as a textbook would, and a number in closed form.

An expression is taken as a sum of products of powers of *atoms*: letters, functions, and brackets
that are better left closed.
"""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from typing import TypeAlias

from misstep.maths import (
    IMAGINARY,
    PI,
    Expr,
    MathsError,
    Num,
    Op,
    Var,
    approximate,
    beside,
    fraction,
    lowest_terms,
    num,
    root,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.tree import CIRCULAR
from misstep.tasks.calculation import exact
from misstep.tasks.terms import MAX_POWER, MAX_TERMS, total

Powers: TypeAlias = tuple[tuple[Expr, Fraction], ...]
Sum: TypeAlias = dict[Powers, Fraction]
"""Each product of atoms, with its coefficient."""

MAX_NODES = 400
"""The most numbers, letters and signs in an expression that is tidied."""

_ONE = Fraction(1)
_HALF = Fraction(1, 2)


@lru_cache(maxsize=4096)
def tidy(expr: Expr, expand: bool = False) -> Expr:
    """With numbers worked out and like terms collected. Raises MathsError if it is undefined."""
    return written(products(expr, expand))


def products(expr: Expr, expand: bool = False) -> Sum:
    """With `expand`, every bracket is multiplied out, and not only those of a polynomial."""
    if sum(1 for _ in walk(expr)) > MAX_NODES:
        raise MathsError("The expression is too long.")
    return _sum(expr, expand)


def _sum(expr: Expr, expand: bool) -> Sum:
    if (value := exact(expr)) is not None:
        return {(): value} if value else {}
    if not isinstance(expr, Op):
        return _atom(expr)
    a, b = expr.args[0], expr.args[-1]
    match expr.op:
        case "()":
            return _sum(a, expand)
        case "neg":
            return _collected((powers, -size) for powers, size in _sum(a, expand).items())
        case "+" | "-":
            right = _sum(b if expr.op == "+" else -b, expand)
            return _collected([*_sum(a, expand).items(), *right.items()])
        case "*" | "·" | "of":
            return _times(_sum(a, expand), _sum(b, expand), expand)
        case "/" | "÷":
            return _times(_sum(a, expand), _raised(_sum(b, False), -_ONE, False), expand)
        case "^" | "root" if (index := exact(b)) is not None and (index or expr.op == "^"):
            return _raised(_sum(a, expand), index if expr.op == "^" else 1 / index, expand)
    if expr.op in CIRCULAR and not variables(a) and (known := recognised(approximate(expr))):
        return _sum(known, expand)
    return _atom(Op(expr.op, tuple(tidy(arg) for arg in expr.args)))


def _atom(expr: Expr) -> Sum:
    return {((expr, _ONE),): _ONE}


def _collected(terms: Iterable[tuple[Powers, Fraction]]) -> Sum:
    found: Sum = {}
    for powers, size in terms:
        found[powers] = found.get(powers, 0) + size
    if len(found) > MAX_TERMS:
        raise MathsError("The expansion has too many terms.")
    return {powers: size for powers, size in found.items() if size}


def _times(left: Sum, right: Sum, expand: bool) -> Sum:
    atoms = [atom for side in (left, right) for powers in side for atom, _ in powers]
    is_scaling = any(set(side) <= {()} for side in (left, right))
    if not (expand or is_scaling or all(isinstance(atom, Var) for atom in atoms)):
        left, right = (_atom(written(side)) if len(side) > 1 else side for side in (left, right))
    return _collected(
        term
        for x, a in left.items()
        for y, b in right.items()
        for term in _merged((*x, *y), a * b, expand)
    )


def _merged(powers: Powers, size: Fraction, expand: bool) -> Iterable[tuple[Powers, Fraction]]:
    merged: dict[Expr, Fraction] = {}
    for atom, index in powers:
        merged[atom] = merged.get(atom, 0) + index
    for atom, index in merged.items():
        # √3 √3 is 3, and √(x + 1) √(x + 1) is x + 1.
        if (
            index.denominator == 1
            and index
            and (isinstance(atom, Num) or _opens(atom, index, expand))
        ):
            rest = {_ordered({k: n for k, n in merged.items() if k != atom}): size}
            return _times(rest, _raised(_sum(atom, expand), index, expand), expand).items()
    return [(_ordered(merged), size)]


def _opens(atom: Expr, index: Fraction, expand: bool) -> bool:
    return expand and 0 < index <= MAX_POWER and isinstance(atom, Op) and atom.op in ("+", "-")


def _ordered(powers: dict[Expr, Fraction]) -> Powers:
    """Numbers, π, letters, brackets, exponentials and then functions."""

    def rank(atom: Expr) -> tuple[int, str]:
        if not isinstance(atom, Op):
            return (0 if isinstance(atom, Num) else 1 if atom == PI else 2), show(atom)
        return {"+": 3, "-": 3, "^": 4, "sin": 5, "sec": 5}.get(atom.op, 6), show(atom)

    atoms = [atom for atom, index in powers.items() if index]
    return tuple((a, powers[a]) for a in (sorted(atoms, key=rank) if atoms[1:] else atoms))


def _raised(base: Sum, index: Fraction, expand: bool) -> Sum:
    if index == 1:
        return base
    if not base:
        if index <= 0:
            raise MathsError("Division by zero is undefined.")
        return {}
    if len(base) > 1 and expand and index in range(1, MAX_POWER + 1):
        return reduce(lambda a, b: _times(a, b, True), [base] * int(index))
    ((powers, size), *others) = base.items()
    # √(x²) is not x, so an even root is not shared out.
    is_shared = index.denominator % 2 or (size > 0 and all(n.numerator % 2 for _, n in powers[:1]))
    if others or not is_shared or (index.denominator % 2 == 0 and powers[1:]):
        return {((written(base), index),): _ONE} if index else {(): _ONE}
    scale = exact(num(size) ** index)
    if scale is None and index.denominator == 1:
        raise MathsError("The value is too large.")
    if scale is None:
        return {((written(base), index),): _ONE}
    return _collected(_merged(tuple((atom, n * index) for atom, n in powers), scale, expand))


def written(terms: Sum) -> Expr:
    """Higher powers of the letters first, where the terms are all powers of letters."""
    items = list(terms.items())
    if all(isinstance(atom, Var) and variables(atom) for powers in terms for atom, _ in powers):
        items.sort(key=lambda item: -sum(index for _, index in item[0]))
    if len(items) == 2 and items[0][1] < 0 < items[1][1] and not items[1][0]:
        items.reverse()
    return total(term(size, powers) for powers, size in items)


def term(size: Fraction, powers: Powers) -> Expr:
    if size < 0:
        return -term(-size, powers)
    top = [_power(atom, n) for atom, n in powers if n > 0 or _is_exponential(atom)]
    bottom = [_power(atom, -n) for atom, n in powers if n < 0 and not _is_exponential(atom)]
    above = reduce(beside, [num(size.numerator)] * (size.numerator != 1 or not top) + top)
    below = [num(size.denominator)] * (size.denominator != 1) + bottom
    return fraction(above, reduce(beside, below)) if below else above


def _is_exponential(atom: Expr) -> bool:
    return isinstance(atom, Op) and atom.op == "^"


def _power(atom: Expr, index: Fraction) -> Expr:
    if index == 1:
        return atom
    if isinstance(atom, Op) and atom.op == "^":
        return atom.args[0] ** tidy(atom.args[1] * index)
    return root(atom) if index == _HALF else atom ** lowest_terms(index)


def closed(expr: Expr) -> Expr:
    """A number as a fraction, a multiple of π or a surd, or else tidied. Raises MathsError."""
    if (value := exact(expr)) is not None:
        return lowest_terms(value)
    return recognised(approximate(expr)) or tidy(expr)


def recognised(value: float) -> Expr | None:
    """The simple closed form that has this value to eleven figures, if there is one."""
    if abs(value) < 1e-11:
        return num(0)
    if not 1e-4 < abs(value) < 1e4:
        return None
    if ratio := _ratio(value, 1000):
        return lowest_terms(ratio)
    if ratio := _ratio(value / math.pi, 360):
        return term(ratio, ((PI, _ONE),))
    if abs(value) < 300 and (square := _ratio(value * value, 1000)):
        return _surd(square, value < 0)
    return next(_two_parts(value), None) if abs(value) < 50 else None


def _ratio(value: float, largest_denominator: int) -> Fraction | None:
    ratio = Fraction(value).limit_denominator(largest_denominator)
    return ratio if math.isclose(ratio, value, rel_tol=1e-12) else None


def _surd(square: Fraction, negative: bool) -> Expr:
    inside = square.numerator * square.denominator
    whole = next(n for n in range(math.isqrt(inside), 0, -1) if inside % (n * n) == 0)
    size = Fraction(-whole if negative else whole, square.denominator)
    return term(size, ((num(inside // whole**2), _HALF),))


def _two_parts(value: float) -> Iterator[Expr]:
    """Such as (1 - √7)/3, and (√6 + √2)/4."""
    firsts: list[tuple[float, Expr]] = [(n, num(n)) for n in range(-24, 25) if n]
    firsts += [(math.sqrt(2), root(2)), (-math.sqrt(2), -root(2))]
    for under in range(1, 13):
        for size, first in firsts:
            rest = value * under - size
            if (square := round(rest * rest)) < 2000 and abs(rest * rest - square) < 1e-10:
                parts = [first, _surd(Fraction(square or 1), rest < 0)]
                top = total(parts[::-1] if rest > 0 and not isinstance(first, Num) else parts)
                yield top if under == 1 else fraction(top, under)


def rectangular(value: complex) -> Expr:
    """As a + bi. Raises MathsError if a part has no closed form."""
    real, imaginary = map(_part, (value.real, value.imag))
    if imaginary == num(0):
        return real
    size = _part(abs(value.imag))
    second = IMAGINARY if size == num(1) else beside(size, IMAGINARY)
    match size:  # i goes before a root, so that it is not taken to be under it.
        case Op("root"):
            second = beside(IMAGINARY, size)
        case Op("·", (whole, Op("root") as surd)):
            second = beside(beside(whole, IMAGINARY), surd)
    return total([real] * (real != num(0)) + [second if value.imag > 0 else -second])


def _part(value: float) -> Expr:
    if abs(value) < 1e12 and abs(value - round(value)) < 1e-9:
        return num(round(value))
    if found := recognised(value):
        return found
    raise MathsError("The value has no simple form.")


def swapped(expr: Expr, old: Expr, new: Expr) -> Expr:
    """`expr` with `new` wherever it has `old`."""
    if unbracketed(expr) == old:
        return new
    if isinstance(expr, Op):
        return Op(expr.op, tuple(swapped(arg, old, new) for arg in expr.args))
    return expr


def using(expr: Expr, *operators: str) -> list[Op]:
    """Its different subtrees that have one of these operators at the top, outermost first."""
    found = (node for _, node in walk(expr) if isinstance(node, Op) and node.op in operators)
    return list(dict.fromkeys(found))


def linear(expr: Expr, letter: str) -> tuple[Expr, Expr] | None:
    """The a and b of ax + b, where they may be irrational or have other letters."""
    slope: Sum = {}
    rest: Sum = {}
    for powers, size in products(expr, True).items():
        own = [pair for pair in powers if letter in variables(pair[0])]
        if own not in ([], [(Var(letter), _ONE)]):
            return None
        (slope if own else rest)[tuple(pair for pair in powers if pair not in own)] = size
    return (written(slope), written(rest)) if slope else None


def sole_letter(*exprs: Expr) -> str:
    """Raises MathsError unless they have just one unknown between them."""
    letters = frozenset[str]().union(*map(variables, exprs))
    if len(letters) != 1:
        raise MathsError("There must be exactly one letter.")
    return min(letters)
