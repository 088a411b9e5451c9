"""Measuring, estimating and naming angles; turns and bearings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import num, plain
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked, givens, said
from misstep.mistakes.topics.measures._measures import DENIED

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_KINDS = {"acute": (0, 90), "obtuse": (90, 180), "reflex": (180, 360)}


@dataclass(frozen=True)
class Angle(Checked):
    """The key is an angle's size, and `use` says what is done to get it."""

    size: Fraction
    use: str
    """`measure`, `estimate`, `turn`, `bearing`, or a kind of angle of which it is an example."""

    @property
    def kind(self) -> str:
        return f"Angle.{self.use}"

    def of(self, size: Fraction | int, note: str, variant: str = "") -> Iterator[Slip]:
        is_close = self.use == "estimate" and abs(size - self.size) < 25
        if size > 0 and size != self.size and not is_close:
            text = self.problem.style.write(num(size))
            if self.use == "bearing":
                text = re.sub(r"(?<![\d.])\d+", lambda digits: digits[0].zfill(3), text, count=1)
            yield Slip(text, None, note, variant)


@dataclass(frozen=True)
class Facing(Checked):
    """The key is a point of the compass, counted in eighths of a turn from north."""

    eighths: int

    def turned(self, eighths: int, note: str, variant: str = "") -> Slip:
        key, point = plain(self.problem.key), _COMPASS[(self.eighths + eighths) % 8]
        if len(key) > 2:
            point = (" " if " " in key else "-").join(_POINTS[letter] for letter in point)
            point = point.title() if key[0].isupper() else point
        return Slip(point, None, note, variant)


@dataclass(frozen=True)
class AngleName(Checked):
    """The key is an angle's name in three letters."""

    letters: str

    def called(self, name: str, note: str, variant: str = "") -> Slip:
        spelled = r"\s*".join(self.letters)
        return Slip(re.sub(spelled, name, self.problem.key), None, note, variant)


@reader
def angle(problem: Problem) -> Iterator[Angle]:
    size = problem.value
    if not size or (problem.style.unit != "°" and not problem.says("how many degrees|bearing")):
        return
    uses = {
        "bearing": "bearing",
        "turn": r"^(?!.*protractor).*(?:turn|facing|clock)",
        "estimate": "estimate",
        "measure": r"protractor|^(?!.*(?:\d|regular|triangle|parallel)).*(?:size|measure).*\[pic",
    } | {kind: rf"which.* {kind}" for kind, (low, high) in _KINDS.items() if low < size < high}
    use = next((use for use, cue in uses.items() if problem.says(cue)), "")
    if use and not problem.says(DENIED) and not problem.says("temperature"):
        yield Angle(problem, size, use)


@reader
def facing(problem: Problem) -> Iterator[Facing]:
    if problem.says("fac(?:ing|es)|compass|direction|bearing") and not problem.says(DENIED):
        point = re.sub(r"ORTH|OUTH|AST|EST|[ .-]", "", plain(problem.key).upper())
        if point in _COMPASS:
            yield Facing(problem, _COMPASS.index(point))


@reader
def angle_name(problem: Problem) -> Iterator[AngleName]:
    name = re.fullmatch(r"(?:[Aa]ngle |∠ ?)?([A-Z]{3})", plain(problem.key))
    if name and problem.says("(?<![a-z])angle") and not problem.says("congruen|" + DENIED):
        yield AngleName(problem, name[1])


@mistake(
    "Reads the wrong scale of a protractor",
    "Count up from the 0 that lies on one arm. Should the angle be more or less than 90°?",
    prior=0.75,
    example=("What angle does the protractor show?", "125°", "55°"),
)
def wrong_scale(task: Angle) -> Iterator[Slip]:
    if task.use in ("measure", "estimate"):
        yield from task.of((180 - task.size) % 360, "Counts from the other 0")


@mistake(
    "Counts the wrong way from a number on a protractor",
    "Follow the scale in the direction in which its numbers go up.",
    prior=0.45,
    variants={"both": 0.6},
    example=("What angle does the protractor show?", "123°", "137°"),
)
def counts_backwards(task: Angle) -> Iterator[Slip]:
    if task.use == "measure":
        other = (180 - task.size) % 360
        for size, variant in (task.size, ""), (other, "both"):
            mark = size - size % 10 + 10
            wrong = 2 * mark - size if size % 10 else mark
            yield from task.of(wrong, f"Counts on from the mark at {said(mark)}", variant)


@mistake(
    "Goes the other way round",
    "Check where the angle starts, and whether it goes clockwise or anticlockwise.",
    prior=0.6,
    variants={"measured": 0.45},
    example=("Kit turns clockwise from north to west. How many degrees is that?", "270°", "90°"),
)
def other_way_round(task: Angle) -> Iterator[Slip]:
    if task.use not in _KINDS:
        is_measured = task.use in ("measure", "estimate") and task.size < 180
        yield from task.of(
            360 - task.size, f"Finds 360° - {said(task.size)}°", "measured" * is_measured
        )


@mistake(
    "Miscounts the parts of a turn",
    "A full turn is 360°, so a quarter turn is 90° and an eighth of a turn is 45°.",
    prior=0.35,
    variants={"eighth": 0.8, "hundred": 0.8, "half": 1.2},
    example=("A dial makes three quarters of a turn. How many degrees is that?", "270°", "180°"),
)
def miscounts_turn(task: Angle) -> Iterator[Slip]:
    size = task.size
    if task.use not in ("turn", "bearing") or size % 15:
        return
    for change in (-90, 90) if size % 45 == 0 else (-30, 30):
        yield from task.of(size + change, f"Is {abs(change)}° out")
    for change in (-45, 45) if size % 90 == 45 or task.problem.says("north|south") else ():
        yield from task.of(size + change, "Is one compass point out", "eighth")
    if task.problem.says("hand|clock\\b"):
        yield from task.of(size / 6, "Counts one degree for each minute", "hundred")
    if task.problem.says(r"/|half|quarter|third"):
        yield from task.of(size / 2, "Takes a full turn to be 180°", "half")
    if task.problem.says(r"/|half|quarter") and size % 18 == 0:
        yield from task.of(size * 100 / 360, "Takes a full turn to be 100°", "hundred")


@mistake(
    "Measures a bearing from the wrong place",
    "Stand at the place that the bearing is from, face north, and turn clockwise.",
    prior=0.55,
    variants={"south": 0.7},
    example=("The bearing of B from A is 070°. Find the bearing of A from B.", "250°", "290°"),
)
def wrong_bearing(task: Angle) -> Iterator[Slip]:
    if task.use == "bearing":
        yield from task.of((task.size + 180) % 360, "Gives the bearing of the way back")
        yield from task.of((180 - task.size) % 360, "Turns anticlockwise from south", "south")
        for given in givens(task.problem)[:1]:
            yield from task.of(180 - given.value, f"Takes {said(given.value)}° from 180°")


@mistake(
    "Mistakes one kind of angle for another",
    "Acute is under 90°, obtuse is between 90° and 180°, and reflex is over 180°.",
    prior=0.4,
    example=("Which of these angles is obtuse?", "130°", "90°"),
)
def wrong_kind(task: Angle) -> Iterator[Slip]:
    low, high = _KINDS.get(task.use, (task.size, task.size))
    if task.use in (*_KINDS, "estimate"):
        for size in 90, 180, 45, 270, 135:
            if not low < size < high:
                yield from task.of(size, f"Accepts {size}°")


@mistake(
    "Does not name an angle with its vertex as the middle of three letters",
    "Trace along one arm to the corner and out along the other. The corner goes in the middle.",
    prior=0.4,
    variants={"vertex": 0.8},
    example=("Name the angle between the lines PQ and QR.", "PQR", "QPR"),
)
def misnames_angle(task: AngleName) -> Iterator[Slip]:
    first, vertex, last = list(task.letters)
    if not task.problem.says("alternate|corresponding|interior to|opposite|equal"):
        yield task.called(vertex + first + last, "Starts at the vertex")
        yield task.called(first + last + vertex, "Ends at the vertex")
        if task.problem.says(r"\[picture"):
            yield task.called(vertex, "Gives the vertex alone", "vertex")


@mistake(
    "Turns the wrong way, or too far, round the compass",
    "Clockwise goes north, east, south, west. Each of those steps is 90°.",
    prior=0.55,
    variants={"opposite": 1.3, "eighth": 0.4},
    example=("Kit faces south and turns 90° clockwise. Which way is he facing?", "West", "East"),
)
def wrong_point(task: Facing) -> Iterator[Slip]:
    yield task.turned(4, "Ends up facing the opposite way", "opposite")
    for way in 1, -1:
        yield task.turned(2 * way, "Is a quarter turn out")
        yield task.turned(way, "Is an eighth of a turn out", "eighth")
