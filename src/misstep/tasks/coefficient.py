"""Read numbers off an expression once it has been written in a given shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce

from misstep.maths import (
    Expr,
    MathsError,
    Op,
    Var,
    equivalent,
    evaluate,
    lowest_terms,
    num,
    show,
    substitute,
    unbracketed,
    variables,
)
from misstep.tasks.rewrite import Form, Rewrite
from misstep.tasks.task import Part, Slip, Task, Worked
from misstep.tasks.terms import (
    ONE,
    Term,
    addends,
    collected,
    factors,
    is_sum,
    letter_fractions,
    spread,
    term_of,
    written,
)


@dataclass(frozen=True)
class Coefficient(Task, kind="coefficient"):
    """`expr` is identical to `pattern`, such as `ax^2 + bx + c` or `(x + p)^2 + q`, whose other
    letters stand for numbers. Find `asks`, such as `b` or `p + q`."""

    expr: Expr
    pattern: Expr
    asks: Expr

    @cached_property
    def blanks(self) -> frozenset[str]:
        return variables(self.pattern) - variables(self.expr)

    @cached_property
    def rewrite(self) -> Rewrite:
        form: Form = "simplified"
        if letter_fractions(self.pattern):
            form = "single_fraction"
        elif any(is_sum(factor) for part in addends(self.pattern) for factor in factors(part)):
            form = "completed_square" if is_sum(self.pattern) else "fully_factorised"
        return Rewrite(self.expr, form)

    @cached_property
    def _orders(self) -> list[bool]:
        """Whether the brackets have to be turned round to fit. It may be that both ways do."""
        ways = {t: self._fitted(self.pattern, self.rewrite.result, t) for t in (False, True)}
        return [
            t for t, way in ways.items() if equivalent(substitute(self.pattern, way), self.expr)
        ]

    def _asked(self, expr: Expr, turned: bool) -> Expr | Fraction:
        found = substitute(self.asks, self._fitted(self.pattern, expr, turned))
        if variables(found) & self.blanks:
            raise MathsError("It does not have the pattern's shape.")
        return written(collected(spread(found))) if variables(found) else evaluate(found)

    def solve(self) -> Worked | None:
        result = self.rewrite.result
        values = {self._asked(result, turned) for turned in self._orders}
        if len(values) != 1:
            return None
        return Worked(values.pop(), note=f"{show(self.expr)} = {show(result)}")

    def parts(self) -> Iterator[Part]:
        if self.solution:
            yield Part(self.rewrite, self.read_off)

    def read_off(self, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Expr):
            return None
        return replace(slip, answer=self._asked(slip.answer, self._orders[0]), rest=None)

    def _fitted(self, pattern: Expr, expr: Expr, turned: bool) -> dict[str, Expr]:
        """Each of the pattern's terms is matched with the one that has the same letters, or 0."""
        match pattern, expr:
            case Op("/", (top, _)), Op("/", (theirs, _)) if letter_fractions(pattern):
                return self._fitted(top, theirs, turned)
        found: dict[str, Expr] = {}
        given = [_taken_apart(part) for part in addends(unbracketed(expr))]
        for part in addends(unbracketed(pattern)):
            front, brackets, indices = _taken_apart(part)
            own = {x: n for x, n in front.letters if x not in self.blanks}
            alike = (
                (term, sums)
                for term, sums, _ in given
                if len(sums) == len(brackets) and (indices or term.powers == own)
            )
            term, sums = next(alike, (Term.of(0), []))
            for blank in self.blanks & front.powers.keys():
                found[blank] = lowest_terms(term.size / front.size)
            for letter, blank in indices.items():
                found[blank] = num(term.powers.get(letter, 0))
            for inner, theirs in zip(brackets, sums[::-1] if turned else sums, strict=False):
                found |= self._fitted(inner, theirs, turned)
        return found


def _taken_apart(part: Expr) -> tuple[Term, list[Expr], dict[str, str]]:
    """A product's plain factors, its brackets, and the letters whose index is a letter."""
    plain, brackets, indices = [], [], {}
    for factor in factors(part):
        match factor:
            case Op("^", (Var(letter), Var(index))):
                indices[letter] = index
            case _ if is_sum(factor):
                brackets.append(factor)
            case _ if term := term_of(factor):
                plain.append(term)
            case _:
                raise MathsError("The pattern is not made of terms and brackets.")
    return reduce(Term.__mul__, plain, ONE), brackets, indices
