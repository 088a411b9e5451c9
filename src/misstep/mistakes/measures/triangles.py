"""Pythagoras' theorem, trigonometry in right-angled triangles, and similar shapes."""

from collections.abc import Iterator

from misstep.maths import Op, root
from misstep.mistakes.measures.areas import LATER
from misstep.mistakes.rules import mistake
from misstep.tasks import Formula, Slip

_LEG = "A right-angled triangle has a hypotenuse of 17 cm and a side of 8 cm. Find the third side."
_SINE = (
    "A right-angled triangle has an angle of 35° and a hypotenuse of 9 cm. "
    "Find the opposite side, to 1 decimal place."
)
_SIMILAR = "Two triangles are similar. Sides of 4 cm and 6 cm in one match 12 cm and x. Find x."

mistake(
    "right_triangles.wrong_side",
    "pythagoras -> sqrt(a^2 - b^2) | sqrt(b^2 - a^2)",
    misconception="Mixes up finding the hypotenuse and finding a shorter side",
    feedback="Add the squares to find the hypotenuse, and subtract them to find a shorter side.",
    prior=0.62,
    example=(_LEG, "18.79 cm"),
)


@mistake(
    "Does not use the square of every side",
    "It is the squares of the sides that add up, and not the sides themselves.",
    id="right_triangles.skips_the_squares",
    prior=0.68,
    variants={"2": 0.35},
    example=(_LEG, "9 cm"),
)
def skips_the_squares(task: Formula) -> Iterator[Slip]:
    if task.name == "pythagoras":
        yield Slip(None, task.using("a + b"))
        yield Slip(None, root(task.using("a + b")), variant="2")
    elif task.name == "space_diagonal" and not task.find:
        yield Slip(None, task.using("a + b + h"))
        yield Slip(None, task.using("sqrt(a^2 + b^2)"), variant="2")


@mistake(
    "Leaves out the square root in Pythagoras' theorem",
    "That is the square of the side. Take its square root.",
    id="right_triangles.skips_the_root",
    prior=0.6,
    example=(_LEG, "225 cm"),
)
def skips_the_root(task: Formula) -> Iterator[Slip]:
    if task.name in ("pythagoras", "space_diagonal") and isinstance(task.expr, Op):
        yield Slip(calculation=task.expr.args[0])


mistake(
    "right_triangles.wrong_ratio",
    "sine -> c*cos(degrees(t)) | c*tan(degrees(t)); cosine -> c*sin(degrees(t)) | "
    "c*tan(degrees(t));"
    "tangent -> c*sin(degrees(t)) | c*cos(degrees(t))",
    misconception="Uses the wrong trigonometric ratio",
    feedback=(
        "Label the sides opposite, adjacent and hypotenuse, and choose the ratio with your two."
    ),
    prior=0.68,
    variants={"2": 0.85},
    example=(_SINE, "7.4 cm"),
)
mistake(
    "right_triangles.rearranges_wrongly",
    "sine -> c ÷ sin(degrees(t)); cosine -> c ÷ cos(degrees(t)); tangent -> c ÷ tan(degrees(t))",
    misconception="Puts the sides of a trigonometric ratio the wrong way up",
    feedback="Write the ratio as a fraction first, and then rearrange it one step at a time.",
    prior=0.62,
    example=(_SINE, "15.7 cm"),
)

mistake(
    "similarity.adds_the_difference",
    "similar_length -> c + (b - a); scale_factor -> b - a;enlarged_length -> c + k",
    misconception="Adds the same amount to each side, in place of multiplying",
    feedback="In similar shapes every length is multiplied by the same scale factor.",
    prior=0.68,
    example=(_SIMILAR, "18 cm", "14 cm"),
)
mistake(
    "similarity.inverts_the_factor",
    "scale_factor -> a ÷ b | a*b | a/b; similar_length -> c*(a ÷ b) | b*(a ÷ c); "
    "enlarged_length -> c ÷ k",
    misconception="Scales the wrong way, or pairs the wrong sides",
    feedback="Divide a new length by the matching original one to find the scale factor.",
    prior=0.6,
    variants=LATER,
    example=(_SIMILAR, "18 cm", "2 cm"),
)
mistake(
    "similarity.wrong_power",
    "area_factor -> b ÷ a | (b ÷ a)^3 | b ÷ a*2; volume_factor -> b ÷ a | (b ÷ a)^2 | b ÷ a*3;"
    "similar_area -> c*(b ÷ a) | c*(b ÷ a)^3 | c*(b ÷ a)*2; enlarged_area -> c*k | c*k^3 | c*k*2;"
    "similar_volume -> c*(b ÷ a) | c*(b ÷ a)^2 | c*(b ÷ a)*3; enlarged_volume -> c*k "
    "| c*k^2 | c*k*3",
    misconception="Scales an area or a volume by the wrong power of the scale factor",
    feedback="Areas are multiplied by the square of the scale factor, and volumes by its cube.",
    prior=0.8,
    variants={"2": 0.8, "3": 0.75},
    example=(
        "A shape of area 7 m^2 is enlarged by scale factor 3. Find the new area.",
        "63 m^2",
        "21 m^2",
    ),
)
