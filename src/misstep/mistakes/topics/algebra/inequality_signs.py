"""Mistakes with the sign while solving an inequality."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Relation, Var
from misstep.maths.solving import TURNED
from misstep.mistakes import Slip, mistake
from misstep.mistakes.topics.algebra._algebra import STRICTNESS
from misstep.mistakes.topics.algebra.equations import Move, NextLine


@mistake(
    "Keeps the inequality sign when multiplying or dividing by a negative",
    "Multiplying or dividing both sides by a negative number reverses the inequality sign.",
    prior=0.85,
    example=("Solve -3x < 12", "x > -4", "x < -4"),
)
def does_not_reverse(move: Move) -> Iterator[Slip]:
    if move.undoing.is_by_negative and move.line.sign != "=":
        yield from move.becomes(replace(move.undoing.done(move.line), sign=move.line.sign))


@mistake(
    "Changes the inequality sign while solving",
    "The sign stays as it is unless you multiply or divide by a negative, or swap the sides.",
    prior=0.5,
    variants={"equals": 0.6, "strictness": 0.4},
    example=("Solve 3x + 1 < 13", "x < 4", "x > 4"),
)
def changes_the_sign(move: Move) -> Iterator[Slip]:
    done = move.undoing.done(move.line)
    if done.sign != "=" and (move.following is None or isinstance(move.whole, NextLine)):
        if not move.undoing.is_by_negative:
            yield from move.becomes(replace(done, sign=done.sign.translate(TURNED)))
        yield from move.becomes(replace(done, sign="="), "equals")
        match move.problem.answer:
            case Relation((value, Var() as letter), signs):
                swapped = Relation((letter, value), signs)
                yield Slip(swapped, None, "The sides are swapped but the sign is not", "sides")
        yield from move.becomes(replace(done, sign=done.sign.translate(STRICTNESS)), "strictness")
