"""Decimal commas, which the rest of Misstep would read as lists: 2,5 is two and a half."""

import re
from collections.abc import Callable, Collection

from misstep.core.errors import InputError
from misstep.formats.lines import Line

_UNIT = r"(?:[cmk]?m|[mk]?g|[mc]?l)\b(?![-+=^])"
# Not a list, such as 1,2,3 or x=1,2y=3. A pair in brackets is matched first, to be set apart.
_COMMA = re.compile(
    r"(?P<pair>[(\[{] ?[-−~±]?\d+,\d+ ?[)\]}])"
    r"|(?<![\d.])(?<!\d,)(?P<whole>\d{1,3}(?:\.\d{3})+|\d+)(?:,|\{,\})(?P<part>\d+)"
    r"(?![.,]?\d)(?![A-Za-z][^=,]{0,20}=[^,]{0,20},)"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,|\{,\})\d{3}")
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![.,]?\d)")
_TIGHT_LIST = re.compile(r"[A-Za-z)],[-−\d]|\d,[-−A-Za-z(]")
_POINT = re.compile(r"\d\.\d")
_BEFORE = re.compile(r"(?:[\d)] ?[+×÷*·] ?|\d [-−x:/] |[€£] ?)$")
_AFTER = re.compile(rf" ?(?:[+×÷*·] ?[\d(]|[%€]|{_UNIT})| [-−x:/] \d")
_ALONE = re.compile(r"(?:[a-z] ?= ?)?[-−]?[\d.]+,\d+(?: [a-z]+)?")
_ASKS_FOR_SEVERAL = re.compile(
    r"\b(?:list|factors|multiples|coordinates?|points?|pairs?|roots|solutions|values|numbers|primes"
    r"|digits|integers|terms|two|order|vector|simultaneous\w*|zeros|intercepts|all|both|answers"
    r"|each|[a-z] and [a-z])\b|(?:[²^|]|\) ?\(|\w\(|=).*=|=.*[²^|]",
    re.I | re.S,
)
_ADVICE = "Use decimal points, no mark between thousands, and a space after the commas of a list"


class DecimalMark:
    """Commas become points only if some question is sure to have them, and none has a point."""

    def __init__(self, lines: Collection[Line]) -> None:
        self.is_comma = any(map(_is_sure, lines)) and not any(
            _POINT.search(_DOTTED_THOUSANDS.sub("", _COMMA.sub("", text)))
            for line in lines
            for text in _stem_and_key(line)
        )

    def rewriter(self, line: Line) -> Callable[[str], str] | None:
        """What gives the texts of a line their decimal points, or refuses a doubtful one."""
        stem, key = _stem_and_key(line)
        if not self.is_comma:
            return _refuse_commas if _is_sure(line) or _is_likely(stem, key) else None
        is_sure, several = _is_sure(line), _asks_for_several(stem)

        def with_point(match: re.Match[str]) -> str:
            if match["pair"]:
                if several:
                    return match[0]
                raise _two_ways(match[0], "a decimal or a point")
            if _THOUSANDS.fullmatch(match[0]) and not is_sure:
                raise _two_ways(match[0], "a decimal or a whole number")
            if several and not is_sure:
                raise _two_ways(match[0], "a decimal or two numbers")
            return f"{match['whole'].replace('.', '')}.{match['part']}"

        def with_points(text: str) -> str:
            if dotted := _DOTTED_THOUSANDS.search(text):
                raise _two_ways(dotted[0], "a decimal or, beside decimal commas, a whole number")
            return _COMMA.sub(with_point, text)

        return with_points


def _stem_and_key(line: Line) -> tuple[str, str]:
    return str(line.get("stem") or ""), str(line.get("key") or "")


def _numbers(text: str) -> list[re.Match[str]]:
    """Those with a comma that does not part thousands."""
    if "," not in text or _TIGHT_LIST.search(text):
        return []
    return [m for m in _COMMA.finditer(text) if not m["pair"] and not _THOUSANDS.fullmatch(m[0])]


def _is_sure(line: Line) -> bool:
    """Whether such a number is an operand or has a unit, or both stem and key have one."""
    stem, key = _stem_and_key(line)
    found = _numbers(stem)
    return bool(found and _is_likely(stem, key)) or any(
        _BEFORE.search(m.string[max(0, m.start() - 4) : m.start()])
        or _AFTER.match(m.string, m.end())
        for m in found + _numbers(key)
    )


def _is_likely(stem: str, key: str) -> bool:
    return bool(_ALONE.fullmatch(key) and _numbers(key)) and not _asks_for_several(stem)


def _asks_for_several(stem: str) -> bool:
    return bool(_ASKS_FOR_SEVERAL.search(stem[:500]))


def _refuse_commas(text: str) -> str:
    if found := _numbers(text):
        raise _two_ways(found[0][0], "a decimal or two numbers")
    return text


def _two_ways(number: str, ways: str) -> InputError:
    return InputError(f"{number} could be {ways}. {_ADVICE}")
