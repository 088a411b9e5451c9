"""Writing and simplifying a ratio."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod

from misstep.maths import Ratio, evaluate, num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.notation import over
from misstep.tasks.ratio import WriteRatio, ratio, simplest

_BOX = "A box has 4 pens and 7 pencils. What is the ratio of pens to pencils?"


def _written(
    task: WriteRatio, parts: Sequence[Fraction], how: str, variant: str = ""
) -> Iterator[Slip]:
    """In the form asked for, and where any form will do, simplified too."""
    if min(parts) > 0:
        answers = {task.write(parts): variant}
        if task.form == "any":
            answers.setdefault(ratio(simplest(parts)), f"{variant}-simplified".lstrip("-"))
        for answer, name in answers.items():
            steps = " = ".join(dict.fromkeys(map(show, (ratio(parts), answer))))
            yield Slip(answer, note=f"{how}: {steps}", variant=name)


def _as_it_is(
    task: WriteRatio, parts: Sequence[Fraction], how: str, variant: str = ""
) -> Iterator[Slip]:
    if min(parts) > 0:
        note = f"{show(ratio(task.values))}, {how}, gives {show(ratio(parts))}"
        yield Slip(ratio(parts), note=note, variant=variant)


@mistake(
    "Writes a ratio in the wrong order",
    "The order matters. Put the parts in the order in which the question names them.",
    id="ratios.reverses",
    prior=0.7,
    variants={"busy": 0.4},
    example=(_BOX, "7:4"),
)
def reverses(task: WriteRatio) -> Iterator[Slip]:
    is_busy = bool(task.joins) or len({amount.unit for amount in task.amounts}) > 1
    yield from _written(task, task.values[::-1], "In reverse", "busy" * is_busy)


@mistake(
    "Mixes up a part and the whole in a ratio",
    "Check what each side of the ratio stands for: one of the parts, or all of them together.",
    id="ratios.part_for_whole",
    prior=0.55,
    variants={"second": 0.6, "part": 1.4, "removed": 0.3, "other": 0.7, "simplifying": 0.3},
    example=(_BOX, "4:11"),
)
def part_for_whole(task: WriteRatio) -> Iterator[Slip]:
    if len(task.values) == 2 and task.form in ("any", "simplest") and not task.joins:
        (a, b), whole = task.values, sum(task.values, Fraction(0))
        variant = "simplifying" * (task.form == "simplest" and not task.others)
        if sum(task.others) + a == b:
            yield from _written(task, (a, b - a), "One part to the other", "part")
            yield from _written(task, (b - a, b), "The other part to the total", "second")
            return
        whole += sum(task.others)
        yield from _written(task, (a, whole), "The first to the total", variant)
        yield from _written(task, (b, whole), "The second to the total", variant or "second")
        if not variant:
            yield from _written(task, (a, b - a), "The first to the difference", "removed")
        for other in task.others:
            yield from _written(task, (a, other), "With another amount", "other")


@mistake(
    "Does not simplify a ratio fully",
    "Keep dividing every part by a common factor, until the parts share none.",
    id="ratios.not_fully_simplified",
    prior=0.62,
    variants={"other": 0.7, "form": 0.7},
    example=("Simplify the ratio 12:30 fully.", "6:15"),
)
def not_fully_simplified(task: WriteRatio) -> Iterator[Slip]:
    common = task.values[0] / simplest(task.values)[0]
    if task.form == "simplest" and common.denominator == 1:
        divisors = [n for n in range(2, min(int(common), 13)) if common % n == 0]
        for index, by in enumerate(divisors[:2]):
            parts = [value / by for value in task.values]
            yield from _as_it_is(task, parts, f"divided by {by}", "other" * index)
    elif task.form == "simplest" and any(value.denominator > 1 for value in task.values):
        by = prod(value.denominator for value in task.values)
        parts = [value * by for value in task.values]
        yield from _as_it_is(task, parts, f"multiplied by {by}", "scaled")
    elif task.form in ("one_to_n", "n_to_one") and common != 1:
        yield from _as_it_is(task, simplest(task.values), "simplified and no more", "form")


@mistake(
    "Scales a ratio by adding or subtracting",
    "A ratio stays the same when every part is multiplied or divided by the same number.",
    id="ratios.scales_by_adding",
    prior=0.35,
    variants={"unit": 1.7, "equivalent": 1.9},
    example=("Which ratio is equivalent to 3:5?", "6:10", "6:8"),
)
def scales_by_adding(task: WriteRatio) -> Iterator[Slip]:
    at = -1 if task.form == "n_to_one" else 0
    target = evaluate(task.write(task.values).parts[at])
    variant = {"equivalent": "equivalent", "simplest": ""}.get(task.form, "unit")
    for change in {target - task.values[at]} | (
        {Fraction(1)} if task.form == "equivalent" else set()
    ):
        if change and all(value.denominator == 1 for value in task.values):
            how = f"with {show(num(abs(change)))} {'added to' if change > 0 else 'taken from'} each"
            yield from _as_it_is(task, [value + change for value in task.values], how, variant)


@mistake(
    "Multiplies the other part when making one part of a ratio 1",
    "To make one part 1, divide every part by that number.",
    id="ratios.unit_ratio_multiplied",
    prior=0.35,
    example=("Write 4:10 in the form 1:n.", "1:40"),
)
def unit_ratio_multiplied(task: WriteRatio) -> Iterator[Slip]:
    if task.form in ("one_to_n", "n_to_one") and len(task.values) == 2:
        parts = [Fraction(1), task.values[0] * task.values[1]]
        how = "with one part divided and the other multiplied"
        yield from _as_it_is(task, parts if task.form == "one_to_n" else parts[::-1], how)


@mistake(
    "Writes a ratio of amounts that are in different units",
    "Change the amounts to the same unit before you write the ratio.",
    id="ratios.ignores_units",
    prior=0.75,
    variants={"small": 0.75, "large": 0.6},
    example=("Write 40 cm : 2 m as a ratio in its simplest form.", "20:1"),
)
def ignores_units(task: WriteRatio) -> Iterator[Slip]:
    given = [evaluate(amount.expr) for amount in task.amounts]
    if given != task.values and not task.joins:
        yield from _written(task, given, "Without the units")
        factors = {"small": Fraction(1, 10), "large": Fraction(10)}
        if max(v / g for v, g in zip(task.values, given, strict=True)) > 1000:
            factors |= {"hundred": Fraction(1, 100), "thousand": Fraction(1, 1000)}
        for variant, factor in factors.items():
            parts = [v if v == g else v * factor for v, g in zip(task.values, given, strict=True)]
            how = f"With a conversion that is {max(factor, 1 / factor)} times out"
            yield from _written(task, parts, how, variant)


@mistake(
    "Joins two ratios without matching the part that they share",
    "Scale both ratios so that the shared part is the same number in each, and then join them.",
    id="ratios.joins_unscaled",
    prior=0.8,
    variants={"added": 0.6},
    example=("a:b = 1:2 and b:c = 3:5. Find a:b:c.", "3:6:10", "1:2:5"),
)
def joins_unscaled(task: WriteRatio) -> Iterator[Slip]:
    if task.joins:
        a, b, c, d = (evaluate(amount.expr) for amount in task.amounts)
        for middle in (b, c, b + c, b * c):
            parts = [a, middle, d] if task.joins == "all" else [a, d]
            yield Slip(ratio(parts), note="Leaves the outer parts as they are")
        gap = c - b
        for parts in ([a + gap, c, d], [a, b, d - gap]):
            kept = parts if task.joins == "all" else parts[::2]
            if min(kept) > 0:
                yield Slip(ratio(kept), note="Matches the shared part by adding", variant="added")


@mistake(
    "Reads a fraction's numbers as the parts of a ratio",
    "Write the fractions with a common denominator. Their numerators then give the ratio.",
    id="ratios.fraction_as_ratio",
    prior=0.72,
    variants={"bottoms": 0.9, "added": 0.5},
    example=("2/7 of a class are boys. What is the ratio of boys to girls?", "2:5", "2:7"),
)
def fraction_as_ratio(task: WriteRatio) -> Iterator[Slip]:
    pairs = [pair for amount in task.amounts for pair in over(amount.expr)]
    if len(pairs) == len(task.amounts):
        for variant, name, at in ("", "numerators", 0), ("bottoms", "denominators", 1):
            parts = tuple(num(pair[at]) for pair in pairs)
            if len(set(parts)) > 1:
                yield Slip(Ratio(parts), note=f"Uses the {name}", variant=variant)
    for top, bottom in pairs[:1] if sum(task.values) == 1 and len(task.values) == 2 else ():
        note = f"Copies the numbers of {top}/{bottom}"
        feedback = (
            "The denominator is the whole. Take the numerator from it to find the other part."
        )
        yield Slip(ratio((top, bottom)), note=note, variant="copied", feedback=feedback)
        yield Slip(
            ratio((top, top + bottom)), None, f"Adds {top} and {bottom}", "added", "", feedback
        )
