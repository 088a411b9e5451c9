"""Reflecting, rotating, translating and enlarging a point, and working with vectors."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from misstep.maths import Point, Style, num, plain
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked, said
from misstep.mistakes.topics.algebra._algebra import Pair, pair_of
from misstep.mistakes.topics.measures._measures import points

_ORIGIN = (Fraction(0), Fraction(0))
_MOVE = re.compile(
    r"(\d+) (?:\w+ )?(?:to the )?(left|right|up|down)|(left|right|up|down)(?: by)? (\d+)", re.I
)
_FACTOR = r"(-?\d{1,4}(?:/[1-9]|\.\d)?)"
_MULTIPLE = rf"^[^()\d]*{_FACTOR}(?: ×)? ?\([^()]*;[^()]*\)[^()]*$"
_EITHER_WAY = r"\b(?:is|be|vector) (?:parallel|perpendicular)|magnitude"
"""What is asked for is as true of a vector's opposite."""
_WAYS = {"right": (1, 0), "left": (-1, 0), "up": (0, 1), "down": (0, -1)}
_MIRRORS: dict[str, Callable[[Fraction, Fraction], Pair]] = {
    "the x-axis": lambda x, y: (x, -y),
    "the y-axis": lambda x, y: (-x, y),
    "y = x": lambda x, y: (y, x),
    "y = -x": lambda x, y: (-y, -x),
}
_TURNS = {90: "90° anticlockwise", 180: "180°", 270: "90° clockwise"}


@dataclass(frozen=True)
class Moved(Checked):
    """The key is a point or a vector."""

    def to(self, pair: Pair, note: str, variant: str = "") -> Slip:
        key = self.problem.answer
        column = isinstance(key, Point) and key.column
        point = Point((num(pair[0]), num(pair[1])), column)
        return Slip(point, None, note, variant, misconception=note)


@dataclass(frozen=True)
class Reflection(Moved):
    start: Pair
    end: Pair
    mirror: str
    """One of the four mirrors through the origin, or the `x` or `y` of a line such as x = 2."""

    @property
    def kind(self) -> str:
        return "Reflection.fixed" if self.start == self.end else f"Reflection.{len(self.mirror)}"


@dataclass(frozen=True)
class Rotation(Moved):
    start: Pair
    centre: Pair
    angle: int


@dataclass(frozen=True)
class Enlargement(Moved):
    start: Pair
    centre: Pair
    factor: Fraction


@dataclass(frozen=True)
class Translation(Moved):
    """A point or a vector, with a vector added to it."""

    start: Pair
    by: Pair


@dataclass(frozen=True)
class Vector(Moved):
    """The key describes a movement, as a column or in words."""

    by: Pair

    def to(self, pair: Pair, note: str, variant: str = "") -> Slip:
        if isinstance(self.problem.answer, Point):
            return super().to(pair, note, variant)
        text, sizes = self.problem.key, []
        for way in re.finditer(r"(?i)left|right(?![)\]\\])|up|down", self.problem.key):
            axis = way[0].lower() in ("up", "down")
            word = (("right", "left"), ("up", "down"))[axis][pair[axis] < 0]
            text = text.replace(way[0], word.capitalize() if way[0].istitle() else word)
            sizes.append(num(abs(pair[axis])))
        return Slip(Style.of(text).fill(*sizes), None, note, variant, misconception=note)


def _shifted(point: Pair, by: Pair, times: Fraction | int = 1) -> Pair:
    return point[0] + times * by[0], point[1] + times * by[1]


def _turned(point: Pair, centre: Pair, angle: int) -> Pair:
    x, y = _shifted(point, centre, -1)
    return _shifted(centre, {90: (-y, x), 180: (-x, -y), 270: (y, -x)}[angle])


def _enlarged(point: Pair, centre: Pair, factor: Fraction) -> Pair:
    return _shifted(centre, _shifted(point, centre, -1), factor)


def _in_words(text: str) -> Pair | None:
    """The vector of a phrase such as `3 left and 2 up`."""
    by = _ORIGIN
    for size, way, first_way, last_size in _MOVE.findall(text)[:2]:
        across, up = _WAYS[(way or first_way).lower()]
        by = _shifted(by, (Fraction(across), Fraction(up)), int((size or last_size)[:9]))
    return by if by != _ORIGIN else None


def _corners(problem: Problem) -> list[Pair]:
    """The stem's points. Alt text lists the corners and then repeats the one that it marks."""
    pairs = points(problem)
    return sorted(dict.fromkeys(pairs), key=pairs.count, reverse=True)[:12]


def _reflections(problem: Problem, end: Pair) -> Iterator[Reflection]:
    corners = _corners(problem)
    for axis, place in re.findall(r"\b([xy]) = (-?\d{1,9})\b(?![a-z.]\d?\w)", problem.lower)[:2]:
        x, y = end
        start = (2 * int(place) - x, y) if axis == "x" else (x, 2 * int(place) - y)
        if start in corners or not corners:
            yield Reflection(problem, start, end, axis)
    words = re.sub(r"\[picture[^\]]*", "", problem.lower).replace(" axis", "-axis")
    is_named = {name: name in (problem.lower if "=" in name else words) for name in _MIRRORS}
    for name in sorted(_MIRRORS, key=lambda name: not is_named[name]):
        if (start := _MIRRORS[name](*end)) in corners or (is_named[name] and not corners):
            yield Reflection(problem, start, end, name)


def _images(problem: Problem, end: Pair) -> Iterator[Moved]:
    if problem.says("reflect|mirror"):
        yield from _reflections(problem, end)
    corners = _corners(problem)
    pairs = [(point, _ORIGIN) for point in corners] + list(permutations(corners, 2))
    if problem.says("rotat"):
        is_half = problem.says("180|half")
        for start, centre in pairs:
            for angle in (180,) if is_half else (90, 270):
                if _turned(start, centre, angle) == end and start != end:
                    yield Rotation(problem, start, centre, angle)
    elif stated := problem.says(f"factor(?: of)? {_FACTOR}") or problem.says(_MULTIPLE):
        for start, centre in pairs:
            if _enlarged(start, centre, Fraction(stated[1])) == end and start != end:
                yield Enlargement(problem, start, centre, Fraction(stated[1]))
    elif problem.says(r"translat|mov|vector|\d; -?\d"):
        worded = _in_words(problem.lower)
        for start, by in [(p, worded) for p in corners] if worded else permutations(corners, 2):
            for sign in (1, -1) if problem.says(r"\) - \(") else (1,):
                if _shifted(start, by, sign) == end:
                    yield Translation(problem, start, _shifted(_ORIGIN, by, sign))


@reader
def image(problem: Problem) -> Iterator[Moved]:
    key = problem.answer
    if problem.judge.open_ended:
        return
    if end := pair_of(key, columns=True):
        is_column = isinstance(key, Point) and key.column
        if task := next(_images(problem, end), None):
            yield task
        elif (is_column or problem.says("vector")) and not problem.says(_EITHER_WAY):
            yield Vector(problem, end)
    elif len(problem.style.numbers) == 2 and (by := _in_words(plain(problem.key))) and all(by):
        yield Vector(problem, by)


@mistake(
    "Reflects in the wrong line",
    "Draw the mirror line first. The x-axis and y = 3 go across; the y-axis and x = 3 go up.",
    prior=0.6,
    variants={"diagonal": 0.45, "both": 0.6, "axis": 0.8},
    example=("Reflect the point (2, 5) in the x-axis.", "(2, -5)", "(-2, 5)"),
)
def wrong_mirror(task: Reflection) -> Iterator[Slip]:
    x, y = task.start
    for name, mirror in _MIRRORS.items():
        if name != "y = -x" or "=" in task.mirror:
            is_unlike = ("=" in name) != ("=" in task.mirror)
            variant = "diagonal" if is_unlike else "axis" * (len(task.mirror) == 1)
            yield task.to(mirror(x, y), f"Reflects in {name}", variant)
    yield task.to((-x, -y), "Reflects in both axes", "both")
    if len(task.mirror) == 1:
        is_upright = task.mirror == "x"
        twice = x + task.end[0] if is_upright else y + task.end[1]
        note = f"Reflects in {'y' if is_upright else 'x'} = {said(twice / 2)}"
        yield task.to((x, twice - y) if is_upright else (twice - x, y), note, "axis")


@mistake(
    "Puts the image the wrong distance from the mirror line",
    "The image is as far behind the mirror line as the point is in front of it.",
    prior=0.35,
    variants={"stays": 1.2, "near": 0.8},
    example=("Reflect the point (7, 1) in the line x = 4.", "(1, 1)", "(4, 1)"),
)
def wrong_distance(task: Reflection) -> Iterator[Slip]:
    across = _shifted(task.end, task.start, -1)
    yield task.to(task.start, "Leaves the point where it is", "stays")
    if "=" in task.mirror:
        yield task.to((task.end[0], task.start[1]), "Moves straight across the grid", "near")
        yield task.to((task.start[0], task.end[1]), "Moves straight up or down the grid", "near")
        (x, y), slope = task.start, -1 if "-" in task.mirror else 1
        yield task.to((2 * slope * y - x, y), "Counts across to the line and on")
        yield task.to((x, 2 * slope * x - y), "Counts up or down to the line and on", "near")
    elif task.start != task.end:
        yield task.to(_shifted(task.start, across, Fraction(1, 2)), "Stops on the mirror line")
        step = 1 / max(map(abs, across))
        yield task.to(_shifted(task.end, across, -step), "Counts one square too few", "near")
    else:
        step_off = (Fraction(task.mirror == "x"), Fraction(task.mirror != "x"))
        for squares in 1, 2:
            yield task.to(
                _shifted(task.end, step_off, -squares), "Moves a point that is on the line"
            )


@mistake(
    "Rotates the wrong way, by the wrong angle or about the wrong centre",
    "Check three things: the centre, the size of the turn and its direction.",
    prior=0.6,
    variants={"angle": 0.75},
    example=("Rotate (2, 5) by 90° clockwise about the origin.", "(5, -2)", "(-5, 2)"),
)
def wrong_turn(task: Rotation) -> Iterator[Slip]:
    for angle, name in _TURNS.items():
        variant = "" if angle + task.angle == 360 else "angle"
        yield task.to(_turned(task.start, task.centre, angle), f"Turns {name}", variant)
    yield task.to(_turned(task.start, _ORIGIN, task.angle), "Turns about the origin")


@mistake(
    "Reflects in place of rotating",
    "A rotation turns the point about the centre. It does not flip it over a line.",
    prior=0.45,
    example=("Rotate (2, 5) by 180° about the origin.", "(-2, -5)", "(-2, 5)"),
)
def reflects_instead(task: Rotation) -> Iterator[Slip]:
    for name, mirror in list(_MIRRORS.items())[:3] if task.centre == _ORIGIN else ():
        yield task.to(mirror(*task.start), f"Reflects in {name}")


@mistake(
    "Does not scale both parts of a step by the scale factor",
    "Multiply the step across and the step up by the scale factor. Steps start at any centre.",
    prior=0.5,
    example=("Enlarge (3, 2) by scale factor 2, centre (1, 1).", "(5, 3)", "(6, 4)"),
)
def wrong_enlargement(task: Enlargement) -> Iterator[Slip]:
    start, centre, factor = task.start, task.centre, task.factor
    yield task.to(_enlarged(start, _ORIGIN, factor), "Multiplies the coordinates")
    yield task.to(_shifted(start, (factor, factor)), "Adds the scale factor", "adds")
    yield task.to(_enlarged(start, centre, factor + 1), "Measures on from the point", "on")
    if centre == _ORIGIN:
        yield task.to((start[0] * factor, start[1]), "Scales only x", "one")
    else:
        yield task.to(_shifted(_enlarged(start, centre, factor), centre, -1), "Starts at 0", "zero")
    if factor < 1:
        other = -factor if factor < 0 else 1 / factor
        yield task.to(_enlarged(start, centre, other), f"Uses a scale factor of {said(other)}")


def _misread(by: Pair) -> Iterator[tuple[Pair, str, str]]:
    x, y = by
    yield (-x, -y), "Goes the opposite way", ""
    yield (y, x), "Swaps the horizontal and vertical moves", "swapped"
    yield (-x, y), "Gets the horizontal direction wrong", "one-sign" if x > 0 else "unsigned"
    yield (x, -y), "Gets the vertical direction wrong", "one-sign" if y > 0 else "unsigned"


@mistake(
    "Moves in the wrong direction",
    "The first number is across, with left negative. The second is up, with down negative.",
    prior=0.5,
    variants={"one-sign": 0.7, "swapped": 0.9, "multiplies": 0.4},
    example=("Translate (4, 1) by 3 left and 2 up.", "(1, 3)", "(7, 3)"),
)
def wrong_direction(task: Translation) -> Iterator[Slip]:
    for by, note, variant in _misread(task.by):
        yield task.to(_shifted(task.start, by), note, variant)
    if isinstance(task.problem.answer, Point) and task.problem.answer.column:
        product = (task.start[0] * task.by[0], task.start[1] * task.by[1])
        yield task.to(product, "Multiplies the vectors", "multiplies")


@mistake(
    "Describes a movement in the wrong direction",
    "Start at the first shape. Give the move across, then the move up or down.",
    prior=0.6,
    variants={"one-sign": 0.55, "unsigned": 0.8, "both": 0.4},
    example=("Describe the move from (4, 1) to (1, 3).", "3 left and 2 up", "3 right and 2 down"),
)
def wrong_vector(task: Vector) -> Iterator[Slip]:
    for by, note, variant in _misread(task.by):
        yield task.to(by, note, variant)
    yield task.to((-task.by[1], -task.by[0]), "Swaps the numbers and their directions", "both")


@mistake(
    "Counts the grid lines in place of the steps between them",
    "Count each step that you take. The place where you start is not a step.",
    prior=0.3,
    example=("Describe the move from (4, 1) to (1, 3).", "3 left and 2 up", "4 left and 3 up"),
)
def counts_the_start(task: Vector) -> Iterator[Slip]:
    x, y = task.by
    if x and y and task.problem.says("picture|from"):
        yield task.to((x + x / abs(x), y + y / abs(y)), "Counts the starting point too")
