"""Percentages of amounts, changes by a percentage, and interest."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Expr, Op, evaluate, num, percent, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.percentage import Percentage

_CHANGES = ("new", "change", "original", "multiplier", "left", "overall")
_SAVINGS = "£500 earns 10% compound interest a year. Find its value after 2 years."


def _slip(task: Percentage, calculation: Expr, note: str = "", variant: str = "") -> Slip:
    answer = percent(evaluate(calculation) * 100) if task.asks in ("left", "overall") else None
    return Slip(answer, calculation, note, variant)


def _instead(task: Percentage, other: Percentage, note: str, variant: str = "") -> Iterator[Slip]:
    if other.solution and other.solution.calculation:
        yield _slip(task, other.solution.calculation, note, variant)


def _size(task: Percentage) -> Fraction:
    return abs(task.rates[0])


def _finds_a_part(task: Percentage) -> bool:
    return task.is_single and task.asks in ("of", "change")


def _moved(task: Percentage, by: Expr, backwards: bool = False) -> Expr:
    return Op("+" if (task.rate > 0) != backwards else "-", (num(task.amount), by))


@mistake(
    "Finds the change, but not the new amount",
    "You found how much it changes by. Now add that on, or take it off.",
    id="percentages.gives_only_the_change",
    prior=0.75,
    variants={"repeated": 0.6},
    example=("Increase 60 by 15%.", "9"),
)
def gives_only_the_change(task: Percentage) -> Iterator[Slip]:
    if task.asks == "new":
        other = replace(task, asks="of" if task.is_single else "change")
        yield from _instead(task, other, "", "repeated" * (not task.is_single))
    elif task.asks == "left":
        yield from _instead(task, replace(task, asks="overall"), "", "repeated")


@mistake(
    "Finds the percentage that is given, and not the rest",
    "The question asks about the rest. Take the percentage from 100% first.",
    id="percentages.misses_the_rest",
    prior=0.8,
    variants={"percentage": 0.5},
    example=("40% of the 30 pupils in a class walk to school. How many do not?", "18", "12"),
)
def misses_the_rest(task: Percentage) -> Iterator[Slip]:
    if task.asks == "rest":
        yield Slip(calculation=task.of(_size(task)))
        wrong, feedback = "Stops at a percentage", "Now find that percentage of the amount."
        yield Slip(None, num(100) - _size(task), "", "percentage", wrong, feedback)


@mistake(
    "Changes the amount in the wrong direction",
    "Decide first whether the answer should be more or less than the amount you start with.",
    id="percentages.wrong_direction",
    prior=0.48,
    variants={"repeated": 0.4, "original": 0.5},
    example=("A $40 shirt is reduced by 20%. What is the sale price?", "$48"),
)
def wrong_direction(task: Percentage) -> Iterator[Slip]:
    if task.asks in ("new", "original", "multiplier"):
        other = replace(task, rates=tuple(-rate for rate in task.rates))
        variant = "original" * (task.asks == "original") if task.is_single else "repeated"
        yield from _instead(task, other, "", variant)


@mistake(
    "Treats a percentage as a plain number",
    "A percentage is a share of the amount. Work out what that share is first.",
    id="percentages.percent_as_number",
    prior=0.6,
    variants={"itself": 0.65, "subtracted": 0.65, "decimal": 0.3},
    example=("Increase 60 by 15%.", "75"),
)
def percent_as_number(task: Percentage) -> Iterator[Slip]:
    size = num(_size(task))
    if _finds_a_part(task):
        yield Slip(_size(task), note=f"Takes {show(size)}% to be {show(size)}", variant="itself")
        if task.amount != _size(task):
            gap = num(max(task.amount, _size(task))) - min(task.amount, _size(task))
            yield Slip(calculation=gap, variant="subtracted")
    elif task.asks == "rest" and task.amount > _size(task):
        yield Slip(calculation=task.amount - size)
    elif task.is_single and task.asks in ("new", "original"):
        backwards = task.asks == "original"
        if evaluate(moved := _moved(task, size, backwards)) > 0:
            yield Slip(calculation=moved)
        yield Slip(None, _moved(task, num(abs(task.rate)), backwards), variant="decimal")


@mistake(
    "Divides by the percentage",
    "Dividing by 10 finds 10%, but that works for no other percentage. Find 1% or 10%, and scale.",
    id="percentages.divides_by_percentage",
    prior=0.5,
    variants={"new": 0.7, "inexact": 0.4},
    example=("What is 20% of 80?", "4"),
)
def divides_by_percentage(task: Percentage) -> Iterator[Slip]:
    part = num(task.amount) / _size(task)
    if _finds_a_part(task) and _size(task) != 1:
        yield Slip(calculation=part, variant="inexact" * bool(100 % evaluate(part).denominator))
    elif task.is_single and task.asks == "new" and not 100 % evaluate(part).denominator:
        yield Slip(calculation=_moved(task, part), variant="new")


@mistake(
    "Turns a percentage into the wrong decimal",
    "Divide a percentage by 100 to make a decimal: 5% is 0.05, and 50% is 0.5.",
    id="percentages.misplaces_the_point",
    prior=0.42,
    variants={"small": 1.5, "whole": 0.3, "hundredth": 0.45},
    example=("What is 6% of 50?", "30"),
)
def misplaces_the_point(task: Percentage) -> Iterator[Slip]:
    is_small = _size(task) < 10
    scales = {"small" if is_small else "": Fraction(10), "hundredth": Fraction(1, 10)}
    if task.asks in ("of", "whole"):
        for variant, scale in (scales | {"whole": Fraction(100)}).items():
            wrong = num(abs(task.rate) * scale)
            calculation = task.amount * wrong if task.asks == "of" else task.amount / wrong
            yield Slip(
                None, calculation, f"Takes {show(percent(_size(task)))} as {show(wrong)}", variant
            )
    elif len(task.rates) == 1 and task.times <= 5:
        variant, scale = ("small", Fraction(10)) if is_small else ("hundredth", Fraction(1, 10))
        note = f"Takes {show(percent(_size(task)))} as {show(num(abs(task.rate) * scale))}"
        yield from _instead(task, replace(task, rates=(task.rates[0] * scale,)), note, variant)


@mistake(
    "Stops at a stepping-stone percentage",
    "That is a good first step. Now build it up to the percentage that the question asks for.",
    id="percentages.stops_at_ten_percent",
    prior=0.3,
    variants={"one": 0.4, "extra": 1.8},
    example=("What is 30% of 70?", "7"),
)
def stops_at_ten_percent(task: Percentage) -> Iterator[Slip]:
    if _finds_a_part(task):
        stones = {"": Fraction(10), "one": Fraction(1)}
        stones |= {"extra": _size(task) - 100} if _size(task) > 100 else {}
        for variant, stone in stones.items():
            yield Slip(calculation=task.of(stone), variant=variant)


@mistake(
    "Takes the percentage of the wrong amount",
    "The percentage is of the original amount, which is not given. Work back to 1%, then 100%.",
    id="percentages.wrong_whole",
    prior=0.78,
    variants={"again": 0.65, "part": 0.35, "as-part": 0.3, "added": 0.4, "rest": 0.3},
    example=("After a 20% rise a fare is £60. What was it before?", "£48"),
)
def wrong_whole(task: Percentage) -> Iterator[Slip]:
    amount, part = num(task.amount), task.of(_size(task))
    if task.asks == "original" and task.is_single:
        yield Slip(calculation=amount * (1 - task.rate))
        yield Slip(calculation=amount * task.multiplier, variant="again")
        yield Slip(calculation=part, variant="part")
        yield Slip(calculation=amount / abs(task.rate), variant="as-part")
    elif task.asks == "original":
        undone = task.repeated([1 - rate / 100 for rate in task.rates])
        yield Slip(calculation=amount * undone)
        yield Slip(calculation=amount * task.multiplier, variant="again")
    elif task.asks == "whole":
        yield Slip(calculation=part)
        if _size(task) < 100:
            rest = task.of(100 - _size(task))
            yield Slip(calculation=amount + rest, variant="added")
            yield Slip(calculation=amount / (1 - abs(task.rate)), variant="rest")


@mistake(
    "Divides by the multiplier instead of multiplying",
    "Multiply to find a percentage of an amount. Dividing works back to the original.",
    id="percentages.works_backwards",
    prior=0.12,
    example=("What is 40% of 80?", "200"),
)
def works_backwards(task: Percentage) -> Iterator[Slip]:
    if task.asks in ("of", "new"):
        yield from _instead(
            task, replace(task, asks="whole" if task.asks == "of" else "original"), ""
        )


@mistake(
    "Uses the wrong multiplier for a change",
    "Start from 100%, add or take away the change, and write the result as a decimal.",
    id="multipliers.wrong_multiplier",
    prior=0.68,
    variants={"whole": 0.45, "negative": 0.4, "repeated": 0.2},
    example=("What is the multiplier for a 7% decrease?", "0.07"),
)
def wrong_multiplier(task: Percentage) -> Iterator[Slip]:
    if task.asks == "multiplier" and task.is_single:
        yield Slip(abs(task.rate), percent(_size(task)), "Uses only the change")
        yield Slip(100 + task.rates[0], None, "Leaves the multiplier as a percentage", "whole")
        if task.rate < 0:
            yield Slip(task.rate, None, "Writes a decrease as a negative multiplier", "negative")
    elif task.asks in ("multiplier", "left", "overall") and task.times == 1:
        rates = task.repeated([abs(rate) / 100 for rate in task.rates])
        yield _slip(task, rates, "Multiplies the changes alone", "repeated")


@mistake(
    "Mixes up simple and compound change",
    "A compound change is worked out on the latest amount; a simple one always on the original.",
    id="interest.simple_for_compound",
    prior=0.78,
    variants={"compound": 0.55},
    example=(_SAVINGS, "£600"),
)
def simple_for_compound(task: Percentage) -> Iterator[Slip]:
    if task.asks in _CHANGES and not task.is_single:
        other = replace(task, simple=not task.simple)
        note = "Compounds the changes" if task.simple else "Adds the percentages together"
        yield from _instead(task, other, note, "compound" * task.simple)


@mistake(
    "Gives the final amount as if it were a percentage",
    "Compare the final amount with the original, to find what percentage of it that is.",
    id="interest.amount_for_percentage",
    prior=0.45,
    example=("£300 rises by 10% and then by 20%. What percentage is there now?", "132%", "396%"),
)
def amount_for_percentage(task: Percentage) -> Iterator[Slip]:
    if task.asks == "left" and task.amount != 1:
        final = task.amount * task.multiplier
        note = f"{show(final)} = {show(num(evaluate(final)))}, with % written after it"
        yield Slip(percent(evaluate(final)), note=note)


@mistake(
    "Applies the change the wrong number of times",
    "The change happens once in every period. Count the periods, and apply it that many times.",
    id="interest.miscounts_changes",
    prior=0.55,
    variants={"fewer": 0.45, "more": 0.3, "last": 0.5},
    example=(_SAVINGS, "£550"),
)
def miscounts_changes(task: Percentage) -> Iterator[Slip]:
    if task.asks in _CHANGES and task.times != 1:
        counts = {"": Fraction(1), "fewer": task.times - 1, "more": task.times + 1}
        for variant, times in counts.items():
            note = f"Counts {times} period{'s' * (times != 1)}"
            yield from _instead(task, replace(task, times=times), note, variant)
    elif task.asks in _CHANGES and len(task.rates) > 1:
        yield from _instead(
            task, replace(task, rates=task.rates[:1]), "Makes only one change", "last"
        )


@mistake(
    "Gives what is there after a percentage change, when the change itself is wanted",
    "The question asks how much it changes by, not what is there afterwards.",
    id="percentages.changes_the_amount",
    prior=0.55,
    example=("What percentage decrease has the multiplier 0.64?", "36%", "64%"),
)
def changes_the_amount(task: Percentage) -> Iterator[Slip]:
    if task.asks in ("change", "overall"):
        other = replace(task, asks="new" if task.asks == "change" else "left")
        yield from _instead(task, other, "")
