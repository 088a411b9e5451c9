"""The tasks that most others reduce to: a calculation, and each step within it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice

from misstep import maths
from misstep.maths import (
    CURRENCIES,
    Expr,
    Num,
    Op,
    Operand,
    Operator,
    Place,
    is_literal,
    num,
    show,
    unbracketed,
)
from misstep.mistakes.problem import exact
from misstep.mistakes.rules import Slip, Task

MAX_STEPS = 12
"""Only this many steps of a calculation are got wrong, which bounds the work for a long one."""

_SAME: dict[Operator, Operator] = {"·": "*", "/": "÷"}
_OVER = re.compile(r"\d over \d")


@dataclass(frozen=True)
class Calculation(Task):
    """Arithmetic whose value is the answer."""

    expr: Expr
    origin: str = "shown"
    """How it was found: `shown` in the stem, `searched` for, or the name of a formula."""
    certain: bool = False

    def solve(self) -> Expr:
        return self.expr

    @cached_property
    def operations(self) -> list[tuple[Place, Op]]:
        """The last to be done comes first. A number in standard form counts as one number."""
        return list(islice(_operations(self.expr, ()), MAX_STEPS))

    def parts(self) -> Iterator["Step"]:
        for place, node in self.operations:
            left, right = map(unbracketed, node.args)
            a, b = exact(left), exact(right)
            if a is not None and b is not None:
                is_decimal_of = node.op == "of" and isinstance(left, Num)
                op = "*" if is_decimal_of else _SAME.get(node.op, node.op)
                yield Step(self.problem, op, _worked(left, a), _worked(right, b), a, b, self, place)

    def having(self, place: Place, part: Operand) -> Expr:
        """This calculation with something else at `place`."""
        return maths.replace(self.expr, place, num(part))

    def written(self, value: Fraction) -> Expr:
        """A result in the key's form, or in that of the working if the key is a bare integer."""
        key = self.problem.expr
        # Those who write "3 over 4" give results above 1 as mixed numbers.
        if " over " in self.problem.key and (size := self.problem.value) and -1 < size < 1:
            return maths.mixed_number(value)
        if not isinstance(key, Num) or key.places or self.problem.style.unit:
            return self.problem.style.number(value)
        if forms := _fraction_forms(self.expr):
            return maths.mixed_number(value) if "mixed" in forms else maths.lowest_terms(value)
        return num(value) if is_tidy(value) else self.problem.style.number(value)

    @property
    def in_lowest_terms(self) -> bool:
        """Those who write "3 over 4" give even wrong answers as mixed numbers in lowest terms."""
        return bool(_OVER.search(f"{self.problem.stem} {self.problem.key}"))

    def as_mixed_number(self, slip: Slip) -> Slip | None:
        """The slip with its result tidied, unless all that is wrong with it is its form."""
        done, value = slip.calculation or slip.answer, value_of(slip)
        if value is None or value == self.problem.value:
            return slip
        if value <= 0 < (self.problem.value or 0) and self.guessed:
            return None
        shown = done if isinstance(done, Op) else None
        return replace(slip, answer=maths.mixed_number(value), calculation=shown)

    def throughout(self, wrong: Callable[[Op], Expr | None]) -> Iterator[Expr]:
        """The calculation with one mistake made at every chance, if there are several."""
        expr, made = self.expr, 0
        for place, _ in reversed(self.operations):
            node = next(node for at, node in maths.walk(expr) if at == place)
            if isinstance(node, Op) and (new := wrong(node)):
                expr, made = maths.replace(expr, place, new), made + 1
        if made > 1:
            yield expr

    @property
    def sure(self) -> bool:
        return self.certain

    @property
    def guessed(self) -> bool:
        return self.origin == "searched"

    @property
    def kind(self) -> str:
        return f"Calculation.{self.origin}" + ".steps" * (len(self.operations) > 1)


@dataclass(frozen=True)
class Step(Task):
    """One operation of a calculation. Its mistakes yield what the student did in its place."""

    op: Operator
    """One of + - * ÷ of ^ root."""
    left: Expr
    """As written if it is one number, and otherwise already worked out."""
    right: Expr
    a: Fraction
    """The value of `left`."""
    b: Fraction
    whole: Calculation
    place: Place

    @property
    def expr(self) -> Op:
        return Op(self.op, (self.left, self.right))

    @cached_property
    def result(self) -> Fraction:
        return maths.evaluate(self.expr)

    @property
    def last(self) -> bool:
        """Whether its result is the result of the whole calculation."""
        place, node = self.whole.operations[0]
        return self.place == place and node is unbracketed(self.whole.expr)

    @property
    def alone(self) -> bool:
        """Whether it is all of the calculation."""
        return self.last and len(self.whole.operations) == 1

    @property
    def drilled(self) -> bool:
        """Whether the arithmetic is what is being tested, and does not just serve a formula."""
        return self.whole.origin in ("shown", "worded", "missing", "grid", "searched")

    @property
    def in_figures(self) -> bool:
        """Whether both numbers are whole or decimal, with no sign, bar or percent."""
        return all(isinstance(n, Num) and not n.recurring for n in (self.left, self.right))

    def gives(self, result: Operand, how: str, variant: str = "") -> Slip:
        """A slip that no calculation shows, such as a lost carry. `how` says what was done."""
        note = f"{show(self.expr)}, {how}, gives {show(num(result))}"
        return Slip(result, note=note, variant=variant)

    def finish(self, slip: Slip) -> Slip | None:
        done = slip.calculation or slip.answer
        if not isinstance(done, Expr | Fraction | int):
            return slip if self.last else None
        # Only a slip in the form of the answer, whose working is this very step, may be right.
        is_right = (value := exact(num(done))) is not None and value == exact(self.expr)
        if is_right and not (self.last and slip.calculation == self.expr):
            return None
        if self.last:
            # Money is written to two places, which would no longer be what the note says.
            is_cut = self.problem.style.unit in set(CURRENCIES) and not is_tidy(value, 2)
            return None if is_cut and slip.calculation is None else slip
        return replace(slip, answer=None, calculation=self.whole.having(self.place, done))


def scientific(expr: Expr) -> tuple[Fraction, int] | None:
    """The a and n of a number written as a × 10^n."""
    match unbracketed(expr):
        case Op("*", (size, Op("^", (Num(base), index)))) if base == 10 and is_literal(size):
            a, n = exact(size), exact(index) if is_literal(index) else None
            if a is not None and n is not None and n.denominator == 1 and abs(n) < 300:
                return a, int(n)
    return None


def terms_of(expr: Expr, op: Operator) -> list[Expr]:
    """The numbers that `op` joins, as in 2 + 3 + 4, or nothing if `expr` is anything else."""
    if is_literal(expr):
        return [unbracketed(expr)]
    match expr:
        case Op(sign, (left, last)) if _SAME.get(sign, sign) == op and is_literal(last):
            return [*before, unbracketed(last)] if (before := terms_of(left, op)) else []
    return []


def value_of(slip: Slip) -> Fraction | None:
    """The number that a slip comes to, if it is one."""
    done = slip.calculation or slip.answer
    return exact(num(done)) if isinstance(done, Expr | Fraction | int) else None


def is_tidy(value: Fraction | None, places: int = 3) -> bool:
    """Whether a student would accept it as a result: a decimal that soon ends."""
    return value is not None and 10**places % value.denominator == 0


def _operations(expr: Expr, place: Place) -> Iterator[tuple[Place, Op]]:
    if isinstance(expr, Op) and not is_literal(expr) and not (place and scientific(expr)):
        if len(expr.args) == 2:
            yield place, expr
        for index, arg in enumerate(expr.args):
            yield from _operations(arg, (*place, index))


def _fraction_forms(expr: Expr) -> set[Operator]:
    """Whether its numbers include fractions (`/`) or `mixed` numbers."""
    literals = (node for _, node in maths.walk(expr) if isinstance(node, Op) and is_literal(node))
    return {node.op for node in literals if node.op in ("/", "mixed")}


def _worked(expr: Expr, value: Fraction) -> Expr:
    if is_literal(expr) or scientific(expr):
        return expr
    return maths.lowest_terms(value) if _fraction_forms(expr) else num(value)
