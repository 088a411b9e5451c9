"""Mistakes in one line of solving an equation or an inequality, or of rearranging a formula."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Num, Op, num, unbracketed, variables
from misstep.maths.solving import TURNED
from misstep.mistakes import Slip, mistake
from misstep.mistakes.algebra.brackets import loosened
from misstep.tasks import exact
from misstep.tasks.balance import INVERSE, cleared, common_denominator, denominator, neat
from misstep.tasks.moves import Move
from misstep.tasks.terms import addends, is_negated, is_sum, negated, total


def _alone(move: Move) -> str:
    return "one step" * move.alone


@mistake(
    "Moves a term to the other side without changing its sign",
    "Undo an addition by subtracting from both sides, and a subtraction by adding to both sides.",
    id="undoing.keeps_the_sign",
    prior=0.65,
    variants={"one step": 1.3, "letter": 0.8},
    example=("Solve 3x + 6 = 21", "x = 9"),
)
def keeps_the_sign(move: Move) -> Iterator[Slip]:
    action, by = move.undoing.action, move.undoing.by
    if action in ("+", "-") and move.line.has(by):
        wrong = replace(move.done, left=move.undoing.applied(move.line.left))
        yield move.becomes(wrong.neat(), "letter")
    elif action in ("+", "-") and move.line.has(move.line.right):
        yield move.becomes(replace(move.done, right=move.undoing.applied(move.line.right)).neat())
    elif action in ("+", "-"):
        yield move.gives(move.undoing.applied(move.line.right), _alone(move))


@mistake(
    "Repeats an operation instead of undoing it",
    "Use the inverse: divide to undo multiplying, multiply to undo dividing, root to undo a power.",
    id="undoing.repeats_the_operation",
    prior=0.2,
    variants={"one step": 3.4, "division": 2.4},
    example=("Solve x/4 = 12", "x = 3"),
)
def repeats_the_operation(move: Move) -> Iterator[Slip]:
    action, by = move.undoing.action, move.undoing.by
    if action in ("*", "÷", "^", "root") and exact(by) != -1:
        variant = _alone(move) or "division" * (action != "*")
        yield move.gives(move.undoing.applied(move.line.right), variant)
    elif action == "under":
        yield move.gives(move.line.right * by, _alone(move))


@mistake(
    "Changes no signs when moving terms across",
    "Whatever you take from or add to one side, do the same to the other side.",
    id="undoing.keeps_both_signs",
    prior=0.35,
    example=("Solve 5x + 4 = 3x + 12", "x = 2"),
)
def keeps_both_signs(move: Move) -> Iterator[Slip]:
    line = move.line
    if move.undoing.action in ("+", "-") and line.has(move.undoing.by):
        parts = addends(line.left) + addends(line.right)
        left, right = (total(p for p in parts if line.has(p) is own) for own in (True, False))
        yield move.becomes(replace(line, left=left, right=right))


@mistake(
    "Undoes the operations in the wrong order",
    "Undo the last thing that was done to the letter first, and do it to the whole of each side.",
    id="undoing.wrong_order",
    prior=0.45,
    example=("Solve x/3 + 2 = 7", "x = 19"),
)
def wrong_order(move: Move) -> Iterator[Slip]:
    first, second, line = move.undoing, move.following, move.line
    if second and {first.action, second.action} <= INVERSE.keys() and not line.has(line.right):
        yield move.becomes(replace(second.done(line), left=first.applied(second.rest)).neat())


@mistake(
    "Subtracts or adds a number that multiplies or divides the letter",
    "A number next to a letter multiplies it, and one under it divides it. Undo that operation.",
    id="undoing.subtracts_the_coefficient",
    prior=0.14,
    variants={"one step": 3.2, "added": 0.8},
    example=("Solve 4x = 28", "x = 24"),
)
def subtracts_the_coefficient(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    if action == "*" and exact(by) != -1:
        yield move.becomes(replace(move.done, right=right - by, sign=move.line.sign), _alone(move))
    if action == "÷" or (action == "*" and move.alone):
        yield move.gives(right + by, "one step" if action == "÷" and move.alone else "added")
    if action == "under" and move.alone:
        yield move.gives(by - right, "one step")
    if action == "÷" and move.alone:
        yield move.gives(right - by, "added")


@mistake(
    "Divides the wrong way round when solving",
    "Divide the other side by the number that multiplies the letter, even if it is the larger one.",
    id="undoing.divides_backwards",
    prior=0.1,
    variants={"not whole": 5.5, "one step": 3},
    example=("Solve 12x = 3", "x = 4"),
)
def divides_backwards(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    wrong = right / by if action == "under" else by / right
    if action == "under" or (action == "*" and exact(by) != -1):
        is_neat = (value := exact(wrong)) is not None and value.denominator == 1
        yield move.gives(wrong, "not whole" if is_neat else _alone(move))


@mistake(
    "Subtracts the wrong way round when solving",
    "Take the same amount from both sides, and keep the other side's number first.",
    id="undoing.subtracts_backwards",
    prior=0.2,
    variants={"one step": 1.5, "negative": 2.2, "plain": 0.3},
    example=("Solve x + 9 = 4", "x = 5"),
)
def subtracts_backwards(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    is_due = action == "+" or (action == "-" and move.alone)
    if is_due and not move.line.has(by) and not move.line.has(right):
        is_negative = action == "+" and (exact(right - by) or 0) < 0
        is_plain = not move.alone and not variables(right)
        yield move.gives(
            by - right, "negative" if is_negative else "plain" if is_plain else _alone(move)
        )


@mistake(
    "Divides or multiplies to undo an addition or a subtraction",
    "This number is added or subtracted, so undo it by subtracting or adding.",
    id="undoing.scales_for_shift",
    prior=0.2,
    example=("Solve x + 4 = 20", "x = 5"),
)
def scales_for_shift(move: Move) -> Iterator[Slip]:
    action, by, right = move.undoing.action, move.undoing.by, move.line.right
    if action in ("+", "-") and move.alone and not move.line.has(by):
        for wrong in right / by, right * by:
            if (value := exact(wrong)) is None or (value.denominator == 1 and abs(value) < 100):
                yield move.gives(wrong)


@mistake(
    "Undoes an operation on one side only",
    "Whatever you do to one side, do to the other. Put your answer back in to check it.",
    id="undoing.skips_a_step",
    prior=0.14,
    variants={"last": 1.2, "stops": 2.6, "one step": 0.4},
    example=("Solve 3x + 6 = 21", "x = 15"),
)
def skips_a_step(move: Move) -> Iterator[Slip]:
    undoing = move.undoing
    if undoing.action in INVERSE and not move.line.has(undoing.by) and exact(undoing.by) != -1:
        is_whole = move.following is None and isinstance(move.line.right, Num) and not move.later
        variant = "stops" if is_whole else "last" * (move.following is None)
        yield move.gives(move.line.right, _alone(move) or variant)


@mistake(
    "Loses the minus sign in front of the letter",
    "The minus sign belongs to the letter's term. Divide or multiply by the number, sign and all.",
    id="undoing.loses_the_minus",
    prior=0.7,
    example=("Solve 9 - 2x = 1", "x = -4"),
)
def loses_the_minus(move: Move) -> Iterator[Slip]:
    if move.undoing.is_by_negative:
        yield move.becomes(replace(move.undoing, by=negated(move.undoing.by)).done(move.line))


@mistake(
    "Does not reverse the inequality when multiplying or dividing by a negative number",
    "Multiplying or dividing both sides by a negative number turns the inequality sign round.",
    id="inequalities.sign_not_reversed",
    prior=0.85,
    example=("Solve -3x > 12", "x > -4"),
)
def sign_not_reversed(move: Move) -> Iterator[Slip]:
    if move.undoing.is_by_negative and move.line.sign != "=":
        yield move.becomes(replace(move.done, sign=move.done.sign.translate(TURNED)))


@mistake(
    "Multiplies or divides only one term of a side",
    "When you multiply or divide a side, do it to every term on that side.",
    id="undoing.scales_one_term",
    prior=0.45,
    variants={"first": 0.8, "side": 1.4},
    example=("Make x the subject of y = 4x + 7", "x = y - 7/4"),
)
def scales_one_term(move: Move) -> Iterator[Slip]:
    line, undoing = move.line, move.undoing
    if undoing.action in ("*", "÷", "^", "root") and is_sum(line.right):
        *first, last = addends(unbracketed(line.right))
        inverse, is_taken = INVERSE[undoing.action], is_negated(last)
        part = neat(Op(inverse, (negated(last) if is_taken else last, undoing.by)))
        yield move.gives(total([*first, negated(part) if is_taken else part]))
        yield move.gives(total([neat(Op(inverse, (total(first), undoing.by))), last]), "first")
    elif undoing.action == "clear" and (scale := common_denominator(line)):
        left, right = (
            total(cleared(p, scale) if denominator(p) or not at else p for at, p in enumerate(side))
            for side in (addends(line.left), addends(line.right))
        )
        yield move.becomes(replace(line, left=left, right=right))
        if not line.has(line.right):
            slip = move.becomes(replace(move.done, right=line.right), "side")
            why = "Clears the fractions on one side and leaves the other side as it is"
            yield replace(slip, misconception=why, feedback="Multiply both sides by the same.")


@mistake(
    "Does not multiply both sides by the same thing to clear fractions",
    "To clear fractions, multiply both sides by the same thing: both of the denominators.",
    id="undoing.own_denominator",
    prior=0.4,
    variants={"dropped": 0.6},
    example=("Solve (x + 1)/2 = (x + 6)/3", "x = -16"),
)
def own_denominator(move: Move) -> Iterator[Slip]:
    if move.undoing.action == "clear":
        a, b = (
            side.args if isinstance(side, Op) and side.op == "/" else (side, num(1))
            for side in (move.line.left, move.line.right)
        )
        yield move.becomes(replace(move.line, left=neat(a[1] * a[0]), right=neat(b[1] * b[0])))
        yield move.becomes(replace(move.line, left=a[0], right=b[0]), "dropped")


@mistake(
    "Multiplies only the first term in each bracket",
    "What multiplies a bracket, or a whole numerator, multiplies every term in it.",
    id="undoing.first_terms_only",
    prior=0.6,
    example=("Solve 5(x + 1) = 3(x + 7)", "x = 3"),
)
def first_terms_only(move: Move) -> Iterator[Slip]:
    if move.undoing.action in ("clear", "expand"):
        line = move.done if move.undoing.action == "clear" else move.line
        left, right = loosened(line.left), loosened(line.right)
        if left != line.left and right != line.right:
            yield move.becomes(replace(line, left=left, right=right).neat())


@mistake(
    "Undoes a power by dividing, or a root by multiplying",
    "Squaring is not doubling. The inverse of a power is a root, and of a root is a power.",
    id="undoing.power_as_multiple",
    prior=0.45,
    example=("Solve √x = 10", "x = 20"),
)
def power_as_multiple(move: Move) -> Iterator[Slip]:
    action, right, by = move.undoing.action, move.line.right, move.undoing.by
    if action in ("^", "root"):
        yield move.gives(right / by if action == "^" else right * by)


@mistake(
    "Takes a letter divided by itself to be zero",
    "Anything divided by itself is 1, so the number in front of the letter is left.",
    id="undoing.cancels_to_zero",
    prior=0.75,
    example=("Solve 6x/x = 3x", "x = 0"),
)
def cancels_to_zero(move: Move) -> Iterator[Slip]:
    if move.undoing.action == "tidy":
        for line in move.line, move.line.turned():
            if line.has(line.left) and not line.has(neat(line.left)) and not is_sum(line.left):
                yield move.becomes(replace(line, left=num(0)))


@mistake(
    "Reads a number minus the letter as the letter minus the number",
    "Here it is the letter's term that is subtracted. The number in front is positive.",
    id="undoing.swaps_the_subtraction",
    prior=0.45,
    example=("Solve 4 - x = 10", "x = 14"),
)
def swaps_the_subtraction(move: Move) -> Iterator[Slip]:
    line = move.line
    match line.left:
        case Op("-", (number, term)) if not line.has(number) and not line.has(line.right):
            if move.undoing.action != "tidy":
                yield move.becomes(replace(line, left=term - number))
