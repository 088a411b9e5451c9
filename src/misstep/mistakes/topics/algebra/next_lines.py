"""A line of working in which brackets are expanded, or the same is added to both sides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, islice, product

from misstep.maths import Expr, Op, Relation, Var, equivalent, num, show
from misstep.maths.shapes import is_expanded
from misstep.maths.solving import same_solutions
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked, Conclusive
from misstep.mistakes.topics.algebra._algebra import letters, relations
from misstep.mistakes.topics.algebra._balance import misexpansions
from misstep.mistakes.topics.algebra._terms import Term, Terms, collected, row, terms_in, times


@dataclass(frozen=True)
class Balanced(Checked, Conclusive):
    before: Relation
    added: Terms

    def gives(self, left: Terms, right: Terms, how: str, variant: str = "") -> Iterator[Slip]:
        wrong = replace(self.before, sides=(row(collected(left)), row(collected(right))))
        if letters(*wrong.sides) and not same_solutions(wrong, self.before):
            yield Slip(wrong, None, how, variant)


@dataclass(frozen=True)
class Rooted(Checked, Conclusive):
    """Both sides have been square rooted, to give `side` = ±`size`."""

    side: Expr
    size: Expr


def balanced(before: Relation, after: Relation) -> Terms | None:
    """The terms that have been added to both sides, if that and expanding is all that was done."""
    if before.signs != after.signs or len(before.sides) != 2 or before == after:
        return None
    left, right = (new - old for new, old in zip(after.sides, before.sides, strict=True))
    is_plain = terms_in(left) and all(map(is_expanded, after.sides)) and "/" not in show(before)
    return collected(terms_in(left)) if is_plain and equivalent(left, right) else None


@reader
def next_line(problem: Problem) -> Iterator[Task]:
    key = problem.answer
    if not isinstance(key, Relation) or problem.expr or problem.says(NEGATED):
        return
    match key.sides:
        case side, Op("±", (size,)) if relations(problem):
            yield Rooted(problem, side, size)
        case _ if not any(isinstance(side, Var) for side in key.sides):
            for before in reversed(relations(problem)[:4]):
                if (added := balanced(before, key)) is not None and len(added) <= 2:
                    yield Balanced(problem, before, added)
                    return


@mistake(
    "Adds to one side of an equation what it takes from the other",
    "Do exactly the same to both sides: if you subtract from one, subtract from the other.",
    prior=0.7,
    variants={"one side": 0.35},
    example=("Which line follows from 7x + 2 = 3x + 14?", "4x = 12", "10x = 16"),
)
def opposite_on_other_side(task: Balanced) -> Iterator[Slip]:
    def after(side: Expr, moved: Terms, sign: int) -> Terms:
        """A moved term is added `sign` times, except on the side where it cancels."""
        terms = terms_in(side)
        added = (
            t.sized(sign * t.size) if t in moved and -t not in terms else t for t in task.added
        )
        return [*terms, *added]

    for moved in *combinations(task.added, 1), *combinations(task.added, 2):
        names = " and ".join(show(abs(term).expr()) for term in moved)
        how = f"The sides are treated differently with {names}"
        for sign in (-1, 0) if len(moved) == 1 else (-1,):
            left, right = (after(side, moved, sign) for side in task.before.sides)
            yield from task.gives(left, right, how, "one side" * (not sign))


@mistake(
    "Does not multiply every term in a bracket of an equation",
    "The number outside a bracket, with its sign, multiplies every term inside, and nothing else.",
    prior=0.75,
    example=("Which line follows from 5(x + 2) = 30?", "5x + 10 = 30", "5x + 2 = 30"),
)
def expands_wrongly(task: Balanced) -> Iterator[Slip]:
    versions = [[side, *(wrong for wrong, _ in misexpansions(side))] for side in task.before.sides]
    for sides in islice(product(*versions), 1, 6):
        left, right = ([*terms_in(side), *task.added] for side in sides)
        yield from task.gives(left, right, "A bracket is not fully multiplied out")


@mistake(
    "Takes the square root of an equation wrongly",
    "Take the square root of both sides, and remember that it can be positive or negative.",
    prior=0.8,
    variants={"halved": 0.5},
    example=("Which line follows from (x + 1)^2 = 64?", "x + 1 = ±8", "x + 1 = 8"),
)
def one_root(task: Rooted) -> Iterator[Slip]:
    yield Slip(Relation((task.side, task.size)), None, "The negative root is missed")
    if square := exact(task.size**2):
        yield Slip(Relation((task.side, num(square / 2))), None, f"{square} is halved", "halved")


@dataclass(frozen=True)
class Scaled(Checked):
    """Every term of an equation is multiplied by `scale`."""

    before: Relation
    scale: Fraction


@reader
def multiplied(problem: Problem) -> Iterator[Scaled]:
    key = problem.answer
    if isinstance(key, Relation) and problem.says("multipl|doubl") and not problem.says(NEGATED):
        for before in relations(problem)[:3]:
            old, new = ([t for side in r.sides for t in terms_in(side)] for r in (before, key))
            if len(old) == len(new) > 2 and len(before.sides) == 2 and old[0].size:
                scale = new[0].size / old[0].size
                if scale != 1 and new == [term.sized(scale * term.size) for term in old]:
                    yield Scaled(problem, before, scale)


@mistake(
    "Multiplies only some terms of an equation",
    "Multiply every term, on both sides of the equation, by the same number.",
    prior=0.75,
    example=("Multiply 2x + y = 7 by 3", "6x + 3y = 21", "6x + 3y = 7"),
)
def scales_a_part(task: Scaled) -> Iterator[Slip]:
    left, right = map(terms_in, task.before.sides)
    k = [Term.of(task.scale)]
    first = [*times(k, left[:1]), *left[1:]]
    for a, b in (times(k, left), right), (first, right), (first, times(k, right)):
        if not same_solutions(wrong := replace(task.before, sides=(row(a), row(b))), task.before):
            yield Slip(wrong, None, f"Not every term is multiplied by {task.scale}")
