"""Guesses for questions on shapes and measures whose picture or subject could not be read."""

import re
from collections.abc import Iterator
from fractions import Fraction

from misstep.engine.problem import Problem
from misstep.engine.wording import DENIES, edited
from misstep.maths import Point, Polynomial, Quantity, Relation, Var, num, plain, unit_of, variables
from misstep.mistakes.rules import near_miss
from misstep.reading.plane import plane
from misstep.tasks import Slip, exact
from misstep.tasks.plane import ORIGIN

_DEDUCED = r"^[^\[]*(?:perimeter|(?:size|value) of (?:the )?angle|length of|compound|add up to)"
_TOTALS = (180, 360, 90)
_FAMILIES = (
    ("mm", "cm", "m", "km"),
    ("mg", "g", "kg", "t"),
    ("ml", "l"),
    ("in", "ft", "yd", "mi"),
    ("oz", "lb", "ton"),
)


@near_miss(0.4)
def usual_counts(problem: Problem) -> Iterator[Slip]:
    """Symmetries, totals of angles and the lengths of months come from a handful of numbers."""
    if problem.value is None:
        return
    if problem.says(r"(?:many|number of) lines of symmetry|order of rotation"):
        yield from (Slip(count, variant=f"symmetry-{count}") for count in (0, 1, 2, 4))
    elif (
        problem.says("angle") and problem.value in _TOTALS and re.search("(?i)add|sum", problem.key)
    ):
        yield from (Slip(total, variant="total") for total in _TOTALS)
    elif problem.says("how many days") and 28 <= problem.value <= 31:
        is_either = problem.says("feb") and not problem.says("leap")
        yield from (
            Slip(days, variant="month") for days in (30, 31, 28, 29)[: 2 if is_either else 4]
        )


@near_miss(0.6)
def other_ratio(problem: Problem) -> Iterator[Slip]:
    """A calculation with another trigonometric ratio, or with no inverse."""
    if len(sites := list(re.finditer("sin|cos|tan", problem.key))) == 1 and problem.says("angle"):
        yield from (Slip(edited(problem.key, {sites[0]: r})) for r in ("sin", "cos", "tan"))
        yield Slip(re.sub(r"\s*\^[{(]?\s*-1\s*[})]?", "", problem.key), variant="forwards")


@near_miss(0.6)
def other_factor(problem: Problem) -> Iterator[Slip]:
    """Beside "divide by 1000", as a way to change units, the other usual factors."""
    if problem.says("conver|change") and (site := re.search(r"(?<=\D)\b(?:10+|60)\b", problem.key)):
        factors = ("100", "24") if site[0] == "60" else ("10", "100", "1000")
        is_step = re.match(r"(?i)multiply|divide|[×÷]", plain(problem.key))
        yield from (Slip(edited(problem.key, {site: factor})) for factor in factors if is_step)


@near_miss(0.6, blind=False)
def other_mirror(problem: Problem) -> Iterator[Slip]:
    """A shape and its image have one mirror line, which students take for the one across it."""
    match problem.answer if problem.says("reflect|mirror") else None:
        case Relation((Var("x" | "y") as letter, other), ("=",)):
            flat = Var("x" if letter.name == "y" else "y")
            opposite = Polynomial.of(-other).to_expr()
            crossing = (letter, opposite) if variables(other) else (flat, other)
            yield Slip(Relation(crossing), variant="across")
            yield from (Slip(Relation((axis, num(0))), variant="axis") for axis in (letter, flat))


@near_miss(0.45)
def other_centre(problem: Problem) -> Iterator[Slip]:
    """The origin, or a vertex of the shape, for the centre of a rotation or an enlargement."""
    if isinstance(problem.answer, Point) and problem.says(
        "cent(?:re|er) of (?:the )?(?:rot|enl|dil)"
    ):
        yield Slip(ORIGIN)
        yield from (Slip(vertex, variant="vertex") for vertex in plane(problem).points[:1])


@near_miss(0.3, blind=False)
def too_few_labels(problem: Problem) -> Iterator[Slip]:
    """Students doubt a diagram in which a side or an angle has to be deduced."""
    if problem.expr and problem.says(r"\[picture") and problem.says(_DEDUCED):
        yield Slip("Not enough information")


@near_miss(0.35)
def assumed_angle(problem: Problem) -> Iterator[Slip]:
    """Where the key says that nobody can tell, what an angle fact would give if it held."""
    sizes = [size for n in problem.numbers if n.unit == "°" and (size := exact(n.expr))]
    if 0 < len(sizes) <= 2 and re.search(DENIES, problem.key):
        guesses = {
            "line": 180 - sum(sizes),
            "isosceles": 180 - 2 * sizes[0],
            "last": 180 - sizes[-1],
            "equal": sizes[0],
        }
        for variant, guess in guesses.items():
            yield from [Slip(Quantity(num(guess), "°"), variant=variant)] * (guess > 0)


@near_miss(0.45, blind=False)
def other_unit(problem: Problem) -> Iterator[Slip]:
    """An everyday size with the right number and the wrong unit."""
    known = unit_of(problem.style.unit)
    if (
        known
        and problem.expr
        and not problem.numbers
        and problem.says("estimate|sensible|reasonable|likely|closest to the")
    ):
        for family in (family for family in _FAMILIES if known.symbol in family):
            others = (unit for unit in family if unit != known.symbol)
            yield from (Slip(Quantity(problem.expr, unit)) for unit in others)
            for by in (10, Fraction(1, 10)) if problem.value else ():
                yield Slip((problem.value or 0) * by, variant="tenfold")
