"""Whether two answers say the same thing, whatever their form.

Where people would disagree (a missing unit, a rounded surd), the two count as the same: a lost
distractor costs little, and a second right answer spoils the question.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations

from misstep.maths.answers import (
    Answer,
    Clock,
    Empty,
    Interval,
    Labelled,
    Matrix,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Words,
)
from misstep.maths.numbers import round_to
from misstep.maths.paraphrases import paraphrases
from misstep.maths.polynomial import Polynomial
from misstep.maths.regions import as_inequalities, region_of, same_region
from misstep.maths.solving import TURNED, relations, same_solutions, unknowns
from misstep.maths.text import plain
from misstep.maths.tree import (
    CONSTANTS,
    Expr,
    MathsError,
    Num,
    Op,
    Var,
    decimal_places,
    degrees,
    is_literal,
    num,
    unbracketed,
    walk,
)
from misstep.maths.units import UNIT, unit_of
from misstep.maths.values import close, equivalent, sample, samples, substitute, variables
from misstep.maths.views import components, entries, result_of, sides_of, spelled_out, subject_of
from misstep.maths.wordings import names_alike, powers_agree, same_words
from misstep.maths.words import place_value

_ORDERED = re.compile(
    r"order|arrange|sort|ascending|descending|increasing|decreasing|(?:est|least) (?:to|first)|"
    r"sequence|\bterms\b|pattern|\bnext\b|respectively|\brank|counts? "
)
_DIRECTED = re.compile(r"est\b|least|most|scending|creasing|first|start|begin|\bfrom\b|operations")
_INTEGRAL = re.compile(r"integra(?:l|t)|∫|anti-?derivative|primitive")
_CONSTANTS_OF_INTEGRATION = frozenset("CcKk")
_ROOTS = re.compile(r"[√∜]|\^\(-?\d/|\blog|\bln\b|square root")
_POSITIVE = re.compile(r"(?:is|are|be|for|all|assum\w+) (?:positive|non-?negative)|[a-z] [>≥] 0")
_SIGNED = re.compile(r"(?<!non)(?<!non-)negative|absolute|\||(?:any|all) real|[a-z] [<≤] 0")
_MENTIONED_UNIT = re.compile(rf"(?<![a-z'])(?!in\b)(?:{UNIT.pattern})")


class Sameness:
    """Compares answers in the light of one stem."""

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.text = plain(stem).lower()
        self.ordered = bool(_ORDERED.search(self.text))
        self.either_way = "in order" in self.text and not _DIRECTED.search(self.text)
        self.integers = bool(re.search(r"(?<!nearest )(?:integer|whole number)", self.text))
        self.in_percent = bool(re.search(r"(?:what|the) percent|□%", self.text))
        self.integral = bool(_INTEGRAL.search(self.text))
        # An option is compared once to see if it is right, and again to prove that it is not.
        self._compared = lru_cache(maxsize=32)(self._compare)

    @cached_property
    def units(self) -> set[str]:
        mentioned = map(unit_of, set(_MENTIONED_UNIT.findall(self.text)))
        return {unit.symbol for unit in mentioned if unit}

    @cached_property
    def positive(self) -> bool:
        """School algebra takes the letters under a root to be positive unless it says otherwise."""
        return bool(
            _POSITIVE.search(self.text)
            or (_ROOTS.search(self.text) and not _SIGNED.search(self.text))
        )

    def __call__(self, a: Answer, b: Answer) -> bool:
        if not (self.in_percent or self.integral) and _plainly_differ(a, b):
            return False
        return self._compared(a, b)

    def _compare(self, a: Answer, b: Answer) -> bool:
        a, b = spelled_out(a), spelled_out(b)
        if a == b:
            return True
        if (known := self._same_numbers(a, b)) is not None:
            return known
        is_symmetric = type(a) is type(b) and isinstance(a, Point | Matrix | Ratio | Relation)
        if self._same(a, b) or (not is_symmetric and self._same(b, a)):
            return True
        is_solvable = isinstance(a, Several) != isinstance(b, Several)
        return is_solvable and same_solutions(a, b, self.integers)

    def _same(self, a: Answer, b: Answer) -> bool:
        """Each pair of kinds is handled in one order only."""
        match a, b:
            case Quantity(), Quantity():
                return self._quantities(a, b)
            case Several(items), _ if total := _sum_of_places(items):
                return self(total, b)
            case Interval(), Interval():
                ends = zip((a.low, a.high), (b.low, b.high), strict=True)
                return a.closed == b.closed and all(self._equal(x, y) for x, y in ends)
            case Matrix(x), Matrix(y):
                is_alike = [*map(len, x)] == [*map(len, y)]
                return is_alike and all(map(self._equal, entries(a), entries(b)))
            case Labelled(label, part), Labelled(other, counterpart):
                is_alike = label[0].lower() == other[0].lower() and (
                    min(len(label), len(other)) == 1 or names_alike(label, other)
                )
                return is_alike and self(part, counterpart)
            case Labelled(_, part), _:
                return self(part, b)
            case Several(
                (Quantity(Num(whole, 0), ""), Quantity(Num(part, 0), "")), ","
            ), Quantity():
                return self(Quantity(num(f"{whole}.{part}")), b)  # 3,5 may have a decimal comma
            case Ratio(), Ratio():
                return _in_proportion(_ratio_parts(a), _ratio_parts(b))
            case Ratio((top, bottom)), Quantity(Op("/") as expr):
                return "fraction" not in self.text and equivalent(top / bottom, expr)
            case Point(coords), Point() | Quantity():
                others = components(b, len(coords))
                return len(coords) == len(others) and all(map(self._equal, coords, others))
            case Point(coords), Several(items):
                named = [Relation((Var(n), c)) for n, c in zip("xyz", coords, strict=False)]
                return self._matched(named, items) or self._in_step([*map(Quantity, coords)], items)
            case Clock(hour, minute, suffix), Clock():
                is_vague = bool(suffix) and not b.suffix and (hour, minute) == (b.hour, b.minute)
                return a.minutes % 1440 == b.minutes % 1440 or (is_vague and "24" not in self.text)
            case Clock(hour, minute), Ratio(parts):
                return parts == (num(hour), num(minute))
            case Clock(hour, minute), Quantity(Num(value, places), ""):
                return value == hour + Fraction(minute, 100) or (
                    not places and value == a.minutes // 60 * 100 + minute
                )
            case Clock(hour, minute, ""), Quantity(_, "h" | "min"):
                return self(Quantity(num(60 * hour + minute), "min"), b)
            case Words(one), Words(other):
                return same_words(one, other, "who" in self.text, self.ordered) or any(
                    self(x, y)
                    for x in paraphrases(one, self.stem, in_passing=False)
                    for y in paraphrases(other, self.stem, in_passing=False)
                )
            case Words(text), _:
                return any(self(reading, b) for reading in paraphrases(text, self.stem))
            case Relation(), Quantity():
                return (result := result_of(a)) is not None and self(result, b)
            case Relation(), Relation():
                return self._relations(a, b)
            case Relation(sides), Several(items) if not unknowns(a):
                return self._in_step([*map(Quantity, sides)], items)
            case Several(), Several():
                return self._lists(a, b)
        return False

    def _same_numbers(self, a: Answer, b: Answer) -> bool | None:
        """For two sets of numbers, such as x ≥ 3 and [3, ∞); None if they may be anything else."""
        a, b = (a, b) if _is_a_set(a) else (b, a)
        if not _is_a_set(a) or (region := region_of(a)) is None:
            return None
        letters = unknowns(a) | unknowns(b)
        if len(letters) > 1 or any(each.units for each in (*relations(a), *relations(b))):
            return None
        other = region_of(b)
        if other is not None and (same_region(region, other) or not self.integers):
            return same_region(region, other)
        if isinstance(b, Words | Labelled) or not letters:
            return None
        return same_solutions(as_inequalities(region, Var(min(letters))), b, self.integers)

    def _equal(self, a: Expr, b: Expr) -> bool:
        return equivalent(a, b, positive=self.positive) or _rounds_to(a, b) or _rounds_to(b, a)

    def _same_integral(self, a: Expr, b: Expr) -> bool:
        """An arbitrary constant takes up any other, so x + 1 + C is x - C."""
        if not (self.integral or _has_constant(a)):
            return False
        constants = (variables(a) | variables(b)) & _CONSTANTS_OF_INTEGRATION
        letters = (variables(a) | variables(b)) - constants
        # Only where any one antiderivative will do can the constant be left out.
        is_kept = all(variables(side) & constants for side in (a, b))
        is_any = re.search(r"\ban anti", self.text) or not constants
        is_general = (is_kept or is_any) if self.integral else is_kept and constants == {"C"}
        is_free = not any(re.search(rf"\b{name}\b", plain(self.stem)) for name in constants - {"C"})
        is_open = bool(constants) or "antideriv" in self.text.replace("-", "")
        if not (is_general and letters and is_free and is_open):
            return False
        gap = substitute(a - b, dict.fromkeys(constants, 3))
        gaps = [value for value in samples(gap) if value is not None]
        return len(gaps) > 1 and all(-1e-6 < value - gaps[0] < 1e-6 for value in gaps)

    def _quantities(self, a: Quantity, b: Quantity) -> bool:
        x, y = a.expr, b.expr
        if self.in_percent and isinstance(x, Op) and x.op == "%" and equivalent(x.args[0], y):
            return True
        if self._same_integral(x, y):
            return True
        if a.unit == "°" and b.unit in ("", "rad") and self._equal(degrees(x), y):
            return True
        if size := _scale(a.unit):
            return self._equal(x * (size / (_scale(b.unit) or 1)), y)
        old, new = unit_of(a.unit), unit_of(b.unit)
        if old and new:
            if {old.symbol, new.symbol} in ({"lb", "£"}, {"°", "°C"}, {"°", "°F"}):
                return self._equal(x, y)
            return old.dimension == new.dimension and self._equal(x * (old.size / new.size), y)
        if old and not b.unit:
            # A bare number may be in any unit that the stem uses, and 5 m may have been read as 5m.
            others = (Quantity(y, unit) for unit in self.units | {old.symbol})
            return equivalent(x * Var(old.symbol), y) or any(
                self._quantities(a, other) or self._quantities(other, a) for other in others
            )
        is_named_alike = bool(old) or names_alike(a.unit, b.unit)
        return (
            not (new or _scale(b.unit))
            and is_named_alike
            and powers_agree(a.unit, b.unit)
            and self._equal(x, y)
        )

    def _relations(self, a: Relation, b: Relation) -> bool:
        if not (unknowns(a) and unknowns(b)):
            turned = tuple(sign.translate(TURNED) for sign in reversed(b.signs))
            return any(
                a.signs == signs and [*map(_terms, a.sides)] == [*map(_terms, sides)]
                for sides, signs in ((b.sides, b.signs), (b.sides[::-1], turned))
            )
        if a.signs == b.signs == ("=",) and {subject_of(a), subject_of(b)} == {"y", "call"}:
            return self(sides_of(a)[1], sides_of(b)[1])
        if a.signs == b.signs and self._in_step(sides_of(a), sides_of(b)):
            return True
        if (x := _line(a)) and (y := _line(b)) and not _in_ratio(x, y):
            return False
        return len({*a.units, *b.units} - {""}) < 2 and same_solutions(a, b, self.integers)

    def _lists(self, a: Several, b: Several) -> bool:
        # Different shapes all read as one box, so only order tells them apart.
        if "?" in unknowns(a):
            return self._in_step(a.items, b.items)
        if any(relation.signs != ("=",) for relation in relations(a)) and unknowns(a):
            return same_solutions(a, b, self.integers)
        if self.either_way and self._in_step(a.items, b.items[::-1]):
            return True
        is_set = not self.ordered or a.joiner == "or" or len(unknowns(a)) > 1
        return (self._matched if is_set else self._in_step)(a.items, b.items)

    def _in_step(self, a: Sequence[Answer], b: Sequence[Answer]) -> bool:
        return len(a) == len(b) and all(map(self, a, b))

    def _matched(self, a: Sequence[Answer], b: Sequence[Answer]) -> bool:
        """The same items in any order."""
        if len(a) != len(b):
            return False
        left = list(b)
        for item in a:
            if (partner := next((other for other in left if self(item, other)), None)) is None:
                return False
            left.remove(partner)
        return True


def _plainly_differ(a: Answer, b: Answer) -> bool:
    """The usual cases, such as 3 and 4 or y = 2x and y = 3x, settled without every reading."""
    match a, b:
        case Quantity(), Quantity():
            return a.unit == b.unit and _far_apart(a.expr, b.expr) and not _has_constant(a.expr)
        case Relation((Var(name), x), ("=",), ()), Relation((Var(other), y), ("=",), ()):
            return name == other and _far_apart(x, y) and name not in variables(x - y)
    return False


@lru_cache(maxsize=1024)
def _line(equation: Relation) -> Polynomial | None:
    """One side less the other, if it is a linear equation."""
    if equation.signs != ("=",):
        return None
    try:
        line = Polynomial.of(equation.sides[0] - equation.sides[1])
    except MathsError:
        return None
    powers = {n for monomial in line.terms for _, n in monomial}
    is_linear = line.degree == 1 and powers == {1} and not CONSTANTS.keys() & line.variables
    return line if is_linear else None


def _in_ratio(a: Polynomial, b: Polynomial) -> bool:
    return (
        a.terms.keys() == b.terms.keys() and len({c / b.terms[m] for m, c in a.terms.items()}) < 2
    )


def _far_apart(one: Expr, other: Expr) -> bool:
    """Further than rounding to three figures can take a value."""
    x, y = sample(one), sample(other)
    if x is None or y is None:
        return False
    (a, b), (c, d) = x.as_integer_ratio(), y.as_integer_ratio()
    return abs(a * d - c * b) * 100 > abs(a * d) and not close(x, y)


def _has_constant(expr: Expr) -> bool:
    return isinstance(expr, Op) and Var("C") in expr.args


def _is_a_set(answer: Answer) -> bool:
    first = answer.items[0] if isinstance(answer, Several) else answer
    is_bound = isinstance(first, Relation) and first.signs != ("=",)
    is_worded = isinstance(first, Words) and first.text[:8].lower() == "all real"
    return is_bound or is_worded or isinstance(first, Interval | Empty)


@lru_cache(maxsize=256)
def _scale(noun: str) -> Fraction | None:
    """What "tens" or "million" multiplies its number by."""
    return None if noun.startswith(("unit", "whole", "integer")) else place_value(noun)


def _sum_of_places(items: Sequence[Answer]) -> Quantity | None:
    """The number that "5 hundreds, 8 tens and 3 ones" makes."""
    parts = [i.expr * size for i in items if isinstance(i, Quantity) and (size := _scale(i.unit))]
    return Quantity(sum(parts[1:], parts[0])) if parts and len(parts) == len(items) else None


def _rounds_to(exact: Expr, written: Expr) -> bool:
    """Whether `written` is an endless value to three figures or more, as 31.4 is 10π."""
    value, rounded = sample(exact), sample(written)
    if (
        value is None
        or not rounded
        or (isinstance(value, Fraction) and decimal_places(value) is not None)
    ):
        return False
    match [node for _, node in walk(written) if isinstance(node, Num)]:
        case [Num(digits, places, 0)] if digits * 10**places >= 100 and (
            places or isinstance(value, float)
        ):
            step = abs(Fraction(rounded)) / digits / 10**places
            return not variables(exact) and round_to(value, step) == rounded
    return False


def _ratio_parts(ratio: Ratio) -> list[Expr]:
    units = [unit for name in ratio.units if (unit := unit_of(name))]
    if len(units) < len(ratio.parts) or len({unit.dimension for unit in units}) > 1:
        return list(ratio.parts)
    return [part * unit.size for part, unit in zip(ratio.parts, units, strict=True)]


def _in_proportion(a: list[Expr], b: list[Expr]) -> bool:
    is_empty = not all(any(any(samples(part)) for part in parts) for parts in (a, b))
    if len(a) != len(b) or is_empty:
        return False
    return all(equivalent(a[i] * b[j], a[j] * b[i]) for i, j in combinations(range(len(a)), 2))


def _terms(expr: Expr) -> object:
    """Equal for calculations that differ only in the order of a sum or a product."""
    expr = unbracketed(expr)
    if not isinstance(expr, Op) or is_literal(expr):
        return sample(expr)
    parts = [_terms(arg) for arg in expr.args]
    return expr.op, sorted(parts, key=str) if expr.op in ("+", "*") else parts
