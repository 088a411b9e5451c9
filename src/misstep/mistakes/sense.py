"""What no teacher would print beside the key: broken notation, 13:75, minus four sheep."""

import re

from misstep.maths import (
    Answer,
    Clock,
    Quantity,
    Several,
    Words,
    plain,
    read_answer,
    unit_of,
)

_BROKEN = (
    r"(?<![\d./^_])[01][a-z(](?![a-z])",
    r"[-+] -|--|\+ \+",
    r"/0(?![.\d])",
    r"[£$€]-",
)
_UNTIDY = (
    r"\^1(?![\d.])",
    r"[-+] 0(?![.\d])",
    r"/1(?![.\d])",
    r"(?<![\d.:,])0\d",
    r"(?:by|×|÷) [01]$",
)
_NEGATIVE = r"(?<![\w)] )(?<![\w)(^])-[£$€]?\d|(?:and|or|to|by|is) -\d"
_NOTHING = r"^0 [a-z]"
_NO_FRACTION = r"^[^/]*\d[^/]*$"
_NOT_WHOLE = r"\d[./]\d"
_NO_TIME = r"(?<!\d)(?:2[5-9]|[3-9]\d|\d{3,}) ?[:.]|[:.] ?(?:[6-9]\d|\d(?!\d)|\d{3})|-\d"
_NO_HOUR = r"(?:1[3-9]|2\d)[:.]\d\d ?[apAP]\.?[mM]"
_ALGEBRA = (
    r"solv|solution|root|graph|vector|sequence|equation|term|axis|axes|gradient|factori|line|"
    r"subtract|less|minus|difference|take|\^|\d[a-z]\b|\b[b-z]\b|[-=(√]|\[picture"
)
"""What makes a negative answer natural, though no negative number is in sight."""
_SIGNED = (
    r"temperature|°[cf]|below|change|debt|owe|overdr|balance|sea level|negative|velocity|integer"
)


class Sense:
    """Tests options against what one question makes possible."""

    def __init__(self, stem: str, key: str) -> None:
        self._stem, self._key = stem, plain(key)
        self._answer = answer = read_answer(key, stem)
        text = plain(stem).lower()
        is_count = bool(re.search(r"how many (?!times)", text))
        is_signed = re.search(f"{_SIGNED}|{_NEGATIVE}", f"{text} {self._key.lower()}")
        always, blind = list(_BROKEN), list(_UNTIDY)
        if isinstance(answer, Clock):
            always += [_NO_TIME, _NO_HOUR]
        if not is_signed and (is_count or _is_size(answer)):
            always.append(_NEGATIVE)
            blind += [_NOTHING] * (not is_count)
        elif (
            not is_signed
            and not re.search(_ALGEBRA, text)
            and not re.search(r"\d[a-z]\b", self._key)
        ):
            blind.append(_NEGATIVE)
        if is_count and not re.search(_NOT_WHOLE, text) and not _counts_units(text):
            blind.append(_NOT_WHOLE)
        if re.search(r"\b(?:which|what) (?:\w+ ){0,3}fractions?\b", text) or isinstance(
            answer, Words
        ):
            blind.append(_NO_FRACTION)
        if re.search(r"\b(?:which|what) digit\b", text):
            always.append(r"\d\d")
        for noun in set(re.findall(r"\b([A-Z][a-z]+) \d\b", self._key)):
            if len(labels := set(re.findall(rf"\b{noun} (\d)\b", plain(stem)))) > 1:
                always.append(rf"\b{noun} (?![{''.join(labels)}]\b)[-\d]")
        self._faults = {False: self._unlike_key(always), True: self._unlike_key(always + blind)}

    def allows(self, option: str, blind: bool) -> bool:
        """A mistake that was really run may lead somewhere odder than a `blind` edit may."""
        if self._faults[blind].search(plain(option)):
            return False
        if isinstance(self._answer, Several) and blind and not _repeats(self._answer):
            return not _repeats(read_answer(option, self._stem))
        return True

    def _unlike_key(self, patterns: list[str]) -> re.Pattern[str]:
        unseen = [f"(?:{p})" for p in patterns if not re.search(p, self._key)]
        return re.compile("|".join(unseen) or "(?!)")


def _is_size(answer: Answer) -> bool:
    if isinstance(answer, Several):
        return all(map(_is_size, answer.items))
    return isinstance(answer, Quantity) and bool(answer.unit)


def _counts_units(text: str) -> bool:
    counted = re.search(r"how many (?:more |fewer )?(?:square |cubic )?(\w+)", text)
    return bool(counted and unit_of(counted[1]))


def _repeats(answer: Answer) -> bool:
    return isinstance(answer, Several) and len(set(answer.items)) < len(answer.items)
