"""Guesses made from the key and the stem's numbers, with no known mistake behind them."""

from misstep.engine.near_misses import bands, edit, fillers, measures, stock, twice, value
from misstep.engine.near_misses.round import FirstRound
from misstep.engine.near_misses.stock import Judged

__all__ = [
    "FirstRound",
    "Judged",
    "bands",
    "edit",
    "fillers",
    "measures",
    "stock",
    "twice",
    "value",
]
