"""Every solution of an equation or of inequalities in one letter, and how they are written."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from math import isqrt
from typing import Literal

from misstep.maths import (
    INFINITY,
    Answer,
    Empty,
    Expr,
    Interval,
    MathsError,
    Op,
    Relation,
    Several,
    Var,
    Words,
    approximate,
    beside,
    fraction,
    lowest_terms,
    num,
    root,
    variables,
    walk,
)
from misstep.maths.solving import holds, relations
from misstep.tasks.calculation import exact
from misstep.tasks.task import Verdict
from misstep.tasks.term_factors import MAX_SIZE, factorised, quotient
from misstep.tasks.terms import Terms, coefficients, collected

NONE = Words("No solution")
NO_REAL = Words("No real solutions")
ENDLESS = Words("Infinitely many solutions")
ALL = Words("All real numbers")

_COUNTS = {
    "none": r"^(?:there (?:is|are) |it has )?(?:no (?:real )?(?:solution|root)|none$|zero$)|"
    r"^dne$|^inconsistent|^∅$|^(?:the )?empty set",
    "endless": r"^(?:there are |it has )?(?:an )?infinite|^all real|^dependent",
    "1": r"^(?:exactly |only )?one(?: \w+)?(?: solution| root)?$",
    "2": r"^(?:exactly )?two(?: \w+){0,2}$",
}


def count_in(option: Answer) -> str:
    """How many solutions it says there are, if that is all it says: none, 1, 2 or endless."""
    text = option.text.lower().strip(". ") if isinstance(option, Words) else ""
    if isinstance(option, Empty):
        return "none"
    return next((count for count, words in _COUNTS.items() if re.search(words, text)), "")


def verdict_on_count(option: Answer, right: object) -> Verdict | None:
    """For an option that says that there are no solutions, or no end of them."""
    if (said := count_in(option)) not in ("none", "endless"):
        return None
    if isinstance(right, Words) and count_in(right) == said:
        return Verdict("right", right.text.lower())
    return Verdict("wrong", "that is not how many solutions there are")


def value(expr: Expr) -> Fraction | float:
    return found if (found := exact(expr)) is not None else approximate(expr)


def quadratic_roots(a: Fraction, b: Fraction, c: Fraction) -> list[Expr]:
    """The real solutions of ax² + bx + c = 0, in order and with any surd simplified."""
    if not a:
        return [lowest_terms(-c / b)] if b else []
    centre, square = -b / (2 * a), (b * b - 4 * a * c) / (4 * a * a)
    return around(centre, square)


def around(centre: Fraction, square: Fraction) -> list[Expr]:
    """centre ± √square."""
    if square <= 0:
        return [] if square else [lowest_terms(centre)]
    inside = square.numerator * square.denominator
    if isqrt(inside) ** 2 == inside:
        reach = Fraction(isqrt(inside), square.denominator)
        return [lowest_terms(centre - reach), lowest_terms(centre + reach)]
    whole = next(n for n in range(isqrt(min(inside, MAX_SIZE)), 0, -1) if inside % (n * n) == 0)
    size = Fraction(whole, square.denominator)
    under = (centre * size.denominator).denominator * size.denominator
    surd: Expr = root(inside // whole**2)
    surd = surd if size * under == 1 else beside(size * under, surd)
    tops = [num(centre * under) - surd, num(centre * under) + surd] if centre else [-surd, surd]
    return [top if under == 1 else fraction(top, under) for top in tops]


def zeros(terms: Terms, letter: str) -> list[Expr]:
    """Where terms in one letter add up to zero. Raises MathsError if that is beyond factors."""
    if sizes := coefficients(terms, letter, 2):
        return quadratic_roots(*sizes)
    found = factorised(terms)
    if found.outside.powers.keys() - {letter} or found.outside.degree.denominator > 1:
        raise MathsError("The equation has other letters, or roots.")
    roots = [num(0)] if found.outside.degree > 0 else []
    for bracket in found.brackets:
        if not (sizes := coefficients(bracket, letter, 2)):
            raise MathsError("The equation does not factorise into quadratics.")
        roots += quadratic_roots(*sizes)
    return in_order(roots)


def in_order(roots: Iterable[Expr]) -> list[Expr]:
    by_value = {value(expr): expr for expr in roots}
    return [by_value[at] for at in sorted(by_value)]


def _poles(expr: Expr, letter: str) -> list[Expr]:
    """Where it divides by zero."""
    found = []
    for _, node in walk(expr):
        match node:
            case Op("/" | "÷", (_, bottom)) if variables(bottom):
                found += zeros(quotient(bottom)[0], letter)
            case Op("^", (base, index)) if variables(base) and (exact(index) or 0) <= 0:
                found += zeros(quotient(base)[0], letter)
            case Op("root" | "^", (base, index)) if variables(base):
                if node.op == "root" or (exact(index) or Fraction(0)).denominator > 1:
                    raise MathsError("The letter is under a root.")
    return found


def solutions(left: Expr, right: Expr, letter: str) -> list[Expr] | None:
    """Those of a polynomial or rational equation, or None if every number is one."""
    top = collected(quotient(left - right)[0])
    poles = set(map(value, _poles(left - right, letter)))
    if not top and poles:
        raise MathsError("Every number is a solution, bar some.")
    roots = [x for x in zeros(top, letter) if value(x) not in poles] if top else None
    for root_ in [num(1)] if roots is None else roots:
        # This raises if a side divides by zero whatever the letter is.
        approximate(left - right, {letter: value(root_)})
    return roots


def listed(letter: str, roots: Sequence[Expr]) -> Answer:
    items = tuple(Relation((Var(letter), root)) for root in roots)
    return Several(items, "or") if len(items) > 1 else items[0] if items else NONE


def region(relations: Sequence[Relation], letter: str, joiner: Literal["and", "or"]) -> Answer:
    """Truth can change only where two sides meet or one is undefined, so those points settle it."""
    found: list[Expr] = []
    for left, right in (pair for relation in relations for pair in pairwise(relation.sides)):
        top = collected(quotient(left - right)[0])
        found += [*_poles(left - right, letter), *(zeros(top, letter) if top else [])]
    edges = in_order(found)
    at = [Fraction(value(edge)) for edge in edges] or [Fraction(0)]
    gaps = [at[0] - 1, *((low + high) / 2 for low, high in pairwise(at)), at[-1] + 1]
    # Even places are the gaps, and odd places the edges between them.
    points = [x for gap, edge in zip(gaps, edges, strict=False) for x in (gap, value(edge))]
    combine: Callable[[Iterable[bool]], bool] = all if joiner == "and" else any
    truths = [combine(_is_true(r, letter, x) for r in relations) for x in [*points, gaps[-1]]]
    if all(truths) or not any(truths):
        return ALL if truths[0] else NONE
    runs = [list(run) for true, run in groupby(range(len(truths)), truths.__getitem__) if true]
    spans = tuple(_span(Var(letter), edges, run[0], run[-1]) for run in runs)
    return Several(spans, "or") if len(spans) > 1 else spans[0]


def _is_true(relation: Relation, letter: str, at: Fraction | float) -> bool:
    try:
        return holds(relation, {letter: at})
    except MathsError:
        return False


def _span(x: Var, edges: list[Expr], first: int, last: int) -> Relation:
    if first == last and first % 2:
        return Relation((x, edges[first // 2]))
    upper = "≤" if last % 2 else "<"
    if first == 0:
        return Relation((x, edges[last // 2]), (upper,))
    low = edges[(first - 1) // 2]
    if last == 2 * len(edges):
        return Relation((x, low), ("≥" if first % 2 else ">",))
    return Relation((low, x, edges[last // 2]), ("≤" if first % 2 else "<", upper))


def as_intervals(found: Answer) -> Answer:
    """Inequalities that are solved for their letter, in interval notation. Anything else stays."""
    given = relations(found)
    spans = tuple(span for one in given if (span := _interval(one)))
    if not spans or len(spans) < len(given):
        return given[0] if len(given) == 1 else found
    return Several(spans, "or") if len(spans) > 1 else spans[0]


def _interval(relation: Relation) -> Interval | None:
    match relation:
        case Relation((low, Var(), high), (a, b)) if a in "<≤" and b in "<≤":
            return Interval(low, high, (a == "≤", b == "≤"))
        case Relation((Var(), high), ("<" | "≤" as sign,)):
            return Interval(-INFINITY, high, (False, sign == "≤"))
        case Relation((Var(), low), (">" | "≥" as sign,)):
            return Interval(low, INFINITY, (sign == "≥", False))
    return None
