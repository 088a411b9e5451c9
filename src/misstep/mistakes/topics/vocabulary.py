"""Mixing up the words of mathematics."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from misstep.maths import Words, plain
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics.verdicts import Verdict
from misstep.mistakes.wording import cased_like, edited

# Within a group, the terms that students reach for most come first.
_TERMS = """
acute, obtuse, reflex
corresponding, alternate, co-interior, vertically opposite
isosceles, equilateral, scalene, right-angled
rectangle, rhombus, parallelogram, square, kite, trapezium
hexagon, pentagon, octagon, heptagon, decagon, nonagon
hexagonal, pentagonal, octagonal
cuboid, cube, cylinder, cone, sphere
triangular prism, triangular-based pyramid, square-based pyramid, cuboid, cone
radius, diameter, chord, tangent, circumference, arc
sector, segment, arc, chord
faces, edges, vertices
area, perimeter, volume
reflection, rotation, translation, enlargement
parallel, perpendicular, equal
horizontal, vertical, diagonal
congruent, similar
complementary, supplementary, vertical
sin, cos, tan
hypotenuse, opposite, adjacent
protractor, compass, ruler
mean, median, mode, range
discrete, continuous, qualitative
bar chart, pie chart, line graph, pictogram, scatter graph
bar graph, line graph, circle graph, line plot
unlikely, likely, impossible, certain, even chance
expression, equation, term, formula, variable, identity
coefficient, constant, variable, term
linear, quadratic, geometric, Fibonacci
gradient, intercept
square numbers, cube numbers, triangle numbers, Fibonacci numbers, prime numbers
square number, cube number, triangle number, prime number
highest common factor, lowest common multiple, product, sum
greatest common factor, least common multiple, product, sum
factor, multiple
factors, multiples
prime, composite
sum, difference, product, quotient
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
"""
_OPPOSITES = """
left right, up down, clockwise anticlockwise, above below, increase decrease,
increases decreases, increasing decreasing, more less, greater smaller, larger smaller,
longer shorter, higher lower, faster slower, hotter colder, warmer colder, positive negative,
odd even, true false, yes no, correct incorrect, maximum minimum, interior exterior,
overestimate underestimate, accelerating decelerating, before after, double halve,
rational irrational, regular irregular, primary secondary, qualitative quantitative,
direct inverse, ascending descending, x-axis y-axis, tens tenths, hundreds hundredths,
thousands thousandths, prism pyramid, term-to-term position-to-term, largest smallest
"""
_IS_ALSO = {
    "square": {"rectangle", "rhombus", "parallelogram", "kite", "trapezium"},
    "rectangle": {"parallelogram", "trapezium"},
    "rhombus": {"parallelogram", "kite", "trapezium"},
    "parallelogram": {"trapezium"},
    "equilateral": {"isosceles"},
    "cube": {"cuboid"},
    "diameter": {"chord"},
    "congruent": {"similar"},
    "identity": {"equation"},
    "formula": {"equation"},
    "certain": {"likely"},
    "impossible": {"unlikely"},
}
_QUADRILATERALS = {"square", *_IS_ALSO["square"]}
_MOST_RIVALS = 5


@cache
def _lexicon() -> tuple[re.Pattern[str], dict[str, list[str]], dict[str, str]]:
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
    return re.compile(rf"(?i)(?<![a-z\\-])(?:{pattern})(?![a-z-])"), rivals, opposites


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
        text = re.sub(r"\b([Aa]) (?=[aeiou][a-z]{2})(?!un|and|one|or)", r"\1n ", text)
        return re.sub(r"\b([Aa])n (?=[b-df-hj-np-tv-z][a-z]{2})(?!hour)", r"\1 ", text)


@reader
def wording(problem: Problem) -> Iterator[Wording]:
    # Swapping a term is as blind as any other edit where several answers could be right.
    if not isinstance(problem.answer, Words) or problem.judge.open_ended:
        return
    if re.match(r"(?i)\W*(?:no\b[^,]|none|not |need|impossible to)", plain(problem.key)):
        return
    fixed = re.compile(r"(?i)right.angle|square\s+(?:root|units|[a-z]*met)|even\s+though")
    found = [m for m in _lexicon()[0].finditer(problem.key) if not fixed.match(m.string, m.start())]
    found = found or list(re.finditer(r"(?i)right-angled", problem.key))
    if 0 < len(found) <= 4:
        yield Wording(problem, tuple(found))


def _term(site: re.Match[str]) -> str:
    return " ".join(site[0].lower().split())


@mistake(
    "Confuses two mathematical terms",
    "Two terms have been mixed up. Check what each one means.",
    prior=0.5,
    example=("What is a line from a circle's centre to its edge called?", "A radius", "A chord"),
)
def confuses_terms(task: Wording) -> Iterator[Slip]:
    is_pictured = task.problem.says(r"\[picture")
    for site in task.terms:
        term = _term(site)
        rivals = _lexicon()[1].get(term, [])
        # A shape that is described, and not shown, may share its property with its relatives.
        if not is_pictured and term in _QUADRILATERALS:
            rivals = ["triangle", "pentagon", "hexagon"] if task.problem.says(r"four|\b4\b") else []
        rivals = [rival for rival in rivals if rival not in _IS_ALSO.get(term, ())]
        for place, rival in enumerate(rivals[:_MOST_RIVALS]):
            yield Slip(
                task.reworded({site: rival}),
                note=f"Chose '{rival}' in place of '{term}'",
                variant="near" if place < 2 else "next" if place == 2 else "far",
                misconception=f"Confuses '{term}' with '{rival}'",
                feedback=f"'{rival.capitalize()}' does not fit here. Check what it means.",
            )


@mistake(
    "Gets a direction or a comparison the wrong way round",
    "Part of this is the wrong way round. Read it again slowly and check each word.",
    prior=0.6,
    example=("Describe the move from (1, 1) to (4, 3).", "3 right and 2 up", "3 left and 2 up"),
)
def takes_the_opposite(task: Wording) -> Iterator[Slip]:
    opposites = _lexicon()[2]
    flips = {site: opposites[_term(site)] for site in task.terms if _term(site) in opposites}
    choices = [{site: word} for site, word in flips.items()] + [flips] * (len(flips) > 1)
    for changes in choices:
        swaps = " and ".join(f"'{new}' for '{_term(site)}'" for site, new in changes.items())
        yield Slip(
            task.reworded(changes),
            note=f"Put {swaps}",
            variant="all" if len(changes) > 1 else "one",
            misconception=f"Has it the wrong way round: {swaps}",
        )
