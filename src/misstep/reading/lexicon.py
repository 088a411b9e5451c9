"""One word for each idea, so that no reader need know a synonym or a misspelling."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

_KINDS = ("prime", *(f"{kind} number" for kind in ("prime", "square", "cube", "odd", "even")))
_PAST = r"(?:after|above|over)(?= [^a-z])"
# Each phrase on the right is read as the one on the left. Earlier rows have the words first.
_SAME = {
    "at least": "at least",
    "at most": "at most",
    "simplest form": "(?:lowest|simplest|least) (?:terms|form)",
    "hcf": r"(?:highest|greatest|largest|biggest) common (?:factor|divisor)|gc[fd]|h\.c\.f\.?",
    "lcm": r"(?:lowest|least|smallest) common multiple|l\.c\.m\.?",
    "nearest": r"(?<=to the )closest",
    "decimal places": r"decimal place|d\.p\.?|dp|places? (?:of|after the) decimal(?:s| point)?",
    "significant figures": r"significant (?:figure|digits?)|sig\.? figs?|s\.f\.?|sf",
    "calculate": "work out|compute|evaluate|figure out|determine",
    "expand": "multiply out",
    "factorise": "factorize",
    "factorised": "factorized|factored",
    "rationalise": "rationalize",
    "standard form": "scientific notation|standard index form",
    "gradient": "slope",
    "gradients": "slopes",
    "brackets": "parenthes[ie]s",
    "trapezium": "trapezoid",
    "anticlockwise": "(?:anti|counter)[- ]?clockwise",
    "cylinder": "cylindrical can",
    "tin": r"(?:(?<=\ba )|(?<=\bthe ))can(?= (?:holds?|contains?)\b)",
    "centre": "center",
    "interior angle": "(?:inside|internal|inner) angle",
    "interior angles": "(?:inside|internal|inner) angles",
    "exterior angle": "(?:outside|external|outer) angle",
    "exterior angles": "(?:outside|external|outer) angles",
    "perimeter of": "distance (?:all the way |all )?a?round(?: the (?:outside|edge) of)?",
    "how fast": "how (?:quickly|rapidly)",
    "what density": "how dense",
    "density": "mass per unit(?: of)? volume",
    "interquartile range": "iqr|inter-quartile range",
    "lines of symmetry": "mirror lines|axes of symmetry",
    "number of": r"(?:count|number of) its(?= [a-z]+s\b)",
    "mixed number": "mixed numeral|whole number and an? (?:proper )?fraction",
    "perpendicular to": "at (?:right[ -]angles|a right angle) to",
    "reflected": r"(?:flip(?:s|ped)?|mirrored)(?= (?:over|across|in|about) the (?:[xy]\b|line))",
    "translated": r"sli(?:des?|d)(?= (?:\S+ units?|left|right|up \d|down \d))",
    "1 hour 15 minutes": "(?:an|one) hour and a quarter",
    "1 hour 30 minutes": "(?:an|one) hour and a half",
    "1 hour 45 minutes": "(?:an|one) hour and three[ -]quarters",
    "coordinates": "co-ordinates",
    "percent": "per cent",
    "probability": "likelihood",
    "what is the probability": "how likely is it|what (?:is|are) the chances?",
    "greatest": "largest|biggest",
    "least": r"smallest|first(?= \w+ number (?:greater|larger|bigger|more) than)"
    rf"|(?:first|next)(?= (?:{'|'.join(_KINDS)}) {_PAST})",
    "greater than": f"(?:{'|'.join(f'(?<={kind} )' for kind in _KINDS)}){_PAST}",
    "satisfy": r"fit(?= (?:the|this) (?:inequality|equation))",
    "greater": "larger|bigger",
    "which of these": "which (?:one )?of (?:the following|these|the options(?: below)?)",
    "what is": "what's",
    "cannot": "can't|can not",
    "is not": "isn't",
    "does not": "doesn't",
    "do not": "don't",
    "will not": "won't",
}
# Groups make a search several times slower, so they are used only where a phrase has been found.
_PHRASE = re.compile(rf"(?<![a-z])(?:{'|'.join(_SAME.values())})(?![a-z])")
_ROW = re.compile(rf"(?:{'|'.join(f'({p})' for p in _SAME.values())})(?![a-z])")
_STANDARD = tuple(_SAME)

_TERMS = """
    absolute altogether approximate ascending average between brackets calculate calculation
    circumference coefficient composite convert coordinates cylinder decimal decrease denominator
    derivative descending determine diameter difference differentiate divided divisible enlargement
    equation equilateral equivalent estimate evaluate expand expression factorise fraction frequency
    function gradient hundred hundredth hypotenuse improper increase inequality integer integrate
    intercept interest isosceles logarithm median midpoint multiple multiplied multiply nearest
    negative numerator parallel parallelogram percent percentage perimeter perpendicular polygon
    positive probability product proportional quadratic quadrilateral quotient radius rearrange
    reciprocal rectangle reflect reflected remainder rotate rounded sequence significant simplest
    simplify simultaneous solution square standard substitute subtract supplementary complementary
    symmetry thousand thousandth translate trapezium triangle vertices volume
"""
_REAL_WORDS = """
    dividend
    averse coverage convent covert convey concert converse expend friction faction traction medial
    multiplier percept quotation squire simply sounded radios radium decimate parameter
"""
"""One letter away from a term, and no misspelling of it."""
_TRIANGLE = re.compile(r"[□∆δ](?=(?:abc|def|ghi|jkl|lmn|pqr|rst|xyz)\b)")
"""In plain notation, △ is a box like any other shape."""
_LONG_WORD = re.compile(r"[a-z]{6,}")


@lru_cache(maxsize=64)
def standard(text: str) -> str:
    """Lower-case text with its maths terms spelt rightly, and each idea in one wording."""
    spelt = _LONG_WORD.sub(lambda word: _respelt(word[0]), text.replace("’", "'"))
    spelt = spelt if spelt.isascii() else _TRIANGLE.sub("triangle ", spelt).replace("m∠", "∠")
    return _PHRASE.sub(_in_standard_terms, spelt)


def _in_standard_terms(phrase: re.Match[str]) -> str:
    row = _ROW.match(phrase.string, phrase.start())
    return _STANDARD[row.lastindex - 1] if row and row.lastindex else phrase[0]


@lru_cache(maxsize=8192)
def _respelt(word: str) -> str:
    """The term that differs from it by one letter added, lost, changed or moved, if any."""
    near = _near_terms()
    if word in _REAL_WORDS.split() or len(word) > 20:
        return word
    for variant in (word, *_shortened(word)):
        term = near.get(variant)
        # Other endings make other words: multiples, simplified, equations.
        if term and word[0] == term[0] and word[:-1] not in (term, term[:-1]) and term[:-1] != word:
            return word if near.get(word) == word else term
    return word


@cache
def _near_terms() -> dict[str, str]:
    terms = _TERMS.split()
    return {short: term for term in terms for short in _shortened(term)} | {t: t for t in terms}


def _shortened(word: str) -> Iterator[str]:
    return (word[:at] + word[at + 1 :] for at in range(len(word)))
