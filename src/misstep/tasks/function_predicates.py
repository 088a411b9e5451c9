"""What a condition can ask of a function. Each raises MathsError where it does not apply."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Var,
    equivalent,
    substitute,
    variables,
    walk,
)
from misstep.maths.regions import position, region_of
from misstep.maths.solving import roots
from misstep.maths.values import Value, close, samples, value_of
from misstep.tasks.derivatives import derivative
from misstep.tasks.measuring import as_argument, expr_of, rule_of
from misstep.tasks.value_predicates import Predicate

_XS = (Fraction(2), Fraction(3), Fraction(7))


def _is_defined(option: Answer, function: Answer) -> bool:
    rule, at = rule_of(function), expr_of(option)
    (letter,) = variables(rule) if len(variables(rule)) == 1 else ("",)
    if not letter or variables(at):
        raise MathsError("It is no value for a function of one letter.")
    value_of(at)
    return isinstance(samples(substitute(rule, {letter: at}))[0], Fraction | float)


def _is_root(option: Answer, function: Answer) -> bool:
    x, y = coordinates(option) if isinstance(option, Point) else (value_of(expr_of(option)), 0)
    return y == 0 and close(value_of(rule_of(function), {"x": x}), 0.0)


def _is_output(option: Answer, function: Answer) -> bool:
    """Settled for a quadratic, and for a sine or cosine that is only scaled and shifted."""
    rule, value = rule_of(function), Fraction(value_of(expr_of(option)))
    waves = [n for _, n in walk(rule) if isinstance(n, Op) and n.op in ("sin", "cos")]
    if len(waves) != 1:
        return bool(roots(rule - value, min(variables(rule), default="x")))

    def flattened(node: Expr) -> Expr:
        if node is waves[0]:
            return Var("wave")
        return Op(node.op, tuple(map(flattened, node.args))) if isinstance(node, Op) else node

    return any(-1 <= wave <= 1 for wave in roots(flattened(rule) - value, "wave"))


def _has_symmetry(sign: int) -> Callable[[Answer], bool]:
    def passes(option: Answer) -> bool:
        if variables(rule := rule_of(option)) != {"x"}:
            raise MathsError("It is no function of x.")
        there = [value_of(rule, {"x": x}) for x in (0.37, 1.21, 2.6)]
        back = [sign * value_of(rule, {"x": -x}) for x in (0.37, 1.21, 2.6)]
        return all(math.isclose(a, b, abs_tol=1e-9) for a, b in zip(there, back, strict=True))

    return passes


def _is_monotonic(sign: int) -> Callable[[Answer], bool]:
    def passes(option: Answer) -> bool:
        xs, rule = (-40.0, -3.1, -0.6, -0.1, 0.2, 0.7, 2.9, 40.0), rule_of(option)
        heights = [sign * value_of(rule, {min(variables(rule), default="x"): x}) for x in xs]
        return all(a < b for a, b in pairwise(heights))

    return passes


def _is_proportional(power: int) -> Callable[[Answer], bool]:
    def passes(option: Answer) -> bool:
        if not isinstance(option, Relation) or len(letters := variables(rule_of(option))) != 1:
            raise MathsError("It gives no letter in terms of another.")
        at = (
            value_of(rule_of(option), dict.fromkeys(letters, Fraction(x))) / x**power for x in _XS
        )
        return len(set(at)) == 1

    return passes


def _is_self_inverse(option: Answer) -> bool:
    if variables(rule := rule_of(option)) != {"x"}:
        raise MathsError("It is no function of x.")
    return equivalent(substitute(rule, {"x": rule}), Var("x"), positive=True)


def _places(option: Answer, rule: Expr) -> list[float]:
    """A number, or some of those inside a set of intervals."""
    region = region_of(option) or ()
    if all(part.low == part.high for part in region):
        return [float(value_of(as_argument(option, rule)))]
    ends = [(position(part.low), position(part.high)) for part in region]
    ends = [(max(low, min(high, 0) - 40), min(high, max(low, 0) + 40)) for low, high in ends]
    return [low + (high - low) * (k + 0.47) / 40 for low, high in ends for k in range(40)]


def _has_sign(order: int, sign: int) -> Callable[[Answer, Answer], bool]:
    """Of the function, or of its first or second derivative, all through the option."""

    def passes(option: Answer, function: Answer) -> bool:
        rule = rule_of(function)
        places, letter = _places(option, rule), min(variables(rule))
        for _ in range(order):
            rule = derivative(rule, letter)

        def holds_at(x: float) -> bool:
            # An option may be rounded, and a curve may be said to rise where it is just level.
            nearby = (x - 0.005, x + 1e-12, x + 0.005) if order or not sign else (x,)
            found = [round(float(value_of(rule, {letter: at})), 9) for at in nearby]
            return any(sign * y > 0 for y in found) if sign else min(found) <= 0 <= max(found)

        return all(map(holds_at, places))

    return passes


def _takes(option: Answer, function: Answer, height: Answer) -> bool:
    return _has_sign(0, 0)(option, Quantity(rule_of(function) - expr_of(height)))


def coordinates(option: Answer) -> list[Value]:
    if not isinstance(option, Point) or len(option.coords) != 2:
        raise MathsError("It is not a point.")
    return [value_of(coord) for coord in option.coords]


OF_FUNCTIONS: dict[str, Predicate] = {
    "direct": Predicate("a direct proportion", _is_proportional(1)),
    "inverse": Predicate("an inverse proportion", _is_proportional(-1)),
    "root": Predicate("a zero of {}", _is_root),
    "defined": Predicate("in the domain of {}", _is_defined),
    "output": Predicate("in the range of {}", _is_output),
    "even_function": Predicate("an even function", _has_symmetry(1)),
    "odd_function": Predicate("an odd function", _has_symmetry(-1)),
    "increasing": Predicate("increasing", _is_monotonic(1)),
    "decreasing": Predicate("decreasing", _is_monotonic(-1)),
    "self_inverse": Predicate("its own inverse", _is_self_inverse),
    "takes": Predicate("where {} comes to {}", _takes),
    "at_zero": Predicate("where {} is zero", _has_sign(0, 0)),
    "above_zero": Predicate("where {} is positive", _has_sign(0, 1)),
    "below_zero": Predicate("where {} is negative", _has_sign(0, -1)),
    "level": Predicate("where {} is stationary", _has_sign(1, 0)),
    "rising": Predicate("where {} increases", _has_sign(1, 1)),
    "falling": Predicate("where {} decreases", _has_sign(1, -1)),
    "straight": Predicate("where {} inflects", _has_sign(2, 0)),
    "concave_up": Predicate("where {} is concave up", _has_sign(2, 1)),
    "concave_down": Predicate("where {} is concave down", _has_sign(2, -1)),
}
"""The option is a function, or a value that is tried on the one in the argument."""
