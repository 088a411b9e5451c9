"""The steps of solving. A mistake in one yields the wrong line, or the wrong solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice

from misstep.maths import (
    Answer,
    Expr,
    Op,
    Quantity,
    Several,
    is_literal,
    lowest_terms,
    num,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.tasks.balance import INVERSE, Line, Undoing, working
from misstep.tasks.calculation import Calculation, exact, fraction_forms, raw_fraction
from misstep.tasks.rewrite import Factorising
from misstep.tasks.solution_sets import in_order, quadratic_roots
from misstep.tasks.task import Part, Slip, Task, is_calculation
from misstep.tasks.term_factors import Factors, factorised
from misstep.tasks.term_steps import Bracket, Brackets, Put, TwoFractions, put_in, steps_in
from misstep.tasks.terms import (
    Term,
    addends,
    factors,
    is_negated,
    is_sum,
    negated,
    polynomial,
    total,
    written,
)

_MENTAL = range(-1, 21)
"""With other numbers than these, a move tests arithmetic as well as algebra."""


@dataclass(frozen=True)
class Move(Task):
    """One line of the working, with what should be done to it."""

    line: Line
    undoing: Undoing
    alone: bool
    """Whether it is the only move that the question needs."""
    later: bool = False
    """Whether the question starts with a line to tidy, which is then where most go wrong."""

    @property
    def aside(self) -> str:
        return "~later" * self.later

    @cached_property
    def done(self) -> Line:
        return self.undoing.done(self.line)

    @cached_property
    def following(self) -> Undoing | None:
        return next((undoing for _, undoing in working(self._next)[0]), None)

    @cached_property
    def _next(self) -> Line:
        return self.done.neat()

    @cached_property
    def _shown(self) -> str:
        return show(self.line.relation)

    def becomes(self, wrong: Line, variant: str = "") -> Slip:
        note = f"{self._shown} becomes {show(wrong.relation)}"
        return Slip(wrong.relation, note=note, variant=variant)

    def gives(self, right: Expr, variant: str = "") -> Slip:
        """The letter's side is dealt with correctly, and the other side becomes `right`."""
        return self.becomes(replace(self._next, right=right), variant)

    def parts(self) -> Iterator[Part]:
        action = self.undoing.action
        if action in ("*", "expand", "clear", "tidy"):
            line = self.done if action == "clear" else self.line
            for side in "left", "right":
                for step, put in steps_in(getattr(line, side)):
                    if isinstance(step, Bracket | Brackets) and (
                        side == "left" or line.has(line.right)
                    ):
                        yield Part(step, partial(self._with_side, line, side, put))
        if action == "clear":
            for step, put in islice(steps_in(self.line.left), 1):
                if isinstance(step, TwoFractions):
                    yield Part(step, partial(self._with_side, self.line, "left", put))
        for at, part in enumerate(addends(self.line.left)) if action == "tidy" else ():
            if not variables(part) and is_calculation(
                size := negated(part) if is_negated(part) else part
            ):
                yield Part(Calculation(size, drilled=False), partial(self._with_part, at))
        right = unbracketed(self.line.right if action == "tidy" else self.done.right)
        if (
            isinstance(right, Op)
            and not variables(right)
            and (action in INVERSE or action == "tidy")
        ):
            numbers = [exact(node) for _, node in walk(right) if is_literal(node)]
            if (self.alone or action == "tidy") and any(n not in _MENTAL for n in numbers):
                yield Part(
                    Calculation(right, drilled=action == "tidy" or bool(fraction_forms(right))),
                    self._with_right,
                )

    def _with_side(self, line: Line, side: str, put: Put, slip: Slip) -> Slip | None:
        whole = put_in(put, slip)
        if not whole or not isinstance(whole.answer, Expr):
            return None
        wrong = (
            replace(line, left=whole.answer)
            if side == "left"
            else replace(line, right=whole.answer)
        )
        return replace(slip, answer=wrong.relation, note=self.becomes(wrong).note)

    def _with_right(self, slip: Slip) -> Slip | None:
        found = slip.calculation if slip.answer is None else slip.answer
        if not isinstance(found, Expr | Fraction | int):
            return None
        wrong = self.gives(raw_fraction(slip.calculation) or num(found))
        note = "; ".join(filter(None, (slip.note, wrong.note)))
        return replace(slip, answer=wrong.answer, calculation=None, note=note, rest=None)

    def _with_part(self, at: int, slip: Slip) -> Slip | None:
        if slip.calculation is None or slip.answer is not None:
            return None
        parts = addends(self.line.left)
        parts[at] = -slip.calculation if is_negated(parts[at]) else slip.calculation
        wrong = self.becomes(replace(self.line, left=total(parts)))
        return replace(slip, answer=wrong.answer, calculation=None, note=wrong.note, rest=None)


@dataclass(frozen=True)
class Signs(Task):
    """An inequality, or several joined by "or", that is about to be written down."""

    statement: Answer
    solved: bool = False
    """Whether it took working, which is then what is being tested."""
    curved: bool = False
    """Whether it comes from a quadratic."""

    def gives(self, wrong: Answer, variant: str = "") -> Slip:
        note = f"{show(self.statement)} is written as {show(wrong)}"
        return Slip(wrong, note=note, variant=variant)


@dataclass(frozen=True)
class Quadratic(Task):
    """A line that comes to ax² + bx + c = 0."""

    line: Line
    a: Fraction
    b: Fraction
    c: Fraction

    @cached_property
    def terms(self) -> list[Term]:
        sign = 1 if self.a > 0 else -1
        return polynomial(self.line.letter, sign * self.a, sign * self.b, sign * self.c)

    @cached_property
    def roots(self) -> list[Expr]:
        return quadratic_roots(self.a, self.b, self.c)

    @cached_property
    def rational(self) -> list[Fraction]:
        """The solutions, if it factorises."""
        return [found for root in self.roots if (found := exact(root)) is not None]

    @cached_property
    def factors(self) -> Factors:
        return factorised(self.terms)

    @property
    def is_in_brackets(self) -> bool:
        return not is_sum(self.line.left) and any(map(is_sum, factors(self.line.left)))

    @property
    def is_square(self) -> bool:
        """Whether it is written with a squared bracket, and no other letter."""
        parts = [
            p for side in (self.line.left, self.line.right) for p in addends(side) if variables(p)
        ]
        brackets = [factor for factor in factors(parts[0]) if variables(factor)]
        return len(parts) == 1 and len(brackets) == 2 and brackets[0] == brackets[1]

    @property
    def method(self) -> str:
        if self.rational:
            return f"{show(self.factors.expr)} = 0"
        return f"{show(written(self.terms))} = 0 has b² - 4ac = {show(num(self.discriminant))}"

    @property
    def discriminant(self) -> Fraction:
        return self.b**2 - 4 * self.a * self.c

    def gives(self, roots: Iterable[Expr | Fraction], how: str, variant: str = "") -> Slip:
        found = in_order(lowest_terms(x) if isinstance(x, Fraction) else x for x in roots)
        return Slip(Several(tuple(map(Quantity, found))), note=how, variant=variant)

    def parts(self) -> Iterator[Part]:
        is_given = self.is_square or (self.is_in_brackets and self.line.right == num(0))
        if self.rational and self.b and self.c and not is_given:
            step = Factorising(written(self.terms), tuple(self.terms), self.factors)
            yield Part(step, self._from_factors)

    def _from_factors(self, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Expr) or is_sum(slip.answer):
            return None
        return replace(slip, answer=replace(self.line, left=slip.answer, right=num(0)).relation)
