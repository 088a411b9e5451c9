"""Multiplying, dividing and raising single terms: the laws of indices, with letters."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from math import prod

from misstep.maths import Var, beside, fraction, num
from misstep.mistakes import Slip, mistake
from misstep.tasks.term_steps import FINAL, Dividing, Multiplying, Raising
from misstep.tasks.terms import ONE, Number, Term, Terms


def _indices(terms: Terms, combine: Callable[[list[Number]], Number]) -> dict[str, Number]:
    """Each letter's indices put together, where it has several."""
    found: dict[str, list[Number]] = {}
    for letter, index in (pair for term in terms for pair in term.letters):
        found.setdefault(letter, []).append(index)
    return {letter: combine(all_) if len(all_) > 1 else all_[0] for letter, all_ in found.items()}


def _added(terms: Terms) -> Fraction:
    """The numbers that are written in front, added up."""
    return sum((term.size for term in terms if term.size != 1), Fraction(0)) or Fraction(1)


def _difference(step: Dividing) -> Fraction:
    """The numbers in front subtracted, with what is left on the side that had more."""
    top, bottom = step.top.size, step.bottom.size
    if 1 in (abs(top), abs(bottom)) and step.top != step.bottom:
        return top / bottom
    return 1 / (bottom - top) if 0 < top < bottom else top - bottom


@mistake(
    "Multiplies the indices when multiplying powers",
    "To multiply powers of the same letter, add their indices.",
    id="term_products.operates_on_indices",
    prior=0.65,
    variants={"both": 0.9},
    example=("Simplify y^5 × y^3", "y^15"),
)
def multiplies_indices(step: Multiplying) -> Iterator[Slip]:
    powers = _indices(step.terms, prod)
    yield step.gives(Term.of(step.result.size, powers))
    if powers != step.result.powers:
        yield step.gives(Term.of(_added(step.terms), powers), "both")


@mistake(
    "Adds the numbers in front when multiplying terms",
    "Only the indices are added. The numbers in front of the letters are multiplied.",
    id="term_products.numbers_like_indices",
    prior=0.62,
    example=("Simplify 3y^2 × 5y^4", "8y^6"),
)
def adds_numbers(step: Multiplying) -> Iterator[Slip]:
    yield step.gives(step.result.sized(_added(step.terms)))


@mistake(
    "Adds terms that should be multiplied",
    "Multiplying a letter by itself gives a power. A number in front comes from adding.",
    id="term_products.adds_for_multiply",
    prior=0.4,
    variants={"highest": 0.7, "numbers": 0.5},
    example=("Simplify w × w × w × w", "4w"),
)
def adds_for_multiply(step: Multiplying) -> Iterator[Slip]:
    right = step.result
    powers = [term for term in step.terms if term.letters]
    if len(right.letters) == 1 < len(powers) and right.degree < 6:
        is_bare = all(term.size == 1 for term in powers)
        doubled = Term.of(right.size * right.degree, {right.letters[0][0]: 1})
        yield step.gives(doubled, "" if is_bare else "numbers")
        if is_bare:
            highest = max(powers, key=lambda term: term.degree)
            yield step.gives(highest.sized(right.size * len(powers)), "highest")
    elif len(step.terms) == 2 and right.letters and right.degree <= 2:
        yield step.gives(step.terms, "highest")
    elif len(right.letters) > 1 and all(t.size == len(t.letters) == 1 for t in step.terms):
        is_bare = all(term.degree == 1 for term in step.terms)
        apart = [Term.of(n, {x: 1}) if is_bare else Term.of(1, {x: n}) for x, n in right.letters]
        yield step.gives(apart, "apart")
        if is_bare:
            yield step.gives(reduce(Term.__mul__, apart))


@mistake(
    "Adds the indices of different letters",
    "Indices are added only for powers of the same letter. Deal with each letter separately.",
    id="term_products.mixes_bases",
    prior=0.45,
    example=("Simplify a^3 × b^2 × a^4 × b^3", "(ab)^12"),
)
def mixes_bases(step: Multiplying) -> Iterator[Slip]:
    right = step.result
    if len(right.letters) > 1 and right.degree > 2 and all(len(t.letters) < 2 for t in step.terms):
        power = Term.of(1, dict.fromkeys(right.powers, 1)).expr() ** num(right.degree)
        yield step.gives(power if right.size == 1 else beside(num(right.size), power), FINAL)


@mistake(
    "Subtracts the indices when multiplying powers",
    "Indices are subtracted when powers are divided. When they are multiplied, add them.",
    id="term_products.swaps_laws",
    prior=0.22,
    variants={"sign": 2.5},
    example=("Simplify y^9 × y^4", "y^5"),
)
def subtracts_indices(step: Multiplying) -> Iterator[Slip]:
    if any(n < 0 for term in step.terms for _, n in term.letters):
        powers = _indices(step.terms, lambda indices: sum(max(n, -n) for n in indices))
        yield Slip(
            (slip := step.gives(Term.of(step.result.size, powers))).answer,
            note=slip.note,
            variant="sign",
            misconception="Ignores the sign of a negative index",
            feedback="Add the indices with their signs: adding a negative index lowers the power.",
        )
    elif len(step.terms) <= 2 * len(step.result.letters):
        yield step.gives(Term.of(step.result.size, _indices(step.terms, lambda n: max(n) - min(n))))


@mistake(
    "Gets the sign wrong when multiplying terms",
    "One negative factor makes the product negative, and two make it positive.",
    id="term_products.wrong_sign",
    prior=0.7,
    example=("Simplify -3y × -5y", "-15y^2"),
)
def wrong_sign(step: Multiplying) -> Iterator[Slip]:
    if any(term.size < 0 for term in step.terms):
        yield step.gives(-step.result)


@mistake(
    "Writes the numbers side by side instead of multiplying them",
    "Letters can stand side by side, but numbers have to be multiplied out.",
    id="term_products.numbers_side_by_side",
    prior=0.28,
    example=("Simplify 3p × 7q", "37pq"),
)
def numbers_side_by_side(step: Multiplying) -> Iterator[Slip]:
    if len(step.terms) == 2 and all(term.size in range(2, 10) for term in step.terms):
        yield step.gives(step.result.sized(10 * step.terms[0].size + step.terms[1].size))


@mistake(
    "Writes a multiplier as a power",
    "A number that multiplies a letter goes in front of it. A power means repeated multiplying.",
    id="term_products.multiplier_as_power",
    prior=0.6,
    variants={"squared": 0.4},
    example=("Simplify w × 6", "w^6"),
)
def multiplier_as_power(step: Multiplying) -> Iterator[Slip]:
    match step.result:
        case Term(size, ((letter, 1),)) if size in range(2, 13) and ONE.size in (
            t.size for t in step.terms
        ):
            yield step.gives(Var(letter) ** size)
        case Term(size, ((first, 1), (last, 1))):
            yield step.gives(Term.of(size, {first: 1, last: 2}), "squared")


@mistake(
    "Divides the indices when dividing powers",
    "To divide powers of the same letter, subtract their indices.",
    id="term_products.divides_indices",
    prior=0.6,
    variants={"fraction": 0.6, "both": 0.85},
    example=("Simplify y^12 ÷ y^3", "y^4"),
)
def divides_indices(step: Dividing) -> Iterator[Slip]:
    right, below = step.top / step.bottom, step.bottom.powers
    powers = {x: Fraction(n) / below[x] for x, n in step.top.letters if x in below}
    if all(n.denominator == 1 for n in powers.values()):
        wrong = Term.of(right.size, right.powers | powers)
        yield step.gives(wrong)
        if wrong != right:
            yield step.gives(wrong.sized(_difference(step)), "both")
    elif len(powers) == 1 and min(powers.values()) > 1:
        yield step.gives(Term.of(right.size, right.powers | powers), "fraction")


@mistake(
    "Adds the indices when dividing powers",
    "To divide powers of the same letter, subtract their indices, signs and all.",
    id="term_products.adds_when_dividing",
    prior=0.5,
    example=("Simplify y^9 ÷ y^4", "y^13"),
)
def adds_when_dividing(step: Dividing) -> Iterator[Slip]:
    if step.top.powers.keys() & step.bottom.powers.keys():
        yield step.gives((step.top * step.bottom).sized(step.top.size / step.bottom.size))


@mistake(
    "Subtracts the numbers in front when dividing terms",
    "Only the indices are subtracted. The numbers in front of the letters are divided.",
    id="term_products.subtracts_numbers",
    prior=0.55,
    example=("Simplify 12y^7 ÷ (3y^2)", "9y^5"),
)
def subtracts_numbers(step: Dividing) -> Iterator[Slip]:
    yield step.gives((step.top / step.bottom).sized(_difference(step)))


@mistake(
    "Divides terms the wrong way round",
    "Divide the first term by the second: take the second's indices from the first's.",
    id="term_products.divides_wrongly",
    prior=0.2,
    variants={"negative": 3},
    example=("Simplify w ÷ 6", "6/w"),
)
def divides_wrongly(step: Dividing) -> Iterator[Slip]:
    right = step.top / step.bottom
    yield step.gives((ONE / right).expr(stacked=True))
    if any(n < 0 for _, n in right.letters):
        yield step.gives(Term.of(right.size, {x: max(n, -n) for x, n in right.letters}), "negative")


@mistake(
    "Adds the indices for a power of a power",
    "For a power of a power, multiply the indices.",
    id="term_products.power_of_power",
    prior=0.62,
    variants={"raised": 0.55, "both": 1.1, "kept": 0.7},
    example=("Simplify (y^5)^3", "y^8"),
)
def power_of_power(step: Raising) -> Iterator[Slip]:
    base, index = step.base, step.index
    if index > 1 and any(n != 1 for _, n in base.letters):
        size, added = (base**index).size, {x: n + index for x, n in base.letters}
        yield step.gives(Term.of(size, added))
        if base.size != 1:
            yield step.gives(Term.of(base.size * index, added), "both")
            yield step.gives(Term.of(base.size, added), "kept")
        if index in (2, 3) and all(0 < n < 7 for _, n in base.letters):
            raised = step.gives(Term.of(size, {x: n ** int(index) for x, n in base.letters}))
            why = "Raises an index to the power instead of multiplying by it"
            yield Slip(raised.answer, note=raised.note, variant="raised", misconception=why)


@mistake(
    "Applies a power to only part of a term",
    "The power outside the bracket applies to everything inside: the number and every letter.",
    id="term_products.power_of_part",
    prior=0.65,
    variants={"letters": 0.5, "last": 0.5, "sign": 0.8},
    example=("Simplify (5y^3)^2", "5y^6"),
)
def power_of_part(step: Raising) -> Iterator[Slip]:
    base, right = step.base, step.base**step.index
    if base.size != 1:
        yield step.gives(right.sized(base.size))
        yield step.gives(base.sized(right.size), "letters")
    if base.size < 0:
        yield step.gives(-right, "sign")
    if len(base.letters) > 1:
        yield step.gives(Term.of(right.size, base.powers | dict(right.letters[-1:])), "last")


@mistake(
    "Multiplies by an index instead of raising to it",
    "An index is not a multiplier: it says how many times to multiply, or to divide, by the base.",
    id="term_products.misreads_index",
    prior=0.6,
    variants={"all": 0.8, "plain": 0.3},
    example=("Simplify (5y^3)^2", "10y^6"),
)
def index_as_multiplier(step: Raising) -> Iterator[Slip]:
    base, index = step.base, step.index
    if base.size != 1:
        yield step.gives((base**index).sized(base.size * index))
    is_usual = index > 1 and index.denominator == 1
    yield step.gives(base.sized(base.size * index), "plain" if is_usual else "all")


@mistake(
    "Misreads a negative, zero or fractional index",
    "A negative index means one over the power, an index of 0 gives 1, and a fraction is a root.",
    id="term_products.ignores_negative_index",
    prior=0.6,
    variants={"2": 0.7, "3": 0.6},
    example=("Which is equivalent to w^(-4)?", "1/w^4", "-w^4"),
)
def unusual_index(step: Raising) -> Iterator[Slip]:
    base, index = step.base, step.index
    if index < 0:
        size = base**-index
        yield step.gives(-size)
        yield step.gives(size, "2")
        yield step.gives(fraction(-1, size.expr()), "3")
    elif index == 0:
        yield step.gives(base)
    elif index.denominator > 1 and base.size == 1:
        yield step.gives(base ** (1 / Fraction(index)))
        yield step.gives(base**-index.denominator, "2")
