"""The errors that are known for each topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from math import log
from typing import NamedTuple

from misstep.core.records import Bank, Question
from misstep.maths import same_question

_WORD = re.compile(r"[^\W\d_]{4,}|[%×÷√°^/:]")
_SIGNS = {"frac": "/", "dfrac": "/", "times": "×", "sqrt": "√", "circ": "°"}
_MOST_FOR_A_WORD = 300
"""A word that goes with more errors than this says little, and is slow to count."""
_MAX_LENGTH = 300


class KnownError(NamedTuple):
    """One sighting of an error, and the bank's question that it was seen in, if any."""

    text: str
    topics: tuple[str, ...] = ()
    question: Question | None = None


class ErrorPool:
    """Errors by topic, and by wording for a question whose topic has too few."""

    def __init__(self, errors: Iterable[KnownError]) -> None:
        tidy = [e._replace(text=" ".join(e.text.split())[:_MAX_LENGTH]) for e in errors]
        self._seen_in: dict[str, list[Question | None]] = defaultdict(list)
        by_topic: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for text, topics, question in tidy:
            self._seen_in[text].append(question)
            for topic in topics:
                by_topic[topic.casefold()][text] += 1
            for word in _words(text, *topics, question.stem if question else ""):
                self._by_word[word].add(text)
        self._by_topic = {t: [text for text, _ in c.most_common()] for t, c in by_topic.items()}
        self._general = [error.text for error in tidy if not error.topics and not error.question]

    @classmethod
    def of_bank(cls, bank: Bank) -> "ErrorPool":
        """The bank's misconceptions. Feedback stands in for one that is missing."""
        return cls(
            KnownError(text, mcq.question.topics, mcq.question)
            for mcq in bank
            for distractor in mcq.distractors
            if (text := distractor.misconception or distractor.feedback)
        )

    def for_question(self, question: Question, limit: int) -> list[str]:
        """At most `limit` errors: the narrowest topic's first, and the commonest first within it.

        An error that only the question itself shows is left out.
        """
        found: dict[str, None] = {}

        def add(texts: Iterable[str]) -> None:
            fresh = (t for t in texts if t not in found and self._seen_elsewhere(t, question))
            for text in islice(fresh, limit - len(found)):
                found[text] = None

        for topic in reversed(question.topics):
            add(self._by_topic.get(topic.casefold(), ()))
        if len(found) < limit // 3 or self._general:
            add(self._by_wording(question))
            add(self._general)
        return list(found)

    def _seen_elsewhere(self, text: str, question: Question) -> bool:
        return not all(seen and same_question(question, seen) for seen in self._seen_in[text])

    def _by_wording(self, question: Question) -> list[str]:
        """Errors by how many rare words they, or their questions, share with this question."""
        scores: dict[str, float] = defaultdict(float)
        for word in sorted(_words(question.stem, *question.topics)):
            texts = self._by_word.get(word, ())
            if len(texts) <= _MOST_FOR_A_WORD:
                for text in texts:
                    scores[text] += log(1 + len(self._seen_in) / len(texts))
        return sorted(scores, key=lambda text: (-scores[text], -len(self._seen_in[text]), text))


def _words(*texts: str) -> set[str]:
    """Words cut to five letters, so that "multiply" meets "multiplying", and maths signs."""
    return {_SIGNS.get(word, word[:5]) for word in _WORD.findall(" ".join(texts).casefold())}
