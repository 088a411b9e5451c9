"""Doing the wrong operation, or not all of them."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, is_literal, show, unbracketed
from misstep.mistakes import mistake
from misstep.tasks import Calculation, Slip, Step, exact
from misstep.tasks.calculation import (
    Product,
    Quotient,
    Sum,
    fraction_forms,
    is_tidy,
    scientific,
    terms_of,
)

_CHOSEN = {"chosen": 2.0, "long": 0.4}


def _larger_first(step: Step) -> tuple[Expr, Expr]:
    """Students who misread a sign still take the smaller number from, or into, the larger."""
    return (step.right, step.left) if 0 < step.a < step.b else (step.left, step.right)


def _instead(step: Step, wrong: Expr) -> Iterator[Slip]:
    """A printed sign is misread less often than an operation is wrongly chosen."""
    if not any(scientific(n) or (isinstance(n, Op) and n.op == "%") for n in step.expr.args):
        is_long = step.op in "*÷" and max(step.a, step.b) > 150
        is_chosen = step.worded or not step.drilled
        yield Slip(calculation=wrong, variant="chosen" if is_chosen else "long" * is_long)


def _is_fraction_sum(step: Step) -> bool:
    """These keep their common denominator, so they are left to the mistakes for fractions."""
    return step.alone and step.drilled and all(map(fraction_forms, step.expr.args))


@mistake(
    "Adds when the question needs a subtraction",
    "These numbers have been added. Check the question again: it needs a subtraction.",
    id="operations.adds_for_subtract",
    prior=0.26,
    variants=_CHOSEN,
    example=("Work out 83 - 26", "109"),
)
def adds_for_subtract(step: Sum) -> Iterator[Slip]:
    if step.op == "-" and step.b > 0 and not _is_fraction_sum(step):
        yield from _instead(step, step.left + step.right)


@mistake(
    "Subtracts when the question needs an addition",
    "One number has been taken from the other. Check the question again: it needs an addition.",
    id="operations.subtracts_for_add",
    prior=0.16,
    variants=_CHOSEN,
    example=("Work out 26 + 83", "57"),
)
def subtracts_for_add(step: Sum) -> Iterator[Slip]:
    if step.op == "+" and step.b > 0 and step.a != step.b and not _is_fraction_sum(step):
        larger, smaller = _larger_first(step)
        yield from _instead(step, larger - smaller)


@mistake(
    "Adds when the question needs a multiplication",
    "These numbers have been added. Multiplying means taking that many lots of the number.",
    id="operations.adds_for_multiply",
    prior=0.25,
    variants=_CHOSEN,
    example=("What is the product of 7 and 12?", "19"),
)
def adds_for_multiply(step: Product) -> Iterator[Slip]:
    if step.op == "*":
        yield from _instead(step, step.left + step.right)


@mistake(
    "Multiplies when the question needs an addition",
    "These numbers have been multiplied. Check the question again: it needs an addition.",
    id="operations.multiplies_for_add",
    prior=0.07,
    variants=_CHOSEN,
    example=("Find the sum of 7 and 12.", "84"),
)
def multiplies_for_add(step: Sum) -> Iterator[Slip]:
    if step.op == "+" and min(abs(step.a), abs(step.b)) <= 12:
        yield from _instead(step, step.left * step.right)


@mistake(
    "Multiplies when the question needs a division",
    "These numbers have been multiplied. Dividing asks how many of one fit into the other.",
    id="operations.multiplies_for_divide",
    prior=0.28,
    variants=_CHOSEN,
    example=("Work out 48 ÷ 4", "192"),
)
def multiplies_for_divide(step: Quotient) -> Iterator[Slip]:
    if not (step.drilled and fraction_forms(step.expr)):
        yield from _instead(step, step.left * step.right)


@mistake(
    "Divides when the question needs a multiplication",
    "One number has been divided by the other. Check the question again: it needs multiplying.",
    id="operations.divides_for_multiply",
    prior=0.12,
    variants=_CHOSEN,
    example=("Work out 4 × 48", "12"),
)
def divides_for_multiply(step: Product) -> Iterator[Slip]:
    if step.op == "*" and step.a != step.b:
        larger, smaller = _larger_first(step) if step.b >= 1 else (step.left, step.right)
        if is_tidy(exact(larger / smaller), 0 if step.result.denominator == 1 else 4):
            yield from _instead(step, larger / smaller)


@mistake(
    "Subtracts when the question needs a division",
    "Taking the number away once is not dividing. Find how many times it fits.",
    id="operations.subtracts_for_divide",
    prior=0.14,
    variants=_CHOSEN,
    example=("Divide 48 by 4.", "44"),
)
def subtracts_for_divide(step: Quotient) -> Iterator[Slip]:
    if step.a > step.b > 0:
        yield from _instead(step, step.left - step.right)


@mistake(
    "Confuses the operations, using the two numbers in some other way",
    "Decide what the question is asking you to do with the two numbers before you calculate.",
    id="operations.unrelated_operation",
    prior=0.16,
    variants={"subtracts": 1.3, "adds": 1.6, "multiplies": 0.6, "divides": 0.7},
    example=("Find the product of 15 and 4.", "11"),
)
def unrelated_operation(step: Step) -> Iterator[Slip]:
    if _is_fraction_sum(step) and step.op == "-" and step.a > step.b > 0:
        yield Slip(calculation=step.left * step.right, variant="multiplies")
    if not step.alone or not step.in_figures or (step.drilled and not step.worded):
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
    "The order matters in a subtraction. Check which number to start from, and which to take away.",
    id="operations.subtracts_in_reverse",
    prior=0.6,
    variants={"below-zero": 0.25, "fractions": 0.1},
    example=("Work out 4 - 11", "7"),
)
def subtracts_in_reverse(step: Sum) -> Iterator[Slip]:
    if step.op == "-" and 0 <= step.a < step.b:
        yield Slip(calculation=step.right - step.left)
    elif step.op == "-" and step.alone and step.worded:
        yield Slip(calculation=step.right - step.left, variant="below-zero")
    elif step.op == "-" and _is_fraction_sum(step):
        yield Slip(calculation=step.right - step.left, variant="fractions")


@mistake(
    "Thinks that a division can be done in either order",
    "The order matters in a division. Check which number is being divided, and by what.",
    id="operations.divides_in_reverse",
    prior=0.42,
    variants={"smaller-by-larger": 0.55},
    example=("Work out 3 ÷ 12", "4"),
)
def divides_in_reverse(step: Quotient) -> Iterator[Slip]:
    if not step.a or (step.drilled and fraction_forms(step.expr)):
        return
    if abs(step.a) < abs(step.b) and (step.alone or is_tidy(step.b / step.a)):
        yield Slip(calculation=step.right / step.left)
    elif step.alone and (is_tidy(step.b / step.a) or not is_tidy(step.result)):
        is_open = step.worded or not step.drilled or step.b % 1 or step.b < 0
        if is_open:
            yield Slip(calculation=step.right / step.left, variant="smaller-by-larger")


@mistake(
    "Stops before the last step",
    "That is a step on the way. Read the question again to see what is still left to do.",
    id="operations.stops_early",
    prior=0.18,
    variants={"earlier": 0.6, "chosen": 3},
    example=("Work out (9 + 5) × 3", "14"),
)
def stops_early(task: Calculation) -> Iterator[Slip]:
    for _, node in task.operations[1:4]:
        if exact(node) is not None:
            is_next = any(node is unbracketed(arg) for arg in task.operations[0][1].args)
            is_chosen = task.worded or not task.drilled
            yield Slip(calculation=node, variant="chosen" * is_chosen if is_next else "earlier")


@mistake(
    "Leaves out one step of the calculation",
    "One of the numbers has not been used. Tick off each step as you do it.",
    id="operations.skips_a_step",
    prior=0.14,
    variants={"first": 0.7},
    example=("Work out 4 × 6 + 5 × 2", "29"),
)
def skips_a_step(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations[1:4]:
        left, right = node.args
        if node.op != "root" and (is_literal(right) or scientific(right)):
            yield Slip(None, task.having(place, left), f"Leaving out part of {show(node)}")
        if node.op in ("+", "*", "·", "of") and is_literal(left):
            yield Slip(None, task.having(place, right), f"Leaving out the {show(left)}", "first")


@mistake(
    "Adds all the numbers in a product",
    "These numbers have been added. Multiply the first two, then multiply the result by the next.",
    id="operations.adds_every_factor",
    prior=0.4,
    example=("Work out 2 × 7 × 5", "14"),
)
def adds_every_factor(task: Calculation) -> Iterator[Expr]:
    if len(factors := terms_of(task.expr, "*")) > 2:
        yield sum(factors[1:], factors[0])
