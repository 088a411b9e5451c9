"""Find what a bank knows about a question: its nearest neighbours and its topic's errors."""

from misstep.retrieval.embedding import MPNET
from misstep.retrieval.known_errors import ErrorPool, KnownError
from misstep.retrieval.neighbours import Retriever

__all__ = ["MPNET", "ErrorPool", "KnownError", "Retriever"]
