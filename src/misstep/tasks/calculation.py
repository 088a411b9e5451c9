"""The tasks that most others come down to: a calculation, and each step within it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import ClassVar, Literal

from misstep import maths
from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Operand,
    Operator,
    Place,
    Words,
    decimal_places,
    evaluate,
    fraction,
    is_literal,
    mixed,
    num,
    show,
    unbracketed,
    variables,
)
from misstep.tasks.task import OnExpression, Part, Slip, Task, Verdict, Worked

MAX_STEPS = 12
"""Only this many steps of a calculation are got wrong, which bounds the work for a long one."""

_SAME: dict[Operator, Operator] = {"·": "*", "/": "÷"}
_FORMS = {
    "decimal": num,
    "fraction": maths.lowest_terms,
    "simplest": maths.lowest_terms,
    "mixed": maths.mixed_number,
    "standard": maths.standard_form,
}
_REMAINDER = re.compile(r"\d,? ?r(?:em(?:ainder)?)?\.? ?\d", re.IGNORECASE)
_NO_VALUE = re.compile(
    r"undefined|not? (?:a )?(?:real|defined|possible|answer|solution|value)|imposs|can.?(?:no)?t|"
    r"not exist|error"
)


@dataclass(frozen=True)
class Calculation(OnExpression, kind="calculate"):
    """Work out `expr`, which has no letters. `drilled` is false where the arithmetic only serves
    a formula or a story, and is not itself what is being tested. `worded` is true where the
    student sees no symbols. `form` and `unit` are the answer's. `known` is a like calculation,
    whose result is given."""

    least_pair: ClassVar[float] = 0.125

    drilled: bool = True
    worded: bool = False
    form: Literal["", "decimal", "fraction", "simplest", "mixed", "standard"] = ""
    known: Expr | None = None
    unit: str = ""

    def solve(self) -> Worked | None:
        if variables(self.expr):
            return None
        if self.value is None and self.drilled and (why := self._why_no_value):
            return Worked(Words(why[0]), note=why[1])
        if self.value is None or not self.form:
            return Worked(calculation=self.expr, unit=self.unit)
        if self.form == "simplest" and "mixed" in fraction_forms(self.expr):
            return Worked(maths.mixed_number(self.value), self.expr)
        return Worked(_FORMS[self.form](self.value), self.expr)

    def check(self, option: Answer) -> Verdict | None:
        if self.value is None and self.drilled and (why := self._why_no_value):
            if isinstance(option, Words) and _NO_VALUE.search(option.text.lower()):
                return Verdict("right", why[1])
            is_number = isinstance(option, maths.Quantity) and exact(option.expr) is not None
            return Verdict("wrong", why[1]) if is_number else Verdict("unknown")
        # A key such as 7^8, 5√2, 4 × 4 or 7 r 3 shows that a form is asked for, not a value.
        match option:
            case maths.Quantity(expr) if self.drilled and _is_exact_form(expr):
                return Verdict("unknown") if maths.equivalent(expr, self.expr) else None
            case maths.Quantity(Op("±")) | maths.Several() if self.worded and "root" in self.sites:
                return Verdict("unknown")
            case Words(text) if _REMAINDER.search(text):
                return Verdict("unknown")
        return None

    @cached_property
    def value(self) -> Fraction | None:
        return exact(self.expr)

    @cached_property
    def _why_no_value(self) -> tuple[str, str] | None:
        for _, node in maths.walk(self.expr):
            match node:
                case Op("÷" | "/", (top, bottom)) if exact(bottom) == 0 and exact(top):
                    return "undefined", "no number can be divided by zero"
                case Op("root", (inner, Num(n))) if n % 2 == 0 and (exact(inner) or 0) < 0:
                    return "no real value", "an even power of a real number is never negative"
        return None

    @cached_property
    def operations(self) -> list[tuple[Place, Op]]:
        """The last to be done comes first. A number in standard form counts as one number."""
        return list(islice(_operations(self.expr, ()), MAX_STEPS))

    def parts(self) -> Iterator[Part]:
        for place, node in self.operations:
            left, right = map(unbracketed, node.args)
            # A lone root can be estimated, and so got wrong, though it has no exact value.
            is_lone_root = node.op == "root" and len(self.operations) == 1 and not place
            needed = (left, right) if is_lone_root else (left, right, node)
            is_step = node.op in ("+", "-", "*", "·", "÷", "/", "of", "^", "root")
            if is_step and all(exact(part) is not None for part in needed):
                is_product = node.op == "of" and (isinstance(left, Num) or fraction_forms(right))
                op = "*" if is_product else _SAME.get(node.op, node.op)
                last = node is unbracketed(self.expr)
                alone = last and len(self.operations) == 1
                expr = Op(op, (_worked(left), _worked(right)))
                step = _STEPS[op](expr, last, alone, self.drilled, self.worded)
                yield Part(step, partial(self._continued, step, place))

    def _continued(self, step: Step, place: Place, slip: Slip) -> Slip | None:
        if step.last:
            return slip
        done = slip.calculation or slip.answer
        if not isinstance(done, Expr | Fraction | int) or exact(num(done)) == exact(step.expr):
            return None
        return replace(slip, answer=None, calculation=self.having(place, done))

    def finish(self, slip: Slip) -> Slip | None:
        """A sum that was set to come out neatly gets no option that would have to be rounded."""
        wrong = slip.answer if slip.answer is not None else slip.calculation
        if self.unit in maths.CURRENCIES and self.unit and isinstance(wrong, Expr | Fraction):
            return slip if is_tidy(exact(num(wrong)), 2) else None
        if slip.answer is not None or slip.calculation is None or self.value is None:
            return slip
        if (value := exact(slip.calculation)) == self.value:
            return None
        is_whole = self.drilled and self.value % 1 == 0 and fraction_forms(self.expr)
        if is_whole and value and not is_tidy(value) and not fraction_forms(slip.calculation):
            return replace(slip, answer=raw_fraction(slip.calculation) or num(value))
        if self.drilled and is_tidy(self.value, 12) and not fraction_forms(self.expr):
            is_fraction = fraction_forms(slip.calculation)
            return slip if is_fraction or is_tidy(value, 12) else None
        return slip

    def having(self, place: Place, part: Operand) -> Expr:
        """This calculation with something else at `place`."""
        return maths.replace(self.expr, place, num(part))

    def after(self, slip: Slip) -> Task | None:
        if slip.calculation is None:
            return slip.rest
        if len(self.operations) == 1 and self.operations[0][1].op in ("^", "root", "of"):
            return None
        wrong = Calculation(slip.calculation, self.drilled, self.worded)
        if len(self.operations) > 1 or len(wrong.operations) < 2:
            return wrong
        # Nobody misreads the order of their own working, but its last step can go wrong.
        step = None if raw_fraction(slip.calculation) else next(wrong.parts(), None)
        return step.task if step and isinstance(step.task, Step) and step.task.last else None

    @property
    def aside(self) -> str:
        return "~applied" * (not self.drilled)

    @property
    def context(self) -> str:
        return self.kind + ".steps" * (len(self.operations) > 1) + ".applied" * (not self.drilled)


@dataclass(frozen=True)
class Step(OnExpression):
    """One operation of a calculation. Its mistakes yield what the student did in its place."""

    expr: Op
    last: bool
    """Whether its result is the result of the whole calculation."""
    alone: bool
    """Whether it is all of the calculation."""
    drilled: bool
    worded: bool = False

    @cached_property
    def op(self) -> Operator:
        """One of + - * ÷ of ^ root."""
        return self.expr.op

    @property
    def left(self) -> Expr:
        """As written if it is one number, and otherwise already worked out."""
        return self.expr.args[0]

    @property
    def right(self) -> Expr:
        return self.expr.args[1]

    @cached_property
    def a(self) -> Fraction:
        """The value of `left`."""
        return evaluate(self.left)

    @cached_property
    def b(self) -> Fraction:
        return evaluate(self.right)

    @cached_property
    def result(self) -> Fraction:
        return evaluate(self.expr)

    def solve(self) -> Worked:
        return Worked(calculation=self.expr)

    @cached_property
    def in_figures(self) -> bool:
        """Whether both numbers are whole or decimal, with no sign, bar or percent."""
        return all(isinstance(n, Num) and not n.recurring for n in (self.left, self.right))

    @property
    def aside(self) -> str:
        return "~applied" * (not self.drilled) + "~within" * (not self.alone)

    def on(self, a: Operand, b: Operand) -> Op:
        """The same operation on other numbers."""
        return Op(self.op, (num(a), num(b)))

    def gives(self, result: Operand, how: str, variant: str = "") -> Slip:
        """A slip that no calculation shows, such as a lost carry. `how` says what was done."""
        shown = num(result)
        if isinstance(result, Fraction) and not self.in_figures and fraction_forms(self.expr):
            shown = maths.mixed_number(result)
        note = f"{show(self.expr)}, {how}, gives {show(shown)}"
        return Slip(result, note=note, variant=variant)


class Sum(Step):
    """An addition or a subtraction. A mistake that names one sort of step is run on no other."""


class Product(Step):
    """A multiplication, or a fraction `of` an amount."""


class Quotient(Step):
    """A division."""


class Power(Step):
    """`left` raised to `right`."""


class Root(Step):
    """The root of `left` whose degree is `right`."""


_STEPS: dict[str, type[Step]] = {
    "+": Sum,
    "-": Sum,
    "*": Product,
    "of": Product,
    "÷": Quotient,
    "^": Power,
    "root": Root,
}


def is_tidy(value: Fraction | None, places: int = 3) -> bool:
    """Whether it is a decimal that ends within that many places."""
    needed = None if value is None else decimal_places(value)
    return needed is not None and needed <= places


def terms_of(expr: Expr, op: Operator) -> list[Expr]:
    """What a chain of one operator joins."""
    if isinstance(expr, Op) and expr.op == op and not scientific(expr):
        return [term for arg in expr.args for term in terms_of(arg, op)]
    return [expr]


def exact(expr: Expr) -> Fraction | None:
    """The value of `expr`, or None if it has letters or is irrational or undefined."""
    try:
        return evaluate(expr)
    except MathsError:
        return None


def scientific(expr: Expr) -> tuple[Fraction, int] | None:
    """The a and n of a number written as a × 10^n."""
    match unbracketed(expr):
        case Op("*", (size, Op("^", (Num(base), index)))) if base == 10 and is_literal(size):
            a, n = exact(size), exact(index) if is_literal(index) else None
            if a is not None and n is not None and n.denominator == 1 and abs(n) < 300:
                return a, int(n)
    return None


def fraction_forms(expr: Expr) -> set[Operator]:
    """Whether its numbers include fractions (`/`) or `mixed` numbers."""
    literals = (node for _, node in maths.walk(expr) if isinstance(node, Op) and is_literal(node))
    return {node.op for node in literals if node.op in ("/", "mixed")}


def raw_fraction(calculation: Expr | None) -> Expr | None:
    """A fraction, or a whole number and one, with each part worked out and nothing cancelled."""
    match calculation:
        case Op("/", parts):
            parts = (num(0), *parts)
        case Op("+", (whole, Op("/", parts))):
            parts = (whole, *parts)
        case Op("mixed", parts):
            pass
        case _:
            return None
    values = [value for part in parts if (value := exact(part)) is not None]
    if len(values) < 3 or any(value.denominator > 1 for value in values) or values[2] < 2:
        return None
    whole_part, top, bottom = values
    if not whole_part:
        return fraction(top, bottom)
    return mixed(whole_part, top, bottom) if whole_part > 0 and 0 < top < 2 * bottom else None


def _is_exact_form(expr: Expr) -> bool:
    operators = {node.op for _, node in maths.walk(expr) if isinstance(node, Op)}
    is_unworked = operators & {"+", "-", "*", "÷"} and exact(expr) is not None
    return bool(is_unworked or operators & {"^", "root"}) and not scientific(expr)


def _operations(expr: Expr, place: Place) -> Iterator[tuple[Place, Op]]:
    if isinstance(expr, Op) and not is_literal(expr) and not (place and scientific(expr)):
        if len(expr.args) == 2:
            yield place, expr
        for index, arg in enumerate(expr.args):
            yield from _operations(arg, (*place, index))


def _worked(expr: Expr) -> Expr:
    if is_literal(expr) or scientific(expr):
        return expr
    value = evaluate(expr)
    return maths.lowest_terms(value) if fraction_forms(expr) else num(value)
