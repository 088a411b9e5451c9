"""Numbers in words, both ways."""

import re
from fractions import Fraction

from misstep.maths.tree import Expr, MathsError, Num, Op, Operand, fraction, mixed, num

_SMALL: list[str] = re.findall(
    r"\w+",
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
)
_TENS: list[str] = re.findall(r"\w+", "twenty thirty forty fifty sixty seventy eighty ninety")
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_VALUES = {word: n for n, word in enumerate(_SMALL)} | {"nought": 0}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}


def _ordinal(word: str) -> str:
    return _IRREGULAR.get(word) or re.sub("y$", "ie", word) + "th"


_PARTS = {_ordinal(word): n for word, n in (_VALUES | _SCALES).items() if n > 2}
_PARTS |= {"half": 2, "halve": 2, "quarter": 4}
_ORDINALS = {_ordinal(word): word for word in _VALUES | _SCALES}

_WORD = "|".join(sorted(_VALUES | _SCALES, key=len, reverse=True))
_PART = rf"(?:{'|'.join(_PARTS)})s?"
NUMBER_WORDS = re.compile(
    rf"\b(?:(?:negative |minus )?(?:an? (?={_PART}\b|hundred|thousand|million)|(?=(?:{_WORD})\b))"
    rf"(?:{_PART}|{_WORD})\b(?:(?:(?<=sand|lion),)?[ -](?:and (?:an? )?|point )?"
    rf"(?:{_PART}|{_WORD})\b){{0,30}}|half\b)",
    re.IGNORECASE,
)
"""Matches a run of number words in prose. `from_words` says whether it is one number."""
_SPELLED = re.compile("[A-Za-z]{3}")


def to_words(number: Operand, american: bool = False) -> str:
    """`to_words(305)` is "three hundred and five". American usage leaves out the "and"."""
    match num(number):
        case Op("neg", (inner,)):
            return f"negative {to_words(inner, american)}"
        case Op("%", (inner,)):
            return f"{to_words(inner, american)} percent"
        case Op("mixed", (whole, top, bottom)):
            return f"{to_words(whole, american)} and {to_words(fraction(top, bottom), american)}"
        case Op("/", (Num(count, 0), Num(size, 0))) if size > 1:
            return _parts(int(count), int(size), american)
        case Num(value, places, 0):
            digits = str(int(value % 1 * 10**places)).zfill(places) if places else ""
            tail = [_SMALL[int(digit)] for digit in digits]
            return " ".join([_whole(int(value), american), *(["point", *tail] if tail else [])])
    raise MathsError("Only a single number can be put into words.")


def _parts(count: int, size: int, american: bool) -> str:
    name = re.sub(r"\w+$", lambda last: _ordinal(last[0]), _whole(size, american))
    name = {2: "half", 4: "quarter"}.get(size, name.removeprefix("one "))
    if count != 1:
        name = "halves" if size == 2 else f"{name}s"
    return f"{_whole(count, american)} {name}"


def _whole(number: int, american: bool) -> str:
    if number >= 10**15:
        raise MathsError("The number is too large to put into words.")
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    name, size = next(scale for scale in _SCALES.items() if number >= scale[1])
    count, rest = divmod(number, size)
    head = f"{_whole(count, american)} {name}"
    link = " and " if rest < 100 and not american else " "
    return head + link + _whole(rest, american) if rest else head


def from_words(text: str) -> Expr | None:
    """The number that the whole of `text` spells out, or None."""
    if not _SPELLED.search(text):
        return None
    spelled = re.sub(r"\b(ten|hundred)-(?=thousandth|millionth)", r"\1_", text.lower())
    words = re.sub(r"[-,]", " ", spelled).split()
    if not 0 < len(words) <= 40:
        return None
    sign = words[0] in ("negative", "minus")
    words = ["one" if word in ("a", "an") else word for word in words[sign:]]
    if not words or text.strip().lower() in ("a", "an"):
        return None
    size = _unsigned(["one", "half"] if words == ["half"] else words)
    return -size if sign and size is not None else size


def _unsigned(words: list[str]) -> Expr | None:
    if (whole := _cardinal(words)) is not None:
        return num(whole)
    if "point" in words:
        at = words.index("point")
        whole = _cardinal(words[:at]) if at else 0
        digits = [_VALUES.get(word, 10) for word in words[at + 1 :]]
        if whole is None or not digits or max(digits) > 9:
            return None
        return num(f"{whole}.{''.join(map(str, digits))}")
    # "Two and three fifths" is a mixed number, but "two hundred and three fifths" is ambiguous.
    for at in reversed([index for index, word in enumerate(words) if word == "and"]):
        whole, part = _cardinal(words[:at]), _fraction(words[at + 1 :])
        if whole is not None and part:
            return mixed(whole, *part)
    part = _fraction(words)
    return fraction(*part) if part else None


def _fraction(words: list[str]) -> tuple[int, int] | None:
    if len(words) < 2:
        return None
    times, _, name = words[-1].removesuffix("s").rpartition("_")
    top = _cardinal(words[:-1])
    # "Twenty-fifth" is an ordinal: only one part is named in the singular.
    if top and name in _PARTS and (top == 1 or words[-1].endswith("s")):
        return top, _PARTS[name] * {"ten": 10, "hundred": 100}.get(times, 1)
    top, bottom = _cardinal(words[:1]), _cardinal([*words[1:-1], _ORDINALS.get(name, "")])
    return (top, bottom) if top and top < 20 and bottom and bottom > 20 else None


def _cardinal(words: list[str]) -> int | None:
    for name, size in _SCALES.items():
        if name in words:
            at = words.index(name)
            after = words[at + 1 :]
            count = _cardinal(words[:at]) if at else 1
            rest = _cardinal(after[after[0] == "and" :]) if after else 0
            if count is None or rest is None or rest >= size or name in after:
                return None
            return count * size + rest
    match [_VALUES.get(word) for word in words]:
        case [int(value)]:
            return value
        case [int(tens), int(ones)] if tens >= 20 and 0 < ones < 10:
            return tens + ones
    return None


def place_value(name: str) -> Fraction | None:
    """The size of a column or a rounding step: `tens`, `hundredth`, `ten thousand`, `unit`."""
    text = re.sub(r"s\b", "", name.lower().replace("-", " ")).removeprefix("one ")
    if text in ("unit", "one", "whole", "whole number", "integer"):
        return Fraction(1)
    size = _cardinal(text.removesuffix("th").split())
    return Fraction(size) ** (-1 if text.endswith("th") else 1) if size else None
