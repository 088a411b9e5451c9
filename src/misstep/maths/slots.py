"""Find the numbers in a key as it was typed, so that others can take their places."""

import re
from contextlib import suppress

from misstep.maths.reading import parse
from misstep.maths.tree import Expr, MathsError
from misstep.maths.units import unit_of

_DIGITS = r"(?:\\dot\{\d\}|\\overline\{\d+\}|\d\u0307?)+"
_NOT_RAISED_OR_LOWERED = r"(?<![\^_\d])(?<![\^_][{(])(?<!\^-)(?<!\^[{(]-)"
_FRACTION = (
    r"(?:\d+ ?)?\\[dt]?frac ?(?:\{ ?-?[\d.]+ ?\} ?\{ ?-?[\d.]+ ?\}|\d\d)"
    r"|(?:\d+ (?:and )?)?\d+(?: ?/ ?| over )\d+|(?:\d+ ?)?[¼-¾⅐-⅞]"
)
_WHOLE = r"(?<![,(])[1-9]\d{0,2}(?:(?:,|\{,\}|\\,|\\ | )\d{3})+(?!\d)|\d+|(?=\.\d)"
_POWER_OF_TEN = r" ?(?:\\times|[×x*]) ?10(?:\^(?:\{ ?-?\d+ ?\}|\(-?\d+\)|-?\d+)|[⁻⁰¹²³⁴-⁹]+)"
_LITERAL = re.compile(
    rf"{_NOT_RAISED_OR_LOWERED}(?:[-−–] ?)?(?P<size>(?:(?:\\?\$|[£€¥₹]) ?)?"
    rf"(?:{_FRACTION}|(?:{_WHOLE})(?: ?\. ?{_DIGITS})?(?:{_POWER_OF_TEN})?)(?: ?\\?%| percent)?)"
)
_NOT_PLURAL = re.compile(
    "has|was|does|goes|(?:get|give|make|mean|equal|divide|round|time)s|less|plus|minus|this"
)


def find_slots(key: str, maths: list[tuple[int, int]]) -> list[tuple[int, int, Expr]]:
    """The start, end and value of each number. `maths` gives the spans that are delimited."""
    # Dollar delimiters are blanked so that they are not taken for currency.
    masked = list(key)
    for start, end in maths:
        for index in (start, start + 1, end - 2, end - 1):
            if masked[index] == "$" and masked[index - 1] != "\\":
                masked[index] = "\0"
    slots = []
    for match in _LITERAL.finditer("".join(masked)):
        # A minus after an operand subtracts, and is no part of the number.
        before = re.sub(r"\\[a-z]+(?:\{array\}\{\w+\})? ?$", "=", key[: match.start()])
        subtracts = re.search(r"(?:[\d}]|(?<!\\)\)|\b[a-z]|\d[a-z]) ?$", before)
        start, end = match.span("size" if subtracts else 0)
        with suppress(MathsError):
            slots.append((start, end, parse(re.sub(r" ?\. ?", ".", key[start:end]))))
    return slots


def _is_proper(text: str) -> bool:
    parts = re.fullmatch(r"(\d+)/(\d+)", text)
    return int(parts[1]) < int(parts[2]) if parts else text.startswith("0.")


def agreeing(after: str, old: str, new: str) -> str:
    """The text after a number, with its noun made singular or plural to suit the new one."""
    was_one, is_one = old == "1", new == "1"
    if re.match(r"0\.|\d+/\d+$", old) and (name := re.match(r" ([a-z]{3,})(?<!s)\b", after)):
        # It is 3/4 mile, but 2 miles.
        was_one = bool((known := unit_of(name[1])) and name[1] == known.singular)
        is_one = is_one or (was_one and _is_proper(new))
    if was_one == is_one:
        return after
    noun = re.match(r"([\s\\)$]*(?:text ?\{ ?)?)([a-z]{3,})\b", after)
    if not noun or noun[1].endswith("\\"):
        return after
    word, rest = noun[2], after[noun.end() :]
    if _NOT_PLURAL.fullmatch(word):
        return after
    unit = unit_of(word)
    if unit and word in (unit.singular, unit.plural):
        word = unit.singular if is_one else unit.plural
    elif is_one:
        word = re.sub(r"(?<=[^aeiou])ies$", "y", word)
        word = re.sub(r"(?<=[sc]h)es$|(?<=x)es$|(?<=ss)es$|(?<!s)s$", "", word)
    elif not (word.endswith("s") or (unit and word == unit.symbol) or rest.strip(" .}\\)$")):
        word = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"([sc]h|x)$", r"\1e", word)) + "s"
    return noun[1] + word + rest
