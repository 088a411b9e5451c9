"""The parts that a mistake is made of, and the decorators that register them.

A *reader* finds a *task* in a question. The engine keeps the task only if solving it gives the
key. Each *mistake* for that kind of task then redoes it with one wrong step and yields *slips*.
"""

import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from inspect import signature
from threading import Lock
from typing import Any, Literal, TypeAlias, TypeVar

from misstep.core.errors import InputError
from misstep.core.records import Distractor
from misstep.maths import Answer, Expr
from misstep.mistakes.problem import Problem

Value: TypeAlias = Expr | Answer | Fraction | int | str
"""An option. A number takes the key's form, a tree is written as it stands, text is left alone."""


@dataclass(frozen=True)
class Task:
    """What a question asks for, in a form that can be solved rightly or wrongly."""

    problem: Problem

    def solve(self) -> Value | None:
        """The right answer, which confirms this reading if it is the key."""
        raise NotImplementedError

    def parts(self) -> Iterable["Task"]:
        """Smaller tasks inside this one, such as its arithmetic. They need no confirming."""
        return ()

    def finish(self, slip: "Slip") -> "Slip | None":
        """Carry a slip made in this task, or in one of its parts, through to this task's end."""
        return slip

    @property
    def sure(self) -> bool:
        """Whether the stem can mean nothing else, so that a key that differs must be wrong."""
        return False

    @property
    def guessed(self) -> bool:
        """Whether it was found by search, and so gives way to any reading of the stem's words."""
        return False

    @property
    def kind(self) -> str:
        """The context in which the ranker counts how often teachers use each mistake."""
        return type(self).__name__


@dataclass(frozen=True, slots=True)
class Slip:
    """Where a mistake leads. With a `calculation` and no `answer`, the engine works it out."""

    answer: Value | None = None
    calculation: Expr | None = None
    """Shown as the working, so it must come to the answer."""
    note: str = ""
    """The working in words, or what comes before the calculation."""
    variant: str = ""
    """Tells apart one mistake's outcomes, which the ranker counts separately."""
    misconception: str = ""
    """In place of the mistake's own, where this outcome can be described better."""
    feedback: str = ""


@dataclass(frozen=True, slots=True)
class Rule:
    """A registered mistake, or a near miss: a blind edit with no known mistake behind it."""

    family: Literal["mistake", "near-miss"]
    name: str
    run: Callable[[Any], Iterable[Slip | Value]]
    task: type
    prior: float
    misconception: str = ""
    feedback: str = ""
    example: tuple[str, str, str] | None = None
    blind: bool = False
    """It could stumble on a second right answer, so it is not run where there may be one."""
    variants: Mapping[str, float] = field(default_factory=dict, compare=False)

    def prior_of(self, variant: str) -> float:
        return min(self.prior * self.variants.get(variant, 1), 0.95)


@dataclass(frozen=True)
class FirstRound:
    """What the rules gave for a problem, likeliest first, for near misses that go one further."""

    problem: Problem
    candidates: Sequence[Distractor]


Reader: TypeAlias = Callable[[Problem], Iterable[Task]]
Function = TypeVar("Function", bound=Callable[[Any], Iterable[Slip | Value]])
AnyReader = TypeVar("AnyReader", bound=Reader)


@dataclass
class Catalogue:
    """Every reader and rule."""

    readers: dict[str, Reader] = field(default_factory=dict)
    last_resorts: dict[str, Reader] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    broken: list[str] = field(default_factory=list)
    """Why each plugin that would not load failed."""
    edition: int = 0
    """Goes up with each registration, so that cached work can tell that it is stale."""


_catalogue = Catalogue()
_loading = Lock()


def reader(function: AnyReader) -> AnyReader:
    """Register a function that yields the tasks that a problem might be. Guessing is safe."""
    _catalogue.readers[_name(function)] = function
    _catalogue.edition += 1
    return function


def last_resort(function: AnyReader) -> AnyReader:
    """Register a reader that searches, and so is run only if no other has read the question."""
    _catalogue.last_resorts[_name(function)] = function
    _catalogue.edition += 1
    return function


def mistake(
    misconception: str,
    feedback: str,
    *,
    prior: float = 0.3,
    variants: Mapping[str, float] | None = None,
    example: tuple[str, str, str] | None = None,
) -> Callable[[Function], Function]:
    """Register a function that yields wrong calculations, or slips, for one kind of task.

    The annotation of its parameter says which kind; `Problem` means every question. `prior` is
    how often a teacher would offer this mistake where it applies, and `variants` scales it for
    outcomes that are more or less usual. `example` is a stem, its key and a distractor that the
    mistake gives.
    """
    if not 0 < prior < 1:
        raise InputError(f"A mistake's prior must lie between 0 and 1, not {prior}.")

    def register(function: Function) -> Function:
        about = (prior, misconception, feedback, example)
        name, task = _name(function), _task_of(function)
        _add(Rule("mistake", name, function, task, *about, variants=variants or {}))
        return function

    return register


def near_miss(prior: float, *, blind: bool = True) -> Callable[[Function], Function]:
    """Register a function that yields unexplained guesses for a `Problem` or a `FirstRound`.

    Set `blind` to False only if no guess can be right, whatever the question.
    """

    def register(function: Function) -> Function:
        _add(Rule("near-miss", _name(function), function, _task_of(function), prior, blind=blind))
        return function

    return register


def catalogue() -> Catalogue:
    """The built-in rules, those of plugins (`misstep.mistakes` entry points) and the user's."""
    with _loading:
        _load()
    return _catalogue


@cache
def _load() -> None:
    for package in map(import_module, ("misstep.mistakes.topics", "misstep.mistakes.near_misses")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for plugin in entry_points(group="misstep.mistakes"):
        try:
            plugin.load()
        except Exception as error:
            _catalogue.broken.append(f"The mistakes plugin {plugin.name!r} did not load: {error}")


def _add(rule: Rule) -> None:
    _catalogue.rules[rule.name] = rule
    _catalogue.edition += 1


def _name(function: Callable[..., object]) -> str:
    return f"{function.__module__.rpartition('.')[2].strip('_')}.{function.__name__}"


def _task_of(function: Callable[..., object]) -> type:
    match [p.annotation for p in signature(function, eval_str=True).parameters.values()]:
        case [type() as task] if issubclass(task, Task | Problem | FirstRound):
            return task
    raise InputError(
        f"The mistake {function.__name__} must take one parameter, annotated with the kind of "
        "task that it gets wrong, such as Step, Calculation or Problem."
    )
