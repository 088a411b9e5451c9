"""Sentences and names made false by putting a rival term, or the opposite, in place of one word."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from misstep.engine.problem import Problem
from misstep.engine.wording import cased_like, edited
from misstep.maths import Words, plain
from misstep.reading.stem import compiled

# Within a group, the terms that students reach for most come first.
_TERMS = """
acute, obtuse, reflex, right angle
acute angle, obtuse angle, reflex angle, right angle
corresponding, alternate, co-interior, vertically opposite
alternate interior, corresponding, alternate exterior, same-side interior, vertical
isosceles, equilateral, scalene, right-angled
rectangle, rhombus, parallelogram, square, kite, trapezium
trapezoid, parallelogram, rhombus, rectangle, square
hexagon, pentagon, octagon, heptagon, decagon, nonagon, dodecagon
quadrilateral, pentagon, hexagon, triangle
cylinder, cone, sphere, circle
cuboid, cube, rectangle, cylinder
triangular prism, triangular-based pyramid, square-based pyramid, cuboid, triangle
tetrahedron, triangular prism, square-based pyramid, cone
square pyramid, triangular pyramid, triangular prism, cube, cone
rectangular prism, rectangular pyramid, cube, triangular prism, cylinder
hexagonal prism, hexagonal-based pyramid, hexagon, pentagonal prism
pentagonal prism, pentagonal-based pyramid, hexagonal prism, pentagon
rectangles, triangles
circles, rectangles
hexagonal, pentagonal, octagonal
radius, diameter, chord, tangent, circumference, arc
sector, segment, arc, chord, circumference
face, edge, vertex
faces, edges, vertices
area, perimeter, volume
reflection, rotation, translation, enlargement
dilation, reflection, rotation, translation
parallel, perpendicular, intersecting, equal
perpendicular bisector, angle bisector, midpoint
transversal, parallel, perpendicular, corresponding
ray, line segment, line, point
horizontal, vertical, diagonal
congruent, similar
complementary, supplementary, vertical
sin, cos, tan
sine, cosine, tangent
SAS, SSS, ASA, RHS
hypotenuse, opposite, adjacent
protractor, compass, ruler, set square
mean, median, mode, range
speed, acceleration, distance, time
positive correlation, negative correlation, no correlation
discrete, continuous, qualitative
categorical, discrete, continuous, quantitative
increasing, decreasing, staying the same
increases, decreases, stays the same, doubles
increased, decreased, stayed the same, doubled
mutually exclusive, independent, exhaustive, equally likely
random sample, stratified sample, systematic sample, census
outlier, median, mode, range
bar chart, pie chart, line graph, pictogram, scatter graph
bar graph, line graph, circle graph, line plot
scatterplot, dot plot, stem-and-leaf plot, bar graph
property tax, sales tax, income tax, payroll tax
debit card, credit card, check, cash
gross income, net income, profit, savings
interest, income, profit, savings
fixed expense, variable expense, income, profit
unlikely, likely, impossible, certain, even chance
expression, equation, term, formula, variable, identity
coefficient, constant, variable, term
exponent, base, coefficient, root
index, base, coefficient, root
domain, range, intercept, asymptote
ellipse, hyperbola, parabola, circle
independent, dependent, inconsistent
monomial, binomial, trinomial
slope, y-intercept, x-intercept
linear, quadratic, geometric, Fibonacci
arithmetic, geometric, quadratic
gradient, y-intercept, x-intercept
intercept, gradient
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
millilitres, litres, millimetres, grams
milliliters, liters, millimeters, grams
ounces, pounds, tons
cups, pints, quarts, gallons
minutes, hours, seconds, days
north, south, east, west
north-east, north-west, south-east, south-west
quarter past, quarter to, half past
"""
_ALSO_LISTED = """
january, february, march, april, may, june, july, august, september, october, november, december
centimetres, grams, litres, inches, kilograms, miles, metres, millilitres, pounds, kilometres, hours
centimeters, grams, liters, inches, kilograms, miles, meters, milliliters, pounds, kilometers, hours
pints, litres, kilograms, metres, millilitres, gallons, ounces
square, rectangle, rhombus, parallelogram, kite, trapezium, triangle, pentagon, hexagon, octagon
cube, cuboid, cylinder, cone, sphere, triangular prism, square-based pyramid, tetrahedron
"""
"""Wider families, whose members are offered only where a condition proves them wrong."""
_OPPOSITES = """
left right, up down, clockwise anticlockwise, above below, increase decrease,
increases decreases, increasing decreasing, more less, greater smaller, larger smaller,
longer shorter, higher lower, faster slower, hotter colder, warmer colder, positive negative,
odd even, true false, yes no, correct incorrect, maximum minimum, interior exterior,
overestimate underestimate, accelerating decelerating, before after, double halve,
rational irrational, regular irregular, primary secondary, qualitative quantitative,
direct inverse, ascending descending, x-axis y-axis, tens tenths, hundreds hundredths,
thousands thousandths, prism pyramid, term-to-term position-to-term, largest smallest,
morning evening, converges diverges, growth decay, upward downward, upwards downwards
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
    "circle": {"ellipse"},
    "perpendicular": {"intersecting"},
    "increases": {"doubles"},
    "increased": {"doubled"},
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
_NAMES_ONLY = {
    "area",
    "perimeter",
    "volume",
    "arc",
    "radius",
    "face",
    "edge",
    "vertex",
    "quadrilateral",
    "outlier",
}
_SET_PHRASE = re.compile(
    r"(?i)right.(?:angle[ds]|tri|pri)|right-angle|square\s+(?:root|units|[a-z]*met)|even\s+though"
    r"|(?<=scale )factor|add\s+up\b|up\s+to\b"
    r"|(?:add|multiply)\s+(?:up\s+|together\s+)?to\s+(?:make|give|get)"
)
_MOST_RIVALS = 5
_MOST_TERMS = 4
_NO_ANSWER = r"(?i)\W*(?:no\b(?! correl)[^,]|none|not |need|impossible to)"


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
    pattern = "|".join(term.replace(" ", r"\s+").replace("-b", "[- ]?b") for term in terms)
    return _Lexicon(re.compile(rf"(?i)(?<![a-z\\-])(?:{pattern})(?![a-z-])"), rivals, opposites)


def _term(site: re.Match[str]) -> str:
    return re.sub("[- ]?based", "-based", " ".join(site[0].lower().split()))


@lru_cache(maxsize=256)
def swaps(problem: Problem) -> dict[str, str]:
    """The key with a term changed so that it cannot be right as well, each with how near it is."""
    key = problem.key
    if not isinstance(problem.answer, Words) or compiled(_NO_ANSWER).match(plain(key)):
        return {}
    sites = [m for m in _lexicon().term.finditer(key) if not _SET_PHRASE.match(key, m.start())]
    # In "the next term" the word is a place in a sequence, with no rivals.
    sites = [m for m in sites if m[0] != "term" or len(key.split()) < 3]
    sites = sites or list(re.finditer(r"(?i)right-angled", key))
    if len(sites) > _MOST_TERMS:
        return {}
    # What has an acute angle may have an obtuse one too.
    sites = [m for m in sites if not re.search(r"\b(?:has|have|contains?)\b", key[: m.start()])]
    # In "an arc of radius 4 cm" a term says what is measured, and has no rival.
    sites = [m for m in sites if len(key.split()) < 3 or _term(m) not in _NAMES_ONLY]
    found = {_reworded(key, changes): way for changes, way in _opposites(problem, sites)}
    present = set(map(_term, sites))
    # If the mean is 5, so may the median be.
    for site in (m for m in sites if not re.search(r"\b(?:is|are|equals)\b|=", key[m.end() :])):
        rivals = [rival for rival in _rivals(problem, _term(site), sites) if rival not in present]
        for place, rival in enumerate(rivals[:_MOST_RIVALS]):
            way = "near" if place < 2 else "next" if place == 2 else "far"
            is_bare = rival == "right angle" and site[0] == key
            found.setdefault(_reworded(key, {site: "a " * is_bare + rival}), way)
    return found


def relatives(problem: Problem) -> list[str]:
    """The rest of the family of a key that is one term. Some of them may be right too."""
    name = re.fullmatch(
        r"(?i)(?:an? |the )?(?:regular )?([a-z -]+?)(?: triangle| angle)?\.?", problem.key
    )
    term = name[1].lower().replace("trapezoid", "trapezium") if name else ""
    found = []
    for group in (line.split(", ") for line in f"{_TERMS}{_ALSO_LISTED}".splitlines()):
        if name and (term in group or f"{term}s" in group):
            for other in group:
                word = other if term in group else re.sub(r"(?<=ch)es$|s$", "", other)
                site = re.compile(re.escape(name[1])).search(problem.key)
                found += [_reworded(problem.key, {site: word})] if site else []
    return list(dict.fromkeys(found))


def is_term(problem: Problem) -> bool:
    """Whether the key is a name, and not a sentence."""
    return isinstance(problem.answer, Words) and len(plain(problem.key).split()) <= 4


def _reworded(key: str, changes: dict[re.Match[str], str]) -> str:
    text = edited(key, {at: cased_like(at[0], word) for at, word in changes.items()})
    if {"add", "subtract"} == {*map(_term, changes), *changes.values()}:
        text = re.sub(r"\b(?:to|from)\b", lambda m: "from" if m[0] == "to" else "to", text, count=1)
    text = re.sub(r"^An? (parallel|perpendicular|corresponding)$", lambda m: m[1].title(), text)
    text = re.sub(r"\b([Aa]) (?=[aeiou][a-z]{2})(?!un|and|one|or)", r"\1n ", text)
    return re.sub(r"\b([Aa])n (?=[b-df-hj-np-tv-z][a-z]{2})(?!hour)", r"\1 ", text)


def _rivals(problem: Problem, term: str, sites: list[re.Match[str]]) -> list[str]:
    """The terms that students confuse with this one, less any that could be right as well."""
    key, is_name = problem.key, is_term(problem)
    is_right_angle = term == "right" and problem.says("angle") and len(key) < 8
    also = set(_IS_ALSO.get(term, ()))
    for cue, terms in _OVERLAPS.items():
        if term in map(str.lower, terms) and problem.says(cue):
            also |= terms
    if term in ("multiply", "divide") and " by " in key:
        also |= {"add", "subtract"}
    if term in ("add", "subtract") and re.search(r" (?:to|from) |[dt] \W*\d", key):
        also |= {"multiply", "divide"}
    if term in ("opposite", "adjacent") and re.search(r"sides|angles|faces", key):
        also |= {"hypotenuse"}
    # A shape that is described, and not shown, may share its property with its relatives.
    is_shared = term in _QUADRILATERALS and not (is_name and problem.says(r"\[picture"))
    extra = len(plain(key).split()) - len(term.split())
    is_everyday = term in _EVERYDAY and (extra > 1 or (extra > 0 and len(sites) > 1))
    if term in ("rectangles", "circles", "triangles") and not problem.says(r"\bnet\b|faces"):
        return []
    if is_shared or is_everyday or (term in ("equal", "line segment", "ray") and not is_name):
        return []
    rivals = _lexicon().rivals.get("right angle" if is_right_angle else term, [])
    return [rival for rival in rivals if rival not in also]


def _opposites(
    problem: Problem, sites: list[re.Match[str]]
) -> Iterator[tuple[dict[re.Match[str], str], str]]:
    opposites, key = _lexicon().opposites, problem.key
    flips = {site: opposites[_term(site)] for site in sites if _term(site) in opposites}
    if problem.says("angle|triangle") and len(sites) == 1:
        flips = {site: word for site, word in flips.items() if word != "left"}
    if not is_term(problem) and not re.search(r"\d", key):
        flips = {site: word for site, word in flips.items() if word not in _WAYS}
    if re.search("180|half", key):
        flips = {site: word for site, word in flips.items() if "clockwise" not in word}
    if re.search(r"\b(?:is|are|crosses|meets|touches)\b", key):
        flips = {site: word for site, word in flips.items() if "axis" not in word}
    yield from (({site: word}, "opposite") for site, word in flips.items())
    # Turning round both ends of "as one increases, the other increases" leaves it true.
    if len(flips) > 1 and set(flips.values()) <= _INDEPENDENT:
        yield flips, "opposites"
