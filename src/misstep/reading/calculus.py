"""Derivatives, integrals and limits, in symbols or in words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from misstep.maths import (
    PI,
    Answer,
    Expr,
    Interval,
    MathsError,
    Op,
    Point,
    Quantity,
    Var,
    find_maths,
    num,
    parse,
    show,
    unbracketed,
    variables,
)
from misstep.maths.answers import is_name
from misstep.maths.shapes import has_operator
from misstep.reading.expressions import expressions, relations_shown, rules, settings
from misstep.reading.readers import Proposal, cued_search, reader, sure
from misstep.reading.stem import Stem, sole_expr
from misstep.tasks.calculus import Derivative, Integral, Limit
from misstep.tasks.tidying import tidy
from misstep.tasks.zeros import candidates

_SCRIPT = r"\((?:[^()]|\([^()]*\))*\)|-?[\d.]+|[^\s^]"
_INTEGRAL = re.compile(rf"∫(?:_({_SCRIPT})\^({_SCRIPT}))? ?(.+?) ?d ?([a-zθ])(?![a-z])")
_LIMIT = re.compile(
    r"lim(?:it)?(?:_\(| ?\(| as | )([a-zθ]) ?(?:→|approaches|"
    r"tends to) ?([^\s^)]+?)(?:\^\(?([-+])\)?| ?([-+])(?=\)| of\b)|(?![^\s^)]))\)?(?: of)?"
)
_D_BY_D = re.compile(r"\(?d/\(?d([a-zθ])\)*")
_DIFFERENTIATES = re.compile(
    r"deriv|differenti|d/\(?d[a-z]|d[a-z]/\(?d[a-z]|(?<![a-z'])[a-z]'+(?:\(| =)|tangent|"
    r"instant|stationary|critical"
)
_MOTION = r"(?:position|displacement).*(?:velocity|acceleration)"
_RATE = r"marginal|how fast|rate of change|velocity|gradient"
_TOTAL = r"enclosed|bounded|between the curves|revol|displacement|velocity|flows|leaks"
_UNSURE = (
    r"\bnot\b|step|error|mistake|meaning|explain|normal|stationary|turning|maxim|minim|increas|"
    r"decreas|inverse|= 0\b|average rate|such that|which rule|constant|passes through|"
    r"(?:has|have|whose|with)(?: an?| the)? derivative|derivative is|(?:zero|root)s of"
)


def _bodies(stem: Stem) -> list[Expr]:
    """What there is to work on, where it has a letter."""
    defined = [
        line.sides[1]
        for line in relations_shown(stem)
        if is_name(line.sides[0]) and line.signs == ("=",)
    ]
    found = [expr for expr in rules(stem) + defined + expressions(stem) if variables(expr)]
    return [
        expr
        for expr in dict.fromkeys(found)
        if not {"d"} & variables(expr) and not has_operator(expr, "call")
    ]


def _letter(stem: Stem, expr: Expr) -> str:
    named = stem.says(r"respect to (?:\w+ ){0,2}([a-zθ])\b|/\(?d([a-zθ])\b")
    return (named[1] or named[2]) if named else max(variables(expr), key=lambda name: name == "x")


def _first_expr(text: str) -> Expr | None:
    """The expression with which the text opens."""
    for piece in find_maths(text)[:1]:
        if piece.start < 2 and isinstance(piece.answer, Quantity):
            return unbracketed(piece.answer.expr)
    return None


def _given_slope(stem: Stem) -> Expr | None:
    """The rule of f'(x) or dy/dx, where that is all that is known and f or y is wanted."""
    if not stem.says(r"\b(?:find|for|what is|could be|calculate) (?:[a-z]\([a-z]\)|y\b)"):
        return None
    lines = [line for line in relations_shown(stem) if variables(line.sides[-1])]
    is_slope = len(lines) == 1 and re.fullmatch(r"[a-z]'\(.\)|dy/\(?d.\)?", show(lines[0].sides[0]))
    return lines[0].sides[-1] if is_slope else None


@reader
def derivative(stem: Stem) -> Iterator[Proposal]:
    if not (
        _DIFFERENTIATES.search(stem.lower)
        or stem.says("gradient of the curve")
        or stem.says(_MOTION)
    ):
        return
    if stem.says(r"anti-?deriv|integra|∫") or _given_slope(stem):
        return
    bodies = _bodies(stem)
    if (operator := _D_BY_D.search(stem.text)) and (
        body := _first_expr(stem.text[operator.end() :])
    ):
        bodies = [body] * bool(variables(body)) or bodies
    order = 3 if stem.says("third deriv|'''") else 2 if stem.says(r"second deriv|''|d\^2") else 1
    order += bool(stem.says(_MOTION) and stem.says("acceleration"))
    points = [value for _, value in settings(stem)]
    points += [p.answer.coords[0] for p in stem.maths if isinstance(p.answer, Point)]
    for piece in stem.maths:
        match piece.answer:
            case Quantity(Op("call", (Var(name), value))) if "'" in name and not variables(value):
                points.append(value)
    tangent = bool(
        points and stem.says(r"equation of (?:the |a )?(?:line )?tangent|tangent line to")
    )
    tangent = tangent and not stem.says("gradient of")
    is_sure: object = len(bodies) == 1 and len(points) < 2 and not stem.says(_UNSURE)
    is_sure = is_sure and stem.says(r"deriv|differentiate|/\(?d[a-z]|'\(|tangent|gradient")
    if stem.says(r"stationary point|critical (?:point|number|value)"):
        for body in bodies[:1]:
            yield Derivative(body, _letter(stem, body), stationary="inputs")
            yield Derivative(body, _letter(stem, body), stationary="points")
        return
    for body in bodies[:2]:
        task = Derivative(body, _letter(stem, body), order, next(iter(points), None), tangent)
        yield sure(task, is_sure and (points or not stem.says(r"\bat\b|when|tangent")))


@reader
def integral(stem: Stem) -> Iterator[Proposal]:
    if ("'" in stem.text or "dy" in stem.text) and (slope := _given_slope(stem)):
        is_free = len(relations_shown(stem)) == 1 and not stem.says("through|when|point")
        yield sure(Integral(slope, _letter(stem, slope)), is_free)
    if not re.search(r"∫|integra[lt]|anti-?deriv|area|(?:average|mean) value", stem.lower):
        return
    if written := _INTEGRAL.search(stem.text):
        with suppress(MathsError):
            limits = tuple(unbracketed(parse(end)) for end in written.group(1, 2) if end)
            task = Integral(unbracketed(parse(written[3])), written[4], limits)
            rest = stem.text[: written.start()] + " " + stem.text[written.end() :]
            yield sure(task, not re.search(r"[\d∫/]|[-+=] \S", rest) and not stem.says(_UNSURE))
        return
    if stem.says("area") and not stem.says(r"under|curve|bounded|x-axis"):
        return
    spans = [
        tuple(pair) for pair in stem.find_exprs(r"(?:from|between) # (?:to|and) (?:the \w+ )?#")
    ]
    spans += [(p.answer.low, p.answer.high) for p in stem.maths if isinstance(p.answer, Interval)]
    if len(ends := [value for _, value in settings(stem)]) == 2:
        spans.append(tuple(ends))
    mean, any_one = bool(stem.says("(?:average|mean) value")), bool(stem.says(r"\ban anti"))
    for body in (bodies := _bodies(stem))[:2]:
        task = Integral(body, _letter(stem, body), next(iter(spans), ()), mean, any_one)
        is_sure = len(bodies) == 1 and len(stem.maths) == 1 + bool(spans) * (2 - mean)
        yield sure(task, is_sure and not stem.says(f"area|{_UNSURE}"))


@cued_search
def applied(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A story's rule is differentiated at one of its numbers, or integrated between two."""
    if "=" not in stem.text or not stem.says(f"{_RATE}|{_TOTAL}") or not (found := rules(stem)):
        return
    numbers = [
        expr for piece in stem.maths if (expr := sole_expr(piece.answer)) and not variables(expr)
    ]
    outer, inner, letter = found[0], [*found, num(0)][1], min(variables(found[0]))
    for at in numbers[:3] if stem.says(_RATE) else ():
        yield sure(Derivative(outer, letter, at=at), False)
    if not stem.says(_TOTAL):
        return
    spans = [*pairwise(numbers[:4]), *((num(0), end) for end in numbers[-1:])]
    with suppress(MathsError, ArithmeticError):
        spans += pairwise(candidates(outer - inner, letter))
    for a, b in (outer, inner), (inner, outer):
        with suppress(MathsError):
            area = tidy(PI * (a**2 - b**2) if stem.says("revol|rotat") else a - b)
            yield from (sure(Integral(area, letter, span), False) for span in spans[:4])


@reader
def limit(stem: Stem) -> Iterator[Proposal]:
    if "lim" not in stem.lower:
        return
    text = re.sub(r"(?i)\b(negative )?infinity", lambda m: "-∞" if m[1] else "∞", stem.text)
    worded = re.search(r"as ([a-zθ]) ?(?:→|approaches|tends to) ?([^\s?,]+)()()", text)
    if not (found := _LIMIT.search(text) or worded):
        return
    body = _first_expr(text[found.end() :].strip())
    bodies = (
        [body] if body and variables(body) and not has_operator(body, "call") else _bodies(stem)
    )
    side = {"-": -1, "+": 1}.get(found[3] or found[4] or "", 0)
    with suppress(MathsError):
        for each in bodies[:1]:
            is_sure = (
                text.count("lim") <= 2
                and len(bodies) == 1
                and not stem.says(f"left|right|for|above|below|{_UNSURE}")
                and not re.match(r" ?[-+] ", text[found.end() :])
            )
            yield sure(Limit(each, parse(found[2].rstrip(".")), found[1], side), is_sure)
