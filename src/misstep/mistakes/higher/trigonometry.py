"""Exact values and identities of trigonometry."""

from collections.abc import Iterator

from misstep.maths import PI, Expr, Op, Operator, approximate, beside, degrees, num, show, variables
from misstep.maths.tree import CIRCULAR, INVERSES
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.exact_value import Exact
from misstep.tasks.existence import UNDEFINED
from misstep.tasks.tidying import closed, swapped, using

_COFUNCTIONS: dict[str, Operator] = {"sin": "cos", "cos": "sin", "tan": "cot", "cot": "tan"}
_COFUNCTIONS |= {"sec": "csc", "csc": "sec", "arcsin": "arccos", "arccos": "arcsin"}


def _values(task: Exact, *names: str) -> list[Op]:
    return [node for node in using(task.expr, *names) if not variables(node)][:2]


def _taking(task: Exact, node: Op, wrong: Expr, variant: str = "") -> Slip:
    return Slip(None, swapped(task.expr, node, wrong), variant=variant)


@mistake(
    "Gives a trigonometric value the wrong sign for its quadrant",
    "Find the quadrant first. Sine follows the sign of y, cosine that of x, and tangent y/x.",
    id="trigonometry.wrong_quadrant",
    prior=0.8,
    variants={"acute": 0.4},
    example=("Find the exact value of cos 150°", "√3/2"),
)
def wrong_quadrant(task: Exact) -> Iterator[Slip]:
    for node in _values(task, *CIRCULAR):
        yield _taking(task, node, -node, "acute" * (0 < approximate(node.args[0]) < 1.58))


@mistake(
    "Mixes up a trigonometric function and its cofunction",
    "On the unit circle the cosine is the x-coordinate and the sine is the y-coordinate.",
    id="trigonometry.cofunction",
    prior=0.75,
    variants={"size": 0.95},
    example=("Find the exact value of sin(π/3)", "1/2"),
)
def cofunction(task: Exact) -> Iterator[Slip]:
    for node in _values(task, *_COFUNCTIONS):
        other = Op(_COFUNCTIONS[node.op], node.args)
        yield _taking(task, node, other)
        if node.op in ("sin", "cos") and approximate(node) * approximate(other) < 0:
            yield _taking(task, node, -other, "size")


@mistake(
    "Recalls the value of another special angle or function",
    "Sketch the half of a square for 45°, and the half of an equilateral triangle for 30° and 60°.",
    id="trigonometry.other_special_value",
    prior=0.45,
    variants={"tangent": 0.8, "axis": 0.7},
    example=("Find the exact value of sin 30°", "√2/2"),
)
def other_special_value(task: Exact) -> Iterator[Slip]:
    for node in _values(task, *CIRCULAR)[:1]:
        angle = node.args[0]
        size = round(approximate(angle * 180 / PI), 9)
        in_degrees = bool(using(angle, "°"))
        others = {0: (90, 180), 30: (45,), 45: (30, 60), 60: (45,)}.get(int(size) % 90, ())
        for other in others if size % 15 == 0 else ():
            wrong = degrees(num(int(size - size % 90 + other)))
            moved = Op(node.op, (wrong if in_degrees else closed(wrong),))
            yield _taking(task, node, moved, "axis" * (other >= 90))
        if size % 90 == 0 and node == task.expr:
            for sign in 1, -1:
                yield Slip(num(sign), note=f"Reads {sign} from the unit circle", variant="axis")
        yield _taking(task, node, Op("sin" if node.op == "tan" else "tan", node.args), "tangent")


mistake(
    "trigonometry.no_reciprocal",
    "sec(A) -> cos(A); csc(A) -> sin(A); cot(A) -> tan(A)",
    on=Exact,
    misconception="Forgets to take the reciprocal for a secant, cosecant or cotangent",
    feedback="sec is 1/cos, csc is 1/sin and cot is 1/tan.",
    prior=0.7,
    example=("Find the exact value of sec 60°", "1/2"),
)


@mistake(
    "Gives an angle outside the range of an inverse function",
    "arcsin and arctan give angles from -π/2 to π/2, and arccos gives angles from 0 to π.",
    id="trigonometry.outside_the_range",
    prior=0.7,
    variants={"supplement": 0.8, "negative": 0.8, "turn": 0.6},
    example=("Evaluate arcsin(sin(5π/6)) in radians.", "5π/6"),
)
def outside_the_range(task: Exact) -> Iterator[Slip]:
    for node in _values(task, *INVERSES.values())[:1] if task.result != UNDEFINED else ():
        inner = node.args[0]
        if isinstance(inner, Op) and INVERSES.get(inner.op) == node.op:
            yield _taking(task, node, inner.args[0])
        turn = PI if node.op == "arctan" else 2 * PI
        yield _taking(task, node, PI - node, "supplement")
        yield _taking(task, node, -node, "negative")
        yield _taking(task, node, turn - node if node.op == "arccos" else turn + node, "turn")


@mistake(
    "Ends an identity with the cofunction or the reciprocal",
    "Write every function in terms of sine and cosine, and cancel one step at a time.",
    id="trigonometry.identity_function",
    prior=0.55,
    variants={"reciprocal": 0.7, "negated": 0.5},
    example=("Simplify tan x cos x", "cos(x)"),
)
def identity_function(task: Exact) -> Iterator[Slip]:
    if variables(task.expr) and isinstance(right := task.result, Expr):
        found = using(right, *CIRCULAR)
        for node in found if len(found) == 1 else ():
            other = swapped(right, node, Op(_COFUNCTIONS[node.op], node.args))
            yield Slip(None, other)
            yield Slip(None, swapped(right, node, 1 / node), variant="reciprocal")
            yield Slip(None, -other, variant="negated")
        for node in using(task.expr, *CIRCULAR)[:1] if not variables(right) else ():
            wrong = Op("tan", node.args) ** 2
            yield Slip(wrong, note=f"Takes {show(task.expr)} as {show(wrong)}", variant="negated")


@mistake(
    "Treats a trigonometric function as a multiplier",
    "A function does not distribute over its angle. Use the sum or double-angle formula.",
    id="trigonometry.distributes",
    prior=0.6,
    example=("Which of these is equivalent to sin(2x)?", "2sin(x)cos(x)", "2sin(x)"),
)
def distributes(task: Exact) -> Iterator[Slip]:
    match task.expr:
        case Op(name, (Op("+" | "-" as sign, angles),)) if name in CIRCULAR:
            yield Slip(None, Op(sign, tuple(Op(name, (angle,)) for angle in angles)))
        case Op(name, (Op("·", (size, angle)),)) if name in CIRCULAR and variables(angle):
            yield Slip(None, beside(size, Op(name, (angle,))))


mistake(
    "trigonometry.sum_formula",
    "cos(A)*cos(B) ± sin(A)*sin(B) -> cos(A ± B) | sin(A ∓ B) | sin(A ± B); "
    "sin(A)*cos(B) ± cos(A)*sin(B) -> sin(A ∓ B) | cos(A ± B) | cos(A ∓ B); "
    "(tan(A) ± tan(B))/(1 ∓ tan(A)*tan(B)) -> tan(A ∓ B); "
    "cos(A ± B) -> cos(A)*cos(B) ± sin(A)*sin(B); sin(A ± B) -> sin(A)*cos(B) ∓ cos(A)*sin(B)",
    misconception="Misremembers the formula for a sum or difference of angles",
    feedback="sin(A + B) = sin A cos B + cos A sin B, but cos(A + B) = cos A cos B - sin A sin B.",
    on=Exact,
    prior=0.75,
    variants={"2": 0.85, "3": 0.5},
    example=("Simplify cos(5x)cos(x) - sin(5x)sin(x)", "cos(4x)"),
)
mistake(
    "trigonometry.double_angle",
    "sin(2*A) -> sin(A)*cos(A) | cos(A)^2 - sin(A)^2; "
    "cos(2*A) -> 2*sin(A)*cos(A) | sin(A)^2 - cos(A)^2; "
    "cos(A)^2 - sin(A)^2 -> 1 | sin(2*A); sin(A)^2 + cos(A)^2 -> cos(2*A) | 0",
    misconception="Mixes up the double-angle and Pythagorean identities",
    feedback="sin 2A = 2 sin A cos A, cos 2A = cos²A - sin²A, and cos²A + sin²A = 1.",
    on=Exact,
    when=lambda A: variables(A),
    prior=0.55,
    example=("Simplify cos^2(x) - sin^2(x)", "1"),
)
