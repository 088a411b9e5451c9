"""A stem's measurements, each with what the words round it say that it measures."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from misstep.maths import UNIT, Expr, MathsError, from_words, num, parse, unit_of, variables
from misstep.reading.stem import Stem, compiled, dimension_of
from misstep.tasks import exact

MAX_MEASUREMENTS = 10

NUMBER = r"(?:\d{1,9} (?=\d+/\d))?\d{1,9}/\d{1,9}|\d{0,12}\.?\d{1,12}"
SPELLED = (
    r"(?:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:-[a-z]+)?|one|two|three|four|"
    r"five|six|seven|eight|nine|ten|eleven|twelve|fifteen)"
)
# "in" is inches only where no noun could follow it.
UNITS = (
    rf"(?!in (?!by |and |long|wide|high|tall|deep|[×x=+]|- |is |into |to ))"
    rf"(?:fluid-ounces?|(?:square |cubic )?units?(?:\^[23])?|{UNIT.pattern})"
)
IN_WORDS = rf"{SPELLED}[ -]{UNITS}"
"""A measurement whose number is spelled out."""
_ALGEBRA = r"(?:\d*[a-z](?:\^\d)?|\d+(?= [-+] \d*[a-z]\b))(?: [-+] (?:\d*[a-z](?:\^\d)?|\d+))*\b"
_START = r"(?<![\w.^/:'])"
_VALUE = re.compile(
    rf"{_START}(?P<value>(?:{NUMBER})?(?:√\d+|π(?:/\d+)?)|{NUMBER}|{SPELLED}(?=[ -]{UNITS}))"
    rf"(?:[ -]?(?P<unit>{UNITS})|(?![\w^:%]|\.\d))"
)
_IN_LETTERS = re.compile(
    rf"{_START}(?!\d+m\b|a (?!and )[a-z(]{{2}}|a \d|s\b)\(?(?P<value>{_ALGEBRA}|{NUMBER})\)?"
    rf"(?:[ -]?(?P<unit>{UNITS})|(?![\w^:%]|\.\d))"
)
_NO_MEASURE = re.compile(
    r"[ -]?(?:decimal|signif|sided|sides|d\b|equal|identical|faces|parts|rectangles|lines|angles|"
    r"unequal|intersecting|pairs|shapes|triangles|times)"
)
_PI = re.compile(
    r"(?:π|\bpi\b)(?: is| as| to be)? ?[=≈]? ?(3\.14\d*|22/7|3\b)|(3\.14\d*|"
    r"22/7) (?:for|as) (?:π|pi)"
)
_ASIDE = re.compile(
    rf"{_PI.pattern}|nearest [\d.]+|(?:step|grade|year|question|figure) \d+|terms of (?:π|pi)|"
    r"(?:use|for|as|take|leave|keep) π|each square is 1 ?cm(?: by 1 ?cm)?|\d+ by \d+ [a-z ]*grid|"
    r"\([a-z ]{9,}\)"
)

# The first role to be named in a clause wins, so the more telling ones come first.
_ROLES = {
    "slant": r"slant|slop(?:ing|ed)|gradient",
    "hypotenuse": r"hypotenuse|longest (?:side|edge)|ladder",
    "cross": r"cross[- ]?section(?:al)?|base area|area of (?:the|its) base|base has an area",
    "curved": r"curved surface|lateral (?:surface )?area",
    "surface": r"surface area",
    "arc": r"\b(?:minor |major )?arc\b",
    "circumference": r"circumference",
    "radius": r"radius|radii|\br =",
    "diameter": r"diameter|\bd =|line (?:\w+ )?(?:through|across) the centre",
    "perimeter": r"perimeter|distance (?:all the way )?a?round",
    "area": r"\barea",
    "volume": r"volume|capacity",
    "opposite": r"opposite",
    "adjacent": r"adjacent|next to",
    "diagonal": r"diagonal",
    "parallel": r"parallel (?:sides?|edges)|\bbases\b",
    "height": r"height|altitude|perpendicular|\bh =",
    "depth": r"\bdepth|thickness",
    "leg": r"\blegs?\b|shorter sides?",
    "base": r"\bbase\b|\bb =",
    "width": r"width|breadth|\bw =",
    "side": r"\bsides?\b|\bedges?\b",
    "length": r"length|\bl =",
}
_ROLE = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
_ADJECTIVES = {"long": "length", "wide": "width", "high": "height", "tall": "height"}
_ADJECTIVES |= {"deep": "depth", "thick": "depth", "across": "diameter"}
_AFTER = re.compile(
    rf"\.? ({'|'.join(_ADJECTIVES)})\b|\.? in (length|width|height|diameter|depth)|"
    r" (radius|diameter|ladder)\b(?! (?:of|is|=|\d))"
)
_LINK = re.compile(r"\.?\)?,? ?(?:and|by|[×x]|,)? ?\(?")
_CLAUSE = re.compile(r"[.?!;\[\]] |\. |, (?:and )?| and (?:the|an?|its|has) |\bwith (?:an?|the) ")
_OF_A_THING = re.compile(r"(?:perimeter|circumference) of (?:an?|the|this) (?=$|.* of )")
"""The 9 cm in "the perimeter of a 9 cm square" or "of a circle of radius 9 cm" is no perimeter."""
_REQUEST = re.compile(
    r"\b(?:what|which|find|calculate|how|write|give|express|state|choose)\b[^.?]*|"
    r"(?<![^.?,])[^.?,]*(?:is|be|equals?) ?(?:…|\.\.|□|$)"
)
_HOW = re.compile(
    rf"how ({'|'.join(_ADJECTIVES)})|how (?:many|much) (square|cubic|lit|"
    r"(?:\w+ of )?(?:fenc|edging|trim))"
)
_HOW_MUCH = {"square": "area", "cubic": "volume", "lit": "volume"}
_LETTER = re.compile(
    r"(?:value|length|size|find|calculate)(?: of)?(?: the)?(?: side)?(?: marked|"
    r" labell?ed)? ([a-zθ])(?:[?.,]|$| in)"
)
_WANTED = re.compile(
    rf"(?:\b(?:in|into|to|many|number of|nearest(?: \w+ of an?| whole)?) |□ ?)(?P<unit>{UNITS})"
)


@dataclass(frozen=True, slots=True)
class Measurement:
    """A value at `stem.wording[start:end]`, and its role there, such as `radius`."""

    expr: Expr
    unit: str
    role: str
    start: int
    end: int

    @property
    def size(self) -> Fraction:
        """In metres, grams and so on. One that is not rational counts as nothing."""
        known = unit_of(self.unit)
        return (exact(self.expr) or Fraction(0)) * (known.size if known else 1)

    @property
    def dimension(self) -> str:
        return dimension_of(self.unit)


@lru_cache(maxsize=64)
def measurements(stem: Stem, letters: bool = False) -> tuple[Measurement, ...]:
    """With `letters`, expressions such as 2x + 1 count too. Empty if there are very many."""
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), stem.wording)
    found: list[Measurement] = []
    for match in (_IN_LETTERS if letters else _VALUE).finditer(text):
        if len(found) > MAX_MEASUREMENTS:
            return ()
        if not match["unit"] and _NO_MEASURE.match(text, match.end()):
            continue
        with suppress(MathsError):
            expr = value_in(match["value"])
            unit = unit_named(match["unit"] or "")
            role = _role(text, match, unit, found[-1] if found else None)
            found.append(Measurement(expr, unit, role, *match.span()))
    if "respectively" in text and len(found) > 1:
        named = sorted((m.start(), r) for r, p in _ROLE.items() for m in p.finditer(text))
        roles = [role for at, role in named if at < found[0].start][-len(found) :]
        roles = roles if len(roles) == len(found) else [""] * len(found)
        return tuple(replace(m, role=role) for m, role in zip(found, roles, strict=True))
    return tuple(found)


def value_in(text: str) -> Expr:
    """A number in figures or in words, or an expression. Raises MathsError."""
    if len(text) > 2 and text.replace("-", "").isalpha():
        return from_words(text) or num(text)
    return parse(text)


def unit_named(spelling: str) -> str:
    """Its symbol, or nothing for plain units."""
    known = unit_of(spelling.replace("-", " "))
    return known.symbol if known else ""


def _role(text: str, match: re.Match[str], unit: str, last: Measurement | None) -> str:
    if unit in ("°", "rad"):
        return "angle"
    gap = text[last.end if last else 0 : match.start()]
    role = role_in(_OF_A_THING.split(_CLAUSE.split(gap)[-1])[-1])
    after = _AFTER.match(text, match.end())
    if after and role in ("", "length", "side", "area", "perimeter", "volume", "surface"):
        word = after[after.lastindex or 0]
        is_side = role == "side" and word == "long"
        role = role if is_side else _ADJECTIVES.get(word) or role_in(word)
    elif last and last.role != "angle" and _LINK.fullmatch(gap):
        role = last.role
    power = dimension_of(unit)
    if power == "length^2" and role not in ("cross", "curved", "surface"):
        return "cross" if role == "base" else "area"
    if power == "length" and role in ("area", "volume", "surface", "cross", "curved"):
        return ""
    return "volume" if power == "length^3" else role


def role_in(clause: str) -> str:
    """What a clause's value measures. In "the area of a circle with radius", that is the radius."""
    for part in reversed(re.split(r" (?:with|whose|has|if|when|given|that|where) ", clause)):
        if role := next((role for role, pattern in _ROLE.items() if pattern.search(part)), ""):
            return role
    return ""


def requests(stem: Stem) -> Iterator[str]:
    """The clauses that ask for something, the last first."""
    return reversed([match[0] for match in _REQUEST.finditer(stem.question)])


@lru_cache(maxsize=64)
def asked_role(stem: Stem) -> str:
    """What is to be found, such as `area`. It is empty where the stem gives only a letter."""
    for request in requests(stem):
        if how := _HOW.search(request):
            return _ADJECTIVES[how[1]] if how[1] else _HOW_MUCH.get(how[2], "perimeter")
        head = re.split(r" (?:with|whose|has|if|when|given|that|where|using) |\d", request)[0]
        if letter := _LETTER.search(head):
            return role_of_letter(stem, letter[1])
        first = re.split(r" of (?:an?|this|its|each)\b", head)[0]
        if role := role_in(first) or role_in(head):
            is_side = role == "length" and re.search("side|edge", head)
            return role_in(head) if is_side else role
    return ""


def asked_letter(stem: Stem) -> str:
    return match[1] if (match := _LETTER.search(stem.question)) else ""


def role_of_letter(stem: Stem, letter: str) -> str:
    """That of the side which a picture labels with the letter."""
    labelled = (
        rf"([^.,\[]{{0,80}})(?:labell?ed|marked|is|and)(?: with|"
        rf" as)?(?: an?)? '?{letter}\b(?! [a-z]{{4}})"
    )
    for match in compiled(labelled).finditer(stem.wording):
        clauses = re.split(r" and (?:the|an?|its) ", match[1])
        if role := role_in(clauses[-1]):
            return role
    return ""


@lru_cache(maxsize=64)
def asked_units(stem: Stem) -> tuple[str, ...]:
    """The units that follow "in", "how many" or a box."""
    found = (unit_named(match["unit"]) for match in _WANTED.finditer(stem.question))
    return tuple(dict.fromkeys(filter(None, found)))


def given_pi(stem: Stem) -> Expr | None:
    """What the stem says to use for π."""
    match = _PI.search(stem.wording)
    return num(match[1] or match[2]) if match else None


def has_letters(found: tuple[Measurement, ...]) -> bool:
    return any(variables(one.expr) for one in found)
