"""Write the expression, the equation, the inequality or the system that models a story."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import ClassVar, cast

from misstep.maths import Answer, Expr, MathsError, Relation, Several, show
from misstep.maths.solving import relations, same_solutions
from misstep.tasks.express import Express, Sign
from misstep.tasks.moves import Signs
from misstep.tasks.system import System
from misstep.tasks.task import OnExpression, Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import length


@dataclass(frozen=True)
class Model(OnExpression, kind="model"):
    """A story is modelled by `expr`, or by `expr` in the relation `sign` to `other`. `percents` are
    its changes, as fractions of the whole: 7/100 where the model has 1.07. `spare` are its numbers
    that the model lacks, and `worked` the model's that it lacks."""

    least_pair: ClassVar[float] = 0.25

    sign: Sign = "="
    other: Expr | None = None
    percents: tuple[Fraction, ...] = ()
    spare: tuple[Fraction, ...] = ()
    worked: tuple[Fraction, ...] = ()

    @classmethod
    def of(cls, line: Relation) -> "Model":
        return cls(line.sides[0], cast(Sign, line.signs[0]), line.sides[-1])

    @property
    def said(self) -> Express:
        return Express(self.expr, self.sign, self.other)

    def solve(self) -> Worked:
        return self.said.solve()

    def check(self, option: Answer) -> Verdict | None:
        return self.said.check(option)

    def parts(self) -> Iterator[Part]:
        """Slips in putting a phrase into symbols would make nonsense of a long model."""
        if self.sign != "=":
            yield Part(Signs(cast(Relation, self.said.statement), solved=True))
        elif length(self.expr) <= 3:
            yield Part(self.said)

    def finish(self, slip: Slip) -> Slip | None:
        return self.said.finish(slip)

    def after(self, slip: Slip) -> Task | None:
        """An inequality that is set up wrongly may face the wrong way too."""
        if slip.calculation is None or self.sign == "=":
            return None
        return Signs(cast(Relation, replace(self.said, expr=slip.calculation).statement), True)

    @property
    def context(self) -> str:
        return self.kind + ".inequality" * (self.sign != "=")


@dataclass(frozen=True)
class Constraints(Task, kind="constraints"):
    """The question's words say all of `lines`, which are equations or inequalities. The answer is
    that system."""

    least_pair: ClassVar[float] = 0.2

    lines: tuple[Relation, ...]

    def having(self, lines: dict[int, Relation], note: str, variant: str = "") -> Slip:
        rest = Constraints(tuple(lines.get(at, line) for at, line in enumerate(self.lines)))
        return Slip(Several(rest.lines, "and"), None, note, variant, rest=rest)

    def solve(self) -> Worked | None:
        whole = Several(self.lines, "and")
        return Worked(whole, note=f"In symbols, that is {show(whole)}") if self.lines else None

    def check(self, option: Answer) -> Verdict | None:
        if not (theirs := relations(option)):
            return None
        if all(any(same_solutions(a, b) for a in theirs) for b in self.lines):
            return Verdict("right", "it says the same")
        with suppress(MathsError):
            is_solvable = all(line.signs == ("=",) for line in self.lines + theirs)
            if is_solvable and System(theirs).points == System(self.lines).points:
                return Verdict("right", "it has the same solution")
        return None

    def parts(self) -> Iterator[Part]:
        for at, line in enumerate(self.lines):
            if len(line.sides) == 2:
                yield Part(Model.of(line), partial(self._with_line, at))

    def _with_line(self, at: int, slip: Slip) -> Slip | None:
        """A system's options keep its shape, and differ only in numbers and in direction."""
        line, wrong = self.lines[at], slip.answer
        if (
            not isinstance(wrong, Relation)
            or wrong.sides[-1] != line.sides[-1]
            or _shape(wrong) != _shape(line)
        ):
            return None
        done = self.having({at: wrong}, slip.note)
        return replace(slip, answer=done.answer, rest=done.rest)


def _shape(line: Relation) -> str:
    return show(line).translate(str.maketrans("<≤-", ">≥+", "0123456789.,"))
