"""Join nodes into a graph, and find the nodes of one."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeAlias

from misstep.core.errors import InputError, unknown
from misstep.core.preparing import Preparable
from misstep.core.progress import Progress
from misstep.core.records import Distractor, Dropped, Question

if TYPE_CHECKING:
    from langgraph.graph.state import CompiledStateGraph


Graph: TypeAlias = "CompiledStateGraph[Any, Any, Any, Any]"
Step: TypeAlias = "Callable[..., Any] | Graph"


def chain(*steps: "Step | Sequence[Step]", state: type | None = None) -> Graph:
    """A graph that runs the steps in order. The members of a list run in parallel.

    A step is a function from the state to an update, or a whole graph. A graph is given the
    question alone, and hands back its candidates and everything else that it set. `state` is a
    subclass of `State`, with fields of your own.
    """
    from langgraph.graph import START, StateGraph
    from langgraph.pregel import Pregel

    from misstep.core.state import Input, State

    schema = state or State
    if not State.__annotations__.keys() <= getattr(schema, "__annotations__", {}).keys():
        raise InputError(f"chain's state must be a subclass of misstep.State, not {state!r:.60}.")
    stages = [step if isinstance(step, Sequence) else [step] for step in steps]
    if not stages or not all(stages):
        raise InputError("chain needs at least one node at every step.")
    builder: StateGraph[Any, Any, Any, Any] = StateGraph(schema, input_schema=Input)
    before: list[str] = []
    for stage in stages:
        names = []
        for step in stage:
            name = _free_name(step, builder.nodes)
            if isinstance(step, Pregel):
                builder.add_node(name, step, input_schema=Input)
            else:
                builder.add_node(name, _strict(step, name, schema), input_schema=schema)
            builder.add_edge(before if len(before) > 1 else next(iter(before), START), name)
            names.append(name)
        before = names
    for name in before:
        builder.set_finish_point(name)
    return builder.compile(name="chain")


def _free_name(step: object, taken: Mapping[str, object]) -> str:
    named = getattr(step, "func", step)
    given = getattr(named, "__name__", None) or getattr(named, "name", None) or type(named).__name__
    name = base = "".join(c for c in given if c.isalnum() or c in "_-")
    copies = 1
    while name in taken:
        copies += 1
        name = f"{base}_{copies}"
    return name


def _strict(node: Callable[..., Any], name: str, schema: type) -> Callable[..., Any]:
    """The node, refusing the mistyped keys that LangGraph would drop in silence."""
    from langgraph.types import Command

    if not callable(node):
        raise InputError(f"A node is a function of the state, or a graph, not {node!r:.60}.")

    def checked(update: Any) -> Any:
        if not isinstance(update, dict | Command | None):
            raise InputError(
                f"Node {name!r} must return a dict, such as {{'candidates': [...]}}, "
                f"not {type(update).__name__}."
            )
        if isinstance(update, dict):
            for key in update.keys() - schema.__annotations__.keys():
                raise InputError(f"Node {name!r}: {unknown('key', key, schema.__annotations__)}")
            for key in ("candidates", "distractors", "runners_up"):
                found = update.get(key, [])
                if not isinstance(found, list) or not all(isinstance(d, Distractor) for d in found):
                    raise InputError(f"Node {name!r} must set {key!r} to a list of Distractor.")
            vetoes = update.get("vetoed", [])
            if not isinstance(vetoes, list) or not all(isinstance(d, Dropped) for d in vetoes):
                raise InputError(f"Node {name!r} must set 'vetoed' to a list of Dropped.")
        return update

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        return checked(await node(*args, **kwargs))

    def called(*args: Any, **kwargs: Any) -> Any:
        return checked(node(*args, **kwargs))

    is_async = any(map(inspect.iscoroutinefunction, (node, type(node).__call__)))
    # LangGraph reads the wrapped signature to see whether the node wants `config` or `runtime`.
    return wraps(node, updated=())(awaited if is_async else called)


def functions_of(graph: object) -> Iterator[Callable[..., Any]]:
    """The function behind every node, those of inner graphs included."""
    for spec in getattr(getattr(graph, "builder", None), "nodes", {}).values():
        node = spec.runnable
        yield from functions_of(node)
        if function := getattr(node, "func", None) or getattr(node, "afunc", None):
            yield function


def prepare(
    graph: Graph, questions: Iterable[Question] = (), progress: Progress | None = None
) -> None:
    """Tell each `Preparable` node which questions are coming.

    It returns once the first question can start. Retrieval embeds its bank here, and then embeds
    the questions in batches as they are reached, while the model answers earlier ones.
    `progress(label, done, total)` hears of long work. A graph gives the same results unprepared.
    """
    coming = list(questions)
    for function in functions_of(graph):
        if isinstance(node := inspect.unwrap(function), Preparable):
            node.prepare(coming, progress)
