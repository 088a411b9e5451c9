"""Which lettered option a model's reply chooses."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from misstep.core.replies import visible
from misstep.maths import option_key

# Where a choice may stand, from the form that the prompt asks for to the loosest.
_PLACES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!wrong )(?<!incorrect )\banswer[*\"}]*(?: is)?\s*[:=]|\\boxed(?=\{)",
        r"(?<!wrong )(?<!incorrect )\b(?:answer|(?:correct|right) (?:option|choice))\**"
        r" (?:is|would be|must be)\b(?! not\b):?",
        r"\A",
        r"\b(?:choose|pick|select)\b|(?<!wrong )(?<!incorrect )\banswer\b",
    )
]
_WRAPPING = re.compile(
    r"(?:[\s*_({\[$\"'`]|\\[(\[]|\\(?:boxed|text\w*|math\w+)|option|choice)*", re.I
)
_ENDED = r"[^\S\n]*(?:[\n*_)}\]$\"'`,:;!(–—]|\\[)\]]|\.(?!\w)|- (?=[A-Z])|\Z)"
_GOES_ON = r" (?:because|since|is|as)\b"
# "A quarter", "I think" and "b + 2" name no option. Any other capital that stands alone does.
_LETTER = re.compile(rf"[A-Za-z](?={_ENDED}|{_GOES_ON})|[B-HJ-Z](?=\s)|A(?= [^a-z])")
_DISMISSED = re.compile(r"\W* (?:is (?:not|wrong|incorrect|too)|isn't|can(?:not|'t))\b")


def chosen_letter(reply: str, options: Sequence[str]) -> str | None:
    """The last choice in the reply's firmest form: a letter, or an option's own text."""
    reply = visible(reply).strip()
    for place in _PLACES:
        for label in reversed(list(place.finditer(reply))):
            for letter in _named(reply[label.end() : label.end() + 500], options):
                return letter
    return None


def _named(text: str, options: Sequence[str]) -> Iterator[str]:
    letters = dict(zip(ascii_uppercase, map(option_key, options), strict=False))
    wrapping = _WRAPPING.match(text)
    found = _LETTER.match(text, wrapping.end() if wrapping else 0)
    letter = found[0] if found and not _DISMISSED.match(text, found.end()) else ""
    if letter in letters:
        yield letter
    line = text.strip(" *\n").partition("\n")[0].strip(" *.$")
    said = {option_key(line), option_key(line.removeprefix("{").removesuffix("}"))}
    # Before a small letter, which may itself be an option in algebra.
    yield from (name for name, option in letters.items() if option in said)
    if letter.upper() in letters:
        yield letter.upper()
