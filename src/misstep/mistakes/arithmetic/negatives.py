"""Mistakes with the signs of directed numbers."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, unbracketed
from misstep.mistakes import mistake
from misstep.tasks import Slip, Step
from misstep.tasks.calculation import Sum


def _sizes(step: Step) -> tuple[Expr, Expr]:
    """Both numbers without their signs."""
    left, right = (
        unbracketed(n.args[0]) if isinstance(n, Op) and n.op == "neg" else n
        for n in (step.left, step.right)
    )
    return left, right


mistake(
    "negatives.ignores_second_sign",
    "A ± -B -> A ± B",
    on=Sum,
    misconception="Moves the wrong way along the number line when adding or subtracting a negative",
    feedback="Adding a negative moves you down the number line. Subtracting a "
    "negative moves you up.",
    prior=0.85,
    example=("Work out 9 - (-4)", "5"),
)


mistake(
    "negatives.restores_sign_afterwards",
    "-A ± b -> -(A ± b)",
    on=Sum,
    when=lambda b: b > 0,
    misconception="Works without the first minus sign, then puts it back on the answer",
    feedback="Start at the negative number on a number line. Adding moves right and "
    "subtracting moves left.",
    prior=0.75,
    example=("Work out -9 + 4", "-13"),
)


mistake(
    "negatives.ignores_first_sign",
    "-A ± B -> A ± B",
    on=Sum,
    misconception="Ignores the minus sign on the first number",
    feedback="The first number is negative, so start below zero on the number line.",
    prior=0.6,
    example=("Work out -9 + 4", "13"),
)


@mistake(
    "Gives a sum or a difference the wrong sign",
    "Use a number line to see which side of zero you end on. "
    "Rules such as 'two negatives make a positive' do not give the sign of a sum.",
    id="negatives.wrong_side_of_zero",
    prior=0.65,
    example=("Work out -6 + (-3)", "9"),
)
def wrong_side_of_zero(step: Sum) -> Iterator[Slip]:
    if min(step.a, step.b) < 0:
        yield step.gives(-step.result, "with the wrong sign on the result")


@mistake(
    "Combines the sizes of the numbers and makes the answer negative",
    "A minus sign does not settle the size or the sign of the answer. Follow it on a number line.",
    id="negatives.keeps_a_minus",
    prior=0.45,
    example=("Work out 4 - 11", "-15"),
)
def keeps_a_minus(step: Sum) -> Iterator[Expr]:
    if min(step.b, step.result) < 0 < step.a and step.b.denominator == 1:
        a, b = _sizes(step)
        yield -(a - b) if step.op == "-" and step.b < 0 else -(a + b)


@mistake(
    "Gets the sign wrong when multiplying or dividing with negatives",
    "When you multiply or divide, signs that are the same give a positive, and signs that differ "
    "give a negative.",
    id="negatives.wrong_sign_of_product",
    prior=0.9,
    example=("Work out (-7) × (-3)", "-21"),
)
def wrong_sign_of_product(step: Step) -> Iterator[Expr]:
    if step.op in ("*", "÷", "of") and min(step.a, step.b) < 0:
        unsigned = Op(step.op, _sizes(step))
        yield unsigned if step.result < 0 else -unsigned


@mistake(
    "Adds or subtracts the sizes of the numbers in place of multiplying or dividing them",
    "Multiply or divide the sizes of the numbers first, then decide on the sign.",
    id="negatives.adds_sizes",
    prior=0.3,
    variants={"negative": 1.2},
    example=("Work out 7 × (-3)", "-10"),
)
def adds_sizes(step: Step) -> Iterator[Slip]:
    if step.op in ("*", "÷") and step.alone and min(step.a, step.b) < 0:
        a, b = _sizes(step)
        size = a + b if step.op == "*" else a - b
        yield Slip(calculation=size)
        yield Slip(calculation=-size, variant="negative")


@mistake(
    "Gets the sign of a power or a root of a negative number wrong",
    "Write the power out as a multiplication. Each pair of negatives makes a positive.",
    id="negatives.wrong_sign_of_power",
    prior=0.8,
    example=("Work out (-5)^2", "-25"),
)
def wrong_sign_of_power(step: Step) -> Iterator[Expr]:
    if step.op in ("^", "root") and step.a < 0:
        unsigned = Op(step.op, (_sizes(step)[0], step.right))
        yield unsigned if step.result < 0 else -unsigned


mistake(
    "negatives.raises_the_sign",
    "-(A^B) -> (-A)^B",
    misconception="Includes a minus sign in a power that has no brackets round it",
    feedback="With no brackets round the minus sign, the power is worked out first "
    "and the sign stays.",
    prior=0.85,
    example=("Work out -7^2", "49"),
)


mistake(
    "negatives.index_and_sign",
    "-(a^k) -> a*k; (-a)^k -> a*k",
    misconception="Multiplies by the index and also loses the sign",
    feedback="A power is repeated multiplication. Write it out in full, and then "
    "work out the sign.",
    prior=0.45,
    example=("Work out (-5)^2", "10"),
)


mistake(
    "negatives.ignores_absolute_value",
    "abs(A) -> A",
    misconception="Treats the bars of an absolute value as ordinary brackets",
    feedback="The absolute value of a number is its distance from zero, which is never negative.",
    prior=0.7,
    example=("Evaluate |3 - 10| + 2", "-5"),
)


mistake(
    "negatives.absolute_value_of_each",
    "abs(a - b) -> abs(a) + abs(b); abs(a + b) -> abs(a) + abs(b); -abs(A) -> abs(A)",
    misconception="Thinks that the bars of an absolute value turn every minus into a plus",
    feedback="Work out what is between the bars first. Only that one result loses its sign.",
    prior=0.5,
    example=("Evaluate |3 - 10| + 2", "15"),
)
