"""The steps that graphs are made of. Each function here returns a node: state in, update out."""

from misstep.core.preparing import Preparable, with_prepare
from misstep.nodes.checking import check
from misstep.nodes.criticising import criticise
from misstep.nodes.gathering import retrieve, select_errors
from misstep.nodes.opinions import second_opinion
from misstep.nodes.pairwise import rank_pairs
from misstep.nodes.planning import make_errors, name_errors
from misstep.nodes.polling import order_by_asking, simulate_students
from misstep.nodes.ranking import Library, draw_analogies, rank, run_mistakes
from misstep.nodes.reading import read
from misstep.nodes.sampling import sample_answers
from misstep.nodes.suggesting import explain, suggest
from misstep.nodes.writing import write

__all__ = [
    "Library",
    "Preparable",
    "check",
    "criticise",
    "draw_analogies",
    "explain",
    "make_errors",
    "name_errors",
    "order_by_asking",
    "rank",
    "rank_pairs",
    "read",
    "retrieve",
    "run_mistakes",
    "sample_answers",
    "second_opinion",
    "select_errors",
    "simulate_students",
    "suggest",
    "with_prepare",
    "write",
]
