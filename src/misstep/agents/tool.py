"""A graph, or diagnosis, as a tool that a model can call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Any, TypeVar

from misstep.agents.workers import Diagnoser, Writer
from misstep.core.errors import InputError, ModelError
from misstep.formats.lines import cause_of
from misstep.graphs import DEFAULT_GRAPH, GraphLike

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

Function = TypeVar("Function", bound=Callable[..., Any])


def _worker(graph: GraphLike, seed: int, trace: bool) -> Writer | Diagnoser:
    from misstep.graphs.diagnosing import diagnose

    return Diagnoser(trace) if graph is diagnose else Writer(graph, seed, trace)


def described(function: Function, worker: Writer | Diagnoser) -> Function:
    """Give a function the worker's name, description and arguments, which is what SDKs read."""
    parameters = [
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD,
            default=Parameter.empty if field.is_required() else field.default,
            annotation=worker.arguments.__annotations__[name],
        )
        for name, field in worker.arguments.model_fields.items()
    ]
    returned = worker.call.__annotations__["return"]
    function.__name__ = function.__qualname__ = worker.name
    function.__doc__ = worker.description
    function.__annotations__ = {p.name: p.annotation for p in parameters} | {"return": returned}
    vars(function)["__signature__"] = Signature(parameters, return_annotation=returned)
    return function


def as_function(
    graph: GraphLike = DEFAULT_GRAPH, *, seed: int = 0, trace: bool = False
) -> Callable[..., Any]:
    """A typed, documented function, for any SDK that makes a tool from one.

    Given `misstep.diagnose` in place of a graph, it explains a student's answer. What a model can
    put right comes back in `error`, since SDKs hide the text of an exception.
    """
    worker = _worker(graph, seed, trace)

    def function(*values: Any, **named: Any) -> Any:
        arguments = signature(function).bind(*values, **named).arguments
        try:
            return worker.call(**arguments)
        except (InputError, ModelError) as error:
            return worker.failure(error)

    return described(function, worker)


def as_tool(
    graph: GraphLike = DEFAULT_GRAPH,
    *,
    name: str | None = None,
    description: str | None = None,
    seed: int = 0,
    trace: bool = False,
) -> "BaseTool":
    """A LangChain tool, sync and async. `trace` records each call in the host's MLflow.

    Given `misstep.diagnose` in place of a graph, it explains a student's answer. Bad arguments and
    a failed model call come back as a message for the agent. A fault that no agent can mend, such
    as a wrong API key, is raised.
    """
    from langchain_core.tools import StructuredTool, ToolException

    worker = _worker(graph, seed, trace)

    @contextmanager
    def told_to_the_agent() -> Iterator[None]:
        try:
            yield
        except (InputError, ModelError) as error:
            raise ToolException(str(error)) from error

    def call(**arguments: Any) -> Any:
        with told_to_the_agent():
            return worker.call(**arguments)

    async def acall(**arguments: Any) -> Any:
        with told_to_the_agent():
            return await worker.acall(**arguments)

    def explain(error: Any) -> str:
        names = ", ".join(worker.arguments.model_fields)
        return f"Cannot use the question: {cause_of(error)}. The arguments are {names}."

    return StructuredTool(
        name=name or worker.name,
        description=description or worker.description,
        args_schema=worker.arguments,
        func=call,
        coroutine=acall,
        handle_tool_error=True,
        handle_validation_error=explain,
    )
