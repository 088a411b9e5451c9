"""Form an equation from a shape whose sides have a letter in them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from misstep.maths import Answer, Expr, MathsError, Relation, Var, show, variables
from misstep.maths.solving import same_solutions
from misstep.tasks.formula import Formula
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.solve import Solve
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import collected, has_decimals, spread, usual_order, written


@dataclass(frozen=True)
class Equate(Task, kind="equate"):
    """`measure`, such as a perimeter, has one letter in it and comes to `total`. The answer is the
    equation that says so or, if it is to be `solved`, the letter's positive value."""

    measure: Formula
    total: Expr
    solved: bool = False

    @cached_property
    def equation(self) -> Relation:
        return self._equation(self.measure.expr)

    def _equation(self, expr: Expr) -> Relation:
        if len(variables(expr)) != 1 or variables(self.total):
            raise MathsError("The measure has one letter, and its total has none.")
        return Relation(
            (written(usual_order(collected(spread(expr))), has_decimals(expr)), self.total)
        )

    def _rest(self, equation: Relation) -> Solve:
        return Solve(
            equation, then=Var(min(variables(equation.sides[0]), default="")), asks="positive"
        )

    def taking(self, expr: Expr, slip: Slip) -> Slip | None:
        """What is asked, for someone who takes that for the measure."""
        equation = self._equation(expr)
        note = f"{slip.note or f'The measure is taken as {show(expr)}'}, so {show(equation)}"
        done = self._rest(equation).solution if self.solved else Worked(equation)
        if done is None:
            return None
        return replace(slip, answer=done.answer, calculation=None, note=note, rest=None)

    def solve(self) -> Worked | None:
        done = self.taking(self.measure.expr, Slip(note=self.measure.known.meaning))
        return done and Worked(done.answer, note=done.note)

    def check(self, option: Answer) -> Verdict | None:
        if self.solved or not self.solution:
            return None
        if not isinstance(option, Relation) or isinstance(option.sides[0], Var):
            return Verdict("unknown")
        is_same = same_solutions(option, self.equation)
        return Verdict("right" if is_same else "wrong", f"the shape gives {show(self.equation)}")

    def parts(self) -> Iterator[Part]:
        yield Part(self.measure, self._from_measure)
        yield Part(Rewrite(self.measure.expr), self._from_measure)
        if self.solved:
            yield Part(self._rest(self.equation))

    def _from_measure(self, slip: Slip) -> Slip | None:
        found = slip.calculation or slip.answer
        is_usable = isinstance(found, Expr) and len(variables(found)) == 1
        return self.taking(found, slip) if isinstance(found, Expr) and is_usable else None

    @property
    def one_answer(self) -> bool:
        return self.solved

    @property
    def context(self) -> str:
        return self.kind + ".solved" * self.solved
