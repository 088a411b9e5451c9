"""Find the formula that a question uses, by trying each on its numbers until one gives the key.

A diagram arrives only as alt text, which seldom says which number is which. The key does.
In a formula, `A` is an area, `V` a volume, `p` or `q` a probability, `n` a polygon's number of
sides, and only `t`, `u` and `v` can be angles. In a wrong formula, `s` is a measurement that the
right one does not need, such as a sloping side.
"""

import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import islice, permutations
from typing import ClassVar, TypeAlias, TypeVar

from misstep.maths import (
    Expr,
    Num,
    Op,
    Quantity,
    Unit,
    Var,
    num,
    parse,
    show,
    substitute,
    unbracketed,
    unit_of,
    variables,
    walk,
)
from misstep.mistakes import Problem, Slip, exact
from misstep.mistakes.givens import givens
from misstep.mistakes.topics.measures._measures import (
    DENIED,
    PLACES,
    Worked,
    comes_to_key,
    figures_of,
    is_calculation,
    leeway,
    polygon_sides,
    size_of,
)

MAX_MEASUREMENTS = 6
MAX_FITS = 8

_Compiled: TypeAlias = Callable[[Sequence[float]], float]
_OPERATORS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "÷": operator.truediv,
    "^": math.pow,
    "()": float,
    "root": lambda radicand, degree: math.pow(radicand, 1 / degree),
    "°": math.radians,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
}
_CALLED = {"A": "area", "V": "volume", "P": "perim|circumf", "r": "radius", "d": "diam|across"}
_CALLED |= {"h": "high|height|tall|deep", "b": "base", "l": "long|length"}
_DIMENSIONS = {"A": "length^2", "V": "length^3", "t": "angle", "u": "angle", "v": "angle"}
_ROUGH_PI = {"3.14": num("3.14"), "3.142": num("3.142"), "22/7": num("22/7")}


@dataclass(frozen=True, slots=True)
class Formula:
    """It is tried where the stem matches `cue`, and the key could have `power` dimensions."""

    text: str
    cue: str = ""
    power: int | None = None


@dataclass(frozen=True, slots=True)
class Measurement:
    """A number for a formula: `written` is how the stem has it, before any change of unit."""

    expr: Expr
    written: Expr
    dimension: str = ""
    words: str = ""
    """What the stem says just before it."""


@dataclass(frozen=True)
class Applied(Worked):
    """One of the subclass's `formulae`, with a measurement for each of its letters."""

    formulae: ClassVar[dict[str, Formula]]
    name: str
    values: tuple[tuple[str, Measurement], ...]
    spare: tuple[Expr, ...] = ()

    @property
    def kind(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @property
    def formula(self) -> Formula:
        return self.formulae[self.name]

    def filled(self, text: str, **changes: Expr) -> Expr:
        """A formula with this question's measurements in it."""
        values = {letter: measurement.expr for letter, measurement in self.values}
        expr, key = substitute(_tree(text), values | changes), self.problem.expr
        return _written_like(expr, show(key)) if key and is_calculation(key) else expr

    def instead(self, start: int = 0, /, **wrong: str) -> Iterator[Slip]:
        """What students use in place of each named formula: the most usual first, split by `;`.

        `start` counts the places that even the first is below the mistake's usual outcome.
        """
        if unknown := wrong.keys() - self.formulae.keys():
            raise KeyError(f"{type(self).__name__} has no formula called {min(unknown)}.")
        texts = wrong[self.name].split("; ") if self.name in wrong else []
        for place, text in zip(PLACES[start:], texts, strict=False):
            for spare in self.spare[:2] if "s" in variables(_tree(text)) else (num(0),):
                yield Slip(calculation=self.filled(text, s=spare), variant=place)


T = TypeVar("T", bound=Applied)


def applied(task: type[T], problem: Problem, pool: Sequence[Measurement] = ()) -> Iterator[T]:
    """The first of the task's formulae that gives the key, from `pool` or the stem's lengths."""
    key, power = problem.expr, key_power(problem)
    if key is None or problem.says(r"not need|which (?:\w+ ){0,4}(?:lengths?|measurements?)\b"):
        return
    if is_calculation(key) and problem.says(DENIED):
        return
    for name, formula in task.formulae.items():
        if (not power or formula.power in (None, power)) and problem.says(formula.cue):
            for numbers in (pool,) if pool else _pools(problem):
                fits = islice(_fits(formula, problem, numbers), MAX_FITS)
                if values := max(fits, key=partial(_aptness, key), default=None):
                    found = task(problem, key, name, tuple(values.items()), _spare(numbers, values))
                    yield replace(found, expr=found.filled(formula.text))
                    return


def _written_like(expr: Expr, key: str) -> Expr:
    """With fraction bars if the key has no ÷, and a radius or n - 2 worked out if the key's is."""
    if not isinstance(expr, Op):
        return expr
    args = tuple(_written_like(arg, key) for arg in expr.args)
    if expr.op == "÷" and "÷" not in key:
        return Op("/", tuple(map(unbracketed, args)))
    value = exact(expr) if expr.op == "()" and re.fullmatch(r"[^(]*(?:π|180)[^(]*", key) else None
    return num(value) if value and value.denominator == 1 else Op(expr.op, args)


def as_measurements(numbers: Iterable[Expr]) -> list[Measurement]:
    """A pool of bare numbers, for formulae in which units play no part."""
    return [Measurement(number, number) for number in numbers][:MAX_MEASUREMENTS]


def key_power(problem: Problem) -> int:
    """1, 2 or 3 if the key's unit is that of a length, an area or a volume, and otherwise 0."""
    unit = unit_of(problem.style.unit.replace("units", "m"))
    return {"length": 1, "length^2": 2, "length^3": 3}.get(unit.dimension, 0) if unit else 0


def _fits(
    formula: Formula, problem: Problem, pool: Sequence[Measurement]
) -> Iterator[dict[str, Measurement]]:
    """Each way to fill the formula that gives the key. Floats sift them quickly."""
    tree, letters, run = _tree(formula.text), _letters(formula.text), _compiled(formula.text)
    key, slack = size_of(problem.expr or num(0)), leeway(problem)
    sizes = [size_of(measurement.expr) for measurement in pool]
    for fixed in _constants(formula, problem):
        constants = [size_of(fixed[name]) if name in fixed else math.pi for name in ("n", "pi")]
        known = {name: Measurement(expr, expr) for name, expr in fixed.items()}
        for chosen in permutations(range(len(pool)), len(letters)):
            with suppress(ArithmeticError, ValueError):
                if abs(run([sizes[i] for i in chosen] + constants) - key) <= slack + key / 1e9:
                    values = {letter: pool[i] for letter, i in zip(letters, chosen, strict=True)}
                    if not all(map(_suits, values.items())):
                        continue
                    filled = substitute(tree, {k: m.expr for k, m in (values | known).items()})
                    if comes_to_key(filled, problem):
                        yield values | known


def _constants(formula: Formula, problem: Problem) -> Iterable[dict[str, Expr]]:
    if "n" in variables(_tree(formula.text)):
        return [{"n": num(sides)} for sides in polygon_sides(problem)[:3]]
    if "π" in formula.text and isinstance(problem.expr, Num):
        rough = [{"pi": value} for text, value in _ROUGH_PI.items() if text in problem.text]
        return rough[-1:] or [{}, {"pi": _ROUGH_PI["3.14"]}]
    return [{}]


def _suits(filled: tuple[str, Measurement]) -> bool:
    letter, measurement = filled
    if letter in "pq":
        return size_of(measurement.expr) < 1
    if not measurement.dimension or measurement.dimension == _DIMENSIONS.get(letter, "length"):
        return True
    return measurement.dimension not in (*_DIMENSIONS.values(), "length")


def _aptness(key: Expr, values: dict[str, Measurement]) -> int:
    """How well the stem's words and units, and the key's order, suit the part that each plays."""
    numbers = [m.expr for m in values.values()]
    return (numbers == [n for n in figures_of(key) if n in numbers]) + sum(
        bool(m.dimension) + bool(letter in _CALLED and re.search(_CALLED[letter], m.words))
        for letter, m in values.items()
    )


def _spare(pool: Sequence[Measurement], values: dict[str, Measurement]) -> tuple[Expr, ...]:
    used = {m.expr for m in values.values()}
    has_units = any(m.dimension for m in values.values())
    unused = (m.expr for m in pool if m.dimension == ("length" if has_units else ""))
    return tuple(expr for expr in dict.fromkeys(unused) if expr not in used and expr != num(1))


@lru_cache(maxsize=16)
def _pools(problem: Problem) -> list[list[Measurement]]:
    """The stem's measurements, once in each unit of length that the key could be in."""
    names = [problem.style.unit] + [given.unit for given in givens(problem)]
    bases = dict.fromkeys(unit_of(name.partition("^")[0]) for name in names)
    lengths = [unit for unit in bases if unit and unit.dimension == "length"]
    if key_power(problem):
        lengths = lengths[:1]
    return [_pool(problem, unit) for unit in lengths[:2]] or [_pool(problem, None)]


def _pool(problem: Problem, length: Unit | None) -> list[Measurement]:
    found, end = [], 0
    for given in givens(problem):
        unit, expr = unit_of(given.unit), given.expr
        words, end = problem.lower[max(end, given.start - 35) : given.start], given.end
        is_word = problem.lower[given.start].isalpha() and given.noun != "square"
        if given.value <= 0 or (is_word and not unit) or expr in _ROUGH_PI.values():
            continue
        if length and unit and (power := re.fullmatch(r"length(?:\^(\d))?", unit.dimension)):
            scale = unit.size / length.size ** int(power[1] or 1)
            expr = expr if scale == 1 else num(given.value * Fraction(scale))
        if unit or not problem.lower[given.end : given.end + 1].isalpha():
            found.append(Measurement(expr, given.expr, unit.dimension if unit else "", words))
    if problem.expr and (letters := variables(problem.expr)):
        shown = [f.answer.expr for f in problem.maths if isinstance(f.answer, Quantity)]
        lengths = [*filter(variables, shown), *map(Var, sorted(letters))]
        found = [Measurement(e, e) for e in lengths if variables(e) <= letters] + found
    elif sum(bool(m.dimension) for m in found) > 1:
        found.sort(key=lambda m: not m.dimension)
    return found[:MAX_MEASUREMENTS]


@cache
def _tree(text: str) -> Expr:
    return parse(text)


@cache
def _letters(text: str) -> tuple[str, ...]:
    names = (node.name for _, node in walk(_tree(text)) if isinstance(node, Var))
    return tuple(name for name in dict.fromkeys(names) if name not in ("n", "pi"))


@cache
def _compiled(text: str) -> _Compiled:
    """A function of the values of its letters, then of n and π."""
    order = (*_letters(text), "n", "pi")

    def build(node: Expr) -> _Compiled:
        if isinstance(node, Var):
            return operator.itemgetter(order.index(node.name))
        if isinstance(node, Num):
            value = float(node.value)
            return lambda _: value
        apply, parts = _OPERATORS[node.op], [build(arg) for arg in node.args]
        return lambda values: apply(*[part(values) for part in parts])

    return build(_tree(text))
