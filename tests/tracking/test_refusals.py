"""A real MLflow server, behind a proxy that refuses some requests."""

import os
import signal
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

import misstep
from misstep import tracking
from misstep.nodes import check
from support.chat import offer
from support.runs import free_port, spawn, sums, until


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    def serving():
        assert ui.poll() is None
        with suppress(OSError), urlopen(f"{address}/health", timeout=5):
            return True

    address = f"http://127.0.0.1:{(port := free_port())}"
    folder = tmp_path_factory.mktemp("server")
    with spawn("ui", "--port", port, start_new_session=True, stderr=None, cwd=folder) as ui:
        try:
            until(serving, 300)
            yield address
        finally:
            os.killpg(ui.pid, signal.SIGKILL)


class Proxy(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
        own = [answer for end, answer in self.server.own.items() if self.path.endswith(end)]
        status, reply = own[0] if own else self.forwarded(body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(reply)

    def forwarded(self, body):
        headers = {name: value for name, value in self.headers.items() if name != "Host"}
        try:
            reply = urlopen(Request(self.server.to + self.path, body, headers, method=self.command))
        except HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read()

    do_POST = do_PATCH = do_PUT = do_GET


@pytest.mark.parametrize(
    ("own", "status"),
    [
        pytest.param({"/version": (200, b"3.3.2")}, "FINISHED", id="too old for traces"),
        pytest.param({"/v1/traces": (413, b"")}, "FINISHED", id="traces too large"),
        pytest.param({"/link-to-run": (404, b"")}, "FINISHED", id="no linking"),
        pytest.param({"/log-inputs": (403, b"")}, "FAILED", id="no datasets"),
    ],
)
def test_a_refused_write_costs_neither_scores_nor_results(
    upstream, monkeypatch, tmp_path, caplog, own, status
):
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.to, proxy.own = upstream, own
        Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{proxy.server_port}")
        run = misstep.run(misstep.chain(offer("1000"), check()), sums(30))
        stored = tracking.find_run(run.id)
        assert (stored.status, stored.metrics["scored"]) == (status, 30)
        assert misstep.experiments.load_run(run.id).results == run.results
        proxy.shutdown()
    assert ("did not take the run's traces" in caplog.text) == (status == "FINISHED")
