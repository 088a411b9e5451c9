"""The engine's candidates for a question, without the near misses that stand no chance."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from misstep.choosing.features import shipped_rate
from misstep.choosing.precedents import contexts_of
from misstep.choosing.shapes import is_absurd, shape_of
from misstep.choosing.tally import Tally
from misstep.core.records import Distractor
from misstep.engine import Analysis

POOL = 5
"""How many options beyond the `n` wanted are gathered, if near misses can make up the number."""


def near_misses_for(analysis: Analysis, n: int, tally: Tally) -> list[Distractor]:
    """The likeliest, as far as the mistakes leave room. Any more would not change the set."""
    stem, texts = analysis.problem.stem, {d.text for d in (*analysis.mistakes, *analysis.guesses)}
    key = shape_of(analysis.problem.key, stem)
    run = sum(not is_absurd(shape_of(text, stem), key, stem) for text in texts)
    most = max(0, n + POOL - run)
    return analysis.likeliest_near_misses(most, _rates(contexts_of(analysis), tally))


@lru_cache(maxsize=2048)
def _rates(contexts: tuple[str, str], tally: Tally) -> Callable[[str], float]:
    return cache(partial(shipped_rate, contexts=contexts, tally=tally))
