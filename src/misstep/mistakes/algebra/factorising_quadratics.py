"""Factorising into two brackets."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from misstep.mistakes import Slip, mistake
from misstep.tasks.rewrite import Factorising
from misstep.tasks.term_factors import factor_pairs
from misstep.tasks.terms import Term, descending, product, total, usual_order


def _ends(step: Factorising) -> tuple[Term, Term, Term, Term] | None:
    """The a, p, b and q of (a + p)(b + q)."""
    match step.right.brackets:
        case ((a, p), (b, q)):
            return a, p, b, q
    return None


def _with(step: Factorising, p: Fraction | int, q: Fraction | int, variant: str = "") -> Slip:
    """The right brackets, ending in other numbers."""
    (a, one), (b, other) = step.right.brackets
    rows = ([a, one.sized(p)], [b, other.sized(q)])
    if step.right.brackets[0] == step.right.brackets[1]:
        return step.gives(product(step.right.outside, *rows), variant)
    return step.gives(step.pair(*rows), variant)


def _sign(term: Term) -> int:
    return 1 if term.size > 0 else -1


@mistake(
    "Puts the wrong signs in the brackets when factorising",
    "Expand your brackets to check the sign of every term.",
    id="factorising_quadratics.wrong_signs",
    prior=0.62,
    variants={"minus": 0.9, "plus": 0.7, "positive": 0.35, "squares": 1.3, "one": 0.55},
    example=("Factorise x^2 + 2x - 15", "(x + 3)(x - 5)"),
)
def wrong_signs(step: Factorising) -> Iterator[Slip]:
    if not (ends := _ends(step)):
        *rest, last = step.right.brackets or [()]
        for first in rest[:1]:
            flipped = [[row[0], -row[1], *row[2:]] for row in (first, last)]
            yield step.gives(product(step.right.outside, flipped[0], *rest[1:], flipped[1]))
            yield step.gives(product(step.right.outside, *rest, flipped[1]), "minus")
            yield step.gives(product(step.right.outside, flipped[0], *rest[1:], last), "plus")
        return
    p, q = ends[1].size, ends[3].size
    if p * q < 0:
        yield _with(step, -p, -q)
        yield _with(step, -abs(p), -abs(q), "squares" if p == -q else "minus")
        yield _with(step, abs(p), abs(q), "plus")
    else:
        yield _with(step, -p, -q, "positive" * (p > 0))
        yield _with(step, p, -q, "positive" if p > 0 and p != q else "one")
        if p != q:
            yield _with(step, -p, q, "positive" if p > 0 else "one")


@mistake(
    "Chooses numbers with the right product but the wrong sum",
    "The two numbers multiply to the last term, and they must also give the middle term.",
    id="factorising_quadratics.product_only",
    prior=0.47,
    variants={"further": 0.7, "squares": 0.4},
    example=("Factorise x^2 + 8x + 12", "(x + 3)(x + 4)"),
)
def product_only(step: Factorising) -> Iterator[Slip]:
    if ends := _ends(step):
        p, q = ends[1], ends[3]
        own = tuple(sorted((abs(p.size.numerator), abs(q.size.numerator))))
        others = [pair for pair in factor_pairs(p.size * q.size)[::-1] if pair != own]
        for at, pair in enumerate(others[: 1 if own[0] == own[1] else 3]):
            one, other = pair if abs(p.size) <= abs(q.size) else pair[::-1]
            variant = "squares" if own[0] == own[1] else "further" * (at > 1)
            yield _with(step, _sign(p) * one, _sign(q) * other, variant)


@mistake(
    "Mixes up which term is the sum and which is the product",
    "The two numbers multiply to give the last term, and add to give the middle one.",
    id="factorising_quadratics.sum_and_product",
    prior=0.5,
    variants={"sum only": 0.55, "sign": 1.4},
    example=("Factorise x^2 + 6x + 5", "(x + 2)(x + 3)"),
)
def sum_and_product(step: Factorising) -> Iterator[Slip]:
    if (ends := _ends(step)) and ends[0] == ends[2] and ends[0].size == 1:
        p, q = ends[1].size, ends[3].size
        if not (b := p + q):
            return
        for m, _ in factor_pairs(b):
            for one, other in (m, b / m), (-m, -b / m):
                if one + other == p * q:
                    yield _with(step, one, other)
        for m, n in factor_pairs(p * q):
            for pair in (n, m), (n, -m), (-n, m), (-n, -m):
                if sum(pair) == b and prod(pair) == -p * q:
                    yield _with(step, *pair, "sign")
        if p * q > 0 and (near := b // 2 - (p == q)) not in (0, b, p, q):
            yield _with(step, near, b - near, "sum only")


@mistake(
    "Does not allow for the number in front of the squared term",
    "The number in front of each letter multiplies a term of the other bracket. Expand to check.",
    id="factorising_quadratics.leading_coefficient",
    prior=0.68,
    variants={"both": 0.6, "split": 0.6, "unrooted": 0.8},
    example=("Factorise 2x^2 + 7x + 3", "(2x + 3)(x + 1)"),
)
def leading_coefficient(step: Factorising) -> Iterator[Slip]:
    if (ends := _ends(step)) and ends[0].letters and (lead := ends[0].size * ends[2].size) > 1:
        a, p, b, q = ends
        yield _with(step, q.size, p.size)
        rows = ([a.sized(lead), p], [b.sized(lead), q])
        wrong = product(step.right.outside, *rows) if p == q else step.pair(*rows)
        yield step.gives(wrong, "unrooted" if a == b else "both")
        if a != b:
            split = p.sized(p.size * b.size), q.sized(q.size * a.size)
            yield step.gives(step.pair([a, split[0]], [b, split[1]]), "split")


@mistake(
    "Uses a single bracket for a quadratic with no common factor",
    "The letter is not a factor of the last term, so it cannot go outside a bracket.",
    id="factorising_quadratics.single_bracket",
    prior=0.6,
    variants={"root": 0.9, "partly": 0.4},
    example=("Factorise x^2 - 36", "x(x - 36)"),
)
def single_bracket(step: Factorising) -> Iterator[Slip]:
    first, *middle, last = descending(step.terms)
    if len(first.letters) == 1 and first.degree == 2 and not last.letters:
        x = first.sized(1) ** Fraction(1, 2)
        if len(middle) == 1:
            inside = usual_order([first / x, middle[0] / x])
            yield step.gives(total([product(x, inside), last.expr()]), "partly")
        elif not middle and abs(step.right.outside.size) == 1:
            rows = (first / x, [x, last]) if first.size > 0 else (x, [last, first / x])
            yield step.gives(product(*rows))
            if ends := _ends(step):
                yield step.gives(product(ends[0], [ends[0], -abs(ends[1])]), "root")


@mistake(
    "Accepts brackets without checking both the sum and the product",
    "No pair of whole numbers has both the right product and the right sum here.",
    id="factorising_quadratics.forces_brackets",
    prior=0.55,
    example=("Factorise, if possible: x^2 + 5x + 8", "(x + 2)(x + 4)"),
)
def forces_brackets(step: Factorising) -> Iterator[Slip]:
    match step.right.brackets:
        case ((Term(a, ((x, 2),)), Term(b, ((_, 1),)), Term(c, ())),):
            for _, n in factor_pairs(c)[::-1][:3]:
                q = n if b > 0 else -n
                rows = [Term.of(a, {x: 1}), Term(c / q)], [Term.of(1, {x: 1}), Term.of(q)]
                yield step.gives(step.pair(*rows))
