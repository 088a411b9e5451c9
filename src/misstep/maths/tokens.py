"""Split plain text into tokens, telling letters from words and from units."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from misstep.maths.latex import DOT
from misstep.maths.symbols import FUNCTION, FUNCTIONS, Symbols, symbols_in
from misstep.maths.units import UNIT, unit_of

Kind: TypeAlias = Literal["number", "letter", "function", "unit", "word", "sign"]
"""A "function" is a letter that is applied, as in f(x). Named ones such as sin are signs."""


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int
    spaced: bool
    """Whether a space comes before it."""


EULER_SIGN, IMAGINARY_SIGN = "ℯ", "ⅈ"
"""The text of the tokens e and i, where they are the constants."""
_LETTER = (
    r"[A-Za-zα-ω□∞](?:_(?:\d+|[A-Za-z]|\([^()\n]{1,12}\)))?"
    r"(?:(?<!'.)(?<=[A-Za-z])'{1,3}(?![A-Za-z]))?"
)
_TOKEN = re.compile(
    rf"(?P<number>\d+(?:\.\d[\d{DOT}]*)?|(?<![\w.)])\.\d+)"
    r"|(?P<mark>[-+×÷=/(),^])"
    rf"|(?P<named>(?:{FUNCTION})(?=[xyz]?(?![A-Za-z])|[A-Z]\b|[xy](?:sin|cos))"
    r"|sin(?=t\b)|(?<=\))cos(?=t\b))"
    rf"|(?P<factor>[A-Za-z](?=(?:{FUNCTION})[(^θ]))"
    r"|(?P<word>[A-Za-z]{2,}(?:['-][a-z]{2,}|'[st])*(?!_)"
    rf"|[A-Za-z](?:-(?!(?:{FUNCTION})[xyz]?\b)[a-z]{{3,}}|'[a-z]+|\.[a-z]\.))"
    rf"|(?P<letter>{_LETTER})|(?P<sign>[^ ])"
)
_ARGUMENT = re.compile(r"[(^θ]| (?:\d?[b-zθπ]\b|\d+°|\()|[xy]\b")
_APPLIES = re.compile(r"(?:\^\(-1\))?\(| ?∘")
_EXCLAIMED = re.compile(r"(?:[A-Za-z]{2}|=) [£$]?[\d.]+$")
_FACTORIAL = re.compile(r"(?i)(?:evaluate|calculate|compute|simplify|out|what is|value of) \d+$")
_SIGN_BEFORE = re.compile(r"[-+×÷=<>≤≥] $|[\d)/^√π]$")
_SIGN_AFTER = re.compile(r" [-+×÷=<>≤≥]|[(/^]")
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
    r"|\dm\^[^23]|≡|like terms|^[^A-Za-z£]*(?:\d[a-z](?![A-Za-z])[^A-Za-z£]*){2,}$"
    r"|^(?!(?s:.*)(?:£|pence|cost|pay|price|coin|money)).*\dp (?:multiplied by|× \d+p\b)"
    r"|\d[abcknxyz]\b|\d[ghlpst]\^|\d[a-z](?:\(|/[\d(]| [-+] \d+(?![\da-z]))"
)


@lru_cache(maxsize=1024)
def unit_letters(context: str) -> str:
    """The letters that mean a unit when they touch a number, as in 5m or 20p, given the stem."""
    if not context or _ALGEBRA.search(context):
        return ""
    alone = re.findall(r"(?<![\w'.])(?<![\d□] )(?<![a-z]/)[A-Za-z](?![\w']|\.m)", context)
    return "".join(letter for letter in "mglLtshp" if letter not in alone)


def tokenize(
    text: str, units: str = "", algebra: bool = False, symbols: Symbols | None = None
) -> list[Token]:
    """The tokens of plain text. With `algebra`, every short run of letters is a product."""
    symbols = symbols or symbols_in(text)
    tokens: list[Token] = []
    at = 0
    while match := _TOKEN.search(text, at):
        start, at = match.span()
        word, spaced, group = match[0], text[start - 1 : start] == " ", match.lastgroup
        last = tokens[-1] if tokens else None
        follows = last is not None and (last.kind in ("number", "letter") or last.text == ")")
        if group == "number":
            tokens.append(Token("number", word, start, at, spaced))
        elif group == "mark":  # The commonest signs, which need no more thought.
            tokens.append(Token("sign", word, start, at, spaced))
        elif follows and (unit := _unit_at(text, start, spaced, units, last)):
            at = start + len(unit)
            tokens.append(Token("unit", unit, start, at, spaced))
        elif group == "word" and len(word) > 4:
            tokens.append(Token("word", word, start, at, spaced))
        elif group in ("sign", "named") or word == "of":
            kind: Kind = "word" if _is_prose(text, start, at) else "sign"
            tokens.append(Token(kind, word, start, at, spaced))
        elif word[0] in "CP" and _counts(text, start, symbols):
            at = start + 1
            tokens.append(Token("sign", word[0], start, at, spaced))
        elif group != "word":
            if word in "aAI" and not algebra and _is_article(text, start, at):
                tokens.append(Token("word", word, start, at, spaced))
            else:
                tokens.append(_letter(text, start, at, spaced, symbols))
        elif symbols.functions.issuperset(word) and text[at : at + 1] == "(":  # fg(x)
            for index, letter in enumerate(word, start):
                tokens.append(Token("function", letter, index, index + 1, index == start))
        elif not _is_product(text, start, at, algebra):
            tokens.append(Token("word", word, start, at, spaced))
        elif word.isupper():  # the name of a side or an angle
            tokens.append(Token("letter", word, start, at, spaced))
        else:
            for index in range(start, at):
                tokens.append(_letter(text, index, index + 1, spaced and index == start, symbols))
    return tokens


def _letter(text: str, start: int, end: int, spaced: bool, symbols: Symbols) -> Token:
    name = text[start:end]
    if name[0] in symbols.functions and (
        _APPLIES.match(text, end) or text[:start].endswith(("∘", "∘ "))
    ):
        return Token("function", name, start, end, spaced)
    if name == "e" and symbols.euler:
        name = EULER_SIGN
    elif name == "i" and symbols.imaginary:
        name = IMAGINARY_SIGN
    return Token("letter", name, start, end, spaced)


def _is_article(text: str, start: int, end: int) -> bool:
    after = re.match(r" ([a-z]{3,}|\d)", text[end : end + 8])
    return after is not None and after[1] not in FUNCTIONS and not _in_sum(text, start, end)


def _is_prose(text: str, start: int, end: int) -> bool:
    """The log of "a log 3 m long", and the mark that ends "I scored 20!"."""
    word = text[start:end]
    if word not in ("!", "log", "cot"):
        return False
    before = text[max(start - 24, 0) : start]
    if word != "!":
        return before.lower().endswith(("a ", "the ")) and bool(re.match(r" \d", text[end:]))
    goes_on = re.match(r"[/?)(]| [-+×÷=]", text[end : end + 2])
    return not goes_on and bool(_EXCLAIMED.search(before)) and not _FACTORIAL.search(before)


def _counts(text: str, start: int, symbols: Symbols) -> bool:
    """The C of 5C2, or of C(5, 2) where that is no point."""
    if text[start - 1 : start].isdigit() and text[start + 1 : start + 2].isdigit():
        return True
    return symbols.counting and bool(re.match(r"\([\w +-]+, [\w +-]+\)", text[start + 1 :]))


def _unit_at(text: str, start: int, spaced: bool, units: str, last: Token | None) -> str:
    match = UNIT.match(text, start)
    if not match or not last or not unit_of(match[0]) or match[0][0] in "£$€¥₹":
        return ""
    unit, after = match[0], text[match.end() : match.end() + 2]
    if unit == "in" and not re.match(r"$|[.,?)\n]| [=+×]", after):
        return ""
    if unit.startswith("sec") and _ARGUMENT.match(text, start + 3):
        return ""
    if last.text == "□" and "≡" in text:
        return ""
    if spaced or unit[0] in "°¢":
        return unit
    name = re.split(r"[\^/]", unit)[0]
    is_unit = len(name) > 2 or (len(name) == 1 and name in units)
    return unit if last.kind == "number" and is_unit else ""


def _in_sum(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    return bool(_SIGN_BEFORE.search(before) or _SIGN_AFTER.match(after))


def _is_product(text: str, start: int, end: int, algebra: bool) -> bool:
    word = text[start:end]
    if len(word) > 4 or not word.isalpha() or word in ("or", "and"):
        return False
    if word in ("st", "nd", "rd", "th") and _ORDINAL.search(
        text[max(start - 3, 0) : end].replace(" ", "")
    ):
        return False
    if algebra:
        return True
    if text[start - 1 : start].isdigit():
        return word not in ("am", "pm", "dp", "sf")
    if (
        len(word) == 2
        and (text[max(start - 3, 0) : start].endswith((")", " + ")) or text[end : end + 1] == "^")
        and not UNIT.fullmatch(word)
    ):
        return True
    if _ENGLISH.fullmatch(word) or (len(word) > 3 and not word.isupper()):
        return False
    if word.istitle() and word[1] in "aeiouhfnts":
        return False
    return _in_sum(text, start, end) or (word.islower() and not re.search("[eiou]|.a", word))
