"""The steps on the way to a factorisation: a common factor, the two numbers, the other bracket."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Op, show, unbracketed, variables
from misstep.maths.shapes import is_expanded
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.topics.algebra._algebra import algebraic_key, expressions, filled, key_values
from misstep.mistakes.topics.algebra._terms import (
    Term,
    Terms,
    coefficients,
    collected,
    common_factor,
    factor_pairs,
    polynomial,
    row,
    term_of,
    terms_in,
)


@dataclass(frozen=True)
class CommonFactor(Checked):
    terms: Terms

    def unless_shared(self, term: Term, how: str, variant: str = "") -> Iterator[Slip]:
        """Any common factor is right, unless it is the highest that is wanted."""
        left = common_factor(self.terms) / term
        divides = left.size.denominator == 1 and min(left.powers.values(), default=0) >= 0
        if not divides or self.problem.says("highest|greatest|hcf|gcf"):
            yield Slip(term.expr(), None, how, variant)


@dataclass(frozen=True)
class TwoNumbers(Checked):
    """The key is about the numbers whose sum is `b` and whose product is `c`."""

    letter: str
    b: Fraction
    c: Fraction


@dataclass(frozen=True)
class OtherBracket(TwoNumbers):
    """The key is the bracket x + `p`."""

    p: Fraction


@reader
def step_of_factorising(problem: Problem) -> Iterator[Task]:
    if not problem.says(r"factor|hcf|gcf|≡ \(") or problem.says(NEGATED):
        return
    key = unbracketed(problem.expr) if problem.expr else None
    sums = [e for e in expressions(problem) if is_expanded(e) and terms_in(e)]
    terms = [term for expr in sums for term in collected(terms_in(expr))]
    if key and (term := term_of(key)) and len(terms) > 1 and problem.says(r"factor\b|hcf|gcf"):
        task = CommonFactor(problem, terms)
        if term == common_factor(terms) or (term.size and not any(task.unless_shared(term, ""))):
            yield task
            return
    for expr in sums[:1]:
        letter = min(variables(expr))
        a, b, c = coefficients(expr, letter, 2) or [Fraction(0)] * 3
        values = key_values(problem)
        if a != 1 or not c:
            return
        if key and (sizes := coefficients(key, letter, 1)) and sizes[0] == 1:
            if sizes[1] * (b - sizes[1]) == c:
                yield OtherBracket(problem, letter, b, c, sizes[1])
        elif not algebraic_key(problem):
            is_pair = len(values) == 2 and (sum(values), values[0] * values[1]) == (b, c)
            if is_pair or values in ([b], [c], [b, c], [c, b]):
                yield TwoNumbers(problem, letter, b, c)


@mistake(
    "Gives a factor of only one of the terms, or not all of the common factor",
    "Find what divides every term: the numbers first, then the lowest power of each letter.",
    prior=0.55,
    variants={"part": 0.9, "highest powers": 1.1},
    example=("Which is a factor of 10x + 15?", "5", "10"),
)
def not_common(task: CommonFactor) -> Iterator[Slip]:
    k, terms = common_factor(task.terms), task.terms[:3]
    for term in terms:
        for part in Term.of(abs(term.size)), term.sized(1):
            if part != Term.of(1):
                yield from task.unless_shared(part, f"Only {show(term.expr())} is looked at")
    highest = {x: max(t.powers.get(x, 0) for t in terms) for term in terms for x in term.powers}
    yield from task.unless_shared(
        Term.of(k.size, highest), "The highest powers are used", "highest powers"
    )
    for small, large in factor_pairs(k.size)[1:2]:
        yield from task.unless_shared(k.sized(large), f"A factor of {small} is missed", "part")
    if k.letters and k.size > 1:
        for part in Term.of(k.size), k.sized(1):
            yield from task.unless_shared(part, "Part of the common factor is missed", "part")


@mistake(
    "Confuses the sum and the product of the numbers that factorise a quadratic",
    "The two numbers multiply to give the last term and add to give the number in the middle.",
    prior=0.65,
    variants={"pair": 0.8, "letter": 0.8},
    example=(
        "To factorise x^2 + 7x + 10, what must the two numbers do?",
        "Add to 7, multiply to 10",
        "Add to 10, multiply to 7",
    ),
)
def sum_or_product(task: TwoNumbers) -> Iterator[Slip]:
    problem, values = task.problem, key_values(task.problem)
    if isinstance(task, OtherBracket):
        return
    if len(values) == 1:
        other = task.b + task.c - values[0]
        for wrong in other, -other, -values[0]:
            yield Slip(wrong, None, f"{wrong} is read from the expression")
    elif sorted(values) == sorted((task.b, task.c)) and re.search("(?i)add|sum", problem.key):
        for numbers, how in (values[::-1], "They are swapped"), (values, "The letter is included"):
            first, second = (
                Term.of(n, {task.letter: at == values.index(task.b)}).expr()
                for at, n in enumerate(numbers)
            )
            yield Slip(problem.style.fill(first, second), None, how, "letter")
        yield Slip(filled(problem, *values[::-1]), None, "The sum and the product are swapped")
    else:
        p, q = values
        for small, large in factor_pairs(task.c)[-3:]:
            pair = (small, large) if abs(p) <= abs(q) else (large, small)
            if abs(p) not in pair:
                wrong_pair = filled(problem, pair[0] * p / abs(p), pair[1] * q / abs(q))
                yield Slip(wrong_pair, None, "Only the product is checked", "pair")
        if min(p, q) < 0:
            yield Slip(filled(problem, -p, -q), None, "The signs are swapped")


@mistake(
    "Finds the other bracket of a quadratic by subtracting, or with the wrong sign",
    "The numbers in the two brackets multiply to give the last term. Expand to check.",
    prior=0.55,
    variants={"added": 0.5, "sign": 1.4},
    example=("x^2 + 7x + 10 has the factor (x + 2). What is the other?", "(x + 5)", "(x + 8)"),
)
def wrong_partner(task: OtherBracket) -> Iterator[Slip]:
    p, q = task.p, task.b - task.p
    for number, how, variant in (
        (-p, "The sign is wrong", "sign"),
        (task.c - q, f"{q} is subtracted from {task.c}", ""),
        (task.c + q, f"{q} is added to {task.c}", "added"),
        (-q, "The other bracket's sign is wrong", "added"),
    ):
        if number not in (0, p, q):
            inside = row(polynomial(task.letter, 1, number))
            is_closed = task.problem.expr != unbracketed(task.problem.expr or inside)
            yield Slip(Op("()", (inside,)) if is_closed else inside, None, how, variant)
