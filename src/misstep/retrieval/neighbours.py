"""A question's nearest neighbours in a bank."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from random import Random
from threading import Lock
from typing import get_args

from misstep.core.errors import InputError, unknown
from misstep.core.prompts import Show
from misstep.core.records import MCQ, Bank, Question
from misstep.retrieval.embedding import MPNET, Progress, embedder
from misstep.retrieval.indexes import EmbeddedIndex, ServerIndex
from misstep.retrieval.twins import Twins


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

    def prepare(self, questions: Iterable[Question] = (), progress: Progress | None = None) -> None:
        """Index the bank now, and queue the questions, to be embedded in batches when reached."""
        self._fill(progress)
        self._embedder.expect(map(self._text, questions))

    def search(
        self, question: Question, k: int = 3, exclude_topic: bool = False
    ) -> list[tuple[MCQ, float]]:
        """The `k` nearest other questions, nearest first, each with its cosine similarity."""
        self._fill()
        (vector,) = self._embedder.embed([self._text(question)])
        hits = self._index.search(vector, k, self._barred(question, exclude_topic))
        return [(self._mcqs[i], score) for i, score in sorted(hits, key=lambda h: (-h[1], h[0]))]

    def sample(
        self, question: Question, k: int, dice: Random, exclude_topic: bool = False
    ) -> list[MCQ]:
        """`k` other questions at random. It embeds nothing."""
        barred = self._barred(question, exclude_topic)
        drawn = dice.sample(range(len(self._mcqs)), min(k + len(barred), len(self._mcqs)))
        return [self._mcqs[place] for place in drawn if place not in barred][:k]

    @cached_property
    def _twins(self) -> Twins:
        return Twins(mcq.question for mcq in self._mcqs)

    def _barred(self, question: Question, exclude_topic: bool) -> set[int]:
        barred = self._twins.of(question)
        for topic in question.topics if exclude_topic else ():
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
