"""Factorising into one bracket or two."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import isqrt
from operator import mul

from misstep.maths import Expr, Op, equivalent, show
from misstep.maths.shapes import bracket_count, is_expanded
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.topics._algebra import algebraic_key, expressions, refuses
from misstep.mistakes.topics._terms import (
    ONE,
    Term,
    Terms,
    collected,
    common_factor,
    factor_pairs,
    factors,
    is_sum,
    product,
    row,
    terms_in,
    times,
    total,
)


@dataclass(frozen=True)
class Factorising(Task):
    expr: Expr
    outside: Term
    brackets: tuple[Terms, ...]

    def solve(self) -> Expr | str:
        return self.expr if self.brackets else self.problem.key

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
    key = algebraic_key(problem)
    if not (refuses(problem) and problem.says("factor")) and not (key and bracket_count(key)):
        return
    for expr in expressions(problem):
        if is_sum(expr) and is_expanded(expr) and len(terms_in(expr)) > 1:
            task = factorised(problem, expr, key) if key else Unfactorisable(problem, expr, ONE, ())
            yield from [task] if task else ()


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
    variants={"same": 0.9},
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
            same = n if terms[1].size > 0 else -n
            yield from task.gives(ONE, [x, same], [x, same], variant="same")


@mistake(
    "Puts the wrong signs in the brackets when factorising a quadratic",
    "The two numbers must multiply to the last term and add to the middle one, signs included.",
    prior=0.45,
    variants={"swapped": 1.7, "negative": 1.3, "positive": 0.35, "difference": 1.8, "square": 0.7},
    example=("Factorise x^2 + 2x - 15", "(x + 5)(x - 3)", "(x - 5)(x + 3)"),
)
def wrong_signs(task: TwoBrackets) -> Iterator[Slip]:
    p, q = task.numbers
    if task.is_difference:
        yield from task.having(-abs(p), -abs(q), "difference")
        yield from task.having(abs(p), abs(q))
        a, n = task.brackets[0]
        if task.outside == ONE:
            square = row([a, -abs(n)]) ** 2
            yield Slip(
                square, None, f"{show(square)} has a middle term when it is expanded", "square"
            )
        return
    usual = "positive" * (min(p, q) > 0)
    yield from task.having(-p, -q, "swapped" if p * q < 0 else usual or "negative")
    yield from task.having(p, -q, usual)
    yield from task.having(-p, q, usual)


@mistake(
    "Chooses numbers with the right product but the wrong sum",
    "Your numbers multiply to the last term, but they must also give the middle term.",
    prior=0.5,
    variants={"other": 0.55, "signs": 0.9, "difference": 0.3},
    example=("Factorise x^2 + 8x + 12", "(x + 2)(x + 6)", "(x + 3)(x + 4)"),
)
def product_only(task: TwoBrackets) -> Iterator[Slip]:
    p, q = sorted(task.numbers, key=abs)
    pairs = [pair for pair in factor_pairs(p * q) if pair != (abs(p), abs(q))]
    pairs.sort(key=lambda pair: abs(pair[1] - abs(q)))
    for at, (small, large) in enumerate(pairs[:3]):
        variant = "difference" if task.is_difference else "other" * bool(at)
        r, s = small * p / abs(p), large * q / abs(q)
        yield from task.in_order(r, s, variant)
        if small == 1 and not variant:
            yield from task.having(s, r, "other")
        for r, s in (small, large), (small, -large), (-small, large), (-small, -large):
            if r + s == p + q and task.is_monic:
                yield from task.in_order(r, s, "signs")


@mistake(
    "Mixes up which term is the sum and which is the product",
    "The two numbers multiply to give the last term and add to give the number in the middle.",
    prior=0.5,
    variants={"sum only": 0.35, "copied": 0.5},
    example=("Factorise x^2 + 10x + 9", "(x + 1)(x + 9)", "(x + 10)(x + 9)"),
)
def sum_and_product(task: TwoBrackets) -> Iterator[Slip]:
    p, q = task.numbers
    if not task.is_monic or task.is_difference:
        return
    for small, large in factor_pairs(p + q):
        for r, s in (small, large), (small, -large), (-small, large), (-small, -large):
            if r * s == p + q and r + s == p * q:
                yield from task.in_order(r, s)
    yield from task.having(p + q, p * q, "copied")
    if p * q > 0:
        step = 1 if abs(p) < abs(q) else -1
        yield from task.in_order(p + step * p / abs(p), q - step * p / abs(p), "sum only")


@mistake(
    "Does not allow for the number in front of the squared term",
    "Each number is multiplied by the first term of the other bracket. Expand to check the middle.",
    prior=0.55,
    variants={"both": 0.55, "ignored": 0.5, "unsplit": 0.8},
    example=("Factorise 2x^2 + 7x + 3", "(2x + 1)(x + 3)", "(2x + 3)(x + 1)"),
)
def leading_coefficient(task: TwoBrackets) -> Iterator[Slip]:
    (a, b), (c, d) = task.brackets
    if task.is_monic or not (a.letters and c.letters):
        return
    k, lead = task.outside, a.size * c.size
    yield from task.having(d.size, b.size)
    yield from task.gives(k, [a.sized(lead), b], [c.sized(lead), d], variant="both")
    yield from task.gives(k, [a.sized(1), b], [c.sized(1), d], variant="ignored")
    if 1 in (a.size, c.size):
        pair = [a.sized(1), b.sized(b.size * c.size)], [c.sized(1), d.sized(d.size * a.size)]
        yield from task.gives(k, *pair, variant="ignored")
    else:
        yield from task.gives(k, [a.sized(lead), b], [c.sized(1), d], variant="unsplit")


@mistake(
    "Halves a square, or leaves it, instead of taking its square root",
    "Each bracket needs the square root of the number, not the number itself or half of it.",
    prior=0.35,
    variants={"left": 0.8},
    example=("Factorise x^2 - 36", "(x + 6)(x - 6)", "(x + 18)(x - 18)"),
)
def no_square_root(task: TwoBrackets) -> Iterator[Slip]:
    p, q = task.numbers
    if abs(p) == abs(q):
        if p % 2 == 0:
            yield from task.having(p * abs(p) / 2, q * abs(q) / 2)
        yield from task.having(p * abs(p), q * abs(q), "left")


@mistake(
    "Uses a single bracket for a quadratic with no common factor",
    "The letter is not in every term, so it cannot be taken out. Try two brackets.",
    prior=0.5,
    variants={"root": 0.8, "partly": 0.4},
    example=("Factorise x^2 - 36", "(x + 6)(x - 6)", "x(x - 36)"),
)
def single_bracket(task: Factorising) -> Iterator[Slip]:
    first, *rest = task.terms
    if isinstance(task, OneBracket) or first.degree != 2 or len(first.letters) != 1:
        return
    x = Term.of(1, {first.letters[0][0]: 1})
    if len(rest) == 1:
        yield from task.gives(x.sized(first.size), [x, *rest])
        if task.brackets:
            a, n = task.brackets[0]
            yield from task.gives(a, [a, -abs(n)], variant="root")
    elif len(rest) == 2 and (k := common_factor([first, rest[0]])).letters:
        wrong = total([product(k, [first / k, rest[0] / k]), rest[1].expr()])
        yield Slip(wrong, note="Only the first two terms are factorised", variant="partly")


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


@mistake(
    "Accepts brackets without checking both the sum and the product",
    "Expand the brackets. No pair of whole numbers gives both the middle and the last term.",
    prior=0.5,
    example=("Factorise, if possible: x^2 + 5x + 8", "Does not factorise", "(x + 2)(x + 4)"),
)
def forces_brackets(task: Unfactorisable) -> Iterator[Slip]:
    match task.terms:
        case [Term(size, ((name, _),)), middle, Term(last, ())] if size == 1:
            x = Term.of(1, {name: 1})
            pairs = [
                (r * sign, s * sign * last / abs(last))
                for r, s in factor_pairs(last)
                for sign in (1, -1)
            ]
            for r, s in sorted(pairs, key=lambda pair: abs(sum(pair) - middle.size))[:3]:
                yield from task.gives(ONE, [x, Term.of(r)], [x, Term.of(s)])
