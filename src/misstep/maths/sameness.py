"""Whether two answers say the same thing, whatever their form.

Where people would disagree (a missing unit, a rounded surd), the two count as the same: a lost
distractor costs little, and a second right answer spoils the question.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations
from operator import add

from misstep.maths.answers import Answer, Clock, Point, Quantity, Ratio, Relation, Several, Words
from misstep.maths.numbers import round_to
from misstep.maths.paraphrases import MAX_PARAPHRASED, REMAINDER, paraphrases
from misstep.maths.reading import read_answer
from misstep.maths.solving import TURNED, relations, same_solutions, unknowns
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
from misstep.maths.values import branches, close, equivalent, samples, variables
from misstep.maths.words import place_value

_ORDERED = re.compile(
    r"order|arrange|sort|ascending|descending|increasing|decreasing|(?:est|least) (?:to|first)|"
    r"sequence|\bterms\b|pattern|\bnext\b|respectively|\brank|counts? "
)
_DIRECTED = re.compile(r"est\b|least|most|scending|creasing|first|start|begin|\bfrom\b|operations")
_MENTIONED_UNIT = re.compile(rf"(?<![a-z'])(?!in\b)(?:{UNIT.pattern})")
_FILLER = re.compile(
    r"\b(?:an?(?= )|the|is|are|it|its|they|only|just|answers?|correct|(?<=is )right$|(?<=s )true|"
    r"(?<=never )true|angles?|numbers?|of (?:these|them|the above)|exactly|about|approximately)\b"
    r"|[,!:'\"]|\.(?!\d)|(?<=[a-z])-(?=[a-z]{3})|(?<=\b[xy]) ?- ?(?=ax[ie]s)"
)
_TURN = re.compile(r"(?i)(\d{1,3})(?:°| degrees) (anti|counter)?-?clockwise")
_BOTH = re.compile(r"(both|neither)(?: \w+ (?:and|nor) \w+)?(?: right)?")


class Sameness:
    """Compares answers in the light of one stem."""

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.text = plain(stem).lower()
        self.ordered = bool(_ORDERED.search(self.text))
        self.either_way = "in order" in self.text and not _DIRECTED.search(self.text)
        self.integers = bool(re.search(r"(?<!nearest )(?:integer|whole number)", self.text))
        self.in_percent = bool(re.search(r"(?:what|the) percent|□%", self.text))
        mentioned = map(unit_of, set(_MENTIONED_UNIT.findall(self.text)))
        self.units = {unit.symbol for unit in mentioned if unit}

    def __call__(self, a: Answer, b: Answer) -> bool:
        if not self.in_percent and _plainly_differ(a, b):
            return False
        a, b = _normal(a), _normal(b)
        return a == b or self._same(a, b) or self._same(b, a)

    def _same(self, a: Answer, b: Answer) -> bool:
        """Each pair of kinds is handled in one order only."""
        match a, b:
            case Quantity(), Quantity():
                return self._quantities(a, b)
            case Ratio(), Ratio():
                return _in_proportion(_ratio_parts(a), _ratio_parts(b))
            case Ratio((top, bottom)), Quantity(Op("/") as expr):
                return "fraction" not in self.text and equivalent(top / bottom, expr)
            case Point(x), Point(y):
                return len(x) == len(y) and all(map(equivalent, x, y))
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
                return self._words(one, other) or any(
                    self(x, y)
                    for x in paraphrases(one, self.stem, in_passing=False)
                    for y in paraphrases(other, self.stem, in_passing=False)
                )
            case Words(text), _:
                return any(self(reading, b) for reading in paraphrases(text, self.stem))
            case Relation(), Quantity():
                return (result := _result(a)) is not None and self(result, b)
            case Relation(), Relation():
                return self._relations(a, b)
            case Relation(sides), Several(items) if not unknowns(a):
                return self._in_step([*map(Quantity, sides)], items)
            case Several(), Several():
                return self._lists(a, b)
        return same_solutions(a, b, self.integers)

    def _quantities(self, a: Quantity, b: Quantity) -> bool:
        x, y = a.expr, b.expr
        if self.in_percent and isinstance(x, Op) and x.op == "%" and equivalent(x.args[0], y):
            return True
        if size := _scale(a.unit):
            return _equal(x * (size / (_scale(b.unit) or 1)), y)
        old, new = unit_of(a.unit), unit_of(b.unit)
        if old and new:
            if {old.symbol, new.symbol} in ({"lb", "£"}, {"°", "°C"}, {"°", "°F"}):
                return _equal(x, y)
            return old.dimension == new.dimension and _equal(x * (old.size / new.size), y)
        if old and not b.unit:
            # A bare number may be in any unit that the stem uses, and 5 m may have been read as 5m.
            others = (Quantity(y, unit) for unit in self.units | {old.symbol})
            return equivalent(x * Var(old.symbol), y) or any(
                self._quantities(a, other) or self._quantities(other, a) for other in others
            )
        is_named_alike = bool(old) or set(_gist(a.unit)) <= set(_gist(b.unit))
        return (
            not (new or _scale(b.unit)) and is_named_alike and _powers_agree(a, b) and _equal(x, y)
        )

    def _relations(self, a: Relation, b: Relation) -> bool:
        if not unknowns(a):
            turned = tuple(sign.translate(TURNED) for sign in reversed(b.signs))
            return any(
                a.signs == signs and [*map(_terms, a.sides)] == [*map(_terms, sides)]
                for sides, signs in ((b.sides, b.signs), (b.sides[::-1], turned))
            )
        if a.signs == b.signs and self._in_step(_sides(a), _sides(b)):
            return True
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

    def _words(self, a: str, b: str) -> bool:
        if "who" in self.text and re.fullmatch(r"[A-Z]\w+ and [A-Z]\w+", a):
            a = "both"
        if _TURN.search(a) and _TURN.search(b):
            a, b = _TURN.sub(_clockwise, a), _TURN.sub(_clockwise, b)
        if _gist(a) == _gist(b) or (_gist(a) in (("yes",), ("no",)) and _gist(b)[:1] == _gist(a)):
            return True
        return not self.ordered and bool(_brief_items(a)) and _brief_items(a) == _brief_items(b)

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


def _clockwise(turn: re.Match[str]) -> str:
    return f"{(-int(turn[1]) if turn[2] else int(turn[1])) % 360}° clockwise"


def _plainly_differ(a: Answer, b: Answer) -> bool:
    """The usual cases, such as 3 and 4 or y = 2x and y = 3x, settled without every reading."""
    match a, b:
        case Quantity(), Quantity():
            return a.unit == b.unit and _far_apart(a.expr, b.expr)
        case Relation((Var(name), x), ("=",), ()), Relation((Var(other), y), ("=",), ()):
            return name == other and _far_apart(x, y) and name not in variables(x - y)
    return False


def _far_apart(one: Expr, other: Expr) -> bool:
    """Further than rounding to three figures can take a value."""
    x, y = samples(one)[0], samples(other)[0]
    if x is None or y is None:
        return False
    (a, b), (c, d) = x.as_integer_ratio(), y.as_integer_ratio()
    return abs(a * d - c * b) * 100 > abs(a * d) and not close(x, y)


def _normal(answer: Answer) -> Answer:
    """With ± spelled out, and a compound measure added up."""
    match answer:
        case Quantity(Op() as expr, unit) if len(both := branches(expr)) == 2:
            return Several(tuple(Quantity(branch, unit) for branch in both), "or")
        case Relation((Var() as letter, expr), ("=",), units) if len(both := branches(expr)) == 2:
            return Several(tuple(Relation((letter, e), ("=",), units) for e in both), "or")
        case Several(items, "+"):
            parts = [
                (i.expr, u) for i in items if isinstance(i, Quantity) and (u := unit_of(i.unit))
            ]
            least = parts[-1][1]
            return Quantity(
                reduce(add, (e * (u.size / least.size) for e, u in parts)), least.symbol
            )
    return answer


def _result(relation: Relation) -> Quantity | None:
    """The 4 of x = 4, of 4 = x and of 2 + 2 = 4; an equation still to be solved has none."""
    first, *_, last = _sides(relation)
    if isinstance(last.expr, Var):
        first, last = last, first
    is_worked = not unknowns(relation) or equivalent(first.expr, last.expr)
    is_equation = set(relation.signs) <= set("=≈≡")
    return last if is_equation and (is_worked or isinstance(first.expr, Var)) else None


def _sides(relation: Relation) -> list[Quantity]:
    return list(map(Quantity, relation.sides, relation.units or [""] * len(relation.sides)))


@lru_cache(maxsize=256)
def _scale(noun: str) -> Fraction | None:
    """What "tens" or "million" multiplies its number by."""
    return None if noun.startswith(("unit", "whole", "integer")) else place_value(noun)


def _powers_agree(a: Quantity, b: Quantity) -> bool:
    """False for "units" against "square units", though the one's words are among the other's."""
    powers = {tuple(re.findall("square|cubic", _spelled_out(q.unit))) for q in (a, b) if q.unit}
    return len(powers) < 2


def _spelled_out(noun: str) -> str:
    noun = re.sub(r"(.+?)(?:\^2| squared)$", r"square \1", noun)
    return re.sub(r"(.+?)(?:\^3| cubed)$", r"cubic \1", noun)


def _equal(a: Expr, b: Expr) -> bool:
    return equivalent(a, b) or _rounds_to(a, b) or _rounds_to(b, a)


def _rounds_to(exact: Expr, written: Expr) -> bool:
    """Whether `written` is an endless value to three figures or more, as 31.4 is 10π."""
    value, rounded = samples(exact)[0], samples(written)[0]
    if (
        value is None
        or not rounded
        or (isinstance(value, Fraction) and decimal_places(value) is not None)
    ):
        return False
    match [node for _, node in walk(written) if isinstance(node, Num)]:
        case [Num(digits, places, 0)] if places and digits * 10**places >= 100:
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
        return samples(expr)[0]
    parts = [_terms(arg) for arg in expr.args]
    return expr.op, sorted(parts, key=str) if expr.op in ("+", "*") else parts


@lru_cache(maxsize=4096)
def _gist(text: str) -> tuple[object, ...]:
    """The words that carry the meaning, with numbers as values."""
    if re.fullmatch("[A-Z]{1,3}", text) and not re.fullmatch("[IVXLCDM]+|[NESW]+", text):
        return (min(text, text[::-1]),)  # angle ABC is angle CBA
    if match := REMAINDER.fullmatch(text):
        return match.groups()
    lower = _spelled_out(text.lower()) if len(text) < 100 else text.lower()
    words = re.findall(r"\d[\d./]*\d|\w+|\S", _FILLER.sub(" ", lower)) or lower.split()
    if family := _BOTH.fullmatch(" ".join(words)):
        return (family[1],)
    return tuple(map(_meaning, words))


def _brief_items(text: str) -> set[frozenset[object]]:
    """Equal for "2 right, 3 up" and "up 3 and right 2"; empty if the order may matter."""
    items = [
        _gist(item)
        for item in re.split(r", | and |(?<=[\dmsnt]) by (?=\d)|\n", text[:MAX_PARAPHRASED])
    ]
    is_brief = len(items) > 1 and all(len(item) <= 3 for item in items)
    return set(map(frozenset, items)) if is_brief and not re.search("then|[-+×÷]", text) else set()


def _meaning(word: str) -> object:
    answer = read_answer(word)
    if isinstance(answer, Quantity) and is_literal(answer.expr) and not answer.unit:
        return samples(answer.expr)[0]
    return re.sub(r"(?<=\w\w)s$", "", word)
