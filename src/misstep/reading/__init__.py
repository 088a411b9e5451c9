"""Readers: English and notation in, tasks out. They know nothing of mistakes."""

from misstep.reading.readers import Proposal, Reading, Trust, guess, reader, refiner, search, sure
from misstep.reading.stem import Given, Stem, sole_expr

__all__ = [
    "Given",
    "Proposal",
    "Reading",
    "Stem",
    "Trust",
    "guess",
    "reader",
    "refiner",
    "search",
    "sole_expr",
    "sure",
]
