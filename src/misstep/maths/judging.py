"""Decide whether a candidate is a right answer."""

import re
from functools import cached_property, lru_cache

from misstep.maths.answers import Words
from misstep.maths.clauses import PICTURE, Wording, quantity_of
from misstep.maths.combining import Condition
from misstep.maths.conditions import read_condition
from misstep.maths.doubts import read_doubt
from misstep.maths.forms import Written, forms_asked
from misstep.maths.markup import is_latex
from misstep.maths.options import same_option
from misstep.maths.paraphrases import paraphrases
from misstep.maths.promises import promises_one
from misstep.maths.reading import read_answer
from misstep.maths.style import Style
from misstep.maths.text import plain
from misstep.maths.tree import MathsError
from misstep.maths.values import evaluate

_NONE = re.compile(r"(?i)none of th|not (?:given|here|listed)")
_SUM = re.compile(r"(?:what is|work out|calculate|compute|evaluate|find the \w+)?:? ?#0\W*")


class Judge:
    """Knows the right answers to one question.

    `condition` is what the stem requires of an answer, where that could be read and the key meets
    it. `open_ended` says that other answers could be right and that they cannot all be recognised.
    `vague` says that nothing in the wording promises one answer, or admits several.
    `unlisted` is the answer behind a key of "None of these", where the stem is a calculation.
    """

    def __init__(self, stem: str, key: str) -> None:
        self.stem, self.key = stem, key
        self.answer = read_answer(key, stem)
        self._wording = Wording(stem, self.answer)
        self.condition, self.open_ended = read_condition(self._wording)
        self.vague = not (self.condition or promises_one(self._wording))
        self.unlisted = _unlisted(self._wording)
        question = PICTURE.sub(" ", self._wording.plain)
        self._forms = forms_asked(question, Written(self.answer, plain(key)))

    def why_right(self, candidate: str) -> str | None:
        """Why the question would accept `candidate`, or None if it is wrong."""
        return _verdict(self, candidate)

    def _why_right(self, candidate: str) -> str | None:
        if same_option(candidate, self.key):
            return "the key"
        if self.unlisted:
            return judge(self.stem, self.unlisted).why_right(candidate) and "the right answer"
        answer = read_answer(candidate, self.stem)
        if self._wording.same(self.answer, answer):
            written = Written(answer, plain(candidate))
            return "the key's value" if all(form(written) for form in self._forms) else None
        if not self.condition:
            return None
        readings = paraphrases(answer.text, self.stem) if isinstance(answer, Words) else ()
        if any(map(self.condition.met_by, (answer, *readings))):
            return f"also meets the condition ({self.condition.description})"
        return None

    def doubts(self, candidate: str) -> bool:
        """Whether it might be right, though `why_right` cannot say so. Blind guesses keep clear."""
        return self._doubt is not None and self._doubt.met_by(read_answer(candidate, self.stem))

    @cached_property
    def _doubt(self) -> Condition | None:
        return None if self.condition else read_doubt(self._wording)


# An option is judged when it is edited further, when it is checked, and again in the result.
_verdict = lru_cache(maxsize=8192)(Judge._why_right)


def _unlisted(stem: Wording) -> str:
    if not (
        isinstance(stem.key, Words) and _NONE.match(stem.key.text) and _SUM.fullmatch(stem.text)
    ):
        return ""
    try:
        calculation = quantity_of(stem.maths[0]).expr
        style = Style.of(r"\( 1 \)" if is_latex(stem.same.stem) else "1", stem.same.stem)
        return style.write(style.number(evaluate(calculation)))
    except MathsError:
        return ""


@lru_cache(maxsize=2048)
def judge(stem: str, key: str) -> Judge:
    """The Judge of a question, shared between callers."""
    return Judge(stem, key)
