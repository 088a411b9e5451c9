"""Answer questions on this machine, on all its cores where no model sets the pace.

Python runs one thread at a time, so helpers are processes. They are started afresh: a fork would
inherit the locks of our threads, and `multiprocessing` would run the user's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, cast

import psutil

from misstep import graphs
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
_LOST = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class _Helper:
    """A child process. It answers in order, and ends at any error or when its parent does."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the run.
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._sending, self._receiving = Lock(), Lock()

    def ask(self, request: Job | MCQ) -> Any:
        """A second caller's request waits in the pipe, so the helper is never idle."""
        with self._sending:
            pickle.dump(request, self._requests)
            self._requests.flush()
            self._receiving.acquire()
        try:
            return pickle.load(self._replies)
        finally:
            self._receiving.release()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def serve() -> None:
    """The child's side. A job is answered with the digest of the rules that this process has."""
    gc.set_threshold(50_000)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    import langgraph.graph  # noqa: F401  While the parent prepares the job.

    from misstep.choosing.precedents import rules_digest

    digest = rules_digest()
    while request := pickle.load(sys.stdin.buffer):
        if isinstance(request, Job):
            graphs.prepare((job := request).compiled)
        pickle.dump(digest if request is job else answer(job, request), replies)
        replies.flush()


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
    helpers: list[_Helper], job: Job, mcqs: Sequence[MCQ], concurrency: int, progress: Progress
) -> Crew:
    wanted = _helpers_for(job, len(mcqs), concurrency)
    helpers += [_Helper() for _ in range(wanted - len(helpers))]
    # Before any helper has the job, so that each finds the embeddings in the cache.
    graphs.prepare(job.compiled, [mcq.question for mcq in mcqs], progress)
    if not wanted:
        return Crew(partial(answer, job), concurrency)

    from misstep.choosing.precedents import rules_digest

    free: SimpleQueue[_Helper | None] = SimpleQueue()
    free.put(None)  # This process.

    def enlist(helper: _Helper) -> None:
        # A mistake that the user's script registered exists in this process alone.
        with suppress(*_LOST):
            if helper.ask(job.portable()) == rules_digest():
                free.put(helper)
                free.put(helper)

    def answer_where_free(mcq: MCQ) -> Answer:
        while helper := free.get():
            # A helper that has died is not put back. An error that ended it will be met again here.
            with suppress(*_LOST):
                done: Answer = helper.ask(mcq)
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
    helpers: list[_Helper] = []
    try:
        yield partial(_crew, helpers)
    finally:
        for helper in helpers:
            helper.close()
