"""Picking out the quadratic equation that has no real solutions, or only one."""

from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import Expr, Relation, num
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.algebra._algebra import letters
from misstep.mistakes.topics.algebra._terms import addends, coefficients, negated, total


def count(left: Expr, right: Expr) -> int | None:
    """How many real solutions a quadratic equation has."""
    match coefficients(left - right, min(letters(left, right), default="x"), 2):
        case [a, b, c] if a:
            return (b * b >= 4 * a * c) + (b * b > 4 * a * c)
    return None


@dataclass(frozen=True)
class Counting(Checked):
    left: Expr
    right: Expr


@reader
def few_solutions(problem: Problem) -> Iterator[Counting]:
    asked = problem.says(
        r"has (no|exactly one|only one|one|a repeated) (?:real )?(?:solution|root)"
    )
    match problem.answer:
        case Relation((left, right), ("=",)) if asked and count(left, right) == (asked[1] != "no"):
            yield Counting(problem, left, right)


@mistake(
    "Judges the number of solutions from the look of an equation",
    "Get the square on its own. It has two roots if positive, one if zero and none if negative.",
    prior=0.5,
    variants={"dropped": 0.7},
    example=("Which equation has no real solutions?", "w^2 + 9 = 0", "w^2 - 9 = 0"),
)
def misjudges_count(task: Counting) -> Iterator[Slip]:
    *rest, last = parts = addends(task.left)
    versions = []
    if task.right != num(0):
        versions += [(total([*parts, task.right]), num(0), ""), (task.left, num(0), "dropped")]
    if rest:
        versions += [
            (total([*rest, negated(last)]), task.right, ""),
            (total(rest), task.right, "dropped"),
        ]
    for left, right, variant in versions:
        if (found := count(left, right)) not in (None, count(task.left, task.right)):
            note = f"The number of real solutions of this one is {found}"
            yield Slip(Relation((left, right)), None, note, variant)
