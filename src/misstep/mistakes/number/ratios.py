"""Writing a ratio, and sharing in one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from misstep.maths import Ratio, evaluate, fraction, lowest_terms, num, round_to, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.notation import over
from misstep.tasks.ratio import Share, WriteRatio, ratio, simplest

_BOX = "A box has 4 pens and 7 pencils. What is the ratio of pens to pencils?"
_KNOWN = "Al and Bo share cash in the ratio 2:3. Al gets £30. What does Bo get?"
_PAINT = "Red and blue paint are mixed in the ratio 2:7. What fraction of the paint is red?"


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
    variants={"simplified": 0.7},
    example=(_BOX, "7:4"),
)
def reverses(task: WriteRatio) -> Iterator[Slip]:
    yield from _written(task, task.values[::-1], "In reverse")


@mistake(
    "Mixes up a part and the whole in a ratio",
    "Check what each side of the ratio stands for: one of the parts, or all of them together.",
    id="ratios.part_for_whole",
    prior=0.55,
    variants={"second": 0.6, "part": 1.4, "removed": 0.3, "other": 0.7, "simplifying": 0.3},
    example=(_BOX, "4:11"),
)
def part_for_whole(task: WriteRatio) -> Iterator[Slip]:
    if len(task.values) == 2 and task.form in ("any", "simplest"):
        (a, b), whole = task.values, sum(task.values, Fraction(0))
        variant = "simplifying" * (task.form == "simplest" and not task.others)
        if sum(task.others) + a == b:
            yield from _written(task, (a, b - a), "One part to the other", "part")
            yield from _written(task, (b - a, b), "The other part to the total", "second")
            return
        whole += sum(task.others)
        yield from _written(task, (a, whole), "The first to the total", variant)
        yield from _written(task, (b, whole), "The second to the total", variant or "second")
        yield from _written(task, (a, b - a), "The first to the difference", "removed")
        for other in task.others:
            yield from _written(task, (a, other), "With another amount", "other")


@mistake(
    "Does not simplify a ratio fully",
    "Keep dividing every part by a common factor, until the parts share none.",
    id="ratios.not_fully_simplified",
    prior=0.62,
    variants={"other": 0.7},
    example=("Simplify the ratio 12:30 fully.", "6:15"),
)
def not_fully_simplified(task: WriteRatio) -> Iterator[Slip]:
    common = task.values[0] / simplest(task.values)[0]
    if task.form == "simplest" and common.denominator == 1:
        divisors = [n for n in range(2, min(int(common), 13)) if common % n == 0]
        for index, by in enumerate(divisors[:2]):
            parts = [value / by for value in task.values]
            yield from _as_it_is(task, parts, f"divided by {by}", "other" * index)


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
    "Scales the parts of a ratio by different numbers",
    "Whatever you multiply or divide one part by, do exactly the same to the others.",
    id="ratios.scales_unevenly",
    prior=0.3,
    variants={"last": 0.7},
    example=("Simplify the ratio 12:30 fully.", "2:30"),
)
def scales_unevenly(task: WriteRatio) -> Iterator[Slip]:
    right = [evaluate(part) for part in task.write(task.values).parts]
    if right != task.values and all(value.denominator == 1 for value in task.values):
        yield from _as_it_is(task, [right[0], *task.values[1:]], "with only the first part scaled")
        last = [*task.values[:-1], right[-1]]
        yield from _as_it_is(task, last, "with only the last part scaled", "last")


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
    variants={"small": 0.6, "large": 0.5},
    example=("Write 40 cm : 2 m as a ratio in its simplest form.", "20:1"),
)
def ignores_units(task: WriteRatio) -> Iterator[Slip]:
    given = [evaluate(amount.expr) for amount in task.amounts]
    if given != task.values:
        yield from _written(task, given, "Without the units")
        for variant, factor in ("small", Fraction(1, 10)), ("large", Fraction(10)):
            parts = [v if v == g else v * factor for v, g in zip(task.values, given, strict=True)]
            yield from _written(task, parts, "With a conversion that is ten times out", variant)


@mistake(
    "Reads a fraction's numbers as the parts of a ratio",
    "Write the fractions with a common denominator. Their numerators then give the ratio.",
    id="ratios.fraction_as_ratio",
    prior=0.72,
    variants={"bottoms": 0.9},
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


def _singles(task: Share) -> list[tuple[int, ...]]:
    count = len(task.ratio)
    return [tuple(int(at == index) for at in range(count)) for index in range(count)]


def _name(task: Share, weights: tuple[int, ...]) -> str:
    kind = "difference" if -1 in weights else "share" if sum(weights) == 1 else "total"
    return f"the {kind} of {show(num(count := task.count(weights)))} part{'s' * (count != 1)}"


def _parts(top: Fraction, bottom: Fraction) -> str:
    return f"Compares {show(num(top))} with {show(num(bottom))} of the parts"


def _scaled(task: Share, known: Fraction, note: str, variant: str = "") -> Iterator[Slip]:
    """What is wanted, if the amount is taken to make `known` parts."""
    if task.amount is None or not known or _is_scale(task):
        return
    is_awkward = 100 % (task.amount / known).denominator
    variant = "awkward" if is_awkward else variant
    if task.wanted:
        yield Slip(None, task.scaled(known, task.count(task.wanted)), note, variant)
    elif not is_awkward:
        yield Slip(task.shares([task.amount / known * p for p in task.ratio]), None, note, variant)


@mistake(
    "Mixes up a fraction of the whole and a fraction of the other part",
    "Decide what the fraction is of. For the whole, add the parts to get the denominator.",
    id="ratio_shares.wrong_denominator",
    prior=0.75,
    variants={"inverted": 0.4, "unit": 0.3},
    example=(_PAINT, "2/7"),
)
def wrong_denominator(task: Share) -> Iterator[Slip]:
    if task.amount is None:
        top, whole = task.count(task.wanted), sum(task.ratio, Fraction(0))
        bottom = whole - top if task.count(task.known) == whole else whole
        for variant, (a, b) in {"": (top, bottom), "inverted": (bottom, top)}.items():
            yield Slip(lowest_terms(Fraction(a) / b), fraction(a, b), _parts(a, b), variant)


@mistake(
    "Uses the wrong part of a ratio",
    "Match each number in the ratio to its name, in order.",
    id="ratio_shares.other_fraction",
    prior=0.6,
    example=(_PAINT, "7/9"),
)
def other_fraction(task: Share) -> Iterator[Slip]:
    known = task.count(task.known)
    for part in task.ratio if task.amount is None else ():
        top, bottom = (part, known) if part != known else (part, task.count(task.wanted))
        yield Slip(lowest_terms(top / bottom), fraction(top, bottom), _parts(top, bottom))


@mistake(
    "Misreads what the given amount stands for in a ratio",
    "Decide whether the amount is the total, one share or a difference. Then find one part.",
    id="ratio_shares.wrong_known",
    prior=0.55,
    variants={"total": 1.1, "for-total": 0.6, "swapped": 0.8, "awkward": 0.2},
    example=(_KNOWN, "£18"),
)
def wrong_known(task: Share) -> Iterator[Slip]:
    whole = (1,) * len(task.ratio)
    for weights in (whole, *_singles(task)):
        variant = "total" if weights == whole else "for-total" * (task.known == whole)
        if weights != task.wanted:
            note = f"Takes the amount to be {_name(task, weights)}"
            yield from _scaled(task, task.count(weights), note, variant)
    if task.wanted and task.known != task.wanted in _singles(task) and task.known in _singles(task):
        swapped = task.scaled(task.count(task.wanted), task.count(task.known))
        if task.amount is not None:
            yield Slip(None, swapped, "Takes the ratio the other way round", "swapped")


@mistake(
    "Finds a different amount from the one asked for in a ratio",
    "You found one part correctly. Check how many parts the question asks for.",
    id="ratio_shares.wrong_wanted",
    prior=0.56,
    variants={"total": 0.6, "difference": 0.35, "one": 0.85},
    example=("Share £40 in the ratio 3:5. How much is the larger share?", "£15"),
)
def wrong_wanted(task: Share) -> Iterator[Slip]:
    if task.amount is None or not task.wanted or _is_scale(task):
        return
    known, count = task.count(task.known), len(task.ratio)
    others = dict.fromkeys(_singles(task), "") | {(1,) * count: "total"}
    for weights, variant in (others | ({(1, -1): "difference"} if count == 2 else {})).items():
        if weights != task.known and task.count(weights):
            note = f"Finds {_name(task, weights)}"
            yield Slip(None, task.scaled(known, task.count(weights)), note, variant)
    if known != 1:
        yield Slip(None, task.scaled(known, Fraction(1)), "Finds one part, and stops", "one")


@mistake(
    "Gives the shares of a ratio in the wrong order",
    "The first number in the ratio goes with the first share.",
    id="ratio_shares.reverses",
    prior=0.4,
    example=("Share £60 in the ratio 2:3.", "£24:£36", "£36:£24"),
)
def reverses_shares(task: Share) -> Iterator[Slip]:
    if not task.wanted:
        yield Slip(
            rest=replace(task, ratio=task.ratio[::-1], known=task.known[::-1]),
            note="Reverses the ratio",
        )


@mistake(
    "Miscounts the parts in a ratio",
    "Add all of the numbers in the ratio to find how many equal parts there are.",
    id="ratio_shares.miscounts_parts",
    prior=0.35,
    variants={"awkward": 0.2},
    example=("Share £60 in the ratio 2:3.", "£20 and £30"),
)
def miscounts_parts(task: Share) -> Iterator[Slip]:
    if set(task.known) == {1}:
        times, known = prod(task.ratio, start=Fraction(1)), sum(task.ratio, Fraction(0))
        for count in dict.fromkeys([times, known + 1, known - 1]):
            yield from _scaled(task, count, f"Counts {show(num(count))} parts")


@mistake(
    "Converts the units wrongly when using a scale",
    "Use the scale first, and then convert: 100 cm make a metre, and 1000 m a kilometre.",
    id="proportion.misconverts_scale",
    prior=0.7,
    variants={"100": 0.8},
    example=("A map's scale is 1:20000. How far is 3 cm on the map?", "600 m", "6000 m"),
)
def misconverts_scale(task: Share) -> Iterator[Slip]:
    if _is_scale(task) and task.solution and (right := task.solution.calculation):
        for factor in (10, 100):
            note = f"Is out by a factor of {factor}"
            yield Slip(None, right * factor, note, str(factor))
            yield Slip(None, right / factor, note, str(factor))


def _is_scale(task: Share) -> bool:
    return bool(task.unit) and min(task.ratio) == 1 and max(task.ratio) >= 100


@mistake(
    "Divides the amount by a number in the ratio",
    "Add the numbers in the ratio to count the parts. Divide by that to find one part.",
    id="ratio_shares.divides_by_the_ratio",
    prior=0.45,
    variants={"all": 1.5, "equally": 0.7},
    example=("Share £60 in the ratio 2:3.", "£30 and £20"),
)
def divides_by_the_ratio(task: Share) -> Iterator[Slip]:
    if task.amount is None or set(task.known) != {1}:
        return
    if task.wanted:
        yield Slip(calculation=num(task.amount) / task.count(task.wanted))
        return
    shares = [round_to(task.amount / part, Fraction(1, 100)) for part in task.ratio]
    note = " and ".join(show(num(task.amount) / part) for part in task.ratio)
    yield Slip(task.shares(shares), note=note, variant="all")
    equal = [task.amount / len(task.ratio)] * len(task.ratio)
    wrong, feedback = "Shares equally, ignoring the ratio", "The ratio makes the shares unequal."
    yield Slip(task.shares(equal), None, "Shares equally", "equally", wrong, feedback)


@mistake(
    "Takes the given amount to be one part",
    "Divide the amount by the number of parts that it makes, before you multiply.",
    id="ratio_shares.amount_as_one_part",
    prior=0.3,
    example=(_KNOWN, "£90"),
)
def amount_as_one_part(task: Share) -> Iterator[Slip]:
    yield from _scaled(task, Fraction(1), "Does not divide")


@mistake(
    "Uses the difference between the parts of a ratio instead of scaling",
    "A ratio compares by multiplying. Find what one part is worth, and multiply.",
    id="ratio_shares.shares_by_adding",
    prior=0.4,
    example=(_KNOWN, "£31"),
)
def shares_by_adding(task: Share) -> Iterator[Slip]:
    if task.amount is not None and task.wanted and task.known in _singles(task):
        if _is_scale(task):
            return
        gap = task.count(task.wanted) - task.count(task.known)
        yield Slip(calculation=num(task.amount) + gap if gap > 0 else num(task.amount) - abs(gap))
