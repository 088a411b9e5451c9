"""Mistakes with lines that are parallel, perpendicular, horizontal or vertical."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Relation, lowest_terms, num
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.line import Line
from misstep.tasks.plane import X, Y, rule_with, say

_NORMAL = "Find the gradient of a line perpendicular to y = 4x + 1."


@mistake(
    "Does only half of taking the negative reciprocal",
    "Perpendicular gradients multiply to -1: turn the gradient upside down and change its sign.",
    id="lines.half_perpendicular",
    prior=0.62,
    example=(_NORMAL, "-4"),
)
def half_perpendicular(task: Line) -> Iterator[Outcome]:
    if task.related == "perpendicular" and (m := task.given):
        yield task.having(
            1 / m, f"Takes the reciprocal of {say(m)} and keeps its sign", "reciprocal"
        )
        yield task.having(-m, f"Only changes the sign of {say(m)}")


@mistake(
    "Confuses the gradients of parallel and perpendicular lines",
    "Parallel lines have the same gradient. Perpendicular gradients multiply to -1.",
    id="lines.other_relation",
    prior=0.55,
    variants={"sign": 0.85, "reciprocal": 0.6},
    example=(_NORMAL, "4"),
)
def other_relation(task: Line) -> Iterator[Outcome]:
    if task.related == "perpendicular":
        yield task.having(task.given, "Keeps the same gradient")
    elif task.related:
        yield task.having(
            replace(task, related="perpendicular").m, "Takes the perpendicular gradient"
        )
        if m := task.given:
            yield task.having(-m, f"Changes the sign of {say(m)}", "sign")
            yield task.having(1 / m, f"Takes the reciprocal of {say(m)}", "reciprocal")


@mistake(
    "Confuses the equations of horizontal and vertical lines",
    "Along a horizontal line y stays the same, and along a vertical line x does.",
    id="lines.level_or_upright",
    prior=0.8,
    variants={"multiple": 0.75, "other_multiple": 0.6, "coordinate": 0.8, "sum": 0.5},
    example=("Find the equation of the line through (1, 6) and (4, 6).", "x = 6"),
)
def level_or_upright(task: Line) -> Iterator[Outcome]:
    if task.m or task.asks not in ("equation", "gradient"):
        return
    if task.asks == "gradient":
        yield task.having(
            Fraction(0) if task.m is None else None, "Takes it for the other sort of line"
        )
        return
    (own, other), (at, spare) = (
        ((X, Y), task.anchor) if task.m is None else ((Y, X), task.anchor[::-1])
    )
    yield Slip(
        Relation((other, lowest_terms(at))), note=f"Fixes {other.name} in place of {own.name}"
    )
    if len(task.pairs) == 1:
        for letter in (own, other):
            note = f"Fixes {letter.name} at the point's {other.name}-coordinate"
            yield Slip(Relation((letter, num(spare))), note=note, variant="coordinate")
    why = "Believes that every line's equation needs both x and y"
    for variant, left, right in (
        ("multiple", own, rule_with(other.name, at, 0)),
        ("other_multiple", other, rule_with(own.name, at, 0)),
        ("sum", Y, rule_with("x", 1, at)),
    ):
        yield Slip(Relation((left, right)), None, f"Joins {say(at)} to a letter", variant, why)
