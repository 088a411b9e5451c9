"""Sharing in a ratio, and using a map's scale."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import add

from misstep.maths import fraction, num, round_to, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.ratio import Share

_KNOWN = "Al and Bo share cash in the ratio 2:3. Al gets £30. What does Bo get?"
_PAINT = "Red and blue paint are mixed in the ratio 2:7. What fraction of the paint is red?"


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
    variants={"inverted": 0.4, "unit": 0.5},
    example=(_PAINT, "2/7"),
)
def wrong_denominator(task: Share) -> Iterator[Slip]:
    if task.amount is None:
        top, whole = task.count(task.wanted), sum(task.ratio, Fraction(0))
        bottom = whole - top if task.count(task.known) == whole else whole
        yield Slip(None, fraction(top, bottom), _parts(top, bottom))
        if bottom % top:
            yield Slip(None, fraction(bottom, top), _parts(bottom, top), "inverted")
        for part in task.ratio if len(task.ratio) > 2 else ():
            yield from [Slip(None, fraction(top, part), _parts(top, part), "unit")] * (part > top)


@mistake(
    "Uses the wrong part of a ratio",
    "Match each number in the ratio to its name, in order.",
    id="ratio_shares.other_fraction",
    prior=0.6,
    variants={"third": 0.6},
    example=(_PAINT, "7/9"),
)
def other_fraction(task: Share) -> Iterator[Slip]:
    known = task.count(task.known)
    if task.amount is None and known == 1:
        yield Slip(calculation=reduce(add, map(num, task.ratio)), variant="total")
    rest = sum(task.ratio, Fraction(0)) - task.count(task.wanted or task.known)
    for part in dict.fromkeys((rest, *task.ratio)) if task.amount is None else ():
        top, bottom = (part, known) if part != known else (part, task.count(task.wanted))
        yield Slip(None, fraction(top, bottom), _parts(top, bottom), "third" * (part != rest))


@mistake(
    "Misreads what the given amount stands for in a ratio",
    "Decide whether the amount is the total, one share or a difference. Then find one part.",
    id="ratio_shares.wrong_known",
    prior=0.55,
    variants={"total": 1.1, "for-total": 0.4, "swapped": 1.1, "own": 0.7, "awkward": 0.2},
    example=(_KNOWN, "£18"),
)
def wrong_known(task: Share) -> Iterator[Slip]:
    whole = (1,) * len(task.ratio)
    for weights in (whole, *_singles(task)):
        variant = "total" if weights == whole else "for-total" * (task.known == whole)
        if task.wanted and weights != task.wanted:
            note = f"Takes the amount to be {_name(task, weights)}"
            yield from _scaled(task, task.count(weights), note, variant)
    if task.wanted and task.known != task.wanted in _singles(task) and task.known in _singles(task):
        swapped = task.scaled(task.count(task.wanted), task.count(task.known))
        if task.amount is not None:
            yield Slip(None, swapped, "Takes the ratio the other way round", "swapped")
            own = task.scaled(task.count(whole), task.count(task.known))
            yield Slip(
                None, own, "Takes the amount to be the total, and finds its own share", "own"
            )


@mistake(
    "Finds a different amount from the one asked for in a ratio",
    "You found one part correctly. Check how many parts the question asks for.",
    id="ratio_shares.wrong_wanted",
    prior=0.6,
    variants={"difference": 0.3, "one": 0.95},
    example=("Share £40 in the ratio 3:5. How much is the larger share?", "£15"),
)
def wrong_wanted(task: Share) -> Iterator[Slip]:
    if task.amount is None or not task.wanted or _is_scale(task):
        return
    known, count = task.count(task.known), len(task.ratio)
    others = dict.fromkeys(_singles(task), "")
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
    prior=0.55,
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
    prior=0.22,
    example=(_KNOWN, "£90"),
)
def amount_as_one_part(task: Share) -> Iterator[Slip]:
    if task.wanted:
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
