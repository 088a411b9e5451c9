"""The real command, as an app builder would call it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.openapi.models import OpenAPI
from mcp import Client

from misstep import as_function, diagnose
from support.service import command

SUM = {"stem": "Work out 1/2 + 1/3", "key": "5/6"}
STEMS = ["Work out 1/{} + 2/3", "Solve {}x + 6 = 30", "Expand {}(x - 4)", "Find {}% of 80"]
STEMS += ["Differentiate {}x^3 with respect to x"]


@pytest.fixture(scope="module")
def client():
    with command() as client:
        yield client


def test_fifty_clients_at_once_get_the_librarys_results(client):
    questions = [{"stem": s.format(i), "n": 2 + i % 3} for i in range(2, 12) for s in STEMS]
    with ThreadPoolExecutor(50) as pool:
        replies = list(pool.map(lambda q: client.post("/v1/distractors", json=q), questions))
    write = as_function()
    assert {reply.status_code for reply in replies} == {200}
    assert [reply.json() for reply in replies] == [write(**question) for question in questions]


@pytest.mark.parametrize(
    ("path", "tool", "more"),
    [
        ("distractors", "ranked", {"topics": ["Fractions"]}),
        ("diagnose", diagnose, {"answer": "2/5"}),
    ],
)
def test_a_batch_keeps_its_order_and_one_failure_spoils_nothing(client, path, tool, more):
    questions = [q | more for q in (SUM, {"stem": "Name a shape"}, {"stem": "Work out 2 × 1/5"})]
    results = client.post(f"/v1/{path}/batch", json={"questions": questions}).json()["results"]
    assert results == [as_function(tool)(**question) for question in questions]
    assert ["error" in result for result in results] == [False, True, False]
    assert client.post(f"/v1/{path}", json=questions[0]).json() == results[0]


def test_a_class(client):
    options = [{"text": "2/5", "letter": "A"}, {"text": "1/6", "letter": "C"}]
    responses = [{"student": f"P{i}", "question": 1, "answer": a} for i, a in enumerate("ABA")]
    body = {"questions": [SUM | {"distractors": options}], "responses": responses}
    found = client.post("/v1/diagnose/class", json=body).json()
    assert [held["students"] for held in found["misconceptions"]] == [{"P0": ["1"], "P2": ["1"]}]
    assert found["questions"][0]["right"] == 1


@pytest.mark.parametrize(
    ("path", "body", "status", "said"),
    [
        ("distractors", {"key": "1"}, 422, "stem: Field required"),
        ("distractors", SUM | {"count": 5}, 422, "count: Extra inputs"),
        ("distractors", SUM | {"n": 101}, 422, "from 1 to 100"),
        ("distractors", {"stem": "9" * 20_001, "key": "1"}, 422, "limit of 20,000 characters"),
        ("distractors", {"stem": "9" * 2_000_000}, 413, "limit of 2,000,000 bytes"),
        ("distractors", [SUM], 422, "Cannot use the request"),
        ("distractors/batch", {"questions": [SUM] * 501}, 413, "limit of 500"),
        ("diagnose", SUM, 422, "answer: Field required"),
        ("nothing", SUM, 404, "/openapi.json"),
    ],
)
def test_a_bad_request_gets_a_short_message(client, path, body, status, said):
    reply = client.post(f"/v1/{path}", json=body)
    assert (reply.status_code, said in reply.json()["error"]) == (status, True)
    assert len(reply.text) < 200


@pytest.mark.parametrize(
    ("content", "kind", "status"),
    [
        (rb'{"stem": "\sqrt{4}"}', "application/json", 400),
        (rb'{"stem": "1 + \ud83d", "key": "1"}', "application/json", 422),
        (b"[" * 100_000, "application/json", 400),
        (b'{"stem": "1 + 1"}', "text/plain", 415),
    ],
    ids=["backslash", "half a character", "deep", "not declared"],
)
def test_what_is_not_json_is_refused(client, content, kind, status):
    reply = client.post("/v1/distractors", content=content, headers={"Content-Type": kind})
    assert (reply.status_code, list(reply.json())) == (status, ["error"])


def test_health_and_openapi(client):
    assert client.get("/health").json()["status"] == "ok"
    document = client.get("/openapi.json").json()
    OpenAPI.model_validate(document)
    assert document["paths"]["/v1/diagnose"]["post"]["operationId"] == "diagnose_answer"
    assert {"n", "topics"} < set(document["components"]["schemas"]["Arguments"]["properties"])


def test_mcp_offers_both_tools(client):
    async def session():
        async with Client(str(client.base_url.join("/mcp"))) as mcp:
            names = [tool.name for tool in (await mcp.list_tools()).tools]
            return names, await mcp.call_tool(names[0], SUM | {"n": 2})

    names, result = asyncio.run(session())
    assert names == ["write_distractors", "diagnose_answer"]
    assert result.structured_content == as_function()(**SUM, n=2)
