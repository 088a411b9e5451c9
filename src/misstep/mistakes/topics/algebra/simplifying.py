"""An expression to expand or simplify, and the pieces of it in which a student can slip."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from operator import add, mul

from misstep import maths
from misstep.maths import Expr, Op, Operator, Place, equivalent, is_literal, show, variables
from misstep.maths.shapes import is_expanded, is_simplified
from misstep.mistakes import Problem, Slip, Task, reader
from misstep.mistakes.calculation import MAX_STEPS
from misstep.mistakes.topics.algebra._algebra import algebraic_key, expressions, refuses
from misstep.mistakes.topics.algebra._terms import (
    ONE,
    Term,
    Terms,
    addends,
    collected,
    factors,
    has_like_terms,
    is_sum,
    letter_fractions,
    like_key,
    node_at,
    row,
    spread,
    term_of,
    terms_in,
    total,
)


@dataclass(frozen=True)
class Piece(Task):
    """The part of `whole` at `place`. Its mistakes say what the student wrote there instead."""

    whole: Expr
    place: Place

    @property
    def node(self) -> Expr:
        return node_at(self.whole, self.place)

    @property
    def alone(self) -> bool:
        return not self.place

    def becomes(self, terms: Terms, variant: str = "") -> Slip:
        wrong = row(terms, decimals="." in show(self.whole))
        note = f"{show(total(addends(self.node)))} is taken as {show(wrong)}"
        calculation = total(addends(maths.replace(self.whole, self.place, wrong)))
        return Slip(calculation=calculation, note=note, variant=variant)


@dataclass(frozen=True)
class Bracket(Piece):
    """One term times a bracket."""

    outside: Term
    inside: Terms


@dataclass(frozen=True)
class Brackets(Piece):
    """Two or more brackets multiplied together."""

    outside: Term
    brackets: tuple[Terms, ...]


@dataclass(frozen=True)
class TermStep(Piece):
    """A term multiplied or divided by another, or raised to a power."""

    op: Operator
    a: Term
    b: Term

    @property
    def result(self) -> Term:
        return spread(self.node)[0]


@dataclass(frozen=True)
class Collecting(Piece):
    """Terms to add up."""

    terms: Terms
    expanded: bool
    """Whether they came out of brackets, so that collecting is not what is being tested."""


@dataclass(frozen=True)
class Simplify(Task):
    expr: Expr

    def solve(self) -> Expr | str:
        return self.problem.key if refuses(self.problem) else self.expr

    def parts(self) -> Iterator[Piece]:
        whole: Expr = reduce(add, addends(self.expr))
        pieces = list(islice(_pieces(self.problem, whole, ()), MAX_STEPS))
        yield from pieces
        terms = terms_in(self.expr)
        if has_like_terms(terms) or (len(terms) > 1 and not pieces):
            yield Collecting(self.problem, row(terms), (), terms, not is_expanded(self.expr))

    def finish(self, slip: Slip) -> Slip | None:
        if slip.answer is not None or slip.calculation is None:
            return slip
        if equivalent(slip.calculation, self.expr):
            return None
        terms = spread(slip.calculation)
        key = terms_in(self.problem.expr) if self.problem.expr else ()
        if has_like_terms(terms_in(self.expr)) and not has_like_terms(key):
            terms = collected(terms)
        answer = like_key(terms, self.problem)
        is_told = slip.note.endswith(f" as {show(answer)}")
        return replace(slip, answer=answer, calculation=None if is_told else slip.calculation)

    @property
    def kind(self) -> str:
        form = (
            "expand" if not is_expanded(self.expr) else "collect" if is_sum(self.expr) else "term"
        )
        return f"Simplify.{form}"


def _pieces(problem: Problem, whole: Expr, place: Place) -> Iterator[Piece]:
    node = node_at(whole, place)
    if not isinstance(node, Op) or not variables(node):
        return
    if node.op != "+" and len(terms_in(node)) > 1 and (piece := _brackets(problem, whole, place)):
        yield piece
        return
    if node.op in ("*", "·", "÷", "/", "^", "root") and not _is_plain_term(node):
        a, b = map(term_of, node.args)
        if a and b and b.size:
            same: dict[Operator, Operator] = {"·": "*", "/": "÷", "root": "^"}
            b = b**-1 if node.op == "root" else b
            yield TermStep(problem, whole, place, same.get(node.op, node.op), a, b)
    for index in range(len(node.args)):
        yield from _pieces(problem, whole, (*place, index))


def _is_plain_term(node: Op) -> bool:
    """Whether it is only notation, as 3x, x^2 and x/2 are, with nothing to work out."""
    if node.op == "^":
        return isinstance(node.args[0], maths.Var)
    return node.op in ("·", "/") and is_simplified(node) and "(" not in show(node)[1:]


def _brackets(problem: Problem, whole: Expr, place: Place) -> Piece | None:
    parts = [collected(spread(factor)) for factor in _multiplied(node_at(whole, place))]
    outside = reduce(mul, (part[0] for part in parts if len(part) == 1), ONE)
    match [part for part in parts if len(part) > 1]:
        case [inside] if outside != ONE:
            return Bracket(problem, whole, place, outside, inside)
        case [_, _, *_] as brackets:
            return Brackets(problem, whole, place, outside, tuple(brackets))
    return None


def _multiplied(node: Expr) -> Iterator[Expr]:
    for factor in factors(node):
        if isinstance(factor, Op) and factor.op in ("/", "÷") and not is_literal(factor):
            yield from (*factors(factor.args[0]), 1 / factor.args[1])
        else:
            yield factor


@reader
def expression(problem: Problem) -> Iterator[Simplify]:
    key = problem.expr
    if refuses(problem) and problem.says("simplif|collect"):
        candidates = [expr for expr in expressions(problem) if is_simplified(expr)][-1:]
    elif algebraic_key(problem) or (key and problem.says("simplif|expand|collect")):
        candidates = [e for e in expressions(problem) if key and e != key and is_expanded(key)]
    else:
        return
    for expr in candidates:
        fractions = letter_fractions(expr)
        is_fraction_work = any(variables(f.args[1]) for f in fractions) and len(terms_in(expr)) > 1
        if terms_in(expr) and len(fractions) < 2 and not is_fraction_work:
            yield Simplify(problem, expr)


def number_behind(problem: Problem, term: Term) -> Iterator[Slip]:
    """A term such as 4w written as w4, which no tree can hold."""
    if term.degree == len(term.letters) == 1 and term.size in range(2, 100):
        name = term.letters[0][0]
        text = problem.style.write(maths.Var(name)).replace(name, f"{name}{term.size}")
        yield Slip(text, None, f"The {term.size} is written after the {name}", "behind")
