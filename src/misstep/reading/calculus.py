"""Derivatives, integrals and limits, in symbols or in words."""

import re
from collections.abc import Iterator
from contextlib import suppress

from misstep.maths import (
    Expr,
    Interval,
    MathsError,
    Op,
    Point,
    Quantity,
    Var,
    find_maths,
    parse,
    unbracketed,
    variables,
)
from misstep.maths.answers import is_name
from misstep.reading.expressions import expressions, rules, settings, statements
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.calculus import Derivative, Integral, Limit

_SCRIPT = r"\((?:[^()]|\([^()]*\))*\)|-?[\d.]+|[^\s^]"
_INTEGRAL = re.compile(rf"∫(?:_({_SCRIPT})\^({_SCRIPT}))? ?(.+?) ?d ?([a-zθ])(?![a-z])")
_LIMIT = re.compile(
    r"lim(?:it)?(?:_\(| ?\(| as | )([a-zθ]) ?(?:→|approaches|"
    r"tends to) ?([^\s^)]+)(?:\^\(?([-+])\)?)?\)?(?: of)?"
)
_D_BY_D = re.compile(r"\(?d/\(?d([a-zθ])\)*")
_DIFFERENTIATES = re.compile(
    r"deriv|differenti|d/\(?d[a-z]|d[a-z]/\(?d[a-z]|(?<![a-z'])[a-z]'+(?:\(| =)|tangent|"
    r"instant|stationary|critical"
)
_MOTION = r"(?:position|displacement).*(?:velocity|acceleration)"
_UNSURE = (
    r"\bnot\b|step|error|mistake|meaning|explain|normal|stationary|turning|maxim|minim|increas|"
    r"decreas|inverse|= 0\b|average rate|such that|which rule|constant|passes through|"
    r"(?:has|have|whose|with)(?: an?| the)? derivative|derivative is"
)


def _bodies(stem: Stem) -> list[Expr]:
    """What there is to work on, where it has a letter."""
    defined = [
        line.sides[1]
        for line in statements(stem)
        if is_name(line.sides[0]) and line.signs == ("=",)
    ]
    found = [expr for expr in rules(stem) + defined + expressions(stem) if variables(expr)]
    return [
        expr for expr in dict.fromkeys(found) if not {"d"} & variables(expr) and not _calls(expr)
    ]


def _calls(expr: Expr) -> bool:
    return isinstance(expr, Op) and (expr.op == "call" or any(map(_calls, expr.args)))


def _letter(stem: Stem, expr: Expr) -> str:
    named = stem.says(r"respect to (?:\w+ ){0,2}([a-zθ])\b|/\(?d([a-zθ])\b")
    return (named[1] or named[2]) if named else max(variables(expr), key=lambda name: name == "x")


def _first_expr(text: str) -> Expr | None:
    """The expression with which the text opens."""
    for piece in find_maths(text)[:1]:
        if piece.start < 2 and isinstance(piece.answer, Quantity):
            return unbracketed(piece.answer.expr)
    return None


@reader
def derivative(stem: Stem) -> Iterator[Proposal]:
    if not (
        _DIFFERENTIATES.search(stem.lower)
        or stem.says("gradient of the curve")
        or stem.says(_MOTION)
    ):
        return
    if stem.says(r"anti-?deriv|integra|∫"):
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
    mean = bool(stem.says("(?:average|mean) value"))
    for body in (bodies := _bodies(stem))[:2]:
        task = Integral(body, _letter(stem, body), next(iter(spans), ()), mean)
        is_sure = len(bodies) == 1 and len(stem.maths) == 1 + bool(spans) * (2 - mean)
        yield sure(task, is_sure and not stem.says(f"area|{_UNSURE}"))


@reader
def limit(stem: Stem) -> Iterator[Proposal]:
    if "lim" not in stem.lower:
        return
    text = re.sub(r"(?i)\b(negative )?infinity", lambda m: "-∞" if m[1] else "∞", stem.text)
    worded = re.search(r"as ([a-zθ]) ?(?:→|approaches|tends to) ?([^\s?,]+)()", text)
    if not (found := _LIMIT.search(text) or worded):
        return
    body = _first_expr(text[found.end() :].strip())
    bodies = [body] if body and variables(body) and not _calls(body) else _bodies(stem)
    side = {"-": -1, "+": 1}.get(found[3] or "", 0)
    with suppress(MathsError):
        for each in bodies[:1]:
            is_sure = (
                text.count("lim") <= 2
                and len(bodies) == 1
                and not stem.says(f"left|right|for|{_UNSURE}")
            )
            yield sure(Limit(each, parse(found[2].rstrip(".")), found[1], side), is_sure)
