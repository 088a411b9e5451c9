"""A question's nearest neighbours in a bank."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from itertools import islice
from random import Random
from threading import Lock
from typing import get_args

from misstep.core.errors import InputError, unknown
from misstep.core.progress import Progress
from misstep.core.prompts import Show
from misstep.core.records import MCQ, Bank, Question
from misstep.maths import same_question
from misstep.retrieval.embedding import MPNET, embedder
from misstep.retrieval.indexes import EmbeddedIndex, ServerIndex


class Retriever:
    """Searches those of a bank's questions that have distractors. Threads may share one.

    Nothing is embedded or indexed until `prepare` or the first search.
    """

    def __init__(
        self, bank: Bank, *, encode: Show = "all", encoder: str = MPNET, qdrant: str | None = None
    ) -> None:
        if encode not in get_args(Show):
            raise unknown("choice of encode", encode, get_args(Show))
        self._mcqs = [mcq for mcq in bank if mcq.distractors]
        if not self._mcqs:
            raise InputError(f"{bank.source or 'The bank'} has no question with distractors.")
        self._encode = encode
        self._embedder = embedder(encoder)
        self._index = ServerIndex(qdrant) if qdrant else EmbeddedIndex()
        self._filled = False
        self._lock = Lock()
        self._by_topic: dict[str, set[int]] = defaultdict(set)
        for place, mcq in enumerate(self._mcqs):
            for topic in mcq.question.topics:
                self._by_topic[topic.casefold()].add(place)

    def prepare(
        self,
        questions: Iterable[Question] = (),
        progress: Progress | None = None,
        *,
        now: bool = False,
    ) -> None:
        """Index the bank, and embed the questions: `now`, or in batches as they are reached."""
        self._fill(progress)
        missing = self._embedder.expect(map(self._text, questions))
        if now:
            self._embedder.embed(missing, progress)

    def search(
        self, question: Question, k: int = 3, exclude_topic: bool = False
    ) -> list[tuple[MCQ, float]]:
        """The `k` nearest other questions, nearest first, each with its cosine similarity."""
        self._fill()
        (vector,) = self._embedder.embed([self._text(question)])
        barred = self._same_topic(question) if exclude_topic else set()
        return self._others(question, k, lambda count: self._index.search(vector, count, barred))

    def sample(
        self, question: Question, k: int, dice: Random, exclude_topic: bool = False
    ) -> list[MCQ]:
        """`k` other questions at random. It embeds nothing."""
        barred = self._same_topic(question) if exclude_topic else set()
        places = range(len(self._mcqs))

        def draw(count: int) -> list[tuple[int, float]]:
            drawn = dice.sample(places, min(count + len(barred), len(places)))
            return [(place, dice.random()) for place in drawn if place not in barred][:count]

        return [mcq for mcq, _ in self._others(question, k, draw)]

    def _others(
        self, question: Question, k: int, find: Callable[[int], list[tuple[int, float]]]
    ) -> list[tuple[MCQ, float]]:
        """The best `k` hits that are not the question. Only hits are compared: that is slow."""
        count = k + 1
        while True:
            hits = sorted(find(count), key=lambda hit: (-hit[1], hit[0]))
            found = ((self._mcqs[place], score) for place, score in hits)
            others = list(
                islice((f for f in found if not same_question(question, f[0].question)), k)
            )
            if len(others) == k or len(hits) < count:
                return others
            count *= 4

    def _same_topic(self, question: Question) -> set[int]:
        barred: set[int] = set()
        for topic in question.topics:
            places = self._by_topic.get(topic.casefold(), set())
            # A heading over most of the bank, such as the paper's "Number", is not a topic.
            if topic == question.topics[-1] or 2 * len(places) <= len(self._mcqs):
                barred |= places
        return barred

    def _text(self, question: Question) -> str:
        parts = (question.stem, question.key, question.explanation)
        return "\n".join(parts[: {"none": 1, "key": 2, "all": 3}[self._encode]]).strip()

    def _fill(self, progress: Progress | None = None) -> None:
        with self._lock:
            if not self._filled:
                texts = [self._text(mcq.question) for mcq in self._mcqs]
                digest = sha256("\0".join([self._embedder.identity, *texts]).encode()).hexdigest()
                if not self._index.open(digest[:32], len(texts)):
                    self._index.fill(self._embedder.embed(texts, progress))
                self._filled = True
