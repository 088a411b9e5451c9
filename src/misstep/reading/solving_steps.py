"""Questions about one step of solving: the next line, an elimination, the quadratic formula."""

from collections.abc import Iterator

from misstep.maths import Relation, Var, lowest_terms, num, variables
from misstep.maths.solving import unknowns
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.algebra import INTO_THE_FORMULA, SUBJECT, algebra, is_elementary
from misstep.tasks import Formula, formulae_algebra  # noqa: F401
from misstep.tasks.elimination import Elimination
from misstep.tasks.next_line import NextLine
from misstep.tasks.solve import Solve
from misstep.tasks.terms import coefficients, terms_of

_STEP = (
    r"step|next|line of|operation|both sides|each side|equivalent|same solution|follows|"
    r"by (?:factoris|complet)"
)


_MATCHES = r"eliminat|\bmatch|coefficient|cancel|\b[a-z][ -]terms\b|same number of"
_TAKES = r"subtract\w* [^.]*from the (first|top|second|bottom)"


@reader
def next_line(stem: Stem) -> Iterator[Proposal]:
    if not (found := algebra(stem)) or not stem.says(_STEP):
        return
    if not found.relations and stem.says("both sides"):
        # Only the left-hand side is shown, and that settles the operation.
        yield from (NextLine(Relation((left, num(0))), "symbol") for left in found.exprs[:1])
    for relation in found.relations[-1:] if len(found.relations) < 4 else ():
        letters = unknowns(relation) - {"?"}
        letter = min(letters) if len(letters) == 1 else found.letter_after(SUBJECT, letters)
        if letter and len(relation.signs) == 1 and is_elementary(*relation.sides):
            yield from (
                NextLine(relation, asks, letter) for asks in ("line", "operation", "symbol")
            )
            if Solve(relation, letter).quadratic:
                yield from (
                    NextLine(relation, asks)
                    for asks in ("gathered", "factorised", "completed_square")
                )


@reader
def elimination(stem: Stem) -> Iterator[Proposal]:
    equations = tuple(r for r in algebra(stem).relations if r.signs == ("=",))
    if by := stem.says(r"multipl\w+ .{0,60}?\bby (-?\d{1,3})\b(?![./]\d)") if equations else None:
        for equation in equations[:2]:
            yield Elimination((equation,), "scaled", min(unknowns(equation)), int(by[1]))
    if len(equations) == 3:
        # Two pairs may have an equation in common.
        equations = tuple(
            p.answer for p in stem.maths if p.answer in equations and isinstance(p.answer, Relation)
        )
    if len(equations) not in (2, 4):
        return
    if stem.says(r"\badd|subtract") and len(equations) == 2:
        is_asked = stem.says(r"what (?:\w+ ){1,3}(?:get|end up)") and algebra(stem).is_plain(
            "first"
        )
        adds, takes = stem.says(r"\badd"), stem.says(_TAKES)
        yield sure(Elimination(equations, "sum"), is_asked and adds and not stem.says("subtr|mult"))
        is_asked = is_asked and takes and not stem.says(r"\badd|mult")
        for order, first in (equations, "first top"), (equations[::-1], "second bottom"):
            yield sure(Elimination(order, "difference"), is_asked and takes and takes[1] in first)
    if stem.says(_MATCHES):
        letters = unknowns(equations[0])
        named = stem.says(r"(?:eliminate|match|coefficients? of) (?:the )?([a-z])(?:'?s)?\b")
        # Two pairs may be set out one after the other, or side by side in a table.
        orders = dict.fromkeys([equations, equations[::2] + equations[1::2]])
        for letter in [named[1]] if named else sorted(letters):
            yield from (Elimination(order, "choice", letter) for order in orders)
            yield Elimination(equations, "scaled", letter)


@reader
def quadratic_formula(stem: Stem) -> Iterator[Proposal]:
    if "discriminant" not in stem.wording and "quadratic formula" not in stem.wording:
        return
    found = algebra(stem)
    if stem.says(INTO_THE_FORMULA):
        yield from (NextLine(relation, "formula") for relation in found.relations[:1])
    elif stem.says(r"\ba, b,? and c\b"):
        yield from (NextLine(relation, "sizes") for relation in found.relations[:1])
    sides = [
        r.sides[1] if isinstance(r.sides[0], Var) else r.sides[0] - r.sides[1]
        for r in found.relations
    ]
    for expr in sides + found.exprs:
        sizes = coefficients(terms_of(expr), min(variables(expr), default=""), 2)
        if sizes and sizes[0]:
            values = dict(zip("abc", map(lowest_terms, sizes), strict=True))
            is_asked = stem.says(r"(?:is|find|calculate|value of) the discriminant")
            is_plain = (
                found.is_plain()
                and len(sides + found.exprs) == 1
                and not stem.says("solution|root")
            )
            yield sure(Formula("discriminant", values), is_asked and is_plain)
            if stem.says("replace|missing|□"):
                parts = ("minus_b", "b_squared", "4ac", "2a")
                yield from (Formula(f"quadratic_{part}", values) for part in parts)
