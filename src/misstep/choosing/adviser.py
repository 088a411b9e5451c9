"""A bank, made ready to advise on new questions."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from misstep.choosing.analogy import analogies
from misstep.choosing.features import Evidence
from misstep.choosing.precedents import Neighbour, Precedents
from misstep.choosing.tally import Tally
from misstep.core.progress import Progress
from misstep.core.records import MCQ, Bank, Distractor, Question
from misstep.engine import analyse

Search = Callable[[Question, int], Iterable[tuple[MCQ, float]]]
"""Gives a question's k nearest others in the bank, with their cosine similarities."""

_NEIGHBOURS = 20


class Adviser:
    """Fits the rules' hit rates to a bank, and draws analogies from it."""

    def __init__(self, bank: Bank, search: Search, progress: Progress | None = None) -> None:
        self.precedents = Precedents(bank, progress)
        self.tally = Tally.of(self.precedents.all)
        self._search = search
        self.neighbours = lru_cache(maxsize=256)(self._neighbours)

    def _neighbours(self, question: Question) -> list[Neighbour]:
        return self.precedents.neighbours(question, self._search(question, _NEIGHBOURS))

    def analogies(self, question: Question) -> list[Distractor]:
        sharing = self.precedents.sharing_an_option(question)
        return analogies(analyse(question), self.neighbours(question), sharing)

    def evidence(self, question: Question, shipped: Tally) -> Evidence:
        own = Tally.of(self.precedents.copies_of(question))
        return Evidence(shipped, self.tally, own, self.neighbours(question))
