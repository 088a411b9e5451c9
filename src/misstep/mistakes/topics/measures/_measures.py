"""The measurements in a stem, and working that is confirmed by the key and written like it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from misstep.maths import (
    UNIT,
    Expr,
    MathsError,
    Num,
    Op,
    Polynomial,
    Quantity,
    Several,
    Unit,
    Words,
    approximate,
    decimal,
    decimal_places,
    is_literal,
    mixed_number,
    num,
    root,
    show,
    unit_of,
    variables,
    walk,
)
from misstep.maths.values import trial_values
from misstep.mistakes import Problem, Slip, exact
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import NEGATED, Checked, givens
from misstep.mistakes.topics.algebra._algebra import Pair, pair_of

PLACES = ("", "second", "third")
LESS_USUAL = {"second": 0.6, "third": 0.35}
"""Scales the prior of a mistake that lists its outcomes with the most usual first."""
POLYGONS = {"triangle": 3, "quadrilateral": 4, "square": 4, "pentagon": 5, "hexagon": 6}
POLYGONS |= {"heptagon": 7, "octagon": 8, "nonagon": 9, "decagon": 10, "dodecagon": 12}
UNKNOWABLE = r"(?i)enough info|more info|(?:impossible|cannot|can't|not possible) .*(?:say|tell)"

DENIED = rf"(?:which|what)[^.?\[]*(?:{NEGATED}|wrong)"
"""The question asks for the odd one out, so that a wrong option is a true one."""

_ROUNDS = r"nearest|round(?:ed)? |decimal pl|d\.? ?p\b|approx|about|signif|closest"
_UNIT_AFTER = re.compile(rf"(?:-|(?: ?th)?(?: of)? an? | leap | non-leap | )({UNIT.pattern})")


@dataclass(frozen=True, slots=True)
class Amount:
    """A number of one unit."""

    expr: Expr
    value: Fraction
    unit: Unit


@lru_cache(maxsize=16)
def measures(problem: Problem) -> list[tuple[Amount, ...]]:
    """The stem's measurements. One in mixed units, such as 2 h 15 min, has several amounts."""
    found: list[tuple[Amount, ...]] = []
    end = 0
    for given in givens(problem):
        after = None if given.unit else _UNIT_AFTER.match(problem.lower, given.end)
        is_preposition = after and re.match(r" in (?!by|=|[×+-] )", problem.lower[given.end :])
        is_name = re.match(r"(?:-hour)? (?:clock|time\b|format)", problem.lower[given.end :])
        if is_preposition or is_name or not (unit := unit_of(after[1] if after else given.unit)):
            continue
        if whole := re.search(r"\b(\d{1,9}) and (?:an? )?$", problem.lower[end : given.start]):
            value = given.value + int(whole[1]) * (given.value < 1)
            given = replace(given, expr=num(value), value=value)
        amount, gap = Amount(given.expr, given.value, unit), problem.lower[end : given.start]
        last = found[-1][-1].unit if found and re.fullmatch(r"\.?,? (?:and )?", gap) else unit
        if last.dimension == unit.dimension and last.size > unit.size:
            found[-1] += (amount,)
        else:
            found.append((amount,))
        end = after.end() if after else given.end
    return found


def key_amounts(problem: Problem) -> tuple[Amount, ...]:
    """The key as a measurement, or nothing if it is not one."""
    key, found = problem.answer, []
    for item in key.items if isinstance(key, Several) and key.joiner == "+" else (key,):
        if isinstance(item, Quantity) and (unit := unit_of(item.unit)):
            if (value := exact(item.expr)) is None:
                return ()
            found.append(Amount(item.expr, value, unit))
    return tuple(found)


def total(measure: tuple[Amount, ...], unit: Unit) -> Fraction:
    """How many of `unit` the measurement is."""
    return sum((amount.value * amount.unit.size for amount in measure), Fraction()) / unit.size


def polygon_sides(problem: Problem) -> list[int]:
    """The number of sides of each polygon that the stem names, largest first."""
    sides = {POLYGONS[name] for name in re.findall("|".join(POLYGONS), problem.lower)}
    counted = re.findall(r"\b(\d{1,3})[ -](?:sided|sides|gon)", problem.lower)
    return sorted(sides | {n for n in map(int, counted) if n > 2}, reverse=True)


def added(terms: Sequence[Expr]) -> Expr:
    return sum(terms[1:], terms[0])


def points(problem: Problem) -> list[Pair]:
    """The stem's points and column vectors, in order."""
    return [pair for found in problem.maths[:60] if (pair := pair_of(found.answer, columns=True))]


def size_of(expr: Expr) -> float:
    """Its value, with each letter large enough to stand for a length, or NaN if it has none."""
    try:
        return approximate(expr, {name: trial_values(name)[2] for name in variables(expr)})
    except MathsError:
        return math.nan


def is_calculation(expr: Expr | None) -> bool:
    """Whether it is working that is still to be done, and not a number such as 4π or 2√3."""
    if not isinstance(expr, Op) or is_literal(expr):
        return False
    signs = {node.op for _, node in walk(expr) if isinstance(node, Op)}
    is_symbolic = variables(expr) or re.search("[π√∛]", show(expr))
    return bool(signs & {"*", "÷"}) or not is_symbolic


def figures_of(expr: Expr) -> list[Expr]:
    """Its numbers, from left to right."""
    return [node for _, node in walk(expr) if isinstance(node, Num)]


def leeway(problem: Problem) -> float:
    """How far a result may lie from a key that has been rounded."""
    key = problem.expr
    return min(0.5001 / 10**key.places, float(key.value) / 50) if isinstance(key, Num) else 0.0


def comes_to_key(expr: Expr, problem: Problem) -> bool:
    """Whether it is the key exactly, or has to be rounded and then is."""
    is_sentence = isinstance(problem.answer, Words) and len(problem.answer.text.split()) > 3
    if problem.expr is None or is_sentence:
        return False
    size, key = size_of(expr), size_of(problem.expr)
    if math.isclose(size, key):
        return True
    if not abs(size - key) <= leeway(problem):
        return False
    is_long = key % 1 and not is_tidy(exact(expr))
    return bool(is_long or re.search(_ROUNDS, problem.lower + problem.key))


@dataclass(frozen=True)
class Worked(Checked):
    """A task with one line of right working. Its mistakes yield wrong lines."""

    expr: Expr

    def finish(self, slip: Slip) -> Slip | None:
        wrong, key = slip.calculation, self.problem.expr
        if wrong is None or slip.answer is not None:
            return slip
        size, right = size_of(wrong), size_of(self.expr)
        if math.isnan(size) or math.isclose(size, right) or (size <= 0 < right and self.positive):
            return None
        if is_calculation(key):
            if isinstance(wrong, Num):
                return None
            note = f"Writes {show(wrong)} for {show(key or self.expr)}"
            return replace(slip, answer=self._dressed(wrong), calculation=None, note=note)
        note = slip.note or "Simply gives" * is_literal(wrong)
        return replace(slip, answer=self._result(wrong, size), note=note)

    @property
    def positive(self) -> bool:
        """Whether a student would see that the answer must be more than nothing."""
        return True

    def _dressed(self, wrong: Expr) -> Expr | str:
        """Where only some of the numbers are wrong, they go into the key's own text."""
        written = self.problem.style.numbers
        if len({re.sub(r"[\d.]+", "", show(expr)) for expr in (wrong, self.expr)}) > 1:
            return wrong
        pairs = zip(figures_of(self.expr), figures_of(wrong), strict=True)
        changes: dict[Expr, Expr] = {right: other for right, other in pairs if right != other}
        if all(written.count(n) == figures_of(self.expr).count(n) == 1 for n in changes):
            return self.problem.style.fill(*(changes.get(n, n) for n in written))
        return wrong

    def _result(self, wrong: Expr, size: float) -> Expr | None:
        """Exact or rounded, as the key is. None leaves the form to the engine."""
        key, value = self.problem.expr, exact(wrong)
        if key is None or variables(wrong):
            return None
        if "π" in show(key):
            return Polynomial.of(wrong).to_expr()
        if "√" in show(key) and value is None and math.isclose(size**2, round(size**2)):
            return root(round(size**2))
        if not isinstance(key, Num):
            return None
        if "/" in show(self.problem.style.number(Fraction(1, 2))):
            # A fraction in the stem is little reason for one in an option, if the key has none.
            form = mixed_number if self.problem.says(r"\d \d+/") else num
            return form(value) if value else None
        if exact(self.expr) != key.value and size >= 1 and not is_tidy(value, 0):
            return decimal(value or size, key.places)
        if (value is None or decimal_places(value) is None) and size >= 1:
            return decimal(size, key.places or 1)
        return None
