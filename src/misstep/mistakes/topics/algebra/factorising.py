"""Factorising, and the mistakes in taking out a common factor."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import isqrt
from operator import mul

from misstep.maths import Expr, Op, equivalent, show
from misstep.maths.shapes import bracket_count, is_expanded
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.topics.algebra._algebra import (
    algebraic_key,
    equated,
    expressions,
    refuses,
    zero_side,
)
from misstep.mistakes.topics.algebra._terms import (
    ONE,
    Term,
    Terms,
    collected,
    factor_pairs,
    factors,
    is_sum,
    product,
    row,
    terms_in,
    times,
)


@dataclass(frozen=True)
class Factorising(Task):
    expr: Expr
    outside: Term
    brackets: tuple[Terms, ...]

    def solve(self) -> Expr | str:
        return self.expr if self.problem.expr else self.problem.key

    def finish(self, slip: Slip) -> Slip | None:
        return equated(slip, self.problem)

    @property
    def terms(self) -> list[Term]:
        return collected(terms_in(self.expr))

    def gives(self, outside: Term, *brackets: Terms, variant: str = "") -> Iterator[Slip]:
        """A wrong factorisation, with what it really expands to."""
        wrong, key = product(outside, *brackets), self.problem.expr
        if len(brackets) == 2 and brackets[0] == brackets[1] and key and ")^2" in show(key):
            square = row(brackets[0]) ** 2
            wrong = square if outside == ONE else Op("·", (outside.expr(), square))
        if all(term.size for bracket in brackets for term in bracket):
            expanded = row(collected(reduce(times, brackets, [outside])))
            if not equivalent(wrong, self.expr):
                yield Slip(wrong, None, f"{show(wrong)} expands to {show(expanded)}", variant)


class OneBracket(Factorising):
    """A common factor is taken out."""


class TwoBrackets(Factorising):
    """A quadratic, as (ax + p)(cx + q)."""

    @property
    def numbers(self) -> tuple[Fraction, Fraction]:
        return self.brackets[0][1].size, self.brackets[1][1].size

    @property
    def is_difference(self) -> bool:
        return len(self.terms) == 2

    @property
    def is_monic(self) -> bool:
        return all(bracket[0].size == 1 for bracket in self.brackets)

    def having(self, p: Fraction | int, q: Fraction | int, variant: str = "") -> Iterator[Slip]:
        (a, b), (c, d) = self.brackets
        yield from self.gives(self.outside, [a, b.sized(p)], [c, d.sized(q)], variant=variant)

    def in_order(self, p: Fraction | int, q: Fraction | int, variant: str = "") -> Iterator[Slip]:
        """With the smaller number where the key has its smaller number."""
        small, large = sorted((Fraction(p), Fraction(q)), key=abs)
        is_rising = abs(self.numbers[0]) <= abs(self.numbers[1])
        yield from self.having(*((small, large) if is_rising else (large, small)), variant)


class Unfactorisable(Factorising):
    """The key says that it does not factorise."""


def factorised(problem: Problem, expr: Expr, result: Expr) -> Factorising | None:
    """The task of getting from `expr` to `result`, if that is one or two brackets."""
    parts = [terms_in(factor) for factor in factors(result)]
    outside = reduce(mul, (part[0] for part in parts if len(part) == 1), ONE)
    brackets = tuple(part for part in parts if len(part) > 1)
    if all(parts) and len(brackets) == 1 and outside != ONE:
        return OneBracket(problem, expr, outside, brackets)
    if all(parts) and list(map(len, brackets)) == [2, 2]:
        return TwoBrackets(problem, expr, outside, brackets)
    return None


@reader
def factorising(problem: Problem) -> Iterator[Factorising]:
    key = algebraic_key(problem) or zero_side(problem)
    if not (refuses(problem) and problem.says("factor")) and not (key and bracket_count(key)):
        return
    for expr in expressions(problem):
        if is_sum(expr) and is_expanded(expr) and terms_in(expr) and equivalent(expr, key or expr):
            if not key:
                yield Unfactorisable(problem, expr, ONE, ())
            elif task := factorised(problem, expr, key):
                yield task


@mistake(
    "Takes out a common factor that is not the highest",
    "The terms in your bracket still share a factor. Take out the highest common factor.",
    prior=0.6,
    variants={"letter": 0.9, "smaller": 0.7},
    example=("Factorise fully 12x + 20", "4(3x + 5)", "2(6x + 10)"),
)
def not_the_highest(task: Factorising) -> Iterator[Slip]:
    k = task.outside
    if not task.problem.says(r"full|complete|highest|greatest") or k.size < 0:
        return
    partial = [(Term.of(k.size), ""), (k.sized(1), "letter")]
    sizes = sorted({n for pair in factor_pairs(k.size) for n in pair} - {1, k.size})
    partial += [
        (k.sized(n), "smaller" * bool(k.letters)) for n in dict.fromkeys(sizes[:1] + sizes[-1:])
    ]
    if len(k.letters) > 1:
        partial += [(Term(k.size, k.letters[:1]), "letter")]
    for factor, variant in partial:
        if factor != ONE and (factor != k or isinstance(task, TwoBrackets)):
            answer = product(factor, [term / factor for term in task.terms])
            yield Slip(answer, None, f"Only {show(factor.expr())} is taken out", variant)


@mistake(
    "Divides only one term by the common factor",
    "Divide every term by the factor that you take out. Expand your answer to check it.",
    prior=0.5,
    variants={"last": 0.35, "letter": 0.6},
    example=("Factorise 6x + 15", "3(2x + 5)", "3(2x + 15)"),
)
def divides_one_term(task: OneBracket) -> Iterator[Slip]:
    k, (inside,) = task.outside, task.brackets
    yield from task.gives(k, [*inside[:-1], k * inside[-1]])
    yield from task.gives(k, [k * inside[0], *inside[1:]], variant="last")
    if k.letters and k.size != 1:
        yield from task.gives(k, times([k.sized(1)], inside), variant="letter")
        yield from task.gives(k, [*inside[:-1], k.sized(1) * inside[-1]], variant="letter")


@mistake(
    "Subtracts the common factor instead of dividing by it",
    "The factor multiplies the bracket, so divide each term by it to find what goes inside.",
    prior=0.25,
    variants={"last": 0.9},
    example=("Factorise 6x + 15", "3(2x + 5)", "3(3x + 12)"),
)
def subtracts_the_factor(task: OneBracket) -> Iterator[Slip]:
    k, (inside,) = task.outside, task.brackets
    less = [t.sized((abs(t.size) - 1) * k.size * (1 if t.size > 0 else -1)) for t in inside]
    if k.size > 1:
        yield from task.gives(k, less)
        yield from task.gives(k, [*inside[:-1], less[-1]], variant="last")


@mistake(
    "Takes out a factor that is not common to every term",
    "What you take out must divide every term exactly. Expand your answer to check it.",
    prior=0.3,
    variants={"letter": 0.8},
    example=("Factorise 6x + 15", "3(2x + 5)", "6(x + 9)"),
)
def not_a_common_factor(task: OneBracket) -> Iterator[Slip]:
    k, ((first, *rest),) = task.outside, task.brackets
    if first.size > 1:
        big, last = k.size * first.size, k.size * rest[-1].size
        left = last - big if last > 0 else last + big
        inside = [first.sized(1), *rest[:-1], rest[-1].sized(abs(left) * last / abs(last))]
        yield from task.gives(k.sized(big), inside)
    if first.letters and not k.letters:
        yield from task.gives(k * first.sized(1), [Term.of(first.size), *rest], variant="letter")


@mistake(
    "Leaves nothing in the bracket when a whole term is taken out",
    "A term divided by itself is 1, so a 1 stays in the bracket.",
    prior=0.45,
    example=("Factorise 10x + 5", "5(2x + 1)", "5(2x)"),
)
def loses_the_one(task: OneBracket) -> Iterator[Slip]:
    kept = [term for term in task.brackets[0] if abs(term) != ONE]
    if len(kept) < len(task.brackets[0]):
        wrong = Op("·", (task.outside.expr(), Op("()", (row(kept),))))
        yield Slip(wrong, note=f"{show(task.outside.expr())} divided by itself is taken as 0")


@mistake(
    "Gets a sign wrong inside the bracket when factorising",
    "Expand your answer and compare each sign with the expression that you started from.",
    prior=0.25,
    variants={"negative": 2.8},
    example=("Factorise -6x - 15", "-3(2x + 5)", "-3(2x - 5)"),
)
def sign_inside(task: OneBracket) -> Iterator[Slip]:
    k, ((first, *rest),) = task.outside, task.brackets
    if min(k.size, rest[-1].size) < 0:
        variant = "negative" * (k.size < 0)
        yield from task.gives(k, [first, *(-term for term in rest)], variant=variant)


@mistake(
    "Uses two brackets of square roots where they do not apply",
    "Only a square minus a square splits like this. Expand the brackets to check.",
    prior=0.55,
    variants={"same": 0.9, "plus first": 0.7},
    example=("Factorise x^2 + 25x", "x(x + 25)", "(x - 5)(x + 5)"),
)
def false_difference(task: Factorising) -> Iterator[Slip]:
    if isinstance(task, TwoBrackets) or len(terms := task.terms) != 2 or terms[0].degree != 2:
        return
    a, b = (isqrt(int(abs(term.size))) for term in terms)
    if len(terms[0].letters) == 1 and a * a == terms[0].size:
        x = Term.of(a, {terms[0].letters[0][0]: 1})
        n = Term.of(b if b * b == abs(terms[1].size) else abs(terms[1].size))
        if x.size == 1 or n.size == b:
            yield from task.gives(ONE, [x, -n], [x, n])
            yield from task.gives(ONE, [x, n], [x, -n], variant="plus first")
            same = n if terms[1].size > 0 else -n
            yield from task.gives(ONE, [x, same], [x, same], variant="same")


@mistake(
    "Does not see that an expression can be factorised",
    "This one does factorise. Look for a common factor, then try two brackets.",
    prior=0.9,
    variants={"uninvited": 0.15},
    example=("Factorise, if possible: x^2 - 36", "(x + 6)(x - 6)", "Does not factorise"),
)
def sees_no_factors(task: Factorising) -> Iterator[Slip]:
    if task.brackets and task.problem.says("factoris"):
        variant = "uninvited" * (not task.problem.says("if possible"))
        yield Slip("Does not factorise", None, f"{show(task.expr)} is left as it is", variant)
