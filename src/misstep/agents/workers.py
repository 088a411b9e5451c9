"""The work behind each tool: plain arguments in, and a compact result out."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Event, Lock, Thread
from typing import Any

from misstep.agents.arguments import Answer, Arguments, DiagnosisArguments, Finding, Mistake, Option
from misstep.core.errors import InputError, MisstepError
from misstep.core.records import Record, Result
from misstep.graphs import DEFAULT_GRAPH, Graph, GraphLike, agenerate, generate, load_graph, prepare
from misstep.graphs.loading import recipe_of
from misstep.plugins.rules import obeying

_SIZES_KEPT = 8


class Writer:
    """Writes distractors with one graph, for any `n`."""

    name = "write_distractors"
    description = (
        "Write the wrong options (distractors) for one maths multiple-choice question, given its "
        "stem and its correct answer. Returns the distractors, best first, with the misconception "
        "behind each, feedback for the student and a proof that it is wrong, where these are "
        "known. Use them exactly as returned. Read `notes`: they say when the key looks wrong, or "
        "why there are fewer distractors than asked for."
    )
    arguments = Arguments

    def __init__(
        self, graph: GraphLike = DEFAULT_GRAPH, seed: int = 0, trace: bool = False
    ) -> None:
        self.graph = load_graph(graph)
        self.seed = seed
        self.trace = trace
        self._resized = lru_cache(_SIZES_KEPT)(self._resize)
        self._building = Lock()

    def result(self, n: int | None = None, **question: Any) -> Result:
        """The whole result, with its runners-up, for the keyword arguments of `generate`."""
        with _traced(self.trace, self.graph.get_name(), question) as results:
            results.append(result := generate(self._graph(n), **question, **self._settings))
        return result

    def call(self, **arguments: Any) -> Answer:
        return _compact(self.result(**arguments), arguments)

    async def acall(self, n: int | None = None, **question: Any) -> Answer:
        graph = self.graph if n is None else await asyncio.to_thread(self._graph, n)
        with _traced(self.trace, self.graph.get_name(), question) as results:
            results.append(result := await agenerate(graph, **question, **self._settings))
        return _compact(result, question)

    @staticmethod
    def failure(error: Exception) -> Answer:
        return {"distractors": [], "error": str(error)}

    @contextmanager
    def warming_up(self) -> Iterator[None]:
        """In the background: a new bank takes minutes to embed, and no client waits to connect."""
        closed = Event()

        def stop_if_closed(label: str, done: int, total: int) -> None:
            if closed.is_set():
                raise CancelledError

        def warm_up() -> None:
            try:
                with suppress(CancelledError):
                    prepare(self.graph, progress=stop_if_closed)
            except MisstepError as error:
                logging.getLogger("misstep").warning(error)

        Thread(target=warm_up).start()
        try:
            yield
        finally:
            closed.set()

    @property
    def _settings(self) -> dict[str, Any]:
        # Without the tag, a LangGraph host would stream our model's unchecked reply to its user.
        return {"seed": self.seed, "config": {"tags": ["nostream"]}}

    def _graph(self, n: int | None) -> Graph:
        if n is None or n == getattr(recipe_of(self.graph), "n", None):
            return self.graph
        with self._building:
            return self._resized(n)

    def _resize(self, n: int) -> Graph:
        """Built again, not cut short: a set of options is chosen whole, and a prompt states n."""
        recipe = recipe_of(self.graph)
        if recipe is None:
            raise InputError("This graph was not built by load_graph, so n cannot be chosen.")
        with obeying(recipe.rules):
            graph = load_graph(
                recipe.factory, bank=recipe.bank, llm=recipe.llm, n=n, **recipe.options
            )
        graph.name = self.graph.name
        return graph.with_config(self.graph.config)


class Diagnoser:
    """Explains a student's answer. It calls no model."""

    name = "diagnose_answer"
    description = (
        "Judge one student's answer to a maths question, and name the mistakes that lead to "
        "exactly that answer. Returns `verdict` (right, wrong or unknown) and `mistakes`, "
        "likeliest first, each with its misconception, the student's likely working, and feedback "
        "for the student. An empty list means that no known mistake gives the answer."
    )
    arguments = DiagnosisArguments

    def __init__(self, trace: bool = False) -> None:
        self.trace = trace

    def call(self, **arguments: Any) -> Finding:
        from misstep.graphs.diagnosing import diagnose

        with _traced(self.trace, "diagnose", arguments) as results:
            results.append(found := diagnose(**arguments))
        mistakes: list[Any] = [
            mistake.model_dump(include=set(Mistake.__annotations__)) for mistake in found.mistakes
        ]
        finding = Finding(verdict=found.verdict, mistakes=mistakes)
        if found.reason:
            finding["reason"] = found.reason
        if found.question.key != arguments.get("key"):
            finding["key"] = found.question.key
        if found.notes:
            finding["notes"] = list(found.notes)
        return finding

    async def acall(self, **arguments: Any) -> Finding:
        return await asyncio.to_thread(self.call, **arguments)

    @staticmethod
    def failure(error: Exception) -> Finding:
        return {"verdict": "unknown", "mistakes": [], "error": str(error)}


@contextmanager
def _traced(trace: bool, name: str, arguments: dict[str, Any]) -> Iterator[list[Record]]:
    """Yields the list that the result is to be put in."""
    results: list[Record] = []
    if not trace:
        yield results
        return
    import mlflow

    with mlflow.start_span(f"misstep.{name}", span_type="TOOL") as span:
        span.set_inputs(arguments)
        yield results
        span.set_outputs(results[0].model_dump(exclude={"question"}, exclude_defaults=True))


def _compact(result: Result, arguments: dict[str, Any]) -> Answer:
    shown = set(Option.__annotations__)
    options: list[Any] = [
        distractor.model_dump(include=shown, exclude_defaults=True)
        for distractor in result.distractors
    ]
    answer = Answer(distractors=options)
    if result.question.key != arguments.get("key"):
        answer["key"] = result.question.key
    if result.notes:
        answer["notes"] = list(result.notes)
    return answer
