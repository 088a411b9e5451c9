"""How long work reports on itself."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Hears what is being done, how much of it is, and how much there is."""


def counted(items: Sequence[T], label: str, progress: Progress | None) -> Iterator[T]:
    """The items, with each reported once the caller is done with it."""
    for done, item in enumerate(items, 1):
        yield item
        if progress:
            progress(label, done, len(items))
