"""A stem's wording with a mark for each quantity, so that a pattern can say which is which."""

import re
from functools import lru_cache

from misstep.maths import CURRENCIES
from misstep.reading.lexicon import standard
from misstep.reading.stem import MARK, Given, Stem, compiled

ODD_ONE_OUT = r"\bwhich\b[^.?]*\b(?:not|cannot|incorrect|wrong|false)\b"
"""The key is then the one option that fails, and a slip would be a second right answer."""

_FIRST_MARK = 0xE000
_PERCENT = re.compile(r" per ?cent\b")
_IS_STEP = re.compile(r"(?:nearest|closest) [£$€]?$")
_HIDDEN = re.compile(r"\b(?:half|halve|double|twice|triple|dozen|pair|couple|average)")


class Sketch:
    """Unlike `Stem.outline`, it marks every given, even within an expression.

    In a pattern, `#` is an amount with its unit, and `%` a percentage. Other marks never match.
    """

    def __init__(self, stem: Stem) -> None:
        text = compiled(MARK).sub(" ", stem.lower)
        self.givens = tuple(g for g in stem.givens if not _IS_STEP.search(text[: g.start][-10:]))
        parts, at = [], 0
        for index, given in enumerate(self.givens):
            parts += [text[at : given.start].rstrip(CURRENCIES), chr(_FIRST_MARK + index)]
            spelled = _PERCENT.match(text, given.end)
            at = spelled.end() if spelled else given.end
            parts.append("%" * (given.unit == "%"))
        self.text = standard(" ".join(("".join(parts) + text[at:]).split()))
        self.percentages = tuple(given for given in self.givens if given.unit == "%")
        self.amounts = tuple(given for given in self.givens if given.unit != "%")

    def search(self, pattern: str, text: str | None = None) -> re.Match[str] | None:
        return _compiled(pattern).search(self.text if text is None else text)

    def mark(self, given: Given) -> str:
        return chr(_FIRST_MARK + self.givens.index(given))

    def marked(self, text: str) -> list[Given]:
        """The givens in a part of the sketch."""
        return [self.givens[ord(mark) - _FIRST_MARK] for mark in compiled(MARK).findall(text)]

    def find(self, pattern: str) -> list[Given]:
        """The givens in the first match of a pattern, if there is one."""
        match = self.search(pattern)
        return self.marked(match[0]) if match else []

    def around(self, given: Given) -> tuple[str, str]:
        """The words of its sentence that come before it, and those that come after."""
        before, _, after = self.text.partition(self.mark(given))
        return re.split(r"[.?!] ", before)[-1], re.split(r"[.?!](?: |$)", after)[0]

    @property
    def is_brief(self) -> bool:
        """Whether it has no room for a further step, and no word that hides a number."""
        return len(re.findall(r"[.?!] ", self.text)) < 4 and not _HIDDEN.search(self.text)

    @property
    def asking(self) -> str:
        """The words that ask, from the last question word or command on."""
        asks = r"\b(?:how|what|which|find|calculate|write|express)\b(?! your answer)"
        starts = [match.start() for match in compiled(asks).finditer(self.text)]
        return re.split(r"[.?!] ", self.text[starts[-1] :])[0] if starts else ""


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("%", f"{MARK}%").replace("#", f"(?:{MARK}(?!%))"))


@lru_cache(maxsize=64)
def sketch(stem: Stem) -> Sketch:
    return Sketch(stem)
