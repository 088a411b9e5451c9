"""Give an answer the key's shape: `1, 4` or `x = 1 or x = 4`, an interval or an inequality.

Only the way it is set out changes, and never what it says.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from operator import add
from typing import TypeVar

from misstep.maths import (
    Answer,
    Expr,
    Interval,
    Op,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    beside,
    branches,
    decimal_places,
    is_literal,
    show,
    substitute,
    unbracketed,
    variables,
)
from misstep.maths.solving import TURNED, relations, unknowns
from misstep.reading import sole_expr
from misstep.tasks import exact
from misstep.tasks.solution_sets import as_intervals
from misstep.tasks.terms import (
    addends,
    collected,
    descending,
    factors,
    has_decimals,
    has_like_terms,
    is_sum,
    letter_fractions,
    term_of,
    terms_of,
    total,
    usual_order,
    written,
)

UNNAMED = "n"
"""The letter that readers give to "a number". The key may use another."""

_NAMED_NUMBER = re.compile(r"(?:(?<=[a-z] = )|(?<=[a-z]: )|(?<=[a-z] is ))-?\d+(?:[./]\d+)?")

T = TypeVar("T", bound=Expr | Answer)


def reshaped(
    answer: Expr | Answer, key: Answer, number: Callable[[Fraction], Expr]
) -> Expr | Answer:
    """`number` writes a value as the key's numbers are written."""
    if isinstance(answer, Expr):
        model = sole_expr(key)
        match answer:
            case Op("+", (primitive, Var("C"))) if model and not variables(model) & {"C", "c"}:
                answer = primitive
        answer = _ordered(_renamed(answer, variables(model)), model) if model else answer
        is_bracketed = model and model != unbracketed(model) and is_sum(model) and is_sum(answer)
        return Op("()", (unbracketed(answer),)) if is_bracketed else answer
    if not (found := relations(answer)):
        return _named(answer, key)
    letters = unknowns(key) if unknowns(answer) == {UNNAMED} else frozenset()
    found = tuple(_dressed(one, letters, key, number) for one in found)
    if all(one.signs == ("=",) and isinstance(one.sides[0], Var) for one in found):
        return _values(found, answer, key)
    models = key.items if isinstance(key, Several) else (key,)
    if all(isinstance(model, Interval | Point) for model in models):
        return as_intervals(Several(found, "or"))
    if isinstance(answer, Several):
        is_alike = isinstance(key, Several) and unknowns(Several(found)) == unknowns(key)
        return Several(
            found, key.joiner if is_alike and isinstance(key, Several) else answer.joiner
        )
    return _facing(found[0], key)


def opened(answer: Expr | Answer, right: object, key: Answer) -> Expr | Answer:
    """Multiplied out, if the key is the right answer multiplied out."""
    if not _has_brackets(right) or _has_brackets(key):
        return answer
    if isinstance(answer, Relation):
        models = key.sides if isinstance(key, Relation) else ()
        return replace(answer, sides=tuple(_expanded(side, models) for side in answer.sides))
    return _expanded(answer, ()) if isinstance(answer, Expr) else answer


def _has_brackets(answer: object) -> bool:
    sides = answer.sides if isinstance(answer, Relation) else [sole_expr(answer) or answer]
    parts = (part for side in sides if isinstance(side, Op) for part in addends(side))
    return any(is_sum(factor) and variables(factor) for part in parts for factor in factors(part))


def _expanded(expr: Expr, models: Sequence[Expr]) -> Expr:
    if not _has_brackets(expr) or letter_fractions(expr) or not (terms := terms_of(expr)):
        return expr
    is_raw = any(has_like_terms(terms_of(model)) for model in models)
    return written(terms if is_raw else usual_order(collected(terms)), has_decimals(expr))


def _named(answer: Answer, key: Answer) -> Answer:
    """Points, as pairs of values if that is how the key gives several solutions."""
    letters = [Var(name) for name in sorted(unknowns(key))]
    items = answer.items if isinstance(answer, Several) else ()
    if labelled := _labelled(items, key):
        return labelled
    points = [item.coords for item in items if isinstance(item, Point)]
    if not points or any(len(point) != len(letters) for point in points):
        return answer
    pairs = (Several(tuple(map(Relation, zip(letters, point, strict=True)))) for point in points)
    return Several(tuple(pairs), "or")


def _labelled(items: tuple[Answer, ...], key: Answer) -> Answer | None:
    """Bare values, under the different names that the key gives its own: m = 2, c = 5."""
    values = [item.expr for item in items if isinstance(item, Quantity) and not item.unit]
    if len(values) < 2 or len(values) != len(items):
        return None
    if isinstance(key, Words):
        parts = _NAMED_NUMBER.split(key.text)
        if len(parts) == len(values) + 1:
            return Words("".join(map(add, parts, [*map(show, values), ""])))
    names = [one.sides[0] for one in relations(key) if one.signs == ("=",)]
    if len(set(names)) == len(names) == len(values) and all(isinstance(n, Var) for n in names):
        return Several(tuple(map(Relation, zip(names, values, strict=True))))
    return None


def _renamed(expr: Expr, letters: frozenset[str]) -> Expr:
    is_free = len(letters) == 1 and variables(expr) == {UNNAMED} and "?" not in letters
    return substitute(expr, {UNNAMED: Var(min(letters))}) if is_free else expr


def _dressed(
    relation: Relation, letters: frozenset[str], key: Answer, number: Callable[[Fraction], Expr]
) -> Relation:
    """With the key's letter, its order of terms, and its decimals or mixed numbers."""
    model = (
        key.sides[-1]
        if isinstance(key, Relation) and isinstance(key.sides[0], Var)
        else sole_expr(key)
    )
    text = show(key)
    sides = []
    for at, side in enumerate(relation.sides):
        value = exact(side) if is_literal(side) and _is_restyled(side, text) else None
        side = number(value) if value is not None else _renamed(side, letters)
        is_facing = (
            isinstance(key, Relation) and len(key.sides) == len(relation.sides) and not model
        )
        own = key.sides[at] if isinstance(key, Relation) and is_facing else model
        sides.append(_ordered(side, own) if own else side)
    return replace(relation, sides=tuple(sides))


def _is_restyled(literal: Expr, key: str) -> bool:
    """A fraction stays as it was reached unless the key's numbers call for another form."""
    value = exact(literal) or Fraction(0)
    if re.search(r"\d \d+/", key):
        return True
    if "." in key:
        # A key with one decimal place is seldom rounded.
        return decimal_places(value) is not None or not re.search(r"\.\d(?!\d)", key)
    return has_decimals(literal) if "/" in key else value.denominator in (2, 4)


def _values(found: tuple[Relation, ...], answer: Answer, key: Answer) -> Answer:
    """Solutions, each of which gives a letter its value."""
    values = [one.sides[1] for one in found]
    units = ["°" * ("°" in one.units) for one in found]
    is_one_letter = len({one.sides[0] for one in found}) == 1
    if isinstance(key, Point) and len(key.coords) == len(found) and not is_one_letter:
        return replace(key, coords=tuple(values))
    models = key.items if isinstance(key, Several) else (key,)
    is_bare = all(isinstance(model, Quantity) for model in models)
    model = sole_expr(key)
    if model and len(branches(model)) == 2 and is_one_letter and (both := _plus_minus(values)):
        return Quantity(both) if is_bare else Relation((found[0].sides[0], both))
    items: list[Answer] = [*map(Quantity, values, units)] if is_bare else [*found]
    if len(items) == 1:
        return items[0] if is_bare else _facing(found[0], key)
    if is_one_letter or is_bare:
        items = _aligned(items, models)
    joiners = [
        one.joiner for one in (key, answer) if isinstance(one, Several) and one.joiner != "+"
    ]
    return Several(tuple(items), joiners[0] if joiners else ",")


def _plus_minus(values: Sequence[Expr]) -> Expr | None:
    match values:
        case [Op("neg", (low,)), high] if low == high:
            return Op("±", (high,))
        case [Op("-", low), Op("+", high)] if low == high:
            return Op("±", high)
        case [Op("/", (low, under)), Op("/", (high, same))] if under == same:
            return (top := _plus_minus([low, high])) and Op("/", (top, under))
    return None


def _facing(relation: Relation, key: Answer) -> Relation:
    """Turned round, if the key has its lone letter or number on the other side."""
    if not isinstance(key, Relation) or len(key.sides) != 2 or len(relation.sides) != 2:
        return relation
    ours, theirs = (
        [(isinstance(s, Var), not variables(s)) for s in r.sides] for r in (relation, key)
    )
    has_swapped_sides = relation == replace(key, sides=key.sides[::-1]) and key.signs != ("=",)
    if ours == theirs or ours[::-1] != theirs or has_swapped_sides:
        return relation
    return Relation(relation.sides[::-1], (relation.signs[0].translate(TURNED),))


def _aligned(items: list[T], models: Sequence[Expr | Answer]) -> list[T]:
    """In the order that makes each most like the key's own in that place."""
    if len(items) != len(models) or len(items) > 3:
        return items

    def likeness(order: Sequence[T]) -> tuple[int, int]:
        pairs = [(show(a), show(b)) for a, b in zip(order, models, strict=True)]
        same = sum((a == b) + 2 * (_unsigned(a) == _unsigned(b)) for a, b in pairs)
        return same, sum(a[:n] == b[:n] for a, b in pairs for n in range(len(a)))

    return list(max(permutations(items), key=likeness))


def _unsigned(text: str) -> str:
    return "".join(character for character in text if character not in "+-() ")


def _ordered(expr: Expr, model: Expr) -> Expr:
    """With its terms, or its last two brackets, in the order of the key's."""
    if not isinstance(expr, Op) or not variables(expr) or not variables(model):
        return expr
    if (ours := _last_brackets(expr)) and (theirs := _last_brackets(model)):
        first, second = _aligned(ours[-2:], theirs[-2:])
        return beside(beside(ours[0], first) if len(ours) > 2 else first, second)
    is_spread = is_sum(model) and not letter_fractions(model)
    if expr.op == "/" and is_spread and not variables(expr.args[1]):
        expr = written(terms_of(expr), stacked=True) if terms_of(expr) else expr
    parts, model_parts = addends(expr), addends(unbracketed(model))
    terms, models = ([t for part in row if (t := term_of(part))] for row in (parts, model_parts))
    if len(terms) < len(parts) or len(models) < len(model_parts):
        return expr
    if has_like_terms(terms):
        if len(terms) < 4 or has_like_terms(models):
            return expr
        return _ordered(written(descending(collected(terms)), has_decimals(expr)), model)
    if not letter_fractions(model) and any(t.degree < 0 or t.size.denominator > 1 for t in models):
        parts = [t.expr() if letter_fractions(p) else p for p, t in zip(parts, terms, strict=True)]
    order = [term.letters for term in models]
    if not all(term.letters in order for term in terms):
        return total(parts)
    is_difference = len(terms) == len(models) == 2 and terms[0].size > 0 > models[1].size
    # The key's order may only keep a minus sign off the front, or ours be a reversal of it.
    if is_difference and (
        models[0].degree < models[1].degree or [-t for t in terms[::-1]] == models
    ):
        return total(parts)
    return total(sorted(parts, key=lambda part: order.index(terms[parts.index(part)].letters)))


def _last_brackets(expr: Expr) -> list[Expr]:
    """What is in front, if anything is, and then the two brackets that end a product."""
    match expr:
        case Op("·", (first, second)) if is_sum(first) and is_sum(second):
            return [unbracketed(first), unbracketed(second)]
        case Op("·", (Op("·", (front, first)), second)) if is_sum(first) and is_sum(second):
            return [front, unbracketed(first), unbracketed(second)]
    return []
