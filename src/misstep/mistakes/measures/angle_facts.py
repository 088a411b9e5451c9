"""Angle facts, polygons and turns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import add

from misstep.maths import Expr, Num, Polynomial, Relation, evaluate, num, show, walk
from misstep.mistakes.rules import mistake
from misstep.tasks import Formula, Slip
from misstep.tasks.angles import FACTS, Angles, Facing, Turn
from misstep.tasks.formula import RESULT

_TRIANGLE = "Two angles of a triangle are 47° and 68°. Find the third angle."
_RIVALS = {90: (180, 100, 360), 180: (360, 90, 100), 360: (180, 400, 90)}


def _given(task: Angles) -> list[Expr]:
    """The angles that the student is told, including those from which another is found."""
    parts = (part for angle in task.known + task.spare for _, part in walk(angle))
    found = (part for part in parts if isinstance(part, Num) and 2 < part.value not in (180, 360))
    return list(dict.fromkeys(found))


@mistake(
    "Uses the wrong total for the angles",
    "Check what these angles add up to.",
    id="angle_facts.wrong_total",
    prior=0.6,
    variants={"second": 0.75, "third": 0.3, "pair": 1.3, "recalled": 1.2},
    example=("Two angles are supplementary. One measures 35°. What is the other?", "55°"),
)
def wrong_total(task: Angles) -> Iterator[Slip]:
    total = task.total
    rivals = _RIVALS.get(total, (total - 180, total + 180, 360)) if total else ()
    places = ("", "second", "third")
    if task.fact in ("supplementary", "complementary"):
        rivals, places = (270 - total, 360, 100), ("pair", "second", "third")
    elif task.fact in ("triangle", "isosceles") and task.asks == "letter":
        places = ("third", "third", "third")
    if task.asks != "letter":
        places = ("recalled", "recalled" if total != 360 else "third", "second")
    for rival, place in zip(rivals, places, strict=False):
        slip = task.adding_to(rival, f"Takes the total to be {rival}°", place)
        belief = f"Thinks that these angles add up to {rival}°"
        yield replace(
            slip, misconception=belief, feedback=f"{FACTS[task.fact][1]} add up to {total}°."
        )


@mistake(
    "Takes an angle to be equal to another that it need not equal",
    "Angles are equal only where a fact says so. Name the fact that links these angles.",
    id="angle_facts.assumes_equal",
    prior=0.58,
    variants={"several": 0.65, "first": 1.2},
    example=("Two angles are supplementary. One measures 35°. What is the other?", "35°"),
)
def assumes_equal(task: Angles) -> Iterator[Slip]:
    if task.asks == "equation" and len(task.angles) == 2:
        yield Slip(Relation(task.angles), note="Sets the two angles equal")
    elif task.asks == "equation" and len(task.known) == 1:
        lettered = Polynomial.of(reduce(add, (a for a in task.angles if a not in task.known)))
        yield Slip(
            Relation((lettered.to_expr(), task.known[0])), note="Matches them with the number"
        )
    elif task.asks == "letter":
        given = _given(task)
        for angle in given[:3]:
            yield Slip(None, angle, "Matches it with a given angle", "several" * (len(given) > 1))
        for angle in (angle for angle in task.known if angle not in given):
            belief = "Stops at the first angle that can be found"
            yield Slip(
                None, angle, "", "first", belief, "That is a step on the way. Use it to go on."
            )
        if task.fact == "polygon":
            regular = num(task.total) / len(task.angles)
            yield Slip(None, regular, "Takes all the angles to be equal", "regular")
        if len(task.angles) == 2 and not given and task.total:
            yield Slip(rest=Angles("equal", task.angles), note="Sets the two angles equal")


@mistake(
    "Adds the known angles and stops",
    "That is the sum of the angles that you know. Take it from the total to find what is left.",
    id="angle_facts.only_adds",
    prior=0.52,
    example=(_TRIANGLE, "115°"),
)
def only_adds(task: Angles) -> Iterator[Slip]:
    if len(task.known) > 1 and task.asks == "letter":
        total = reduce(add, task.known)
        yield Slip(None, total, variant="~reflex" * (evaluate(total) > 360))
        if task.fact == "parts":
            small, *_, large = sorted(task.known, key=evaluate)
            belief = "Subtracts the parts of an angle in place of adding them"
            yield Slip(None, large - small, "", "gap", belief, FACTS["parts"][1] + ".")


@mistake(
    "Uses too few or too many of the angles",
    "Mark the angles that make up the total, and subtract all of those and no others.",
    id="angle_facts.wrong_angles",
    prior=0.35,
    variants={"spare": 1.5},
    example=(_TRIANGLE, "133°"),
)
def wrong_angles(task: Angles) -> Iterator[Slip]:
    if not task.total or task.asks != "letter":
        return
    known = task.known
    for at in range(len(known)) if len(known) > 1 or task.shares > 2 else ():
        yield Slip(None, task.left_from(task.total, known[:at] + known[at + 1 :], task.shares))
    if task.total == 360 or task.shares == 2:
        belief = "Uses a straight line that is not there"
        for angle in [a for a in _given(task) if a != num(90)][:2] if known[1:] else ():
            yield Slip(
                None, 180 - angle, "", "line", belief, "Check which fact links these angles."
            )
    for spare in task.spare:
        yield Slip(None, task.left_from(task.total, (*known, spare), task.shares), variant="spare")
        yield Slip(None, task.left_from(task.total, (*known[1:], spare), task.shares), "", "spare")


@mistake(
    "Shares what is left between the wrong number of equal angles",
    "Count how many of the unknown angle there are, and divide by that.",
    id="angle_facts.wrong_shares",
    prior=0.55,
    variants={"count": 0.8},
    example=("The vertex angle of an isosceles triangle is 50°. Find a base angle.", "130°"),
)
def wrong_shares(task: Angles) -> Iterator[Slip]:
    if not task.total or task.asks != "letter":
        return
    if task.shares > 1:
        yield Slip(None, task.left_from(task.total, task.known), "Does not divide")
    if task.shares > 2:
        yield Slip(None, task.left_from(task.total, task.known, task.shares - 1), variant="count")
    if task.fact == "isosceles" and task.known:
        one = task.known[:1]
        wrong = task.left_from(180, one * 2) if task.shares == 2 else task.left_from(180, one, 2)
        yield Slip(
            None,
            wrong,
            "Pairs the wrong angles",
            "pairs",
            "Takes the wrong two angles of an isosceles triangle to be equal",
            "The equal angles are those opposite the equal sides.",
        )


@mistake(
    "Forgets an exchange in subtracting the angles",
    "Check by adding all the angles: they should make the total exactly.",
    id="angle_facts.slips_by_ten",
    prior=0.55,
    example=(_TRIANGLE, "75°"),
)
def slips_by_ten(task: Angles) -> Iterator[Slip]:
    if task.total and task.expr and task.shares == 1 and (size := evaluate(task.expr)) % 10:
        yield Slip(
            size + 10,
            note=f"{show(task.expr)}, with no ten taken off after exchanging, gives {size + 10}",
        )


@mistake(
    "Subtracts from a total where the angle fact has none",
    "These angles do not make a line, a right angle or a full turn. Name the fact that links them.",
    id="angle_facts.subtracts_needlessly",
    prior=0.75,
    variants={"right": 0.55, "turn": 0.45, "one": 0.7},
    example=("Two angles are vertically opposite. One is 64°. What is the other?", "116°"),
)
def subtracts_needlessly(task: Angles) -> Iterator[Slip]:
    given = _given(task)
    if task.total or task.asks != "letter":
        return
    if task.known == tuple(given) or task.fact == "equal":
        for total, variant in ((180, ""), (90, "right"), (360, "turn")):
            if (
                evaluate(
                    wrong := task.left_from(
                        total, task.known, abs(task.shares) if task.fact == "equal" else 1
                    )
                )
                > 0
            ):
                yield Slip(None, wrong, variant=variant)
    if given[1:] or given != [*task.known]:
        yield from (Slip(None, 180 - angle, variant="one") for angle in given[:3])


@mistake(
    "Doubles an angle in a circle that should be halved, or the other way round",
    "The angle at the centre is the larger one: it is twice the angle at the circumference.",
    id="angle_facts.doubles_for_half",
    prior=0.8,
    example=("A circle has centre O. Angle POQ is 70°. Find angle PRQ.", "35°", "140°"),
)
def doubles_for_half(task: Angles) -> Iterator[Slip]:
    if task.fact == "centre" and task.known:
        yield Slip(None, task.known[0] / 2 if task.known[1:] else task.known[0] * 2)


mistake(
    "angle_facts.interior_for_exterior",
    "angle_sum -> 360 | (n - 2)*180 ÷ n; interior_angle -> 360 ÷ n | (n - 2)*180 | 180 ÷ n;"
    "exterior_angle -> 180 - 360 ÷ n | 180 ÷ n | (n - 2)*180; exterior_sum -> 180 | "
    "(n - 2)*180 | 360 ÷ n",
    misconception="Mixes up a polygon's interior angles, its exterior angles and their sums",
    feedback="The exterior angles add up to 360°, and each makes 180° with its interior angle.",
    prior=0.68,
    variants={"2": 0.65, "3": 0.7},
    example=("Find the size of each interior angle of a regular decagon.", "36°"),
)
mistake(
    "angle_facts.miscounts_triangles",
    "angle_sum -> (n - 1)*180 | (n - 3)*180 | n*180;"
    "interior_angle -> (n - 3)*180 ÷ (n - 1) | (n - 1)*180 ÷ n",
    misconception="Miscounts the triangles in a polygon",
    feedback=(
        "Diagonals from one vertex split a polygon into two fewer triangles than it has sides."
    ),
    prior=0.55,
    variants={"2": 0.85, "3": 0.85},
    example=("What is the sum of the interior angles of an octagon?", "1440°"),
)
mistake(
    "angle_facts.miscounts_diagonals",
    "diagonals -> n*(n - 3) | n | n*(n - 1) ÷ 2; diagonals_at_vertex -> n - 1 | n - 2 | n;"
    "triangles_in_polygon -> n | n - 1 | n - 3",
    misconception="Miscounts the diagonals of a polygon, or the triangles that they make",
    feedback="Sketch it. A diagonal joins two vertices that are not neighbours, and counts once.",
    prior=0.7,
    variants={"2": 0.9, "3": 0.8},
    example=("How many diagonals does a heptagon have?", "14", "28"),
)
mistake(
    "angle_facts.shares_wrongly",
    "equal_share -> 360 ÷ (n + 1) | n ÷ 360",
    misconception="Does not divide a full turn by the number of equal parts",
    feedback="Count the parts, and share 360° between them.",
    prior=0.5,
    example=("Nine equal angles meet at a point. How many degrees is each?", "40°", "36°"),
)
mistake(
    "turns.miscounts_turn",
    "turn -> f*180 | f*100 | f*90; equal_share -> 180 ÷ n | 100 ÷ n",
    misconception="Does not know that a full turn is 360°",
    feedback="A full turn is 360°, a half turn 180° and a quarter turn 90°.",
    prior=0.5,
    variants={"2": 0.9, "3": 0.4},
    example=("How many degrees are in 3/4 of a turn?", "135°"),
)


@mistake(
    "Goes the other way round",
    "Clockwise runs north, east, south, west. A bearing is always measured clockwise.",
    id="turns.other_way_round",
    prior=0.65,
    example=("What is the bearing of south-west?", "135°"),
)
def other_way_round(task: Turn) -> Iterator[Slip]:
    if not task.measured and not task.back:
        yield Slip(360 - task.size, note=f"Turns {'anti' * task.clockwise}clockwise")
    if task.back:
        yield Slip(360 - task.end, note="Takes the bearing from 360°", variant="back")


@mistake(
    "Measures a turn from the wrong place, or miscounts its parts",
    "Start from the right direction. Neighbouring points of the compass are 45° apart.",
    id="turns.wrong_point",
    prior=0.5,
    variants={"eighth": 0.9, "back": 1.2, "quarter": 0.5},
    example=("What is the bearing of south-west?", "315°"),
)
def wrong_point(task: Turn) -> Iterator[Slip]:
    if task.back:
        yield Slip(task.end, note="Gives the bearing of the way there", variant="back")
        yield Slip((180 - task.end) % 360, note="Takes the bearing from 180°", variant="back")
        return
    outs = {"": (90, "a quarter"), "eighth": (45, "an eighth")}
    if task.size % 45 and not task.measured:
        outs = {"half": (180, "half"), "quarter": outs[""]}
        gap = task.size % 180
        yield Slip(
            min(gap, 180 - gap), note="Gives the acute angle with the north line", variant="half"
        )
    for variant, (out, name) in outs.items() if not task.measured else ():
        sizes = (size for size in (task.size - out, task.size + out) if 0 < size < 360)
        yield from (Slip(size, None, f"Is {name} of a turn out", variant) for size in sizes)


@mistake(
    "Reads the wrong scale of a protractor, or counts the wrong way along it",
    "Use the scale that has its 0 on one arm, and follow it round to the other arm.",
    id="turns.wrong_scale",
    prior=0.75,
    variants={"backwards": 0.85, "both": 0.6},
    example=("One arm is at 0 on a protractor, and one halfway between 50 and 60.", "55°", "125°"),
)
def wrong_scale(task: Turn) -> Iterator[Slip]:
    if task.measured:
        other = (180 - task.size) % 360
        yield Slip(other, note="Counts from the other 0")
        for size, variant in ((task.size, "backwards"), (other, "both")):
            mark = size - size % 10 + 10
            yield Slip(2 * mark - size, note=f"Counts the wrong way from {mark}", variant=variant)


@mistake(
    "Gives a related angle or count in place of the number of sides",
    "360° divided by one exterior angle gives the number of sides, and so does triangles + 2.",
    id="angle_facts.wrong_sides",
    prior=0.55,
    example=("Each exterior angle of a regular polygon is 20°. How many sides has it?", "160"),
)
def wrong_sides(task: Formula) -> Iterator[Slip]:
    if task.find == "n" and task.name in ("exterior_angle", "interior_angle"):
        yield Slip(None, 180 - task.values[RESULT], "Finds the angle beside it")
        yield Slip(None, task.expr - 2, "Counts the triangles that it splits into", "triangles")


@mistake(
    "Turns the wrong way round the compass, or by the wrong amount",
    "Clockwise runs north, east, south, west. Each of those steps is a quarter turn, or 90°.",
    id="turns.faces_wrongly",
    prior=0.7,
    variants={"quarter": 0.8, "eighth": 0.5},
    example=("Kit faces south and turns 90° clockwise. Which way is he facing?", "West", "East"),
)
def faces_wrongly(task: Facing) -> Iterator[Slip]:
    yield task.turning(-task.by)
    step = 90 if task.by > 0 else -90
    for by in (task.by + step, task.by - step or 4 * step, task.by + 2 * step):
        yield task.turning(by, "quarter")
    if task.start % 90 or task.by % 90:
        yield task.turning(task.by + step // 2, "eighth")
