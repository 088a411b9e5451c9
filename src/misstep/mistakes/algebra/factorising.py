"""Taking out a common factor, and completing the square."""

from collections.abc import Iterator
from functools import reduce
from math import isqrt

from misstep.maths import Op, Var, beside, root, show
from misstep.mistakes import Slip, mistake
from misstep.tasks.common_term import CommonTerm
from misstep.tasks.rewrite import Completing, Factorising, Rewrite
from misstep.tasks.term_factors import factor_pairs
from misstep.tasks.terms import ONE, Term, common_factor, product, terms_of


def _taken_out(step: Factorising) -> tuple[Term, list[Term]] | None:
    """The highest common factor and what it leaves, if there is one."""
    outside = common_factor(step.terms)
    outside = -outside if step.terms[0].size < 0 else outside
    if abs(outside) == ONE or outside.size.denominator > 1:
        return None
    return outside, [term / outside for term in step.terms]


def _single(step: Factorising) -> str:
    """These mistakes are less likely where the bracket goes on to factorise."""
    return "first stage" * (len(step.right.brackets) > 1)


@mistake(
    "Takes out a common factor that is not the highest",
    "The terms in your bracket still share a factor. Take out the highest common factor.",
    id="factorising.not_the_highest",
    prior=0.7,
    variants={"lesser": 0.65, "letters": 0.7},
    example=("Factorise fully 12x + 20", "2(6x + 10)"),
)
def not_the_highest(step: Factorising) -> Iterator[Slip]:
    if taken := _taken_out(step):
        outside = taken[0]
        sizes = [size for pair in factor_pairs(outside.size)[1:2] for size in pair]
        partial = {outside.sized(size): "lesser" * bool(outside.letters) for size in sizes}
        partial |= {Term(outside.size): "", outside.sized(1): "letters"}
        for part, variant in partial.items():
            if part != outside and abs(part) != ONE:
                yield step.gives(product(part, [term / part for term in step.terms]), variant)


@mistake(
    "Confuses the highest common factor of terms with their lowest common multiple",
    "A common factor has each letter's lowest power, and a common multiple has its highest.",
    id="common_terms.factor_for_multiple",
    prior=0.55,
    variants={"letters": 1.1, "numbers": 0.6},
    example=("Find the highest common factor of 8a^2b and 12ab^3", "24a^2b^3"),
)
def factor_for_multiple(task: CommonTerm) -> Iterator[Slip]:
    right, other = (task.hcf, task.lcm) if task.asks == "hcf" else (task.lcm, task.hcf)
    ways = {"": other, "letters": other.sized(right.size), "numbers": right.sized(other.size)}
    for variant, wrong in ways.items():
        name = "LCM" if task.asks == "hcf" else "HCF"
        yield Slip(wrong.expr(), None, f"The {name} of the {variant or 'terms'} is used", variant)


@mistake(
    "Finds a common factor that is not the highest, or a common multiple that is not the lowest",
    "Deal with the numbers and with each letter in turn, and check that you can go no further.",
    id="common_terms.stops_short",
    prior=0.55,
    example=("Find the highest common factor of 8a^2b and 12ab^3", "2ab"),
)
def stops_short(task: CommonTerm) -> Iterator[Slip]:
    if task.asks == "lcm":
        yield Slip(reduce(Term.__mul__, task.terms).expr(), note="The terms are multiplied")
        return
    yield Slip(Term(task.hcf.size).expr(), None, "Only the numbers are used", "numbers")
    for _, size in factor_pairs(task.hcf.size)[1:2] or [(1, 1)]:
        yield Slip(
            task.hcf.sized(size).expr(), note=f"{size} divides the numbers, but so does more"
        )


@mistake(
    "Leaves the common factor out of the answer",
    "The factor that you take out stays in front of the brackets.",
    id="factorising.drops_the_factor",
    prior=0.5,
    example=("Factorise fully 5x^2 - 20", "(x + 2)(x - 2)"),
)
def drops_the_factor(step: Factorising) -> Iterator[Slip]:
    if _taken_out(step) and _single(step):
        yield step.gives(product(ONE, *step.right.brackets))


@mistake(
    "Divides only one term by the common factor",
    "Divide every term by the common factor. Expand your answer to check it.",
    id="factorising.divides_one_term",
    prior=0.42,
    variants={"letter": 0.9, "first": 0.45, "first stage": 0.3},
    example=("Factorise 6x + 15", "3(2x + 15)"),
)
def divides_one_term(step: Factorising) -> Iterator[Slip]:
    if taken := _taken_out(step):
        outside, inside = taken
        yield step.gives(product(outside, [*inside[:-1], step.terms[-1]]), _single(step))
        yield step.gives(product(outside, [step.terms[0], *inside[1:]]), _single(step) or "first")
        if outside.letters and outside.size != 1:
            kept = step.terms[-1].sized(inside[-1].size)
            yield step.gives(product(outside, [*inside[:-1], kept]), _single(step) or "letter")


@mistake(
    "Subtracts the common factor instead of dividing by it",
    "The factor multiplies the bracket, so divide each term by it to find what goes inside.",
    id="factorising.subtracts_the_factor",
    prior=0.28,
    example=("Factorise 6x + 15", "3(3x + 12)"),
)
def subtracts_the_factor(step: Factorising) -> Iterator[Slip]:
    if (taken := _taken_out(step)) and (k := taken[0].size) > 1 and not _single(step):
        pairs = zip(step.terms, taken[1], strict=True)
        left = [new.sized(old.size - k if old.size > 0 else old.size + k) for old, new in pairs]
        if all(term.size for term in left):
            yield step.gives(product(taken[0], left))


@mistake(
    "Takes out a factor that is not common to every term",
    "What goes outside the bracket has to divide every term exactly.",
    id="factorising.not_a_common_factor",
    prior=0.32,
    variants={"letter": 0.9, "last": 0.7},
    example=("Factorise 6x + 15", "6(x + 9)"),
)
def not_a_common_factor(step: Factorising) -> Iterator[Slip]:
    if (taken := _taken_out(step)) and len(step.terms) == 2 and not _single(step):
        (outside, (a, b)), (first, last) = taken, step.terms
        if a.size > 1:
            rest = abs(abs(last.size) - first.size) * (1 if last.size > 0 else -1)
            yield step.gives(product(outside.sized(first.size), [a.sized(1), b.sized(rest or 1)]))
        if a.letters and outside.letters:
            first = Term(a.size) if b.letters else a
            yield step.gives(product(outside * a.sized(1), [first, b]), "letter")
        if a.letters and a.size == 1 < abs(b.size):
            yield step.gives(product(abs(last), [a, b / abs(b)]), "last")


@mistake(
    "Leaves nothing in the bracket when a whole term is taken out",
    "A term divided by itself is 1, so a 1 stays in the bracket.",
    id="factorising.loses_the_one",
    prior=0.5,
    example=("Factorise 10x^2 + 15x + 5", "5(2x^2 + 3x)"),
)
def loses_the_one(step: Factorising) -> Iterator[Slip]:
    if (taken := _taken_out(step)) and ONE in map(abs, taken[1]):
        inside = [term for term in taken[1] if abs(term) != ONE]
        if len(inside) > 1:
            yield step.gives(product(taken[0], inside))
        elif inside and taken[0].size > 0:
            zero = inside[0].expr() + 0 if taken[1][-1].size > 0 else inside[0].expr() - 0
            yield step.gives(beside(taken[0].expr(), zero))
            yield step.gives(beside(taken[0].expr(), Op("()", (inside[0].expr(),))), "alone")


@mistake(
    "Uses two brackets of square roots where they do not apply",
    "That pattern needs one square minus another, with no other letter. Expand to check.",
    id="factorising.false_difference",
    prior=0.6,
    variants={"same": 0.95, "unsquare": 0.7},
    example=("Factorise x^2 + 25x", "(x - 5)(x + 5)"),
)
def false_difference(step: Factorising) -> Iterator[Slip]:
    match step.terms:
        case (Term(a, ((x, 2),)), Term(c, letters)) if a == 1 and (letters or c > 0):
            size = isqrt(abs(int(c)))
            is_square = size**2 == abs(c)
            if is_square:
                yield step.gives(beside(Var(x) - size, Var(x) + size))
                same = Var(x) + size if c > 0 else Var(x) - size
                yield step.gives(beside(same, same), "same")
            elif c < 0:
                for end in root(-c), -c:
                    yield step.gives(beside(Var(x) + end, Var(x) - end), "unsquare")


@mistake(
    "Does not see that an expression can be factorised",
    "Look for a common factor, two squares, or a pair of numbers with the right sum and product.",
    id="factorising.sees_no_factors",
    prior=0.9,
    variants={"unprompted": 0.33},
    example=("Factorise, if possible: x^2 - 36", "Does not factorise"),
)
def sees_no_factors(task: Rewrite) -> Iterator[Slip]:
    if task.factorising and (task.if_possible or common_factor(terms_of(task.expr)) == ONE):
        note = f"{show(task.expr)} is left as it is"
        yield Slip(task.stuck, note=note, variant="unprompted" * (not task.if_possible))


@mistake(
    "Does not subtract the extra square when completing the square",
    "Squaring the bracket adds an extra number, so take exactly that much away again.",
    id="completing_squares.extra_square",
    prior=0.62,
    variants={"added": 0.8, "unscaled": 1.1, "unsquared": 0.5},
    example=("Complete the square: x^2 + 10x + 3", "(x + 5)^2 + 3"),
)
def extra_square(step: Completing) -> Iterator[Slip]:
    a, c, half = step.a, step.c, step.b / step.a / 2
    extras = {"": 0 * a, "added": -a * half**2, "unscaled": half**2, "unsquared": abs(half)}
    for variant, extra in extras.items():
        yield step.gives(step.square(a, half, c - extra), variant)


@mistake(
    "Does not halve the middle coefficient when completing the square",
    "The number in the bracket is half of the one that multiplies the letter.",
    id="completing_squares.not_halved",
    prior=0.45,
    variants={"constant kept": 1.1},
    example=("Complete the square: x^2 + 10x + 3", "(x + 10)^2 - 97"),
)
def not_halved(step: Completing) -> Iterator[Slip]:
    whole = step.b / step.a
    yield step.gives(step.square(step.a, whole, step.c - step.a * whole**2))
    yield step.gives(step.square(step.a, whole, step.c), "constant kept")


@mistake(
    "Forgets the original number when completing the square",
    "After taking the extra square away, add on the number that was there at the start.",
    id="completing_squares.loses_the_constant",
    prior=0.4,
    example=("Complete the square: x^2 + 10x + 3", "(x + 5)^2 - 25"),
)
def loses_the_constant(step: Completing) -> Iterator[Slip]:
    half = step.b / step.a / 2
    yield step.gives(step.square(step.a, half, -step.a * half**2))


@mistake(
    "Puts the wrong sign in the bracket when completing the square",
    "Expand the bracket to check that the middle term gets its sign back.",
    id="completing_squares.sign_in_bracket",
    prior=0.38,
    example=("Complete the square: x^2 - 10x + 3", "(x + 5)^2 - 22"),
)
def sign_in_bracket(step: Completing) -> Iterator[Slip]:
    half = step.b / step.a / 2
    yield step.gives(step.square(step.a, -half, step.c - step.a * half**2))
