"""What no teacher would print beside the key: broken notation, 13:75, minus four sheep."""

import re
from collections.abc import Iterator

from misstep.maths import Answer, Clock, Quantity, Several, Words, plain, read_answer, unit_of
from misstep.reading.stem import compiled
from misstep.tasks import exact

# Each pattern below finds a fault in an option's plain text, unless the key has it too.
_BROKEN = (r"[-+] -|--|\+ \+", r"/0(?![.\d])", r"[£$€]-", r"(?<![\w)] )(?<![\w)])-0(?![.\d])")
_IDLE_COEFFICIENT = r"(?<![\d./^_])[01][a-z(](?![a-z])"
_ODD_POWER = r"√1(?![\d.])|(?<![\d./])1[π√]|\^\(?-?\d+\.\d"
_UNTIDY = (r"\(∞,|, -∞", r"\^1(?![\d.])", r"[-+] 0(?![.\d])", r"/1(?![.\d])", r"(?:by|×|÷) [01]$")
_PADDED = r"(?<![\d.:,])0\d"
_NEGATIVE = r"(?<![\w)] )(?<![\w)(^])-[£$€]?\d|(?:and|or|to|by|is) -\d"
_NOTHING = r"^0 [a-z]"
_NO_REASON = r"^(?!.*because).*\d"
_NO_POWER_OF_TEN = r"^(?![\d.]+ × 10\^).*\^"
_NO_FRACTION = r"^[^/\d]*\d[^/]*$"
_NO_PERCENTAGE = r"^[^%\d]*\d[^%]*$"
_NO_WORDS = r"^(?![\s\S]*[A-Za-z]{2})"
_MIXED_UP = r"\.\d+/\d|\d/\d+\.\d"
_NOT_WHOLE = r"\d[./]\d"
_NO_TIME = r"(?<!\d)(?:2[5-9]|[3-9]\d|\d{3,}) ?[:.]|[:.] ?(?:[6-9]\d|\d(?!\d)|\d{3})|-\d"
_NO_HOUR = r"(?:1[3-9]|2\d)[:.]\d\d ?[apAP]\.?[mM]"

_SIGNED = re.compile(
    r"temperature|°[cf]|below|change|debt|owe|overdr|balance|profit|loss|sea level|negative|"
    rf"velocity|integer|{_NEGATIVE}"
)
"""What lets even a measurement or a count be negative."""
_ALGEBRA = re.compile(
    r"solv|solution|root|graph|vector|sequence|equation|term|axis|axes|gradient|factori|line|"
    r"subtract|less|minus|difference|take|\^|\d[a-z]\b|\b[b-z]\b|[-=(√]|\[picture"
)
"""What makes a negative answer natural, though no negative number is in sight."""
_CHANCE = re.compile(r"(?:what is|find|calculate|work out) (?:the probability|p\()")
_PLURAL = re.compile(r"(?<![\d./])\d+ (?!times|plus|minus|equals)([a-z]{2,}[a-rt-z])(s?)\b")


class Sense:
    """Tests options against what one question makes possible."""

    def __init__(self, stem: str, key: str) -> None:
        self._stem, self._key = stem, plain(key)
        self._text = plain(stem).lower()
        self._answer = read_answer(key, stem)
        self._is_count = bool(re.search(r"how many (?!times)", self._text))
        self._is_signed = bool(_SIGNED.search(f"{self._text} {self._key.lower()}"))
        self._is_chance = bool(_CHANCE.search(self._text)) and _may_be_a_chance(self._answer)
        impossible = list(self._impossible())
        self._faults = {
            False: self._unlike_key(impossible),
            True: self._unlike_key([*impossible, *self._out_of_place()]),
        }

    def allows(self, option: str, blind: bool) -> bool:
        """A mistake that was really run may lead somewhere odder than a `blind` edit may."""
        if self._faults[blind].search(plain(option)):
            return False
        if blind and self._is_chance and not _may_be_a_chance(read_answer(option, self._stem)):
            return False
        if blind and isinstance(self._answer, Several) and not _repeats(self._answer):
            return not _repeats(read_answer(option, self._stem))
        return True

    def _impossible(self) -> Iterator[str]:
        yield from _BROKEN
        if not _is_size(self._answer):
            yield _IDLE_COEFFICIENT
        if isinstance(self._answer, Clock):
            yield from (_NO_TIME, _NO_HOUR)
        if not self._is_signed and (self._is_count or _is_size(self._answer)):
            yield _NEGATIVE
        if re.search(r"\d.*\bbecause\b", self._key):
            yield _NO_REASON
        if re.search(r"\bwhich (?:\w+ ){0,3}(?:statement|sentence)", self._text) and _is_prose(
            self._answer
        ):
            yield _NO_WORDS
        if re.search(r"\b(?:which|what) digit\b", self._text):
            yield r"\d\d"
        if re.search(r"\bwhich (?:of \w+ )?percent", self._text):
            yield _NO_PERCENTAGE
        for noun, ending in _PLURAL.findall(self._key):
            if ending or ((unit := unit_of(noun)) and unit.plural == f"{noun}s"):
                yield rf"(?<![\d./])(?:1 {noun}s|(?:[02-9]|\d\d+) {noun})\b"
        for noun in set(re.findall(r"\b([A-Z][a-z]+) \d\b", self._key)):
            # The 2 of "Pair 2" is a label, and the stem has only so many.
            if len(labels := set(compiled(rf"\b{noun.lower()} (\d)\b").findall(self._text))) > 1:
                yield rf"\b{noun} (?![{''.join(labels)}]\b)[-\d]"

    def _out_of_place(self) -> Iterator[str]:
        yield from (*_UNTIDY, _ODD_POWER, _MIXED_UP)
        if re.fullmatch(r"[\d.]+ × 10\^\S+", self._key):
            yield _NO_POWER_OF_TEN
        if "bearing" not in self._text:
            yield _PADDED
        if not self._is_signed:
            if _is_size(self._answer) and not self._is_count:
                yield _NOTHING
            if not _ALGEBRA.search(self._text) and not re.search(r"\d[a-z]\b", self._key):
                yield _NEGATIVE
        if self._is_count and not compiled(_NOT_WHOLE).search(self._text):
            counted = re.search(r"how many (?:more |fewer |square |cubic )*(\w+)", self._text)
            if not (counted and unit_of(counted[1])):
                yield _NOT_WHOLE
        is_worded = isinstance(self._answer, Words) and "/" in self._key
        if is_worded or re.search(r"\b(?:which|what) (?:\w+ ){0,3}fractions?\b", self._text):
            yield _NO_FRACTION

    def _unlike_key(self, patterns: list[str]) -> re.Pattern[str]:
        unseen = [f"(?:{p})" for p in patterns if not compiled(p).search(self._key)]
        return compiled("|".join(unseen) or "(?!)")


def _is_prose(answer: Answer) -> bool:
    return isinstance(answer, Words) and len(re.findall("[A-Za-z]{2,}", answer.text)) > 3


def _is_size(answer: Answer) -> bool:
    if isinstance(answer, Several):
        return all(map(_is_size, answer.items))
    return isinstance(answer, Quantity) and bool(answer.unit)


def _may_be_a_chance(answer: Answer) -> bool:
    value = exact(answer.expr) if isinstance(answer, Quantity) else None
    return value is None or 0 <= value <= 1


def _repeats(answer: Answer) -> bool:
    return isinstance(answer, Several) and len(set(answer.items)) < len(answer.items)
