"""The registers of readers. A reader proposes tasks, and the engine alone confirms one."""

import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from misstep.maths import Answer
from misstep.reading.stem import Stem
from misstep.tasks import Task


class Trust(IntEnum):
    """How far a reading can be believed."""

    GUESS = 0
    """It may give the key by coincidence, so it explains and proves nothing."""
    FITS = 1
    """The wording suggests it. It is believed if it gives the key."""
    SURE = 2
    """The stem can mean nothing else, so a key that differs is wrong."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A task that a stem may be asking."""

    task: Task
    trust: Trust = Trust.FITS
    reader: str = ""


Proposal: TypeAlias = Task | Reading
Reader: TypeAlias = Callable[[Any], Iterable[Proposal]]
Refiner: TypeAlias = Callable[[Stem, Task], Iterable[Proposal]]
Search: TypeAlias = Callable[[Stem, Answer], Iterable[Proposal]]

R = TypeVar("R", bound=Reader)
F = TypeVar("F", bound=Refiner)
S = TypeVar("S", bound=Search)


@dataclass
class Readers:
    """Every reader, refiner and search, by name."""

    readers: dict[str, Reader] = field(default_factory=dict)
    refiners: dict[str, Refiner] = field(default_factory=dict)
    searches: dict[str, Search] = field(default_factory=dict)
    cued: dict[str, Search] = field(default_factory=dict)
    uncued: dict[str, Search] = field(default_factory=dict)
    edition: int = 0
    """Goes up with each registration, so that cached work can tell that it is stale."""


_registered = Readers()


def sure(task: Task, certain: object = True) -> Reading:
    """The task as the only thing that the stem can mean, if `certain`."""
    return Reading(task, Trust.SURE if certain else Trust.FITS)


def guess(task: Task) -> Reading:
    """The task as something that the stem's words do little to support."""
    return Reading(task, Trust.GUESS)


def reader(function: R) -> R:
    """Register a function that yields the tasks that a stem might be, likeliest first."""
    return _register(_registered.readers, function)


def refiner(function: F) -> F:
    """Register a function that wraps any task in what else the stem asks, such as rounding."""
    return _register(_registered.refiners, function)


def search(function: S) -> S:
    """Register a function that looks among the stem's numbers for a task with a given answer.

    It runs only if no reader's task gives the key, and what it finds is a guess unless it says not.
    """
    return _register(_registered.searches, function)


def cued_search(function: S) -> S:
    """Register a search that the stem's words call for, such as that for a story's estimate.

    It also runs where the stem has been read only as a condition, which has no working.
    """
    return _register(_registered.cued, function)


def last_resort(function: S) -> S:
    """Register a search among the common kinds of task, for a wording that no reader knows.

    A kind that a reader has proposed is not taken from it: there the words were understood, and a
    key that answers another question of that kind may be wrong.
    """
    return _register(_registered.uncued, function)


def readers() -> Readers:
    """The built-in readers, and any that have been registered since."""
    _import_built_ins()
    return _registered


@cache
def _import_built_ins() -> None:
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)


T = TypeVar("T", bound=Callable[..., object])


def _register(register: dict[str, Any], function: T) -> T:
    register[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    _registered.edition += 1
    return function
