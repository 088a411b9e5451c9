import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest
from fastapi.staticfiles import StaticFiles

from misstep import FatalError, InputError, ModelError, chain
from misstep.service import Access, Limits, create_app, listen
from support.service import command, serving

SUM = {"stem": "Work out 2 + 3", "key": "5"}
TOKEN = "a-token-for-the-tests"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """The app, with a route and some files that a host has added."""
    (folder := tmp_path_factory.mktemp("site")).joinpath("index.html").write_text("Hello")
    app = create_app(limits=Limits(body=1000, bodies={"/own": 5000}, seconds_to_send=1))

    @app.post("/own")
    def own(question: dict):
        return app.state.writer.result(stem=question["stem"].strip()).question.key

    app.mount("/", StaticFiles(directory=folder, html=True))
    with serving(app) as client:
        yield client


def test_a_host_adds_routes_and_files(client):
    assert client.get("/").text == "Hello"
    assert client.post("/own", json={"stem": "2 + 3" + " " * 2000}).json() == "5"
    assert "not sure" in client.post("/own", json={"stem": "Name a shape"}).json()["error"]


@pytest.mark.parametrize("path", ["/", "/own", "/mcp", "/health", "/v1/distractors"])
@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.example@localhost"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_on_every_path(client, path, header):
    reply = client.post(path, json=SUM, headers=header)
    assert (reply.status_code, next(iter(header)) in reply.json()["error"]) == (403, True)


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_its_own_pages_may_call_it(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("/v1/distractors", json=SUM, headers=headers).status_code == 200


def test_a_body_of_unstated_length_has_the_same_limit(client):
    assert client.post("/v1/distractors", content=iter([b" " * 600] * 2)).status_code == 413


@pytest.mark.parametrize(("length", "status"), [(1001, b"413"), (10, b"408")])
def test_a_body_that_is_too_long_or_never_comes_is_not_waited_for(client, length, status):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60) as line:
        line.sendall(
            b"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % length
        )
        assert line.recv(100).split()[1] == status


def test_a_busy_service_refuses_more_work_and_then_recovers():
    started, finish = Event(), Event()

    def slow(state):
        started.set()
        finish.wait(60)
        return {"distractors": []}

    app = create_app(chain(slow), limits=Limits(requests=1), mcp=False)
    with serving(app) as client, ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/v1/distractors", json=SUM)
        assert started.wait(60)
        refused, health = client.post("/v1/distractors", json=SUM), client.get("/health")
        finish.set()
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        assert health.status_code == first.result().status_code == 200
        assert client.post("/v1/distractors", json=SUM).status_code == 200


@pytest.mark.parametrize(
    ("error", "alone", "batched"), [(ModelError, 502, 200), (FatalError, 500, 500)]
)
def test_a_models_failure_is_told(error, alone, batched):
    def failing(state):
        raise error("No reply.")

    with serving(create_app(chain(failing), mcp=False)) as client:
        one = client.post("/v1/distractors", json=SUM)
        many = client.post("/v1/distractors/batch", json={"questions": [SUM] * 3})
    assert (one.status_code, many.status_code) == (alone, batched)
    assert one.json() == {"error": "No reply."}
    assert "No reply." in many.text


def test_a_token_is_needed_once_it_is_set_and_named_sites_are_let_in():
    site = "http://localhost:3000"
    options = ["--allow-host", "quiz.example", "--allow-origin", site]
    with command(*options, MISSTEP_TOKEN=TOKEN) as client:

        def post(path="/v1/distractors", token=TOKEN, **headers):
            return client.post(
                path, json=SUM, headers={"Authorization": f"Bearer {token}"} | headers
            )

        assert client.get("/health").status_code == 200
        assert client.post("/v1/distractors", json=SUM).status_code == 401
        assert post(token="wrong").status_code == post("/mcp", "wrong").status_code == 401
        assert post(Host="other.example").status_code == 403
        assert post(Host="quiz.example").status_code == 200
        assert post(Origin=site).headers["Access-Control-Allow-Origin"] == site
        asking = {"Origin": site, "Access-Control-Request-Method": "POST"}
        assert client.options("/v1/distractors", headers=asking).status_code == 200


def test_other_machines_need_a_token_however_the_app_is_run():
    with pytest.raises(InputError, match="MISSTEP_TOKEN"):
        listen("0.0.0.0")
    with pytest.raises(InputError, match="MISSTEP_TOKEN"):
        Access(hosts=("quiz.example",))
    with pytest.raises(InputError, match="16 or more"):
        Access("short")
    # No socket is opened: the address is only a label on the call.
    transport = httpx.ASGITransport(create_app(mcp=False), client=("192.0.2.1", 1))
    remote = httpx.AsyncClient(transport=transport, base_url="http://localhost")
    assert asyncio.run(remote.post("/v1/distractors", json=SUM)).status_code == 403


def test_a_port_in_use_is_named():
    with listen() as taken, pytest.raises(InputError, match="already in use"):
        listen(port=taken.getsockname()[1])


def test_a_batch_stops_when_its_caller_has_gone():
    started, gone, asked = Event(), Event(), []

    def slow(state):
        asked.append(state["question"])
        started.set()
        gone.wait(60)
        return {"distractors": []}

    body = json.dumps({"questions": [SUM] * 200}).encode()
    head = b"POST /v1/distractors/batch HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n"
    with serving(create_app(chain(slow), mcp=False)) as client:
        with socket.create_connection(("127.0.0.1", client.base_url.port)) as line:
            line.sendall(head % len(body) + b"Content-Type: application/json\r\n\r\n" + body)
            assert started.wait(60)
        client.get("/health")
        gone.set()
    assert len(asked) < 200
