"""The steps that graphs are made of. Each function here returns a node: state in, update out."""

from misstep.nodes.checking import check
from misstep.nodes.gathering import retrieve, select_errors
from misstep.nodes.pairwise import rank_pairs
from misstep.nodes.sampling import sample_answers
from misstep.nodes.writing import write

__all__ = ["check", "rank_pairs", "retrieve", "sample_answers", "select_errors", "write"]
