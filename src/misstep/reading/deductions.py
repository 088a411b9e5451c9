"""Gather what a stem states about its letters, its functions and the points on its graphs."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Monomial,
    Op,
    Point,
    Polynomial,
    Quantity,
    Relation,
    Var,
    call,
    num,
    parse,
    substitute,
    variables,
)
from misstep.maths.answers import is_name
from misstep.maths.solving import as_quotient, relations, unknowns
from misstep.reading.algebra import algebra
from misstep.reading.phrases import worded
from misstep.reading.plane import table
from misstep.reading.readers import Proposal, cued_search, sure
from misstep.reading.stem import Stem, sole_expr
from misstep.reading.worded_algebra import relations_in_words
from misstep.tasks.deduce import Deduce, Follows
from misstep.tasks.function import Function
from misstep.tasks.plane import X, Y
from misstep.tasks.system import Parameter
from misstep.tasks.tidying import linear, tidy, using

_ASKS = r"value|what is|\bfind|calculate|in terms of|equa[lt]|equivalent|defines|intercept|must"
_NAMED = r"(?:values? (?:of|for)|find|what is|calculate|gives|expresses) (?:the [a-z ]{3,20}?,? )?@"
_IDENTITY = r"for (?:all|any|every)|equivalent to|identi|infinitely many|≡|(?:re)?written as"
_FAMILIES = {"exponential": "A*B^x", "quadratic|parabola": "A*x^2 + B*x + C", "line": "M*x + B"}
_ZERO = num(0)


@dataclass
class Facts:
    """A stem's maths, sorted. Rules are in x, and may have constants that are to be found."""

    rules: dict[str, Expr] = field(default_factory=dict)
    said: list[Relation] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)
    exprs: list[Expr] = field(default_factory=list)

    def add(self, piece: Answer) -> None:
        match piece:
            case Relation((Op("call", (Var(name), inner)), rule), ("=",)) if (
                name not in self.rules
                and (x := min(variables(inner) & variables(rule), default=""))
                and (line := linear(inner, x))
            ):
                undone = tidy((X - line[1]) / line[0])
                self.rules[name] = substitute(self.written_out(rule), {x: undone})
            case Relation() if unknowns(piece) and piece not in self.said:
                self.said.append(piece)
            case Point((_, _) as coords) if coords != (X, Y):
                self.points.append(piece)
            case Quantity(expr) if variables(expr):
                self.exprs.append(expr)

    def written_out(self, expr: Expr) -> Expr:
        function = Function(self.rules, expr)
        return function.written_out(function.expr)


def _family(stem: Stem, facts: Facts) -> Iterator[Relation]:
    """Give a rule to a function of which only the sort is named, and say what else is known."""
    sort = next((rule for cue, rule in _FAMILIES.items() if stem.says(cue)), None)
    if not sort or facts.rules or any(unknowns(fact) >= {"x", "y"} for fact in facts.said):
        return
    rule = parse(sort)
    for (vertex,) in stem.find(r"vertex (?:\w+ ){0,3}#"):
        if isinstance(vertex, Point) and vertex in facts.points:
            facts.points.remove(vertex)
            rule = Var("A") * (X - vertex.coords[0]) ** 2 + vertex.coords[1]
    named = stem.says(r"\b([a-z])\([\w-]")
    facts.rules[named[1] if named else "f"] = rule
    yield from [Relation((Var("B"), _ZERO), (">",))] * ("^x" in sort)
    yield from (Relation((Var("M"), m)) for (m,) in stem.find_exprs(r"gradient (?:of |is )?#"))


def _zeros(stem: Stem, facts: Facts) -> Iterator[Point]:
    """The points that a factor, a remainder or a zero puts on a polynomial's graph."""
    divisors = [
        (e, line) for e in facts.exprs if variables(e) == {"x"} and (line := linear(e, "x"))
    ]
    left = next(stem.find_exprs(r"remainder (?:is |of )#"), [_ZERO])[0]
    for divisor, (a, b) in divisors if stem.says(r"factor|divi[sd]") else ():
        facts.exprs.remove(divisor)
        yield Point((tidy(-b / a), left))
    for (zero,) in stem.find_exprs(r"# is (?:a|one) (?:zero|root)|(?:zero|root) (?:at|of) #"):
        yield from [Point((zero, _ZERO))] * (not variables(zero))
    yield from [Point((_ZERO, _ZERO))] * bool(stem.says("origin"))


def _compared(identity: Relation) -> Iterator[Relation]:
    """An identity in x holds for each power of x on its own."""
    (a, b), (c, d) = map(as_quotient, identity.sides[:2])
    sizes: dict[int, list[dict[Monomial, Fraction]]] = defaultdict(lambda: [{}, {}])
    for at, side in enumerate((a, c) if b == d else (a * d, c * b)):
        for letters, size in side.terms.items():
            rest = tuple(pair for pair in letters if pair[0] != "x")
            sizes[dict(letters).get("x", 0)][at][rest] = size
    return (Relation(tuple(Polynomial(s).to_expr() for s in pair)) for pair in sizes.values())


def _known(stem: Stem, facts: Facts) -> Deduce:
    """All that is known, with nothing yet asked."""
    known = list(_family(stem, facts))
    facts.points += [Point((parse(x), parse(y))) for x, y in table(stem)[:4]]
    facts.points += _zeros(stem, facts)
    for pair in stem.find(r"(?:#|\b[xy]) when #"):
        at = {r.sides[0]: r.sides[-1] for r in pair if isinstance(r, Relation)}
        if at and at.keys() <= {X, Y}:
            facts.points.append(Point((at.get(X, X), at.get(Y, Y))))
            facts.said = [fact for fact in facts.said if fact not in pair]
    is_identity = stem.says(_IDENTITY)
    if is_identity and not facts.said and len(facts.exprs) > 1:
        facts.said.append(Relation((facts.exprs.pop(0), facts.exprs.pop(0))))
    if facts.points and not facts.rules:
        bodies = [e for e in facts.exprs if "x" in variables(e) and not using(e, "call")]
        facts.rules |= zip("f", bodies, strict=False)
    graphs = [Relation((Y, rule)) for rule in facts.rules.values()]
    for fact in facts.said:
        line = Relation(tuple(map(facts.written_out, fact.sides)), fact.signs)
        match fact:
            case Relation((Op("call", (_, x)), y), ("=",)) if len(facts.rules) == 1:
                facts.points.append(Point((facts.written_out(x), facts.written_out(y))))
            case Relation(_, ("=" | "≡",)) if is_identity and "x" in unknowns(line):
                known += _compared(line)
            case _:
                (graphs if facts.points and "y" in unknowns(line) else known).append(line)
    return Deduce(X, tuple(known), tuple(graphs) * bool(facts.points), tuple(facts.points))


@cued_search
def stated_relations(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    if not stem.maths or len(stem.maths) > 20 or not stem.says(_ASKS):
        return
    facts = Facts()
    with suppress(MathsError, ArithmeticError):
        for piece in stem.maths:
            facts.add(piece.answer)
        if stem.says(r"\bis\b.*(?:than|times|twice|percent|%)"):
            facts.said += relations_in_words(worded(stem))
        task = _known(stem, facts)
        if not task.known:
            yield from (
                sure(Function(facts.rules, e), False) for e in facts.exprs[-1:] if facts.rules
            )
            return
        is_identity = stem.says(_IDENTITY)
        subjects = tuple(fact.sides[0] for fact in task.facts if is_name(fact.sides[0]))
        if len(subjects) == 2 and stem.says(r"(?:is|was|are|were|be) (?:equal|the same)"):
            task = replace(task, facts=(*task.facts, Relation(subjects)))
        letters = frozenset[str]().union(*map(unknowns, task.known))
        named = algebra(stem).letter_after(_NAMED, letters - {"x"} if is_identity else letters)
        key = sole_expr(answer)
        keep = tuple(sorted(variables(key))) if key else ()
        asked: list[Expr] = [e for e in facts.exprs[-1:] if e not in subjects]
        asked = [Var(named)] if named else asked
        for name in list(facts.rules)[-1:]:
            asked += [call(name, Var(keep[0]))] if keep else []
            asked += [call(name, 0)] * bool(stem.says("y-intercept"))
            asked += [Var("M")] * bool(stem.says("gradient"))
        if stem.says(r"are positive|is a positive"):
            signs = (
                Relation((Var(x), _ZERO), (">",))
                for x in sorted(letters)
                if stem.says(rf"\b{x}\b(?:,? \w+){{0,4}} positive")
            )
            task = replace(task, facts=(*task.facts, *signs))
        any_one = bool(stem.says(r"could|(?:a|one) possible"))
        if relations(answer) and not task.points and stem.says(r"must (?:also )?be true"):
            yield sure(Follows(task.facts), False)
        if (
            keep
            and asked
            and not task.points
            and not replace(task, asks=asked[0], keep=keep).solution
        ):
            yield sure(Follows(task.facts, asked[0]), False)
        for expr in asked or [Var(name) for name in sorted(letters - set(keep))]:
            found = replace(task, asks=facts.written_out(expr), keep=keep, any_one=any_one)
            yield sure(found, False) if asked or keep or len(letters) < 4 else found
        curves = [f.sides[1] for f in task.known if f.sides[0] == Y] + [*facts.rules.values()]
        if named and len(curves) == 2 and stem.says(r"(?:exactly|only) one|tangent"):
            yield sure(Parameter((Relation(tuple(curves)),), named, "one"), False)
