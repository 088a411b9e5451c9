"""Executable mistakes alone: no model, no bank and no learned weights."""

from misstep.engine.us_terms import Terms
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, run_mistakes


def mistakes(n: int = 3, near_misses: bool = True, terms: Terms = "auto") -> Graph:
    """Redo the question with one wrong step at a time, and offer the commonest mistakes."""
    return chain(run_mistakes(near_misses=near_misses, terms=terms), check(n, strict=True))
