"""A fraction of an amount, and the amount from a fraction of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from misstep.maths import Expr, Num, Op, lowest_terms
from misstep.mistakes import Problem, Slip, Step, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.topics.arithmetic.fractions import parts_of


@dataclass(frozen=True)
class Whole(Task):
    """An amount to find from a given fraction of it."""

    top: int
    bottom: int
    part: Expr
    then: Expr | None = None
    """A second fraction, to be found of the whole."""

    @property
    def amount(self) -> Expr:
        return (self.part / self.top if self.top > 1 else self.part) * self.bottom

    def solve(self) -> Expr:
        return Op("of", (self.then, self.amount)) if self.then else self.amount

    def finish(self, slip: Slip) -> Slip | None:
        if self.then and slip.calculation and slip.variant != "unfinished":
            return replace(slip, calculation=Op("of", (self.then, slip.calculation)))
        return slip


@reader
def whole(problem: Problem) -> Iterator[Whole]:
    if not isinstance(problem.expr, Num) or not problem.says(r"\bof\b") or len(problem.numbers) > 4:
        return
    # A fraction with a unit, as in "bags of 1/4 pound", is an amount and not a share.
    numbers = [n.expr for n in problem.numbers if isinstance(n.expr, Num) or not n.unit]
    shares = [p for p in map(parts_of, numbers) if p and 0 < p.top < p.bottom and not p.whole]
    for share in shares:
        then = next((other.expr for other in shares if other != share), None)
        for part in (number for number in numbers if isinstance(number, Num)):
            if not problem.says("□") or len(shares) == 1:
                yield Whole(problem, share.top, share.bottom, part, then)


@mistake(
    "Finds the fraction of the given amount, when that amount is the part",
    "You are told the part, not the whole. The whole must be bigger than it.",
    prior=0.7,
    example=("2/3 of a number is 18. What is the number?", "27", "12"),
)
def fraction_of_the_part(task: Whole) -> Iterator[Expr]:
    yield Op("of", (lowest_terms(Fraction(task.top, task.bottom)), task.part))


@mistake(
    "Does only one of the two steps from a part to the whole",
    "Divide by the numerator to find one part, then multiply by the denominator for the whole.",
    prior=0.4,
    variants={"adds": 0.6, "rest": 0.4},
    example=("2/3 of a number is 18. What is the number?", "27", "54"),
)
def one_step_to_whole(task: Whole) -> Iterator[Slip]:
    if task.then:
        yield Slip(calculation=task.amount, variant="unfinished")
        yield Slip(calculation=Op("of", (task.then, task.part)), variant="unfinished")
    elif task.top > 1:
        yield Slip(calculation=task.part * task.bottom)
        yield Slip(calculation=task.part / task.top, variant="one-part")
        yield Slip(calculation=task.amount - task.part, variant="rest")
    else:
        yield Slip(calculation=task.part + task.bottom, variant="adds")


def share_of(step: Step) -> tuple[int, int, Expr] | None:
    """Numerator, denominator and amount, where a fraction of an amount comes out exactly."""
    orders = [(step.left, step.right), (step.right, step.left)]
    for part, amount in orders[: {"of": 1, "*": 2}.get(step.op, 0)]:
        share = parts_of(part)
        is_amount = not isinstance(amount, Op) and is_tidy(step.result, 2 * (step.op == "of"))
        if share and share.bottom > 1 and (step.op == "of" or not share.whole) and is_amount:
            return share.improper.top, share.bottom, amount
    return None


@mistake(
    "Finds one part of the amount and stops",
    "Dividing by the denominator gives one part. Multiply by the numerator to get all the parts.",
    prior=0.65,
    example=("Work out 3/5 of 40", "24", "8"),
)
def one_part_only(step: Step) -> Iterator[Expr]:
    if share := share_of(step):
        yield share[2] / share[1]


@mistake(
    "Divides the amount by the numerator and multiplies by the denominator",
    "The denominator says how many equal parts to make, so divide by it. Then use the numerator.",
    prior=0.45,
    example=("Work out 2/5 of 40", "16", "100"),
)
def share_upside_down(step: Step) -> Iterator[Expr]:
    if (share := share_of(step)) and step.last and is_tidy(exact(share[2] / share[0]), 2):
        top, bottom, amount = share
        yield (amount / top if top != 1 else amount) * bottom


@mistake(
    "Uses only the numerator to find a fraction of an amount",
    "Divide by the denominator to find one part, then multiply by the numerator.",
    prior=0.25,
    variants={"multiplies": 0.8},
    example=("Work out 2/5 of 40", "16", "20"),
)
def numerator_only(step: Step) -> Iterator[Slip]:
    if (share := share_of(step)) and share[0] > 1:
        top, _, amount = share
        if is_tidy(exact(amount / top), 1):
            yield Slip(calculation=amount / top, variant="divides")
        yield Slip(calculation=amount * top, variant="multiplies")


@mistake(
    "Finds the part that is left over, not the fraction asked for",
    "That is what remains when the fraction is taken away. The question wants the fraction itself.",
    prior=0.25,
    example=("Work out 2/5 of 40", "16", "24"),
)
def other_part(step: Step) -> Iterator[Expr]:
    if (share := share_of(step)) and 0 < share[0] < share[1] and step.op == "of" and step.last:
        yield share[2] - step.expr


@mistake(
    "Subtracts the denominator from the amount, or gives it as the answer",
    "The denominator says how many equal parts to share the amount into, so divide by it.",
    prior=0.25,
    variants={"itself": 0.7},
    example=("Work out 1/4 of 28", "7", "24"),
)
def misuses_denominator(step: Step) -> Iterator[Slip]:
    if (share := share_of(step)) and share[0] == 1 and step.op == "of" and step.alone:
        yield Slip(calculation=share[2] - share[1])
        yield step.gives(share[1], "read as the number of parts", "itself")


@mistake(
    "Halves only once to find a quarter or an eighth",
    "Halving once gives a half. Halve again for a quarter, and once more for an eighth.",
    prior=0.35,
    example=("What is a quarter of 52?", "13", "26"),
)
def halves_once(step: Step) -> Iterator[Expr]:
    if (share := share_of(step)) and share[:2] in ((1, 4), (1, 8)) and step.op == "of":
        yield share[2] / 2
