"""Doing the wrong operation, or not all of them."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, is_literal, lowest_terms, show, unbracketed
from misstep.mistakes import Calculation, Slip, Step, exact, mistake
from misstep.mistakes.calculation import is_tidy, scientific, terms_of
from misstep.mistakes.topics.arithmetic.fractions import operands

_PRINTED = {"printed": 0.7, "within": 0.25}


def _larger_first(step: Step) -> tuple[Expr, Expr]:
    """Students who misread a sign still take the smaller number from, or into, the larger."""
    return (step.right, step.left) if 0 < step.a < step.b else (step.left, step.right)


def _is_open(step: Step) -> bool:
    """Whether the operation is in doubt. Percentages and standard form have their own mistakes."""
    is_special = any(
        scientific(n) or (isinstance(n, Op) and n.op == "%") for n in (step.left, step.right)
    )
    return len(step.whole.operations) <= 3 and not is_special


def _is_fraction_sum(step: Step) -> bool:
    """These keep their common denominator, so they are left to the mistakes for fractions."""
    return step.alone and min(step.a, step.b) > 0 and operands(step, "+", "-") is not None


def _instead(step: Step, wrong: Expr) -> Iterator[Slip]:
    """A sign that is printed is misread less often than a story is."""
    if _is_open(step):
        is_long = step.op in "*÷" and max(step.a, step.b) > 150
        printed = "printed" if step.alone and not is_long else "within"
        yield Slip(calculation=wrong, variant=printed if step.whole.origin == "shown" else "")


@mistake(
    "Adds when the question needs a subtraction",
    "These numbers have been added. Check the question again: it needs a subtraction.",
    prior=0.4,
    variants=_PRINTED,
    example=("Work out 83 - 26", "57", "109"),
)
def adds_for_subtract(step: Step) -> Iterator[Slip]:
    if step.op == "-" and step.b > 0 and not _is_fraction_sum(step):
        yield from _instead(step, step.left + step.right)


@mistake(
    "Subtracts when the question needs an addition",
    "One number has been taken from the other. Check the question again: it needs an addition.",
    prior=0.28,
    variants=_PRINTED,
    example=("Work out 26 + 83", "109", "57"),
)
def subtracts_for_add(step: Step) -> Iterator[Slip]:
    if step.op == "+" and step.b > 0 and step.a != step.b and not _is_fraction_sum(step):
        larger, smaller = _larger_first(step)
        yield from _instead(step, larger - smaller)


@mistake(
    "Adds when the question needs a multiplication",
    "These numbers have been added. Multiplying means taking that many lots of the number.",
    prior=0.38,
    variants=_PRINTED,
    example=("What is the product of 7 and 12?", "84", "19"),
)
def adds_for_multiply(step: Step) -> Iterator[Slip]:
    if step.op == "*":
        yield from _instead(step, step.left + step.right)


@mistake(
    "Multiplies when the question needs an addition",
    "These numbers have been multiplied. Check the question again: it needs an addition.",
    prior=0.1,
    variants=_PRINTED,
    example=("Find the sum of 7 and 12.", "19", "84"),
)
def multiplies_for_add(step: Step) -> Iterator[Slip]:
    if step.op == "+" and min(abs(step.a), abs(step.b)) <= 12:
        yield from _instead(step, step.left * step.right)


@mistake(
    "Multiplies when the question needs a division",
    "These numbers have been multiplied. Dividing asks how many of one fit into the other.",
    prior=0.38,
    variants=_PRINTED,
    example=("Work out 48 ÷ 4", "12", "192"),
)
def multiplies_for_divide(step: Step) -> Iterator[Slip]:
    if step.op == "÷" and not operands(step, "÷"):
        yield from _instead(step, step.left * step.right)


@mistake(
    "Divides when the question needs a multiplication",
    "One number has been divided by the other. Check the question again: it needs multiplying.",
    prior=0.15,
    variants=_PRINTED,
    example=("Work out 4 × 48", "192", "12"),
)
def divides_for_multiply(step: Step) -> Iterator[Slip]:
    if step.op == "*" and step.a != step.b:
        larger, smaller = _larger_first(step) if step.b >= 1 else (step.left, step.right)
        if is_tidy(exact(larger / smaller), 0 if step.result.denominator == 1 else 4):
            yield from _instead(step, larger / smaller)


@mistake(
    "Subtracts when the question needs a division",
    "Taking the number away once is not dividing. Find how many times it fits.",
    prior=0.2,
    variants=_PRINTED,
    example=("Divide 48 by 4.", "12", "44"),
)
def subtracts_for_divide(step: Step) -> Iterator[Slip]:
    if step.op == "÷" and step.a > step.b > 0 and not operands(step, "÷"):
        yield from _instead(step, step.left - step.right)


@mistake(
    "Confuses the operations, using the two numbers in some other way",
    "Decide what the question is asking you to do with the two numbers before you calculate.",
    prior=0.1,
    variants={"subtracts": 1.3, "adds": 1.6, "multiplies": 0.6, "divides": 0.7},
    example=("Find the product of 15 and 4.", "60", "11"),
)
def unrelated_operation(step: Step) -> Iterator[Slip]:
    if not step.alone or not step.in_figures or step.whole.origin == "shown":
        return
    larger, smaller = _larger_first(step)
    if step.op == "*" and step.a != step.b:
        yield Slip(calculation=larger - smaller, variant="subtracts")
    if step.op == "÷":
        yield Slip(calculation=step.left + step.right, variant="adds")
    if step.op == "-" and step.b <= 12:
        yield Slip(calculation=step.left * step.right, variant="multiplies")
    if step.op in ("+", "-") and is_tidy(exact(larger / smaller), 0):
        yield Slip(calculation=larger / smaller, variant="divides")


@mistake(
    "Thinks that a subtraction can be done in either order",
    "The order matters in a subtraction. Start at the first number and take the second away.",
    prior=0.55,
    variants={"worded": 0.3},
    example=("Work out 4 - 11", "-7", "7"),
)
def subtracts_in_reverse(step: Step) -> Iterator[Slip]:
    if step.op == "-" and 0 <= step.a < step.b:
        yield Slip(calculation=step.right - step.left)
    elif step.op == "-" and step.alone and step.whole.origin == "worded":
        yield Slip(calculation=step.right - step.left, variant="worded")


@mistake(
    "Thinks that a division can be done in either order",
    "The order matters in a division. Check which number is being divided, and by what.",
    prior=0.42,
    variants={"smaller-by-larger": 0.55, "rounded": 0.6},
    example=("Work out 3 ÷ 12", "0.25", "4"),
)
def divides_in_reverse(step: Step) -> Iterator[Slip]:
    if step.op != "÷" or operands(step, "÷"):
        return
    if min(step.a, step.b) < 0 and step.alone and not is_tidy(step.b / step.a, 1):
        yield Slip(
            lowest_terms(step.b / step.a), step.right / step.left, variant="smaller-by-larger"
        )
    elif step.alone and 0 < step.a < step.b and not is_tidy(step.b / step.a):
        reverse = step.right / step.left
        yield Slip(step.problem.style.number(step.b / step.a), reverse, variant="rounded")
    elif is_tidy(step.b / step.a):
        if abs(step.a) < abs(step.b):
            yield Slip(calculation=step.right / step.left)
        elif step.alone and (step.whole.origin != "shown" or step.b.denominator > 1):
            yield Slip(calculation=step.right / step.left, variant="smaller-by-larger")


@mistake(
    "Stops before the last step",
    "That is a step on the way. Read the question again to see what is still left to do.",
    prior=0.3,
    variants={"earlier": 0.4, "printed": 0.5},
    example=("Work out (9 + 5) × 3", "42", "14"),
)
def stops_early(task: Calculation) -> Iterator[Slip]:
    for _, node in () if task.guessed else task.operations[1:4]:
        if exact(node) is not None:
            last_but_one = any(node is unbracketed(arg) for arg in task.operations[0][1].args)
            yield Slip(
                calculation=node,
                variant="earlier" if not last_but_one else "printed" * (task.origin == "shown"),
            )


@mistake(
    "Leaves out one step of the calculation",
    "One of the numbers has not been used. Tick off each step as you do it.",
    prior=0.11,
    variants={"first": 0.7},
    example=("Work out 4 × 6 + 5 × 2", "34", "29"),
)
def skips_a_step(task: Calculation) -> Iterator[Slip]:
    for place, node in () if task.guessed else task.operations[1:4]:
        left, right = node.args
        if is_literal(right) or scientific(right):
            yield Slip(
                calculation=task.having(place, left), note=f"Leaving out part of {show(node)}"
            )
        if node.op in ("+", "*", "·", "of") and is_literal(left):
            note = f"Leaving out the {show(left)}"
            yield Slip(calculation=task.having(place, right), note=note, variant="first")


@mistake(
    "Adds all the numbers in a product",
    "These numbers have been added. Multiply the first two, then multiply the result by the next.",
    prior=0.35,
    variants={"unsigned": 0.6},
    example=("Work out 2 × 7 × 5", "70", "14"),
)
def adds_every_factor(task: Calculation) -> Iterator[Slip]:
    if len(factors := terms_of(task.expr, "*")) > 2 and not task.guessed:
        total = sum(factors[1:], factors[0])
        yield Slip(calculation=total)
        if (exact(total) or 0) < 0:
            yield Slip(calculation=-total, variant="unsigned")
