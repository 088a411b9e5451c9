"""Questions about one piece of a method: a digit, a cell of a grid, a known fact or a bound."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, gcd, lcm

from misstep.maths import (
    Expr,
    Num,
    Op,
    Relation,
    approximate,
    evaluate,
    is_literal,
    magnitude,
    num,
    show,
    unbracketed,
)
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.slips import working
from misstep.mistakes.topics._givens import TEN
from misstep.mistakes.topics.calculations import stated
from misstep.mistakes.topics.columns import MAX_COLUMNS, figures
from misstep.mistakes.topics.fractions import parts_of

_COLUMN_NAMES = {"hundredths": -2, "tenths": -1, "ones": 0, "units": 0, "last": 0, "final digit": 0}
_COLUMN_NAMES |= {"tens": 1, "hundreds": 2, "thousands": 3}
_DIGITS = r"(?:[\d□][| ]*){2,8}+"
_WITH_A_GAP = re.compile(rf"({_DIGITS})\s?[| ]*([-+])[| ]*({_DIGITS})[\n=][| ]*({_DIGITS})")


@dataclass(frozen=True)
class Digit(Task):
    """One digit of a calculation's result. Column 0 is the ones."""

    expr: Expr
    column: int

    def of(self, value: Fraction) -> int:
        return floor(abs(value) / TEN**self.column) % 10

    def solve(self) -> int:
        return self.of(evaluate(self.expr))

    def parts(self) -> Iterator[Calculation]:
        whole = Problem(show(self.expr), show(num(evaluate(self.expr))))
        yield _WholeResult(whole, self.expr, digit=self)


@dataclass(frozen=True)
class _WholeResult(Calculation):
    digit: Digit | None = None

    def finish(self, slip: Slip) -> Slip | None:
        done = slip.calculation or slip.answer
        value = exact(num(done)) if isinstance(done, Expr | Fraction | int) else None
        if not self.digit or not value or slip.calculation is not None:
            return None
        digit = self.digit.of(value)
        if digit == self.digit.solve() or magnitude(value) != magnitude(evaluate(self.expr)):
            return None
        note = f"{working(slip, self.problem)}, which has {digit} in that place"
        return replace(slip, answer=digit, note=note)


@dataclass(frozen=True)
class Gap(Task):
    """A digit is missing from an addition or a subtraction, whose other digits are all given."""

    column: tuple[str, str, str]
    """The digits above one another, with □ for the gap."""
    sign: str
    digit: int

    def solve(self) -> int:
        return self.digit


@dataclass(frozen=True)
class KnownFact(Task):
    """A product or a sum that is one step away from a fact that the stem gives."""

    fact: Op
    asked: Op

    def solve(self) -> Expr:
        return self.asked


@dataclass(frozen=True)
class Between(Task):
    """The whole numbers on each side of a root."""

    radicand: Fraction
    degree: int

    @property
    def lower(self) -> int:
        return floor(approximate(num(self.radicand) ** Fraction(1, self.degree)))

    def solve(self) -> str:
        return self.pair(self.lower, self.lower + 1)

    def pair(self, low: int, high: int) -> str:
        numbers = self.problem.style.numbers
        middle = [num(self.radicand)] * (len(numbers) - 2)
        return self.problem.style.fill(num(low), *middle, num(high))


@dataclass(frozen=True)
class CommonDenominator(Task):
    a: int
    b: int

    def solve(self) -> int:
        return lcm(self.a, self.b)


def _simple(problem: Problem) -> Iterator[Op]:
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
    for expr in _simple(problem):
        result = exact(expr) or Fraction(0)
        columns = named[:1] or range(magnitude(result) + 1 if result.denominator == 1 else 0)
        tasks = [Digit(problem, expr, column) for column in columns if result != problem.value]
        yield from [task for task in tasks if task.solve() == problem.value][:1]


@reader
def gap(problem: Problem) -> Iterator[Gap]:
    if problem.value not in range(10) or not (
        match := "□" in problem.text and _WITH_A_GAP.search(problem.text)
    ):
        return
    rows = [re.sub(r"[| ]", "", match[group]).zfill(9) for group in (1, 3, 4)]
    if "".join(rows).count("□") == 1:
        a, b, c = (int(row.replace("□", str(problem.value))) for row in rows)
        if c == (a + b if match[2] == "+" else a - b):
            column = next(digits for digits in zip(*rows, strict=True) if "□" in digits)
            yield Gap(problem, (column[0], column[1], column[2]), match[2], int(problem.value or 0))


@reader
def grid(problem: Problem) -> Iterator[Calculation]:
    if problem.value and problem.says(r"grid|area model|partial product|box method"):
        for expr in _simple(problem):
            cells = [num(a) * b for a in _partition(expr.args[0]) for b in _partition(expr.args[1])]
            for cell in cells if expr.op == "*" and len(cells) > 1 else ():
                yield Calculation(problem, cell, "grid")


@reader
def known_fact(problem: Problem) -> Iterator[KnownFact]:
    for found in problem.maths[:6] if problem.value else ():
        match found.answer:
            case Relation(
                (Op("+" | "-" | "*" | "÷", (_, _)) as fact, Num(value)), ("=",)
            ) | Relation((Num(value), Op("+" | "-" | "*" | "÷", (_, _)) as fact), ("=",)) if (
                exact(fact) == value
            ):
                yield from (KnownFact(problem, fact, asked) for asked in _simple(problem))


@reader
def between(problem: Problem) -> Iterator[Between]:
    if len(problem.style.numbers) in (2, 3) and problem.says("between|true|correct"):
        for reading in stated(problem):
            match reading.expr:
                case Op("root", (Num(radicand), Num(degree))) if (
                    1 < radicand < 10** 9 and degree in (2, 3)
                ):
                    yield Between(problem, radicand, int(degree))


@reader
def common_denominator(problem: Problem) -> Iterator[CommonDenominator]:
    if problem.says(r"(?:lowest|least|smallest|best) (?:common |possible )?denominator|\blcd\b"):
        bottoms = [p.bottom for n in problem.numbers if (p := parts_of(n.expr)) and p.bottom > 1]
        if len(bottoms) == 2:
            yield CommonDenominator(problem, *bottoms)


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
            yield Slip(calculation=column)
            yield Slip(
                total // 10, note=f"{show(column)} = {total}, which carries", variant="carry"
            )


@mistake(
    "Reads the digit from the wrong column",
    "That digit is in the answer, but in another place. Check which column is asked about.",
    prior=0.3,
    example=("What is the tens digit of 478 + 256?", "3", "7"),
)
def other_column(task: Digit) -> Iterator[Slip]:
    result = show(num(evaluate(task.expr)))
    for digit in sorted(set(result) - {"-", ".", str(task.solve())}) if len(result) < 6 else ():
        yield Slip(int(digit), note=f"{show(task.expr)} = {result}")


@mistake(
    "Gives a remainder, or nothing, as the next digit of a quotient",
    "Carry the remainder to the next digit, and write above it how many times the divisor goes in.",
    prior=0.4,
    example=("What is the ones digit of 78 ÷ 3?", "6", "1"),
)
def remainder_as_digit(task: Digit) -> Iterator[Slip]:
    match task.expr:
        case Op("÷", (Num(a), Num(b))) if 1 < b < 10 and (
            rest := a // TEN ** (task.column + 1) % b
        ):
            yield Slip(rest, note=f"{rest} is carried into this column")
            yield Slip(0, note=f"{b} is taken not to go", variant="zero")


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


@mistake(
    "Adjusts a known fact by the wrong amount",
    "See how the new calculation differs from the known one, and what that does to the answer.",
    prior=0.5,
    variants={"same": 0.5},
    example=("Given that 16 × 35 = 560, work out 17 × 35.", "595", "561"),
)
def adjusts_wrongly(task: KnownFact) -> Iterator[Slip]:
    known, op = num(evaluate(task.fact)), task.asked.op
    changed = [(a, b) for a, b in zip(task.fact.args, task.asked.args, strict=True) if a != b]
    if (
        task.fact.op == op
        and len(changed) == 1
        and figures(changed[0][0]) != figures(changed[0][1])
    ):
        old, new = map(evaluate, changed[0])
        sign = 1 if new > old else -1
        gaps = (
            [abs(new - old), abs(new - old) * old, abs(new - old) * new]
            if op == "*"
            else [abs(new - old)]
        )
        for gap in gaps:
            yield Slip(calculation=known + gap if sign > 0 else known - gap)
        right = evaluate(task.asked) - evaluate(known)
        yield Slip(calculation=known - right if right > 0 else known + -right, variant="backwards")
    result = num(evaluate(task.asked))
    for number in (*task.fact.args, known):
        if number != result and figures(number) == figures(result):
            yield Slip(number, note=f"Copies {show(number)} from the known fact", variant="same")


@mistake(
    "Places a root by halving, or gives the powers on each side of it",
    "Find the squares or cubes on each side of the number. The root lies between their roots.",
    prior=0.55,
    variants={"next": 0.7},
    example=("√70 lies between which two whole numbers?", "8 and 9", "64 and 81"),
)
def misplaces_root(task: Between) -> Iterator[Slip]:
    low, degree, radicand = task.lower, task.degree, task.radicand
    part = floor(radicand / degree)
    around = (part - (part * degree == radicand), part + 1)
    yield Slip(task.pair(*around), note=f"Divides {radicand} by {degree}", variant="divides")
    yield Slip(task.pair(low**degree, (low + 1) ** degree), note=f"The powers beside {radicand}")
    for start in (low - 1, low + 1):
        note = f"Takes {radicand} to lie between {start**degree} and {(start + 1) ** degree}"
        yield Slip(task.pair(start, start + 1), note=note, variant="next")


@mistake(
    "Gives a real square root for a negative number",
    "A positive times itself is positive, and so is a negative times itself.",
    prior=0.7,
    variants={"halves": 0.6},
    example=("What is √(-49)?", "There is no real answer", "-7"),
)
def root_of_negative(problem: Problem) -> Iterator[Slip]:
    for reading in stated(problem) if problem.expr is None and problem.says("√|root") else ():
        match reading.expr:
            case Op("root", (inner, Num(degree))) if degree == 2 and is_literal(inner):
                size = -(exact(unbracketed(inner)) or 0)
                if size > 0 and exact(root := Op("root", (num(size), num(2)))):
                    yield Slip(calculation=-root)
                    yield Slip(calculation=root, variant="positive")
                    yield Slip(calculation=inner / 2, variant="halves")


@mistake(
    "Does not find the lowest common multiple of the denominators",
    "List the multiples of each denominator, and take the first number that is in both lists.",
    prior=0.5,
    example=("What is the lowest common denominator of 1/4 and 5/6?", "12", "24"),
)
def not_lowest_multiple(task: CommonDenominator) -> Iterator[Slip]:
    a, b = task.a, task.b
    if gcd(a, b) > 1:
        yield Slip(calculation=num(a) * b)
        yield Slip(gcd(a, b), note=f"A factor of {a} and {b}", variant="factor")
    yield Slip(calculation=num(a) + b, variant="sum")
    if max(a, b) != task.solve():
        yield Slip(max(a, b), note=f"The larger of {a} and {b}", variant="larger")
