"""Whether two answers say the same thing, whatever their form.

Where people would disagree (a missing unit, a rounded surd), the two count as the same: a lost
distractor costs little, and a second right answer spoils the question.
"""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce

from misstep.maths.answers import Answer, Clock, Point, Quantity, Ratio, Relation, Several, Words
from misstep.maths.numbers import round_to
from misstep.maths.reading import find_maths, numbers_in, read_answer
from misstep.maths.solving import relations, same_solutions, unknowns
from misstep.maths.text import plain
from misstep.maths.tree import (
    Expr,
    Num,
    Op,
    Var,
    decimal_places,
    is_literal,
    num,
    unbracketed,
    walk,
)
from misstep.maths.units import UNIT, unit_of
from misstep.maths.values import branches, equivalent, samples, variables
from misstep.maths.words import place_value

_ORDERED = re.compile(
    r"order|arrange|sort|ascending|descending|increasing|decreasing|(?:est|least) (?:to|first)|"
    r"sequence|\bterms\b|pattern|\bnext\b|respectively|\brank|counts? "
)
_FILLER = re.compile(
    r"\b(?:an?(?= )|the|is|are|it|its|they|only|just|answers?|correct|right(?=$)(?<=is right)|"
    r"angles?|numbers?|of (?:these|them|the above)|exactly|about|approximately|roughly)\b|[.,!:'\"]"
)
_QUALIFIED = re.compile(
    r"\b(?:no|not|than|over|under|above|below|least|most|between|or|cannot|n't|neither|minus|"
    r"negative|squared|cubed|root|r|remainder|half|twice|double)\b|[-+×÷<>≤≥]"
)
_REMAINDER = re.compile(r"(\d{1,30}),? ?(?:r|rem\.?|(?:with a )?remainder(?: of)?) ?(\d{1,30})\.?")


class Sameness:
    """Compares answers in the light of one stem."""

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.text = plain(stem).lower()
        self.ordered = bool(_ORDERED.search(self.text))
        self.integers = bool(re.search(r"integer|whole number", self.text))
        self.in_percent = bool(re.search(r"(?:what|the|by what) percent|□%", self.text))
        self.units = {
            unit.symbol for m in UNIT.finditer(self.text) if _is_unit(m) and (unit := unit_of(m[0]))
        }

    def __call__(self, a: Answer, b: Answer) -> bool:
        a, b = _normal(a), _normal(b)
        return a == b or self._same(a, b) or self._same(b, a)

    def _same(self, a: Answer, b: Answer) -> bool:
        match a, b:
            case Quantity(), Quantity():
                return self._quantities(a, b)
            case Ratio(), Ratio():
                x, y = _ratio_parts(a), _ratio_parts(b)
                return (
                    len(x) == len(y)
                    and any(any(samples(p)) for p in y)
                    and all(
                        equivalent(x[i] * y[j], x[j] * y[i])
                        for i in range(len(x))
                        for j in range(i)
                    )
                    and any(any(samples(p)) for p in x)
                )
            case Ratio((top, bottom)), Quantity(Op("/") as expr):
                return "fraction" not in self.text and equivalent(top / bottom, expr)
            case Point(x), Point(y):
                return len(x) == len(y) and all(map(equivalent, x, y))
            case Point(coords), Several(items):
                named = [Relation((Var(n), c)) for n, c in zip("xyz", coords, strict=False)]
                bare = [Quantity(c) for c in coords]
                return _matched(named, items, self) or _in_step(bare, items, self)
            case Clock(), Clock():
                is_vague = bool(a.suffix) and not b.suffix and "24" not in self.text
                return a.minutes % 1440 == b.minutes % 1440 or (
                    is_vague and (a.hour, a.minute) == (b.hour, b.minute)
                )
            case Clock(hour, minute), Ratio(parts):
                return parts == (num(hour), num(minute))
            case Words(x), Words(y):
                return _gist(x) == _gist(y)
            case Words(text), _:
                return any(self(reading, b) for reading in self._readings(text))
            case Relation(sides, signs, units), Quantity() if set(signs) <= set("=≈≡"):
                if isinstance(sides[-1], Var):
                    sides, units = sides[::-1], units[::-1]
                is_result = (
                    len(sides) > 2
                    or isinstance(sides[0], Var)
                    or not variables(sides[-1])
                    and not variables(sides[0])
                )
                is_result = is_result or equivalent(sides[0], sides[-1])
                return is_result and self(Quantity(sides[-1], units[-1] if units else ""), b)
            case Relation(), Relation():
                return self._relations(a, b)
            case Several(x), Several(y):
                if any(relation.signs != ("=",) for relation in relations(a)):
                    return (
                        same_solutions(a, b, self.integers)
                        or _in_step(x, y, self)
                        and a.joiner == b.joiner
                    )
                is_set = not self.ordered or a.joiner == "or" or len(unknowns(a)) > 1
                if (_matched if is_set and "?" not in unknowns(a) else _in_step)(x, y, self):
                    return True
                if "?" in unknowns(a):
                    return False
        return bool(relations(a)) and same_solutions(a, b, self.integers)

    def _quantities(self, a: Quantity, b: Quantity) -> bool:
        x, y = a.expr, b.expr
        if self.in_percent and isinstance(x, Op) and x.op == "%" and equivalent(x.args[0], y):
            return True
        if (size := _scale(a.unit)) is not None:
            return _equal(x * size, y * (_scale(b.unit) or 1))
        old, new = unit_of(a.unit), unit_of(b.unit)
        if old and new:
            if {old.symbol, new.symbol} in ({"lb", "£"}, {"°", "°C"}, {"°", "°F"}):
                return _equal(x, y)
            return old.dimension == new.dimension and _equal(x * old.size, y * new.size)
        if old and not b.unit:
            # A bare number may be in any unit that the stem uses.
            others = [Quantity(y, unit) for unit in self.units | {old.symbol}]
            return equivalent(x * Var(old.symbol), y) or any(self._quantities(a, o) for o in others)
        first, second = _gist(a.unit), _gist(b.unit)
        return _scale(b.unit) is None and set(second) <= set(first) and _equal(x, y)

    def _relations(self, a: Relation, b: Relation) -> bool:
        if not unknowns(a):
            turned = tuple(s.translate(str.maketrans("<>≤≥", "><≥≤")) for s in b.signs[::-1])
            return any(
                a.signs == signs and list(map(_terms, a.sides)) == list(map(_terms, sides))
                for sides, signs in ((b.sides, b.signs), (b.sides[::-1], turned))
            )
        if a.signs == b.signs and _in_step(_sides(a), _sides(b), self):
            return True
        return len({*a.units, *b.units} - {""}) < 2 and same_solutions(a, b, self.integers)

    def _readings(self, text: str) -> list[Answer]:
        """What words may amount to: the one piece of maths in them, or a remainder as a fraction."""
        if match := _REMAINDER.fullmatch(text.lower()):
            whole, left = num(match[1]), num(match[2])
            return [Quantity(whole + left / n.expr) for n in numbers_in(self.stem)[:20]]
        if len(text) > 200:
            return []
        bare = re.sub(
            r" \((?:[a-z]{2,}|[^()]* [a-z]{3,})[^()]*\)$| (?:because|since|as) .*", "", text
        )
        bare = re.sub(r"^(?:[A-D][).:] |.*\banswer(?: is|:) |[=≈] )", "", bare)
        if bare != text and not isinstance(answer := read_answer(bare, self.stem), Words):
            return [answer]
        if len(found := find_maths(bare)) != 1:
            return []
        flat = plain(bare)
        rest = f"{flat[: found[0].start]} {flat[found[0].end :]}"
        return [] if _QUALIFIED.search(rest.lower()) else [found[0].answer]


def _is_unit(match: re.Match[str]) -> bool:
    before = match.string[match.start() - 1 : match.start()]
    return not before.isalpha() and before != "'" and match[0] != "in"


def _normal(answer: Answer) -> Answer:
    """With ± spelled out, and a compound measure added up."""
    match answer:
        case Quantity(expr, unit) if len(both := branches(expr)) == 2:
            return Several(tuple(Quantity(branch, unit) for branch in both), "or")
        case Relation((Var() as letter, expr), ("=",), units) if len(both := branches(expr)) == 2:
            return Several(tuple(Relation((letter, e), ("=",), units) for e in both), "or")
        case Several(items, "+"):
            parts = [
                (i.expr, unit)
                for i in items
                if isinstance(i, Quantity) and (unit := unit_of(i.unit))
            ]
            smallest = parts[-1][1]
            sizes: list[Expr] = [expr * (unit.size / smallest.size) for expr, unit in parts]
            return Quantity(reduce(lambda a, b: a + b, sizes), smallest.symbol)
    return answer


def _scale(noun: str) -> Fraction | None:
    """What "tens" or "million" multiplies its number by."""
    return place_value(noun) if noun and not noun.startswith(("unit", "whole", "integer")) else None


def _equal(a: Expr, b: Expr) -> bool:
    return equivalent(a, b) or _rounds_to(a, b) or _rounds_to(b, a)


def _rounds_to(exact: Expr, written: Expr) -> bool:
    """Whether `written` is an endless value to three figures or more, as 31.4 is 10π."""
    digits = [node for _, node in walk(written) if isinstance(node, Num)]
    if len(digits) != 1 or not digits[0].places or digits[0].recurring or variables(exact):
        return False
    value, rounded, (shown,) = samples(exact)[0], samples(written)[0], digits
    if value is None or not rounded or shown.value * 10**shown.places < 100:
        return False
    is_endless = isinstance(value, float) or decimal_places(value) is None
    step = abs(Fraction(rounded)) / shown.value / 10**shown.places
    return is_endless and round_to(value, step) == rounded


def _sides(relation: Relation) -> list[Answer]:
    return list(map(Quantity, relation.sides, relation.units or [""] * len(relation.sides)))


def _ratio_parts(ratio: Ratio) -> list[Expr]:
    units = [unit_of(unit) for unit in ratio.units]
    if not units or len({unit and unit.dimension for unit in units}) > 1:
        return list(ratio.parts)
    return [
        part * unit.size if unit else part for part, unit in zip(ratio.parts, units, strict=True)
    ]


def _terms(expr: Expr) -> object:
    """Equal for calculations that differ only in the order of a sum or a product."""
    expr = unbracketed(expr)
    if not isinstance(expr, Op) or is_literal(expr):
        return samples(expr)[0]
    parts = [_terms(arg) for arg in expr.args]
    return expr.op, sorted(parts, key=repr) if expr.op in ("+", "*") else parts


def _in_step(
    a: Sequence[Answer], b: Sequence[Answer], same: Callable[[Answer, Answer], bool]
) -> bool:
    return len(a) == len(b) and all(map(same, a, b))


def _matched(
    a: Sequence[Answer], b: Sequence[Answer], same: Callable[[Answer, Answer], bool]
) -> bool:
    """The same items in any order."""
    left = list(b)
    for item in a:
        partner = next((other for other in left if same(item, other)), None)
        if partner is None:
            return False
        left.remove(partner)
    return not left


def _gist(text: str) -> tuple[object, ...]:
    """The words that carry the meaning, with numbers as values."""
    if re.fullmatch("[A-Z]{1,4}", text):
        return (min(text, text[::-1]),)  # angle ABC is angle CBA
    lower = text.lower()
    if match := _REMAINDER.fullmatch(lower):
        return match.groups()
    if family := re.fullmatch(
        r"(?:they are )?(both|neither|always|sometimes|never)"
        r"(?: \w+ (?:and|nor) \w+| of them)?(?: is| are)?(?: correct| right| true)?\.?",
        lower,
    ):
        return (family[1],)
    gist: list[object] = []
    for word in re.findall(r"\d[\d./]*\d|\w+|\S", _FILLER.sub(_keep_decimal, lower)):
        answer = read_answer(word)
        is_number = isinstance(answer, Quantity) and is_literal(answer.expr)
        gist.append(
            samples(answer.expr)[0]
            if isinstance(answer, Quantity) and is_number
            else re.sub(r"(?<=\w\w)s$", "", word)
        )
    return tuple(gist) or ((lower,) if lower else ())


def _keep_decimal(match: re.Match[str]) -> str:
    return "." if match[0] == "." and match.string[match.end() : match.end() + 1].isdigit() else " "
