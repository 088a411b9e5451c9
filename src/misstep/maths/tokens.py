"""Split plain text into tokens, telling letters from words and from units."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from misstep.maths.latex import DOT
from misstep.maths.units import UNIT, unit_of

Kind: TypeAlias = Literal["number", "letter", "unit", "word", "sign"]


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int
    spaced: bool
    """Whether a space comes before it."""


FUNCTIONS = ("sin", "cos", "tan")
_LETTER = r"[A-Za-zα-ω□](?:_(?:\d+|[A-Za-z]|\([^()\n]{1,12}\)))?"
_TOKEN = re.compile(
    rf"(?P<number>\d+(?:\.\d[\d{DOT}]*)?|(?<![\w.)])\.\d+)"
    r"|(?P<word>sin(?![a-z]{2})|cos(?![a-z]{2}|t)|tan(?![a-z]{2}|k)"
    r"|[A-Za-z]{2,}(?:['-][a-z]{2,}|'[st])*(?!_)|[A-Za-z](?:-[a-z]{3,}|'[a-z]+|\.[a-z]\.))"
    rf"|(?P<letter>{_LETTER})|(?P<sign>[^ ])"
)
_ORDINAL = re.compile(r"(?:1st|2nd|3rd|[04-9]th|1\dth)$")
_ENGLISH = re.compile(
    "a[mnst]|b[ey]|do|go|he|i[fnst]|m[ey]|no|o[fhknr]|so|to|u[ps]|we|and|the|for|are|but|not|you|"
    "all|any|can|had|has|her|his|was|one|two|six|ten|our|out|day|get|how|new|now|old|see|way|who|"
    "did|its|let|put|say|she|too|use|add|sum|per|why|try|odd|off|nor|yes|red|box|dp|sf|nth|age|"
    "top|end|row|low|buy|pay|own|few|got|bus|cm|mm|km|kg|ml|mg|mph|dry|fly|sky|boy|guy|hot|hit"
)
_ALGEBRA = re.compile(
    r"(?i:simplif|expand|factori[sz]|expression|solve|equation|formula|substitut|in terms of"
    r"|as simply as|single fraction|algebra)"
    r"|\d[abcknxyz]\b|\d[ghlpst]\^|\d[a-z](?:\(|/[\d(]| [-+] \d+(?![\da-z]))"
)


@lru_cache(maxsize=1024)
def unit_letters(context: str) -> str:
    """The letters that mean a unit when they touch a number, as in 5m or 20p, given the stem."""
    if not context or _ALGEBRA.search(context):
        return ""
    alone = re.findall(r"(?<![\w'.])(?<![\d□] )(?<![a-z]/)[A-Za-z](?![\w']|\.m)", context)
    return "".join(letter for letter in "mglLtshp" if letter not in alone)


def tokenize(text: str, units: str = "", algebra: bool = False) -> list[Token]:
    """The tokens of plain text. With `algebra`, every short run of letters is a product."""
    tokens: list[Token] = []
    at = 0
    while match := _TOKEN.search(text, at):
        start, at = match.span()
        word, spaced = match[0], text[start - 1 : start] == " "
        last = tokens[-1] if tokens else None
        follows = last is not None and (last.kind in ("number", "letter") or last.text == ")")
        if follows and (unit := _unit_at(text, start, spaced, units, last)):
            at = start + len(unit)
            tokens.append(Token("unit", unit, start, at, spaced))
        elif match["number"]:
            tokens.append(Token("number", word, start, at, spaced))
        elif match["sign"] or word == "of" or word in FUNCTIONS:
            tokens.append(Token("sign", word, start, at, spaced))
        elif match["letter"]:
            is_article = word in "aAI" and re.match(r" (?:[a-z]{3}|\d)", text[at : at + 4])
            is_word = is_article and not algebra and not _in_sum(text, start, at)
            tokens.append(Token("word" if is_word else "letter", word, start, at, spaced))
        elif not _is_product(text, start, at, algebra):
            tokens.append(Token("word", word, start, at, spaced))
        elif word.isupper():  # the name of a side or an angle
            tokens.append(Token("letter", word, start, at, spaced))
        else:
            for index, letter in enumerate(word, start):
                tokens.append(Token("letter", letter, index, index + 1, spaced and index == start))
    return tokens


def _unit_at(text: str, start: int, spaced: bool, units: str, last: Token | None) -> str:
    match = UNIT.match(text, start)
    if not match or not last or not unit_of(match[0]) or match[0][0] in "£$€¥₹":
        return ""
    unit, after = match[0], text[match.end() : match.end() + 2]
    if unit == "in" and not re.match(r"$|[.,?)\n]| [=+×]", after):
        return ""
    if spaced or unit[0] in "°¢":
        return unit
    name = re.split(r"[\^/]", unit)[0]
    is_unit = len(name) > 2 or (len(name) == 1 and name in units)
    return unit if last.kind == "number" and is_unit else ""


def _in_sum(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    return bool(
        re.search(r"[-+×÷=<>≤≥] $|[\d)/^√π]$", before) or re.match(r" [-+×÷=<>≤≥]|[(/^]", after)
    )


def _is_product(text: str, start: int, end: int, algebra: bool) -> bool:
    word = text[start:end]
    if len(word) > 4 or not word.isalpha() or word in ("or", "and"):
        return False
    if _ORDINAL.search(text[max(start - 3, 0) : end].replace(" ", "")) and len(word) == 2:
        return False
    if algebra:
        return True
    if text[start - 1 : start].isdigit():
        return word not in ("am", "pm", "dp", "sf")
    if (
        len(word) == 2
        and not UNIT.fullmatch(word)
        and (text[max(start - 3, 0) : start].endswith((")", " + ")) or text[end : end + 1] == "^")
    ):
        return True
    if _ENGLISH.fullmatch(word) or (len(word) > 3 and not word.isupper()):
        return False
    if word.istitle() and word[1] in "aeiouhfnts":
        return False
    return _in_sum(text, start, end) or (word.islower() and not re.search("[eiou]|.a", word))
