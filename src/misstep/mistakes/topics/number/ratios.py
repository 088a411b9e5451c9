"""Writing and simplifying ratios, and sharing in them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from misstep.maths import Ratio, decimal_places, fraction, lowest_terms, num, to_words, unit_of
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import (
    Checked,
    Given,
    givens,
    in_unit,
    said,
    top_and_bottom,
)
from misstep.mistakes.topics.number.ratio_shares import Parts, stated_ratios

_ANY_OF_A_KIND = (
    r"which (?:\w+ ){0,5}(?:(?:is|are|does|do|will|can) ?(?:not|n't)|can be simplified)"
)
"""Many ratios would answer these, the key's reverse among them."""


def ratio_text(parts: Sequence[Fraction]) -> str:
    return ":".join(map(said, parts))


def simplest(parts: Sequence[Fraction]) -> Parts:
    scale = math.lcm(*(part.denominator for part in parts))
    common = math.gcd(*(int(part * scale) for part in parts))
    return tuple(part * scale / common for part in parts)


def _key_parts(problem: Problem) -> Parts:
    """The key's numbers, if it is a ratio: 3:5, 3 to 5, or 3/5 where a ratio is asked for."""
    if not isinstance(problem.answer, Ratio) and not problem.says("ratio"):
        return ()
    values = [exact(number) for number in problem.style.numbers]
    if len(values) == 1 and problem.says(r"(?:the|a|which|what) ratio(?! \d)(?![^.]*fraction)"):
        is_wanted = not problem.says("fraction")
        return tuple(map(Fraction, top_and_bottom(problem.expr) or ())) if is_wanted else ()
    is_ratio = isinstance(problem.answer, Ratio) or re.search(r"\d\W*(?::|to)\W*\d", problem.key)
    parts = tuple(value for value in values if value and value > 0)
    return parts if is_ratio and 2 <= len(parts) == len(values) <= 4 else ()


@dataclass(frozen=True)
class Writing(Checked):
    """The key is a ratio, and `source` the stem's numbers that it compares, if they are known."""

    key: Parts
    source: tuple[Given, ...] = ()

    @property
    def amounts(self) -> Parts:
        """What is compared, in one unit and not simplified."""
        return _in_one_unit(self.source) if self.source else self.key

    def slip(self, parts: Sequence[Fraction], note: str, variant: str = "") -> Slip:
        style = self.problem.style
        if len(style.numbers) == 1:
            return Slip(fraction(*parts), note=note, variant=variant)
        as_fractions = any(map(top_and_bottom, style.numbers))
        numbers = [lowest_terms(part) if as_fractions else num(part) for part in parts]
        return Slip(style.fill(*numbers), note=note, variant=variant)


@dataclass(frozen=True)
class Unlike(Checked):
    """The key is a ratio, and every other form of `given` is a wrong answer."""

    key: Parts
    given: Parts


def _in_one_unit(source: Sequence[Given]) -> Parts:
    units = [unit for given in source if (unit := unit_of(given.unit))]
    smallest = min(units, key=lambda unit: unit.size).symbol if units else ""
    return tuple(in_unit(given, smallest).value for given in source)


@reader
def written(problem: Problem) -> Iterator[Writing | Unlike]:
    if not (parts := _key_parts(problem)):
        return
    stated = [given for given in givens(problem) if given.value > 0][:6]
    if problem.says(r"not (?:equi|equal|the same)") and len(stated) == len(parts):
        yield Unlike(problem, parts, tuple(given.value for given in stated))
        return
    if problem.says(r"which.* is (?:written )?in (?:its )?(?:simplest|lowest)") and not stated:
        yield Unlike(problem, parts, parts)
        return
    if problem.says(_ANY_OF_A_KIND):
        return
    is_shared = problem.says("shar|divid|split") and any(stated_ratios(problem))
    if is_shared and any(given.value == sum(parts) for given in stated):
        return
    target = simplest(parts)
    sources = permutations(stated, len(parts))
    yield Writing(
        problem, parts, next((s for s in sources if simplest(_in_one_unit(s)) == target), ())
    )


@mistake(
    "Writes a ratio in the wrong order",
    "The numbers in a ratio go in the same order as the things that they describe.",
    prior=0.7,
    variants={"unsimplified": 0.35},
    example=("A box has 4 pens and 7 pencils. What is the ratio of pens to pencils?", "4:7", "7:4"),
)
def reverses(task: Writing) -> Iterator[Slip]:
    yield task.slip(task.key[::-1], f"Writes {ratio_text(task.key)} backwards")
    if task.amounts != task.key:
        note = f"Writes {ratio_text(task.amounts)} backwards"
        yield task.slip(task.amounts[::-1], note, "unsimplified")


@mistake(
    "Mixes up a part and the whole in a ratio",
    "Check what is being compared: one part with another part, or one part with the total.",
    prior=0.55,
    variants={"second": 0.5, "total-first": 0.3, "removed": 0.2},
    example=(
        "A box has 4 pens and 7 pencils. What is the ratio of pens to pencils?",
        "4:7",
        "4:11",
    ),
)
def part_for_whole(task: Writing) -> Iterator[Slip]:
    if len(task.key) > 2 or (
        task.problem.says(r"simplif|equivalent|in the form") and task.problem.says(r"\d ?:")
    ):
        return
    a, b = task.key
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
    common = amounts[0] / task.key[0]
    if scale > 1:
        bottoms = [written[1] for g in task.source if (written := top_and_bottom(g.expr))]
        scale = math.prod(bottoms) if bottoms else 10 ** len(str(scale - 1))
        yield task.slip([a * scale for a in amounts], f"Multiplies by {scale} and stops", "scaled")
    if amounts != tuple(given.value for given in task.source) and common > 1:
        yield task.slip(amounts, "Converts the units and stops", "converted")
    factors = [f for f in (2, 3, 5, 10, 4) if common > f and common % f == 0]
    for factor, variant in zip(factors, ("", "other"), strict=False):
        yield task.slip([a / factor for a in amounts], f"Divides by {factor} and stops", variant)


@mistake(
    "Scales a ratio by adding or subtracting",
    "A ratio stays the same only if you multiply or divide all its parts by the same number.",
    prior=0.27,
    variants={"last": 0.5},
    example=("Which ratio is equivalent to 3:5?", "6:10", "6:8"),
)
def scales_by_adding(task: Writing) -> Iterator[Slip]:
    for at in (0, -1) if task.source and task.key != task.amounts else ():
        shift = task.key[at] - task.amounts[at]
        if min(task.amounts) + shift >= 0:
            note = f"Changes every part of {ratio_text(task.amounts)} by {said(abs(shift))}"
            yield task.slip([a + shift for a in task.amounts], note, "last" if at else "")


@mistake(
    "Scales the parts of a ratio by different numbers",
    "Whatever you do to one part of a ratio, do exactly the same to the others.",
    prior=0.14,
    example=("Simplify 12:30 fully.", "2:5", "2:30"),
)
def scales_unevenly(task: Writing) -> Iterator[Slip]:
    amounts, parts = task.amounts, task.key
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
    if task.problem.says(r"1 ?: ?[a-z□]\b|\b[a-z] ?: ?1\b") and len(task.key) == 2:
        inverted = [1 / part for part in task.key]
        note = f"Divides the parts of {ratio_text(task.amounts)} the other way"
        yield task.slip(inverted, note)
        if all(decimal_places(part) is not None for part in inverted):
            yield Slip(task.problem.style.fill(*map(num, inverted)), note=note)
        if len(task.source) == 2:
            whole = simplest(task.key)
            yield task.slip(whole, "Simplifies to whole numbers instead", "whole")


@mistake(
    "Writes a ratio of amounts that are in different units",
    "Put the amounts in the same unit before you write the ratio.",
    prior=0.7,
    variants={"small": 0.45, "large": 0.4},
    example=("Write 40 cm to 2 m as a ratio in its simplest form.", "1:5", "20:1"),
)
def ignores_units(task: Writing) -> Iterator[Slip]:
    raw = tuple(given.value for given in task.source)
    if raw and raw != task.amounts:
        yield task.slip(simplest(raw), f"Simplifies {ratio_text(raw)}")
        yield task.slip(raw, "Copies the numbers without their units", "unsimplified")
        offs = {"small": Fraction(1, 10), "large": Fraction(10)}
        if any(given.unit in ("h", "min") for given in task.source):
            offs = {"hundred": Fraction(100, 60)}
        for variant, off in offs.items():
            wrong = [a if a == r else a * off for a, r in zip(task.amounts, raw, strict=True)]
            yield task.slip(simplest(wrong), f"Converts to {ratio_text(wrong)}", variant)


@mistake(
    "Reads a fraction's numbers as the parts of a ratio",
    "A fraction compares a part with the whole. Find how many equal parts each share really has.",
    prior=0.6,
    variants={"reversed": 0.4},
    example=("2/7 of a class are boys. What is the ratio of boys to girls?", "2:5", "2:7"),
)
def fraction_as_ratio(task: Writing) -> Iterator[Slip]:
    stated = givens(task.problem)
    written = [pair for given in stated if (pair := top_and_bottom(given.expr))]
    written += [g.value.as_integer_ratio() for g in stated if g.unit == "%" and len(stated) == 1]
    if written and len(task.source) == len(task.key):
        written = [top_and_bottom(g.expr) or g.value.as_integer_ratio() for g in task.source]
    if len(written) == len(task.key):
        for row, variant in enumerate(("numerators", "denominators")):
            yield task.slip(
                [Fraction(pair[row]) for pair in written], f"Uses only the {variant}", variant
            )
    elif len(written) == 1 and len(task.key) == 2:
        top, bottom = map(Fraction, written[0])
        note = f"Reads {top}/{bottom} as a ratio of the two parts"
        yield task.slip((top, bottom), note)
        yield task.slip((bottom, top), note, "reversed")


@mistake(
    "Joins two ratios without matching the part that they share",
    "Scale both ratios until the shared part is the same in each. Then you can join them.",
    prior=0.5,
    example=("a:b = 1:2 and b:c = 3:5. Find a:b:c.", "3:6:10", "1:2:5"),
)
def joins_unscaled(task: Writing) -> Iterator[Slip]:
    if len(values := [given.value for given in givens(task.problem)]) != 4:
        return
    a, b, c, d = values
    joined = simplest((a * c, b * c, b * d))
    if task.key == joined:
        for variant, middle in {"first": b, "second": c, "sum": b + c, "product": b * c}.items():
            yield task.slip((a, middle, d), f"Puts {said(middle)} in the middle", variant)
    elif task.key == simplest(joined[::2]):
        yield task.slip((a, d), "Uses the outer parts as they are", "outer")
        yield task.slip((a + c, b + d), "Adds the ratios", "added")


@mistake(
    "Does not recognise a ratio in another form",
    "Simplify each ratio by dividing all its parts by the same number, and then compare them.",
    prior=0.55,
    variants={"three": 0.7, "four": 0.8, "five": 0.4, "ten": 0.8, "unit": 0.6},
    example=("Which ratio is not equivalent to 3:4?", "5:6", "30:40"),
)
def overlooks_a_scale(task: Unlike) -> Iterator[Slip]:
    lowest = simplest(task.given)
    scales = {to_words(n): Fraction(n) for n in (1, 2, 3, 4, 5, 10)} | {"unit": 1 / lowest[0]}
    for variant, scale in scales.items():
        parts = tuple(part * scale for part in lowest)
        is_new = parts != task.given and (variant != "unit" or task.given != task.key)
        if is_new and all(decimal_places(part) is not None for part in parts):
            note = f"Does not see that {ratio_text(parts)} = {ratio_text(task.given)}"
            yield Slip(task.problem.style.fill(*map(num, parts)), None, note, variant)
