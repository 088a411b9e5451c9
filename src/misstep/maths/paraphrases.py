"""What an answer in words may amount to: "3 out of 8", "x is less than 4", "She has 12 left"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from misstep.maths.answers import Answer, Clock, Quantity, Words
from misstep.maths.finding import find_maths, numbers_in
from misstep.maths.reading import read_answer
from misstep.maths.text import plain
from misstep.maths.tree import num
from misstep.maths.words import NUMBER_WORDS, from_words
from misstep.maths.writing import show

MAX_PARAPHRASED = 200
"""The most characters in an answer whose words are looked into."""

REMAINDER = re.compile(
    r"(\d{1,30}),? ?(?:r|rem\.?|(?:with a )?remainder(?: of)?) ?(\d{1,30})\.?", re.IGNORECASE
)
_ASIDE = re.compile(
    r"^(?:[A-D][).:] |.*\b[Aa]nswer(?: is|:) |[=≈] )"
    r"| \((?:[a-z]{2,}|[^()]* [a-z]{3,})[^()]*\)$|,? (?:because|since|as) .*"
)
_SYMBOLS = [
    (re.compile(pattern, re.IGNORECASE), symbol)
    for pattern, symbol in (
        (r"(?<=\d) (?:out of|in) (?=\d)", "/"),
        (r"(?<=\d) to (?=\d)", ":"),
        (r"(?<=\d) dozen\b", " × 12"),
        (r"(?<=\d) thousand\b", " × 10^3"),
        (r"(?<=\d) million\b", " × 10^6"),
        (r"(?<=\d) billion\b", " × 10^9"),
        (r"^(?:minus|negative) ", "-"),
        (r"^impossible$", "0"),
        (r"^certain$", "1"),
        (r"^(\d+) pounds? (?=(?:and )?\d+ ?p)", r"£\1 "),
        (r" (?:is )?(?:(?:less|smaller) than or equal to|at most) ", " ≤ "),
        (r" (?:is )?(?:(?:greater|more) than or equal to|at least) ", " ≥ "),
        (r" (?:is )?(?:less|smaller) than ", " < "),
        (r" (?:is )?(?:greater|more|bigger) than ", " > "),
        (r" (?:equals|is equal to|is) ", " = "),
        (r" plus ", " + "),
        (r" minus ", " - "),
        (r" (?:times|multiplied by) ", " × "),
        (r" divided by ", " ÷ "),
        (r"(?<=\w) squared\b", "^2"),
        (r"(?<=\w) cubed\b", "^3"),
        (r"(?:the )?square root of ", "√"),
        (r"^(?:12 )?(?:noon|midday)$", "12:00 pm"),
        (r"^(?:12 )?midnight$", "12:00 am"),
    )
]
_SPOKEN_TIME = re.compile(r"(?:a )?(quarter|1/4|1/2|\d\d?)(?: minutes)? (past|to|after) (\d\d?)")
_QUALIFIED = re.compile(
    r"\b(?:no|not|than|over|under|above|below|least|most|between|or|cannot|neither|minus|"
    r"negative|root|remainder|half|twice|double|before|after)\b|n't|[-+×÷<>≤≥]"
)


@lru_cache(maxsize=4096)
def paraphrases(text: str, stem: str, in_passing: bool = True) -> tuple[Answer, ...]:
    """The maths that plain `text`, which is no maths as it stands, could be taken to mean.

    With `in_passing`, a sentence also stands for the one piece of maths that it mentions.
    """
    if len(text) > MAX_PARAPHRASED:
        return ()
    return tuple(a for a in _readings(text, stem, in_passing) if not isinstance(a, Words))


def _readings(text: str, stem: str, in_passing: bool) -> Iterator[Answer]:
    if match := REMAINDER.fullmatch(text):
        whole, left = num(match[1]), num(match[2])
        yield from (Quantity(whole + left / divisor.expr) for divisor in numbers_in(stem)[:20])
        return
    bare = NUMBER_WORDS.sub(_in_figures, _ASIDE.sub("", text).removesuffix("."))
    if match := _SPOKEN_TIME.fullmatch(bare.lower()):
        minutes = {"quarter": 15, "1/4": 15, "1/2": 30}.get(match[1]) or int(match[1])
        total = int(match[3]) * 60 + (-minutes if match[2] == "to" else minutes)
        yield Clock(total // 60 or 12, total % 60)
    symbols = bare
    for pattern, symbol in _SYMBOLS:
        symbols = pattern.sub(symbol, symbols)
    yield read_answer(symbols, stem)
    if in_passing and len(found := find_maths(bare)) == 1:
        flat = plain(bare).lower()
        if not _QUALIFIED.search(f"{flat[: found[0].start]} {flat[found[0].end :]}"):
            yield found[0].answer


def _in_figures(match: re.Match[str]) -> str:
    number = from_words(match[0])
    is_scale = match.string[: match.start()].rstrip()[-1:].isdigit()  # as in "3 million"
    return show(number) if number and not is_scale else match[0]
