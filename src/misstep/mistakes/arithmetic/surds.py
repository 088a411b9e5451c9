"""Simplifying, collecting, multiplying and rationalising surds, and placing a root."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from misstep.maths import Expr, Num, Op, Place, beside, num, replace, root, show, unbracketed
from misstep.mistakes import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.surds import STUCK, UNFINISHED, Between, Surd, largest_factor, pair, terms_in


class _Term(NamedTuple):
    """A whole number of square roots, as it is written. A plain number has 1 inside."""

    size: int
    inside: int


def _term(expr: Expr) -> _Term | None:
    match unbracketed(expr):
        case Num(size, 0):
            return _Term(int(size), 1)
        case Op("root", (Num(inside, 0), Num(degree))) if degree == 2:
            return _Term(1, int(inside))
        case Op("·", (Num(size, 0), Op("root") as rest)) if term := _term(rest):
            return _Term(int(size), term.inside)
    return None


def _surd(size: int | Expr, inside: int | Expr) -> Expr:
    if size == 1:
        return root(inside)
    return beside(size, root(inside))


def _pairs(task: Surd, *signs: str) -> Iterator[tuple[Place, Op, _Term, _Term]]:
    for sign in signs:
        for place, node in task.sites.get(sign, ()):
            x, y = map(_term, node.args)
            if x and y and x.inside * y.inside > 1 and not _term(node):
                yield place, node, x, y


def _splits(task: Surd) -> list[tuple[Place, int, int, int]]:
    """Each root with a factor to take out: its place, that factor, the rest, and its degree."""
    found = []
    for place, node in task.sites.get("root", ()):
        inside, degree = (exact(part) or 0 for part in node.args)
        if inside > 1 and inside.denominator == 1 and degree in (2, 3):
            outside = largest_factor(int(inside), int(degree))
            if 1 < outside ** int(degree) < inside:
                found.append((place, outside, int(inside) // outside ** int(degree), int(degree)))
    return found


def _at(task: Surd, place: Place, wrong: Expr, variant: str = "") -> Slip:
    return Slip(None, replace(task.expr, place, wrong), variant=variant)


@mistake(
    "Takes a square factor out of a surd without rooting it",
    "It is the root of the factor that comes outside, and not the factor itself.",
    id="surds.factor_not_rooted",
    prior=0.72,
    example=("Simplify √50", "25√2"),
)
def factor_not_rooted(task: Surd) -> Iterator[Expr]:
    wrong = task.expr
    for place, outside, inside, degree in [] if any(_pairs(task, "*", "÷", "/")) else _splits(task):
        wrong = replace(wrong, place, beside(outside**degree, root(inside, degree)))
    yield from [wrong] * (wrong is not task.expr)


@mistake(
    "Puts the wrong factor outside the root",
    "The factor with an exact root comes outside, as that root. The other one stays inside.",
    id="surds.swaps_factors",
    prior=0.45,
    variants={"worked": 0.4},
    example=("Simplify √50", "2√5"),
)
def swaps_factors(task: Surd) -> Iterator[Slip]:
    match task.simplest:
        case Op("·", (Num() as size, Op("root", (inside, degree)))):
            wrong = beside(inside, root(size, degree))
            note = f"{show(task.simplest)}, with its two numbers changed over"
            yield Slip(wrong, note=note, variant="worked" * (not _splits(task)))


@mistake(
    "Does not take out the largest square factor",
    "The number under the root still has a square factor. Take that out too.",
    id="surds.partly_simplified",
    prior=0.7,
    example=("Simplify √72 fully.", "3√8"),
)
def partly_simplified(task: Surd) -> Iterator[Slip]:
    for place, outside, inside, degree in _splits(task) if _term(task.expr) else ():
        for part in (n for n in range(2, min(outside, 6)) if outside % n == 0 and not place):
            wrong = beside(part, root(inside * (outside // part) ** degree, degree))
            yield Slip(wrong, note=f"Taking out only the factor {part**degree}", variant=UNFINISHED)


@mistake(
    "Takes out a factor that is not a square",
    "Look for a factor that is a square number, and bring its root outside.",
    id="surds.any_factor",
    prior=0.36,
    example=("Simplify √50", "2√25"),
)
def any_factor(task: Surd) -> Iterator[Slip]:
    if (term := _term(task.expr)) and term.size == 1:
        for part in [n for n in (4, 2, 3) if term.inside % n == 0 < term.inside - n][:2]:
            wrong = beside(part, root(term.inside // part))
            yield Slip(wrong, note=f"{term.inside} = {part} × {term.inside // part}")


@mistake(
    "Adds, or forgets, the number in front when simplifying a surd",
    "What comes out of the root multiplies the number that is already in front.",
    id="surds.coefficient_added",
    prior=0.52,
    variants={"forgets": 0.7},
    example=("Simplify 3√50", "8√2"),
)
def coefficient_added(task: Surd) -> Iterator[Slip]:
    for place, node in task.sites.get("·", ()):
        if (term := _term(node)) and (outside := largest_factor(term.inside)) > 1:
            inside = term.inside // outside**2
            yield _at(task, place, _surd(num(term.size) + outside, inside))
            yield _at(task, place, _surd(outside, inside), "forgets")


@mistake(
    "Moves a number under the root sign without squaring it",
    "A number outside the root stays outside, unless you square it first.",
    id="surds.moves_inside",
    prior=0.65,
    variants={"adds": 0.7, "alone": 0.4, "doubles": 0.3, "other": 0.3},
    example=("Simplify 5 × √2", "√10"),
)
def moves_inside(task: Surd) -> Iterator[Slip]:
    for place, _, x, y in _pairs(task, "*"):
        number, surd = sorted((x, y), key=lambda term: term.inside)
        if number.inside == 1:
            yield _at(task, place, _surd(surd.size, num(number.size) * surd.inside))
            yield _at(task, place, _surd(surd.size, num(number.size) + surd.inside), "adds")
    if (term := _term(task.expr)) and term.size > 1 < term.inside:
        yield _at(task, (), root(num(term.size) * term.inside), "alone")
        yield _at(task, (), root(num(term.size) * 2 * term.inside), "doubles")
        yield _at(task, (), root(num(term.size) * num(term.inside) ** 2), "other")


@mistake(
    "Adds or subtracts the numbers under the root signs",
    "Roots do not add like that. Simplify each one, and collect only those that are alike.",
    id="surds.adds_radicands",
    prior=0.8,
    variants={"whole": 0.7, "bracket": 0.2},
    example=("Simplify √8 + √18", "√26"),
)
def adds_radicands(task: Surd) -> Iterator[Slip]:
    for place, node, x, y in _pairs(task, "+", "-"):
        sizes = Op(node.op, (num(x.size), num(y.size)))
        if 1 in (x.inside, y.inside):
            yield Slip(
                None,
                replace(task.expr, place, _surd(sizes, x.inside * y.inside)),
                variant="bracket" if place else "whole",
                misconception="Collects a whole number and a surd as if they were alike",
                feedback="A whole number and a surd are unlike terms, so they stay apart.",
            )
        else:
            insides = Op(node.op, (num(x.inside), num(y.inside)))
            if exact(insides):
                yield _at(task, place, _surd(1 if x.size == y.size == 1 else sizes, insides))
            else:
                yield Slip(None, replace(task.expr, place, sizes), "Cancelling the roots")


@mistake(
    "Multiplies when collecting surds",
    "Like surds are collected as like terms are: only the numbers in front add.",
    id="surds.multiplies_to_collect",
    prior=0.45,
    example=("Simplify 2√7 + 3√7", "6√7"),
)
def multiplies_to_collect(task: Surd) -> Iterator[Slip]:
    for place, _, x, y in _pairs(task, "+"):
        size = num(x.size) * y.size if x.size * y.size > 1 else 1
        if x.inside == y.inside:
            yield _at(task, place, _surd(size, x.inside))
        if x.inside > 1 < y.inside:
            yield _at(task, place, _surd(size, num(x.inside) * y.inside), "insides")


@mistake(
    "Thinks that surds which look unlike cannot be combined",
    "Simplify each surd first. They may then turn out to be alike.",
    id="surds.looks_unlike",
    prior=0.5,
    example=("Simplify √8 + √18", "Cannot be simplified"),
)
def looks_unlike(task: Surd) -> Iterator[Slip]:
    for place, _, x, y in _pairs(task, "+", "-"):
        if not place and x.inside != y.inside and len(terms_in(task.expr)) == 1:
            yield Slip(STUCK, note=f"{x.inside} and {y.inside} differ")


@mistake(
    "Loses the root sign when multiplying or dividing surds",
    "Only a root times itself loses its sign. Otherwise the result is still under a root.",
    prior=0.55,
    id="surd_products.loses_root",
    example=("Simplify √2 × √7", "14"),
)
def loses_root(task: Surd) -> Iterator[Slip]:
    for place, node, x, y in _pairs(task, "*", "·", "÷", "/"):
        if x.inside > 1 < y.inside:
            sign = "*" if node.op == "·" else node.op
            yield _at(task, place, Op(sign, (num(x.size * x.inside), num(y.size * y.inside))))


@mistake(
    "Adds in place of multiplying with surds",
    "Multiply the numbers in front, and multiply the numbers under the roots.",
    prior=0.52,
    variants={"both": 0.7},
    id="surd_products.adds_to_multiply",
    example=("Simplify 2√5 × 4√3", "6√15"),
)
def adds_to_multiply(task: Surd) -> Iterator[Slip]:
    for place, _, x, y in _pairs(task, "*", "·"):
        if x.inside > 1 < y.inside:
            yield _at(task, place, _surd(x.size * y.size, num(x.inside) + y.inside))
            if x.size > 1 < y.size:
                sizes = num(x.size) + y.size
                yield _at(task, place, _surd(sizes, num(x.inside) * y.inside))
                yield _at(task, place, _surd(sizes, num(x.inside) + y.inside), "both")


mistake(
    "surd_products.subtracts_to_divide",
    "sqrt(m) ÷ sqrt(n) -> sqrt(m - n); sqrt(m)/sqrt(n) -> sqrt(m - n)",
    on=Surd,
    misconception="Subtracts in place of dividing surds",
    feedback="Divide the numbers under the roots.",
    prior=0.6,
    example=("Simplify √30 ÷ √6", "√24"),
)
mistake(
    "surd_products.squares_one_part",
    "(k*sqrt(m))^2 -> k*m | k^2*sqrt(m) | k^2*m^2 | 2*k*sqrt(m); sqrt(m)^2 -> m^2 | 2*sqrt(m)",
    on=Surd,
    misconception="Squares only part of a surd, or squares it wrongly",
    feedback="Square the number in front. The root, when it is squared, just loses its sign.",
    prior=0.7,
    variants={"2": 0.7, "3": 0.7, "4": 0.5},
    example=("Work out (3√5)^2", "15"),
)
mistake(
    "surd_products.misses_products",
    "(A ± B)^2 -> A^2 ± B^2 | A^2 ± A*B + B^2 | A^2 ± 2*A*B - B^2;"
    "(A + B)*(C ± D) -> A*C ± B*D | A*C ± A*D + B*C | A*C ± A*D + B*C ∓ B*D;"
    "(A - B)*(C ± D) -> A*C ∓ B*D | A*C ± A*D - B*C | A*C ± A*D - B*C ± B*D;"
    "sqrt(m)*(C ± D) -> sqrt(m)*C ± D; k*(C ± D) -> k*C ± D",
    on=Surd,
    misconception="Misses out a product, or its sign, when expanding brackets with surds",
    feedback="Multiply every term by every term in the other bracket, minding the signs.",
    prior=0.75,
    variants={"2": 0.55, "3": 0.65},
    example=("Expand (3 + √2)^2", "11"),
)
mistake(
    "surd_products.rationalises_wrongly",
    "A/sqrt(m) -> A/m | A*sqrt(m) | A*sqrt(m)/m^2;"
    "A/(k*sqrt(m)) -> A/(k*m) | A*sqrt(m)/k | A*sqrt(m)/m",
    on=Surd,
    misconception="Does not multiply the top and the bottom by the same thing when rationalising",
    feedback="Multiply both the top and the whole of the bottom by the root.",
    prior=0.65,
    variants={"3": 0.7},
    example=("Rationalise the denominator of 2/√7", "2/7"),
)
mistake(
    "surd_products.wrong_multiplier",
    "A/(B ± C) -> A*(B ± C)/(B^2 - C^2) | A*(B ∓ C)/(B^2 + C^2) | A/(B^2 - C^2)",
    on=Surd,
    misconception="Misuses the conjugate when rationalising a denominator",
    feedback="Multiply the top and the bottom by the denominator with its middle sign changed. "
    "The bottom becomes a difference of two squares.",
    prior=0.7,
    variants={"3": 0.7},
    example=("Rationalise the denominator of 4/(3 + √2)", "(12 + 4√2)/7"),
)


@mistake(
    "Places a root wrongly among the whole numbers",
    "Find the powers on each side of the number, and take their roots.",
    prior=0.7,
    variants={"next": 0.6, "divides": 0.9},
    id="roots.misplaces_root",
    example=("√70 lies between which two whole numbers?", "64 and 81"),
)
def misplaces_root(task: Between) -> Iterator[Slip]:
    match task.expr:
        case Op("root", (Num(inside, 0), Num(degree, 0))):
            low = math.floor(float(inside) ** (1 / degree))
            powers = pair(low ** int(degree), (low + 1) ** int(degree))
            if low > 1:
                yield Slip(powers, note="Giving the powers on each side, and not their roots")
            share = inside / degree
            part = pair(math.ceil(share) - 1, math.floor(share) + 1)
            yield Slip(part, note=f"Dividing by {degree}", variant="divides")
            for wrong in (low - 1, low + 1):
                yield Slip(pair(wrong), note="Using the wrong pair of powers", variant="next")


mistake(
    "surd_products.root_times_itself",
    "(k + sqrt(m))*(p - sqrt(m)) -> k*p + (p - k)*sqrt(m) - m^2 | k*p - (p + k)*sqrt(m) - m;"
    "(k ± sqrt(m))*(p ± sqrt(m)) -> k*p ± (p + k)*sqrt(m) + m^2;"
    "(k ± sqrt(m))^2 -> k^2 ± 2*k*sqrt(m) + m^2; sqrt(m)*sqrt(m) -> m^2 | 2*sqrt(m)",
    on=Surd,
    misconception="Multiplies a surd by itself wrongly, or slips in the terms beside it",
    feedback="A root times itself is just the number under the sign. Mind each term's sign.",
    prior=0.6,
    example=("Expand (5 + √2)(5 - √2)", "21"),
)
