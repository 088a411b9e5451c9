"""One step of eliminating a letter from simultaneous equations."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from misstep.maths import Answer, MathsError, Relation, Several, Words, show
from misstep.maths.solving import relations, same_solutions
from misstep.tasks.system import Row, System, equation_of
from misstep.tasks.task import Task, Verdict, Worked


@dataclass(frozen=True)
class Elimination(Task, kind="elimination"):
    """For two linear `equations`, `asks` is their `sum`, their `difference` with the second taken
    from the first, or both `scaled` so that `letter` has the same coefficient. `choice` is whether
    to add or subtract to eliminate it, for each pair of equations in turn. One equation
    alone is `scaled` `by` a number."""

    equations: tuple[Relation, ...]
    asks: Literal["sum", "difference", "scaled", "choice"]
    letter: str = ""
    by: int = 0

    @cached_property
    def system(self) -> System:
        system = System(self.equations)
        counts = (1,) if self.by else (2, 4) if self.asks == "choice" else (2,)
        if len(system.rows) not in counts or (self.by and self.asks != "scaled"):
            raise MathsError("Linear equations are combined in pairs.")
        return system

    def written(self, *rows: Row) -> Answer:
        lines = tuple(equation_of(row, self.system.letters) for row in rows)
        return Several(lines) if len(lines) > 1 else lines[0]

    @cached_property
    def at(self) -> int:
        """The letter's place in each row."""
        letters = self.system.letters
        if self.letter not in letters or not all(
            row[letters.index(self.letter)] for row in self.system.rows
        ):
            raise MathsError("The letter is not in every equation.")
        return letters.index(self.letter)

    @property
    def scaled(self) -> list[Row]:
        if self.by:
            return [tuple(self.by * size for size in self.system.rows[0])]
        one, other = self.system.rows
        ratio = abs(one[self.at] / other[self.at])
        pairs = (ratio.denominator, one), (ratio.numerator, other)
        return [tuple(scale * size for size in row) for scale, row in pairs]

    @cached_property
    def choices(self) -> list[str]:
        sizes = [row[self.at] for row in self.system.rows]
        pairs = list(zip(sizes[::2], sizes[1::2], strict=True))
        if any(abs(a) != abs(b) for a, b in pairs):
            raise MathsError("Neither adding nor subtracting eliminates the letter.")
        return ["subtract" if a == b else "add" for a, b in pairs]

    def solve(self) -> Worked:
        if self.asks == "choice":
            note = "Subtract terms that have the same sign, and add those with opposite signs"
            return Worked(Words(", ".join(self.choices)), note=note)
        if self.asks == "scaled":
            return Worked(self.written(*self.scaled), note="Multiply every term of each equation")
        sign = 1 if self.asks == "sum" else -1
        row = tuple(a + sign * b for a, b in zip(*self.system.rows, strict=True))
        return Worked(self.written(row), note="Combine each pair of terms, with their signs")

    def check(self, option: Answer) -> Verdict | None:
        if self.asks == "choice" and self.solution:
            said = re.findall("add|subtract", show(option).lower())
            if said == self.choices:
                return Verdict("right", f"it eliminates {self.letter}")
            is_choice = len(said) == len(self.choices)
            return (
                Verdict("wrong", f"it leaves {self.letter} in") if is_choice else Verdict("unknown")
            )
        lines = relations(option)
        if self.by and len(lines) == 1 and self.solution:
            is_same = same_solutions(lines[0], self.equations[0])
            return Verdict("right" if is_same else "wrong", "every term has to be multiplied")
        if self.asks == "scaled" and len(lines) == 2 and self.solution:
            rows = System(lines).rows
            if not all(map(same_solutions, lines, self.equations)):
                return Verdict("wrong", "it changes what an equation says")
            if abs(rows[0][self.at]) == abs(rows[1][self.at]):
                return Verdict("right", f"{self.letter} can then be eliminated")
        return None

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"
