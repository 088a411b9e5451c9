"""Work back from a rounded number to its bounds, and estimate by rounding."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Place,
    Quantity,
    Relation,
    Var,
    evaluate,
    num,
    replace,
    round_to,
    show,
    walk,
)
from misstep.tasks.calculation import Calculation, exact
from misstep.tasks.rounding import Accuracy, measured, size_of
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked


@dataclass(frozen=True)
class Bound(Task, kind="bound"):
    """The bounds of a positive number that has been rounded, or `truncated`, to the accuracy `to`.

    `expr` is that number, or two of them joined by + - × or ÷, the second rounded to `second` if
    that differs. An `interval` is written about `letter`. A count of things is `whole`.
    """

    expr: Expr
    to: Accuracy
    asks: Literal["lower", "upper", "interval"]
    unit: str = ""
    truncated: bool = False
    whole: bool = False
    letter: str = "x"
    second: Accuracy | None = None

    @cached_property
    def numbers(self) -> list[tuple[Fraction, Fraction]]:
        """Each number, with the step that it was rounded to."""
        is_pair = isinstance(self.expr, Op) and self.expr.op in ("+", "-", "*", "÷")
        found = []
        given = self.expr.args if isinstance(self.expr, Op) and is_pair else (self.expr,)
        for expr, to in zip(given, (self.to, self.second or self.to), strict=False):
            value = expr.value if isinstance(expr, Num) else Fraction(0)
            if not value or value % (step := to.step(value, self.unit)):
                raise MathsError(f"{show(expr)} is not a positive number rounded to {to}.")
            found.append((value, step))
        return found

    def limits(self, index: int = 0) -> tuple[Fraction, Fraction]:
        """The least value that a number could have had, and the least that is too great."""
        value, step = self.numbers[index]
        if self.truncated:
            return value, value + step
        # Just below a power of ten, the same significant figure is a place further right.
        to = (self.second or self.to) if index else self.to
        return value - to.step(value - step / 100, self.unit) / 2, value + step / 2

    @property
    def sides(self) -> tuple[bool, bool]:
        """Whether each of two numbers is at its upper bound."""
        is_upper = self.asks == "upper"
        return is_upper, is_upper != (isinstance(self.expr, Op) and self.expr.op in "-÷")

    def using(self, first: bool, second: bool) -> Expr:
        """The calculation, with each number at its upper bound or else its lower."""
        if not isinstance(self.expr, Op) or self.asks == "interval":
            raise MathsError("An error interval is that of one number.")
        return Op(self.expr.op, (num(self.limits(0)[first]), num(self.limits(1)[second])))

    def between(self, low: Fraction, high: Fraction, signs: str = "≤<") -> Expr | Answer:
        """The answer, if these are the limits."""
        if self.asks == "interval":
            return Relation((num(low), Var(self.letter), num(high)), tuple(signs))
        return num(low if self.asks == "lower" else high)

    def solve(self) -> Worked:
        if len(self.numbers) == 2:
            return Worked(calculation=self.using(*self.sides))
        low, high = self.limits()
        note = f"Values from {show(num(low))} up to, but not including, {show(num(high))} give "
        if self.whole and self.asks != "interval":
            low, high = Fraction(-(-low // 1)), Fraction(-(-high // 1) - 1)
        answer = self.between(low, high)
        answer = measured(answer, self.unit) if isinstance(answer, Expr) else answer
        return Worked(answer, note=note + show(self.expr))

    @property
    def context(self) -> str:
        return f"{self.kind}.{'calculation' if isinstance(self.expr, Op) else self.asks}"


@dataclass(frozen=True)
class Estimate(Task, kind="estimate"):
    """Estimate `expr` by rounding each number in it to the accuracy `to`.

    Unless that method is `required`, an estimate that comes closer is not wrong.
    """

    expr: Expr
    to: Accuracy
    required: bool = False

    @cached_property
    def numbers(self) -> dict[Place, Fraction]:
        """Those that are rounded: not indices, nor the parts of a simple fraction."""
        kept = {
            (*place, index)
            for place, node in walk(self.expr)
            if isinstance(node, Op)
            for index in range(len(node.args))
            if (node.op in ("^", "root") and index) or node.op == "mixed" or _is_simple(node)
        }
        leaves = ((place, node) for place, node in walk(self.expr) if isinstance(node, Num))
        return {p: n.value for p, n in leaves if not any(p[: len(k)] == k for k in kept)}

    def rounded(self, to: Accuracy) -> dict[Place, Fraction]:
        """A number that would round to nothing is kept."""
        return {place: round_to(n, to.step(n)) or n for place, n in self.numbers.items()}

    def using(self, numbers: Mapping[Place, Fraction]) -> Expr:
        expr = self.expr
        for place, value in numbers.items():
            expr = replace(expr, place, num(value))
        return expr

    @cached_property
    def easier(self) -> Expr:
        return self.using(self.rounded(self.to))

    def solve(self) -> Worked:
        evaluate(self.easier)
        return Worked(calculation=self.easier, note=f"Round to {self.to}")

    def parts(self) -> Iterator[Part]:
        yield Part(Calculation(self.easier, drilled=False))

    def finish(self, slip: Slip) -> Slip | None:
        """An estimate is a round number."""
        done = slip.answer if isinstance(slip.answer, Fraction | Num) else slip.calculation
        value = None if done is None else exact(num(done))
        return None if value is None or 1000 % value.denominator else slip

    def check(self, option: Answer) -> Verdict | None:
        value = exact(option.expr) if isinstance(option, Quantity) else None
        if value is None or value == exact(self.easier) or self.required or not self.solution:
            return None
        true = size_of(self.expr)
        is_closer = abs(value - true) <= abs(evaluate(self.easier) - true)
        return Verdict("unknown") if is_closer else Verdict("wrong", "a closer estimate is easy")

    @property
    def one_answer(self) -> bool:
        return self.required


def _is_simple(node: Op) -> bool:
    return node.op == "/" and all(isinstance(n, Num) and n.value in range(13) for n in node.args)
