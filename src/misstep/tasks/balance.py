"""The balance method: undo what is done to the letter, from the outside in."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from math import lcm
from typing import Literal, TypeAlias

from misstep.maths import (
    Expr,
    Op,
    Relation,
    Var,
    beside,
    fraction,
    is_literal,
    lowest_terms,
    num,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.solving import TURNED
from misstep.tasks.calculation import exact
from misstep.tasks.terms import (
    ONE,
    Term,
    addends,
    coefficients,
    collected,
    factors,
    has_decimals,
    has_like_terms,
    is_negated,
    is_sum,
    length,
    negated,
    term_of,
    terms_of,
    total,
    usual_order,
    written,
)

MAX_MOVES = 9

Operation: TypeAlias = Literal["+", "-", "*", "÷", "^", "root"]
Action: TypeAlias = Operation | Literal["under", "clear", "expand", "tidy"]
"""What is done to the letter, or one of three ways of making a line simpler."""
INVERSE: dict[str, Operation] = {"+": "-", "-": "+", "*": "÷", "÷": "*", "^": "root", "root": "^"}


@dataclass(frozen=True, slots=True)
class Line:
    """One line of working, on the way to `letter`."""

    left: Expr
    right: Expr
    letter: str
    sign: str = "="

    @property
    def relation(self) -> Relation:
        return Relation((self.left, self.right), (self.sign,))

    def turned(self) -> Line:
        """The same statement, read from the other side."""
        return Line(self.right, self.left, self.letter, self.sign.translate(TURNED))

    def neat(self) -> Line:
        decimals = has_decimals(self.left, self.right)
        return Line(neat(self.left, decimals), neat(self.right, decimals), self.letter, self.sign)

    def has(self, expr: Expr) -> bool:
        return self.letter in variables(expr)


@dataclass(frozen=True, slots=True)
class Undoing:
    """The left side is `rest` with `action` done to it by `by`.

    Where a line is made simpler, `rest` and `by` are its new left and right sides.
    """

    action: Action
    rest: Expr
    by: Expr

    def done(self, line: Line) -> Line:
        """The next line, with nothing worked out."""
        if self.action == "under":
            return replace(line, left=self.rest, right=self.by / line.right)
        if self.action not in INVERSE:
            return replace(line, left=self.rest, right=self.by)
        sign = line.sign.translate(TURNED) if self.is_by_negative else line.sign
        return Line(self.rest, Op(INVERSE[self.action], (line.right, self.by)), line.letter, sign)

    def applied(self, expr: Expr) -> Expr:
        """`expr` with the action done to it, and not undone."""
        return Op(INVERSE[INVERSE[self.action]], (expr, self.by))

    @property
    def is_by_negative(self) -> bool:
        return self.action in ("*", "÷") and (exact(self.by) or 0) < 0


@lru_cache(maxsize=4096)
def neat(expr: Expr, decimals: bool = False) -> Expr:
    """As a textbook would write it: numbers worked out, and no times or division signs."""
    if not isinstance(expr, Op):
        return expr
    if not variables(expr) and (value := exact(expr)) is not None:
        return num(value) if decimals else lowest_terms(value)
    a, b = (unbracketed(neat(arg, decimals)) for arg in (expr.args[0], expr.args[-1]))
    match expr.op:
        case "+" | "-":
            parts = [*addends(a), *(addends(b) if expr.op == "+" else map(negated, addends(b)))]
            terms = [term for part in parts if (term := _plain(part))]
            if has_like_terms(terms) or len(terms) == len(parts):
                others = [part for part in parts if not _plain(part)]
                tidy = usual_order(collected(terms))
                return total([*others, *(term.expr(decimals) for term in tidy)])
            return total(parts)
        case "*" | "·":
            return _times(a, b, decimals)
        case "÷" | "/":
            return _over(a, b, decimals)
        case "neg":
            return _times(num(-1), a, decimals)
        case "()":
            return a
    return Op(expr.op, (a, b)[: len(expr.args)])


def _plain(expr: Expr) -> Term | None:
    """The one term that it is, unless it has a root or a letter in a fraction."""
    for _, node in walk(expr):
        if isinstance(node, Op) and node.op in ("/", "root") and not is_literal(node):
            return None
    return term_of(expr)


def _times(a: Expr, b: Expr, decimals: bool = False) -> Expr:
    for one, other in (a, b), (b, a):
        if isinstance(one, Op) and one.op == "/" and variables(one):
            return _over(_times(one.args[0], other, decimals), one.args[1], decimals)
    parts = factors(a) + factors(b)
    others = [part for part in parts if not _plain(part)]
    outside = reduce(Term.__mul__, filter(None, map(_plain, parts)), ONE)
    if outside == -ONE and len(others) == 1 and is_sum(others[0]):
        return total(sorted(map(negated, addends(others[0])), key=is_negated))
    if outside.size.denominator > 1 and not decimals and others:
        top = reduce(_times, others, outside.sized(outside.size.numerator).expr())
        return _over(top, num(outside.size.denominator))
    front = [] if abs(outside) == ONE and others else [abs(outside).expr(decimals)]
    whole: Expr = reduce(beside, front + others)
    return -whole if outside.size < 0 else whole


def _over(a: Expr, b: Expr, decimals: bool = False) -> Expr:
    match a, b:
        case _, Op("neg", (size,)):
            return _over(_times(num(-1), a, decimals), size, decimals)
        case _, Op("/", (top, bottom)):
            return _over(_times(a, bottom, decimals), top, decimals)
        case Op("/", (top, bottom)), _:
            return _over(top, _times(bottom, b, decimals), decimals)
    if is_sum(b) and all(map(is_negated, addends(a))) and not all(map(is_negated, addends(b))):
        a, b = (_times(num(-1), side, decimals) for side in (a, b))
    if (top_term := _plain(a)) and (bottom_term := _plain(b)) and bottom_term.size:
        return (top_term / bottom_term).expr(decimals and not variables(b), stacked=True)
    return a if b == num(1) else fraction(a, b)


@lru_cache(maxsize=1024)
def working(line: Line) -> tuple[tuple[tuple[Line, Undoing], ...], Line]:
    """Each line of a correct solution with the move that is made on it, and the last line."""
    moves = []
    for _ in range(MAX_MOVES):
        line = line if line.has(line.left) and not _leans_right(line) else line.turned()
        undoing = _tidying(line) or _gathering(line) or _outermost(line)
        if not undoing:
            break
        moves.append((line, undoing))
        line = undoing.done(line)
        line = line if undoing.action == "expand" else line.neat()
    return tuple(moves), line.neat()


def _leans_right(line: Line) -> bool:
    """Whether the right side has more of the letter, which is where a student then collects it."""
    if not line.has(line.right):
        return False
    left, right = (coefficients(terms_of(side), line.letter, 1) for side in (line.left, line.right))
    return bool(left and right and right[0] > left[0])


def _tidying(line: Line) -> Undoing | None:
    """The move for a line with numbers to work out or like terms to collect."""
    tidy = line.neat()
    is_due = length(tidy.left) < length(line.left) or length(tidy.right) < length(line.right)
    return Undoing("tidy", tidy.left, tidy.right) if is_due else None


def _outermost(line: Line) -> Undoing | None:
    side = unbracketed(line.left)
    if line.has(line.right) or not line.has(side):
        return None
    if is_sum(side):
        parts = addends(side)
        at = next((at for at, part in enumerate(parts) if not line.has(part)), None)
        return None if at is None else _moving(parts[at], total(parts[:at] + parts[at + 1 :]))
    match side:
        case Op("÷" | "/", (a, b)) if not line.has(b):
            return Undoing("÷", unbracketed(a), b)
        case Op("÷" | "/", (a, b)) if not line.has(a) and line.sign == "=":
            return Undoing("under", unbracketed(b), a)
        case Op("^" | "root" as op, (a, b)) if not line.has(b) and line.sign == "=":
            return Undoing(op, unbracketed(a), b)
        case Op("*" | "·" | "neg"):
            inside = [factor for factor in factors(side) if line.has(factor)]
            others = [factor for factor in factors(side) if not line.has(factor)]
            if others and len(set(inside)) == 1:
                rest = inside[0] if len(inside) == 1 else inside[0] ** len(inside)
                parts = [f for f in others if isinstance(f, Op) and f.op == "/" and is_literal(f)]
                if 0 < len(parts) < len(others) and any(map(variables, others)):
                    rest = reduce(beside, [*(f for f in others if f not in parts), rest])
                    others = parts
                by = reduce(beside, others)
                return Undoing("*", rest, neat(by, has_decimals(by)))
    return None


def _moving(part: Expr, rest: Expr) -> Undoing:
    return Undoing("-", rest, negated(part)) if is_negated(part) else Undoing("+", rest, part)


def _gathering(line: Line) -> Undoing | None:
    """The move for a line in which the letter appears more than once."""
    sides = (line.left, line.right)
    if sum(node == Var(line.letter) for side in sides for _, node in walk(side)) < 2:
        return None
    if scale := common_denominator(line):
        return Undoing("clear", cleared(line.left, scale), cleared(line.right, scale))
    left, right = map(terms_of, sides)
    if not left or not right:
        return None
    decimals = has_decimals(*sides)
    if len(left) + len(right) > len(addends(line.left) + addends(line.right)):
        return Undoing("expand", written(left, decimals), written(right, decimals))
    if moved := next((term for term in right if line.letter in term.powers), None):
        return _moving(moved.expr(decimals), line.left - moved.expr(decimals))
    if loose := next((term for term in left if line.letter not in term.powers), None):
        return _moving(loose.expr(decimals), line.left - loose.expr(decimals))
    if all(term.powers[line.letter] == 1 for term in left):
        inside = written([term / Term.of(1, {line.letter: 1}) for term in left], decimals)
        return Undoing("*", Var(line.letter), inside)
    return None


def denominator(part: Expr) -> Expr | None:
    match unbracketed(part):
        case Op("neg", (inner,)):
            return denominator(inner)
        case Op("/", (_, bottom)) if variables(part):
            return unbracketed(bottom)
    return None


def common_denominator(line: Line) -> Expr | None:
    parts = addends(line.left) + addends(line.right)
    bottoms = list(dict.fromkeys(filter(None, map(denominator, parts))))
    sizes = [exact(bottom) for bottom in bottoms]
    if bottoms and all(size and size.denominator == 1 for size in sizes):
        return num(lcm(*(int(size or 1) for size in sizes)))
    return reduce(beside, bottoms) if bottoms and line.sign == "=" else None


def cleared(side: Expr, scale: Expr) -> Expr:
    """`side` multiplied through by a common denominator."""
    decimals = has_decimals(side, scale)

    def scaled(part: Expr) -> Expr:
        part = unbracketed(part)
        if is_negated(part):
            return negated(scaled(part.args[0]))
        if not isinstance(part, Op) or not (bottom := denominator(part)):
            return _times(scale, part, decimals)
        if not variables(scale):
            return _times(neat(scale / bottom), part.args[0], decimals)
        others = factors(scale)
        for factor in factors(bottom):
            others.remove(factor)
        return neat(reduce(beside, others, part.args[0]), decimals)

    return total(map(scaled, addends(side)))
