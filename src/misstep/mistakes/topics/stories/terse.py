"""Stories of two numbers that are too short to give the search its cues."""

from collections.abc import Iterator
from itertools import permutations

from misstep.maths import Expr, Num, Op
from misstep.mistakes import Problem, exact
from misstep.mistakes.givens import MONEY, givens, in_unit
from misstep.mistakes.rules import last_resort
from misstep.mistakes.topics.stories.stories import Story


@last_resort
def terse_story(problem: Problem) -> Iterator[Story]:
    if problem.value and len(stated := givens(problem)) == 2:
        amounts = [in_unit(given, problem.style.unit).expr for given in stated]
        is_money = all(given.unit in MONEY for given in stated)
        for a, b in permutations(amounts):
            for expr in _calculations(a, b, is_money and bool(problem.says("^(?:add|subtract)"))):
                if exact(expr) == problem.value:
                    yield Story(problem, expr, stated=stated)
                    return


def _calculations(a: Expr, b: Expr, is_money_sum: bool) -> Iterator[Expr]:
    if is_money_sum:
        yield from (a + b, a - b)
    elif isinstance(a, Op) and a.op == "/" and isinstance(b, Num) and 0 < (exact(a) or 0) < 1:
        yield from (a * b, b - a * b)
