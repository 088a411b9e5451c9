"""Decide whether a candidate is a right answer."""

import re
from functools import lru_cache

from misstep.maths.answers import Words
from misstep.maths.conditions import read_condition
from misstep.maths.forms import Written, forms_asked
from misstep.maths.options import same_option
from misstep.maths.paraphrases import paraphrases
from misstep.maths.reading import read_answer
from misstep.maths.sameness import Sameness
from misstep.maths.text import plain


class Judge:
    """Knows the right answers to one question.

    `condition` is what the stem requires of an answer, where that could be read and the key meets
    it. `open_ended` says that other answers could be right and that they cannot all be recognised.
    """

    def __init__(self, stem: str, key: str) -> None:
        self.stem, self.key = stem, key
        self.answer = read_answer(key, stem)
        self.condition, self.open_ended = read_condition(stem, self.answer)
        question = re.sub(r"\[picture: [^\]]*\]?", " ", plain(stem))
        self._forms = forms_asked(question, Written(self.answer, plain(key)))
        self._same = Sameness(stem)

    def why_right(self, candidate: str) -> str | None:
        """Why the question would accept `candidate`, or None if it is wrong."""
        if same_option(candidate, self.key):
            return "the key"
        answer = read_answer(candidate, self.stem)
        if self._same(self.answer, answer):
            written = Written(answer, plain(candidate))
            return "the key's value" if all(form(written) for form in self._forms) else None
        readings = paraphrases(answer.text, self.stem) if isinstance(answer, Words) else ()
        if self.condition and any(map(self.condition.met_by, (answer, *readings))):
            return f"also meets the condition ({self.condition.description})"
        return None


@lru_cache(maxsize=2048)
def judge(stem: str, key: str) -> Judge:
    """The Judge of a question, shared between callers."""
    return Judge(stem, key)
