"""A child process behind the standard `Executor` interface. Tracking and `cores` both use it.

No library's pool will do. A fork would inherit the locks of our threads. `multiprocessing`'s spawn
runs the user's script again. Both it and loky hold waiting work in the parent, where `kill -9`
loses it, while this child takes each call at once and finishes them all even if its parent dies.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_ENDED = (OSError, EOFError, pickle.UnpicklingError)


class Child(Executor):
    """Makes calls in order, inside the context `lifetime()`. Calls and their outcomes are pickled.

    If the process dies, its futures raise `BrokenExecutor`.
    """

    def __init__(
        self,
        lifetime: Callable[[], AbstractContextManager[object]],
        env: Mapping[str, str] | None = None,
        stderr: int | None = None,
    ) -> None:
        serving = f"from {__name__} import serve; serve()"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", serving, lifetime.__module__, lifetime.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=env,
            start_new_session=True,  # Ctrl-C is for the parent, which may have more to ask.
        )
        # Threads do the writing and reading, so Ctrl-C cannot cut a message in half.
        self._unsent: SimpleQueue[tuple[bytes, Future[Any]] | None] = SimpleQueue()
        self._unanswered: SimpleQueue[Future[Any] | None] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()
        self._unsent.put((pickle.dumps((function, args, kwargs)), outcome))
        if self._process.stdin and self._process.stdin.closed:
            raise BrokenExecutor("The child process has been shut down.")
        return outcome

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Without `cancel_futures` the child finishes its calls, and is awaited for a second."""
        self._unsent.put(None)
        if cancel_futures:
            self._process.kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(None if cancel_futures else int(wait))

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as calls:
            for call, outcome in iter(self._unsent.get, None):
                self._unanswered.put(outcome)
                with suppress(OSError):  # The reader reports it.
                    pickle.dump(call, calls)
                    calls.flush()
        self._unanswered.put(None)

    def _read(self) -> None:
        with cast(IO[bytes], self._process.stdout) as replies:
            for outcome in iter(self._unanswered.get, None):
                try:
                    succeeded, value = pickle.loads(pickle.load(replies))
                except Exception as error:
                    ended = isinstance(error, _ENDED)
                    succeeded, value = False, BrokenExecutor("It has ended.") if ended else error
                (outcome.set_result if succeeded else outcome.set_exception)(value)


def serve() -> None:
    """The child's side. Each message is pickled twice, so that one bad call spoils no other."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Whatever is printed must not join the replies.
    gc.set_threshold(50_000)  # Searching libraries' objects for garbage is a sixth of the work.
    calls: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_drain, args=(calls,), daemon=True).start()
    with getattr(import_module(sys.argv[1]), sys.argv[2])():
        for call in iter(calls.get, b""):
            try:
                function, args, kwargs = pickle.loads(call)
                reply = pickle.dumps((True, function(*args, **kwargs)))
            except Exception as error:
                reply = pickle.dumps((False, error))
            with suppress(OSError):
                pickle.dump(reply, replies)
                replies.flush()
    os._exit(0)  # Everything is done, and unloading libraries is slow.


def _drain(calls: SimpleQueue[bytes]) -> None:
    """Empty the pipe at once, so that the parent never waits for it."""
    asked = False
    with suppress(*_ENDED):  # A killed parent may leave half a call.
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
            asked = True
    if not asked:
        os._exit(0)
    calls.put(b"")
