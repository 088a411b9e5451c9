"""Angles that add up to a known total, angles that are equal, and the angles of polygons."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import ClassVar

from misstep.maths import Expr, Quantity, Relation, evaluate, is_literal, num, show, variables
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import Checked, givens, said
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied
from misstep.mistakes.topics.measures._measures import (
    DENIED,
    LESS_USUAL,
    PLACES,
    UNKNOWABLE,
    Worked,
    added,
    comes_to_key,
    polygon_sides,
    size_of,
)

_TOTALS = {
    180: "",
    360: r"point|reflex|quadrilat|kite|trapez|parallelog|rhombus|exterior|turn|circle|four|pictur",
    90: r"complement|^(?!.*(?:straight|triangle)).*(?:right.angle|perpendicular|square|rectang)",
}
_MISRECALLED = {60: (90, 180, 45), 90: (180, 360, 45), 180: (360, 90, 100), 360: (180, 90, 270)}
_OTHER_TOTALS = {90: (180, 100, 360), 180: (360, 90), 360: (180,)}
_LISTED = re.compile(r"(?:(?:,| and) \d+){1,7}(?:°| deg)")
_OTHER_TOPICS = r"bearing|protractor|rotat|sector|\b(?:sin|cos|tan)\b|facing|estimate|therm"


@dataclass(frozen=True)
class AngleSum(Worked):
    """The `known` angles and some equal `shares` of what is left make up the `total`."""

    total: int
    known: tuple[Expr, ...]
    shares: int
    spare: tuple[Expr, ...]

    @property
    def kind(self) -> str:
        return f"AngleSum.{min(self.total, 540)}.{min(len(self.known), 2)}.{min(self.shares, 2)}"


@dataclass(frozen=True)
class EqualAngle(Worked):
    """An angle that equals one in the stem, or the two opposite an exterior angle together."""

    spare: tuple[Expr, ...]


@dataclass(frozen=True)
class Unfixed(Checked):
    """An angle that the stem does not give enough to find."""

    known: tuple[Expr, ...]


@dataclass(frozen=True)
class Fact(Checked):
    """A total to be recalled, alone or in a sentence or an equation."""

    total: int


class Polygon(Applied):
    formulae: ClassVar = {
        "sum": Formula("(n-2)×180", r"sum|add|total"),
        "interior": Formula("(n-2)×180÷n", "regular|interior"),
        "exterior": Formula("360÷n", "exterior|centre|center"),
        "exterior_sum": Formula("360÷n×n", "exterior"),
        "sides": Formula("360÷t", "exterior.*sides|sides.*exterior"),
        "sides_of_interior": Formula("360÷(180-t)", "interior.*sides|sides.*interior"),
        "sides_of_sum": Formula("t÷180+2", "sides"),
    }


def _left(total: int, known: tuple[Expr, ...], shares: int = 1) -> Expr:
    rest = num(total) - added(known) if known else num(total)
    return rest / shares if shares > 1 else rest


def _angles(problem: Problem) -> list[Expr]:
    """The sizes that the stem gives. In a list, only the last may have its unit."""
    stated = [g for g in givens(problem) if 0 < g.value < 360 and g.unit in ("", "°")]
    stated = [g for g in stated if g.unit or not problem.lower[g.end : g.end + 1].isalpha()]
    marked = [g for g in stated if g.unit or _LISTED.match(problem.lower, g.end)]
    return [g.expr for g in marked or [g for g in stated if g.value > 12]][:7]


def _shares(problem: Problem) -> list[int]:
    """How many times the unknown angle could occur."""
    terms = re.findall(r"(?<![\w.])(\d?)([b-z]|a(?! [a-z]{3}))\b(?!')", problem.lower)
    times = sum(int(count) for count, _ in terms if count)
    shares = [1, 2] if problem.says("isosceles") else [1]
    if problem.says(r"equal|same|identical|kite"):
        shares += range(2, 9)
    if times:
        shares += range(times, times + 3)
    return shares


def _marked(problem: Problem) -> list[Expr]:
    """The angles that right-angle marks and regular shapes stand for."""
    sides = polygon_sides(problem) if problem.says("regular|equilateral") else []
    sides += [4] * bool(problem.says(r"right.?angle|perpendicular|square\b") and 4 not in sides)
    return [num(180 - 360 // n) for n in sides[:2] if 360 % n == 0]


def _sums(problem: Problem, angles: list[Expr]) -> Iterator[AngleSum]:
    totals = [total for total, cue in _TOTALS.items() if problem.says(cue)]
    totals += [180 * (sides - 2) for sides in polygon_sides(problem)[:2] if sides > 4]
    repeats = [[angle] for angle in angles[:2] if problem.says("isosceles|kite")]
    marked, shares = _marked(problem), _shares(problem)
    pools = [angles + extra for extra in ([], *repeats, marked, marked[:1] * 2)]
    key = size_of(problem.expr or num(0))
    for left_out in range(3):
        for pool in pools:
            for known in combinations(pool, len(pool) - left_out) if len(pool) > left_out else ():
                used = sum(map(size_of, known))
                for total, share in product(totals, shares):
                    if key and math.isclose(key * share + used, total):
                        spare = tuple(angle for angle in angles if angle not in known)
                        expr = _left(total, known, share)
                        yield AngleSum(problem, expr, total, known, share, spare)
    for total, share in product(totals, shares) if not angles else ():
        if share > 1 and math.isclose(key * share, total):
            yield AngleSum(problem, _left(total, (), share), total, (), share, ())


@reader
def angle_fact(problem: Problem) -> Iterator[Checked]:
    is_angle = problem.says(r"(?<![a-z])angle|\bturn|complement|supplement")
    if not (is_angle or problem.style.unit == "°") or problem.says(_OTHER_TOPICS):
        return
    angles, key = _angles(problem), problem.expr
    is_size = key and not variables(key) and problem.style.unit in ("", "°")
    if problem.says("pie.?chart"):
        sums = _sums(problem, angles) if problem.style.unit == "°" and len(angles) > 1 else ()
        yield from islice((task for task in sums if task.total == 360), 1)
    elif re.search(UNKNOWABLE, problem.key) and angles:
        yield Unfixed(problem, tuple(angles))
    elif problem.says("gon|sided") and (task := next(applied(Polygon, problem), None)):
        yield task
    elif total := _recalled(problem):
        yield Fact(problem, total)
    elif is_size:
        yield from _found_from(problem, angles)


def _recalled(problem: Problem) -> int:
    """The total that the key ends with, if the question asks for no more than that."""
    total = exact(problem.style.numbers[-1]) if problem.style.numbers else None
    is_equation = isinstance(problem.answer, Relation) and problem.expr is None
    is_bare = not problem.says(r"\d") and not problem.judge.open_ended
    if total not in _MISRECALLED or not (is_equation or is_bare) or problem.says(f"{DENIED}|never"):
        return 0
    return int(total) if total != 60 or problem.says("equilateral") else 0


def _found_from(problem: Problem, angles: list[Expr]) -> Iterator[Worked]:
    pairs = [a + b for a, b in combinations(angles, 2)] if problem.says("triangle|parallel") else []
    for equal in angles:
        if comes_to_key(equal, problem):
            yield EqualAngle(problem, equal, tuple(a for a in angles if a != equal))
            return
    if task := next(_sums(problem, angles), None):
        yield task
    elif pair := next((pair for pair in pairs if comes_to_key(pair, problem)), None):
        yield EqualAngle(problem, pair, tuple(angles))


@mistake(
    "Uses the wrong total for the angles",
    "A right angle is 90°. A straight line or a triangle has 180°, and a full turn has 360°.",
    prior=0.55,
    variants=LESS_USUAL,
    example=("Angles of 55° and x lie on a straight line. Find x.", "125°", "305°"),
)
def wrong_total(task: AngleSum) -> Iterator[Slip]:
    others = _OTHER_TOTALS.get(task.total, (360, task.total + 180, task.total - 180))
    for place, total in zip(PLACES, others, strict=False):
        note = f"Takes the total to be {total}°"
        belief = f"Thinks that these angles add up to {total}°"
        is_absurd = total > task.total and task.problem.says("triangle")
        wrong = _left(total, task.known, task.shares)
        yield Slip(None, wrong, note, "third" if is_absurd else place, belief)


@mistake(
    "Takes an angle to be equal to another that it need not equal",
    "Angles are equal only if an angle fact says so. These ones add up to a total.",
    prior=0.55,
    variants={"several": 0.45},
    example=("Angles of 55° and x lie on a straight line. Find x.", "125°", "55°"),
)
def assumes_equal(task: AngleSum) -> Iterator[Slip]:
    distinct = dict.fromkeys(task.known)
    for angle in (*distinct, *task.spare)[:3]:
        note = f"Matches it with the angle of {said(angle)}°"
        yield Slip(angle, None, note, "several" * (len(distinct) > 1))


@mistake(
    "Adds the known angles and stops",
    "That is the total of the angles that you know. Take it away from the total of all of them.",
    prior=0.45,
    example=("Two angles of a triangle are 35° and 70°. Find the third.", "75°", "105°"),
)
def only_adds(task: AngleSum) -> Iterator[Slip]:
    if len(task.known) > 1:
        yield Slip(calculation=added(task.known))


@mistake(
    "Uses too few or too many of the angles",
    "Decide exactly which angles make up the total, and take away each of those once.",
    prior=0.3,
    variants={"spare": 1.6, "isosceles": 1.8},
    example=("Two angles of a triangle are 35° and 70°. Find the third.", "75°", "145°"),
)
def wrong_angles(task: AngleSum) -> Iterator[Slip]:
    known, total, shares = task.known, task.total, task.shares
    for at in range(len(known)) if len(known) > 1 else ():
        variant = "isosceles" * (known.count(known[at]) > 1)
        yield Slip(None, _left(total, known[:at] + known[at + 1 :], shares), variant=variant)
    if len(known) == 1 and shares > 2:
        yield Slip(None, _left(total, (), shares), variant="spare")
    for spare in task.spare:
        yield Slip(None, _left(total, (*known, spare), shares), variant="spare")


@mistake(
    "Shares what is left between the wrong number of equal angles",
    "Work out which angles are equal, and how many of them share what is left.",
    prior=0.55,
    variants={"count": 0.6},
    example=("The apex of an isosceles triangle is 40°. Find a base angle.", "70°", "140°"),
)
def wrong_shares(task: AngleSum) -> Iterator[Slip]:
    known, total = task.known, task.total
    if task.shares > 1:
        yield Slip(None, _left(total, known), "Does not share")
    if task.shares > 2:
        yield Slip(None, _left(total, known, task.shares - 1), variant="count")
    if task.problem.says("isosceles") and len(set(known)) == 1 and total == 180:
        wrong = _left(total, known * 2) if task.shares == 2 else _left(total, known[:1], 2)
        yield Slip(None, wrong, "Pairs the wrong angles")


@mistake(
    "Slips by ten in subtracting the angles",
    "Check by adding all the angles back together. They should make the total exactly.",
    prior=0.4,
    variants={"under": 0.4, "no-exchange": 0.45},
    example=("Angles of 55° and x lie on a straight line. Find x.", "125°", "135°"),
)
def slips_by_ten(task: AngleSum) -> Iterator[Slip]:
    answer, line = evaluate(task.expr), f"{show(task.expr)}, with a slip in the tens, gives"
    if task.shares == 1 and is_literal(task.problem.expr or task.expr) and answer > 10:
        yield Slip(
            answer + 10, None, f"{line} {said(answer + 10)}", "" if answer % 10 else "no-exchange"
        )
        yield Slip(answer - 10, None, f"{line} {said(answer - 10)}", "under")


@mistake(
    "Subtracts from a total where the angle fact needs no subtraction",
    "Check which angle fact links these angles. Not every pair adds up to 90°, 180° or 360°.",
    prior=0.75,
    variants={"90": 0.45, "360": 0.35, "other": 0.5},
    example=("Find the angle that is vertically opposite one of 35°.", "35°", "145°"),
)
def subtracts_needlessly(task: EqualAngle) -> Iterator[Slip]:
    for total in 180, 90, 360:
        yield Slip(calculation=total - task.expr, variant=str(total) * (total != 180))
    for angle in task.spare[:2]:
        yield Slip(None, 180 - angle, "Uses another angle", "other")
    if task.problem.says("isosceles") and is_literal(task.expr):
        yield Slip(None, _left(180, (task.expr,) * 2), "Finds the third angle")
        yield Slip(None, _left(180, (task.expr,), 2), "Pairs the wrong angles")


@mistake(
    "Assumes an angle fact that the question does not give",
    "Use only what is marked or stated. Sides or angles that look equal may not be.",
    prior=0.5,
    example=("One angle of a triangle is 50°. Find another.", "Not enough information", "80°"),
)
def assumes_a_fact(task: Unfixed) -> Iterator[Slip]:
    first = task.known[:1]
    guesses = [_left(180, task.known), *task.known[:2]]
    if len(task.known) == 1 and task.problem.says("triangle"):
        guesses += [_left(180, first * 2), _left(180, first, 2)]
    for guess in guesses:
        if (size := evaluate(guess)) > 0:
            yield Slip(Quantity(num(size), "°"), guess, "Takes the angle to be")


@mistake(
    "Recalls the wrong number of degrees",
    "A right angle is 90°. A straight line or a triangle has 180°, and a full turn has 360°.",
    prior=0.7,
    variants={"rare": 0.45},
    example=("What do the angles on a straight line add up to?", "180°", "360°"),
)
def misremembers_total(task: Fact) -> Iterator[Slip]:
    kept = task.problem.style.numbers[:-1]
    for total, variant in zip(_MISRECALLED[task.total], ("", "", "rare"), strict=True):
        note = f"Recalls {total}° in place of {task.total}°"
        yield Slip(task.problem.style.fill(*kept, num(total)), None, note, variant, note)


@mistake(
    "Mixes up a polygon's interior angles, its exterior angles and their sums",
    "Exterior angles add up to 360°. An interior and an exterior angle together make 180°.",
    prior=0.6,
    variants=LESS_USUAL,
    example=("Find an interior angle of a regular pentagon.", "108°", "72°"),
)
def interior_for_exterior(task: Polygon) -> Iterator[Slip]:
    return task.instead(
        sum="360; (n-2)×180÷n",
        interior="360÷n; (n-2)×180; 180÷n",
        exterior="180-360÷n; 180÷n; (n-2)×180",
        exterior_sum="180; (n-2)×180; 360÷n",
        sides="180÷t; 180-t",
        sides_of_interior="180-t; 360÷t; 180÷(180-t)",
    )


@mistake(
    "Miscounts the triangles in a polygon",
    "A polygon splits into two fewer triangles than it has sides, and each has 180°.",
    prior=0.55,
    variants=LESS_USUAL,
    example=("What is the sum of the interior angles of an octagon?", "1080°", "1440°"),
)
def miscounts_triangles(task: Polygon) -> Iterator[Slip]:
    return task.instead(
        sum="(n-1)×180; n×180; (n-3)×180",
        interior="(n-3)×180÷(n-1); (n-1)×180÷n",
        sides_of_sum="t÷180; t÷180-2; t÷180+1",
    )
