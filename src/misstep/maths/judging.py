"""Decide whether a candidate is a right answer."""

from functools import lru_cache

from misstep.maths.answers import Quantity
from misstep.maths.options import same_option
from misstep.maths.reading import read_answer
from misstep.maths.values import equivalent


class Judge:
    """Knows the right answers to one question."""

    def __init__(self, stem: str, key: str) -> None:
        self.stem, self.key = stem, key
        self.answer = read_answer(key, stem)
        self.open_ended = False
        self.condition = None

    def why_right(self, candidate: str) -> str | None:
        """Why the question would accept `candidate`, or None if it is wrong."""
        if same_option(candidate, self.key):
            return "the key"
        match self.answer, read_answer(candidate, self.stem):
            case Quantity(a, unit), Quantity(b, other) if unit == other and equivalent(a, b):
                return "the key's value"
        return None


@lru_cache(maxsize=2048)
def judge(stem: str, key: str) -> Judge:
    return Judge(stem, key)
