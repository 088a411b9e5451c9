"""The order of a quiz question's options: shuffled, unless one of them speaks of the others."""

import re
from collections.abc import Sequence
from hashlib import sha256
from string import ascii_uppercase
from typing import NamedTuple

from misstep.maths import is_picture

LIKELY_MISTAKE = "Likely mistake: "

_OTHERS = (
    r"(?:of )?(?:the )?(?:(?:options|answers|choices) )?(?:above|these|them|others|preceding)"
    r"(?: (?:options|answers|choices))?\b|of the (?:other )?(?:options|answers|choices)\b"
)
_ALL = re.compile(rf"\b(?:all|both|any|either) (?:{_OTHERS})", re.I)
_NONE = re.compile(rf"\b(?:none|neither) (?:{_OTHERS})", re.I)
_ABOVE = re.compile(
    r"\b(all|both|any|either|none|neither) (?:of )?the (?:(?:options|answers|choices) )?"
    r"(?:above|preceding)(?: (?:options|answers|choices))?\b",
    re.I,
)
_NOUN = r"(?:options?|answers?|choices?)"
_NAME = re.compile(r"(?<![\w'])\(?([A-Ha-h1-8])\)?(?![\w'])")
_NOT_JOINTLY = re.compile(r"\b(?:n?or|not)\b|^(?!.*(?:\band\b|&))", re.I)
_FILLER = re.compile(
    rf"\b(?:{_NOUN}|both|all|of|either|neither|only|just|and|or|nor|but|not|is|are|correct|right"
    r"|true|above)\b|[\s,.&]",
    re.I,
)


class Option(NamedTuple):
    text: str
    feedback: str
    misconception: str = ""
    is_key: bool = False
    letter: str = ""

    @property
    def comment(self) -> str:
        """What the student who chose it is told. A misconception stands in for feedback."""
        return self.feedback or (self.misconception and LIKELY_MISTAKE + self.misconception)


def named_letters(text: str) -> str:
    """`AC` for "Both A and C", and nothing for an option that says more than which are right."""
    names = "".join(_NAME.findall(text)) if len(text) < 80 else ""
    if not names or not re.search(r"[A-Za-z]{2}|&", text) or _FILLER.sub("", _NAME.sub("", text)):
        return ""
    if names.isalpha():
        return names.upper()
    # "2 and 3" is a pair of numbers.
    is_numbered = names.isdigit() and re.search(_NOUN, text, re.I)
    return "".join(ascii_uppercase[int(name) - 1] for name in names) if is_numbered else ""


def pointers(options: Sequence[Option], stem: str) -> list[Option]:
    """The options that name others by letter, and not the stem's own shapes or statements."""
    labels = set(re.findall(r"\b[A-H]\b(?! [a-z]{3})|\b[a-h]\b(?! [a-z]{3})", stem))
    labels |= set(re.findall(r"(?<=[a-z,] )A\b|\b[B-Hb-h]\b", stem))
    if is_picture(stem) and not any(option.letter for option in options):
        return []
    naming = [option for option in options if named_letters(option.text)]
    if not any(len(o.text) > 1 or o.text.isdigit() for o in options if o not in naming):
        return []
    return [o for o in naming if not set(_NAME.findall(o.text)) <= labels]


def shuffled(options: Sequence[Option], seed: str) -> list[Option]:
    """Ordered by a hash, so that no question's order depends on the rest of the file."""
    return sorted(options, key=lambda o: (_rank(o), sha256(f"{seed} {o.text}".encode()).digest()))


def _rank(option: Option) -> int:
    return 2 if _NONE.search(option.text) else 1 if _ALL.search(option.text) else 0


def as_written(options: Sequence[Option], naming: Sequence[Option]) -> list[Option] | None:
    """The author's order, if it is known and still has every option that is named."""
    *wrong, key = options
    letters = ascii_uppercase[: len(options)]
    if all(option.letter for option in wrong):
        places = {option.letter: option for option in wrong}
        if len(set(letters) - set(places)) != 1:
            return None
        order = [places.get(letter, key) for letter in letters]
    elif key in naming or not any(_NOT_JOINTLY.search(option.text) for option in naming):
        # Such options come after the rest, and a wrong "A and B" is wrong wherever the key is.
        order = sorted(options, key=lambda option: (_rank(option), option in naming))
    else:
        return None
    targets = dict(zip(letters, order, strict=True))
    named = {letter for option in naming for letter in named_letters(option.text)}
    return order if all(targets.get(name, naming[0]) not in naming for name in named) else None


def for_any_order(options: Sequence[Option], stem: str) -> list[Option]:
    """Options in their order, reworded to stay true when a platform shuffles them."""
    naming = pointers(options, stem)

    def quoted(name: re.Match[str]) -> str:
        place = int(name[1]) - 1 if name[1].isdigit() else ascii_uppercase.index(name[1].upper())
        return f"“{options[place].text}”"

    return [
        o._replace(
            text=_NAME.sub(quoted, o.text) if o in naming else _ABOVE.sub(r"\1 of these", o.text)
        )
        for o in options
    ]
