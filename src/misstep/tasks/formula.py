"""Put numbers into a formula that the student is expected to know, or work back through it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from misstep.maths import (
    PI,
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Quantity,
    Var,
    apply,
    approximate,
    is_literal,
    num,
    root,
    round_to,
    show,
    unit_of,
    variables,
    walk,
)
from misstep.maths.tree import INVERSES
from misstep.tasks.calculation import Calculation, exact, is_tidy
from misstep.tasks.patterns import filled, template
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked

RESULT = "result"
"""Among a formula's values, what it comes to, where one of its letters is to be found."""


_USUAL_PI = (PI, num("3.14"), num("3.142"), num("22/7"))


@dataclass(frozen=True, slots=True)
class Known:
    """A formula, in the notation of `patterns`, and what it says in words."""

    text: str
    meaning: str
    positive: bool = False
    """Whether it gives a size, so that nobody would offer an answer of zero or less."""

    @property
    def letters(self) -> frozenset[str]:
        return variables(template(self.text))


FORMULAS: dict[str, Known] = {}


def formula(name: str, text: str, meaning: str, *, positive: bool = False) -> None:
    """Make a formula known: `formula("triangle_area", "b*h ÷ 2", "Area = base × height ÷ 2")`."""
    FORMULAS[name] = Known(text, meaning, positive)


@dataclass(frozen=True)
class Formula(Task, kind="formula"):
    """Use the known formula `name`, with `values` for its letters. A diameter `d` may stand in for
    a radius `r`. To `find` one of its letters, give what the formula comes to as `result`. `spare`
    holds numbers that are given and not needed, such as a sloping side. `unit` is the answer's, and
    `units` pairs letters with theirs, where they have to be converted."""

    name: str
    values: dict[str, Expr]
    spare: tuple[Expr, ...] = ()
    find: str = ""
    unit: str = ""
    units: tuple[tuple[str, str], ...] = ()

    @property
    def known(self) -> Known:
        if self.name not in FORMULAS:
            raise MathsError(f"There is no known formula {self.name!r}.")
        return FORMULAS[self.name]

    @cached_property
    def expr(self) -> Expr:
        return self.using(self.known.text)

    def using(self, text: str, **changes: Expr) -> Expr:
        """Another formula, with this question's numbers in it. It is undone if this one is."""
        values = self._converted | changes
        if "r" not in values and self.find != "r" and ("d" in values or self.find == "d"):
            text = text.replace("2*pi*r", "pi*d").replace("+ 2*r", "+ d")
            text = "d" if text == "2*r" else re.sub(r"\br\b", "(d ÷ 2)", text)
        pattern = template(text)
        if self.find:
            pattern = undone(pattern, self.find)
        if not variables(pattern) <= values.keys():
            raise MathsError(f"The formula {text!r} has a letter with no value.")
        return _scaled(filled(pattern, values), 1 / self._scale(self.unit))

    def solve(self) -> Worked | None:
        if not self._is_possible(self.expr):
            return None
        note = self.known.meaning + ", once the units match" * bool(self.units)
        return Worked(calculation=self.expr, note=note, unit=self.unit)

    def check(self, option: Answer) -> Verdict | None:
        """An answer that was worked with one of the usual values for π is right too."""
        match option:
            case Quantity(Num(value, places), unit) if unit in ("", self.unit) and self._uses_pi:
                for pi in _USUAL_PI:
                    size = Fraction(approximate(self.using(self.known.text, pi=pi)))
                    rounded = round_to(size, Fraction(1, 10**places))
                    if rounded == value and (places or value >= 20 or size == value):
                        return Verdict("right", f"the answer, with π taken as {show(pi)}")
        return None

    @cached_property
    def _uses_pi(self) -> bool:
        if "pi" not in self.known.text or not self.solution or variables(self.expr):
            return False
        return not any(node == PI for value in self.values.values() for _, node in walk(value))

    def parts(self) -> Iterator[Part]:
        """In a long formula, a slip in the arithmetic is far rarer than one in the formula."""
        arithmetic = Calculation(self.expr, drilled=False, worded=True)
        if not variables(self.expr) and len(arithmetic.operations) == 1:
            yield Part(arithmetic)

    def finish(self, slip: Slip) -> Slip | None:
        """Where the right answer is tidy, a student would distrust one that is not."""
        if slip.calculation is None or variables(slip.calculation):
            return slip
        if not self._is_possible(slip.calculation):
            return None
        is_odd = not is_literal(slip.calculation) and not is_tidy(exact(slip.calculation), 1)
        if is_odd and is_tidy(exact(self.expr), 2 * bool(self.find)):
            return replace(slip, variant=f"{slip.variant}~untidy")
        return slip

    def unconverted(self) -> Expr:
        """The calculation with every measurement's number as it was given."""
        return replace(self, units=()).expr

    def _is_possible(self, calculation: Expr) -> bool:
        if not self.known.positive or variables(calculation):
            return True
        with suppress(MathsError, ArithmeticError):
            return approximate(calculation) > 0
        return False

    @cached_property
    def _converted(self) -> dict[str, Expr]:
        values = dict(self.values)
        for letter, unit in self.units:
            if letter in values and (by := self._scale(unit)) != 1:
                scaled = _scaled(values[letter], by)
                values[letter] = num(exact(scaled) or scaled)
        return values

    @cached_property
    def _bases(self) -> Mapping[str, Fraction]:
        """The size of the unit that lengths, times and so on are worked in. A rate's come first."""
        given = [unit for _, unit in self.units]
        rates = [unit for unit in given if (known := unit_of(unit)) and "/" in known.dimension]
        bases: dict[str, Fraction] = {}
        for unit in (*rates, self.unit, *given):
            for part in _parts(unit):
                if base := unit_of(part.partition("^")[0]):
                    bases.setdefault(base.dimension, base.size)
        return bases

    def _scale(self, unit: str) -> Fraction:
        """What a number of these units is multiplied by, to be in the working ones."""
        sizes = []
        for part in filter(None, map(unit_of, _parts(unit) if self.units else ())):
            base, _, power = part.dimension.partition("^")
            is_powered = power.isdigit() and base in self._bases
            working = self._bases[base] ** int(power) if is_powered else None
            sizes.append(part.size / (working or self._bases.get(part.dimension, part.size)))
        return sizes[0] / sizes[1] if len(sizes) == 2 else next(iter(sizes), Fraction(1))

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.name}" + ".undone" * bool(self.find)


def _parts(unit: str) -> list[str]:
    known = unit_of(unit)
    return known.symbol.replace("mph", "mi/h").split("/") if known else []


def _scaled(expr: Expr, by: Fraction) -> Expr:
    if by == 1:
        return expr
    return expr / by.denominator if by.numerator == 1 else expr * by


def undone(pattern: Expr, letter: str) -> Expr:
    """The letter in terms of the formula's result, where it appears just once."""
    places = [place for place, node in walk(pattern) if node == Var(letter)]
    if len(places) != 1:
        raise MathsError(f"The formula cannot be undone to find {letter}.")
    found: Expr = Var(RESULT)
    for side in places[0]:
        assert isinstance(pattern, Op)
        found, pattern = _inverse(pattern, side, found), pattern.args[side]
    return found


def _inverse(step: Op, side: int, result: Expr) -> Expr:
    other = step.args[-1 - side]
    match step.op, side:
        case "+", _:
            return result - other
        case "*" | "·", _:
            return result / other
        case "-", _:
            return other - result if side else result + other
        case "÷" | "/", _:
            return other / result if side else result * other
        case "^", 0:
            return root(result, other)
        case "root", 0:
            return result**other
        case "°", _:
            return result * num(180) / PI
        case op, _ if op in INVERSES:
            return apply(INVERSES[op], result)
    raise MathsError(f"A formula's {step.op} is not undone.")
