"""Mistakes in one line of solving an equation or an inequality, or of rearranging a formula."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Op, Var, num, show
from misstep.maths.solving import TURNED
from misstep.mistakes import Slip, exact, mistake
from misstep.mistakes.topics.algebra._balance import (
    INVERSE,
    Action,
    Line,
    applied,
    cleared,
    common_denominator,
    denominator,
    misexpansions,
    neat,
    working,
)
from misstep.mistakes.topics.algebra._terms import addends, is_negated, is_sum, negated, total
from misstep.mistakes.topics.algebra.equations import Equation, Move, NextLine


def _alone(move: Move) -> str:
    return "one step" * (len(working(move.whole.line)) == 1)


@mistake(
    "Moves a term to the other side without changing its sign",
    "Undo an addition by subtracting from both sides, and a subtraction by adding to both sides.",
    prior=0.65,
    variants={"one step": 1.3, "letter": 0.8, "reversed": 0.45, "other form": 0.6},
    example=("Solve 3x + 6 = 21", "x = 5", "x = 9"),
)
def keeps_the_sign(move: Move) -> Iterator[Slip]:
    action, by = move.undoing.action, move.undoing.by
    if action in ("+", "-") and move.line.has(by):
        left = move.line.left + (by if action == "+" else negated(by))
        yield from move.becomes(replace(move.undoing.done(move.line), left=left), "letter")
    elif action in ("+", "-"):
        right = applied(move.line.right, action, by)
        yield from move.gives(right, _alone(move))
        if move.line.sign != "=":
            done = replace(move.undoing.done(move.line), right=right)
            yield from move.becomes(replace(done, sign=done.sign.translate(TURNED)), "reversed")


@mistake(
    "Repeats an operation instead of undoing it",
    "Use the inverse: divide to undo multiplying, multiply to undo dividing, root to undo a power.",
    prior=0.2,
    variants={"one step": 3.4, "division": 2.4, "other form": 0.6},
    example=("Solve x/4 = 12", "x = 48", "x = 3"),
)
def repeats_the_operation(move: Move) -> Iterator[Slip]:
    action, by = move.undoing.action, move.undoing.by
    if action in ("*", "÷", "^", "root") and exact(by) != -1:
        variant = _alone(move) or "division" * (action != "*")
        yield from move.gives(applied(move.line.right, action, by), variant)
    elif action == "under":
        yield from move.gives(move.line.right * by, _alone(move))


@mistake(
    "Uses no inverse operations at all",
    "To work backwards, replace every operation with its inverse.",
    prior=0.3,
    variants={"forwards": 1.1, "other form": 0.5},
    example=("Solve 2x + 3 = 11", "x = 4", "x = 25"),
)
def never_inverts(task: Equation) -> Iterator[Slip]:
    moves = [undoing for _, undoing in working(task.line)]
    if isinstance(task, NextLine) or len(moves) < 2 or any(m.action not in INVERSE for m in moves):
        return
    line = working(task.line)[0][0]
    if line.has(line.right):
        return
    for order, variant in (moves, ""), (moves[::-1], "forwards"):
        right = line.right
        for move in order:
            right = applied(right, move.action, move.by)
        end = replace(line, left=Var(line.letter), right=right)
        yield from task.leads_to(end, "Each operation is done again, not undone", variant)


@mistake(
    "Changes no signs when moving terms across",
    "Whatever you take from or add to one side, do the same to the other side.",
    prior=0.35,
    variants={"other form": 0.6},
    example=("Solve 5x + 4 = 3x + 12", "x = 4", "x = 2"),
)
def keeps_both_signs(move: Move) -> Iterator[Slip]:
    line = move.line
    if move.undoing.action in ("+", "-") and line.has(move.undoing.by):
        parts = addends(line.left) + addends(line.right)
        left, right = (total(p for p in parts if line.has(p) is own) for own in (True, False))
        yield from move.becomes(replace(line, left=left, right=right))


@mistake(
    "Undoes the operations in the wrong order",
    "Undo the last thing that was done to the letter first, and do it to the whole of each side.",
    prior=0.45,
    variants={"other form": 0.6},
    example=("Solve x/3 + 2 = 7", "x = 15", "x = 19"),
)
def wrong_order(move: Move) -> Iterator[Slip]:
    first, second, line = move.undoing, move.following, move.line
    if second and {first.action, second.action} <= INVERSE.keys() and not line.has(line.right):
        early = second.done(line)
        yield from move.becomes(replace(early, left=applied(second.rest, first.action, first.by)))


@mistake(
    "Subtracts or adds a number that multiplies or divides the letter",
    "A number next to a letter multiplies it, and one under it divides it. Undo that operation.",
    prior=0.14,
    variants={"one step": 3.8, "added": 0.8, "other form": 0.5},
    example=("Solve 4x = 28", "x = 7", "x = 24"),
)
def subtracts_the_coefficient(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    if action == "*" and exact(by) != -1:
        yield from move.gives(right - by, _alone(move))
    if action == "÷" or (action == "*" and _alone(move)):
        yield from move.gives(right + by, "added")
    if action == "under" and _alone(move):
        yield from move.gives(by - right, "one step")
        yield from move.gives(by + right, "added")
    if action == "÷" and _alone(move):
        yield from move.gives(right - by, "added")


@mistake(
    "Divides the wrong way round when solving",
    "Divide the other side by the number that multiplies the letter, even if it is the larger one.",
    prior=0.06,
    variants={"not whole": 9, "one step": 4, "other form": 1},
    example=("Solve 12x = 3", "x = 1/4", "x = 4"),
)
def divides_backwards(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    wrong = right / by if action == "under" else by / right
    if action == "under" or (action == "*" and exact(by) != -1):
        is_neat = (value := exact(wrong)) is not None and value.denominator == 1
        yield from move.gives(wrong, "not whole" if is_neat else _alone(move))
        if is_neat and move.at and value not in (1, -1):
            yield from move.gives(-wrong, "one step")


@mistake(
    "Subtracts the wrong way round when solving",
    "Take the same amount from both sides, and keep the other side's number first.",
    prior=0.2,
    variants={"one step": 1.5, "negative": 2.2, "other form": 0.5},
    example=("Solve x + 9 = 4", "x = -5", "x = 5"),
)
def subtracts_backwards(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    if action in ("+", "-") and not move.line.has(by):
        is_negative = action == "+" and (exact(right - by) or 0) < 0
        yield from move.gives(by - right, "negative" if is_negative else _alone(move))


@mistake(
    "Divides or multiplies to undo an addition or a subtraction",
    "This number is added or subtracted, so undo it by subtracting or adding.",
    prior=0.2,
    example=("Solve x + 4 = 20", "x = 16", "x = 5"),
)
def scales_for_shift(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    if action in ("+", "-") and _alone(move):
        for wrong in right / by, right * by:
            if (value := exact(wrong)) is None or (value.denominator == 1 and abs(value) < 150):
                yield from move.gives(wrong)


@mistake(
    "Leaves out a step when solving",
    "Every operation on the letter has to be undone. Put your answer back in to check it.",
    prior=0.15,
    variants={"last": 1.3, "other form": 0.5},
    example=("Solve 3x + 6 = 21", "x = 5", "x = 15"),
)
def skips_a_step(move: Move) -> Iterator[Slip]:
    undoing = move.undoing
    if undoing.action in INVERSE and not move.line.has(undoing.by) and exact(undoing.by) != -1:
        is_last = move.at > 0 and move.following is None
        yield from move.gives(move.line.right, "last" * is_last)


@mistake(
    "Loses the minus sign in front of the letter",
    "The minus sign belongs to the letter's term. Divide by the negative number, sign and all.",
    prior=0.65,
    variants={"other form": 0.6, "reversed": 0.7},
    example=("Solve 9 - 2x = 1", "x = 4", "x = -4"),
)
def loses_the_minus(move: Move) -> Iterator[Slip]:
    undoing = move.undoing
    if undoing.is_by_negative:
        done = replace(undoing, by=negated(undoing.by)).done(move.line)
        yield from move.becomes(done)
        if done.sign != "=":
            yield from move.becomes(replace(done, sign=done.sign.translate(TURNED)), "reversed")


@mistake(
    "Does not multiply every term in a bracket when solving",
    "The number outside a bracket, with its sign, multiplies every term inside.",
    prior=0.5,
    variants={"both": 1, "sign": 1.2, "other form": 0.6},
    example=("Solve 4(x + 3) = 31", "x = 4.75", "x = 7"),
)
def expands_wrongly(move: Move) -> Iterator[Slip]:
    line = move.line
    if move.undoing.action == "clear":
        line = move.undoing.done(line)
    if move.undoing.action in ("*", "expand", "clear"):
        lefts, rights = list(misexpansions(line.left)), list(misexpansions(line.right))
        for left, variant in lefts:
            yield from move.becomes(replace(line, left=left), variant)
        for right, variant in rights if line.has(line.right) else ():
            yield from move.becomes(replace(line, right=right), variant)
        if lefts and rights:
            yield from move.becomes(replace(line, left=lefts[0][0], right=rights[0][0]), "both")


@mistake(
    "Multiplies or divides only one term of a side",
    "When you multiply or divide a side, do it to every term on that side.",
    prior=0.45,
    variants={"first": 0.8, "other form": 0.6},
    example=("Make x the subject of y = 4x + 7", "x = (y - 7)/4", "x = y - 7/4"),
)
def scales_one_term(move: Move) -> Iterator[Slip]:
    line, undoing = move.line, move.undoing
    if undoing.action in ("*", "÷", "^", "root") and is_sum(right := neat(line.right)):
        *first, last = addends(right)
        inverse = INVERSE[undoing.action]
        is_taken = is_negated(last)
        part = applied(negated(last) if is_taken else last, inverse, undoing.by)
        yield from move.gives(total([*first, -part if is_taken else part]))
        yield from move.gives(total([applied(total(first), inverse, undoing.by), last]), "first")
    elif undoing.action == "clear" and (scale := common_denominator(line)):
        parts = [addends(side) for side in (line.left, line.right)]
        left, right = (
            total(cleared(p, scale) if denominator(p) or not at else p for at, p in enumerate(side))
            for side in parts
        )
        yield from move.becomes(Line(left, right, line.letter, line.sign))


@mistake(
    "Multiplies each side by its own denominator",
    "To clear fractions, multiply both sides by the same thing: both of the denominators.",
    prior=0.4,
    variants={"dropped": 0.6, "other form": 0.6},
    example=("Solve (x + 1)/2 = (x + 6)/3", "x = 9", "x = -16"),
)
def own_denominator(move: Move) -> Iterator[Slip]:
    if move.undoing.action == "clear":
        a, b = (
            side.args if isinstance(side, Op) and side.op == "/" else (side, num(1))
            for side in (move.line.left, move.line.right)
        )
        yield from move.becomes(replace(move.line, left=neat(a[1] * a[0]), right=neat(b[1] * b[0])))
        yield from move.becomes(replace(move.line, left=a[0], right=b[0]), "dropped")


@mistake(
    "Undoes a power by dividing, or a root by multiplying",
    "Squaring is not doubling. The inverse of a power is a root, and of a root is a power.",
    prior=0.5,
    variants={"other form": 0.5},
    example=("Solve √x = 10", "x = 100", "x = 20"),
)
def power_as_multiple(move: Move) -> Iterator[Slip]:
    if move.undoing.action in ("^", "root"):
        action: Action = "÷" if move.undoing.action == "^" else "*"
        yield from move.gives(applied(move.line.right, action, move.undoing.by))


@mistake(
    "Reads a number and a letter side by side as the digits of one number",
    "A number next to a letter means multiply. The letter is not a missing digit.",
    prior=0.3,
    example=("Solve 3x = 36", "x = 12", "x = 6"),
)
def letter_as_digit(move: Move) -> Iterator[Slip]:
    front, whole = show(move.undoing.by), show(neat(move.line.right))
    is_last = move.undoing.action == "*" and move.following is None
    if is_last and whole.isdecimal() and whole[:-1] == front:
        yield from move.gives(num(whole[-1]))


@mistake(
    "Reads a number minus the letter as the letter minus the number",
    "Here it is the letter's term that is subtracted. The number in front is positive.",
    prior=0.45,
    variants={"other form": 0.5},
    example=("Solve 4 - x = 10", "x = -6", "x = 14"),
)
def swaps_the_subtraction(move: Move) -> Iterator[Slip]:
    line = move.line
    match line.left:
        case Op("-", (number, term)) if not line.has(number) and not line.has(line.right):
            yield from move.becomes(replace(line, left=term - number))
