"""Doing the wrong operation, or not all of them."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, Operator, is_literal, show, unbracketed
from misstep.mistakes import mistake
from misstep.tasks import Calculation, Slip, Step, exact
from misstep.tasks.calculation import (
    Quotient,
    Sum,
    fraction_forms,
    is_tidy,
    scientific,
    terms_of,
)

_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "÷": "divide"}
_NAMES = {
    "+": ("adds", "added", "an addition", ""),
    "-": ("subtracts", "subtracted", "a subtraction", ""),
    "*": ("multiplies", "multiplied", "a multiplication", " Take that many lots of the number."),
    "÷": ("divides", "divided", "a division", " Find how many of one fit into the other."),
}


def _larger_first(step: Step) -> tuple[Expr, Expr]:
    """Students who misread a sign still take the smaller number from, or into, the larger."""
    return (step.right, step.left) if 0 < step.a < step.b else (step.left, step.right)


def _is_fraction_sum(step: Step) -> bool:
    """These keep their common denominator, so they are left to the mistakes for fractions."""
    return step.alone and step.drilled and all(map(fraction_forms, step.expr.args))


def _is_tempting(step: Step, done: Operator) -> bool:
    match step.op, done:
        case ("+", "-") | ("-", "+"):
            return step.b > 0 and (step.a != step.b or done == "+") and not _is_fraction_sum(step)
        case "+", "*":
            return min(abs(step.a), abs(step.b)) <= 12
        case "÷", "*":
            return not (step.drilled and fraction_forms(step.expr))
        case "÷", "+":
            return (
                step.alone
                and step.in_figures
                and (step.worded or not step.drilled)
                and step.a != step.b
            )
        case "÷", "-":
            return step.a > step.b > 0
        case "*", "÷":
            places = 0 if step.result.denominator == 1 else 4
            return step.a != step.b and is_tidy(exact(_done_as(step, done)), places)
    return True


def _done_as(step: Step, done: Operator) -> Expr:
    is_sorted = done == "-" or (done == "÷" and step.b >= 1)
    return Op(done, _larger_first(step) if is_sorted else step.expr.args)


def _instead(asked: Operator, done: Operator, prior: float, example: tuple[str, str]) -> None:
    """Register the mistake of doing one operation where another is asked for."""
    (_, _, needed, meaning), (verb, past, _, _) = _NAMES[asked], _NAMES[done]

    @mistake(
        f"{verb.capitalize()} when the question needs {needed}",
        f"These numbers have been {past}. Check the question again: it needs {needed}.{meaning}",
        id=f"operations.{verb}_for_{_VERBS[asked]}",
        prior=prior,
        variants={"chosen": 2.0, "long": 0.4},
        example=example,
    )
    def run(step: Step) -> Iterator[Slip]:
        if step.op != asked or not _is_tempting(step, done):
            return
        if not any(scientific(n) or (isinstance(n, Op) and n.op == "%") for n in step.expr.args):
            # A printed sign is misread less often than an operation is wrongly chosen, and least
            # often where the question is set to test a written method.
            is_chosen = not step.drilled or (step.worded and not (step.a % 1 or step.b % 1))
            is_long = max(step.a, step.b) > 150 or min(step.a, step.b) > 12
            is_long = is_long or bool(step.a % 1 and (asked in "+-" or not step.in_figures))
            variant = "chosen" if is_chosen else "long" * is_long
            yield Slip(calculation=_done_as(step, done), variant=variant)


_instead("-", "+", 0.26, ("Work out 83 - 26", "109"))
_instead("+", "-", 0.16, ("Work out 26 + 83", "57"))
_instead("*", "+", 0.25, ("What is the product of 7 and 12?", "19"))
_instead("+", "*", 0.07, ("Find the sum of 7 and 12.", "84"))
_instead("÷", "*", 0.25, ("Work out 48 ÷ 4", "192"))
_instead("*", "÷", 0.12, ("Work out 4 × 48", "12"))
_instead("÷", "+", 0.12, ("Divide 48 by 4.", "52"))
_instead("÷", "-", 0.14, ("Divide 48 by 4.", "44"))


@mistake(
    "Thinks that a subtraction can be done in either order",
    "The order matters in a subtraction. Check which number to start from, and which to take away.",
    id="operations.subtracts_in_reverse",
    prior=0.6,
    variants={"fractions": 0.1},
    example=("Work out 4 - 11", "7"),
)
def subtracts_in_reverse(step: Sum) -> Iterator[Slip]:
    if step.op == "-" and 0 <= step.a < step.b:
        yield Slip(calculation=step.right - step.left)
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
        if node.op not in ("root", "^") and (is_literal(right) or scientific(right)):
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
