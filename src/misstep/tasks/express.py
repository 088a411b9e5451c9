"""Put into symbols what a question says in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    Op,
    Quantity,
    Relation,
    Var,
    equivalent,
    is_literal,
    show,
    substitute,
    variables,
    walk,
)
from misstep.maths.solving import same_solutions, unknowns
from misstep.tasks.balance import neat
from misstep.tasks.moves import Signs
from misstep.tasks.task import OnExpression, Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import addends

Sign = Literal["=", "<", ">", "≤", "≥"]


@dataclass(frozen=True)
class Express(OnExpression, kind="express"):
    """The question's words say `expr`, or that `expr` stands in the relation `sign` to `other`.
    The answer is that in symbols. If `conventional`, it may have no × or ÷ sign. If `unnamed`,
    the question leaves the choice of its one letter open."""

    sign: Sign = "="
    other: Expr | None = None
    conventional: bool = False
    unnamed: bool = False

    @property
    def statement(self) -> Expr | Relation:
        if isinstance(self.other, Var) and self.sign == "=":
            return Relation((self.other, self.expr))
        return self.expr if self.other is None else Relation((self.expr, self.other), (self.sign,))

    def solve(self) -> Worked:
        return Worked(self.statement, note=f"In symbols, that is {show(self.statement)}")

    def check(self, option: Answer) -> Verdict | None:
        match option, self.statement:
            case (Quantity(expr) | Relation((Var(), expr), ("=",)), right) if not isinstance(
                right, Relation
            ):
                if not equivalent(self._renamed(expr, variables(expr)), right):
                    return None
                if self.conventional and any(
                    isinstance(n, Op) and n.op in "*÷" for _, n in walk(expr)
                ):
                    return Verdict("wrong", "algebra is written without × and ÷ signs")
                return Verdict("right", "it says the same")
            case Relation(sides), Relation() as right:
                renamed = tuple(self._renamed(side, unknowns(option)) for side in sides)
                if same_solutions(replace(option, sides=renamed), right):
                    return Verdict("right", "it says the same")
        return None

    def _renamed(self, expr: Expr, theirs: frozenset[str]) -> Expr:
        ours = variables(self.expr)
        if self.unnamed and len(ours) == len(theirs) == 1:
            return substitute(expr, {min(theirs): Var(min(ours))})
        return expr

    def parts(self) -> Iterator[Part]:
        if isinstance(self.statement, Relation) and self.sign != "=":
            yield Part(Signs(self.statement))

    def finish(self, slip: Slip) -> Slip | None:
        if (wrong := slip.calculation) is None:
            return slip
        if _depth(wrong) > 1:
            return None
        note = "; ".join(
            filter(None, (slip.note, f"{show(self.expr)} is written as {show(wrong)}"))
        )
        wrong = neat(wrong) if sum(map(is_literal, addends(wrong))) > 1 else wrong
        return replace(
            slip, answer=replace(self, expr=wrong).statement, calculation=None, note=note
        )

    def after(self, slip: Slip) -> Task | None:
        """Two mistakes would leave little of the words."""
        return None

    @property
    def context(self) -> str:
        return self.kind + ".relation" * (self.other is not None)


def _depth(expr: Expr) -> int:
    """How many brackets stand inside one another. No student writes more than one by mistake."""
    return max(accumulate({"(": 1, ")": -1}.get(mark, 0) for mark in show(expr)))
