"""Function notation: values, composite functions and inverses."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

from misstep.maths import Expr, MathsError, Op, Var, parse, show, substitute, unbracketed, variables
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics.algebra._algebra import equations
from misstep.mistakes.topics.algebra._balance import Line, neat, solution
from misstep.mistakes.topics.algebra._terms import collected, like_key, terms_in
from misstep.mistakes.topics.algebra.equations import Equation
from misstep.mistakes.topics.algebra.simplifying import Simplify
from misstep.mistakes.topics.algebra.substitution import Substitution, worked

_CALL = re.compile(r"(?<![a-z])([fgh])(\^\(-1\))?\(?([fgh])?\(([^()]{1,12})\)")
_X = Var("x")


@dataclass(frozen=True)
class Call(Task):
    """The last of `rules` is applied to `given` first."""

    rules: tuple[Expr, ...]
    given: Expr

    def solve(self) -> Expr:
        return self.applying(self.rules)

    def applying(self, rules: tuple[Expr, ...]) -> Expr:
        def applied(inner: Expr, rule: Expr) -> Expr:
            if variables(inner):
                return substitute(rule, {"x": inner})
            return worked(rule, {"x": inner})

        return reduce(applied, reversed(rules), self.given)

    def parts(self) -> Iterator[Task]:
        if not variables(self.given):
            inner = neat(self.applying(self.rules[1:]))
            yield Substitution(self.problem, self.rules[0], {"x": inner})
        elif terms_in(self.solve()):
            yield Simplify(self.problem, self.solve())

    def gives(self, wrong: Expr, how: str, variant: str = "") -> Slip:
        if not variables(wrong):
            return Slip(None, wrong, how, variant)
        is_expanded = terms_in(wrong) and "(" not in show(self.problem.expr or _X)
        answer = like_key(collected(terms_in(wrong)), self.problem) if is_expanded else wrong
        return Slip(answer, wrong, how, variant)


@dataclass(frozen=True)
class Inverse(Task):
    rule: Expr
    given: Expr

    @property
    def equation(self) -> Equation:
        return Equation(self.problem, Line(substitute(self.rule, {"x": Var("?")}), self.given, "?"))

    def solve(self) -> Expr | None:
        end = solution(self.equation.line)
        return end.right if end else None

    def parts(self) -> Iterator[Equation]:
        yield self.equation


def _definitions(problem: Problem) -> Mapping[str, Expr]:
    found = {}
    for left, right in equations(problem):
        match left:
            case Op("call", (Var(name), argument)) if isinstance(
                letter := unbracketed(argument), Var
            ):
                if variables(right) == {letter.name}:
                    found[name] = substitute(right, {letter.name: _X})
    return found


@reader
def notation(problem: Problem) -> Iterator[Task]:
    if not problem.says(r"[fgh]\([a-z]\) =") or not (rules := _definitions(problem)):
        return
    for outer, inverse, inner, argument in _CALL.findall(problem.text)[:6]:
        names = [name for name in (outer, inner) if name]
        try:
            given = parse(argument)
        except MathsError:
            continue
        if inverse and outer in rules:
            yield Inverse(problem, rules[outer], given)
        elif rules.keys() >= set(names) and (inner or not isinstance(given, Var)):
            yield Call(problem, tuple(rules[name] for name in names), given)
    for left, right in equations(problem):
        if (name := show(left)[0]) in rules and exact(right) is not None:
            yield Inverse(problem, rules[name], right)


@mistake(
    "Applies composite functions in the wrong order",
    "The function written next to the bracket comes first. Its result goes into the other.",
    prior=0.85,
    example=("f(x) = 2x + 1 and g(x) = x^2. Find fg(3).", "19", "49"),
)
def wrong_order(task: Call) -> Iterator[Slip]:
    if len(task.rules) == 2:
        yield task.gives(task.applying(task.rules[::-1]), "The outer function is applied first")


@mistake(
    "Multiplies or adds functions instead of putting one into the other",
    "A composite function feeds the result of one function into the other.",
    prior=0.6,
    variants={"added": 0.5, "one": 0.4},
    example=("f(x) = 2x + 1 and g(x) = x^2. Find fg(3).", "19", "63"),
)
def multiplies_functions(task: Call) -> Iterator[Slip]:
    if len(task.rules) == 2:
        a, b = (task.applying((rule,)) for rule in task.rules)
        yield task.gives(a * b, "The two results are multiplied")
        yield task.gives(a + b, "The two results are added", "added")
        yield task.gives(b, "Only the inner function is applied", "one")


@mistake(
    "Takes the number in the bracket of a function as its result or as a multiplier",
    "The number in the bracket is the input. Put it in place of x.",
    prior=0.25,
    example=("f(x) = 2x + 1. Find f(7).", "15", "3"),
)
def input_as_output(task: Call) -> Iterator[Slip]:
    if len(task.rules) == 1 and not variables(task.given):
        yield task.gives(task.given * task.rules[0], "The function is multiplied by the input")
        if end := solution(Line(task.rules[0], task.given, "x")):
            yield task.gives(end.right, f"The function is set equal to {show(task.given)}")


@mistake(
    "Takes an inverse function to be a reciprocal, or the function itself",
    "The inverse function undoes the function. The -1 is not a power.",
    prior=0.5,
    example=("f(x) = 2x + 1. Find f^(-1)(x).", "(x - 1)/2", "1/(2x + 1)"),
)
def inverse_as_reciprocal(task: Inverse) -> Iterator[Slip]:
    forwards = neat(Call(task.problem, (task.rule,), task.given).solve())
    if "^(-1)" in task.problem.text:
        yield Slip(neat(1 / forwards), None, f"The reciprocal of {show(forwards)} is taken")
    if not variables(forwards):
        yield Slip(forwards, None, f"{show(task.given)} is put into the function")
