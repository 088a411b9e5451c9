"""Pythagoras' theorem and trigonometry."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from misstep.maths import Expr, Op, Relation, decimal, evaluate, fraction, num, parse, plain, show
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked, Conclusive, givens
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied
from misstep.mistakes.topics.measures._measures import DENIED, leeway, size_of

_RATIOS = ("sin", "cos", "tan")
_RATIO = re.compile(r"(?<![a-z])(?:sin|cos|tan)(?![a-z]{2})")
_INVERSES = {"sin": math.asin, "cos": math.acos, "tan": math.atan}
_EXACT = {"sin": ("0", "1/2", "√2/2", "√3/2", "1"), "tan": ("0", "√3/3", "1", "√3")}
_EXACT["cos"] = _EXACT["sin"][::-1]
_PLACED = r"hypot|longest|shorte|\blegs?\b|base|height|perpendicular|\[picture"
_SPECIAL = (0, 30, 45, 60, 90)


class Triangle(Applied):
    formulae: ClassVar = {
        "hypotenuse": Formula("√(a^2+b^2)", power=1),
        "shorter": Formula("√(c^2-b^2)", power=1),
        **{ratio: Formula(f"a×{ratio}(t°)", "°|degree", 1) for ratio in _RATIOS},
        **{f"over_{ratio}": Formula(f"a÷{ratio}(t°)", "°|degree", 1) for ratio in _RATIOS},
    }


@dataclass(frozen=True)
class Theorem(Checked, Conclusive):
    """The key is Pythagoras' theorem for one side: `side`² = `a`² ± `b`²."""

    side: Expr
    sign: Op


@dataclass(frozen=True)
class MissingAngle(Checked):
    ratio: str
    top: Expr
    bottom: Expr


@dataclass(frozen=True)
class ExactValue(Checked):
    ratio: str
    angle: int


class Equation(Checked):
    """The key is an equation or a calculation with one trigonometric ratio in it."""


@reader
def trigonometric(problem: Problem) -> Iterator[Equation]:
    is_one = len(_RATIO.findall(problem.key)) == 1 and re.search("[=×/]", plain(problem.key))
    # At 45° the sine is the cosine.
    if is_one and not problem.says(f"45|{DENIED}"):
        yield Equation(problem)


@reader
def right_triangle(problem: Problem) -> Iterator[Checked]:
    if asked := problem.says(r"\b(sin|cos|tan) ?\(?(0|30|45|60|90)\b"):
        values, at = _EXACT[asked[1]], _SPECIAL.index(int(asked[2]))
        key = size_of(problem.expr) if problem.expr else math.nan
        if at < len(values) and math.isclose(size_of(parse(values[at])), key):
            yield ExactValue(problem, asked[1], int(asked[2]))
            return
    if not problem.says(r"right.?.?(?:angle|tri)|pythag|hypot|ladder|diagonal|slant|trigon"):
        return
    match problem.answer:
        case Relation((Op("^", (side, _)), Op("+" | "-", (Op("^"), Op("^"))) as sign), ("=",)):
            if not problem.says(DENIED):
                yield Theorem(problem, side, sign)
        case _ if problem.style.unit == "°":
            yield from _missing_angles(problem)
        case _:
            yield from applied(Triangle, problem)


def _angle(ratio: str, top: Expr, bottom: Expr) -> float:
    size = evaluate(top / bottom)
    return math.degrees(_INVERSES[ratio](size)) if ratio == "tan" or size < 1 else math.nan


def _missing_angles(problem: Problem) -> Iterator[MissingAngle]:
    sides = [g.expr for g in givens(problem) if g.unit not in ("", "°") and g.value > 0][:3]
    for ratio in _RATIOS if problem.value else ():
        for top, bottom in ((a, b) for a in sides for b in sides if a != b):
            if abs(_angle(ratio, top, bottom) - float(problem.value or 0)) <= leeway(problem):
                yield MissingAngle(problem, ratio, top, bottom)
                return


@mistake(
    "Mixes up finding the hypotenuse and finding a shorter side",
    "Add the squares to find the longest side. Subtract them to find a shorter one.",
    prior=0.65,
    example=(
        "A right-angled triangle has hypotenuse 13 m and base 5 m. How high?",
        "12 m",
        "13.9 m",
    ),
)
def wrong_side(task: Triangle) -> Iterator[Slip]:
    # If nothing says which side is the hypotenuse, the other reading is as good as the key's.
    if task.problem.says(r"(?:third|remaining|missing|other) side") and not task.problem.says(
        _PLACED
    ):
        return
    yield from task.instead(shorter="√(c^2+b^2)", hypotenuse="√(a^2-b^2)")
    yield from task.instead(hypotenuse="√(b^2-a^2)")


@mistake(
    "Leaves out the squaring or the square root in Pythagoras' theorem",
    "Square the two sides, add or subtract, and then take the square root.",
    prior=0.65,
    variants={"second": 0.9, "third": 0.35},
    example=(
        "A right-angled triangle has legs of 5 m and 12 m. Find the hypotenuse.",
        "13 m",
        "17 m",
    ),
)
def skips_the_squares(task: Triangle) -> Iterator[Slip]:
    return task.instead(hypotenuse="a+b; a^2+b^2; √(a+b)", shorter="c-b; c^2-b^2; c+b")


@mistake(
    "Uses the wrong trigonometric ratio",
    "Label the opposite, the adjacent and the hypotenuse, then pick the ratio with your two sides.",
    prior=0.6,
    example=(
        "A right-angled triangle has hypotenuse 9 m. Find the side opposite its 40° angle.",
        "5.8 m",
        "6.9 m",
    ),
)
def wrong_ratio(task: Triangle) -> Iterator[Slip]:
    if (right := task.name[-3:]) in _RATIOS:
        for ratio in _RATIOS:
            yield Slip(calculation=task.filled(task.formula.text.replace(right, ratio)))


@mistake(
    "Rearranges a trigonometric equation wrongly",
    "If the unknown side is on top of the fraction, multiply. If it is underneath, divide.",
    prior=0.6,
    example=(
        "A right-angled triangle has hypotenuse 9 m. Find the side opposite its 40° angle.",
        "5.8 m",
        "14.0 m",
    ),
)
def rearranges_wrongly(task: Triangle) -> Iterator[Slip]:
    if task.name[-3:] in _RATIOS:
        yield Slip(calculation=task.filled(task.formula.text.translate(str.maketrans("×÷", "÷×"))))


@mistake(
    "Finds an angle from the wrong ratio of sides",
    "Label the opposite, the adjacent and the hypotenuse, then pick the ratio with your two sides.",
    prior=0.55,
    example=("A right-angled triangle has sides of 3 m and 7 m. Find angle x.", "23.2°", "66.8°"),
)
def wrong_inverse(task: MissingAngle) -> Iterator[Slip]:
    places = len(show(task.problem.expr or num(0)).partition(".")[2])
    for ratio in _RATIOS:
        for top, bottom in (task.top, task.bottom), (task.bottom, task.top):
            if not math.isnan(angle := _angle(ratio, top, bottom)):
                note = f"Solves {ratio} θ = {show(fraction(top, bottom))}"
                yield Slip(decimal(angle, places), note=note)


@mistake(
    "Misremembers Pythagoras' theorem",
    "The squares of the two shorter sides add up to the square of the longest side.",
    prior=0.6,
    variants={"order": 0.7, "unsquared": 0.7},
    example=("Which is true in this right-angled triangle?", "x^2 = 7^2 - 4^2", "x^2 = 7^2 + 4^2"),
)
def wrong_theorem(task: Theorem) -> Iterator[Slip]:
    (a, b), op = task.sign.args, task.sign.op
    other = a - b if op == "+" else a + b
    yield Slip(Relation((task.side**2, other)), note="Takes the wrong side to be the hypotenuse")
    if op == "-":
        yield Slip(Relation((task.side**2, b - a)), None, "Subtracts the larger square", "order")
    bases = tuple(square.args[0] for square in (a, b) if isinstance(square, Op))
    yield Slip(Relation((task.side, Op(op, bases))), None, "Squares nothing", "unsquared")
    yield Slip(Relation((task.side, task.sign)), None, "Does not square one side", "unsquared")


@mistake(
    "Confuses the exact values of sine, cosine and tangent",
    "Sketch half an equilateral triangle, or half a square, and read the ratio from its sides.",
    prior=0.5,
    variants={"far": 0.5},
    example=("Write down the exact value of cos(60°).", "1/2", "√3/2"),
)
def wrong_exact_value(task: ExactValue) -> Iterator[Slip]:
    for ratio, values in _EXACT.items():
        for angle, value in zip(_SPECIAL, values, strict=False):
            is_near = angle in (task.angle, 90 - task.angle)
            if is_near or ratio == task.ratio:
                yield Slip(parse(value), None, f"Gives {ratio} {angle}°", "far" * (not is_near))


@mistake(
    "Writes down the wrong trigonometric ratio",
    "Label the opposite, the adjacent and the hypotenuse, then pick the ratio with your two sides.",
    prior=0.65,
    example=("Which equation finds angle x?", "tan(x) = 2/7", "sin(x) = 2/7"),
)
def writes_wrong_ratio(task: Equation) -> Iterator[Slip]:
    for ratio in _RATIOS:
        yield Slip(_RATIO.sub(ratio, task.problem.key), note=f"Uses {ratio}")
