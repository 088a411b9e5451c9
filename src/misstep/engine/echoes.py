"""Where a question was not solved, the sort of task that ends in a key like its own.

Whatever led to (x + 2)(x - 5) or to y = 3x - 1, students slip there as they do in any factorising,
or with any line. These tasks come from the key, so they only ever give guesses.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import cast

from misstep.engine.problem import Problem
from misstep.maths import Expr, Op, Relation, Var, is_literal, num, show, variables
from misstep.maths.shapes import operator
from misstep.maths.solving import unknowns
from misstep.reading import sole_expr
from misstep.reading.algebra import algebra, is_elementary
from misstep.reading.plane import is_line
from misstep.tasks import Task
from misstep.tasks.calculation import scientific
from misstep.tasks.express import Express, Sign
from misstep.tasks.line import Line
from misstep.tasks.method import Method
from misstep.tasks.next_line import NextLine
from misstep.tasks.plane import Y
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.sequence import Sequence
from misstep.tasks.shortcut import Shortcut
from misstep.tasks.solve import Solve
from misstep.tasks.task import is_calculation
from misstep.tasks.terms import addends, collected, factors, is_sum, length, terms_of, written

LONGEST = 7
"""The most numbers and letters in a side of the key."""


def echoes(problem: Problem) -> Iterator[Task]:
    """The key itself is the answer to each."""
    key, expr = problem.answer, sole_expr(problem.answer)
    sides = key.sides if isinstance(key, Relation) else (expr,) if expr else ()
    if not sides or not is_elementary(*sides) or max(map(length, sides)) > LONGEST:
        return
    if isinstance(key, Relation) and key.sides[0] == Y and expr and is_line(key):
        yield Line("equation", key)
    elif expr and is_calculation(expr) and not variables(expr) and not scientific(expr):
        # The rivals of a bare power are other powers, unless the ways to write it are asked about.
        if operator(expr) != "^" or problem.says("calculation|same|equivalent|mean"):
            yield Method(expr)
    elif expr and variables(expr) - {"?"}:
        yield from _of_an_expression(problem, expr)
    elif isinstance(key, Relation) and not expr and unknowns(key) - {"?"}:
        if len(unknowns(key)) == 1 and (len(sides) == 3 or isinstance(sides[0], Var)):
            yield Solve(key)
        elif len(sides) == 2 and sides[1] == num(0) and sum(map(is_sum, factors(sides[0]))) == 2:
            yield NextLine(
                Relation((written(collected(terms_of(sides[0]))), sides[1])), "factorised"
            )
        elif key.signs in [(sign,) for sign in "<>≤≥"] or (
            key.signs == ("=",) and _is_story(problem)
        ):
            yield Express(sides[0], cast(Sign, key.signs[0]), sides[1])


def in_the_keys_form(problem: Problem, task: Task) -> Iterator[Task]:
    """Where any of many methods would do, the task with the one that the key happens to use."""
    target = sole_expr(problem.answer)
    if isinstance(task, Method) and task.asks == "same" and target and not is_literal(target):
        yield replace(task, target=target)
    elif isinstance(task, Shortcut) and not task.fails:
        yield replace(task, way=show(problem.answer))


def _of_an_expression(problem: Problem, expr: Expr) -> Iterator[Task]:
    expanded = written(collected(terms_of(expr)))
    brackets = [sum(map(is_sum, factors(part))) for part in addends(expr)]
    if brackets in ([2], [3]):
        yield Rewrite(expanded, "factorised")
    elif brackets == [2, 0] and isinstance(expr, Op):
        yield Rewrite(expanded, "completed_square")
    elif variables(expr) == {"n"} and problem.says("sequence|pattern|nth"):
        yield Sequence(
            "rule", Fraction(1), tuple(map(Sequence("term", rule=expr).term, range(1, 6)))
        )
    elif _is_story(problem):
        yield Express(expr)


def _is_story(problem: Problem) -> bool:
    """Whether its letters come singly, so that the key must have been put together from them."""
    found = algebra(problem)
    return not found.relations and all(length(expr) < 3 for expr in found.exprs)
