"""Mistakes in arithmetic with fractions."""

from collections.abc import Iterator

from misstep.maths import Op, fraction
from misstep.mistakes import Slip, Step, mistake


@mistake(
    "Adds or subtracts the denominators as well as the numerators",
    "The denominator names the size of the parts. Make it the same, then work on the tops alone.",
    prior=0.7,
    example=("Work out 1/2 + 1/3", "5/6", "2/5"),
)
def combines_denominators(step: Step) -> Iterator[Slip]:
    match step.op, step.left, step.right:
        case "+", Op("/", (a, b)), Op("/", (c, d)):
            yield Slip(calculation=fraction(a + c, b + d))
