"""Find the maths and the numbers in a stem."""

import re
from dataclasses import dataclass
from functools import lru_cache

from misstep.maths.answers import (
    Answer,
    Quantity,
)
from misstep.maths.expressions import TooComplexError
from misstep.maths.latex import DOT
from misstep.maths.parser import Parser
from misstep.maths.reading import CLOCK, clock_of
from misstep.maths.symbols import symbols_in
from misstep.maths.text import plain
from misstep.maths.tokens import Token, tokenize, unit_letters
from misstep.maths.tree import Expr, Var, unbracketed
from misstep.maths.units import UNIT, unit_of
from misstep.maths.words import NUMBER_WORDS, from_words


@dataclass(frozen=True, slots=True)
class Found:
    """A piece of maths at `plain(stem)[start:end]`."""

    answer: Answer
    start: int
    end: int
    pictured: bool = False
    """It is in a picture's alt text."""


@dataclass(frozen=True, slots=True)
class Number:
    """A written number at `plain(stem)[start:end]`. An ordinal has the unit `th`."""

    expr: Expr
    unit: str
    start: int
    end: int
    pictured: bool = False


_PICTURE = re.compile(r"\[picture: [^\]]*\]?")


@lru_cache(maxsize=16)
def _scanned(stem: str) -> tuple[str, list[Token], bytearray]:
    """The plain text, its tokens, and for each character whether it is in a picture."""
    text = plain(stem)
    pictured = bytearray(len(text))
    for match in _PICTURE.finditer(text):
        pictured[match.start() : match.end()] = b"\1" * len(match[0])
    return text, tokenize(text, unit_letters(text)), pictured


@lru_cache(maxsize=4096)
def find_maths(stem: str) -> tuple[Found, ...]:
    """Every maximal expression, relation, ratio, point, interval, matrix, time or quantity.

    A letter or a box on its own is left out, and so is an equals sign with nothing after it.
    """
    text, tokens, pictured = _scanned(stem)
    parser = Parser(tokens, symbols_in(text).counting)
    found = []
    while parser.at < len(tokens):
        first = parser.at
        token = tokens[first]
        match = CLOCK.match(text, token.start) if token.kind == "number" else None
        answer: Answer | None = clock_of(match, text) if match else None
        if match and answer:
            while parser.at < len(tokens) and parser.peek().start < match.end():
                parser.at += 1
        elif token.kind != "word" and not (token.text in "+-" and parser.peek(1).spaced):
            try:
                answer = parser.attempt(parser.statement)
            except TooComplexError:
                continue
        if answer is None:
            parser.at = first + 1
        elif not (isinstance(answer, Quantity) and isinstance(unbracketed(answer.expr), Var)):
            end = tokens[parser.at - 1].end
            found.append(Found(answer, token.start, end, bool(pictured[token.start])))
    return tuple(found)


_LITERAL = re.compile(
    r"(?:(?<![\w)%□])-)?[£$€¥₹]?(?<![\d_])(?<!\d\.)"
    rf"(?:(?<!\^)(?:\d+ )?\d+/\d+(?!\.\d|\d*\^)|\d+(?:\.\d[\d{DOT}]*)?|(?<![\w.)])\.\d+)%?"
)


@lru_cache(maxsize=4096)
def _literal(text: str) -> Quantity | None:
    parser = Parser(tokenize(text))
    return parser.attempt(parser.quantity)


@lru_cache(maxsize=4096)
def numbers_in(stem: str, words: bool = False) -> tuple[Number, ...]:
    """Every written number, in order; with `words`, those spelled out as well."""
    text, tokens, pictured = _scanned(stem)
    units = {token.start - token.spaced: token for token in tokens if token.kind == "unit"}
    numbers = []
    done = 0
    for match in _LITERAL.finditer(text):
        start, end = match.span()
        if start < done or not (quantity := _literal(match[0])):
            continue
        symbol = quantity.unit
        if end in units and (unit := unit_of(units[end].text)):
            symbol, end = symbol or unit.symbol, units[end].end
        elif re.match(r"(?:st|nd|rd|th)\b", text[end : end + 3]):
            symbol = "th"
        numbers.append(Number(quantity.expr, symbol, start, end, bool(pictured[start])))
        done = end
    for match in _spelled(text) if words else ():
        start, end = match.span()
        idle = r"(?:\d|[Ww]hich|[Ee]ach" + "|[Tt]h[ia][st]" * (match[0] == "one") + ") $"
        is_idle = re.search(idle, text[max(start - 6, 0) : start])
        if (expr := from_words(match[0])) and not is_idle:
            unit = unit_of(after[0]) if (after := UNIT.match(text, end + 1)) else None
            symbol = unit.symbol if unit and unit.symbol != "in" else ""
            numbers.append(Number(expr, symbol, start, end, bool(pictured[start])))
    return tuple(sorted(numbers, key=lambda number: number.start))


def _spelled(text: str) -> list[re.Match[str]]:
    """A run of number words that is not one number is cut at each "and", and then into words."""
    runs = list(NUMBER_WORDS.finditer(text))
    for cut in map(re.compile, (r"\b(?!and )\w.*?(?= and |$)", r"[\w-]+")):
        runs = [
            part
            for run in runs
            for part in ([run] if from_words(run[0]) else cut.finditer(text, *run.span()))
        ]
    return runs
