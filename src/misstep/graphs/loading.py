"""Build a graph from its name and options, and remember how it was built."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias
from weakref import WeakKeyDictionary

from misstep.core.errors import InputError
from misstep.core.records import Bank
from misstep.core.registry import Factory, Registry, check_options
from misstep.core.secrets import redact
from misstep.graphs.building import Graph
from misstep.plugins import load_llm
from misstep.plugins.rules import Rules, models_loaded, rules_in_force

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from misstep.plugins.loaded import Loaded

GraphLike: TypeAlias = "str | Callable[..., Any] | Graph"

DEFAULT_GRAPH = "ranked"
DEFAULT_N = 3
MAX_N = 100

registry = Registry("misstep.graphs", "graph")
register_graph = registry.register

_SUPPLIED = ("llm", "bank", "n")
_HINTS = {
    "llm": "a model: give --llm (llm= in Python), such as openai:gpt-6-luna or hf:MODEL",
    "bank": "a bank of questions with their distractors: give --bank FILE (bank= in Python)",
}


@dataclass(frozen=True)
class Recipe:
    """What `load_graph` made a graph from. `options` includes the defaults."""

    name: str
    factory: Factory
    bank: Bank | None
    llm: "BaseChatModel | None"
    n: int
    options: dict[str, Any]
    models: tuple["Loaded", ...] = ()
    """`llm`, and every other model that was loaded as the graph was built."""
    rules: Rules | None = None
    """Those of the run that built it."""


# By builder, which `with_config` and other copies of a compiled graph share.
_recipes: WeakKeyDictionary[object, Recipe] = WeakKeyDictionary()


def load_graph(
    graph: GraphLike = DEFAULT_GRAPH,
    /,
    *,
    bank: str | Path | Bank | None = None,
    llm: "str | BaseChatModel | None" = None,
    n: int = DEFAULT_N,
    **options: Any,
) -> Graph:
    """The compiled graph for a registered name, `FILE.py:FUNCTION` or a factory.

    The factory is given `bank`, `llm` and `n` if it has parameters of those names. Other options
    are converted to its annotated types, except that `llm.NAME` is an option of the model.
    """
    with models_loaded() as models:
        compiled, recipe = _build(graph, bank, llm, n, options)
    if recipe:
        models.sort(key=lambda model: model.inner is not getattr(recipe.llm, "inner", None))
        _recipes[compiled.builder] = replace(recipe, models=tuple(models), rules=rules_in_force())
    return compiled


def _build(
    graph: GraphLike,
    bank: str | Path | Bank | None,
    llm: "str | BaseChatModel | None",
    n: int,
    options: dict[str, Any],
) -> tuple[Graph, Recipe | None]:
    """The graph, and its recipe unless it was built already."""
    from langgraph.graph.state import CompiledStateGraph

    from misstep.formats import as_bank

    factory = registry.find(graph) if isinstance(graph, str) else graph
    if isinstance(factory, CompiledStateGraph):
        built = recipe_of(factory)
        if (
            bank is not None
            or llm is not None
            or options
            or n not in (DEFAULT_N, built and built.n)
        ):
            raise InputError(
                "This graph is already built, so its bank, llm, n and options cannot change. "
                "Give its factory or its name instead."
            )
        return factory, None
    if not callable(factory):
        raise InputError(f"A graph is a name, FILE.py:FUNCTION or a factory, not {factory!r:.60}.")

    name = graph if isinstance(graph, str) else getattr(factory, "__name__", type(factory).__name__)
    owner = f"The graph {name!r}"
    parameters = inspect.signature(factory).parameters
    llm_options = {k[4:]: options.pop(k) for k in list(options) if k.startswith("llm.")}
    if not isinstance(n, int) or not 1 <= n <= MAX_N:
        raise InputError(f"n must be a whole number from 1 to {MAX_N}, not {n!r}.")
    if n != DEFAULT_N and "n" not in parameters:
        raise InputError(f"{owner} would ignore n={n}. Give its factory a parameter `n: int = 3`.")
    if llm is not None and "llm" not in parameters:
        raise InputError(f"{owner} uses no model and would ignore this one. Leave the llm out.")
    if llm is None and llm_options:
        raise InputError(f"The option llm.{next(iter(llm_options))} needs {_HINTS['llm']}.")
    for needed, given in (("llm", llm), ("bank", bank)):
        required = needed in parameters and parameters[needed].default is inspect.Parameter.empty
        if required and given is None:
            raise InputError(f"{owner} needs {_HINTS[needed]}.")

    options = check_options(factory, options, name, _SUPPLIED)
    model = None if llm is None else load_llm(llm, **llm_options)
    questions = as_bank(bank) if bank is not None and "bank" in parameters else None
    supplied = {"llm": model, "bank": questions, "n": n if "n" in parameters else None}
    compiled = _compiled(
        factory(**{k: v for k, v in supplied.items() if v is not None}, **options), owner
    )
    compiled.name = name.rpartition(":")[2]
    defaults = {
        k: p.default
        for k, p in parameters.items()
        if k not in _SUPPLIED and p.default is not p.empty
    }
    return compiled, Recipe(name, factory, questions, model, n, defaults | options)


def recipe_of(graph: object) -> Recipe | None:
    """How the graph was built, if `load_graph` built it."""
    return _recipes.get(getattr(graph, "builder", graph))


def settings_of(graph: Graph) -> dict[str, Any]:
    """The graph's name, `n` and every option, with no secret. A file also has its digest."""
    recipe = recipe_of(graph)
    if recipe is None:
        return {"graph": graph.name}
    settings: dict[str, Any] = {"graph": recipe.name, "n": recipe.n}
    for name, value in recipe.options.items():
        if isinstance(value, Path) and value.is_file():
            settings[f"{name}_digest"] = sha256(value.read_bytes()).hexdigest()[:16]
        shown = str(value) if isinstance(value, Path) else value
        settings[name] = redact({name: shown}).get(name, "***") if isinstance(shown, str) else shown
    return settings


def _compiled(built: object, owner: str) -> Graph:
    from langgraph.graph.state import CompiledStateGraph, StateGraph

    if isinstance(built, StateGraph):
        return built.compile()
    if not isinstance(built, CompiledStateGraph):
        raise InputError(
            f"{owner} returned {type(built).__name__}. "
            "A factory returns misstep.chain(...) or a StateGraph."
        )
    return built
