"""Mistakes with the gradients, intercepts and equations of straight lines."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Point, show, variables
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.line import Line
from misstep.tasks.measuring import line_of
from misstep.tasks.plane import point, rule_with, say

_POINTS = "Find the gradient of the line through (2, 3) and (6, 15)."
_GENERAL = "What is the gradient of the line 6x + 2y = 10?"
_THROUGH = "Find the equation of the line with gradient 3 that passes through (2, 11)."
_INTERCEPT = "What is the y-intercept of the line y = 5x - 15?"


def _misread(task: Line, gradient: Fraction, note: str, variant: str = "") -> Slip:
    """The rest done correctly, with that for the gradient of the line that is described."""
    return task.having(task.turned(gradient), note, variant)


@mistake(
    "Divides the change in x by the change in y",
    "The gradient is the change in y divided by the change in x.",
    id="lines.run_over_rise",
    prior=0.6,
    variants={"equation": 0.85},
    example=(_POINTS, "1/3"),
)
def run_over_rise(task: Line) -> Iterator[Outcome]:
    if task.ends and task.given != 0:
        (x1, y1), (x2, y2) = task.ends
        note = f"Divides {say(x2 - x1)} by {say(y2 - y1)}"
        yield _misread(task, (x2 - x1) / (y2 - y1), note, "equation" * (task.asks != "gradient"))
    elif task.ends and task.asks == "gradient" and not task.related:
        yield task.having(None, "Divides by the change in y, which is 0")


@mistake(
    "Gives a gradient the wrong sign",
    "Subtract x and y in the same order. A line that falls to the right has a negative gradient.",
    id="lines.gradient_sign",
    prior=0.5,
    variants={"rising": 0.55, "inverted": 0.6},
    example=(_POINTS, "-3"),
)
def gradient_sign(task: Line) -> Iterator[Outcome]:
    if task.ends and (m := task.given):
        yield _misread(task, -m, "Subtracts x and y in opposite orders", "rising" * (m > 0))
        if task.asks == "gradient" and m < 0:
            yield _misread(task, -1 / m, "Ignores the fall, and divides x by y", "inverted")


@mistake(
    "Takes one change for the gradient",
    "The gradient is the rise for each 1 across, so divide the change in y by the change in x.",
    id="lines.one_change",
    prior=0.4,
    variants={"run": 0.5},
    example=(_POINTS, "12"),
)
def one_change(task: Line) -> Iterator[Outcome]:
    if task.ends and task.asks == "gradient":
        (x1, y1), (x2, y2) = sorted(task.ends)
        yield _misread(task, y2 - y1, f"Uses the change in y, from {say(y1)} to {say(y2)}")
        yield _misread(task, x2 - x1, f"Uses the change in x, from {say(x1)} to {say(x2)}", "run")


@mistake(
    "Does not divide the change in y by the change in x",
    "Subtract to find how much y and x change between the two points, and then divide.",
    id="lines.divides_coordinates",
    prior=0.36,
    variants={"unsigned": 1.3, "product": 0.6},
    example=(_POINTS, "5/2"),
)
def divides_coordinates(task: Line) -> Iterator[Outcome]:
    if task.ends and task.asks == "gradient":
        (x1, y1), (x2, y2) = sorted(task.ends)
        yield _misread(task, (y2 - y1) * (x2 - x1), "Multiplies the two changes", "product")
        if x2:
            yield _misread(task, y2 / x2, f"Divides {say(y2)} by {say(x2)}")
        if min(x1, y1, y2) < 0 and (run := abs(x2) - abs(x1)):
            note = "Subtracts the coordinates without their minus signs"
            yield _misread(task, (abs(y2) - abs(y1)) / run, note, "unsigned")


@mistake(
    "Reads a line's gradient or intercept before making y the subject",
    "Rearrange to y = mx + c first: change signs as terms cross over, and divide every term.",
    id="lines.does_not_rearrange",
    prior=0.6,
    variants={"undivided": 0.9, "sign": 0.95, "inverted": 0.5},
    example=(_GENERAL, "6"),
)
def does_not_rearrange(task: Line) -> Iterator[Outcome]:
    if not task.equation or task.is_rearranged or not task.given:
        return
    a, b, c = line_of(task.equation)
    is_apart = all(len(variables(side)) == 1 for side in task.equation.sides)
    is_turned = "y" in variables(task.equation.sides[1]) if is_apart else b < 0 and a < 0
    a, b, c = (-a, -b, -c) if is_turned else (a, b, c)
    if task.asks in ("intercept", "root"):
        own = b if task.asks == "intercept" else a
        yield task.crossing(-c, f"Reads off the constant, {say(-c)}")
        yield task.crossing(own, f"Reads off the coefficient, {say(own)}", "inverted")
        return
    for m, height, note, variant in (
        (a, -c, "Reads off the numbers as they stand", ""),
        (-a, -c, f"Does not divide by {say(b)}", "undivided"),
        (a / b, -c / b, "Moves the x term without changing its sign", "sign"),
        (-b / a, -c / a, "Makes x the subject", "inverted"),
    ):
        if not is_apart or variant in ("undivided", "inverted"):
            yield task.having(task.turned(m), note, variant, None if task.related else height)


@mistake(
    "Confuses the gradient with the y-intercept",
    "In y = mx + c, the gradient m multiplies x, and the intercept c stands alone.",
    id="lines.swaps_m_and_c",
    prior=0.55,
    variants={"unseen": 0.4},
    example=(_INTERCEPT, "5"),
)
def swaps_m_and_c(task: Line) -> Iterator[Outcome]:
    if (
        task.m is None
        or task.related
        or task.asks == "root"
        or (task.form == "point" and task.asks == "equation")
    ):
        return
    is_shown = task.is_rearranged or any(x == 0 for x, _ in task.pairs)
    if task.equation or task.pairs:
        note = f"Takes {say(task.c)} for the gradient and {say(task.m)} for the intercept"
        yield task.having(task.c, note, "" if is_shown else "unseen", task.m)
    for x in [x for x, y in task.pairs if x and not y and task.asks != "intercept"][:1]:
        slip = task.having(x, f"Takes the x-intercept, {say(x)}, for the gradient", "root", task.c)
        yield replace(slip, misconception="Takes the x-intercept for the gradient")


@mistake(
    "Adds a number to x in place of multiplying x by the gradient",
    "When y goes up by the same amount for each 1 in x, that amount multiplies x.",
    id="lines.gradient_as_constant",
    prior=0.3,
    variants={"intercept": 0.7, "table": 1.8},
    example=(_THROUGH, "y = x + 3"),
)
def gradient_as_constant(task: Line) -> Iterator[Outcome]:
    if task.m and task.asks == "equation" and not task.form and not task.related:
        table = "table" * (len(task.pairs) > 3)
        yield task.having(Fraction(1), f"Adds {say(task.m)} to x", table, task.m)
        yield task.having(Fraction(1), "Uses only the intercept", table or "intercept", task.c)


@mistake(
    "Reads a gradient or an intercept with the wrong sign",
    "In y = mx + c, each number takes the sign that is in front of it.",
    id="lines.wrong_sign",
    prior=0.42,
    variants={"both": 0.5, "positive": 0.75},
    example=(_INTERCEPT, "15"),
)
def wrong_sign(task: Line) -> Iterator[Outcome]:
    if not task.m or task.related or task.asks == "root" or (task.ends and task.asks == "gradient"):
        return
    if (
        task.asks != "gradient"
        and task.c
        and not (task.form == "point" and task.asks == "equation")
    ):
        yield task.having(
            task.m, f"Takes the intercept as {say(-task.c)}", "positive" * (task.c > 0), -task.c
        )
    if task.asks != "intercept":
        height = None if task.asks == "gradient" or task.form == "point" else task.c
        yield task.having(-task.m, f"Takes the gradient as {say(-task.m)}", "gradient", height)


@mistake(
    "Includes x in the gradient",
    "The gradient is the number that multiplies x, without the x.",
    id="lines.gradient_with_x",
    prior=0.38,
    example=("What is the gradient of the line y = 5x - 15?", "5x"),
)
def gradient_with_x(task: Line) -> Iterator[Outcome]:
    is_seen = task.is_rearranged or (task.ends and task.m and not task.c and task.m < 10)
    if task.asks == "gradient" and task.m and is_seen and not task.related:
        yield Slip(rule_with("x", task.m, 0), note="Gives the whole x term")


@mistake(
    "Confuses the x-intercept with the y-intercept",
    "A line crosses the y-axis where x = 0, and the x-axis where y = 0.",
    id="lines.other_axis",
    prior=0.5,
    variants={"swapped": 0.9},
    example=(_INTERCEPT, "3"),
)
def other_axis(task: Line) -> Iterator[Outcome]:
    if task.asks in ("intercept", "root") and task.m:
        other = replace(task, asks="root" if task.asks == "intercept" else "intercept")
        yield other.having(task.m, f"Puts {'y' if task.asks == 'intercept' else 'x'} = 0")
        if task.solution and isinstance(place := task.solution.answer, Point):
            yield Slip(
                Point(place.coords[::-1]), note="Puts it on the other axis", variant="swapped"
            )


@mistake(
    "Does not undo the equation correctly to find the x-intercept",
    "Put y = 0, move the constant across with a change of sign, and divide by the gradient.",
    id="lines.root_unsolved",
    prior=0.45,
    example=("What is the x-intercept of the line y = 5x - 15?", "-3"),
)
def root_unsolved(task: Line) -> Iterator[Outcome]:
    if task.asks == "root" and task.m and task.c:
        yield task.crossing(task.c / task.m, f"Divides {say(task.c)} by {say(task.m)}")
        yield task.crossing(-task.c, f"Does not divide by {say(task.m)}", "undivided")
        if task.is_rearranged:
            yield task.crossing(task.c, "Reads off the constant", "constant")


@mistake(
    "Uses a coordinate of a point as the y-intercept",
    "The intercept is y where x = 0. Put the point into y = mx + c and solve for c.",
    id="lines.coordinate_as_intercept",
    prior=0.58,
    example=(_THROUGH, "y = 3x + 11"),
)
def coordinate_as_intercept(task: Line) -> Iterator[Outcome]:
    if (
        task.m
        and task.asks in ("equation", "intercept")
        and task.form != "point"
        and task.anchor[0]
    ):
        x, y = task.anchor
        yield task.having(task.m, f"Takes c = {say(y)} from {show(point(x, y))}", "", y)


@mistake(
    "Leaves the y-intercept out of a line's equation",
    "y = mx goes through the origin. Add the height at which this line crosses the y-axis.",
    id="lines.no_intercept",
    prior=0.28,
    example=(_THROUGH, "y = 3x"),
)
def no_intercept(task: Line) -> Iterator[Outcome]:
    if task.m and task.asks == "equation" and not task.form:
        yield task.having(task.m, "Uses only the gradient", c=Fraction(0))


@mistake(
    "Puts a point into a line's equation with the wrong signs or order",
    "For the point (a, b), use y - b = m(x - a): subtract each coordinate from its own letter.",
    id="lines.misplaces_point",
    prior=0.45,
    variants={"both": 0.8, "swapped": 0.7},
    example=(_THROUGH, "y = 3x + 17"),
)
def misplaces_point(task: Line) -> Iterator[Outcome]:
    if task.m and task.asks in ("equation", "intercept") and task.anchor[0]:
        x, y = task.anchor
        for variant, used in (("", (-x, y)), ("both", (-x, -y)), ("swapped", (y, x))):
            other = replace(
                task, equation=None, related="", gradient=task.m, points=(point(*used),)
            )
            yield other.having(
                task.m, f"Uses {show(point(*used))} for {show(point(x, y))}", variant
            )
