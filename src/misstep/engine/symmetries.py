"""Options that a symmetry may make right as well, in a question that seems to have one answer."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from misstep.engine.problem import Problem
from misstep.maths import (
    Answer,
    Clock,
    MathsError,
    Point,
    Quantity,
    Ratio,
    Relation,
    Sameness,
    Words,
    round_figures,
    show,
    variables,
)
from misstep.maths.paraphrases import paraphrases
from misstep.maths.regions import intersection, region_of, same_region, union
from misstep.maths.shapes import operator
from misstep.maths.values import sample, value_of
from misstep.reading.asking import Asking
from misstep.tasks import exact
from misstep.tasks.clause import letters_in
from misstep.tasks.measuring import size_of

_HALF_DAY = r"morning|noon|evening|night|\b[ap]\.?m\b"
CONTAINS = r"(?<!error )\b(?:interval|range|class) (?:\w+ ){0,6}(?:contain|include|lie|fall)s?\b"
"""Any other range that holds the value will do as well."""
_CLASSIFIES = (
    r"^(?!.*\b(?:best|most|smallest|only|not)\b).*"
    r"(?:\b(?:is|are|as)\b.*\bor\b|\b(?:type|kind|sort|set)s? of|classif|describes)"
)
_OF_A_SLOPE = r"(?:in|de)creasing|concave|rising|falling"
_APART = r"(?:\d|units?|away|apart) from|changed? by|differs? (?:\w+ ){0,2}by|distance (?:of|from)"
_SQUARED = r"(?:sin|cos|tan) ?\(?[a-zθα]\)? ?=|geometric.*(?:third|fifth|3rd|5th)|squared|by itself"
_INVERSE = r"arc(?:sin|cos|tan)|(?:sin|cos|tan)\^\(?-1"
_HAS_A_SENSE = r"positive|negative|acute|obtuse|quadrant|triangle|left|right|[<>≤≥]|\[pic|second"
_IN_FULL = r"\b(?:all|greatest|solve|solution set|exactly)\b"
_ODD_FUNCTION = r"= -?[\d.]*(?:x\^[3579]|sin|tan|∛|\d/x|x(?:\W*$| to| and| onto))"
"""A reflection in either axis does the same to its graph."""
_NESTED = [
    names.split()
    for names in (
        "counting natural whole integer rational real complex",
        "irrational real complex",
        "square rectangle parallelogram quadrilateral polygon",
        "square rhombus parallelogram quadrilateral polygon",
        "square rhombus kite quadrilateral polygon",
        "equilateral isosceles acute",
        "cube cuboid prism",
        *(f"{name} polynomial" for name in ("linear", "quadratic", "cubic")),
    )
]


def is_roughly_the_key(problem: Problem, answer: Answer) -> bool:
    """Whether it is an irrational key to two significant figures. `Sameness` knows of more."""
    key = problem.expr
    if not key or problem.value is not None or variables(key) or not isinstance(answer, Quantity):
        return False
    size = sample(key) if answer.unit == problem.style.unit else None
    return bool(size) and exact(answer.expr) == round_figures(Fraction(size or 1), 2)


def is_twin(problem: Problem, answer: Answer) -> bool:
    """Such as the same point in polar form, a sine's other angle, or a clock's other half-day."""
    key = problem.answer
    if _is_recursive(key) != _is_recursive(answer) and not problem.says(
        "recur|explicit|nth|iterat"
    ):
        return True
    if "°" in (text := show(answer)) and re.search(_INVERSE, text):
        return True  # Beside degrees it gives degrees, though its value here is in radians.
    if isinstance(key, Words) and isinstance(answer, Words):
        if _says_as_much(problem, key.text.lower(), answer.text.lower()):
            return True
    elif problem.says(CONTAINS) and (ours := region_of(key)) and (theirs := region_of(answer)):
        return bool(intersection(ours, theirs))
    if isinstance(answer, Clock) and problem.says(r"\bhands?\b") and not problem.says(_HALF_DAY):
        times = paraphrases(key.text, problem.stem) if isinstance(key, Words) else (key,)
        return any(isinstance(t, Clock) and (t.minutes - answer.minutes) % 720 == 0 for t in times)
    with suppress(MathsError, ArithmeticError, ValueError):
        if isinstance(key, Point) and isinstance(answer, Point):
            if problem.says(r"^(?!.*\bunit\b).*(?:direction |normal |eigen)vector"):
                return Sameness("")(Ratio(key.coords), Ratio(answer.coords))
            is_polar = problem.says("polar") and not problem.says("<|≤")
            return bool(is_polar) and math.dist(_placed(key), _placed(answer)) < 1e-6
        if problem.style.unit != "°":
            return False
        own, other = size_of(key), size_of(answer)
        if problem.says(r"(?:onto|on to|into) itself|looks the same"):
            return other % own == 0 and not problem.says("smallest|least|minimum")
        is_settled = problem.says(r"right|acute|obtuse|90|\[picture|cosine")
        lengths = [given for given in problem.numbers if given.unit != "°"]
        has_two_sides = problem.says("triangle") and 2 <= len(lengths) < len(problem.numbers)
        is_supplement = any(math.isclose(own + each, 180) for each in (other, math.degrees(other)))
        return bool(has_two_sides) and not is_settled and is_supplement
    return False


def is_mirror(problem: Problem, answer: Answer) -> bool:
    """Whether it is the key taken the other way, where only a size or a square is given."""
    key, other = problem.value, exact(answer.expr) if isinstance(answer, Quantity) else None
    if key is None or other is None or problem.says(_HAS_A_SENSE):
        return False
    centres = [exact(number.expr) for number in problem.numbers] if problem.says(_APART) else []
    return (key + other) / 2 in centres or (key == -other and bool(problem.says(_SQUARED)))


def is_part(problem: Problem, asked: Asking, answer: Answer) -> bool:
    """Whether it lies within a key that is picked by what holds at each of its points."""
    is_placed = any(ask.locates for ask in asked.asks) and not isinstance(problem.answer, Point)
    if not (is_placed or asked.says(_OF_A_SLOPE)) or asked.says(_IN_FULL):
        return False
    ours, theirs = region_of(problem.answer), region_of(answer)
    if not (ours and theirs) or all(part.low == part.high for part in ours):
        return False
    if asked.says(_OF_A_SLOPE):  # Books differ on whether the ends count.
        ours = union(replace(part, closed=(True, True)) for part in ours)
    return same_region(intersection(ours, theirs), theirs)


def is_recast(problem: Problem, asked: Asking, answer: Answer) -> bool:
    """Whether it may be the key in other letters, which the stem ties to the key's own."""
    key = problem.answer
    if not (isinstance(answer, Quantity) and isinstance(key, Quantity)):
        return False
    own, other = letters_in(key), letters_in(answer)
    ties = [p for p in asked.pieces() if isinstance(p, Relation) and "=" in p.signs]
    tied = {each for tie in ties if operator(tie.sides[0]) != "call" for each in letters_in(tie)}
    if not own:
        if len(ties) == 1 and len(other) == 1 and other < tied:
            return False  # One equation leaves either of its letters free to vary.
        free = {letter for piece in asked.pieces() for letter in letters_in(piece)}
        names = re.findall(r"\b[A-Z]+\b", problem.text) + re.findall(r"\b[b-z]\b", asked.text)
        tied |= {letter for letter in other - free if set(letter) <= set("".join(names))}
    return bool((own ^ other) & tied)


def _is_recursive(answer: Answer) -> bool:
    """Whether it gives a sequence's term from its neighbour."""
    return bool(re.search(r"[a-z]_?\([nk] ?[-+] ?1\).*=|=.*[a-z]_\([nk] ?- ?1\)", show(answer)))


def _is_also(name: str, other: str) -> bool:
    """Whether everything in the first class is in the other."""
    own, wider = (re.sub(r"^an? | numbers?$|s$", "", each.lower()) for each in (name, other))
    return any(wider in names[names.index(own) + 1 :] for names in _NESTED if own in names)


def _says_as_much(problem: Problem, key: str, option: str) -> bool:
    changed = set(re.findall("[a-z]+", key)) ^ set(re.findall("[a-z]+", option))
    if changed and changed <= {"mean", "median", "mode"}:
        return bool(re.search(r"normal\b|symmetric|bell", f"{problem.lower} {key}"))
    if changed == {"x", "y"} and "reflect" in key:
        return bool(problem.says(_ODD_FUNCTION))
    return _is_also(key, option) and bool(problem.says(_CLASSIFIES))


def _placed(point: Point) -> tuple[float, float]:
    radius, angle = map(value_of, point.coords)
    return radius * math.cos(angle), radius * math.sin(angle)
