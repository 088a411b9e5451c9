"""The numbers that a stem gives, with what each one counts, and ways to talk about them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from misstep.maths import (
    CURRENCIES,
    Expr,
    Num,
    Op,
    Operand,
    Quantity,
    convert,
    decimal_places,
    is_literal,
    num,
    percent,
    replace,
    show,
    to_words,
    unit_of,
    variables,
    walk,
)
from misstep.mistakes.problem import Problem, exact
from misstep.mistakes.rules import Slip, Task

MAX_GIVENS = 12
"""A stem with more numbers than this is a table of data, and its numbers are not tried."""
LARGEST = 10**15
TEN = Fraction(10)
MONEY = (*CURRENCIES, "p", "¢")
NEGATED = r"\b(?:not|cannot|never|except|incorrect|false)\b|n't\b"
WHICH_IS_NOT = rf"which.*(?:{NEGATED})"
"""The key is a wrong one among right ones, so any other wrong one would answer it too."""
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")

_IS_LABEL = re.compile(r"\b(?:grade|year|room|class|problem|question|step|figure|nearest) $")
_IS_ACCURACY = re.compile(r"[ -]?(?:decimal pl|d\.? ?p\b|sig|s\.? ?f\b|digit|[ap]\.?m\b|o'clock)")
_NOUN = re.compile(r"[ -](?:more |fewer |less |equal |extra |of (?:the |\w+ )?)?([a-z]{3,}?)s?\b")


@dataclass(frozen=True, slots=True)
class Given:
    """A number at `problem.lower[start:end]`."""

    expr: Expr
    value: Fraction
    unit: str = ""
    """A unit's symbol, or `%`."""
    noun: str = ""
    """The word that follows it, in the singular."""
    start: int = 0
    end: int = 0

    @property
    def label(self) -> str:
        """What it measures or counts, as far as can be told."""
        return self.unit or self.noun


@dataclass(frozen=True)
class Checked(Task):
    """A task whose reader has tested the key itself, as it must when many answers are right."""

    def solve(self) -> str:
        return self.problem.key


class Conclusive:
    """Marks a task whose slips break the stem's own facts, so they are wrong whatever the key."""


@lru_cache(maxsize=16)
def givens(problem: Problem) -> tuple[Given, ...]:
    """The stem's quantities, without its ordinals, labels and orders of accuracy."""
    found = []
    for number in problem.numbers if len(problem.numbers) <= 2 * MAX_GIVENS else ():
        before, after = problem.lower[: number.start], problem.lower[number.end :]
        expr, value = number.expr, exact(number.expr)
        if value is None or number.unit == "th" or _IS_LABEL.search(before[-10:]):
            continue
        if _IS_ACCURACY.match(after) or max(abs(value.numerator), value.denominator) > LARGEST:
            continue
        if re.match(" per ?cent", after) and not is_percent(expr):
            expr, value = percent(expr), value / 100
        unit = "%" if is_percent(expr) else number.unit
        noun = match[1] if (match := _NOUN.match(after)) else ""
        found.append(Given(expr, value, unit, noun, number.start, number.end))
    return tuple(found) if len(found) <= MAX_GIVENS else ()


def whole_numbers(problem: Problem) -> list[int]:
    """The positive integers among the givens."""
    return [int(g.value) for g in givens(problem) if g.value > 0 and g.value.denominator == 1]


def shown_calculations(problem: Problem) -> list[Expr]:
    """The arithmetic that is written out in the stem."""
    exprs = [found.answer.expr for found in problem.maths if isinstance(found.answer, Quantity)]
    return [expr for expr in exprs[:MAX_GIVENS] if not is_literal(expr) and not variables(expr)]


def in_unit(given: Given, unit: str) -> Given:
    """The same quantity in another unit, or as it was if it does not convert."""
    old, new = unit_of(given.unit), unit_of(unit)
    if not old or not new or old == new or old.dimension != new.dimension:
        return given
    value = convert(given.value, given.unit, unit)
    return Given(num(value), value, unit, given.noun, given.start, given.end)


def is_percent(expr: Expr | None) -> bool:
    return isinstance(expr, Op) and expr.op == "%"


def top_and_bottom(expr: Expr | None) -> tuple[int, int] | None:
    """A written fraction's numerator and denominator."""
    match expr:
        case Op("/", (Num(top, 0), Num(bottom, 0))) if top and bottom:
            return int(top), int(bottom)
    return None


def is_plausible(value: Fraction | None, problem: Problem) -> bool:
    """Whether a student could take it for the answer: of the key's sign, and about as neat."""
    key = problem.value
    if value is None or key is None or (value <= 0 < key):
        return False
    if top_and_bottom(problem.expr) or decimal_places(key) is None:
        return True
    if problem.says(r"\d/\d"):
        return value.denominator <= 100
    places, usual = decimal_places(value), decimal_places(key) or 0
    if problem.style.unit in MONEY or usual:
        return usual > 0 or (places is not None and places <= 2)
    return places is not None and places <= 1


def said(value: Operand) -> str:
    """A number as it is written in a note."""
    return show(num(value))


def column_name(power: int) -> str:
    name = to_words(10 ** abs(power)).removeprefix("one ")
    return "ones" if not power else f"{name}ths" if power < 0 else f"{name}s"


def as_the_key_is(slip: Slip, problem: Problem) -> Slip | None:
    """Where the key is a calculation and not its answer, the slip's calculation is the option."""
    if problem.expr is None or is_literal(problem.expr):
        return slip
    if slip.calculation is None or problem.says(WHICH_IS_NOT):
        return None
    option = slip.calculation
    for place, node in walk(option) if "%" not in problem.key else ():
        if is_percent(node) and (value := exact(node)) is not None:
            option = replace(option, place, num(value))
    return Slip(option, None, slip.note or f"Uses {show(option)}", slip.variant)
