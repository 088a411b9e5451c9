"""The wording of a key, without its numbers."""

import re
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Answer, Relation, numbers_in, read_answer, show
from misstep.reading.stem import Stem
from misstep.tasks import exact

NEGATED = r"\b(?:not|never|cannot|no)\b|n't"
MAX_LENGTH = 250

_NUMBER = re.compile(r"\d+(?:[./]\d+)?")
_SPELLED = re.compile(
    r"(?i)\b(?:one[- ](?:tenth|hundredth)|(?:one|ten) (?:hundred|thousand)\b|"
    r"two|three|four|five|six|seven|eight|nine|ten)(?= times| of| as| the)"
)


@dataclass(frozen=True)
class Blanked:
    """A `text` with {a}, {b} and so on where its `numbers` were."""

    text: str
    numbers: tuple[Fraction, ...]
    spelled: bool = False


def blanked(answer: Answer) -> Blanked | None:
    text = show(answer)
    if len(text) > MAX_LENGTH or "{" in text or "}" in text:
        return None
    found = list(_NUMBER.finditer(text)) or list(_SPELLED.finditer(text))
    values = [exact(n.expr) for match in found for n in numbers_in(match[0], words=True)]
    if len(found) > 12 or len(values) != len(found):
        return None
    for gap, match in reversed(list(zip("abcdefghijkl", found, strict=False))):
        text = f"{text[: match.start()]}{{{gap}}}{text[match.end() :]}"
    is_spelled = any(match[0][0].isalpha() for match in found)
    return Blanked(text, tuple(value or Fraction(0) for value in values), is_spelled)


def tests(*texts: str) -> tuple[Relation, ...]:
    return tuple(test for text in texts if isinstance(test := read_answer(text), Relation))


def is_false_wanted(stem: Stem) -> bool:
    return bool(stem.says(r"\b(?:which|what)\b[^.?]*\b(?:not|cannot|false|incorrect|except)\b"))
