"""Angles past the right-angled triangle: radians, the unit circle and polar coordinates."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from misstep.maths import (
    PI,
    Expr,
    MathsError,
    Point,
    Quantity,
    apply,
    approximate,
    degrees,
    evaluate,
    fraction,
    lowest_terms,
    num,
    root,
    show,
    variables,
)
from misstep.tasks.formula import formula
from misstep.tasks.task import Slip, Task, Worked
from misstep.tasks.tidying import closed, products, recognised, tidy

Function: TypeAlias = Literal["sin", "cos", "tan", "sec", "csc", "cot"]

SIDES = {"sin": "oh", "cos": "ah", "tan": "oa", "csc": "ho", "sec": "ha", "cot": "ao"}
"""Which of the opposite, adjacent and hypotenuse is over which."""

formula(
    "sine_rule_side",
    "b*sin(degrees(A))/sin(degrees(B))",
    "By the sine rule, a = b sin A / sin B",
)
formula(
    "sine_rule_angle",
    "arcsin(a*sin(degrees(B))/b)*180/pi",
    "By the sine rule, sin A = a sin B / b",
)
formula(
    "cosine_rule_side",
    "sqrt(a^2 + b^2 - 2*a*b*cos(degrees(C)))",
    "By the cosine rule, c² = a² + b² - 2ab cos C",
)
formula(
    "cosine_rule_angle",
    "arccos((a^2 + b^2 - c^2)/(2*a*b))*180/pi",
    "By the cosine rule, cos C = (a² + b² - c²)/(2ab)",
)
formula("triangle_area_sine", "1/2*a*b*sin(degrees(C))", "The area is ½ab sin C")


@dataclass(frozen=True)
class Angle(Task, kind="angle"):
    """From an angle of this `size`, in `degrees` or else radians, find the angle in the other unit
    (`convert`), its `coterminal` angle within the first turn, or its `reference` angle."""

    size: Expr
    degrees: bool
    asks: Literal["convert", "coterminal", "reference"] = "convert"

    @cached_property
    def half_turns(self) -> Fraction:
        return evaluate(self.size / 180 if self.degrees else closed(self.size / PI))

    def giving(self, half_turns: Fraction, how: str, variant: str = "") -> Slip:
        """An angle in the unit that is asked for."""
        if self.degrees != (self.asks == "convert"):
            answer = Quantity(num(half_turns * 180), "°")
        else:
            answer = Quantity(tidy(PI * half_turns))
        return Slip(answer, note=f"{how}: {show(answer)}", variant=variant)

    def solve(self) -> Worked:
        if self.asks == "coterminal":
            return self.giving(self.half_turns % 2, "Adds or takes away whole turns")
        if self.asks == "reference":
            rest = self.half_turns % 1
            return self.giving(min(rest, 1 - rest), "The acute angle to the x-axis")
        if not self.degrees and not variables(self.size) and "π" not in show(self.size):
            return Worked(calculation=self.size * fraction(180, PI))
        return self.giving(self.half_turns, f"Multiplies by {'π/180' if self.degrees else '180/π'}")

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


@dataclass(frozen=True)
class OtherRatio(Task, kind="other_ratio"):
    """The function `given` of an angle in this `quadrant` has this `value`. Find the function
    `wanted` of the angle, or with `double` of twice the angle."""

    given: Function
    value: Expr
    wanted: Function
    quadrant: int = 1
    double: bool = False

    @cached_property
    def sides(self) -> dict[str, Expr]:
        """The lengths of a right-angled triangle's sides, by the initials of SIDES."""
        value = self.value if variables(self.value) else closed(apply("abs", self.value))
        under = math.lcm(*(size.denominator for size in products(value).values()))
        known = dict(zip(SIDES[self.given], (tidy(value * under), num(under)), strict=True))
        (missing,) = set("oah") - known.keys()
        squares = [known[side] ** 2 for side in "hoa" if side in known]
        square = tidy(squares[0] + squares[1] if missing == "h" else squares[0] - squares[1], True)
        return known | {missing: root(square) if variables(square) else closed(root(square))}

    def ratio(self, sides: dict[str, Expr], name: Function, quadrant: int) -> Expr:
        signs = {"o": 1 if quadrant < 3 else -1, "a": 1 if quadrant in (1, 4) else -1, "h": 1}
        o, a, h = (signs[side] * sides[side] for side in "oah")
        signed = {"o": o, "a": a, "h": h}
        if self.double:
            signed = {"o": 2 * o * a, "a": a**2 - o**2, "h": h**2}
        top, bottom = (signed[side] for side in SIDES[name])
        return tidy(top / bottom) if variables(top / bottom) else closed(top / bottom)

    def giving(self, value: Expr, how: str, variant: str = "") -> Slip:
        return Slip(value, note=f"{how}: {show(value)}", variant=variant)

    def solve(self) -> Worked | None:
        if self.quadrant not in (1, 2, 3, 4):
            return None
        if not variables(self.value):
            is_positive = {"oh": (1, 2), "ah": (1, 4), "ao": (1, 3)}
            pair = "".join(sorted(SIDES[self.given], key="aoh".index))
            if (self.quadrant in is_positive[pair]) != (approximate(self.value) > 0):
                raise MathsError("The ratio does not have that sign in that quadrant.")
        o, a, h = (show(self.sides[side]) for side in "oah")
        how = f"Opposite {o}, adjacent {a} and hypotenuse {h}"
        return self.giving(self.ratio(self.sides, self.wanted, self.quadrant), how)


@dataclass(frozen=True)
class Polar(Task, kind="polar"):
    """Convert a `point` to `polar` or to `rectangular` coordinates. With `degrees` its angle is in
    degrees. A polar angle is from 0 to one turn, or from minus a half turn if `signed`."""

    point: Point
    to: Literal["polar", "rectangular"]
    degrees: bool = False
    signed: bool = False

    def solve(self) -> Worked | None:
        if len(self.point.coords) != 2:
            return None
        a, b = self.point.coords
        if self.to == "rectangular":
            return self.placed(a, b, "x = r cos θ and y = r sin θ")
        angle = math.atan2(approximate(b), approximate(a))
        return self.aimed(root(a**2 + b**2), angle, "r = √(x^2 + y^2) and tan θ = y/x")

    def placed(self, radius: Expr, angle: Expr, how: str, variant: str = "") -> Slip:
        angle = degrees(angle) if self.degrees else angle
        point = Point(tuple(closed(radius * apply(name, angle)) for name in ("cos", "sin")))
        return Slip(point, note=f"{how}: {show(point)}", variant=variant)

    def aimed(self, radius: Expr, radians: float, how: str, variant: str = "") -> Slip:
        radians = math.remainder(radians, math.tau) if self.signed else radians % math.tau
        half_turns = Fraction(radians / math.pi).limit_denominator(24)
        angle = tidy(PI * half_turns)
        if not math.isclose(half_turns * math.pi, radians, abs_tol=1e-9):
            whole = round(radians / math.pi)
            if not (slope := recognised(abs(math.tan(radians)))):
                raise MathsError("The angle has no simple form.")
            acute = apply("arctan", slope)
            angle = tidy(
                PI * lowest_terms(Fraction(whole)) + (acute if math.tan(radians) > 0 else -acute)
            )
        point = Point(
            (closed(radius), degrees(closed(angle * 180 / PI)) if self.degrees else angle)
        )
        return Slip(point, note=f"{how}: {show(point)}", variant=variant)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.to}"
