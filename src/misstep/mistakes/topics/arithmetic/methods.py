"""Questions about one piece of a written method: a digit, a row or a cell of a grid."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor

from misstep.maths import Expr, Num, Op, evaluate, magnitude, num, show
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import value_of
from misstep.mistakes.givens import TEN, said
from misstep.mistakes.slips import working
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.columns import MAX_COLUMNS
from misstep.mistakes.topics.arithmetic.missing_numbers import Missing, equations

_COLUMN_NAMES = {"hundredths": -2, "tenths": -1, "ones": 0, "units": 0, "last": 0, "final digit": 0}
_COLUMN_NAMES |= {"tens": 1, "hundreds": 2, "thousands": 3}
_OF_THE_DIGIT = ("column-total", "column-carry", "other-column", "carried-in", "will-not-go")
"""The variants whose slips are about the digit itself, and not about the whole result."""
_IN_A_GRID = r"grid|area model|partial product|box method|long mult|napier"
_DIGITS = r"(?:[\d□][| ]*){2,8}+"
_WITH_A_GAP = re.compile(rf"({_DIGITS})\s?[| ]*([-+])[| ]*({_DIGITS})[\n=][| ]*({_DIGITS})")


@dataclass(frozen=True)
class Digit(Task):
    """One digit of a result. Column 0 is the ones."""

    whole: Calculation | Missing
    """The task of finding all of the result."""
    expr: Expr
    column: int

    def of(self, value: Fraction) -> int:
        return floor(abs(value) / TEN**self.column) % 10

    def solve(self) -> int:
        return self.of(evaluate(self.expr))

    def parts(self) -> Iterator[Task]:
        yield self.whole

    def finish(self, slip: Slip) -> Slip | None:
        if slip.variant in _OF_THE_DIGIT:
            return slip
        value = value_of(slip)
        if not value or value < 0 or abs(magnitude(value) - magnitude(evaluate(self.expr))) > 1:
            return None
        note = f"{working(slip, self.whole.problem)}, which has {self.of(value)} in that place"
        wrong = replace(slip, answer=self.of(value), calculation=None, note=note)
        return wrong if self.of(value) != self.solve() else None


@dataclass(frozen=True)
class Gap(Task):
    """A digit is missing from an addition or a subtraction, whose other digits are all given."""

    column: tuple[str, str, str]
    """The digits above one another, with □ for the gap."""
    sign: str
    digit: int

    def solve(self) -> int:
        return self.digit


def single_operations(problem: Problem) -> Iterator[Op]:
    """The stem's calculations that are one operation on two plain numbers."""
    for reading in stated(problem):
        match reading.expr:
            case Op("+" | "-" | "*" | "÷", (Num(a), Num(b))) as expr if max(a, b) < 10**MAX_COLUMNS:
                yield expr


def _partition(number: Expr) -> list[Fraction]:
    """307 is 300 and 7."""
    digits = show(number).replace(".", "").lstrip("0")
    top = magnitude(evaluate(number))
    return [int(d) * TEN ** (top - at) for at, d in enumerate(digits[:MAX_COLUMNS]) if d != "0"]


@reader
def digit(problem: Problem) -> Iterator[Digit]:
    if problem.value not in range(10) or not problem.says(r"digit\b|column"):
        return
    question = re.sub(r"\[picture.*", "", problem.lower)
    named = [
        column for name, column in _COLUMN_NAMES.items() if re.search(rf"\b{name}\b", question)
    ]
    place = re.search(r"\b(\d)(?:st|nd|rd|th) digit", question)
    wholes: list[Calculation | Missing] = [
        Calculation(problem, e) for e in single_operations(problem)
    ]
    wholes += [
        Missing(problem, side, other) for side, box, other in equations(problem) if box.name == "?"
    ]
    for whole in wholes:
        if (expr := whole.solve()) and (result := exact(expr)) and result != problem.value:
            whole = replace(whole, problem=Problem(show(expr), said(result)))
            width = magnitude(result) + 1 if result.denominator == 1 else 0
            columns = named[:1] or ([width - int(place[1])] if place else range(width))
            tasks = (Digit(problem, whole, expr, column) for column in columns)
            yield from [task for task in tasks if task.solve() == problem.value][:1]


@reader
def gap(problem: Problem) -> Iterator[Gap]:
    match = _WITH_A_GAP.search(problem.text) if "□" in problem.text else None
    if not match or problem.value not in range(10):
        return
    rows = [re.sub(r"[| ]", "", match[group]).zfill(9) for group in (1, 3, 4)]
    if "".join(rows).count("□") == 1:
        a, b, c = (int(row.replace("□", str(problem.value))) for row in rows)
        if c == (a + b if match[2] == "+" else a - b):
            column = next(digits for digits in zip(*rows, strict=True) if "□" in digits)
            yield Gap(problem, (column[0], column[1], column[2]), match[2], int(problem.value or 0))


@reader
def grid(problem: Problem) -> Iterator[Calculation]:
    if not problem.value or not problem.says(_IN_A_GRID):
        return
    for left, right in (expr.args for expr in single_operations(problem) if expr.op == "*"):
        cells = [num(a) * b for a in _partition(left) for b in _partition(right)]
        cells += [left * b for b in _partition(right) if b != exact(right)]
        if len(cells) > 1:
            yield from (Calculation(problem, cell, "grid") for cell in cells)


@mistake(
    "Gives a column's whole total, or what it carries, as its digit",
    "Only the ones digit of a column's result is written in that column. The rest is carried.",
    prior=0.45,
    example=("What is the ones digit of 47 × 36?", "2", "42"),
)
def column_total(task: Digit) -> Iterator[Slip]:
    if isinstance(task.expr, Op) and task.expr.op != "÷":
        a, b = (num(task.of(evaluate(arg))) for arg in task.expr.args)
        column = Op(task.expr.op, (a, b))
        if (total := evaluate(column)) > 9 and (task.expr.op != "*" or not task.column):
            yield Slip(calculation=column, variant="column-total")
            yield Slip(
                total // 10, note=f"{show(column)} = {total}, which carries", variant="column-carry"
            )


@mistake(
    "Reads the digit from the wrong column",
    "That digit is in the answer, but in another place. Check which column is asked about.",
    prior=0.3,
    example=("What is the tens digit of 478 + 256?", "3", "7"),
)
def other_column(task: Digit) -> Iterator[Slip]:
    result = said(evaluate(task.expr))
    for digit in sorted(set(result) - {"-", ".", str(task.solve())}) if len(result) < 6 else ():
        note = f"Reads the {digit} in {result}, the answer to {show(task.expr)}"
        yield Slip(int(digit), note=note, variant="other-column")


@mistake(
    "Gives a remainder, or nothing, as the next digit of a quotient",
    "Carry the remainder to the next digit, and write above it how many times the divisor goes in.",
    prior=0.4,
    example=("What is the ones digit of 78 ÷ 3?", "6", "1"),
)
def remainder_as_digit(task: Digit) -> Iterator[Slip]:
    match task.expr:
        case Op("÷", (Num(a), Num(b))) if 1 < b < 10:
            if rest := a // TEN ** (task.column + 1) % b:
                yield Slip(rest, note=f"{rest} is carried into this column", variant="carried-in")
                yield Slip(0, note=f"{b} is taken not to go", variant="will-not-go")


@mistake(
    "Fills a gap from its own column alone, ignoring a carry or an exchange",
    "Work from the right, and check whether the column before sends a carry or needs an exchange.",
    prior=0.7,
    example=("Which digit is missing? 2 □ 7 + 148 = 395", "4", "5"),
)
def ignores_neighbour(task: Gap) -> Iterator[Slip]:
    for digit in range(10):
        a, b, c = (int(cell.replace("□", str(digit))) for cell in task.column)
        if (a + b if task.sign == "+" else a - b) % 10 == c and digit != task.digit:
            yield Slip(digit, note=f"Makes {a} {task.sign} {b} end in {c}")


@mistake(
    "Fills a gap by adding or subtracting the two digits beside it",
    "Put your digit in and work through the whole calculation to check it.",
    prior=0.4,
    example=("Which digit is missing? 2 □ 7 + 168 = 425", "5", "4"),
)
def combines_known_digits(task: Gap) -> Iterator[Slip]:
    small, large = sorted(int(cell) for cell in task.column if cell != "□")
    for wrong in (num(large) - small, num(large) + small):
        if exact(wrong) in set(range(10)) - {task.digit}:
            yield Slip(calculation=wrong)
