"""Word problems that ask for a rough answer, in several steps or from a range."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from misstep.maths import is_literal, magnitude, num, round_to
from misstep.mistakes import Problem, Slip, exact, mistake
from misstep.mistakes.calculation import value_of
from misstep.mistakes.givens import TEN, Checked, Conclusive, givens, said
from misstep.mistakes.rules import last_resort
from misstep.mistakes.topics.number.estimates import Estimate
from misstep.mistakes.topics.stories._search import Search, is_story
from misstep.mistakes.topics.stories._story_numbers import Term, story_terms
from misstep.mistakes.topics.stories.stories import ROUGHLY

_STEPS: tuple[Callable[[Fraction], Fraction], ...] = (
    lambda value: Fraction(1),
    lambda value: TEN ** magnitude(value),
    lambda value: TEN if value > TEN else Fraction(1),
)
"""What a number may be rounded to the nearest of."""


@dataclass(frozen=True)
class Spread(Checked, Conclusive):
    """A reasonable total, when each of `count` things has from `least` to `most`."""

    least: Fraction
    most: Fraction
    count: Fraction

    def finish(self, slip: Slip) -> Slip | None:
        value = value_of(slip) or 0
        return None if self.least <= value / self.count <= self.most else slip


@last_resort
def rough_story(problem: Problem) -> Iterator[Estimate | Spread]:
    key = problem.value
    if not key or not 0 < key < 10**12 or not problem.says(ROUGHLY + "|nearest|could be"):
        return
    if ends := problem.says(r"(?:between \W?[\d,.]+ (?:\w+ )?and|\d (?:\w+ )?to) \W?(?=\d)"):
        yield from _spreads(problem, key, ends.end())
    elif is_story(problem):
        yield from islice(_estimates(problem, key), 1)


def _estimates(problem: Problem, key: Fraction) -> Iterator[Estimate]:
    """Search with the numbers rounded, each under its own name, until the key comes out."""
    terms = story_terms(problem)
    values = [term.given.value for term in terms if term.given.end and term.given.value > 1]
    for steps in dict.fromkeys(tuple(map(step_for, values)) for step_for in _STEPS):
        step_of = dict(zip(values, steps, strict=True))
        expr, _ = Search(problem, [_rounded(term, step_of) for term in terms]).cheapest(key)
        if expr and exact(expr) != key:
            used = Estimate(problem, expr, (), ()).values
            steps = tuple(step_of.get(value, value) for value in used)
            task = Estimate(problem, expr, tuple(map(round_to, used, steps)), steps)
            if exact(task.using(round_to)) == key:
                yield task


def _rounded(term: Term, step_of: dict[Fraction, Fraction]) -> Term:
    value = term.given.value
    return replace(
        term, given=replace(term.given, value=round_to(value, step_of.get(value, value)))
    )


def _spreads(problem: Problem, key: Fraction, at: int) -> Iterator[Spread]:
    """`at` is where the top of the range stands in the stem."""
    stated = [given for given in givens(problem) if given.value > 1]
    top = next((index for index, given in enumerate(stated) if given.end > at), 0)
    if len(stated) == 3 and top and problem.expr and is_literal(problem.expr):
        least, most, count = (stated[index].value for index in (top - 1, top, top - 2))
        if least <= key / count <= most:
            yield Spread(problem, least, most, count)


@mistake(
    "Uses both ends of a range together, not a value between them",
    "Each one has an amount somewhere in the range. Multiply each end to see where the total lies.",
    prior=0.3,
    variants={"once": 0.8},
    example=("Each box has 20 to 30 figs. Which is a reasonable total for 8 boxes?", "200", "400"),
)
def combines_the_ends(task: Spread) -> Iterator[Slip]:
    least, most = num(task.least), num(task.most)
    yield Slip(calculation=(least + most) * task.count, variant="sum")
    yield Slip(calculation=(most - least) * task.count, variant="difference")
    yield Slip(calculation=least + most, variant="once")


@mistake(
    "Accepts an estimate without checking it against both ends of the range",
    "Work out the least and the most that the total could be. Your answer must lie between them.",
    prior=0.45,
    variants={"further": 0.7},
    example=("Each box has 20 to 30 figs. Which is a reasonable total for 8 boxes?", "200", "100"),
)
def misses_the_range(task: Spread) -> Iterator[Slip]:
    low, high = task.least * task.count, task.most * task.count
    step = _step(task.problem.value or high - low)
    below, above = -(-low // step) * step - step, high // step * step + step
    for variant, guess in ("low", below), ("high", above), ("further", below - step):
        if guess > 0:
            note = f"{said(guess)} is outside the range from {said(low)} to {said(high)}"
            yield Slip(guess, None, note, variant)


def _step(key: Fraction) -> Fraction:
    """The gap between options: a round number that divides the key."""
    steps = (TEN**power * size for power in range(12, -1, -1) for size in (5, 2, 1))
    return next((step for step in steps if step <= key / 3 and key % step == 0), key)
