"""How the words of a condition become clauses. The phrases are in `condition_phrases`."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from misstep.maths import (
    Answer,
    MathsError,
    Num,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    num,
    place_value,
    shapes,
    variables,
)
from misstep.maths.solving import unknowns
from misstep.reading.accuracy import accuracies
from misstep.reading.stem import Stem
from misstep.tasks.clause import Clause
from misstep.tasks.measuring import expr_of, rule_of, size_of, unit_in

ORIGIN = Point((num(0), num(0)))


class Hit(NamedTuple):
    """A phrase that was found, and the pieces of maths in it."""

    match: re.Match[str]
    pieces: tuple[Answer, ...]
    stem: Stem


Build: TypeAlias = Callable[[Hit], list[Clause]]
"""Raises MathsError if the phrase means something else here."""


def number(value: int | Fraction, unit: str = "") -> Quantity:
    return Quantity(num(value), unit)


def test(name: str, *fixed: Answer | int, measure: str = "", negated: bool = False) -> Build:
    """The pieces in the phrase are its arguments, unless it has `fixed` ones."""
    own = tuple(number(arg) if isinstance(arg, int) else arg for arg in fixed)
    return lambda hit: [Clause(name, own or hit.pieces, negated, measure)]


def each(name: str) -> Build:
    return lambda hit: [Clause(name, (piece,)) for piece in hit.pieces]


def together(*builds: Build) -> Build:
    return lambda hit: [clause for build in builds for clause in build(hit)]


def remainder(hit: Hit) -> list[Clause]:
    pieces = hit.pieces
    return [Clause("remainder", tuple(pieces[::-1] if hit.match.groupdict().get("by") else pieces))]


def denominators(hit: Hit) -> list[Clause]:
    terms = (term for piece in hit.pieces for term in shapes.parts(expr_of(piece), "+", "-"))
    sizes = (Fraction(size_of(Quantity(term))) for term in terms)
    return [Clause("multiple", (number(size.denominator),)) for size in sizes]


def digit(hit: Hit) -> list[Clause]:
    figure, *worth = hit.pieces
    place = place_value(hit.match["place"]) if "place" in hit.match.groupdict() else None
    if worth:
        place = Fraction(size_of(worth[0]) / size_of(figure))
    if not place:
        raise MathsError("That is no column.")
    return [Clause("digit", (figure, number(place)))]


def rounding(hit: Hit) -> list[Clause]:
    return [rounded_to(hit.pieces[0], hit.stem, is_said="round" in hit.match[0])]


def rounded_to(result: Answer, stem: Stem, is_said: bool = False) -> Clause:
    """The accuracy may stand anywhere in the stem. With none, the result's own is meant."""
    named = [each.accuracy for each in accuracies(stem)]
    written = shapes.unsigned(expr_of(result))
    if len(named) > 1 or not isinstance(written, Num) or not (named or is_said):
        raise MathsError("Nothing is rounded to that.")
    if named and named[0].counts == "figures":
        return Clause("rounds_figures", (result, number(named[0].size)))
    if not named:
        digits = str(written.value)
        step = Fraction(10) ** (-written.places or len(digits) - len(digits.rstrip("0")))
        return Clause("rounds", (result, number(step, unit_in(result))))
    step = replace(named[0], unit="").step(written.value)
    return Clause("rounds", (result, number(step, named[0].unit or unit_in(result))))


def rounds_alike(hit: Hit) -> list[Clause]:
    sizes = {each.accuracy.counts: each.accuracy.size for each in accuracies(hit.stem)}
    if sizes.keys() != {"places", "figures"}:
        raise MathsError("There are not two accuracies.")
    step = Fraction(1, 10) ** int(sizes["places"])
    return [Clause("rounds_alike", (number(step), number(sizes["figures"])))]


def of_rule(name: str, negated: bool = False) -> Build:
    """The argument is the stem's one rule in a letter, wherever that stands."""

    def build(hit: Hit) -> list[Clause]:
        for piece in hit.stem.maths:
            if isinstance(piece.answer, Quantity | Relation) and variables(rule_of(piece.answer)):
                return [Clause(name, (piece.answer,), negated)]
        raise MathsError("The stem gives no rule.")

    return build


def zero_of(hit: Hit) -> list[Clause]:
    (rule,) = of_rule("")(hit)[0].args
    return [Clause("root", (rule,))]


def worded_relation(hit: Hit) -> list[Clause]:
    relation = Relation(tuple(map(expr_of, hit.pieces)))
    if not unknowns(relation):
        raise MathsError("It has no letter.")
    return [Clause("satisfies", (relation,))]


def with_the_option(hit: Hit) -> list[Clause]:
    """As in "the median of 2, 5 and n is 5", where the option is the last of the list."""
    *known, result = hit.pieces
    whole = Several((*known, Quantity(Var("n"))))
    return [Clause("equal", (result,), measure=measure_in(hit.match), on=whole)]


def in_turn(hit: Hit) -> list[Clause]:
    """The words "after 3 pm" and "after 30" bound the answer, and "after 3 years" does not."""
    if unit_in(hit.pieces[0]):
        raise MathsError("That is a length of time.")
    return [Clause("greater" if hit.match[0].startswith("after") else "less", hit.pieces)]


STEPS = ("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens")


def counted_in(hit: Hit) -> list[Clause]:
    if re.search(r"(?:from|at) (?!0|zero)", hit.stem.lower):
        raise MathsError("The count starts elsewhere.")
    return [Clause("multiple", (number(STEPS.index(hit.match["step"]) + 2),))]


def one_side(hit: Hit) -> list[Clause]:
    """Inside or outside a circle, or above or below the graph of y = f(x)."""
    match hit.pieces, hit.match["side"]:
        case (Relation((Var("y"), _) as sides, ("=",)),), "above" | "below" as side:
            return [Clause("satisfies", (Relation(sides, (">" if side == "above" else "<",)),))]
        case (Relation((_, Num()) as sides, ("=",)),), "inside" | "outside" as side:
            return [Clause("satisfies", (Relation(sides, ("<" if side == "inside" else ">",)),))]
    raise MathsError("It has no such side.")


def axis(name: str) -> Build:
    return lambda hit: [
        Clause(name, (Relation((Var("y" if hit.match["axis"] == "x" else "x"), num(0))),))
    ]


def quadrant(hit: Hit) -> list[Clause]:
    names = ["first", "second", "third", "fourth", "i", "ii", "iii", "iv"]
    place = [names.index(word) % 4 + 1 for word in hit.match[0].split() if word in names]
    return [Clause("quadrant", tuple(hit.pieces or map(number, place)))]


def unit_kind(hit: Hit) -> list[Clause]:
    return [Clause("unit_like", (Words(UNIT_KINDS[hit.match["kind"]]),))]


UNIT_KINDS = {
    "length": "metre",
    "distance": "metre",
    "mass": "gram",
    "weight": "gram",
    "time": "hour",
}
UNIT_KINDS |= {"area": "square metre", "volume": "litre", "capacity": "litre", "speed": "mph"}


def listed_term(hit: Hit) -> list[Clause]:
    """The step may be restated after the terms."""
    return [Clause("listed_term", hit.pieces[:-1] if hit.match[0].endswith("by #") else hit.pieces)]


def stepped_term(hit: Hit) -> list[Clause]:
    """From a first term and a step."""
    first, step = map(size_of, hit.pieces[::-1] if hit.match["step"] else hit.pieces)
    step *= -1 if re.search("subtract|down|back|decreas", hit.match[0]) else 1
    return [Clause("listed_term", tuple(number(Fraction(first + k * step)) for k in range(3)))]


def within(hit: Hit) -> list[Clause]:
    unit = unit_in(hit.pieces[1])
    gap, centre = (Fraction(size_of(piece, unit)) for piece in hit.pieces)
    return [Clause("within", (number(centre - gap, unit), number(centre + gap, unit)))]


def nearer(hit: Hit) -> list[Clause]:
    unit = unit_in(hit.pieces[0])
    near, far = (Fraction(size_of(piece, unit)) for piece in hit.pieces)
    return [Clause("greater" if near > far else "less", (number((near + far) / 2, unit),))]


def away(hit: Hit) -> list[Clause]:
    gap, centre, *_ = *hit.pieces, ORIGIN
    return [Clause("distant" if isinstance(centre, Point) else "away", (gap, centre))]


MEASURES = {
    "digit_sum": r"digit sum|sum of (?:its|the|whose|my) digits",
    "absolute": r"absolute value|magnitude|modulus",
    "root": r"square root",
    "squared": r"square(?= of)|squared",
    "last_digit": r"(?:last|final) digit",
    "factors": r"factors|divisors",
    "numerator": r"numerator",
    "denominator": r"denominator",
    **{name: rf"{name}\b" for name in ("sum", "product", "median", "mode", "hcf", "lcm", "degree")},
    "mean": r"mean\b|average",
    "step": r"common difference",
    "range": r"range|difference",
    "gradient": r"gradient",
    "intercept": r"y[- ]intercept",
    "x": r"x[- ]coordinate",
    "y": r"y[- ]coordinate",
    "solutions": r"(?:(?:distinct|different|real) )*(?:solutions?|roots?)",
    "parallel": r"(?:pairs? of (?:opposite )?)?parallel (?:sides|lines)",
    "equal_sides": r"(?:equal|congruent) sides|sides (?:\w+ ){0,3}(?:equal|congruent|same length)",
    "equal_angles": r"(?:equal|congruent) angles|angles (?:\w+ ){0,3}(?:equal|congruent|same size)",
    "right_angles": r"right angles?",
    "mirrors": r"lines? of (?:reflect\w+ )?symmetry|(?:line|reflect\w+) symmetry|mirror lines?",
    "upright": r"vertical (?:line of symmetry|mirror line)",
    "level": r"horizontal (?:line of symmetry|mirror line)",
    "order": r"rotational symmetry of order|order of rotational symmetry",
    "curved": r"curved (?:surface|face)s?",
    "triangles": r"triangular faces?",
    "faces": r"(?:flat )?faces?",
    "edges": r"edges?",
    "vertices": r"vertex|vertices|corners",
    "sides": r"(?:straight )?sides",
    "days": r"days",
}
"""How each measure of an option is named."""
ANY_MEASURE = "|".join(f"(?P<{name}>{words})" for name, words in MEASURES.items())
_CUMULATIVE = ("parallel", "equal_sides", "equal_angles", "right_angles", "curved", "triangles")
"""A shape with more of these has this many as well, unless the stem says "exactly"."""
_COUNTED: tuple[str, ...] = (
    *_CUMULATIVE,
    "factors",
    "solutions",
    "mirrors",
    "faces",
    "edges",
    "vertices",
    "sides",
)
_COUNTED += ("upright", "level", "letter_mirrors")


def measure_in(match: re.Match[str]) -> str:
    """An option such as "A" has symmetry of its own only where it is a letter, and not a label."""
    name = next(name for name in MEASURES if match[name])
    is_letter = "letter" in match.string
    return f"letter_{name}" if is_letter and name in ("mirrors", "order") else name


def counted(hit: Hit) -> list[Clause]:
    """As in "exactly three factors", "no solutions" and "a curved surface"."""
    measure, count = measure_in(hit.match), hit.match["count"]
    is_any = count in ("a", "an")
    if measure not in (*_COUNTED, "days") or (is_any and measure == "solutions"):
        raise MathsError("That is not counted.")
    if measure in ("upright", "level") and "letter" not in hit.match.string:
        raise MathsError("Which way up a shape is drawn is not known.")
    is_floor = not hit.match["exactly"] and count != "no" and (measure in _CUMULATIVE or is_any)
    is_floor = is_floor or bool(hit.match["floor"])
    args = hit.pieces or (number(int(count != "no")),)
    return [Clause("at_least" if is_floor else "equal", args, measure=measure)]


def measured(hit: Hit) -> list[Clause]:
    """As in "a mean of 5" and "the square of a number is 121"."""
    if hit.match["solutions"]:
        raise MathsError("A solution is no measure.")
    return [Clause("equal", hit.pieces, measure=measure_in(hit.match))]
