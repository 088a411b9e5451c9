"""Give the exact value of, or simplify, an expression with logarithms, trigonometry or i."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import Literal

from misstep.maths import (
    IMAGINARY,
    PI,
    Answer,
    Expr,
    MathsError,
    Op,
    Quantity,
    Var,
    Words,
    approximate,
    complex_value,
    degrees,
    equivalent,
    num,
    show,
    variables,
    walk,
)
from misstep.maths.functions import REAL
from misstep.maths.tree import CIRCULAR
from misstep.maths.values import samples
from misstep.tasks.calculation import exact
from misstep.tasks.existence import UNDEFINED, verdict_on_existence
from misstep.tasks.logarithms import joined, like, log_terms, split, summed
from misstep.tasks.task import OnExpression, Slip, Task, Verdict, Worked
from misstep.tasks.terms import length
from misstep.tasks.tidying import closed, recognised, rectangular, tidy, using


@dataclass(frozen=True)
class Exact(OnExpression, kind="exact"):
    """Simplify `expr`, which has logarithms, trigonometric functions, i or the root of a negative
    number, to an exact value if it has no letters. The `form` may instead ask for one logarithm
    (`condensed`), a sum of them (`expanded`), an angle in `degrees`, the complex `conjugate`,
    or a `real` value only."""

    form: Literal["simplest", "condensed", "expanded", "degrees", "conjugate", "real"] = "simplest"

    @cached_property
    def is_complex(self) -> bool:
        radicands = (exact(node.args[0]) for node in using(self.expr, "root") if _is_even(node))
        has_i = any(node == IMAGINARY for _, node in walk(self.expr))
        return has_i or any(value is not None and value < 0 for value in radicands)

    @cached_property
    def result(self) -> Expr | Quantity | Words:
        expr, logs = self.expr, log_terms(self.expr)
        if logs and self.form == "expanded":
            return summed(logs[0], [part for k, u in logs[1] for part in split(u, k)])
        if logs and self.form == "condensed":
            return like(logs[0], joined(logs[1]))
        if variables(expr):
            return like(logs[0], joined(logs[1])) if logs else _identity(expr) or tidy(expr)
        if self.is_complex:
            if self.form == "real":
                return UNDEFINED
            value = complex_value(expr)
            return rectangular(value.conjugate() if self.form == "conjugate" else value)
        if _is_undefined(expr):
            return UNDEFINED
        if self.form == "degrees":
            return Quantity(closed(expr * 180 / PI), "°")
        if logs and logs[1][1:] and exact(expr) is None:
            return like(logs[0], joined(logs[1]))
        return closed(expr)

    def solve(self) -> Worked:
        sign = "has the conjugate" if self.form == "conjugate" else "="
        if isinstance(self.result, Words):
            return Worked(self.result, note=f"{show(self.expr)} has no value")
        return Worked(self.result, note=f"{show(self.expr)} {sign} {show(self.result)}")

    def check(self, option: Answer) -> Verdict | None:
        if (
            self.is_complex and self.form != "real" and isinstance(option, Words)
        ):  # "Not a real number" may be meant.
            return None
        if verdict := verdict_on_existence(option, self.solution):
            return verdict
        is_plain = self.form not in ("degrees", "conjugate") and isinstance(option, Quantity)
        if is_plain and isinstance(option, Quantity) and not option.unit:
            return Verdict("right", "equivalent") if equivalent(option.expr, self.expr) else None
        return None

    def finish(self, slip: Slip) -> Slip | None:
        """A wrong expression is simplified correctly from there."""
        if slip.answer is not None or slip.calculation is None:
            return slip
        rest = replace(self, expr=slip.calculation)
        if not rest.solution or (rest.result == UNDEFINED and not using(rest.expr, *CIRCULAR)):
            return None
        lines = " = ".join(dict.fromkeys(map(show, (rest.expr, rest.result))))
        if rest.result == UNDEFINED:
            lines = f"{show(rest.expr)}, which has no value"
        note = f"{slip.note or f'Takes {show(self.expr)} as'} {lines}"
        return replace(slip, answer=rest.result, calculation=None, note=note, rest=rest)

    def after(self, slip: Slip) -> Task | None:
        return slip.rest or (replace(self, expr=slip.calculation) if slip.calculation else None)

    @property
    def context(self) -> str:
        topic = "complex" if self.is_complex else "log" if using(self.expr, "ln", "log") else "trig"
        return f"{self.kind}.{topic}" + ".letters" * bool(variables(self.expr))


def _is_even(radical: Op) -> bool:
    return (exact(radical.args[1]) or 1) % 2 == 0


def _is_undefined(expr: Expr) -> bool:
    """Raises MathsError if it has no value for some other reason, such as its size."""
    try:
        approximate(expr)
    except MathsError as error:
        if "undefined" not in str(error):
            raise
        return True
    return False


def _identity(expr: Expr) -> Expr | None:
    """A number, or a multiple of one function or its square, that it always equals."""
    values = samples(expr)[:3]
    for shape, heights in _shapes(expr):
        ratios = [
            float(x) / y for x, y in zip(values, heights, strict=False) if x is not None and y
        ]
        is_steady = ratios[1:] and all(math.isclose(r, ratios[0], abs_tol=1e-12) for r in ratios)
        if is_steady and (size := recognised(ratios[0])):
            found = tidy(size * shape)
            if length(found) <= length(expr) and equivalent(found, expr):
                return found
    return None


def _shapes(expr: Expr) -> Iterator[tuple[Expr, list[float]]]:
    """Each simple form, with its values at the first trial points."""
    yield num(1), [1.0] * 3
    given = [*dict.fromkeys(node.args[0] for node in using(expr, *CIRCULAR) if variables(node))][:2]
    letters: list[Expr] = [Var(name) for name in sorted(variables(expr))[:2] if given]
    angles = [*letters, *given, *(2 * angle for angle in given)]
    angles += [both for a, b in combinations(given, 2) for both in (a + b, a - b, b - a)]
    if any(using(angle, "°") == [angle] for angle in given):
        angles += map(degrees, letters)
    for angle in dict.fromkeys(map(tidy, angles)):
        sizes = [float(size or 0) for size in samples(angle)[:3]]
        if variables(angle) and all(sizes) and show(angle)[0] != "-":
            for name, power in product(CIRCULAR, (1, 2)):
                yield Op(name, (angle,)) ** power, [float(REAL[name](x)) ** power for x in sizes]
