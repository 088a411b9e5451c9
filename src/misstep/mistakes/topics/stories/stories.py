"""Find the calculation that a word problem tells and does not show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import accumulate
from math import inf
from operator import add

from misstep import maths
from misstep.maths import Expr, Num, Op, Operator, plain, walk
from misstep.mistakes import Calculation, Problem, Slip, Step, Task, exact
from misstep.mistakes.calculation import value_of
from misstep.mistakes.givens import MONEY, Given, givens, is_plausible
from misstep.mistakes.rules import last_resort
from misstep.mistakes.topics.arithmetic import columns
from misstep.mistakes.topics.stories._search import Search, is_story, worth
from misstep.mistakes.topics.stories._story_numbers import conversions, story_terms
from misstep.mistakes.topics.stories.leftovers import groupings

_LOSS = r"los[te]|drop|f[ae]ll|descend|withdr|decreas|below|owe|debt|sink|sank|penalt"
ROUGHLY = r"estimat|approximat|\babout how|roughly|closest to|reasonable"


@dataclass(frozen=True)
class Story(Calculation):
    """A calculation that the stem tells and does not show."""

    origin: str = "searched"
    stated: tuple[Given, ...] = ()
    """The story's numbers, less its dates."""

    def solve(self) -> Expr:
        """The search has checked it, and allowed for rounding."""
        return self.problem.expr or self.expr

    @property
    def is_chain(self) -> bool:
        """Whether it has several steps, other than the adding up of one column."""
        return len(self.operations) > 1 and not columns.addends(self.expr)

    @cached_property
    def factors(self) -> set[Num]:
        """The numbers that only convert between units."""
        stated = {given.value for given in givens(self.problem)}
        return {Num(factor) for factor in conversions(self.problem).keys() - stated}

    @cached_property
    def prices(self) -> set[Expr]:
        return {given.expr for given in self.stated if given.unit in MONEY}

    def parts(self) -> Iterator[Step]:
        for step in super().parts():
            yield Link(*(getattr(step, f.name) for f in fields(step))) if self.is_chain else step

    def finish(self, slip: Slip) -> Slip | None:
        """Keep what a student could take for the answer, written as they would write it."""
        problem, value = self.problem, value_of(slip)
        is_mixed = problem.says(r"\d \d+/\d") and "/" not in problem.key and (value or 0) > 1
        if (is_mixed or self.in_lowest_terms) and "." not in problem.key.rstrip("."):
            return self.as_mixed_number(slip)
        if isinstance(slip.answer, Op) and "/" not in problem.text + plain(problem.key):
            return None
        if slip.answer is not None or slip.calculation is None:
            return slip
        if not value or value < 0 or self._is_wild(value):
            return None
        has_decimals = problem.says(r"\d\.\d") and (1000 * value).denominator == 1
        divides = isinstance(slip.calculation, Op) and slip.calculation.op == "÷" and value > 2
        if (
            is_plausible(value, problem)
            or has_decimals
            or (divides and problem.style.unit in MONEY)
        ):
            return slip
        return replace(slip, answer=round(value)) if divides and problem.says("how many") else None

    def _is_wild(self, value: Fraction) -> bool:
        """Someone who is sharing out hundreds does not think that each share is larger still."""
        match self.expr:
            case Op("÷", (Num(total), Num(shares))) if total > 150 and shares > 4:
                return value > total / 2
        return False


@dataclass(frozen=True)
class Link(Step):
    """One step of several. Such a story tests the choice of steps, not how each is worked."""

    @property
    def drilled(self) -> bool:
        return False

    def finish(self, slip: Slip) -> Slip | None:
        is_in_the_working = self.in_figures and slip.note
        return None if is_in_the_working else super().finish(slip)


@last_resort
def story(problem: Problem) -> Iterator[Task]:
    key = problem.value
    if not key or abs(key) >= 10**12 or not is_story(problem):
        return
    if key < 0 and not problem.says(_LOSS):
        return
    search = Search(problem, story_terms(problem))
    expr, cost = search.cheapest(abs(key))
    if key < 0:
        yield from _repeated_loss(problem, expr)
    elif not problem.says(ROUGHLY) and (rival := list(groupings(problem, search, key, cost))):
        yield from rival
    elif expr := expr if expr and exact(expr) == key else _rounded(problem, search, key):
        yield Story(problem, _in_order(expr, search.stated), stated=search.stated)


def _repeated_loss(problem: Problem, size: Expr | None) -> Iterator[Calculation]:
    match size:
        case Op("*" | "÷" as op, (Num() as a, Num() as b)):
            yield Calculation(problem, Op(op, (-a, b)), "searched")


def _rounded(problem: Problem, search: Search, key: Fraction) -> Expr | None:
    """A calculation whose answer is given to the nearest penny, or some other decimal place."""
    if key.denominator == 1 or not problem.says(r"nearest|decimal place|round|\$|£"):
        return None
    places = problem.expr.places if isinstance(problem.expr, Num) else 0
    for _, total, size in search.divisions(worth(key)):
        for expr in total / size, total * size:
            if maths.round_to(maths.evaluate(expr), Fraction(1, 10 ** max(places, 1))) == key:
                return expr
    return None


def _in_order(expr: Expr, stated: Sequence[Given]) -> Expr:
    """Sums as a student does them: in the order told, with what is taken away added up first."""
    places = {given.expr: given.start for given in reversed(stated)}
    told = sorted(_signed(expr), key=lambda row: min(places.get(n, inf) for _, n in walk(row[1])))
    first = next(row for row in told if row[0] == "+")
    told.remove(first)
    if len(told) > 1 and all(sign == "-" for sign, _ in told):
        return first[1] - reduce(add, (part for _, part in told))
    totals = list(
        accumulate(told, lambda total, row: Op(row[0], (total, row[1])), initial=first[1])
    )
    return totals[-1] if all(maths.evaluate(total) > 0 for total in totals) else expr


def _signed(expr: Expr, sign: Operator = "+") -> list[tuple[Operator, Expr]]:
    if not isinstance(expr, Op) or expr.op not in ("+", "-"):
        return [(sign, expr)]
    left, right = expr.args
    return _signed(left, sign) + _signed(right, "+" if expr.op == sign else "-")
