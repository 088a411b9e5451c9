"""What a question asks, as data that can be solved rightly or wrongly.

A task knows neither the stem nor the key. That is what lets the key confirm it, and lets a model
or a user supply one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Literal, TypeAlias

from misstep.maths import Answer, Expr, MathsError, Op, Place, is_literal, walk

Value: TypeAlias = Expr | Answer | Fraction | int | str
"""An answer. A number takes the key's form, a tree is written as it stands, text is left alone."""

KINDS: dict[str, type[Task]] = {}
"""Every kind of task that has been imported, by its name in JSON."""


@dataclass(frozen=True, slots=True)
class Worked:
    """An answer and how it is reached. With a `calculation` and no `answer`, that is worked out."""

    answer: Value | None = None
    calculation: Expr | None = None
    """Shown as the working, so it must come to the answer."""
    note: str = ""
    """The working in words, or what comes before the calculation."""
    unit: str = field(default="", kw_only=True)
    """That of an answer that is a number. A mistake's is by default the right answer's."""


@dataclass(frozen=True, slots=True)
class Slip(Worked):
    """Where a mistake leads."""

    variant: str = ""
    """Tells apart one mistake's outcomes, which the ranker counts separately."""
    misconception: str = ""
    """In place of the mistake's own, where this outcome can be described better."""
    feedback: str = ""
    rest: Task | None = None
    """What is left to do after the wrong step. It is done correctly, or with a second mistake."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether an option answers the question. The reason why one is wrong is its proof."""

    status: Literal["right", "wrong", "unknown"]
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """A smaller task inside another, such as its arithmetic."""

    task: Task
    then: Callable[[Slip], Slip | None] = lambda slip: slip
    """Carries a slip made in the part through the rest of the whole, correctly."""


@dataclass(frozen=True)
class Task:
    """Subclass it as `class Round(Task, kind="round")`, with a docstring that explains its fields.

    The docstring and the fields are the kind's JSON schema.
    """

    kind: ClassVar[str] = ""
    least_pair: ClassVar[float] = 0
    """The lowest prior at which two mistakes together are believed to be no coincidence."""

    def __init_subclass__(cls, kind: str = "") -> None:
        cls.kind = kind
        if kind:
            KINDS[kind] = cls

    def solve(self) -> Worked | Value | None:
        """A right answer, or None if there are many and none is the obvious one."""
        raise NotImplementedError

    def check(self, option: Answer) -> Verdict | None:
        """The verdict on an option, or None to have it compared with the solution."""
        return None

    def beside(self, option: Answer, key: Answer) -> Verdict | None:
        """As `check`, for a task whose answer depends on the other options, such as the largest."""
        return self.check(option)

    def parts(self) -> Iterable[Part]:
        """The steps that other tasks' mistakes can be made in."""
        return ()

    def finish(self, slip: Slip) -> Slip | None:
        """Complete a slip made in this task or one of its parts, or discard it."""
        return slip

    def after(self, slip: Slip) -> Task | None:
        """The task in which a second mistake could follow this finished slip."""
        return slip.rest

    @property
    def one_answer(self) -> bool:
        """Whether whatever differs from the solution is wrong. If not, `check` must decide."""
        return True

    @property
    def aside(self) -> str:
        """Such as `~applied`, where this is not what the question tests. It ends each variant."""
        return ""

    @property
    def context(self) -> str:
        """Within which the ranker counts how often teachers use each mistake."""
        return self.kind or type(self).__name__

    @cached_property
    def solution(self) -> Worked | None:
        """What `solve` gives, or None where that is undefined or too large."""
        try:
            found = self.solve()
        except (MathsError, ArithmeticError):
            return None
        if found is None or isinstance(found, Worked):
            return found
        if isinstance(found, Op) and is_calculation(found):
            return Worked(calculation=found)
        return Worked(found)


@dataclass(frozen=True)
class OnExpression(Task):
    """A task about one expression, whose mistakes can be written as rows."""

    expr: Expr

    @cached_property
    def sites(self) -> dict[str, list[tuple[Place, Op]]]:
        """Its subtrees, by their operators."""
        found: dict[str, list[tuple[Place, Op]]] = {}
        for place, node in walk(self.expr):
            if isinstance(node, Op):
                found.setdefault(node.op, []).append((place, node))
        return found


def is_calculation(value: object) -> bool:
    """Whether it is a tree with something left to work out."""
    return isinstance(value, Op) and not is_literal(value)


def as_slip(outcome: Slip | Task | Value) -> Slip:
    """A task is what the student does instead, a tree a wrong calculation, and the rest answers."""
    if isinstance(outcome, Slip):
        return outcome
    if isinstance(outcome, Task):
        return Slip(rest=outcome)
    if isinstance(outcome, Op) and is_calculation(outcome):
        return Slip(calculation=outcome)
    return Slip(outcome)
