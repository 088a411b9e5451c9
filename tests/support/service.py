"""`misstep serve --http` in a process of its own, and any app in a thread, both on loopback."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from threading import Thread

import httpx
import uvicorn

from misstep.service import listen


@contextmanager
def command(*options, **environment):
    """Yields a client. Afterwards the server must have stopped cleanly, and logged nothing."""
    line = [sys.executable, "-m", "misstep.cli", "serve", "--http", "--port", "0", *options]
    with subprocess.Popen(
        line, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            said = process.stderr.readline()
            url = re.search(r"http://127\.0\.0\.1:\d+", said)
            assert url, said
            with httpx.Client(base_url=url[0], timeout=120, trust_env=False) as client:
                yield client
        finally:
            process.terminate()
        assert process.stderr.read() == ""


@contextmanager
def serving(app):
    """Yields a client."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with listen() as opened:
        url = f"http://127.0.0.1:{opened.getsockname()[1]}"
        (thread := Thread(target=server.run, args=([opened],))).start()
        try:
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()
