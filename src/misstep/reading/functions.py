"""Read function notation, and transformations of graphs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from misstep import maths
from misstep.maths import (
    Answer,
    Expr,
    Interval,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Var,
    call,
    substitute,
    unbracketed,
    variables,
    walk,
)
from misstep.reading.coordinates import movement
from misstep.reading.plane import NUMBER, plane, value
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks import exact
from misstep.tasks.curve import Curve
from misstep.tasks.function import INVERSE, Function
from misstep.tasks.graph_moves import GraphMove, MoveGraph
from misstep.tasks.patterns import matches
from misstep.tasks.plane import X, Y
from misstep.tasks.terms import coefficients, collected, length, terms_of

_ASIDE = (
    r"\b(?:not|who|says?|true|statement|domain|range|graph\w*|means?|represents?|interpret\w*|"
    r"limit|lim|derivative|gradient|integra\w+|continu\w+|zeros?|roots?|factor\w*|remainder|"
    r"intercepts?|m[ai][xn]imum|vertex|steps?|mistake|degree|coefficient|twice|more|less|odd|even)\b"
)
_RESCALED = re.compile(
    r"reflect\w* (?:\w+ )?(?:in|over|across|about) the ([xy])\W{0,3}axis|"
    r"(?:(horizontal|vertical)\w* (stretch|compress|shr[iau]nk)\w*|"
    r"(stretch|compress|shr[iau]nk)\w* (horizontal|vertical)\w*) (?:by|with)[a-z ]* "
    + f"({NUMBER})"
)


@lru_cache(maxsize=64)
def _defined(stem: Stem) -> tuple[dict[str, Expr], list[Answer]]:
    """Each function's rule in x, and the stem's other maths."""
    rules: dict[str, Expr] = {}
    others: list[Answer] = []
    for piece in stem.maths:
        match piece.answer:
            case Relation((Op("call", (Var(name), Var(letter))), rule), ("=",)) if (
                variables(rule) == {letter} and not _calls(rule) and name not in rules
            ):
                rules[name] = substitute(rule, {letter: X})
            case Quantity(Var()):
                pass
            case other if other not in others:
                others.append(other)
    return rules, others


def _calls(expr: Expr) -> list[Op]:
    return [node for _, node in walk(expr) if isinstance(node, Op) and node.op == "call"]


def _spelt_out(expr: Expr, names: frozenset[str]) -> Expr:
    """(f + g)(2) as f(2) + g(2)."""
    match expr:
        case Op("·" | "*", (left, argument)) if variables(left) and variables(left) <= names:
            inner = unbracketed(argument)
            return substitute(unbracketed(left), {name: call(name, inner) for name in names})
    return expr


@reader
def function(stem: Stem) -> Iterator[Proposal]:
    if "(" not in stem.text or "=" not in stem.text:
        return
    rules, others = _defined(stem)
    if not rules:
        return
    is_plain = not stem.says(_ASIDE) and "'" not in "".join(rules)
    first = next(iter(rules))
    if stem.says("average rate"):
        ends = _interval(others)
        if len(rules) == 1 and len(ends) == 2:
            yield sure(Function(rules, call(first, X), ends), is_plain)
        return
    asked = []
    for other in others:
        match other:
            case Quantity(expr) | Relation((expr, Var("?")), ("=",)):
                expr = _spelt_out(expr, frozenset(rules))
                is_name = (
                    isinstance(expr, Op)
                    and _calls(expr) == [expr]
                    and isinstance(expr.args[1], Var)
                    and expr.args[0] in [*map(Var, rules)]
                )
                asked += [expr] * (bool(_calls(expr)) and not is_name)
                others = [one for one in others if one is not other] if is_name else others
            case Relation((Op("call", (Var(name), Var())), at), ("=",)) if (
                name in rules and not variables(at)
            ):
                yield sure(
                    Curve(Relation((Y, rules[name])), "x", at),
                    is_plain
                    and len(others) == 1
                    and stem.says(r"value of [a-z]\b|solve|find [a-z]\b(?!\()"),
                )
            case Relation((Var(), at), ("=",)) if len(rules) == 1 and not variables(at):
                yield sure(
                    Function(rules, call(first, at)),
                    is_plain and len(others) == 1 and not stem.says("inverse|rate"),
                )
    for expr in asked:
        is_said = INVERSE in str(expr) or not stem.says("inverse")
        yield sure(Function(rules, expr), is_plain and is_said and len(others) == 1)
    if not asked and len(rules) == 1 and (stem.says("inverse") or not stem.says("[a-z]{3}")):
        yield sure(
            Function(rules, call(first + INVERSE, X)),
            is_plain
            and not others
            and stem.says(r"(?:find|what is|which of these is|write|give)[a-z ]* inverse"),
        )


def _interval(pieces: list[Answer]) -> tuple[Expr, ...]:
    ends: list[Expr] = []
    for piece in pieces:
        match piece:
            case Interval(low, high) | Point((low, high)) | Relation((low, Var(), high)):
                ends += [low, high]
            case Quantity(end) | Relation((Var(), end), ("=",)) if not _calls(end):
                ends.append(end)
    return tuple(ends) if all(exact(end) is not None for end in ends) else ()


@reader
def moved_graph(stem: Stem) -> Iterator[Proposal]:
    if (
        not stem.says(
            r"transform|shift|translat|reflect|stretch|compress|\bmoved|compare|f\([^x]|f\(x [-+]"
        )
        or "=" not in stem.text
    ):
        return
    rules: list[Expr] = []
    for piece in stem.maths:
        match piece.answer:
            case Relation((Var("y") | Op("call", (_, Var("x"))), rule), ("=",)) if (
                rule not in rules and "x" in variables(rule)
            ):
                rules.append(rule)
    found = plane(stem)
    is_plain = not stem.says(
        r"\b(?:not|who|says|step|domain|range|vertex|asymptote|intercept|inverse|original)\b"
    )
    if len(rules) == 1 and (moves := _told(stem.question)) and not found.points:
        # The order of moves along one axis matters, and the words may not give it.
        is_ordered = len({m.axis for m in moves}) == len(moves) or all(
            m.how == "shift" for m in moves
        )
        is_whole = found.spare <= sum(move.by != -1 for move in moves) + bool(_calls(rules[0]))
        named = re.findall(r"reflect|stretch|compress|shr[iau]nk|dilat|rotat", stem.question)
        is_whole = is_whole and len(named) == sum(move.how == "stretch" for move in moves)
        is_asked = stem.says(r"equation|formula|which function|what is g\(x\)")
        yield sure(
            MoveGraph(moves, rule=rules[0]), is_plain and is_ordered and is_whole and is_asked
        )
        return
    if len(rules) == 1 and len(calls := _calls(rules[0])) == 1:
        rules.insert(0, Op("call", (calls[0].args[0], X)))
    if len(rules) != 2:
        return
    if not stem.says(r"\b(?:maps?|takes?|transforms)\b|from"):
        rules.sort(key=length)
    if _calls(rules[1]) and not _calls(rules[0]):
        rules[0] = Op("call", (_calls(rules[1])[0].args[0], X))
    if moves := _between(*rules):
        if len(found.points) == 1:
            is_asked = stem.says("coordinates|point")
            yield sure(
                MoveGraph(moves, "point", follow=found.points[0]),
                is_plain
                and is_asked
                and _calls(rules[1])
                and stem.says(r"y = f\(x\)(?! [-+]).*y = "),
            )
        elif stem.says("transform|describ|how|which way|relat|compare"):
            is_told = is_plain and stem.says(r"\b(?:maps?|takes?|transforms)\b.*\b(?:on|in)?to\b")
            yield sure(
                MoveGraph(
                    moves, "vector" if stem.says("maps|vector|single") else "words", rules[0]
                ),
                is_told,
            )


def _told(text: str) -> tuple[GraphMove, ...]:
    """The moves that the words name, with any translation before or after the rest."""
    moves = []
    for found in _RESCALED.finditer(text):
        if found[1]:
            moves.append(GraphMove("stretch", "y" if found[1] == "x" else "x", Fraction(-1)))
        elif by := value(found[6]):
            shrinks = (found[3] or found[4]) != "stretch" and by > 1
            is_level = (found[2] or found[5]) == "horizontal"
            moves.append(GraphMove("stretch", "x" if is_level else "y", 1 / by if shrinks else by))
    vector = re.search(rf"vector [\[(]({NUMBER})[;,] ({NUMBER})[\])]", text)
    move = movement(text)
    x, y = (value(vector[1]), value(vector[2])) if vector else move[0] if move else (None, None)
    shifts = [GraphMove("shift", "x", x or Fraction(0)), GraphMove("shift", "y", y or Fraction(0))]
    shifts = [shift for shift in shifts if shift.by]
    shifts_first = re.match(
        r"(?:(?!reflect|stretch|compress|shr[iau]nk).)*(?:translat|shift)", text
    )
    return (*shifts, *moves) if shifts_first else (*moves, *shifts)


def _between(base: Expr, moved: Expr) -> tuple[GraphMove, ...]:
    """The moves that turn y = f(x) into y = a f(bx + c) + d."""
    pattern = substitute(base, {"x": Var("A")})
    if isinstance(base, Op) and base.op == "call":
        places = [(at, n.args[1]) for at, n in walk(moved) if isinstance(n, Op) and n.op == "call"]
    else:
        places = [
            (at, bound["A"])
            for at, n in walk(moved)
            for bound in matches(pattern, n, {}, False)
            if "A" in bound
        ]
    for place, argument in places:
        with suppress(MathsError):
            inside = coefficients(collected(terms_of(argument)), "x", 1)
            outside = coefficients(collected(terms_of(maths.replace(moved, place, Y))), "y", 1)
            if inside and outside and inside[0] and outside[0]:
                moves = (
                    GraphMove("stretch", "x", 1 / inside[0]),
                    GraphMove("shift", "x", -inside[1] / inside[0]),
                    GraphMove("stretch", "y", outside[0]),
                    GraphMove("shift", "y", outside[1]),
                )
                return tuple(move for move in moves if move.by != (move.how == "stretch"))
    return ()
