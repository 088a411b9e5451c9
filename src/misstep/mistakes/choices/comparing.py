"""Misjudging which of two numbers is the larger: for a sign, or for the largest of the options."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from misstep.maths import MathsError, Quantity, Words, num, show
from misstep.mistakes.rules import Example, mistake
from misstep.tasks import Slip
from misstep.tasks.claims import Statement
from misstep.tasks.measuring import MEASURES
from misstep.tasks.select import Select


def _compares(
    name: str,
    by: str,
    misconception: str,
    feedback: str,
    example: Example,
    extreme: Example | None = None,
) -> None:
    """Numbers are compared `by` a measure other than their size."""
    if extreme:

        @mistake(misconception, feedback, id=f"extremes.{name}", prior=0.5, example=extreme)
        def rank(task: Select) -> Iterator[Slip]:
            if task.best in ("greatest", "least") and not task.by:
                for variant in ("", "again"):
                    yield Slip(rest=replace(task, by=by), variant=variant)

    @mistake(misconception, feedback, id=f"comparing.{name}", prior=0.8, example=example)
    def run(task: Statement) -> Iterator[Slip]:
        if task.asks == "sign" and (by == "bare") == (len(set(task.relation.units)) > 1):
            with suppress(MathsError):
                match [MEASURES[by][1](Quantity(side)) for side in task.relation.sides]:
                    case [Fraction() | int() as a, Fraction() | int() as b]:
                        sign = "<" if a < b else ">" if a > b else "="
                        yield Slip(Words(sign), note=f"Compares {show(num(a))} with {show(num(b))}")


_compares(
    "longer_is_larger",
    "figures",
    "Reads the figures after the point as a whole number",
    "Compare the tenths first, then the hundredths. More digits need not mean a larger number.",
    ("Which symbol goes in the box? 0.7 □ 0.65", ">", "<"),
    ("Which of these is the largest?", "0.6", "0.59"),
)
_compares(
    "ignores_sign",
    "absolute",
    "Compares negative numbers by their digits, ignoring the sign",
    "Mark the numbers on a number line. Further to the left means smaller.",
    ("Which symbol goes in the box? -9 □ -4", "<", ">"),
    ("Which of these is the largest?", "-3", "-4"),
)
_compares(
    "by_denominator",
    "denominator",
    "Believes that a larger denominator makes a larger fraction",
    "More parts means smaller parts. Write the fractions with the same denominator.",
    ("Which symbol goes in the box? 2/3 □ 4/7", ">", "<"),
    ("Which fraction is the largest?", "3/5", "3/6"),
)
_compares(
    "by_numerator",
    "numerator",
    "Compares fractions by their numerators alone",
    "The size of the parts matters too. Write the fractions with the same denominator.",
    ("Which symbol goes in the box? 2/3 □ 2/7", ">", "="),
)
_compares(
    "ignores_units",
    "bare",
    "Compares the numbers, ignoring their units",
    "Write both amounts in the same unit before you compare them.",
    ("Which symbol goes in the box? 2 m □ 150 cm", ">", "<"),
)


@mistake(
    "Reads < and > the wrong way round",
    "The symbol opens towards the larger value.",
    id="comparing.wrong_way_round",
    prior=0.7,
    example=("Which symbol goes in the box? 4081 □ 4108", "<", ">"),
)
def wrong_way_round(task: Statement) -> Iterator[Slip]:
    right = task.solution.answer if task.asks == "sign" and task.solution else None
    if right in (Words("<"), Words(">")):
        sign = "<" if right == Words(">") else ">"
        yield Slip(Words(sign), note="Opens the symbol towards the smaller value")
