"""A number sentence with a box to fill."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Operand,
    Place,
    Var,
    approximate,
    equivalent,
    evaluate,
    fraction,
    is_literal,
    lowest_terms,
    magnitude,
    num,
    root,
    show,
    substitute,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.shapes import operator
from misstep.tasks.calculation import Calculation, exact, fraction_forms, is_tidy, raw_fraction
from misstep.tasks.forms import expressions
from misstep.tasks.indices import Indices, index_for
from misstep.tasks.notation import Notation, WriteAs
from misstep.tasks.ratio import Proportion
from misstep.tasks.surds import Surd
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked

BOX = Var("?")
_FRAMES: dict[str, Notation] = {"/": "fraction", "mixed": "mixed"}


@dataclass(frozen=True)
class Missing(Task, kind="missing"):
    """Find the number for the one box, written □, in `left`, so that it equals `right`."""

    least_pair: ClassVar[float] = Calculation.least_pair

    left: Expr
    right: Expr

    @cached_property
    def place(self) -> Place:
        places = [place for place, node in walk(self.left) if node == BOX]
        if len(places) != 1 or variables(self.left) != {"?"} or variables(self.right):
            raise MathsError("A number sentence needs one box, on its left, and no letters.")
        return places[0]

    @cached_property
    def undoing(self) -> Expr:
        """The calculation that gives the missing number."""
        if self.is_index and isinstance(self.left, Op):
            index = Indices(self.right, unbracketed(self.left.args[0])).powers
            return lowest_terms(*index.values())
        side, value = self.left, self.right
        for at in self.place:
            assert isinstance(side, Op)
            value = _undone(side, at, value)
            side = side.args[at]
        return value

    @property
    def is_index(self) -> bool:
        return isinstance(self.left, Op) and self.left.op == "^" and self.place == (1,)

    @property
    def is_frame(self) -> bool:
        """Whether the box is part of how the right side's answer is written, as in □/12 or □√5."""
        match self.left:
            case Op("/" | "mixed" | "^", parts):
                return all(part == BOX or is_literal(part) for part in parts)
            case Op("·" | "*", (Var(), Op("root")) | (_, Op("root", (Var(), _)))):
                return True
            case Op("root", (Var(), _)):
                return exact(self.right) is None
        return False

    @property
    def _is_in_fraction(self) -> bool:
        fractions = (n for _, n in walk(self.left) if isinstance(n, Op) and n.op == "/")
        return any(BOX in node.args for node in fractions)

    @cached_property
    def power_of_ten(self) -> Fraction | None:
        """The missing number, if the question is only about how far some digits have moved."""
        value = exact(self.undoing) if len(self.place) == 1 and is_literal(self.right) else None
        is_shift = operator(self.left) == "*" or (operator(self.left), self.place) == ("÷", (1,))
        return value if is_shift and _is_power_of_ten(value) and value != 1 else None

    def filled(self, number: Operand) -> Expr:
        return substitute(self.left, {"?": number})

    def solve(self) -> Worked | None:
        value = exact(self.undoing)
        if value is None:
            value = Fraction(approximate(self.undoing)).limit_denominator(1000)
        if not self.is_index and not equivalent(self.filled(value), self.right):
            return None
        if self.is_frame:
            return Worked(value, note=f"{show(self.right)} = {show(self.filled(value))}")
        return Worked(None if is_tidy(value, 6) else lowest_terms(value), self.undoing)

    def check(self, option: Answer) -> Verdict | None:
        """Another number may fit, as -7 does in □² = 49."""
        match expressions(option):
            case [number] if self.solution and equivalent(self.filled(number), self.right):
                return Verdict("right", f"{show(self.filled(number))} = {show(self.right)}")
        return None

    def parts(self) -> Iterator[Part]:
        if self.is_frame and not is_literal(self.right):
            is_surd = exact(self.right) is None
            kind = Indices if self.is_index else Surd if is_surd else Calculation
            yield Part(kind(self.right), self._read_off)
        elif self.is_index and isinstance(self.left, Op):
            yield Part(Indices(self.right, unbracketed(self.left.args[0])), self._read_off)
        elif self.is_frame and (scaling := self._scaling):
            yield Part(scaling)
        elif self.is_frame and (form := _FRAMES.get(operator(self.left))):
            yield Part(WriteAs(self.right, form), self._read_off)
        elif not self.is_frame:
            yield Part(Calculation(self.undoing, drilled=False, worded=True))

    @property
    def _scaling(self) -> Proportion | None:
        """Where it asks for an equivalent fraction."""
        is_whole = isinstance(self.right, Num) and not self.right.places
        match self.left, fraction(self.right, 1) if is_whole else self.right:
            case Op("/", own), Op("/", known):
                (at,) = self.place
                x, y, given = map(evaluate, (known[1 - at], known[at], own[1 - at]))
                return Proportion(x, y, given, setting="fractions") if x and y else None
        return None

    def _read_off(self, slip: Slip) -> Slip | None:
        """What stands in the box's place in a wrong answer to the right side."""
        wrong = slip.answer if slip.answer is not None else slip.calculation
        if not isinstance(wrong, Expr | Fraction | int):
            return None
        shaped = raw_fraction(num(wrong)) or num(wrong)
        assert isinstance(self.left, Op)
        is_alike = self.is_index or not is_literal(self.right)
        if is_alike and isinstance(shaped, Op) and shaped.op == self.left.op and not self.place[1:]:
            value = exact(shaped.args[self.place[0]])
        else:
            found = Missing(self.left, shaped).solution
            value = found.answer if found and isinstance(found.answer, Fraction) else None
        if value is None or value.denominator > 1 or (value < 0 and self.left.op == "mixed"):
            return None
        lines = dict.fromkeys(map(show, filter(None, (slip.calculation, shaped))))
        is_told = slip.note and not slip.calculation
        note = slip.note if is_told else ": ".join(filter(None, (slip.note, " = ".join(lines))))
        return replace(slip, answer=value, calculation=None, note=note, rest=None)

    def finish(self, slip: Slip) -> Slip | None:
        wrong = slip.calculation or slip.answer
        if self.power_of_ten and isinstance(wrong, Expr | Fraction):
            return slip if _is_power_of_ten(exact(num(wrong))) else None
        if not self.is_frame and self._is_in_fraction and isinstance(wrong, Expr | Fraction):
            return slip if is_tidy(exact(num(wrong)), 0) else None
        if slip.answer is None and slip.calculation and not fraction_forms(self.undoing):
            value = exact(slip.calculation)
            if value is not None and not is_tidy(value, 6):
                is_neat = is_tidy(exact(self.undoing), 6)
                return None if is_neat else replace(slip, answer=lowest_terms(value))
        return slip

    @property
    def context(self) -> str:
        return self.kind + ".frame" * self.is_frame


def _is_power_of_ten(value: Fraction | None) -> bool:
    return bool(value and value == Fraction(10) ** magnitude(value))


def _undone(side: Op, at: int, value: Expr) -> Expr:
    """What the argument `at` must be, for `side` to equal `value`."""
    other = side.args[-1 - at] if len(side.args) == 2 else side
    match side.op, at:
        case "+", _:
            return value - other
        case "*" | "·" | "of", _:
            return value / other
        case "-", _:
            return other - value if at else value + other
        case "÷" | "/", _:
            return other / value if at else value * other
        case "()", _:
            return value
        case "neg", _:
            return -value
        case "%", _:
            return value * 100
        case "mixed", _:
            whole, top, bottom = side.args
            part = value - whole
            return (value - fraction(top, bottom), part * bottom, top / part)[at]
        case "^", 0:
            return root(value, other)
        case "root", 0:
            return value**other
        case "^", 1 if (index := index_for(evaluate(value), evaluate(other))) is not None:
            return lowest_terms(index)
    raise MathsError("That step cannot be undone.")
