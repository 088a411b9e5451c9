"""Answer questions on this machine, on all its cores where no model sets the pace.

Python runs one thread at a time, so helpers are processes.
"""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread

import psutil

from misstep import graphs
from misstep.core.child import Child
from misstep.core.progress import Progress
from misstep.core.records import MCQ
from misstep.experiments.job import Job
from misstep.experiments.schedule import Answer, Crew, Workers, answer
from misstep.graphs.loading import recipe_of

QUESTIONS_EACH = 250
"""A helper takes as long to start as it takes to answer about half of these."""
_MEMORY_EACH = 2**30
"""Bytes that a process may need for a large bank."""
_MOST_PROCESSES = 6
"""The process that writes to MLflow could not keep up with more."""

_job: Job
"""In a helper, the job that it was last given."""


@contextmanager
def _lifetime() -> Iterator[None]:
    import langgraph.graph  # noqa: F401  While the parent prepares the job.

    from misstep.choosing.precedents import rules_digest

    rules_digest()
    yield


def _take(job: Job) -> str:
    """Returns the digest of the rules that the helper has."""
    from misstep.choosing.precedents import rules_digest

    global _job
    graphs.prepare((_job := job).compiled)
    return rules_digest()


def _answer(mcq: MCQ) -> Answer:
    return answer(_job, mcq)


def _helpers_for(job: Job, questions: int, concurrency: int) -> int:
    """Only Misstep's own graphs are shared out, since a user's may keep state between questions."""
    recipe = recipe_of(job.compiled)
    if recipe is None or job.graph is job.compiled or recipe.llm is not None:
        return 0
    if not getattr(recipe.factory, "__module__", "").startswith("misstep.graphs."):
        return 0
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    room = psutil.virtual_memory().available // _MEMORY_EACH
    return max(0, min(cores, room, concurrency, questions // QUESTIONS_EACH, _MOST_PROCESSES) - 1)


def _crew(
    helpers: list[Child], job: Job, mcqs: Sequence[MCQ], concurrency: int, progress: Progress
) -> Crew:
    wanted = _helpers_for(job, len(mcqs), concurrency)
    helpers += [Child(_lifetime, stderr=subprocess.DEVNULL) for _ in range(wanted - len(helpers))]
    # Before any helper has the job, so that each finds the embeddings in the cache.
    graphs.prepare(job.compiled, [mcq.question for mcq in mcqs], progress)
    if not wanted:
        return Crew(partial(answer, job), concurrency)

    from misstep.choosing.precedents import rules_digest

    free: SimpleQueue[Child | None] = SimpleQueue()
    free.put(None)  # This process.

    def enlist(helper: Child) -> None:
        # A mistake that the user's script registered exists in this process alone.
        with suppress(Exception):
            if helper.submit(_take, job.portable()).result() == rules_digest():
                free.put(helper)
                free.put(helper)  # A second question waits there, so that it is never idle.

    def answer_where_free(mcq: MCQ) -> Answer:
        while helper := free.get():
            # A helper that has failed is not put back. Its error, if any, will be met again here.
            with suppress(Exception):
                done = helper.submit(_answer, mcq).result()
                free.put(helper)
                return done
        try:
            return answer(job, mcq)
        finally:
            free.put(None)

    for helper in helpers[:wanted]:
        Thread(target=enlist, args=(helper,), daemon=True).start()
    return Crew(answer_where_free, concurrency)


@contextmanager
def this_machine() -> Iterator[Workers]:
    """The helpers serve every job of the block, such as a sweep's rows."""
    helpers: list[Child] = []
    try:
        yield partial(_crew, helpers)
    finally:
        for helper in helpers:
            helper.shutdown(cancel_futures=True)
