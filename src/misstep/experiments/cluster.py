"""Answer questions on a Ray cluster. Tracking and the journal stay in this process."""

import logging
import os
import socket
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

from misstep import graphs
from misstep.core.errors import InputError, MisstepError
from misstep.core.progress import Progress
from misstep.core.records import MCQ, Result
from misstep.experiments.job import Job
from misstep.experiments.schedule import Answer, Crew, Workers, answer

try:
    import ray
    from ray.exceptions import RayActorError
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy
except ImportError as error:
    raise InputError("Working on a cluster needs Ray: pip install ray") from error

_TRIES = 8
_THREADS = 128
"""The most questions that one worker takes at once."""
_SHUNNED = 10
"""Seconds for which a worker that has just died is the last choice."""


class _Worker:
    """A Ray actor. It outlives a sweep's rows, so it loads each model once."""

    def __init__(self, folder: str, environment: dict[str, str]) -> None:
        os.environ.update(environment)
        if Path(folder).is_dir():
            os.chdir(folder)
        self._lock = Lock()
        self._sent: list[Any] = []

    def answer(self, sent: list[Any], mcq: MCQ) -> Answer | MisstepError:
        """`sent` refers to the job from inside a list, so that Ray does not unpack it each time."""
        try:
            with self._lock:
                if sent != self._sent:
                    self._job: Job = ray.get(sent[0])
                    graphs.prepare(self._job.compiled)
                    self._sent = sent
                job = self._job
            return answer(job, mcq)
        except MisstepError as error:
            return error  # Raised, its message would be buried in a traceback.


class _Cluster:
    """One worker for each free GPU, or else for each node."""

    def __init__(self) -> None:
        common: dict[str, Any] = {"max_restarts": -1, "max_concurrency": _THREADS, "num_cpus": 0}
        actor: Any = ray.remote(**common)(_Worker)
        shared = {name: value for name, value in os.environ.items() if name.startswith("OPENAI_")}
        folder = str(Path.cwd())
        gpus = int(ray.available_resources().get("GPU", 0))
        self.actors = [actor.options(num_gpus=1).remote(folder, shared) for _ in range(gpus)] or [
            actor.options(
                scheduling_strategy=NodeAffinitySchedulingStrategy(node["NodeID"], soft=True)
            ).remote(folder, shared | {"OMP_NUM_THREADS": str(int(node["Resources"]["CPU"]))})
            for node in ray.nodes()
            if node["Alive"] and node["Resources"].get("CPU", 0) >= 1
        ]
        if not self.actors:
            raise InputError("The Ray cluster has no node with a CPU.")
        self._lock = Lock()
        self._load = Counter[int]()
        self._shunned_until = [0.0] * len(self.actors)

    def crew(self, job: Job, mcqs: Sequence[MCQ], concurrency: int, progress: Progress) -> Crew:
        sent = [ray.put(job.portable())]
        return Crew(partial(self._answer, sent), concurrency * len(self.actors))

    def _answer(self, sent: list[Any], mcq: MCQ) -> Answer:
        for tried in range(_TRIES):
            with self._lock:
                now = time.monotonic()
                chosen = min(
                    range(len(self.actors)),
                    key=lambda index: (max(now, self._shunned_until[index]), self._load[index]),
                )
                self._load[chosen] += 1
            try:
                outcome: Answer | MisstepError = ray.get(
                    self.actors[chosen].answer.remote(sent, mcq)
                )
            except RayActorError:
                self._shunned_until[chosen] = time.monotonic() + _SHUNNED
                time.sleep(0.2 * 2**tried)
                continue
            finally:
                with self._lock:
                    self._load[chosen] -= 1
            if isinstance(outcome, MisstepError):
                raise outcome
            return outcome
        lost = f"Its worker was lost {_TRIES} times."
        return Answer(Result(question=mcq.question, error=lost), [])


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Join a running cluster, unless this process has joined one. It never starts one."""
    joining = not ray.is_initialized()
    if joining:
        _join(address)
    try:
        workers = _Cluster()
        try:
            yield workers.crew
        finally:
            for actor in workers.actors:
                ray.kill(actor)
    finally:
        if joining:
            ray.shutdown()


def _join(address: str) -> None:
    try:
        if address != "auto":
            # Ray itself would keep trying for minutes.
            head = urlsplit(address if "://" in address else f"//{address}")
            if not (head.hostname and head.port):
                raise ValueError("an address is HOST:PORT, ray://HOST:PORT or auto")
            socket.create_connection((head.hostname, head.port), timeout=10).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot join a Ray cluster at {address}: {error}") from error
