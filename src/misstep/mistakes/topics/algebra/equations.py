"""Solving an equation or an inequality, or changing a formula's subject, one line at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from misstep.maths import (
    Expr,
    Relation,
    Var,
    equivalent,
    is_literal,
    show,
    variables,
    walk,
)
from misstep.maths.solving import same_solutions
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, reader
from misstep.mistakes.calculation import value_of
from misstep.mistakes.topics.algebra._algebra import figure, figures, letters, relations, sides_of
from misstep.mistakes.topics.algebra._balance import (
    Line,
    Undoing,
    as_answer,
    neat,
    solution,
    working,
)
from misstep.mistakes.topics.algebra.next_lines import balanced
from misstep.mistakes.topics.algebra.substitution import (
    Values,
    guessed_values,
    known_values,
    worked,
)

_SOLVABLE = ("=", "<", ">", "≤", "≥")


@dataclass(frozen=True)
class Equation(Task):
    """A line to solve for its letter. The key may be the solution, or a line on the way to it."""

    line: Line
    mirror: Line | None = field(default=None, kw_only=True)
    """The line that results if a given value is put in for the wrong letter."""

    def solve(self) -> Expr | Relation | None:
        end = solution(self.line)
        if end is None or end.sign == "=":
            return end.right if end else None
        return self.relation(end, neat(end.right))

    def relation(self, end: Line, value: Expr) -> Relation:
        """An inequality with its letter on the same side as the key has it."""
        line = replace(end, right=value)
        key = self.problem.answer
        is_turned = isinstance(key, Relation) and not variables(key.sides[0])
        return (line.turned() if is_turned else line).relation

    def parts(self) -> Iterator[Task]:
        for at, (line, undoing) in enumerate(working(self.line)):
            yield Move(self.problem, line, undoing, self, at)
        end = solution(self.line)
        if end and end.sign == "=" and len(working(self.line)) < 3 and _is_awkward(end.right):
            yield Calculation(self.problem, end.right, "equation")

    def leads_to(self, wrong: Line, note: str, variant: str = "") -> Iterator[Slip]:
        """What a wrong line comes to when the rest is done correctly."""
        end, right = solution(wrong), solution(self.line)
        if not end or not right or (end.sign == right.sign and equivalent(end.right, right.right)):
            return
        value = exact(end.right)
        if value is None:
            if variables(end.right) or self.problem.value is None:
                answer = as_answer(end.right, self.problem)
                yield Slip(self._answer(end, answer), note=note, variant=variant)
            return
        shown = None if is_literal(end.right) or end.sign != "=" else end.right
        for number, form in figures(value, self.problem):
            yield Slip(self._answer(end, number), shown, note, form or variant)

    def _answer(self, end: Line, value: Expr) -> Expr | Relation:
        return value if self.line.sign == "=" else self.relation(end, value)

    def finish(self, slip: Slip) -> Slip | None:
        if slip.answer is None and (value := value_of(slip)) is not None:
            return replace(slip, answer=figure(value, self.problem))
        return slip

    @property
    def is_formula(self) -> bool:
        return len(letters(self.line.left, self.line.right)) > 1

    @property
    def kind(self) -> str:
        form = "formula" if self.is_formula else "equation" if self.line.sign == "=" else "unequal"
        return f"{type(self).__name__}.{form}"


@dataclass(frozen=True)
class NextLine(Equation):
    """The key is the line that follows move number `at`."""

    at: int

    def solve(self) -> Relation | None:
        return self.problem.answer if isinstance(self.problem.answer, Relation) else None

    def parts(self) -> Iterator[Task]:
        yield from islice(super().parts(), self.at, self.at + 1)

    def leads_to(self, wrong: Line, note: str, variant: str = "") -> Iterator[Slip]:
        line, key = wrong.neat(), self.solve()
        before, undoing = working(self.line)[self.at]
        if key and not equivalent(key.sides[0], undoing.done(before).left):
            line = line.turned()
        if not same_solutions(line.relation, self.line.relation):
            yield Slip(line.relation, note=note, variant=variant)


@dataclass(frozen=True)
class Move(Task):
    """One line of the working, with what should be done to it."""

    line: Line
    undoing: Undoing
    whole: Equation
    at: int

    @cached_property
    def following(self) -> Undoing | None:
        return next((undoing for _, undoing in working(self.undoing.done(self.line))), None)

    def becomes(self, wrong: Line, variant: str = "") -> Iterator[Slip]:
        note = f"{show(self.line.neat(False).relation)} becomes {show(wrong.neat().relation)}"
        yield from self.whole.leads_to(wrong, note, variant)

    def gives(self, right: Expr, variant: str = "") -> Iterator[Slip]:
        """The letter's side is dealt with correctly, and the other side becomes `right`."""
        yield from self.becomes(replace(self.undoing.done(self.line), right=right), variant)


def _is_awkward(calculation: Expr) -> bool:
    """Whether a number is large, negative or not whole, so that arithmetic is being tested too."""
    values = [exact(node) for _, node in walk(calculation) if is_literal(node)]
    return not variables(calculation) and any(v and v not in range(-1, 21) for v in values)


def _lines(problem: Problem) -> Iterator[tuple[Expr, str, Expr]]:
    for relation in relations(problem)[:4]:
        if len(relation.signs) == 1 and relation.signs[0] in _SOLVABLE:
            left, right = relation.sides
            if not (isinstance(left, Var) and is_literal(right)):
                yield left, relation.signs[0], right


def _readings(problem: Problem) -> Iterator[Equation]:
    named = [side.name for side in sides_of(problem.answer) if isinstance(side, Var)]
    for left, sign, right in _lines(problem):
        names = letters(left, right)
        if len(names) == 1 or (problem.value is None and len(names) < 7):
            for letter in sorted(names.intersection(named) or names):
                yield Equation(problem, Line(left, right, letter, sign))
        elif problem.value is not None:
            for values in known_values(problem) or _one_told(problem, names):
                if len(unknown := names - values.keys()) == 1:
                    yield _with_values(problem, Line(left, right, min(unknown), sign), values)


def _with_values(problem: Problem, line: Line, values: Values) -> Equation:
    def put(values: Values, letter: str) -> Line:
        return Line(worked(line.left, values), worked(line.right, values), letter, line.sign)

    given = sorted(letters(line.left, line.right) - {line.letter})
    mirror = put({line.letter: values[given[0]]}, given[0]) if len(given) == 1 else None
    return Equation(problem, put(values, line.letter), mirror=mirror)


def _one_told(problem: Problem, names: frozenset[str]) -> Iterator[dict[str, Expr]]:
    for name in sorted(names) if len(names) == 2 and problem.says("table|formula") else ():
        yield from guessed_values(problem, frozenset({name}))


def _is_line(line: Line, key: Relation) -> bool:
    return any(
        key.signs == (way.sign,) and all(map(equivalent, key.sides, (way.left, way.right)))
        for way in (line, line.turned())
    )


@reader
def equation(problem: Problem) -> Iterator[Equation]:
    key = problem.answer
    if problem.expr is None and not isinstance(key, Relation):
        return
    for task in _readings(problem):
        steps = working(task.line)
        if isinstance(key, Relation) and not any(isinstance(side, Var) for side in key.sides):
            for at, (before, undoing) in enumerate(steps):
                if (
                    _is_line(undoing.done(before), key)
                    and balanced(task.line.relation, key) is None
                ):
                    yield NextLine(problem, task.line, at)
                    return
        elif steps:
            yield task
