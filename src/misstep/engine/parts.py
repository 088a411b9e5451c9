"""Set an answer out as the key is, where it has named parts, irrational numbers or intervals."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from misstep.maths import (
    Answer,
    Expr,
    Interval,
    Labelled,
    MathsError,
    Num,
    Op,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    approximate,
    equivalent,
    is_literal,
    show,
    variables,
)
from misstep.maths.regions import REALS, as_inequalities, gaps_in, region_of, same_region
from misstep.maths.solving import relations, unknowns
from misstep.tasks.calculation import exact, scientific
from misstep.tasks.terms import has_decimals, total
from misstep.tasks.tidying import tidy


def like_key(answer: Expr | Answer, key: Answer, number: Callable[[float], Expr]) -> Expr | Answer:
    """`number` writes a value to the key's places."""
    if (unit := _angle_unit(key)) and {unit, _angle_unit(answer)} == {"°", "π"}:
        raise MathsError("One is in degrees and the other in radians.")
    if isinstance(answer, Several) and isinstance(answer.items[0], Labelled):
        answer = _labelled(answer, key)
    elif isinstance(key, Labelled) and not isinstance(answer, Words):
        answer = Labelled(key.label, Quantity(answer) if isinstance(answer, Expr) else answer)
    match answer, key:
        case (Interval() | Several((Interval(), *_))) as spans, Words() | Relation() | Several():
            answer = _region_like(spans, key)
        case Op("+", (primitive, Var("C"))), _ if own := re.search(r"\+ ([cKk])$", show(key)):
            answer = primitive + Var(own[1])
        case Point(coords), Quantity(expr) if variables(expr) & set("ijk") and len(coords) < 4:
            answer = total(
                tidy(c * Var(x)) for c, x in zip(coords, "ijk", strict=False) if exact(c) != 0
            )
        case Point(), Point(_, column):
            answer = replace(answer, column=column) if isinstance(answer, Point) else answer
        case Relation((Op("log" | "ln" | "^"), _) as sides, ("=",)), Relation(
            (left, Op() as right)
        ):
            if right.op in ("log", "ln", "^") and (is_literal(left) or isinstance(left, Var)):
                answer = Relation(sides[::-1])
    values = [value for value in _values(key) if not variables(value)]
    if values and all(map(is_literal, values)) and has_decimals(*values):
        return _mapped(answer, lambda expr: _decimal(expr, number))
    return answer


def listed_like_key(answer: Expr | Answer, key: Answer) -> Expr | Answer:
    """Solutions as `x = 1, 2` or `(1, 2, 3)`, with those that the key shares in its places."""
    if not isinstance(answer, Several) or len(unknowns(answer)) > 1:
        return answer
    values, models = _values(answer), _values(key)
    if len(values) != len(answer.items) or len(models) < 2:
        return answer
    if (
        len(values) == len(models) > 2
        and answer.joiner != "+"
        and (relations(answer) or "π" in show(key))
    ):
        shared = [next((v for v in values if equivalent(v, model)), None) for model in models]
        rest = [value for value in values if value not in shared]
        if len(rest) == shared.count(None):
            order = [values.index(value or rest.pop(0)) for value in shared]
            values = [values[at] for at in order]
            answer = replace(answer, items=tuple(answer.items[at] for at in order))
    match key:
        case Point() if relations(answer):
            return Point(tuple(values))
        case Several((Relation(), Quantity(), *_), joiner) if relations(answer):
            return Several((answer.items[0], *map(Quantity, values[1:])), joiner)
    return answer


def _angle_unit(answer: Expr | Answer) -> str:
    text = "" if isinstance(answer, Num | Words) else show(answer)
    return "°" if "°" in text else "π" if "π" in text else ""


def _region_like(spans: Answer, key: Answer) -> Answer:
    """In words or as inequalities, if the key is."""
    if not (region := region_of(spans)):
        return spans
    gaps = gaps_in(region)
    if isinstance(key, Words) and (words := re.match(r"(?i).*?all real \w+", key.text)):
        if not gaps and not same_region(region, REALS):
            return as_inequalities(region, Var("x"))
        return Words(words[0] + " except " * bool(gaps) + " and ".join(map(show, gaps)))
    subjects = [side for line in relations(key) for side in line.sides if variables(side)]
    if not subjects or same_region(region, REALS):
        return spans
    if gaps and "≠" in show(key):
        lines = tuple(Relation((subjects[0], gap), ("≠",)) for gap in gaps)
        return Several(lines) if lines[1:] else lines[0]
    return as_inequalities(region, subjects[0])


def _labelled(answer: Several, key: Answer) -> Answer:
    """With the key's own labels in its order, or with none if it has none."""
    parts = [part for part in answer.items if isinstance(part, Labelled)]
    models = key.items if isinstance(key, Several) else ()
    labels = [model.label for model in models if isinstance(model, Labelled)]
    if isinstance(key, Words):
        return answer
    if len(labels) == len(parts):
        by_initial = {part.label[0].lower(): part for part in parts}
        if {label[0].lower() for label in labels} == by_initial.keys():
            parts = [by_initial[label[0].lower()] for label in labels]
        return Several(tuple(map(Labelled, labels, (part.answer for part in parts))))
    items = [
        Words(item.text.lower()) if isinstance(item, Words) and show(key)[0].islower() else item
        for part in parts
        for item in (part.answer.items if isinstance(part.answer, Several) else [part.answer])
    ]
    return Several(tuple(items))


def _values(answer: Answer) -> list[Expr]:
    found: list[Expr] = []

    def note(expr: Expr) -> Expr:
        found.append(expr)
        return expr

    _each(answer, note)
    return found


def _mapped(answer: Expr | Answer, change: Callable[[Expr], Expr]) -> Expr | Answer:
    return change(answer) if isinstance(answer, Expr) else _each(answer, change)


def _each(answer: Answer, change: Callable[[Expr], Expr]) -> Answer:
    match answer:
        case Quantity(expr):
            return replace(answer, expr=change(expr))
        case Point(coords):
            return replace(answer, coords=tuple(map(change, coords)))
        case Relation((Var() as letter, value), ("=",)):
            return replace(answer, sides=(letter, change(value)))
        case Several(items):
            return replace(answer, items=tuple(_each(item, change) for item in items))
        case Labelled(label, part):
            return Labelled(label, _each(part, change))
    return answer


def _decimal(expr: Expr, number: Callable[[float], Expr]) -> Expr:
    if (
        isinstance(expr, Op)
        and not variables(expr)
        and not scientific(expr)
        and exact(expr) is None
    ):
        with suppress(MathsError):
            return number(approximate(expr))
    return expr
