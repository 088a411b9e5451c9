"""Mixing up the words of mathematics."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from misstep.maths import Words, plain
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics.measures._measures import DENIED
from misstep.mistakes.topics.words.verdicts import Verdict
from misstep.mistakes.wording import cased_like, edited

# Within a group, the terms that students reach for most come first.
_TERMS = """
acute, obtuse, reflex, right angle
corresponding, alternate, co-interior, vertically opposite
isosceles, equilateral, scalene, right-angled
rectangle, rhombus, parallelogram, square, kite, trapezium
hexagon, pentagon, octagon, heptagon, decagon, nonagon
cylinder, cone, sphere, circle
cuboid, cube, rectangle, cylinder
triangular prism, triangular-based pyramid, square-based pyramid, triangle, cuboid
rectangular prism, rectangular pyramid, cube, triangular prism, cylinder
hexagonal prism, hexagonal-based pyramid, hexagon, pentagonal prism
pentagonal prism, pentagonal-based pyramid, pentagon, hexagonal prism
hexagonal, pentagonal, octagonal
radius, diameter, chord, tangent, circumference, arc
sector, segment, arc, chord
faces, edges, vertices
area, perimeter, volume
reflection, rotation, translation, enlargement
parallel, perpendicular, equal
transversal, parallel, perpendicular, corresponding
ray, line segment, line, point
horizontal, vertical, diagonal
congruent, similar
complementary, supplementary, vertical
sin, cos, tan
sine, cosine, tangent
SAS, SSS, ASA, RHS
hypotenuse, opposite, adjacent
protractor, compass, ruler
mean, median, mode, range
speed, acceleration, distance, time
positive correlation, negative correlation, no correlation
discrete, continuous, qualitative
bar chart, pie chart, line graph, pictogram, scatter graph
bar graph, line graph, circle graph, line plot
unlikely, likely, impossible, certain, even chance
expression, equation, term, formula, variable, identity
coefficient, constant, variable, term
linear, quadratic, geometric, Fibonacci
gradient, intercept
square numbers, cube numbers, triangular numbers, prime numbers, Fibonacci numbers
triangle numbers, square numbers, cube numbers, Fibonacci numbers
square number, cube number, triangle number, prime number
sum, difference, product, quotient
highest common factor, lowest common multiple, product, sum
greatest common factor, least common multiple, product, sum
factor, multiple
factors, multiples
prime, composite
squaring, square rooting, doubling, halving, cubing
addition, subtraction, multiplication, division
add, subtract, multiply, divide
numerator, denominator
commutative, associative, distributive
commutativity, associativity, distributivity
tens, hundreds, thousands, ones, ten thousands
tenths, hundredths, thousandths
centimetres, metres, millimetres, kilometres
centimeters, meters, millimeters, kilometers
inches, feet, yards, miles
grams, kilograms, milligrams, tonnes
millilitres, litres, centilitres
ounces, pounds, tons
cups, pints, quarts, gallons
minutes, hours, seconds, days
north, south, east, west
quarter past, quarter to, half past
"""
_OPPOSITES = """
left right, up down, clockwise anticlockwise, above below, increase decrease,
increases decreases, increasing decreasing, more less, greater smaller, larger smaller,
longer shorter, higher lower, faster slower, hotter colder, warmer colder, positive negative,
odd even, true false, yes no, correct incorrect, maximum minimum, interior exterior,
overestimate underestimate, accelerating decelerating, before after, double halve,
rational irrational, regular irregular, primary secondary, qualitative quantitative,
direct inverse, ascending descending, x-axis y-axis, tens tenths, hundreds hundredths,
thousands thousandths, prism pyramid, term-to-term position-to-term, largest smallest,
morning evening
"""
_IS_ALSO = {
    "square": {"rectangle", "rhombus", "parallelogram", "kite", "trapezium"},
    "rectangle": {"parallelogram", "trapezium"},
    "rhombus": {"parallelogram", "kite", "trapezium"},
    "parallelogram": {"trapezium"},
    "equilateral": {"isosceles"},
    "right-angled": {"isosceles", "scalene"},
    "cube": {"cuboid", "rectangular prism"},
    "term": {"expression"},
    "variable": {"term", "expression"},
    "constant": {"term"},
    "equation": {"formula"},
    "diameter": {"chord"},
    "congruent": {"similar"},
    "identity": {"equation"},
    "formula": {"equation"},
    "certain": {"likely"},
    "impossible": {"unlikely"},
}
# Where the stem matches the pattern, any of these terms may be as right as any other.
_OVERLAPS = {
    r"45|90|right": {"isosceles", "right-angled"},
    r"\d|right": {"scalene", "right-angled"},
    r"^(?!.*(?:arrow|dash)).*(?:square|rectang|rhomb|parallelog|kite|trapez)": {
        "parallel",
        "perpendicular",
        "equal",
    },
    r"congruen|preserv|same (?:size|shape)|could|can\b": {"reflection", "rotation", "translation"},
    r"^(?!.*\[picture).*(?:equal|same size)": {"alternate", "corresponding", "vertically opposite"},
    r"^\D*(\d+)\D+\1\D*$": {"factor", "multiple"},
    r"outlier|extreme|affected": {"median", "mode"},
    r"suit|appropriate|best|could|would": {
        "bar chart",
        "bar graph",
        "pie chart",
        "pictogram",
        "circle graph",
    },
    r"\b(?:0|1|3|36|64)\b": {f"{kind} number" for kind in ("square", "cube", "triangle", "prime")},
    r"cross.section|could|roll|curved|a circular": {"cuboid", "cube", "cylinder", "cone", "sphere"},
    r"three sides|all.* sides": {"SSS", "RHS", "SAS"},
}
_QUADRILATERALS = {"square", *_IS_ALSO["square"]}
_WAYS = {"left", "right", "up", "down"}
_INDEPENDENT = _WAYS | {"primary", "secondary", "qualitative", "quantitative"}
_EVERYDAY = {"speed", "distance", "time", "line", "point", "circle", "triangle", "right angle"}
_EVERYDAY |= {"equal", "reflection", "rotation", "translation", "enlargement"}
"""These are mathematical terms only when they are all of the answer."""
_SET_PHRASE = re.compile(
    r"(?i)right.(?:angle[ds]|tri|pri)|right-angle|square\s+(?:root|units|[a-z]*met)|even\s+though"
)
_MOST_RIVALS = 5


class _Lexicon(NamedTuple):
    term: re.Pattern[str]
    rivals: dict[str, list[str]]
    opposites: dict[str, str]


@cache
def _lexicon() -> _Lexicon:
    rivals: dict[str, list[str]] = {}
    for line in _TERMS.strip().splitlines():
        group = line.split(", ")
        for term in group:
            rivals.setdefault(term.lower(), [other for other in group if other != term])
    opposites: dict[str, str] = {}
    for a, b in map(str.split, _OPPOSITES.split(",")):
        opposites |= {a: b, b: opposites.get(b, a)}
    terms = sorted(rivals.keys() | opposites.keys(), key=len, reverse=True)
    pattern = "|".join(term.replace(" ", r"\s+") for term in terms)
    return _Lexicon(re.compile(rf"(?i)(?<![a-z\\-])(?:{pattern})(?![a-z-])"), rivals, opposites)


@dataclass(frozen=True)
class Wording(Verdict):
    """A key in words, with the places of its mathematical terms."""

    terms: tuple[re.Match[str], ...]

    @property
    def guessed(self) -> bool:
        return True

    @property
    def kind(self) -> str:
        return "Wording.term" if len(plain(self.problem.key).split()) <= 4 else "Wording.sentence"

    def reworded(self, changes: dict[re.Match[str], str]) -> str:
        text = edited(self.problem.key, {at: cased_like(at[0], w) for at, w in changes.items()})
        if {"add", "subtract"} == {*map(_term, changes), *changes.values()}:
            text = re.sub(
                r"\b(?:to|from)\b", lambda m: "from" if m[0] == "to" else "to", text, count=1
            )
        text = re.sub(r"^An? (parallel|perpendicular|corresponding)$", lambda m: m[1].title(), text)
        text = re.sub(r"\b([Aa]) (?=[aeiou][a-z]{2})(?!un|and|one|or)", r"\1n ", text)
        return re.sub(r"\b([Aa])n (?=[b-df-hj-np-tv-z][a-z]{2})(?!hour)", r"\1 ", text)


@reader
def wording(problem: Problem) -> Iterator[Wording]:
    # Swapping a term is as blind as any other edit where several answers could be right.
    if not isinstance(problem.answer, Words) or problem.judge.open_ended:
        return
    key = problem.key
    if re.match(r"(?i)\W*(?:no\b[^,]|none|not |need|impossible to)", plain(key)):
        return
    # Asked which is not something, the key's relatives are likely not to be it either.
    if problem.says(DENIED) and not re.search("(?i)range", key):
        return
    found = [m for m in _lexicon().term.finditer(key) if not _SET_PHRASE.match(key, m.start())]
    # In "the 9th term" the word is a place in a sequence, with no rivals.
    found = [m for m in found if m[0] != "term" or not re.search(r"\d", key[: m.start()])]
    found = found or list(re.finditer(r"(?i)right-angled", key))
    if 0 < len(found) <= 4:
        yield Wording(problem, tuple(found))


def _term(site: re.Match[str]) -> str:
    return " ".join(site[0].lower().split())


def _rivals(term: str, task: Wording) -> list[str]:
    """The terms that students confuse with this one, less any that could be right as well."""
    problem = task.problem
    is_right_angle = term == "right" and problem.says("angle") and len(problem.key) < 8
    rivals = _lexicon().rivals.get("right angle" if is_right_angle else term, [])
    also = set(_IS_ALSO.get(term, ()))
    for cue, terms in _OVERLAPS.items():
        if term in map(str.lower, terms) and problem.says(cue):
            also |= terms
    if term in _QUADRILATERALS and (task.kind != "Wording.term" or not problem.says(r"\[picture")):
        # A shape that is described, and not shown, may share its property with its relatives.
        is_judged = task.kind == "Wording.term" and problem.judge.condition
        return [rival for rival in rivals if is_judged and not problem.judge.why_right(rival)]
    if term in ("multiply", "divide") and " by " in problem.key:
        also |= {"add", "subtract"}
    if term in ("add", "subtract") and re.search(r" (?:to|from) |[dt] \W*\d", problem.key):
        also |= {"multiply", "divide"}
    if term in ("opposite", "adjacent") and re.search(r"sides|angles|faces", problem.key):
        also |= {"hypotenuse"}
    if term in ("equal", "line segment", "ray") and task.kind != "Wording.term":
        return []
    extra = len(plain(problem.key).split()) - len(term.split())
    if term in _EVERYDAY and (extra > 1 or (extra and len(task.terms) > 1)):
        return []
    return [rival for rival in rivals if rival not in also]


@mistake(
    "Confuses two mathematical terms",
    "Two terms have been mixed up. Check what each one means.",
    prior=0.5,
    example=("What is the name of the line from centre to edge?", "The radius", "The chord"),
)
def confuses_terms(task: Wording) -> Iterator[Slip]:
    present = {_term(site) for site in task.terms}
    for site in task.terms:
        term = _term(site)
        rivals = [rival for rival in _rivals(term, task) if rival not in present]
        for place, rival in enumerate(rivals[:_MOST_RIVALS]):
            yield Slip(
                task.reworded({site: rival}),
                note=f"Chose '{rival}' in place of '{term}'",
                variant="near" if place < 2 else "next" if place == 2 else "far",
                misconception=f"Confuses '{term}' with '{rival}'",
                feedback=f"'{rival[0].upper()}{rival[1:]}' does not fit here. Check what it means.",
            )


@mistake(
    "Gets a direction or a comparison the wrong way round",
    "Part of this is the wrong way round. Read it again slowly and check each word.",
    prior=0.6,
    example=("Which way do the hands of a watch go?", "Clockwise", "Anticlockwise"),
)
def takes_the_opposite(task: Wording) -> Iterator[Slip]:
    opposites = _lexicon().opposites
    flips = {site: opposites[_term(site)] for site in task.terms if _term(site) in opposites}
    if task.problem.says("angle|triangle") and len(task.terms) == 1:
        flips = {site: word for site, word in flips.items() if word != "left"}
    if task.kind != "Wording.term" and not re.search(r"\d", task.problem.key):
        flips = {site: word for site, word in flips.items() if word not in _WAYS}
    if re.search("180|half", task.problem.key):
        flips = {site: word for site, word in flips.items() if "clockwise" not in word}
    # Turning round both ends of "as one increases, the other increases" leaves it true.
    together = len(flips) > 1 and set(flips.values()) <= _INDEPENDENT
    choices = [{site: word} for site, word in flips.items()] + [flips] * together
    for changes in choices:
        swaps = " and ".join(f"'{new}' for '{_term(site)}'" for site, new in changes.items())
        yield Slip(
            task.reworded(changes),
            note=f"Put {swaps}",
            variant="all" if len(changes) > 1 else "one",
            misconception=f"Has it the wrong way round: {swaps}",
        )
