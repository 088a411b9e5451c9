"""The numbers that can be taken from an option, such as its digit sum, for a condition to test."""

import math
import re
import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise

from misstep.maths import (
    Answer,
    Clock,
    Expr,
    Labelled,
    MathsError,
    Num,
    Op,
    Point,
    Polynomial,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    degrees,
    equivalent,
    find_maths,
    num,
    shapes,
    show,
    substitute,
    unit_of,
    walk,
)
from misstep.maths.integers import factor_count, is_whole
from misstep.maths.solving import roots, unknowns
from misstep.maths.tree import CIRCULAR
from misstep.maths.values import Value, close, value_of

# Where examples of a shape differ, a cell gives each count that a lesson would show.
_FLAT = """
                     sides  equal_sides  equal_angles  right_angles  parallel  mirrors  order
equilateral          3      3            3             0             0         3        3
isosceles_trapez     4      2            2             0             1         1        1
isosceles            3      2            2             0,1           0         1        1
scalene              3      0            0             0,1           0         0        1
right                3      0,2          0,2           1             0         0,1      1
triangle             3      0,2,3        0,2,3         0,1           0         0,1,3    1,3
square               4      4            4             4             2         4        4
rectangle|oblong     4      2            4             4             2         2        2
rhombus              4      4            2             0             2         2        2
parallelogram        4      2            2             0             2         0        2
kite                 4      2            2             0,1,2         0         1        1
trapez               4      0,2          0,2           0,2           1         0,1      1
pentagon             5      5            5             0             0         5        5
hexagon              6      6            6             0             3         6        6
heptagon             7      7            7             0             0         7        7
octagon              8      8            8             0             4         8        8
nonagon              9      9            9             0             0         9        9
decagon              10     10           10            0             5         10       10
"""
_SOLID = """
                        faces  edges  vertices  curved  triangles
cube                    6      12     8         0       0
cuboid|rectangular_pri  6      12     8         0       0
triangular_prism        5      9      6         0       2
pentagonal_prism        7      15     10        0       0
hexagonal_prism         8      18     12        0       0
triang.*pyramid|tetra   4      6      4         0       4
(?:square|rect).*pyram  5      8      5         0       4
pentagon.*pyramid       6      10     6         0       5
hexagon.*pyramid        7      12     7         0       6
cylinder                2,3    0,2    0         1       0
cone                    1,2    0,1    0,1       1       0
sphere                  0,1    0      0         1       0
"""
_CAPITALS = """
                 letter_mirrors  upright  level  letter_order
^[amtuvwy]$      1               1        0      1
^[cde]$          1               0        1      1
^[bk]$           0,1             0        0,1    1
^[hi]$           2               1        1      2
^[ox]$           2,4             1        1      2,4
^[nsz]$          0               0        0      2
^[fgjpr]$        0               0        0      1
"""
_MONTHS = """
                                           days
january|march|may|july|august|october|dec  31
april|june|september|november              30
february                                   28,29
"""


def _rows(table: str) -> dict[str, dict[str, list[int]]]:
    header, *rows = (line.split() for line in table.strip().splitlines())
    counts = ([[*map(int, cell.split(","))] for cell in row[1:]] for row in rows)
    names = (row[0].replace("_", " ") for row in rows)
    return {n: dict(zip(header, c, strict=True)) for n, c in zip(names, counts, strict=True)}


_FACTS = _rows(_SOLID) | _rows(_FLAT) | _rows(_MONTHS) | _rows(_CAPITALS)


def _fact(feature: str, option: Answer) -> list[Value]:
    name = option.text.lower() if isinstance(option, Words) else ""
    for pattern, facts in _FACTS.items() if len(name.split()) <= 4 else ():
        if re.search(rf"\b(?:{pattern})", name):
            is_flat = "sides" in facts
            if is_flat and re.search("irregular|prism|pyramid", name) and feature != "sides":
                break
            if counts := facts.get("sides" if is_flat and feature == "vertices" else feature):
                return [Fraction(count) for count in counts]
            break
    raise MathsError("That is not known of it.")


def expr_of(answer: Answer) -> Expr:
    """The 4 of `4` or of `x = 4`."""
    match answer:
        case Quantity(expr) | Relation((Var(), expr), ("=",)):
            return expr
    raise MathsError("It is not a quantity.")


def rule_of(answer: Answer) -> Expr:
    """An expression, or the right-hand side of `y = ...` or `f(x) = ...`."""
    match answer:
        case Relation((Op("call"), rule), ("=",)):
            return rule
    return expr_of(answer)


def unit_in(answer: Answer) -> str:
    if isinstance(answer, Relation):
        return answer.units[-1] if answer.units else ""
    return answer.unit if isinstance(answer, Quantity) else ""


def as_argument(answer: Answer, *within: Expr) -> Expr:
    """What to put for a letter. Inside a sine or a cosine, 30° is not 30."""
    nodes = (node for expr in within for _, node in walk(expr))
    is_angle = unit_in(answer) == "°" and any(isinstance(n, Op) and n.op in CIRCULAR for n in nodes)
    return degrees(expr_of(answer)) if is_angle else expr_of(answer)


def size_of(answer: Answer, unit: str = "") -> Value:
    """What it is worth, in `unit` if both are units of measure. A time is in minutes."""
    if isinstance(answer, Clock):
        return Fraction(answer.minutes)
    value, own, wanted = value_of(expr_of(answer)), unit_of(unit_in(answer)), unit_of(unit)
    if own and wanted and own.dimension != wanted.dimension:
        raise MathsError("They measure different things.")
    return value * own.size / wanted.size if own and wanted else value


def _items(option: Answer) -> list[Answer]:
    if isinstance(option, Several):
        return [item.answer if isinstance(item, Labelled) else item for item in option.items]
    if isinstance(option, Words) and len(option.text) < 80:
        return [piece.answer for piece in find_maths(option.text)]
    if isinstance(option, Quantity) and "-" not in show(option):
        return [Quantity(factor, option.unit) for factor in shapes.parts(option.expr, "*")]
    return []


def first_of(option: Answer) -> Answer:
    """The first number of a list or a phrase, in whose unit the rest are measured."""
    return next(iter(_items(option)), option)


def values_of(option: Answer, count: int = 0) -> list[Value]:
    """The numbers of a list, a product or a phrase. There must be `count`, if that is given."""
    if len(items := _items(option)) < 2 or len(items) != (count or len(items)):
        raise MathsError("It is not a list of that length.")
    unit = unit_in(items[0])
    return [size_of(item, unit if _is_alike(item, items[0]) else "") for item in items]


def _is_alike(a: Answer, b: Answer) -> bool:
    return len({unit and unit.dimension for unit in map(unit_of, map(unit_in, (a, b)))}) == 1


def line_of(answer: Answer) -> tuple[Fraction, Fraction, Fraction]:
    """The a, b and c of ax + by + c = 0."""
    if isinstance(answer, Relation) and answer.signs == ("=",):
        left = Var("y") if shapes.operator(answer.sides[0]) == "call" else answer.sides[0]
        line = Polynomial.of(left - answer.sides[1])
        if line.degree == 1 and set(line.terms) <= {(), (("x", 1),), (("y", 1),)}:
            return line.coefficient("x"), line.coefficient("y"), line.constant
    raise MathsError("It is not a straight line.")


def _wholes(values: list[Value]) -> list[int]:
    if not all(map(is_whole, values)):
        raise MathsError("They are not whole numbers.")
    return [int(value) for value in values]


def _digits(option: Answer) -> list[int]:
    return [*map(int, str(abs(*_wholes([size_of(option)]))))]


def _factors(option: Answer) -> int:
    if (count := factor_count(size_of(option))) is None:
        raise MathsError("Its factors are not counted.")
    return count


def _solutions(option: Answer) -> int:
    """How many different real ones an equation has."""
    if not isinstance(option, Relation) or option.signs != ("=",) or len(unknowns(option)) != 1:
        raise MathsError("It is no equation in one letter.")
    if equivalent(*option.sides):
        raise MathsError("Every value is a solution.")
    difference, (letter,) = option.sides[0] - option.sides[1], unknowns(option)
    return len(set(roots(Polynomial.of(difference).to_expr(), letter)))


def _modes(option: Answer) -> list[Value]:
    values = values_of(option)
    return statistics.multimode(values) if len(set(values)) < len(values) else []


def _steps(option: Answer) -> list[Value]:
    steps = {b - a for a, b in pairwise(values_of(option))}
    return list(steps) if len(steps) == 1 else []


def _degree(option: Answer) -> int:
    if isinstance(option, Relation) and len(option.sides) == 2:
        left = Var("y") if shapes.operator(option.sides[0]) == "call" else option.sides[0]
        option = Quantity(left - option.sides[1])
    polynomial = Polynomial.of(expr_of(option))
    if any(power < 0 for monomial in polynomial.terms for _, power in monomial):
        raise MathsError("It is no polynomial.")
    return polynomial.degree


def _fraction_part(index: int, option: Answer) -> Fraction:
    match shapes.unsigned(expr_of(option)):
        case Op("/", (Num(top), Num(bottom))):
            return (top, bottom)[index]
    raise MathsError("It is not a fraction.")


def _coordinate(index: int, option: Answer) -> Value:
    if not isinstance(option, Point) or len(option.coords) < 2:
        raise MathsError("It is not a point.")
    return value_of(option.coords[index])


def _absolute(option: Answer) -> Value:
    """Of a number, a complex number or a vector."""
    if isinstance(option, Point):
        return math.hypot(*map(value_of, option.coords))
    expr = expr_of(option)
    if any(node == Var("imaginary") for _, node in walk(expr)):
        real, whole, double = (value_of(substitute(expr, {"imaginary": num(i)})) for i in range(3))
        if not close(double - whole, whole - real):
            raise MathsError("It is not written as a + bi.")
        return math.hypot(real, whole - real)
    return max(size_of(option), -size_of(option))


def _gradient(option: Answer) -> Value:
    """Of a line, or between two points."""
    if isinstance(option, Several) and len(option.items) == 2:
        (x, y), (u, v) = ([_coordinate(at, point) for at in (0, 1)] for point in option.items)
        return (v - y) / (u - x)
    a, b, _ = line_of(option)
    return -a / b


def _intercept(option: Answer) -> Value:
    try:
        _, b, c = line_of(option)
    except MathsError:
        if not isinstance(option, Relation):
            raise
        return value_of(rule_of(option), {"x": Fraction(0)})
    return -c / b


def _as_if_whole(option: Answer) -> int:
    """The figures after the point, read as a whole number: 0.25 as 25."""
    if not (found := re.fullmatch(r"\d+\.(\d+)", show(expr_of(option)))):
        raise MathsError("It is not a decimal.")
    return int(found[1])


MEASURES: dict[str, tuple[str, Callable[[Answer], Value | int | list[Value]]]] = {
    "absolute": ("absolute value", _absolute),
    "squared": ("square", lambda o: size_of(o) * size_of(o)),
    "root": ("square root", lambda o: value_of(expr_of(o) ** Fraction(1, 2))),
    "digits": ("number of digits", lambda o: len(_digits(o))),
    "digit_sum": ("digit sum", lambda o: sum(_digits(o))),
    "last_digit": ("last digit", lambda o: _digits(o)[-1]),
    "figures": ("figures after the point, read as a whole number,", _as_if_whole),
    "bare": ("number, without its unit,", lambda o: value_of(expr_of(o))),
    "factors": ("number of factors", _factors),
    "numerator": ("numerator", partial(_fraction_part, 0)),
    "denominator": ("denominator", partial(_fraction_part, 1)),
    "sum": ("sum", lambda o: sum(values_of(o))),
    "perimeter": ("perimeter", lambda o: 2 * sum(values_of(o, 2))),
    "product": ("product", lambda o: math.prod(values_of(o))),
    "half_product": ("product, halved,", lambda o: math.prod(values_of(o, 2)) / 2),
    "range": ("range", lambda o: max(values_of(o)) - min(values_of(o))),
    "mean": ("mean", lambda o: sum(values_of(o)) / len(values_of(o))),
    "median": ("median", lambda o: statistics.median(Fraction(v) for v in values_of(o))),
    "mode": ("mode", _modes),
    "hcf": ("highest common factor", lambda o: math.gcd(*_wholes(values_of(o)))),
    "lcm": ("lowest common multiple", lambda o: math.lcm(*_wholes(values_of(o)))),
    "different": ("number of different values", lambda o: len(set(values_of(o)))),
    "step": ("common difference", _steps),
    "x": ("x-coordinate", partial(_coordinate, 0)),
    "y": ("y-coordinate", partial(_coordinate, 1)),
    "gradient": ("gradient", _gradient),
    "intercept": ("y-intercept", _intercept),
    "degree": ("degree", _degree),
    "solutions": ("number of solutions", _solutions),
    **{
        feature: (words, partial(_fact, feature))
        for feature, words in {
            **{name: f"number of {name}" for name in ("sides", "faces", "edges", "vertices")},
            "days": "number of days",
            "equal_sides": "number of equal sides",
            "equal_angles": "number of equal angles",
            "right_angles": "number of right angles",
            "parallel": "number of pairs of parallel sides",
            "mirrors": "number of lines of symmetry",
            "order": "order of rotational symmetry",
            "curved": "number of curved surfaces",
            "triangles": "number of triangular faces",
            "letter_mirrors": "number of lines of symmetry",
            "letter_order": "order of rotational symmetry",
            "upright": "number of vertical lines of symmetry",
            "level": "number of horizontal lines of symmetry",
        }.items()
    },
}
"""The words for each, and how it is taken. A list holds the values that it may have."""
