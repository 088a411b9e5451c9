"""A scriptable OpenAI-compatible server on loopback.

    with Server("Distractor1: 7", script=[Error(429, retry_after=0), DROP]) as server:
        llm = load_llm("openai:test", base_url=server.url)      # or os.environ |= server.env

Each request takes the next step of `script`, and then `default`. A step is a reply's text, a
`Reply`, an `Error`, a `Raw`, `STALL`, `DROP`, `GARBAGE`, or a function from the body to a step.
"""

import json
import random
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TEMPLATE = "\n".join(
    f"Distractor{i} Feedback: Check step {i}.\nDistractor{i}: {9000 + i}" for i in (1, 2, 3)
)
STALL, DROP, GARBAGE = object(), object(), object()


@dataclass
class Reply:
    text: str | None = ""
    finish_reason: str = "stop"
    tool_calls: list[tuple[str, dict]] = field(default_factory=list)
    """Each a tool's name and its arguments."""
    reasoning_tokens: int = 0
    fields: dict = field(default_factory=dict)
    """Further fields of the message, such as `reasoning_content`."""


@dataclass
class Raw:
    """A response whose JSON is given whole."""

    status: int
    body: object


@dataclass
class Error:
    status: int
    message: str = "Something went wrong."
    code: str | None = None
    param: str | None = None
    retry_after: float | str | None = None


def prompt_of(body):
    """The text of a request's last message."""
    return body["messages"][-1]["content"]


def flaky(step=TEMPLATE, rate=0.3, seed=0, faults=None):
    """A step that fails at random, in every way, `rate` of the time."""
    rng = random.Random(seed)
    faults = faults or [Error(429, retry_after=0), Error(500), DROP, STALL, GARBAGE]
    return lambda body: rng.choice(faults) if rng.random() < rate else step


class Server(ThreadingHTTPServer):
    """`requests` holds every body received, and `peak` the most that were open at once.

    `latency` is seconds, or a function of the body. With `api_key`, any other key gets a 401.
    """

    daemon_threads = True
    request_queue_size = 512

    def __init__(self, default=TEMPLATE, *, script=(), latency=0.0, api_key=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.default, self.script = default, deque(script)
        self.latency, self.api_key = latency, api_key
        self.requests, self.headers, self.paths = [], [], []
        self.open = self.peak = 0
        self.lock, self.closed = threading.Lock(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.env = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": api_key or "sk-loopback-key"}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        with suppress(ConnectionError):
            raise  # A client that timed out or was killed is no fault of the server's.


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.requests.append(body)
            server.headers.append(self.headers)
            server.paths.append(self.path)
            server.open += 1
            server.peak = max(server.peak, server.open)
            step = server.script.popleft() if server.script else server.default
        try:
            key = self.headers.get("Authorization", "").removeprefix("Bearer ")
            if server.api_key and key != server.api_key:
                step = Error(401, f"Incorrect API key provided: {key}", "invalid_api_key")
            while callable(step):
                step = step(body)
            latency = server.latency(body) if callable(server.latency) else server.latency
            server.closed.wait(None if step is STALL else latency)
        finally:
            with server.lock:
                server.open -= 1
        if step is STALL or step is DROP or server.closed.is_set():
            self.close_connection = True
        elif step is GARBAGE:
            self._send(200, '{"choices": [{"mess')
        elif isinstance(step, Raw):
            self._send(step.status, json.dumps(step.body))
        elif isinstance(step, Error):
            error = {"message": step.message, "code": step.code, "param": step.param}
            self._send(step.status, json.dumps({"error": error}), step.retry_after)
        else:
            self._send(200, json.dumps(completion(body, step, len(server.requests))))

    def _send(self, status, text, retry_after=None):
        content = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        if retry_after is not None:
            self.send_header("Retry-After", str(retry_after))
        self.end_headers()
        self.wfile.write(content)


def completion(body, reply, number):
    """Always one choice, whatever `n` says. A word counts as a token."""
    reply = Reply(reply) if isinstance(reply, str) else reply
    message = {"role": "assistant", "content": reply.text, **reply.fields}
    if reply.tool_calls:
        message["tool_calls"] = [
            {
                "id": f"call_{number}_{i}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(arguments)},
            }
            for i, (name, arguments) in enumerate(reply.tool_calls)
        ]
    read = sum(len(str(m.get("content") or "").split()) for m in body["messages"])
    written = len((reply.text or "").split()) + reply.reasoning_tokens
    finish_reason = "tool_calls" if reply.tool_calls else reply.finish_reason
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
            "completion_tokens_details": {"reasoning_tokens": reply.reasoning_tokens},
        },
    }
