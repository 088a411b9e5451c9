"""Wholes and parts in sums of mixed numbers, and the form in which an answer is left."""

import math
from collections.abc import Iterator

from misstep.maths import Expr, Num, fraction, lowest_terms, num, show
from misstep.mistakes import mistake
from misstep.mistakes.arithmetic.fractions import both_fractions, parts_of
from misstep.tasks import Calculation, Slip
from misstep.tasks.calculation import Sum

mistake(
    "fractions.whole_joins_numerator",
    "k + m/n -> (k + m)/n | (k + m)/(1 + n) | (k + m)/(k + n);"
    "m/n ± k -> (m ± k)/n | (m ± k)/(n ± 1) | (m ± k)/(n ± k);"
    "k - m/n -> (k - m)/n | (k - m)/(n - 1);"
    "mixed(p, m, n) ± k -> p + (m ± k)/n; mixed(p, m, n) ± k/n -> (p + m ± k)/n",
    on=Sum,
    misconception="Combines a whole number with the numerator of a fraction",
    feedback="A whole number counts wholes, not parts. Write it with the same denominator first.",
    prior=0.55,
    variants={"2": 0.7, "3": 0.3},
    example=("Work out 3 + 2/7", "5/7"),
)
mistake(
    "fractions.keeps_the_fraction",
    "k - mixed(p, m, n) -> (k - p) + m/n; k - m/n -> (k - 1) + m/n",
    on=Sum,
    misconception="Brings the fraction down in place of subtracting it",
    feedback="Break one whole into parts, and take the fraction away from those.",
    prior=0.7,
    example=("Work out 6 - 2 1/5", "3 4/5", "4 1/5"),
)


def _needs_exchange(step: Sum) -> tuple[int, int, int, int] | None:
    """The gap between the wholes, both numerators and the common denominator, if a is less."""
    x, y = parts_of(step.left), parts_of(step.right)
    if step.op == "-" and x and y and x.whole > y.whole and y.bottom > 1:
        common = math.lcm(x.bottom, y.bottom)
        a, b = x.top * common // x.bottom, y.top * common // y.bottom
        return (x.whole - y.whole, a, b, common) if a < b else None
    return None


@mistake(
    "Takes the smaller fraction part from the larger, whichever comes first",
    "The first fraction is too small to subtract from. Break up one whole first.",
    prior=0.75,
    id="fractions.smaller_part_from_larger",
    example=("Work out 5 1/4 - 2 3/4", "2 1/2", "3 2/4"),
)
def smaller_part_from_larger(step: Sum) -> Iterator[Expr]:
    if (found := _needs_exchange(step)) and found[1]:
        wholes, a, b, common = found
        yield wholes + fraction(num(b) - a, common)


@mistake(
    "Breaks up a whole but does not reduce the whole number",
    "When you turn one whole into parts, there is one whole fewer.",
    prior=0.6,
    id="fractions.keeps_the_broken_whole",
    example=("Work out 5 1/5 - 2 3/5", "2 3/5", "3 3/5"),
)
def keeps_the_broken_whole(step: Sum) -> Iterator[Expr]:
    if found := _needs_exchange(step):
        wholes, a, b, common = found
        yield wholes + fraction(num(a + common) - b, common)


@mistake(
    "Loses the extra whole when the fraction parts add to more than one",
    "The fractions make more than a whole. Add that whole to the others.",
    prior=0.6,
    id="fractions.loses_carried_whole",
    example=("Work out 2 3/5 + 1 4/5", "4 2/5", "3 2/5"),
)
def loses_carried_whole(step: Sum) -> Iterator[Slip]:
    is_mixed = step.op == "+" and any(parts.whole for parts in both_fractions(step) or ())
    if is_mixed and step.a % 1 + step.b % 1 >= 1:
        yield step.gives(step.result - 1, "without the whole that the fractions make")


@mistake(
    "Leaves an answer that is not in the form asked for",
    "The value is right, but there is a step to go. Check what form the question asks for.",
    prior=0.75,
    id="fraction_forms.unfinished_form",
    example=("Work out 1/8 + 3/8 in its simplest form.", "4/8"),
)
def unfinished_form(task: Calculation) -> Iterator[Slip]:
    if not task.value or len(task.operations) != 1 or task.form not in ("mixed", "simplest"):
        return
    if task.form == "mixed" and task.value > 1 and task.value % 1:
        yield Slip(lowest_terms(task.value), task.expr, "Left as an improper fraction")
    step = task.operations[0][1]
    x, y = map(parts_of, step.args)
    if task.form == "simplest" and x and y and step.op in ("+", "-", "*", "of", "÷"):
        bottoms = dict.fromkeys(("*", "of"), x.bottom * y.bottom)
        bottoms["÷"] = x.bottom * abs(y.improper)
        bottom = bottoms.get(step.op) or math.lcm(x.bottom, y.bottom)
        if bottom > task.value.denominator:
            yield Slip(fraction(task.value * bottom, bottom), task.expr, "Left uncancelled")


@mistake(
    "Converts wrongly between fractions, decimals and percentages before calculating",
    "Put every number in the same form first. A percentage is hundredths, and a fraction is its "
    "top divided by its bottom.",
    prior=0.55,
    variants={"bare": 0.6},
    id="fraction_forms.converts_wrongly",
    example=("Work out 0.3 + 1/4", "0.55", "0.7"),
)
def converts_wrongly(task: Calculation) -> Iterator[Slip]:
    if not task.drilled or "of" in task.sites or "." not in show(task.expr):
        return
    for place, node in (*task.sites.get("%", ()), *task.sites.get("/", ())):
        match node.args:
            case (Num(size),):
                wrong = {"": num(size / 10), "bare": num(size)}
            case (Num(top, 0), Num(bottom, 0)) if "^" not in task.sites:
                digits = f"0.{bottom}" if top == 1 else f"0.{top}{bottom}"
                wrong = {"": num(digits), "bare": num(f"{top}.{bottom}")}
            case _:
                continue
        for variant, number in wrong.items():
            note = f"Taking {show(node)} as {show(number)}"
            yield Slip(None, task.having(place, number), note, variant)
