"""Recognise a question in a bank, whatever its id or notation there."""

from collections import defaultdict
from collections.abc import Iterable

from misstep.core.records import Question
from misstep.maths import judge, option_key


class Twins:
    """An index of questions by their stems, with notation set aside."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self._keys: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for place, question in enumerate(questions):
            self._keys[option_key(question.stem)][question.key].append(place)

    def of(self, question: Question) -> set[int]:
        """The places of those with the same stem and a key that would be right for this one.

        One stem, such as "Which is the largest?", can head many different questions.
        """
        return {
            place
            for key, places in self._keys.get(option_key(question.stem), {}).items()
            if key == question.key or judge(question.stem, question.key).why_right(key)
            for place in places
        }
