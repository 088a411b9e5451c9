"""Read questions about bounds and estimates."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product
from typing import Literal

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operator,
    is_literal,
    magnitude,
    unit_of,
    variables,
)
from misstep.reading.accuracy import accuracies
from misstep.reading.readers import Proposal, reader, refiner, sure
from misstep.reading.sketch import sketch
from misstep.reading.stem import Stem, compiled, sole_expr
from misstep.tasks import Calculation, Formula, Task
from misstep.tasks.bounds import Bound, Estimate
from misstep.tasks.rounding import TEN, Accuracy

_SIDES: dict[Literal["lower", "upper", "interval"], str] = {
    "lower": r"lower (?:bound|limit)|\b(?:least|lowest|minimum|shortest|lightest|fewest)\b",
    "upper": r"upper (?:bound|limit)|\b(?:greatest|highest|maximum|longest|heaviest|most)\b",
    "interval": r"interval|inequalit|range of|bounds|limits",
}
_DERIVED = (
    r"area|perimeter|volume|total|sum|difference|speed|each|altogether|error(?! interval)|[=+×]"
)
_ESTIMATES = r"estimat|approximat|about how|roughly"
_METHOD = r"by rounding|round\w* (?:each|both|all|every)"
_OPERATORS: tuple[Operator, ...] = ("+", "*", "-", "÷")


@reader
def bounds(stem: Stem) -> Iterator[Proposal]:
    named = [one.accuracy for one in accuracies(stem)]
    sides = [side for side, cue in _SIDES.items() if named and stem.says(cue)]
    givens = [g for g in sketch(stem).amounts if isinstance(g.expr, Num)] if sides else []
    truncated = bool(sides and stem.says("truncat"))
    for side, given in product(sides, givens if len(givens) <= 2 else ()):
        unit = given.unit if unit_of(given.unit) else ""
        is_clear = len(sides) == len(givens) == len(set(named)) == 1 and not stem.says(_DERIVED)
        is_clear = is_clear and named[0].unit in ("", unit) and not stem.says(r"\bnot\b|which")
        # Teachers differ over 100 to one significant figure: is its lower bound 95, or 50?
        is_power = given.value == TEN ** magnitude(given.value)
        is_clear = is_clear and not (is_power and named[0].counts == "figures")
        if side == "interval":
            found = compiled(r"(?<![\w'./])([b-hj-z])(?![\w'/]|\.\w)").findall(sketch(stem).text)
            found = [
                name if compiled(rf"\b{name}\b").search(stem.text) else name.upper()
                for name in found
            ]
            for letter in dict.fromkeys(found[:3] or ["x"]):
                task = Bound(given.expr, named[0], side, "", truncated, letter=letter)
                yield sure(task, is_clear and len(set(found)) == 1)
            continue
        # A count, or a sum of money, stops short of its upper bound.
        is_exact = side == "lower" and not stem.says("whole|integer")
        is_exact = is_exact or bool(stem.says("upper bound") and unit not in ("", "£", "$"))
        yield sure(Bound(given.expr, named[0], side, unit, truncated), is_clear and is_exact)
        if not is_exact and named[0].step(given.value, unit) > 1:
            yield Bound(given.expr, named[0], side, unit, truncated, whole=True)
    if len(givens) == 2:
        pairs = [(givens[0].expr, named[0]), (givens[1].expr, named[-1])]
        for side, op, ((a, to), (b, second)) in product(sides, _OPERATORS, permutations(pairs)):
            if side != "interval" and (op in "-÷" or a is givens[0].expr):
                yield Bound(Op(op, (a, b)), to, side, second=second)


@reader
def estimated_as_told(stem: Stem) -> Iterator[Proposal]:
    """The stem names the method, and has just one calculation."""
    if len(accuracies(stem)) == 1 and stem.says(_METHOD) and stem.says(_ESTIMATES):
        shown = [expr for found in stem.maths if (expr := sole_expr(found.answer))]
        sums = [expr for expr in shown if not is_literal(expr)]
        is_all = len(shown) <= 2 and not stem.says(r"replace|which|says?|over|under|error|□")
        for estimate in _estimates(stem, sums[0], True) if len(sums) == 1 else ():
            yield sure(estimate, is_all)


@refiner
def estimates(stem: Stem, task: Task) -> Iterator[Proposal]:
    """Any calculation, with its numbers rounded first."""
    if isinstance(task, Calculation | Formula) and stem.says(_ESTIMATES) and task.solution:
        is_required = len(accuracies(stem)) == 1 and stem.says(_METHOD)
        for estimate in _estimates(stem, task.expr, bool(is_required)):
            yield sure(estimate, is_required)


def _estimates(stem: Stem, expr: Expr, required: bool) -> Iterator[Estimate]:
    ways = [one.accuracy for one in accuracies(stem)]
    if not required:
        ways += [Accuracy(Fraction(1), "figures"), *(Accuracy(TEN**power) for power in range(4))]
        match expr:
            case Op("÷" | "/", (Num(top), Num(bottom))) if 1 < bottom < top:
                # A number that is compatible with the divisor: 173 ÷ 3 is about 180 ÷ 3.
                ways.append(Accuracy(bottom * TEN ** max(magnitude(top / bottom), 1)))
    seen = {expr}
    for estimate in (Estimate(expr, way, required) for way in ways if not variables(expr)):
        if estimate.easier not in seen and estimate.solution:
            seen.add(estimate.easier)
            yield estimate
