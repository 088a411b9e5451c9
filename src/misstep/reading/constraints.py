"""Conditions that an answer must meet, where a question with several answers is not read whole.

An option that fails one of them is wrong, whatever else the stem asks. They come from the phrases
that were understood, and from arithmetic: in "A rug covers 48 square feet. Its sides could be", a
key of 8 by 6 has the product 48, which it would hardly have by chance.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations

from misstep.maths import (
    Answer,
    MathsError,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Words,
    is_literal,
    show,
)
from misstep.reading.asking import Asking, asking
from misstep.reading.clauses import number, rounded_to
from misstep.reading.conditions import MAX_TEXT
from misstep.reading.descriptions import NEGATION, Description
from misstep.reading.readers import Proposal, cued_search, sure
from misstep.reading.stem import Stem
from misstep.tasks.clause import Clause
from misstep.tasks.measuring import expr_of, size_of, unit_in
from misstep.tasks.select import Select

_MOST_PIECES = 8
_ALTERNATIVE = (
    r"(?<!than )\bor\b(?! (?:more|less|fewer|equal|rounded))|\beither\b|\bestimat|\bclose|\bcalled"
)
_REFUTES = r"counter-?example|disprove|(?:show|prove)s? (?:that )?\S+ (?:is )?(?:wrong|false)"
_INEXACT = re.compile(
    r"\b(?:than|least|most|over|under|above|below|between(?: # and)?|about|within|up to|near"
    r"|(?:multiple|factor)s? of|into) (?:\w+ )?$"
)
"""Before a number that bounds the answer or divides it, and so is no measure of it."""
_OPERATORS = re.compile(
    r"\b(?:than|twice|doubl\w+|tripl\w+|hal[fv]\w*|times|plus|minus|sum|total|product|difference"
    r"|add\w*|subtract\w*|left|rest|other|next|more|fewer|less|away|off|then)\b"
)
_BROAD = {"greater", "less", "at_least", "at_most", "odd", "even", "positive", "negative"}
_BROAD |= {"integer", "whole", "natural", "composite", "acute", "rational", "satisfies"}
"""Tests that so many numbers pass that the key's passing shows nothing."""

_MEASURED = {
    "sum": r"sum|add|total|pa(?:y|id)|coin|together|make|spen[dt]|\+",
    "product": r"area|product|cover|square|cub[eio]|volume|multipl|×|array|rows|hold",
    "perimeter": r"perimeter|fenc|a?round|border|edg",
    "half_product": r"triang.*area|area.*triang",
    "mean": r"mean|average",
    "median": r"median|middle",
    "range": r"range|differ|apart|gap|\blast[se]|took|takes",
    "hcf": r"hcf",
    "lcm": r"lcm",
    "intercept": r"y[- ](?:axis|intercept)",
    "gradient": r"gradient",
    "absolute": r"modulus|magnitude|from (?:the origin|zero)",
}
"""Each measure of an option, and words of which a stem that gives it will have one."""
_RELATED = {
    "equivalent": r"same|equ[ai][lv]|else|another|also|differ|way|writ|express|match|show|label"
    r"|identical|represent|form|break|split|convert|say|given as|answer|result|quotient"
    r"|worth|value",
    "solved_by": r"solution|root|solv|through|vertex|turning|contain|true|satisf|zero",
    "parallel": r"parallel|no solution|never|same (?:gradient|direction)|inconsistent",
    "perpendicular": r"perpendicular|right angle|orthogonal|normal",
    "has_factor": r"divisible|factor",
    "subset": r"subset",
    "like_term": r"like term|combin|collect",
}
"""Likewise for each way in which an option may stand to one of the stem's pieces."""

_SORTS = {
    "continuous data": r"continuous (?:data|variable)|(?:data|variable) \w*(?: is)? ?continuous",
    "discrete data": r"discrete",
    "qualitative data": r"qualitative|categorical",
    "a transformation that keeps lengths": r"transformation.*(?:congruent|same size|rigid|preserv)",
    "a prism": r"(?:is|name) a prism\W*$|same cross-section",
    "a shape that tessellates": r"tessellat|\btile\b.*without gaps",
    "a cross-section of a cube": r"(?=.*\bcube\b)(?=.*(?:slice|cross.section))",
    "a test of congruence": r"(?:test|criteri|condition).*congruen",
    "a shape whose diagonals are perpendicular": r"perpendicular diagonals|diagonals [^.?]*"
    r"(?:perpendicular|cross at (?:#|right))",
    "a shape whose diagonals are equal": r"equal diagonals|diagonals (?:\w+ ){0,3}equal",
    **{
        f"true of every {shape}": rf"(?=.*\b(?:true|correct))(?=.*\b(?:every|all) {shape})"
        for shape in ("rhombus", "rectangle", "parallelogram")
    },
}
"""The cue for each of the sorts in `misstep.tasks.sorts`."""


@cued_search
def necessary(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    asked = asking(stem)
    if isinstance(answer, Words) and (named := _named(asked, answer)):
        yield sure(Select(((named,),), partial=True), False)
        return
    is_fixed = asked.for_one and stem.text.count("□") < 2
    if is_fixed or len(asked.text) > MAX_TEXT or not asked.is_english or asked.has_picture:
        return
    said = Description(asked)
    if asked.says(_REFUTES):
        yield from (sure(task, False) for task in [_refuting(said, answer)] if task)
        return
    whole, is_plain = said.select() or (None, False)
    status = whole.beside(answer, answer).status if whole else "unknown"
    if whole and (status == "right" or (is_plain and status == "wrong")):
        yield sure(whole, False)
        return
    if NEGATION.search(said.rest) or asked.says(_ALTERNATIVE):
        return
    holds = partial(_holds, key=answer)
    groups = [g for g in said.groups if not _OPERATORS.search(said.rest) or g[0].measure]
    if any(set(map(holds, group)) == {"wrong"} for group in groups):
        groups = []  # The phrases are said of something else.
    needs = [g for g in groups if "right" in map(holds, g) and not any(map(_is_broad, g))]
    # Any one of these may be the coincidence, so an option has to fail them all.
    if induced := tuple(c for c in _candidates(asked, answer) if holds(c) == "right"):
        needs.append(induced)
    if needs:
        yield sure(Select(tuple(needs), partial=True), False)


def suggested(stem: Stem, key: Answer) -> tuple[Select, bool]:
    """Whatever the stem suggests and the key bears out, and whether it gives no other number.

    This proves nothing. But an option that passes it all may be as right as the key.
    """
    asked = asking(stem)
    if len(asked.text) > MAX_TEXT or asked.singles_out:
        return Select(), False
    said = Description(asked)
    met = [c for c in said.clauses if _holds(c, key) == "right"]
    # With numbers to work from, or things to count, a mere bound is no guide to the answer.
    is_worked = said.rest.count("#") > 1 or asked.says(r"\bhow many [^.?]*(?:than|at \w+st) #")
    needs = [(clause,) for clause in met if not (is_worked and asked.for_one and _is_broad(clause))]
    if not met and 0 < (count := len(re.findall("(?<!nearest )#(?! (?:dec|sig))", asked.text))) < 4:
        whole = (c for c in _candidates(asked, key) if count == 1 or len(c.args) == count == 3)
        needs = [(c,) for c in whole if _holds(c, key) == "right"][:1]
    is_all = "#" not in said.rest and len(met) == len(said.clauses)
    return Select(tuple(needs)), is_all and all(clause.test != "satisfies" for clause in met)


def _named(asked: Asking, key: Answer) -> Clause | None:
    """The sort of thing that is asked for, or the chance of an event on one dice."""
    if (
        NEGATION.search(asked.text)
        or asked.has_picture
        or not (asked.wants_a_fit or "true" in asked.text)
    ):
        return None
    found = [Clause("sort", (Words(name),)) for name, cue in _SORTS.items() if asked.says(cue)]
    if asked.says(r"\bdi(?:e|ce)\b") and not asked.says(
        r"\b(?:two|twice|biased|coin|and)\b|# dice"
    ):
        chance = asked.says(r"probability (?:of )?#")
        sided = asked.says(r"#[- ]sided")
        faces = asked.pieces(*sided.span()) if sided else (number(6),)
        found += [Clause("chance", (*asked.pieces(*chance.span()), *faces))] if chance else []
    elif asked.pieces() and not asked.says("# degrees|cross at #"):
        return None
    return next((clause for clause in found if _holds(clause, key) == "right"), None)


def _holds(clause: Clause, key: Answer) -> str:
    return Select(((clause,),)).check(key).status


def _refuting(said: Description, key: Answer) -> Select | None:
    """A counterexample fails a claim's conclusion, which is the one clause that the key fails."""
    failed = [clause for clause in said.clauses if _holds(clause, key) == "wrong"]
    if len(failed) != 1 or "#" in said.rest or _OPERATORS.search(said.rest):
        return None
    return Select(((failed[0].opposite,),), partial=True)


def _is_broad(clause: Clause) -> bool:
    is_equation = clause.test == "satisfies" and getattr(clause.args[0], "signs", ()) == ("=",)
    return clause.negated or (clause.test in _BROAD and not (clause.measure or is_equation))


def _candidates(asked: Asking, key: Answer) -> Iterator[Clause]:
    marks = [mark.start() for mark in re.finditer("#", asked.text)][:_MOST_PIECES]
    pieces = [asked.pieces(at, at + 1)[0] for at in marks if not _INEXACT.search(asked.text[:at])]
    # In "□ × □ = 56" the number is what matters.
    pieces += [Quantity(p.sides[-1]) for p in pieces if isinstance(p, Relation) and "□" in show(p)]
    if (joined := re.search("# #", asked.text)) and all(map(unit_in, asked.pieces(*joined.span()))):
        pieces.append(Several(asked.pieces(*joined.span()), "+"))
    numbers = [p for p in pieces if isinstance(p, Quantity) and is_literal(p.expr)]
    cued: Callable[[str], object] = asked.stem.says
    for measure in (measure for measure, cue in _MEASURED.items() if cued(cue)):
        yield from (Clause("equal", (n,), measure=measure) for n in numbers if n != key)
    for test in (test for test, cue in _RELATED.items() if cued(cue)):
        yield from (Clause(test, (piece,)) for piece in pieces if piece != key)
    for piece in pieces:
        if isinstance(piece, Relation) and piece.signs == ("=",) and isinstance(key, Point):
            yield Clause("satisfies", (piece,))
    if cued(r"similar|same|rate|proportion|scale|per\b|each"):
        for size in (2, 3):
            runs = (tuple(numbers[at : at + size]) for at in range(len(numbers) - size + 1))
            yield from (Clause("proportional", run) for run in runs)
    if len(numbers) == 3:
        yield from (Clause("weighted", order) for order in permutations(numbers))
    for each in numbers:
        with suppress(MathsError, ArithmeticError):
            yield rounded_to(each, asked.stem)
    if cued(r"how many|number of") and cued(r"ratio|probability|p\(|fraction") and len(pieces) == 1:
        yield from _whole_shares(pieces[0])


def _whole_shares(share: Answer) -> Iterator[Clause]:
    """Things that are shared as 3:4 or 3/7 come in 3s, 4s or 7s."""
    with suppress(MathsError, ArithmeticError, ValueError):
        if isinstance(share, Ratio):
            first, second = (Fraction(size_of(Quantity(part))) for part in share.parts)
            part = first / (first + second)
        else:
            part = Fraction(
                size_of(
                    Quantity(share.sides[-1] if isinstance(share, Relation) else expr_of(share))
                )
            )
        sizes = (part.denominator, part.numerator, part.denominator - part.numerator)
        yield from (Clause("multiple", (number(size),)) for size in sizes if size > 1 > part)
