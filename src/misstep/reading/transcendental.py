"""Exact values, identities and equations with logarithms, trigonometry, moduli, roots and i."""

import re
from collections.abc import Iterator
from itertools import product
from typing import cast

from misstep.maths import (
    IMAGINARY,
    PI,
    Expr,
    Interval,
    Op,
    Point,
    Relation,
    Var,
    apply,
    equivalent,
    num,
    substitute,
    variables,
    walk,
)
from misstep.maths.answers import is_name
from misstep.maths.solving import unknowns
from misstep.maths.tree import CIRCULAR, INVERSES
from misstep.reading.expressions import expressions, relations_shown, rules
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.exact_value import Exact
from misstep.tasks.invert import Asks, Invert
from misstep.tasks.logarithms import restated
from misstep.tasks.solve import Solve
from misstep.tasks.tidying import using
from misstep.tasks.unit_circle import Function, OtherRatio
from misstep.tasks.zeros import functions_in

_NAMED = (*CIRCULAR, *INVERSES.values(), "ln", "log", "exp")
_CUE = re.compile(r"sin|cos|tan|sec|csc|cot|log|ln|exp\(|e\^|i(?![a-z.'])|[√∜]\(?-")
_UNDOABLE = re.compile(
    r"sin|cos|tan|sec|csc|cot|log|ln|abs|[|√∛∜]|\^\(?[^\d(]|\^\(\S+[a-z/]|complex|imag"
)
_WORKS_OUT = (
    r"calculate|simplif|exact value|value of|what is|equivalent|equal to|express|write|expand|"
    r"condense|find the (?:product|sum|difference|quotient)|multiply|divide|add|subtract"
)
_OTHER_ASKS = (
    r"\bnot\b|solve|domain|range|period|amplitude|graph|deriv|differenti|integr|∫|lim|step|error|"
    r"part\b|coefficient|argument|polar|identity|reciprocal|inverse of|square of|quadrant|sign|"
    r"mistake|between|estimate|approxim|closest|twice|half|double|\bif\b|given|even|odd"
)
_SPEAKS_OF_I = r"(?<![a-z])b?i\b|complex|imaginary"
_PICKS: dict[Asks, str] = {
    "count": r"how many (?:\w+ ){0,2}(?:solutions|roots|values)|number of (?:\w+ )?solutions",
    "sum": r"sum of (?:all |the )*(?:\w+ )?(?:solutions|roots|values)",
    "greatest": r"(?:greatest|greater) (?:\w+ )?(?:solution|root|value)",
    "least": r"(?:least|smaller|first) (?:\w+ )?(?:solution|root|value)",
    "positive": r"positive (?:solution|root|value)",
    "one": r"\b(?:a|one) (?:possible )?(?:solution|root|value)|which of these",
}
_QUADRANTS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "first": 1, "second": 2, "third": 3, "fourth": 4}


def is_higher(expr: Expr) -> bool:
    has_i = any(node == IMAGINARY for _, node in walk(expr)) and not variables(expr)
    return bool(has_i or using(expr, *_NAMED) or Exact(expr).is_complex)


@reader
def exact_value(stem: Stem) -> Iterator[Proposal]:
    if not _CUE.search(stem.lower):
        return
    shown = [expr for expr in expressions(stem) if is_higher(expr)]
    is_alone = len(stem.maths) == 1 or (
        len(shown) == 1 and len(stem.maths) == 2 and stem.says(r"\bi = √")
    )
    is_sure = is_alone and (stem.says(_WORKS_OUT) or len(stem.outline) < 4)
    is_sure = is_sure and not stem.says(_OTHER_ASKS)
    for expr in shown[:3]:
        if stem.says("conjugate"):
            yield sure(Exact(expr, "conjugate"), is_alone and not stem.says("product|multipl|sum"))
        elif stem.says("modulus|absolute value|magnitude") and not using(expr, "abs"):
            yield sure(Exact(apply("abs", expr)), is_sure or is_alone)
        elif using(expr, "ln", "log") and stem.says(r"expand|sum (?:or|and) diff|in terms of"):
            yield sure(Exact(expr, "expanded"), is_sure and not stem.says("in terms of"))
        elif using(expr, "ln", "log") and stem.says(r"condense|(?:single|one) log"):
            yield sure(Exact(expr, "condensed"), is_sure)
        elif isinstance(expr, Op) and expr.op in INVERSES.values() and not variables(expr):
            yield sure(Exact(expr, "degrees"), is_sure and stem.says("degrees"))
            yield sure(Exact(expr), is_sure and stem.says("radian"))
        elif task := _ratio_of_inverse(expr):
            yield sure(task, is_sure)
        else:
            # Before complex numbers are taught, √(-4) has no value.
            is_open = Exact(expr).is_complex and (variables(expr) or not stem.says(_SPEAKS_OF_I))
            yield sure(Exact(expr), is_sure and not is_open)
            if is_open:
                yield Exact(expr, "real")
            if variables(expr) and using(expr, "ln", "log"):
                yield Exact(expr, "expanded")
    if (pair := _two_numbers(stem, shown)) is not None:
        yield Exact(pair)


def _two_numbers(stem: Stem, shown: list[Expr]) -> Expr | None:
    """A sum or a product that is asked for in words, or by the names of its numbers."""
    named = {
        line.sides[0].name: Op("()", (line.sides[1],))
        for line in relations_shown(stem)
        if isinstance(line.sides[0], Var) and is_higher(line.sides[1])
    }
    for expr in expressions(stem) if named else ():
        if variables(expr) and variables(expr) <= named.keys():
            return substitute(expr, named)
    if len(shown) == 2 and not variables(shown[0] + shown[1]):
        a, b = (Op("()", (expr,)) for expr in shown)
        for cue, expr in ("product|multipl", a * b), (r"sum|\badd", a + b), ("subtract", b - a):
            if stem.says(cue):
                return expr
    return None


def _ratio_of_inverse(expr: Expr) -> OtherRatio | None:
    """cos(arctan(x)) is the cosine of an angle whose tangent is x."""
    match expr:
        case Op(outer, (Op("arcsin" | "arccos" | "arctan" as inner, (value,)),)):
            is_acute = variables(value) or not using(value, "neg")
            if outer in CIRCULAR and outer != inner[3:] and is_acute:
                return OtherRatio(cast(Function, inner[3:]), value, cast(Function, outer))
    return None


@reader
def other_ratio(stem: Stem) -> Iterator[Proposal]:
    if "=" not in stem.lower or not re.search("sin|cos|tan|sec|csc|cot", stem.lower):
        return
    named = stem.says(r"quadrant (iv|i{1,3}|[1-4])\b|(first|second|third|fourth) quadrant")
    word = named and (named[1] or named[2])
    quadrant = (_QUADRANTS.get(word) or int(word)) if word else 2 if stem.says("obtuse") else 0
    quadrant = quadrant or int(bool(stem.says(r"acute|right.?(?:angled )?triangle")))
    asked = expressions(stem)
    for line in relations_shown(stem):
        match line:
            case Relation((Op(given, (angle,)), value), ("=",)) if given in CIRCULAR:
                for wanted, is_double in _ratios_of(angle, asked) if not variables(value) else ():
                    for place in [quadrant] if quadrant else (1, 2, 3, 4):
                        task = OtherRatio(cast(Function, given), value, wanted, place, is_double)
                        yield sure(task, quadrant and len(asked) == 1)


def _ratios_of(angle: Expr, exprs: list[Expr]) -> Iterator[tuple[Function, bool]]:
    """The function of the angle, or of its double, that each is: cos(90° - x) is its sine."""
    for expr in exprs[:3]:
        for name, times in product(CIRCULAR, (1, 2)) if variables(expr) else ():
            if equivalent(expr, apply(name, times * angle)):
                yield cast(Function, name), times == 2


@reader
def log_form(stem: Stem) -> Iterator[Proposal]:
    if "form" in stem.lower and stem.says(r"(?:logarithm\w*|log|exponential|index) form"):
        for line in relations_shown(stem):
            if task := restated(line):
                yield sure(task, len(stem.maths) == 1 and not stem.says(r"\bnot\b|solve"))


@reader
def equation(stem: Stem) -> Iterator[Proposal]:
    if not _UNDOABLE.search(stem.lower):
        return
    lines = [line for line in relations_shown(stem) if len(unknowns(line)) == 1]
    lines = [line for line in lines if not any(map(is_name, line.sides[1:-1]))]
    lines = [line for line in lines if set(line.signs) <= set("=<>≤≥")]
    if stem.says(r"zeros?\b|roots? of|x-intercept") and not any(map(_has_function, lines)):
        lines = [Relation((rule, num(0))) for rule in rules(stem)] or lines
    asks: Asks = next((name for name, cue in _PICKS.items() if stem.says(cue)), "all")
    imaginary = bool(stem.says("complex|imaginary"))
    found = [line for line in lines if _has_function(line) or (imaginary and line.signs == ("=",))]
    is_sure = len(found) == 1 and _asks_for_solutions(stem, min(unknowns(found[0])))
    for line in found[:2]:
        if not _has_function(line):
            yield sure(Invert(line, imaginary=True), is_sure and asks == "all")
        elif not Invert(line).is_wave:
            yield sure(Invert(line, asks=asks), is_sure and _pieces(stem) == 1)
        else:
            windows = _windows(stem)
            for within in windows or _usual_windows():
                yield sure(Invert(line, within, asks=asks), is_sure and len(windows) == 1)


@reader
def polynomial_zeros(stem: Stem) -> Iterator[Proposal]:
    """Those of a rule, and those of an equation that are not real though the stem is silent."""
    if "^" not in stem.text or not stem.says(r"solve|solutions?\b|zeros?\b|roots?\b"):
        return
    lines = [
        line for line in relations_shown(stem) if line.signs == ("=",) and len(unknowns(line)) == 1
    ]
    if not lines and stem.says(r"zeros?\b|roots of"):
        lines = [Relation((rule, num(0))) for rule in rules(stem)[:1]]
        yield from map(Solve, lines)
    for line in lines[:1]:
        task = Invert(line, imaginary=True)
        if task.solution and any(map(is_higher, task.roots)):
            yield task


def _asks_for_solutions(stem: Stem, letter: str) -> bool:
    value = rf"value of (?!{re.escape(letter.lower())}\b\W*$)"
    is_narrowed = stem.says(
        r"\bnot\b|extraneous|step|error|mistake|first|second|third|negative|integer|[a-z] [<>] 0|"
        rf"positive numbers|{value}"
    )
    return bool(stem.says(r"solve|solutions?\b|find all|value of")) and not is_narrowed


def _pieces(stem: Stem) -> int:
    """How many pieces of maths it has, besides the 3 of "3 significant figures"."""
    return len(stem.maths) - len(list(stem.find("# (?:decimal places|significant figures)")))


def _has_function(line: Relation) -> bool:
    found = [node for side in line.sides for node in functions_in(side)]
    return bool(found) and all(node.op not in ("call", "±", "%", "mixed") for node in found)


def _windows(stem: Stem) -> list[Relation]:
    """The intervals that it gives for an angle."""
    found = []
    for piece in stem.maths:
        match piece.answer:
            case Relation((low, Var(), high), signs):
                found.append(Relation((low, Var("x"), high), signs))
            case Interval(low, high, closed):
                found.append(Relation((low, Var("x"), high), tuple("<≤"[end] for end in closed)))
            case Point((low, high), False):
                found.append(Relation((low, Var("x"), high), ("<", "<")))
    for low, high in stem.find_exprs("between # and #|from # to #"):
        found.append(Relation((low, Var("x"), high), ("≤", "≤")))
    return list(dict.fromkeys(found))[::-1]


def _usual_windows() -> list[Relation]:
    ends = (Op("·", (num(2), PI)), num(360), num(90))
    return [Relation((num(0), Var("x"), end), ("≤", "<")) for end in ends]
