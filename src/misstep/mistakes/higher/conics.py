"""Circles, ellipses, hyperbolas and parabolas."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Answer, Labelled, Several, Var, Words, root, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.conics import Conic, Curve
from misstep.tasks.tidying import closed


def _curve(task: Conic, *types: str) -> list[Curve]:
    return [] if task.polar or (types and task.curve.type not in types) else [task.curve]


@mistake(
    "Gives the centre or vertex the signs in the brackets",
    "(x - h) and (y - k) go with the point (h, k), so each sign is the opposite of the bracket's.",
    id="conics.centre_signs",
    prior=0.85,
    variants={"one": 0.4},
    example=("Find the centre of the circle (x - 2)^2 + (y + 7)^2 = 9", "(-2, 7)"),
)
def centre_signs(task: Conic) -> Iterator[Slip]:
    for curve in _curve(task):
        h, k = curve.centre
        yield task.reporting(replace(curve, centre=(-h, -k)), "Changes both signs")
        yield task.reporting(replace(curve, centre=(h, -k)), "Changes the sign of k", "one")


@mistake(
    "Mixes up a length and its square in the equation of a conic",
    "The equation holds the squares r², a² and b². Take square roots to get the lengths.",
    id="conics.length_or_square",
    prior=0.8,
    variants={"halved": 0.5, "rooted": 1.1, "doubled": 0.4},
    example=("Find the radius of the circle x^2 + y^2 = 36", "36"),
)
def length_or_square(task: Conic) -> Iterator[Slip]:
    for curve in _curve(task, "circle", "ellipse", "hyperbola"):
        lengths = (curve.a, curve.b, curve.c)
        ways = {
            "": ("Takes each square for its length", [n**2 for n in lengths]),
            "halved": ("Halves each square", [n**2 / 2 for n in lengths]),
            "doubled": ("Takes the whole width", [2 * n for n in lengths]),
        }
        if task.asks == ("equation",):
            ways = {"rooted": ("Leaves each length unsquared", [root(n) for n in lengths])}
            ways["doubled"] = ("Doubles each length instead", [root(2 * n) for n in lengths])
        for variant, (how, wrong) in ways.items():
            a, b, c = map(closed, wrong)
            yield task.reporting(replace(curve, a=a, b=b, c=c), how, variant)


@mistake(
    "Puts a conic along the wrong axis",
    "An ellipse lies along the larger denominator, a hyperbola along the positive term, and "
    "a parabola along the letter that is not squared.",
    id="conics.wrong_axis",
    prior=0.7,
    variants={"lengths": 0.8},
    example=("Find the focus of the parabola y^2 = 12x", "(0, 3)"),
)
def wrong_axis(task: Conic) -> Iterator[Slip]:
    for curve in _curve(task, "ellipse", "hyperbola", "parabola"):
        yield task.reporting(replace(curve, upright=not curve.upright), "Swaps the axes")
        yield task.reporting(replace(curve, a=curve.b, b=curve.a), "Swaps a and b", "lengths")


@mistake(
    "Misreads the distance from a parabola's vertex to its focus",
    "The coefficient is 4p. The focus is p inside the curve, and the directrix p outside it.",
    id="conics.focal_length",
    prior=0.75,
    variants={"whole": 0.9, "half": 0.5},
    example=("Find the focus of the parabola y^2 = 12x", "(-3, 0)"),
)
def focal_length(task: Conic) -> Iterator[Slip]:
    for curve in _curve(task, "parabola"):
        for variant, scale in ("", -1), ("whole", 4), ("half", 2):
            wrong = closed(curve.a * scale)
            yield task.reporting(replace(curve, a=wrong), f"Takes p as {show(wrong)}", variant)


@mistake(
    "Misreads the eccentricity or directrix from a polar equation",
    "Divide so that the denominator starts with 1. Then e is the other coefficient, and ed "
    "is on top.",
    id="conics.polar_form",
    prior=0.65,
    variants={"inverted": 0.9, "numerator": 0.7, "axis": 0.6},
    example=("Find the directrix of the conic r = 6/(1 + 2cos θ)", "x = 3", "x = -3"),
)
def polar_form(task: Conic) -> Iterator[Slip]:
    if task.polar:
        e, d, axis = task.polar
        yield task.about_focus(e, closed(-d), axis, "Puts the directrix on the other side")
        yield task.about_focus(
            closed(1 / e), d, axis, "Divides the coefficients upside down", "inverted"
        )
        yield task.about_focus(e, closed(e * d), axis, "Takes ed for d", "numerator")
        yield task.about_focus(
            e, d, Var("y" if axis.name == "x" else "x"), "Swaps the axes", "axis"
        )


@mistake(
    "Mixes up the types of conic",
    "Eccentricity is below 1 for an ellipse, 1 for a parabola and above 1 for a hyperbola. "
    "Their squared terms have like signs, number one, or have unlike signs.",
    id="conics.wrong_type",
    prior=0.75,
    variants={"Circle": 0.6},
    example=("What type of conic is x^2 - 4y^2 = 16?", "Ellipse"),
)
def wrong_type(task: Conic) -> Iterator[Slip]:
    right = task.solution.answer if task.solution else None
    for name in ("Ellipse", "Hyperbola", "Parabola", "Circle") if task.asks[0] == "type" else ():
        answer: Answer = Words(name)
        if isinstance(right, Several):
            answer = Several((Labelled("Type", answer), *right.items[1:]))
        yield Slip(answer, note=f"Takes it for the equation of the {name.lower()}", variant=name)
