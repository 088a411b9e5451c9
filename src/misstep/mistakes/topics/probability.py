"""The probability of one event or two, and counting outcomes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from typing import ClassVar

from misstep.maths import Expr, Num, Op, Ratio, fraction, lowest_terms, num
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics._formulae import Applied, Formula, applied, as_measurements
from misstep.mistakes.topics._givens import Checked, givens, top_and_bottom
from misstep.mistakes.topics._measures import LESS_USUAL

_CHANCE = r"probabilit|chance|likel|\bp\("
_TWICE = r"both|twice|two |second|then|at least|three |and a |together|same|replac|each"
_TWO_THROWS = (
    r"both|twice|two (?:fair )?(?:dice|coins|spin)|(?:coin|spin|\bdi).* and .*(?:coin|\bdi|cube)"
)
_KIT = {r"\bdi(?:c?e)\b|number cube": 6, "coin": 2, r"deck|pack of|playing card": 52, "week": 7}


@dataclass(frozen=True)
class Chance(Checked):
    """`ways` of the `total` equally likely outcomes, which come in `groups`."""

    ways: int
    total: int
    groups: tuple[int, ...]

    def of(self, ways: int, total: int, note: str, variant: str = "") -> Iterator[Slip]:
        """Teachers cancel a distractor only where they have cancelled the key."""
        if ways <= 0 or total <= 0 or Fraction(ways, total) == self.problem.value:
            return
        written = top_and_bottom(self.problem.expr)
        if written is None:
            yield Slip(None, fraction(ways, total), note, variant)
        elif written == (self.ways, self.total) or ways == total:
            yield Slip(fraction(ways, total), None, note, variant)
        else:
            yield Slip(lowest_terms(Fraction(ways, total)), fraction(ways, total), note, variant)


@dataclass(frozen=True)
class Events(Applied):
    """Probabilities `p` and `q`, or counts `a` and `b` of two kinds of thing, combined."""

    formulae: ClassVar = {
        "not": Formula("1-p"),
        "rest": Formula("1-(p+q)"),
        "rest_of_three": Formula("1-(p+q+r)"),
        "both": Formula("p×q"),
        "either": Formula("p+q", r"\bor\b"),
        "twice": Formula("p×p", _TWICE),
        "neither": Formula("(1-p)×(1-q)"),
        "never": Formula("(1-p)×(1-p)", _TWICE),
        "one_only": Formula("p×(1-q)"),
        "at_least_one": Formula("1-(1-p)×(1-q)"),
    }

    def finish(self, slip: Slip) -> Slip | None:
        """Keep a product's denominator where the key has not been cancelled either."""
        done, key = super().finish(slip), top_and_bottom(self.problem.expr)
        parts = _uncancelled(done.calculation) if done and done.calculation else None
        if done and parts and parts[1] > 1 and key and _uncancelled(self.expr) == key:
            return replace(done, answer=fraction(*parts))
        return done


class Draws(Events):
    """Two things are taken from `a` of one kind and `b` of the rest."""

    formulae: ClassVar = {
        "both": Formula("a÷(a+b)×((a-1)÷(a+b-1))", _TWICE),
        "both_replaced": Formula("a÷(a+b)×(a÷(a+b))", _TWICE),
        "in_order": Formula("a÷(a+b)×(b÷(a+b-1))", _TWICE),
        "in_order_replaced": Formula("a÷(a+b)×(b÷(a+b))", _TWICE),
        "one_of_each": Formula("2×(a÷(a+b))×(b÷(a+b-1))", _TWICE),
        "at_least_one": Formula("1-b÷(a+b)×((b-1)÷(a+b-1))", "at least"),
        "second_same": Formula("(a-1)÷(a+b-1)", "second|next|another|again"),
        "second_other": Formula("a÷(a+b-1)", "second|next|another|again"),
    }


class Outcomes(Applied):
    """A count: of the outcomes of several choices, or of the times that an event is expected."""

    formulae: ClassVar = {
        "expected": Formula("p×c", "expect|estimate|predict"),
        "expected_of_sides": Formula("c÷a", "expect|estimate|predict"),
        "three_choices": Formula("a×b×c", "outcomes|combinations|different|ways|possible"),
        "two_choices": Formula("a×b", "outcomes|combinations|different|ways|possible"),
    }


def _uncancelled(expr: Expr) -> tuple[int, int] | None:
    """The numerator and denominator that a student gets by working with no cancelling."""
    if isinstance(expr, Op) and expr.op == "()":
        return _uncancelled(expr.args[0])
    if not isinstance(expr, Op):
        return (int(expr.value), 1) if isinstance(expr, Num) and not expr.places else None
    left, right = _uncancelled(expr.args[0]), _uncancelled(expr.args[-1])
    if not left or not right or expr.op not in ("+", "-", "*", "÷", "/"):
        return None
    (a, b), (c, d) = left, right[:: -1 if expr.op in "÷/" else 1]
    if expr.op not in "+-":
        return a * c, b * d
    c = -c if expr.op == "-" else c
    return (a + c, b) if b == d else (a * d + c * b, b * d)


def _counts(problem: Problem) -> list[int]:
    """The sizes of the groups, each once though the alt text repeats them."""
    stated = [g for g in givens(problem) if g.value.denominator == 1 and g.value > 0 and g.noun]
    stated = [g for g in stated if not problem.lower[g.start].isalpha()] or stated
    return [int(value) for value, _ in dict.fromkeys((g.value, g.noun) for g in stated)][:6]


def _chances(problem: Problem, key: Fraction) -> Iterator[Chance]:
    counts = _counts(problem)
    groups = sorted(counts)[:-1] if counts and 2 * max(counts) >= sum(counts) else counts
    for total, parts in (sum(counts), counts), (max(counts, default=0), groups):
        sums = {sum(chosen) for size in (1, 2) for chosen in combinations(parts, size)}
        ways = key * total
        if len(counts) > 1 and (ways in sums or total - ways in sums):
            yield Chance(problem, int(ways), total, tuple(parts))
    kit = [size for cue, size in _KIT.items() if problem.says(cue)]
    written = top_and_bottom(problem.expr)
    for total in *kit, *counts[:1], written[1] if written else key.denominator:
        if (key * total).denominator == 1 and total < 100:
            yield Chance(problem, int(key * total), total, ())


def _with_kit(problem: Problem, as_chances: bool) -> list[Expr]:
    """The sizes of the dice, coins and spinners, twice over if there could be two."""
    sizes = [size for cue, size in _KIT.items() if problem.says(cue)]
    sizes += [
        int(n)
        for n in re.findall(r"(?:1 (?:-|to) |\b(?=\d+.(?:sided|equal)))(\d{1,2})", problem.lower)
    ]
    sizes *= 2 if len(sizes) == 1 else 1
    return [fraction(1, size) if as_chances else num(size) for size in sizes[:3] if size]


@reader
def chance(problem: Problem) -> Iterator[Checked]:
    key = problem.value
    if key is None or not problem.says(_CHANCE + "|outcomes|combinations|choices|different|expect"):
        return
    if key > 1:
        is_choice = problem.says("choice|choose|outcomes|combinations|outfits|expect|probabilit")
        pool = as_measurements(
            [*(g.expr for g in givens(problem)), *_with_kit(problem, False)][::-1]
        )
        yield from applied(Outcomes, problem, pool) if is_choice and pool else ()
    elif key > 0 and problem.says(_CHANCE):
        yield from _probability(problem, key)


def _probability(problem: Problem, key: Fraction) -> Iterator[Checked]:
    stated = [g.expr for g in givens(problem) if 0 < g.value < 1]
    is_twice = problem.says(_TWO_THROWS)
    chances = stated or (_with_kit(problem, True) if is_twice else [])
    counts = _counts(problem)
    splits = (
        [(a, sum(counts) - a) for a in counts if len(counts) > 1]
        if problem.says("replac|two|second|both|another")
        else []
    )
    attempts = [applied(Events, problem, as_measurements(chances))] if chances else []
    attempts += [applied(Draws, problem, as_measurements(map(num, split))) for split in splits]
    for attempt in *attempts, _chances(problem, key):
        if task := next(iter(attempt), None):
            yield task
            return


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
        min(task.ways, rest), max(task.ways, rest), f"Compares {task.ways} with {rest}"
    )
    if top_and_bottom(task.problem.expr):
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
    if label := task.problem.says(r"(?:ing|rolls?|get|on) an? (\d)\b"):
        yield from task.of(
            int(label[1]), task.total, f"Counts the {label[1]} as that many", "label"
        )


@mistake(
    "Adds probabilities that should be multiplied, or the other way round",
    "For one event and then another, multiply. For one outcome or another, add.",
    prior=0.65,
    variants=LESS_USUAL,
    example=("P(A) = 0.3 and P(B) = 0.6, independently. Find P(A and B).", "0.18", "0.9"),
)
def adds_for_and(task: Events) -> Iterator[Slip]:
    if isinstance(task, Draws):
        if "×" in task.formula.text and task.name.startswith(("both", "in_order")):
            yield Slip(
                calculation=task.filled(task.formula.text.replace("×", "+")), variant="second"
            )
        return
    yield from task.instead(
        both="p+q",
        either="p×q",
        twice="p+p; p",
        neither="(1-p)+(1-q); 1-p×q; p×q",
        never="(1-p)+(1-p); 1-p×p; 1-p",
        one_only="p+(1-q); p×q",
        at_least_one="p+q; p×q",
    )
    first, last = (top_and_bottom(task.values[at][1].expr) for at in (0, -1))
    if task.name in ("both", "twice") and first and last:
        for top, variant in (first[0] + last[0], "second"), (first[0] * last[0], "third"):
            yield Slip(fraction(top, first[1] + last[1]), None, "Adds the denominators", variant)


@mistake(
    "Does not take all the other probabilities from 1",
    "The probabilities of all the outcomes add up to 1.",
    prior=0.55,
    variants=LESS_USUAL,
    example=("The probability of rain is 0.35. Find the probability of no rain.", "0.65", "0.35"),
)
def misses_the_complement(task: Events) -> Iterator[Slip]:
    if isinstance(task, Draws):
        return
    yield from task.instead(
        rest="p+q; 1-p; 1-q", rest_of_three="p+q+r; 1-(p+q); 1-(q+r)", either="1-(p+q); p; q"
    )
    if task.name == "not":
        yield Slip(None, task.filled("p"), "Gives the probability that it does happen")
        yield Slip(
            fraction(1, 2) if "/" in task.problem.text else Fraction(1, 2),
            None,
            "Takes it to be evens",
            "third",
        )


@mistake(
    "Does not follow what happens to the first thing that is taken",
    "If it is put back, nothing changes. If not, there is one fewer of its kind and in all.",
    prior=0.65,
    variants=LESS_USUAL,
    example=(
        "A bag has 3 red and 4 blue beads. Two are taken. Find the probability that both are red.",
        "6/42",
        "9/49",
    ),
)
def wrong_replacement(task: Draws) -> Iterator[Slip]:
    return task.instead(
        both="a÷(a+b)×(a÷(a+b)); a÷(a+b)×((a-1)÷(a+b)); a÷(a+b)×(a÷(a+b-1))",
        both_replaced="a÷(a+b)×((a-1)÷(a+b-1)); a÷(a+b)",
        in_order="a÷(a+b)×(b÷(a+b)); a÷(a+b)×((b-1)÷(a+b-1))",
        in_order_replaced="a÷(a+b)×(b÷(a+b-1))",
        one_of_each="2×(a÷(a+b))×(b÷(a+b))",
        at_least_one="1-b÷(a+b)×(b÷(a+b))",
        second_same="a÷(a+b); (a-1)÷(a+b); a÷(a+b-1)",
        second_other="a÷(a+b); (a-1)÷(a+b-1); (a-1)÷(a+b)",
    )


@mistake(
    "Uses the wrong branches of a tree diagram",
    "List every pair of results that fits the question, and add their probabilities.",
    prior=0.55,
    variants=LESS_USUAL,
    example=(
        "A bag has 3 red and 4 blue beads. Two are taken. Find the probability of one of each.",
        "24/42",
        "12/42",
    ),
)
def wrong_branches(task: Draws) -> Iterator[Slip]:
    one_way = "a÷(a+b)×(b÷(a+b-1))"
    return task.instead(
        one_of_each=one_way,
        in_order=f"2×({one_way})",
        at_least_one=f"2×({one_way}); a÷(a+b)×((a-1)÷(a+b-1)); b÷(a+b)×((b-1)÷(a+b-1))",
    )


@mistake(
    "Does not multiply to count outcomes",
    "Each choice can go with every one of the others, so multiply the numbers of choices.",
    prior=0.75,
    variants=LESS_USUAL,
    example=("How many different outfits come from a choice of 4 hats and 6 coats?", "24", "10"),
)
def adds_choices(task: Outcomes) -> Iterator[Slip]:
    return task.instead(two_choices="a+b; b; 2×a×b", three_choices="a+b+c; a×b+c; a×b")


@mistake(
    "Does not find the right share of the trials",
    "Multiply the probability of the event by the number of trials.",
    prior=0.45,
    variants=LESS_USUAL,
    example=("The chance of a win is 0.2. How many wins are expected in 60 games?", "12", "48"),
)
def wrong_expectation(task: Outcomes) -> Iterator[Slip]:
    return task.instead(expected="(1-p)×c; c÷2; c÷p", expected_of_sides="c÷2; a; c-c÷a")
