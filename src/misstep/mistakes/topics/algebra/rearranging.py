"""Mistakes in solving that belong to formulae."""

from collections.abc import Iterator

from misstep.maths import Op, Var, fraction, root, show, substitute, unbracketed
from misstep.mistakes import Slip, mistake
from misstep.mistakes.topics.algebra._terms import is_sum
from misstep.mistakes.topics.algebra.equations import Equation, Move, NextLine


@mistake(
    "Takes the root of only part of a side",
    "The root sign must cover the whole of the other side.",
    prior=0.4,
    example=("Make x the subject of y = 5x^2", "x = √(y/5)", "x = √y/5"),
)
def roots_a_part(move: Move) -> Iterator[Slip]:
    match unbracketed(move.line.right):
        case Op("÷", (top, bottom)) if move.undoing.action == "^" and move.whole.is_formula:
            yield from move.gives(fraction(root(top, move.undoing.by), bottom))


@mistake(
    "Swaps the letters instead of rearranging",
    "Changing the subject needs inverse operations. The letters cannot just change places.",
    prior=0.3,
    example=("Make x the subject of y = 4x + 7", "x = (y - 7)/4", "x = 4y + 7"),
)
def swaps_the_letters(task: Equation) -> Iterator[Slip]:
    line = task.line if task.line.has(task.line.right) else task.line.turned()
    if task.is_formula and isinstance(line.left, Var) and not isinstance(task, NextLine):
        swapped = substitute(line.right, {line.letter: line.left})
        yield Slip(swapped, note=f"{line.letter} and {line.left.name} change places")


@mistake(
    "Substitutes a value for the wrong letter",
    "Check which letter the value belongs to, put it in for that letter, and solve for the other.",
    prior=0.55,
    example=("If y = 4x + 2, find x when y = 10", "2", "42"),
)
def wrong_letter(task: Equation) -> Iterator[Slip]:
    if task.mirror:
        yield from task.leads_to(task.mirror, f"The value is used for {task.line.letter}")


@mistake(
    "Leaves out the brackets round a side that is divided or multiplied",
    "All of that side is divided or multiplied, so it needs brackets or a long fraction bar.",
    prior=0.3,
    example=("Make x the subject of y = 4x + 7", "x = (y - 7)/4", "x = y - 7 ÷ 4"),
)
def no_brackets(task: Equation) -> Iterator[Slip]:
    match task.problem.expr:
        case Op("/", (Op("+" | "-" as op, (a, b)), by)) if task.is_formula and not is_sum(by):
            yield Slip(Op(op, (a, b / by)), None, f"Only {show(b)} is divided by {show(by)}")
