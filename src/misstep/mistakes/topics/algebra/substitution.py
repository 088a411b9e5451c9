"""Putting numbers in place of letters: in expressions, formulae, functions and tables of values."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations

from misstep import maths
from misstep.maths import (
    Expr,
    MathsError,
    Num,
    Op,
    Place,
    Var,
    is_literal,
    num,
    parse,
    show,
    substitute,
    unbracketed,
    variables,
    walk,
)
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import value_of
from misstep.mistakes.topics.algebra._algebra import (
    equations,
    expressions,
    figure,
    letters,
    relations,
    sides_of,
)
from misstep.mistakes.topics.algebra._terms import node_at

Values = Mapping[str, Expr]

_ROW = re.compile(r"(?<![a-z])([A-Za-z])(?:\(\w\))? ((?:\|[^|;\n)\]]*)+)")
_TOLD = re.compile(r"\b([A-Za-z])\)? (?:=|is|equals|be|is equal to|has a value of|with) (?=-?\d)")


def worked(expr: Expr, values: Values) -> Expr:
    """With values for its letters, and with a sign wherever two numbers are now to be combined."""
    if not isinstance(expr, Op) or not variables(expr):
        return substitute(expr, values)
    new = Op(expr.op, tuple(worked(arg, values) for arg in expr.args))
    if new.op == "·" and not variables(new):
        return Op("*", new.args)
    return Op("÷", new.args) if new.op == "/" and is_literal(new) else new


@dataclass(frozen=True)
class Substitution(Task):
    expr: Expr
    values: Values

    def solve(self) -> Expr:
        return self.worked(self.expr)

    def worked(self, expr: Expr) -> Expr:
        return worked(expr, self.values)

    def parts(self) -> Iterator[Calculation]:
        yield Calculation(self.problem, self.solve(), "substitution")

    def finish(self, slip: Slip) -> Slip | None:
        value = value_of(slip)
        if value is None or isinstance(slip.answer, Expr) or "." in self.problem.key:
            return slip
        return replace(slip, answer=figure(value, self.problem))

    def having(self, place: Place, wrong: Expr, variant: str = "") -> Slip:
        """The calculation when the formula is misread at one place."""
        note = f"{show(node_at(self.expr, place))} is taken as {show(self.worked(wrong))}"
        calculation = self.worked(maths.replace(self.expr, place, wrong))
        return Slip(calculation=calculation, note=note, variant=variant)

    def products(self) -> Iterator[tuple[Place, Expr, Expr]]:
        for place, node in walk(self.expr):
            if isinstance(node, Op) and node.op == "·":
                yield place, node.args[0], node.args[1]


def known_values(problem: Problem) -> list[dict[str, Expr]]:
    """The sets of values that the stem gives to letters: by name, then each column of a table."""
    named: dict[str, Expr] = {}
    starts = {number.start: number.expr for number in problem.numbers}
    for match in _TOLD.finditer(problem.text):
        is_alone = not re.search(r"[-+×÷/] ?$|\d$", problem.text[: match.start()][-2:])
        if match.end() in starts and is_alone:
            named.setdefault(match[1], starts[match.end()])
    for left, right in equations(problem):
        if isinstance(left, Var) and left.name in named and variables(right):
            del named[left.name]
    for left, right in reversed(equations(problem)):
        if isinstance(left, Var) and not variables(right):
            named[left.name] = named[re.sub(r"_\d$", "_n", left.name)] = right
    return [named | column for column in _columns(problem.text)] or [named] * bool(named)


def _columns(text: str) -> Iterator[dict[str, Expr]]:
    """Each known cell of a table of values, those over or under a box first."""
    rows = [(m[1], [c.strip() for c in m[2].split("|")[1:13]]) for m in _ROW.finditer(text)][:2]
    boxes = {at for _, cells in rows for at, cell in enumerate(cells) if cell.startswith("□")}
    for name, cells in rows:
        for at, cell in enumerate(cells):
            if at in boxes or not boxes:
                try:
                    value = parse(re.sub(r" [A-Za-z]{2,}.*", "", cell))
                except MathsError:
                    continue
                if not variables(value):
                    yield {name: value}


def guessed_values(problem: Problem, names: frozenset[str]) -> Iterator[dict[str, Expr]]:
    """The stem's free-standing numbers in every order, for a formula whose values are in words."""
    inside = [(f.start, f.end) for f in problem.maths if letters(*sides_of(f.answer))]
    free = [n.expr for n in problem.numbers if not any(a <= n.start < b for a, b in inside)]
    if len(names) <= 3 and len(free := list(dict.fromkeys(free))) <= 5:
        for values in permutations(free, len(names)):
            yield dict(zip(sorted(names), values, strict=True))


@reader
def values_given(problem: Problem) -> Iterator[Substitution]:
    if problem.value is None or not expressions(problem):
        return
    known = known_values(problem)
    subjects = [b for a, b in equations(problem) if isinstance(a, Var)]
    tasks = [
        Substitution(problem, expr, values)
        for expr in expressions(problem)[:6]
        for values in known
        if variables(expr) <= values.keys()
    ]
    if not known and (subjects or not relations(problem)) and not problem.says("sequence|th term"):
        tasks = [
            Substitution(problem, expr, values)
            for expr in (subjects or expressions(problem))[:2]
            for values in guessed_values(problem, variables(expr))
            if variables(expr) and not isinstance(expr, Var)
        ]
    right = (task for task in tasks if maths.equivalent(task.solve(), num(problem.value)))
    yield from [task] if (task := next(right, None)) else tasks[:3]


@mistake(
    "Writes a value beside its coefficient instead of multiplying",
    "A number next to a letter means multiply. The digits are not just put side by side.",
    prior=0.45,
    example=("Find the value of 4p + 1 when p = 3", "13", "44"),
)
def digits_side_by_side(task: Substitution) -> Iterator[Slip]:
    def joined(expr: Expr) -> Expr:
        match expr:
            case Op("·", (Num() | Var() as a, Var() as b)):
                left, right = (show(task.worked(part)) for part in (a, b))
                if left.isdecimal() and right.replace(".", "").isdecimal():
                    return num(left + right)
            case Op(op, args):
                return Op(op, tuple(map(joined, args)))
        return expr

    if (wrong := joined(task.expr)) != task.expr:
        yield task.having((), wrong)


@mistake(
    "Adds a value to its coefficient instead of multiplying",
    "When a number and a letter, or two letters, are side by side, they are multiplied.",
    prior=0.3,
    variants={"one": 0.4},
    example=("Find the value of 4p + 1 when p = 3", "13", "8"),
)
def adds_coefficient(task: Substitution) -> Iterator[Slip]:
    def added(expr: Expr) -> Expr:
        if not isinstance(expr, Op):
            return expr
        return Op("+" if expr.op == "·" else expr.op, tuple(map(added, expr.args)))

    products = list(task.products())
    for place, a, b in products[:4]:
        yield task.having(place, a + b, "one" * (len(products) > 1))
    if len(products) > 1:
        yield task.having((), added(task.expr))


@mistake(
    "Multiplies by the coefficient before applying the power",
    "The power belongs to the letter alone. Work out the power first, then multiply.",
    prior=0.7,
    example=("Find the value of 2p^2 when p = 5", "50", "100"),
)
def power_of_coefficient(task: Substitution) -> Iterator[Slip]:
    for place, a, b in task.products():
        if isinstance(b, Op) and b.op == "^":
            yield task.having(place, (a * b.args[0]) ** b.args[1])


@mistake(
    "Squares a negative value without brackets",
    "Put a negative value in brackets when you substitute it. A negative squared is positive.",
    prior=0.7,
    variants={"and product": 0.5},
    example=("Find the value of p^2 + 3 when p = -4", "19", "-13"),
)
def negative_squared(task: Substitution) -> Iterator[Slip]:
    for place, node in walk(task.expr):
        match node:
            case Op("^", (Var(name), Num(power))) if power % 2 == 0:
                if (value := exact(task.values[name]) or Fraction(0)) < 0:
                    wrong = -(num(-value) ** power)
                    yield task.having(place, wrong)
                    unsigned = replace(task, values={**task.values, name: num(-value)})
                    yield unsigned.having(place, wrong, "and product")


@mistake(
    "Leaves off the minus sign of a value when substituting",
    "The value is negative. Put it in brackets, with its sign, wherever the letter appears.",
    prior=0.55,
    example=("Find the value of 20 - 3p when p = -4", "32", "8"),
)
def drops_the_minus(task: Substitution) -> Iterator[Slip]:
    for name in sorted(variables(task.expr)):
        if (value := exact(task.values[name]) or Fraction(0)) < 0:
            wrong = replace(task, values={**task.values, name: num(-value)}).solve()
            yield Slip(calculation=wrong, note=f"{-value} is used for {name}")


@mistake(
    "Swaps the values of two letters",
    "Check which value goes with which letter before you work anything out.",
    prior=0.25,
    example=("Find the value of 5p - q when p = 3 and q = 2", "13", "7"),
)
def swaps_values(task: Substitution) -> Iterator[Slip]:
    if len(names := sorted(variables(task.expr))) == 2:
        swapped = dict(zip(names, (task.values[name] for name in reversed(names)), strict=True))
        note = f"The values of {names[0]} and {names[1]} are swapped"
        yield Slip(calculation=replace(task, values=swapped).solve(), note=note)


@mistake(
    "Multiplies only the first term in a bracket when substituting",
    "Work out the whole bracket first, then multiply the result.",
    prior=0.4,
    example=("Find the value of 4(p + 2) when p = 3", "20", "14"),
)
def ignores_bracket(task: Substitution) -> Iterator[Slip]:
    for place, a, b in task.products():
        match unbracketed(b):
            case Op("+" | "-" as op, (first, second)) if not is_literal(b):
                yield task.having(place, Op(op, (a * first, second)))


def misreadings(formula: Expr) -> Iterator[Expr]:
    """The formula as students often misread it, whatever the values."""
    for place, node in walk(formula):
        match node:
            case Op("·", (a, Op("^", (base, power)))):
                yield maths.replace(formula, place, (a * base) ** power)
            case Op("·", (a, Op("()", (Op("+" | "-" as op, (first, second)),)))):
                yield maths.replace(formula, place, Op(op, (a * first, second)))
            case Op("^", (Op("()", (Op("·", (a, b)),)), power)):
                yield maths.replace(formula, place, a * b**power)
            case Op("·", (Num() | Var() as a, Var() as b)):
                yield maths.replace(formula, place, a + b)
            case Op("^", (base, Num() as power)):
                yield maths.replace(formula, place, base * power)
