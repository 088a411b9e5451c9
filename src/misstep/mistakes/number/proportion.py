"""Direct and inverse proportion, rates and equivalent fractions."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Op, Relation, Var, evaluate, num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.ratio import Proportion

_PENS = "4 pens cost 60p. How much do 6 pens cost?"


def _instead(other: Proportion, note: str, variant: str = "") -> Iterator[Slip]:
    if done := other.solution:
        answer = done.answer if other.asks in ("equation", "form") else None
        yield Slip(answer, done.calculation, note, variant)


def _is_scaled(task: Proportion) -> bool:
    return task.asks == "value" and task.power == 1


@mistake(
    "Adds or subtracts instead of scaling",
    "Amounts in proportion change by multiplying or dividing, not by adding the same to each.",
    id="proportion.adds_the_difference",
    prior=0.5,
    variants={"fractions": 1.6, "pence": 0.3, "rate": 0.4, "direct": 0.9, "doubled": 0.6},
    example=(_PENS, "62p"),
)
def adds_the_difference(task: Proportion) -> Iterator[Slip]:
    gap = (task.x - task.at) if task.inverse else (task.at - task.x)
    for variant, size in {task.setting: abs(gap), "pence": abs(gap) / 100}.items():
        calculation = Op("+" if gap > 0 else "-", (num(task.y), num(size)))
        if task.setting == "rate":
            calculation = Op(
                "+" if task.y > task.x else "-", (num(task.at), num(abs(task.y - task.x)))
            )
        is_possible = variant != "pence" or (task.unit in ("£", "$") and task.setting == "story")
        if _is_scaled(task) and is_possible and evaluate(calculation) > 0:
            yield Slip(calculation=calculation, variant=variant)
    if _is_scaled(task) and task.inverse and task.y > gap:
        yield Slip(None, num(task.y) + (num(task.at) - task.x), variant="direct")
    elif _is_scaled(task) and task.setting == "story" and task.at > 2 * task.x:
        times, rest = divmod(task.at, task.x)
        yield Slip(None, num(task.y) * times + rest, variant="doubled")


@mistake(
    "Mixes up direct and inverse proportion",
    "Ask whether the second amount should go up or down when the first goes up.",
    id="proportion.scales_the_wrong_way",
    prior=0.28,
    variants={"direct": 2.8, "algebra": 1.8, "rate": 2.7},
    example=("3 taps fill a tank in 12 hours. How long do 6 taps take?", "6 hours", "24 hours"),
)
def scales_the_wrong_way(task: Proportion) -> Iterator[Slip]:
    if task.setting == "rate":
        wrong = "Uses a rate the wrong way round"
        feedback = "Check which way you are converting, and whether the number should grow."
        for slip in _instead(replace(task, x=task.y, y=task.x), "", "rate"):
            yield replace(slip, misconception=wrong, feedback=feedback)
    elif task.setting == "fractions":
        wrong = "Divides where it should multiply, or the reverse, to make an equivalent fraction"
        feedback = "Do exactly the same to the top and to the bottom."
        if (value := task.y * task.x / task.at).denominator == 1:
            yield Slip(value, num(task.y) * task.x / task.at, "", "", wrong, feedback)
    else:
        other = replace(task, inverse=not task.inverse)
        note = f"Uses {'inverse' if other.inverse else 'direct'} proportion"
        yield from _instead(other, note, "direct" if task.inverse else task.setting)


@mistake(
    "Finds the amount for one, or the scale factor, and stops",
    "That is a good first step. Now use it to find the amount that the question asks for.",
    id="proportion.stops_at_one",
    prior=0.52,
    variants={"factor": 0.45, "fractions": 1.1, "rate": 0.3},
    example=(_PENS, "15p"),
)
def stops_at_one(task: Proportion) -> Iterator[Slip]:
    if task.asks != "value":
        return
    if task.x != 1 and task.setting != "fractions":
        yield Slip(calculation=task.constant, variant=task.setting)
    factor = num(max(task.at, task.x)) / min(task.at, task.x)
    if _is_scaled(task) and task.at != 1 == evaluate(factor).denominator and task.setting != "rate":
        yield Slip(
            calculation=factor, variant=task.setting if task.setting == "fractions" else "factor"
        )


@mistake(
    "Multiplies without first finding the amount for one",
    "Divide first, to find the amount for one or the scale factor. Then multiply.",
    id="proportion.skips_the_unit",
    prior=0.48,
    variants={"old": 0.45, "one": 1.3, "fractions": 0.4},
    example=(_PENS, "£3.60"),
)
def skips_the_unit(task: Proportion) -> Iterator[Slip]:
    if task.asks == "value" and task.x != 1 != task.y and not task.inverse:
        if task.at != 1:
            variant = "fractions" * (task.setting == "fractions")
            yield Slip(calculation=task.y * task.raised(num(task.at)), variant=variant)
        yield Slip(calculation=num(task.y) * task.x, variant="one" if task.at == 1 else "old")


@mistake(
    "Doubles or halves, whatever the scale factor",
    "Work out the scale factor from the two amounts that you know, and use exactly that.",
    id="proportion.doubles",
    prior=0.28,
    example=(_PENS, "£1.20"),
)
def doubles(task: Proportion) -> Iterator[Slip]:
    if _is_scaled(task) and task.setting in ("story", "fractions"):
        is_growing = (task.at > task.x) != task.inverse
        yield Slip(calculation=Op("*" if is_growing else "÷", (num(task.y), num(2))))


@mistake(
    "Leaves a number unchanged when it should be scaled",
    "When one amount is multiplied or divided, the amount that goes with it must be too.",
    id="proportion.does_not_scale",
    prior=0.4,
    variants={"rate": 0.6},
    example=("Complete: 3/5 = □/20", "3"),
)
def does_not_scale(task: Proportion) -> Iterator[Slip]:
    if task.setting in ("fractions", "rate") and task.asks == "value":
        kept = task.y if task.setting == "fractions" else task.at
        yield Slip(kept, note=f"Keeps {show(num(kept))} as it is", variant=task.setting)


@mistake(
    "Ignores the power in a proportion",
    "Use the power or root every time: to find the constant, and again to find the answer.",
    id="proportion.ignores_the_power",
    prior=0.68,
    variants={"first": 0.65, "second": 0.6},
    example=("y is proportional to x^2. When x = 3, y = 18. Find y when x = 5.", "30"),
)
def ignores_the_power(task: Proportion) -> Iterator[Slip]:
    if task.power != 1:
        plain = replace(task, power=Fraction(1))
        yield from _instead(plain, "Leaves out the power")
        if task.asks == "value":
            at = num(task.at)
            ways = {"first": (plain.constant, task.raised(at)), "second": (task.constant, at)}
            for variant, pair in ways.items():
                yield Slip(calculation=Op("÷" if task.inverse else "*", pair), variant=variant)


@mistake(
    "Adds or subtracts the constant of proportion",
    "The constant multiplies: y = kx for direct proportion, and y = k/x for inverse.",
    id="variation.wrong_form",
    prior=0.45,
    example=("y is inversely proportional to x. Write the equation.", "y = k/x", "y = k - x"),
)
def wrong_form(task: Proportion) -> Iterator[Slip]:
    if task.asks in ("form", "equation"):
        given = evaluate(task.raised(num(task.x))) * (1 if task.inverse else -1)
        k = Var("k") if task.asks == "form" else num(task.y + given)
        x = task.raised(Var(task.letters[0]))
        answer = Relation((Var(task.letters[1]), k - x if task.inverse else x + k))
        yield Slip(answer, note=f"Writes {'-' if task.inverse else '+'} with the constant")


@mistake(
    "Finds the constant of proportion wrongly",
    "Put both values into the equation, and solve it to find the constant.",
    id="variation.wrong_constant",
    prior=0.42,
    variants={"difference": 0.6, "one": 0.6, "inverted": 0.8},
    example=(
        "y is proportional to x, and y = 20 when x = 4. Find the equation.",
        "y = 5x",
        "y = 80x",
    ),
)
def wrong_constant(task: Proportion) -> Iterator[Slip]:
    if task.setting != "algebra" or task.asks == "form":
        return
    x, y = task.raised(num(task.x)), num(task.y)
    ways = {"": y / x if task.inverse else y * x, "inverted": x / y, "one": num(1)}
    ways["difference"] = y + x if task.inverse else y - x
    for variant, constant in ways.items():
        note, at = f"Takes the constant to be {show(constant)}", task.raised(num(task.at))
        if task.asks == "equation" and evaluate(constant):
            yield Slip(task.equation(evaluate(constant)), note=note, variant=variant)
        elif task.asks == "value":
            yield Slip(None, constant / at if task.inverse else constant * at, note, variant)
        elif variant != "one":
            yield Slip(calculation=constant, variant=variant)
