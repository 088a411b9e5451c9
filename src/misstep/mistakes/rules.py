"""The register of mistakes. Each redoes one kind of task with one wrong step."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from inspect import get_annotations
from pathlib import Path
from threading import RLock
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack, overload

from misstep.core.errors import InputError
from misstep.mistakes.rows import Row
from misstep.tasks import Slip, Task, Value

Outcome: TypeAlias = Slip | Task | Value
Example: TypeAlias = tuple[str, str] | tuple[str, str, str]
Function = TypeVar("Function", bound=Callable[[Any], Iterable[Outcome]])


class Subject:
    """Something other than a task that a rule can be run on, such as a whole question."""


@dataclass(frozen=True, slots=True)
class Rule:
    """A registered mistake, or a near miss: a guess with no known mistake behind it."""

    family: Literal["mistake", "near-miss"]
    name: str
    run: Callable[[Any], Iterable[Outcome]]
    task: type
    prior: float
    misconception: str = ""
    feedback: str = ""
    example: Example | None = None
    blind: bool = False
    """It could stumble on a second right answer, so it is not run where there may be one."""
    variants: Mapping[str, float] = field(default_factory=dict, compare=False)

    def prior_of(self, variant: str) -> float:
        """Each aside after the variant's name, as in `tens~applied`, halves it."""
        name, *asides = variant.split("~")
        return min(self.prior * self.variants.get(name, 1), 0.95) * 0.5 ** len(asides)


@dataclass
class Catalogue:
    """Every rule, by name."""

    rules: dict[str, Rule] = field(default_factory=dict)
    broken: list[str] = field(default_factory=list)
    """Why each plugin that would not load failed."""
    edition: int = 0
    """Goes up with each registration, so that cached work can tell that it is stale."""

    def add(self, rule: Rule) -> None:
        self.rules[rule.name] = rule
        self.edition += 1


class Options(TypedDict, total=False):
    """The keyword arguments of `mistake`."""

    id: str
    """A function's lasting name, as `topic.name`. By default, its module's and its own."""
    prior: float
    """How often a teacher would offer this mistake, where it applies."""
    variants: Mapping[str, float]
    """Scales the prior for outcomes that are more or less usual."""
    example: Example
    """A stem, its key unless the engine can work that out, and a distractor that this gives."""
    on: type[Task]
    """The kind of task that a row rewrites: by default a `Calculation`, or the formula named."""
    when: Callable[..., object]
    """A test that a row's letters must pass. Its parameters are named after them."""
    loosely: bool
    """Whether a row's sums and products may be in either order, and its ones unwritten."""


_catalogue = Catalogue()
_loading = RLock()


@overload
def mistake(
    name: str, row: str, /, *, misconception: str, feedback: str, **options: Unpack[Options]
) -> None: ...
@overload
def mistake(
    misconception: str, feedback: str, **options: Unpack[Options]
) -> Callable[[Function], Function]: ...
def mistake(*given: str, **options: Any) -> Callable[[Function], Function] | None:
    """Register a mistake: a row, as `pattern -> result`, or else the function that this decorates.

    The annotation of a function's parameter says which kind of task it gets wrong.
    """
    words = [options.pop(name) for name in ("misconception", "feedback") if name in options]
    if len(given) + len(words) not in (2, 4):
        raise InputError("A mistake needs a misconception and feedback.")
    if strange := options.keys() - Options.__annotations__:
        raise InputError(f"A mistake takes no option {min(strange)!r}.")
    if not 0 < (prior := options.get("prior", 0.3)) < 1:
        raise InputError(f"A mistake's prior must lie between 0 and 1, not {prior}.")
    texts: list[str] = [*given, *words]
    *head, misconception, feedback = texts

    def add(name: str, run: Callable[[Any], Iterable[Outcome]], task: type) -> None:
        about = (prior, misconception, feedback, options.get("example"))
        variants = options.get("variants") or {}
        _catalogue.add(Rule("mistake", name, run, task, *about, variants=variants))

    def register(function: Function) -> Function:
        add(options.get("id") or _name(function), function, _task_of(function))
        return function

    if not head:
        return register
    row = Row(head[1], options.get("on"), options.get("when"), options.get("loosely", False))
    add(head[0], row.run, row.task)
    return None


def near_miss(prior: float, *, blind: bool = True) -> Callable[[Function], Function]:
    """Register a function that yields unexplained guesses for a `Problem` or a `FirstRound`.

    Set `blind` to False only if no guess can be right, whatever the question.
    """

    def register(function: Function) -> Function:
        name, task = _name(function), _task_of(function)
        _catalogue.add(Rule("near-miss", name, function, task, prior, blind=blind))
        return function

    return register


def catalogue() -> Catalogue:
    """The built-in rules, those of plugins (`misstep.mistakes` entry points) and the user's."""
    with _loading:
        _load()
    return _catalogue


@cache
def _load() -> None:
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
    for plugin in entry_points(group="misstep.mistakes"):
        try:
            plugin.load()
        except Exception as error:
            _catalogue.broken.append(f"The mistakes plugin {plugin.name!r} did not load: {error}")


def _name(function: Callable[..., object]) -> str:
    return f"{function.__module__.rpartition('.')[2].strip('_')}.{function.__name__}"


def _task_of(function: Callable[..., object]) -> type:
    match [h for name, h in get_annotations(function, eval_str=True).items() if name != "return"]:
        case [type() as task] if issubclass(task, Task | Subject):
            return task
    raise InputError(
        f"The mistake {function.__name__} must take one parameter, annotated with the kind of "
        "task that it gets wrong, such as Step, Calculation or Problem."
    )
