"""Cancelling, adding, subtracting, multiplying and dividing fractions with letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product as pairs

from misstep.maths import (
    Expr,
    Op,
    Operator,
    equivalent,
    fraction,
    num,
    show,
    unbracketed,
    variables,
)
from misstep.maths.shapes import is_simplified
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.topics.algebra._algebra import expressions, refuses
from misstep.mistakes.topics.algebra._terms import (
    ONE,
    Term,
    Terms,
    collected,
    common_factor,
    row,
    terms_in,
    times,
    usual_order,
)


@dataclass(frozen=True)
class Fractions(Task):
    expr: Expr

    def solve(self) -> Expr | str:
        return self.problem.key if refuses(self.problem) else self.expr

    def gives(self, top: Terms, bottom: Terms, how: str, variant: str = "") -> Iterator[Slip]:
        """A wrong fraction, and the same with any common factor cancelled."""
        top, bottom = usual_order(collected(top)), usual_order(collected(bottom))
        if not top or not bottom or equivalent(self._written(top, bottom), self.expr):
            return
        k = common_factor([*top, *bottom])
        if all(term.size < 0 for term in bottom):
            top, bottom = usual_order([-term for term in top]), [-term for term in bottom]
        # No one who is cancelling leaves one term over another uncancelled.
        is_obvious = len(top) == len(bottom) == 1 and isinstance(self, Cancelling)
        forms = [] if is_obvious else [(top, bottom, variant)]
        if is_obvious or k != ONE:
            forms.append(([t / k for t in top], [t / k for t in bottom], "cancelled"))
        for above, below, name in forms:
            wrong = self._written(above, below)
            yield Slip(wrong, None, f"{how}, giving {show(wrong)}", name)

    def _written(self, top: Terms, bottom: Terms) -> Expr:
        """With the key's own denominator, where that is the same one in brackets."""
        above, below = row(top), row(bottom)
        match self.problem.expr:
            case Op("/", (_, own)) if equivalent(own, below):
                below = own
        if below == num(1):
            return above
        is_negative = len(top) == 1 and top[0].size < 0
        return -fraction(row([-top[0]]), below) if is_negative else fraction(above, below)


@dataclass(frozen=True)
class Cancelling(Fractions):
    top: Terms
    bottom: Terms


@dataclass(frozen=True)
class TwoFractions(Fractions):
    """a/b and c/d, joined by `op`."""

    op: Operator
    a: Terms
    b: Terms
    c: Terms
    d: Terms

    def joined(self, left: Terms, right: Terms) -> list[Term]:
        return [*left, *(-term if self.op == "-" else term for term in right)]

    @property
    def is_sum(self) -> bool:
        return self.op in ("+", "-")

    @property
    def scales(self) -> tuple[Terms, Terms]:
        """What each fraction is multiplied by, top and bottom, for a common denominator."""
        if self.b == self.d:
            return [ONE], [ONE]
        k = common_factor([*self.b, *self.d])
        return [term / k for term in self.d], [term / k for term in self.b]


def _split(expr: Expr) -> tuple[Terms, Terms]:
    """The terms of its numerator and of its denominator."""
    match unbracketed(expr):
        case Op("/", (top, bottom)):
            return collected(terms_in(top)), collected(terms_in(bottom))
    return collected(terms_in(expr)), [ONE]


@reader
def with_letters(problem: Problem) -> Iterator[Fractions]:
    if "/" not in problem.text or not (problem.expr or refuses(problem)):
        return
    for expr in expressions(problem):
        if expr == problem.expr or (refuses(problem) and not is_simplified(expr)):
            continue
        match expr:
            case Op("/", (_, bottom)) if all(parts := _split(expr)) and max(map(len, parts)) > 1:
                if variables(bottom) or refuses(problem) or "/" in show(problem.answer):
                    yield Cancelling(problem, expr, *parts)
            case Op("+" | "-" | "*" | "÷" as op, (left, right)):
                (a, b), (c, d) = _split(left), _split(right)
                if a and b and c and d and [*b, *d] != [ONE, ONE]:
                    yield TwoFractions(problem, expr, op, a, b, c, d)


def _without(terms: Terms, at: int, new: Term | None = None) -> list[Term]:
    return [*terms[:at], *([new] if new else []), *terms[at + 1 :]]


@mistake(
    "Cancels terms instead of factors",
    "You can cancel only a factor of the whole top and the whole bottom. Factorise first.",
    prior=0.5,
    variants={"cancelled": 0.8, "numbers": 0.7, "letters": 0.6, "and numbers": 0.8},
    example=("Simplify (x^2 + 5x + 6)/(x^2 + 3x + 2)", "(x + 3)/(x + 1)", "(5x + 6)/(3x + 2)"),
)
def cancels_terms(task: Cancelling) -> Iterator[Slip]:
    top, bottom = task.top, task.bottom
    for (i, a), (j, b) in pairs(enumerate(top), enumerate(bottom)):
        k = common_factor([a, b])
        if a == b:
            above, below = _without(top, i) or [ONE], _without(bottom, j) or [ONE]
            yield from task.gives(above, below, f"{show(a.expr())} is crossed out")
        if a == b and min(len(top), len(bottom)) > 1:
            continue
        if k != ONE and (a.letters == b.letters or len(bottom) == 1 or len(top) == 1):
            above, below = _without(top, i, a / k), _without(bottom, j, b / k)
            how = f"{show(k.expr())} is cancelled from one term only"
            yield from task.gives(above, below, how, "letters" if k.letters else "numbers")
    if len(top) > 1 < len(bottom) and top[-1].size % bottom[-1].size == 0:
        yield from task.gives(top[:-1], bottom[:-1], "The last terms are cancelled", "and numbers")


@mistake(
    "Divides term by term",
    "A sum on the bottom cannot be split up. Factorise, then cancel a whole bracket.",
    prior=0.5,
    variants={"middle": 0.7},
    example=("Simplify (x^2 - 25)/(x + 5)", "x - 5", "x + 5"),
)
def term_by_term(task: Cancelling) -> Iterator[Slip]:
    top, bottom = task.top, task.bottom
    if len(top) > 1 < len(bottom):
        first, last = top[0] / bottom[0], top[-1] / bottom[-1]
        how = "First is divided by first, and last by last"
        if min(first.degree, last.degree) >= 0 and top[0].degree >= bottom[0].degree:
            yield from task.gives([first, last], [ONE], how)
            yield from task.gives([first, -last], [ONE], f"{how}, with the wrong sign")
        if len(top) == 3 and len(bottom) == 2:
            how = "The terms with a letter are divided by the first term below"
            yield from task.gives([first, top[1] / bottom[0]], [ONE], how, "middle")


@mistake(
    "Factorises with the wrong signs, or keeps the wrong bracket, before cancelling",
    "Expand your brackets to check them, then cancel the one that is on both top and bottom.",
    prior=0.4,
    variants={"cancelled": 0.5, "kept": 0.7},
    example=("Simplify (x^2 + x - 12)/(x - 3)", "x + 4", "x - 4"),
)
def wrong_bracket(task: Fractions) -> Iterator[Slip]:
    if not task.problem.expr or "^2" not in show(task.expr):
        return
    top, bottom = _split(task.problem.expr)
    if top and bottom and max(len(top), len(bottom)) == 2:
        above, below = ([part[0], *(-term for term in part[1:])] for part in (top, bottom))
        yield from task.gives(above, below, "The signs in the brackets are swapped")
    if isinstance(task, Cancelling) and len(task.bottom) == 2 and bottom == [ONE]:
        yield from task.gives(task.bottom, [ONE], "The cancelled bracket is kept", "kept")
    elif isinstance(task, Cancelling) and top == [ONE]:
        yield from task.gives(bottom, top, "What is left below is written on top")


@mistake(
    "Cancels a bracket that is not a factor",
    "Expand to check a factorisation before you cancel. Here no factor is shared.",
    prior=0.4,
    example=("Simplify, if possible: (x + 2)/(x^2 + 3x + 8)", "Does not simplify", "1/(x + 4)"),
)
def false_factor(task: Cancelling) -> Iterator[Slip]:
    short, long = sorted((task.top, task.bottom), key=len)
    if refuses(task.problem) and (len(short), len(long)) == (2, 3):
        k = common_factor(short)
        x, n = short[0] / k, short[1] / k
        for other in long[2] / n, -(long[2] / n), Term.of(long[1].size - n.size):
            bracket = [long[0] / x, other]
            above, below = ([k], bracket) if short is task.top else (bracket, [k])
            if other.size.denominator == 1:
                how = f"{show(row([x, n]))} is taken to be a factor of both"
                yield from task.gives(above, below, how)


@mistake(
    "Does not see that a fraction can be cancelled",
    "Factorise the top and the bottom. They share a factor, which cancels.",
    prior=0.9,
    variants={"uninvited": 0.12},
    example=("Simplify, if possible: (x^2 - 25)/(x + 5)", "x - 5", "Does not simplify"),
)
def sees_no_factor(task: Cancelling) -> Iterator[Slip]:
    if not refuses(task.problem):
        variant = "uninvited" * (not task.problem.says("if possible"))
        yield Slip("Does not simplify", None, f"{show(task.expr)} is left as it is", variant)


@mistake(
    "Adds or subtracts the denominators as well as the numerators",
    "Write both fractions over a common denominator, then combine the numerators only.",
    prior=0.75,
    variants={"cancelled": 0.3, "product": 0.4},
    example=("Simplify 2/x + 5/y", "(2y + 5x)/(xy)", "7/(x + y)"),
)
def straight_across(task: TwoFractions) -> Iterator[Slip]:
    top, bottom = task.joined(task.a, task.c), task.joined(task.b, task.d)
    if task.op != "÷":
        how = "Tops are combined with tops, and bottoms with bottoms"
        yield from task.gives(top, bottom, how, "product" * (task.op == "*"))


@mistake(
    "Changes the denominators but not the numerators",
    "Whatever you multiply a denominator by, multiply its numerator by the same.",
    prior=0.6,
    variants={"cancelled": 0.3, "product": 0.5, "own": 0.6, "one": 0.3},
    example=("Simplify 2/x + 5/y", "(2y + 5x)/(xy)", "7/(xy)"),
)
def numerators_unscaled(task: TwoFractions) -> Iterator[Slip]:
    if not task.is_sum:
        return
    m, n = task.scales
    top, bottom = task.joined(task.a, task.c), times(task.b, m)
    how = "The numerators are not scaled"
    yield from task.gives(top, bottom, how)
    yield from task.gives(top, times(task.b, task.d), how, "product")
    crossed = task.joined(times(task.a, n), times(task.c, m))
    yield from task.gives(crossed, bottom, "Each numerator is scaled by the wrong amount", "own")
    if [ONE] not in (m, n):
        partly = task.joined(times(task.a, m), task.c)
        yield from task.gives(partly, bottom, "Only one numerator is scaled", "one")


@mistake(
    "Does not multiply or subtract the whole of a numerator",
    "Put each numerator in brackets. Multiply every term in it, and subtract every term too.",
    prior=0.7,
    variants={"cancelled": 0.3, "first only": 0.55},
    example=("Simplify (x + 1)/2 - (x + 4)/3", "(x - 5)/6", "(x + 11)/6"),
)
def part_of_numerator(task: TwoFractions) -> Iterator[Slip]:
    m, n = task.scales
    left, right, bottom = times(task.a, m), times(task.c, n), times(task.b, m)
    if task.op == "-" and len(right) > 1:
        how = "Only the first term is subtracted"
        yield from task.gives([*left, -right[0], *right[1:]], bottom, how)
    if task.is_sum:
        firsts = [
            [full[0], *(own if len(own) > 1 else scale)[1:]]
            for full, own, scale in ((left, task.a, m), (right, task.c, n))
        ]
        how = "Only the first terms are multiplied"
        yield from task.gives(task.joined(*firsts), bottom, how, "first only")


@mistake(
    "Confuses the methods for adding and for multiplying fractions",
    "To add, use a common denominator. To multiply, multiply the tops and multiply the bottoms.",
    prior=0.35,
    variants={"cancelled": 0.5, "tops": 0.8, "bottoms": 0.8},
    example=("Simplify 2/x + 5/y", "(2y + 5x)/(xy)", "10/(xy)"),
)
def wrong_method(task: TwoFractions) -> Iterator[Slip]:
    a, b, c, d = task.a, task.b, task.c, task.d
    if task.is_sum:
        yield from task.gives(times(a, c), times(b, d), "The fractions are multiplied")
    elif task.op == "*":
        m, n = task.scales
        yield from task.gives([*times(a, m), *times(c, n)], times(b, m), "The fractions are added")
        yield from task.gives([*a, *c], times(b, d), "The tops are added", "tops")
        yield from task.gives(times(a, c), [*b, *d], "The bottoms are added", "bottoms")
        if b == d:
            yield from task.gives(times(a, c), b, "The denominator is kept")


@mistake(
    "Turns the wrong fraction upside down, or none",
    "To divide, multiply by the reciprocal of the second fraction. To multiply, turn nothing over.",
    prior=0.6,
    variants={"cancelled": 0.9, "both": 0.4, "product": 0.7},
    example=("Simplify 2/x ÷ 5/y", "2y/(5x)", "10/(xy)"),
)
def wrong_reciprocal(task: TwoFractions) -> Iterator[Slip]:
    a, b, c, d = task.a, task.b, task.c, task.d
    if task.op == "÷" and isinstance(key := task.problem.expr, Op) and key.op == "*":
        for parts, turned in (
            ((a, b, c, d), "Neither"),
            ((b, a, c, d), "The first"),
            ((b, a, d, c), "Each"),
        ):
            w, x, y, z = map(row, parts)
            yield Slip(fraction(w, x) * fraction(y, z), None, f"{turned} fraction is turned over")
    elif task.op == "÷":
        yield from task.gives(times(a, c), times(b, d), "Neither fraction is turned over")
        yield from task.gives(times(b, c), times(a, d), "The first fraction is turned over")
        yield from task.gives(times(b, d), times(a, c), "Both fractions are turned over", "both")
    elif task.op == "*" and [ONE] in (b, d):
        whole = a if b == [ONE] else c
        how = "The denominator is multiplied too"
        yield from task.gives(times(a, c), times(times(b, d), whole), how)
    elif task.op == "*":
        yield from task.gives(times(a, d), times(b, c), "They are cross-multiplied", "product")


@mistake(
    "Cancels each term with the one below it",
    "Cancelling divides the whole top and the whole bottom by one factor that they share.",
    prior=0.4,
    variants={"cancelled": 0.5, "numbers": 0.8},
    example=("Simplify (4x + 6)/(4x + 2)", "(2x + 3)/(2x + 1)", "(x + 3)/(x + 1)"),
)
def cancels_in_columns(task: Cancelling) -> Iterator[Slip]:
    top, bottom = task.top, task.bottom
    if [t.letters for t in top] == [t.letters for t in bottom]:
        shared = [Term.of(common_factor([a, b]).size) for a, b in zip(top, bottom, strict=True)]
        above, below = (
            [t / k for t, k in zip(part, shared, strict=True)] for part in (top, bottom)
        )
        yield from task.gives(above, below, "Each pair of numbers is cancelled")
        if len(top) == 3 and top[0] == bottom[0]:
            yield from task.gives(
                above[1:], below[1:], "The squares are crossed out too", "numbers"
            )
        last = top[-1] / bottom[-1]
        yield from task.gives([last], [ONE], "All the letters are crossed out", "numbers")


@mistake(
    "Adds letters where they should be multiplied in a fraction",
    "Multiply every term of the tops, and of the bottoms. The powers of a letter add.",
    prior=0.3,
    variants={"cancelled": 0.6},
    example=("Simplify 2/(x + 1) × 5/(3y)", "10/(3y(x + 1))", "10/(3xy + 1)"),
)
def multiplies_carelessly(task: TwoFractions) -> Iterator[Slip]:
    if task.is_sum:
        return
    c, d = (task.c, task.d) if task.op == "*" else (task.d, task.c)
    top, (short, long) = times(task.a, c), sorted((task.b, d), key=len)
    if len(short) == 1 < len(long):
        yield from task.gives(top, [short[0] * long[0], *long[1:]], "One term is multiplied")
    elif len(long) == 1 and len((both := short[0] * long[0]).letters) == 1 < both.degree:
        counted = Term.of(both.size * both.degree, {both.letters[0][0]: 1})
        yield from task.gives(top, [counted], "The letters are counted, not multiplied")
