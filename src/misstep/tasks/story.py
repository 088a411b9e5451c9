"""A word problem: the calculation that it tells, and the quantities that it mentions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from typing import Literal

from misstep.maths import (
    CURRENCIES,
    Expr,
    MathsError,
    Num,
    Op,
    Place,
    approximate,
    evaluate,
    is_literal,
    num,
    round_to,
    show,
    unit_of,
    walk,
)
from misstep.tasks.calculation import (
    MAX_STEPS,
    Calculation,
    exact,
    fraction_forms,
    is_tidy,
    terms_of,
)
from misstep.tasks.task import Part, Slip, Task, Worked

MONEY = frozenset(CURRENCIES + "¢p")
OPERATIONS = ("+", "-", "*", "÷")
_ABSURD = 150
"""How many times larger or smaller than the answer an option never is."""


@dataclass(frozen=True)
class Amount:
    """A `number` of what it `counts`: a unit or a noun. The story states it, implies it with a
    word such as "twice", or needs it as a conversion factor. It is not `used` if it is spare."""

    number: Expr
    counts: str = ""
    role: Literal["stated", "implied", "conversion"] = "stated"
    used: bool = True

    @property
    def is_money(self) -> bool:
        return self.counts.partition("/")[0] in MONEY


@dataclass(frozen=True)
class Story(Task, kind="story"):
    """A word problem whose answer is `expr`, a calculation on its own numbers. `amounts` are those
    numbers, with any that are not needed. Where the last step is a division that leaves something
    over, `leftover` says whether to round `down`, round `up` or give the `remainder`. `unit` is
    the answer's."""

    expr: Expr
    amounts: tuple[Amount, ...] = ()
    leftover: Literal["", "down", "up", "remainder"] = ""
    unit: str = ""

    def solve(self) -> Worked | None:
        if self.value is None:
            # It may yet have a value in π or in roots. Anything else raises MathsError.
            approximate(self.expr)
        if not self.leftover:
            return Worked(calculation=self.expr, unit=self.unit)
        answer, note = self.dealt_with(self.expr)
        return Worked(answer, note=note, unit=self.unit)

    def dealt_with(self, expr: Expr) -> tuple[Fraction, str]:
        """What a division gives once its remainder is treated as this story needs, and why."""
        groups, rest, told = divided(expr)
        if self.leftover == "remainder" or not rest:
            return rest if self.leftover == "remainder" else Fraction(groups), told
        if self.leftover == "up":
            return Fraction(groups + 1), f"{told}, so one more is needed, making {groups + 1}"
        return Fraction(groups), f"{told}, which is too little for another"

    @cached_property
    def value(self) -> Fraction | None:
        return exact(self.expr)

    @cached_property
    def steps(self) -> list[tuple[Place, Op]]:
        """The last to be done comes first."""
        found = [(at, n) for at, n in walk(self.expr) if isinstance(n, Op) and n.op in OPERATIONS]
        return found[:MAX_STEPS] if self.value is not None else []

    @cached_property
    def numbers(self) -> list[tuple[Place, Expr]]:
        """Those that the steps work on."""
        sides = (((*at, i), arg) for at, step in self.steps for i, arg in enumerate(step.args))
        return [(at, arg) for at, arg in sides if is_literal(arg)]

    def amount(self, number: Expr) -> Amount:
        """What a number in the calculation stands for."""
        found = (amount for amount in self.amounts if amount.used and amount.number == number)
        return next(found, Amount(number, role="implied" if self.amounts else "stated"))

    def parts(self) -> Iterator[Part]:
        if len(self.steps) == 1 and not self.leftover:
            yield Part(Calculation(self.expr, worded=True))
        elif self.steps:
            inner = Calculation(self.expr, drilled=False, worded=True).parts()
            yield from (part for part in inner if not getattr(part.task, "last", False))
            if not self.leftover and not self.steps[0][0]:
                yield Part(
                    Calculation(self._last_step, drilled=False, worded=True), self._led_up_to
                )

    @cached_property
    def _last_step(self) -> Expr:
        """With what comes before it worked out. A list of amounts is added up in one go."""
        last = self.steps[0][1]
        parts = terms_of(last, "+") if last.op == "+" else last.args
        done = [part if is_literal(part) else num(evaluate(part)) for part in parts]
        return reduce(lambda a, b: Op(last.op, (a, b)), done)

    def _led_up_to(self, slip: Slip) -> Slip:
        last = self.steps[0][1]
        parts = terms_of(last, "+") if last.op == "+" else last.args
        lines = [f"{show(p)} = {show(num(evaluate(p)))}" for p in parts if not is_literal(p)]
        if not lines:
            return slip
        then = slip.note[:1].lower() + slip.note[1:]
        return replace(slip, note=f"{' and '.join(lines)}; then {then}".strip())

    def finish(self, slip: Slip) -> Slip | None:
        """Keep what a student could take for the answer, written as they would write it."""
        match slip:
            case Slip(None, Op("÷") as division) if self.leftover and slip.variant != "part":
                answer, told = self.dealt_with(division)
                note = ": ".join(filter(None, (slip.note, told)))
                slip = replace(slip, answer=answer, calculation=None, note=note)
        wrong = slip.calculation if slip.answer is None else slip.answer
        if not isinstance(wrong, Expr | Fraction | int) or self.value is None:
            return None
        value = exact(num(wrong))
        if value is None or value < 0 or (not value and self.leftover != "remainder"):
            return None
        if self._is_money and isinstance(slip.answer, Num) and slip.answer.places == 1:
            slip = replace(slip, answer=value)
        is_sized = value and not self.leftover and self.value > 0
        if is_sized and max(value / self.value, self.value / value) > _ABSURD:
            return None
        if self._has_fractions or is_tidy(
            value, self._places + slip.variant.startswith("part") * 2
        ):
            return None if isinstance(slip.answer, Op) and not self._has_fractions else slip
        if self._is_money and value > 1 and slip.answer is None:
            return replace(slip, answer=round_to(value, Fraction(1, 100)))
        return None

    @cached_property
    def _is_money(self) -> bool:
        return self.unit in set(CURRENCIES)

    @cached_property
    def _has_fractions(self) -> bool:
        match self.expr:
            case Op("÷", (_, Op("/" | "mixed"))) if not self.leftover:
                return True
        is_broken = self.value is not None and self.value % 1 and not self.leftover
        return bool(is_broken and (fraction_forms(self.expr) or not is_tidy(self.value, 4)))

    @cached_property
    def _places(self) -> int:
        """How many decimal places an option can have without standing out."""
        if self._is_money:
            return 2
        places = [node.places for _, node in walk(self.expr) if isinstance(node, Num)]
        if any(places) or (self.value and self.value % 1 and not self.leftover):
            return max(sum(places), 2) + 1
        return 1 if unit_of(self.unit) else 0

    @property
    def context(self) -> str:
        return self.kind + (".leftover" if self.leftover else ".steps" * (len(self.steps) > 1))


def divided(expr: Expr) -> tuple[int, Fraction, str]:
    """A division's whole groups and remainder, and those in words."""
    if not isinstance(expr, Op) or expr.op not in ("÷", "/"):
        raise MathsError("Only a division leaves something over.")
    total, size = map(evaluate, expr.args)
    groups, rest = divmod(total, size)
    return groups, rest, f"{show(expr)} is {groups} with {show(num(rest))} left over"
