"""Whether two answers provably differ, which is more than not being known to be the same."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, permutations, product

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
from misstep.maths.finding import find_maths
from misstep.maths.paraphrases import paraphrases
from misstep.maths.regions import region_of, same_region
from misstep.maths.sameness import Sameness
from misstep.maths.solving import holds, relations, roots, unknowns
from misstep.maths.text import plain
from misstep.maths.tree import INFINITY, Expr, MathsError, Num, Op, walk
from misstep.maths.units import unit_of
from misstep.maths.values import (
    Value,
    distinct,
    equivalent,
    samples,
    substitute,
    trial_values,
    variables,
)
from misstep.maths.views import components, entries, result_of, spelled_out

# Each measures one thing, though no fixed size converts between them.
KINDRED = (
    {"length^3", "capacity"},
    {"time", "calendar"},
    {"celsius", "fahrenheit"},
    {"sterling", "dollars", "euros", "yen", "rupees"},
    {"mass", "force"},
)
_MAX_LETTERS = 4


def provably_differ(a: Answer, b: Answer, same: Sameness) -> bool:
    """Whether values show that the two are different answers to `same`'s stem.

    False where they are the same, and where that cannot be told. Words never differ by their
    text alone: "a square" may be "a rectangle".
    """
    if same(a, b):
        return False
    a, b = spelled_out(a), spelled_out(b)
    return _differ(a, b, same) or _differ(b, a, same)


def _differ(a: Answer, b: Answer, same: Sameness) -> bool:
    """For two that are not the same. Each pair of kinds is handled in one order only."""
    match a, b:
        case Quantity(), Quantity():
            return _quantities(a, b)
        case Clock(), Clock():
            return a.minutes % 720 != b.minutes % 720 or bool(a.suffix) == bool(b.suffix)
        case Ratio(x), Ratio(y):
            return all(_has_value(part) for part in x + y)
        case Matrix(x), Matrix(y):
            return [*map(len, x)] != [*map(len, y)] or any(map(distinct, entries(a), entries(b)))
        case Point(x), Point() | Quantity() if y := components(b, len(x)):
            return len(x) != len(y) or _in_step([*map(Quantity, x)], [*map(Quantity, y)], same)
        case Labelled(label, x), Labelled(other, y):
            return label.lower() == other.lower() and provably_differ(x, y, same)
        case Relation(), Quantity() if result := result_of(a):
            return provably_differ(result, b, same)
        case Relation((x, _), ("=",)), Relation((y, _), ("=",)) if x == y and _are_solved(a, b):
            return provably_differ(result_of(a) or a, result_of(b) or b, same)
        case Words(x), Words(y) if _but_for_one_value(x, y, same):
            return True
        case Words(text), _ if readings := paraphrases(text, same.stem, in_passing=False):
            return all(provably_differ(reading, b, same) for reading in readings)
    first_part = a.items[0] if isinstance(a, Several) else a
    if isinstance(first_part, Interval) or isinstance(a, Empty | Words) or relations(a):
        first, second = region_of(a), region_of(b)
        if first is not None and second is not None and not (same.integers or _has_units(a, b)):
            return not same_region(first, second) or len(unknowns(a) | unknowns(b)) > 1
    if isinstance(a, Interval) and isinstance(b, Interval):
        return a.closed != b.closed or any(map(distinct, (a.low, a.high), (b.low, b.high)))
    if isinstance(a, Several) and _lists(a, b, same):
        return True
    return bool(relations(a) and relations(b)) and _have_a_witness(a, b, same.integers)


def _quantities(a: Quantity, b: Quantity) -> bool:
    one, other = unit_of(a.unit), unit_of(b.unit)
    if one and other:
        kinds = {one.dimension, other.dimension}
        is_akin = len(kinds) == 2 and any(kinds <= family for family in KINDRED)
        return not is_akin and _has_value(a.expr) and _has_value(b.expr)
    # Three boxes may be 36 eggs.
    if a.unit and b.unit and a.unit.removesuffix("s") != b.unit.removesuffix("s"):
        return False
    if {a.expr, b.expr} == {INFINITY, -INFINITY}:
        return True
    if _is_beyond_reach(a.expr):
        return _has_value(b.expr) and not variables(b.expr)
    return distinct(a.expr, b.expr)


def _has_value(expr: Expr) -> bool:
    return any(value is not None for value in samples(expr))


def _is_beyond_reach(expr: Expr) -> bool:
    """Infinite, or a tower of powers that is larger than any value that can be worked out."""
    return expr in (INFINITY, -INFINITY) or (_grows(expr) and not _has_value(expr))


def _grows(expr: Expr) -> bool:
    if isinstance(expr, Op):
        return expr.op in ("^", "*", "+", "!", "()") and all(map(_grows, expr.args))
    return isinstance(expr, Num) and expr.value >= 2 and not expr.places


def _are_solved(a: Relation, b: Relation) -> bool:
    subject = variables(a.sides[0])
    is_apart = not any(subject <= variables(each.sides[1]) for each in (a, b))
    return is_apart and all(result_of(each) for each in (a, b)) and len(subject) > 0


def _has_units(*answers: Answer) -> bool:
    return len({unit for a in answers for each in relations(a) for unit in each.units} - {""}) > 1


def _in_step(a: Sequence[Answer], b: Sequence[Answer], same: Sameness) -> bool:
    return any(provably_differ(x, y, same) for x, y in zip(a, b, strict=False))


def _lists(a: Several, b: Answer, same: Sameness) -> bool:
    others = b.items if isinstance(b, Several) else (b,)
    if any(each.signs != ("=",) for each in relations(a)) or isinstance(a.items[0], Interval):
        return False
    if isinstance(b, Point):
        return False
    if len(a.items) == len(others) and all(map(_same_part, a.items, others)):
        return _in_step(a.items, others, same)
    if same.ordered and a.joiner != "or" and _in_step(a.items, others, same):
        return True
    return any(
        all(provably_differ(item, other, same) for other in rest)
        for items, rest in ((a.items, others), (others, a.items))
        for item in items
    )


def _same_part(a: Answer, b: Answer) -> bool:
    return isinstance(a, Labelled) and isinstance(b, Labelled) and a.label == b.label


def _but_for_one_value(a: str, b: str, same: Sameness) -> bool:
    """The same words round one value that differs. Two could cancel, as in "3 lots of 4"."""
    (frame, ones), (other_frame, others) = _framed(a), _framed(b)
    changed = [(x, y) for x, y in zip(ones, others, strict=False) if not same(x, y)]
    return frame == other_frame and len(changed) == 1 and provably_differ(*changed[0], same)


def _framed(text: str) -> tuple[list[str], list[Answer]]:
    found, flat = find_maths(text), plain(text).lower()
    cuts = [0, *(at for piece in found for at in (piece.start, piece.end)), len(flat)]
    frame = [flat[start:end].strip(" .") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    return frame, [piece.answer for piece in found]


def _have_a_witness(a: Answer, b: Answer, integers: bool) -> bool:
    """Whether some values of the letters make one true and the other false."""
    letters = unknowns(a) | unknowns(b)
    if not unknowns(a) & unknowns(b) or len(letters) > _MAX_LETTERS or _has_units(a, b):
        return False
    for env in _edges((*relations(a), *relations(b)), letters, integers):
        with suppress(MathsError):
            if _holds(a, env) != _holds(b, env):
                return True
    return False


def _edges(
    statements: Sequence[Relation], letters: frozenset[str], integers: bool
) -> Iterator[dict[str, Value]]:
    """Values at which two sides meet, and values to either side of those."""
    solved = {
        name: value
        for each in statements[::-1]
        if (result := result_of(each)) and not variables(result.expr)
        for name in unknowns(each)
        if (value := samples(result.expr)[0]) is not None
    }
    if solved.keys() == letters:
        yield solved
    sides = [pair for each in statements for pair in pairwise(each.sides)]
    for letter, (left, right) in product(sorted(letters), sides):
        others = {name: trial_values(name)[1] for name in letters - {letter}}
        with suppress(MathsError):
            if not equivalent(left, right):
                for edge in roots(substitute(left - right, others), letter):
                    near = (round(edge) + step for step in (-1, 0, 1))
                    beside = (Fraction(edge) + Fraction(step, 1000) for step in (-1, 1))
                    for point in map(Fraction, near) if integers else (edge, *beside):
                        yield {**others, letter: point}
    # An edge of |x - 40| ≤ 3 is not solved for, but is the sum or difference of its numbers.
    nodes = (node for pair in sides for side in pair for _, node in walk(side))
    own = [n.value for n in nodes if isinstance(n, Num) and n.value > 0 and not n.places][:6]
    ends = (a + way * b for a, b in permutations(own, 2) for way in (1, -1) if a > b)
    for value in (*own, *ends) if len(letters) == 1 else ():
        yield {min(letters): value}


def _holds(statement: Answer, env: dict[str, Value]) -> bool:
    truths = [holds(each, env) for each in relations(statement)]
    is_list = isinstance(statement, Several) and len(unknowns(statement)) == 1
    is_union = isinstance(statement, Several) and statement.joiner == "or"
    are_equations = all(each.signs == ("=",) for each in relations(statement))
    return any(truths) if is_union or (is_list and are_equations) else all(truths)
