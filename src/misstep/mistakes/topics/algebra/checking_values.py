"""Testing values in a statement: which pair fits an equation, and which claims are true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from misstep.maths import Relation, Several, evaluate, show
from misstep.maths.solving import assignments, holds
from misstep.maths.solving import relations as relations_in
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.topics.algebra._algebra import (
    Pair,
    figure,
    filled,
    key_values,
    letters,
    pair_of,
    relations,
)
from misstep.mistakes.topics.algebra._balance import Line, solution
from misstep.mistakes.topics.algebra.substitution import Values, known_values, misreadings, worked


@dataclass(frozen=True)
class Fitting(Checked):
    """A pair of values that satisfies every one of `conditions`."""

    conditions: Sequence[Relation]
    names: Sequence[str]
    pair: Pair

    def fits(self, pair: Pair) -> bool:
        return all(holds(r, dict(zip(self.names, pair, strict=True))) for r in self.conditions)

    def gives(self, pair: Pair, how: str, variant: str = "") -> Iterator[Slip]:
        if not self.fits(pair):
            yield Slip(filled(self.problem, *pair), None, how, variant)


@dataclass(frozen=True)
class Claims(Checked):
    """Statements such as 3w^2 = 75, each true for the values given."""

    claims: Sequence[Relation]
    values: Values


@reader
def tested(problem: Problem) -> Iterator[Task]:
    keyed, values = relations_in(problem.answer), key_values(problem)
    names = ["x", "y"] if pair_of(problem.answer) else list(assignments(problem.answer))
    if len(names) == len(values) == 2 and not problem.says(NEGATED + "|simultaneous"):
        if not problem.says("which|lies? on|satisf|fits?|solution|cross|meet|intersect"):
            return
        conditions = [r for r in relations(problem) if letters(*r.sides) <= set(names)]
        conditions = [r for r in conditions if r.signs != ("=",)] or conditions
        task = Fitting(problem, conditions, names, (values[0], values[1]))
        if conditions and task.fits(task.pair):
            yield task
    elif keyed and not names and problem.says("true|correct") and not problem.says(NEGATED):
        for known in known_values(problem)[:1]:
            if len(keyed) <= 2 and all(_is_true(claim, known) for claim in keyed):
                yield Claims(problem, keyed, known)


def _is_true(claim: Relation, values: Values) -> bool:
    left, right = claim.sides[0], exact(claim.sides[-1])
    is_claim = claim.signs == ("=",) and right is not None and bool(letters(left))
    return is_claim and exact(worked(left, values)) == right


@mistake(
    "Checks a pair of values in the wrong order, or without their signs",
    "Put the first value in for the first letter and the second for the other, with their signs.",
    prior=0.35,
    variants={"swapped": 1.8},
    example=("Which point lies on the line y = 2x + 3?", "(4, 11)", "(11, 4)"),
)
def misplaces_values(task: Fitting) -> Iterator[Slip]:
    x, y = task.pair
    yield from task.gives((y, x), "The values are swapped", "swapped")
    for pair in (x, -y), (-x, y):
        yield from task.gives(pair, "A sign is wrong")


@mistake(
    "Misreads an equation when testing values in it",
    "A number next to a letter multiplies it. Work out each side carefully and compare them.",
    prior=0.25,
    example=("Which point lies on the line y = 2x + 3?", "(4, 11)", "(4, 9)"),
)
def misreads_condition(task: Fitting) -> Iterator[Slip]:
    (first, second), x = task.names, task.pair[0]
    sides = task.conditions[0].sides
    for at, side in enumerate(sides[:2]):
        for wrong in misreadings(side):
            left, right = (
                worked(wrong if n == at else sides[n], {first: figure(x, task.problem)})
                for n in (0, 1)
            )
            end = solution(Line(left, right, second))
            if end and (y := exact(end.right)) is not None and y.denominator == 1:
                yield from task.gives((x, y), f"{show(side)} is taken as {show(wrong)}")


@mistake(
    "Misreads a product, a power or a bracket when checking a statement",
    "A number next to a letter multiplies it. Work out brackets first, then powers, then multiply.",
    prior=0.7,
    example=("When w = 3, which is true?", "2w^2 = 18", "2w^2 = 36"),
)
def misreads_claims(task: Claims) -> Iterator[Slip]:
    sides = [claim.sides[0] for claim in task.claims]
    for ways in islice(
        product(*((side, *islice(misreadings(side), 1)) for side in sides)), 1, None
    ):
        read = list(zip(sides, ways, strict=True))
        wrong = tuple(
            Relation((side, figure(evaluate(worked(way, task.values)), task.problem)))
            for side, way in read
        )
        how = " and ".join(f"{show(a)} is taken as {show(b)}" for a, b in read if a != b)
        yield Slip(wrong[0] if len(wrong) == 1 else Several(wrong), None, how)
