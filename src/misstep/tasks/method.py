"""Questions whose options are calculations, and not what they come to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from misstep import maths
from misstep.maths import (
    Answer,
    Expr,
    Op,
    Quantity,
    Relation,
    Words,
    equivalent,
    is_literal,
    num,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.shapes import numerals, operator
from misstep.tasks.calculation import Calculation, exact
from misstep.tasks.chains import chain, grouped, with_first
from misstep.tasks.task import OnExpression, Part, Slip, Verdict, Worked

MAX_SIGNS = 6
_NO_BRACKETS = re.compile(r"\b(?:no|not|n't)\b.*(?:brackets|parenthes)|brackets are not")
_UNKNOWN = Verdict("unknown")


@dataclass(frozen=True)
class Method(OnExpression, kind="method"):
    """Choose a calculation: one that is the `same` as `expr`; its `next` line; the part of it that
    is done `first`; `expr` with `brackets` put in so that it makes `target`; an `inverse` that
    checks `expr`, a single operation, from its result; or a true `fact` that follows from it.
    For `same`, a `target` is one such calculation, in the form that the options take."""

    asks: Literal["same", "next", "first", "brackets", "inverse", "fact"] = "same"
    target: Expr | None = None

    @cached_property
    def openings(self) -> list[tuple[Expr, Expr]]:
        """Each pair of neighbouring numbers, with what the whole becomes if that is done first."""
        line = self.expr
        for place, node in self.sites.get("^", ())[:1]:
            match unbracketed(node.args[0]):
                case Op("+" | "-" | "*" | "÷" as op, (a, b)):
                    line = maths.replace(line, place, Op(op, (a, b ** node.args[1])))
        terms, signs = chain(line, through_brackets=True)
        found: list[tuple[Expr, Expr]] = [
            (t, line) for t in terms if line is not self.expr and _base(t) is not t
        ]
        for at, sign in enumerate(signs[:MAX_SIGNS]):
            left, right = (_base(term) for term in terms[at : at + 2])
            if is_literal(left) and is_literal(right):
                step = Op(sign, (left, right))
                raised = terms[at + 1]
                early = step if raised is right else maths.replace(raised, (0,), step)
                rest = [*terms[:at], Op("()", (early,)), *terms[at + 2 :]]
                found.append((step, grouped(rest, signs[:at] + signs[at + 1 :])))
        return found

    @cached_property
    def ready(self) -> list[Expr]:
        """The operations that need no other done before them, in the order that is taught."""
        found = []
        for place, node in walk(self.expr):
            match node:
                case Op(op, (a, b)) if is_literal(a) and is_literal(b) and not is_literal(node):
                    depth = sum(n.op in ("()", "/", "root") for n in _above(self.expr, place))
                    rank = 2 if op in ("^", "root") else op not in "+-"
                    found.append(((-depth, -rank), node))
        return [node for _, node in sorted(found, key=lambda entry: entry[0])]

    @cached_property
    def bracketings(self) -> list[Expr]:
        """`expr` with one pair of brackets, in each place where they could go."""
        terms, signs = chain(self.expr)
        count = len(signs) * (len(signs) <= MAX_SIGNS)
        spans = ((at, n) for n in range(1, count) for at in range(count - n + 1))
        return [with_first(terms, signs, at, n) for at, n in spans]

    @property
    def order_matters(self) -> bool:
        return any(not equivalent(whole, self.expr) for _, whole in self.openings)

    def solve(self) -> Expr | Worked | None:
        if self.asks == "first" and self.ready:
            note = "Brackets come first, then powers, then × and ÷, then + and -"
            return Worked(self.ready[0], note=note)
        if self.asks == "brackets" and self.target is not None:
            for option in self.bracketings:
                if equivalent(option, self.target):
                    return Worked(option, note=f"{show(option)} = {show(self.target)}")
        return None

    def check(self, option: Answer) -> Verdict:
        match option:
            case Quantity(expr) | Relation((expr, _), ("=",)) if not is_literal(expr):
                if not variables(expr) and exact(self.expr) is not None:
                    return self._verdict(unbracketed(expr), option)
            case Words(text) if self.asks == "first" and "matter" in text and self.order_matters:
                return Verdict("wrong", "another order gives another answer")
            case Words(text) if self.asks == "brackets" and _NO_BRACKETS.search(text.lower()):
                return self._verdict(self.expr, option)
        return _UNKNOWN

    def _verdict(self, expr: Expr, option: Answer) -> Verdict:
        if self.asks == "first":
            if any(show(expr) == show(step) for step in self.ready[:1]):
                return Verdict("right", "it comes first in the order of operations")
            is_safe = any(show(expr) == show(step) for step in self.ready)
            for step, whole in () if is_safe else self.openings:
                if show(step) == show(expr) and not equivalent(whole, self.expr):
                    return Verdict("wrong", "doing it first changes the answer")
            return _UNKNOWN
        if (value := exact(expr)) is None:
            return _UNKNOWN
        says = f"{show(expr)} = {show(num(value))}"
        if self.asks == "fact":
            if not isinstance(option, Relation) or exact(option.sides[1]) is None:
                return _UNKNOWN
            return Verdict("right" if exact(option.sides[1]) == value else "wrong", says)
        if self.asks == "inverse":
            if isinstance(option, Relation):
                return _UNKNOWN
            numbers = [exact(n) for n in (*_operands(self.expr), self.expr)]
            used = [exact(n) for n in (*_operands(expr), expr)]
            is_family = sorted(map(str, numbers)) == sorted(map(str, used))
            return Verdict("right" if is_family else "wrong", says)
        is_false = isinstance(option, Relation) and exact(option.sides[1]) not in (None, value)
        if is_false and self.asks == "same":
            return Verdict("wrong", says)
        wanted = self.target if self.asks == "brackets" and self.target else self.expr
        return Verdict("right" if value == exact(wanted) else "wrong", says)

    def parts(self) -> Iterator[Part]:
        if self.asks == "same" and len(self.sites.get("^", ())) < 2:
            yield Part(Calculation(self.expr), self._as_it_stands)

    def _as_it_stands(self, slip: Slip) -> Slip | None:
        """A wrong calculation is itself the option, unless it has been partly worked out."""
        wrong = slip.calculation
        if wrong is None or is_literal(wrong) or not numerals(wrong) <= numerals(self.expr):
            return None
        is_merged = operator(wrong) == "/" and operator(self.expr) in ("*", "÷")
        return None if is_merged else replace(slip, answer=wrong)

    @property
    def one_answer(self) -> bool:
        return False

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def _operands(expr: Expr) -> tuple[Expr, ...]:
    return expr.args if isinstance(expr, Op) else ()


def _base(term: Expr) -> Expr:
    return term.args[0] if isinstance(term, Op) and term.op == "^" else term


def _above(expr: Expr, place: tuple[int, ...]) -> Iterator[Op]:
    for at in place:
        assert isinstance(expr, Op)
        yield expr
        expr = expr.args[at]
