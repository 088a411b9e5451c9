"""Choose the calculation that a story calls for, and not what it comes to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    Num,
    Op,
    Quantity,
    Relation,
    Words,
    is_literal,
    num,
    numbers_in,
    show,
    substitute,
    variables,
    walk,
)
from misstep.tasks.calculation import MAX_STEPS, exact, is_tidy
from misstep.tasks.task import OnExpression, Slip, Task, Verdict, Worked


@dataclass(frozen=True)
class NumberSentence(OnExpression, kind="number_sentence"):
    """A story is modelled by `expr`, or by the equation `expr = result`, with at most one unknown.
    The answer is written as that; `reversed`, with the result first; `open`, with nothing after
    the equals sign; or as a value that is so `because` of the equation."""

    result: Expr | None = None
    form: Literal["", "reversed", "open", "because"] = ""

    @cached_property
    def value(self) -> Fraction | None:
        return found_by(self.expr, self.result)

    @cached_property
    def steps(self) -> list[tuple[tuple[int, ...], Op]]:
        """The last to be done comes first."""
        nodes = ((at, node) for at, node in walk(self.expr) if isinstance(node, Op))
        return [(at, n) for at, n in nodes if n.op in ("+", "-", "*", "·", "÷")][:MAX_STEPS]

    def solve(self) -> Worked | None:
        if self.value is None:
            return None
        return Worked(self._written(self.expr), note=f"The story is {self._comes_to(self.expr)}")

    def check(self, option: Answer) -> Verdict:
        if self.solution and _bare(show(option)) == _bare(_text(self.solution.answer)):
            return Verdict("right", "it does what the story does")
        sides = sides_of(option)
        if isinstance(option, Words) and self.form == "because" and numbers_in(option.text):
            sides = (numbers_in(option.text)[0].expr, None, "")
        value = found_by(*sides[:2]) if sides else None
        if not sides or value is None or self.value is None:
            return Verdict("unknown")
        if value == self.value:
            is_ours = show(sides[0]) == show(self.expr)
            return Verdict("right" if is_ours else "unknown", "it does what the story does")
        # 1.75 × 3 = 5.25 finds 1.75 as well as 5.25 ÷ 3 = 1.75 does.
        if isinstance(sides[1], Num) and _numbers(*sides[:2]) == _numbers(
            self.expr, num(self.value)
        ):
            return Verdict("unknown")
        return Verdict("wrong", f"it gives {show(num(value))}, not {show(num(self.value))}")

    def finish(self, slip: Slip) -> Slip | None:
        """The wrong calculation is itself the option."""
        if (wrong := slip.calculation) is None:
            return slip
        value = found_by(wrong, self._result_of(wrong))
        shows_value = self.form == "because" or self._result_of(wrong) != self.result
        if value is None or (shows_value and not (value > 0 and is_tidy(value, self._places))):
            return None
        note = ": ".join(filter(None, (slip.note, self._comes_to(wrong))))
        return replace(slip, answer=self._written(wrong), calculation=None, note=note)

    def after(self, slip: Slip) -> Task | None:
        return None

    @property
    def one_answer(self) -> bool:
        return False

    @property
    def _places(self) -> int:
        return 3 * any(isinstance(node, Num) and node.places for _, node in walk(self.expr))

    def _result_of(self, expr: Expr) -> Expr | None:
        """A result that is a plain number is worked out afresh."""
        if self.result is None or variables(expr) or variables(self.result):
            return self.result
        return num(exact(expr) or 0)

    def _written(self, expr: Expr) -> Answer:
        result = self._result_of(expr)
        if self.form == "because":
            value = show(num(exact(expr) or 0))
            return Words(f"{value}, because {show(expr)} = {value}")
        if result is None:
            return Words(f"{show(expr)} =") if self.form == "open" else Quantity(expr)
        return Relation((result, expr) if self.form == "reversed" else (expr, result))

    def _comes_to(self, expr: Expr) -> str:
        result = self._result_of(expr)
        line = f"{show(expr)} = {show(result)}" if result and variables(expr) else show(expr)
        return f"{line}, which gives {show(num(found_by(expr, result) or 0))}"


def sides_of(answer: Answer) -> tuple[Expr, Expr | None, Literal["", "reversed"]] | None:
    """The calculation in an option, what it is said to equal, and whether that comes first."""
    match answer:
        case Quantity(expr) if isinstance(expr, Op) and not is_literal(expr):
            return expr, None, ""
        case Relation((left, right), ("=",)):
            if isinstance(left, Op) and not is_literal(left):
                return left, right, ""
            if isinstance(right, Op) and not is_literal(right):
                return right, left, "reversed"
    return None


def found_by(expr: Expr, result: Expr | None) -> Fraction | None:
    """The number that a sentence finds: its value, or that of an unknown that is in it once."""
    if not (unknowns := variables(expr)):
        return exact(expr)
    if result is None or len(unknowns) > 1 or (target := exact(result)) is None:
        return None
    # An unknown that is met once gives (ax + b)/(cx + d), which three points settle.
    points = [(Fraction(x), exact(substitute(expr, {min(unknowns): num(x)}))) for x in _PROBES]
    known = [(x, y) for x, y in points if y is not None]
    if len(known) < 3:
        return None
    (x1, y1), (x2, y2), (x3, y3) = known
    top, bottom = (target - y1) * (y2 - y3) * (x2 - x1), (target - y3) * (y2 - y1) * (x2 - x3)
    if top == bottom:
        return None
    root = (bottom * x1 - top * x3) / (bottom - top)
    return root if exact(substitute(expr, {min(unknowns): num(root)})) == target else None


_PROBES = (1009, 2003, 4001)


def _numbers(*sides: Expr | None) -> list[Fraction]:
    nodes = (node for side in sides if side for _, node in walk(side))
    return sorted(node.value for node in nodes if isinstance(node, Num))


def _text(answer: object) -> str:
    return show(answer) if isinstance(answer, Answer) else ""


def _bare(text: str) -> str:
    return text.replace(" ", "").replace("−", "-").rstrip(".")
