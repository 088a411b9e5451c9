"""The steps of tidying an expression. A mistake in one yields what was written in its place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from typing import TypeAlias

from misstep.maths import (
    Expr,
    Op,
    Var,
    beside,
    is_literal,
    num,
    show,
    unbracketed,
    variables,
)
from misstep.maths import replace as replace_at
from misstep.tasks.calculation import exact
from misstep.tasks.task import Slip, Task
from misstep.tasks.terms import (
    ONE,
    Number,
    Term,
    Terms,
    addends,
    collected,
    factors,
    has_decimals,
    has_like_terms,
    is_negated,
    is_sum,
    negated,
    term_of,
    terms_of,
    total,
    written,
)

UNFINISHED = "unfinished"
"""The variant of a slip that keeps the value, and is wrong only because there is more to do."""
FINAL = "final"
"""The variant of a slip whose brackets the student would leave closed."""


@dataclass(frozen=True)
class TermStep(Task):
    """A part of an expression that is to be worked out."""

    expr: Expr

    @cached_property
    def _shown(self) -> str:
        return show(self.expr)

    @cached_property
    def decimals(self) -> bool:
        return has_decimals(self.expr)

    def gives(self, wrong: Expr | Term | Terms, variant: str = "") -> Slip:
        if not isinstance(wrong, Expr):
            terms = [wrong] if isinstance(wrong, Term) else wrong
            wrong = written(terms, self.decimals, isinstance(self, Dividing | Cancelling))
        return Slip(wrong, note=f"{self._shown} becomes {show(wrong)}", variant=variant)


@dataclass(frozen=True)
class Collecting(TermStep):
    """Terms that are added, like or not."""

    terms: tuple[Term, ...]
    expanded: bool
    """Whether they came out of brackets, which are then what is being tested."""


@dataclass(frozen=True)
class Multiplying(TermStep):
    """Single terms that are multiplied."""

    terms: tuple[Term, ...]

    @property
    def result(self) -> Term:
        return reduce(Term.__mul__, self.terms)


@dataclass(frozen=True)
class Dividing(TermStep):
    top: Term
    bottom: Term


@dataclass(frozen=True)
class Raising(TermStep):
    base: Term
    index: Number


@dataclass(frozen=True)
class Bracket(TermStep):
    """One term times a bracket."""

    outside: Term
    inside: tuple[Term, ...]


@dataclass(frozen=True)
class Brackets(TermStep):
    """Two brackets or more, with a term in front of them."""

    outside: Term
    rows: tuple[tuple[Term, ...], ...]

    def starting(self, terms: Terms, variant: str = "") -> Slip:
        """The first two brackets give `terms`, and the rest is still to do."""
        first = written(terms, self.decimals)
        parts = [first, *map(written, self.rows[2:])]
        front = [] if self.outside == ONE else [self.outside.expr()]
        return self.gives(reduce(beside, front + parts), variant)


@dataclass(frozen=True)
class Cancelling(TermStep):
    """A fraction with a sum above or below its bar."""

    top: tuple[Term, ...]
    bottom: tuple[Term, ...]


@dataclass(frozen=True)
class TwoFractions(TermStep):
    """a/b and c/d, joined by one of + - * ÷."""

    op: str
    a: Expr
    b: Expr
    c: Expr
    d: Expr


Put: TypeAlias = Callable[[Expr], Expr]
"""Gives the whole expression, with something else in place of one step."""


def steps_in(expr: Expr) -> Iterator[tuple[TermStep, Put]]:
    """Every step that has a letter in it."""
    node = unbracketed(expr)
    if not isinstance(node, Op) or not variables(node):
        return
    if step := _two_fractions(node):
        yield step, _itself
        if step.op in "*÷":
            c, d = (step.c, step.d) if step.op == "*" else (step.d, step.c)
            pairs = (step.a, c), (step.b, d)
            whole = Op("/", tuple(side_by_side(*pair) for pair in pairs))
            for at, pair in enumerate(pairs):
                if all(map(variables, pair)) or any(map(is_sum, pair)):
                    yield from _inside(whole, at)
    elif is_sum(node):
        parts = addends(node)
        for at, part in enumerate(parts):
            if not _is_tidy(part):
                yield from _within(part, partial(_spliced, parts, at))
        if terms := terms_of(node):
            yield (
                Collecting(written(terms, has_decimals(node)), terms, len(terms) > len(parts)),
                _itself,
            )
    elif node.op in ("/", "÷"):
        yield from _division(node)
    elif any(map(is_sum, factors(node))):
        yield from _expansion(node)
    elif node.op == "^" and (base := term_of(node.args[0])):
        if (index := exact(node.args[1])) is not None and not _is_tidy(node):
            yield Raising(node, base, index), _itself
            yield from _inside(node, 0)
    elif node.op == "neg" and _is_tidy(node.args[0]):
        return
    elif node.op in ("*", "·", "neg") and not _is_tidy(node):
        pieces = _multiplied(node)
        terms = tuple(term for piece in pieces if (term := term_of(piece)))
        if len(terms) == len(pieces) > 1:
            yield Multiplying(node, terms), _itself
        for at, arg in enumerate(node.args):
            if not (isinstance(arg, Op) and arg.op == node.op):
                yield from _inside(node, at)


def _itself(expr: Expr) -> Expr:
    return expr


def side_by_side(a: Expr, b: Expr) -> Expr:
    """Their product, with a single term in front of a bracket and no factor of 1."""
    if num(1) in (a, b):
        return b if a == num(1) else a
    a, b = sorted((a, b), key=lambda factor: (is_sum(factor), bool(variables(factor))))
    is_run = is_sum(b) or (bool(variables(b)) and _is_tidy(beside(a, b)))
    return beside(a, b) if is_run else a * b


def _spliced(parts: list[Expr], at: int, wrong: Expr) -> Expr:
    return total([*parts[:at], *addends(wrong), *parts[at + 1 :]])


def _within(part: Expr, outer: Put) -> Iterator[tuple[TermStep, Put]]:
    for step, put in steps_in(part):
        if not isinstance(step, Collecting) or has_like_terms(step.terms):
            yield step, partial(_through, outer, put)


def _through(outer: Put, inner: Put, wrong: Expr) -> Expr:
    return outer(inner(wrong))


def _inside(node: Op, index: int) -> Iterator[tuple[TermStep, Put]]:
    return _within(node.args[index], partial(replace_at, node, (index,)))


def _is_tidy(expr: Expr) -> bool:
    """Whether it is one term with nothing to work out, such as -3x²y."""
    names = []
    for at, factor in enumerate(_adjacent(negated(expr) if is_negated(expr) else expr)):
        match factor:
            case Var(name):
                names.append(name)
            case Op("^", (Var(name), index)) if (n := exact(index)) and n.denominator == 1 < n:
                names.append(name)
            case _ if at or not is_literal(factor):
                return False
    return len(set(names)) == len(names)


def _adjacent(expr: Expr) -> list[Expr]:
    if isinstance(expr, Op) and expr.op == "·":
        return _adjacent(expr.args[0]) + _adjacent(expr.args[1])
    return [expr]


def _multiplied(expr: Expr) -> list[Expr]:
    """The factors as they are written: 3x × 2y has two."""
    expr = unbracketed(expr)
    if isinstance(expr, Op) and not _is_tidy(expr):
        if expr.op in ("*", "·"):
            return _multiplied(expr.args[0]) + _multiplied(expr.args[1])
        if expr.op == "neg":
            first, *rest = _multiplied(expr.args[0])
            return [-first, *rest]
    return [expr]


def _expansion(node: Op) -> Iterator[tuple[TermStep, Put]]:
    pieces = factors(node)
    outsides = [term for piece in pieces if not is_sum(piece) and (term := term_of(piece))]
    sums = [piece for piece in pieces if is_sum(piece)]
    rows = tuple(tuple(collected(terms_of(piece))) for piece in sums)
    if len(outsides) + len(rows) == len(pieces) and all(len(row) > 1 for row in rows):
        outside = reduce(Term.__mul__, outsides, ONE)
        if len(rows) > 1:
            yield Brackets(node, outside, rows), _itself
            if len(rows) == 2 and has_like_terms(terms := terms_of(node)):
                yield Collecting(written(terms, has_decimals(node)), terms, True), _itself
        else:
            yield Bracket(node, outside, rows[0]), _itself
            if not all(map(_is_tidy, addends(sums[0]))):
                yield from _within(sums[0], partial(beside, outside.expr()))


def _division(node: Op) -> Iterator[tuple[TermStep, Put]]:
    top, bottom = (tuple(collected(terms_of(arg))) for arg in node.args)
    if len(top) == len(bottom) == 1:
        yield Dividing(node, top[0], bottom[0]), _itself
    elif top and bottom:
        yield Cancelling(node, top, bottom), _itself
    # Nobody multiplies out a bracket that is there to be cancelled.
    if not {*filter(is_sum, factors(node.args[0]))} & {*factors(node.args[1])}:
        yield from _inside(node, 0)
        yield from _inside(node, 1)


def _two_fractions(node: Op) -> TwoFractions | None:
    if node.op not in ("+", "-", "*", "·", "÷", "/"):
        return None
    (a, b), (c, d) = map(_top_and_bottom, node.args)
    barred = [(x, y) for x, y in ((a, b), (c, d)) if y != num(1)]
    is_bracket = node.op == "·" and len(barred) < 2
    if is_bracket or not any(variables(x / y) for x, y in barred):
        return None
    if node.op in "+-" and any(map(is_sum, node.args)):
        return None
    return TwoFractions(node, {"·": "*", "/": "÷"}.get(node.op, node.op), a, b, c, d)


def _top_and_bottom(expr: Expr) -> tuple[Expr, Expr]:
    match unbracketed(expr):
        case Op("/", (top, bottom)):
            return unbracketed(top), unbracketed(bottom)
        case Op("neg", (Op("/", (top, bottom)),)):
            return -top, unbracketed(bottom)
    return unbracketed(expr), num(1)


def put_in(put: Put, slip: Slip) -> Slip | None:
    """A slip in a step, as the whole expression that it leaves."""
    return replace(slip, answer=put(slip.answer)) if isinstance(slip.answer, Expr) else None
