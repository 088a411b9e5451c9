import json
import logging
import socket
import time
import traceback
from email.utils import formatdate

import pytest

from misstep.core.errors import FatalError, InputError, ModelError
from misstep.core.llm import Request, ask, ask_all
from misstep.plugins import describe, load_llm
from misstep.plugins import openai as plugin
from support.server import DROP, GARBAGE, STALL, Error, Reply, Server, flaky

REQUEST = Request(prompt="Work out 3 + 4", stop=("[stop]",))


def remote(server, **options):
    defaults = {"base_url": server.url, "api_key": "sk-loopback", "backoff": 0, "cache": False}
    return load_llm("openai:small", **defaults | options)


@pytest.fixture
def waits(monkeypatch):
    """The pauses between tries, which then take no time."""
    seen = []
    monkeypatch.setattr(plugin, "sleep", seen.append)
    return seen


def test_a_reply_is_cut_at_the_stop_that_the_server_never_sees():
    with Server(Reply("Distractor1: 12\n[stop]\nQuestion: more", "length")) as server:
        call = ask(remote(server), REQUEST)
    assert (call.reply, call.finish_reason) == ("Distractor1: 12\n", "stop")
    assert (call.input_tokens, call.output_tokens) == (5, 5)
    assert not {"stop", "n"} & server.requests[0].keys()


def test_the_address_and_key_come_from_the_environment(monkeypatch):
    with Server("12", api_key="sk-from-env") as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        assert ask(load_llm("openai:small", cache=False), REQUEST).reply == "12"


def test_a_server_that_honours_only_max_tokens_is_capped():
    with Server(lambda body: "word " * body.get("max_tokens", 5000)) as server:
        assert ask(remote(server), REQUEST).output_tokens == 350


def test_openai_itself_needs_a_key_and_gets_the_new_name_for_the_limit(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with Server() as server:
        monkeypatch.setattr(plugin, "OPENAI", server.url)
        with pytest.raises(FatalError, match="Set OPENAI_API_KEY"):
            ask(remote(server, api_key=None), REQUEST)
        ask(remote(server), REQUEST)
    (body,) = server.requests
    assert (body["max_completion_tokens"], body.get("max_tokens")) == (350, None)


def test_refused_arguments_are_learnt_once_and_use_no_retry():
    def strict(body):
        if "max_tokens" in body:
            return Error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        if "temperature" in body:
            return Error(400, "Unsupported value.", param="temperature")
        return str(body["max_completion_tokens"])

    with Server(strict) as server:
        llm = remote(server, retries=0)
        assert [ask(llm, REQUEST).reply for _ in range(2)] == ["350", "350"]
    assert len(server.requests) == 4


def test_samples_are_separate_requests_since_servers_may_ignore_n():
    with Server(script=list("12345")) as server:
        requests = [Request(prompt="3 + 4", temperature=1, sample=i) for i in range(5)]
        assert sorted(call.reply for call in ask_all(remote(server), requests)) == list("12345")
    assert {body["temperature"] for body in server.requests} == {1}


@pytest.mark.parametrize("fault", [Error(429), Error(500), Error(503), DROP, STALL, GARBAGE])
def test_a_passing_fault_is_retried(fault):
    with Server("12", script=[fault]) as server:
        assert ask(remote(server, timeout=0.5 if fault is STALL else 60), REQUEST).reply == "12"


def test_retries_happen_in_one_place_and_back_off(waits):
    with Server(Error(500)) as server, pytest.raises(ModelError, match="Gave up after 4 tries"):
        ask(remote(server, retries=3, backoff=1), REQUEST)
    assert len(server.requests) == 4
    assert [2**i / 2 <= wait <= 2**i for i, wait in enumerate(waits)] == [True] * 3


def test_retry_after_is_honoured_in_seconds_and_as_a_date(waits):
    date = formatdate(time.time() + 100, usegmt=True)
    script = [Error(429, retry_after=7), Error(503, retry_after=date), Error(429, retry_after="?")]
    with Server(script=script) as server:
        ask(remote(server), REQUEST)
    assert waits == [7, pytest.approx(80, abs=20), 0]


def test_the_default_retries_ride_out_a_server_that_fails_three_calls_in_ten():
    faults = [Error(429), Error(500), DROP, GARBAGE]
    with Server(flaky("12", faults=faults)) as server:
        llm = remote(server)
        assert {ask(llm, REQUEST).reply for _ in range(60)} == {"12"}
    assert len(server.requests) > 70


def test_a_bad_request_fails_its_question_without_a_retry():
    with Server(Error(400, "Prompt too long")) as server, pytest.raises(ModelError, match="long"):
        ask(remote(server), REQUEST)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (Error(401, "Incorrect API key.\nSee the docs."), "Check OPENAI_API_KEY"),
        (Error(404, "The model `small` does not exist"), "Check the model's name, small"),
        (Error(400, "Invalid model name passed in"), "Check the model's name, small"),
        (Error(400, "Server is pinned to 'large'"), "Check the model's name, small"),
        (Error(429, "You exceeded your quota", "insufficient_quota"), "out of credit"),
        (Error(429, "Daily limit", retry_after=86400), "a wait of 86400 s"),
    ],
)
def test_what_no_question_can_get_past_stops_the_run_in_one_line(error, advice):
    with Server(error) as server, pytest.raises(FatalError, match=advice) as raised:
        ask(remote(server), REQUEST)
    assert len(server.requests) == 1
    assert "\n" not in str(raised.value)


def test_a_server_that_is_down_stops_the_run_early(waits):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}/v1"
        with pytest.raises(FatalError, match="Is the server running"):
            ask(load_llm("openai:small", base_url=url, cache=False), REQUEST)
    assert sum(waits) <= 1.5


def test_a_server_that_fails_every_question_stops_the_run():
    with Server(Error(503)) as server:
        llm = remote(server, retries=1)
        for _ in range(plugin.GIVE_UPS_IN_A_ROW - 1):
            with pytest.raises(ModelError):
                ask(llm, REQUEST)
        server.script.append("12")
        ask(llm, REQUEST)
        for _ in range(plugin.GIVE_UPS_IN_A_ROW - 1):
            with pytest.raises(ModelError):
                ask(llm, REQUEST)
        with pytest.raises(FatalError, match="Is the server running"):
            ask(llm, REQUEST)


def test_cut_off_and_empty_replies_are_reported_as_they_are():
    with Server(script=[Reply("Distractor1: 1", "length"), Reply(None)]) as server:
        cut_off, empty = (ask(remote(server), REQUEST) for _ in range(2))
    assert (cut_off.reply, cut_off.finish_reason) == ("Distractor1: 1", "length")
    assert (empty.reply, empty.finish_reason) == ("", "stop")


@pytest.mark.parametrize("starved", ["", "Distractor1 Feedb", "<think>First I"])
def test_a_reasoning_model_is_given_room_to_reply(starved):
    def reasoner(body):
        if body["max_tokens"] < 1000:
            return Reply(starved, "length", reasoning_tokens=0 if "<" in starved else 348)
        return Reply("12", reasoning_tokens=900)

    with Server(reasoner) as server:
        llm = remote(server)
        first, second = ask(llm, REQUEST), ask(llm, REQUEST)
    assert first.reply == second.reply == "12"
    assert first.output_tokens > second.output_tokens == 901
    assert len(server.requests) == 3


def test_the_users_token_limit_is_never_exceeded():
    with Server(Reply("", "length")) as server, pytest.raises(ModelError, match=r"llm\.max_tokens"):
        ask(remote(server, max_tokens=50), REQUEST)
    assert [body["max_tokens"] for body in server.requests] == [50]


def test_no_secret_reaches_a_message_a_log_the_cache_or_the_description(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path))
    caplog.set_level(logging.INFO)
    secrets = ["plainkey123", "hunter2", "querytoken"]
    with Server(script=["12", Error(401, f"No: {secrets}")]) as server:
        url = server.url.replace("//", f"//ann:{secrets[1]}@") + f"?token={secrets[2]}"
        llm = remote(server, base_url=url, api_key=secrets[0], cache=True)
        ask(llm, REQUEST)
        with pytest.raises(FatalError) as raised:
            ask(llm, Request(prompt="another"))
    (entry,) = tmp_path.rglob("*.json")
    shown = [json.dumps(describe(llm)), repr(llm), repr(llm.inner), entry.read_text()]
    shown += traceback.format_exception(raised.value)
    assert not [secret for secret in secrets if secret in "".join(shown)]
    assert secrets[1] not in caplog.text
    assert describe(llm)["base_url"] == server.url
    assert server.headers[0]["Authorization"] == "Basic YW5uOmh1bnRlcjI="


def test_a_malformed_address_is_bad_input():
    with pytest.raises(InputError, match="must be a URL"):
        load_llm("openai:small", base_url="127.0.0.1:8000")


def test_it_is_an_ordinary_chat_model_with_tools():
    def add(a: int, b: int) -> int:
        """Add two numbers."""

    with Server(script=["7", Reply(tool_calls=[("add", {"a": 3, "b": 4})])]) as server:
        llm = remote(server)
        assert llm.invoke([("system", "Be brief."), ("user", "3 + 4")]).text == "7"
        assert llm.bind_tools([add]).invoke("3 + 4").tool_calls[0]["args"] == {"a": 3, "b": 4}
    assert [message["role"] for message in server.requests[0]["messages"]] == ["system", "user"]
