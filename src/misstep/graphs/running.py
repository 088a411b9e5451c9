"""Put one question to a graph."""

import asyncio
import inspect
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import TYPE_CHECKING, Any, Unpack, cast

from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT, Distractor, Question, Result
from misstep.graphs.building import Graph, functions_of
from misstep.graphs.loading import DEFAULT_N, MAX_N, recipe_of
from misstep.graphs.questions import Fields, whole_question
from misstep.plugins.rules import obeying, rules_in_force

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig

MAX_STEPS = 200
"""LangGraph's own limit would let a loop that never ends make thousands of paid calls."""

UNTESTED = "Many answers could be right here, so check that none of the model's options is."

# Not the event loop's default pool, which is the host's and has only a few threads.
_threads = ThreadPoolExecutor(64, "misstep")


class Asking(Fields, total=False):
    """The keyword arguments of `generate` and `agenerate`."""

    keep: Iterable[str | Distractor]
    """The teacher's own distractors. They come first, and the graph fills the other places."""
    seed: int
    config: "RunnableConfig | None"


def generate(graph: Graph, question: Question | None = None, **asking: Unpack[Asking]) -> Result:
    """The graph's distractors for a question, or for `stem=` and `key=`."""
    job = _Job(graph, question, **asking)
    if job.is_async:
        # In another thread, because this one may be running an event loop already.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(copy_context().run, asyncio.run, job.arun()).result()
    return job.run()


async def agenerate(
    graph: Graph, question: Question | None = None, **asking: Unpack[Asking]
) -> Result:
    """`generate`, without blocking the event loop."""
    job = _Job(graph, question, **asking)
    if job.is_async:
        return await job.arun()
    running: Future[Result] = _threads.submit(copy_context().run, job.run)
    return await asyncio.wrap_future(running)


class _Job:
    """One checked request."""

    def __init__(
        self,
        graph: Graph,
        question: Question | None,
        *,
        keep: Iterable[str | Distractor] = (),
        seed: int | None = None,
        config: "RunnableConfig | None" = None,
        **fields: Any,
    ) -> None:
        from langchain_core.runnables import ensure_config

        from misstep.plugins.ledger import Ledger

        if not hasattr(graph, "invoke"):
            raise InputError(f"Build the graph first: misstep.load_graph({graph!r:.60}).")
        self.graph = graph
        self.is_async = any(map(inspect.iscoroutinefunction, functions_of(graph)))
        self.question, self.notes = whole_question(question, fields)
        self.keep = _kept(keep)
        self.rules = rules_in_force() or getattr(recipe_of(graph), "rules", None)
        self.ledger = Ledger(self.rules)
        given = config or {}
        # Naming the thread stops LangGraph from saving our state in a host's checkpoints.
        thread = ensure_config()["configurable"].get("thread_id")
        own = {"seed": 0} if thread is None else {"seed": 0, "thread_id": thread}
        configurable = own | given.get("configurable", {})
        self.config: RunnableConfig = {
            "recursion_limit": (graph.config or {}).get("recursion_limit", MAX_STEPS),
            **given,
            "configurable": configurable if seed is None else configurable | {"seed": seed},
        }

    @property
    def _needs_no_model(self) -> bool:
        """The kept distractors fill every place, so a model would be paid for nothing."""
        from misstep.nodes.checking import screen

        recipe = recipe_of(self.graph)
        if recipe is None or recipe.llm is None:
            return False
        return len(screen(self.question, self.keep)[0]) >= recipe.n

    def run(self) -> Result:
        if self._needs_no_model:
            return self._result({"distractors": []})
        with self._bounded():
            return self._result(self.graph.invoke({"question": self.question}, self.config))

    async def arun(self) -> Result:
        if self._needs_no_model:
            return self._result({"distractors": []})
        with self._bounded():
            return self._result(await self.graph.ainvoke({"question": self.question}, self.config))

    @contextmanager
    def _bounded(self) -> Iterator[None]:
        from langgraph.errors import GraphRecursionError

        from misstep.plugins.ledger import counting

        try:
            with obeying(self.rules), counting(self.ledger):
                yield
        except GraphRecursionError:
            raise InputError(
                f"The graph {self.graph.name!r} did not end in {self.config['recursion_limit']} "
                "steps. Give its loop a way out, or raise recursion_limit with with_config."
            ) from None

    def _result(self, state: Mapping[str, Any] | None) -> Result:
        from misstep.choosing.diagnosis import with_its_mistake
        from misstep.core.state import State, as_read
        from misstep.engine.reporting import reading_of, weakness
        from misstep.maths import option_key
        from misstep.nodes.checking import screen, shortfall

        if not state or "distractors" not in state:
            raise InputError(
                f"The graph {self.graph.name!r} never set `distractors`. End it with check()."
            )
        chosen, spare = state["distractors"], state.get("runners_up", [])
        recipe = recipe_of(self.graph)
        n = recipe.n if recipe else max(DEFAULT_N, len(chosen))
        # Screened again, so that even a graph with no `check` offers no right answer.
        final = cast(State, {**state, "question": self.question})
        # A veto that came after the last `check` frees a place for a runner-up.
        refill = bool(self.keep or state.get("vetoed"))
        offered = [*self.keep, *chosen, *(spare if refill else [])]
        sound, dropped = screen(self.question, offered, state=final)
        if refill and not self.keep:
            sound, spare = sound[: len(chosen)], sound[len(chosen) :]
        read = as_read(final)
        notes = list(dict.fromkeys([*self.notes, *state.get("notes", [])]))
        if self.keep:
            own = screen(self.question, self.keep)
            notes += [f"Your distractor {d.text} was not kept: {d.reason}." for d in own[1]]
            n = max(n, len(own[0]))
            sound, spare = sound[:n], sound[n:]
            sound = [
                with_its_mistake(d, self.question) if d.source == "teacher" else d for d in sound
            ]
        notes += weakness(read, sound)
        cleared = set(map(option_key, state.get("cleared", [])))
        unheard = (d for d in sound if option_key(d.text) not in cleared)
        if any(d.source.startswith("llm") and _is_in_doubt(d, self.question) for d in unheard):
            notes.append(UNTESTED)
        calls = self.ledger.completing(state.get("calls", []))
        short = state.get("shortfall", "")
        dropped = [*state.get("dropped", []), *dropped]
        if self.keep or len(sound) < len(chosen):
            short = shortfall(self.question, len(sound), n, dropped, calls)
        reading = reading_of(read)
        # The model's task is the result's. As the question's, it would pass for the user's own.
        reading["question"] = reading["question"].model_copy(update={"task": self.question.task})
        return Result(
            **reading,
            distractors=tuple(sound),
            runners_up=tuple(spare),
            dropped=tuple(dropped),
            notes=(*notes, short) if short else tuple(notes),
            examples=tuple(mcq.question.id for mcq in state.get("examples", [])),
            calls=calls,
        )


def _is_in_doubt(distractor: Distractor, question: Question) -> bool:
    from misstep.engine import judge_of

    judge = judge_of(question)
    return not (judge.one_answer or distractor.proof) and judge.doubts(distractor.text)


def _kept(keep: Iterable[str | Distractor]) -> list[Distractor]:
    given = [keep] if isinstance(keep, str) else keep
    kept = [Distractor(text=d) if isinstance(d, str) else d for d in given]
    if len(kept) > MAX_N or not all(
        isinstance(d, Distractor) and len(d.text) <= MAX_TEXT for d in kept
    ):
        raise InputError(f"keep takes up to {MAX_N} texts, of up to {MAX_TEXT:,} characters each.")
    return [d.model_copy(update={"source": d.source or "teacher"}) for d in kept if d.text.strip()]
