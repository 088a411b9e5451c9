"""Put numbers in order."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from misstep.maths import (
    Answer,
    MathsError,
    Quantity,
    Relation,
    Several,
    Words,
    numbers_in,
    show,
    unit_of,
)
from misstep.tasks.calculation import exact
from misstep.tasks.rounding import size_of
from misstep.tasks.task import Task, Verdict, Worked

ALL_EQUAL = Words("They are all the same")
BOTH_EQUAL = Words("They are the same")
_SAYS_EQUAL = re.compile(r"(?!.*(?:\bnot\b|n't))\D*\b(?:the same|equal|equivalent)\b\D*")
Places: TypeAlias = list[int]
"""An order, as indices into the items."""


@dataclass(frozen=True)
class Order(Task, kind="order"):
    """Put `items` in order, least first unless `descending`. With `pick`, give only the one that
    comes in that position, from 1. With `labels`, one for each item, give those instead."""

    items: tuple[Quantity, ...]
    descending: bool = False
    pick: int = 0
    labels: tuple[str, ...] = ()

    @cached_property
    def values(self) -> list[Fraction]:
        """In one unit."""
        units = [unit_of(item.unit) for item in self.items]
        if len({unit and unit.dimension for unit in units}) > 1:
            raise MathsError("Only amounts of one kind can be put in order.")
        sizes = [unit.size if unit else 1 for unit in units]
        return [size_of(item.expr) * size for item, size in zip(self.items, sizes, strict=True)]

    def by(self, size: Callable[[int], tuple[Fraction | int, ...] | Fraction | int]) -> Places:
        """The order that the question asks for, if this is the size of each item."""
        return sorted(range(len(self.items)), key=size, reverse=self.descending)

    @cached_property
    def right(self) -> Places:
        return self.by(self.values.__getitem__)

    def answer(self, order: Places) -> Answer:
        things: list[Answer] = [
            Words(self.labels[i]) if self.labels else self.items[i] for i in order
        ]
        return things[self.pick - 1] if self.pick else Several(tuple(things))

    def chain(self, order: Places) -> str:
        return (" = " if self.is_tie else " > " if self.descending else " < ").join(
            show(self.items[i]) for i in order
        )

    @property
    def is_tie(self) -> bool:
        """Whether one of two is to be picked, and they are equal."""
        return self.pick == 1 and len(self.items) == 2 and len(set(self.values)) == 1

    def solve(self) -> Worked | None:
        count = len(self.items)
        if self.is_tie:
            return Worked(BOTH_EQUAL, note=self.chain(self.right))
        if len(set(self.values)) < max(count, 2) or len(self.labels) not in (0, count):
            return None
        if not 0 <= self.pick <= count:
            return None
        return Worked(self.answer(self.right), note=self.chain(self.right))

    def check(self, option: Answer) -> Verdict | None:
        """A list may be laid out in any way."""
        said = show(option).lower()
        is_neither = self.is_tie and said.startswith(("neither", "none", "both"))
        if self.solution and (is_neither or _SAYS_EQUAL.fullmatch(said)):
            return Verdict("right" if self.is_tie else "wrong", self.chain(self.right))
        if self.is_tie:
            is_picked = option in self.items or show(option) in self.labels
            return Verdict("wrong", self.chain(self.right)) if is_picked else Verdict("unknown")
        if not self.solution or (self.pick and not self.labels):
            return None
        right = self.right[self.pick - 1 : self.pick] if self.pick else self.right
        found = self._labelled(show(option)) if self.labels else self._numbered(option)
        if len(found) != len(right) or len(set(found)) < len(found):
            return Verdict("unknown")
        sign = "<" if self.descending else ">"
        if isinstance(option, Relation) and sign in option.signs:
            return Verdict("unknown")
        if found == right:
            return Verdict("right", "the right order")
        return Verdict("wrong", self.chain(self.right))

    def _labelled(self, text: str) -> Places:
        words = f" {' '.join(text.lower().replace(',', ' ').rstrip('.').split())} "
        at = {i: words.find(f" {label.lower()} ") for i, label in enumerate(self.labels)}
        return sorted((i for i in at if at[i] >= 0), key=at.__getitem__)

    def _numbered(self, option: Answer) -> Places:
        match option:
            case Several(items):
                exprs = [item.expr for item in items if isinstance(item, Quantity)]
            case Relation(sides):
                exprs = list(sides)
            case Words(text) if not any(map(str.isalpha, text.replace("and", ""))):
                exprs = [number.expr for number in numbers_in(text)]
            case _:
                return []
        own = [exact(item.expr) or item.expr for item in self.items]
        listed = [exact(expr) or expr for expr in exprs]
        return [own.index(one) for one in listed] if set(listed) <= set(own) else []

    @property
    def context(self) -> str:
        return self.kind + ".pick" * bool(self.pick)
