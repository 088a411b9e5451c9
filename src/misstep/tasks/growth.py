"""A quantity that is multiplied by the same factor again and again."""

from dataclasses import dataclass

from misstep.maths import Expr, Op, Var, beside, evaluate, fraction, num, show
from misstep.tasks.task import Slip, Task, Worked


@dataclass(frozen=True)
class Growth(Task, kind="growth"):
    """A quantity is `start` at first, and is multiplied by `factor` once in `every` units of time:
    by 1.04 for growth of 4%, and by 1/2 in a half-life. Find it when a time has `elapsed`, or
    else its rule in `letter`."""

    start: Expr
    factor: Expr
    every: Expr | None = None
    elapsed: Expr | None = None
    letter: str = "t"

    @property
    def time(self) -> Expr:
        return self.elapsed or Var(self.letter)

    @property
    def steps(self) -> Expr:
        return fraction(self.time, self.every) if self.every else self.time

    def giving(self, rule: Expr, how: str, variant: str = "") -> Slip:
        if self.elapsed:
            return Slip(None, rule, how, variant)
        return Slip(rule, note=f"{how}: {show(rule)}", variant=variant)

    def model(self, start: Expr, factor: Expr, steps: Expr) -> Expr:
        return (
            start * factor**steps if self.elapsed else beside(start, Op("()", (factor,)) ** steps)
        )

    def solve(self) -> Worked | None:
        if evaluate(self.factor) <= 0 or self.every == num(0):
            return None
        return self.giving(self.model(self.start, self.factor, self.steps), "Multiplies repeatedly")

    @property
    def context(self) -> str:
        return self.kind + ".rule" * (not self.elapsed)
