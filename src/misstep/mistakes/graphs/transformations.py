"""Mistakes in transforming a point or a graph."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Relation, num, show
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.graph_moves import GraphMove, MoveGraph
from misstep.tasks.image import Image
from misstep.tasks.measuring import line_of
from misstep.tasks.plane import ORIGIN, X, Y, pair, point

_REFLECT = "The point (5, 2) is reflected in the line x = 1. What are the coordinates of its image?"
_ROTATE = "Rotate (4, 1) by 90° clockwise about (1, 2). What are the new coordinates?"
_MOVE = "The point (2, 6) is translated 3 units left and 1 unit up. What are its new coordinates?"
_SHIFT = "The graph of y = x^2 is shifted 4 units right and 1 unit up. What is its new equation?"
_X_AXIS, _Y_AXIS = Relation((Y, num(0))), Relation((X, num(0)))


@mistake(
    "Reflects in the wrong line",
    "Sketch the mirror line first: x = a is vertical, y = a is horizontal, and y = x rises.",
    id="transformations.wrong_mirror",
    prior=0.5,
    variants={"axis": 1.3, "other_axis": 0.65, "diagonal": 0.75},
    example=(_REFLECT, "(5, 0)"),
)
def wrong_mirror(task: Image) -> Iterator[Outcome]:
    if not task.mirror:
        return
    a, b, c = line_of(task.mirror)
    if a and b:
        yield task.instead(mirror=Relation((Y, X if a * b > 0 else -X)))
        yield from (task.instead("other_axis", mirror=axis) for axis in (_X_AXIS, _Y_AXIS))
        return
    yield task.instead(mirror=Relation((Y if a else X, num(-c / (a or b)))))
    yield task.instead("diagonal", mirror=Relation((Y, X)))
    if c:
        yield task.instead("axis", mirror=_Y_AXIS if a else _X_AXIS)
        yield task.instead("other_axis", mirror=_X_AXIS if a else _Y_AXIS)


@mistake(
    "Changes the signs of both coordinates, whatever the transformation",
    "Changing both signs is a half turn about the origin. Sketch the point and its image.",
    id="transformations.negates_both",
    prior=0.38,
    variants={"line": 0.3},
    example=("Reflect (5, 2) in the x-axis. What are the new coordinates?", "(-5, -2)"),
)
def negates_both(task: Image) -> Iterator[Outcome]:
    if task.mirror or task.turn:
        is_off_centre = line_of(task.mirror)[2] if task.mirror else task.centre != ORIGIN
        yield task.instead("line" * bool(is_off_centre), mirror=None, turn=180, centre=ORIGIN)


@mistake(
    "Does not put the image as far behind the mirror as the point is in front",
    "Count from the point to the mirror line, and then the same distance again beyond it.",
    id="transformations.wrong_distance",
    prior=0.28,
    variants={"still": 1.4},
    example=(_REFLECT, "(1, 2)"),
)
def wrong_distance(task: Image) -> Iterator[Outcome]:
    if task.mirror:
        (x, y), (p, q) = pair(task.point), task.landing
        yield Slip(point((x + p) / 2, (y + q) / 2), note=f"Stops on the line {show(task.mirror)}")
        yield Slip(task.point, note="Leaves the point where it is", variant="still")


@mistake(
    "Counts across or up to a diagonal mirror line, and carries straight on",
    "Measure to the mirror at right angles. For a diagonal line, count along the diagonals.",
    id="transformations.straight_across",
    prior=0.5,
    variants={"stops": 0.9},
    example=("Reflect (5, 2) in the line y = x. Give its image.", "(-1, 2)"),
)
def straight_across(task: Image) -> Iterator[Outcome]:
    a, b, c = line_of(task.mirror) if task.mirror else (0, 0, 0)
    if a and b:
        x, y = pair(task.point)
        level, upright = -(b * y + c) / a, -(a * x + c) / b
        yield Slip(point(2 * level - x, y), note="Crosses the line horizontally")
        yield Slip(point(x, 2 * upright - y), note="Crosses the line vertically")
        yield Slip(point(level, y), note="Goes across to the line, and stops", variant="stops")


@mistake(
    "Believes that a point on the mirror line must move",
    "A point on the mirror line is no distance from it, so it stays where it is.",
    id="transformations.moves_fixed_point",
    prior=0.4,
    example=("Reflect (3, 4) in the line y = 4. What are the new coordinates?", "(3, 3)"),
)
def moves_fixed_point(task: Image) -> Iterator[Outcome]:
    if task.mirror and task.landing == pair(task.point):
        (a, b, _), (x, y) = line_of(task.mirror), task.landing
        for by in (1, 2) if not (a and b) else ():
            yield Slip(
                point(x - by * bool(a), y - by * bool(b)),
                note=f"Moves it {by} past the line",
                variant=str(by),
            )


@mistake(
    "Rotates the wrong way, or by the wrong angle",
    "Clockwise is the way that a clock's hands go. 90° is a quarter turn, and 180° a half turn.",
    id="transformations.wrong_turn",
    prior=0.62,
    variants={"angle": 0.65},
    example=(_ROTATE, "(2, 5)"),
)
def wrong_turn(task: Image) -> Iterator[Outcome]:
    if task.turn % 180:
        yield task.instead(turn=-task.turn)
        yield task.instead("angle", turn=180)
    elif task.turn:
        yield from (task.instead("angle", turn=turn) for turn in (90, -90))


@mistake(
    "Reflects a point instead of rotating it",
    "A rotation turns the point round the centre. Use tracing paper, or turn the page.",
    id="transformations.reflects_for_turn",
    prior=0.42,
    example=("Rotate (4, 1) by 180° about the origin. What are the new coordinates?", "(4, -1)"),
)
def reflects_for_turn(task: Image) -> Iterator[Outcome]:
    if task.turn and task.centre == ORIGIN:
        mirrors = (Relation((Y, X)), _X_AXIS) if task.turn % 180 else (_X_AXIS, _Y_AXIS)
        yield from (task.instead(turn=0, mirror=mirror) for mirror in mirrors)


@mistake(
    "Ignores the centre of a rotation or an enlargement",
    "Measure from the centre to the point, transform that, and set it off from the centre again.",
    id="transformations.ignores_centre",
    prior=0.55,
    variants={"unreturned": 0.6},
    example=(_ROTATE, "(1, -4)"),
)
def ignores_centre(task: Image) -> Iterator[Outcome]:
    if task.centre != ORIGIN:
        (x, y), (p, q) = task.landing, pair(task.centre)
        yield task.instead(centre=ORIGIN)
        yield Slip(
            point(x - p, y - q), note="Does not add the centre back on", variant="unreturned"
        )


@mistake(
    "Misapplies a scale factor",
    "Multiply both distances from the centre by the scale factor, and measure from the centre.",
    id="transformations.misapplies_factor",
    prior=0.45,
    variants={"from_point": 0.7, "one": 0.7, "divides": 0.6},
    example=(
        "Enlarge (2, 5) by scale factor 3, centre the origin. What are the new coordinates?",
        "(5, 8)",
    ),
)
def misapplies_factor(task: Image) -> Iterator[Outcome]:
    if k := task.factor:
        x, y = pair(task.point)
        yield Slip(point(x + k, y + k), note="Adds the scale factor to each coordinate")
        yield Slip(point(task.landing[0], y), note="Scales only the distance across", variant="one")
        if k != -1:
            yield task.instead("from_point", factor=k + 1)
        yield task.instead("divides", factor=-k if k < 0 else 1 / k)


@mistake(
    "Translates in the wrong direction",
    "Right and up add to the coordinates. Left and down subtract from them.",
    id="transformations.wrong_way",
    prior=0.5,
    variants={"across": 0.9, "up": 0.85},
    example=(_MOVE, "(5, 5)"),
)
def wrong_way(task: Image) -> Iterator[Outcome]:
    if task.vector:
        dx, dy = pair(task.vector)
        for variant, wrong in (("", (-dx, -dy)), ("across", (-dx, dy)), ("up", (dx, -dy))):
            yield task.instead(variant, vector=point(*wrong))


@mistake(
    "Applies each part of a translation to the wrong coordinate",
    "A move across changes x, the first coordinate. A move up or down changes y.",
    id="transformations.swaps_vector",
    prior=0.47,
    example=(_MOVE, "(3, 3)"),
)
def swaps_vector(task: Image) -> Iterator[Outcome]:
    if task.vector:
        yield task.instead(vector=point(*pair(task.vector)[::-1]))


def _each_changed(task: MoveGraph, changes: dict[GraphMove, GraphMove]) -> list[GraphMove]:
    return [changes.get(move, move) for move in task.moves]


@mistake(
    "Shifts a graph in the wrong direction",
    "f(x - a) moves a graph right and f(x + a) moves it left. f(x) + a moves it up.",
    id="transformations.shift_direction",
    prior=0.65,
    variants={"y": 0.7, "both": 0.65},
    example=(_SHIFT, "(x + 4)^2 + 1"),
)
def shift_direction(task: MoveGraph) -> Iterator[Outcome]:
    turned = {move: replace(move, by=-move.by) for move in task.moves if move.how == "shift"}
    for move, wrong in turned.items():
        yield task.by(
            _each_changed(task, {move: wrong}), "Reverses a shift", "y" * (move.axis == "y")
        )
    if len(turned) > 1:
        yield task.by(_each_changed(task, turned), "Reverses both shifts", "both")


@mistake(
    "Confuses changes inside a function with changes outside it",
    "A change to x inside the function acts horizontally. A change outside acts vertically.",
    id="transformations.other_axis",
    prior=0.5,
    variants={"reversed": 0.8},
    example=(_SHIFT, "(x - 1)^2 + 4"),
)
def other_axis(task: MoveGraph) -> Iterator[Outcome]:
    swapped = [replace(move, axis="y" if move.axis == "x" else "x") for move in task.moves]
    yield task.by(swapped, "Uses the other axis")
    if len(swapped) == 1 and (move := swapped[0]).by != -1:
        wrong = replace(move, by=-move.by if move.how == "shift" else 1 / move.by)
        yield task.by([wrong], "Uses the other axis, and the opposite change", "reversed")


@mistake(
    "Stretches a graph by the reciprocal of the right factor",
    "a f(x) multiplies heights by a, but f(ax) divides distances across by a.",
    id="transformations.inverts_stretch",
    prior=0.6,
    variants={"y": 0.6},
    example=(
        "The graph of y = |x| is stretched horizontally by a factor of 3. Find its equation.",
        "|3x|",
    ),
)
def inverts_stretch(task: MoveGraph) -> Iterator[Outcome]:
    for move in task.moves:
        if move.how == "stretch" and abs(move.by) != 1:
            moves = _each_changed(task, {move: replace(move, by=1 / move.by)})
            yield task.by(moves, "Inverts the factor", "y" * (move.axis == "y"))


@mistake(
    "Confuses multiplying a function with adding to it",
    "Adding a number translates a graph. Multiplying stretches it, or reflects it if by -1.",
    id="transformations.shift_for_stretch",
    prior=0.3,
    example=(
        "The graph of y = |x| is stretched vertically by a factor of 3. What is its new equation?",
        "|x| + 3",
    ),
)
def shift_for_stretch(task: MoveGraph) -> Iterator[Outcome]:
    for move in task.moves:
        if move.how == "stretch":
            yield task.by(
                _each_changed(task, {move: replace(move, how="shift")}), "Adds the factor"
            )
    if len(task.moves) == 1 and task.moves[0].by == -1 and task.moves[0].how == "stretch":
        both = [GraphMove("stretch", axis, Fraction(-1)) for axis in ("x", "y")]
        yield replace(
            task.by(both, "Negates both x and y", "both"),
            misconception="Reflects a graph in both axes",
            feedback="-f(x) changes only the sign of y, and f(-x) only the sign of x.",
        )
