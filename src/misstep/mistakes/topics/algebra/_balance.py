"""The balance method: undo what is done to the letter, from the outside in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from math import lcm
from typing import Literal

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
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.shapes import is_expanded
from misstep.maths.solving import TURNED
from misstep.mistakes import Problem, exact
from misstep.mistakes.topics.algebra._terms import (
    Term,
    addends,
    coefficients,
    collected,
    factors,
    is_negated,
    is_sum,
    negated,
    row,
    term_of,
    terms_in,
    total,
    usual_order,
)

MAX_MOVES = 8

Action = Literal["+", "-", "*", "÷", "under", "^", "root", "clear", "expand", "collect"]
"""What is done to the letter, or one of three ways of tidying a line in which it is repeated."""
INVERSE: dict[Action, Action] = {"+": "-", "-": "+", "*": "÷", "÷": "*", "^": "root", "root": "^"}


@dataclass(frozen=True, slots=True)
class Line:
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

    def neat(self, left_too: bool = True) -> Line:
        return replace(
            self, left=neat(self.left) if left_too else self.left, right=neat(self.right)
        )

    def has(self, expr: Expr) -> bool:
        return self.letter in variables(expr)


@dataclass(frozen=True, slots=True)
class Undoing:
    """The left side is `rest` with `action` done to it by `by`.

    In tidying, `rest` and `by` are the new left and right sides.
    """

    action: Action
    rest: Expr
    by: Expr

    def done(self, line: Line) -> Line:
        if self.action == "under":
            return replace(line, left=self.rest, right=applied(self.by, "÷", line.right))
        if self.action not in INVERSE:
            return replace(line, left=self.rest, right=self.by)
        right = applied(line.right, INVERSE[self.action], self.by)
        sign = line.sign.translate(TURNED) if self.is_by_negative else line.sign
        return Line(self.rest, right, line.letter, sign)

    @property
    def is_by_negative(self) -> bool:
        return self.action in ("*", "÷") and (exact(self.by) or 0) < 0


def applied(expr: Expr, action: Action, by: Expr) -> Expr:
    """`expr` with something done to it, and nothing worked out."""
    match action:
        case "+" | "-" | "*" | "÷" | "^" | "root":
            return Op(action, (expr, by))
    raise ValueError(f"{action!r} is a way of tidying a line, not an operation.")


def neat(expr: Expr) -> Expr:
    """As a textbook would write it: numbers worked out, and no times or division signs."""
    if not isinstance(expr, Op) or is_literal(expr):
        return expr
    if (value := exact(expr)) is not None:
        return num(value) if "." in show(expr) else lowest_terms(value)
    a, b = (unbracketed(neat(arg)) for arg in (expr.args[0], expr.args[-1]))
    match expr.op:
        case "+" | "-":
            parts = [*addends(a), *(addends(b) if expr.op == "+" else map(negated, addends(b)))]
            terms = [t for p in parts if (t := term_of(p)) and not {"/", "√"} & set(show(p))]
            if len(terms) < len(parts):
                return total(parts)
            return row(usual_order(collected(terms)), "." in show(expr))
        case "*" | "·":
            return _times(a, b)
        case "÷" | "/":
            return _over(a, b)
        case "neg":
            return _times(num(-1), a)
        case "()":
            return a
    return Op(expr.op, (a, b)[: len(expr.args)])


def _times(a: Expr, b: Expr) -> Expr:
    if isinstance(a, Op) and a.op == "/" and variables(a):
        return _over(_times(a.args[0], b), a.args[1])
    parts = factors(a) + factors(b)
    plain = [term for part in parts if (term := term_of(part)) and "√" not in show(part)]
    others = [part for part in parts if not term_of(part) or "√" in show(part)]
    outside = reduce(Term.__mul__, plain, Term.of(1))
    if outside == Term.of(-1) and len(others) == 1 and is_sum(others[0]):
        return total(sorted(map(negated, addends(others[0])), key=lambda e: show(e)[0] == "-"))
    if outside.size.denominator > 1 and "." not in show(a * b) and (others or outside.letters):
        whole_top = reduce(_times, others, outside.sized(outside.size.numerator).expr())
        return _over(whole_top, num(outside.size.denominator))
    front = [] if abs(outside) == Term.of(1) and others else [abs(outside).expr()]
    whole: Expr = reduce(beside, front + others)
    return -whole if outside.size < 0 else whole


def _over(a: Expr, b: Expr) -> Expr:
    match a, b:
        case _, Op("neg", (size,)):
            return _over(_times(num(-1), a), size)
        case _, Op("/", (top, bottom)):
            return _over(_times(a, bottom), top)
        case Op("/", (top, bottom)), _:
            return _over(top, _times(bottom, b))
    return a if b == num(1) else fraction(a, b)


def as_answer(expr: Expr, problem: Problem) -> Expr:
    """Neat, and multiplied out as well if the key is and no fractions come of it."""
    key, terms = problem.expr, collected(terms_in(expr))
    is_whole = all(t.size.denominator == 1 and t.degree == len(t.letters) < 2 for t in terms)
    if key and terms and is_whole and is_expanded(key) and "/" not in show(key):
        return row(usual_order(terms))
    return neat(expr)


@lru_cache(maxsize=512)
def working(line: Line) -> tuple[tuple[Line, Undoing], ...]:
    """Each line of a correct solution, with the move that is made on it."""

    def moves(line: Line) -> Iterator[tuple[Line, Undoing]]:
        for _ in range(MAX_MOVES):
            line = line if line.has(line.left) and not _leans_right(line) else line.turned()
            if not (undoing := _tidying(line) or _outermost(line)):
                return
            yield line, undoing
            line = undoing.done(line).neat() if line.has(line.right) else undoing.done(line)

    return tuple(moves(line))


def _leans_right(line: Line) -> bool:
    """Whether the right side has more of the letter, which is where a student then collects it."""
    left, right = (coefficients(side, line.letter, 1) for side in (line.left, line.right))
    return bool(left and right and line.has(line.right) and right[0] > left[0])


def solution(line: Line) -> Line | None:
    """The last line of the working, if it has the letter alone on the left."""
    if moves := working(line):
        line = moves[-1][1].done(moves[-1][0])
    line = line if line.has(line.left) else line.turned()
    return line if line.left == Var(line.letter) and not line.has(line.right) else None


def _outermost(line: Line) -> Undoing | None:
    side = unbracketed(line.left)
    if is_sum(side):
        parts = addends(side)
        at = next((at for at, part in enumerate(parts) if not line.has(part)), None)
        if at is None:
            return None
        return _moving(parts[at], total(parts[:at] + parts[at + 1 :]))
    match side:
        case Op("÷" | "/", (a, b)):
            return Undoing("÷", a, b) if line.has(a) else Undoing("under", unbracketed(b), a)
        case Op("^" | "root" as op, (a, b)) if not line.has(b) and line.sign == "=":
            return Undoing(op, unbracketed(a), b)
        case Op("*" | "·" | "neg"):
            inside = [factor for factor in factors(side) if line.has(factor)]
            others = [factor for factor in factors(side) if not line.has(factor)]
            if others and len(set(inside)) == 1:
                rest = inside[0] if len(inside) == 1 else inside[0] ** len(inside)
                numbers = [factor for factor in others if exact(factor) is not None]
                if 0 < len(numbers) < len(others) and any("/" in show(n) for n in numbers):
                    rest = reduce(_times, [f for f in others if f not in numbers], rest)
                    others = numbers
                return Undoing("*", rest, reduce(_times, others))
    return None


def _moving(part: Expr, rest: Expr) -> Undoing:
    return Undoing("-", rest, negated(part)) if is_negated(part) else Undoing("+", rest, part)


def _tidying(line: Line) -> Undoing | None:
    """The move for a line in which the letter appears more than once."""
    sides = (line.left, line.right)
    if sum(node == Var(line.letter) for side in sides for _, node in walk(side)) < 2:
        return None
    if scale := common_denominator(line):
        return Undoing("clear", cleared(line.left, scale), cleared(line.right, scale))
    left, right = map(terms_in, sides)
    if not left or not right:
        return None
    if not all(map(is_expanded, sides)):
        return Undoing("expand", row(left), row(right))
    if len(collected(left)) < len(left) or len(collected(right)) < len(right):
        return Undoing("collect", row(collected(left)), row(collected(right)))
    own = [term for term in left if line.letter in term.powers]
    if moved := next((term for term in right if line.letter in term.powers), None):
        return _moving(moved.expr(), line.left - moved.expr())
    if len(own) == len(left) and all(term.powers[line.letter] == 1 for term in own):
        inside = row([term / Term.of(1, {line.letter: 1}) for term in own])
        return Undoing("*", Var(line.letter), inside)
    return None


def denominator(part: Expr) -> Expr | None:
    match part:
        case Op("neg", (inner,)):
            return denominator(inner)
        case Op("/", (_, bottom)) if variables(part):
            return bottom
    return None


def common_denominator(line: Line) -> Expr | None:
    parts = addends(line.left) + addends(line.right)
    bottoms = list(dict.fromkeys(filter(None, map(denominator, parts))))
    sizes = [exact(bottom) for bottom in bottoms]
    if bottoms and all(size and size.denominator == 1 for size in sizes):
        return num(lcm(*(int(size or 1) for size in sizes)))
    return reduce(beside, bottoms) if bottoms else None


def cleared(side: Expr, scale: Expr) -> Expr:
    """`side` multiplied through by a common denominator."""

    def scaled(part: Expr) -> Expr:
        if is_negated(part):
            return negated(scaled(part.args[0]))
        if not isinstance(part, Op) or not (bottom := denominator(part)):
            return _times(scale, part)
        if not variables(scale):
            return _times(neat(scale / bottom), part.args[0])
        others = list(factors(scale))
        for factor in factors(bottom):
            others.remove(factor)
        return reduce(_times, others, part.args[0])

    return total(map(scaled, addends(side)))


def misexpansions(side: Expr) -> Iterator[tuple[Expr, str]]:
    """The side with one bracket multiplied out wrongly, and the kind of slip."""
    parts = addends(side)
    for at, part in enumerate(parts):
        *outside, bracket = factors(part)
        if outside and is_sum(bracket) and not any(map(is_sum, outside)):
            k = reduce(_times, outside)
            first, *rest = addends(bracket)
            yield total([*parts[:at], neat(k * first), *rest, *parts[at + 1 :]]), ""
            if show(k).startswith("-"):
                wrong = [neat(negated(k) * term) for term in rest]
                yield total([*parts[:at], neat(k * first), *wrong, *parts[at + 1 :]]), "sign"
