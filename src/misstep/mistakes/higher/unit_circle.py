"""Radians, the unit circle, polar coordinates, and the sine and cosine rules."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import PI, Expr, approximate, num, root, show, variables
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.tidying import closed, tidy
from misstep.tasks.unit_circle import SIDES, Angle, Function, OtherRatio, Polar


@mistake(
    "Matches π radians with the wrong number of degrees",
    "π radians is 180°, a half turn.",
    id="unit_circle.wrong_half_turn",
    prior=0.7,
    variants={"quarter": 0.8},
    example=("Convert 120° to radians.", "π/3"),
)
def wrong_half_turn(task: Angle) -> Iterator[Slip]:
    if task.asks == "convert":
        scale = Fraction(1, 2) if task.degrees else Fraction(2)
        yield task.giving(task.half_turns * scale, "Takes π as 360°")
        yield task.giving(task.half_turns / scale, "Takes π as 90°", "quarter")


@mistake(
    "Turns the fraction upside down when converting an angle",
    "The angle's share of 180° is its share of π. Put the angle on top.",
    id="unit_circle.inverts_fraction",
    prior=0.6,
    example=("Convert 120° to radians.", "3π/2"),
)
def inverts_fraction(task: Angle) -> Iterator[Slip]:
    if (
        task.asks == "convert"
        and Fraction(1, 4) <= task.half_turns
        and 180 % task.half_turns.numerator == 0
    ):
        yield task.giving(1 / task.half_turns, "Inverts the fraction of a half turn")


@mistake(
    "Measures an angle from the wrong line or in the wrong direction",
    "Sketch it. Angles run anticlockwise from the positive x-axis, and a reference angle "
    "goes to the nearer end of that axis.",
    id="unit_circle.wrong_line",
    prior=0.6,
    variants={"half": 0.8, "vertical": 0.9, "reference": 0.7},
    example=("What is the reference angle of 200°?", "70°"),
)
def wrong_line(task: Angle) -> Iterator[Slip]:
    turn, rest = task.half_turns % 2, task.half_turns % 1
    acute = min(rest, 1 - rest)
    if task.asks != "convert":
        yield task.giving(2 - turn, "Measures the other way round")
    if task.asks == "reference":
        yield task.giving(Fraction(1, 2) - acute, "Measures to the y-axis", "vertical")
        yield task.giving(1 - acute, "Measures to the further end of the x-axis", "half")
    else:
        yield task.giving(acute, "Gives the reference angle", "reference")
    if task.asks == "coterminal":
        yield task.giving((turn + 1) % 2, "Moves by a half turn", "half")
        yield task.giving(-turn, "Makes it negative", "negative")


@mistake(
    "Gives a ratio the wrong sign for its quadrant",
    "Sine is positive above the x-axis, cosine to the right of the y-axis, and tangent where "
    "they agree.",
    id="unit_circle.ratio_sign",
    prior=0.8,
    variants={"acute": 0.3},
    example=("If sin θ = 3/5 and θ is in quadrant II, find cos θ.", "4/5"),
)
def ratio_sign(task: OtherRatio) -> Iterator[Slip]:
    wrong = tidy(-task.ratio(task.sides, task.wanted, task.quadrant))
    yield task.giving(wrong, "Takes the other sign", "acute" * (task.quadrant == 1))


@mistake(
    "Uses the wrong pair of sides for a ratio",
    "Sketch the triangle. Sine is opposite over hypotenuse, cosine adjacent over hypotenuse, "
    "and tangent opposite over adjacent.",
    id="unit_circle.wrong_sides",
    prior=0.55,
    variants={"inverted": 1.15, "reciprocal": 0.6},
    example=("If sin θ = 3/5 and θ is in quadrant I, find tan θ.", "4/3"),
)
def wrong_sides(task: OtherRatio) -> Iterator[Slip]:
    names: tuple[Function, ...] = ("sin", "cos", "tan", "sec", "csc", "cot")
    for name in names:
        variant = "inverted" if SIDES[name] == SIDES[task.wanted][::-1] else ""
        variant = variant or "reciprocal" * (name in names[3:])
        yield task.giving(
            task.ratio(task.sides, name, task.quadrant), f"Finds {name} instead", variant
        )


@mistake(
    "Finds the third side without Pythagoras' theorem in full",
    "The hypotenuse squared is the sum of the other two squares.",
    id="unit_circle.third_side",
    prior=0.5,
    example=("If sin θ = 3/5 and θ is in quadrant I, find cos θ.", "2/5"),
)
def third_side(task: OtherRatio) -> Iterator[Slip]:
    (missing,) = set("oah") - set(SIDES[task.given])
    a, b = (task.sides[side] for side in "hoa" if side != missing)
    ways: dict[str, Expr] = {"": a + b if missing == "h" else a - b}
    if missing != "h":
        ways["added"] = root(tidy(a**2 + b**2, True))
    for variant, side in ways.items():
        side = tidy(side) if variables(side) else closed(side)
        wrong = task.ratio(task.sides | {missing: side}, task.wanted, task.quadrant)
        yield task.giving(wrong, f"Takes the third side as {show(side)}", variant)


@mistake(
    "Doubles a ratio to double its angle",
    "sin 2A is 2 sin A cos A, and cos 2A is cos²A - sin²A. Neither is twice the ratio.",
    id="unit_circle.doubles_ratio",
    prior=0.8,
    example=("If sin θ = 3/5 and θ is in quadrant I, find sin 2θ.", "6/5"),
)
def doubles_ratio(task: OtherRatio) -> Iterator[Slip]:
    if task.double:
        single = replace(task, double=False).ratio(task.sides, task.wanted, task.quadrant)
        yield task.giving(tidy(2 * single), f"Doubles {show(single)}")


@mistake(
    "Puts a point in the wrong quadrant, or swaps sine and cosine",
    "Sketch the point first. x = r cos θ and y = r sin θ, with the signs of its quadrant.",
    id="unit_circle.polar_angle",
    prior=0.65,
    variants={"swapped": 1.1, "opposite": 0.8, "mirrored": 0.85},
    example=("Convert the point (-3, 3) to polar coordinates.", "(3√2, 3π/4)", "(3√2, π/4)"),
)
def polar_angle(task: Polar) -> Iterator[Slip]:
    a, b = task.point.coords
    if task.to == "polar":
        radius, angle = root(a**2 + b**2), math.atan2(approximate(b), approximate(a))
        yield task.aimed(radius, math.pi - angle, "Takes x with the wrong sign")
        yield task.aimed(radius, math.pi / 2 - angle, "Uses tan θ = x/y", "swapped")
        yield task.aimed(radius, math.pi + angle, "Takes the opposite quadrant", "opposite")
        return
    half = num(180) if task.degrees else PI
    yield task.placed(a, half - b, "Gives the cosine the wrong sign")
    yield task.placed(a, half / 2 - b, "Swaps sine and cosine", "swapped")
    yield task.placed(a, -b, "Gives the sine the wrong sign", "mirrored")
    yield task.placed(a, half + b, "Takes the opposite quadrant", "opposite")


@mistake(
    "Gets the distance from the origin wrong",
    "r is √(x² + y²), and it multiplies both cos θ and sin θ.",
    id="unit_circle.polar_radius",
    prior=0.6,
    example=("Convert the point (3, 3) to polar coordinates.", "(3√2, π/4)", "(18, π/4)"),
)
def polar_radius(task: Polar) -> Iterator[Slip]:
    a, b = task.point.coords
    if task.to == "rectangular":
        yield task.placed(num(1), b, "Leaves out r")
        return
    x, y = approximate(a), approximate(b)
    yield task.aimed(a**2 + b**2, math.atan2(y, x), "Takes no square root")
    yield task.aimed(a if x > 0 else -a, math.atan2(y, x), "Takes x for r", "side")


mistake(
    "unit_circle.sine_rule_inverted",
    "sine_rule_side -> b*sin(degrees(B))/sin(degrees(A)); "
    "sine_rule_angle -> arcsin(b*sin(degrees(B))/a)*180/pi",
    misconception="Pairs each side with the wrong angle in the sine rule",
    feedback="Each side goes with the sine of the angle opposite it: a/sin A = b/sin B.",
    prior=0.75,
    example=("In triangle ABC, A = 50°, B = 30° and b = 8. Find a.", "12.3", "5.2"),
)
mistake(
    "unit_circle.sine_rule_misused",
    "sine_rule_side -> b*A/B | b*sin(degrees(A)) | b*cos(degrees(A))/cos(degrees(B)); "
    "sine_rule_angle -> a*B/b | 90 - arcsin(a*sin(degrees(B))/b)*180/pi",
    misconception="Misremembers the sine rule",
    feedback="Sides are in proportion to the sines of their opposite angles: a/sin A = b/sin B.",
    prior=0.55,
    example=("In triangle ABC, A = 50°, B = 30° and b = 8. Find a.", "12.3", "13.3"),
)
mistake(
    "unit_circle.cosine_rule_misused",
    "cosine_rule_side -> sqrt(a^2 + b^2 + 2*a*b*cos(degrees(C))) | sqrt(a^2 + b^2)"
    " | a^2 + b^2 - 2*a*b*cos(degrees(C)) | sqrt(a^2 + b^2 - a*b*cos(degrees(C))); "
    "cosine_rule_angle -> arccos((c^2 - a^2 - b^2)/(2*a*b))*180/pi"
    " | arccos((a^2 + c^2 - b^2)/(2*a*c))*180/pi | arccos((b^2 + c^2 - a^2)/(2*b*c))*180/pi",
    misconception="Misremembers the cosine rule",
    feedback="c² = a² + b² - 2ab cos C, where C is the angle opposite c.",
    prior=0.65,
    example=("A triangle has sides of 5 and 8 with 60° between them. Find the third.", "7", "49"),
)
mistake(
    "unit_circle.half_in_area",
    "triangle_area_sine -> a*b*sin(degrees(C)) | 1/2*a*b | 1/2*a*b*cos(degrees(C))",
    misconception="Misremembers the formula for a triangle's area with a sine",
    feedback="A triangle's area is ½ab sin C. Here C is the angle between the sides a and b.",
    prior=0.65,
    example=("A triangle has sides of 6 and 8 with 30° between them. Find its area.", "12", "24"),
)
