"""One step of solving, and not the solution."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from misstep.maths import Answer, MathsError, Op, Quantity, Relation, Words, num, show
from misstep.maths.solving import same_solutions
from misstep.tasks.balance import INVERSE, working
from misstep.tasks.moves import Move
from misstep.tasks.solve import Solve
from misstep.tasks.system import System, equation_of
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked

_SENTENCES = {
    "+": "Add {} to both sides",
    "-": "Subtract {} from both sides",
    "*": "Multiply both sides by {}",
    "÷": "Divide both sides by {}",
}


@dataclass(frozen=True)
class NextLine(Task, kind="next_line"):
    """For one equation or inequality, `asks` is a `line` that follows from it, or the first
    `operation` to do to both sides, or that as a `symbol` such as `÷ 3`. For two linear
    `equations`, it is their `sum`, or their `difference` with the second taken from the first."""

    equations: tuple[Relation, ...]
    asks: Literal["line", "operation", "symbol", "sum", "difference"] = "line"
    unknown: str = ""

    @cached_property
    def system(self) -> System:
        system = System(self.equations)
        if len(system.rows) != 2:
            raise MathsError("Only two linear equations can be combined.")
        return system

    @cached_property
    def move(self) -> Move:
        line = Solve(self.equations[0], self.unknown).line if self.equations else None
        if not line or not (moves := working(line)[0]):
            raise MathsError("There is no step to take.")
        return Move(*moves[0], alone=len(moves) == 1)

    def doing(self, operation: str) -> Words:
        by = self.move.undoing.by
        if self.asks == "symbol":
            return Words(f"{operation.replace('*', '×')} {show(by)}")
        return Words(_SENTENCES[operation].format(show(by)))

    def solve(self) -> Worked | None:
        if self.asks in ("sum", "difference"):
            sign = 1 if self.asks == "sum" else -1
            row = tuple(a + sign * b for a, b in zip(*self.system.rows, strict=True))
            return Worked(equation_of(row, self.system.letters), note="Combine each pair of terms")
        action, done = self.move.undoing.action, self.move.done.neat()
        if action == "^" and self.move.undoing.by == num(2):
            done = replace(done, right=Op("±", (done.right,)))
        if self.asks == "line":
            return Worked(done.relation, note="Do the same to both sides")
        if INVERSE.get(action) not in _SENTENCES:
            return None
        return Worked(self.doing(INVERSE[action]), note=f"That leaves {show(done.relation)}")

    def check(self, option: Answer) -> Verdict | None:
        if not self.solution:
            return None
        right = self.solution.answer
        if isinstance(right, Relation):
            if not isinstance(option, Relation):
                return Verdict("unknown")
            if same_solutions(option, right) or same_solutions(option, self.equations[0]):
                return Verdict("right", "it follows from what is given")
            return Verdict("wrong", f"it does not say the same as {show(right)}")
        said = _operation(show(option), isinstance(option, Quantity))
        for operation in _SENTENCES:
            if said == _operation((words := self.doing(operation)).text, False):
                is_symbol = not re.search("[a-z]{3}", show(option))
                if words != right:
                    return Verdict("wrong", "it does not undo what is done to the letter")
                if is_symbol == (self.asks == "symbol"):
                    return Verdict("right", "it undoes the last thing done to the letter")
        return Verdict("unknown")

    @property
    def one_answer(self) -> bool:
        return self.asks in ("sum", "difference")

    def parts(self) -> Iterator[Part]:
        if self.asks == "line":
            yield Part(self.move, self._tidied)

    def _tidied(self, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Relation):
            return None
        (left, right), (sign,) = slip.answer.sides, slip.answer.signs
        return replace(
            slip, answer=replace(self.move.line, left=left, right=right, sign=sign).neat().relation
        )

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def _operation(text: str, is_number: bool) -> tuple[int, list[str]]:
    """Which of the four operations an option names, and with what. A bare number is added."""
    names = (r"^\+|\badd", r"^-|subtract|take", "^×|multipl", "^÷|divid")
    at = next((at for at, name in enumerate(names) if re.search(name, text.lower())), -1)
    return max(at, 0) if is_number else at, re.findall(r"\d[\d./]*[a-z]?\b|\b[b-z]\b", text)
