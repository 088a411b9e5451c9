"""Write an expression in another form: collected, expanded, factorised or as a square."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial, reduce
from itertools import islice
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Quantity,
    Relation,
    Var,
    Words,
    beside,
    equivalent,
    fraction,
    num,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.tasks.task import OnExpression, Part, Slip, Task, Verdict, Worked
from misstep.tasks.term_factors import Factors, cancelled, factorised, quotient, single_fraction
from misstep.tasks.term_steps import (
    FINAL,
    UNFINISHED,
    Bracket,
    Brackets,
    Cancelling,
    Multiplying,
    Put,
    Raising,
    TermStep,
    TwoFractions,
    put_in,
    steps_in,
)
from misstep.tasks.terms import (
    ONE,
    Term,
    Terms,
    addends,
    coefficients,
    collected,
    descending,
    factors,
    has_decimals,
    has_like_terms,
    is_sum,
    length,
    letter_fractions,
    polynomial,
    product,
    spread,
    term_of,
    terms_of,
    total,
    usual_order,
    written,
)

MAX_STEPS = 8

Form: TypeAlias = Literal[
    "simplified",
    "expanded",
    "factorised",
    "fully_factorised",
    "common_factor",
    "completed_square",
    "single_fraction",
    "any",
]

_CANNOT = re.compile(
    r"(?:not|n't) (?:be )?(?:\w+ )?(?:simplif|factor)|^prime|already|^not possible", re.IGNORECASE
)


@dataclass(frozen=True)
class Factorising(TermStep):
    """Terms to put into brackets. Its mistakes yield the answer, which is left as it stands."""

    terms: tuple[Term, ...]
    right: Factors

    def pair(self, first: Terms, second: Terms) -> Expr:
        """Two brackets after the common factor, both written out even if they are the same."""
        outside = self.right.outside
        front = [] if abs(outside) == ONE else [abs(outside).expr()]
        whole = reduce(beside, [*front, written(first), written(second)])
        return -whole if outside.size < 0 else whole


@dataclass(frozen=True)
class Completing(TermStep):
    """ax² + bx + c, to be written with a square."""

    letter: str
    a: Fraction
    b: Fraction
    c: Fraction

    def square(self, outside: Fraction, shift: Fraction, rest: Fraction) -> Expr:
        inside = polynomial(self.letter, 1, shift)
        after = [Term(rest).expr(self.decimals)] if rest else []
        return total([product(Term(outside), inside, inside), *after])

    def solve(self) -> Expr:
        shift = self.b / self.a / 2
        return self.square(self.a, shift, self.c - self.a * shift**2)


@dataclass(frozen=True)
class Rewrite(OnExpression, kind="rewrite"):
    """Write `expr`, which has letters, in a `form`. `simplified` is multiplied out, collected and
    cancelled, while `expanded` need not be collected. With `any`, every equivalent expression is
    right. `if_possible` says that the question allows that nothing can be done."""

    form: Form = "simplified"
    if_possible: bool = False

    @cached_property
    def factorising(self) -> bool:
        """Where any form will do, that is all that can be done to a tidy polynomial."""
        if self.form == "any" and is_sum(self.expr) and _is_simple(self.expr):
            found = factorised(terms_of(self.expr))
            return abs(found.outside) != ONE or len(found.brackets) > 1
        return "factor" in self.form

    @cached_property
    def _factors(self) -> Factors:
        found = factorised(spread(self.expr))
        if self.form == "common_factor" and found.brackets:
            return Factors(found.outside, (tuple(Factors(ONE, found.brackets).terms),))
        return found

    @cached_property
    def result(self) -> Expr:
        """In the form, even where that is no change. Raises MathsError if it has none."""
        if self.factorising:
            return self._factors.expr
        if self.form == "completed_square":
            return self._completing.solve()
        if self.form == "single_fraction" or self._is_fraction:
            return single_fraction(self.expr)
        terms = collected(spread(self.expr))
        terms = descending(terms)
        terms = usual_order(terms) if len(terms) == 2 and terms_of(self.expr)[0].size > 0 else terms
        stacked = any(n < 0 for term in terms for _, n in term.letters)
        return written(terms, has_decimals(self.expr), stacked or self._has_bar)

    @property
    def _has_bar(self) -> bool:
        nodes = (node for _, node in walk(self.expr) if isinstance(node, Op))
        return any(node.op in "/÷" and variables(node) for node in nodes)

    @cached_property
    def _is_fraction(self) -> bool:
        if not terms_of(self.expr):
            return True
        parts = addends(unbracketed(self.expr))
        return len(parts) > 1 and all(map(letter_fractions, parts))

    @cached_property
    def _completing(self) -> Completing:
        letter = min(variables(self.expr), default="")
        sizes = coefficients(terms_of(self.expr), letter, 2)
        if not sizes or not sizes[0]:
            raise MathsError("Only a quadratic in one letter has a square to complete.")
        return Completing(self.expr, letter, *sizes)

    @cached_property
    def is_stuck(self) -> bool:
        """Whether nothing can be done to it. Raises MathsError if that is not known."""
        if not self.factorising:
            return self.form == "simplified" and _is_simple(self.expr)
        found = self._factors
        is_whole = abs(found.outside) == ONE and len(found.brackets) == 1
        if is_whole and not found.is_complete:
            raise MathsError("It may have factors that were not looked for.")
        return is_whole

    @property
    def stuck(self) -> Words:
        if self.if_possible:
            return Words("Does not factorise" if self.factorising else "Does not simplify")
        return Words("Cannot be factorised" if self.factorising else "Cannot be simplified")

    def solve(self) -> Worked:
        if self.is_stuck and (self.if_possible or self.factorising):
            return Worked(self.stuck, note=f"Nothing more can be done to {show(self.expr)}")
        lines = [self.expr, self.result]
        if not self.factorising and not letter_fractions(self.expr):
            lines.insert(1, written(terms_of(self.expr), has_decimals(self.expr)))
        return Worked(self.result, note=" = ".join(dict.fromkeys(map(show, lines))))

    def check(self, option: Answer) -> Verdict | None:
        match option:
            case Words(text) if _CANNOT.search(text) and self.solution:
                if self.is_stuck:
                    return Verdict("right", "nothing can be done to it")
                return Verdict("wrong", f"it can be written as {show(self.result)}")
            case Quantity(expr, "") | Relation((Var(), expr), ("=" | "≡",)):
                if equivalent(expr, self.expr):
                    fault = self._unfinished(unbracketed(expr)) if self.solution else ""
                    return Verdict("wrong", fault) if fault else Verdict("right", "equivalent")
                if (
                    self.solution
                    and self.solution.answer == self.stuck
                    and variables(expr) <= variables(self.expr)
                ):
                    return Verdict("wrong", f"it is not equal to {show(self.expr)}")
        return None

    def _unfinished(self, option: Expr) -> str:
        """Why an equivalent expression is plainly not in the form, if it is not."""
        if self.form == "any" or self.is_stuck:
            return ""
        if self.factorising:
            if is_sum(option):
                return "it is not a product"
            rows = [terms for factor in factors(option) if len(terms := terms_of(factor)) > 1]
            is_full = all(
                abs(found.outside) == ONE
                and (len(found.brackets) == 1 or self.form == "common_factor")
                for found in map(factorised, rows)
            )
            return "" if is_full or self.form == "factorised" else "it factorises further"
        if self.form == "completed_square":
            has_square = any(
                isinstance(n, Op) and n.op == "^" and is_sum(n.args[0]) for _, n in walk(option)
            )
            return "" if has_square or not self._completing.b else "no square has been completed"
        if self.form == "expanded":
            has_brackets = any(is_sum(f) for part in addends(option) for f in factors(part))
            return "it still has brackets" if has_brackets else ""
        is_short = length(option) <= length(self.result)
        if (is_short and all(map(_is_lowest, letter_fractions(option)))) or _is_simple(option):
            return ""
        is_product = not is_sum(option) and sum(map(is_sum, factors(option))) > 0
        return "" if is_product and option != self.expr else "it can be simplified further"

    def parts(self) -> Iterator[Part]:
        if self.factorising:
            terms = tuple(collected(spread(self.expr)))
            if len(terms) > 1:
                yield Part(Factorising(self.expr, terms, _as_written(self._factors, terms)))
        elif self.form == "completed_square":
            yield Part(self._completing)
        else:
            for step, put in islice(steps_in(self.expr), MAX_STEPS):
                yield Part(step, partial(self._continued, step, put))

    def _continued(self, step: TermStep, put: Put, slip: Slip) -> Slip | None:
        whole = put_in(put, slip)
        if not whole or not isinstance(wrong := whole.answer, Expr):
            return None
        if isinstance(wrong, Op) and wrong.op == "/" and isinstance(step, Bracket | Brackets):
            wrong = fraction(*(t.expr() if (t := term_of(side)) else side for side in wrong.args))
        rest = Rewrite(wrong, "single_fraction" if isinstance(step, TwoFractions) else "simplified")
        if rest.result == self.result:
            return whole if slip.variant == UNFINISHED and step.expr == self.expr else None
        # A fraction is left as it comes out, which shows how it arose.
        is_fraction = isinstance(step, Cancelling) or (
            isinstance(step, TwoFractions) and (step.op in "+-" or num(1) in (step.b, step.d))
        )
        is_final = (
            (is_fraction or slip.variant == FINAL) and step.expr == self.expr and not is_sum(wrong)
        )
        if self.form == "expanded" and isinstance(step, Bracket | Brackets):
            is_final = all(map(term_of, addends(wrong)))
        answer = (
            wrong if is_final or (letter_fractions(wrong) and _is_simple(wrong)) else rest.result
        )
        lines = [*dict.fromkeys((slip.answer, wrong, answer))][1:]
        shown = " = ".join(show(line) for line in lines if isinstance(line, Expr))
        note = f"{slip.note}, giving {shown}" if lines else slip.note
        return replace(slip, answer=answer, note=note, rest=rest)

    def after(self, slip: Slip) -> Task | None:
        """A second mistake is made only where there is still something to multiply."""
        if not isinstance(slip.rest, Rewrite) or _is_simple(slip.rest.expr):
            return None
        steps = steps_in(slip.rest.expr)
        if not any(isinstance(s, Bracket | Brackets | Raising | Multiplying) for s, _ in steps):
            return None
        # Whoever has made a start does not then say that nothing can be done.
        return replace(slip.rest, form="any") if slip.rest.form == "simplified" else slip.rest

    @property
    def context(self) -> str:
        return f"{self.kind}.{'factorised' if self.factorising else self.form}"


def _as_written(found: Factors, terms: Terms) -> Factors:
    """25 - y² is (5 - y)(5 + y), with no minus sign in front."""
    match found.brackets:
        case ((a, p), (b, q)) if found.outside.size < 0 < terms[0].size and (p * q).size < 0:
            rows = [(end, x) if end.size > 0 else (-end, -x) for x, end in ((a, p), (b, q))]
            return Factors(-found.outside, tuple(rows))
    return found


def _is_simple(expr: Expr) -> bool:
    """Whether it has no like terms, no brackets to open and nothing to cancel."""
    parts = addends(unbracketed(expr))
    terms = [term for part in parts if (term := term_of(part))]
    if len(terms) == len(parts):
        shortest = (max(length(t.expr()), length(t.expr(stacked=True))) for t in terms)
        is_short = all(length(part) <= most for part, most in zip(parts, shortest, strict=True))
        has_signs = any(isinstance(n, Op) and n.op in ("*", "÷") for _, n in walk(expr))
        return (
            is_short
            and not has_like_terms(terms)
            and not has_signs
            and all(map(_is_lowest, letter_fractions(expr)))
        )
    bars = letter_fractions(expr)
    if len(parts) > 1 or len(bars) != 1 or factors(expr)[-1] != bars[0]:
        return False
    is_collected = not any(
        has_like_terms([t for p in addends(unbracketed(side)) if (t := term_of(p))])
        for side in bars[0].args
    )
    return is_collected and _is_lowest(bars[0])


def _is_lowest(bar: Op) -> bool:
    top, bottom = quotient(bar.args[1])
    if bottom != [ONE]:
        return False
    was, now = factorised(top), cancelled(bar)[1]
    return (abs(was.outside), was.brackets) == (now.outside, now.brackets)
