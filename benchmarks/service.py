"""What the HTTP service adds to a question: python benchmarks/service.py

The library and the server are given the same questions, which both have seen before. That keeps
the engine's own time small and steady, so that the difference shows.
"""

import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median

import psutil

import misstep

CLIENTS, ROUNDS = 50, 10
QUESTIONS = [{"stem": f"Work out {i} + 4 × 7", "key": str(i + 28)} for i in range(CLIENTS)]


def post(connection: HTTPConnection, question: dict[str, str]) -> object:
    headers = {"Content-Type": "application/json"}
    connection.request("POST", "/v1/distractors", json.dumps(question).encode(), headers)
    return json.load(connection.getresponse())


def measure(port: int, server: psutil.Process) -> None:
    write, connection = misstep.as_function(), HTTPConnection("127.0.0.1", port)
    expected = [write(**question) for question in QUESTIONS]
    assert [post(connection, question) for question in QUESTIONS] == expected

    added, library = [], 0.0
    for question in QUESTIONS * ROUNDS:
        start, cpu = time.perf_counter(), time.process_time()
        write(**question)
        library += time.process_time() - cpu
        middle = time.perf_counter()
        post(connection, question)
        added.append(time.perf_counter() - middle - (middle - start))
    print(f"One client: a median of {1000 * median(added):.1f} ms is added to the wait")

    def client(question: dict[str, str]) -> list[object]:
        own = HTTPConnection("127.0.0.1", port)
        return [post(own, question) for _ in range(ROUNDS)]

    before = sum(server.cpu_times()[:2])
    with ThreadPoolExecutor(CLIENTS) as pool:
        assert list(pool.map(client, QUESTIONS)) == [[answer] * ROUNDS for answer in expected]
    served, each = sum(server.cpu_times()[:2]) - before, 1000 / (CLIENTS * ROUNDS)
    print(
        f"{CLIENTS} clients: {served * each:.1f} ms of the server's CPU a question, "
        f"against the library's {library * each:.1f} ms"
    )


if __name__ == "__main__":
    command = [sys.executable, "-m", "misstep.cli", "serve", "--http", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r":(\d+)", process.stderr.readline())[1]
            measure(int(port), psutil.Process(process.pid))
        finally:
            process.terminate()
