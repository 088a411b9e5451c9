"""A box that hides one term of an identity, such as 5(□ + 4) ≡ 15x + 20."""

from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import Expr, Relation, equivalent, show, substitute, variables
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.topics.algebra._algebra import letters, statements
from misstep.mistakes.topics.algebra._terms import ONE, Term, term_of, terms_in
from misstep.mistakes.topics.algebra.simplifying import Simplify


@dataclass(frozen=True)
class HiddenTerm(Task):
    """`factor` times the hidden term gives `result`."""

    factor: Term
    result: Term

    def solve(self) -> Expr:
        return self.result.expr() / self.factor.expr()

    def parts(self) -> Iterator[Simplify]:
        if variables(self.solve()):
            yield Simplify(self.problem, self.solve())


@reader
def boxed(problem: Problem) -> Iterator[HiddenTerm]:
    if "□" not in problem.text or not problem.expr or not (key := term_of(problem.expr)):
        return
    for found in statements(problem):
        if isinstance(found, Relation) and len(found.sides) == 2 and len(letters(*found.sides)) > 1:
            terms = [term for side in found.sides for term in terms_in(side) if "?" in term.powers]
            if terms and equivalent(
                *(substitute(side, {"?": problem.expr}) for side in found.sides)
            ):
                factor = abs(terms[-1]) / Term.of(1, {"?": 1})
                if factor != ONE and "?" not in factor.powers:
                    yield HiddenTerm(problem, factor, factor * key)


@mistake(
    "Does not divide to find a term that has been multiplied",
    "The hidden term is multiplied by something, so divide the result by that to find it.",
    prior=0.5,
    variants={"multiplied": 0.5},
    example=("What goes in the box? 3(2x + □) ≡ 6x + 21", "7", "21"),
)
def does_not_divide(task: HiddenTerm) -> Iterator[Slip]:
    factor, result = task.factor, task.result
    yield Slip(result.expr(), None, f"{show(result.expr())} is copied into the box")
    yield Slip((result * factor).expr(), result.expr() * factor.expr(), variant="multiplied")
    if not result.letters:
        yield Slip(calculation=result.expr() - factor.expr())
