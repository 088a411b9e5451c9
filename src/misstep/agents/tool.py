"""A graph as a tool that a model can call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, NotRequired, Protocol

from pydantic import BaseModel, ConfigDict, Field

# Pydantic refuses typing.TypedDict on Python 3.11.
from typing_extensions import TypedDict

from misstep.core.errors import InputError, ModelError
from misstep.core.records import Result
from misstep.formats.lines import cause_of
from misstep.graphs import DEFAULT_GRAPH, GraphLike, agenerate, generate, load_graph

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

NAME = "write_distractors"
DESCRIPTION = (
    "Write the wrong options (distractors) for one maths multiple-choice question, given its stem "
    "and its correct answer. Returns the distractors, best first, with the misconception behind "
    "each and feedback for the student where these are known. Use them exactly as returned. Read "
    "`notes`: they say when the key looks wrong, or why there are fewer distractors than usual."
)

# Models often send the key 12 as a number.
Text = Annotated[str, Field(coerce_numbers_to_str=True)]
Stem = Annotated[Text, Field(description="The whole question, in plain text or LaTeX. No options.")]
Key = Annotated[Text, Field(description="The correct answer as shown, such as 5/6 or 12 cm.")]
Explanation = Annotated[Text, Field(description="How the key is reached. May be empty.")]
Keep = Annotated[
    Sequence[Text],
    Field(description="Wrong options that the question already has, to be kept. May be empty."),
]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    stem: Stem
    key: Key
    explanation: Explanation = ""
    keep: Keep = ()


class Option(TypedDict):
    """A wrong option."""

    text: str
    misconception: NotRequired[str]
    feedback: NotRequired[str]
    working: NotRequired[str]
    source: NotRequired[str]


class Answer(TypedDict):
    """The distractors, best first, and anything that needs attention."""

    distractors: list[Option]
    notes: NotRequired[list[str]]
    error: NotRequired[str]


class Function(Protocol):
    """What `as_function` returns."""

    def __call__(
        self, stem: str, key: str, explanation: str = "", keep: Sequence[str] = ()
    ) -> Answer: ...


class Writer:
    """What every kind of tool calls."""

    def __init__(self, graph: GraphLike, seed: int, trace: bool) -> None:
        self.graph = load_graph(graph)
        self.seed = seed
        self.trace = trace

    def write(self, **arguments: Any) -> Answer:
        with self._traced(arguments) as results:
            results.append(generate(self.graph, **arguments, **self._settings))
        return _compact(results[0])

    async def awrite(self, **arguments: Any) -> Answer:
        with self._traced(arguments) as results:
            results.append(await agenerate(self.graph, **arguments, **self._settings))
        return _compact(results[0])

    @property
    def _settings(self) -> dict[str, Any]:
        # Without the tag, a LangGraph host would stream our model's unchecked reply to its user.
        return {"seed": self.seed, "config": {"tags": ["nostream"]}}

    @contextmanager
    def _traced(self, arguments: dict[str, Any]) -> Iterator[list[Result]]:
        """Yields the list that the result is to be put in."""
        results: list[Result] = []
        if not self.trace:
            yield results
            return
        import mlflow

        with mlflow.start_span(f"misstep.{self.graph.name}", span_type="TOOL") as span:
            span.set_inputs(arguments)
            yield results
            span.set_outputs(results[0].model_dump(exclude={"question"}, exclude_defaults=True))


def _compact(result: Result) -> Answer:
    shown = set(Option.__annotations__)
    options: list[Any] = [
        distractor.model_dump(include=shown, exclude_defaults=True)
        for distractor in result.distractors
    ]
    answer = Answer(distractors=options)
    if result.notes:
        answer["notes"] = list(result.notes)
    return answer


def as_function(
    graph: GraphLike = DEFAULT_GRAPH, *, seed: int = 0, trace: bool = False
) -> Function:
    """A typed, documented function, for any SDK that makes a tool from one.

    What a model can put right comes back in `error`, since SDKs hide the text of an exception.
    """
    writer = Writer(graph, seed, trace)

    def write_distractors(
        stem: Stem, key: Key, explanation: Explanation = "", keep: Keep = ()
    ) -> Answer:
        try:
            return writer.write(stem=stem, key=key, explanation=explanation, keep=keep)
        except (InputError, ModelError) as error:
            return {"distractors": [], "error": str(error)}

    write_distractors.__doc__ = DESCRIPTION
    return write_distractors


def as_tool(
    graph: GraphLike = DEFAULT_GRAPH,
    *,
    name: str = NAME,
    description: str = DESCRIPTION,
    seed: int = 0,
    trace: bool = False,
) -> "BaseTool":
    """A LangChain tool, sync and async. `trace` records each call in the host's MLflow.

    Bad arguments and a failed model call come back as a message for the agent. A fault that no
    agent can mend, such as a wrong API key, is raised.
    """
    from langchain_core.tools import StructuredTool, ToolException

    writer = Writer(graph, seed, trace)

    @contextmanager
    def told_to_the_agent() -> Iterator[None]:
        try:
            yield
        except (InputError, ModelError) as error:
            raise ToolException(str(error)) from error

    def write(**arguments: Any) -> Answer:
        with told_to_the_agent():
            return writer.write(**arguments)

    async def awrite(**arguments: Any) -> Answer:
        with told_to_the_agent():
            return await writer.awrite(**arguments)

    def explain(error: Any) -> str:
        names = ", ".join(Arguments.model_fields)
        return f"Cannot use the question: {cause_of(error)}. The arguments are {names}."

    return StructuredTool(
        name=name,
        description=description,
        args_schema=Arguments,
        func=write,
        coroutine=awrite,
        handle_tool_error=True,
        handle_validation_error=explain,
    )
