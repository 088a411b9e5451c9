"""Mistakes in factorising a quadratic into two brackets."""

from collections.abc import Iterator

from misstep.maths import show
from misstep.mistakes import Slip, mistake
from misstep.mistakes.topics.algebra._terms import (
    ONE,
    Term,
    common_factor,
    factor_pairs,
    product,
    row,
    total,
)
from misstep.mistakes.topics.algebra.factorising import (
    Factorising,
    OneBracket,
    TwoBrackets,
    Unfactorisable,
)


@mistake(
    "Puts the wrong signs in the brackets when factorising a quadratic",
    "The two numbers must multiply to the last term and add to the middle one, signs included.",
    prior=0.45,
    variants={"swapped": 1.7, "negative": 1.3, "positive": 0.2, "difference": 1.8, "square": 0.7},
    example=("Factorise x^2 + 2x - 15", "(x + 5)(x - 3)", "(x - 5)(x + 3)"),
)
def wrong_signs(task: TwoBrackets) -> Iterator[Slip]:
    p, q = task.numbers
    if task.is_difference:
        yield from task.having(-abs(p), -abs(q), "difference")
        yield from task.having(abs(p), abs(q))
        a, n = task.brackets[0]
        if not a.letters:
            yield from task.gives(task.outside, [abs(n), -a], [abs(n), a], variant="difference")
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
    variants={"other": 0.55, "signs": 0.9, "difference": 0.12},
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
    variants={"left": 0.5},
    example=("Factorise x^2 - 36", "(x + 6)(x - 6)", "(x + 18)(x - 18)"),
)
def no_square_root(task: TwoBrackets) -> Iterator[Slip]:
    p, q = task.numbers
    if abs(p) == abs(q) and not task.brackets[0][1].letters:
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
