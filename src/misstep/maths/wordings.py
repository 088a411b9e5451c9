"""Whether two answers in words say the same thing."""

import re
from functools import lru_cache

from misstep.maths.answers import Quantity
from misstep.maths.paraphrases import MAX_PARAPHRASED, REMAINDER
from misstep.maths.reading import read_answer
from misstep.maths.tree import is_literal
from misstep.maths.values import samples

_FILLER = re.compile(
    r"\b(?:an?(?= )|the|is|are|it|its|they|only|just|answers?|correct|(?<=is )right$|(?<=s )true|"
    r"(?<=never )true|angles?|numbers?|of (?:these|them|the above)|exactly|about|approximately)\b"
    r"|[,!:\"]|(?<!\b[a-z])(?<!\))'|\.(?!\d)|(?<=[a-z])-(?=[a-z]{3})|(?<=\b[xy]) ?- ?(?=ax[ie]s)"
)
_TURN = re.compile(r"(?i)(\d{1,3})(?:°| degrees) (anti|counter)?-?clockwise")
_BOTH = re.compile(r"(both|neither)(?: \w+ (?:and|nor) \w+)?(?: right)?")


def same_words(a: str, b: str, about_people: bool, ordered: bool) -> bool:
    if about_people and re.fullmatch(r"[A-Z]\w+ and [A-Z]\w+", a):
        a = "both"
    if _TURN.search(a) and _TURN.search(b):
        a, b = _TURN.sub(_clockwise, a), _TURN.sub(_clockwise, b)
    if _gist(a) == _gist(b) or (_gist(a) in (("yes",), ("no",)) and _gist(b)[:1] == _gist(a)):
        return True
    return not ordered and bool(_brief_items(a)) and _brief_items(a) == _brief_items(b)


def _clockwise(turn: re.Match[str]) -> str:
    return f"{(-int(turn[1]) if turn[2] else int(turn[1])) % 360}° clockwise"


def names_alike(a: str, b: str) -> bool:
    """Whether the noun `a` says no more than `b`: "apples" and "red apples"."""
    return set(_gist(a)) <= set(_gist(b))


def powers_agree(a: str, b: str) -> bool:
    """False for "units" against "square units", though the one's words are among the other's."""
    powers = {tuple(re.findall("square|cubic", _spelled_out(noun))) for noun in (a, b) if noun}
    return len(powers) < 2


def _spelled_out(noun: str) -> str:
    noun = re.sub(r"(.+?)(?:\^2| squared)$", r"square \1", noun)
    return re.sub(r"(.+?)(?:\^3| cubed)$", r"cubic \1", noun)


@lru_cache(maxsize=4096)
def _gist(text: str) -> tuple[object, ...]:
    """The words that carry the meaning, with numbers as values."""
    if re.fullmatch("[A-Z]{1,3}", text) and not re.fullmatch("[IVXLCDM]+|[NESW]+", text):
        return (min(text, text[::-1]),)  # angle ABC is angle CBA
    if match := REMAINDER.fullmatch(text):
        return match.groups()
    lower = _spelled_out(text.lower()) if len(text) < 100 else text.lower()
    words = re.findall(r"\d[\d./]*\d|\w+|\S", _FILLER.sub(" ", lower)) or lower.split()
    if family := _BOTH.fullmatch(" ".join(words)):
        return (family[1],)
    return tuple(map(_meaning, words))


def _brief_items(text: str) -> set[frozenset[object]]:
    """Equal for "2 right, 3 up" and "up 3 and right 2"; empty if the order may matter."""
    items = [
        _gist(item)
        for item in re.split(r", | and |(?<=[\dmsnt]) by (?=\d)|\n", text[:MAX_PARAPHRASED])
    ]
    is_brief = len(items) > 1 and all(len(item) <= 3 for item in items)
    return set(map(frozenset, items)) if is_brief and not re.search("then|[-+×÷]", text) else set()


def _meaning(word: str) -> object:
    answer = read_answer(word)
    if isinstance(answer, Quantity) and is_literal(answer.expr) and not answer.unit:
        return samples(answer.expr)[0]
    return re.sub(r"(?<=\w\w)s$", "", word)
