"""Writing and simplifying ratios, and sharing in them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations

from misstep.maths import Expr, Ratio, fraction, lowest_terms, num, unit_of
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics._givens import (
    Checked,
    Given,
    givens,
    in_unit,
    is_tidy,
    said,
    top_and_bottom,
)

Parts = tuple[Fraction, ...]

_WRITTEN = re.compile(r"(?<![\d.])[\d./]*\d(?: ?[a-z]{0,2} ?(?::|to) ?[£$]?[\d./]*\d){1,3}")


def ratio_text(parts: Sequence[Fraction]) -> str:
    return ":".join(map(said, parts))


def simplest(parts: Sequence[Fraction]) -> Parts:
    scale = math.lcm(*(part.denominator for part in parts))
    common = math.gcd(*(int(part * scale) for part in parts))
    return tuple(part * scale / common for part in parts)


def _key_parts(problem: Problem) -> Parts:
    """The key's numbers, if it is a ratio: 3:5, 3 to 5, or 3/5 where a ratio is asked for."""
    values = [exact(number) for number in problem.style.numbers]
    if len(values) == 1 and problem.says(r"(?:the|a|which|what) ratio(?! \d)(?![^.]*fraction)"):
        is_wanted = not problem.says("fraction")
        return tuple(map(Fraction, top_and_bottom(problem.expr) or ())) if is_wanted else ()
    is_ratio = isinstance(problem.answer, Ratio) or (
        problem.says("ratio") and re.search(r"\d\W*(?::|to)\W*\d", problem.key)
    )
    parts = tuple(value for value in values if value and value > 0)
    return parts if is_ratio and 2 <= len(parts) == len(values) <= 4 else ()


def _stated_ratios(problem: Problem) -> Iterator[tuple[Given, ...]]:
    """The ratios in the stem, such as 3:5, "3 to 5" or "3 red for every 5 blue"."""
    stated = [given for given in givens(problem) if given.value > 0]
    for match in _WRITTEN.finditer(problem.lower):
        parts = tuple(g for g in stated if match.start() < g.end and g.start < match.end())
        if len(parts) > 1 and (":" in match[0] or problem.says("ratio")):
            yield parts
            return
    if every := problem.says(r"every|for each|parts?\b|ratio"):
        nearest = sorted(stated, key=lambda given: abs(given.start - every.end()))
        if len(nearest) > 1:
            yield tuple(sorted(nearest[:2], key=lambda given: given.start))


@dataclass(frozen=True)
class Writing(Checked):
    """The key is a ratio, and `source` the stem's numbers that it compares, if they are known."""

    parts_: Parts
    source: tuple[Given, ...] = ()

    @property
    def amounts(self) -> Parts:
        """What is compared, in one unit and not simplified."""
        return _in_one_unit(self.source) if self.source else self.parts_

    def slip(self, parts: Sequence[Fraction], note: str, variant: str = "") -> Slip:
        style = self.problem.style
        if len(style.numbers) == 1:
            return Slip(fraction(*parts), note=note, variant=variant)
        as_fractions = any(map(top_and_bottom, style.numbers))
        numbers = [lowest_terms(part) if as_fractions else num(part) for part in parts]
        return Slip(style.fill(*numbers), note=note, variant=variant)

    def like_key(self, parts: Sequence[Fraction]) -> Parts:
        is_simplest = self.parts_ == simplest(self.parts_)
        return simplest(parts) if is_simplest else tuple(parts)


def _in_one_unit(source: Sequence[Given]) -> Parts:
    units = [unit for given in source if (unit := unit_of(given.unit))]
    smallest = min(units, key=lambda unit: unit.size).symbol if units else ""
    return tuple(in_unit(given, smallest).value for given in source)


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

    def _filled(self, shares: list[Expr]) -> str:
        values = [exact(share) or Fraction(0) for share in shares]
        return self.problem.style.fill(*(num(round(value, 2)) for value in values))

    def slip(self, shares: list[Expr], note: str, variant: str = "") -> Iterator[Slip]:
        if len(shares) > 1:
            yield Slip(self._filled(shares), note=note, variant=variant)
        elif is_tidy(exact(shares[0]), self.problem):
            yield Slip(None, shares[0], note, variant)

    def meanings(self) -> dict[Fraction, str]:
        return _meanings(self.ratio)


def _meanings(ratio: Parts) -> dict[Fraction, str]:
    """The numbers of parts that an amount might stand for."""
    found = {sum(ratio, Fraction(0)): "total"} | dict.fromkeys(ratio, "share")
    for a, b in combinations(ratio, 2):
        if a != b:
            found.setdefault(abs(a - b), "difference")
    return found


@reader
def written(problem: Problem) -> Iterator[Writing]:
    if not (parts := _key_parts(problem)) or any(_is_shared(problem, parts)):
        return
    stated = [given for given in givens(problem) if given.value > 0][:6]
    for source in permutations(stated, len(parts)):
        if simplest(_in_one_unit(source)) == simplest(parts):
            yield Writing(problem, parts, source)
            return
    yield Writing(problem, parts)


def _is_shared(problem: Problem, parts: Parts) -> Iterator[bool]:
    return (
        given.value == sum(parts)
        and any(_stated_ratios(problem))
        and bool(problem.says("shar|divid|split"))
        for given in givens(problem)
    )


@reader
def shared(problem: Problem) -> Iterator[Task]:
    if not problem.says(r"\d ?:|ratio|every|for each|parts?\b"):
        return
    count = len(problem.style.numbers)
    for stated in _stated_ratios(problem):
        ratio = tuple(given.value for given in stated)
        is_explicit = problem.says(r"\d ?:|ratio")
        if problem.value and problem.value.denominator > 1 and problem.says("fraction|percent|□"):
            for index in range(len(ratio)) if is_explicit else ():
                yield from (AsFraction(problem, ratio, index, whole) for whole in (True, False))
        meanings = _meanings(ratio)
        wants = [ratio] if count == len(ratio) else [(wanted,) for wanted in meanings]
        for given in givens(problem):
            amount = in_unit(given, problem.style.unit).expr
            for known in meanings if given not in stated and given.value > 1 else ():
                for wanted in wants:
                    is_plain = {meanings[known], meanings[wanted[0]]} == {"share"}
                    if wanted != (known,) and (is_explicit or not is_plain):
                        yield Sharing(problem, ratio, amount, known, wanted)


@mistake(
    "Writes a ratio in the wrong order",
    "The numbers in a ratio go in the same order as the things that they describe.",
    prior=0.7,
    example=("A box has 4 pens and 7 pencils. What is the ratio of pens to pencils?", "4:7", "7:4"),
)
def reverses(task: Writing) -> Iterator[Slip]:
    yield task.slip(task.parts_[::-1], f"Writes {ratio_text(task.parts_)} backwards")


@mistake(
    "Mixes up a part and the whole in a ratio",
    "Check what is being compared: one part with another part, or one part with the total.",
    prior=0.45,
    example=(
        "A box has 4 pens and 7 pencils. What is the ratio of pens to pencils?",
        "4:7",
        "4:11",
    ),
)
def part_for_whole(task: Writing) -> Iterator[Slip]:
    if len(task.parts_) > 2 or (
        task.problem.says(r"simplif|equivalent|in the form") and task.problem.says(r"\d ?:")
    ):
        return
    a, b = task.parts_
    total = f"the total, {said(a)} + {said(b)}"
    if task.problem.says(r"to (?:the )?(?:total|all|whole)") and a < b:
        yield task.slip((a, b - a), "Compares the part with the rest", "rest")
        yield task.slip((b - a, b), "Compares the rest with the total", "other")
        return
    yield task.slip((a, a + b), f"Compares the first part with {total}")
    yield task.slip((b, a + b), f"Compares the second part with {total}", "second")
    yield task.slip((a + b, b), f"Compares {total}, with the second part", "total-first")
    if a < b:
        yield task.slip((a, b - a), "Takes the first part out of the second", "removed")


@mistake(
    "Does not simplify a ratio fully",
    "Keep dividing all the parts by a common factor until they have none left but 1.",
    prior=0.55,
    example=("Simplify 12:30 fully.", "2:5", "6:15"),
)
def not_fully_simplified(task: Writing) -> Iterator[Slip]:
    if not task.problem.says("simpl|lowest"):
        return
    amounts = task.amounts
    scale = math.lcm(*(amount.denominator for amount in amounts))
    common = amounts[0] / task.parts_[0]
    if scale > 1:
        bottoms = [written[1] for g in task.source if (written := top_and_bottom(g.expr))]
        scale = math.prod(bottoms) if bottoms else 10 ** len(str(scale - 1))
        yield task.slip([a * scale for a in amounts], f"Multiplies by {scale} and stops", "scaled")
    factors = [f for f in (2, 3, 5, 10, 4) if common > f and common % f == 0]
    for factor, variant in zip(factors, ("", "other"), strict=False):
        yield task.slip([a / factor for a in amounts], f"Divides by {factor} and stops", variant)


@mistake(
    "Scales a ratio by adding or subtracting",
    "A ratio stays the same only if you multiply or divide all its parts by the same number.",
    prior=0.3,
    example=("Which ratio is equivalent to 3:5?", "6:10", "6:8"),
)
def scales_by_adding(task: Writing) -> Iterator[Slip]:
    for at in (0, -1) if task.source and task.parts_ != task.amounts else ():
        shift = task.parts_[at] - task.amounts[at]
        if min(task.amounts) + shift > 0:
            note = f"Changes every part of {ratio_text(task.amounts)} by {said(abs(shift))}"
            yield task.slip([a + shift for a in task.amounts], note, "last" if at else "")


@mistake(
    "Scales the parts of a ratio by different numbers",
    "Whatever you do to one part of a ratio, do exactly the same to the others.",
    prior=0.2,
    example=("Simplify 12:30 fully.", "2:5", "2:30"),
)
def scales_unevenly(task: Writing) -> Iterator[Slip]:
    amounts, parts = task.amounts, task.parts_
    if amounts != parts:
        note = f"Changes only some of {ratio_text(amounts)}"
        yield task.slip((*parts[:-1], amounts[-1]), note, "first")
        yield task.slip((amounts[0], *parts[1:]), note, "last")
        common = amounts[0] / parts[0]
        if common.denominator == 1 and len(parts) == 2:
            note = f"Writes the common factor, {common}, as a part"
            yield task.slip((parts[0], common), note, "factor")


@mistake(
    "Divides the wrong way round to make one part 1",
    "Divide both parts by the one that has to become 1.",
    prior=0.55,
    example=("Write 4:10 in the form 1:n.", "1:2.5", "1:0.4"),
)
def unit_ratio_inverted(task: Writing) -> Iterator[Slip]:
    if task.problem.says(r"1 ?: ?[a-z□]\b|\b[a-z] ?: ?1\b") and len(task.parts_) == 2:
        inverted = [1 / part for part in task.parts_]
        yield task.slip(inverted, f"Divides the parts of {ratio_text(task.amounts)} the other way")
        if len(task.source) == 2:
            whole = simplest(task.parts_)
            yield task.slip(whole, "Simplifies to whole numbers instead", "whole")


@mistake(
    "Writes a ratio of amounts that are in different units",
    "Put the amounts in the same unit before you write the ratio.",
    prior=0.7,
    example=("Write 40 cm to 2 m as a ratio in its simplest form.", "1:5", "20:1"),
)
def ignores_units(task: Writing) -> Iterator[Slip]:
    raw = tuple(given.value for given in task.source)
    if raw and raw != task.amounts:
        yield task.slip(simplest(raw), f"Simplifies {ratio_text(raw)}")
        yield task.slip(raw, "Copies the numbers without their units", "unsimplified")
        for variant, off in ("small", Fraction(1, 10)), ("large", Fraction(10)):
            wrong = [a if a == r else a * off for a, r in zip(task.amounts, raw, strict=True)]
            yield task.slip(simplest(wrong), f"Converts to {ratio_text(wrong)}", variant)


@mistake(
    "Reads a fraction's numbers as the parts of a ratio",
    "A fraction compares a part with the whole. Find how many equal parts each share really has.",
    prior=0.55,
    example=("2/7 of a class are boys. What is the ratio of boys to girls?", "2:5", "2:7"),
)
def fraction_as_ratio(task: Writing) -> Iterator[Slip]:
    written = [pair for given in givens(task.problem) if (pair := top_and_bottom(given.expr))]
    if len(written) == len(task.parts_):
        for variant, parts in zip(
            ("numerators", "denominators"), zip(*written, strict=True), strict=True
        ):
            yield task.slip([Fraction(part) for part in parts], f"Uses only the {variant}", variant)
    elif len(written) == 1 and len(task.parts_) == 2:
        top, bottom = map(Fraction, written[0])
        note = f"Reads {top}/{bottom} as a ratio of the two parts"
        yield task.slip((top, bottom), note)
        yield task.slip((bottom, top), note, "reversed")


@mistake(
    "Mixes up a fraction of the whole and a fraction of the other part",
    "Add the parts of a ratio to find the whole. Then check what you are asked to compare with.",
    prior=0.7,
    example=("Red and blue paint are mixed in the ratio 2:7. What fraction is red?", "2/9", "2/7"),
)
def wrong_denominator(task: AsFraction) -> Iterator[Slip]:
    part, total = task.ratio[task.index], sum(task.ratio, Fraction(0))
    yield Slip(calculation=fraction(part, total - part if task.of_whole else total))
    yield Slip(calculation=fraction(total - part, part), variant="inverted")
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
    prior=0.45,
    example=("Al and Bo share cash in the ratio 2:3. Al gets £30. What does Bo get?", "£45", "£18"),
)
def wrong_known(task: Sharing) -> Iterator[Slip]:
    meanings = task.meanings()
    for known, name in meanings.items():
        if known != task.known and (known,) != task.wanted and name != "difference":
            variant = f"{name}-for-{meanings[task.known]}"
            yield from task.slip(task.shares(known, task.wanted), f"Takes it as a {name}", variant)
    if len(task.wanted) == 1 and meanings[task.known] == meanings[task.wanted[0]] == "share":
        swapped = task.shares(task.wanted[0], (task.known,))
        yield from task.slip(swapped, "Swaps the parts", "swapped")


@mistake(
    "Finds a different amount from the one asked for in a ratio",
    "Your method is sound. Check whether you need one share, the total or a difference.",
    prior=0.45,
    example=("Share £40 in the ratio 3:5. How much is the larger share?", "£25", "£15"),
)
def wrong_wanted(task: Sharing) -> Iterator[Slip]:
    meanings = task.meanings()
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
    yield from task.slip([task.amount / part for part in task.wanted], "Divides by the parts")
    if task.known == sum(task.ratio):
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
    prior=0.3,
    example=("Al and Bo share cash in the ratio 2:3. Al gets £30. What does Bo get?", "£45", "£31"),
)
def shares_by_adding(task: Sharing) -> Iterator[Slip]:
    if task.known in task.ratio and len(task.wanted) == 1:
        yield from task.slip([task.amount + task.wanted[0] - task.known], "Keeps the same gap")
