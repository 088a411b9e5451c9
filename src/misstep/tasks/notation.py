"""Write a number in another form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import add
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Quantity,
    Words,
    decimal_places,
    evaluate,
    fraction,
    from_words,
    is_literal,
    lowest_terms,
    magnitude,
    mixed,
    mixed_number,
    num,
    percent,
    recurring,
    show,
    standard_form,
    to_words,
    unbracketed,
)
from misstep.maths.shapes import is_standard_form, operator, parts, unsigned
from misstep.tasks.calculation import exact
from misstep.tasks.rounding import TEN
from misstep.tasks.task import OnExpression, Verdict, Worked

Notation: TypeAlias = Literal[
    "decimal", "percentage", "fraction", "simplest", "equivalent", "mixed", "improper",
    "standard_form", "figures", "words", "place_words", "expanded", "products", "roman",
]  # fmt: skip
Digits: TypeAlias = list[tuple[int, int]]
"""Digits, or counts, each with the power of ten of its column."""

ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
MAX_COLUMNS = 30


@dataclass(frozen=True)
class WriteAs(OnExpression, kind="write_as"):
    """Write the number `expr` in another `form`. It is `given` in figures, words or Roman.

    `simplest` is a fraction in lowest terms, and `equivalent` any other fraction of its value.
    `figures` puts together words or a sum of place values. 3.4 is "three point four" in `words`,
    "three and four tenths" in `place_words`, 3 + 0.4 `expanded`, and (3 × 1) + (4 × 0.1) in
    `products`.
    """

    form: Notation
    given: Literal["figures", "words", "roman"] = "figures"

    @cached_property
    def value(self) -> Fraction:
        return evaluate(self.expr)

    @cached_property
    def source(self) -> str:
        """How it is written now: decimal, recurring, percentage, fraction, mixed, standard, sum."""
        number = unsigned(self.expr)
        if isinstance(number, Num):
            return "recurring" if number.recurring else "decimal"
        names = {"%": "percentage", "/": "fraction", "mixed": "mixed", "*": "standard"}
        return names.get(operator(number), "sum")

    @property
    def says_a_fraction(self) -> bool:
        return self.form == "words" and self.source in ("fraction", "mixed")

    def write(self, value: Fraction) -> Expr | Words:
        """Any value, in the form that is asked for."""
        match self.form:
            case "decimal" | "figures":
                return as_decimal(value)
            case "percentage":
                is_exact = decimal_places(value) is not None
                return percent(num(value * 100) if is_exact else mixed_number(value * 100))
            case "fraction" | "simplest" | "improper":
                return lowest_terms(value)
            case "equivalent":
                simplest = lowest_terms(value)
                doubled = fraction(2 * value.numerator, 2 * value.denominator)
                return doubled if simplest == self.expr else simplest
            case "mixed":
                return mixed_number(value)
            case "standard_form" if decimal_places(value) is not None:
                return standard_form(value)
            case "words":
                return Words(to_words(as_decimal(value)))
            case "place_words":
                return Words(place_words(value))
            case "expanded" | "products" if value > 0:
                return expanded(digits_of(value), self.form == "products")
            case "roman":
                return Words(roman(value))
        raise MathsError(f"{show(num(value))} cannot be written in that form.")

    def solve(self) -> Worked:
        answer = Words(to_words(self.expr)) if self.says_a_fraction else self.write(self.value)
        return Worked(answer, note=" = ".join(dict.fromkeys([*self._steps(), show(answer)])))

    def _steps(self) -> list[str]:
        value, first = self.value, show(self.expr)
        if self.given != "figures":
            return [to_words(self.expr) if self.given == "words" else roman(value)]
        if self.source == "fraction" and self.form in ("decimal", "percentage"):
            division = num(value.numerator) / value.denominator
            return [first, show(division), show(recurring(value) or num(value))]
        if self.source in ("decimal", "percentage") and self.form in _FRACTIONS:
            size = 10 ** max(decimal_places(value) or 0, 2 * (self.source == "percentage"))
            return [first, show(fraction(value * size, size))] if size > 1 else [first]
        return [first]

    def check(self, option: Answer) -> Verdict | None:
        if self.form == "roman":
            is_right = isinstance(option, Words) and option.text.upper() == roman(self.value)
            return Verdict("right", "the numeral") if is_right else None
        expr = option.expr if isinstance(option, Quantity) else None
        if isinstance(option, Words) and self.form in ("words", "place_words"):
            expr = from_words(re.sub(r"[^a-z]+", " ", option.text.lower()))
        if expr is None or exact(expr) is None:
            return None if isinstance(option, Words | Quantity) else Verdict("unknown")
        if exact(expr) != self.value:
            return None if self._is_like(expr) or is_literal(expr) else Verdict("unknown")
        if self._has_form(expr):
            return Verdict("right", "the same number, in the form asked for")
        is_strict = self.form in _STRICT
        return Verdict("wrong", _STRICT[self.form]) if is_strict else Verdict("unknown")

    def _is_like(self, expr: Expr) -> bool:
        """Whether it is in this task's own notation, of those that one wording can mean."""
        if self.form in ("expanded", "products"):
            has_products = any(operator(term) in ("*", "·") for term in terms_of(expr))
            return has_products == (self.form == "products")
        return self.form == "standard_form"

    def _has_form(self, expr: Expr) -> bool:
        match self.form:
            case "decimal" | "figures":
                return is_literal(expr) and operator(expr) not in ("/", "mixed", "%")
            case "percentage":
                return operator(expr) == "%"
            case "fraction" | "equivalent":
                return operator(expr) in ("/", "mixed") or self.value.denominator == 1
            case "simplest":
                return expr in (lowest_terms(self.value), mixed_number(self.value))
            case "mixed":
                whole = operator(expr) == "mixed" and evaluate(parts(expr, "mixed")[0])
                return self.value.denominator == 1 or whole == abs(int(self.value))
            case "improper":
                return operator(expr) == "/"
            case "standard_form":
                return is_standard_form(expr)
            case "words" | "place_words":
                is_named = operator(expr) in ("/", "mixed")
                return (
                    is_named == (self.form == "place_words" or self.says_a_fraction)
                    or self.value.denominator == 1
                )
        return self._is_like(expr) and operator(expr) in ("+", "*", "·")

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.source if self.given == 'figures' else self.given}.{self.form}"


_FRACTIONS = ("fraction", "simplest", "mixed", "improper")
_STRICT = {
    "percentage": "it is not a percentage",
    "simplest": "it is not a fraction in its simplest form",
    "mixed": "it is not a mixed number",
    "improper": "it is not an improper fraction",
    "standard_form": "it is not in standard form",
}


def as_decimal(value: Fraction) -> Expr:
    """With dots if it recurs. Raises MathsError if too many digits do."""
    if decimal_places(value) is not None:
        return num(value)
    if dotted := recurring(value):
        return dotted
    raise MathsError(f"{value} has too long a recurring decimal.")


def digits_of(value: Fraction) -> Digits:
    """Those of a decimal that are not 0, from the left."""
    places = decimal_places(value)
    if places is None or places + magnitude(value) > MAX_COLUMNS:
        raise MathsError(f"Only decimals of up to {MAX_COLUMNS} digits have columns.")
    figures = str(int(abs(value) * 10**places))
    return [(int(d), len(figures) - places - at) for at, d in enumerate(figures, 1) if d != "0"]


def total(digits: Digits) -> Fraction:
    return sum((count * TEN**power for count, power in digits), Fraction(0))


def expanded(digits: Digits, products: bool) -> Expr:
    terms: list[Expr] = [
        Op("()", (num(count) * TEN**power,)) if products else num(count * TEN**power)
        for count, power in digits
    ]
    return reduce(add, terms)


def terms_of(expr: Expr) -> list[Expr]:
    expr = unbracketed(expr)
    if isinstance(expr, Op) and expr.op == "+":
        return [term for arg in expr.args for term in terms_of(arg)]
    return [expr]


def columns_of(expr: Expr) -> Digits:
    """What a sum such as 400 + 7, or 4 × 100 + 17 × 1, has in each column. Otherwise nothing."""
    found = []
    for term in terms_of(expr):
        is_product = isinstance(term, Op) and term.op == "*"
        sizes = [exact(e) for e in (term.args if isinstance(term, Op) and is_product else (term,))]
        size = sizes[-1]
        if not size or size < 0 or decimal_places(size) is None or len(digits_of(size)) > 1:
            return []
        ((digit, power),) = digits_of(size)
        count = sizes[0] if is_product else Fraction(digit)
        if count is None or count.denominator > 1 or (is_product and digit != 1):
            return []
        found.append((int(count), power))
    return found if len({power for _, power in found}) == len(found) else []


def place_words(value: Fraction, places: int | None = None) -> str:
    """ "Three and four tenths". `places` names the digits after the point as another column."""
    own = decimal_places(value)
    if not own:
        return to_words(as_decimal(value), american=True)
    top, bottom = int(abs(value) % 1 * 10**own), 10 ** (places or own)
    size = mixed(int(abs(value)), top, bottom) if abs(value) > 1 else fraction(top, bottom)
    return to_words(-size if value < 0 else size, american=True)


def roman(value: Fraction | int, subtracting: bool = True) -> str:
    if value.denominator > 1 or not 0 < value < 4000:
        raise MathsError("Roman numerals go from 1 to 3999.")
    rest, numeral = int(value), ""
    for letters, size in ROMAN.items():
        if subtracting or len(letters) == 1:
            count, rest = divmod(rest, size)
            numeral += letters * count
    return numeral


def from_roman(numeral: str) -> int:
    """Each letter is added, or taken away if a greater one follows it."""
    sizes = [ROMAN[letter] for letter in numeral]
    return sum(-a if a < b else a for a, b in zip(sizes, [*sizes[1:], 0], strict=True))


def over(expr: Expr) -> Iterator[tuple[int, int]]:
    """The numerator and denominator, if it is a fraction of two positive whole numbers."""
    match expr:
        case Op("/", (Num(top, 0), Num(bottom, 0))) if top and bottom:
            yield int(top), int(bottom)
