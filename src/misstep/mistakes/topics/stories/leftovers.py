"""Word problems in which a division does not come out exactly."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep import maths
from misstep.maths import Expr, is_literal, num, show
from misstep.mistakes import Problem, Slip, Task, exact, mistake
from misstep.mistakes.givens import is_plausible, said
from misstep.mistakes.topics.stories._search import Search

_COUNTS = r"how many|(?:est|least|most|imum) number|fewest|the most|how much.*left"
_WANTS = {
    "remainder": r"left|remain|extra|last|not (?:be )?(?:[io]n|fit|full|used)",
    "down": r"\bcan\b|could|able|f[iu]ll|complete|whole|most|greatest|largest|max|each|ma[dk]e",
    "up": r"need|least|fewest|smallest|must|requir|minim|enough|\ball\b|take|should|ha(?:ve|s) to",
}
_ROUNDING = 1.0
"""The cost of having a remainder to deal with, which makes more keys reachable."""
_UNCUED = 2.0
"""The cost of treating the remainder in a way not hinted at: double if another way is."""


@dataclass(frozen=True)
class Grouping(Task):
    """A division that does not come out exactly, where the story says what to do about it."""

    total: Expr
    size: Expr
    wanted: str
    """`down` for full groups, `up` for enough groups, or `remainder`."""

    @property
    def division(self) -> tuple[int, Fraction]:
        return divmod(maths.evaluate(self.total), maths.evaluate(self.size))

    @property
    def told(self) -> str:
        groups, rest = self.division
        return f"{show(self.total / self.size)} is {groups} with {said(rest)} left over"

    def solve(self) -> Fraction | int:
        groups, rest = self.division
        return {"down": groups, "up": groups + 1}.get(self.wanted, rest)

    @property
    def guessed(self) -> bool:
        return True


def groupings(problem: Problem, search: Search, key: Fraction, limit: float) -> Iterator[Grouping]:
    """The likeliest division within `limit` that gives the key once its remainder is dealt with."""
    if not problem.says(_COUNTS):
        return
    limit -= _ROUNDING
    hinted = [way for way, cue in _WANTS.items() if search.asks(cue)]
    prices = {way: 0 if way in hinted else _UNCUED * (1 + bool(hinted)) for way in _WANTS}
    for cost, total, size in search.divisions(limit):
        for wanted, price in prices.items():
            task = Grouping(problem, total, size, wanted)
            is_hinted = wanted != "remainder" or problem.says(_WANTS[wanted])
            if cost + price < limit and is_hinted and task.division[1] and task.solve() == key:
                yield task
                return


@mistake(
    "Rounds a quotient the wrong way for the story",
    "Think about what is left over. Does it need a group of its own, or is it too few for one?",
    prior=0.8,
    example=("A van holds 8 people. How many vans are needed for 43 people?", "6", "5"),
)
def rounds_quotient_wrongly(task: Grouping) -> Iterator[Slip]:
    groups, _ = task.division
    if task.wanted != "remainder":
        way = "up" if task.wanted == "down" else "down"
        yield Slip(groups + (way == "up"), note=f"{task.told}, rounded {way}")


@mistake(
    "Mixes up the number of groups and what is left over",
    "A division gives a number of groups and a remainder. Which one does the question ask for?",
    prior=0.45,
    variants={"added": 0.25},
    example=("A van holds 8 people. How many vans are needed for 43 people?", "6", "3"),
)
def gives_other_part_of_division(task: Grouping) -> Iterator[Slip]:
    groups, rest = task.division
    if task.wanted == "remainder":
        yield Slip(groups, note=f"{task.told}; gives the groups", variant="groups")
        short = maths.evaluate(task.size) - rest
        yield Slip(short, note=f"{task.told}, {said(short)} short of a group", variant="short")
    elif rest.denominator == 1:
        yield Slip(rest, note=f"{task.told}; gives the remainder", variant="remainder")
        yield Slip(None, num(groups) + rest, task.told, "added")


@mistake(
    "Leaves a part of a group in the answer",
    "Only a whole number makes sense here. Decide whether the story needs you to round up or down.",
    prior=0.2,
    example=("A van holds 8 people. How many vans are needed for 44 people?", "6", "5.5"),
)
def keeps_part_of_a_group(task: Grouping) -> Iterator[Slip]:
    groups, rest = task.division
    if task.wanted != "remainder":
        yield Slip(calculation=task.total / task.size, variant="decimal")
        if rest.denominator == 1:
            note = f"{task.told}, written after a point"
            yield Slip(num(f"{groups}.{rest}"), note=note, variant="point")


@mistake(
    "Does not see that the problem is a division",
    "You are making equal groups from a total, so divide.",
    prior=0.15,
    example=("A van holds 8 people. How many vans are needed for 43 people?", "6", "35"),
)
def does_not_divide(task: Grouping) -> Iterator[Slip]:
    for variant, expr in ("subtract", task.total - task.size), ("multiply", task.total * task.size):
        if is_plausible(exact(expr), task.problem):
            yield Slip(calculation=expr, variant=variant)
    if not is_literal(task.total):
        yield Slip(calculation=task.total, variant="total")
    whole = math.floor(maths.evaluate(task.size))
    if 0 < whole < maths.evaluate(task.size):
        groups = maths.evaluate(task.total) // whole
        note = f"Counts the {whole}s in {show(task.total)}, ignoring the rest of {show(task.size)}"
        yield Slip(
            groups,
            note=note,
            variant="whole",
            misconception="Divides by the whole part only",
            feedback="Divide by the full size of a group, not just its whole part.",
        )
