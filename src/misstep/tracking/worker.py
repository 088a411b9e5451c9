"""The child process: it carries out `connection`'s requests in order until its parent goes."""

import gc
import json
import logging
import os
import sys
import warnings
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from misstep.core.errors import InputError


def _read(requests: SimpleQueue[bytes]) -> None:
    """Drain the pipe at once, so that the parent never waits for MLflow."""
    asked = False
    for line in sys.stdin.buffer:
        if line.endswith(b"\n"):  # A killed parent may leave half a line.
            requests.put(line)
            asked = True
    if not asked:
        os._exit(0)
    requests.put(b"")


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # MLflow prints links.
    gc.set_threshold(50_000)  # Searching MLflow's objects for garbage is a sixth of a trace's cost.
    logging.disable()
    warnings.simplefilter("ignore")
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read, args=(requests,), daemon=True).start()

    from misstep.tracking.store import Actions

    actions = Actions()
    for line in iter(requests.get, b""):
        action, arguments = json.loads(line)
        try:
            answer = ["ok", actions.do(action, arguments)]
        except Exception as error:
            answer = ["input" if isinstance(error, InputError) else "tracking", str(error)]
        with suppress(BrokenPipeError):
            answers.write(json.dumps(answer).encode() + b"\n")
            answers.flush()
    actions.abandon()
    os._exit(0)  # Everything is written, and unloading MLflow is slow.


if __name__ == "__main__":
    main()
