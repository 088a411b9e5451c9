"""Sharing in a ratio, and one part of a ratio as a fraction."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from misstep.maths import (
    Expr,
    Relation,
    Var,
    beside,
    decimal_places,
    fraction,
    num,
    substitute,
    variables,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import (
    Checked,
    Conclusive,
    Given,
    as_the_key_is,
    givens,
    in_unit,
    is_percent,
    is_plausible,
    said,
)

Parts = tuple[Fraction, ...]

_ANGLE_SUMS = {"angle.*(?:triangle|straight line)": 180, "angle.*(?:quadrilateral|point)": 360}
_WRITTEN = re.compile(r"(?<![\d.])[\d./]*\d(?: ?[a-z]{0,2} ?(?::|to) ?[£$]?[\d./]*\d){1,3}")


def stated_ratios(problem: Problem) -> Iterator[tuple[Given, ...]]:
    """The ratios in the stem, such as 3:5, "3 to 5" or "3 red for every 5 blue"."""
    stated = [given for given in givens(problem) if given.value > 0]
    for match in _WRITTEN.finditer(problem.lower):
        parts = tuple(g for g in stated if match.start() < g.end and g.start < match.end())
        if len(parts) > 1 and (":" in match[0] or problem.says("ratio")):
            yield parts
            return
    if every := problem.says(r"every|for each|\d parts?\b|ratio\b"):
        nearest = sorted(stated, key=lambda given: abs(given.start - every.end()))
        if len(nearest) > 1:
            yield tuple(sorted(nearest[:2], key=lambda given: given.start))


@dataclass(frozen=True)
class AsFraction(Task):
    """One part of a ratio as a fraction of the whole, or of another part."""

    ratio: Parts
    index: int
    of_whole: bool

    def solve(self) -> Fraction:
        part, total = self.ratio[self.index], sum(self.ratio)
        return part / (total if self.of_whole else total - part)


@dataclass(frozen=True)
class Sharing(Task):
    """An amount is known to be worth `known` parts, and `wanted` parts are asked for."""

    ratio: Parts
    amount: Expr
    known: Fraction
    wanted: Parts

    def shares(self, known: Fraction, wanted: Parts) -> list[Expr]:
        one = self.amount / known if known != 1 else self.amount
        return [one * count if count != 1 else one for count in wanted]

    def solve(self) -> str | Fraction | None:
        shares = self.shares(self.known, self.wanted)
        return exact(shares[0]) if len(shares) == 1 else self._filled(shares)

    def _filled(self, shares: Sequence[Expr]) -> str:
        values = [exact(share) or Fraction(0) for share in shares]
        places = max(decimal_places(exact(n) or 0) or 0 for n in self.problem.style.numbers)
        exacts = [
            value if (value * 100).denominator == 1 else round(value, places) for value in values
        ]
        return self.problem.style.fill(*map(self.problem.style.number, exacts))

    def slip(self, shares: Sequence[Expr], note: str, variant: str = "") -> Iterator[Slip]:
        if len(shares) > 1:
            yield Slip(self._filled(shares), note=note, variant=variant)
        elif is_plausible(exact(shares[0]), self.problem):
            yield Slip(None, shares[0], note, variant)

    def finish(self, slip: Slip) -> Slip | None:
        return as_the_key_is(slip, self.problem)


def _meanings(ratio: Parts) -> dict[Fraction, str]:
    """The numbers of parts that an amount might stand for."""
    found = {sum(ratio, Fraction(0)): "total"} | dict.fromkeys(ratio, "share")
    for a, b in combinations(ratio, 2):
        if a != b:
            found.setdefault(abs(a - b), "difference")
    return found


@reader
def shared(problem: Problem) -> Iterator[Task]:
    if not problem.says(r"\d ?: ?\d|ratio\b|every|for each|\d parts?\b"):
        return
    if problem.says(r"\bscale\b.*\b1 ?: ?\d\d"):
        return
    count = len(problem.style.numbers)
    for stated in stated_ratios(problem):
        ratio = tuple(given.value for given in stated)
        is_explicit = problem.says(r"\d ?:|ratio")
        if problem.value and problem.value.denominator > 1 and problem.says("fraction|percent|□"):
            for index in range(len(ratio)) if is_explicit else ():
                yield from (AsFraction(problem, ratio, index, whole) for whole in (True, False))
        meanings = _meanings(ratio)
        is_all = count == len(ratio) and problem.value is None
        wants = [ratio] if is_all else [(wanted,) for wanted in meanings]
        if problem.says(r"(?:one|each|1) (?:part|share|box|block)|first"):
            wants.append((Fraction(1),))
        angles = [Given(num(n), Fraction(n)) for cue, n in _ANGLE_SUMS.items() if problem.says(cue)]
        for given in *givens(problem), *angles:
            amount = in_unit(given, problem.style.unit).expr
            for known in meanings if given not in stated and given.value > 1 else ():
                for wanted in wants:
                    is_plain = {meanings[known], meanings.get(wanted[0])} == {"share"}
                    if wanted != (known,) and (is_explicit or not is_plain):
                        yield Sharing(problem, ratio, amount, known, wanted)


@mistake(
    "Mixes up a fraction of the whole and a fraction of the other part",
    "Add the parts of a ratio to find the whole. Then check what you are asked to compare with.",
    prior=0.7,
    variants={"inverted": 0.3, "unit": 0.4, "percent": 0.6},
    example=("Red and blue paint are mixed in the ratio 2:7. What fraction is red?", "2/9", "2/7"),
)
def wrong_denominator(task: AsFraction) -> Iterator[Slip]:
    part, total = task.ratio[task.index], sum(task.ratio, Fraction(0))
    yield Slip(calculation=fraction(part, total - part if task.of_whole else total))
    yield Slip(calculation=fraction(total - part, part), variant="inverted")
    if is_percent(task.problem.expr):
        for size in 10, 100:
            yield Slip(None, fraction(part, size), f"Takes the whole to be {size}", "percent")
    yield Slip(calculation=fraction(1, part if part > 1 else len(task.ratio)), variant="unit")


@mistake(
    "Uses the wrong part of a ratio",
    "Match each number in the ratio to its name, in order, and check which one is asked for.",
    prior=0.55,
    example=("Red and blue paint are mixed in the ratio 2:7. What fraction is red?", "2/9", "7/9"),
)
def other_fraction(task: AsFraction) -> Iterator[Slip]:
    for part in task.ratio:
        yield Slip(None, fraction(part, sum(task.ratio, Fraction(0))), f"Uses the {said(part)}")


@mistake(
    "Misreads what the given amount stands for in a ratio",
    "Is the amount the total, one share or a difference? Divide it by that many parts.",
    prior=0.5,
    variants={"share-for-total": 0.5, "own-share": 0.45},
    example=("Al and Bo share cash in the ratio 2:3. Al gets £30. What does Bo get?", "£45", "£18"),
)
def wrong_known(task: Sharing) -> Iterator[Slip]:
    meanings = _meanings(task.ratio)
    for known, name in meanings.items():
        if known != task.known and (known,) != task.wanted and name != "difference":
            variant = f"{name}-for-{meanings[task.known]}"
            yield from task.slip(task.shares(known, task.wanted), f"Takes it as a {name}", variant)
    total = sum(task.ratio, Fraction(0))
    if meanings[task.known] == "share":
        own = task.shares(total, (task.known,))
        yield from task.slip(own, "Shares it out as if it were the total", "own-share")
    if len(task.wanted) == 1 and meanings[task.known] == meanings.get(task.wanted[0]) == "share":
        swapped = task.shares(task.wanted[0], (task.known,))
        yield from task.slip(swapped, "Swaps the parts", "swapped")


@mistake(
    "Finds a different amount from the one asked for in a ratio",
    "Your method is sound. Check whether you need one share, the total or a difference.",
    prior=0.55,
    variants={"total": 0.5, "difference": 0.35, "reversed": 0.5},
    example=("Share £40 in the ratio 3:5. How much is the larger share?", "£25", "£15"),
)
def wrong_wanted(task: Sharing) -> Iterator[Slip]:
    meanings = _meanings(task.ratio)
    if len(task.wanted) > 1:
        shares = task.shares(task.known, task.wanted[::-1])
        yield from task.slip(shares, "Gives the shares in the wrong order", "reversed")
        return
    for wanted, name in meanings.items():
        if wanted not in (task.known, *task.wanted):
            yield from task.slip(task.shares(task.known, (wanted,)), f"Finds a {name}", name)


@mistake(
    "Finds the value of one part and stops",
    "That is one part. Multiply it by the number of parts that you need.",
    prior=0.4,
    example=("Share £40 in the ratio 3:5. How much is the larger share?", "£25", "£5"),
)
def one_part(task: Sharing) -> Iterator[Slip]:
    if task.known != 1:
        ones = task.shares(task.known, (Fraction(1),))
        rest = [task.amount - ones[0]] if len(task.wanted) == 2 else []
        if len(task.wanted) <= 2:
            yield from task.slip(ones + rest, "Finds one part")


@mistake(
    "Divides the amount by a number in the ratio",
    "First find how many parts the amount stands for. Divide by that, then multiply.",
    prior=0.35,
    example=("Share £60 in the ratio 2:3.", "£24 and £36", "£30 and £20"),
)
def divides_by_the_ratio(task: Sharing) -> Iterator[Slip]:
    if set(task.wanted) <= set(task.ratio):
        yield from task.slip([task.amount / part for part in task.wanted], "Divides by the parts")
    if task.known == sum(task.ratio):
        for part in task.ratio if len(task.wanted) == 1 else ():
            yield from task.slip([task.amount / part], "Divides by one of the parts", "other")
        equal = [task.amount / len(task.ratio)] * len(task.wanted)
        yield from task.slip(equal, "Shares equally", "equally")


@mistake(
    "Takes the given amount to be one part",
    "Divide the amount by its number of parts before you multiply.",
    prior=0.25,
    example=("Al and Bo share cash in the ratio 2:3. Al gets £30. What does Bo get?", "£45", "£90"),
)
def amount_as_one_part(task: Sharing) -> Iterator[Slip]:
    yield from task.slip(task.shares(Fraction(1), task.wanted), "Multiplies by the parts")


@mistake(
    "Uses the difference between the parts of a ratio instead of scaling",
    "The parts of a ratio are multiplied by the same number, so the gap between them grows too.",
    prior=0.42,
    example=("Al and Bo share cash in the ratio 2:3. Al gets £30. What does Bo get?", "£45", "£31"),
)
def shares_by_adding(task: Sharing) -> Iterator[Slip]:
    if task.known in task.ratio and len(task.wanted) == 1:
        yield from task.slip([task.amount + task.wanted[0] - task.known], "Keeps the same gap")


@dataclass(frozen=True)
class Linked(Checked, Conclusive):
    """The key is an equation that follows from x:y = a:b."""

    key: Relation
    letters: tuple[str, str]
    ratio: Parts


@reader
def linked(problem: Problem) -> Iterator[Linked]:
    key, match = problem.answer, problem.says(r"\b([a-z]) ?: ?([a-z]) ?(?:=|is) ?(\d+) ?: ?(\d+)")
    if match and isinstance(key, Relation) and len(key.sides) == 2:
        ratio = Fraction(match[3]), Fraction(match[4])
        values = dict(zip(match.groups(), ratio, strict=False))
        left, right = (exact(substitute(side, values)) for side in key.sides)
        if left and left == right and len(variables(key.sides[0] - key.sides[1])) == 2:
            yield Linked(problem, key, (match[1], match[2]), ratio)


@mistake(
    "Turns a ratio into the wrong equation",
    "Test your equation: put the two numbers of the ratio in place of the letters.",
    prior=0.5,
    variants={"swapped": 1.7, "difference": 0.6},
    example=("a:b = 3:4. Which equation is true?", "4a = 3b", "3a = 4b"),
)
def wrong_equation(task: Linked) -> Iterator[Slip]:
    (x, y), (a, b) = map(Var, task.letters), task.ratio
    numbers = list(task.problem.style.numbers)
    swapped = [substitute(side, {x.name: y, y.name: x}) for side in task.key.sides]
    if len(numbers) == 2:
        yield Slip(task.problem.style.fill(*numbers[::-1]), None, "Swaps the parts", "swapped")
    else:
        yield Slip(Relation(tuple(swapped)), None, "Swaps the letters", "swapped")
    yield Slip(Relation((x, beside(fraction(a, a + b), y))), None, "Uses the total", "total")
    if a < b:
        yield Slip(Relation((y, x + (b - a))), None, "Uses the difference", "difference")
