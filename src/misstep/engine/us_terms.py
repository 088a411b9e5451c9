"""US terms for a question that uses them. Mistakes are written in UK terms."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from misstep.core.errors import unknown
from misstep.core.records import Distractor
from misstep.engine.wording import cased_like

Terms: TypeAlias = Literal["auto", "uk", "us"]

_US = {
    "gradient": "slope",
    "gradients": "slopes",
    "standard form": "scientific notation",
    "brackets": "parentheses",
    "a bracket": "parentheses",
    "factorise": "factor",
    "factorises": "factors",
    "factorised": "factored",
    "factorising": "factoring",
    "factorisation": "factorization",
    "rationalise": "rationalize",
    "rationalises": "rationalizes",
    "trapezium": "trapezoid",
    "anticlockwise": "counterclockwise",
    "cuboid": "rectangular prism",
    "centre": "center",
    "highest common factor": "greatest common factor",
    "lowest common multiple": "least common multiple",
    "lowest common denominator": "least common denominator",
    "hcf": "gcf",
    "bidmas": "pemdas",
    "indices": "exponents",
    "the index": "the exponent",
    "an index": "an exponent",
    "negative index": "negative exponent",
    "surd": "radical",
    "surds": "radicals",
    "recurring": "repeating",
    "simultaneous equations": "system of equations",
    "enlargement": "dilation",
    "significant figure": "significant digit",
    "significant figures": "significant digits",
    "turning point": "vertex",
    "pythagoras' theorem": "the Pythagorean theorem",
    "right-angled": "right",
    "neighbour": "neighbor",
    "neighbouring": "neighboring",
    "favourable": "favorable",
    "colour": "color",
    "maths": "math",
    "cancelled": "canceled",
    "cancelling": "canceling",
    "travelled": "traveled",
    "labelled": "labeled",
}
_UK_TERM = re.compile(
    rf"(?i)\b(?:{'|'.join(sorted(_US, key=len, reverse=True))})\b|(?<=me|li)tre(?=s?\b)"
)
_SOUNDS_US = re.compile(
    r"(?i)\b(?:slopes?|scientific notation|parenthes[ie]s|trapezoid|counter-?clockwise|center|gcf"
    r"|greatest common|least common|dilat\w+|exponents?|radicals?|factor (?:completely|the)"
    r"|(?:centi|milli|kilo)?(?:me|li)ters?|dollars?|dimes?|nickels?|gallons?|math|color|favorite"
    r"|factored|rectangular prism)\b|(?<![$\w])\$\d[\d.,]*(?:\s|[.?]*$)|\\\$"
)
_SOUNDS_UK = re.compile(rf"£|\b[Ww]ork out\b|{_UK_TERM.pattern.removeprefix('(?i)')}")


def uses_us_terms(terms: Terms, question: str) -> bool:
    if terms not in ("auto", "uk", "us"):
        raise unknown("choice of terms", terms, ("auto", "uk", "us"))
    if terms == "auto":
        return _sounds_us(question)
    return terms == "us"


@lru_cache(maxsize=256)
def _sounds_us(question: str) -> bool:
    signs = len(_SOUNDS_US.findall(question))
    return signs > 0 and signs > len(_SOUNDS_UK.findall(question))


@lru_cache(maxsize=4096)
def in_us_terms(text: str) -> str:
    return _UK_TERM.sub(lambda term: cased_like(term[0], _US.get(term[0].lower(), "ter")), text)


def explained_in_us_terms(distractor: Distractor) -> Distractor:
    """Its explanation, and not the option itself, which is in the key's own style."""
    parts = ("misconception", "feedback", "working", "proof")
    changed = {
        part: us for part in parts if (us := in_us_terms(uk := getattr(distractor, part))) != uk
    }
    return distractor.model_copy(update=changed) if changed else distractor
