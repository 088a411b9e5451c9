"""Run the executable mistakes, draw analogies from a bank, and rank the pooled candidates."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from misstep.choosing import ranker
from misstep.choosing.adviser import Adviser
from misstep.choosing.blend import is_own, suggested
from misstep.choosing.candidates import near_misses_for
from misstep.choosing.features import Evidence, merged
from misstep.choosing.weights import Weights, shipped
from misstep.core.errors import InputError
from misstep.core.preparing import with_prepare
from misstep.core.progress import Progress
from misstep.core.records import MCQ, Bank, Question
from misstep.core.state import Node, State, Update, as_read
from misstep.engine import analyse
from misstep.engine.us_terms import Terms, explained_in_us_terms, uses_us_terms
from misstep.formats import as_bank
from misstep.maths import option_key
from misstep.nodes.checking import REPEAT, UNPROVED, shortfall
from misstep.retrieval import MPNET, Retriever

RUNNERS_UP = 12
_EXAMPLES = 3


def run_mistakes(
    *, explained: bool = True, near_misses: bool = True, n: int | None = None, terms: Terms = "auto"
) -> Node:
    """Add the outcome of every mistake that applies, then blind near misses, likeliest first.

    Given `n`, the number of distractors wanted, it leaves out near misses that stand no chance.
    Explanations use `uk` or `us` terms, by default as the question does.
    """
    uses_us_terms(terms, "")

    def mistakes(state: State) -> Update:
        analysis = analyse(as_read(state))
        found = analysis.mistakes * explained
        if near_misses:
            found += near_misses_for(analysis, n, shipped().tally) if n else analysis.near_misses
        if uses_us_terms(terms, state["question"].stem):
            found = list(map(explained_in_us_terms, found))
        return {"candidates": found, "notes": analysis.notes + analysis.faults}

    return mistakes


class Library:
    """A bank that `draw_analogies` and `rank` share. It is studied and embedded on first use.

    With `ahead`, a run embeds all its questions first. That is faster if there are no model calls
    to wait for in the meantime.
    """

    def __init__(
        self,
        bank: str | Path | Bank,
        *,
        encoder: str = MPNET,
        qdrant: str | None = None,
        ahead: bool = False,
    ) -> None:
        self._ahead = ahead
        self._bank = as_bank(bank)
        self._retriever = Retriever(self._bank, encoder=encoder, qdrant=qdrant)
        self._adviser: Adviser | None = None
        self._lock = Lock()

    def prepare(self, questions: Sequence[Question], progress: Progress | None) -> None:
        self._retriever.prepare(questions, progress, now=self._ahead)
        self.adviser(progress)

    def examples(self, question: Question) -> list[MCQ]:
        """The nearest of the bank's questions, for a prompt."""
        return [mcq for mcq, _ in self._retriever.search(question, _EXAMPLES, False)]

    def adviser(self, progress: Progress | None = None) -> Adviser:
        with self._lock:
            self._adviser = self._adviser or Adviser(self._bank, self._retriever.search, progress)
            return self._adviser


def draw_analogies(library: Library) -> Node:
    """Add the distractors of the question's neighbours, redone with its own numbers and names."""

    def analogy(state: State) -> Update:
        adviser, question = library.adviser(), as_read(state)
        return {"candidates": adviser.analogies(question)}

    return with_prepare(analogy, library.prepare)


def rank(n: int = 3, library: Library | None = None, weights: str | Path | None = None) -> Node:
    """Choose `n` of the options that `check(None)` passed, by all the evidence for each.

    `weights` is a file from `misstep train weights`, in place of the shipped ones.
    """
    fitted = Weights.load(Path(weights)) if weights else shipped()

    def rank(state: State) -> Update:
        question, candidates = as_read(state), state.get("candidates", [])
        pooled = merged(sorted(candidates, key=lambda d: not is_own(d)))
        if "distractors" not in state:
            raise InputError("rank chooses among checked options: put check(None) before it.")
        sound = [*state["distractors"], *state.get("runners_up", [])]
        analysis = analyse(question)
        options = [pooled.get(option_key(d.text)) or [d] for d in sound]
        evidence = (
            library.adviser().evidence(question, fitted.tally)
            if library
            else Evidence(fitted.tally)
        )
        lists = suggested(candidates)
        ranked = ranker.rank(analysis, options, lists, evidence, fitted, n, RUNNERS_UP)
        if lists or state.get("task"):
            # Whichever candidate speaks for an option, it is `check` that settled the proof.
            proofs = {option_key(d.text): {"proof": d.proof} for d in sound}
            ranked = [d.model_copy(update=proofs[option_key(d.text)]) for d in ranked]
        # Candidates that agree were merged, not lost.
        dropped = {option_key(d.text): d for d in state.get("dropped", []) if d.reason != REPEAT}
        withheld = [d for d in dropped.values() if d.reason == UNPROVED]
        nearest = [near.precedent.mcq for near in evidence.neighbours[:_EXAMPLES]]
        return {
            "distractors": ranked[:n],
            "runners_up": ranked[n:],
            "dropped": list(dropped.values()),
            "examples": nearest,
            "shortfall": shortfall(
                state["question"], len(ranked), n, withheld, state.get("calls", [])
            ),
        }

    return with_prepare(rank, library.prepare) if library else rank
