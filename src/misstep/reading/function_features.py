"""What a rule or an equation shows of its graph, and the division of polynomials."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import cast

from misstep.maths import Expr, Op, Point, Relation, Var, num, substitute, unbracketed, variables
from misstep.maths.solving import unknowns
from misstep.reading.expressions import expressions, in_order_named, relations_shown, rules
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks import conics, exact, features
from misstep.tasks.conics import Conic
from misstep.tasks.features import Feature
from misstep.tasks.polynomial_division import Asks, PolynomialDivision
from misstep.tasks.terms import coefficients, is_sum, terms_of
from misstep.tasks.tidying import using

_FEATURES = {
    "domain": r"\bdomain",
    "range": r"\brange\b",
    "excluded values": r"undefined|not defined|excluded|restrictions? on",
    "vertical asymptote": r"vertical (?:and \w+ )?asymptote",
    "horizontal asymptote": r"horizontal (?:and \w+ )?asymptote",
    "slant asymptote": r"(?:slant|oblique) asymptote",
    "hole": r"\bholes?\b|removable",
    "x-intercepts": r"\bx.?intercept",
    "y-intercept": r"\by.?intercept",
    "amplitude": "amplitude",
    "period": r"\bperiod\b",
    "phase shift": "(?:phase|horizontal) shift",
    "midline": "midline",
    "maximum": "maximum|greatest value",
    "minimum": "minimum|least value",
    "degree": r"\bdegree\b",
    "leading coefficient": "leading coefficient",
    "increasing": "increasing",
    "decreasing": "decreasing",
    "parity": r"even, odd|odd, even|even or odd|odd or even",
}
_FEATURE_CUE = re.compile(
    r"domain|range|defined|exclu|restrict|asympt|hole|remov|intercept|amplit|period|shift|midl|degree\b|leading|odd|"
    r"creasing|(?:sin|cos)\W"
)
_CURVES = {
    "type": r"(?:type|kind) of conic|(?:identify|classify|what is|which) (?:the |specific )*conic",
    "centre": r"\bcentre",
    "radius": r"\bradius",
    "diameter": r"\bdiameter",
    "vertices": r"(?<!co-)vert(?:ex|ices)|major ax\w+ end|end ?points of the major",
    "co-vertices": r"co-?vert|minor ax\w+ end|end ?points of the minor",
    "foci": r"\bfoci|\bfocus(?! at)",
    "eccentricity": "eccentricity",
    "directrix": "directrix",
    "asymptotes": "asymptote",
    "area": r"\barea",
    "equation": "standard form",
}
_CURVE_CUE = re.compile(
    r"circle|ellip|hyperb|conic|focus|foci|directrix|radius|cent(?:re|er)|y[ +\d-]*\)?\^2"
)
_QUALIFIED = (
    r"\bnot (?!defined)|inverse|∘|compos|bound|restrict\w* (?:the |of the )?domain|transform|"
    r"shifted|"
    r"classif|length|reflect|sum of|coordinate of|integer|\bif\b|when|interval [\[(]|distance|"
    r"how many|translat"
)


@reader
def function_feature(stem: Stem) -> Iterator[Proposal]:
    is_bare = len(stem.maths) == 1 and len(stem.outline) < 3 and re.search("[√∛∜]", stem.text)
    if not (is_bare or _FEATURE_CUE.search(stem.lower)) or not (found := rules(stem)):
        return
    asks = cast(list[features.Name], in_order_named(stem, _FEATURES) or ["domain"] * bool(is_bare))
    degrees = bool(stem.says("°|degrees"))
    if "domain" in asks and len(found) == 2 and stem.says(r"∘|f\(g\(|g\(f\(|compos"):
        found = [substitute(f, dict.fromkeys(variables(f), g)) for f, g in permutations(found)]
    elif stem.says(r"(?:domain|range) of (?:the inverse|[a-z]\^)"):
        asks = ["range" if "domain" in asks else "domain"]
    is_sure = len(stem.maths) == 1 and not stem.says(_QUALIFIED) and not is_bare
    for rule in found[:2]:
        is_wave = bool(using(rule, "sin", "cos", "tan"))
        named = [name for name in asks if is_wave or name not in ("maximum", "minimum")]
        if any("intercept" in name for name in named) and _is_low_degree(rule):
            continue
        options = [named] + [[name] for name in named[1:] and named]
        if stem.says("asymptote") and not any("asymptote" in name for name in asks):
            options = [[*named, "vertical asymptote"], [*named, "horizontal asymptote"]]
            options.append([*named, "vertical asymptote", "horizontal asymptote"])
        for names in filter(None, options):
            is_unit_known = (
                not {"period", "phase shift"} & set(names) or "π" in stem.text or degrees
            )
            task = Feature(rule, tuple(names), degrees)
            is_found = task.solution and task.solution.answer != features.NONE
            # Books differ on the sign of a phase shift, and on the ends of a rise.
            is_settled = (
                is_unit_known and is_found and not {"phase shift", *features.TRENDS} & set(names)
            )
            yield sure(task, is_sure and names is named and is_settled)
            if not is_unit_known:
                yield Feature(rule, tuple(names), True)
        if asks == ["domain"]:
            yield Feature(rule, ("excluded values",))


def _is_low_degree(rule: Expr) -> bool:
    """Lines and quadratics have readers of their own."""
    return coefficients(terms_of(rule), min(variables(rule)), 2) is not None


@reader
def conic(stem: Stem) -> Iterator[Proposal]:
    if not _CURVE_CUE.search(stem.lower):
        return
    asks = cast(list[conics.Name], in_order_named(stem, _CURVES))
    curves = [
        line
        for line in relations_shown(stem)
        if line.signs == ("=",) and unknowns(line) in ({"x", "y"}, {"r", "θ"})
    ]
    is_sure = len(stem.maths) == 1 and not stem.says(_QUALIFIED)
    for line in curves[:2]:
        if "r" in unknowns(line):
            named = [name for name in ("type", "eccentricity", "directrix") if name in asks]
            yield Conic(line, tuple(cast(list[conics.Name], named)))
        elif not asks:
            yield from (Conic(line, ("centre", "radius")), Conic(line, ("radius",)))
        elif stem.says("circle|ellip|hyperb|conic|foc[iu]|directrix") or line.sides[0] != Var("y"):
            yield sure(Conic(line, tuple(asks)), is_sure)
            yield from (Conic(line, (name,)) for name in asks[1:] and asks)
    if stem.says("circle") and stem.says("equation") and not curves:
        yield from _circles(stem)


def _circles(stem: Stem) -> Iterator[Proposal]:
    """From its centre and its radius or a point on it, or from the ends of a diameter."""
    points = [p.answer.coords for p in stem.maths if isinstance(p.answer, Point)]
    points = [coords for coords in points if len(coords) == 2]
    points = [(num(0), num(0))] * bool(stem.says("origin")) + points
    radii = [size[0] for size in stem.find_exprs(r"radius\D{0,12}?#")]
    radii += [size[0] / 2 for size in stem.find_exprs(r"diameter\D{0,12}?#")]
    circles: list[tuple[tuple[Expr, ...], Expr]] = []
    if len(points) == 1 and len(radii) == 1:
        circles = [(points[0], radii[0] ** 2)]
    elif len(points) == 2:
        (a, b), (c, d) = points
        square: Expr = (a - c) ** 2 + (b - d) ** 2
        circles = [(points[0], square), (points[1], square)]
        if stem.says("diameter"):
            circles = [(((a + c) / 2, (b + d) / 2), square / 4)]
    elif len(points) == 4:
        # Its top, bottom, left and right.
        h, k = (num(exact((p + q + r + s) / 4) or 0) for p, q, r, s in zip(*points, strict=True))
        squares = {exact((x - h) ** 2 + (y - k) ** 2) for x, y in points}
        circles = [((h, k), num(each)) for each in squares if each and len(squares) == 1]
    for (h, k), square in circles:
        line = Relation(((Var("x") - h) ** 2 + (Var("y") - k) ** 2, square))
        yield sure(Conic(line, ("equation",)), len(circles) == 1 and not stem.says(_QUALIFIED))


@reader
def division(stem: Stem) -> Iterator[Proposal]:
    if "^" not in stem.text or not re.search("divi|quotient|remainder|÷|/\\(", stem.lower):
        return
    shown = rules(stem) + [expr for expr in expressions(stem) if len(variables(expr)) == 1]
    shown = list(dict.fromkeys(shown))
    pairs = [expr.args for expr in shown if isinstance(expr, Op) and expr.op in ("/", "÷")]
    if len(shown) == 2 and stem.says("divi|remainder"):
        pairs += [(shown[0], shown[1]), (shown[1], shown[0])]
    said = [bool(stem.says(word)) for word in ("quotient", "remainder")]
    ways: list[Asks] = ["expression", "both", "over", "quotient"]
    if all(said):
        ways = ["both", "over", "expression"]
    elif said[1]:
        ways = ["remainder", "expression"]
    for top, bottom in pairs[:2]:
        if is_sum(top) and is_sum(bottom) and stem.says("divi|quotient|remainder|equivalent"):
            for asks in ways:
                task = PolynomialDivision(unbracketed(top), unbracketed(bottom), asks)
                is_asked = asks == "remainder" and stem.says("(?:what is|find) the remainder")
                yield sure(task, is_asked and len(stem.maths) <= 2)
