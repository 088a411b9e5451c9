"""Expressions, equations and inequalities that a stem gives in words or as a story."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from operator import add, mul

from misstep.maths import (
    Expr,
    Relation,
    Var,
    num,
    variables,
)
from misstep.maths.solving import unknowns
from misstep.reading import Proposal, Stem, reader, sole_expr, sure
from misstep.reading.algebra import algebra
from misstep.reading.phrases import wordings
from misstep.reading.stem import MARK, compiled
from misstep.tasks.balance import neat
from misstep.tasks.express import Express, Sign
from misstep.tasks.solve import Solve
from misstep.tasks.system import System
from misstep.tasks.terms import terms_of

_SIGNS: tuple[tuple[Sign, str], ...] = (
    ("≥", r"(?:greater|more) than,? or equal to|at least|not? (?:less|fewer|smaller) than"),
    ("≤", r"(?:less|smaller|fewer) than,? or equal to|at most|not? (?:more|greater) than"),
    (">", r"(?:greater|more) than|exceeds|above|over"),
    ("<", r"(?:less|smaller|fewer) than|below|under"),
    ("=", r"equals|equal(?: to)?|(?:ha(?:s|ve) )?the same (?:value )?as|comes? to|gives|"
          r"makes|results in|to (?:get|give)|"
          r"(?:gets?|got)(?: the answer| an answer of)?|"
          r"(?:the|my|her|his) (?:\w+ )?(?:answer|result)(?: \w+ \w+)? (?:is|was)|is|was"),
)  # fmt: skip
_LINK = compiled(
    rf"({MARK})[.,]? (?:and )?(?:(?:i|she|he|you) )?"
    r"(?:is |are |stays |remains |(?:must |will |to )?be )?"
    rf"(?:{'|'.join(f'({words})' for _, words in _SIGNS)}) (?=({MARK}))"
)
_OF_TWO: tuple[tuple[str, Callable[..., tuple[Expr, Expr]]], ...] = (
    (r"# and # (?:\w+ ){0,2}(?:equal|the same)\b(?! to| as)", lambda a, b: (a, b)),
    (r"# and # (?:(?:add|sum)s? (?:up )?to|total|ha(?:s|ve) a (?:sum|total) of) #",
     lambda a, b, c: (a + b, c)),
    (r"# and # (?:differ by|have a difference of) #", lambda a, b, c: (a - b, c)),
    (r"# and # (?:multiply to(?: give| make)?|have a product of) #", lambda a, b, c: (a * b, c)),
)  # fmt: skip
_UNREAD = compiled(
    r"\b(?:add|plus|minus|subtract|multipl|divid|doubl|twice|tr[ie][pb]l|hal[fv]|squar|cub|times)"
)
"""An operation that is left in the outline is missing from the phrases."""
_BOUND = rf"({'|'.join(words for _, words in _SIGNS[:-1])}) ({MARK})"
_BOUNDS = compiled(rf"{_BOUND},? (and|but|or) (?:is )?{_BOUND}")
_CIRCLE = compiled(
    r"\b(?:(filled|closed|solid|shaded|coloured|black)|open|empty|hollow|unfilled|unshaded|white)"
    r"[a-z ]{0,12}(?:circle|dot)[a-z ]{0,24}?(-?\d+(?:\.\d+)?)(?: and (-?\d+(?:\.\d+)?))?"
)
_SYMBOLS = (
    r"expression|equation|inequalit|algebra|symbols|translate|represent|formula|shows?\b|writ|means"
)
_NUMBER = r"\b(?:a|the|my|his|her|one|some|original|starting) number|two numbers"
_PAIR = (
    (r"(?i:the )?[Tt]wo (?:\w+ )?(?:numbers|integers)", "x and y"),
    (r"\b(?:[Oo]ne|[Tt]he (?:larger|greater|first))(?: number| integer| of them)?(?= is)", "x"),
    (r"(?:the other|another|the (?:smaller|second))(?: number| integer)?", "y"),
    (r"[Tt]heir (sum|difference|product)", r"the \1 of x and y"),
)
_PLAINER = (
    (r"(?<!\w)['‘]([^'‘’]{3,80})['’](?!\w)", r"\1"),
    (
        r"(?<=[\dd,.] )((?:and |[Tt]hen )*)(\d+) is (?:then )?(add|subtract)ed(?=[.,]| to g)",
        r"\1\3 \2",
    ),
    (r"(?:[Tt]he (?:result|answer)|[Ii]t|[Tt]his) is (?:then )?(multiplied|divided)", r"then \1"),
)
_BILL = compiled(
    rf"({MARK}|\ban?|\bone) ([a-z ]{{3,25}}?) and ({MARK}|an?|one) ([a-z]{{3,}})"
    rf"[a-z ,']{{0,45}}?({MARK})"
)


def relations_in_words(read: Stem) -> list[Relation]:
    """The equations and inequalities that its words make of its pieces."""
    found = [
        Relation(sides(*exprs))
        for pattern, sides in _OF_TWO
        for exprs in read.find_exprs(pattern)
        if any(map(variables, exprs[:2]))
    ]
    for match in _LINK.finditer(read.outline):
        left, right = map(sole_expr, read.marked(match[1] + match[len(_SIGNS) + 2]))
        sign = next(sign for at, (sign, _) in enumerate(_SIGNS) if match[at + 2])
        if left and right and variables(left - right):
            found.append(Relation((left, right), (sign,)))
    return found


@reader
def in_words(stem: Stem) -> Iterator[Proposal]:
    wants_symbols = stem.says(_SYMBOLS)
    if not (wants_symbols or stem.says(_NUMBER)) or len(stem.text) > 500 or algebra(stem).relations:
        return
    conventional = bool(stem.says("convention|algebraic notation|using algebra"))
    text = reduce(lambda text, swap: re.sub(swap[0], swap[1], text), _PLAINER, stem.stem)
    readings = wordings(stem if text == stem.stem else Stem(text))
    for read in readings:
        unnamed = not re.search(r"\bn\b", stem.text) and bool(stem.says(_NUMBER))
        said = relations_in_words(read)
        is_clear = len(readings) == 1 and not stem.says(
            r"\bnot\b(?! (?:more|less))|who|says|picture|describes"
        )
        is_clear = is_clear and not _UNREAD.search(read.outline)
        pieces = len(compiled(MARK).findall(read.outline))
        for relation in said[:2]:
            left, right = relation.sides
            sign = next(sign for sign, _ in _SIGNS if sign == relation.signs[0])
            if isinstance(left, Var) and sign == "=":
                left, right = right, left
            is_all = is_clear and len(said) == 1
            if wants_symbols and not stem.says("solve"):
                yield sure(Express(left, sign, right, unnamed=unnamed), is_all and pieces == 2)
            if len(unknowns(relation)) == 1 and not isinstance(relation.sides[0], Var):
                then = Var(min(unknowns(relation))) if sign == "=" and unnamed else None
                is_asked = not wants_symbols and stem.says(
                    r"(?:find|what (?:is|was)) \w+ (?:\w+ )?number\W*(?:\[|$)|what number"
                )
                is_linear = all(t.degree in (0, 1) for t in terms_of(left - right))
                yield sure(
                    Solve(relation, then=then),
                    len(said) == len(readings) == 1
                    and is_asked
                    and then
                    and is_linear
                    and _all_used(read, relation),
                )
        phrases = [expr for expr in read.phrases if variables(expr)]
        if conventional:
            phrases = phrases or algebra(stem).exprs
        is_worked = stem.says(r"expand|simply|as a \w+nomial|without (?:the )?brackets")
        for expr in phrases[:2] if wants_symbols and not said and not is_worked else ():
            is_wanted = stem.says("expression|algebra|translate") and not stem.says("simplif|value")
            tidy = neat(expr) if conventional else expr
            task = Express(tidy, conventional=conventional, unnamed=unnamed)
            yield sure(task, is_clear and pieces == 1 and is_wanted)


def _all_used(read: Stem, relation: Relation) -> bool:
    exprs = (expr for found in read.find_exprs("#") for expr in found)
    return all(isinstance(expr, Var) or expr in relation.sides for expr in exprs)


@reader
def two_bounds(stem: Stem) -> Iterator[Proposal]:
    """Numbers that are "less than 3 or at least 7"."""
    if stem.says("inequalit|interval") and (match := _BOUNDS.search(stem.outline)):
        letter = re.search(r"\b([b-z]) is\b", stem.text)
        bounds = [
            Relation((Var(letter[1] if letter else "n"), end), (sign,))
            for words, mark in (match.group(1, 2), match.group(4, 5))
            for sign, pattern in _SIGNS
            if re.fullmatch(pattern, words) and (end := sole_expr(stem.marked(mark)[0]))
        ]
        if len(bounds) == 2:
            yield Solve(bounds[0], also=bounds[1], joiner="or" if match[3] == "or" else "and")


@reader
def number_line(stem: Stem) -> Iterator[Proposal]:
    """Circles that are filled in or open, at the ends of a line or of an arrow."""
    if "number line" not in stem.lower or not stem.says("inequalit|integer"):
        return
    circles = _CIRCLE.findall(stem.lower)
    ends = [(num(end), bool(closed)) for closed, *both in circles for end in both if end][:3]
    bounds = [
        [Relation((Var("n"), end), (sign,)) for sign in ("≥≤" if closed else "><")]
        for end, closed in ends
    ]
    is_asked = not stem.says(r"\bnot\b|who|says|solv|both") and len(stem.question) < 80
    is_asked = is_asked and not stem.says("integer|whole number")
    if len(bounds) == 1:
        ways = re.findall(
            r"(?:pointing|points|going|extend\w+)(?: to the)? (right|left)", stem.lower
        )
        for way, bound in zip(("right", "left"), bounds[0], strict=True):
            yield sure(Solve(bound), is_asked and ways == [way])
    elif len(bounds) == 2:
        signs = tuple("≤" if closed else "<" for _, closed in ends)
        is_joined = stem.says(r"joined|connect|line between") and not stem.says("arrow")
        between = Solve(Relation((ends[0][0], Var("n"), ends[1][0]), signs))
        if stem.says("integer|whole number"):
            yield from (
                replace(between, asks=asks) for asks in ("count", "integers", "least", "greatest")
            )
            return
        yield sure(between, is_asked and is_joined)
        yield Solve(bounds[0][1], also=bounds[1][0], joiner="or")


@reader
def two_numbers(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"two (?:\w+ )?(?:numbers|integers)|one number is") or len(stem.text) > 500:
        return
    text = reduce(lambda text, swap: re.sub(swap[0], swap[1], text), _PAIR, stem.text)
    equations = tuple(r for r in relations_in_words(wordings(Stem(text))[0]) if r.signs == ("=",))
    if len(equations) == 2:
        yield from (System(equations, then) for then in (None, Var("x"), Var("y")))


@reader
def consecutive(stem: Stem) -> Iterator[Proposal]:
    pattern = r"(sum|product) of (two|three|four|five) consecutive (odd |even )?"
    if "consecutive" in stem.lower and (said := stem.says(pattern)) and stem.givens:
        n, step = Var("n"), 2 if said[3] else 1
        count = ("two", "three", "four", "five").index(said[2]) + 2
        numbers: list[Expr] = [n, *(n + at * step for at in range(1, count))]
        relation = Relation(
            (reduce(add if said[1] == "sum" else mul, numbers), stem.givens[-1].expr)
        )
        for then in numbers:
            yield Solve(relation, then=then, asks="all" if said[1] == "sum" else "positive")


@reader
def two_bills(stem: Stem) -> Iterator[Proposal]:
    """So many of each of two things cost this much, and so many more cost that."""
    if stem.lower.count(" and ") < 2 or len(bills := _BILL.findall(stem.outline)) != 2:
        return
    x, y = Var("x"), Var("y")
    rows = []
    for a, _, b, _, cost in bills:
        sizes = [sole_expr(next(iter(stem.marked(mark)), None)) or num(1) for mark in (a, b, cost)]
        rows.append(sizes)
    for scale in (1, 100) if stem.says("£") else (1,):
        equations = tuple(
            Relation((neat(a * x + b * y), neat(c * scale, True))) for a, b, c in rows
        )
        yield from (System(equations, then) for then in (x, y, x + y))
