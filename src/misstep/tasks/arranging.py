"""Make the greatest or the least number from some digits."""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Literal

from misstep.maths import MathsError
from misstep.tasks.task import Task, Worked

MAX_CARDS = 7


@dataclass(frozen=True)
class Arrange(Task, kind="arrange"):
    """Make the greatest whole number, or the `least`, from `digits`, using each at most once. It
    has `length` digits, or else all of them, and may have to be odd or even."""

    digits: tuple[int, ...]
    least: bool = False
    parity: Literal["", "odd", "even"] = ""
    length: int = 0

    @cached_property
    def numbers(self) -> list[int]:
        """All that can be made, the best first."""
        if len(self.digits) > MAX_CARDS or not set(self.digits) <= set(range(10)):
            raise MathsError(f"A number is made from up to {MAX_CARDS} single digits.")
        if not 0 <= self.length <= len(self.digits):
            raise MathsError("There are not that many digits.")
        orders = permutations(map(str, self.digits), self.length or None)
        made = {int("".join(order)) for order in orders if order and order[0] != "0"}
        kept = (n for n in made if self.parity in ("", ("even", "odd")[n % 2]))
        return sorted(kept, reverse=not self.least)

    def solve(self) -> Worked | None:
        way = "least" if self.least else "greatest"
        note = f"Put the {way} digits that can go there on the left"
        note += f", keeping an {self.parity} one for the end" * bool(self.parity)
        return Worked(self.numbers[0], note=f"{note}: {self.numbers[0]}") if self.numbers else None
