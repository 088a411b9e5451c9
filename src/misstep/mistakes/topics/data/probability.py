"""The probability of one event."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice

from misstep.maths import Ratio, fraction, lowest_terms, num
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked, top_and_bottom
from misstep.mistakes.topics.data.combined_events import combined, group_sizes, kit_sizes
from misstep.mistakes.topics.measures._measures import is_calculation

_CHANCE = r"probabilit|relative freq|tree diagram|chance|likel|\bp\("


@dataclass(frozen=True)
class Chance(Checked):
    """`ways` of the `total` equally likely outcomes, which come in `groups`."""

    ways: int
    total: int
    groups: tuple[int, ...]

    def of(self, ways: int, total: int, note: str, variant: str = "") -> Iterator[Slip]:
        """Teachers cancel a distractor only where they have cancelled the key."""
        if ways <= 0 or ways == total or total <= 1 or Fraction(ways, total) == self.problem.value:
            return
        written = top_and_bottom(self.problem.expr)
        if written is None:
            yield Slip(None, fraction(ways, total), note, variant)
        elif written == (self.ways, self.total):
            yield Slip(fraction(ways, total), None, note, variant)
        else:
            yield Slip(lowest_terms(Fraction(ways, total)), fraction(ways, total), note, variant)


def _chances(problem: Problem, key: Fraction) -> Iterator[Chance]:
    counts = group_sizes(problem)
    groups = sorted(counts)[:-1] if counts and 2 * max(counts) >= sum(counts) else counts
    for total, parts in (sum(counts), counts), (max(counts, default=0), groups):
        sums = {sum(chosen) for size in (1, 2) for chosen in combinations(parts, size)}
        ways = key * total
        if len(counts) > 1 and (ways in sums or total - ways in sums):
            yield Chance(problem, int(ways), total, tuple(parts))
    kit = kit_sizes(problem)
    written = top_and_bottom(problem.expr)
    for total in *kit, *counts[:1], written[1] if written else key.denominator:
        if (key * total).denominator == 1 and total < 100:
            yield Chance(problem, int(key * total), total, ())


@reader
def chance(problem: Problem) -> Iterator[Checked]:
    key = problem.value
    if key is None or not 0 < key <= 1 or not problem.says(_CHANCE):
        return
    if task := next(combined(problem), None):
        yield task
        if task.name == "not" and top_and_bottom(problem.expr):
            yield Chance(problem, key.numerator, key.denominator, (key.numerator,))
    elif not is_calculation(problem.expr):
        yield from islice(_chances(problem, key), 1)


@mistake(
    "Compares the outcomes that are wanted with the rest, in place of all of them",
    "The denominator of a probability is the number of all the possible outcomes.",
    prior=0.55,
    variants={"ratio": 0.25, "upside-down": 0.3},
    example=("A bag has 3 red and 8 blue beads. Find the probability of red.", "3/11", "3/8"),
)
def part_to_part(task: Chance) -> Iterator[Slip]:
    rest = task.total - task.ways
    yield from task.of(
        min(task.ways, rest), max(task.ways, rest), "Compares one part with the other"
    )
    if top_and_bottom(task.problem.expr) and task.groups:
        yield from task.of(task.total, task.ways, "Puts the total on top", "upside-down")
        yield Slip(Ratio((num(task.ways), num(rest))), None, "Writes a ratio", "ratio")


@mistake(
    "Counts the wrong outcomes",
    "Read again which outcomes are wanted, and count just those.",
    prior=0.5,
    variants={"group": 0.6, "one": 0.6, "miscounts": 0.45},
    example=("A bag has 3 red and 8 blue beads. Find the probability of red.", "3/11", "8/11"),
)
def wrong_outcomes(task: Chance) -> Iterator[Slip]:
    yield from task.of(task.total - task.ways, task.total, "Counts those that are not wanted")
    for size in task.groups[:4]:
        yield from task.of(size, task.total, f"Counts the group of {size}", "group")
    yield from task.of(1, task.total, "Counts only one outcome", "one")
    for ways in (task.ways + 1, task.ways - 1) if not task.groups else ():
        yield from task.of(ways, task.total, f"Counts {ways} outcomes", "miscounts")


@mistake(
    "Treats outcomes as equally likely when they are not",
    "Some kinds have more chances than others, so count every single outcome.",
    prior=0.35,
    variants={"within": 0.7},
    example=("A bag has 3 red and 8 blue beads. Find the probability of red.", "3/11", "1/2"),
)
def equally_likely(task: Chance) -> Iterator[Slip]:
    kinds = len(task.groups) + (sum(task.groups) < task.total) if task.groups else 2
    yield from task.of(1, kinds, f"Counts {kinds} kinds of outcome")
    if task.groups and task.ways > 1:
        yield from task.of(1, task.ways, f"Takes one of the {task.ways} that are wanted", "within")


@mistake(
    "Gives a count, or a label, in place of a probability",
    "A probability compares the number of wanted outcomes with the number of all outcomes.",
    prior=0.25,
    example=("A bag has 3 red and 8 blue beads. Find the probability of red.", "3/11", "3"),
)
def gives_a_count(task: Chance) -> Iterator[Slip]:
    if task.groups and top_and_bottom(task.problem.expr):
        yield Slip(num(task.ways), note="Counts the outcomes and stops")
    if "%" in task.problem.key and task.total < 10:
        yield Slip(
            Fraction(task.total, 10), None, f"Writes {task.total} outcomes as tenths", "label"
        )
    if label := task.problem.says(r"(?:ing|rolls?|get|on) an? (\d)\b"):
        yield from task.of(
            int(label[1]), task.total, f"Counts the {label[1]} as that many", "label"
        )
