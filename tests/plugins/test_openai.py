import json
import logging
import socket
import time
import traceback
from email.utils import formatdate

import pytest
from langchain_core.messages import ToolMessage
from pydantic import BaseModel

from misstep.core.errors import FatalError, InputError, ModelError
from misstep.core.llm import Request, ask, ask_all
from misstep.core.prompts import COT
from misstep.core.records import Question
from misstep.plugins import describe, load_llm
from misstep.plugins import openai as plugin
from support.server import DROP, GARBAGE, STALL, Error, Raw, Reply, Server, flaky

REQUEST = Request(prompt="Work out 3 + 4", stop=("[stop]",))
WRITE = COT.request(Question(stem="Work out 3 + 4", key="7"))


class Sum(BaseModel):
    total: str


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
        (Error(400, "Your credit balance is too low to access the API."), "out of credit"),
        (Raw(400, [{"error": {"code": 400, "message": "API key not valid."}}]), "Check OPENAI_API"),
        (Raw(200, {"error": {"code": 402, "message": "Top up."}}), "out of credit"),
        (Error(404, "This model is only supported in v1/responses."), "langchain:openai:MODEL"),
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
    with Server(script=[Reply("word " * 350, "length"), Reply(None)]) as server:
        cut_off, empty = (ask(remote(server), REQUEST) for _ in range(2))
    assert (cut_off.reply, cut_off.finish_reason) == ("word " * 350, "length")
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


@pytest.mark.parametrize(
    "starved",
    [
        Error(
            400, "Could not finish the message because max_tokens or model output limit was reached"
        ),
        Reply("Distractor1: 4", "length"),
        Reply("Distractor1: " + "4" * 300, "length", fields={"reasoning_content": "First I"}),
        Reply("Let me see. " * 90 + "\nDistractor1: 4\n\nor else", "length"),
        Reply("I must end on [stop], and " * 40, "length"),
    ],
    ids=["a 400", "unseen", "in a field", "opened by the template", "quoting the stop"],
)
def test_reasoning_is_given_room_however_it_shows(starved):
    with Server(lambda body: starved if body["max_tokens"] < 1000 else "Distractor1: 48") as server:
        assert ask(remote(server), WRITE).reply == "Distractor1: 48"


def test_a_model_that_rambles_gets_more_room_once_and_does_not_keep_it():
    with Server(lambda body: Reply("la " * body["max_tokens"], "length")) as server:
        llm = remote(server)
        assert [ask(llm, WRITE).finish_reason for _ in range(2)] == ["length"] * 2
    assert [body["max_tokens"] for body in server.requests] == [350, 4350] * 2


@pytest.mark.parametrize(
    "too_high",
    [
        "This model's maximum context length is 2048 tokens. However, you requested 4400 tokens.",
        "'max_tokens' or 'max_completion_tokens' is too large: 4350.",
        "max_tokens must be less than or equal to 4096",
    ],
)
def test_a_raised_limit_that_the_server_cannot_meet_fails_no_call(too_high):
    def small(body):
        limit = body.get("max_tokens", 2000)
        if limit > 2048:
            return Error(400, too_high)
        return Reply("", "length") if limit < 900 and "hard" in str(body) else Reply("12")

    with Server(small) as server:
        llm = remote(server)
        assert [ask(llm, Request(prompt=p)).reply for p in ("hard", "easy")] == ["12", "12"]
    assert [body.get("max_tokens") for body in server.requests] == [350, 4350, None, 350]


@pytest.mark.parametrize(
    "error",
    [
        Error(403, "This model requires moderation, and your input was flagged."),
        Error(429, "Request too large for small on tokens per min."),
        Error(500, "The request exceeds the available context size."),
        Error(400, "Cannot read: What is the difference between them, in temperature?"),
    ],
)
def test_what_concerns_one_prompt_fails_that_question_alone(error):
    with Server("12", script=[error]) as server:
        llm = remote(server)
        with pytest.raises(ModelError):
            ask(llm, REQUEST)
        assert ask(llm, REQUEST).reply == "12"
    assert [body["temperature"] for body in server.requests] == [0, 0]


def test_a_dropped_temperature_is_recorded_with_each_call_and_said_once(caplog):
    refusal = Error(400, "`temperature` is deprecated for this model.")
    with Server(lambda body: refusal if "temperature" in body else "12") as server:
        llm = remote(server, cache=True)
        calls = [ask(llm, Request(prompt=prompt)) for prompt in "aba"]
    assert [(call.ignored, call.cached) for call in calls[1:]] == [
        (("temperature",), False),
        (("temperature",), True),
    ]
    assert caplog.text.count("refuses a temperature") == 1


@pytest.mark.parametrize("model", ["gpt-5-pro", "team-codex-7b", "gpt-6-luna"])
def test_every_name_goes_to_chat_completions(model):
    with Server("12") as server:
        llm = load_llm(f"openai:{model}", base_url=server.url, retries=0)
        ask(llm, REQUEST)
        llm.bind_tools([Sum]).invoke("3 + 4")
    assert server.paths == ["/v1/chat/completions"] * 2


def test_a_schema_is_asked_for_retried_cached_and_keeps_its_latex():
    with Server(script=["No.", Error(503), '{"total": "\\frac{7}{1}"}']) as server:
        structured = remote(server, cache=True).with_structured_output(Sum)
        with pytest.raises(ModelError, match="does not fit"):
            structured.invoke("3 + 4")
        assert [structured.invoke("3 + 4") for _ in range(2)] == [Sum(total=r"\frac{7}{1}")] * 2
    assert len(server.requests) == 3
    assert server.requests[0]["response_format"]["json_schema"]["schema"]["required"] == ["total"]


def test_a_tools_result_goes_back_with_its_call():
    with Server("7", script=[Reply(tool_calls=[("Sum", {"total": "7"})])] * 2) as server:
        llm = remote(server)
        structured = llm.with_structured_output(Sum, method="function_calling")
        assert structured.invoke("3 + 4") == Sum(total="7")
        called = llm.bind_tools([Sum], tool_choice="Sum").invoke("3 + 4")
        id_ = called.tool_calls[0]["id"]
        llm.invoke([("user", "3 + 4"), called, ToolMessage("Right", tool_call_id=id_)])
    _, asked, answered = server.requests[-1]["messages"]
    assert asked["tool_calls"][0]["id"] == answered["tool_call_id"] == id_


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
