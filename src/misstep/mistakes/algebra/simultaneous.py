"""Simultaneous equations."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import lcm

from misstep.maths import Var, Words, show
from misstep.mistakes import Slip, mistake
from misstep.tasks import solution_sets as sets
from misstep.tasks.system import Row, System, eliminated, equation_of


def _solved(task: System) -> list[Fraction]:
    return task.points[0] if task.rows and not isinstance(task.points, Words) else []


def _is_tidy(task: System, point: list[Fraction]) -> bool:
    """Whether a student would believe it: about as round as the right answer."""
    return all(x.denominator <= 2 * max(y.denominator for y in _solved(task)) for x in point)


def _instead(task: System, rows: list[Row], how: str, variant: str = "") -> Iterator[Slip]:
    if not isinstance(point := eliminated(rows), Words):
        yield from task.gives(point, how, variant if _is_tidy(task, point) else "untidy")


@mistake(
    "Swaps the values of the letters",
    "Check which letter each value belongs to by putting them back into the equations.",
    id="simultaneous.swaps_letters",
    prior=0.5,
    example=("Solve x + y = 9 and x - y = 3", "x = 3, y = 6"),
)
def swaps_letters(task: System) -> Iterator[Slip]:
    if not isinstance(task.points, Words):
        swapped = [[point[1], point[0], *point[2:]] for point in task.points if len(point) > 1]
        if done := task.at(swapped, f"{' and '.join(task.letters[:2])} are swapped"):
            yield Slip(done.answer, done.calculation, done.note)


@mistake(
    "Gives a letter the wrong sign in the last step of solving for it",
    "Take care with the signs when you divide, and check your values in every equation.",
    id="simultaneous.wrong_sign",
    prior=0.4,
    variants={"all": 0.8, "lost": 1.25},
    example=("Solve x + y = 1 and x - y = 5", "x = 3, y = 2"),
)
def wrong_sign(task: System) -> Iterator[Slip]:
    point = _solved(task)
    for at, value in enumerate(point):
        wrong = [*point[:at], -value, *point[at + 1 :]]
        yield from task.gives(
            wrong, f"The sign of {task.letters[at]} is wrong", "lost" * (value < 0)
        )
    if point:
        yield from task.gives([-value for value in point], "Every sign is wrong", "all")


@mistake(
    "Finds values that fit only one of the equations",
    "A solution has to make every equation true, so check it in both.",
    id="simultaneous.fits_one",
    prior=0.33,
    example=("Solve x + y = 9 and x - y = 3", "x = 7, y = 2"),
)
def fits_one(task: System) -> Iterator[Slip]:
    if len(point := _solved(task)) == 2:
        for (a, b, _), equation in zip(task.rows, task.equations, strict=True):
            if a and b:
                along = Fraction((a / b).denominator)
                wrong = [point[0] + along, point[1] - along * a / b]
                yield from task.gives(wrong, f"Only {show(equation)} is checked")


def _matched(task: System) -> tuple[int, Row, Row] | None:
    """The letter that is easiest to eliminate, and both equations scaled to match in it."""
    if len(task.rows) != 2 or len(_solved(task)) != 2:
        return None
    one, other = task.rows
    if not all(one[:2] + other[:2]):
        return None
    ratios = [abs(one[at] / other[at]) for at in (0, 1)]
    at = min((1, 0), key=lambda at: lcm(ratios[at].numerator, ratios[at].denominator))
    scales = ratios[at].denominator, ratios[at].numerator
    return at, tuple(scales[0] * size for size in one), tuple(scales[1] * size for size in other)


@mistake(
    "Does not divide after eliminating a letter",
    "Eliminating leaves a multiple of the other letter. Divide to find just one of it.",
    id="simultaneous.misuses_bills",
    prior=0.3,
    variants={"asked": 1.5, "untidy": 0.3},
    example=("Solve 3x + y = 14 and x + y = 6", "x = 8, y = -10"),
)
def does_not_divide(task: System) -> Iterator[Slip]:
    if matched := _matched(task):
        at, one, other = matched
        row = tuple(a - one[at] / other[at] * b for a, b in zip(one, other, strict=True))
        sign = 1 if row[1 - at] > 0 else -1
        unit = (Fraction(at), Fraction(1 - at), sign * row[2])
        how = f"Nothing is divided in {show(equation_of(row, task.letters))}"
        yield from _instead(task, [unit, task.rows[0]], how, "asked" * (task.then is not None))


@mistake(
    "Adds one side of two equations and subtracts the other",
    "Do the same to both sides: if you subtract the left sides, subtract the right sides too.",
    id="simultaneous.slips_in_elimination",
    prior=0.4,
    variants={"untidy": 0.3},
    example=("Solve 3x + y = 14 and x + y = 6", "x = 10, y = -16"),
)
def slips_in_elimination(task: System) -> Iterator[Slip]:
    if matched := _matched(task):
        at, one, other = matched
        k = one[at] / other[at]
        row = (one[0] - k * other[0], one[1] - k * other[1], one[2] + k * other[2])
        line = show(equation_of(row, task.letters))
        how = f"The right sides are {'added' if k > 0 else 'subtracted'}, which gives {line}"
        yield from _instead(task, [row, task.rows[0]], how)


@mistake(
    "Reads where lines cross the axes, and not where they cross each other",
    "The solution is the one point that is on both lines.",
    id="simultaneous.reads_intercepts",
    prior=0.55,
    example=("Use the graph to solve x + y = 9 and x - y = 3", "x = 6, y = 3", "x = 9, y = 9"),
)
def reads_intercepts(task: System) -> Iterator[Slip]:
    if task.graphed and len(_solved(task)) == 2:
        for (a, b, c), equation in zip(task.rows, task.equations, strict=True):
            if a and b and c:
                yield from task.gives([c / a, c / b], f"Reads the intercepts of {show(equation)}")


@mistake(
    "Gives the value of one letter, and not of what is asked for",
    "You have solved the equations. Now read again what the question asks for.",
    id="simultaneous.wrong_unknown",
    prior=0.6,
    example=("If x + y = 9 and x - y = 3, what is the value of xy?", "6"),
)
def wrong_unknown(task: System) -> Iterator[Slip]:
    for letter in task.letters if task.then is not None else ():
        if done := replace(task, then=Var(letter)).solution:
            yield Slip(done.answer, note=f"{done.note}, and {letter} is given as the answer")


@mistake(
    "Misjudges how many solutions a system has",
    "Eliminate a letter. If every letter goes, see whether what is left is true or false.",
    id="simultaneous.misjudges_count",
    prior=0.8,
    variants={"solvable": 0.2},
    example=("Solve x + y = 3 and 2x + 2y = 7", "Infinitely many solutions"),
)
def misjudges_count(task: System) -> Iterator[Slip]:
    is_odd = isinstance(task.points, Words)
    if task.then is None:
        variant = "solvable" * (not is_odd and not task.count)
        none = 0 if task.count and not is_odd else sets.NONE
        yield Slip(none, note="The equations are taken to contradict", variant=variant)
        if is_odd or task.count:
            yield Slip(sets.ENDLESS, note="The equations are taken to say the same")
    for count, said in enumerate(("one solution", "two solutions"), 1) if task.count else ():
        answer = Words(f"Exactly {said}") if is_odd else count
        yield Slip(answer, note=f"The graphs are taken to meet at {count} of their points")
